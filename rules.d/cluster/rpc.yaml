# Calls between clients and servers, and between regions.
id: rpc-failed
title: Calls to the servers fail
severity: warning
per: node
fallback: true
when: >-
  (rpc_call_failed || has("error querying node allocations", "error updating allocations",
  "error submitting node events", "submitting node events failed", "failed to query updated allocations",
  "error querying updated allocations", "failed to retrieve updated allocs", "failed to query for node allocations",
  "client: failed to update allocations")) && !rpc_cut && !leader_changing
capture:
  error: fields.error
for: 30s
clear:
  - {when: leader_known, per: cluster}
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [agent-acl-cache-stale, agent-http-request-failed]
cause: >-
  An RPC to a server ended in an error, whose last part is the reason: {{error|see the evidence}}.
fix: >-
  Read the log of the server that was called, at the same time. Check that it is healthy and has a leader, and that both
  sides agree on region, TLS and version.
tests:
  - fires: true
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: index out of date" rpc=Node.UpdateAlloc server=10.8.0.1:4647
  - fires: false
    log: |
      +0s [INFO]  nomad: shutting down server
      +1s [ERROR] client.rpc: error performing RPC to server: error="rpc error: index out of date" rpc=Node.UpdateAlloc server=10.8.0.1:4647
  - fires: true
    log: '[ERROR] client: error submitting node events: error="rpc error: node not found"'
---
id: rpc-server-unreachable
title: The agent cannot connect to a server's RPC port
severity: critical
per: node
fallback: true
when: >-
  has("failed to get conn", "rpc error getting client") && !rpc_leader_gone && !has("server health") && level != "debug"
  && level != "trace"
capture:
  server: extract(text, `dial tcp (?:\S*->)?(\S+:\d+)`)
for: 30s
clear:
  - {when: leader_known, per: cluster}
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [scheduler-worker-failed, template-nomad-query-failed, rpc-failed, rpc-connection-lost,
  client-heartbeat-failed, client-registration-failed, client-no-servers, cli-request-failed,
  consul-anti-entropy-failed, task-poststart-failed, task-setup-failed, task-prestart-failed,
  task-service-left-registered, agent-acl-cache-stale, agent-http-request-failed]
cause: >-
  The connection to {{server|the server}} was refused or timed out. The server is down, a firewall is in the way, or the
  address is wrong. After first contact a client uses the addresses that the servers advertise, not those in its own
  configuration.
fix: >-
  Try the address from this host with `nc -vz`. Start the server, or open the port in the firewall or security group
  (Nomad: 4647; Consul: 8300). If the address is private to the server, such as loopback or a Docker bridge, set
  `advertise { rpc = … }` there to one that clients can reach.
references:
  - https://github.com/hashicorp/nomad/issues/16211
tests:
  - fires: true
    log: |
      +0s [ERROR] client.rpc: error performing RPC to server: error="rpc error: failed to get conn: dial tcp 172.17.0.1:4647: connect: connection refused" rpc=Node.UpdateStatus
      +40s [ERROR] client: error heartbeating. retrying: error="failed to update status: rpc error: failed to get conn: dial tcp 172.17.0.1:4647: connect: connection refused"
    status: active
    captures: {server: "172.17.0.1:4647"}
  - fires: false
    log: |
      +0s [ERROR] client.rpc: error performing RPC to server: error="rpc error: failed to get conn: dial tcp 10.8.0.1:4647: connect: connection refused" rpc=Node.Register
      +12s [INFO]  client: node registration complete
---
id: rpc-connection-lost
title: Connections to the servers keep being cut
severity: warning
per: node
fallback: true
signals:
  cut:
    when: >-
      (rpc_call_failed || has("error heartbeating", "client: error registering")) && rpc_cut &&
      !has("rpc error making call")
within: 2m
fire: cut >= 4
suspect: cut >= 3
for: 30s
clear:
  - {when: leader_known, per: cluster}
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [rpc-failed, client-heartbeat-failed, client-registration-failed, agent-acl-cache-stale,
  agent-http-request-failed]
cause: >-
  The server accepts the connection and then closes it, or something between them does. Once is normal when a server
  restarts. Every time, it is usually TLS on one side only, the wrong port, or the server's connection limit; now and
  then, a load balancer's idle timeout.
fix: >-
  Read the server's log at the same time. Check that both sides have the same `tls { rpc }` setting, that `servers`
  names port 4647, and that no proxy is in between.
