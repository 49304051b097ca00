# What a healthy agent warns of as it starts and stops.
id: agent-setup-notice
title: The agent comments on its configuration
severity: info
per: node
when: >-
  has("Bootstrap mode enabled", "enable_debug is set to true", "bootstrap servers should ideally be",
  "bootstrap_expect > 0: expecting", "do not enable unless necessary", "BootstrapExpect is set to 1",
  "Binding to public address without encryption", "using deprecated retry_join fields",
  "is deprecated and ignored by Nomad", "remove deprecated protocol_version",
  "not registering Nomad HTTPS Health Check", "http: UI is disabled", "raw exec is enabled. Only enable",
  "pre-vote is disabled because", "garbage collector defaulting parall", "skipping subdir in plugin folder",
  "driver is blocked due to allow/block list", "isolation executor is not supported on this platform",
  "identity TTL request exceeds server maximum")
cause: These notices come at every start. They describe choices, such as one server or no TLS, and not faults.
fix: Nothing now. For production, run three or five servers with TLS and gossip encryption.
tests:
  - fires: true
    log: |
      ==> WARNING: Bootstrap mode enabled! Potentially unsafe operation.
  - fires: false
    log: |
      ==> Error starting agent: no TLS
  - fires: true
    log: '[WARN]  agent: not registering Nomad HTTPS Health Check because verify_https_client enabled'
  - fires: true
    log: '[WARN]  agent.plugin_loader: skipping subdir in plugin folder: subdir=old'
---
id: agent-update-check-notice
title: The agent checked for a newer version
severity: info
per: node
when: has("Failed to check for updates", "Newer Nomad version available", "Newer Consul version available")
cause: >-
  The agent asks HashiCorp's checkpoint service about new releases. Neither the answer nor a failure affects the
  cluster.
fix: Nothing. Set `disable_update_check = true` to stop it.
tests:
  - fires: true
    log: |
      [ERROR] agent: Failed to check for updates: error="context deadline exceeded"
  - fires: false
    log: |
      [ERROR] client: failed to check node health
---
id: agent-enterprise-endpoint-notice
title: Something asked for an Enterprise feature
severity: info
per: node
when: >-
  has("Nomad Enterprise only endpoint") && has("request failed", "http: Request /v1/")
cause: >-
  The web UI probes the licence, quota and Sentinel endpoints to learn the edition, and the Community edition answers
  501.
fix: Nothing.
tests:
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/operator/license error="Nomad Enterprise only endpoint" code=501
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/jobs error="No cluster leader" code=500
  - fires: true
    log: '2018/02/07 09:12:44.120931 [ERR] http: Request /v1/quotas, error: Nomad Enterprise only endpoint'
---
id: agent-not-found-notice
title: The API was asked for something that no longer exists
severity: info
per: node
when: >-
  has("alloc not found", "eval not found", "job not found", "Unknown allocation", "deployment not found") && logger ==
  "http" && level == "error"
cause: An open UI page or a script asked for an object that has been garbage collected, and got a 404.
fix: Nothing.
tests:
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/evaluation/7d20c1aa error="eval not found" code=404
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/jobs error="ACL token not found" code=403
---
id: agent-caller-hung-up-notice
title: A caller closed its connection during a request
severity: info
per: node
when: >-
  has("http: request failed") && has("write: broken pipe", "write: connection reset by peer") && has("write tcp") &&
  !has("rpc error") || has("http: request failed") && has("/v1/client/fs/", "/v1/agent/monitor", "/v1/event/stream",
  "/exec") && has("read/write on closed pipe", "client should resubscribe", "websocket: close 100")
cause: >-
  A command, the web UI or a subscriber to the event stream went away before the answer was written, or a stream was
  closed for it to open again.
fix: >-
  Nothing.
tests:
  - fires: true
    log: '[ERROR] http: request failed: method=GET path=/v1/event/stream error="write tcp 10.8.0.4:4646->10.8.0.9:50112: write: broken pipe" code=500'
  - fires: false
    log: '[ERROR] http: request failed: method=GET path=/v1/jobs error="No cluster leader" code=500'
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/event/stream error="subscription closed by server, client should resubscribe" code=500
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/client/fs/logs/7c1d9e42 error="io: read/write on closed pipe" code=500
---
id: agent-gc-limit-notice
title: The client holds more allocations than its garbage collector aims for
severity: info
per: node
when: has("number of allocations") && has("is over the limit")
cause: >-
  Above `gc_max_allocs`, 50 by default, the client removes finished allocations at once. Running ones are not touched,
  and new ones are still accepted.
fix: Nothing. Raise `gc_max_allocs` to keep the logs of finished allocations for longer.
tests:
  - fires: true
    log: |
      [WARN]  client.gc: garbage collection skipped because no terminal allocations: reason="number of allocations (61) is over the limit (50)"
  - fires: false
    log: |
      [WARN]  client.gc: garbage collection skipped because no terminal allocations: reason="disk usage of 91 is over gc threshold of 80"
---
id: agent-consul-lookup-notice
title: A server looked for its peers in a Consul that is not there
severity: info
per: node
when: has("error looking up Nomad servers in Consul") && has("connection refused")
cause: >-
  While it has no leader, a server also looks for peers in the local Consul agent. Without Consul, that fails and does
  no harm.
fix: Nothing, if the servers join by `retry_join`. Set `consul { server_auto_join = false }` to stop it.
tests:
  - fires: true
    log: |
      [ERROR] nomad: error looking up Nomad servers in Consul: error="dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: false
    log: |
      [ERROR] nomad: error looking up Nomad servers in Consul: error="Unexpected response code: 403"
---
id: agent-shutdown-notice
title: Work was cut short as the agent stopped
severity: info
per: node
when: >-
  has("raft is already shutdown", "transport shutdown", "database not open",
  "failed to leave raft configuration gracefully", "because the server is shutting down", "error shutting down raft",
  "failed to close Raft store", "agent: client shutdown failed", "agent: server shutdown failed",
  "shutting down Consul client failed", "shutting down consul service failed", "error during shutdown request",
  "failed to close state database on shutdown")
given:
  - {when: agent_stopping, within: 1m}
cause: Parts of the agent stop one after another, and those still running log that the others are gone.
fix: Nothing.
tests:
  - fires: true
    log: |
      +0s [INFO]  agent: requesting shutdown
      +1s [ERROR] client.alloc_runner.task_runner: error persisting task state: error="database not open"
  - fires: false
    log: |
      [ERROR] client.alloc_runner.task_runner: error persisting task state: error="database not open"
  - fires: true
    log: |
      +0s [INFO]  agent: requesting shutdown
      +9s [ERROR] agent: shutting down Consul client failed: error="timed out"
---
id: agent-attribute-notice
title: The client could not detect an optional attribute
severity: info
per: node
when: >-
  has("failed to find the cpu specification for this instance", "unable to retrieve 'os.build'",
  "failed to read attribute", "Could not read value for attribute", "consul: could not query network interfaces")
cause: >-
  One of the node's descriptive attributes is not known on this platform. The client goes on without it, or with a
  measured value.
fix: >-
  Nothing, unless a job is constrained on it. If the node's CPU total is wrong, set `cpu_total_compute`.
tests:
  - fires: true
    log: '[WARN]  client.fingerprint_mgr.env_aws: failed to find the cpu specification for this instance type'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.env_aws: lookup ec2 cpu: cores=4'
