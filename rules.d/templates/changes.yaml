id: template-signal-failed
title: A template's change signal could not be sent, and the task was killed
severity: critical
per: alloc
when: has("Template failed to send signals")
explains: [template-failed]
cause: >-
  The template re-rendered with `change_mode = "signal"` while the task was not running, as during a restart, or the
  driver cannot deliver that signal.
fix: >-
  Find out why the task was down at that moment. Use `change_mode = "restart"` or `"noop"`, or calm the template with
  `wait` and `splay`. Recent Nomad releases skip the signal for a task that is not running.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Template failed to send signals [hangup]: 1 error occurred: * Task not running" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Template msg="Template skipped signal hangup: task is not running" failed=false
---
id: template-script-failed
title: A template's change script failed
severity: warning
per: alloc
when: has("Template failed to run script", "Template script failed", "on change but it exited with code")
explains: [template-failed]
cause: >-
  The template re-rendered, but its `change_script` failed or timed out, so the task may still use its old config. With
  `fail_on_error` the task is killed.
fix: >-
  Try the script with `nomad alloc exec {{alloc|ALLOC}} COMMAND`. `command` must be an executable inside the task, with
  its arguments in `args`, and the driver must support exec. Raise `timeout` if it needs more than 5 seconds. If the
  error says that the driver has no exec or handle although it is Docker, the script ran before the task had started:
  upgrade Nomad.
references:
  - https://github.com/hashicorp/nomad/issues/15851
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Task hook failed" msg="Template ran script /local/reload with arguments [] on change but it exited with code: 2" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Task hook message" msg="Template successfully ran script /local/reload with arguments: []. Exit code: 0" failed=false
---
id: template-restart-loop
title: A changing template keeps restarting its task
severity: warning
per: alloc
within: 10m
signals:
  restarted:
    when: event != "" && has("change_mode restart re-rendered")
  harmed:
    when: event == "Alloc Unhealthy" || has("Task not running by", "Task not running for min_healthy_time")
    context: true
# Restarts that the job asked for are no fault. They become one when they cost the allocation its health, or come at
# least once a minute for ten minutes.
fire: restarted >= 10 || restarted >= 2 && harmed >= 1
suspect: false
explains: [task-crash-loop, task-never-healthy, task-alloc-unhealthy, deployment-deadline, template-restarts-notice]
cause: >-
  Each time the rendered file changes, the default `change_mode` restarts the task. The template watches data that
  keeps changing: a flapping service, the task's own service, a short-lived secret, or the time.
fix: >-
  Compare two renderings to see what changes. Use `change_mode = "signal"` or `"noop"` if the task can reload, and damp
  changes with a `wait` block and `splay`. Do not list the task's own service in a template that restarts it.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +30s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +60s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +90s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +120s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +150s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +180s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +210s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +240s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +270s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
    status: active
    allocs: [7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35]
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +20s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +40s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +50s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Alloc Unhealthy" msg="Task not running for min_healthy_time of 30s by healthy_deadline of 5m0s" failed=false
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +2s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Started msg="Task started by client" failed=false
      +120s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +122s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Started msg="Task started by client" failed=false
      +240s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +242s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Started msg="Task started by client" failed=false
      +360s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +362s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Started msg="Task started by client" failed=false
      +480s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +482s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Started msg="Task started by client" failed=false
---
id: template-restarts-notice
title: A template has restarted its task several times
severity: info
per: alloc
within: 10m
signals:
  restarted:
    when: event != "" && has("change_mode restart re-rendered")
fire: restarted >= 3
suspect: false
cause: >-
  The rendered file changed, and `change_mode` restarted the task as the job asks. That is expected while the services
  or secrets in it change, as during a deployment.
fix: >-
  Nothing, if the changes are expected. Otherwise use `change_mode = "signal"`, or gather changes with a `wait` block.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +100s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +200s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
      +3600s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Template with change_mode restart re-rendered" failed=false
---
id: template-command-failed
title: A command that consul-template runs has failed
severity: critical
per: node
when: >-
  has("(runner) error running command", "(cli) child process died", "(cli) child process exited with code",
  "child: command exited with a non-zero", "child: command did not exit within") || has("failed to execute command") &&
  has(" => ")
task_output: true
explains: [template-tool-failed]
cause: >-
  consul-template or Vault Agent runs a template's `command` after each rendering, or supervises an `exec` process. It
  exits when that fails or times out, so files are no longer updated.
fix: >-
  Run the command by hand as the same user; a failed reload often means that the rendered file is invalid. Wrap shell
  syntax in `sh -c`, raise `command_timeout` for a slow one, and append `|| true` there if a failure should not be
  fatal.
references:
  - https://github.com/hashicorp/consul-template/issues/645
tests:
  - fires: true
    log: |
      [ERR] (cli) 1 error occurred: * failed to execute command "nginx -s reload" from "lb.tpl" => "lb.conf": child: command exited with a non-zero exit status
  - fires: false
    log: |
      [INFO] (runner) executing command "nginx -s reload" from "lb.tpl" => "lb.conf"
