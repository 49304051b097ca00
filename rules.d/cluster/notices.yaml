# What Raft, gossip and RPC log in a healthy cluster. Other rules count the same lines when they repeat.
id: raft-election-notice
title: A server called or answered an election
severity: info
per: node
when: >-
  has("heartbeat timeout reached, starting election", "vote request since we have a leader",
  "duplicate requestVote from", "peer has newer term, stopping replication", "new leader elected, stepping down",
  "lost leadership during transfer (expected)", "vote request since our last")
cause: A server that hears no leader calls an election. That happens once at every start, and when the leader restarts.
fix: Nothing, if a leader is elected within seconds.
tests:
  - fires: true
    log: |
      [WARN]  nomad.raft: heartbeat timeout reached, starting election: last-leader-addr= last-leader-id=
  - fires: false
    log: |
      [WARN]  nomad.heartbeat: node TTL expired
  - fires: true
    log: '[WARN]  nomad.raft: rejecting pre-vote request since our last index is greater: candidate=10.8.0.5:4647 last-index=90 last-candidate-index=88'
---
id: raft-catch-up-notice
title: A follower is catching up with the Raft log
severity: info
per: node
when: >-
  has("appendEntries rejected, sending older logs", "failed to get previous log", "nothing new to snapshot",
  "clearing log suffix", "previous log term mis-match", "skipping application of old log",
  "rejected, sending older logs", "wait until the configuration entry")
cause: >-
  The leader steps back through its log to where a new or restarted follower left off, or there was nothing to put in a
  snapshot.
fix: Nothing.
tests:
  - fires: true
    log: |
      [WARN]  nomad.raft: appendEntries rejected, sending older logs: peer="{Voter 5d1c 10.8.0.2:4647}" next=1
  - fires: false
    log: |
      [ERROR] nomad.raft: failed to append to logs: error="database not open"
---
id: gossip-restart-notice
title: Gossip noted a restart
severity: info
per: node
when: >-
  has("Failed to re-join any previously known node", "Shutdown without a Leave", "Refuting an alive message",
  "timeout waiting for leave broadcast", "timeout while waiting for graceful leave")
cause: >-
  The agent stopped without leaving the pool, which is the default for servers, or came back and found its old peers or
  its old entry out of date.
fix: Nothing, if it joins afterwards.
tests:
  - fires: true
    log: |
      [WARN]  nomad: serf: Shutdown without a Leave
  - fires: false
    log: |
      [WARN]  nomad: memberlist: Refuting a suspect message (from: oak.global)
---
id: gossip-coordinate-notice
title: Gossip discarded a round-trip measurement
severity: info
per: node
when: >-
  has("Rejected coordinate from", "serf: received old event", "serf: received old query")
cause: >-
  A probe's timing was out of range, or an event came late. Network coordinates only serve to sort nodes by distance.
fix: Nothing, unless members also fail.
tests:
  - fires: true
    log: |
      [WARN]  serf: Rejected coordinate from ash: round trip time not in valid range, duration -1.2ms is not a positive value less than 10s
  - fires: false
    log: |
      [WARN]  memberlist: Rejected node ash (10.9.0.7): 10.9.0.7 is not allowed
---
id: gossip-keyring-overrides-config
title: The saved gossip keyring is used in place of the configured key
severity: info
per: node
when: has("keyring exists but -encrypt given", "loaded keyring") && has("-encrypt")
cause: >-
  `encrypt` only seeds the keyring file at the first start. This matters only if the key in the configuration has
  changed since.
fix: Nothing. To change the key, use `nomad operator gossip keyring` or `consul keyring`.
tests:
  - fires: true
    log: |
      ==> WARNING: keyring exists but -encrypt given, using keyring
  - fires: false
    log: |
      Gossip Encryption: true
---
id: rpc-peer-gone-notice
title: The other end closed an RPC connection
severity: info
per: node
when: >-
  has("multiplex_v2 conn accept failed", "multiplex conn accept failed", "yamux: keepalive failed: session shutdown",
  "yamux: Failed to read header", "failed to read first RPC byte", "failed to decode incoming command",
  "failed to flush response", "yamux: Failed to write header", "yamux: Failed to write body") && has("EOF",
  "session shutdown", "connection reset by peer", "forcibly closed by the remote host", "broken pipe",
  "use of closed network connection", "transport shutdown") || has("failed to read byte: EOF",
  "failed to read byte: read tcp") && !has("timeout")
cause: An agent restarted or went away, or a TCP health check hung up.
fix: Nothing, unless a node is reported down at the same time.
tests:
  - fires: true
    log: |
      [ERROR] nomad.rpc: multiplex_v2 conn accept failed: error="read tcp 10.8.0.1:4647->10.8.0.7:50114: read: connection reset by peer"
  - fires: false
    log: |
      [ERROR] nomad.rpc: multiplex_v2 conn accept failed: error="keepalive timeout"
  - fires: true
    log: '[ERROR] nomad.rpc: multiplex_v2 conn accept failed: error="wsarecv: An existing connection was forcibly closed by the remote host."'
  - fires: true
    log: '[ERR] nomad.rpc: failed to read byte: read tcp 10.8.0.4:4647->10.8.0.9:51002: read: connection reset by peer'
