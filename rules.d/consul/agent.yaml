# A Consul agent that does not start, or fails at its own work.
id: consul-bind-address-ambiguous
title: Consul does not start, because the host has several private addresses
severity: critical
per: node
when: has("Multiple private IPv4 addresses found", "Multiple private IPs found", "Multiple public IPv6 addresses found")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  With `bind_addr` at 0.0.0.0, Consul must pick one address to advertise, and will not guess between multiple
  interfaces. Docker's or Nomad's bridge often adds the second.
fix: >-
  Set `bind_addr` or `advertise_addr` (`-bind`, `-advertise`) to one address, or to a go-sockaddr template such as
  `GetInterfaceIP "eth0"`.
tests:
  - fires: true
    log: |
      ==> Multiple private IPv4 addresses found. Please configure one with 'bind' and/or 'advertise'.
  - fires: false
    log: |
      ==> Starting Consul agent...
---
id: consul-no-private-address
title: Consul does not start, because it finds no private address to advertise
severity: critical
per: node
when: >-
  has("No private IPv4 address found", "No private IP address found", "No public IPv6 address found") &&
  !has("memberlist")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  Consul picks a private IP address by itself, and the host has none: the network was not up yet, or it has only
  public ones.
fix: >-
  Set `bind_addr` or `advertise_addr` (`-bind`, `-advertise`). If it happens only at boot, give the unit `Wants=` and
  `After=network-online.target`.
tests:
  - fires: true
    log: |
      ==> No private IPv4 address found
  - fires: false
    log: |
      ==> Starting Consul agent...
---
id: consul-config-syntax
title: Consul cannot parse its configuration file {{file|}}
severity: critical
per: node
when: >-
  has("Error parsing ", "failed to parse ", "Error decoding '", "config: Open failed on") && extract(text,
  `(?i)(?:parsing|parse|decoding|failed on) '?(\S+\.(?:hcl|json))`) != "" && source in ["", "consul"] &&
  !has("Error loading", "job file", "peers.json", "nomad")
capture:
  file: extract(text, `(?i)(?:parsing|parse|decoding|failed on) '?(\S+\.(?:hcl|json))`)
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  The file cannot be read, has an HCL or JSON syntax error, has a value of the wrong type, or has a key that this
  version does not know ("invalid config key"). The agent does not start, or a reload is refused.
fix: >-
  Correct the position or key that the error names, and run `consul validate` on the configuration directory. After an
  upgrade, look for removed or renamed options. Every `.hcl` and `.json` file in the directory is loaded. A list of
  services or checks goes under `services` or `checks`; `service` and `check` take one. Ports are numbers.
references:
  - https://github.com/hashicorp/consul/issues/20991
tests:
  - fires: true
    log: |
      ==> failed to parse /etc/consul.d/agent.hcl: At 7:3: illegal char
    captures: {file: /etc/consul.d/agent.hcl}
  - fires: false
    log: |
      ==> Error loading configuration from /etc/nomad.d/agent.hcl: At 7:3: illegal char
  - fires: true
    log: |
      ==> failed to parse agent.json: 1 error occurred:
        * invalid config key retry_joins
    captures: {file: agent.json}
  - fires: true
    log: |
      ==> Error parsing agent.hcl: At 3:1: illegal char
