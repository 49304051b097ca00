# Queries and writes that Consul's DNS and HTTP interfaces refuse.
id: consul-dns-query-failed
title: Consul cannot answer DNS queries
severity: warning
per: node
fallback: true
when: >-
  (level in ["warn", "error"] && has("dns: rpc error")) ||
  (has("dns: error processing discovery query") && level != "debug")
for: 30s
explains: [consul-dns-name-unresolved]
cause: The agent asks its servers for each `.consul` name, and the call failed, so resolvers get SERVFAIL.
fix: >-
  The end of the line has the reason. Check that the agent reaches the servers (`consul members`) and that they have a
  leader. With `dns_config { allow_stale = true }`, the default, any server can answer.
tests:
  - fires: true
    log: |
      [ERROR] agent.dns: rpc error: error="rpc error making call: unexpected reply"
  - fires: false
    log: |
      [DEBUG] agent.dns: request served from client: name=cart.service.consul. type=A
---
id: consul-prepared-query-missing
title: A look-up names a Consul prepared query that does not exist
severity: warning
per: node
when: >-
  has("Query not found") && has("dns: rpc error", "rpc error making call", "/v1/query/")
for: 30s
explains: [consul-dns-query-failed, connect-proxy-watch-failed, rpc-failed]
cause: >-
  A `.query.consul` name, or an upstream of type `prepared_query`, refers to a query that is not defined in this
  datacenter.
fix: >-
  List the queries at `/v1/query`, and create it or correct the name. Queries are not replicated between datacenters. A
  plain service is `NAME.service.consul`.
references:
  - https://github.com/hashicorp/consul/issues/1660
tests:
  - fires: true
    log: |
      [ERROR] agent.dns: rpc error: error="rpc error making call: Query not found"
  - fires: false
    log: |
      [ERROR] agent.dns: rpc error: error="No known Consul servers"
---
id: consul-session-invalid
title: A Consul session is gone or cannot be created, so its lock is lost
severity: warning
per: node
when: >-
  (has("invalid session") && !has("Invalid Session TTL") && has("rpc error making call", "rpc error: invalid session",
  "ConsulException", "/v1/kv/", "acquire lock", "Unexpected response code")) || (has("Session id '") &&
  has("not found")) || has("Missing check 'serfHealth' registration", "Lock lost, killing child") || (has("Check '") &&
  has("is in critical state"))
explains: [rpc-failed]
cause: >-
  A session ends when its TTL is not renewed, or when its node or one of its checks turns critical, and none can be
  created until they pass. Whatever held a lock with it, such as a leader election, has lost that lock.
fix: >-
  Look for gossip failures of this node and for Consul elections at this time. Check the node with
  `/v1/health/node/NODE`. Renew well within the TTL, and have the application create a new session when it loses one. A
  session with no `serfHealth` check survives short gossip failures.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=PUT url=/v1/kv/shop/leader?acquire=7c0e from=127.0.0.1:40112 error="rpc error making call: invalid session \"7c0e\""
  - fires: true
    log: |
      Unexpected response code: 500 (rpc error making call: Check 'serfHealth' is in critical state)
  - fires: false
    log: |
      [ERROR] login failed: invalid session cookie
  - fires: true
    log: |
      consul.base.ConsulException: 500 rpc error: invalid session "7c0e"
  - fires: false
    log: |
      Unexpected response code: 500 (Invalid Session TTL '2000000000', must be between [10s=24h0m0s])
---
id: consul-snapshot-failed
title: A Consul snapshot could not be saved or restored
severity: warning
per: cluster
fallback: true
when: >-
  has("failed to stream snapshot", "Error creating snapshot file", "Error writing unverified snapshot file",
  "Error saving snapshot", "Error restoring snapshot", "Error verifying snapshot") && !has("Permission denied",
  "ACL not found", "No cluster leader")
cause: >-
  The transfer was cut, the archive is damaged, or the server had no room for its temporary copy. An unexpected EOF or a
  failed hash means an incomplete file.
fix: >-
  Try again, against the leader or with `-stale`. Check the file with `consul snapshot inspect`, and the free space in
  the servers' `TMPDIR`. Talk to a server directly, not through a load balancer with a timeout.
tests:
  - fires: true
    log: |
      Error restoring snapshot: Put "http://127.0.0.1:8500/v1/snapshot": unexpected EOF
  - fires: false
    log: |
      Saved and verified snapshot to index 8140
