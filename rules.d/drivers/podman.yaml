# The Podman and containerd drivers.
id: podman-unreachable
title: Nomad cannot reach Podman's API socket
severity: critical
per: node
when: >-
  has("Could not get podman info", "Could not get podman version", "Cannot connect to any Podman socket",
  "check your podman driver config", "cannot find the podman socket") || (has("podman.sock") && has("no such file",
  "connection refused", "permission denied") && source != "task")
clear: {when: 'has("driver health state has changed") && fields.driver == "podman" && fields.current == "healthy"'}
explains: [task-driver-failure, driver-unhealthy, podman-create-failed, image-pull-failed, placement-failed]
cause: >-
  The podman driver talks to Podman's API service, and its socket is not active, is at another path, or is closed to the
  agent's user. The driver is unhealthy, and jobs are filtered out with "missing drivers".
fix: >-
  Run `systemctl enable --now podman.socket`. For rootless Podman use `systemctl --user` with `loginctl enable-linger`,
  and set the plugin's `socket_path` to unix:///run/user/UID/podman/podman.sock.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.nomad-driver-podman: Could not get podman info: driver=podman error="dial unix /run/podman/podman.sock: connect: no such file or directory"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.nomad-driver-podman: http baseurl: driver=podman url=unix:///run/podman/podman.sock'
---
id: podman-create-failed
title: Podman refused to create or start a container
severity: critical
per: alloc
fallback: true
when: has("could not create container", "could not start container") && source != "task"
capture:
  reason: >-
    extract(text, `could not \w+ container: (.+)`)
explains: [task-driver-failure]
cause: >-
  Podman's API rejected the container. The task uses an option that this Podman or a rootless one does not support, or
  the driver and Podman are too far apart in version. It said: {{reason|see the evidence}}
fix: >-
  Try the same options with `podman run` as the socket's user, and read `journalctl -u podman`. Upgrade
  nomad-driver-podman along with Podman. Rootless containers need cgroups v2 with the cpu and memory controllers
  delegated.
tests:
  - fires: true
    log: 'Driver Failure: failed to start task, could not create container: cannot create container, status code: 500: invalid config provided'
  - fires: false
    log: '[DEBUG] client.driver_mgr.nomad-driver-podman: created/started container: driver=podman'
---
id: podman-subids-missing
title: Rootless Podman lacks subordinate user IDs
severity: critical
per: node
when: has("insufficient UIDs or GIDs", "no subuid ranges found", "not enough unused IDs in user namespace")
explains: [podman-create-failed, image-pull-failed, image-layer-damaged]
cause: >-
  A rootless container maps its users onto the ranges in /etc/subuid and /etc/subgid, and those of Podman's user are
  missing or too small.
fix: >-
  Add ranges with `usermod --add-subuids 100000-165535 --add-subgids 100000-165535 USER`, then run `podman system
  migrate` as that user.
tests:
  - fires: true
    log: 'Driver Failure: failed to start task, unable to pull image docker.io/shop/cart:7 : potentially insufficient UIDs or GIDs available in user namespace'
  - fires: false
    log: 'Driver Failure: failed to start task, unable to pull image docker.io/shop/cart:7 : manifest unknown'
---
id: containerd-unreachable
title: containerd cannot be reached
severity: critical
per: node
when: >-
  has("Error in creating containerd client", "failed to get containerd status") || (has("containerd.sock") &&
  has("connection refused", "permission denied", ": timeout", "deadline exceeded") && level != "info" && source !=
  "task")
for: 15s
explains: [task-driver-failure, driver-unhealthy, docker-daemon-start-failed, placement-failed]
cause: >-
  Nothing answers on containerd's socket, or the caller may not open it. Neither Docker nor the containerd driver can
  start or stop containers without it.
fix: >-
  Run `systemctl status containerd` and `journalctl -u containerd` on the node, and start it. The containerd driver
  needs the agent to run as root.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.containerd-driver: Error in creating containerd client: err="failed to dial /run/containerd/containerd.sock: context deadline exceeded"'
  - fires: false
    log: 'Mar  4 10:12:01 wk-3 containerd[640]: time="2025-03-04T10:12:01Z" level=info msg=serving... address=/run/containerd/containerd.sock'
---
id: podman-api-mismatch
title: The podman driver and Podman are too far apart in version
severity: critical
per: node
when: >-
  has("could not inspect container", "could not create container", "could not start container") &&
  has("json: cannot unmarshal", "org.varlink.service.") && source != "task"
explains: [podman-create-failed]
cause: The driver could not decode Podman's answer, or Podman its request. The two speak different versions of the API.
fix: >-
  Compare `podman version` with the driver's release notes, and upgrade the older one. Current drivers use the HTTP API
  of `podman.socket`, not varlink.
references:
  - https://github.com/hashicorp/nomad-driver-podman/issues/18
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not inspect container : json: cannot unmarshal string into Go struct field InspectContainerConfig.StopSignal of type uint" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"conmon failed\"}" failed=false
---
id: podman-api-call-cut
title: Podman's API did not finish a call
severity: critical
per: alloc
when: >-
  has("could not inspect container", "could not create container", "could not start container") && has("unexpected EOF",
  "\": EOF", "Client.Timeout", "context deadline exceeded", "connection reset by peer") && source != "task"