tests:
  - fires: true
    log: |
      +0s [ERROR] client.rpc: error performing RPC to server: error="rpc error: EOF" rpc=Node.Register
      +9s [ERROR] client.rpc: error performing RPC to server: error="rpc error: EOF" rpc=Node.Register
      +21s [ERROR] client.rpc: error performing RPC to server: error="rpc error: EOF" rpc=Node.Register
  - fires: false
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: EOF" rpc=Node.GetClientAllocs server=10.8.0.1:4647
---
id: rpc-session-stalled
title: An RPC connection stopped answering
severity: warning
per: node
when: >-
  has("yamux: keepalive failed", "yamux: Failed to write header", "yamux: aborted stream open",
  "yamux: failed to send ping reply") && has("i/o deadline reached", "connection write timeout", "i/o timeout") ||
  has("conn accept failed") && has("keepalive timeout")
for: 1m
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [rpc-failed, consul-rpc-connection-lost, rpc-inbound-failed]
cause: >-
  The peer did not answer a keepalive in time, though the connection was not closed. The network lost packets, a
  firewall or NAT dropped the connection's state, or one of the two hosts was paused or overloaded.
fix: Check packet loss and the MTU between the two hosts, idle timeouts on anything between them, and the load on both.
tests:
  - fires: true
    log: |
      [ERROR] client: yamux: keepalive failed: i/o deadline reached
  - fires: false
    log: |
      [ERROR] agent.client: yamux: keepalive failed: session shutdown
---
id: rpc-no-path-to-region
title: The servers know no route to the region that was asked for
severity: critical
per: cluster
when: has("No path to region", "no path found to region", "RPC request for region '")
capture:
  region: fields.region
for: 20s
clear:
  - when: node_registered
explains: [rpc-failed, client-registration-failed, client-heartbeat-failed, client-no-servers,
  raft-region-replication-failed, cli-request-failed, job-rejected]
cause: >-
  A client, a job or a command names a region ({{region|not logged}}) of which no server is alive in the gossip pool.
  Either the name differs from the servers' `region`, which is `global` by default, or the federation between regions is
  down.
fix: >-
  Compare `region` in the agent's configuration, the job and `NOMAD_REGION` with the Region column of `nomad server
  members`. To federate, run `nomad server join` with a server of the other region.
tests:
  - fires: true
    log: |
      [WARN]  nomad.rpc: no path found to region: region=north
    captures: {region: north}
  - fires: false
    log: |
      [INFO]  nomad: adding server: server="elm.north (Addr: 10.8.0.2:4647) (DC: dc1)"
---
id: rpc-no-path-to-node
title: No server has a connection to the client
severity: warning
per: node
when: >-
  (has("No path to node") || has("http: request failed") && has("session open: session shutdown")) && level != "debug"
explains: [cli-request-failed, rpc-failed, cli-allocation-unreadable, agent-http-request-failed]
cause: >-
  Logs, exec, files and statistics travel over the connection that a client keeps to a server. No server holds a live
  one for this node, so it is down or cannot reach the servers.
fix: >-
  Check `nomad node status`, then the client's log and its access to port 4647. Restarting the client's agent makes a
  new connection, and leaves its tasks running.
references:
  - https://github.com/hashicorp/nomad/issues/8224
tests:
  - fires: true
    log: |
      Error reading file: Unexpected response code: 404 (No path to node)
  - fires: false
    log: |
      Error reading file: Unexpected response code: 404 (file is gone)
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/client/stats error="session open: session shutdown" code=500
---
id: rpc-connection-limit
title: A server refuses RPC connections over its limit for one address
severity: critical
per: cluster
when: has("rejecting client for exceeding maximum", "rpc_max_conns_per_client exceeded")
explains: [rpc-connection-lost, rpc-server-unreachable, rpc-failed, consul-rpc-connection-lost]
cause: >-
  One source address holds more connections than `rpc_max_conns_per_client`, 100 by default. Many clients are behind one
  NAT or load balancer, or many log and exec streams are open.
fix: >-
  Let clients reach the servers directly, or raise `limits { rpc_max_conns_per_client }` on the servers and restart
  them.
tests:
  - fires: true
    log: |
      [ERROR] nomad.rpc: rejecting client for exceeding maximum RPC connections: remote_addr=10.8.0.50:41822 limit=100
  - fires: false
    log: |
      rpc_max_conns_per_client = 100
---
id: rpc-wrong-protocol
title: Something that is not RPC is sent to the RPC port
severity: warning
per: node
when: has("unrecognized RPC byte", "unrecognized first RPC byte", "unknown rpc type")
capture:
  byte: fields.byte
explains: [cli-request-failed]
cause: >-
  The first byte ({{byte|see the evidence}}) is of another protocol: 71 and 80 are HTTP, 22 is plain TLS, and 9, 10 and
  244 are gossip. A health check, a scanner, an API client or a join address points at the wrong port. It does the
  server no harm.
fix: >-
  Point HTTP clients and checks at 4646 (Consul: 8500), and the servers' `retry_join` at 4648 (Consul: 8301). Use a
  plain TCP check for the RPC port.
tests:
  - fires: true
    log: |
      [ERROR] nomad.rpc: unrecognized RPC byte: byte=71
  - fires: false
    log: |
      [DEBUG] nomad.rpc: accepted connection: byte=5
---
id: rpc-unknown-method
title: A server does not know a call that a newer agent makes
severity: warning
per: cluster
when: >-
  has("rpc: can't find method", "rpc: can't find service", "Unknown rpc method") && !has("Catalog.NodeServiceList",
  "FederationState.")
capture:
  method: extract(text, `can't find (?:method|service) ([\w.]+)`)
