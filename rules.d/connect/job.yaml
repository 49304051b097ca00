# Mistakes in a job's connect blocks, and nodes that cannot take it.
id: connect-grpc-port-constraint
title: No node can run the Connect job, because Consul's gRPC port is off
severity: critical
per: job
when: has("${attr.consul.") && has(".grpc}") && has("excluded by filter", "filtered")
explains: [placement-failed]
cause: >-
  Nomad adds the constraint `${attr.consul.grpc} > 0` to every Connect group. These nodes report no gRPC port, or have
  not fingerprinted Consul at all.
fix: >-
  Set `ports { grpc = 8502 }` on each client's Consul agent, or `grpc_tls = 8503` when Nomad talks TLS to Consul 1.14
  or later. Restart Consul and Nomad, then check `consul.grpc` in `nomad node status -verbose`.
tests:
  - fires: true
    log: |
      * Constraint "${attr.consul.grpc} > 0": 4 nodes excluded by filter
  - fires: false
    log: |
      * Constraint "${attr.kernel.name} = linux": 4 nodes excluded by filter
---
id: connect-cni-plugin-constraint
title: No node has the consul-cni plugin that a transparent proxy needs
severity: critical
per: job
when: has("attr.plugins.cni.version.consul-cni") && has("excluded by filter", "filtered")
explains: [placement-failed]
cause: >-
  A `transparent_proxy` block adds a constraint on the consul-cni CNI plugin. It is absent or too old on these nodes.
fix: >-
  Install consul-cni in the client's `cni_path` (`/opt/cni/bin`), and restart Nomad so that it fingerprints the
  plugin.
tests:
  - fires: true
    log: |
      * Constraint "${attr.plugins.cni.version.consul-cni} semver >= 1.4.2": 2 nodes excluded by filter
  - fires: false
    log: |
      plugins.cni.version.consul-cni = 1.5.1
---
id: connect-transparent-proxy-invalid
title: The job's transparent_proxy block is invalid
severity: warning
per: job
when: >-
  has("transparent proxy requires there is only one", "transparent proxy block has invalid",
  "transparent proxy cannot be used with network.dns", "Connect transparent proxy port",
  "could not parse transparent proxy")
cause: A transparent proxy takes over the whole group's network, so Nomad checks it strictly, and rejected the job.
fix: >-
  Keep one connect block in the group. Give `uid` and `exclude_uids` as numbers, excluded ports as numbers or port
  labels, and CIDRs as prefixes. Set `no_dns = true` if the network has a dns block.
tests:
  - fires: true
    log: |
      * Consul Connect transparent proxy requires there is only one connect block
  - fires: false
    log: |
      transparent_proxy { uid = 101 }
---
id: connect-network-invalid
title: A Connect group needs exactly one network, in bridge mode
severity: warning
per: job
when: >-
  has("invalid network mode for Consul Connect", "must have exactly one network",
  "bridge network for exposing service check", "Connect sidecar requires bridge network",
  "Connect sidecars require exactly 1 network", "Connect gateways require exactly 1 network",
  "Connect Gateway service requires Task Group with network mode", "Connect only supported with exactly 1 network")
cause: >-
  A sidecar proxy shares a network namespace with its tasks. The group has no network block, several, or a mode
  without a namespace.
fix: >-
  Put one `network { mode = "bridge" }` block in the group, and none in its tasks. Gateways may also use host mode,
  and recent Nomad versions accept `cni/NAME`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (connect sidecar: invalid network mode for Consul Connect: group "shop" uses network mode "host"; must be "bridge" or "cni/*")
  - fires: false
    log: |
      network { mode = "bridge" }
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (group "shop" must use bridge network for exposing service check(s))
---
id: connect-service-invalid
title: Nomad rejects the job's Connect service
severity: warning
per: job
when: >-
  has("tcp checks are not valid for Connect", "is Connect Native and requires setting", "Consul Connect Native service",
  "provider nomad cannot include Connect", "Connect must be exclusively native", "using same address for upstreams",
  "requires use of sidecar_proxy", "is not a task-group service", "expose may only be set ",
  "unable to determine local service port for service check")
capture:
  reason: extract(text, `((?:Check|Service|Consul Connect|task|exposed|unable to determine) [^\n)]+)`)
cause: >-
  The service's connect block, or a check that goes with it, breaks a rule of the job specification:
  {{reason|see the evidence}}.
fix: >-
  Define Connect services in the group, with the Consul provider and one of `sidecar_service`, `native` or `gateway`.
  Use HTTP or gRPC checks with `expose = true` in place of TCP checks, give each upstream its own `local_bind_port`,
  and name a native service's `task`. Then run `nomad job validate`.