---
id: consul-endpoint-blocked
title: The Consul agent's configuration forbids an HTTP request
severity: warning
per: node
when: >-
  has("Endpoint is blocked by agent configuration") || (has("Access is restricted") && has("agent.http",
  "Unexpected response code: 403"))
explains: [consul-sync-failed, consul-fingerprint-failed]
cause: >-
  The path is in `http_config.block_endpoints`, or the write came from an address outside `allow_write_http_from`. ACLs
  play no part in it.
fix: Take the path off the list, or add the caller's network to `allow_write_http_from`, and restart the agent.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 403 (Access is restricted)"
  - fires: false
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 403 (Permission denied)"
---
id: consul-watch-failed
title: A Consul watch or its handler fails
severity: warning
per: node
fallback: true
when: >-
  has("Failed to run watch", "Failed to setup watch", "Watch errored", "Failed to invoke watch handler")
for: 30s
unless:
  - when: agent_stopping
    within: 1m
cause: >-
  The watch's query failed, or its handler could not be started or exited with an error. Whatever it keeps up to date is
  stale.
fix: >-
  Run the handler's `args` as the agent's user; it gets JSON on standard input. For a failed query, give the watch a
  `token` that may read what it watches. A watch calls the agent's own HTTP API: for `Failed to connect to agent`, check
  its address and HTTPS settings, and upgrade Consul.
references:
  - https://github.com/hashicorp/consul/issues/4076
tests:
  - fires: true
    log: |
      [ERROR] agent: Failed to run watch handler: watch_handler=[/usr/local/bin/refresh] error="exit status 2"
  - fires: false
    log: |
      [DEBUG] agent: watch handler output: watch_handler=[/usr/local/bin/refresh] output=ok
  - fires: true
    log: |
      [ERR] agent: Failed to run watch: Failed to connect to agent: address https://10.4.0.2:8501: too many colons in address
---
id: consul-streaming-failed
title: A Consul agent's subscriptions to health updates keep failing
severity: warning
per: node
fallback: true
when: has("subscribe call failed")
for: 1m
clear:
  - when: consul_server_joined
unless:
  - when: agent_stopping
    within: 1m
explains: [connect-proxy-watch-failed]
cause: >-
  Blocking health queries are served from a gRPC stream to the servers' port 8300. While it fails, callers, templates
  and proxies see stale instances or get errors.
fix: >-
  The `err` field has the reason. Check that the servers are reachable and have `rpc { enable_streaming = true }`.
  `use_streaming_backend = false` on the client falls back to plain blocking queries.
tests:
  - fires: true
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Unavailable desc = transport is closing" topic=ServiceHealth key=cart failure_count=6
  - fires: false
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Canceled desc = grpc: the client connection is closing" topic=ServiceHealth key=cart
---
id: consul-http-request-failed
title: Consul's HTTP API answers a caller with errors
severity: warning
per: node
fallback: true
when: >-
  (has("agent.http: Request error") || (has(", error: ") && has("http: Request ") && has("/v1/agent/service",
  "/v1/agent/check", "/v1/kv/", "/v1/catalog/", "/v1/health/", "/v1/session/", "/v1/txn", "/v1/query"))) && level !=
  "debug" && !has("context canceled", "broken pipe", "connection is closing", "No cluster leader", "leadership lost",
  "rpc error getting client", "Permission denied", "ACL support disabled", "Unknown service", "Unknown check",
  "Config entry not found")
for: 1m
unless:
  - when: agent_stopping
    within: 1m
cause: The agent could not serve the request. The line has its URL, the address of the caller and the reason.
fix: >-
  If the reason is about the request, correct the caller at that address. If it begins with `rpc error`, it comes from a
  server: read that server's log at this time, and check `consul members`.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=PUT url=/v1/session/create from=10.4.0.7:40112 error="Invalid Behavior setting 'drop'"
  - fires: true
    log: |
      [ERR] http: Request PUT /v1/session/create, error: Invalid Behavior setting 'drop' from=10.4.0.7:40112
  - fires: false
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop from=10.4.0.7:40112 error="context canceled"
---
id: consul-http-method-refused
title: A caller uses the wrong HTTP method on Consul's API
severity: warning
per: node
when: >-
  has("method GET not allowed", "method POST not allowed", "method PUT not allowed", "method DELETE not allowed",
  "method HEAD not allowed") && (source == "consul" || has("consul", "/v1/", "response code: 405", "[405 Method"))
