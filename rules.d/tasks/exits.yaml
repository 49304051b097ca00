# How tasks end. An exit that follows a stop or a requested restart is no failure, whatever its code.
define: task_exit_failure
when: >-
  has("Exit Code: ") && text matches `(?:Exit Code|non-zero exit code): -?[1-9]` && source != "task"
---
# Before Nomad 1.5 a client does not log task events, and only its restart decisions show a failure.
define: task_went_down
when: >-
  task_exit_failure || has("failed: Wait returned exit code", "failed to complete task '", "Restart within policy",
  "Exceeded allowed attempts", "Policy allows no restarts")
---
define: task_start_failure
when: >-
  event in ["Driver Failure", "Task hook failed", "Failed Artifact Download", "Failed Validation"] ||
  has("running driver failed", "prestart failed", "failed to start task")
---
define: task_restart_announced
when: >-
  (has("Task restarting in") && !has("Task restarting in 0s")) || (has("Restarting task \"") && has("for alloc") &&
  !has(" in 0s"))
---
define: task_told_to_stop
when: >-
  task_stopping || event == "Killing" || has("Leader Task Dead", "Main Tasks Dead", "Sibling Task Failed",
  "Waiting for shutdown delay")
---
define: task_told_to_restart
when: has("Restart Signaled")
---
id: task-exited-nonzero
title: Task {{task|process}} exited with an error
severity: warning
per: alloc
fallback: true
stderr: true
when: >-
  task_exit_failure || has("failed: Wait returned exit code", "failed to complete task '")
capture:
  code: extract(text, `(?i)exit code:? (-?\d+)`)
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
explains: [task-crash-loop, task-not-restarting, task-never-healthy, task-restarted-after-failure, task-check-refused]
cause: >-
  The task started, and then its program ended with exit code {{code}} though Nomad had not asked it to stop. The reason
  for the crash is in the program's own output, not in Nomad's log.
fix: >-
  Read its stderr with `nomad alloc logs -stderr {{alloc|ALLOC}} {{task|TASK}}`, and its stdout too, before the
  allocation is garbage-collected. Look first at what changed: arguments, environment, rendered config, credentials, or
  a dependency that it needs at start. The `restart` block decides how often Nomad tries again.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type=Terminated msg="Exit Code: 3"'
    captures: {code: "3"}
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type=Terminated msg="Exit Code: 0"'
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type=Killing msg="Sent interrupt. Waiting 5s before force killing"
      +1s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type=Terminated msg="Exit Code: 130, Signal: 2"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type="Restart Signaled" msg="Template with change_mode restart re-rendered"
      +1s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=622de236-c5d4-2332-600d-a37622243176 task=thumbs type=Terminated msg="Exit Code: 143"
  - fires: true
    log: '[ERR] client: failed to complete task ''cart'' for alloc ''7c1f0e52-9a3b-4d68-b2e7-51a0c9d4f386'': Wait failed on pid 811: exit status 1'
---
id: task-crash-loop
title: Task {{task|process}} is in a crash loop
severity: critical
per: alloc
stderr: true
signals:
  announced: {when: task_restart_announced}
  logged: {when: has("Restart within policy")}
  exited:
    when: 'task_exit_failure || has("failed: Wait returned exit code")'
    context: true
  unstarted: {when: task_start_failure, context: true}
within: 30m
fire: (exited >= 2 && (announced >= 2 || logged >= 2)) || (logged >= 2 && announced == 0 && unstarted == 0)
suspect: "false"
explains: [task-not-restarting, task-never-healthy]
cause: >-
  The task exits or fails again and again, and Nomad restarts it each time under its `restart` policy. The reason is in
  the program's own output.
