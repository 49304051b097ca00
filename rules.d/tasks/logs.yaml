# logmon, the helper process that writes each task's output to its log files.
id: task-logmon-start-failed
title: The log collector (logmon) of a task could not start
severity: critical
per: alloc
when: >-
  has("failed to launch logmon process", "failed to start logmon", "hook \"logmon\" failed", "Task hook failed: logmon",
  "logmon: rpc error: code = Unavailable desc = transport is closing",
  "logmon: rpc error: code = Unavailable desc = connection error", "logmon: Unrecognized remote plugin") &&
  !has("plugin is shut down", "the client connection is closing", "context canceled")
unless: {when: agent_stopping, per: node, within: 1m}
explains: [task-prestart-failed]
cause: >-
  Nomad runs a `nomad logmon` process for each task, and does not start the task without it. It fails when the nomad
  binary was replaced or removed under the running agent, when the host is short of memory, processes or file
  descriptors, or when it cannot create its files.
fix: >-
  Restart the Nomad agent if its binary was upgraded. Otherwise check free memory, the unit's `LimitNOFILE` and
  `TasksMax`, and that the agent can write to the allocation's `alloc/logs` and to the temporary directory. If logmon
  died between restarts of the task, replace the allocation with `nomad alloc stop`, and upgrade an old Nomad.
references:
  - https://github.com/hashicorp/nomad/issues/5574
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=48ab7cdf-682f-6656-e744-3563cd002eea task=mailer error="prestart hook \"logmon\" failed: fork/exec /usr/bin/nomad (deleted): no such file or directory"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner.task_hook: failed to start logmon: alloc_id=48ab7cdf-682f-6656-e744-3563cd002eea task=cart error="plugin is shut down"'
  - fires: true
    log: |
      2 minutes | Task hook failed | logmon: rpc error: code = Unavailable desc = transport is closing
---
id: task-logmon-write-failed
title: A task's logs cannot be written
severity: warning
per: alloc
when: >-
  has("failed to create FIFO", "error creating next file", "failed to create stdout: ", "failed to create stderr: ",
  "Unable to open stdout fifo", "fifo accessible", "failed to create stdout logfile", "failed to create stderr logfile")
  || (has("error writing to file", "failed to open fifo") && has("logmon", "rotator"))
explains: [task-logmon-start-failed, exec-launch-failed]
cause: >-
  logmon could not create or write the task's log file or FIFO. Output is lost, and a task blocks once its pipe is full.
  The disk is full, the directory was removed, or its permissions or file system do not allow it.
fix: >-
  Check space, inodes and permissions under the client's `alloc_dir` (`df -h`, `df -i`). Lower `max_files` and
  `max_file_size` in the task's `logs` block if logs fill the disk, then restart the task. On Windows a missing or
  denied pipe is a race with logmon's start or restart: upgrade Nomad, allow the task to be rescheduled, or set `logs {
  disabled = true }`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.logmon.rotator: error creating next file: alloc_id=2c1ae525-0d6e-1079-635f-0ce0ff574598 task=cart error="open cart.stdout.4: permission denied"'
  - fires: false
    log: '[DEBUG] client.alloc_runner.task_runner.task_hook.logmon: opening fifo: alloc_id=2c1ae525-0d6e-1079-635f-0ce0ff574598 task=cart'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=71ed6862-0b2e-47c3-8649-b10c5c55e384 task=cart error="failed to launch command with executor: failed to create stdout: open //./pipe/cart-71be02c4.stdout: The system cannot find the file specified."'
---
id: task-log-purge-failed
title: A task's old log files are not being removed
severity: warning
per: alloc
when: >-
  has("error extracting file index", "error getting directory listing", "error removing file") && has("logmon",
  "rotator") && !has("no such file")
capture:
  error: fields.error
fallback: true
for: 1m
cause: >-
  After each rotation the log collector lists `alloc/logs` and deletes the files beyond `max_files`. It met a file that
  it cannot delete, or one that starts like its own and does not end in a number: {{error|see the evidence}}
fix: >-
  Keep other tools, such as logrotate and editors, out of `alloc/logs`, and remove what they left. On Windows, a log
  shipper that holds a file open blocks its deletion.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.logmon.rotator: error extracting file index: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart error="parsing 0.gz: invalid syntax"'
  - fires: false
    log: '[ERROR] cache: error removing file: error=busy'
