# Nomad's link to its local Consul agent.
define: consul_dial_failed
when: >-
  has("connection refused", "i/o timeout", "no route to host", "no such host", "connect: no such file or directory",
  "network is unreachable", "actively refused")
---
# Nomad tries these on every node, with or without Consul.
define: consul_probe
when: has("failed to acquire consul self endpoint", "unable to query Consul datacenters")
---
define: consul_synced
when: has("successfully updated services in Consul")
---
id: consul-unreachable
title: The local Consul agent cannot be reached
severity: critical
per: node
when: >-
  ((has("update services in Consul", "error reaping services in consul", "failed to query Consul",
  "Error connecting to Consul agent", "error retrieving supported Envoy versions", "failed to retrieve check statuses",
  "failed retrieving check statuses", "error looking up Consul registrations", "Failed looking up sidecar proxy info",
  "failed fetch proxy config", "failed to derive Consul token", ":8500: connect: ", ":8501: connect: ",
  ":8500: i/o timeout", ":8501: i/o timeout") && consul_dial_failed && !has("Unexpected response code",
  "socket connection failed")) || (has(":8500/v1/", ":8501/v1/") && has("no such host", "actively refused") &&
  !has("Unexpected response code", "Check ")) || (has("port 8500: Connection refused",
  ":8500: getsockopt: connection refused") && !has("Check "))) && !consul_probe
capture:
  address: 'extract(text, `dial (?:tcp|unix) (\S+): `)'
for: 30s
sticky: true
clear:
  - when: consul_synced || has("consul agent is available", "Consul agent running")
unless:
  - when: has("requesting shutdown", "Gracefully shutting down agent")
    within: 1m
explains: [consul-sync-failed, consul-fingerprint-lost, consul-fingerprint-failed, consul-discovery-failed,
  consul-version-constraint, consul-deregister-failed, connect-grpc-unreachable, connect-bootstrap-failed,
  connect-envoy-version-lookup-failed, connect-si-token-failed, template-failed, template-missing-dependency,
  consul-checks-unreadable, consul-http-connections-dropped]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  Connections to Consul's HTTP API at {{address|its configured address}} are refused or time out. The agent is down or
  restarting, or listens elsewhere. Nomad cannot register services, read checks, render Consul templates or start
  sidecars on this node.
fix: >-
  Check that the agent is running (`systemctl status consul`, `consul info`) and read its log. Make `address` in Nomad's
  consul block match Consul's `client_addr` and `ports.http` or `https`, and start Nomad after Consul. A socket is
  `unix:///PATH`. In a container, 127.0.0.1 is not the host. A timeout points to a firewall, and `no such host` to the
  name in the address.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="failed to query Consul services: Get \"http://127.0.0.1:8500/v1/agent/services\": dial tcp 127.0.0.1:8500: connect: connection refused"
    captures: {address: "127.0.0.1:8500"}
  - fires: false
    log: |
      +0s [WARN]  consul.sync: failed to update services in Consul: error="failed to query Consul services: Get \"http://127.0.0.1:8500/v1/agent/services\": dial tcp 127.0.0.1:8500: connect: connection refused"
      +6s [INFO]  consul.sync: successfully updated services in Consul
  - fires: false
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="Get \"http://127.0.0.1:8500/v1/agent/self\": dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: true
    log: |
      Error listing nodes: Get "http://10.4.0.7:8500/v1/catalog/nodes": dial tcp 10.4.0.7:8500: i/o timeout
  - fires: true
    log: |
      Error listing nodes: Get "http://consul.internal:8500/v1/catalog/nodes": dial tcp: lookup consul.internal: no such host
  - fires: true
    log: |
      client.consul: error reaping services in consul: Get http://consul.lan:9500/v1/agent/services: dial tcp: lookup consul.lan: no such host
---
id: consul-not-running
title: Nomad looked for a Consul agent and found none
severity: info
per: node
when: consul_probe && consul_dial_failed && !has("Unexpected response code")
cause: >-
  Nomad probes for Consul on every node, and uses it to find servers unless told not to. On a node without Consul this
  is harmless.
