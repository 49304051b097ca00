# Consul's ACLs. Nomad and Vault say "Permission denied" too, so that text alone is not enough.
define: consul_call
when: >-
  source == "consul" || has("rpc error making call", "services in Consul", "consul.sync", "query Consul",
  "consul self endpoint", "consul agent is", "from consul", "deregistering agent", "/v1/agent/service",
  "/v1/agent/check", "Envoy versions", "sidecar proxy info", "fetch proxy config", "com.ecwid.consul",
  "Error retrieving members", "Error querying Consul agent", "Error registering service", "config entry",
  "Error! Failed writing data", "Error! Failed to write data", "Error! Did not delete", "Failed to create new token",
  "Failed to create new policy", "Failed to create new role", "Failed to retrieve the token list",
  "Failed to retrieve the policy list", "Error leaving: ", "Error force leaving: ", "Error reloading: ",
  "Error listing datacenters", "Error listing services", "Error saving snapshot", "Error deregistering service",
  "Error creating intention", "Error toggling maintenance", "Error getting peers: ",
  "Error querying agent: Unexpected response", "Failed to create new binding rule", "Failed to create new auth method",
  "Error listing nodes: ")
---
define: consul_anonymous
when: has("anonymous token lacks permission", "00000000-0000-0000-0000-000000000002' lacks permission")
---
# The agent's own sync, which it also logs as "blocked by ACLs".
define: consul_catalog_denied
when: has("Catalog.Register", "Catalog.Deregister") && has("Permission denied")
---
# Consul's own line on a call that it refused. The caller may be anyone, such as a browser with no token.
define: consul_caller_refused
when: 'has("http: Request ", "RPC failed to server")'
---
# A refused login is a matter of workload identity.
define: consul_login
when: has("failed to derive Consul token", "/v1/acl/login", "ACL.Login")
---
id: consul-permission-denied
title: A Consul ACL token lacks {{permission|a permission}}
severity: critical
per: node
when: >-
  (has("lacks permission '", "keyring denied by ACLs", "An ACL token must be provided (via",
  "Error querying Consul agent: Unexpected response code: 403") && !has("ACL not found") || (has("Permission denied") &&
  text contains "Permission denied" && consul_call)) && !consul_anonymous && !consul_login && !consul_catalog_denied &&
  !consul_caller_refused && !has("Coordinate.Update", "ConnectCA.Sign", "connect-ca-leaf", "primary-dc-down")
capture:
  permission: extract(text, `lacks permission '([^']+)'`)
  resource: extract(text, `lacks permission '[^']+' on \\?"([^"\\]+)`)
explains: [consul-sync-failed, consul-anti-entropy-failed, consul-fingerprint-failed, consul-deregister-failed,
  connect-envoy-version-lookup-failed, connect-proxy-watch-failed, connect-bootstrap-failed, template-failed,
  template-missing-dependency, rpc-failed, consul-dns-query-failed, consul-watch-failed, consul-streaming-failed,
  consul-checks-unreadable, consul-request-denied, consul-dataplane-no-server]
cause: >-
  Consul answered 403 Permission denied: no token was sent, or its policy does not allow the call on {{resource|that
  resource}}. Where Nomad is the caller, services are not registered, or templates and sidecars do not start.
fix: >-
  Give a command its token with `CONSUL_HTTP_TOKEN` or `-token`. Find the token with `consul acl token read -accessor-id
  ID`, and add {{permission|the missing right}} to its policy. Nomad's own token (`consul { token }`) needs
  `service:write` (`service_prefix ""`), `agent:read` and `node:read`; servers also need `acl:write` and `mesh:write`
  for Connect. With workload identity, mend the binding rule's role.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 403 (Permission denied: token with AccessorID '7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f' lacks permission 'service:write' on \"cart\")"
    captures: {permission: "service:write", resource: cart}
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 403 (Permission denied)"
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/jobs error="Permission denied" code=403
  - fires: true
    log: |
      Error! Failed writing data: Unexpected response code: 403 (Permission denied)
  - fires: true
    log: |
      Failed to create new token: Unexpected response code: 403 (Permission denied)
  - fires: true
    log: |
      Error getting peers: Failed to retrieve raft configuration: Unexpected response code: 403 (Permission denied)
  - fires: true
    log: |
      error: Unexpected response code: 500 (Modifying keyring denied by ACLs)
