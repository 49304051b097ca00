# What the Consul agent says about the proxies that it configures and checks.
define: sidecar_check_failed
when: >-
  has("socket connection failed", "Check is now critical", "TCP connection failed") && extract(text,
  `(?m)(-sidecar-proxy(?::1|["']|$))`) != ""
---
id: connect-sidecar-check-refused
title: A Connect sidecar is not listening, so its Consul health check fails
severity: warning
per: alloc
when: sidecar_check_failed
for: 45s
clear:
  - when: has("Synced check", "Deregistered service") && extract(text, `(?m)(-sidecar-proxy)(?::1|["']|$)`) != ""
explains: [task-alloc-unhealthy, task-never-healthy, envoy-no-healthy-upstream, envoy-upstream-unreachable,
  consul-check-failing]
collect: {source: envoy, command: "nomad alloc logs -stderr {{alloc}} connect-proxy-SERVICE"}
cause: >-
  Consul's "Connect Sidecar Listening" check cannot connect to Envoy's public listener, which opens only once Envoy
  runs and has its configuration (xDS) from Consul. That is normal for a few seconds after a start. While it lasts,
  the service gets no mesh traffic.
fix: >-
  Read the sidecar's log with `nomad alloc logs -stderr {{alloc|ALLOC}} connect-proxy-SERVICE`; the usual fault is its
  gRPC link to Consul (port, TLS or token). If Envoy does listen, the check dials the wrong address: look at
  `host_network`, the bridge's port mapping and the firewall.
tests:
  - fires: true
    log: |
      +0s [WARN]  agent: Check socket connection failed: check=service:_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy:1 error="dial tcp 10.4.0.7:24310: connect: connection refused"
      +50s [WARN]  agent: Check socket connection failed: check=service:_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy:1 error="dial tcp 10.4.0.7:24310: connect: connection refused"
    status: active
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: false
    log: |
      +0s [WARN]  agent: Check socket connection failed: check=service:_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy:1 error="dial tcp 10.4.0.7:24310: connect: connection refused"
      +10s [INFO]  agent: Synced check: check=service:_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy:1
  - fires: true
    log: |
      [WARN]  agent: Check TCP connection failed: check=service:cart-sidecar-proxy error="dial tcp 127.0.0.1:21000: connect: connection refused"
---
id: connect-service-not-in-agent
title: A sidecar proxy is registered, but its service is not in the Consul agent's state
severity: warning
per: alloc
when: has("not in agent state")
for: 30s
clear:
  - when: has("Deregistered service") && extract(text, `(-sidecar-proxy)`) != ""
explains: [connect-proxy-watch-failed, connect-bootstrap-failed]
cause: >-
  The agent watches the proxied service for its sidecar and does not find it. A few such lines are normal when an
  allocation stops. If they go on, the service was deregistered without its sidecar, or the proxy names a service ID
  that is not registered on this agent.
