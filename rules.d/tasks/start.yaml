# The steps that a task passes before it runs. The wrappers give way to any rule that knows the cause.
id: task-driver-failure
title: The driver could not start a task
severity: critical
per: alloc
fallback: true
when: >-
  event == "Driver Failure" || has("running driver failed", "failed to start task \"", "failed to start task '",
  "failed to initialize task \"") || (has("failed to create container", "failed to start container") && level != "debug"
  && source != "docker") || has("failed to start task, error setting driver state",
  "error encoding container occurred after startup", "failed to initialize libcontainer-shim")
capture:
  error: 'fields.error != "" ? fields.error : message'
explains: [task-not-restarting, task-never-healthy, cli-allocation-unreadable]
cause: >-
  The task driver returned an error before the task's process ran, so the task has no logs. It said:
  {{error|see the evidence}}
fix: >-
  The last part of the error is the cause. Check the task's `config` block against it, and see whether the driver is
  healthy in `nomad node status -verbose`. For a container, `journalctl -u docker` on the node has the daemon's side.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=2350aa8b-bc65-4c53-8e8b-af66a15d9046 task=cart error="rpc error: code = Unknown desc = the hypervisor said no"'
    allocs: [2350aa8b-bc65-4c53-8e8b-af66a15d9046]
  - fires: true
    log: 'Driver Failure: the hypervisor said no'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=2350aa8b-bc65-4c53-8e8b-af66a15d9046 task=cart type=Driver msg="Downloading image"'
  - fires: true
    log: '[ERROR] client.driver_mgr.exec: failed to start task, error setting driver state: driver=exec error="encode failed"'
---
id: task-prestart-failed
title: A hook failed before a task could start
severity: critical
per: alloc
fallback: true
when: >-
  has("prestart failed", "prestart hook \"") || event == "Task hook failed" ||
  has("Failed to generate host volume mounts", "client: error from prestart")
capture:
  hook: 'extract(text, `(?:prestart hook "|Task hook failed: )(\w+)`)'
  reason: >-
    extract(text, `(?:hook "\w+" failed|Task hook failed): (.+)`)
unless: {when: agent_stopping, per: node, within: 1m}
explains: [task-not-restarting, task-never-healthy, cli-allocation-unreadable]
cause: >-
  Nomad prepares a task with hooks for its directory, logs, artifacts, tokens and templates. The {{hook|named}} hook
  failed, so the driver was never asked to start the task. It said: {{reason|see the evidence}}
fix: >-
  The last part of the error is the cause. `nomad alloc status {{alloc|ALLOC}}` shows the task's events, and the
  client's log just before the prestart error often has more detail.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=3b12a0bc-1a36-dfc4-058b-854a89d98db4 task=quotes error="prestart hook \"dispatch_payload\" failed: snappy: corrupt input"'
    captures: {hook: dispatch_payload}
  - fires: false
    log: '[TRACE] client.alloc_runner.task_runner: running prestart hook: alloc_id=3b12a0bc-1a36-dfc4-058b-854a89d98db4 task=cart name=validate'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.volumes: Failed to generate host volume mounts: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart error="bad mode"'
---
id: task-setup-failed
title: An allocation could not be set up on its node
severity: critical
per: alloc
fallback: true
when: event == "Setup Failure" || has("prerun failed", "failed to setup alloc")
capture:
  hook: extract(text, `pre-run hook "(\w+)"`)
  reason: >-
    extract(text, `(?:hook "\w+" failed|Setup Failure): (.+)`)
explains: [task-not-restarting, task-never-healthy, cli-allocation-unreadable]
cause: >-
  The {{hook|named}} pre-run hook failed. These hooks prepare what a group's tasks share (directory, network, volumes,
  identities), so none of the tasks started and the restart policy does not apply. It said: {{reason|see the evidence}}
fix: >-
  The last part of the error is the cause. If other jobs fail on this node too, take it out of scheduling with `nomad
  node eligibility -disable` while you mend it.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner: prerun failed: alloc_id=71a07ffd-a395-89f1-f4a4-bba81806666a error="pre-run hook \"checks_hook\" failed: unexpected state"'
    captures: {hook: checks_hook}
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=71a07ffd-a395-89f1-f4a4-bba81806666a task=thumbs type="Task Setup" msg="Building Task Directory"'
---
id: task-dir-build-failed
title: The task's directory or chroot could not be built
severity: critical
per: alloc
when: >-
  has("task_dir: ", "hook \"task_dir\" failed", "hook \"alloc_dir\" failed", "Couldn't create symlink",
  "Couldn't create destination", "Couldn't open src file", "Couldn't resolve symlink for",
  "failed to configure task directory", "failed to build task directory", "Failed to mount shared directory for task",
  "Failed to make the alloc directory", "failed to build task directories") && !has("operation not permitted",
  "no space left on device", "nobody", "unknown user", "read-only file system")