---
id: consul-anonymous-denied
title: Consul denies a request that carried no ACL token
severity: critical
per: node
when: consul_anonymous && !consul_caller_refused && !has("Coordinate.Update", "ConnectCA.Sign", "connect-ca-leaf")
capture:
  permission: extract(text, `lacks permission '([^']+)'`)
explains: [consul-permission-denied, consul-agent-token-blocked]
cause: >-
  With no token, Consul uses the anonymous token, which lacks {{permission|the permission}}. The caller has none
  configured, or its configuration was not loaded.
fix: >-
  For Nomad, set `token` in the consul block or `CONSUL_HTTP_TOKEN` in its unit, and restart it; from Nomad 1.10,
  tasks and services need a workload identity (`task_identity`, `service_identity`). For the agent's own calls and
  DNS, set `acl.tokens.agent` and `acl.tokens.default` or `dns`. Do not widen the anonymous policy.
references:
  - https://github.com/hashicorp/nomad/issues/23251
tests:
  - fires: true
    log: |
      [ERROR] consul.sync: still unable to update services in Consul: failures=10 error="Unexpected response code: 403 (Permission denied: anonymous token lacks permission 'service:write' on \"cart\")"
    captures: {permission: "service:write"}
  - fires: false
    log: |
      [ERROR] agent.http: Request error: error="Permission denied: token with AccessorID '7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f' lacks permission 'key:read' on \"shop\""
---
id: consul-token-not-found
title: Consul does not know the ACL token that it was given (ACL not found)
severity: critical
per: node
when: >-
  has("ACL not found") && !consul_login && !has("auth method", "subscribe call failed")
for: 20s
clear:
  - when: has("Successfully read ACL token from the server")
explains: [consul-sync-failed, consul-anti-entropy-failed, consul-fingerprint-failed, consul-deregister-failed,
  consul-registration-blocked, consul-deregistration-blocked, consul-agent-token-blocked, consul-replication-failed,
  connect-envoy-version-lookup-failed, connect-proxy-watch-failed, connect-bootstrap-failed, template-failed,
  template-missing-dependency, rpc-failed, consul-dns-query-failed, consul-watch-failed, consul-streaming-failed,
  consul-checks-unreadable, consul-subscription-token-gone]
cause: >-
  The token does not exist in this datacenter. It was deleted or has expired, is mistyped (an AccessorID in place of
  the SecretID), dates from before an ACL reset, or has not replicated yet.
fix: >-
  Test it with `consul acl token read -self`. Put a valid token in Nomad's consul block or `CONSUL_HTTP_TOKEN`, or set
  the agent token with `consul acl set-agent-token`; a persisted one overrides `acl.tokens`. If a service's own token is
  gone, deregister the service or restart its allocation. With workload identity, leave `MaxTokenTTL` off the auth
  method, and upgrade Nomad: before 1.9.1, a deleted token blocked all service updates until Nomad's restart.
references:
  - https://github.com/hashicorp/nomad/issues/23494
  - https://github.com/hashicorp/nomad/issues/20159
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.NodeServiceList server=10.4.0.2:8300 error="rpc error making call: ACL not found"
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/jobs error="ACL token not found" code=403
  - fires: false
    log: |
      [ERROR] Unable to read ACL token; retrying: err="Unexpected response code: 403 (ACL not found)"
      [INFO]  Successfully read ACL token from the server
---
id: consul-agent-token-blocked
title: The Consul agent's own ACL token may not update its node
severity: warning
per: node
when: >-
  has("Coordinate update blocked by ACLs", "Node info update blocked by ACLs") || (has("Coordinate.Update") &&
  has("Permission denied"))
clear:
  - when: has("Updated agent's ACL token")
explains: [consul-anti-entropy-failed, rpc-failed, consul-catalog-write-denied, consul-catalog-entry-missing]
cause: >-
  The agent token is unset or lacks `node:write` on this node's name, so the node's catalog entry and coordinates go
  stale.
fix: >-
  Create one with `consul acl token create -node-identity NODE:DATACENTER`, and set it as `acl.tokens.agent` or with
  `consul acl set-agent-token agent`. Without `enable_token_persistence`, the command's effect ends at a restart.
tests:
  - fires: true
    log: |
      [WARN]  agent: Coordinate update blocked by ACLs: accessorID="anonymous token"
  - fires: false
    log: |
      [INFO]  agent: Synced node info
  - fires: false
    log: |
      +0s [WARN]  agent: Coordinate update blocked by ACLs: accessorID="anonymous token"
      +9s [INFO]  agent: Updated agent's ACL token: token=agent
