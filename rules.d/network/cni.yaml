# Bridge and CNI networks. The client tries three times, and then fails the allocation.
define: network_setup_failure
when: >-
  has("failed to configure network", "failed to configure bridge network", "hook \"network\" failed") &&
  !has("postrun failed", "post-run hook")
---
id: network-setup-failed
title: An allocation's network could not be set up
severity: critical
per: alloc
fallback: true
when: network_setup_failure && !has("failed to configure network manager")
capture:
  plugin: extract(text, `plugin type="([\w-]+)"`)
  reason: >-
    extract(text, `(?:.*(?:configure (?:bridge )?network|\(add\)): )(.+)`)
clear: {when: task_started}
explains: [task-setup-failed, cli-allocation-unreadable]
cause: >-
  The {{plugin|named}} CNI plugin returned an error while Nomad built the group's bridge or CNI network, so none of its
  tasks can start. It said: {{reason|see the evidence}}
fix: >-
  Check that the client runs as root, that current CNI reference plugins are in `cni_path` (/opt/cni/bin), and that the
  `bridge` and `br_netfilter` modules and iptables work. For a `cni/NAME` network, check its file in `cni_config_dir`
  and the daemon behind it.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: plugin type="macvlan" failed (add): device or resource busy'
    captures: {plugin: macvlan}
  - fires: false
    log: |
      +0s [WARN]  client.alloc_runner.runner_hook: failed to configure network: alloc_id=e971a73b-03b9-6af6-30e3-7eba2e1f43ae error="plugin type=\"bridge\" failed (add): try again" attempt=1
      +2s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=e971a73b-03b9-6af6-30e3-7eba2e1f43ae task=thumbs type=Started msg="Task started by client"
  - fires: false
    log: '[ERROR] client.alloc_runner: postrun failed: alloc_id=31a49266-ea61-40f8-8a4f-cc145246819e error="hook \"network\" failed: failed to unmount NS: invalid argument"'
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): bridge port in error state'
    captures: {reason: bridge port in error state}
---
id: cni-plugin-missing
title: A CNI plugin is not installed
severity: critical
per: node
when: has("failed to find plugin") && has("in path")
capture:
  plugin: extract(text, `failed to find plugin \\*"([\w-]+)`)
explains: [network-setup-failed]
cause: >-
  The CNI plugin {{plugin|that the network needs}} is not in the client's `cni_path`. Bridge mode, and so every Connect
  job, needs the CNI reference plugins, which do not come with Nomad.
fix: >-
  Unpack the containernetworking/plugins release for the node's architecture into /opt/cni/bin, or set `cni_path` to
  where a package put them (/usr/lib/cni, /usr/libexec/cni), and restart the client. Transparent proxy needs
  `consul-cni` there too.
references:
  - https://github.com/hashicorp/nomad/issues/14022
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: plugin type="loopback" failed (add): failed to find plugin "loopback" in path [/opt/cni/bin]'
    captures: {plugin: loopback}
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: plugin type="macvlan" failed (add): Link not found'
---
id: cni-plugins-not-detected
title: A client found no CNI plugins, and a job needs them
severity: warning
per: cluster
signals:
  none:
    when: has("failed to read CNI plugins directory", "no CNI plugins found")
  wanted:
    when: has("attr.plugins.cni.version")
    context: true
within: 24h
fire: none >= 1 && wanted >= 1
suspect: "false"
explains: [placement-failed]
cause: >-
  A client has no CNI plugins in its `cni_path`, so it fails the constraint on `plugins.cni.version` that Nomad adds to
  every group with a bridge network.
fix: >-
  Unpack the containernetworking/plugins release into /opt/cni/bin, or set `cni_path` to where they are, and restart the
  client.
tests:
  - fires: true
    log: |
      [WARN]  client.fingerprint_mgr.cni_plugins: failed to read CNI plugins directory: cni_path=/opt/cni/bin
      * Constraint "${attr.plugins.cni.version.bridge} semver >= 0.4.0": 2 nodes excluded by filter
  - fires: false
    log: '[WARN]  client.fingerprint_mgr.cni_plugins: failed to read CNI plugins directory: cni_path=/opt/cni/bin'