---
id: consul-config-invalid
title: Consul does not start, because its settings are incomplete or conflict
severity: critical
per: node
when: >-
  has("Failed to parse watch", "data_dir cannot be empty", "datacenter cannot be empty",
  "agent: Failed to parse advertise address", "is only valid in the tls.",
  "'bootstrap_expect > 0' requires 'server = true'", "'bootstrap = true' requires 'server = true'",
  "'bootstrap_expect > 0' and 'bootstrap = true' are mutually", "auto_encrypt.allow_tls can only be used on a server",
  "auto_encrypt.tls can only be used on a client", "Advertise address cannot be 0.0.0.0", "encrypt has invalid key",
  "VerifyIncoming set, and no ", "VerifyOutgoing set, and no ", "Advertise WAN address cannot be",
  "DNS recursor address cannot be", "bind_addr cannot contain multiple", "address cannot be a unix socket",
  "bind_addr cannot be a unix socket", "Please use only [a-z0-9-_]", "node_name cannot be empty",
  "config: Unknown extra arguments", "were specified, please provide only one", "already configured for DNS",
  "already configured for HTTP", "already configured for RPC", "is not a valid CA provider",
  "enable_mesh_gateway_wan_federation = true'", "'primary_gateways' requires", "'primary_gateways' should only",
  "' not allowed in dev mode", "auto_config.enabled cannot be set", "node_meta invalid: ",
  "alt_domain cannot start with", "bind_addr: error parsing", "advertise_addr: error parsing",
  "client_addr: error parsing", "_addr: multiple addresses found", "_addr: invalid ip address",
  "Error getting info on data_dir", "performance.raft_multiplier cannot be") && source != "nomad"
capture:
  reason: >-
    extract(text, `^(?:\d+ errors? occurred:\s+\* )?([^\n]+)`)
explains: [agent-start-failed, agent-service-failed, consul-unreachable, agent-config-invalid]
cause: "The configuration parses, but fails a check: {{reason|see the evidence}}."
fix: >-
  Change the setting that the error names. Keep server options such as `bootstrap_expect` out of clients' files, make
  sure that `-config-dir` points at the files, and run `consul validate` on it. Only files that end in `.hcl` or `.json`
  are read. With auto_encrypt, set `verify_incoming = false` on clients. An empty shell variable makes a flag such as
  `-advertise` swallow the next one.
tests:
  - fires: true
    log: |
      ==> 'bootstrap_expect > 0' requires 'server = true'
  - fires: false
    log: |
      bootstrap_expect > 0: expecting 3 servers
  - fires: true
    log: |
      ==> 'retry_join_wan' is incompatible with 'connect.enable_mesh_gateway_wan_federation = true'
  - fires: true
    log: |
      ==> config: Unknown extra arguments: [server]
  - fires: true
    log: |
      ==> bind_addr: error parsing "{{ GetPrivateIPs }": unable to parse template
  - fires: true
    log: |
      ==> Error starting agent: Failed to parse advertise address: -retry-join
---
id: consul-grpc-tls-port-changed
title: Consul 1.14 or later no longer serves TLS on ports.grpc
severity: critical
per: node
when: has("listener no longer supports TLS")
explains: [agent-start-failed, agent-service-failed, consul-unreachable, connect-xds-tls-to-plaintext]
cause: From 1.14, `ports.grpc` is plaintext only, and this agent has TLS settings for gRPC with no `ports.grpc_tls`.
fix: >-
  Set `ports { grpc_tls = 8503 }`, and point Nomad's `grpc_address` at it with `grpc_ca_file`. To stay in plaintext,
  set `grpc_tls = -1`.
tests:
  - fires: true
    log: |
      ==> the `ports.grpc` listener no longer supports TLS. Use `ports.grpc_tls` instead. This message is appearing because GRPC is configured to use TLS, but `ports.grpc_tls` is not defined
  - fires: false
    log: |
      [INFO]  agent: Started gRPC listeners: port_name=grpc_tls address=127.0.0.1:8503
---
id: consul-state-file-corrupt
title: Consul cannot load a service, check, token or node ID that it saved
severity: critical
per: node
when: >-
  (agent_start_error && (has("agent: unexpected end of JSON input") || has("agent: ServiceID "))) ||
  has("failed decoding service from", "failed decoding check from", "Failed decoding service config file",
  "Failed decoding service file", "Failed decoding check file", "failed decoding check state",
  "unable to load persisted tokens") || (has("Failed to setup node ID") && has("uuid"))
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  A file in the agent's data directory is empty or corrupt, or holds a check whose service is gone, usually after a
  crash, a power loss or a full disk.
fix: >-
  Stop the agent, delete the named file from `services/` or `checks/` under `data_dir` (or an empty `node-id` or
  `acl-tokens.json`), and start it again. If none is named, remove the empty files there. Leave `raft/` alone. Nomad
  registers its services anew; other owners must do so too. Newer Consul versions skip such service and check files, so
  upgrade.
