# Raft's log and snapshots.
id: raft-overloaded
title: The leader cannot commit writes as fast as they come
severity: critical
per: cluster
when: has("timed out enqueuing operation")
explains: [raft-leader-churn, raft-leader-setup-failed, rpc-failed, client-heartbeat-failed, scheduler-worker-failed,
  scheduler-behind-raft, cli-request-failed, raft-apply-failed, raft-lock-expiry-failed]
cause: >-
  A write waited too long to enter the Raft log. The servers' disks are too slow for the load, or something floods them
  with writes, such as flapping nodes or a storm of evaluations.
fix: >-
  Check disk latency on the servers, and the `raft.apply` and `raft.commitTime` metrics. Find and stop the source of the
  writes, or move the data directory to faster storage.
tests:
  - fires: true
    log: |
      [ERROR] nomad.client: alloc update failed: error="timed out enqueuing operation"
  - fires: false
    log: |
      [ERROR] nomad.client: alloc update failed: error="node is not the leader"
---
id: raft-entry-large
title: An unusually large entry was written to Raft
severity: warning
per: cluster
when: has("attempting to apply large raft entry")
explains: [raft-overloaded, raft-leader-churn]
cause: >-
  The entry is over 1 MiB. It holds up heartbeats while it is written and replicated, which can cost the leader its
  lease.
fix: >-
  Look for a job with very large templates or payloads, or one plan that touches thousands of allocations. Move big
  files to artifacts, and split big jobs.
tests:
  - fires: true
    log: |
      [WARN]  nomad: attempting to apply large raft entry: raft_type=8 bytes=4200311
  - fires: false
    log: |
      [DEBUG] nomad.raft: applied entry: bytes=420
---
id: raft-write-failed
title: A server cannot write its Raft log
severity: critical
per: node
fallback: true
when: >-
  has("failed to commit logs", "failed to append to logs", "failed to save current term", "failed to persist vote",
  "failed to clear log suffix", "raft: failed to remove old logs", "raft: failed to reset logs",
  "raft: failed to append entry", "failed to stage commit index")
explains: [raft-leader-churn, raft-peer-unreachable, agent-panic, rpc-failed, raft-apply-failed,
  raft-lock-expiry-failed]
cause: >-
  The log store refused a write, so this server can neither lead nor follow. The disk under its data directory is full,
  read-only or failing.
fix: >-
  Check `df` and `dmesg` for that file system, free space or replace the disk, and restart the server. If the store is
  damaged and the others have a leader, clear this server's data directory and let it rejoin.
tests:
  - fires: true
    log: |
      [ERROR] nomad.raft: failed to commit logs: error="database not open"
  - fires: false
    log: |
      [WARN]  nomad.raft: clearing log suffix: from=41 to=42
  - fires: true
    log: '[ERROR] nomad.raft: failed to remove old logs: error="bad file descriptor"'
---
id: raft-snapshot-failed
title: A server cannot take Raft snapshots
severity: warning
per: node
fallback: true
when: >-
  has("failed to take snapshot", "failed to scan snapshot directory", "failed to compact logs",
  "failed to create snapshot", "failed to reap snapshot", "snapshot path not accessible",
  "failed to make snapshot directly", "snapshot: failed to finalize snapshot", "failed to move snapshot into place",
  "failed to open snapshot parent", "failed syncing parent directory", "snapshot: failed to write metadata",
  "snapshot: failed to create state file", "raft: failed to list snapshots") && !has("nothing new to snapshot",
  "wait until the configuration entry")
explains: [agent-start-failed]
cause: >-
  Without snapshots the Raft log is never cut, so `raft.db` grows and restarts get slower. The `raft/snapshots` folder
  is missing, not writable or out of disk space.
fix: >-
  Check that folder under the data directory: that it exists, who owns it, and that there is room for three snapshots.
  Keep `data_dir` out of `/tmp`, where cleaners delete files.
tests:
  - fires: true
    log: |
      [ERROR] nomad.raft: failed to take snapshot: error="failed to persist snapshot: short write"
  - fires: false
    log: |
      [ERROR] nomad.raft: failed to take snapshot: error="nothing new to snapshot"
  - fires: true
    log: '[ERROR] snapshot: failed to move snapshot into place: error="rename 4-90.tmp 4-90: Access is denied."'
---
id: raft-snapshot-transfer-failed
title: A follower cannot catch up from the leader's snapshot
severity: critical
per: cluster
fallback: true
when: >-
  has("failed to install snapshot", "failed to send snapshot to", "failed to copy snapshot",
  "failed to receive whole snapshot", "installSnapshot rejected to") || has("raft: InstallSnapshot to") &&
  has("rejected")
