id: host-too-many-files
title: A process has run out of file descriptors
severity: critical
per: node
when: has("too many open files") && source != "envoy" && !has("in system", "inotify") 
underlying: true
explains: [task-driver-failure, task-setup-failed, task-prestart-failed, network-setup-failed, rpc-failed,
  rpc-server-unreachable, raft-peer-unreachable, gossip-member-failed, client-heartbeat-failed, consul-unreachable,
  consul-sync-failed, consul-check-failing, template-consul-query-failed, agent-service-failed, exec-launch-failed,
  exec-executor-died, task-logmon-start-failed, task-dir-build-failed, plugin-start-failed, host-cgroup-error,
  vault-unreachable, agent-start-failed, rpc-connection-lost, client-registration-failed]
cause: >-
  The process has reached its limit of open files (`nofile`), so it can open no socket or file: RPC, gossip, checks and
  task starts all fail. The limit is too low, or connections leak.
fix: >-
  Compare `ls /proc/PID/fd | wc -l` with `/proc/PID/limits`. Set `LimitNOFILE=65536` or more in the systemd unit
  (`ulimit -n` elsewhere) and restart it. If the count only grows, `lsof -p PID` shows what leaks or which caller holds
  the connections.
tests:
  - fires: true
    log: |
      [ERROR] nomad.rpc: failed to accept RPC conn: error="accept tcp [::]:4647: accept4: too many open files" delay=1s
  - fires: false
    log: |
      [ERROR] client: failed to open state: error="open /var/nomad/client/state.db: too many open files in system"
  - fires: true
    log: |
      [ERROR] client: error adding alloc: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 error="failed to load CNI config: open /etc/cni/conf: too many open files"
    caused_by: ""
---
id: host-file-table-full
title: The kernel's table of open files is full
severity: critical
per: node
when: >-
  has("too many open files in system", "VFS: file-max limit")
underlying: true
explains: [host-too-many-files]
cause: All processes together have reached `fs.file-max`, so none on this host can open a file or socket.
fix: >-
  Read `/proc/sys/fs/file-nr`, and find the process with the most entries in `/proc/PID/fd`. Restart it if it leaks;
  otherwise raise the sysctl `fs.file-max`.
tests:
  - fires: true
    log: |
      Mar  4 08:00:02 north-3 kernel: VFS: file-max limit 98304 reached
  - fires: false
    log: |
      [ERROR] nomad.rpc: failed to accept RPC conn: error="accept4: too many open files"
---
id: host-inotify-limit
title: The host has run out of inotify watches or instances
severity: warning
per: node
when: >-
  has("inotify") && has("too many open files", "no space left on device") || has("inotify watch limit reached",
  "limit on the number of inotify", "limit for number of file watchers")
task_output: true
explains: [task-driver-failure, task-exited-nonzero]
cause: >-
  These limits are per user, and all containers that run as root share them. The error may speak of open files or disk
  space, but neither is short.
fix: >-
  Raise the sysctls `fs.inotify.max_user_instances` and `fs.inotify.max_user_watches`, and keep them in
  `/etc/sysctl.d`.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to create inotify fd: too many open files" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to create fifo: too many open files" failed=false
---
id: host-process-limit
title: A process or thread limit has been reached
severity: critical
per: node
when: >-
  has("failed to create new OS thread", "fork rejected by pids controller", "pthread_create failed", "-thread limit")
  || has("resource temporarily unavailable") && has("fork/exec", "fork: ", "cannot fork")
underlying: true
explains: [task-driver-failure, task-prestart-failed, task-exited-nonzero, agent-panic, agent-service-failed,
  exec-launch-failed, task-logmon-start-failed, plugin-start-failed]
cause: >-
  The kernel refused a new process or thread. A cgroup's `pids.max`, the user's `nproc` limit or `kernel.pid_max` is
  used up, and threads count too.
fix: >-
  For an agent, set `TasksMax=infinity` and `LimitNPROC=infinity` in its systemd unit. For a container, raise
  `pids_limit` in the task or the Docker plugin. `ps -eo nlwp,pid,comm --sort -nlwp` shows whether something leaks
  threads.
tests:
  - fires: true
    log: |
      Mar  4 08:00:02 north-3 kernel: cgroup: fork rejected by pids controller in /system.slice/nomad.service
  - fires: false
    log: |
      [WARN]  client: read failed: error="resource temporarily unavailable"
---
id: host-ephemeral-ports-exhausted
title: The host has no free port for outgoing connections
severity: critical
per: node
when: >-
  has("cannot assign requested address") && has("dial tcp") && !has("bind: ", "dial tcp [")
underlying: true
explains: [consul-unreachable, consul-sync-failed, consul-check-failing, vault-unreachable, vault-storage-unavailable,
  template-consul-query-failed, rpc-failed, rpc-connection-lost, client-registration-failed]
cause: >-
  Connecting needs a free local port, and all of them are in use or in TIME_WAIT towards this address. Something opens
  connections in a tight loop, or never closes them.
fix: >-
  Count them with `ss -s` and `ss -tan`, and mend the program that makes them, for example with keep-alive. Widen
  `net.ipv4.ip_local_port_range`, and set `net.ipv4.tcp_tw_reuse=1`.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="dial tcp 127.0.0.1:8500: connect: cannot assign requested address"
  - fires: false
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="dial tcp [::1]:8500: connect: cannot assign requested address"
---
id: host-keyring-quota
title: The kernel's key quota stops new containers
severity: critical
per: node
when: has("session key") && has("disk quota exceeded")
explains: [docker-oci-create-failed, exec-launch-failed]
cause: >-
  The runtime makes a session keyring for each container, and the user's key quota is used up. The disk is not full.
fix: >-
  Compare `/proc/key-users` with `sysctl kernel.keys.maxkeys` and `kernel.keys.maxbytes` (`root_maxkeys` for root), and
  raise them. For a client in LXC, do so on the host.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 5be1c07a: Error response from daemon: OCI runtime create failed: could not create session key: disk quota exceeded" failed=false
  - fires: false
    log: |
      [ERROR] client: error saving state: error="write /srv/nomad/client/state.db: disk quota exceeded"
