# The exec, raw_exec, java and qemu drivers, and the executor process that runs their tasks.
define: exec_launch_failure
when: >-
  (has("launch command with executor", "failed to start command", "error starting command",
  "Error starting user command") || (has("fork/exec ") && (event == "Driver Failure" || has("running driver failed")) &&
  !has("docker-credential-", "OCI runtime", "container", "logger plugin"))) && !has("exec session ended",
  "failed to exec into task", "failed to create executor")
---
id: exec-launch-failed
title: The executor could not launch a task
severity: critical
per: alloc
fallback: true
when: >-
  has("failed to launch command with executor", "failed to create executor") || text startsWith "fork/exec " && source
  == ""
capture:
  reason: >-
    extract(text, `executor: (?:rpc error: code = \w+ desc = )?(.+)`)
explains: [task-driver-failure]
cause: >-
  The `nomad executor` process, which isolates and starts exec, raw_exec and java tasks, failed before the command ran.
  An error that ends in EOF or "transport is closing" means that it died, often OOM-killed under a very low memory
  limit. It said: {{reason|see the evidence}}
fix: >-
  Read `executor.out` in the task's directory, and `journalctl -k` for an OOM kill at that moment. Raise the task's
  `memory` if it is a few tens of MB, and check that the client runs as root with cgroups mounted.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: rpc error: code = Unavailable desc = error reading from server: EOF'
  - fires: false
    log: '[DEBUG] client.driver_mgr.exec.executor: preparing to launch command: alloc_id=2d61efd8-44f1-51c2-82fa-8dd2e0abfb85 command=/bin/cart'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=ec2a3220-288a-4cfa-a18f-322c500a8b30 task=cart error="failed to launch command with executor: rpc error: code = Unknown desc = failed to create terminal"'
    captures: {reason: failed to create terminal}
  - fires: true
    log: 'fork/exec C:\apps\cart.exe: The parameter is incorrect.'
---
id: exec-command-not-found
title: A task's command was not found
severity: critical
per: alloc
when: >-
  has("not found under path") || (has("binary \"") && has("\" could not be found", "\" does not exist")) ||
  (exec_launch_failure && has("executable file not found", "could not be found", "specified binary is invalid",
  "not a regular file")) || exec_launch_failure && has("exec: ") && has(": stat /") && has("no such file")
capture:
  command: >-
    extract(text,
    `(?:file|binary|exec:) "?([^"\n]+?)"?:? (?:not found under|could not be found|does not exist|executable file)`)
explains: [exec-launch-failed]
cause: >-
  The binary {{command|in `command`}} does not exist where the driver looks. `raw_exec` searches the task's directory
  and the host's PATH; `exec` sees only its chroot, which holds /bin, /usr and the other `chroot_env` paths, but not
  /opt or /home.
fix: >-
  Correct the path in `command` (arguments go in `args`), install the executable on the client, or fetch it with an
  `artifact` block and run it from `local/`. `nomad alloc fs {{alloc|ALLOC}} {{task|TASK}}/local` shows where an archive
  was unpacked. For `exec`, add its directory to `chroot_env` or mount a host volume.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: rpc error: code = Unknown desc = file /opt/cart/run not found under path /srv/nomad/alloc/9a7210b0-eb40-dfa8-748d-0c0dc9190487/cart'
    captures: {command: /opt/cart/run}
  - fires: false
    log: 'Driver Failure: failed to launch command with executor: fork/exec /opt/cart/run: permission denied'
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: starting container process caused: exec: "/bin/cart": stat /bin/cart: no such file or directory'
---
id: exec-permission-denied
title: A task's command may not be executed
severity: critical
per: alloc
when: exec_launch_failure && has("permission denied", "Access is denied", "error making \"") && !has("cgroup")
explains: [exec-launch-failed]
cause: >-
  The task's user got permission denied on the command. The file lacks the execute bit, a parent directory (often
  `data_dir`) is closed to that user, or the file system is mounted noexec. `exec` tasks run as `nobody` by default.