explains: [task-prestart-failed, task-setup-failed]
cause: >-
  The client could not create the allocation's files. For `exec` and `java` it links or copies every `chroot_env` path
  into the task directory, which fails when `data_dir` lies inside one of those paths, when files are left from an
  earlier try, or when the agent may not write there.
fix: >-
  Keep `data_dir` and `alloc_dir` outside /bin, /etc, /lib, /usr and any other `chroot_env` source, and check their
  owner, mode and free space. Trim `chroot_env` to what the tasks need, then run `nomad alloc stop {{alloc|ALLOC}}` for
  a fresh directory. If a mount of /dev or /proc fails, this kernel or container cannot host `exec` tasks: use the
  `docker` or `raw_exec` driver there.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=25b54eae-3b27-9242-c084-5d88edd7b8d5 task=mailer error="prestart hook \"task_dir\" failed: Couldn''t create symlink: symlink dash /usr/nomad/alloc/25b54eae-3b27-9242-c084-5d88edd7b8d5/cart/bin/sh: file exists"'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=25b54eae-3b27-9242-c084-5d88edd7b8d5 task=mailer type="Task Setup" msg="Building Task Directory"'
  - fires: true
    log: '[WARN] client: failed to build task directories: link bin/sh: file exists'
---
id: task-client-lacks-privileges
title: The Nomad client lacks the privileges to set up tasks
severity: critical
per: node
when: >-
  has("operation not permitted") && has("Setup Failure", "pre-run hook", "task_dir", "Failed to mount shared directory",
  "Couldn't change owner/group", "failed to build task directory") && !has("cgroup", "csi_hook", "open /var/run/netns",
  "plugin type=")
explains: [task-setup-failed, task-prestart-failed, network-setup-failed, network-namespace-failed]
cause: >-
  The kernel refused a mount, chown or namespace call while the client prepared an allocation. The agent is not root, or
  runs in a container or unit without CAP_SYS_ADMIN and CAP_NET_ADMIN.
fix: >-
  Run client agents as root: set `User=root` in the systemd unit and remove any `CapabilityBoundingSet`. Only servers
  can run unprivileged. A client inside a container or LXC guest needs it to be privileged.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "alloc_dir" failed: mount: operation not permitted'
  - fires: false
    files:
      alloc/d2e8283f-6c80-076f-c352-c7a2ffc2e1c6/alloc/logs/cart.stderr.0: |
        chown: /data: Operation not permitted
---
id: task-validation-failed
title: A task failed validation on the client
severity: critical
per: alloc
fallback: true
when: event == "Failed Validation" || has("hook \"validate\" failed", ") failed validation")
explains: [task-prestart-failed]
cause: >-
  The client checks a task again once its runtime variables are filled in. A value that passed at submission, most often
  a service name, is not valid after interpolation.
fix: >-
  Correct the field that the error names. A service name may hold only letters, digits and dashes, up to 63 characters,
  so look at what each `${…}` in it expands to on this node.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=174b008f-0f59-72b1-36f8-b1fd8efbc75c task=thumbs error="prestart hook \"validate\" failed: service (0) failed validation: Service name must be valid per RFC 1123"'
  - fires: false
    log: '[TRACE] client.alloc_runner.task_runner: finished prestart hook: alloc_id=174b008f-0f59-72b1-36f8-b1fd8efbc75c name=validate'
---
id: task-device-reserve-failed
title: A device could not be reserved for a task
severity: critical
per: alloc
when: has("failed to reserve device")
explains: [task-prestart-failed]
cause: >-
  The scheduler assigned a device, such as a GPU, but the node's device plugin could not hand it over. The plugin has
  stopped, or the device has gone since it was fingerprinted.
fix: >-
  Compare the devices in `nomad node status -verbose` with the vendor's tool (`nvidia-smi`), and check the device plugin
  in `plugin_dir`. Restart the client to fingerprint again.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=c203c0a8-7149-332e-1a8f-7a25b69480d5 task=quotes error="prestart hook \"devices\" failed: failed to reserve device nvidia/gpu/T4: unknown device IDs: GPU-31"'
  - fires: false
    log: '[DEBUG] client.device_mgr: exiting since there are no device plugins'
---
id: task-dynamic-users-exhausted
title: The client has no dynamic workload user to give a task
severity: critical
per: node
when: >-
  has("uid/gid pool exhausted", "dynamic workload users disabled", "unable to acquire anonymous UID")
