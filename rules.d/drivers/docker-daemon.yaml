# The client's link to dockerd, and the health of dockerd and containerd.
define: docker_no_connection
when: >-
  has("connect to docker daemon", "connect to the Docker daemon", "cannot connect to Docker endpoint",
  "failed to connect to the docker API") || (has("docker.sock: connect:", "docker.sock: read:", "docker_engine") &&
  has("no such file", "connection refused", "connection reset", "cannot find the file"))
---
define: docker_routine_probe
when: level in ["debug", "trace"] || has("failed to list pause containers", "undetected")
---
id: docker-daemon-unreachable
title: Nomad cannot reach the Docker daemon
severity: critical
per: node
when: >-
  (docker_no_connection && !docker_routine_probe && !has("permission denied", "access is denied") && source != "task")
  || (has("Driver docker", "driver health state has changed") && has("connect to docker daemon") && fields.current ==
  "unhealthy")
clear:
  - when: has("driver health state has changed") && fields.driver == "docker" && fields.current == "healthy"
  - when: 'has("Driver: docker") && logger == "state.node" && message == "Healthy"'
collect: {source: docker, command: journalctl -u docker -u containerd}
explains: [task-driver-failure, image-pull-failed, driver-unhealthy, docker-daemon-restarted, docker-stop-failed,
  docker-logger-failed, task-kill-failed, task-restore-failed, network-namespace-failed, placement-failed,
  docker-api-call-failed]
cause: >-
  Nothing answers on Docker's socket: dockerd is stopped, has crashed, or listens elsewhere. The docker driver is
  unhealthy, so tasks on this node cannot start or stop, and the scheduler leaves the node out with "missing drivers".
fix: >-
  Run `systemctl status docker` and `journalctl -u docker` on the node, and start the daemon. For rootless Docker or
  Docker Desktop, set `endpoint` in the docker plugin block. Nomad finds the daemon again within about 30 seconds.
tests:
  - fires: true
    log: '[INFO]  client.driver_mgr: driver health state has changed: driver=docker previous=healthy current=unhealthy description="Failed to connect to docker daemon"'
  - fires: true
    log: 'Driver Failure: Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?'
  - fires: false
    log: '[ERROR] client.driver_mgr.docker: failed to list pause containers for recovery: driver=docker error="Cannot connect to the Docker daemon at unix:///var/run/docker.sock."'
---
id: docker-not-detected
title: A client found no Docker daemon, and a job lacks its driver
severity: warning
per: cluster
signals:
  absent_daemon:
    when: docker_no_connection && docker_routine_probe && !has("permission denied")
  wanted:
    when: has("missing drivers")
    context: true
within: 24h
fire: absent_daemon >= 1 && wanted >= 1
suspect: "false"
explains: [placement-failed]
cause: >-
  A client could not connect to the Docker daemon when it started, so it does not offer the docker driver. If the job
  that is filtered by "missing drivers" uses Docker, this is why.
fix: >-
  Install Docker or start it (`systemctl enable --now docker`). If its socket is not /var/run/docker.sock, set
  `endpoint` in the docker plugin block. `nomad node status -verbose` shows the driver's state.