fix: >-
  Check each part of the path with `namei -l`, and the mount with `findmnt -T`. Use `chmod +x`, `perms = "755"` on a
  template or `chown = true` on an artifact, or set the task's `user`. Only a root agent can switch users.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: failed to start command path="/opt/cart/run": fork/exec /opt/cart/run: permission denied'
  - fires: false
    log: 'Driver Failure: failed to launch command with executor: fork/exec /opt/cart/run: exec format error'
  - fires: true
    log: 'Driver Failure: error starting command: fork/exec /opt/cart/run: permission denied'
---
id: exec-user-switch-denied
title: The client may not start a task as another user or in a namespace
severity: critical
per: alloc
when: exec_launch_failure && has("operation not permitted") && !has("cgroup", "error making \"")
explains: [exec-launch-failed]
cause: >-
  The kernel refused the task's change of user, or its new namespaces and mounts. Either needs an agent that runs as
  root with its full capabilities.
fix: >-
  Run the client as root, and not in an unprivileged container. With `raw_exec` on an unprivileged agent, remove `user`
  from the task.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: fork/exec /usr/bin/env: operation not permitted'
  - fires: false
    log: 'Driver Failure: failed to launch command with executor: fork/exec /usr/bin/env: permission denied'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=0bdb4b5d-5421-4f49-9a5b-657edd61c543 task=cart error="failed to launch command with executor: error making \"/opt/cart/run\" executable: chmod /opt/cart/run: operation not permitted"'
---
id: exec-format-error
title: A task's program is built for another architecture, or has no shebang
severity: critical
per: alloc
task_output: true
when: >-
  has("exec format error", "cannot execute binary file", "not a valid Win32 application") && !has("CNI plugin",
  "plugin type=", "plugin_loader", "fingerprint plugin", "modprobe")
explains: [exec-launch-failed, docker-oci-create-failed, task-exit-command-missing, task-exited-nonzero]
cause: >-
  The kernel cannot run the file: "exec format error". The binary or image is for another CPU architecture (arm64
  against amd64), a script lacks its `#!` line, or the download is not the program at all.
fix: >-
  Compare `file BINARY` or `docker image inspect` with `uname -m` on the node. Build a multi-arch image, or constrain
  the job on `${attr.cpu.arch}`. A script needs its shebang as the very first bytes, with no blank line or indentation.
tests:
  - fires: true
    files:
      alloc/5ec0d1f1-2c27-4f9d-f488-57ba50d001a1/alloc/logs/quotes.stderr.0: |
        exec /usr/local/bin/cart: exec format error
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: fork/exec local/cart: exec format error'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.cni_plugins: failed to detect CNI plugin version: name=bridge error="fork/exec /opt/cni/bin/bridge: exec format error"'
---
id: exec-interpreter-missing
title: A task's program exists, but its interpreter or loader does not
severity: critical
per: alloc
task_output: true
when: >-
  (exec_launch_failure && has("fork/exec", "exec: ") && has("no such file or directory") && !has(": stat /")) ||
  (has("exec user process caused") && has("no such file")) || has("bad interpreter",
  "cannot execute: required file not found") || (has(": no such file or directory") && text matches
  `^exec \S+: no such file or directory`)
explains: [exec-launch-failed, task-exit-command-missing, task-exited-nonzero]
cause: >-
  "No such file or directory" for a file that is there means that what runs it is missing: the interpreter in a script's
  shebang, or a binary's dynamic loader (glibc against musl). A script with CRLF line endings fails in the same way.
fix: >-
  Check with `head -1`, `file` and `ldd`. Add the interpreter and libraries to the image or to `chroot_env`, or build a
  static binary, and save scripts with LF endings. Check too that the command's own path and `work_dir` exist.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: fork/exec local/run.py: no such file or directory'
  - fires: true
    files:
      alloc/f7a7eacc-603c-bb55-b9b2-206f3dd193b0/alloc/logs/mailer.stderr.0: |
        exec /entry.sh: no such file or directory
  - fires: false
    files:
      alloc/f7a7eacc-603c-bb55-b9b2-206f3dd193b0/alloc/logs/mailer.stderr.0: |
        open /etc/cart/extra.conf: no such file or directory