cause: >-
  Since 1.0, Consul checks the method of each request and answers 405. Old client libraries register, deregister and
  pass checks with GET or POST.
fix: Use PUT for these writes (`curl -X PUT`), or upgrade the client library.
references:
  - https://github.com/Ecwid/consul-api/issues/135
tests:
  - fires: true
    log: |
      [ERR] http: Request POST /v1/agent/service/register, error: method POST not allowed from=10.4.0.7:40112
  - fires: false
    log: |
      cart: method POST not allowed on /basket
  - fires: true
    log: |
      Unexpected response code: 405 (method POST not allowed)
  - fires: false
    log: |
      cart: method POST not allowed on /basket after 1405ms
---
id: consul-request-body-invalid
title: Consul refuses a request whose body is malformed or incomplete
severity: warning
per: node
when: >-
  has("Request decode failed", "(Must provide node)", ": Must provide node", "Must provide service name with ID",
  "Must provide address if SkipNodeUpdate", "Bad node ID: ", "Invalid Session TTL") && !has("config entry")
explains: [consul-sync-failed]
cause: The body is not the JSON that the endpoint expects. Since 1.7, Consul also refuses unknown fields.
fix: >-
  Correct the field or the quoting that the error names; `curl --data @FILE` avoids the shell's. The API takes the
  service itself, without the `service` wrapper of a configuration file, and `/v1/catalog/register` needs `Node` and
  `Address`. Upgrade a client library that sends removed fields. A session's TTL must be between `session_ttl_min` (10s)
  and 24h.
references:
  - https://github.com/hashicorp/consul/issues/1917
tests:
  - fires: true
    log: |
      Request decode failed: json: unknown field "service"
  - fires: true
    log: |
      Error registering service: Unexpected response code: 500 (Must provide node)
  - fires: false
    log: |
      [DEBUG] agent.http: Request finished: method=PUT url=/v1/catalog/register
  - fires: true
    log: |
      Unexpected response code: 500 (Invalid Session TTL '2000000000', must be between [10s=24h0m0s])
---
id: consul-lock-key-conflict
title: A Consul lock or semaphore is taken on a key that has another use
severity: warning
per: node
when: >-
  has("Existing key does not match lock use", "Existing key does not match semaphore use", "semaphore limit conflict")
cause: >-
  Locks and semaphores mark their keys with flags, and this key was written by something else or with another limit.
fix: >-
  Use a prefix of its own and the same `-n` for every holder, or delete the key with `consul kv delete` while nobody
  holds it.
tests:
  - fires: true
    log: |
      Lock acquisition failed: Existing key does not match lock use
  - fires: false
    log: |
      Lock acquired, starting the child
---
id: consul-dns-cname-loop
title: A Consul service's address is a name that resolves to itself
severity: warning
per: node
when: has("Infinite recursion detected for")
cause: Consul follows an address that is a host name as a CNAME, and this one leads back to the same `.consul` name.
fix: Register the service or node with an IP address, or with a name outside the `consul` domain.
tests:
  - fires: true
    log: |
      [ERROR] agent.dns: Infinite recursion detected for name, won't perform any CNAME resolution.: name=cart.service.consul.
  - fires: false
    log: |
      [DEBUG] agent.dns: cname recurse RTT for name: name=db.example.
---
id: consul-dns-answers-stale
title: Consul's DNS answers come from a server that lags the leader
severity: warning
per: node
when: has("Query results too stale, re-requesting")
for: 1m
cause: >-
  The server that answered has not heard from the leader within `dns_config.max_stale`, so the agent asks the leader
  again.
fix: >-
  Check `consul operator raft list-peers` and the load and network of the followers. Raise `max_stale` if old answers
  are better than none.
tests:
  - fires: true
    log: |
      [WARN]  agent.dns: Query results too stale, re-requesting
  - fires: false
    log: |
      [DEBUG] agent.dns: request served from client: name=cart.service.consul.
---
id: consul-member-not-found
title: A Consul operator command names a peer or node that does not exist
severity: warning
per: cluster
when: >-
  has("agent: No node found with name") || (has("was not found in the Raft configuration") && has("Error removing peer")
  && (has(":8300") || source == "consul"))