tests:
  - fires: true
    log: |
      [DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker endpoint=unix:///var/run/docker.sock
      * Constraint "missing drivers": 2 nodes excluded by filter
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker endpoint=unix:///var/run/docker.sock'
---
id: docker-socket-permission
title: Nomad may not open Docker's socket
severity: critical
per: node
when: has("permission denied") && has("docker.sock", "Docker daemon socket") && source != "task"
explains: [docker-daemon-unreachable, docker-not-detected]
cause: >-
  The Nomad agent is neither root nor in the `docker` group, so it gets permission denied on docker.sock. The docker
  driver stays undetected, and Docker jobs are filtered out with "missing drivers".
fix: >-
  Run the client as root (`User=root` in its unit), which clients need anyway. Or add its user to the group with
  `usermod -aG docker nomad` and restart the agent.
tests:
  - fires: true
    log: '[DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker error="dial unix /var/run/docker.sock: connect: permission denied"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker error="dial unix /var/run/docker.sock: connect: no such file or directory"'
---
id: docker-api-version-mismatch
title: Nomad and Docker have no API version in common
severity: critical
per: node
when: >-
  has("Minimum supported API version", "Maximum supported API version", "client is newer than server") && source !=
  "task"
explains: [docker-daemon-unreachable, docker-not-detected]
cause: >-
  The Docker daemon rejects the API version that Nomad asks for. "Too old" follows an upgrade of Docker that dropped old
  versions; "too new" means that Docker is older than this Nomad expects. The driver is undetected, or its calls fail.
fix: >-
  Upgrade the older of the two, or pin Docker's package until Nomad is upgraded. Compare with `docker version`, and
  remove any DOCKER_API_VERSION from the agent's environment.
tests:
  - fires: true
    log: '[DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker error="client version 1.24 is too old. Minimum supported API version is 1.44"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: could not connect to docker daemon: driver=docker'
---
id: docker-daemon-timeout
title: The Docker daemon is too slow to answer
severity: warning
per: node
when: >-
  has("Client.Timeout exceeded", "context deadline exceeded", "i/o timeout") && has("unix.sock/", "docker.sock",
  "driver_mgr.docker", "driver.docker", "failed to create container", "failed to start container",
  "failed to inspect container") && !has("/v2/", "pulling", "Failed to pull", "image pull", "logging driver", "stats")
  && source != "task"
explains: [task-driver-failure, docker-daemon-unreachable, docker-stop-failed, docker-name-conflict, task-kill-failed,
  network-namespace-failed, docker-api-call-failed]
cause: >-
  A call to the Docker API timed out. dockerd is running but overloaded or hung, most often on slow disk I/O while many
  containers start, stop or pull at once. A create that times out can still finish and leave a container behind.
fix: >-
  On the node, run `time docker ps`, and check I/O wait, load and `journalctl -u docker`. Lower `max_parallel` or the
  number of allocations per node, or put /var/lib/docker on a faster disk. If it is hung, drain the node and restart
  Docker.
tests:
  - fires: true
    log: 'Driver Failure: failed to create container: Post "http://unix.sock/containers/create": net/http: request canceled (Client.Timeout exceeded while awaiting headers)'
  - fires: false
    log: 'Driver Failure: Failed to pull `redis:7`: Get "https://registry-1.docker.io/v2/": Client.Timeout exceeded while awaiting headers'
---
id: docker-daemon-restarted
title: The Docker daemon went away under running tasks
severity: warning
per: node
when: >-
  has("failed to wait for container") || (has("Exit Code: 0, Exit Message") && has("unexpected EOF", "Docker daemon") &&
  !has("executor"))
unless: {when: agent_stopping, per: node, within: 1m}
explains: [task-exited-nonzero, task-sigkilled, task-service-exits-zero, docker-logger-failed, docker-stop-failed,
  task-driver-failure, task-terminated-from-outside, docker-api-call-failed]
cause: >-
  Nomad's wait on a container was cut off, which happens when dockerd crashes, is restarted or is upgraded. Nomad takes
  the task for dead, so all Docker tasks on the node restart at once.
fix: >-
  See why with `journalctl -u docker` and the package manager's log at that time. Keep Docker out of unattended
  upgrades, and drain the node before you restart it. `live-restore` in daemon.json keeps containers up, but Nomad may
  still restart them.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.docker: failed to wait for container; already terminated: driver=docker container_id=51c0de77'
  - fires: false
    log: '[INFO]  client.driver_mgr.docker: stopped container: driver=docker container_id=51c0de77'
  - fires: true
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f01c234c-aa7b-4d40-8221-570ceecd17d7 task=cart type=Terminated msg="Exit Code: 0, Exit Message: \"unexpected EOF\""'
---
id: docker-daemon-start-failed
title: The Docker daemon fails to start
severity: critical
per: node
when: >-
  has("failed to start daemon", "Error starting daemon", "unable to configure the Docker daemon",
  "Failed to start Docker Application Container Engine", "Failed to start docker.service") && source != "task"
explains: [docker-daemon-unreachable, docker-not-detected, docker-daemon-restarted]
cause: >-
  dockerd exits as it starts, so the node has no docker driver. Its last line says why: usually bad JSON in daemon.json
  or an option that is also a flag in the unit, a storage driver that cannot load, or iptables failing as it creates its
  network.
fix: >-
  Read `journalctl -u docker -n 50`, and check the config with `dockerd --validate`. After a kernel upgrade, reboot so
  that the overlay and netfilter modules match. Then run `systemctl reset-failed docker` and start it.
tests:
  - fires: true
    log: 'Mar  4 10:12:01 wk-3 dockerd[811]: failed to start daemon: error initializing graphdriver: driver not supported'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 dockerd[811]: time="2025-03-04T10:12:01Z" level=info msg="Daemon has completed initialization"'
---
id: docker-shim-died
title: A container's containerd shim died
severity: warning
per: node
when: has("failed to delete shim", "failed to clean up after shim", "failed to cleanup after shim")
explains: [task-exited-nonzero, task-sigkilled, docker-stop-failed]
cause: >-
  containerd lost the shim process that watches a container, and could not clean up after it. The shim was killed, often
  by the OOM killer, or the node is too loaded for it to answer. The task then exits with no reason of its own.
fix: >-
  Look in `journalctl -k` for an OOM kill at that time, and reserve memory for the system with `reserved` in the client
  block. If it recurs on an idle node, upgrade containerd and runc.
tests:
  - fires: true
    log: 'Mar  4 10:12:01 wk-3 containerd[640]: time="2025-03-04T10:12:01Z" level=error msg="failed to delete shim" error="ttrpc: closed" id=51c0de77'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 containerd[640]: time="2025-03-04T10:12:01Z" level=info msg="shim disconnected" id=51c0de77'
---
id: docker-storage-damaged
title: Docker's layer storage is damaged
severity: critical
per: node
when: >-
  has("error creating overlay mount", "error creating aufs mount", "layer does not exist", "RWLayer of container",
  "failed to get layer") && !has("no space left") && source != "task"
explains: [task-driver-failure, image-pull-failed, docker-setting-rejected]
cause: >-
  Docker could not mount or find an image's layers in its data root. Files under /var/lib/docker were deleted by hand,
  or lost in a crash or on a full disk, or the file system there does not support overlay2.
fix: >-
  Remove the image with `docker rmi` so that it is pulled again. If many are hit, drain the node, stop Docker and reset
  its data root (save named volumes first). Free space only with `docker system prune`.
tests:
  - fires: true
    log: 'Driver Failure: failed to create container: error creating overlay mount to /var/lib/docker/overlay2/3fa1-init/merged: no such file or directory'
  - fires: false
    log: 'Driver Failure: failed to create container: No such image: shop/cart:7'
  - fires: true
    log: 'Driver Failure: failed to create container: API error (500): error creating aufs mount to /var/lib/docker/aufs/mnt/3be1-init: invalid argument'
---
id: docker-thin-pool-full
title: Docker's devicemapper pool is full
severity: critical
per: node
when: >-
  has("Thin Pool has ") && has("less than minimum required")
explains: [task-driver-failure, image-pull-failed, image-layer-damaged, docker-setting-rejected]
cause: >-
  The devicemapper storage driver keeps images and containers in a pool of its own, which has no space left though the
  disk may.
fix: >-
  Free space with `docker system prune`, or extend the thin pool. Move to the `overlay2` storage driver.
tests:
  - fires: true
    log: 'Driver Failure: Failed to create container: devmapper: Thin Pool has 90 free data blocks which is less than minimum required 4000 free data blocks'
  - fires: false
    log: 'Driver Failure: Failed to create container: no such image'
---
id: docker-wrong-container-os
title: Docker on this Windows node is set to Linux containers
severity: critical
per: node
when: has("Docker is configured with Linux containers")
explains: [driver-unhealthy, placement-failed]
cause: On Windows, the docker driver supports only Windows containers, so it reports itself unhealthy.
fix: Switch Docker to Windows containers, or run the Nomad client inside WSL2 or a Linux VM for Linux images.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr.docker: Docker is configured with Linux containers; switch to Windows Containers: driver=docker'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: using client connection initialized from environment: driver=docker'
---
id: docker-client-config-invalid
title: The docker driver cannot set up its API client
severity: critical
per: node
when: >-
  has("failed to get docker client", "Failed to create docker client", "failed to open docker client",
  "docker long operations client") && level != "debug" && !docker_no_connection
explains: [task-driver-failure, driver-unhealthy, placement-failed]
cause: >-
  The driver could not build a client from the docker plugin's `endpoint` and `tls` settings, or from DOCKER_HOST and
  DOCKER_CERT_PATH in the agent's environment.
fix: >-
  Give `endpoint` a scheme (`unix://`, `tcp://`, `npipe://`), check that the `cert`, `key` and `ca` files exist and can
  be read, and restart the agent.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=56472b7e-fa22-44ea-8633-7b2fcec3676d task=cart error="failed to get docker client: open /etc/cart/docker-ca.pem: no such file or directory"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=3b8dfdbc-6335-4816-af1b-705e4376f55d task=cart error="failed to create container: no such image"'
---
id: docker-dangling-removed
title: Nomad removed a container that it did not know
severity: info
per: node
when: has("removed untracked container")
explains: [network-pause-container-gone, task-lost-by-driver]
cause: >-
  The docker driver removes containers that look like Nomad's but belong to no task that it tracks. That is right for a
  leftover, and wrong when two agents share one Docker daemon or the client lost its state.
fix: >-
  Nothing to do, unless a running task died with it: then give each client its own daemon, or set `gc {
  dangling_containers { enabled = false } }` in the docker plugin.
tests:
  - fires: true
    log: '[INFO]  client.driver_mgr.docker: removed untracked container: driver=docker container_id=6e0b17c2d9aa'
  - fires: false
    log: '[INFO]  client.driver_mgr.docker: stopped container: driver=docker container_id=6e0b17c2d9aa'
---
id: docker-api-call-failed
title: The Docker daemon fails the driver's queries
severity: warning
per: node
when: >-
  (has("failed to get Docker system info", "failed to query list of containers", "failed getting image id",
  "in the process of a Docker health check", "docker: failed to inspect container",
  "InspectImage failed for infra_image", "log streaming ended with error")) && !has("context canceled")
capture:
  error: fields.error
fallback: true
for: 1m
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The driver asked Docker about its containers, images or logs and got an error: {{error|see the evidence}}. Exit
  reasons, log lines or node attributes can be missing as a result.
fix: >-
  Run `docker info` and `docker ps -a` on the node, and read `journalctl -u docker` for the same time.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr.docker: failed to get Docker system info: driver=docker error="Error response from daemon: internal error"'
  - fires: false
    log: '[ERROR] client.driver_mgr.docker: failed to inspect container: driver=docker error="No such container: 41be07"'
---
id: docker-authorization-plugin-denied
title: A Docker authorization plugin refuses Nomad's request
severity: critical
per: alloc
when: has("authorization denied by plugin") && source != "task"
explains: [task-driver-failure, image-pull-failed]
cause: The daemon runs an authorization plugin, and its policy forbids this container or call.
fix: >-
  Change the task to meet the policy that the error names, or allow Nomad in the plugin. See `authorization-plugins` in
  daemon.json.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to create container: API error (403): authorization denied by plugin gate: privileged containers are refused" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="failed to create container: API error (409): name in use" failed=false