fix: >-
  Read `nomad alloc logs -stderr {{alloc|ALLOC}} {{task|TASK}}`. If the loop began with a deployment, `nomad job revert`
  brings back the last good version. More restart `attempts` only hide the crash.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Terminated msg="Exit Code: 1"
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Restarting msg="Task restarting in 16.2s"
      +19s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Terminated msg="Exit Code: 1"
      +19s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Restarting msg="Task restarting in 17.9s"
    caused_by: task-exited-nonzero
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Terminated msg="Exit Code: 1"
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Restarting msg="Task restarting in 16.2s"
      +17s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ea635199-dcc1-49e6-0a39-eec0135ed1c9 task=quotes type=Started msg="Task started by client"
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=17013d9d-3786-43dd-9b7f-144ac1df44af task=cart reason="Restart within policy" delay=16.2s
      +19s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=17013d9d-3786-43dd-9b7f-144ac1df44af task=cart reason="Restart within policy" delay=17.1s
  - fires: false
    log: |
      +0s [ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=4fac38f2-614c-4834-8c7d-45d4e7256442 task=cart error="failed to reach the hypervisor"
      +0s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=4fac38f2-614c-4834-8c7d-45d4e7256442 task=cart reason="Restart within policy" delay=16.2s
      +19s [ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=4fac38f2-614c-4834-8c7d-45d4e7256442 task=cart error="failed to reach the hypervisor"
      +19s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=4fac38f2-614c-4834-8c7d-45d4e7256442 task=cart reason="Restart within policy" delay=17.1s
---
id: task-service-exits-zero
title: Task {{task|process}} exits with code 0, and is restarted as a service
severity: warning
per: alloc
signals:
  finished:
    when: >-
      (has("Exit Code: 0") && !has("Exit Message")) || (has("\" completed successfully") && has("for alloc"))
  restarted:
    when: task_restart_announced || has("Exceeded allowed attempts", "Policy allows no restarts")
    context: true
  failed:
    when: 'task_exit_failure || task_start_failure || has("healthcheck: check", "failed: Wait returned exit code")'
    context: true
within: 10m
fire: finished >= 2 && restarted >= 2 && failed == 0
suspect: finished >= 1 && restarted >= 1 && failed == 0
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [task-not-restarting, task-never-healthy]
cause: >-
  The task ends with exit code 0, but in a service or system job any exit counts as a failure and is restarted. Either
  the program forks into the background as a daemon, or it is one-off work.
fix: >-
  Keep the program in the foreground (such as `daemon off;` for nginx, or `exec` as a wrapper script's last line). For
  one-off work use `type = "batch"`, or a `lifecycle` block with `sidecar = false`. `nomad alloc logs {{alloc|ALLOC}}
  {{task|TASK}}` shows what it did before it ended.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Terminated msg="Exit Code: 0"
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Restarting msg="Task restarting in 15.4s"
      +16s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Terminated msg="Exit Code: 0"
      +16s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Restarting msg="Task restarting in 18.1s"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Terminated msg="Exit Code: 0"
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Restarting msg="Task restarting in 0s"
      +16s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Terminated msg="Exit Code: 0"
      +16s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f5a2186e-0b00-bedc-c1ce-54ef2b2f266b task=cart type=Restarting msg="Task restarting in 0s"
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ac87da7c-34af-46bb-91f8-79b4d55d8e05 task=cart type=Terminated msg="Exit Code: 0"
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ac87da7c-34af-46bb-91f8-79b4d55d8e05 task=cart type=Restarting msg="Task restarting in 15.4s"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dfa08b3b-15f6-434b-97db-c2e56f7eb469 task=cart type=Terminated msg="Exit Code: 0"
      +1s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dfa08b3b-15f6-434b-97db-c2e56f7eb469 task=cart type="Failed Artifact Download" msg="failed to download artifact"
      +1s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dfa08b3b-15f6-434b-97db-c2e56f7eb469 task=cart type=Restarting msg="Task restarting in 15.4s"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=eddb0930-4be0-43c4-95d5-5fc497fd4ad3 task=cart type=Terminated msg="Exit Code: 0, Exit Message: \"executor: error waiting on process: EOF\""
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=eddb0930-4be0-43c4-95d5-5fc497fd4ad3 task=cart type=Restarting msg="Task restarting in 15.4s"
---
id: task-exit-command-missing
title: A shell in task {{task|process}} could not find or run its command
severity: critical
per: alloc
stderr: true
when: >-
  has("Exit Code: 127", "Exit Code: 126", "returned exit code 127,", "returned exit code 126,")
capture:
  code: 'extract(text, `(?i)Exit Code:? (\d+)`)'
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
explains: [task-exited-nonzero]
cause: >-
  The task ended with exit code {{code}}. A shell or loader returns 127 when a command or shared library is not found,
  and 126 when the file is there but is not executable.
fix: >-
  `nomad alloc logs -stderr {{alloc|ALLOC}} {{task|TASK}}` names the file. Check `command`, `args` and the entrypoint
  against the PATH inside the image or chroot, the file's execute permission, and a script's shebang and line endings.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=30737284-3730-a42c-802b-38b8624dce9d task=thumbs type=Terminated msg="Exit Code: 127"'
    captures: {code: "127"}
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=30737284-3730-a42c-802b-38b8624dce9d task=thumbs type=Terminated msg="Exit Code: 12"'
  - fires: true
    log: '[INFO] client: task "cart" for alloc "7c1f0e52-9a3b-4d68-b2e7-51a0c9d4f386" failed: Wait returned exit code 127, signal 0, and error <nil>'
    captures: {code: "127"}
---
id: task-segfault
title: Task {{task|process}} crashed in native code
severity: critical
per: alloc
stderr: true
when: >-
  has("Exit Code: 139", "Exit Code: 132", "Exit Code: 134", "Exit Code: 135", "Exit Code: 136",
  "returned exit code 139,", "returned exit code 134,", "Exit Code: 3221225477", "Exit Code: -1073741819") ||
  (has("Exit Code: ") && text matches `Signal: (4|6|7|8|11)\b`)
capture:
  code: 'extract(text, `(?i)Exit Code:? (-?\d+)`)'
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
explains: [task-exited-nonzero]
cause: >-
  A signal ended the task with exit code {{code}}: 139 is a segmentation fault (SIGSEGV), 132 an illegal instruction,
  134 an abort and 135 a bus error; on Windows, 3221225477 is an access violation. The fault is in the program or a
  native library, or the build does not suit this CPU or libc.
fix: >-
  Read `nomad alloc logs -stderr {{alloc|ALLOC}} {{task|TASK}}`, and `dmesg` or `coredumpctl` on the node for the
  faulting library. If only some nodes are hit, compare their CPU flags and kernels; if a new image brought it, roll
  back.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=3bd34d75-f003-b789-581f-3d07640b5c63 task=quotes type=Terminated msg="Exit Code: 139, Signal: 11"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=3bd34d75-f003-b789-581f-3d07640b5c63 task=quotes type=Terminated msg="Exit Code: 13"'
  - fires: true
    log: '[INFO] client: task "cart" for alloc "7c1f0e52-9a3b-4d68-b2e7-51a0c9d4f386" failed: Wait returned exit code 139, signal 11, and error <nil>'
---
id: task-kernel-segfault
title: The kernel reports that {{process|a process}} crashed
severity: warning
per: node
when: '(has(": segfault at ") || has("trap invalid opcode", "general protection fault ip:")) && source != "task"'
capture:
  process: extract(text, `([\w.+-]+)\[\d+\]:? (?:segfault|trap|general)`)
explains: [task-segfault]
cause: >-
  {{process|A process}} hit a segmentation fault (segfault, exit code 139) or an instruction that this CPU lacks (exit
  code 132). The end of the kernel's line names the binary or library that was running.
fix: >-
  Get the stack from the core dump with `coredumpctl info`, and read the task's stderr. Roll back or rebuild the image
  if a new version brought the crash. Crashes of unrelated programs on one node point to its memory.
tests:
  - fires: true
    log: 'Mar  4 10:12:01 wk-3 kernel: resizer[8812]: segfault at 10 ip 00007f31c2a1b3e0 sp 00007ffd1c0a9b10 error 4 in libvips.so.42[7f31c2900000+2c1000]'
    captures: {process: resizer}
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 kernel: Code: 48 8b 47 10 c3'
---
id: task-sigkilled
title: Task {{task|process}} was killed with SIGKILL
severity: warning
per: alloc
when: >-
  (has("Exit Code: 137") || (has("Exit Code: ") && text matches `Signal: 9\b`)) && !has("OOM Killed", "OOM killer")
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
collect: {source: kernel, command: journalctl -k}
explains: [task-exited-nonzero]
cause: >-
  Exit code 137 is signal 9, and Nomad had not asked the task to stop. Most often the kernel's OOM killer ended it for
  passing its memory limit, which drivers do not always report under cgroups v2. Otherwise a person or a tool such as
  systemd-oomd killed it.
fix: >-
  Look for an out-of-memory kill at that time with `journalctl -k` on the node. If there is one, raise `memory` or
  `memory_max` in the task's `resources`, or lower its heap.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5f234693-6e12-99f9-15ef-adf02223b07b task=cart type=Terminated msg="Exit Code: 137, Signal: 9"'
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5f234693-6e12-99f9-15ef-adf02223b07b task=cart type=Killing msg="Sent interrupt. Waiting 5s before force killing"
      +5s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5f234693-6e12-99f9-15ef-adf02223b07b task=cart type=Terminated msg="Exit Code: 137, Signal: 9"
---
id: task-kill-timeout
title: A task ignored its stop signal and was force-killed
severity: warning
per: alloc
signals:
  asked:
    when: has("before force killing")
    context: true
    capture:
      timeout: extract(text, `Waiting (\S+) before force killing`)
  killed:
    when: 'has("Exit Code: 137") && !has("OOM Killed")'
within: 10m
fire: asked >= 1 && killed >= 1 && !before(killed, asked)
suspect: "false"
cause: >-
  The task was still running {{timeout|some seconds}} after Nomad's stop signal, so it got SIGKILL (exit code 137) and
  no graceful shutdown. It needs longer, or never sees the signal: a shell as PID 1 does not pass signals on.
fix: >-
  Raise the task's `kill_timeout` (the client's `max_kill_timeout` caps it, at 30s by default), and set `kill_signal` to
  one that the program handles, such as SIGTERM. In a wrapper script, start the program with `exec`.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=836b4e40-300b-61f8-8ad2-6c1e171d8d05 task=ledger type=Killing msg="Sent interrupt. Waiting 20s before force killing"
      +20s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=836b4e40-300b-61f8-8ad2-6c1e171d8d05 task=ledger type=Terminated msg="Exit Code: 137"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=836b4e40-300b-61f8-8ad2-6c1e171d8d05 task=ledger type=Killing msg="Sent interrupt. Waiting 20s before force killing"
      +2s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=836b4e40-300b-61f8-8ad2-6c1e171d8d05 task=ledger type=Terminated msg="Exit Code: 143"
---
id: task-oom-killed
title: A task was OOM-killed for passing its memory limit
severity: critical
per: alloc
when: 'has("OOM Killed", "container killed by OOM killer") && !has("OOM Killed: false", "OOM Killed = false")'
explains: [task-sigkilled, task-exited-nonzero]
cause: >-
  The task ran out of memory: it reached the limit of its cgroup, and the kernel's OOM killer ended it (exit code 137).
  The limit is `memory_max` where oversubscription is on, and otherwise `memory`.
fix: >-
  Raise `memory` or `memory_max` in the task's `resources` block; `nomad alloc status -stats` shows what it uses. Keep a
  runtime's heap (`-Xmx`, `--max-old-space-size`, GOMEMLIMIT) well under the limit. If use grows without end, look for a
  leak.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=6303c03d-b219-bbc9-beff-42dcc09287d2 task=quotes type=Terminated msg="Exit Code: 137, Exit Message: \"OOM Killed\""'
    allocs: [6303c03d-b219-bbc9-beff-42dcc09287d2]
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=6303c03d-b219-bbc9-beff-42dcc09287d2 task=quotes type=Terminated msg="Exit Code: 137"'
---
id: task-cgroup-oom
title: The kernel killed a process that passed its cgroup's memory limit
severity: critical
per: alloc
when: >-
  has("Memory cgroup out of memory", "CONSTRAINT_MEMCG", "killed as a result of limit of") ||
  has("runc:[2:INIT] invoked oom-killer")
capture:
  process: extract(text, `(?:Kill(?:ed)? process \d+ \(|,task=)([^),]+)`)
explains: [task-oom-killed, task-sigkilled, exec-executor-died, exec-launch-failed, docker-shim-died,
  docker-init-killed, exec-init-died, host-oom-killer-ran]
cause: >-
  The OOM killer ended {{process|a process}} because its cgroup was out of memory, though the host may have plenty. If
  it was a child process, the task goes on running and Nomad reports nothing; if it was the executor or `runc`, the
  limit is too small even to start the task.
fix: >-
  Raise `memory` or `memory_max` in the task's `resources` block, or lower its heap or number of workers. The cgroup
  path in the kernel's lines holds the allocation or container ID; for a path under system.slice, raise that unit's
  `MemoryMax`.
tests:
  - fires: true
    log: 'Mar  4 10:12:01 wk-3 kernel: Memory cgroup out of memory: Killed process 4410 (gunicorn) total-vm:912340kB, anon-rss:260100kB'
    captures: {process: gunicorn}
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 kernel: oom-kill:constraint=CONSTRAINT_NONE,nodemask=(null),global_oom,task=gunicorn,pid=4410'
  - fires: true
    log: 'kernel: runc:[2:INIT] invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0, oom_score_adj=0'
---
id: task-not-restarting
title: A task failed, and Nomad will not restart it
severity: critical
per: alloc
stderr: true
when: >-
  (event == "Not Restarting" || event == "Restarts Exceeded" || (has("not restarting task") && fields.reason != "") ||
  has("Exceeded allowed attempts", "Error was unrecoverable", "Policy allows no restarts")) &&
  !has("Restart unnecessary")
explains: [task-sibling-failed, task-alloc-unhealthy, task-reschedule-loop]
cause: >-
  The task exceeded the attempts of its `restart` policy, or its error was unrecoverable. With `mode = "fail"` the
  allocation fails and the `reschedule` policy takes over; with `mode = "delay"` it waits out the interval. This follows
  from an earlier exit or start error.
fix: >-
  Find the first failure among the events in `nomad alloc status {{alloc|ALLOC}}`, and read `nomad alloc logs -stderr
  {{alloc|ALLOC}} {{task|TASK}}`. Raise `attempts` or `delay` in the `restart` block only if that failure passes by
  itself.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=d3bba90e-7cef-3b6b-999b-84256ac3db50 task=ledger type="Not Restarting" msg="Exceeded allowed attempts 3 in interval 20m0s and mode is \"fail\""'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=d3bba90e-7cef-3b6b-999b-84256ac3db50 task=cart reason="Restart unnecessary as task terminated successfully"'
  - fires: false
    log: '2018/06/02 09:14:07.120331 [INFO] client: Not restarting task: cart for alloc: 7099c022-886e-4e17-ab45-90bb89c17ae0'
---
id: task-sibling-failed
title: Tasks were stopped because another task in their group failed
severity: warning
per: alloc
when: has("Sibling Task Failed", "Task's sibling", "task failure, destroying all tasks")
capture:
  sibling: 'fields.failed_task != "" ? fields.failed_task : extract(text, `sibling "([^"]+)" failed`)'
explains: [task-alloc-unhealthy]
cause: >-
  When one task fails for good, Nomad kills the rest of its allocation. The fault is in
  {{sibling|the sibling task that failed first}}, not in the tasks that carry this event.
fix: >-
  Read that task's events in `nomad alloc status {{alloc|ALLOC}}`, and its output with `nomad alloc logs -stderr
  {{alloc|ALLOC}} {{sibling|TASK}}`. A failed prestart task keeps the main tasks from starting at all.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=81ca8428-0419-b9f3-3726-1f7a716ebf69 task=quotes type="Sibling Task Failed" msg="Task''s sibling \"schema\" failed"'
    captures: {sibling: schema}
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=81ca8428-0419-b9f3-3726-1f7a716ebf69 task=quotes type="Leader Task Dead" msg="Leader Task in Group dead"'
---
id: task-kill-failed
title: Nomad could not kill a task
severity: critical
per: alloc
when: >-
  has("failed to kill task", "error stopping task", "error stopping leader task", "error stopping sidecar task",
  "failed to wait on task. Resources", "process did not exit after 15 seconds",
  "process failed to exit after 15 seconds", "failed to shutdown due to some error", "error killing user process") &&
  !has("process already finished", "no such process", "task not found", "Task not running", "context canceled")
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The driver could not stop the task, so the allocation may never finish stopping, and its process may still hold ports,
  volumes and memory. Usually the container daemon hangs, or the process is stuck in uninterruptible I/O.
fix: >-
  On the node, look for the leaked process or container with `ps -eo pid,stat,wchan,cmd` (state D) and `docker ps`. Mend
  the storage that it waits on, or restart the daemon. A process that SIGKILL cannot end needs a drain and a reboot.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: failed to kill task. Resources may have been leaked: alloc_id=98d71ed8-8357-a82e-7823-051d8be02ea7 task=cart error="context deadline exceeded"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=98d71ed8-8357-a82e-7823-051d8be02ea7 task=mailer type=Killed msg="Task successfully killed"'
  - fires: true
    log: '[WARN]  client.driver_mgr.raw_exec.executor: failed to shutdown due to some error: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="operation not permitted"'
  - fires: false
    log: '[WARN]  client.driver_mgr.raw_exec.executor: failed to shutdown due to some error: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="no such process"'
---
id: task-restarted-after-failure
title: Task {{task|process}} ended, and was restarted as a failure
severity: warning
per: alloc
stderr: true
signals:
  logged: {when: has("Restart within policy")}
  explained:
    when: 'has("Exit Code: ", "restarting due to unhealthy check") || task_start_failure'
    context: true
within: 10m
fire: logged >= 1 && explained == 0
suspect: "false"
explains: [task-crash-loop, task-not-restarting, task-never-healthy]
cause: >-
  The client restarted the task under its `restart` policy, which it does when the program exits or `check_restart`
  fails it. This log does not have the exit code: clients before Nomad 1.5 keep it only in the task's events.
fix: >-
  Read the events in `nomad alloc status {{alloc|ALLOC}}`, and the program's own output with `nomad alloc logs -stderr
  {{alloc|ALLOC}} {{task|TASK}}`.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=c5f8756d-30c0-4097-ae41-cd06755c64f3 task=cart reason="Restart within policy" delay=16.2s'
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=426d2138-b7e1-4b59-b83e-d32402aa1592 task=cart type=Terminated msg="Exit Code: 1"
      +0s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=426d2138-b7e1-4b59-b83e-d32402aa1592 task=cart reason="Restart within policy" delay=16.2s
---
id: task-reschedule-loop
title: One allocation of {{job|a job}} fails after another
severity: critical
per: job
signals:
  failed:
    when: has("Error was unrecoverable", "Policy allows no restarts", "and mode is \"fail\"")
within: 1h
fire: distinct(failed, "alloc") >= 3
suspect: "false"
explains: [deployment-failed, deployment-deadline]
cause: >-
  Three or more allocations of the job have failed for good within an hour. Each replacement has a new ID and a fresh
  restart count, so the crash loop does not show in any one of them, and rescheduling has not cured it.
fix: >-
  List them with `nomad job status {{job|JOB}}`. If they fail on different nodes, the job or something it depends on is
  at fault: read `nomad alloc logs -stderr {{alloc|ALLOC}}`, or go back with `nomad job revert`. If all are on one node,
  make it ineligible. The `reschedule` block sets the delay between tries.
tests:
  - fires: true
    log: |
      +5s [INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=d21ce12a-f4c9-4c70-8bfc-654f329b5055 task=cart reason="Policy allows no restarts"
      +40s [INFO]  client.alloc_migrator: waiting for previous alloc to terminate: alloc_id=d01335d4-40d3-47de-b565-39e3ac4a314d previous_alloc=d21ce12a-f4c9-4c70-8bfc-654f329b5055
      +45s [INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=d01335d4-40d3-47de-b565-39e3ac4a314d task=cart reason="Policy allows no restarts"
      +80s [INFO]  client.alloc_migrator: waiting for previous alloc to terminate: alloc_id=f9da0977-58ac-454f-8ea5-e470dffb9f2c previous_alloc=d01335d4-40d3-47de-b565-39e3ac4a314d
      +85s [INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=f9da0977-58ac-454f-8ea5-e470dffb9f2c task=cart reason="Policy allows no restarts"
  - fires: false
    log: |
      +5s [INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=d21ce12a-f4c9-4c70-8bfc-654f329b5055 task=cart reason="Policy allows no restarts"
      +40s [INFO]  client.alloc_migrator: waiting for previous alloc to terminate: alloc_id=d01335d4-40d3-47de-b565-39e3ac4a314d previous_alloc=d21ce12a-f4c9-4c70-8bfc-654f329b5055
      +45s [INFO]  client.alloc_runner.task_runner: not restarting task: alloc_id=d01335d4-40d3-47de-b565-39e3ac4a314d task=cart reason="Policy allows no restarts"
---
id: task-terminated-from-outside
title: Task {{task|process}} was stopped by a signal that Nomad did not send
severity: warning
per: alloc
when: >-
  has("Exit Code: 143", "Exit Code: 130", "Exit Code: 129")
capture:
  code: >-
    extract(text, `(?i)Exit Code: (\d+)`)
stderr: true
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [task-exited-nonzero]
cause: >-
  Exit code {{code}} is 128 plus a signal (143 is SIGTERM, 130 SIGINT, 129 SIGHUP), and no stop or restart by Nomad
  comes before it in this input. It came from a host shutdown, a restart of Docker or of Nomad's unit, a person, or a
  template's `change_signal` that the program does not handle.
fix: >-
  Check `nomad alloc status {{alloc|ALLOC}}` for a Signaling event, the task's stderr, and the node's journal at that
  time. Set `KillMode=process` in Nomad's unit, and drain a node before you reboot it or restart Docker.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=d14db38d-bb54-4dbc-8de7-a7787341e51a task=cart type=Terminated msg="Exit Code: 143, Signal: 15"'
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ceeea159-61dc-432f-a878-c5ca6900b28b task=cart type=Killing msg="Sent interrupt. Waiting 5s before force killing"
      +1s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ceeea159-61dc-432f-a878-c5ca6900b28b task=cart type=Terminated msg="Exit Code: 143, Signal: 15"
---
id: task-windows-dll-failed
title: Windows could not load a DLL for task {{task|process}}
severity: critical
per: alloc
when: >-
  has("Exit Code: 3221225781", "Exit Code: -1073741515", "Exit Code: 3221225794", "Exit Code: -1073741502")
explains: [task-exited-nonzero]
cause: >-
  The exit code is a Windows status: 0xC0000135 (3221225781) means that a DLL was not found, and 0xC0000142 (3221225794)
  that one failed to initialise, as happens when services use up the desktop heap.
fix: >-
  Install the runtime that the program needs, or put its DLLs beside it or on the service's PATH. If it fails only when
  the node runs many tasks, raise the non-interactive desktop heap (`SharedSection`) or run fewer there.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=2dca1752-cc81-43fc-ae0c-50211d5338cf task=cart type=Terminated msg="Exit Code: 3221225781"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=31c47c74-ccd9-4a2c-acad-b0d0da26b2b8 task=cart type=Terminated msg="Exit Code: 32"'
---
id: task-run-duration-exceeded
title: An allocation was stopped at its max_run_duration
severity: warning
per: alloc
when: has("allocation exceeded max_run_duration")
explains: [task-kill-timeout]
cause: >-
  The group's `max_run_duration` passed while its tasks still ran, so the client stopped them before their work was
  done.
fix: >-
  See how far it got with `nomad alloc logs {{alloc|ALLOC}}`. Raise `max_run_duration` if the work has grown; otherwise
  find what it hung on.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=a367757f-af17-4dde-8945-a2b4393e93b9 task=cart type=Killing msg="allocation exceeded max_run_duration"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=0cfd8606-ed2b-484d-b8d1-3c5248014db3 task=cart type=Killing msg="Sent interrupt. Waiting 5s before force killing"'
---
id: task-lost-by-driver
title: The driver lost track of a running task
severity: warning
per: alloc
when: >-
  has("can not get exit code", "Driver was unable to get the exit code") || (has("wait task failed",
  "failed to wait for task") && !has("context canceled"))
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: agent_stopping, per: node, within: 1m}
explains: [task-exited-nonzero, task-service-exits-zero]
cause: >-
  The driver could not learn how the task ended, because its container or process record was gone. Something else
  removed the container, or the driver plugin was restarted. With Podman behind a Docker socket, Nomad's docker driver
  removes Podman's containers as dangling.
fix: >-
  Look for a prune job or "removed untracked container" on the node at that time. Where the docker and podman drivers
  share a daemon, turn off `gc { dangling_containers }` in the docker plugin.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.nomad-driver-podman: Failed to inspect stopped container, can not get exit code: driver=podman container=5d1c09aa error="No such Container"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: wait task failed: alloc_id=5a8a309f-f179-4173-93b8-440a98baa6a1 task=cart error="context canceled"'
---
id: task-cleanup-failed
title: Cleaning up after a task failed
severity: warning
per: alloc
when: >-
  has("postrun failed", "exited hooks failed", "stop failed on terminal task", "prekill hook failed",
  "error running destroy hooks", "task_runner: stop failed", "error cleaning up resources for task",
  "containment cleanup failed", "destroying resource container failed", "error destroying cgroup",
  "failed to cleanup cgroup") && !has("context canceled")
capture:
  error: fields.error
fallback: true
for: 1m
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  A hook that releases what a stopped task held (services, mounts, its directory or cgroup) failed, so some of that may
  be left on the node. It said: {{error|see the evidence}}
fix: >-
  Remove what the error names, and run `nomad system gc` to try again. If it happens at every stop, drain the node and
  restart the client.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner: postrun failed: alloc_id=3431ba56-e9ab-4677-8f2f-f966cb6cbcef error="hook \"checks_hook\" failed: unexpected state"'
  - fires: false
    log: '[TRACE] client.alloc_runner: running post-run hooks: alloc_id=f6df18c0-5645-4528-8188-f5653e26ba32'
  - fires: true
    log: '[WARN]  client.alloc_runner: error running destroy hooks: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="directory not empty"'
---
id: task-service-left-registered
title: A stopped allocation's Nomad service is still registered
severity: warning
per: node
when: has("failed to delete service registration") && !has("service registration not found")
capture:
  error: fields.error
unless:
  - {when: agent_stopping, per: node, within: 1m}
cause: >-
  The client gave up removing the service from Nomad's own catalog: {{error|see the evidence}}. Templates and proxies
  may go on sending traffic to an address where nothing runs.
fix: >-
  Find the stale entry with `nomad service info -verbose NAME`, and remove it with `nomad service delete NAME ID`. Check
  this client's connection to the servers, and upgrade an old Nomad.
tests:
  - fires: true
    log: '[ERROR] client.service_registration.nomad: failed to delete service registration: error="rpc error: Permission denied"'
  - fires: false
    log: '[INFO]  client.service_registration.nomad: attempted to delete non-existent service registration'
  - fires: false
    log: |
      [ERROR] client.service_registration.nomad: failed to delete service registration: error="rpc error: service registration not found"
---
id: task-signal-unknown
title: A task got SIGINT in place of a signal that the driver does not know
severity: warning
per: alloc
when: >-
  has("unknown signal to send to task")
explains: [task-exited-nonzero]
cause: >-
  The signal's name is not one of this platform's, so the driver sent SIGINT, which stops most programs.
fix: >-
  Spell `change_signal`, `kill_signal` or the `-s` of `nomad alloc signal` in full and in capitals, such as `SIGHUP`.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr.exec: unknown signal to send to task, using SIGINT instead: driver=exec signal=HUP'
  - fires: false
    log: 'Signaling: Task being sent signal SIGHUP'