---
id: consul-registration-blocked
title: Consul's ACLs keep a service or check out of the catalog
severity: critical
per: node
signals:
  blocked:
    when: >-
      (has("registration blocked by ACLs") && !has("deregistration")) || (has("Register of service") &&
      has("denied due to ACLs"))
    capture:
      service: >-
        fields.service != "" ? fields.service : extract(text, `[Ss]ervice ["']([^"']+)`)
  denied:
    when: consul_catalog_denied
    context: true
fire: blocked >= 1
explains: [consul-anti-entropy-failed, task-alloc-unhealthy, task-never-healthy, envoy-no-healthy-upstream,
  consul-catalog-write-denied, consul-catalog-entry-missing]
cause: >-
  The agent has the registration of {{service|a service or check}}, but the servers deny permission to sync it: the
  token that it was registered with is gone, or lacks `service:write`. Nobody can discover the service, or its health is
  stale.
fix: >-
  Register it with a token that has `service:write` on its name: restart the allocation, or set `token` in the
  service's file (`acl.tokens.config_file_service_registration`, or `default`). The line's accessorID names the token
  that was used.
tests:
  - fires: true
    log: |
      [WARN]  agent: Service registration blocked by ACLs: service=cart accessorID=7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f
  - fires: false
    log: |
      [WARN]  agent: Service deregistration blocked by ACLs: service=cart accessorID=7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f
  - fires: true
    log: |
      +0s [ERROR] agent.client: RPC failed to server: method=Catalog.Register server=10.4.0.2:8300 error="rpc error making call: Permission denied"
      +0s [WARN]  agent: Service registration blocked by ACLs: service=cart accessorID=7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f
    caused_by: ""
    captures: {service: cart}
---
id: consul-deregistration-blocked
title: Consul's ACLs keep a stopped service or check in the catalog
severity: warning
per: node
when: has("deregistration blocked by ACLs")
explains: [consul-anti-entropy-failed, consul-catalog-write-denied]
cause: >-
  The agent may not remove the entry, usually because its token was deleted first. The stale instance stays in the
  catalog and may still get traffic.
fix: >-
  Give the agent a token with `node:write` on its node (`acl.tokens.agent`), which may deregister anything there, and
  upgrade Consul and Nomad. Remove leftovers with `/v1/catalog/deregister`.
tests:
  - fires: true
    log: |
      [WARN]  agent: Check deregistration blocked by ACLs: check=service:cart accessorID=7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f
  - fires: false
    log: |
      [INFO]  agent: Deregistered service: service=cart
---
id: consul-acl-primary-down
title: Consul cannot resolve ACL tokens, because the primary datacenter is out of reach
severity: critical
per: cluster
when: >-
  has("Error communicating with the ACL Datacenter", "primary-dc-down") ||
  (has("Failed to get policy from ACL datacenter", "Failed to get policy for") && !has("No cluster leader",
  "ACL not found"))
explains: [consul-permission-denied, consul-token-not-found, consul-anonymous-denied, consul-agent-token-blocked,
  connect-xds-token-unresolved, consul-request-denied]
cause: >-
  Tokens that are not cached or replicated here must be looked up on the servers of the primary datacenter. That
  failed, so `down_policy` decides, and valid tokens can be denied.
fix: >-
  Restore the link to those servers (`consul members`, `consul members -wan`), and check `primary_datacenter`. In
  secondaries set `enable_token_replication = true`, and keep `down_policy = "extend-cache"`.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop error="Permission denied: token with AccessorID 'primary-dc-down' lacks permission 'key:read' on \"shop\""
  - fires: false
    log: |
      [INFO]  agent.server.replication.acl.token: started ACL token replication
  - fires: true
    log: |
      [ERR] consul.acl: Failed to get policy from ACL datacenter: rpc error: EOF
---
id: consul-replication-failed
title: A secondary Consul datacenter cannot replicate from the primary
severity: warning
per: cluster
when: >-
  has("replication error (will retry if still leader)", "CA root replication failed", "error replicating intentions",
  "error performing anti-entropy sync of federation state", "error performing intention migration in secondary") &&
  !has("context canceled")
for: 1m
cause: >-
  ACL tokens, policies, config entries or federation state are not copied, so this datacenter works from stale data.
  The primary is unreachable, the replication token is missing or too weak, or an entry is refused here.