---
id: exec-text-file-busy
title: A task's binary was still open for writing when it was started
severity: warning
per: alloc
when: exec_launch_failure && has("text file busy", "being used by another process")
explains: [exec-launch-failed]
cause: >-
  The system does not execute a file that a process holds open for writing. Another task or a deployment tool was still
  copying the binary.
fix: >-
  Write the binary under another name and rename it into place, or fetch it in a `prestart` task. A restart usually
  succeeds.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: fork/exec /opt/cart/run: text file busy'
  - fires: false
    log: 'Driver Failure: failed to launch command with executor: fork/exec /opt/cart/run: permission denied'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to launch command with executor: rpc error: code = Unknown desc = failed to start command path=\"ledger.exe\": The process cannot access the file because it is being used by another process." failed=false
---
id: exec-needs-root
title: The exec and java drivers are off, because the client is not root
severity: warning
per: cluster
signals:
  disabled:
    when: has("Driver must run as root", "must run as root user, disabling")
  shown:
    when: has("Driver must run as root") && level == ""
  wanted:
    when: has("missing drivers")
    context: true
within: 24h
fire: disabled >= 1 && wanted >= 1
suspect: shown >= 1
explains: [placement-failed]
cause: >-
  These drivers need root for their chroot, namespaces and cgroups. On an unprivileged client they are undetected, and
  jobs that use them are filtered out with "missing drivers".
fix: >-
  Run the client agent as root (`User=root` in its systemd unit, or `sudo nomad agent`). Only servers should run as the
  `nomad` user.
tests:
  - fires: true
    log: |
      [DEBUG] client.driver_mgr: initial driver fingerprint: driver=exec health=undetected description="Driver must run as root"
      * Constraint "missing drivers": 1 nodes excluded by filter
  - fires: false
    log: '[DEBUG] client.driver_mgr: initial driver fingerprint: driver=exec health=undetected description="Driver must run as root"'
---
id: exec-raw-exec-disabled
title: The raw_exec driver is disabled on the client
severity: critical
per: alloc
when: has("raw_exec is disabled")
explains: [task-driver-failure, placement-failed]
cause: "`raw_exec` runs tasks without isolation, so it is off unless the client's config enables it."
fix: >-
  Add `plugin "raw_exec" { config { enabled = true } }` to the client's config and restart the agent, or move the task
  to the `exec` driver.
tests:
  - fires: true
    log: 'Driver Failure: raw_exec is disabled'
  - fires: false
    log: '[DEBUG] client.driver_mgr: initial driver fingerprint: driver=raw_exec health=undetected description=disabled'
---
id: exec-user-unknown
title: A task's user does not exist
severity: critical
per: alloc
when: >-
  (has("user: unknown user", "failed to identify user", "Unable to find nobody user", "Failed to lookup nobody user",
  "Failed to lookup user", "no matching entries in passwd file", "no matching entries in group file",
  "error looking up user")) && source != "task"
capture:
  user: extract(text, `(?:unknown user|identify user|unable to find user|looking up user) "?([\w.-]+)`)
explains: [exec-launch-failed, docker-oci-create-failed, task-prestart-failed, task-setup-failed,
  task-dir-build-failed]
cause: >-
  The user {{user|that the task runs as}} is not known on the client, or for a container in the image's /etc/passwd.
  Nomad also needs `nobody`, which owns task directories and is the default user of `exec` tasks.
