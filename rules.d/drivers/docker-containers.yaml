# Creating, starting and stopping a container.
id: docker-name-conflict
title: A leftover container holds a task's name
severity: warning
per: alloc
when: >-
  (has("is already in use by container", "Failed to purge container") || (has("container already exists") &&
  has("create container"))) && level != "debug" && source not in ["task", "docker"]
explains: [task-driver-failure, network-namespace-failed]
cause: >-
  A container of this task and allocation exists already, left by a create that timed out or by a restart of Docker or
  the node. Nomad purges such a container and tries again, and here that failed.
fix: >-
  Find it with `docker ps -a --filter name={{alloc|ALLOC}}` and remove it with `docker rm -f`; restart Docker if it is
  stuck in removal. On a slow daemon, raise `container_exists_attempts`.
tests:
  - fires: true
    log: 'Driver Failure: failed to create container: Conflict. The container name "/cart-b6c0c404-beb5-3612-f53f-6e34dd603832" is already in use by container "51c0de77"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: failed to create container: driver=docker attempt=1 error="container already exists"'
---
id: docker-stop-failed
title: Docker could not stop or remove a container
severity: warning
per: alloc
when: >-
  has("failed to stop container", "error removing container", "failed to signal container while killing",
  "did not receive an exit event", "Could not stop/kill container", "failed to remove untracked container",
  "failed to stop pause container", "failed to remove dangling containers", "docker: error stopping container") &&
  !has("No such container", "is not running", "already in progress", "already stopped", "context canceled") && source !=
  "task"
explains: [task-kill-failed, docker-name-conflict]
cause: >-
  The container outlived its stop or removal, and may still hold its ports and volumes. Its process is stuck in the
  kernel (often on NFS or another mount), a mount is busy, or the daemon is hung.
fix: >-
  On the node, try `docker rm -f`, and look for processes in state D with `ps -eo pid,stat,wchan,cmd`. For "device or
  resource busy", find the holder with `grep ID /proc/*/mountinfo`. Otherwise drain the node and restart Docker, or
  reboot.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.docker: failed to stop container: driver=docker container_id=51c0de77 error="tried to kill container, but did not receive an exit event"'
  - fires: false
    log: '[ERROR] client.driver_mgr.docker: error removing container: driver=docker error="No such container: 51c0de77"'
  - fires: true
    log: '[WARN]  client.driver_mgr.docker: failed to remove dangling containers: driver=docker error="layer is busy"'
---
id: docker-removes-podman-containers
title: Nomad's docker driver tries to remove Podman's containers
severity: critical
per: node
when: >-
  has("failed to remove untracked container") && has("has dependent containers which must be removed")
explains: [docker-stop-failed, task-lost-by-driver]
cause: >-
  The Docker socket on this node is Podman's. The docker driver sees the podman driver's containers there, does not know
  them, and removes them as dangling.
fix: >-
  Set `gc { dangling_containers { enabled = false } }` in the docker plugin's config, or put `docker` in the client's
  `driver.denylist`.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr.docker: failed to remove untracked container: error="container 3be1 has dependent containers which must be removed before it: 77ac"'
  - fires: false
    log: '[WARN]  client.driver_mgr.docker: failed to remove untracked container: error="device or resource busy"'
---
id: docker-privileged-disabled
title: A task asks for privileged mode, which the client forbids
severity: critical
per: alloc
when: has("privileged mode is disabled", "Running privileged jobs are not allowed")
explains: [task-driver-failure, csi-plugin-unavailable, docker-setting-rejected]
cause: >-
  The task sets `privileged = true`, as CSI node plugins must, and the driver's `allow_privileged` is off by default.
fix: >-
  Set `allow_privileged = true` in `plugin "docker" { config { … } }` on the clients that should run it, and restart
  them. That gives root on the node to anyone who can submit a job, so prefer `cap_add` or `devices` where they are
  enough.
tests:
  - fires: true
    log: 'Driver Failure: Failed to create container configuration for image "shop/csi:2": Docker privileged mode is disabled on this Nomad agent'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: setting container name: driver=docker privileged=false'
