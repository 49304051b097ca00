# What a healthy Consul logs as warnings and errors.
id: consul-grpc-dial-canceled
title: Consul cancelled a gRPC dial while it rebalanced its servers
severity: info
per: node
when: has("addrConn.createTransport failed") && has("operation was canceled", "context canceled")
cause: Agents shuffle their servers every few minutes, and drop connections that they no longer need.
fix: Nothing to do. Newer Consul versions do not log it.
tests:
  - fires: true
    log: |
      [WARN]  agent: [core]grpc: addrConn.createTransport failed to connect to {eu1-10.4.0.2:8300 fig <nil> 0 <nil>}. Err: connection error: desc = "transport: Error while dialing dial tcp 10.4.0.2:8300: operation was canceled"
  - fires: false
    log: |
      [WARN]  agent: [core]grpc: addrConn.createTransport failed to connect to {eu1-10.4.0.2:8300 fig <nil> 0 <nil>}. Err: connection error: desc = "transport: Error while dialing dial tcp 10.4.0.2:8300: i/o timeout"
---
id: consul-name-not-dns-safe
title: A Consul node, service or tag name is not valid in DNS
severity: info
per: node
when: has("will not be discoverable via DNS")
cause: >-
  The name is too long, or has characters other than letters, digits and dashes. It is registered all the same, and
  only DNS look-ups of it may fail.
fix: Rename it (`node_name` for a node) if you need to resolve it through DNS.
tests:
  - fires: true
    log: |
      [WARN]  agent: Service name will not be discoverable via DNS due to invalid characters. Valid characters include all alpha-numerics and dashes.: service=shop_cart
  - fires: false
    log: |
      [INFO]  agent: Started DNS server: address=127.0.0.1:8600 network=udp
---
id: consul-snapshot-close-error
title: Consul could not close a snapshot's connection cleanly
severity: info
per: node
when: has("Failed to close snapshot") && has("broken pipe") && !has("raft")
cause: The network does not support a TCP half-close, as in some Docker set-ups. The snapshot itself is sound.
fix: Nothing to do. `consul snapshot inspect FILE` verifies a snapshot.
tests:
  - fires: true
    log: |
      [ERROR] agent.server: Failed to close snapshot: error="write tcp 10.4.0.2:8300->10.4.0.7:40112: write: broken pipe"
  - fires: false
    log: |
      [ERROR] agent.server.raft: failed to close snapshot: error="no space left on device"
---
id: consul-deprecated-setting
title: Consul's configuration uses a deprecated setting
severity: info
per: node
when: has("' field is deprecated", "is deprecated. Use the", "token query parameter which is deprecated")
cause: The old form is still accepted.
fix: Move to the form that the line names before the next upgrade.
tests:
  - fires: true
    log: |
      [WARN]  agent: The 'ca_file' field is deprecated. Use the 'tls.defaults.ca_file' field instead.
  - fires: false
    log: |
      ==> failed to parse /etc/consul.d/agent.hcl: invalid config key ca_fil
---
id: consul-sigpipe
title: The agent noted a SIGPIPE and carried on
severity: info
per: node
when: has("Caught signal") && has("broken pipe")
cause: A write went to a closed connection or pipe, such as a restarted journald. The agent ignores the signal.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [INFO]  agent: Caught signal: broken pipe
  - fires: false
    log: |
      [INFO]  agent: Caught signal: terminated
---
id: consul-request-canceled
title: A caller ended its request to Consul early
severity: info
per: node
when: 'has("Request cancelled", "agent.http: Request error", "http: Request GET") && has("context canceled")'
cause: Watches and templates hold blocking queries open, and cancel them when they stop or reload.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/health/service/cart?index=81 from=127.0.0.1:40112 error="context canceled"
  - fires: false
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/health/service/cart from=127.0.0.1:40112 error="context deadline exceeded"
---
id: consul-sidecar-already-removed
title: Consul was asked to deregister a sidecar or check that was already gone
severity: info
per: node
when: >-
  (has("Failed to deregister service") && has("does not exist", "Unknown service")) || (has("Catalog.Deregister") &&
  has("Unknown check")) || (has("Unknown service") && extract(text,
  `/v1/agent/service/deregister/\S+(-sidecar-proxy)\b`) != "")
cause: >-
  Deregistering a service removes its sidecar and its checks too, and Nomad or the agent then asks for their removal.
fix: Nothing to do, unless the same service comes and goes in a loop.
references:
  - https://github.com/hashicorp/consul/issues/6947
tests:
  - fires: true
    log: |
      [WARN]  agent: Failed to deregister service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy error="Service \"_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy\" does not exist"
  - fires: false
    log: |
      [WARN]  agent: Failed to deregister service: service=cart error="disk quota exceeded"
  - fires: true
    log: |
      [ERR] consul: "Catalog.Deregister" RPC failed to server 10.4.0.2:8300: rpc error making call: Unknown check 'service:ledger-1'
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=PUT url=/v1/agent/service/deregister/_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy from=127.0.0.1:40218 error="Unknown service ID \"_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy\". Ensure that the service ID is passed, not the service name."
---
id: consul-dns-empty-answer
title: A DNS query to Consul had no answer
severity: info
per: node
when: >-
  has("error serializing DNS results: no data", "QName invalid") || (has("error processing discovery query") &&
  fields.error in ["not found", "no data"]) || (has("failing health check") && has("dropping from service"))
cause: >-
  The name is not one that Consul serves, has no record of that type, or an instance was left out because it is
  unhealthy or in maintenance. The DNS server itself works.
