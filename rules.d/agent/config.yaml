# The Nomad agent's configuration.
id: agent-config-invalid
title: The agent's configuration is not valid
severity: critical
per: node
fallback: true
when: >-
  (has("Error loading configuration", "Error loading from ", "failed to decode HCL file", "failed to parse HCL file",
  "server config setup failed", " block invalid: ", "Invalid dynamic port range", ".reserved_ports \"",
  "' block allowed", "Error parsing Client.Meta", "Invalid preferred-address-family", "raft_multiplier cannot be",
  "number of schedulers should be between", "Invalid Client.Meta key", "Invalid node pool: ", "cannot both be defined",
  "start_join is not supported for Nomad clients", "Missing path in host_volume",
  "Datacenter contains invalid characters", "Region contains invalid characters", "Bootstrap requires server mode",
  "Invalid Consul configuration", "Invalid Vault configuration", "Unknown log level", "Invalid log level",
  "Error using server.oidc_issuer", "Failed to parse log rotation duration", "Error parsing retry interval",
  "only one server.keyring can be active", "invalid bridge_network_subnet") || text startsWith "Error loading /") &&
  event == "" && (source == "nomad" || source == "" || source == "consul") && !nomad_api_error && !has("job file",
  "job struct") && level != "debug"
capture:
  file: extract(text, `([\w./\\:-]+\.(?:hcl|json))`)
explains: [agent-start-failed]
cause: The agent refuses a setting in {{file|its configuration}}, and exits. The error names the setting.
fix: Correct it, and check with `nomad config validate` on the same files and folders that the agent is given.
tests:
  - fires: true
    log: |
      ==> Invalid dynamic port range: min_dynamic_port=40000 and max_dynamic_port=30000
  - fires: false
    log: |
      ==> Loaded configuration from /etc/nomad.d/agent.hcl
  - fires: true
    log: '==> Failed to parse log rotation duration: time: missing unit in duration "24"'
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: invalid bridge_network_subnet: invalid CIDR address: 10.90.0.0
---
id: agent-config-syntax
title: The agent's configuration has a syntax error
severity: critical
per: node
when: >-
  has("Error loading ", "failed to decode HCL file", "failed to parse HCL file") && extract(text,
  `(At \d+:\d+|At -: |illegal char|literal not terminated|expected closing|object expected|Unknown token|root should be an object)`)
  != ""
capture:
  file: extract(text, `([\w./\\:-]+\.(?:hcl|json))`)
  position: extract(text, `At (\d+:\d+)`)
explains: [agent-config-invalid, agent-reload-failed]
cause: >-
  {{file|A configuration file}} does not parse at line and column {{position|shown}}. Agents read HCL 1 or JSON, with no
  variables, functions or unquoted strings.
fix: >-
  Look there for a missing brace or quote, curly quotes, or a placeholder that was never filled in. Check with `nomad
  config validate`.
tests:
  - fires: true
    log: |
      ==> Error loading configuration from /etc/nomad.d/agent.hcl: failed to decode HCL file /etc/nomad.d/agent.hcl: At 9:2: object expected closing RBRACE got: EOF
    captures: {position: "9:2"}
  - fires: false
    log: |
      ==> Loaded configuration from /etc/nomad.d/agent.hcl
---
id: agent-config-unknown-key
title: The agent's configuration has a key that it does not know
severity: critical
per: node
when: >-
  has("unexpected keys") && has("Error loading", "HCL file", ".hcl", ".json") || has("Error loading") &&
  has("invalid key: ") || has("invalid config key") && !has("config entry")
capture:
  keys: extract(text, `(?:unexpected keys|invalid key:|invalid config key) ([^\n]{1,100})`)
explains: [agent-config-invalid, agent-reload-failed, consul-config-syntax]
cause: >-
  This version does not accept {{keys|a key}} at that place. It is misspelled, in the wrong block, repeated, or from
  another version; or a job file lies in the configuration folder, where every `.hcl` and `.json` file is read.
fix: >-
  Correct, move or remove the key, comparing with the configuration reference for the installed version. Check with
  `nomad config validate` (or `consul validate`).
