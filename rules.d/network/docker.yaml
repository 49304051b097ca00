# Networks that Docker itself manages, as named by a task's network_mode.
id: network-docker-endpoint-stale
title: A dead container's endpoint is still in a Docker network
severity: critical
per: alloc
when: has("endpoint with name") && has("already exists in network")
explains: [task-driver-failure, network-namespace-failed]
cause: >-
  Docker still lists an endpoint with this container's name, left by a crash of the daemon or a forced removal, and
  refuses a second one.
fix: >-
  Run `docker network disconnect -f NETWORK NAME` with the names in the error, or `nomad alloc stop {{alloc|ALLOC}}` for
  a new name. Restart Docker if it recurs.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=5afee97d-4da3-4e45-a26e-7e7b0f0798f1 task=cart error="Failed to start container 9be1: endpoint with name cart-1 already exists in network bridge"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=f3773da7-ff33-4ffc-98cc-14e63bcafc45 task=cart error="Failed to start container 9be1: network shop not found"'
---
id: network-docker-address-rejected
title: A task's fixed address or alias does not suit its Docker network
severity: critical
per: alloc
when: >-
  has("specified IP address is supported", "network-scoped alias is supported only",
  "network-scoped aliases are only supported", "no configured subnet contains IP address",
  "does not belong to any of this network's subnets", "not manually attachable")
explains: [task-driver-failure, docker-setting-rejected]
cause: >-
  `ipv4_address`, `ipv6_address` and `network_aliases` work only on a user-defined Docker network, and an address must
  lie in its subnet. An overlay network must also be attachable.
fix: >-
  Create the network on each client with `docker network create --subnet …` (and `--attachable` for an overlay) and name
  it in `network_mode`, or remove those options.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=43f103c2-f15e-4c4e-854b-5c6d51df37f4 task=cart error="Failed to start container 9be1: user specified IP address is supported on user defined networks only"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=f2857b05-dd1c-462a-a276-e72c17062bb4 task=cart error="Failed to start container 9be1: network shop not found"'
---
id: network-docker-plugin-unreachable
title: A Docker network plugin does not answer
severity: critical
per: node
when: >-
  has("IpamDriver.", "NetworkDriver.") && has("connection refused", "no such file", "deadline exceeded", "EOF") &&
  source != "task"
explains: [task-driver-failure]
cause: >-
  The task's Docker network is run by a plugin (such as Weave or Calico), and dockerd could not reach that plugin's
  socket for an address or endpoint.
fix: >-
  Start the plugin's service or container on the node, and check `docker plugin ls` and its socket in
  /run/docker/plugins. Start it before Nomad.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=9c4ada6a-58f8-4f81-8d26-8b8ca09263fb task=cart error="Failed to start container 9be1: Post http://plugin/IpamDriver.RequestAddress: dial unix /run/docker/plugins/mesh.sock: connect: connection refused"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=a1e3dee9-02a2-4863-b440-073444a901b9 task=cart error="Failed to start container 9be1: network shop not found"'
---
id: network-docker-endpoint-failed
title: Docker could not connect a container to its network
severity: critical
per: alloc
when: >-
  has("failed programming external connectivity", "failed to create endpoint", "failed to set up container networking")
  && source != "task" && level != "debug"
capture:
  reason: >-
    extract(text, `endpoint [^:]+: (.+)`)
fallback: true
explains: [task-driver-failure]
cause: >-
  Docker failed to attach the container to its bridge or to publish its ports. The bridge interface was deleted or is
  full (1023 ports), iptables refused a rule, or the userland proxy did not start. It said: {{reason|see the evidence}}
fix: >-
  Check `ip link show docker0` and `iptables -t nat -S DOCKER` on the node. Restarting Docker rebuilds both; drain the
  node first. Keep NetworkManager and firewall reloads away from them.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=c14e4ded-06cb-4962-8aef-a19cb2aa8091 task=cart error="Failed to start container 9be1: failed to create endpoint cart-1 on network bridge: adding interface veth20c1 to bridge docker0 failed: Device does not exist"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=b5a36116-d415-4573-92d2-bbe36dbc3559 task=cart error="Failed to start container 9be1: driver failed programming external connectivity on endpoint cart-1: Bind for 10.8.0.4:8080 failed: port is already allocated"'
---
id: network-docker-pools-exhausted
title: Docker has no subnet left for a new network
severity: critical
per: node
when: has("non-overlapping IPv4 address pool", "predefined address pools have been fully subnetted")
explains: [task-driver-failure, docker-daemon-start-failed]
cause: Docker's default pools hold about 30 networks, and it skips ranges that the host already routes, as a VPN does.
fix: >-
  Remove unused networks with `docker network prune`, or set `default-address-pools` with a smaller `size` in
  /etc/docker/daemon.json and restart Docker.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 5be1c07a: Error response from daemon: all predefined address pools have been fully subnetted" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 5be1c07a: Error response from daemon: network ledger not found" failed=false