fix: >-
  Create the account on every client that can run the job (check with `getent passwd {{user|NAME}}`), or correct the
  task's `user`. A container can use a numeric UID.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: failed to identify user deploy: user: unknown user deploy'
    captures: {user: deploy}
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=82159a19-2f37-614c-6afe-c09fe0fb8954 task=cart error="prestart hook \"validate\" failed: running as user \"root\" is disallowed"'
---
id: exec-user-denied
title: The client forbids the user that a task runs as
severity: critical
per: alloc
when: has("running as user", "running as uid", "running as gid") && has("is disallowed")
explains: [task-driver-failure, task-prestart-failed, task-validation-failed]
cause: >-
  The task's `user` is on the client's deny list. By default `user.denylist` holds root and Administrator for the exec,
  java and qemu drivers; a driver's `denied_host_uids` and `denied_host_gids` can add more.
fix: >-
  Run the task as another `user`. To allow this one, change `"user.denylist"` in the client's `options`, or the driver's
  denied IDs, and restart the agent.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=585c1941-a781-eb3e-ae2c-be1e1187c9c2 task=thumbs error="prestart hook \"validate\" failed: running as user \"root\" is disallowed"'
  - fires: false
    log: 'Driver Failure: failed to identify user deploy: user: unknown user deploy'
---
id: exec-executor-died
title: The executor process of a running task died
severity: critical
per: alloc
when: 'has("executor: error waiting on process") && !has("context canceled", "the client connection is closing")'
unless:
  - {when: task_told_to_stop, within: 10m}
  - {when: task_told_to_restart, within: 35s}
explains: [task-exited-nonzero, task-service-exits-zero, task-restarted-after-failure]
cause: >-
  Nomad lost its connection to the `nomad executor` that supervises the task, and so takes the task for dead. The
  executor was killed: by the OOM killer, by systemd along with the agent, or by a signal from the task itself. The
  task's own process may live on as an orphan.
fix: >-
  Look in `journalctl -k` for an OOM kill, and raise the task's `memory` if there is one. Set `KillMode=process` in
  Nomad's systemd unit. Read `executor.out` in the task's directory for a panic.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=3f557c37-9bc8-4875-202a-d769aecf6342 task=thumbs type=Terminated msg="Exit Code: 0, Exit Message: \"executor: error waiting on process: rpc error: code = Unavailable desc = error reading from server: EOF\""'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=3f557c37-9bc8-4875-202a-d769aecf6342 task=thumbs type=Terminated msg="Exit Code: 0"'
---
id: exec-reattach-failed
title: The client could not reattach to a task after it restarted
severity: warning
per: alloc
when: >-
  has("failed to reattach to executor") || has("error connecting to plugin") && has("executor plugin")
# A client tries this for finished tasks too. In a whole log, task-recovery-failed tells the two apart.
unless: {when: agent_starting, per: node, within: 5m}
for: 5m
explains: [task-restore-failed]
cause: >-
  The task's executor was gone when the agent came back. That is harmless if the task had finished, and expected after a
  reboot. If it was running and only the agent restarted, systemd killed the task along with it, and Nomad starts it
  anew.
fix: >-
  Set `KillMode=process` in Nomad's systemd unit, so that tasks outlive the agent, and keep /tmp cleaners and
  `PrivateTmp` away from its plugin sockets. Drain a node before you reboot it.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.raw_exec: failed to reattach to executor: driver=raw_exec error="reattachment process not found" task_id=5913b73a-a073-44f8-ba52-26d0d6a1d7bb/cart/4be01c77'
  - fires: false
    log: |
      +0s [INFO]  client: using state directory: state_dir=/var/lib/nomad/client
      +1s [ERROR] client.driver_mgr.raw_exec: failed to reattach to executor: driver=raw_exec error="reattachment process not found" task_id=26fe3aa3-b938-4eeb-bbf3-d22fc4deb377/cart/4be01c77
  - fires: true
    log: '[ERR] driver.raw_exec: error connecting to plugin so destroying plugin pid and user pid: error creating rpc client for executor plugin: Reattachment process not found'
---
id: exec-unveil-not-allowed
title: An exec2 task unveils paths, which the client forbids
severity: critical
per: alloc
when: has("task set unveil paths but driver config does not allow")
explains: [task-driver-failure]
cause: >-
  The task's `unveil` list asks for access to host paths, and the exec2 plugin does not let tasks choose their own.