tests:
  - fires: true
    log: |
      ==> Error loading configuration from /etc/nomad.d/agent.hcl: server unexpected keys enabld
    captures: {keys: enabld}
  - fires: false
    log: |
      [WARN]  client: deleting unexpected key in state db: key=x
---
id: agent-config-missing
title: The agent was started without a usable configuration
severity: critical
per: node
when: >-
  has("Must specify either server, client or dev mode", "must have at least client or server mode enabled") ||
  has("Error loading configuration", "Error loading from ", "Error loading /") && has("no such file or directory",
  "cannot find the")
explains: [agent-config-invalid]
cause: >-
  Neither `server` nor `client` is enabled in what was loaded, or the path given to `-config` does not exist. Nomad
  reads no file by default, and in a folder only files ending in `.hcl` or `.json`.
fix: >-
  Pass `-config` with the right file or folder, and set `enabled = true` in its `server` or `client` block. For a trial,
  use `nomad agent -dev`.
tests:
  - fires: true
    log: |
      ==> Must specify either server, client or dev mode for the agent.
  - fires: false
    log: |
      ==> No configuration files loaded
---
id: agent-data-dir-invalid
title: The agent's data directory is not set, or is not an absolute path
severity: critical
per: node
when: >-
  has("must be given as an absolute path", "Must specify \"data_dir\"", "Must specify data directory",
  "if data-dir is omitted", "or \"data-dir\" CLI flag")
explains: [agent-config-invalid]
cause: Outside `-dev` mode Nomad needs `data_dir`, and that and the other folders must be absolute paths.
fix: >-
  Set `data_dir = "/opt/nomad/data"` or the like at the top level of the configuration, and check that the file is
  passed with `-config`.
tests:
  - fires: true
    log: |
      ==> data-dir must be given as an absolute path: got ./state
  - fires: false
    log: |
      data_dir = "/srv/nomad"
---
id: agent-reload-failed
title: The agent could not reload its configuration
severity: warning
per: node
fallback: true
when: >-
  has("Failed to reload configs", "Fatal error while reloading", "failed to reload the config",
  "reloading server config failed", "reloading client config failed", "reloading config failed", "Reload config failed",
  "error reloading server TLS configuration", "agent: failed to convert server config",
  "agent: failed to convert client config", "failed to finalize client config", "error fingerprinting after reload",
  "unable to create TLS configuration", "unable to reset TLS context", "error checking whether to reload TLS",
  "Unable to reload configuration due to", "client: error parsing TLS configuration", "agent: parsing TLS certificate",
  "Error when parsing TLS configuration") && !has("Failed reloading", "Error reloading: ")
cause: >-
  After SIGHUP the new configuration was refused. The old settings stay in force, unless the error was fatal, and the
  next restart may fail.
fix: >-
  Read the error just before this one, correct the file, check it with `nomad config validate` (or `consul validate`),
  and reload again.
tests:
  - fires: true
    log: |
      ==> Failed to reload configs
  - fires: false
    log: |
      ==> Reloading configuration...
  - fires: true
    log: '[ERROR] agent: failed to convert client config: error="bad reserved block"'
---
id: agent-http-connection-limit
title: The HTTP API refuses connections over its limit for one address
severity: warning
per: node
when: >-
  has("Too many concurrent connections") && (source == "nomad" || logger == "http" || nomad_api_error) && !consul_call
explains: [cli-request-failed, consul-http-connection-limit]
cause: >-
  One address holds more connections than `http_max_conns_per_client`, 100 by default, and gets status 429. A proxy in
  front of the UI, or a tool with many blocking queries, counts as one client.
fix: Raise `limits { http_max_conns_per_client }` on that agent, or set it to 0 behind a trusted proxy, and restart it.
tests:
  - fires: true
    log: |
      [WARN]  http: Too many concurrent connections: address=10.8.0.50:51022 limit=100
  - fires: false
    log: |
      http_max_conns_per_client = 100