---
id: cni-plugin-wrong-platform
title: The CNI plugins cannot be executed on this node
severity: critical
per: node
when: >-
  has("failed to detect CNI plugin version", "plugin type=\"", "netplugin failed") && has("exec format error",
  "permission denied") && has("fork/exec")
explains: [network-setup-failed, placement-failed]
cause: >-
  The files in `cni_path` do not run here. "Exec format error" means that they are built for another OS or CPU
  architecture; "permission denied" that they lack the execute bit or are on a noexec mount. Bridge jobs cannot use the
  node.
fix: >-
  Compare `file /opt/cni/bin/bridge` with `uname -m`, install the linux release of the CNI plugins for that architecture
  (amd64 or arm64), and restart the client.
tests:
  - fires: true
    log: '[DEBUG] client.fingerprint_mgr.cni_plugins: failed to detect CNI plugin version: name=bridge error="fork/exec /opt/cni/bin/bridge: exec format error"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.cni_plugins: failed to detect CNI plugin version: name=dhcp error="exit status 1"'
---
id: cni-config-missing
title: A CNI network's config is missing or invalid
severity: critical
per: node
when: >-
  has("CNI network config not found", "no CNI network config found", "failed to load CNI config",
  "failed to load CNI conf", "failed to detect CNI config file", "cni plugin not initialized", "cni not initialized") &&
  source != "docker"
explains: [network-setup-failed, network-mode-invalid, placement-failed]
cause: >-
  `mode = "cni/NAME"` needs a file in the client's `cni_config_dir` (/opt/cni/config) whose `name` field is NAME. There
  is none, or a file there is not valid JSON for its extension.
fix: >-
  Put the network's `.conflist` in `cni_config_dir` on each client, check it with `jq .`, and restart the agent. A list
  of `plugins` needs the `.conflist` extension; `.conf` and `.json` hold a single plugin.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: CNI network config not found for name "lan"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr: detected CNI network: name=lan'
---
id: cni-version-mismatch
title: The CNI plugins do not support the config's version
severity: critical
per: node
when: >-
  has("incompatible CNI versions", "unsupported CNI result version") || (has("plugin does not support config version")
  && source != "task")
explains: [network-setup-failed]
cause: >-
  The network's `cniVersion` is not one that the installed plugins, or this Nomad, can speak. Usually the plugins are an
  old distribution package.
fix: >-
  Upgrade the CNI plugins in `cni_path` to a current release and restart the client, or lower `cniVersion` in your own
  network's config to one that the error lists.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: incompatible CNI versions; config is "1.0.0", plugin supports ["0.3.1" "0.4.0"]'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: cni-no-address
title: A CNI network gave an allocation no address
severity: critical
per: alloc
when: >-
  has("no interface with an address", "IPAM plugin returned missing IP config", "IPAM config missing",
  "configure network: no interfaces found")
explains: [network-setup-failed]
cause: >-
  The CNI plugins ran, but their result has no interface with an IP address, and Nomad needs one. The network's config
  has no `ipam` section, or its plugin does not tie the address to an interface.
fix: >-
  Add `ipam` (host-local, static or dhcp) to the network's file in `cni_config_dir` and restart the client. Check the
  result with `cnitool add`.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no IP addresses available in range set: 10.9.0.1-10.9.0.14'
---
id: cni-daemon-unreachable
title: The daemon behind a CNI plugin is not running
severity: critical
per: node
when: >-
  has("error dialing DHCP daemon") || (network_setup_failure && has("subnet.env", "/var/lib/calico/nodename",
  "cilium.sock", "Cilium agent", "DHCP.Allocate"))
explains: [network-setup-failed]
cause: >-
  This CNI plugin only forwards to a service on the node (the DHCP daemon, flanneld, or the Calico or Cilium agent),
  which is not running or could not get an address.