fix: >-
  Set `unveil_by_task = true` in the client's `nomad-driver-exec2` plugin block, or list the paths in its
  `unveil_paths`, and restart the agent.
tests:
  - fires: true
    log: 'Driver Failure: rpc error: code = Unknown desc = task set unveil paths but driver config does not allow this'
  - fires: false
    log: 'Driver Failure: raw_exec is disabled'
---
id: java-unavailable
title: The java driver finds no JVM
severity: critical
per: alloc
when: has("failed to find java binary") || (has("failed to resolve path to") && has("java"))
explains: [task-driver-failure]
cause: There is no `java` on the Nomad agent's PATH, which under systemd is shorter than a login shell's.
fix: >-
  Install a JRE, or add its bin directory to PATH in Nomad's unit, and restart the agent. On Linux the JVM must also lie
  within `chroot_env`.
tests:
  - fires: true
    log: 'Driver Failure: failed to find java binary: exec: "java": executable file not found in $PATH'
  - fires: false
    log: 'Driver Failure: jar_path or class must be specified'
---
id: java-config-incomplete
title: A java task names neither a jar nor a class
severity: critical
per: alloc
when: has("jar_path or class must be specified")
explains: [task-driver-failure]
cause: The java driver needs something to run, and the task's `config` sets neither `jar_path` nor `class`.
fix: Set `jar_path` (such as `local/app.jar`, fetched by an `artifact`), or `class` with `class_path`.
tests:
  - fires: true
    log: 'Driver Failure: jar_path or class must be specified'
  - fires: false
    log: 'Driver Failure: failed to find java binary'
---
id: qemu-config-rejected
title: The qemu driver rejects a task's image or arguments
severity: critical
per: alloc
when: >-
  has("image_path is not in the allowed paths", "image_path must be set", "is not in args_allowlist",
  "is not an allowed emulator", "QEMU memory assignment out of bounds", "KVM accelerator is unsupported")
explains: [task-driver-failure]
cause: >-
  The task's VM settings are incomplete, or outside what the client's qemu plugin allows. An image must be in the
  allocation's directory unless its folder is listed.
fix: >-
  Fetch the image with an `artifact`, or add its folder to `image_paths` in the qemu plugin's config. Check `args`
  against `args_allowlist`, and give the task at least 128 MB of `memory`.
tests:
  - fires: true
    log: 'Driver Failure: image_path is not in the allowed paths'
  - fires: false
    log: '[DEBUG] client.driver_mgr.qemu: starting QEMU VM command: driver=qemu'
---
id: qemu-cannot-start
title: QEMU cannot open its disk image or KVM
severity: critical
per: alloc
when: >-
  has("could not open disk image", "Could not access KVM kernel module", "failed to initialize kvm") ||
  has("qemu-system-") && has("Could not open '")
task_output: true
explains: [task-exited-nonzero, task-file-missing, task-file-permission-denied]
cause: >-
  QEMU exits at once when `image_path` names no file that it may read, or when `accelerator = "kvm"` is set and /dev/kvm
  is absent or closed to it.
fix: >-
  Fetch the image with an `artifact` block and point `image_path` at it under `local/`. For KVM, load the module, enable
  nested virtualization on a VM, and check access to /dev/kvm; otherwise use `accelerator = "tcg"`.
tests:
  - fires: true
    log: 'qemu-system-x86_64: -drive file=local/cart.img: Could not open ''local/cart.img'': No such file or directory'
  - fires: false
    log: 'qemu-system-x86_64: warning: host doesn''t support requested feature'
---
id: task-recovery-failed
title: A running task was gone when its client restarted
severity: warning
per: alloc
signals:
  detached: {when: has("failed to reattach to executor")}
  abandoned: {when: has("error recovering task; cleaning up")}