---
id: agent-websocket-refused
title: An exec session cannot be upgraded to a WebSocket
severity: warning
per: node
when: >-
  has("Upgrader.CheckOrigin", "client is not using the websocket protocol") || has("websocket: bad handshake") &&
  has("exec into task")
explains: [cli-request-failed]
cause: >-
  A proxy in front of Nomad drops the `Upgrade` and `Connection` headers, or sends an `Origin` that does not match the
  `Host`.
fix: >-
  Have the proxy pass both headers over HTTP/1.1, and set `Origin` to the upstream's scheme and host. To confirm, run
  `nomad alloc exec` straight against an agent.
tests:
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/client/allocation/9b41d7e2/exec error="failed to upgrade connection: websocket: request origin not allowed by Upgrader.CheckOrigin" code=500
  - fires: false
    log: |
      [DEBUG] http: request complete: method=GET path=/v1/client/allocation/9b41d7e2/exec
---
id: cli-agent-unreachable
title: The nomad command cannot reach an agent
severity: warning
per: node
when: >-
  nomad_api_error && has("connection refused", "i/o timeout", "no such host", "no route to host", "actively refused it")
  && has("/v1/") && !has("Unexpected response code", ":8500", ":8200", ":8501")
capture:
  address: extract(text, `(https?://[^/\s"]+)`)
explains: [cli-request-failed, job-rejected]
cause: >-
  Nothing answers at {{address|the API address}}. The agent is not running, or it is bound to another address than the
  one in `NOMAD_ADDR`, which is `http://127.0.0.1:4646` by default.
fix: >-
  Check `systemctl status nomad`, and see where it listens with `ss -lntp`. Set `NOMAD_ADDR` to that address, or add
  loopback to `addresses { http }`.
tests:
  - fires: true
    log: |
      Error querying jobs: Get "http://127.0.0.1:4646/v1/jobs": dial tcp 127.0.0.1:4646: connect: connection refused
    captures: {address: "http://127.0.0.1:4646"}
  - fires: false
    log: |
      Error querying jobs: Unexpected response code: 500 (rpc error: failed to get conn: dial tcp 10.8.0.1:4647: i/o timeout)
  - fires: true
    log: 'Error applying namespace: Put "http://127.0.0.1:4646/v1/namespace": dial tcp 127.0.0.1:4646: connect: connection refused'
---
id: cli-wrong-endpoint
title: What answers at Nomad's address is not its HTTP API
severity: warning
per: node
when: >-
  nomad_api_error && (has("invalid character '<' looking for beginning of value", "(<html", "(<!DOCTYPE") &&
  !has("response code: 413") || has("/v1/") && text matches `/v1/\S+ (EOF|read tcp .*connection reset by peer)$`) &&
  !has(":8500", ":8200", ":8501")
explains: [job-rejected, cli-object-not-found, cli-request-failed, cli-request-invalid]
cause: >-
  The command got a web page, or the connection was closed without an answer. `NOMAD_ADDR` names another port or
  program, a proxy or login page is in between, or the agent went down during the request.
fix: >-
  Try `curl -v $NOMAD_ADDR/v1/agent/health`. Use the HTTP port, 4646, with `https://` if TLS is on, and check any load
  balancer. With `HTTP_PROXY` set, list the clients in `NO_PROXY` too: logs and exec dial them directly. Look in the
  agent's log for a panic at that time.
references:
  - https://github.com/hashicorp/nomad/issues/8181
tests:
  - fires: true
    log: 'Error querying jobs: Get "http://10.8.0.4:4647/v1/jobs": EOF'
  - fires: false
    log: 'Error querying jobs: Get "http://10.8.0.4:4646/v1/jobs": dial tcp 10.8.0.4:4646: connect: connection refused'
  - fires: true
    log: |
      Error reading file: Unexpected response code: 404 (<html><body>Blocked by policy</body></html>)
---
id: cli-address-invalid
title: Nomad's address is not a URL
severity: warning
per: node
when: >-
  has("Error initializing client: invalid address") || nomad_api_error && has("unsupported protocol scheme")
