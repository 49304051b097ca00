# The state that an agent keeps on disk.
id: agent-state-corrupt
title: The client cannot restore its saved state
severity: critical
per: node
fallback: true
when: >-
  has("unable to start due to corrupt state", "client: failed to restore state", "failed to upgrade state database",
  "Corrupt state is often caused by a bug") && !has("for alloc") || agent_start_error && has("failed to restore state",
  "failed to open state database") || has("failed to read allocation state: ")
explains: [agent-start-failed]
cause: >-
  `client/state.db` cannot be read back. It is usually corrupt after a power loss or a full disk.
fix: >-
  Stop the agent and any tasks that it left running. Move `client/state.db` and the `alloc` folder out of the
  `data_dir`, and start it again; the servers will place the work anew. Keep `client-id` and `secret-id`, so that it
  stays the same node.
tests:
  - fires: true
    log: |
      [ERROR] client: failed to restore state: error="failed to decode alloc: EOF"
  - fires: false
    log: |
      [INFO]  client: using state directory: state_dir=/srv/nomad/client
  - fires: true
    log: '* failed to read allocation state: failed to read alloc runner alloc state: no data at key alloc'
  - fires: true
    log: |
      [ERR] client: failed to restore state for alloc 7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35: failed to read allocation state: failed to decode data into passed object: EOF
---
id: agent-database-corrupt
title: The agent's BoltDB file is corrupt
severity: critical
per: node
when: >-
  has("invalid freelist page", "freepages: failed to get all reachable pages", "invalid page type: ", "panic: page ",
  "Page expected to be: ") || has("invalid database", "checksum error", "file size too small", "version mismatch") &&
  (agent_start_error || has("failed to open state database", "Failed to start Raft")) && !has("plugin") ||
  has("panic: ", "fatal error: ") && has("bbolt.(*", "boltdb/bolt.(*") && extract(text,
  `\[running\]:\s+(?:(?:runtime|panic)\S*\(.*\s+\S+ ?\S*\s+)*\S*(bolt)`) != ""
explains: [agent-start-failed, agent-panic, agent-state-corrupt, agent-nil-pointer]
cause: >-
  A database in the data directory is damaged: `client/state.db` on a client, or `raft/raft.db` on a server. A power
  loss, a full disk or failing storage does this, and every start will fail in the same way.
fix: >-
  On a client, stop leftover tasks and move `state.db` aside. On a server whose peers have a leader, move its data
  directory aside and let it rejoin; for the only server, restore a snapshot. Check the disk with `dmesg`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start Raft: invalid database
  - fires: true
    log: |
      panic: invalid freelist page: 9, page type is leaf
  - fires: false
    log: |
      FATAL: invalid database name "cart"
---
id: agent-state-newer
title: The client's state was written by a newer version
severity: critical
per: node
when: has("incompatible state version")
explains: [agent-state-corrupt]
cause: The schema of `client/state.db` is one that this binary does not know. Nomad does not support downgrades.
fix: Go back to the newer version. To downgrade all the same, drain the node and remove its `data_dir` first.
tests:
  - fires: true
    log: |
      ==> Error starting agent: client setup failed: failed to upgrade state database: incompatible state version. expected "3" but found "4"
  - fires: false
    log: |
      [INFO]  client: upgraded state database
---
id: agent-state-write-failed
title: The client cannot save its state
severity: warning
per: node
fallback: true
when: >-
  has("error persisting task state", "error saving alloc state", "error persisting updated alloc locally",
  "client: error saving state", "client: failed to save state", "could not write node registration",
  "error saving client identity", "Failed to update snapshot", "error storing deployment status",
  "error storing acknowledged allocation status", "error persisting local task state", "error persisting event",
  "unable to update tokens in state", "failed to set initial check status", "failed to set check status",
  "failed to purge check results", "failed to save volume in", "failed to delete volume in state",
  "error storing driver plugin reattach", "error clearing plugin reattach", "failed to delete allocation state",
  "failed to delete allocation bucket", "initial save state for alloc", "error persisting alloc ",
  "failed to destroy state for alloc") && !has("database not open")
unless:
  - {when: agent_stopping, per: node, within: 1m}
explains: [task-restore-failed]
cause: >-
  A write to the data directory failed, so after a restart the agent may not know its running tasks. The disk is full,
  read-only or failing.
fix: >-
  Check `df`, `df -i` and `dmesg` for the file system of `data_dir`, and free space or replace the disk before the agent
  restarts.
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.task_runner: error persisting task state: error="write /srv/nomad/client/state.db: bad file descriptor"
  - fires: false
    log: |
      [ERROR] client.alloc_runner.task_runner: error persisting task state: error="database not open"
  - fires: true
    log: '[ERROR] client.alloc_runner: error storing deployment status: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="write state.db: bad file descriptor"'
---
id: agent-state-entry-dropped
title: The client dropped saved state that it could not upgrade
severity: warning
per: node
when: has("due to error while upgrading state")
explains: [task-restore-failed]
cause: >-
  An allocation's record from the older version could not be converted, so the client has forgotten it. Its tasks may
  still run, unmanaged.
fix: >-
  Look for leftover processes or containers of that allocation, and stop them. Drain nodes before an upgrade across
  several versions.
tests:
  - fires: true
    log: |
      [ERROR] client: dropping invalid allocation due to error while upgrading state: error="missing alloc bucket"
  - fires: false
    log: |
      [INFO]  client: upgraded state database
---
id: agent-raft-store-failed
title: The server cannot open its Raft store
severity: critical
per: node
fallback: true
when: has("Failed to start Raft")
explains: [agent-start-failed]
cause: The server could not open or replay what is in its `raft` folder, and exits. The end of the error says why.
fix: >-
  Check that folder's ownership and free space, and that no other agent uses it. If the data is damaged and the other
  servers have a leader, move the data directory aside and let this one rejoin.
tests:
  - fires: true
    log: |
      [ERROR] nomad: failed to start Raft: error="failed to load current term: unexpected EOF"
  - fires: false
    log: |
      [INFO]  nomad: setting up raft bolt store: no_freelist_sync=false
---
id: agent-raft-backend-changed
title: The server's Raft log is in another format than configured
severity: critical
per: node
when: has("existing BoltDB raft store found")
explains: [agent-raft-store-failed, agent-start-failed]
cause: >-
  The configuration asks for the WAL log store, but the data directory holds a BoltDB one. The server will not start on
  an empty log.
fix: >-
  With the server stopped, run the `nomad operator raft migrate-backend` command that the error gives, one server at a
  time. Or set the log store back to BoltDB. Do not delete `raft.db`.
tests:
  - fires: true
    log: |
      ==> Error starting agent: server setup failed: Failed to start Raft: existing BoltDB raft store found at /srv/nomad/server/raft/raft.db
  - fires: false
    log: |
      [INFO]  nomad: setting up raft bolt store: no_freelist_sync=false
