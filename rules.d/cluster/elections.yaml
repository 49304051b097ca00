# Raft leadership, in Nomad and Consul alike.
id: raft-no-leader
title: The servers have no leader
severity: critical
per: cluster
fallback: true
when: has("No cluster leader") && level != "debug" && level != "trace"
for: 30s
clear:
  - {when: leader_known, per: cluster}
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [template-nomad-query-failed, template-consul-query-failed, consul-dns-query-failed, rpc-failed,
  client-heartbeat-failed, client-registration-failed, client-no-servers, cli-request-failed, scheduler-worker-failed,
  job-periodic-launch-failed, drain-failed, consul-anti-entropy-failed, consul-sync-failed, template-failed,
  consul-discovery-failed, connect-proxy-watch-failed, task-poststart-failed, task-setup-failed, task-prestart-failed,
  task-service-left-registered, agent-acl-cache-stale, agent-http-request-failed, raft-apply-failed,
  keyring-replication-slow, keyring-rotation-failed, raft-gc-failed, deployment-update-failed, raft-leave-failed,
  raft-leadership-transfer-failed, cli-snapshot-failed, task-update-failed, task-cleanup-failed,
  agent-self-drain-failed, client-consul-lookup-failed]
cause: >-
  Without a Raft leader nothing can be written: no job is scheduled and no heartbeat is recorded, though running tasks
  go on. A leader needs a quorum, which is a majority of the voting servers. A few seconds of this are normal at a start
  or an election.
fix: >-
  Compare `nomad server members` with `nomad operator raft list-peers -stale` (or `consul members` and `consul operator
  raft list-peers -stale`). Start the servers that are down, and check that they reach each other on 4647 and 4648
  (Consul: 8300 and 8301). A new cluster waits for `bootstrap_expect` servers to join. If a majority is gone for good,
  recover with `peers.json`.
tests:
  - fires: true
    log: |
      +0s [ERROR] worker: failed to dequeue evaluation: error="No cluster leader"
      +40s [ERROR] worker: failed to dequeue evaluation: error="No cluster leader"
    status: active
  - fires: true
    log: |
      Error querying jobs: Unexpected response code: 500 (No cluster leader)
  - fires: false
    log: |
      +0s [ERROR] agent: Coordinate update error: error="No cluster leader"
      +4s [INFO]  agent.server: New leader elected: payload=oak
---
id: raft-no-quorum
title: The servers cannot elect a leader, because they have lost quorum
severity: critical
per: cluster
fallback: true
signals:
  timeouts:
    when: has("Election timeout reached")
  votes:
    when: has("failed to make requestVote RPC")
    capture:
      peer: extract(text, `([\w.-]+:\d{4,5})`)
within: 2m
fire: timeouts >= 2 || votes >= 6
suspect: timeouts >= 1 || votes >= 6 || distinct(votes, "peer") >= 2
for: 15s
quiet: 1m
clear:
  - when: leader_elected || has("entering follower state")
unless:
  - {when: server_stopping, per: cluster, within: 15s}
  - {when: leader_elected, per: cluster, within: 2s}
explains: [raft-leader-churn, raft-no-leader, raft-leadership-lost, raft-peer-unreachable, raft-vote-rejected,
  gossip-member-failed, rpc-server-unreachable, rpc-connection-lost]
cause: >-
  Elections time out because a candidate cannot get votes from a majority of the peers in its Raft configuration. Those
  servers are down, stalled by CPU or disk, or cut off by the network, or the configuration still lists old addresses.
fix: >-
  See who is expected to vote with `nomad operator raft list-peers -stale` (or `consul operator …`). Restart the missing
  servers with their data and addresses, and check the firewall on 4647 (Consul: 8300). If they are gone or their IP
  addresses changed, stop all servers, list the live ones in `raft/peers.json` under the data directory, and start them:
  this is the outage recovery.