fix: >-
  Read the line's error, and `/v1/acl/replication`. Check the WAN link or mesh gateways and `primary_datacenter`, and
  give the servers an `acl.tokens.replication` token with `acl = "write"` and `operator = "write"`.
tests:
  - fires: true
    log: |
      [WARN]  agent.server.replication.acl.policy: ACL replication error (will retry if still leader): error="failed to retrieve remote ACL policies: i/o timeout"
  - fires: false
    log: |
      [DEBUG] agent.server.replication.acl.policy: ACL replication completed through remote index: index=81
  - fires: true
    log: |
      [ERROR] agent.server.connect: CA root replication failed, will retry: routine="secondary CA roots watch" error="stream ended"
---
id: consul-acl-disabled
title: A Consul ACL call was made, but ACLs are not enabled
severity: warning
per: node
when: 'has("ACL support disabled") && (consul_call || has("consul", "response code: 401"))'
explains: [task-setup-failed, rpc-failed]
cause: The agent or its servers run without ACLs, so they cannot create, read or log in to a token.
fix: >-
  Set `acl { enabled = true }` on every Consul server and client. If you do not want ACLs, remove `service_identity`
  and `task_identity` from Nomad's consul block.
tests:
  - fires: true
    log: |
      Failed ACL bootstrapping: Unexpected response code: 401 (ACL support disabled)
  - fires: false
    log: |
      Error bootstrapping: Unexpected response code: 400 (ACL support disabled)
---
id: consul-acl-not-ready
title: Consul's ACL system is not bootstrapped, or is still in legacy mode
severity: warning
per: cluster
when: has("ACL system is currently in legacy mode", "ACL system must be bootstrapped before")
for: 30s
explains: [consul-token-not-found, consul-sync-failed, consul-anti-entropy-failed, rpc-failed]
cause: >-
  No token can be used yet. Either `consul acl bootstrap` has not been run, or the servers have no leader or do not
  all have ACLs enabled.
fix: >-
  Enable ACLs on every server with the same `primary_datacenter`, wait for a leader, then run `consul acl bootstrap`
  once and give the agents their tokens.
tests:
  - fires: true
    log: |
      Failed ACL bootstrapping: Unexpected response code: 500 (The ACL system is currently in legacy mode.)
  - fires: false
    log: |
      [INFO]  agent.server: initializing acls
---
id: consul-acl-already-bootstrapped
title: Consul's ACLs were already bootstrapped
severity: warning
per: cluster
when: has("ACL bootstrap no longer allowed")
capture:
  index: 'extract(text, `reset index: (\d+)`)'
explains: [consul-permission-denied, rpc-failed]
cause: "`consul acl bootstrap` works once per cluster, and an `initial_management` token counts as that once."
fix: >-
  Use the existing management token. If it is lost, write the reset index {{index|from the error}} to
  `acl-bootstrap-reset` in the leader's data directory, and bootstrap again.
tests:
  - fires: true
    log: |
      Failed ACL bootstrapping: Unexpected response code: 403 (Permission denied: ACL bootstrap no longer allowed (reset index: 27))
    captures: {index: "27"}
  - fires: false
    log: |
      [INFO]  agent.server.acl: ACL bootstrap completed
---
id: consul-acl-policy-invalid
title: Consul refuses an ACL policy, role or token definition
severity: warning
per: cluster
when: >-
  has("Failed to parse ACL rules", "Invalid Policy: ", "Invalid Binding Rule: ", "Invalid Token: AccessorID",
  "Invalid Token: SecretID", "Invalid Role: A Role with", "No such ACL policy with", "No such ACL role with",
  "Local tokens are disabled")
explains: [rpc-failed]
cause: >-
  The rules or the selector do not parse, the name or ID is taken, or a policy or role that it links to does not exist.
  "Local tokens are disabled" means that a secondary datacenter does not replicate tokens, which logins and local tokens
  need.
fix: >-
  Correct the rules or the name (`consul acl policy list`), and create policies before what links to them. In a
  secondary datacenter, set `acl { enable_token_replication = true }` on the servers.
tests:
  - fires: true
    log: |
      Failed to create new token: Unexpected response code: 500 (No such ACL policy with name "shop-read")
  - fires: false
    log: |
      Policy "shop-read" deleted successfully
  - fires: true
    log: |
      Failed to create new binding rule: Unexpected response code: 500 (invalid Binding Rule: unknown BindType "services")
