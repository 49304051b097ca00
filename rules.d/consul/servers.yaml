# An agent's link to its servers, and theirs to other datacenters. Gossip and Raft are in the cluster area.
define: consul_server_joined
when: has("adding server", "Adding LAN server") && source == "consul"
---
id: consul-no-known-servers
title: The Consul client knows no server
severity: critical
per: node
when: >-
  has("No known Consul servers", "No healthy servers during rebalance") || (has("No servers available") && source ==
  "consul")
for: 30s
clear:
  - when: >-
      (has("Synced node info", "(LAN) joined: ", "Join LAN completed", "Join cluster completed") && !has("joined: 0"))
      || consul_server_joined
unless:
  - when: agent_stopping
    within: 1m
explains: [consul-anti-entropy-failed, consul-sync-failed, consul-discovery-failed, connect-proxy-watch-failed,
  connect-xds-token-unresolved, template-failed, template-missing-dependency, rpc-failed, consul-acl-primary-down,
  consul-dns-query-failed, consul-watch-failed, consul-streaming-failed, agent-start-timed-out]
cause: >-
  The agent has not joined a gossip pool that holds a live server of its datacenter, so catalog, DNS, KV and mesh
  requests all fail. That is normal for the first seconds after a start.
fix: >-
  Run `consul members` on the node. Check `retry_join`, that `datacenter` and the gossip key match the servers', that
  port 8301 is open for TCP and UDP, and that the servers are up.
tests:
  - fires: true
    log: |
      [ERROR] agent.anti_entropy: failed to sync remote state: error="No known Consul servers"
  - fires: false
    log: |
      +0s [ERROR] agent.anti_entropy: failed to sync remote state: error="No known Consul servers"
      +3s [INFO]  agent: Synced node info
  - fires: false
    log: |
      [WARN]  client.server_mgr: no servers available
  - fires: true
    log: |
      [WARN]  agent.router.manager: No servers available
  - fires: false
    log: |
      2019/03/04 08:12:40 [ERR] agent: failed to sync remote state: No known Consul servers
      2019/03/04 08:12:41 [INFO] agent: (LAN) joined: 3
---
id: consul-node-id-conflict
title: Two Consul agents have the same node ID
severity: critical
per: cluster
when: has("has conflicting node ID", "aliases existing node")
explains: [gossip-join-failed, consul-no-known-servers, consul-anti-entropy-failed, agent-start-failed, rpc-failed,
  consul-catalog-entry-missing]
cause: >-
  The ID is kept in the data directory, so a cloned image or volume duplicates it, and a renamed host keeps the ID of
  its old name. The second agent cannot join or register.
fix: >-
  On the copy, stop Consul, delete `node-id` in its `data_dir`, and start it again. Keep that file out of machine
  images, and set `disable_host_node_id = true`. For a renamed node, run `consul force-leave -prune OLD_NAME`.
tests:
  - fires: true
    log: |
      [WARN]  agent: (LAN) couldn't join: error="Failed to join 10.4.0.2: Member 'kiwi' has conflicting node ID '7c0e4a55-1d2b-4c3d-9e8f-0a1b2c3d4e5f' with this agent's ID"
  - fires: false
    log: |
      [INFO]  agent.client.serf.lan: serf: EventMemberJoin: kiwi 10.4.0.7
---
id: consul-node-name-reserved
title: A Consul node's name is reserved by a node with another ID
severity: critical
per: cluster
when: has("is reserved by node")
capture:
  name: extract(text, `Node name (\S+) is reserved`)
explains: [consul-anti-entropy-failed, rpc-failed, consul-catalog-entry-missing]
cause: >-
  The catalog holds {{name|this name}} under its old node ID. The host came back with a new ID, as after a wiped data
  directory, or two hosts share a name. Nothing on the new node is registered.
fix: >-
  Remove the old entry with `consul force-leave -prune {{name|NAME}}` or `/v1/catalog/deregister`, or put the old ID
  back in `node-id`. Keep `data_dir` across restarts, and node names unique.
