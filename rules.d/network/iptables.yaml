# The NAT and forwarding rules that CNI and Docker write for each allocation.
id: cni-portmap-failed
title: iptables refused an allocation's port mappings
severity: critical
per: alloc
fallback: true
when: >-
  has("unable to create chain", "unable to setup DNAT", "failed to create top-level DNAT chain",
  "unable to set up nftables rules")
clear: {when: task_started}
explains: [network-setup-failed, cni-interface-exists]
cause: >-
  The CNI portmap plugin could not write its NAT rules; the output of iptables ends the error. "Chain already exists" is
  a race between the first allocations on a fresh node. Otherwise a netfilter module is missing, or the nft and legacy
  backends are mixed.
fix: >-
  Run the quoted command on the node, and check `iptables -V` and `iptables -t nat -S`. Upgrade the CNI plugins, and
  load the xt_comment, xt_multiport and xt_mark modules. After a race, the replacement allocation starts normally.
references:
  - https://github.com/hashicorp/nomad/issues/6567
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: plugin type="portmap" failed (add): unable to setup DNAT: running [/sbin/iptables -t nat -C CNI-DN-1f]: exit status 2'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: network-iptables-unavailable
title: Nomad cannot run iptables
severity: critical
per: node
when: >-
  (has("failed to initialize table forwarding rules", "failed to detect iptables",
  "neither iptables nor ip6tables is usable", "could not initialize iptables protocol", "failed to locate iptables") &&
  !has("xtables lock", "Chain already exists", "Table does not exist", "is incompatible, use")) && source != "task"
explains: [network-setup-failed, cni-portmap-failed]
cause: >-
  Bridge mode writes forwarding rules with the `iptables` binary. It is not installed or not on the agent's PATH, or the
  agent is not root.
fix: >-
  Install iptables (the nft variant will do), put /usr/sbin on the PATH of Nomad's unit, and run the client as root.
  `iptables -t nat -S` must work as the agent's user.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to initialize table forwarding rules: exec: "iptables": executable file not found in $PATH'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: network-iptables-extension-missing
title: iptables lacks a kernel module or uses the wrong backend
severity: critical
per: node
when: >-
  has("unknown option \"--", "Couldn't load match", "Couldn't load target", "missing kernel module",
  "Table does not exist", "is incompatible, use 'nft' tool", "Could not fetch rule set generation id",
  "Failed to initialize nft", "RULE_APPEND failed", "RULE_INSERT failed") && has("iptables", "ip6tables") && source !=
  "task" && level != "info"
explains: [network-setup-failed, task-driver-failure, cni-portmap-failed, network-iptables-unavailable,
  docker-daemon-start-failed, network-docker-chain-missing]
cause: >-
  iptables rejected a standard rule, because a netfilter match, target or table is not available. The kernel lacks the
  module, was upgraded without a reboot, or the nft and legacy backends are mixed on this node.
fix: >-
  Reboot into the installed kernel and install its extra modules; try `modprobe -a iptable_nat xt_tcpudp xt_comment
  xt_multiport`. Check `iptables -V`, choose one backend with `update-alternatives --config iptables`, and restart
  Docker and Nomad.
tests:
  - fires: true
    log: 'Driver Failure: iptables failed: iptables --wait -t nat -A DOCKER -p tcp --dport 24100 -j DNAT: iptables v1.8.9 (nf_tables): unknown option "--dport"'
  - fires: false
    files:
      alloc/2aeb3a4b-fbc1-ecc2-f7da-7b1e8a8aa4f2/alloc/logs/mailer.stderr.0: |
        cart: unknown option "--dport"
---
id: network-iptables-locked
title: Another process holds the iptables lock
severity: warning
per: node
when: >-
  has("holding the xtables lock") || (has("Resource temporarily unavailable") && has("iptables") &&
  has("exit status 4"))
for: 10s
quiet: 2m
explains: [network-setup-failed, task-driver-failure, cni-portmap-failed, network-iptables-unavailable,
  cni-interface-exists, cni-cleanup-failed]
cause: >-
  Only one process can change iptables at a time. Many allocations starting at once, a firewall manager or a very large
  rule set kept the xtables lock for too long, so network set-up waits or fails.
fix: >-
  See who holds /run/xtables.lock with `lslocks`, and count the rules with `iptables-save | wc -l`; remove leaked CNI
  chains. Start fewer allocations at once (`max_parallel`), or move to the nft backend, which has no such lock.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: exit status 4: Another app is currently holding the xtables lock. Stopped waiting after 5s.'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: network-docker-chain-missing
title: An iptables chain that containers need is gone
severity: critical
per: node
when: >-
  has("No chain/target/match by that name", "Chain 'DOCKER' does not exist") && !has("failed (delete)", "cleanup",
  "failed to remove", "failed to delete") && level not in ["debug", "info"] && source != "task" || (event != "" &&
  has("No chain/target/match by that name"))
explains: [task-driver-failure, network-setup-failed, cni-portmap-failed, network-namespace-failed]
cause: >-
  A rule could not be added, because its chain does not exist. Docker creates its chains only when it starts, and a
  reload of the firewall (firewalld, ufw, nftables or iptables-restore) has flushed them. Less often, the kernel lacks
  the module for a match.
fix: >-
  Restart Docker to create the chains again; that restarts the node's containers, so drain it first. Keep firewall
  reloads from flushing all tables, and put your own rules in DOCKER-USER.
tests:
  - fires: true
    log: 'Driver Failure: driver failed programming external connectivity: iptables failed: iptables --wait -t nat -A DOCKER: iptables: No chain/target/match by that name.'
  - fires: false
    log: 'Driver Failure: driver failed programming external connectivity: port is already allocated'
  - fires: false
    log: |
      time="2031-03-04T10:00:00Z" level=warning msg="Failed to delete ICC drop rule" error="iptables: No chain/target/match by that name."
---
id: cni-firewalld-failed
title: firewalld refused an allocation's address
severity: critical
per: node
when: has("failed to add the address") && has(" zone")
explains: [network-setup-failed, cni-interface-exists]
cause: >-
  The CNI firewall plugin asked firewalld to put the allocation's address in a zone, and firewalld was stopped, lacks
  that zone, or has the address in another.
fix: >-
  Check `firewall-cmd --state` and `--get-active-zones`, and remove stale sources from the trusted zone. Start firewalld
  before Nomad, or disable it for good.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="firewall" failed (add): failed to add the address 172.26.64.9/32 to trusted zone: ZONE_CONFLICT'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): Link not found'
