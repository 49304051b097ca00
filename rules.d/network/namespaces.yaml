# The network namespace that a group's tasks share, and the pause container that holds it for Docker.
id: network-namespace-failed
title: An allocation's network namespace could not be created
severity: critical
per: alloc
fallback: true
when: >-
  has("failed to create network for alloc", "network namespace already exists but was misconfigured",
  "network already configured but not found in state") && !has("network configuration check failed")
explains: [network-setup-failed]
cause: >-
  Bridge mode begins with a network namespace. Docker tasks get it from a pause container (`nomad_init_…`), which could
  not be created or started; other drivers need root to make it in /var/run/netns, where one left from before a restart
  of the client can be in the way.
fix: >-
  The end of the error says which. Check that Docker can run the plugin's `infra_image` and that the client is root.
  Remove a leftover with `docker rm -f` or `ip netns delete`, then run `nomad alloc stop {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to create network for alloc: open /var/run/netns/43c97aa7-dab5-9879-5359-0cf2cd3970f7: file exists'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
---
id: docker-pause-image-failed
title: The pause image for bridge networking cannot be pulled
severity: critical
per: node
when: >-
  has("failed to create network for alloc") && has("Failed to pull", "unable to pull", "docker auth for repo",
  "no such image")
explains: [network-namespace-failed]
cause: >-
  A Docker group in bridge mode first starts a pause container from the plugin's `infra_image`, which by default comes
  from a public registry. This node could not pull it, so no bridge or Connect job starts there.
fix: >-
  Mirror the pause image and set `infra_image` in the client's docker plugin, or open the way to its registry. Its
  credentials come from the plugin's `auth`, and `infra_image_pull_timeout` bounds the pull.
tests:
  - fires: true
    log: 'Setup Failure: pre-run hook "network" failed: failed to create network for alloc: Failed to pull `registry.k8s.io/pause-amd64:3.3`: EOF'
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/cart:7`: EOF'
---
id: network-namespace-not-visible
title: CNI cannot open the network namespace that Docker made
severity: critical
per: node
when: >-
  has("unknown FS magic", "failed to Statfs", "failed to open netns") && !has("failed (delete)", "cleanup",
  "cni.Remove", "post-run", "failed (check)") && source != "task"
explains: [network-setup-failed]
cause: >-
  The namespace's path under /var/run/docker/netns is missing or a plain file from where Nomad stands. Nomad and Docker
  are in different mount namespaces (Nomad in a container, Docker as a snap or rootless), or the pause container has
  died.
fix: >-
  Install Docker from its own packages, and run Nomad on the host. If Nomad must be in a container, mount
  /var/run/docker/netns with shared propagation (`:rshared`). Remove `PrivateMounts` and `MountFlags` from both systemd
  units.
tests:
  - fires: true
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: unknown FS magic on "/var/run/docker/netns/51c0de77": 1021994'
  - fires: false
    log: '[WARN]  client.alloc_runner.runner_hook: error from cni.Remove; attempting manual iptables cleanup: alloc_id=dc866a10-0d08-f009-dd0f-bae509703d50 err="unknown FS magic"'
---
id: network-pause-container-gone
title: The pause container that holds an allocation's network is gone
severity: critical
per: alloc
when: >-
  has("cannot join network", "joining network namespace of container") && source != "task" ||
  has("namespace path: lstat /proc/") && has("/ns/net")
explains: [task-driver-failure, docker-oci-create-failed]
cause: >-
  Tasks in bridge mode join the network namespace of the `nomad_init_` pause container, and it has stopped or was
  removed, by a restart of Docker, a prune or a clean-up of dangling containers. Restarting the task does not bring it
  back.
fix: >-
  Replace the whole allocation with `nomad alloc stop {{alloc|ALLOC}}`. Drain a node before you restart Docker, keep
  clean-up jobs away from `nomad_init_*`, and upgrade an old Nomad.
tests:
  - fires: true
    log: 'Driver Failure: Failed to start container 51c0de77: cannot join network of a non running container: 9be1f00d'
  - fires: false
    log: 'Driver Failure: Failed to start container 51c0de77: network lan not found'
  - fires: true
    log: 'Driver Failure: OCI runtime create failed: unable to create new parent process: namespace path: lstat /proc/5120/ns/net: no such file or directory'
---
id: network-mode-invalid
title: A group's network mode does not suit its tasks
severity: critical
per: alloc
when: >-
  has("failed to configure network manager", "hostname cannot be set on task group",
  "want to initiate networking but only one", "hostname is not currently supported on driver", "conflicting options: ",
  "does not implement network management RPCs", "host_network and bridge network mode are mutually exclusive") ||
  (has("network hostname") && has("not a valid DNS name")) || has("does not support") && has(" networking mode")
explains: [network-setup-failed, task-driver-failure, network-namespace-failed]
cause: >-
  The group's `network` block asks for something that its mode or a task's driver cannot do, such as a `hostname`
  without bridge mode, or a task-level DNS, port or network setting inside a shared namespace.
fix: >-
  Set `hostname` and `dns` only in the group's `network` block, with `mode = "bridge"` and a driver that supports it.
  Remove `network_mode`, `hostname` and `dns_servers` from the tasks' `config` in such a group.
references:
  - https://github.com/hashicorp/nomad/issues/18851
tests:
  - fires: true
    log: '[ERROR] client: error running new alloc: alloc_id=9b7559ae-dd4d-4f75-9d7a-85f8dc13d548 error="failed to configure network manager: hostname cannot be set on task group using \"host\" networking mode"'
  - fires: false
    log: 'Setup Failure: failed to setup alloc: pre-run hook "network" failed: failed to configure networking for alloc: failed to configure network: no interface with an address'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: failed to create network for alloc: driver jail does not implement network management RPCs" failed=false
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"network\" failed: task ledger does not support \"bridge\" networking mode" failed=false
---
id: network-docker-network-missing
title: The Docker network that a task names does not exist
severity: critical
per: alloc
when: >-
  (has("failed to start container", "failed to create container", "Driver Failure") && text matches
  `network "?[\w.-]+"? not found`) || has("verify with: podman network ls",
  "could not find a network matching network mode")
capture:
  network: extract(text, `network "?([\w.-]+)"? not found`)
explains: [task-driver-failure]
cause: >-
  The task's `network_mode` names the network {{network|in the error}}, which this node's daemon does not have. Nomad
  does not create Docker networks.
fix: >-
  Create it on every client with `docker network create {{network|NAME}}`, and keep `docker network prune` from removing
  it. Or use the group's `network { mode = "bridge" }`.
tests:
  - fires: true
    log: 'Driver Failure: Failed to start container 51c0de77: network backend not found'
    captures: {network: backend}
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/network:2`: manifest unknown'
---
id: network-consul-socket-failed
title: An allocation's socket to Consul stopped accepting connections
severity: critical
per: alloc
when: >-
  has("error in socket proxy; shutting down")
capture:
  error: fields.error
fallback: true
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The client relays a Unix socket in the allocation's directory to Consul. Accepting on it failed and the relay does not
  restart, so the allocation's proxy or task cannot open new connections to Consul: {{error|see the evidence}}
fix: >-
  Mend what the error names, often the agent's file limit, then replace the allocation with `nomad alloc stop
  {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.runner_hook.consul_grpc_socket: error in socket proxy; shutting down proxy: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="accept unix: invalid argument"'
  - fires: false
    log: '[TRACE] client.alloc_runner.runner_hook.consul_grpc_socket: proxy exiting gracefully: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