tests:
  - fires: true
    log: |
      [WARN]  agent: Syncing node info failed.: error="rpc error making call: failed inserting node: Error while renaming Node ID: \"7c0e\": Node name kiwi is reserved by node 91ab with name kiwi (10.4.0.7)"
    captures: {name: kiwi}
  - fires: false
    log: |
      [INFO]  agent: Synced node info
---
id: consul-server-rejoin-refused
title: A Consul server refuses to start, because it has been offline too long
severity: critical
per: node
when: has("refusing to rejoin cluster because server has been offline")
explains: [agent-start-failed, agent-service-failed, consul-unreachable]
cause: >-
  The time in `server_metadata.json` is older than `server_rejoin_age_max` (168h), so the server's data may be stale.
  A file left by an earlier version, or a wrong clock, has the same effect.
fix: >-
  If the other servers have a leader, move this one's data directory aside and let it join afresh. If it is the only
  server, or its data is current, keep the data: raise `server_rejoin_age_max`, or remove only `server_metadata.json`.
references:
  - https://github.com/hashicorp/consul/issues/20722
  - https://github.com/hashicorp/consul/issues/20110
tests:
  - fires: true
    log: |
      [ERROR] agent: startup error: error="refusing to rejoin cluster because server has been offline for more than the configured server_rejoin_age_max (168h0m0s) - consider wiping your data dir"
  - fires: false
    log: |
      server_rejoin_age_max = "720h"
---
id: consul-leader-not-tracked
title: A Consul server knows the Raft leader's address, but not as a gossip member
severity: critical
per: node
when: has("Raft leader not found in server lookup mapping")
for: 30s
explains: [consul-anti-entropy-failed, consul-sync-failed, rpc-failed, consul-dns-query-failed]
cause: >-
  Requests cannot be forwarded to the leader, because gossip and Raft disagree about it. That is brief when a leader
  leaves; it lasts when a server's address has changed, or gossip between servers is blocked.
fix: >-
  Compare `consul members` with `consul operator raft list-peers`, check port 8301 between the servers, and restart
  the server that logs this.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=KVS.Apply server=10.4.0.2:8300 error="rpc error making call: Raft leader not found in server lookup mapping"
  - fires: false
    log: |
      [INFO]  agent.server: New leader elected: payload=fig
---
id: consul-rpc-connection-lost
title: A Consul agent's RPC connections to the servers keep being cut
severity: warning
per: node
when: >-
  (has("rpc error making call: EOF", "rpc error making call: stream closed",
  "rpc error making call: i/o deadline reached") || (has("rpc error: EOF", "rpc error: stream closed",
  "rpc error: session shutdown") && has("dns: ", "agent: failed to sync", "Coordinate update error", "/v1/health/",
  "/v1/catalog/", "/v1/kv/", "statusContent="))) && !has("replication error", "server in DC")
for: 1m
# In a rolling restart, each server is back before the next one stops.
clear:
  - when: consul_server_joined
unless:
  - when: agent_stopping
    within: 1m
explains: [consul-anti-entropy-failed, connect-proxy-watch-failed, rpc-failed, consul-dns-query-failed]
cause: >-
  The connection to port 8300 ended or stalled in the middle of a call, which fails every blocking query on it. One
  burst comes with a server's restart. Repeats point to an overloaded server, a firewall or NAT that drops idle
  connections, or a server that rejects the agent's TLS.
fix: >-
  Read that server's log at these times, and check its CPU, memory and restarts. Check timeouts on the network path,
  and that the TLS `verify_*` settings agree. For `i/o deadline reached` on slow calls, raise
  `limits.rpc_client_timeout`.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=Health.ServiceNodes server=10.4.0.2:8300 error="rpc error making call: EOF"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=KVS.Get server=10.4.0.2:8300 error="rpc error making call: ACL not found"
  - fires: false
    log: |
      +0s [ERROR] agent.client: RPC failed to server: method=KVS.Get server=10.4.0.2:8300 error="rpc error making call: EOF"
      +9s [INFO]  agent.client: adding server: server="fig-0 (Addr: tcp/10.4.0.2:8300) (DC: eu1)"
      +40s [ERROR] agent.client: RPC failed to server: method=KVS.Get server=10.4.0.3:8300 error="rpc error making call: EOF"
      +49s [INFO]  agent.client: adding server: server="fig-1 (Addr: tcp/10.4.0.3:8300) (DC: eu1)"
      +80s [ERROR] agent.client: RPC failed to server: method=KVS.Get server=10.4.0.4:8300 error="rpc error making call: EOF"
      +89s [INFO]  agent.client: adding server: server="fig-2 (Addr: tcp/10.4.0.4:8300) (DC: eu1)"
  - fires: true
    log: |
      2016/03/04 08:12:40 [ERR] agent: failed to sync changes: rpc error: EOF
  - fires: true
    log: |
      OperationException{statusCode=500, statusMessage='Internal Server Error', statusContent='rpc error: EOF'}