---
id: consul-catalog-write-denied
title: Consul's ACLs deny a write to the catalog
severity: warning
per: node
fallback: true
when: consul_catalog_denied
capture:
  permission: extract(text, `lacks permission '([^']+)'`)
explains: [consul-anti-entropy-failed, rpc-failed]
cause: >-
  The servers answered Permission denied when the agent synced its node, a service or a check: the token lacks
  {{permission|`node:write` or `service:write`}}. The catalog stays as it was.
fix: >-
  Give the agent a token with a node identity (`acl.tokens.agent`). Register each service with a token whose policy has
  `service:write` on it.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.Register server=10.4.0.2:8300 error="rpc error making call: Permission denied"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.Register server=10.4.0.2:8300 error="rpc error making call: EOF"
---
id: consul-request-denied
title: Consul's ACLs deny a caller's requests
severity: warning
per: node
signals:
  denied:
    when: >-
      consul_caller_refused && has("Permission denied") && (source == "consul" || has("rpc error making call",
      "lacks permission", "/v1/agent/service", "/v1/kv/", "/v1/catalog/")) && !consul_login && !consul_catalog_denied &&
      !has("Coordinate.Update", "ConnectCA.Sign", "primary-dc-down", "ACL bootstrap no longer")
    capture:
      permission: extract(text, `lacks permission '([^']+)'`)
      resource: extract(text, `lacks permission '[^']+' on \\?"([^"\\]+)`)
      caller: fields.from
fire: denied >= 5
explains: [consul-sync-failed, consul-anti-entropy-failed, consul-fingerprint-failed, connect-proxy-watch-failed,
  consul-dns-query-failed, consul-watch-failed, template-failed, template-missing-dependency, rpc-failed]
cause: >-
  Consul answered 403 Permission denied to {{caller|a caller}}: its token lacks {{permission|a permission}} on
  {{resource|the resource}}. A caller that sends no token gets the anonymous token's policy. A few such lines come from
  people trying the UI or the CLI.
fix: >-
  Find the caller by the line's address and URL. Give it a token (`CONSUL_HTTP_TOKEN`, or `token` in Nomad's consul
  block), and add the right to that token's policy: `service:write` to register a service, `key:read` for KV,
  `agent:read` for `/v1/agent/self`.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop from=127.0.0.1:40112 error="Permission denied: anonymous token lacks permission 'key:read' on \"shop\""
    status: unconfirmed
    captures: {permission: "key:read", resource: shop}
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/jobs error="Permission denied" code=403
---
id: consul-replication-token-refused
title: The primary Consul datacenter refuses a secondary's replication token
severity: critical
per: cluster
when: >-
  has("replication error (will retry if still leader)", "CA root replication failed", "error replicating intentions",
  "error performing intention migration in secondary", "error performing anti-entropy sync of federation state") &&
  has("ACL not found", "Permission denied", "failed to retrieve unredacted tokens")
for: 1m
explains: [consul-replication-failed, consul-token-not-found, consul-permission-denied, consul-anonymous-denied]
cause: >-
  The token in `acl.tokens.replication` is missing, unknown in the primary or too weak, so tokens, policies and config
  entries in this datacenter go stale.
fix: >-
  In the primary, create a global token with `acl = "write"`, `operator = "write"` and
  `service_prefix "" { policy = "read" intentions = "read" }`. Set it on every secondary server with
  `consul acl set-agent-token replication`, then check `/v1/acl/replication`.
references:
  - https://github.com/hashicorp/consul/issues/2562
tests:
  - fires: true
    log: |
      [WARN]  agent.server.replication.acl.token: ACL replication error (will retry if still leader): error="failed to retrieve remote ACL tokens: rpc error making call: ACL not found"
  - fires: false
    log: |
      [WARN]  agent.server.replication.acl.token: ACL replication error (will retry if still leader): error="No path to datacenter"
---
id: consul-auth-method-login-failed
title: A workload cannot log in to Consul through its auth method
severity: critical
per: node
when: >-
  has("Consul login failed; retrying", "Hit maximum retries for consul login",
  "Error logging in: Unexpected response code") && !has("connection refused", "No cluster leader")
for: 30s
explains: [consul-permission-denied, consul-token-not-found]
cause: Consul could not validate the bearer token, or no binding rule matches it.
fix: >-
  Check `consul acl auth-method read` and `consul acl binding-rule list`. On Kubernetes, give the pod a service account
  with the service's name (`default` is excluded), and check that the servers reach the Kubernetes API.