fix: >-
  Start that service before Nomad, and read its log. For the dhcp plugin it is `/opt/cni/bin/dhcp daemon`, which also
  needs a DHCP server on that network.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: error dialing DHCP daemon: dial unix /run/cni/dhcp.sock: connect: no such file or directory'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: cni-duplicate-allocation
title: An old CNI address lease blocks an allocation
severity: critical
per: alloc
when: has("duplicate allocation is not allowed")
explains: [network-setup-failed]
cause: >-
  The host-local IPAM plugin still holds a lease for this allocation. Leases are files in /var/lib/cni/networks that
  outlive a reboot, while the network namespace does not, so setting it up again is refused as a duplicate.
fix: >-
  Run `nomad alloc stop {{alloc|ALLOC}}` to replace it, or delete its stale file in /var/lib/cni/networks/nomad. Drain
  nodes before a reboot, or clear that directory at boot. Nomad 1.9.4 and later keep the bridge's leases on a tmpfs; for
  your own network, set the `dataDir` of `ipam` to one.
references:
  - https://github.com/hashicorp/nomad/issues/15763
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to allocate for range 0: 172.26.64.9 has been allocated to 1343e7fc-8c48-f680-2935-d76425a4dc10, duplicate allocation is not allowed'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to allocate for range 0: no IP addresses available in range set: 172.26.64.1-172.26.79.254'
---
id: cni-addresses-exhausted
title: The node's bridge or CNI subnet has no free address
severity: critical
per: node
when: has("no IP addresses available in range set", "no available IPv4 addresses on this network")
explains: [network-setup-failed, task-driver-failure, network-namespace-failed]
cause: >-
  Every address of the subnet is leased. Either leases have leaked, from allocations whose clean-up never ran, or the
  subnet is too small for the node.
fix: >-
  Compare the lease files in /var/run/cni/nomad (/var/lib/cni/networks/nomad on older clients; each holds an allocation
  ID) with the running allocations, and delete the stale ones. Or drain the node and widen `bridge_network_subnet`, or
  the range in your own network's config.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to allocate for range 0: no IP addresses available in range set: 10.9.0.1-10.9.0.14'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to allocate for range 0: 10.9.0.4 has been allocated to 1cb0d2a9-2d7b-e94d-18e0-843ba3200c66, duplicate allocation is not allowed'
---
id: cni-bridge-address-conflict
title: The bridge still has the address of another subnet
severity: critical
per: node
when: has("already has an IP address different from", "already exists but is not a bridge")
explains: [network-setup-failed]
cause: >-
  The bridge interface exists with an address that is not the configured gateway. `bridge_network_subnet` was changed
  under it, or two networks use the same bridge name.
fix: >-
  Drain the node, delete the bridge with `ip link delete nomad` (or reboot), and Nomad creates it again with the new
  subnet. Give each network its own bridge name.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to set bridge addr: "nomad" already has an IP address different from 10.44.0.1/20'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to set bridge addr: could not set bridge''s mac: invalid argument'
---
id: cni-interface-exists
title: An allocation's namespace already has its interface
severity: critical
per: alloc
when: has("container veth name") && has("already exists")
clear: {when: task_started}
explains: [network-setup-failed]
cause: >-
  The bridge plugin found eth0 already in the network namespace. An earlier try got half-way and failed, so the first
  "failed to configure network" warning has the real cause; or the namespace survived a restart of the client.
fix: >-
  Read that first warning for this allocation in the client's log. Run `nomad alloc stop {{alloc|ALLOC}}` for a fresh
  namespace, and upgrade Nomad and the CNI plugins if it recurs.
references:
  - https://github.com/hashicorp/nomad/issues/6567
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: container veth name provided (eth0) already exists'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 kernel: eth0: renamed from veth51c0de7'
---
id: cni-ipv6-disabled
title: A network has IPv6 addresses, and the node has IPv6 turned off
severity: critical
per: node
when: >-
  network_setup_failure && ((has("could not add IP address", "failed to add IP addr") && has("permission denied")) ||
  has("/proc/sys/net/ipv6", "Address family not supported"))