---
id: consul-rpc-rate-limited
title: Consul rate-limits requests
severity: warning
per: node
when: >-
  has("RPC rate limit exceeded", "rate limit exceeded, try again later",
  "rate limit exceeded, try a different server", "rate limit exceeded for operation that can only")
explains: [consul-anti-entropy-failed, consul-sync-failed, connect-proxy-watch-failed, template-failed, rpc-failed,
  consul-dns-query-failed]
cause: Calls exceed the client agent's `limits.rpc_rate`, or the servers' `limits.request_limits`, and get a 429 or 503.
fix: >-
  Find the busy caller, often templates or DNS without caching. If the load is legitimate, raise `rpc_rate` and
  `rpc_max_burst`, or `read_rate` and `write_rate`, and run `consul reload`.
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop from=127.0.0.1:40112 error="RPC rate limit exceeded"
  - fires: false
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop from=127.0.0.1:40112 error="No cluster leader"
---
id: consul-no-path-to-datacenter
title: Consul has no path to a datacenter that a request names
severity: warning
per: cluster
when: >-
  has("No path to datacenter", "RPC request for DC '", "RPC request for unknown DC",
  "RPC request for DC is currently failing as no path")
capture:
  datacenter: >-
    fields.datacenter != "" ? fields.datacenter : extract(text, `(?:[?&]dc=|for (?:unknown )?DC ['"])([\w-]+)`)
for: 20s
explains: [consul-replication-failed, consul-acl-primary-down, consul-auto-encrypt-failed, consul-anti-entropy-failed,
  connect-ca-init-failed, connect-proxy-watch-failed, template-failed, template-missing-dependency, rpc-failed,
  consul-dns-query-failed]
cause: >-
  The servers know no datacenter {{datacenter|of that name}}. It is misspelt in a query, an upstream, `datacenter` or
  `primary_datacenter`, or WAN federation with it is not up. In DNS, an extra label in a `.consul` name is read as a
  datacenter.
fix: >-
  Compare the name with `consul catalog datacenters` and `consul members -wan`. Correct it, or join the servers with
  `retry_join_wan` and open ports 8302 and 8300. If the name is `consul` or a part of a domain, a resolver added its
  `search` suffix: correct `resolv.conf`, or end the name with a dot.
references:
  - https://github.com/mantl/mantl/issues/1447
  - https://github.com/hashicorp/consul/issues/10205
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/health/service/cart?dc=eu9 error="No path to datacenter"
  - fires: false
    log: |
      [INFO]  agent.server: Handled event for server in area: event=member-join server=fig.eu2 area=wan
  - fires: true
    log: |
      [WARN] consul.rpc: RPC request for DC 'eu9', no path found
    captures: {datacenter: eu9}
---
id: consul-remote-datacenter-unreachable
title: Consul's servers cannot reach those of another datacenter
severity: critical
per: cluster
when: >-
  has("RPC failed to server in DC", "Remote DC has no server currently reachable",
  "RPC request to DC is currently failing as no server can be reached") && !has("Permission denied", "ACL not found")
for: 30s
explains: [consul-replication-failed, consul-acl-primary-down, connect-ca-init-failed, connect-proxy-watch-failed,
  rpc-failed, consul-dns-query-failed]
cause: >-
  The remote datacenter is federated, but calls to its servers fail. They are down, the WAN path is blocked, or the
  mesh gateways that carry it are unhealthy.
fix: >-
  Check `consul members -wan`, ports 8300 and 8302 between the servers, and `advertise_addr_wan`. With federation
  through mesh gateways, check the gateways' health on both sides and `primary_gateways`.