fix: Nothing to do. If a look-up should have succeeded, check its name and the health of the service.
tests:
  - fires: true
    log: |
      [ERROR] agent.dns: error serializing DNS results: no data
  - fires: false
    log: |
      [ERROR] agent.dns: rpc error: error="No cluster leader"
  - fires: true
    log: |
      [ERROR] agent.dns: error processing discovery query: error="not found"
---
id: consul-stream-closing
title: A Consul agent closed its own streams and background calls
severity: info
per: node
when: >-
  (has("subscribe call failed", "agent.http: Request error") && has("the client connection is closing")) ||
  (has("subscribe call failed", "anti-entropy sync of federation state", "handling error in Cache.Notify",
  "Failed to handle update from watch") && has("context canceled"))
cause: >-
  The agent cancels its subscriptions and watches when it stops, loses leadership or no longer needs them, and logs each
  as an error.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Canceled desc = grpc: the client connection is closing" topic=ServiceHealth key=cart failure_count=1
  - fires: false
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Unavailable desc = connection refused" topic=ServiceHealth key=cart failure_count=9
---
id: consul-upgrade-fallback
title: A Consul agent called a server that is still on an older version
severity: info
per: node
when: >-
  has("rpc: can't find method", "rpc: can't find service") && has("Catalog.NodeServiceList", "FederationState.")
cause: The servers, or those of the primary datacenter, do not have this call yet. The agent falls back or retries.
fix: Finish the upgrade, servers first.
references:
  - https://github.com/hashicorp/consul/issues/7347
  - https://github.com/hashicorp/consul/issues/8004
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.NodeServiceList server=10.4.0.2:8300 error="rpc error making call: rpc: can't find method Catalog.NodeServiceList"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.NodeServiceList server=10.4.0.2:8300 error="rpc error making call: EOF"
---
id: consul-check-below-threshold
title: A Consul check has not yet changed its status
severity: info
per: node
when: has("Check failed but has not reached", "Check passed but has not reached")
cause: The check has `failures_before_critical` or `success_before_passing` set, and is still counting.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [WARN]  agent: Check failed but has not reached warning/failure threshold: check=service:cart status=critical failure_count=1 failure_threshold=3
  - fires: false
    log: |
      [WARN]  agent: Check is now critical: check=service:cart
---
id: consul-client-in-router
title: Consul's router saw a client among the servers
severity: info
per: node
when: has("Non-server in server-only area") && has("lan")
cause: The router lists the LAN pool, which holds clients too, and skips them.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [WARN]  agent.router: Non-server in server-only area: non_server=kiwi area=lan
  - fires: false
    log: |
      [WARN]  agent.router.manager: No servers available
---
id: consul-maintenance
title: A Consul node or service was put in maintenance mode
severity: info
per: node
when: has("Node entered maintenance mode", "Service entered maintenance mode")
cause: Someone ran `consul maint -enable`. The instance is out of DNS and the mesh, also after a restart of the agent.
fix: Run `consul maint -disable` when the work is done.
tests:
  - fires: true
    log: |
      [INFO]  agent: Node entered maintenance mode
  - fires: false
    log: |
      [INFO]  agent: Node left maintenance mode
---
id: consul-config-entry-absent
title: A caller asked Consul for a config entry that does not exist
severity: info
per: node
when: has("Config entry not found for") && has("Request error")
cause: >-
  This is harmless: the UI and controllers read an entry to see whether it exists, and Consul logs each 404 as an error.
fix: Nothing to do.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/config/service-router/cart from=10.4.0.7:40112 error="Config entry not found for \"service-router\" / \"cart\""
  - fires: false
    log: |
      [DEBUG] agent.http: Request finished: method=GET url=/v1/config/service-router/cart
---
id: consul-lock-delay
title: Consul holds a lock back for its lock-delay
severity: info
per: node
when: >-
  has("due to lock-delay") && has("Rejecting lock of")
cause: >-
  The session that held the key was invalidated, and nobody may take the lock for its `LockDelay`, 15 seconds by
  default.
fix: >-
  Nothing to do: the caller retries. Release locks before stopping, or shorten `LockDelay`, for a faster failover.
references:
  - https://github.com/hashicorp/consul/issues/4508
tests:
  - fires: true
    log: |
      [WARN]  agent.server.kvs: Rejecting lock of key due to lock-delay: key=shop/leader expire_time="2031-03-01 10:00:15 +0000 UTC"
  - fires: false
    log: |
      [INFO]  agent: Synced node info
---
id: consul-persisted-token-used
title: A Consul agent uses a persisted token in place of the configured one
severity: info
per: node
when: >-
  has("present in both the configuration and persisted token store")
cause: >-
  The token was once set with `consul acl set-agent-token`, and with `enable_token_persistence` that value wins.
fix: >-
  Nothing to do, unless you have changed the token in the configuration. Then set it with the command too, or remove
  `acl-tokens.json` from the data directory.
references:
  - https://github.com/hashicorp/consul/pull/5328
tests:
  - fires: true
    log: |
      [WARN]  agent: "default" token present in both the configuration and persisted token store, using the persisted token
  - fires: false
    log: |
      [INFO]  agent: Updated agent's ACL token: token=default
---
id: consul-result-filtered
title: Consul's ACLs hid nodes or services from a caller
severity: info
per: node
when: >-
  has("from result due to ACLs")
cause: >-
  Consul leaves out, without an error, what the request's token may not read. A DNS look-up then gets NXDOMAIN.
fix: >-
  Nothing to do if the caller should not see them. For DNS, give `acl.tokens.dns` or `default` a policy with `read` on
  `node_prefix ""` and `service_prefix ""`.
references:
  - https://github.com/hashicorp/consul/issues/3015
tests:
  - fires: true
    log: |
      [DEBUG] agent.server.acl: dropping node from result due to ACLs: node=worker-3
  - fires: false
    log: |
      [DEBUG] agent: Node info in sync