explains: [network-setup-failed, cni-interface-exists]
cause: >-
  The kernel refuses an IPv6 address on the bridge or the allocation's interface, which it does when `disable_ipv6` is
  set or it was booted with `ipv6.disable=1`.
fix: >-
  Set the sysctls `net.ipv6.conf.all.disable_ipv6` and `net.ipv6.conf.default.disable_ipv6` to 0. Or remove
  `bridge_network_subnet_ipv6`, or the IPv6 range of your own network.
references:
  - https://github.com/containernetworking/plugins/pull/1225
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to set bridge addr: could not add IP address fd00:9::1/64 to "nomad": permission denied'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to set bridge addr: "nomad" already has an IP address different from 10.44.0.1/20'
---
id: cni-interface-type-unsupported
title: The kernel cannot create a bridge or veth interface
severity: critical
per: node
when: >-
  has("failed to create bridge", "failed to make veth pair", "failed to add the host", "failed to create macvlan",
  "failed to create ipvlan") && has("operation not supported", "unknown device type", "package not installed")
explains: [network-setup-failed, task-driver-failure, network-namespace-failed, docker-daemon-start-failed]
cause: >-
  The kernel module for this kind of interface (bridge, veth, macvlan) cannot be loaded. Usually the kernel was upgraded
  without a reboot, so the running one's modules are gone; some small kernels ship them in a separate package.
fix: >-
  Try `modprobe -a bridge veth`. Reboot into the installed kernel, or install its extra modules (`linux-modules-extra`).
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: plugin type="bridge" failed (add): failed to make veth pair: operation not supported'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: container veth name provided (eth0) already exists'
---
id: cni-cleanup-failed
title: An allocation's network was not cleaned up
severity: warning
per: node
when: >-
  has("failed to cleanup network for allocation", "failed to cleanup iptables", "failed to remove iptables nat") ||
  has("post-run hook \"network\" failed", "failed to parse postrouting rule") || (has("postrun failed") &&
  has("hook \"network\""))
explains: [cni-teardown-fallback]
cause: >-
  The CNI teardown failed, usually because the namespace or pause container was already gone after a restart of Docker
  or the node. The allocation's iptables NAT rules and address lease may have leaked, and a stale rule can send a port's
  traffic to a dead address.
fix: >-
  Look for the allocation's ID in `iptables -t nat -S` and among the leases in /var/run/cni or /var/lib/cni/networks,
  and delete what is left. Drain a node before you restart Docker or reboot it.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.runner_hook: failed to cleanup network for allocation, resources may have leaked: alloc_id=f8ed0623-c03a-33b0-6700-fbc1f4d4d946 error="unknown FS magic"'
  - fires: false
    log: '[INFO]  client.gc: garbage collecting allocation: alloc_id=f8ed0623-c03a-33b0-6700-fbc1f4d4d946'
---
id: network-bridge-module-missing
title: Bridge networking is off, because the bridge kernel module is not loaded
severity: warning
per: cluster
signals:
  disabled:
    when: has("failed to detect bridge kernel module")
  wanted:
    when: has("missing network")
    context: true
within: 24h
fire: disabled >= 1 && wanted >= 1
suspect: "false"
explains: [placement-failed]
cause: >-
  The client did not find the `bridge` kernel module when it started, so it offers no bridge network. Groups with `mode
  = "bridge"`, which includes Connect, are filtered out with "missing network".
fix: >-
  Run `modprobe bridge` (and `br_netfilter`), list both in /etc/modules-load.d, and restart the client. After a kernel
  upgrade, reboot first. In LXC or a container, load them on the host.
tests:
  - fires: true
    log: |
      [WARN]  client.fingerprint_mgr: failed to detect bridge kernel module, bridge network mode disabled: error="module bridge not in /proc/modules"
      * Constraint "missing network": 1 nodes excluded by filter
  - fires: false
    log: '[WARN]  client.fingerprint_mgr: failed to detect bridge kernel module, bridge network mode disabled: error="module bridge not in /proc/modules"'