tests:
  - fires: true
    log: |
      [ERROR] agent.server.rpc: RPC failed to server in DC: server=10.9.0.2:8300 datacenter=eu2 method=Health.ServiceNodes error="rpc error getting client: failed to get conn: i/o timeout"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=KVS.Get server=10.4.0.2:8300 error="rpc error making call: EOF"
---
id: consul-peering-failed
title: The stream to a peered Consul cluster keeps failing
severity: warning
per: cluster
when: >-
  has("failed to get addresses to dial peer", "Error establishing peering", "Error generating peering token",
  "Error listing peerings", "peering must be enabled to use this endpoint", "error managing peering stream",
  "failed to establish peering", "invalid peering establishment secret", "initial subscription for unknown PeerID")
for: 1m
cause: >-
  Services that the peer exports go stale. Its servers' gRPC TLS port or the mesh gateways cannot be reached, or the
  peering was deleted on one side or its token already used.
fix: >-
  Run `consul peering read -name NAME` on both sides, and check `ports.grpc_tls` (8503) or the mesh gateways between
  them. If the peering is terminated, generate a new token and establish it again. Both sides need
  `peering { enabled = true }`.
tests:
  - fires: true
    log: |
      [ERROR] agent.server.peering-syncer: error managing peering stream: peer_name=eu2 error="rpc error: code = Unavailable desc = connection error"
  - fires: false
    log: |
      [INFO]  agent.server.peering-syncer: establishing stream to peer: peer_name=eu2
---
id: consul-auto-encrypt-failed
title: A Consul client cannot get its TLS certificate from the servers (auto_encrypt)
severity: critical
per: node
when: >-
  has("AutoEncrypt failed", "retrying AutoEncrypt", "AutoEncrypt.Sign RPC failed",
  "No servers successfully responded to the auto-encrypt", "no auto-encrypt server addresses available",
  "AutoConfig.InitialConfiguration RPC failed", "No server successfully responded to the auto-config",
  "AutoEncrypt resolveAddr failed")
for: 30s
clear:
  - when: has("automatically upgraded to TLS", "Consul agent running")
explains: [agent-start-failed, agent-service-failed, consul-unreachable, consul-no-known-servers]
cause: >-
  With auto_encrypt or auto_config the agent does not finish starting until a server signs its certificate. The end of
  the error says why none did.
fix: >-
  Check that the servers have `auto_encrypt { allow_tls = true }` and Connect enabled, and are reachable on port 8300
  at the `retry_join` addresses. The client needs their CA in `ca_file`, the same `datacenter`, and an agent token
  with `node:write` (for auto_config, a valid intro token).
references:
  - https://github.com/hashicorp/consul/issues/10205
  - https://github.com/hashicorp/consul/issues/14685
tests:
  - fires: true
    log: |
      [ERROR] agent.auto_config: No servers successfully responded to the auto-encrypt request
  - fires: false
    log: |
      [INFO]  agent.auto_config: automatically upgraded to TLS
  - fires: true
    log: |
      +0s [WARN]  agent.client.manager: No servers available
      +0s [WARN]  agent.client: AutoEncrypt failed: error="rpcinsecure error making call: EOF"
    caused_by: ""
---
id: consul-grpc-dial-failed
title: A Consul agent cannot open its gRPC connection to a server
severity: warning
per: node
when: >-
  has("addrConn.createTransport failed", "failed to find Consul server for global address") && has(":8300") &&
  has("Err:", "Err :", "Error while dialing", "handshake failed") && !has("operation was canceled", "context canceled")
for: 1m
clear:
  - when: consul_server_joined
unless:
  - when: agent_stopping
    within: 1m
explains: [connect-proxy-watch-failed, consul-streaming-failed]
cause: >-
  Agents stream health updates and forward some calls over gRPC on the servers' RPC port, 8300. That server is down or
  unreachable, its TLS does not match, or it has left and the agent still holds its address.
fix: >-
  Check the address against `consul members`, and the port and certificates if it is a live server. If it is gone, run
  `consul force-leave -prune NAME`, and restart the agent if the line goes on.
  `failed to find Consul server for global address` means that the agent does not know that server by gossip; if it is a
  live member, upgrade Consul.