tests:
  - fires: true
    log: |
      [ERROR] agent: Failed decoding service file: file=/srv/consul/services/91ab error="unexpected end of JSON input"
  - fires: false
    log: |
      [DEBUG] agent: restored service definition from file: service=cart
  - fires: true
    log: |
      ==> Error starting agent: ServiceID "cart" does not exist
  - fires: true
    log: |
      [WARN]  agent: unable to load persisted tokens: error="failed to decode tokens file \"/srv/consul/acl-tokens.json\": unexpected end of JSON input"
---
id: consul-license-expiring
title: Consul Enterprise's licence is missing or about to expire
severity: critical
per: cluster
when: >-
  has("License: expiration time") || (source == "consul" && has("license is missing", "license expired",
  "license has expired"))
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  An Enterprise binary (`+ent`) needs a valid license. Old versions shut down when the time left runs out, and newer
  ones do not start.
fix: Set `license_path` or `CONSUL_LICENSE` to a current license and reload, or install the community binary.
tests:
  - fires: true
    log: |
      [WARN]  agent: License: expiration time: 2025-03-04 11:00:00 +0000 UTC, time left: 24m0s
  - fires: false
    log: |
      [INFO]  agent: initialized license: id=7c0e
---
id: consul-dns-recursor-failed
title: Consul's DNS server gets no answer from its recursors
severity: warning
per: node
when: has("recurse failed", "all resolvers failed for") && level != "debug"
for: 30s
cause: >-
  Names outside the `.consul` domain are forwarded to `recursors`, and that timed out or was refused. The upstream
  resolver is down or filtered, or forwards back to Consul in a loop.
fix: >-
  Test each recursor with `dig @ADDRESS`, and replace dead ones. Never list a resolver that forwards to Consul, such
  as systemd-resolved or dnsmasq on this host; send only the `consul` domain to port 8600.
tests:
  - fires: true
    log: |
      [ERROR] agent.dns: recurse failed: error="read udp 10.4.0.7:40112->10.4.0.53:53: i/o timeout"
  - fires: false
    log: |
      [DEBUG] agent.dns: recurse succeeded for question: question="{shop.test. 1 1}"
---
id: consul-anti-entropy-failed
title: The Consul agent cannot sync its services to the servers
severity: warning
per: node
fallback: true
when: >-
  has("failed to sync remote state", "failed to sync changes", "Coordinate update error", "Syncing service failed",
  "Syncing check failed", "Syncing node info failed")
for: 45s
clear:
  - when: has("Synced node info", "Synced service") || leader_elected
unless:
  - when: agent_stopping
    within: 1m
cause: >-
  Anti-entropy, which copies this node's services and checks into the catalog, keeps failing. Others see stale
  instances and health.
fix: >-
  The `error` field has the reason. Check that the agent reaches the servers on port 8300, that they have a leader
  (`consul operator raft list-peers`), and that the agent's token is valid.
tests:
  - fires: true
    log: |
      [ERROR] agent.anti_entropy: failed to sync remote state: error="rpc error making call: unexpected reply"
  - fires: false
    log: |
      +0s [ERROR] agent.anti_entropy: failed to sync remote state: error="rpc error making call: unexpected reply"
      +8s [INFO]  agent: Synced node info
---
id: consul-reload-failed
title: Consul could not reload its configuration
severity: warning
per: node
fallback: true
when: has("Failed reloading services", "Failed reloading checks", "Failed reloading watches")
cause: >-
  The new configuration was refused, in whole or in part. The agent runs on, but may lack services or checks, and would
  not start with these files.
fix: Mend what the error names, run `consul validate` on the configuration directory, and `consul reload` again.
tests:
  - fires: true
    log: |
      Error reloading: Unexpected response code: 500 (Failed to reload configs: Failed reloading checks: unexpected value)
  - fires: false
    log: |
      Configuration reload triggered