---
id: docker-volumes-disabled
title: A task mounts a host path or Docker volume, which the client forbids
severity: critical
per: alloc
when: has("volumes are not enabled")
explains: [task-driver-failure, docker-setting-rejected]
cause: >-
  The task's `volumes` or `mount` reaches outside its allocation directory, or uses a volume driver. The driver allows
  neither by default.
fix: >-
  Declare a `host_volume` on the client and use it with `volume` and `volume_mount`. Or set `volumes { enabled = true }`
  in the docker plugin's config and restart the client, which opens every host path to every job.
tests:
  - fires: true
    log: 'Driver Failure: Failed to create container configuration for image "shop/db:2": volumes are not enabled; cannot mount host path: "/srv/db"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: binding directories: driver=docker binds=/srv/nomad/alloc'
---
id: docker-runtime-unavailable
title: A task's container runtime is not installed or not allowed
severity: critical
per: alloc
when: >-
  has("requested docker runtime", "requested runtime \"", "unknown or invalid runtime name",
  "Unknown runtime specified", "conflicting runtime requests", "could not select device driver",
  "unresolvable CDI devices") && source != "task"
capture:
  runtime: 'extract(text, `runtime(?: name:| specified)? "?([\w.-]+)`)'
explains: [task-driver-failure, docker-setting-rejected]
cause: >-
  The task needs the {{runtime|requested}} runtime, which Docker on this node does not have or the plugin's
  `allow_runtimes` does not list. A GPU `device` asks for the nvidia runtime by itself.
fix: >-
  Install the runtime and register it in daemon.json (for GPUs, the NVIDIA Container Toolkit and `nvidia-ctk runtime
  configure`), restart Docker, and add it to `allow_runtimes`. `docker info` lists the runtimes. For a CDI device, run
  `nvidia-ctk cdi generate`.
tests:
  - fires: true
    log: 'Driver Failure: Failed to create container configuration for image "shop/cart:7": requested runtime "runsc" is not allowed'
    captures: {runtime: runsc}
  - fires: false
    log: 'Driver Failure: OCI runtime create failed: unknown'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 4be1: API error (500): CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=0" failed=false
---
id: docker-gpu-hook-failed
title: The NVIDIA container runtime cannot set up a GPU
severity: critical
per: node
when: 'has("nvidia-container-cli: ", "Driver/library version mismatch") && source != "task"'
explains: [task-driver-failure, docker-oci-create-failed]
cause: >-
  NVIDIA's hook failed as the container was created. The kernel driver is not loaded, differs from its libraries after
  an upgrade, or is older than the image's CUDA version needs.
fix: Run `nvidia-smi` on the node. Reboot after a driver upgrade, and match the driver to the image's CUDA version.
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: error running hook #0: nvidia-container-cli: initialization error: nvml error: driver not loaded'
  - fires: false
    log: 'Driver Failure: OCI runtime create failed: unknown'
---
id: docker-bind-source-missing
title: A host path that a container mounts does not exist
severity: critical
per: alloc
when: >-
  (has("bind source path does not exist", "error while creating mount source path", "is not shared from the host",
  "error gathering device information") || (has("statfs ") && has("no such file") && has("create container"))) &&
  !has("read-only file system") && source != "task"
capture:
  path: >-
    extract(text, `(?:path does not exist: |source path '|statfs |custom device ")([^\s'":]+)`)
explains: [task-driver-failure]
cause: >-
  The daemon cannot find or create {{path|the source}} of a bind mount or device on this node. If the path is in Nomad's
  data directory, Docker sees another file system than Nomad does: it is a snap or Docker Desktop, or Nomad runs in a
  container.
fix: >-
  Create the directory or file on the node, or declare it as a `host_volume` so that the job goes only where it exists.
  A relative source is inside the task's directory. Nomad's `data_dir` must have the same path for Docker.