fire: abandoned >= 1
suspect: "false"
explains: [exec-reattach-failed, task-restore-failed]
cause: >-
  The client's state says that the task was running, but the driver could not reattach to its executor or container, so
  Nomad starts it anew. That is expected after a reboot. After a mere restart of the agent, the task was killed along
  with it, or its driver was not ready.
fix: >-
  Set `KillMode=process` in Nomad's systemd unit, so that tasks outlive the agent, and keep /tmp cleaners and
  `PrivateTmp` away from its plugin sockets. Start Nomad after Docker, and drain a node before you reboot it.
tests:
  - fires: true
    log: |
      +0s [INFO]  client: using state directory: state_dir=/var/lib/nomad/client
      +1s [ERROR] client.driver_mgr.raw_exec: failed to reattach to executor: driver=raw_exec error="reattachment process not found" task_id=ffd96137-7152-426a-bd98-4b891192becc/cart/4be01c77
      +1s [ERROR] client.alloc_runner.task_runner: error recovering task; cleaning up: alloc_id=ffd96137-7152-426a-bd98-4b891192becc task=cart error="process not found"
  - fires: false
    log: '[ERROR] client.driver_mgr.raw_exec: failed to reattach to executor: driver=raw_exec error="reattachment process not found" task_id=54965390-e529-4fb3-ba10-84ee3f316615/cart/4be01c77'
---
id: exec-init-died
title: A task died while its isolation was being set up
severity: critical
per: alloc
when: >-
  has("container process is already dead", "final child's PID from pipe", "cannot start an already running container",
  "read init-p: connection reset", "write init-p: broken pipe", "container init exited prematurely") && source != "task"
explains: [exec-launch-failed, docker-oci-create-failed]
cause: >-
  The runtime's init process, which builds the namespaces and then becomes the task, was gone before it reported back.
  It counts against the task's memory limit, so most often the OOM killer ended it. Otherwise the kernel refused its
  namespaces, as it does inside another container.
fix: >-
  Look in `journalctl -k` for an OOM kill at that moment, and raise `memory` in the task's `resources`. If every task on
  the node fails, check `sysctl user.max_user_namespaces` and the cgroup mounts, and run the client on the host.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=47ce6dfd-073a-413f-b652-e217efbb2aa5 task=cart error="failed to launch command with executor: rpc error: code = Unknown desc = container process is already dead"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=bd661689-0983-4ca4-9d08-57a8c6b1d772 task=cart error="failed to launch command with executor: file cart not found under path /srv/cart"'
---
id: exec-rootfs-unsuitable
title: A task cannot be confined to its root file system
severity: critical
per: alloc
when: >-
  has("jailing process inside rootfs", "pivot_root invalid argument", "pivot_root .: invalid argument") && source !=
  "task"
explains: [exec-launch-failed, docker-oci-create-failed]
cause: >-
  The runtime enters the task's chroot with pivot_root, which the kernel refuses when the host itself runs from a
  ramdisk or inside a chroot.
fix: >-
  Set `no_pivot_root = true` in the client's exec plugin (for Docker, DOCKER_RAMDISK=true in the daemon's environment),
  which weakens isolation, or boot the node from a real root file system.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=9bd19c19-e159-486c-87f8-fbf5fbceaabe task=cart error="failed to launch command with executor: error jailing process inside rootfs: pivot_root .: invalid argument"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=b7ddf5f7-b96f-4eef-97d1-50a6cea37f40 task=cart error="failed to launch command with executor: fork/exec /opt/cart/run: permission denied"'
---
id: exec-arguments-too-long
title: A task's arguments or environment are too large to start it
severity: critical
per: alloc
when: >-
  has("argument list too long") && (exec_launch_failure || has("OCI runtime", "container process") || text startsWith
  "exec ")
task_output: true
explains: [exec-launch-failed, docker-oci-create-failed, task-exited-nonzero]
cause: >-
  Linux allows 128 KiB for one argument or environment variable, and limits their total. A large value, often from a
  template with `env = true` or from `meta`, passes that.