tests:
  - fires: true
    log: |
      +0s [ERROR] nomad.raft: failed to make requestVote RPC: target="{Voter 5d1c 10.8.0.2:4647}" error="dial tcp 10.8.0.2:4647: connect: no route to host"
      +2s [WARN]  nomad.raft: Election timeout reached, restarting election
      +4s [WARN]  nomad.raft: Election timeout reached, restarting election
      +9s [ERROR] worker: failed to dequeue evaluation: error="No cluster leader"
      +25s [WARN]  nomad.raft: Election timeout reached, restarting election
    status: active
    caused_by: ""
  - fires: false
    log: |
      +0s [ERROR] nomad.raft: failed to make requestVote RPC: target="{Voter 5d1c 10.8.0.2:4647}" error="dial tcp 10.8.0.2:4647: connect: connection refused"
      +2s [WARN]  nomad.raft: Election timeout reached, restarting election
      +3s [INFO]  nomad: cluster leadership acquired
---
id: raft-not-bootstrapped
title: A server is in no Raft configuration, and waits to be bootstrapped or added
severity: critical
per: cluster
when: >-
  has("no known peers, aborting election", "not part of stable configuration, aborting election",
  "not part of a stable configuration", "EnableSingleNode disabled, and no known peers")
capture:
  program: >-
    source == "nomad" ? "nomad" : "other"
by: program
for: 30s
sticky: true
# The line is logged once, so Consul's progress must not end Nomad's wait.
clear:
  - when: source == "nomad" && raft_joined
  - when: source != "nomad" && raft_joined
    capture: {program: '"other"'}
unless:
  - {when: agent_stopping, per: node, within: 1m}
explains: [raft-no-leader]
cause: >-
  The server has no Raft peers, or is not a voter among them, so it starts no election. Fewer servers than
  `bootstrap_expect` have joined it over gossip, or the cluster has removed it. It is normal until the last server of a
  new cluster is up.
fix: >-
  Check that `nomad server members` (or `consul members`) lists as many live servers of this region as
  `bootstrap_expect`. If not, mend `retry_join`, the advertised addresses and the gossip port, or lower
  `bootstrap_expect`. If the others hold Raft data but have no leader, they will not bootstrap again: recover them with
  `peers.json`.
tests:
  - fires: true
    log: |
      [WARN]  nomad.raft: no known peers, aborting election
  - fires: false
    log: |
      +0s [WARN]  nomad.raft: no known peers, aborting election
      +6s [INFO]  nomad: found expected number of peers, attempting to bootstrap cluster...: peers=10.8.0.1:4647,10.8.0.2:4647
  - fires: true
    log: |
      +0s [WARN]  nomad.raft: no known peers, aborting election
      +6s [INFO]  agent.server: New leader elected: payload=oak
---
id: raft-bootstrap-conflict
title: The servers disagree on how to bootstrap
severity: critical
per: cluster
when: >-
  has("has a conflicting expect value", "has bootstrap mode. Expect disabled", "existing peer is in bootstrap mode",
  "are both in bootstrap mode")
explains: [raft-not-bootstrapped, raft-no-leader, raft-leader-churn, raft-vote-rejected]
cause: >-
  The servers have different values of `bootstrap_expect`, or more than one is in bootstrap mode (`bootstrap_expect =
  1`). They then form no cluster, or each leads one of its own.
fix: >-
  Set the same `bootstrap_expect`, normally 3 or 5, on every server, and restart them. A server that has already elected
  itself holds a separate history: stop it and clear its data directory before it joins the others.
tests:
  - fires: true
    log: |
      [ERROR] nomad: peer has a conflicting expect value. All nodes should expect the same number: member=oak.global
  - fires: false
    log: |
      ==> WARNING: Bootstrap mode enabled! Potentially unsafe operation.
---
id: raft-bootstrap-failed
title: The servers have found each other, but cannot bootstrap
severity: critical
per: cluster
fallback: true
when: >-
  has("failed to confirm peer status", "failed to bootstrap cluster", "failed to bootstrap peers") &&
  !has("bootstrap only works on new clusters")
for: 30s
clear:
  - when: raft_joined
explains: [raft-not-bootstrapped, rpc-server-unreachable]
cause: >-
  Before the first election, each server asks the others over RPC whether they already belong to a cluster. That failed,
  so gossip works but the RPC port does not.
fix: >-
  Open port 4647 (Consul: 8300) between the servers, check the `rpc` address that each advertises, and give them all the
  same TLS settings. Then restart them.
