# Why an agent does not start. Consul's own settings are in the consul area.
define: agent_start_error
when: >-
  has("Error starting agent", "Error starting http server", "Error initializing listener", "agent: startup error",
  "nomad: failed to start ", "Error starting HTTP server", "Error starting dns server", "Error starting RPC listener",
  "server setup failed", "client setup failed")
---
id: agent-start-failed
title: The agent exits at start
severity: critical
per: node
fallback: true
when: >-
  agent_start_error || has("Error initializing telemetry", "Syslog setup failed", "Windows event logger setup failed",
  "Failed to initialize Consul client") || has("failed to initialize TLS listener",
  "error when initializing TLS listener", "failed to create server consul syncer",
  "failed to create deployment watcher", "failed to create volume watcher")
capture:
  error: extract(text, `(?i)error starting [\w ]+:\s+(.{1,200})`)
explains: [agent-service-failed]
cause: >-
  A step of the agent's start-up failed, and the last part of the error says why: {{error|see the evidence}}.
fix: >-
  Mend what the error names. `nomad config validate` (or `consul validate`) checks the configuration without starting;
  to see all the output, run the unit's command in a terminal as the unit's user.
tests:
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: node setup failed: no host ID
    captures: {error: "client setup failed: node setup failed: no host ID"}
  - fires: false
    log: |
      ==> Starting Nomad agent...
  - fires: true
    log: '==> Error initializing telemetry: the statsd address has no port'
  - fires: true
    log: '==> Windows event logger setup failed: Access is denied.'
  - fires: true
    log: '[ERROR] nomad: failed to create volume watcher: error="no state store"'
---
id: agent-port-in-use
title: The agent cannot listen, because its port is taken
severity: critical
per: node
when: >-
  has("address already in use", "Only one usage of each socket address") && (agent_start_error ||
  has("Failed to start RPC layer", "failed to start HTTP listener", "Failed to start TCP listener",
  "Failed to start UDP listener", "Failed to start serf"))
capture:
  address: extract(text, `listen (?:tcp|udp)\d? (\S+:\d+)`)
explains: [agent-start-failed]
cause: >-
  Another process holds {{address|the port}}. Most often it is a second agent: one that systemd already runs, or a
  server and a client on one host with the same ports.
fix: >-
  Find it with `ss -lntup`, and stop it. To run two agents on one host, give each its own `ports` block and `data_dir`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start RPC layer: listen tcp 0.0.0.0:4647: bind: address already in use
    captures: {address: "0.0.0.0:4647"}
  - fires: false
    log: |
      Driver Failure: listen tcp 0.0.0.0:8080: bind: address already in use
---
id: agent-bind-address-not-local
title: The agent is told to bind an address that the host does not have
severity: critical
per: node
when: >-
  has("cannot assign requested address", "can't assign requested address",
  "requested address is not valid in its context") && has("bind") && (agent_start_error ||
  has("Failed to start RPC layer", "failed to start HTTP listener", "Failed to start TCP listener"))
capture:
  address: extract(text, `listen (?:tcp|udp)\d? (\S+:\d+)`)
explains: [agent-start-failed]
cause: >-
  No interface has {{address|the bind address}}. It is a public address behind NAT, the host's address has changed, or
  the interface was not up yet.
fix: >-
  Set `bind_addr` to `0.0.0.0` or an address from `ip addr`, and put a NAT address in `advertise` instead. Order the
  unit after `network-online.target`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start RPC layer: listen tcp 203.0.113.9:4647: bind: cannot assign requested address
  - fires: false
    log: |
      dial tcp 10.8.0.1:4647: connect: cannot assign requested address
---
id: agent-advertise-address-invalid
title: The agent finds no address to advertise
severity: critical
per: node
when: >-
  has("Failed to resolve Serf advertise address", "Defaulting advertise to localhost is unsafe",
  "advertise address is not advertisable", "Failed to parse HTTP advertise address",
  "Failed to parse RPC advertise address", "Failed to parse Serf advertise address",
  "Unable to parse default advertise address", "Failed to resolve Server RPC advertise address",
  "Failed to get final advertise address", "No private IP address found, and explicit IP not provided",
  "local bind address is not advertisable", "Error parsing advertise address", "No valid advertise addresses",
  "error resolving advertise", "error resolving rpc advertise", "error resolving serf advertise",
  "Advertise address resolution failed") && !has("Multiple private", "No private IPv4")
explains: [agent-start-failed, agent-config-invalid]
cause: >-
  Peers need a routable IP address for this agent. None is set and the host has no private address yet, or the
  `advertise` value is `0.0.0.0`, empty or a name that does not resolve.