---
id: rpc-leader-moved-notice
title: Scheduler workers lost their connection to the leader
severity: info
per: node
when: (rpc_leader_gone || has("failed to dequeue evaluation") && (leader_changing || rpc_cut)) && !has("tls:", "x509:")
cause: >-
  Workers wait on the leader for evaluations, and each logs an error when it stops or steps down. They go on with the
  next leader.
fix: Nothing, if a new leader is elected.
tests:
  - fires: true
    log: |
      [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
  - fires: false
    log: |
      [ERROR] worker: failed to dequeue evaluation: error="No cluster leader"
---
id: acl-subscriber-gone-notice
title: An event subscriber's token is gone
severity: info
per: node
when: has("failed resolving ACL for secretID")
cause: The token of an event stream expired or was deleted, so the server closed that stream.
fix: Nothing, unless that subscriber should still run; then give it a new token.
tests:
  - fires: true
    log: |
      [WARN]  nomad.event_broker: failed resolving ACL for secretID, closing subscriptions: error="ACL token not found"
  - fires: false
    log: |
      Error querying jobs: Unexpected response code: 403 (ACL token not found)
---
id: client-introduction-notice
title: A client registered without an introduction token
severity: info
per: node
when: has("node registration without introduction token") && level != "error" && fields.enforcement_level != "strict"
cause: The servers only warn of this by default, and the node was admitted.
fix: >-
  Nothing. To silence it, give new clients a token from `nomad node intro create`, or set `client_introduction {
  enforcement = "none" }`.
tests:
  - fires: true
    log: |
      [WARN]  nomad.client: node registration without introduction token: enforcement_level=warn node_name=ash
  - fires: false
    log: |
      [ERROR] nomad.client: node registration without introduction token: enforcement_level=strict node_name=ash
---
id: raft-leftover-snapshot-notice
title: Raft found an unfinished snapshot
severity: info
per: node
when: >-
  has("found temporary snapshot")
cause: >-
  A server stopped while it wrote a snapshot, or is writing one now. Raft ignores the `.tmp` folder and never deletes an
  abandoned one.
fix: >-
  Delete old `.tmp` folders in `raft/snapshots` to get the space back. Many of them mean repeated crashes or a full
  disk.
tests:
  - fires: true
    log: '[WARN]  snapshot: found temporary snapshot: name=4-90-1700.tmp'
  - fires: false
    log: '[INFO]  snapshot: reaping snapshot: path=4-90-1700'
---
id: raft-operator-action-notice
title: The leader recorded an operator's action
severity: info
per: cluster
when: >-
  has("operator: removed Raft peer", "acl: bootstrap file parsed", "policy override set for job")
cause: >-
  Someone removed a Raft peer, reset the ACL bootstrap or overrode a Sentinel policy. Nomad logs these as warnings to
  leave a trace.
fix: >-
  Nothing, if it was meant.
tests:
  - fires: true
    log: '[WARN]  nomad.operator: removed Raft peer: peer_id=4e'
  - fires: false
    log: '[INFO]  nomad: adding server: server=alder.global'
---
id: service-already-removed-notice
title: A Nomad service was removed twice
severity: info
per: node
when: >-
  has("service registration not found") && has("DeleteServiceRegistrationByID", "ServiceRegistration.DeleteByID",
  "failed to delete service registration")
cause: >-
  A client asked to delete a service that was already gone, as it does when a job is updated or the agent restarts. The
  catalog is as it should be.
fix: Nothing.
references:
  - https://github.com/hashicorp/nomad/issues/16286
tests:
  - fires: true
    log: |
      [ERROR] nomad.fsm: DeleteServiceRegistrationByID failed: error="service registration not found"
  - fires: true
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: service registration not found" rpc=ServiceRegistration.DeleteByID server=10.8.0.5:4647
  - fires: false
    log: |
      [ERROR] client.rpc: error performing RPC to server: error="rpc error: Permission denied" rpc=ServiceRegistration.DeleteByID server=10.8.0.5:4647
---
id: acl-ui-probe-notice
title: The web UI looked up a token that it does not have
severity: info
per: node
when: acl_ui_probe
cause: >-
  The UI asks for its own token's policies whenever it is opened. The request fails when nobody has signed in or ACLs
  are off, and the page works all the same.
fix: Nothing.
references:
  - https://github.com/hashicorp/nomad/issues/13847
tests:
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/acl/token/self error="acl token lookup failed: missing secret id" code=500
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/acl/token/self error="No cluster leader" code=500