fix: Render the large value to a file in `local/` or `secrets/`, and pass its path.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=cb460ed9-0005-4d05-85f8-c3194d262448 task=cart error="failed to launch command with executor: failed to start command: fork/exec /opt/cart/run: argument list too long"'
  - fires: false
    log: 'sh: rm: argument list too long'
---
id: exec-work-dir-invalid
title: A task's working directory cannot be entered
severity: critical
per: alloc
when: >-
  (has("chdir to cwd", "work_dir must be a", "work_dir must be absolute") || (exec_launch_failure && has("chdir "))) &&
  source != "task"
explains: [exec-launch-failed, docker-oci-create-failed, driver-config-invalid]
cause: >-
  The task's `work_dir`, or its image's WORKDIR, is not an absolute path, does not exist where the task runs, or gives
  its user permission denied.
fix: >-
  Set `work_dir` to an absolute path inside the container or chroot, such as `${NOMAD_TASK_DIR}`, that the task's `user`
  may enter.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=f793e6be-196b-4ed4-9dcd-8f9d3e628ae9 task=cart error="OCI runtime create failed: chdir to cwd (\"/srv/cart\") set in config.json failed: permission denied"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=cc4e71c5-7ef7-4e79-a4a5-59d5f4504730 task=cart error="failed to launch command with executor: fork/exec /opt/cart/run: permission denied"'
---
id: exec-session-failed
title: A command could not be run inside a task
severity: warning
per: alloc
when: >-
  has("task exec session ended with an error", "failed to exec into task") && !has("Permission denied",
  "websocket: close 100", "context canceled")
fallback: true
for: 1m
quiet: 1m
explains: [agent-http-request-failed]
cause: >-
  A `nomad alloc exec` session failed; the task itself is not affected. The command is not in the task's image or
  chroot, the task is not running, or a proxy before Nomad does not pass WebSocket upgrades.
fix: >-
  Name a program that the task has (`/bin/sh` where there is no bash) and the right `-task`. Behind a load balancer,
  forward the Upgrade and Connection headers and raise its idle timeout.
tests:
  - fires: true
    log: 'failed to exec into task: exec: "zsh": executable file not found in $PATH'
  - fires: false
    log: 'failed to exec into task: Permission denied'
---
id: qemu-shutdown-failed
title: A virtual machine could not be shut down gracefully
severity: warning
per: alloc
when: >-
  has("could not connect to qemu monitor", "could not get qemu monitor path", "qemu: failed to send shutdown message")
fallback: true
cause: >-
  With `graceful_shutdown` the driver presses the guest's power button through QEMU's monitor socket. The socket did not
  answer, so QEMU is killed and the guest's disks may be left unclean.
fix: >-
  Check that QEMU still runs and that its `args` do not set another `-monitor`. A socket's path is limited to about 100
  bytes, so keep `data_dir` and the task's name short.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr.qemu: could not connect to qemu monitor: pid=4120 error="connection refused"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.qemu: sending graceful shutdown command to qemu monitor socket'
---
id: exec-windows-user-refused
title: Windows does not start the task as the user it needs
severity: critical
per: alloc
when: >-
  exec_launch_failure && has("user name must contain domain", "failed to create user token",
  "The requested operation requires elevation", "The user name or password is incorrect",
  "A required privilege is not held")
explains: [exec-launch-failed, task-driver-failure]
cause: >-
  The task's `user` is not an account that Nomad can log on without a password, or the program needs rights that the
  agent lacks.
fix: >-
  Write `user` as `DOMAIN\name` with a service account, such as `NT AUTHORITY\LocalService`, or leave it out. Run the
  agent as a service under LocalSystem.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to launch command with executor: rpc error: code = Unknown desc = user name must contain domain" failed=false
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to launch command with executor: rpc error: code = Unknown desc = failed to start command path=\"ledger.exe\": The requested operation requires elevation." failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to launch command with executor: rpc error: code = Unknown desc = file ledger.exe not found" failed=false