---
id: cni-parent-interface-missing
title: The host interface of a CNI network does not exist
severity: critical
per: node
when: network_setup_failure && has("Link not found", "failed to lookup master", "no default route interface found")
explains: [network-setup-failed]
cause: >-
  A macvlan, ipvlan or host-device network attaches to the interface that its config names as `master` or `device`, and
  this node has none of that name, or it was not up yet.
fix: >-
  Compare the network's file in `cni_config_dir` with `ip link` on the node, correct the name, and restart the client.
  Start Nomad after `network-online.target`.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="macvlan" failed (add): Link not found'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="macvlan" failed (add): IPAM config missing'
---
id: cni-address-unavailable
title: The address that an allocation asks for is taken or out of range
severity: critical
per: alloc
when: >-
  has("is not available in range set", "is subnet's gateway") || (network_setup_failure && has("not in range set",
  "failed to allocate all requested IPs"))
explains: [network-setup-failed]
cause: >-
  The group asks the host-local plugin for a fixed IP address, which another allocation still leases or which is outside
  the network's range.
fix: >-
  Check the address in the group's `cni { args }` against the network's `ipam` ranges. A fixed address allows one
  allocation at a time, so no canary; delete a stale lease file in /var/lib/cni/networks.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="macvlan" failed (add): failed to allocate for range 0: requested IP address 10.8.0.9 is not available in range set 10.8.0.1-10.8.0.254'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: no IP addresses available in range set: 10.8.0.1-10.8.0.254'
---
id: cni-arguments-rejected
title: A CNI plugin rejects the arguments that Nomad passes
severity: critical
per: alloc
when: >-
  has("ARGS: unknown args", "ARGS: invalid pair")
explains: [network-setup-failed]
cause: >-
  Nomad passes CNI_ARGS to every plugin of the network, and this one rejects keys that it does not know or a malformed
  pair.
fix: >-
  Check the keys and values in the group's `cni { args }`. Current Nomad also passes IgnoreUnknown, so upgrade the
  client, and the plugin if it still refuses.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): ARGS: unknown args ["Zone=a"]'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): Link not found'
---
id: cni-plugin-crashed
title: A CNI plugin died without an answer
severity: critical
per: node
when: >-
  has("netplugin failed") && has("with no error message", "panic: ", "signal: ", "fatal error: ")
explains: [network-setup-failed, cni-interface-exists]
cause: >-
  The plugin's process crashed or was killed before it printed a result. The binary is damaged or has a bug, or the node
  is out of memory.
fix: >-
  Run the plugin in `cni_path` by hand, which prints its version, and look in `journalctl -k` for a segfault or an OOM
  kill. Install a current release of the CNI plugins.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): netplugin failed with no error message: signal: killed'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): Link not found'
---
id: cni-network-definition-invalid
title: A CNI network's subnet or routes are not valid
severity: critical
per: node
when: >-
  network_setup_failure && has("invalid CIDR address", "Network has host bits set", "too small to allocate from",
  "no IP ranges specified", "not in network", "overlaps with", "failed to add route", "failed to load netconf",
  "invalid MTU")
explains: [network-setup-failed, cni-interface-exists]
cause: >-
  The plugin could not use an address, range, route or MTU from the network's config, or from the result of the plugin
  before it in the chain.
fix: >-
  Check `ipam` and `routes` in the network's file in `cni_config_dir`, or `bridge_network_subnet` for the default
  bridge, and restart the client. Try it with `cnitool add`.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): Network has host bits set. For a subnet mask of length 20 the network address is 10.8.0.0'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure network: plugin type="bridge" failed (add): Link not found'
---
id: cni-config-shadowed
title: A CNI configuration file is ignored
severity: warning
per: node
when: >-
  has("duplicate CNI config names found")
cause: >-
  Two files in `cni_config_dir` define a network of the same `name`. The client uses the first in order of file name, so
  changes to the other have no effect.
fix: >-
  Remove or rename the network in the file that the line names, and restart the client.
tests:
  - fires: true
    log: '[WARN]  client.fingerprint_mgr.cni: duplicate CNI config names found, ignoring file: name=edge file=/opt/cni/config/edge-old.conflist'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.cni: detected CNI network: name=edge'