fix: >-
  Set `http`, `rpc` and `serf` in the `advertise` block, or `bind_addr`, to an IP address or a template such as `{{
  GetInterfaceIP "eth0" }}`. If it fails only at boot, order the unit after `network-online.target`.
tests:
  - fires: true
    log: |
      ==> Failed to parse HTTP advertise address (, 127.0.0.1, 4646, false): Defaulting advertise to localhost is unsafe, please set advertise manually
  - fires: false
    log: |
      Advertise Addrs: HTTP: 10.8.0.1:4646
---
id: agent-address-template-invalid
title: An address template in the agent's configuration gives no single address
severity: critical
per: node
when: >-
  has("Bind address resolution failed", "Unable to parse address template", "No addresses found, please configure one",
  "Multiple addresses found (", "Failed to parse network-interface") && !has("invalid interface name") ||
  has("evaluated to empty result") && has("template ")
explains: [agent-start-failed, agent-config-invalid, agent-advertise-address-invalid]
cause: >-
  The go-sockaddr template does not parse, or matches no interface, or more than one. The interface may have another
  name on this host, or may not be up yet.
fix: >-
  Try the template with `sockaddr eval`, and compare it with `ip addr`. End it with `| limit 1 | attr "address"` to
  choose one address, and start the agent after the interface is up.
tests:
  - fires: true
    log: |
      ==> Bind address resolution failed: No addresses found, please configure one.
  - fires: false
    log: |
      bind_addr = "0.0.0.0"
---
id: agent-network-interface-missing
title: The client cannot find its network interface
severity: critical
per: node
when: >-
  has("Error while detecting network interface", "invalid interface name",
  "failed to determine interface attached to default route") && !has("cni", "CNI")
explains: [agent-start-failed, agent-config-invalid, agent-fingerprint-failed]
cause: >-
  `network_interface` names an interface that does not exist, or it is unset and no default route could be found, which
  also happens when the `ip` command is missing.
fix: >-
  Set `client { network_interface }` to a name from `ip link`. Otherwise add a default route, install iproute2, and
  start the agent after `network-online.target`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: fingerprinting failed: Error while detecting network interface eth7 during fingerprinting: route ip+net: no such network interface
  - fires: false
    log: |
      [DEBUG] client.fingerprint_mgr.network: detected interface IP: interface=eth0 IP=10.8.0.7
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: fingerprinting failed: no network_interface given and failed to determine interface attached to default route
---
id: agent-fingerprint-failed
title: The client cannot take stock of its host
severity: critical
per: node
fallback: true
when: has("fingerprinting failed") && agent_start_error
explains: [agent-start-failed]
cause: >-
  One of the fingerprinters that measure CPU, memory, storage and network failed, which stops the client. The end of the
  error names it.
fix: >-
  Mend that, or set the value by hand in the `client` block: `cpu_total_compute`, `memory_total_mb` or
  `network_interface`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: fingerprinting failed: could not read /proc/meminfo
  - fires: false
    log: |
      [WARN]  client.fingerprint_mgr: periodic fingerprinting failed
---
id: agent-fingerprint-slow
title: The client registered before all its drivers had answered
severity: warning
per: node
when: has("batch fingerprint operation timed out")
explains: [placement-driver-missing]
cause: >-
  A driver or device plugin did not report in time at start, so the node is known without it until it does. A hung
  Docker daemon is the usual one.
fix: >-
  See which is missing under Drivers in `nomad node status -self -verbose`, and check its daemon, for instance with
  `docker info`.
tests:
  - fires: true
    log: |
      [WARN]  client: batch fingerprint operation timed out; proceeding to register with fingerprinted plugins so far
  - fires: false
    log: |
      [DEBUG] client.plugin: finished plugin manager initial fingerprint: plugin-type=driver
---
id: agent-data-dir-locked
title: Another process holds the agent's data directory
severity: critical
per: node
when: >-
  has("is another Nomad process accessing data_dir", "timed out while opening database") ||
  has("failed to open state database", "Failed to start Raft", "failed to create state database") && has(": timeout")
explains: [agent-start-failed, agent-state-corrupt]
cause: >-
  The state database is locked, so another agent is running with the same `data_dir`, or the last one has not exited
  yet.
fix: >-
  Find it with `pgrep -a nomad` or `fuser` on `client/state.db`, and stop it. Give each agent on a host its own
  `data_dir`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: failed to initialize client: failed to open state database: timed out while opening database, is another Nomad process accessing data_dir /srv/nomad/client?
  - fires: false
    log: |
      [INFO]  client: using state directory: state_dir=/srv/nomad/client