explains: [rpc-failed, client-heartbeat-failed, client-registration-failed, cli-request-failed, rpc-inbound-failed]
cause: >-
  {{method|The method}} does not exist on the agent that was called. The caller runs a newer version or the Enterprise
  edition, or a Nomad agent has been pointed at Consul's port.
fix: >-
  Upgrade the servers before the clients. Compare the versions in `nomad server members` and `nomad node status
  -verbose`.
tests:
  - fires: true
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: rpc: can't find method Alloc.SignIdentities"
    captures: {method: Alloc.SignIdentities}
  - fires: false
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: Unknown allocation"
---
id: rpc-forwarding-loop
title: The servers forward a call to each other in a loop
severity: critical
per: cluster
when: >-
  has("rpc error: rpc error: rpc error: rpc error: rpc error: ",
  "making call: rpc error making call: rpc error making call: rpc error making call")
for: 30s
clear:
  - {when: leader_known, per: cluster}
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [rpc-failed, scheduler-worker-failed]
cause: >-
  Each hop adds one `rpc error`. The servers disagree on who leads, or the leader's advertised address leads back to the
  sender, as loopback or a load balancer does.
fix: >-
  Compare `nomad operator raft list-peers -stale` on each server, and give each its own routable `advertise` address. If
  the addresses are right, restart the server that names the wrong leader.
references:
  - https://github.com/hashicorp/nomad/issues/6676
tests:
  - fires: true
    log: |
      [ERROR] worker: failed to dequeue evaluation: error="rpc error: rpc error: rpc error: rpc error: rpc error: rpc error: EOF"
  - fires: false
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: rpc error: Unknown allocation"
---
id: rpc-inbound-failed
title: An agent cannot serve connections to its RPC port
severity: warning
per: node
when: >-
  (has("nomad.rpc: ", "client.rpc: ") && has("rpc: RPC error", "treaming RPC error", "failed to accept RPC conn",
  "conn accept failed", "failed to create yamux server", "failed to read first", "rpc: error reading byte",
  "failed to read byte") || has("raft-net: failed to accept connection", "raft: failed to accept connection",
  "failed to decode incoming command")) && level == "error" && !rpc_cut && !has("closed", "EOF", "shutdown",
  "context canceled")
capture:
  error: fields.error
fallback: true
for: 2m
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The agent could not accept a connection or decode what came over it, and dropped it: {{error|see the evidence}}.
  Timeouts point to the network or a stalled peer, and decoding errors to a caller that is not a Nomad agent of a
  fitting version.
fix: >-
  Find the caller from the address in the line. Keep scanners and HTTP health checks off port 4647, and check that no
  proxy or firewall between the agents cuts idle connections.
tests:
  - fires: true
    log: '[ERROR] nomad.rpc: RPC error: error="msgpack decode error [pos 1]: invalid byte descriptor"'
  - fires: false
    log: '[ERROR] nomad.rpc: multiplex_v2 conn accept failed: error=EOF'