explains: [podman-create-failed, docker-daemon-timeout]
cause: >-
  The API service timed out or closed the connection while the driver started a container. It is slow on a busy disk or
  with a large image, or it exited or crashed.
fix: >-
  Read `journalctl -u podman` (`--user` if rootless). Raise `client_http_timeout` in the plugin's config, and keep the
  service up with `podman system service --time=0`. Allow the task to be rescheduled: a retry usually works.
references:
  - https://github.com/hashicorp/nomad-driver-podman/issues/57
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not inspect container : unexpected EOF" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"conmon failed\"}" failed=false
---
id: podman-rootless-cgroup-denied
title: Rootless Podman may not manage a container's cgroup
severity: critical
per: node
when: >-
  has("OCI permission denied", "OCI runtime", "could not start container") && (has("sd-bus call",
  "Interactive authentication required") || has("the requested cgroup controller") || has("user.slice") &&
  has("Permission denied", "No such file or directory")) && source != "task"
explains: [podman-create-failed, docker-oci-create-failed, host-cgroup-configure-failed]
cause: >-
  Nomad sets CPU and memory limits on every task. A rootless container gets them from its user's systemd instance, which
  is not running or was not delegated those cgroup controllers.
fix: >-
  Run `loginctl enable-linger USER`. Add `Delegate=cpu cpuset io memory pids` in a drop-in for `user@.service`, and
  restart that service. The host needs cgroups v2.
references:
  - https://github.com/podman-container-tools/podman/issues/25824
  - https://github.com/podman-container-tools/podman/issues/16529
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"crun: the requested cgroup controller `cpuset` is not available: OCI runtime error\"}" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"crun: executable file not found: OCI runtime error\"}" failed=false
---
id: podman-rootless-denied
title: Rootless Podman may not use what the client set up for a task
severity: critical
per: alloc
when: >-
  has("OCI permission denied", "could not start container", "could not create container") && (has("cannot setns",
  "/netns/", "/alloc/") && has("Permission denied", "Operation not permitted")) && source != "task"
explains: [podman-create-failed, docker-oci-create-failed]
cause: >-
  The Nomad client made the allocation's directory and network namespace as root, and the container runs as another
  user, who may not enter them.
fix: >-
  Use the rootful socket for groups with `mode = "bridge"`, or give the task a `network_mode` of Podman's own, such as
  `pasta` or `slirp4netns`. For a path, let that user traverse `data_dir` and `alloc_dir`, and on SELinux hosts set
  `selinuxlabel = "z"`. Upgrade the driver.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"crun: cannot setns `/var/run/netns/7c1d9e42`: Operation not permitted: OCI permission denied\"}" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not create container: cannot create container, status code: 500: {\"message\":\"statfs /srv/alloc/ledger: no such file or directory\"}" failed=false
---
id: podman-rootless-port-denied
title: Rootless Podman may not publish a port below 1024
severity: critical
per: alloc
when: >-
  has("cannot expose privileged port") || has("pasta failed") && has("Permission denied") &&
  has("Failed to bind port", "Listen failed for HOST")
explains: [podman-create-failed, docker-oci-create-failed]
cause: A rootless container's ports are opened by its unprivileged user, and the kernel keeps low ports for root.
fix: >-
  Use a `static` port of 1024 or above, or lower `net.ipv4.ip_unprivileged_port_start` with `sysctl` on the node, or run
  the task on the rootful socket.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"rootlessport cannot expose privileged port 443\"}" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"rootlessport listen tcp 10.8.0.4:8443: bind: address already in use\"}" failed=false
  - fires: true
    log: |
      Driver Failure: could not start container: pasta failed with exit code 1: Listen failed for HOST TCP port */443: Permission denied
---
id: podman-network-failed
title: Podman cannot set up a container's network
severity: critical
per: alloc
when: >-
  has("could not start container", "could not create container") && has("netavark", "slirp4netns", "pasta failed",
  "could not find pasta", "aardvark-dns") && !has("address already in use", "Failed to bind port",
  "Listen failed for HOST") || has("verify with: podman network ls")
fallback: true
explains: [podman-create-failed]
cause: >-
  Podman's network helper is not installed or failed, or the network that `network_mode` names does not exist for the
  socket's user.
fix: >-
  Run `podman network ls` and `podman info` as that user. Install netavark and aardvark-dns, and passt or slirp4netns
  for rootless containers; create the network; and check that netavark's firewall driver, iptables or nftables, works on
  this kernel.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"could not find slirp4netns, the network namespace can't be configured\"}" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"conmon failed\"}" failed=false
---
id: podman-locks-exhausted
title: Podman has no locks left for new containers
severity: critical
per: node
when: has("exceeded num_locks")
explains: [podman-create-failed]
cause: >-
  Each container, pod and volume takes one of a fixed number of locks, 2048 by default. Dead containers or anonymous
  volumes have piled up.
fix: >-
  Run `podman container prune` and `podman volume prune`, and keep `gc { container = true }` in the plugin's config. Or
  raise `num_locks` in containers.conf and run `podman system renumber`.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not create container: cannot create container, status code: 500: {\"message\":\"allocating lock for new container: allocation failed; exceeded num_locks (2048)\"}" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="rpc error: code = Unknown desc = failed to start task, could not start container: cannot start container, status code: 500: {\"message\":\"conmon failed\"}" failed=false