---
id: agent-permission-denied
title: The agent may not use its own files
severity: critical
per: node
when: >-
  has("permission denied", "operation not permitted", "Access is denied") && (agent_start_error ||
  has("Error loading configuration", "Error loading from ", "Error loading /", "Failed to setup node ID",
  "failed to setup node ID", "Failed to setup logging")) && !has("cgroup", ".pem", ".crt", "bind: ",
  "Failed to lock memory") && !(text contains "Permission denied")
capture:
  path: extract(text, `(?:open|mkdir|stat|chmod|chown|lstat) (/[^\s:]+)`)
explains: [agent-start-failed, agent-config-invalid, agent-state-corrupt, agent-config-missing]
cause: >-
  The agent's user has no access to {{path|a file or folder that it needs}}. Usually an earlier run as root left files
  that the service's user does not own.
fix: >-
  Run `chown -R` on the `data_dir` for the unit's `User=`, and let that user read the configuration. A Nomad client
  should run as root. If ownership is right, check SELinux and the unit's `ProtectSystem`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: setting up server node ID failed: mkdir /srv/nomad/server: permission denied
    captures: {path: /srv/nomad/server}
  - fires: false
    log: |
      [WARN]  client.cpuset.v1: failed to ensure cgroup parent exists: error="mkdir /sys/fs/cgroup/cpuset/nomad: permission denied"
  - fires: true
    log: '==> Error loading /etc/nomad.d/client.hcl: open /etc/nomad.d/client.hcl: permission denied'
---
id: agent-gossip-key-invalid
title: The gossip encryption key is not valid
severity: critical
per: node
when: >-
  has("Invalid encryption key", "key size must be 16, 24 or 32 bytes", "no keys present in keyring file") ||
  has("failed to configure keyring") && has("base64", "Invalid key", "JSON")
explains: [agent-start-failed, agent-config-invalid]
cause: >-
  `encrypt` must be 16, 24 or 32 bytes in base64, and the keyring file must hold at least one such key. A placeholder, a
  stray newline or an empty file gives this error.
fix: >-
  Make a key with `nomad operator gossip keyring generate` (or `consul keygen`), or copy the cluster's, and use it on
  every server. Delete a damaged `server/serf.keyring` so that it is written again.
tests:
  - fires: true
    log: |
      ==> Invalid encryption key: illegal base64 data at input byte 4
  - fires: false
    log: |
      [INFO]  nomad: serf: Received install-key query
---
id: agent-license-invalid
title: The Enterprise binary has no valid licence
severity: critical
per: node
when: >-
  has("invalid license config", "failed to initialize enterprise licensing", "error reloading license",
  "license is no longer valid") || agent_start_error && has("license") && source != "consul"
explains: [agent-start-failed]
cause: Enterprise servers need a licence to start, and it is missing, unreadable or expired.
fix: >-
  Set `license_path` in the `server` block or `NOMAD_LICENSE_PATH` to a current licence file that the agent can read. If
  Enterprise was installed by mistake on a new cluster, install the `nomad` package instead.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: failed to initialize enterprise licensing: a file license must be configured
  - fires: false
    log: |
      [INFO]  nomad.licensing: license updated
---
id: agent-binary-incompatible
title: The agent's binary cannot run on this host
severity: critical
per: node
when: >-
  has("GLIBC_") && has("not found") && has("nomad: ", "consul: ", "required by nomad", "/nomad)") && event == "" ||
  has("status=203/EXEC") && has("nomad.service", "consul.service")
explains: [agent-service-failed]
cause: >-
  The binary is missing, not executable, made for another architecture, or needs a newer C library (glibc) than the host
  has.
fix: >-
  Check the path in `ExecStart`, and run the binary by hand with `version`. Install the build for this architecture; for
  a `GLIBC` error, upgrade the operating system or use a release that supports it.
tests:
  - fires: true
    log: |
      nomad: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by nomad)
  - fires: false
    log: |
      cart: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by cart)
---
id: agent-dev-connect-unmet
title: The agent cannot run with -dev-connect
severity: critical
per: node
when: has("-dev-connect uses network namespaces", "-dev-connect requires a", "-dev-connect is only supported on linux")
explains: [agent-start-failed]
cause: >-
  `-dev-connect` needs Linux, root, and a `consul` binary in the agent's PATH. One of them is missing.
fix: >-
  Run `sudo env PATH="$PATH" nomad agent -dev-connect` on Linux, or in a Linux virtual machine. sudo resets PATH
  otherwise.
tests:
  - fires: true
    log: |
      ==> -dev-connect requires a 'consul' binary in Nomad's $PATH
  - fires: false
    log: |
      ==> Starting Nomad agent...