tests:
  - fires: true
    log: 'Driver Failure: failed to create container: invalid mount config for type "bind": bind source path does not exist: /srv/uploads'
    captures: {path: /srv/uploads}
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: binding directories: driver=docker binds=/srv/uploads:/data'
---
id: docker-daemon-sees-other-paths
title: Docker cannot see the client's own files
severity: critical
per: alloc
when: >-
  has("stat /tmp/plugin") && has("API error") || has("Invalid binds: ") && has("/alloc") ||
  has("error while creating mount source path '/host_mnt/", "Mounts denied: ") && has("NomadClient", "/alloc")
explains: [task-driver-failure, docker-setting-rejected, docker-bind-source-missing]
cause: >-
  Nomad has the daemon mount the allocation's directory by its path, and the daemon has another file system: it is
  remote, or in Docker Desktop's virtual machine, or Nomad itself runs in a container.
fix: >-
  Run the client on the same host as the daemon. With Docker Desktop, set `data_dir` (in dev mode too) to a directory
  that is shared under Settings, File sharing. In a container, mount `data_dir` and /tmp from the host at the same
  paths.
tests:
  - fires: true
    log: 'Driver Failure: Failed to start container 3be1: API error (500): error while creating mount source path ''/host_mnt/private/tmp/NomadClient41/7c1f0e52/alloc'': permission denied'
  - fires: false
    log: 'Driver Failure: Failed to start container 3be1: API error (500): error while creating mount source path ''/srv/cart'': permission denied'
---
id: docker-mount-failed
title: A mount could not be made inside a container
severity: critical
per: alloc
when: >-
  (has("to rootfs at", "mount a directory onto a file", "Duplicate mount point", "invalid volume specification",
  "invalid docker volume", "invalid bind mount spec", "mount path must be absolute",
  "invalid characters for a local volume", "invalid mount config", "error while mounting volume",
  "error looking up volume plugin", "VolumeDriver.") && !has("bind source path does not exist", "mounting \"cgroup\"",
  "mounting \"proc\"", "mounting \"sysfs\"")) && source != "task" && level != "debug"
explains: [task-driver-failure, docker-oci-create-failed, exec-launch-failed, docker-setting-rejected]
cause: >-
  A volume or bind mount of the task is invalid. Most often the source and target differ in kind: Docker creates a
  missing source as a directory, which then cannot be mounted onto a file. Otherwise the target is read-only or used
  twice, or a volume plugin failed.
fix: >-
  Check each entry of `volumes` and `mount`: a source must match the `destination` of the template or artifact that
  makes it (such as `local/app.conf`), and a target must be an absolute path. For a volume plugin, see `docker plugin
  ls`. A CSI volume with `attachment_mode = "block-device"` is a device file: use `file-system` to mount it on a
  directory.
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: error mounting "/srv/a/local/app.conf" to rootfs at "/etc/app.conf": not a directory'
  - fires: false
    log: 'Driver Failure: invalid mount config for type "bind": bind source path does not exist: /srv/uploads'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=1dc9f7e3-2f41-4175-ae29-99d1919a7265 task=cart error="Failed to create container: invalid volume specification: ''/sys/fs/cgroup:/host/cgroup:ro:z''"'
---
id: docker-log-driver-failed
title: Docker's logging driver cannot start, so a container does not
severity: critical
per: alloc
when: >-
  has("failed to initialize logging driver", "error looking up logging plugin", "no log driver named",
  "unknown log opt") && source != "task"
explains: [task-driver-failure]
cause: >-
  Docker sets up the container's logging driver before it starts the process. The log collector (fluentd, syslog, GELF,
  Loki) is unreachable, its plugin is not installed, or an option does not belong to that driver.
fix: >-
  Check the task's `logging` block, and that the collector answers from the node. Set `fluentd-async = "true"` so that a
  start does not depend on fluentd, or keep `json-file` and ship logs from `alloc/logs`.
tests:
  - fires: true
    log: 'Driver Failure: Failed to start container 51c0de77: failed to initialize logging driver: dial tcp 127.0.0.1:24224: connect: connection refused'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: configured logging: driver=docker type=fluentd'