fix: >-
  If you do not use Consul, set `server_auto_join`, `client_auto_join` and `auto_advertise` to false in the consul
  block. If you do, start the agent and check the block's `address`.
tests:
  - fires: true
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="Get \"http://127.0.0.1:8500/v1/agent/self\": dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: false
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="Unexpected response code: 500"
---
id: consul-fingerprint-lost
title: A Nomad client has lost the Consul agent that it had
severity: critical
per: node
when: consul_probe && consul_dial_failed && !has("Unexpected response code")
given:
  - when: consul_synced || has("consul agent is available")
for: 30s
sticky: true
clear:
  - when: consul_synced || has("consul agent is available", "Consul agent running")
explains: [consul-version-constraint, consul-discovery-failed]
cause: >-
  Consul answered on this node earlier, and now its port does not. Services are not updated, and jobs that need Consul
  may not be placed here.
fix: Check `systemctl status consul` and the agent's log, and start it again.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.fingerprint_mgr.consul: consul agent is available: cluster=default
      +90s [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: false
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="dial tcp 127.0.0.1:8500: connect: connection refused"
---
id: consul-fingerprint-failed
title: A Nomad client cannot read its Consul agent
severity: warning
per: node
fallback: true
when: has("failed to acquire consul self endpoint", "consul agent is unavailable", "failed to initialize Consul client")
for: 30s
sticky: true
clear:
  - when: has("consul agent is available")
explains: [consul-version-constraint, connect-grpc-port-constraint]
cause: >-
  Fingerprinting calls Consul's `/v1/agent/self`, and got an error or no answer: the agent is down, or refuses Nomad's
  token or TLS. Without `consul.*` attributes, groups with Consul services are not placed on the node.
fix: >-
  Check that the agent is running, and `address`, the TLS files and `token` in Nomad's consul block; the token needs
  `agent:read`. Then look for `consul.version` in `nomad node status -self -verbose`, and restart Nomad if it stays
  away.
tests:
  - fires: true
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="Unexpected response code: 500"
  - fires: false
    log: |
      [WARN]  client.fingerprint_mgr.consul: failed to acquire consul self endpoint: cluster=default error="dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: true
    log: |
      +0s [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 403 (ACL not found)"
      +1s [INFO]  client.fingerprint_mgr.consul: consul agent is unavailable
    caused_by: consul-token-not-found
---
id: consul-discovery-failed
title: A Nomad client cannot find its servers through Consul
severity: warning
per: node
when: >-
  has("error discovering nomad servers") && (has("no Nomad Servers advertising service") || (consul_dial_failed &&
  has("unable to query Consul")))
for: 30s
clear:
  - when: node_registered
# A client that knows a server's address does not depend on Consul for it.
unless:
  - when: node_registered || (has("error performing RPC to server") && fields.server != "")
explains: [client-no-servers]
cause: >-
  The client knows no server, so it asks Consul for the `nomad` service. The local Consul agent is unreachable, or no
  healthy server is registered there.
fix: >-
  Start Consul and check `address` in Nomad's consul block, and that `consul catalog services` lists the servers'
  `server_service_name` for Nomad's token. Or name the servers in `client { server_join { retry_join } }`.
tests:
  - fires: true
    log: |
      [ERROR] client: error discovering nomad servers: error="client.consul: unable to query Consul datacenters: Get \"http://127.0.0.1:8500/v1/catalog/datacenters\": dial tcp 127.0.0.1:8500: connect: connection refused"
  - fires: false
    log: |
      +0s [ERROR] client: error discovering nomad servers: error="client.consul: unable to query Consul datacenters: Get \"http://127.0.0.1:8500/v1/catalog/datacenters\": dial tcp 127.0.0.1:8500: connect: connection refused"
      +2s [INFO]  client: node registration complete
  - fires: true
    log: |
      +0s [ERROR] client.rpc: error performing RPC to server, deadline exceeded, cannot retry: error="no servers" rpc=Node.Register
      +1s [ERROR] client: error discovering nomad servers: error="client.consul: unable to query Consul datacenters: dial tcp 127.0.0.1:8500: connect: connection refused"
---
id: consul-version-constraint
title: No node can run the job, because the Nomad clients have not fingerprinted Consul
severity: critical
per: job
when: has("${attr.consul.") && has("version}") && has("excluded by filter", "filtered")
explains: [placement-failed]
cause: >-
  A service with the default provider adds a constraint on `${attr.consul.version}`. These clients found no Consul
  agent, may not read it, or have one that is too old.
fix: >-
  Run a Consul agent on each client, check `address`, TLS and `token` (it needs `agent:read`) in Nomad's consul block,
  and restart Nomad. `nomad node status -verbose` should then show `consul.version`. Without Consul, set
  `provider = "nomad"` in the service block.
tests:
  - fires: true
    log: |
      * Constraint "${attr.consul.version} semver >= 1.8.0": 3 nodes excluded by filter
  - fires: false
    log: |
      * Constraint "${attr.vault.version} semver >= 0.6.1": 3 nodes excluded by filter
---
id: consul-sync-failed
title: Nomad cannot update its services in Consul
severity: warning
per: node
fallback: true
when: >-
  has("failed to update services in Consul", "unable to update services in Consul", "error reaping services in consul")
for: 30s
sticky: true
clear:
  - when: consul_synced
explains: [task-alloc-unhealthy, task-never-healthy, connect-sidecar-not-registered, connect-bootstrap-failed,
  consul-script-check-update-failed, consul-watched-check-missing, consul-checks-unreadable]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  The sync with the local Consul agent fails, so new services and checks are not registered and stopped ones stay.
  Allocations that wait for their checks become unhealthy.
fix: >-
  The `error` field has Consul's answer, and the agent's log the request. Check `address`, TLS and `token` in Nomad's
  consul block. For a 400, correct the service or check that it names.
tests:
  - fires: true
    log: |
      [ERROR] consul.sync: still unable to update services in Consul: failures=10 error="Unexpected response code: 500 (unexpected reply)"
  - fires: false
    log: |
      +0s [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 500 (unexpected reply)"
      +1s [INFO]  consul.sync: successfully updated services in Consul
---
id: consul-sync-unknown-entry
title: Nomad updates a service or check that the Consul agent no longer has
severity: warning
per: node
when: >-
  has("update services in Consul", "/v1/agent/check/deregister", "/v1/agent/service/deregister") && (has("_nomad-",
  "update services in Consul") || !has("Ensure that the")) && has("Unknown check", "Unknown service") &&
  !(has("/v1/agent/service/deregister") && extract(text, `deregister/\S+(-sidecar-proxy)\b`) != "")
for: 30s
clear:
  - when: consul_synced
explains: [consul-sync-failed]
cause: >-
  Something else deregistered it first. Once is a harmless race with the removal of its service. Repeats mean that
  several Nomad agents share one Consul agent and remove each other's entries.
fix: Run one local Consul agent for each Nomad client, never a shared address or a load balancer, and upgrade Nomad.
references:
  - https://github.com/hashicorp/nomad/issues/9916
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 404 (Unknown check ID \"_nomad-check-41d7\")"
  - fires: false
    log: |
      +0s [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 404 (Unknown check ID \"_nomad-check-41d7\")"
      +1s [INFO]  consul.sync: successfully updated services in Consul
  - fires: false
    log: |
      [ERROR] agent.http: Request error: method=PUT url=/v1/agent/service/deregister/_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy from=127.0.0.1:40218 error="Unknown service ID \"_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy\". Ensure that the service ID is passed, not the service name."
---
id: consul-deregister-failed
title: Nomad could not remove its own service or checks from Consul as it stopped
severity: warning
per: node
when: >-
  has("failed deregistering agent service", "failed deregistering agent check") && !has("Unknown check",
  "Unknown service", "connection refused")
cause: >-
  Consul refused the request, so a stale `nomad` or `nomad-client` entry stays, with failing checks, until the agent
  is back.
fix: >-
  Check that Nomad's Consul token exists and has `service:write`. If the node is gone for good, run
  `consul services deregister -id ID` on it.
tests:
  - fires: true
    log: |
      [ERROR] consul.sync: failed deregistering agent service: service_id=_nomad-client-k3b7 error="Unexpected response code: 500"
  - fires: false
    log: |
      [ERROR] consul.sync: failed deregistering agent check: check_id=_nomad-check-41d7 error="Unexpected response code: 404 (Unknown check ID \"_nomad-check-41d7\")"
---
id: consul-http-connection-limit
title: Consul refuses connections from a client that has too many open
severity: critical
per: node
when: >-
  (has("too many concurrent connections") || (has("Unexpected response code: 429") && has("services in Consul", "kv.",
  "health.service", "catalog.", "consul") && !has("rate limit", "Check "))) && logger != "http"
explains: [consul-sync-failed, consul-fingerprint-failed, connect-bootstrap-failed, template-failed,
  template-missing-dependency, consul-checks-unreadable, consul-http-connections-dropped]
cause: >-
  One IP address reached `http_max_conns_per_client` (200), and gets 429 or a reset. Each key and service in a
  template holds a blocking query open, and all of Nomad's come from one address.
fix: >-
  Raise `limits { http_max_conns_per_client }` on the Consul agent and run `consul reload`, or watch fewer keys (one
  `tree` or `ls` in place of many `key`).
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 429 (Your IP is issuing too many concurrent connections, please rate limit your calls)"
  - fires: false
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 500"
  - fires: false
    log: |
      [WARN]  http: Too many concurrent connections: address=10.4.0.7:40112 limit=100
  - fires: true
    log: |
      consul registry: cannot list instances of ledger: Unexpected response code: 429
---
id: consul-agent-slow
title: The local Consul agent does not answer Nomad in time
severity: warning
per: node
when: >-
  has("/v1/agent/service", "/v1/agent/check") && has("Client.Timeout exceeded", "context deadline exceeded") &&
  !has("Unexpected response code", "Request error")
for: 30s
sticky: true
clear:
  - when: consul_synced
explains: [consul-sync-failed, consul-fingerprint-failed, consul-checks-unreadable]
cause: >-
  The call ran past `timeout` in Nomad's consul block (5 s). The agent is starved of CPU or disk, or waits for slow
  servers as it syncs each registration.
fix: >-
  Read the agent's log, and check the node's load and the servers' leader. Reserve CPU and memory for Consul with the
  client's `reserved` block, and raise `timeout`.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Put \"http://127.0.0.1:8500/v1/agent/service/register\": context deadline exceeded (Client.Timeout exceeded while awaiting headers)"
  - fires: false
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 500"
---
id: consul-checks-unreadable
title: Nomad cannot read its allocations' checks from Consul
severity: warning
per: node
fallback: true
when: >-
  has("failed to retrieve namespaces from consul", "error looking up Consul registrations",
  "failed to retrieve check statuses", "failed retrieving check statuses", "failed to retrieve checks from consul",
  "failed to retrieve services from consul")
for: 30s
explains: [task-alloc-unhealthy, task-never-healthy]
cause: >-
  Nomad asks the local Consul agent for check results to judge deployments and `check_restart`. While that fails, new
  allocations do not become healthy.
fix: >-
  The `error` field has the reason. Check that the agent is up, and that Nomad's Consul token has `service:read` and
  `node:read`.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.runner_hook.alloc_health_watcher: error looking up Consul registrations for allocation: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="Unexpected response code: 500"
  - fires: false
    log: |
      [INFO]  consul.sync: successfully updated services in Consul
---
id: consul-attribute-unknown
title: Nomad could not read one of the attributes of its Consul agent
severity: info
per: node
when: has("unable to fingerprint consul")
cause: >-
  The agent answered, but does not report this setting, as older versions do not. The node lacks that one `consul.*`
  attribute.
fix: Nothing to do, unless a job's constraint needs the attribute. For `consul.grpc`, enable Consul's gRPC port.
tests:
  - fires: true
    log: |
      [WARN]  client.fingerprint_mgr.consul: unable to fingerprint consul: attribute=consul.partition
  - fires: false
    log: |
      [INFO]  client.fingerprint_mgr.consul: consul agent is available
---
# A first attempt is also cut when the agent stops; after that, connections are refused.
id: consul-http-connections-dropped
title: The Consul agent accepts HTTP connections and drops them at once
severity: critical
per: node
signals:
  dropped:
    when: >-
      (has(":8500: read: connection reset by peer", ":8501: read: connection reset by peer") || (has(":8500/v1/",
      ":8501/v1/") && extract(text, `(?m)(: EOF)(?: \(|$)`) != "")) && !has("/v1/snapshot", "retry attempt 1 ",
      "error proxying", "Request error")
fire: dropped >= 10
quiet: 30s
explains: [consul-sync-failed, consul-fingerprint-failed, consul-checks-unreadable, connect-bootstrap-failed,
  template-consul-query-failed]
cause: >-
  Older Consul versions enforce their connection limit per client, `http_max_conns_per_client`, with a reset or EOF and
  no message. Each key and service in a template holds one connection. An agent that keeps restarting, or a proxy in
  front of it, looks the same.
fix: >-
  Count the connections with `ss -tn state established '( dport = :8500 )'`. If they are near the limit (200; 100 from
  1.6.3 to 1.7.0), raise `limits { http_max_conns_per_client }` and run `consul reload`. Otherwise read the agent's log.
references:
  - https://github.com/hashicorp/consul/issues/7527
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) kv.block(shop/port): Get "http://127.0.0.1:8500/v1/kv/shop/port?stale=": read tcp 127.0.0.1:40112->127.0.0.1:8500: read: connection reset by peer (retry attempt 3 after "1s")
  - fires: true
    log: |
      [WARN]  agent: (view) kv.block(shop/port): Get "http://127.0.0.1:8500/v1/kv/shop/port?stale=": EOF (retry attempt 2 after "1s")
  - fires: false
    log: |
      [WARN]  agent: (view) kv.block(shop/port): Get "http://127.0.0.1:8500/v1/kv/shop/port?stale=": EOF (retry attempt 1 after "1s")
  - fires: false
    log: |
      [WARN]  agent: (view) kv.block(shop/port): Get "http://127.0.0.1:8500/v1/kv/shop/port?stale=": dial tcp 127.0.0.1:8500: connect: connection refused (retry attempt 2 after "1s")
---
id: consul-script-result-undelivered
title: Nomad cannot send a script check's result to Consul
severity: warning
per: alloc
fallback: true
when: has("updating check failed") && !has("Unknown check", "does not have associated TTL")
for: 30s
explains: [consul-check-ttl-missed]
cause: >-
  Nomad runs a script check itself and reports to a TTL check in Consul, which turns critical when no report arrives.
fix: >-
  The `error` field has the reason. Check that the Consul agent is up, and that the token has `service:write` on the
  service.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.task_runner.task_hook.script_checks: updating check failed: task=api error="Unexpected response code: 500 (timeout)"
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.script_checks: updating check succeeded: task=api
---
id: consul-enterprise-feature
title: A job or request uses a Consul feature that needs an Enterprise edition
severity: warning
per: job
when: >-
  has("non-default Consul cluster requires Nomad Enterprise", "are a Consul Enterprise feature",
  "is a Consul Enterprise feature")
explains: [consul-sync-failed]
cause: >-
  Consul namespaces and admin partitions need Consul Enterprise, and more than one Consul cluster needs Nomad
  Enterprise.
fix: >-
  Remove `namespace`, `partition` or `cluster` from the consul block, and unset `CONSUL_NAMESPACE` and
  `CONSUL_PARTITION`.
tests:
  - fires: true
    log: |
      Unexpected response code: 400 (Bad request: Invalid query parameter: "ns" - Namespaces are a Consul Enterprise feature)
  - fires: false
    log: |
      [INFO]  agent: Consul agent running!