cause: The name or address is not in the member list or the Raft configuration, or was removed already.
fix: >-
  Copy the name from `consul members` (in the WAN pool it is `NODE.DATACENTER`), or the ID from
  `consul operator raft list-peers` for `remove-peer -id`. A node that is only in the catalog is removed with
  `/v1/catalog/deregister`.
tests:
  - fires: true
    log: |
      Error force leaving: Unexpected response code: 500 (agent: No node found with name 'web-4')
  - fires: false
    log: |
      [INFO]  agent: Force leaving node: node=web-4
---
id: consul-prometheus-disabled
title: Consul's Prometheus metrics are scraped, but not enabled
severity: warning
per: node
when: has("Prometheus is not enabled since its retention time")
cause: Each agent serves this format only when it keeps the metrics.
fix: >-
  Set `telemetry { prometheus_retention_time = "2m" }`, at least twice the scrape interval, on every agent that is
  scraped, and restart it.
references:
  - https://github.com/hashicorp/consul/issues/7684
tests:
  - fires: true
    log: |
      Prometheus is not enabled since its retention time is not positive
  - fires: false
    log: |
      [DEBUG] agent.http: Request finished: method=GET url=/v1/agent/metrics?format=prometheus
---
id: consul-metrics-proxy-refused
title: The Consul UI's metrics proxy refuses a path
severity: warning
per: node
when: has("target URL path is not allowed")
cause: The proxy forwards only the paths in its allowlist, and compares the whole path, with that of `base_url`.
fix: Add the path in the line to `ui_config.metrics_proxy.path_allowlist`, or correct `base_url`.
references:
  - https://github.com/hashicorp/consul/issues/19662
tests:
  - fires: true
    log: |
      [ERROR] agent.ui_metrics_proxy: target URL path is not allowed: base_url=http://10.4.0.7:9090/prom path=/api/v1/query_range
  - fires: false
    log: |
      [DEBUG] agent.ui_metrics_proxy: proxying request: to=http://10.4.0.7:9090/api/v1/query
---
id: consul-snapshot-archive-invalid
title: The file given to Consul is not a valid snapshot archive
severity: warning
per: cluster
when: >-
  has("failed to decompress snapshot", "failed checking integrity of snapshot", "failed to read snapshot file") &&
  !has("Failed to get restore snapshot", "Error inspecting snapshot", ":4646", "nomad", "vault")
explains: [consul-snapshot-failed]
cause: >-
  A snapshot is a gzip archive with checksums. This one is corrupt, cut short or repacked, or the request's body was not
  the file at all, as when curl is given its name without `@`. Nothing was restored.
fix: >-
  Check the file with `consul snapshot inspect`. Restore it with `consul snapshot restore`, or `curl -X PUT
  --data-binary @FILE`. If it is damaged, use an earlier backup or save a new one. If `sha256sum` agrees with the
  archive's `SHA256SUMS`, upgrade Consul.
references:
  - https://github.com/hashicorp/consul/issues/4048
  - https://github.com/hashicorp/consul/issues/4738
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=PUT url=/v1/snapshot from=10.4.0.9:50112 error="failed to decompress snapshot: gzip: invalid header"
  - fires: true
    log: |
      Error restoring snapshot: Unexpected response code: 500 (failed to read snapshot file: failed checking integrity of snapshot: hash check failed for "state.bin")
  - fires: false
    log: |
      Error saving snapshot: Unexpected response code: 500 (failed to stream snapshot: EOF)
  - fires: false
    log: |
      Failed to get restore snapshot: Unexpected response code: 500 (failed to read snapshot file: unexpected EOF)
---
id: consul-dns-name-unresolved
title: A program cannot resolve the Consul name {{name|in the evidence}}
severity: warning
per: alloc
when: >-
  has("no such host", "Could not resolve host", "UnknownHostException", "getaddrinfo ENOTFOUND",
  "getaddrinfo EAI_AGAIN", "host not found in upstream", "server can't find", "Non-existent domain",
  "Name or service not known", "could not translate host name", "Temporary failure in name resolution",
  "server misbehaving", ":53: read: connection refused", ":53: i/o timeout") && extract(text,
  `(?:lookup|host:?|Exception:|ENOTFOUND|EAI_AGAIN|upstream|find|name|ping:) "?[\w.-]+\.(service|virtual|query|ingress|node)\.(?:[\w-]+\.)?consul\b`)
  != ""