---
id: consul-config-rejected
title: Consul rejects its configuration
severity: critical
per: node
fallback: true
when: >-
  has("Config validation failed: ")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  `consul validate` stopped at the first setting that the agent would not start with.
fix: >-
  Correct that setting. Validate the whole configuration directory, since one file alone lacks the settings of the
  others.
tests:
  - fires: true
    log: |
      Config validation failed: ae_interval cannot be 0s. Must be positive
  - fires: false
    log: |
      Configuration is valid!
---
id: consul-log-file-unwritable
title: Consul does not start, because it cannot open its log file
severity: critical
per: node
when: has("Failed to setup logging") && !has("permission denied")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: Consul does not create the directory of `log_file`.
fix: Create the log directory, owned by the agent's user, or correct `log_file`.
references:
  - https://github.com/ansible-collections/ansible-consul/issues/455
tests:
  - fires: true
    log: |
      ==> Failed to setup logging: open /srv/log/consul-17.log: no such file or directory
  - fires: false
    log: |
      ==> Log data will now stream in as it occurs:
---
id: consul-listener-failed
title: Consul does not start, because it cannot listen on one of its ports
severity: critical
per: node
when: >-
  has("timeout starting DNS servers", "ran out of tries to obtain an address") || (agent_start_error &&
  has("forbidden by its access permissions", ":53: bind: permission denied"))
explains: [agent-start-failed, agent-service-failed, consul-unreachable, task-privileged-port]
cause: The port is taken, reserved or privileged, or `bind_addr` or `client_addr` is not an address of this host.
fix: >-
  Look for its holder with `ss -lntup`; systemd-resolved and dnsmasq often have port 53, which also needs
  `CAP_NET_BIND_SERVICE`. On Windows, check the firewall and `netsh interface ipv4 show excludedportrange protocol=tcp`.
  Or choose another in `ports`.
references:
  - https://github.com/hashicorp/consul/issues/3802
  - https://github.com/hashicorp/consul/issues/6433
tests:
  - fires: true
    log: |
      ==> Error starting agent: agent: timeout starting DNS servers
  - fires: true
    log: |
      ==> Error starting agent: listen udp 0.0.0.0:53: bind: permission denied
  - fires: false
    log: |
      [INFO]  agent: Started DNS server: address=127.0.0.1:8600 network=udp
---
id: consul-data-dir-refused
title: A Consul server refuses its data directory
severity: critical
per: node
when: has("Permission denied for data folder at", "Deprecated data folder found at")
explains: [agent-start-failed, agent-service-failed, consul-unreachable, consul-permission-denied]
cause: The server checks `data_dir` for an `mdb` folder from Consul 0.5. It may not read the directory, or found one.
fix: >-
  For a permission error, `chown -R` the data directory to the agent's user, and check the owner of a mounted volume.
  Remove an `mdb` folder only after Consul 0.5.1 or 0.5.2 has migrated it.
tests:
  - fires: true
    log: |
      ==> CRITICAL: Permission denied for data folder at "/srv/consul/mdb"!
  - fires: false
    log: |
      ==> Starting Consul agent...
---
id: consul-file-limit-too-low
title: Consul does not start, because its connection limit exceeds the open file limit
severity: critical
per: node
when: has("file descriptors, but limits.http_max_conns_per_client")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: Consul checks at start that one client could open `http_max_conns_per_client` connections.
fix: Raise `LimitNOFILE` in the unit (`ulimit -n`), or lower `limits.http_max_conns_per_client`.
tests:
  - fires: true
    log: |
      ==> system allows a max of 1024 file descriptors, but limits.http_max_conns_per_client: 4000 needs at least 4020
  - fires: false
    log: |
      limits.http_max_conns_per_client = 4000
---
id: consul-container-interface-missing
title: Consul's container exits, because it finds no address on the interface to bind
severity: critical
per: node
when: has("Could not find IP for interface")
task_output: true
explains: [agent-start-failed, agent-service-failed, consul-unreachable, task-exited-nonzero]
cause: The image's entrypoint looks up `CONSUL_BIND_INTERFACE` or `CONSUL_CLIENT_INTERFACE` inside the container.
fix: >-
  Set it to the name of an interface that the container has, such as `eth0`, not to an address; the host's interfaces
  need `--net=host`. Pass an address with `-bind`.