explains: [task-prestart-failed]
cause: >-
  Drivers such as exec2 run each task that names no `user` under a UID from the client's pool, which is used up or
  turned off.
fix: >-
  Widen `dynamic_user_min` and `dynamic_user_max` in the client's `users` block and restart it, or give the task a
  `user`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=94779d97-bdb8-0878-fb55-981040674d74 task=thumbs error="prestart hook \"workload_users\" failed: users: uid/gid pool exhausted"'
  - fires: false
    log: 'Driver Failure: failed to identify user deploy: user: unknown user deploy'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.workload_users: unable to acquire anonymous UID/GID: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart error="pool is empty"'
---
id: task-data-migration-failed
title: Data from the previous allocation was not migrated
severity: warning
per: alloc
when: >-
  has("error migrating data from previous alloc", "error querying previous alloc",
  "unable to migrate data from previous alloc", "unable to read previous alloc",
  "error getting snapshot from previous alloc", "error streaming previous alloc",
  "error while migrating data from previous alloc", "couldn't migrate data from previous alloc",
  "error migrating data from remote alloc", "failed to query previous alloc", "failed to move alloc dir into",
  "snapshotting failed and unable to write", "alloc_migrator: failed to query node",
  "error making snapshot: failed to snapshot")
unless: {when: agent_stopping, per: node, within: 1m}
explains: [task-never-healthy, agent-http-request-failed]
cause: >-
  A replacement allocation waits for its predecessor, and with `ephemeral_disk { migrate = true }` or `sticky` copies
  its data. The old node was unreachable, refused the request, or had garbage-collected the data, so this allocation
  stays pending or starts with an empty disk.
fix: >-
  Check that clients reach the servers, and each other's advertised HTTP address (port 4646) with matching TLS settings.
  An old node over its `gc_disk_usage_threshold` deletes the data at once: free its disk or raise that. Migration is
  best effort: keep data that matters on a host or CSI volume.
references:
  - https://github.com/hashicorp/nomad/issues/16708
tests:
  - fires: true
    log: '[WARN]  client.alloc_runner.runner_hook: error migrating data from previous alloc: alloc_id=e4281315-3bfc-1a30-4743-b209f074ca4d error="unexpected EOF"'
  - fires: false
    log: '[DEBUG] client.alloc_migrator: waiting for remote previous alloc to terminate: alloc_id=e4281315-3bfc-1a30-4743-b209f074ca4d'
  - fires: true
    log: '[WARN] client: alloc "7c41d9aa-20be-4e55-b0c3-6a9f12e8d470" error while migrating data from previous alloc: unexpected EOF'
  - fires: true
    log: |
      [ERROR] http: request failed: method=GET path=/v1/client/allocation/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/snapshot error="error making snapshot: failed to snapshot /srv/nomad/alloc/data: no such file or directory" code=500
---
id: task-restore-failed
title: A task could not be restored after the client restarted
severity: warning
per: alloc
when: >-
  !has("failed to read allocation state: ") && has("error restoring alloc", "Failed Restoring Task",
  "failed to restore task", "failed to open handle to task", "Recovery lookup failed", "Recovery restart failed",
  "failed to restore state for alloc", "found an alloc without any local state, skipping restore",
  "client: error running alloc", "client: error reconnecting alloc", "error destroying unrecoverable task",
  "error recovering task state", "error inspecting recovered task state", "failed to decode task state from handle",
  "failed to decode taskConfig state", "failed to build ReattachConfig", "error connecting to plugin so destroying")
explains: [task-not-restarting]
cause: >-
  The client's saved state names a task that it could not attach to again. After a reboot that is expected, since the
  process is gone. Otherwise the task died while the agent was down, its driver was not ready, or the state is damaged.
fix: >-
  Nomad starts the task again once a server confirms the allocation. If it stays pending, run `nomad alloc stop
  {{alloc|ALLOC}}` and look for an orphaned process or container. Start Nomad after Docker (`After=docker.service`), and
  drain a node before a reboot.
tests:
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=3c382c8a-9987-3e92-d477-c8ded7db124a task=cart type="Failed Restoring Task" msg="failed to restore task; will not run until server is contacted"'
  - fires: false
    log: '[DEBUG] client: restored state: allocs=3'
  - fires: true
    log: '[WARN]  client: found an alloc without any local state, skipping restore: alloc_id=7c1f0e52-9a3b-4d68-b2e7-51a0c9d4f386'
  - fires: true
    log: '[ERROR] client: error running alloc: error="group is gone" alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
---
id: task-runner-stuck
title: An allocation's runner no longer takes updates
severity: warning
per: alloc
when: >-
  has("client: dropping update to alloc")