fallback: true
capture:
  name: extract(text, `([\w.-]+\.(?:service|virtual|query|ingress|node)\.(?:[\w-]+\.)?consul)\b`)
for: 30s
cause: >-
  Either the resolver that it asked does not forward the `consul` domain to Consul's DNS port (8600), or the service has
  no healthy instance. A container does not inherit a resolver on the host's loopback address, and 127.0.0.1 there is
  the container itself.
fix: >-
  Try `dig @127.0.0.1 -p 8600 {{name|NAME}}` on the host. If it answers, forward `consul` there with systemd-resolved or
  dnsmasq, let that listen on the bridge, and set it in `network { dns { servers } }` or Docker's `dns`. If not, check
  the service's name and health checks, and with ACLs that `acl.tokens.dns` or `default` may read it. `.virtual` names
  need `transparent_proxy`.
references:
  - https://github.com/hashicorp/nomad/issues/7279
  - https://github.com/hashicorp/nomad/issues/8343
tests:
  - fires: true
    log: |
      dial tcp: lookup ledger.service.consul on 127.0.0.53:53: no such host
  - fires: true
    log: |
      curl: (6) Could not resolve host: ledger.virtual.consul
  - fires: false
    log: |
      dial tcp: lookup ledger.example.org on 127.0.0.53:53: no such host
---
id: consul-dns-answer-too-large
title: A Consul DNS answer is too large to send
severity: warning
per: node
when: >-
  has("dns: message too large") && has("failed to respond")
explains: [consul-dns-name-unresolved]
cause: >-
  The service has more instances than fit in one DNS message, so the resolver gets no answer.
fix: >-
  Upgrade Consul, which trims and truncates large answers. Limit them with `dns_config { a_record_limit }`, query by
  tag, or use the HTTP health API.
references:
  - https://github.com/hashicorp/consul/issues/3850
tests:
  - fires: true
    log: |
      [WARN]  agent.dns: failed to respond: error="dns: message too large"
  - fires: false
    log: |
      [WARN]  agent.dns: failed to respond: error="write tcp 127.0.0.1:8600->127.0.0.1:40110: write: broken pipe"
---
id: consul-ui-disabled
title: Consul's web UI is not enabled on this agent
severity: warning
per: node
when: >-
  has("Consul Agent: UI disabled")
cause: >-
  The agent's HTTP API works, but it serves the UI only when told to.
fix: >-
  Set `ui_config { enabled = true }` or pass `-ui`, and restart the agent. To reach it from another host, set
  `client_addr` too.
tests:
  - fires: true
    log: |
      Consul Agent: UI disabled. To enable, set ui_config.enabled=true in the agent configuration and restart.
  - fires: false
    log: |
      ==> Consul agent running!
---
id: consul-namespace-missing
title: A registration or request names a Consul namespace that does not exist
severity: critical
per: node
when: >-
  has("rpc error making call: Namespace ") && has("does not exist")
explains: [consul-anti-entropy-failed, consul-sync-failed, rpc-failed]
cause: >-
  The agent accepts a service in any namespace, and the servers then refuse it, so it never reaches the catalog.
fix: >-
  Create it with `consul namespace create -name NAME`, or correct `namespace` in the service or in the job's consul
  block.
references:
  - https://github.com/hashicorp/consul/issues/8123
tests:
  - fires: true
    log: |
      [ERROR] agent: failed to sync changes: error="rpc error making call: Namespace \"shop\" does not exist"
  - fires: false
    log: |
      [ERROR] agent: failed to sync changes: error="rpc error making call: EOF"
---
id: consul-kv-import-invalid
title: The consul kv import command was not given the JSON that it expects
severity: warning
per: node
when: >-
  has("Cannot unmarshal data: ") && source == "" && level == ""
cause: >-
  The argument is taken as the data itself unless it begins with `@`. The data is a list of objects with a `key` and a
  base64 `value`, as `consul kv export` writes it.
fix: >-
  Run `consul kv import @FILE`, or pipe the file to `consul kv import -`. In PowerShell, quote the argument and save the
  file as UTF-8.
references:
  - https://github.com/hashicorp/consul/issues/4981
tests:
  - fires: true
    log: |
      Cannot unmarshal data: invalid character 'b' looking for beginning of value
  - fires: false
    log: |
      Imported: shop/cart/limit