references:
  - https://github.com/hashicorp/docker-consul/issues/23
tests:
  - fires: true
    log: |
      Could not find IP for interface 'ens5', exiting
  - fires: false
    log: |
      ==> Found address '10.4.0.7' for interface 'ens5', setting bind option...
---
id: consul-config-entry-in-config-dir
title: A config entry is loaded as if it were Consul's agent configuration
severity: critical
per: node
when: has("invalid config key Kind")
explains: [agent-config-unknown-key, consul-config-syntax]
cause: >-
  `Kind` and `Name` belong to config entries, which are stored on the servers, not read from `-config-dir`.
fix: >-
  Move the file out of the configuration directory and apply it with `consul config write`, or put it under
  `config_entries { bootstrap }` on the servers.
references:
  - https://github.com/hashicorp/consul/issues/21980
tests:
  - fires: true
    log: |
      ==> failed to parse /etc/consul.d/cart.hcl: 2 errors occurred:
      	* invalid config key Kind
      	* invalid config key Name
  - fires: false
    log: |
      ==> failed to parse /etc/consul.d/agent.hcl: 1 error occurred:
      	* invalid config key retry_joins
---
id: consul-wal-windows
title: A Consul server on Windows cannot create its Raft write-ahead log
severity: critical
per: node
when: has("write-ahead-log") && has("sync ") && has("Access is denied")
explains: [agent-start-failed, agent-service-failed, consul-unreachable, agent-permission-denied]
cause: The WAL backend syncs a directory, which Windows refuses whatever the permissions are.
fix: Set `raft_logstore { backend = "boltdb" }` on Windows servers.
references:
  - https://github.com/hashicorp/consul/issues/22079
tests:
  - fires: true
    log: |
      [ERROR] agent: Error starting agent: error="Failed to start Raft: fail to open write-ahead-log: failed initializing meta DB: sync c:\\consul\\raft\\wal: Access is denied."
  - fires: false
    log: |
      [INFO]  agent.server.raft.logstore: using write-ahead-log
---
id: consul-syslog-unavailable
title: Consul does not start, because it cannot reach syslog
severity: critical
per: node
when: >-
  has("Syslog setup did not succeed", "Syslog setup error: ")
for: 10s
sticky: true
clear:
  - when: has("Consul agent running")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  `enable_syslog` is set, and no syslog daemon listens on `/dev/log`, as in a container or on Windows. The agent tries
  for a minute and exits.
fix: >-
  Set `enable_syslog = false` and drop `-syslog`, or start rsyslog or journald before Consul.
references:
  - https://github.com/hashicorp/consul/blob/06016e662a57d40183298314261631ef7fcc899f/logging/logger.go
tests:
  - fires: true
    log: |
      ==> Syslog setup did not succeed within timeout (1m0s).
  - fires: false
    log: |
      [INFO]  agent: Started DNS server: address=127.0.0.1:8600 network=udp
---
id: consul-telemetry-sink-failed
title: Consul cannot reach its telemetry sink
severity: warning
per: node
when: >-
  has("failed configure sinks") || (has("failed to initialize telemetry") && has("lookup ") && source in ["", "consul"])
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  The host name in a sink's address, usually `dogstatsd_addr`, does not resolve. Older agents exit at start; newer ones
  retry and send no metrics meanwhile.
fix: >-
  Use an IP address, or a name that resolves without Consul's own DNS. Set `telemetry { retry_failed_connection = true
  }` so that the agent starts all the same.
references:
  - https://github.com/hashicorp/consul/issues/3419
  - https://github.com/hashicorp/consul/pull/13091
tests:
  - fires: true
    log: |
      ==> failed to initialize telemetry: lookup metrics.lan on 10.4.0.2:53: no such host
  - fires: false
    log: |
      [INFO]  agent: started state syncer