clear:
  - when: has("pipelining replication")
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [raft-log-missing, scheduler-behind-raft, raft-peer-unreachable]
cause: >-
  The follower is so far behind that it needs a whole snapshot, and the transfer broke off. The state is large, or the
  follower's disk or network is slow, or it went away meanwhile.
fix: >-
  Check the follower's log, memory and free disk space. If it installs one snapshot after another, raise
  `raft_trailing_logs` on the leader so that the log outlasts a restore. `nomad system gc` makes the state smaller.
tests:
  - fires: true
    log: |
      [ERROR] nomad.raft: failed to send snapshot to: peer="{Nonvoter 5d1c 10.8.0.2:4647}" error="write tcp 10.8.0.1:50112->10.8.0.2:4647: i/o timeout"
  - fires: false
    log: |
      [INFO]  nomad.raft: Installed remote snapshot
---
id: raft-snapshot-loop
title: A follower installs one snapshot after another
severity: critical
per: node
signals:
  installed:
    when: has("Installed remote snapshot")
within: 30m
fire: installed >= 3
suspect: "false"
explains: [scheduler-behind-raft, raft-snapshot-transfer-failed]
cause: >-
  By the time it has restored a snapshot, the leader has already discarded the log entries that follow it, so the
  follower never catches up.
fix: >-
  Raise `raft_trailing_logs` on the leader until the log covers the time of a restore, and reload it. Reduce the rate of
  writes, or give the follower a faster disk.
tests:
  - fires: true
    log: |
      +0s [INFO]  agent.server.raft: Installed remote snapshot
      +200s [INFO]  agent.server.raft: Installed remote snapshot
      +410s [INFO]  agent.server.raft: Installed remote snapshot
  - fires: false
    log: |
      [INFO]  agent.server.raft: Installed remote snapshot
---
id: raft-snapshot-restore-failed
title: A server cannot restore its Raft snapshot
severity: critical
per: node
when: >-
  has("failed to restore snapshot", "failed to load any existing snapshots",
  "failed to restore any of the available snapshots", "Unrecognized snapshot type", "snapshot version not supported",
  "raft: failed to open snapshot", "failed to get meta data to open snapshot") || has("CRC checksum failed",
  "CRC mismatch") && has("snapshot")
explains: [agent-start-failed, agent-panic, raft-snapshot-transfer-failed, raft-no-quorum]
cause: >-
  The snapshot is corrupt, or holds data that this binary cannot read: it was written by a newer version or by the
  Enterprise edition. Downgrades are not supported.
fix: >-
  Run the version that wrote it, or upgrade. For a damaged snapshot, if the other servers have a leader, move this one's
  data directory aside and let it rejoin. Otherwise restore a backup with `nomad operator snapshot restore`, or
  `consul snapshot restore` for Consul.
tests:
  - fires: true
    log: |
      [ERROR] nomad.raft: failed to restore snapshot: id=4-9120-1700000 error="Unrecognized snapshot type: 31"
  - fires: false
    log: |
      [INFO]  nomad.raft: restored from snapshot: id=4-9120-1700000
  - fires: true
    log: '[ERROR] nomad.raft: failed to open snapshot: id=4-90-1700 error="open meta.json: no such file or directory"'
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start Raft: recovery failed: failed to restore any of the available snapshots
  - fires: true
    log: |
      [ERROR] agent: Error starting agent: error="Failed to start Consul server: Failed to start Raft: recovery failed: failed to restore any of the available snapshots"
---
id: raft-log-corrupt
title: A server's Raft log is damaged
severity: critical
per: node
when: >-
  has("failed to get last log at index", "failed to find last log", "WAL indices are not monotonic", "WAL is corrupt",
  "verification checksum FAILED", "panic: log not found") || has("failed to get log at index") && (agent_start_error ||
  has("Failed to start Raft"))
explains: [agent-start-failed, agent-panic, raft-log-missing, raft-no-quorum]
cause: >-
  An entry that the log store should hold is missing or unreadable, as after a power loss, a full disk or a partial copy
  of the data directory.
fix: >-
  If the other servers have a leader, stop this one, move its data directory aside, and let it rejoin. For the only
  server, start afresh and run `nomad operator snapshot restore` with a backup.
tests:
  - fires: true
    log: |
      panic: log not found
  - fires: false
    log: |
      [WARN]  nomad.raft: failed to get previous log: previous-index=1 last-index=0 error="log not found"
  - fires: false
    log: |
      2019/03/04 10:00:00 [ERR] raft: Failed to get log at index 9120: log not found