tests:
  - fires: true
    log: |
      [ERROR] nomad: failed to confirm peer status: peer=elm.global error="rpc error: failed to get conn: dial tcp 10.8.0.2:4647: i/o timeout" retry=2s
  - fires: false
    log: |
      +0s [ERROR] nomad: failed to confirm peer status: peer=elm.global error="rpc error: EOF" retry=1s
      +2s [INFO]  nomad: found expected number of peers, attempting to bootstrap cluster...
---
id: raft-leadership-lost
title: The leader lost contact with its followers and stepped down
severity: warning
per: cluster
when: has("failed to contact quorum of nodes")
clear:
  - when: leader_elected
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [raft-no-leader, raft-peer-unreachable, raft-leader-change-errors, rpc-failed, scheduler-worker-failed]
cause: >-
  The leader heard from no majority within its lease, so it gave up leadership, and writes in flight failed. The
  followers were down or cut off by the network, or a server was stalled by a slow disk or a lack of CPU or memory.
fix: >-
  Check that the other servers were up. Then look at disk latency, CPU steal, swapping and packet loss on all of them at
  that time. Give servers fast disks and no workloads; on slow machines or links, raise `raft_multiplier`.
tests:
  - fires: true
    log: |
      [WARN]  nomad.raft: failed to contact quorum of nodes, stepping down
  - fires: false
    log: |
      +0s [WARN]  nomad.raft: failed to contact quorum of nodes, stepping down
      +3s [INFO]  nomad: cluster leadership acquired
---
id: raft-leader-churn
title: Leadership keeps changing among the servers
severity: critical
per: cluster
signals:
  lost:
    when: has("cluster leadership lost") && !has("immediately")
  brief:
    when: has("leadership immediately")
  stepped:
    when: has("failed to contact quorum of nodes")
  silent:
    when: >-
      has("heartbeat timeout reached, starting election") && extract(text, `(:\d{4})\b`) != "" ||
      has("Heartbeat timeout from") && !has("from \"\"")
    capture:
      leader: extract(text, `([\w.-]+:\d{4})\b`)
within: 10m
fire: lost >= 3 || stepped >= 3 || silent >= 6 || brief >= 1
suspect: stepped >= 2 || silent >= 3 && distinct(silent, "leader") >= 2
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [raft-leadership-lost, raft-vote-rejected]
cause: >-
  Followers keep missing the leader's Raft heartbeats and calling elections, and each election fails the writes in
  flight. The usual reason is servers that stall, from slow disk I/O, CPU starvation or memory pressure, or else latency
  and loss on the network between them.
fix: >-
  Look at disk latency, CPU steal and swapping on the servers, and at the `raft.commitTime` and
  `raft.leader.lastContact` metrics. Move workloads off the servers, avoid burstable instances and disks, and keep the
  servers of a region close together. Raising `raft_multiplier` makes elections less eager.
references:
  - https://github.com/hashicorp/nomad/issues/4330
tests:
  - fires: true
    log: |
      +0s [INFO]  nomad: cluster leadership lost
      +50s [INFO]  nomad: cluster leadership lost
      +130s [INFO]  nomad: cluster leadership lost
    status: active
  - fires: false
    log: |
      +0s [WARN]  nomad.raft: heartbeat timeout reached, starting election: last-leader-addr=10.8.0.2:4647
      +2s [INFO]  nomad: cluster leadership acquired
      +90s [INFO]  nomad: cluster leadership lost
---
id: raft-leader-setup-failed
title: A newly elected leader cannot take up its work
severity: critical
per: cluster
fallback: true
when: >-
  has("failed to establish leadership", "failed to wait for barrier", "heartbeat timer setup failed",
  "failed to revoke leadership") && !leader_changing
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [raft-leader-churn, raft-no-leader, raft-leadership-transfer-failed]
cause: >-
  After it wins an election, a server applies the outstanding log and starts the leader's services. One of these steps
  failed, so it retries or hands leadership on. The error names the step: {{error|see the evidence}}.
capture:
  error: fields.error
fix: >-
  Mend what the error names; the next leader is likely to meet it too. A timeout points to a slow disk or a long backlog
  of Raft entries on this server. If it names a periodic job, stop that job with `nomad job stop -purge`, submit it
  again, and upgrade the servers.