fix: >-
  Compare the proxy's `destination_service_id` with the agent's `/v1/agent/services`, and remove an orphan with
  `consul services deregister -id ID`. Give each Nomad client its own Consul agent. Nomad 1.1.3 mended the order of
  deregistration.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy error="error filling agent cache: Internal cache failure: service '_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http' not in agent state"
  - fires: false
    log: |
      +0s [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy error="error filling agent cache: Internal cache failure: service '_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http' not in agent state"
      +1s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy
---
id: connect-proxy-watch-failed
title: The Consul agent cannot fetch what a Connect proxy's configuration needs
severity: warning
per: alloc
fallback: true
when: >-
  (has("Failed to handle update from watch", "proxycfg: watch error", "handling error in Cache.Notify",
  "handling error in Manager.Notify", "leaf cert watch returned an error")) && !has("context canceled")
capture:
  watch: 'fields.id != "" ? fields.id : fields["cache-type"]'
for: 30s
explains: [connect-xds-initial-fetch-timeout, connect-sidecar-check-refused]
cause: >-
  The agent builds each Envoy's configuration from watches on the servers: CA roots, a leaf certificate, intentions
  and upstreams. The watch {{watch|in the evidence}} keeps failing, so the proxy has stale configuration or none.
fix: >-
  The `error` field has the reason. For `leaf` or `roots`, check the Connect CA (`consul connect ca get-config`). For
  an upstream, check its name, its datacenter and the ACL token's read access.
tests:
  - fires: true
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy id=intentions error="error filling agent cache: unexpected reply"
    captures: {watch: intentions}
  - fires: false
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy id=leaf error="error filling agent cache: context canceled"
  - fires: true
    log: |
      [WARN]  agent.leaf-certs: handling error in Manager.Notify: error="unexpected reply" index=1
---
id: connect-sidecar-oom
title: An Envoy sidecar ran out of memory and was OOM killed
severity: critical
per: alloc
when: has("OOM Killed") && (task startsWith "connect-" || has("connect-proxy-"))
explains: [task-oom-killed, task-exited-nonzero, connect-sidecar-check-refused, envoy-upstream-unreachable,
  envoy-upstream-closed]
cause: >-
  Nomad gives a Connect proxy 128 MB by default. Envoy's memory grows with its upstreams, connections and worker
  threads, and all mesh traffic of the allocation stops when it is killed.
fix: >-
  Raise the limit with `connect { sidecar_task { resources { memory = 256 } } }`, and keep the client meta
  `connect.proxy_concurrency` low.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=connect-proxy-cart type=Terminated msg="Exit Code: 137, Exit Message: \"OOM Killed\"" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=cart type=Terminated msg="Exit Code: 137, Exit Message: \"OOM Killed\"" failed=false
---
id: connect-xds-client-gone
title: An Envoy proxy closed its configuration stream
severity: info
per: node
when: has("Error receiving new DeltaDiscoveryRequest") && has("context canceled")
cause: Consul logs this at ERROR whenever a proxy stops or reconnects.
fix: Nothing to do, unless the proxy should not have stopped.
tests:
  - fires: true
    log: |
      [ERROR] agent.envoy: Error receiving new DeltaDiscoveryRequest; closing request channel: error="rpc error: code = Canceled desc = context canceled"
  - fires: false
    log: |
      [ERROR] agent.envoy: Error receiving new DeltaDiscoveryRequest; closing request channel: error="rpc error: code = ResourceExhausted desc = grpc: received message larger than max"
---
id: connect-builtin-dial-failed
title: Consul's built-in proxy cannot reach an upstream or its own service
severity: warning
per: alloc
task_output: true
when: >-
  has("proxy.upstream: failed to dial", "proxy.inbound: failed to dial") || (has("failed to dial") &&
  has("no healthy instances found", "peer certificate mismatch"))
for: 30s
cause: >-
  For an upstream, no instance with a sidecar passes its checks, or the one dialled is unreachable or shows another
  service's certificate. For inbound connections, the local service is not listening.
fix: >-
  Check `/v1/health/connect/SERVICE?passing`, that the proxy's ACL token may read the upstream, and the service's
  `local_service_port`.
tests:
  - fires: true
    log: |
      [ERROR] proxy.upstream: failed to dial: error="no healthy instances found"
  - fires: false
    log: |
      [INFO]  proxy: Proxy loaded config and ready to serve
---
id: connect-builtin-peer-refused
title: The destination refuses the certificate of Consul's built-in proxy
severity: critical
per: alloc
when: >-
  has("failed to dial: remote error: tls: bad certificate") || (has("proxy.upstream: failed to dial") &&
  has("tls: bad certificate"))
task_output: true
explains: [tls-bad-certificate, connect-builtin-dial-failed]
cause: >-
  The destination's proxy ends the handshake when no intention allows the caller, or when it cannot check the
  certificate with its agent.
fix: >-
  Run `consul intention check SOURCE DESTINATION`, and create the intention if it is denied. Otherwise read the
  destination proxy's log, and check its ACL token and the Connect CA.
references:
  - https://github.com/hashicorp/consul/issues/5740
tests:
  - fires: true
    log: |
      [ERROR] proxy.upstream: failed to dial: error="remote error: tls: bad certificate"
  - fires: false
    log: |
      [DEBUG] proxy.connect: resolved service instance: address=10.4.0.7:21000
---
id: connect-watch-empty-result
title: Consul logged an empty watch result for a proxy as an error
severity: info
per: node
when: >-
  has("invalid type for service checks response: cache.FetchResult", "invalid type for config entry: <nil>")
cause: >-
  Older Consul versions log this when a proxy's watch on its service's checks ends with no change, or when a gateway has
  no config entry yet. The proxy keeps its configuration.
fix: >-
  Nothing to do; an upgrade ends the lines. If a gateway should carry traffic, write its config entry under the name of
  its service.
references:
  - https://github.com/hashicorp/consul/issues/7512
  - https://github.com/hashicorp/consul/issues/11719
tests:
  - fires: true
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=edge id=gateway-config error="invalid type for config entry: <nil>"
  - fires: false
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=edge id=roots error="error filling agent cache: EOF"
---
id: connect-proxy-watch-denied
title: A Connect proxy's ACL token may not read what its configuration needs
severity: critical
per: alloc
when: >-
  (has("Failed to handle update from watch", "proxycfg: watch error") && has("Permission denied") && !has("leaf",
  "anonymous token", "primary-dc-down")) || (has("Operation on intention prefix denied") && level != "debug")
for: 30s
explains: [connect-proxy-watch-failed, consul-permission-denied, consul-request-denied]
cause: >-
  The agent fetches a proxy's upstreams, intentions and config entries with the token that its service was registered
  with, and Consul answered Permission denied. Envoy gets no listeners until every watch succeeds.
fix: >-
  Register the service with a token that has its service identity (`consul acl token create -service-identity NAME`), or
  a policy with `service:write` on it and its sidecar, and `read` on `service_prefix ""` and `node_prefix ""`. A
  terminating gateway needs `service:write` on each linked service. Under Nomad, mend the binding rule or `consul {
  token }`, and restart the allocation.
references:
  - https://github.com/hashicorp/consul/issues/10714
tests:
  - fires: true
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=cart-sidecar-proxy id=discovery-chain:ledger error="error filling agent cache: rpc error making call: Permission denied"
  - fires: true
    log: |
      [WARN]  agent.server.intentions: Operation on intention prefix denied due to ACLs: prefix=cart accessorID=
  - fires: false
    log: |
      [ERROR] agent.proxycfg: Failed to handle update from watch: service_id=cart-sidecar-proxy id=leaf error="error filling agent cache: rpc error making call: Permission denied"
---
id: connect-proxy-config-ignored
title: Consul cannot parse a proxy's config, and uses the defaults
severity: warning
per: node
when: >-
  has("failed to parse Connect.Proxy.Config")
cause: >-
  A value in the proxy's `config` map has the wrong type, such as `"5s"` where milliseconds are expected. The proxy
  runs, without the protocol, timeouts or overrides that were meant.
fix: >-
  Correct the key that the error names in the job's `proxy { config }` or in `proxy-defaults`. Keys that end in `_ms`
  take a number, and those in `_json` a string.
references:
  - https://github.com/hashicorp/consul/blob/003c72db670955b4f87045eeb07f1a59036a9956/agent/xds/clusters.go
tests:
  - fires: true
    log: |
      [WARN]  agent.envoy.xds: failed to parse Connect.Proxy.Config: error="cannot parse 'local_connect_timeout_ms' as int"
  - fires: false
    log: |
      [DEBUG] agent.envoy.xds: generating cluster for: cluster=ledger