tests:
  - fires: true
    log: |
      * Check alive invalid: tcp checks are not valid for Connect enabled services
  - fires: false
    log: |
      Job validation successful
  - fires: true
    log: |
      * Check alive invalid: expose may only be set on HTTP or gRPC checks
---
id: connect-port-label-missing
title: The Connect sidecar's port {{label|label}} is not in the allocation's network
severity: critical
per: alloc
when: has("No port of label", "invalid Consul Connect configuration for service")
capture:
  label: extract(text, `No port of label "([^"]+)"`)
explains: [task-setup-failed, task-prestart-failed, connect-sidecar-not-registered]
cause: >-
  Nomad could not build the sidecar's registration, since a port label that the service, its proxy or an expose path
  names is not defined in the group's network block.
fix: >-
  Define the port in the group's `network` block, or correct `sidecar_service.port` and `listener_port`. If the label
  starts with `connect-proxy-`, avoid interpolation in the service's name, then stop and run the job again.
tests:
  - fires: true
    log: |
      Setup Failure: pre-run hook "group_services" failed: invalid Consul Connect configuration for service "cart": No port of label "metrics" defined
    captures: {label: metrics}
  - fires: false
    log: |
      port "metrics" {}
---
id: connect-submitter-token-denied
title: Nomad rejects the job, because the submitter's Consul token is missing or too weak
severity: warning
per: job
when: >-
  has("job-submitter consul token denied", "insufficient Consul ACL permissions", "operator token denied",
  "missing consul token", "consul ACL token requires using namespace", "consul ACL token cannot use namespace")
explains: [consul-permission-denied, consul-token-not-found, consul-request-denied]
cause: >-
  With `allow_unauthenticated = false` in the servers' consul block, whoever submits a job must show a Consul ACL
  token with `service:write` for its services, and read access to keys if it has templates.
fix: >-
  Pass such a token in `CONSUL_HTTP_TOKEN` or `nomad job run -consul-token`. Before Nomad 1.5 only policies count, not
  service identities. Workload identity (Nomad 1.7) does away with this token. The token must be valid in the group's
  Consul namespace.
references:
  - https://github.com/hashicorp/nomad/issues/15902
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (job-submitter consul token denied: missing consul token)
  - fires: false
    log: |
      Job registration successful
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (consul ACL token cannot use namespace "shop")
---
id: connect-sidecar-definition-invalid
title: Consul refuses a sidecar proxy's registration
severity: critical
per: node
when: >-
  has("upstreams cannot contain duplicate", "Proxy.DestinationServiceName must be", "Invalid SidecarService",
  "auto-assignment disabled in config", "none left in the configured range")
explains: [consul-sync-failed, connect-sidecar-not-registered]
cause: >-
  The proxy's definition is invalid: two upstreams have the same destination or local address, it names no service, or
  it has no port and the agent has none to assign.
fix: >-
  List each upstream once, with its own `local_bind_port`. Outside Nomad, give the sidecar a `port`, or widen
  `ports.sidecar_min_port` to `sidecar_max_port`.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 400 (upstreams cannot contain duplicates of service:stock)"
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart-sidecar-proxy
---
id: connect-added-in-place
title: Connect was added to a running allocation, which cannot take it
severity: critical
per: alloc
when: >-
  has("cannot update alloc to Connect in-place")
cause: >-
  The job's update was applied in place, but a sidecar's socket to Consul is made only when an allocation starts.
fix: >-
  Replace the allocation with `nomad alloc stop {{alloc|ALLOC}}`, or stop the job and run it again.
references:
  - https://github.com/hashicorp/nomad/blob/v1.9.7/client/allocrunner/consul_grpc_sock_hook.go
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner: error running update hooks: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="update hook \"consul_grpc_socket\" failed: cannot update alloc to Connect in-place"
  - fires: false
    log: |
      [DEBUG] client: allocation updates applied: added=0 removed=0 updated=1 ignored=0 errors=0
---
id: connect-gateway-proxy-invalid
title: Consul refuses a gateway's registration, because it has a sidecar's proxy settings
severity: critical
per: node
when: >-
  has("configuration is invalid for a ") && has("The Proxy.")
explains: [consul-anti-entropy-failed, consul-sync-failed, rpc-failed]
cause: >-
  A gateway may not have upstreams, a destination service or a local service address. They are in its definition, or
  were merged in from `proxy-defaults`, as with `Mode = "transparent"`. The gateway stays out of the catalog.
fix: >-
  Remove the field that the error names from the gateway. Set transparent mode in each service's `service-defaults`, not
  in `proxy-defaults`, or upgrade Consul.
references:
  - https://github.com/hashicorp/consul/issues/19579
tests:
  - fires: true
    log: |
      [WARN]  agent: Syncing service failed.: service=edge error="rpc error making call: 1 error occurred: * The Proxy.Upstreams configuration is invalid for a api-gateway"
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=edge