explains: [job-rejected]
cause: >-
  `NOMAD_ADDR` or `-address` has no scheme, or holds stray characters.
fix: >-
  Give the whole URL, as in `export NOMAD_ADDR=http://HOST:4646`, or with `https://` if TLS is on.
tests:
  - fires: true
    log: 'Error querying jobs: Get "nomad.internal:4646/v1/jobs": unsupported protocol scheme "nomad.internal"'
  - fires: false
    log: 'Error querying jobs: Unexpected response code: 403 (Permission denied)'
---
id: cli-allocation-unreadable
title: A command cannot get an allocation's statistics or logs from its client
severity: warning
per: node
when: >-
  has("Couldn't retrieve stats") || nomad_api_error && has("not started yet. No logs available", "state for allocation",
  "Unknown allocation")
fallback: true
explains: [cli-request-failed, cli-object-not-found]
cause: >-
  Logs, files and statistics are kept by the client that runs the allocation. The task has not started there, the
  allocation has been garbage collected, or the client cannot be reached at the address that it advertises.
fix: >-
  Read the task's events in `nomad alloc status ALLOC` for why it has not started. If it is running, check that the node
  is ready, and that its `advertise { http }` address is reachable on port 4646.
tests:
  - fires: true
    log: 'Error reading file: Unexpected response code: 404 (task "cart" not started yet. No logs available)'
  - fires: false
    log: 'Error reading file: Unexpected response code: 403 (Permission denied)'
---
id: cli-request-failed
title: Nomad's API answered a command with a server error
severity: warning
per: node
fallback: true
when: >-
  nomad_api_error && has("Unexpected response code: 5")
capture:
  error: >-
    extract(text, `response code: \d+ \(([^\n]{1,200})`)
cause: >-
  The agent took the request and could not carry it out: {{error|see the evidence}}
fix: >-
  Look for the same error in the log of that agent and of the leader. Status 502, 503 or 504 with an HTML body comes
  from a proxy in front of Nomad.
tests:
  - fires: true
    log: |
      Error querying node status: Unexpected response code: 502 (Bad Gateway)
  - fires: false
    log: |
      Error querying job: Unexpected response code: 404 (job not found)
  - fires: true
    log: 'Error stopping allocation: Unexpected response code: 500 (rpc error: index error)'
---
id: agent-consul-options-ignored
title: Consul settings in the client's options are ignored
severity: warning
per: node
when: >-
  has("invalid consul keys", "client ignores consul related configuration")
cause: >-
  Keys that start with `consul` in `client { options }` have no effect, so the agent uses its `consul` block or the
  defaults.
fix: >-
  Move the settings to the top-level `consul` block.
tests:
  - fires: true
    log: '[WARN]  agent: invalid consul keys: keys=options.consul.address'
  - fires: false
    log: '[INFO]  agent: detected plugin: name=exec type=driver'
---
id: agent-http-request-failed
title: Nomad's API answers requests with a server error
severity: warning
per: node
when: >-
  (has("http: request failed") && fields.code in ["500", "502", "503", "504"] && !(fields.path startsWith "/v1/job" &&
  fields.method != "GET") || has("http: Request /v1/") && !has("not found", "Enterprise only", "Invalid method") ||
  has("error authenticating built API request")) && level == "error" && !leader_changing && !has("context canceled",
  "websocket: close")
capture:
  error: fields.error
fallback: true
for: 1m
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The agent took an HTTP request and could not carry it out: {{error|see the evidence}}
fix: >-
  The `path` tells the caller: `/v1/client/` is passed on to the allocation's node, `/v1/agent/health` is a health check
  of this agent, and most others go to the leader. For an `rpc error`, read that agent's log at the same time.
tests:
  - fires: true
    log: '[ERROR] http: request failed: method=GET path=/v1/client/stats error="rpc error: index error" code=500'
  - fires: true
    log: '2018/02/07 09:12:44.120931 [ERR] http: Request /v1/allocations, error: rpc error: index error'
  - fires: false
    log: '[DEBUG] http: request failed: method=GET path=/v1/job/cart error="job not found" code=404'