references:
  - https://github.com/hashicorp/consul/issues/15052
tests:
  - fires: true
    log: |
      [WARN]  agent: [core]grpc: addrConn.createTransport failed to connect to {eu1-10.4.0.2:8300 fig <nil> 0 <nil>}. Err: connection error: desc = "transport: Error while dialing dial tcp 10.4.0.2:8300: i/o timeout"
  - fires: false
    log: |
      [WARN]  agent: [core]grpc: addrConn.createTransport failed to connect to {eu1-10.4.0.2:8300 fig <nil> 0 <nil>}. Err: connection error: desc = "transport: Error while dialing dial tcp 10.4.0.2:8300: operation was canceled"
---
id: consul-wrong-datacenter
title: A Consul agent tries to join the LAN pool of another datacenter
severity: critical
per: node
when: has("part of wrong datacenter")
explains: [gossip-join-failed, consul-no-known-servers]
cause: >-
  A LAN gossip pool holds one datacenter, and the two agents' `datacenter` settings differ, so the join is refused. An
  agent with none set is in `dc1`.
fix: >-
  Give the agent the servers' `datacenter`, or point `retry_join` at its own servers. Datacenters are joined with
  `retry_join_wan`, on port 8302.
tests:
  - fires: true
    log: |
      [WARN]  agent: (LAN) couldn't join: error="Failed to join 10.4.0.2: Member 'fig' part of wrong datacenter 'eu1'"
  - fires: false
    log: |
      [INFO]  agent: (LAN) joined: number_of_nodes=1
---
id: consul-dataplane-no-server
title: consul-dataplane cannot connect to a Consul server
severity: critical
per: alloc
fallback: true
task_output: true
when: >-
  has("server-connection-manager: connection error", "failed to switch to Consul server")
for: 30s
clear:
  - when: has("connected to Consul server")
explains: [connect-xds-stream-closed, connect-xds-initial-fetch-timeout]
cause: >-
  With no client agent, the dataplane dials the servers' gRPC port itself, and no attempt succeeds. The port is closed
  or filtered, TLS does not match, or the address finds no server. Its Envoy gets no configuration.
fix: >-
  Check `-addresses` and `-grpc-port` against the servers' `ports.grpc` or `grpc_tls`, and that they bind it on a
  reachable address (`addresses.grpc_tls`). For TLS, check `-ca-certs` and `-tls-server-name`.
references:
  - https://github.com/hashicorp/consul-k8s/issues/1903
tests:
  - fires: true
    log: |
      [ERROR] consul-dataplane.server-connection-manager: connection error: error="failed to switch to Consul server \"10.4.0.2:8502\": target sub-connection is not ready (state=TRANSIENT_FAILURE)"
  - fires: false
    log: |
      [INFO]  consul-dataplane.server-connection-manager: trying to connect to a Consul server
---
id: consul-version-skew
title: A caller of Consul uses an API that the other side's version lacks
severity: warning
per: cluster
when: >-
  has("unknown service hashicorp.consul.") || (has("error querying Consul checks") && has("time: invalid duration"))
for: 30s
explains: [consul-dataplane-no-server, consul-sync-failed, connect-proxy-watch-failed]
cause: >-
  The two sides disagree about an API: a server, perhaps in the primary datacenter, is older than the caller, has the
  feature off, or a client agent was dialled in place of a server.
fix: >-
  Compare versions in `consul members` and `consul members -wan`. Upgrade the primary datacenter's servers first, then
  the other servers, then clients, dataplanes and Nomad.
references:
  - https://github.com/hashicorp/consul-k8s/issues/1798
  - https://github.com/hashicorp/nomad/issues/5304
tests:
  - fires: true
    log: |
      [ERROR] consul-dataplane.server-connection-manager: connection error: error="fetching supported dataplane features: rpc error: code = Unimplemented desc = unknown service hashicorp.consul.dataplane.DataplaneService"
  - fires: false
    log: |
      [ERROR] agent.rpcclient.health: subscribe call failed: err="rpc error: code = Unavailable desc = connection closed" key=ledger