---
id: docker-logger-failed
title: Nomad cannot collect a container's logs
severity: warning
per: alloc
when: >-
  has("failed to launch docker logger", "log streaming ended with terminal error",
  "failed to setup replacement docker logger", "logging driver does not support reading",
  "Error streaming logs: invalid character", "error from daemon in stream", "an error occurred after container startup")
  && !has("No such container", "context canceled", "marked for removal")
explains: [task-driver-failure]
cause: >-
  Nomad's docker_logger helper copies a container's output to `alloc/logs`. It could not start (a replaced nomad binary,
  or a host short of resources), or Docker's logging driver does not support reading, or its log file is damaged. `nomad
  alloc logs` stays empty.
fix: >-
  Use a logging driver that can be read (`json-file`, `local`, `journald`), or set `logs { disabled = true }` or the
  plugin's `disable_log_collection` where logs go elsewhere. Restart the agent if its binary was upgraded.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.docker.docker_logger: log streaming ended with terminal error: driver=docker error="configured logging driver does not support reading"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker.docker_logger: plugin started: driver=docker'
  - fires: true
    log: '[ERROR] client.driver_mgr.docker: an error occurred after container startup, terminating container: driver=docker container_id=41be07'
---
id: docker-oci-create-failed
title: The OCI runtime could not start a container
severity: critical
per: alloc
fallback: true
when: >-
  has("OCI runtime create failed", "OCI runtime start failed", "OCI runtime error", "failed to create shim") && source
  != "task"
capture:
  reason: >-
    extract(text, `.*(?:runtime (?:create|start) failed|runc create failed|container process): (.+)`)
explains: [task-driver-failure, podman-create-failed]
cause: >-
  Docker or Podman accepted the container, and runc (or crun) failed to set up its process. The end of the error names
  the step: a mount, a sysctl, a limit, a user or a security profile. It said: {{reason|see the evidence}}
fix: >-
  Check that setting in the task's `config`, and try the image with `docker run` on the node. If every container fails
  there, look for a recent upgrade of the kernel, runc or containerd, and at the cgroup version.
tests:
  - fires: true
    log: 'Driver Failure: Failed to start container 51c0de77: OCI runtime create failed: runc create failed: unable to join session keyring'
  - fires: false
    log: '[ERROR] client.driver_mgr.docker: OCI runtime exec failed: exec failed: cannot exec in a stopped container'
---
id: docker-command-not-found
title: A container's command is not in its image
severity: critical
per: alloc
when: >-
  (has("starting container process", "start container process", "OCI runtime attempted to invoke a command",
  "crun: executable file", "oci runtime error") && has("executable file", "exec: ") && has("not found", "no such file")
  && !has("OCI runtime exec failed", "with executor") || has("No command specified")) && source != "task"
capture:
  command: 'extract(text, `exec: \\*"([^"\\]+)`)'
explains: [task-driver-failure, docker-oci-create-failed, podman-create-failed, task-exit-command-missing]
cause: >-
  The runtime could not find the executable {{command|of the task}} on the container's PATH. The image lacks it
  (distroless images have no shell), a mount hides it, or `command` holds arguments as well as the program.
fix: >-
  Put only the program in `command` and the rest in `args`, and check it and `entrypoint` against the image with `docker
  inspect`. A file from an artifact or template is under `/local`.
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: unable to start container process: exec: "serve --port 80": executable file not found in $PATH: unknown'
    captures: {command: serve --port 80}
  - fires: false
    log: 'Driver Failure: OCI runtime create failed: unable to start container process: exec: "/local/run.sh": permission denied'
---
id: docker-command-not-executable
title: A container's command is not executable
severity: critical
per: alloc
when: >-
  has("starting container process", "start container process") && has("exec: ") && has("permission denied",
  "is a directory") && !has("OCI runtime exec failed", "with executor") && source != "task"
explains: [task-driver-failure, docker-oci-create-failed, podman-create-failed, task-exit-command-missing]
cause: >-
  The container's command or entrypoint exists, but the runtime got permission denied: it lacks the execute bit for the
  container's user, is a directory, or is on a noexec mount such as `secrets/`.
fix: >-
  Run `chmod +x` on it in the image, set `perms = "755"` on the template that renders it, or start it through its
  interpreter (`command = "/bin/sh"`).
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: unable to start container process: exec: "/local/run.sh": permission denied'
  - fires: false
    log: 'Driver Failure: OCI runtime create failed: unable to start container process: exec: "serve": executable file not found in $PATH'
---
id: docker-init-killed
title: A container's memory limit is too low for it to start
severity: critical
per: alloc
when: >-
  has("container init was OOM-killed", "Minimum memory limit allowed", "unable to set memory limit",
  "memory.limit_in_bytes: device or resource busy", "memory.max: device or resource busy", "Minimum memoryswap limit")
  && source != "task"
explains: [task-driver-failure, docker-oci-create-failed, exec-launch-failed, host-cgroup-configure-failed]
cause: The runtime's own start-up counts against the task's memory limit, and did not fit in it.
fix: >-
  Raise `memory` in the task's `resources` block. The value is in MB, and a container needs a few tens of them to start
  reliably.
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: unable to start container process: container init was OOM-killed (memory limit too low?)'
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=040fc083-6312-0e19-e069-c6194839b034 task=quotes type=Terminated msg="Exit Code: 137, Exit Message: \"OOM Killed\""'
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: setting cgroup config for procHooks process caused: write /sys/fs/cgroup/memory/nomad/cart/memory.limit_in_bytes: device or resource busy'
---
id: docker-security-profile-failed
title: AppArmor, SELinux or seccomp keeps a container from starting
severity: critical
per: alloc
when: >-
  has("apparmor failed to apply profile", "docker-default profile could not be loaded",
  "unable to apply apparmor profile", "opening seccomp profile", "error loading seccomp filter",
  "failed to parse security_opt", "/attr/keycreate") && source != "task"
explains: [task-driver-failure, docker-oci-create-failed, docker-setting-rejected]
cause: >-
  The security profile for the container could not be loaded or applied. It is missing on this node, the tools for it
  are not installed, or the node is itself a container that may not load profiles.
fix: >-
  Check the task's `security_opt`, and install the profile on each client. Install `apparmor` (for apparmor_parser) or
  `container-selinux`, and keep libseccomp and runc current.
tests:
  - fires: true
    log: 'Driver Failure: failed to parse security_opt configuration: opening seccomp profile (/etc/cart.json) failed: no such file or directory'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 kernel: audit: apparmor="STATUS" operation="profile_load" name="docker-default"'
---
id: docker-sysctl-denied
title: A container's sysctl or ulimit cannot be applied
severity: critical
per: alloc
when: >-
  (has("open sysctl ", "write sysctl key", "is not in a separate kernel namespace",
  "not allowed in host network namespace", "error setting rlimit") && has("OCI runtime", "container process")) && source
  != "task"
explains: [task-driver-failure, docker-oci-create-failed, exec-launch-failed, network-namespace-failed]
cause: >-
  runc could not set a kernel parameter or limit. A task's `sysctl` must be namespaced and not in a shared namespace,
  and a `ulimit` cannot pass the daemon's own. If the error names ip_unprivileged_port_start, the node is an LXC guest
  whose AppArmor profile blocks a recent runc, and every container fails.
fix: >-
  Remove or lower that entry of the task's `sysctl` or `ulimit`, and set host-wide parameters on the node. For an LXC
  guest, upgrade LXC or Proxmox on the host to get the corrected profile.
references:
  - https://github.com/opencontainers/runc/issues/4972
tests:
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: error during container init: open sysctl net.ipv4.ip_unprivileged_port_start file: reopen fd 8: permission denied'
  - fires: false
    log: 'Driver Failure: OCI runtime create failed: exec: "/local/run.sh": permission denied'
---
id: docker-container-admin-refused
title: A Windows image would run as ContainerAdmin
severity: critical
per: alloc
when: has("running container as ContainerAdmin is unsafe")
explains: [task-driver-failure]
cause: >-
  The image's default user is ContainerAdmin, which under process isolation can reach the host, so the driver refuses
  it.
fix: >-
  Set the task's `user` to ContainerUser, or use `isolation = "hyperv"`. To accept the risk, set
  `windows_allow_insecure_container_admin` in the client's docker plugin.
tests:
  - fires: true
    log: 'Driver Failure: running container as ContainerAdmin is unsafe; change the container user'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: setting container user: driver=docker user=ContainerUser'
---
id: docker-setting-rejected
title: The docker driver rejects a task's settings
severity: critical
per: alloc
fallback: true
when: >-
  (has("Failed to create container configuration", "command contains extra white space",
  "it needs to be an absolute path", "invalid IP address in add-host", "storage-opt is supported only",
  "Range of CPUs is from", "CPU cfs quota can not", "CPU cfs period can not", "Minimum memory limit can not be less",
  "is incompatible with user namespaces", "when user namespaces are enabled") || (has("failed to create container") &&
  has("API error (400)", "invalid ") && level != "debug")) && source != "task"
capture:
  reason: >-
    extract(text, `(?:configuration for image .*?\): |API error \(400\): |response from daemon: )(.+)`)
explains: [task-driver-failure]
cause: >-
  The task's `config` could not be turned into a container: a value is malformed, or beyond what the client's docker
  plugin or the daemon allows. It said: {{reason|see the evidence}}
fix: >-
  Correct that option in the task, or allow it in `plugin "docker"` on the client (such as `pids_limit` or
  `allowed_modes`) and restart the agent. Try the same options with `docker run` on the node.
tests:
  - fires: true
    log: 'Driver Failure: Failed to create container configuration for image "shop/cart:7": failed to parse ulimit configuration: Malformed soft ulimit nofile'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: setting container name: driver=docker container_name=cart'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=0cd3fd91-95c5-49c6-9424-0b46f317391b task=cart error="failed to create container: Error response from daemon: the working directory ''local'' is invalid, it needs to be an absolute path"'
---
id: docker-cpuset-unavailable
title: A container asks for CPU cores that Docker does not have
severity: critical
per: alloc
when: >-
  has("Requested CPUs are not available", "Requested memory nodes are not available",
  "cpuset_cpus is no longer supported") && source != "task"
explains: [task-driver-failure, docker-setting-rejected]
cause: >-
  The task's `cpuset_cpus`, or the cores that Nomad reserved for it, are outside the daemon's cpuset. The node lost
  cores in a resize, or Docker runs in a VM with fewer than the host.
fix: >-
  Use `resources { cores }` in place of `cpuset_cpus`. Restart Docker and the client after a resize, and keep the
  client's `reservable_cores` within what `docker info` reports.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=957bf823-29a4-4ff2-a3ce-d0ee3a18a4f1 task=cart error="failed to create container: Requested CPUs are not available - requested 0-5, available: 0-1"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=99858805-af07-413c-8ba2-25ce7a5d4f4f task=cart error="failed to create container: no such image"'
---
id: docker-windows-container-failed
title: Windows could not create or start a container
severity: critical
per: alloc
when: >-
  has("hcsshim::", "hcs::CreateComputeSystem", "hcs::System::", "encountered an error during CreateProcess",
  "encountered an error during Start", "hnsCall failed", "HNS failed with error") && level not in ["debug", "info"] &&
  source != "task" || (event == "Driver Failure" && has("hcsshim::", "hnsCall failed"))
fallback: true
explains: [task-driver-failure, image-pull-failed]
cause: >-
  Windows' container or network service (HCS, HNS) rejected the call. The usual reasons are an image for another Windows
  build, a command or mount path that does not exist, too little memory, or antivirus software that holds a layer's
  files.
fix: >-
  Try the image with `docker run` on the node. Match its base image to the host's build or set `isolation = "hyperv"`,
  check `command` and `volumes`, and exclude Docker's data root from scanning.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=0d8e9ec4-3473-470a-985b-fd0d2424b1af task=cart error="Failed to start container 9be1: hcsshim::CreateComputeSystem 9be1: The parameter is incorrect."'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=2c763522-6582-4152-88f4-a4a814682537 task=cart error="Failed to start container 9be1: port is already allocated"'
---
id: docker-selinux-relabel-failed
title: A container's volume cannot be relabelled for SELinux
severity: critical
per: alloc
when: >-
  (has("SELinux relabeling of", "error setting label on mount source", "failed to set file label") || (has("lsetxattr ")
  && has("start container"))) && source != "task"
explains: [task-driver-failure, podman-create-failed, docker-mount-failed]
cause: >-
  The volume has the `z` or `Z` option, or the plugin's `selinuxlabel`, so the daemon tried to relabel its files. That
  is refused for system directories, and not supported on NFS and some other file systems.
fix: >-
  Drop the option for that volume. Mount the file system with `context=system_u:object_r:container_file_t:s0`, or set
  the boolean `virt_use_nfs` for NFS.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=c872cc66-f307-4cc2-898c-8f100f04552f task=cart error="Failed to start container 9be1: SELinux relabeling of /usr is not allowed"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=166fe951-b7ac-43a9-aecd-8b31990ccfd1 task=cart error="Failed to start container 9be1: port is already allocated"'
---
id: docker-stop-signal-ignored
title: Docker force-killed a container that ignored its signal
severity: warning
per: node
when: has("failed to exit within") && has("using the force")
for: 5m
quiet: 2m
explains: [task-sigkilled]
cause: >-
  The container was still running when the grace period after its stop signal ended, so dockerd sent SIGKILL. Its exit
  code 137 is not an OOM kill.
fix: >-
  Raise the task's `kill_timeout`, and set `kill_signal` to one that the program handles. In a wrapper script, start the
  program with `exec`, since a shell as PID 1 does not pass signals on.
tests:
  - fires: true
    log: 'Mar  4 10:12:01 wk-3 dockerd[811]: time="2025-03-04T10:12:01Z" level=info msg="Container failed to exit within 5s of signal 15 - using the force" container=6e0b17c2d9aa'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 dockerd[811]: time="2025-03-04T10:12:01Z" level=info msg="ignoring event" container=6e0b17c2d9aa'
---
id: docker-mount-source-read-only
title: Docker sees the path of a mount as read-only
severity: critical
per: node
when: has("error while creating mount source path") && has("read-only file system")
capture:
  path: extract(text, `source path '([^']+)`)
explains: [task-driver-failure, disk-read-only]
cause: >-
  dockerd did not find {{path|the source}} of a bind mount, and could not create it because that file system is
  read-only to it. Usually Docker is installed as a snap, which sees only part of the host; otherwise the host's root is
  immutable, or its disk was remounted after errors.
fix: >-
  If `snap list docker` shows it, install Docker from its own packages instead. Otherwise check `findmnt -T
  {{path|PATH}}`, and move the mount's source or Nomad's `data_dir` to a writable file system.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=6bdf57d9-aa35-4e0f-85bd-c2e0764c6bf7 task=cart error="Failed to start container 9be1: error while creating mount source path ''/opt/cart/alloc'': mkdir /opt/cart: read-only file system"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=e0c298a5-cc5e-40df-aa2a-e9a23278598f task=cart error="Failed to start container 9be1: error while creating mount source path ''/opt/cart/alloc'': mkdir /opt/cart: permission denied"'
---
id: docker-container-paused
title: A task's container is paused, and cannot be stopped
severity: warning
per: alloc
when: >-
  has("Unpause the container before", "cannot remove a paused container", "container is paused and must be unpaused")
explains: [docker-stop-failed, task-kill-failed]
cause: >-
  Nomad never pauses a container, so a person or a tool such as a backup did. Docker will not stop, remove or enter it
  in that state.
fix: Run `docker unpause` on it (`docker ps --filter status=paused` lists them). Nomad then finishes stopping the task.
references:
  - https://github.com/hashicorp/nomad/issues/736
tests:
  - fires: true
    log: |
      [ERROR] client.driver_mgr.docker: failed to stop container: driver=docker error="API error (500): Container 5be1c07a is paused. Unpause the container before stopping"
  - fires: false
    log: |
      [ERROR] client.driver_mgr.docker: failed to stop pause container: driver=docker error="context canceled"