---
id: cni-state-migration-failed
title: The client could not move its record of bridge addresses
severity: warning
per: node
when: >-
  has("failed to migrate existing CNI state")
capture:
  error: fields.error
fallback: true
explains: [cni-duplicate-allocation]
cause: >-
  At start the client copies the bridge's address leases from `/var/lib/cni/networks/nomad` to `/var/run/cni/nomad`.
  Without them, a new allocation can be given the address of one that still runs: {{error|see the evidence}}
fix: >-
  Drain the node and restart the client, or copy the files across before it starts anything new.
tests:
  - fires: true
    log: '[ERROR] client: failed to migrate existing CNI state: error="file exists"'
  - fires: false
    log: '[INFO]  client: started client'
---
id: cni-teardown-fallback
title: CNI could not remove an allocation's network
severity: warning
per: node
when: >-
  has("error from cni.Remove")
capture:
  error: >-
    fields.err
fallback: true
for: 2m
cause: >-
  The plugins' DEL call failed, so Nomad removes the allocation's iptables rules itself. Its address lease may stay
  taken. A reboot, which takes the namespace away, causes this once for each allocation: {{error|see the evidence}}
fix: >-
  If it recurs, upgrade the CNI plugins, and look for rules of dead allocations in `iptables -t nat -S` and for their
  leases in `/var/run/cni/nomad`.
tests:
  - fires: true
    log: '[WARN]  client.alloc_runner.runner_hook: error from cni.Remove; attempting manual iptables cleanup: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 err="exit status 4"'
  - fires: false
    log: '[DEBUG] client.alloc_runner.runner_hook: received result from CNI: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
---
id: cni-not-privileged
title: The agent may not configure the node's network
severity: critical
per: alloc
when: >-
  has("failed to configure network") && (has("operation not permitted") && has("failed to create bridge",
  "failed to make veth pair", "failed to create macvlan") || has("/proc/sys/net/") && has("read-only file system",
  "permission denied"))
explains: [network-setup-failed]
cause: >-
  The CNI plugins run with the agent's rights. It is not root, or it runs in a container or a systemd sandbox that keeps
  it from making interfaces or writing to /proc/sys.
fix: >-
  Run the client as root on the host, or in a privileged container with the host's network. Remove
  `ProtectKernelTunables` and `CapabilityBoundingSet` from its unit.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to configure networking for alloc: failed to configure network: plugin type=\"bridge\" failed (add): failed to enable forwarding: open /proc/sys/net/ipv4/ip_forward: read-only file system" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to configure networking for alloc: failed to configure network: timed out" failed=false
---
id: network-bridge-full
title: A bridge has no port left
severity: critical
per: node
when: has("exchange full") && has(" bridge")
explains: [network-setup-failed, network-docker-endpoint-failed, task-driver-failure]
cause: A Linux bridge takes 1023 interfaces. The node runs that many allocations, or keeps the interfaces of dead ones.
fix: >-
  Count them with `bridge link | wc -l`. If most are left over, drain and reboot the node. Otherwise spread the
  allocations over more nodes.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to configure networking for alloc: failed to configure network: plugin type=\"bridge\" failed (add): failed to connect \"veth93ab\" to bridge nomad: exchange full" failed=false
  - fires: false
    log: |
      nomad: port 3(veth93ab) entered forwarding state
---
id: cni-conflist-malformed
title: A CNI network's file is not a list of plugins
severity: critical
per: node
when: has("error parsing configuration list")
explains: [network-setup-failed]
cause: >-
  Nomad reads the file as a configuration list, which needs a `name` and a `plugins` array. This one describes a single
  plugin, or is not valid JSON.
fix: >-
  Wrap the plugin's settings in `"plugins": [ … ]`, beside `cniVersion` and `name`, in a file that ends in `.conflist`.
  Then restart the client.
references:
  - https://github.com/hashicorp/nomad/issues/19816
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to configure networking for alloc: error parsing configuration list: no 'plugins' key" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to configure networking for alloc: timed out" failed=false
