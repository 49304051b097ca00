# What a client logs as tasks start and stop normally.
id: task-stats-noise
title: Resource statistics stopped with their task
severity: info
per: node
when: >-
  has("error receiving stream from Stats executor RPC", "failed to receive Stats executor RPC stream",
  "failed to start stats collection for task", "stats collection hasn't started yet",
  "error collecting stats from container", "error fetching stats of task",
  "error receiving stream from TaskStats driver RPC", "failed to decode stats from RPC",
  "executor: error collecting stats", "unable to initialize stats")
cause: >-
  The client polls each task for its CPU and memory use. The poll fails when the task has only just started or has
  ended.
fix: Nothing to do. If the task stopped unexpectedly, its events say why.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.exec.executor: error receiving stream from Stats executor RPC, closing stream: alloc_id=9d722b69-d5b0-5a36-686d-e3c0ad9fa9a9 error="rpc error: code = Unavailable desc = transport is closing"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=9d722b69-d5b0-5a36-686d-e3c0ad9fa9a9 task=mailer type=Started msg="Task started by client"'
  - fires: true
    log: '[ERROR] client.driver_mgr.podman: error receiving stream from TaskStats driver RPC, closing stream: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="context canceled"'
---
id: task-log-pipe-noise
title: A log pipe closed as its task ended
severity: info
per: node
when: >-
  has("failed to read from log fifo", "read-side of process output pipe", "logmon shutdown while making request",
  "failed to reattach to logmon process", "error encountered while scanning stdout",
  "failed to ping plugin process during reattach", "stdio service not available", "stdio service unavailable",
  "error copying stdio data", "failed to stop docker logger process") || (has("reading plugin stderr") &&
  has("file already closed")) || (has("failed to start logmon") && has("plugin is shut down",
  "the client connection is closing"))
cause: >-
  A task's log pipes close when it exits, and its logmon process ends with it or with the host. The client starts a new
  logmon when it needs one.
fix: Nothing to do, unless the logs of a running task stay empty.
tests:
  - fires: true
    log: '[WARN]  client.alloc_runner.task_runner.task_hook.logmon: failed to read from log fifo: alloc_id=9603548d-f729-8c20-0f7b-bf05c23ee70a error="read cart.stdout.fifo: file already closed"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.logmon.rotator: error creating next file: alloc_id=9603548d-f729-8c20-0f7b-bf05c23ee70a'
  - fires: true
    log: '[ERROR] client.driver_mgr.exec.executor: error encountered while scanning stdout: error="read |0: file already closed"'
  - fires: true
    log: '[WARN]  client.driver_mgr.exec.executor.stdio: stdio service not available, stdout/stderr syncing unavailable'
---
id: task-env-noise
title: Some variables are not available for interpolation
severity: info
per: node
when: has("some environment variables not available for rendering")
cause: >-
  Two variable or metadata names clash as keys, such as `a.b` and `a.b.c`, so one cannot be used as `${…}` in the
  driver's config. The task's environment has both.
fix: 'Nothing to do, unless the config needs one: write it as `${env["a.b"]}`.'
tests:
  - fires: true
    log: '[WARN]  client.alloc_runner.task_runner: some environment variables not available for rendering: alloc_id=0d4ebda7-4b46-aeae-4341-2282226fb1bd task=cart keys=log.level'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=0d4ebda7-4b46-aeae-4341-2282226fb1bd task=thumbs type=Started msg="Task started by client"'
---
id: task-late-event-noise
title: An update or event came for an allocation that is gone
severity: info
per: node
when: >-
  has("no handler registered for event", "cannot remove nonexistent alloc", "cannot update nonexistent alloc",
  "couldn't find task to kill", "received stale alloc; retrying", "dropping update to terminal alloc",
  "Policies could not be resolved for claims", "error stopping Consul proxy", "error stopping Consul HTTP proxy") ||
  has("error authenticating built API request") && has("allocation is terminal")
cause: >-
  A driver, a server or a hook was a step behind the stop or garbage collection of an allocation. Nomad drops or retries
  the message.
fix: >-
  Nothing, unless it repeats for an allocation that should be running.
tests:
  - fires: true
    log: '[WARN]  client: cannot remove nonexistent alloc: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="alloc not found"'
  - fires: false
    log: '[INFO]  client.gc: marking allocation for GC: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
  - fires: true
    log: |
      [ERROR] http: error authenticating built API request: error="allocation is terminal" url=/v1/var/nomad/jobs/ledger method=GET
---
id: task-sandbox-noise
title: The artifact sandbox lacks a kernel feature or an optional path
severity: info
per: node
when: >-
  has("landlock setup failed to stat path", "failed to fingerprint kernel landlock")
cause: >-
  Downloads run under Landlock where the kernel has it. Without it, or without a path that would have been allowed, they
  still run.
fix: >-
  Nothing. The `exec2` driver does need Landlock: check that `/sys/kernel/security/lsm` lists it.
tests:
  - fires: true
    log: '[WARN]  client.fingerprint_mgr.landlock: failed to fingerprint kernel landlock feature: error="function not implemented"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr: detected fingerprints: node_attrs=["landlock"]'