references:
  - https://github.com/hashicorp/nomad/issues/2829
tests:
  - fires: true
    log: |
      [ERROR] nomad: failed to establish leadership: error="failed to get periodic jobs: index missing"
  - fires: false
    log: |
      [ERROR] nomad: failed to wait for barrier: error="node is not the leader"
  - fires: true
    log: '[ERROR] nomad: heartbeat timer setup failed: error="bad index"'
---
id: raft-vote-rejected
title: A server keeps calling elections that the others reject
severity: warning
per: cluster
signals:
  rejected:
    when: >-
      has("vote request since we have a leader", "vote request since our last") || has("Rejecting vote request from",
      "Rejecting vote from") && has("since")
    capture:
      peer: extract(text, `([\w.-]+:\d{4,5})`)
within: 2m
fire: rejected >= 8
suspect: rejected >= 3
for: 30s
clear:
  - when: leader_elected || raft_peer_back
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
cause: >-
  The server at {{peer|the address shown}} does not hear the leader, or its log is behind, while the others are content.
  Traffic to it is blocked one way, or it is stalling. A few of these are normal at an election.
fix: >-
  Check that the leader can reach that server's advertised RPC address, and look at its load. If it is no longer meant
  to be a member, stop it.
tests:
  - fires: true
    log: |
      +0s [WARN]  nomad.raft: rejecting vote request since we have a leader: from=10.8.0.3:4647 leader=10.8.0.1:4647
      +2s [WARN]  nomad.raft: rejecting vote request since we have a leader: from=10.8.0.3:4647 leader=10.8.0.1:4647
      +4s [WARN]  nomad.raft: rejecting vote request since we have a leader: from=10.8.0.3:4647 leader=10.8.0.1:4647
    captures: {peer: "10.8.0.3:4647"}
  - fires: false
    log: |
      [WARN]  nomad.raft: rejecting pre-vote request since we have a leader: from=10.8.0.3:4647 leader=10.8.0.1:4647
---
id: raft-removed-server-votes
title: A server that is not a voter in the Raft configuration asks for votes
severity: warning
per: cluster
when: has("vote request since node is not in configuration", "vote request since node is not a voter")
capture:
  peer: extract(text, `([\w.-]+:\d{4,5})`)
for: 30s
clear:
  - when: has("added peer, starting replication")
explains: [raft-no-quorum, raft-vote-rejected, raft-leader-churn]
cause: >-
  The cluster has removed or demoted the server at {{peer|the address shown}}, or knows it under another ID, but its own
  copy of the configuration still makes it a voter. The others refuse it.
fix: >-
  Compare `nomad operator raft list-peers -stale` on each server. If there is a leader, stop that server, clear its data
  directory and let it rejoin. If there is none, give every server the same `peers.json`.
tests:
  - fires: true
    log: |
      [WARN]  nomad.raft: rejecting vote request since node is not in configuration: from=10.8.0.3:4647
  - fires: false
    log: |
      [WARN]  nomad.raft: rejecting vote request since we have a leader: from=10.8.0.3:4647
---
id: raft-leader-change-errors
title: Requests keep reaching a server that is not ready to lead
severity: warning
per: cluster
signals:
  refused:
    when: leader_changing && level != "debug" && level != "trace"
within: 2m
fire: refused >= 5
suspect: "false"
for: 45s
quiet: 25s
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [scheduler-worker-failed, cli-request-failed]
cause: >-
  Calls fail like this for a moment whenever leadership moves. Here they went on, so leadership is moving again and
  again, or the new leader has not finished starting.
fix: >-
  Read the leader's log for `failed to establish leadership` and for repeated elections, and check its disk and CPU. If
  one leader stays in place and evaluations stay pending, restart it to force an election.
references:
  - https://github.com/hashicorp/nomad/issues/1428
  - https://github.com/hashicorp/nomad/issues/3333
tests:
  - fires: true
    log: |
      +0s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +1s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +2s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +4s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +8s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +28s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +48s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
      +58s [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
    status: active
  - fires: false
    log: |
      [ERROR] worker: failed to dequeue evaluation: error="rpc error: eval broker disabled"