cause: >-
  The client's queue of updates for the allocation is full, because its runner is blocked, usually on a task or driver
  that does not stop. The allocation ignores stops and new versions.
fix: >-
  End its leftover process or container, and restart the client. If that does not free it, drain the node and clear the
  client's state. Nomad 0.9 replaced this runner, so upgrade.
tests:
  - fires: true
    log: '[ERR] client: dropping update to alloc ''7c1f0e52-9a3b-4d68-b2e7-51a0c9d4f386'''
  - fires: false
    log: '[DEBUG] client: updated allocations at index 41 (pulled 1) (filtered 5)'
---
id: task-alloc-dir-missing
title: An allocation's directory is gone
severity: critical
per: alloc
when: has("allocation directory is inaccessible")
explains: [task-restore-failed]
cause: >-
  The client's state lists an allocation whose directory was deleted or is not mounted, so the client cannot restore it.
fix: >-
  Keep `data_dir` and `alloc_dir` on storage that is mounted before Nomad starts and that survives a reboot
  (`RequiresMountsFor=` in the unit). Run `nomad alloc stop {{alloc|ALLOC}}` to replace the allocation.
tests:
  - fires: true
    log: '[ERROR] client: error restoring alloc: alloc_id=2a27a175-c709-3014-2d72-da04bd4dfa12 error="allocation directory is inaccessible: stat /mnt/scratch/alloc: no such file or directory"'
  - fires: false
    log: '[INFO]  client: using alloc directory: alloc_dir=/mnt/scratch/alloc'
---
id: task-alloc-rejected
title: A client could not take on an allocation
severity: critical
per: alloc
when: >-
  has("error adding alloc", "failed creating runner for task", "task_runner: failed to create driver",
  "alloc missing task group", "for missing task group", "client: failed to add alloc")
capture:
  error: fields.error
fallback: true
explains: [task-never-healthy]
cause: >-
  The client failed to build the allocation's runner, so it marked the allocation failed before any task event. It said:
  {{error|see the evidence}}
fix: >-
  Correct what the error names in the job, or on this client. The reason is only in the client's log: `nomad alloc
  status` shows none.
tests:
  - fires: true
    log: '[ERROR] client: error adding alloc: alloc_id=0e9d4d9a-424d-4e0d-acdc-e84fbcf96800 error="failed to lookup task group \"cart\""'
  - fires: false
    log: '[DEBUG] client: allocation updates applied: added=1 removed=0'
  - fires: true
    log: '2018/02/07 09:12:44.120931 [ERR] client: failed to add alloc ''7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'': state is locked'
---
id: task-poststart-failed
title: A hook failed just after a task started
severity: warning
per: alloc
when: has("poststart failed", "poststart hook \"") && !has("context canceled")
capture:
  hook: extract(text, `poststart hook "(\w+)"`)
  error: fields.error
fallback: true
unless:
  - {when: task_told_to_stop, within: 1m}
  - {when: agent_stopping, per: node, within: 1m}
explains: [task-never-healthy, task-not-restarting]
cause: >-
  The task runs, but the {{hook|named}} hook, which registers its services or starts its checks, failed. It may get no
  traffic and never become healthy. It said: {{error|see the evidence}}
fix: >-
  Check the task's `service` and `check` blocks against the error, and that the local Consul agent answers. Then run
  `nomad alloc restart {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: poststart failed: alloc_id=5f5c0cd9-9413-4b9c-8491-ce27631db4eb task=cart error="poststart hook \"task_services\" failed: unexpected state"'
  - fires: false
    log: '[TRACE] client.alloc_runner.task_runner: running poststart hook: alloc_id=a32ad8db-eae2-4648-9c10-0022641ab854 task=cart name=stats_hook'
---
id: task-update-failed
title: An in-place update did not reach a running allocation
severity: warning
per: alloc
when: >-
  (has("error running update hooks", "update hook failed", "update is missing task", "Killed: update missing task") ||
  has("client: update to task ", "client: failed to update alloc '", "client: failed to update alloc \"")) &&
  !has("context canceled")
capture:
  error: fields.error
fallback: true
unless: {when: agent_stopping, per: node, within: 1m}
explains: [task-prestart-failed]
cause: >-
  The job changed without replacing this allocation, and a hook that applies the change on the node (services, checks,
  health or identities) failed. The client does not try again, so the old settings may still hold: {{error|see the
  evidence}}
fix: >-
  Correct what the error names, then replace the allocation with `nomad alloc stop {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner: error running update hooks: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="update hook \"group_services\" failed: timeout"'
  - fires: false
    log: '[TRACE] client.alloc_runner: running update hooks: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
  - fires: true
    log: 'Killed: update missing task'