references:
  - https://github.com/hashicorp/consul-k8s/issues/625
tests:
  - fires: true
    log: |
      [ERROR] Hit maximum retries for consul login: error="error logging in: Unexpected response code: 403 (rpc error making call: Permission denied)"
  - fires: false
    log: |
      [INFO]  Consul login complete
---
id: consul-join-denied
title: Consul's ACLs deny the `consul join` command
severity: warning
per: node
when: >-
  has("Error joining address") && has("Unexpected response code: 403")
explains: [gossip-join-failed]
cause: Joining through the API needs `agent:write` on this node; the network is not at fault.
fix: >-
  Pass a token with `-token` or `CONSUL_HTTP_TOKEN`; on an agent with no servers, use its `agent_recovery` token.
  `retry_join` in the configuration needs none.
references:
  - https://github.com/hashicorp/consul/issues/4979
tests:
  - fires: true
    log: |
      Error joining address '10.4.0.7': Unexpected response code: 403 (Permission denied)
  - fires: false
    log: |
      Error joining address '10.4.0.7': Unexpected response code: 500 (dial tcp 10.4.0.7:8301: i/o timeout)
---
id: consul-subscription-token-gone
title: A Consul agent keeps subscribing to health updates with a token that is gone
severity: warning
per: node
when: >-
  has("subscribe call failed") && has("ACL not found")
for: 20s
explains: [consul-streaming-failed]
cause: >-
  A blocking health query left a stream subscription in the agent, and its ACL token has since been deleted or has
  expired. That is usual when an allocation with a template and a workload identity has stopped: the agent goes on
  retrying, and no harm is done.
fix: >-
  If the `key` was watched by a stopped allocation, wait, or set `use_streaming_backend = false` on the client agent to
  end the lines. If a running task or proxy has stale instances, give it a valid token (`nomad alloc stop`), and take
  `MaxTokenTTL` off the auth method.
references:
  - https://github.com/hashicorp/consul/issues/22515
  - https://github.com/hashicorp/consul/pull/23606
  - https://github.com/hashicorp/consul/issues/22284
tests:
  - fires: true
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Unknown desc = ACL not found" failure_count=4 key=ledger topic=ServiceHealth
  - fires: false
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="stream reset requested" failure_count=1 key=ledger topic=ServiceHealth
---
id: consul-remote-exec-denied
title: A Consul agent cannot take part in `consul exec`
severity: warning
per: node
when: >-
  has("failed to ack remote exec job", "failed to get remote exec job", "failed to write output for remote exec job",
  "failed to write exit code for remote exec")
explains: [consul-permission-denied, consul-request-denied, rpc-failed]
cause: >-
  Each agent reads the job from the KV store and writes its results there, with its own token and not the caller's. That
  failed, so the command reports no nodes.
fix: >-
  For Permission denied, give the agent token's ACL policy `key_prefix "_rexec" { policy = "write" }`. The caller needs
  that too, with `session:write` and `event:write`. For another error, check the link to the servers.
references:
  - https://github.com/hashicorp/consul/issues/3160
tests:
  - fires: true
    log: |
      [ERROR] agent: failed to ack remote exec job: error="rpc error making call: Permission denied"
  - fires: false
    log: |
      [DEBUG] agent: received remote exec event: id=71c0
---
id: consul-acl-legacy-api
title: A caller uses Consul's legacy ACL API, which was removed
severity: warning
per: node
when: >-
  has("legacy ACL system was removed")
explains: [consul-http-request-failed]
cause: >-
  Consul 1.11 dropped `/v1/acl/create`, `/v1/acl/list` and the other endpoints of the old ACL system, and answers 410.
fix: >-
  Upgrade the client library, Ansible module or Terraform provider, or call `/v1/acl/token` and `/v1/acl/policy`. In
  Vault's Consul secrets engine, give the role `consul_policies` in place of `policy` and `token_type`.
references:
  - https://github.com/hashicorp/consul/blob/1782872912686a48d3e1aa5079d0effe854212f1/agent/acl_endpoint_legacy.go
tests:
  - fires: true
    log: |
      Unexpected response code: 410 (Endpoint /v1/acl/info/abc for the legacy ACL system was removed in Consul 1.11.)
  - fires: false
    log: |
      Unexpected response code: 500 (The ACL system is currently in legacy mode.)