---
id: raft-log-missing
title: Raft keeps asking for log entries that are gone
severity: warning
per: node
signals:
  missing:
    when: >-
      has("raft: failed to get log", "failed to get previous log")
within: 5m
fire: missing >= 10
suspect: missing >= 5
for: 1m
clear:
  - when: has("pipelining replication", "Installed remote snapshot")
cause: >-
  Once or twice is normal when a server joins. Repeated, it means that a follower is not catching up, or that the log
  store has a gap.
fix: >-
  Find the follower that lags in `nomad operator autopilot health`. If it does not recover, stop it, move its data
  directory aside, and let it rejoin.
tests:
  - fires: true
    log: |
      [ERROR] nomad.raft: failed to get log: index=77 error="log not found"
      [ERROR] nomad.raft: failed to get log: index=78 error="log not found"
      [ERROR] nomad.raft: failed to get log: index=79 error="log not found"
      [ERROR] nomad.raft: failed to get log: index=80 error="log not found"
      [ERROR] nomad.raft: failed to get log: index=81 error="log not found"
  - fires: false
    log: |
      [WARN]  nomad.raft: failed to get previous log: previous-index=1 last-index=0 error="log not found"
---
id: raft-peers-file-invalid
title: Recovery from peers.json failed
severity: critical
per: node
when: >-
  has("recovery failed to parse peers.json", "failed to delete peers.json",
  "refused to recover cluster with no initial state", "Raft: recovery failed") &&
  !has("failed to restore any of the available snapshots")
explains: [consul-config-syntax, agent-start-failed, raft-server-address-changed]
cause: >-
  The server found `raft/peers.json` and could not apply it. The file is malformed or in the format of another Raft
  protocol, it cannot be deleted afterwards, or the server has no Raft data to recover.
fix: >-
  For protocol 3, write a JSON array of objects with `id` (from each server's `node-id` file), `address` (IP and RPC
  port) and `non_voter`; `raft/peers.info` has an example. Let the agent's user own the file, and remove it from servers
  with no data.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start Raft: recovery failed to parse peers.json: unexpected end of JSON input
  - fires: false
    log: |
      [INFO]  nomad: found peers.json file, recovering Raft configuration...
  - fires: false
    log: |
      ==> Error starting agent: server setup failed: Failed to start Raft: recovery failed: failed to restore any of the available snapshots
---
id: raft-apply-unknown-type
title: A server cannot apply an entry in the Raft log
severity: critical
per: node
when: >-
  has("failed to apply request: []byte", "panic: failed to decode request")
explains: [agent-panic, agent-start-failed]
cause: >-
  The log holds a kind of entry that this binary does not know, written by a newer version or by the Enterprise edition.
  The server will crash at the same entry on every start.
fix: >-
  Upgrade this server to the version and edition of the newest server that has led the cluster. Downgrades are not
  supported.
references:
  - https://github.com/hashicorp/nomad/issues/3033
tests:
  - fires: true
    log: |
      panic: failed to apply request: []byte{0x3b, 0x86, 0xa6}
  - fires: false
    log: |
      [WARN]  nomad.fsm: ignoring unknown message type, upgrade to newer version: msg_type=59
---
id: raft-state-update-failed
title: The servers' state store refuses a committed change
severity: warning
per: cluster
fallback: true
when: >-
  logger == "nomad.fsm" && level == "error" && !has("CSI", "terminal deployment", "DeleteJob failed: job not found")
capture:
  error: fields.error
for: 1m
explains: [raft-apply-failed]
cause: >-
  An entry of the Raft log could not be applied: {{error|see the evidence}}. Once, it is a request that lost a race, and
  a restarted server logs it again as it replays the log. Repeated, it points to an object left inconsistent by a bug.
fix: >-
  If it keeps naming one job, purge that job and submit it again; `nomad system reconcile summaries` mends wrong
  summaries. Look for the message in the changelog of newer versions.
tests:
  - fires: true
    log: |
      [ERROR] nomad.fsm: UpsertEvals failed: error="job summary lookup failed: index missing"
  - fires: false
    log: |
      [DEBUG] nomad.fsm: deregistered job: job=cart
  - fires: false
    log: |
      [ERROR] nomad.fsm: DeleteServiceRegistrationByID failed: error="service registration not found"
  - fires: false
    log: |
      [ERROR] nomad.fsm: deregistering job failed: error="DeleteJob failed: job not found"
