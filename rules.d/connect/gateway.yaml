# Gateways, and the config entries that describe traffic in the mesh.
id: connect-gateway-protocol-mismatch
title: An ingress gateway's listener and its service differ in protocol
severity: critical
per: job
when: has("does not match defined listener protocol")
capture:
  service: extract(text, `service "([^"]+)" has protocol`)
  protocol: extract(text, `listener protocol "([^"]+)"`)
cause: >-
  Consul rejects the gateway's config entry. A service is `tcp` until a service-defaults or proxy-defaults entry says
  otherwise, and the protocol in a job's proxy config does not count.
fix: >-
  Write a `service-defaults` entry for {{service|the service}} with `Protocol = "{{protocol|http}}"`
  (`consul config write`) before you run the job, or change the listener's protocol.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (service "cart" has protocol "tcp", which does not match defined listener protocol "http")
    captures: {service: cart, protocol: http}
  - fires: false
    log: |
      listener { protocol = "http" }
---
id: connect-ingress-config-invalid
title: An ingress gateway's listener is invalid
severity: warning
per: job
when: >-
  has("Multiple services per listener", "Consul Ingress Listener requires", "Consul Ingress Service requires",
  "Consul Ingress Service doesn't support", "Consul Ingress Service with a wildcard",
  "Consul Ingress Gateway requires", "Associating hosts to a service is not supported",
  "Wildcard service name is only valid", "Hosts must be unique within a specific listener")
cause: >-
  Nomad or Consul rejected the ingress config entry. A tcp listener takes exactly one service, with no hosts and no
  wildcard; only HTTP-like protocols can route to several.
fix: >-
  Give each tcp service its own listener port, or set the listener's `protocol = "http"` with a matching
  service-defaults entry and distinct `hosts` per service. Every listener needs a port and a service.
tests:
  - fires: true
    log: |
      * Consul Ingress Listener requires one or more services
  - fires: false
    log: |
      Job registration successful
---
id: connect-terminating-gateway-invalid
title: A terminating gateway's linked service is invalid
severity: warning
per: job
when: has("Consul Linked Service TLS", "Consul Linked Service requires", "Consul Terminating Gateway requires")
cause: "Nomad rejected the job: a linked service has no name, or its TLS settings do not go together."
fix: >-
  Name at least one service. Set `ca_file` whenever you set `sni`, `cert_file` or `key_file`, and set `cert_file` and
  `key_file` together.
tests:
  - fires: true
    log: |
      * Consul Linked Service TLS SNI requires CAFile
  - fires: false
    log: |
      Job validation successful
---
id: connect-gateway-invalid
title: The job's Connect gateway lacks a required setting
severity: warning
per: job
when: >-
  has("service.port must be set for mesh gateway", "One Consul Gateway Configuration must be set",
  "Consul Gateway Bind Address must", "Consul Gateway Proxy connection_timeout", "Envoy DNS Discovery type must be",
  "Connect mesh_gateway mode")
cause: >-
  Nomad rejected the gateway block. A mesh gateway needs a service port to advertise, and each gateway is of exactly
  one kind.
fix: >-
  Set the service's `port` to a label of the group's network. Use one of `ingress`, `terminating` or `mesh`, give each
  bind address an address and a port, and use `local`, `remote` or `none` as a mesh_gateway mode.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (service.port must be set for mesh gateway service)
  - fires: false
    log: |
      Job registration successful
---
id: connect-chain-protocol-mismatch
title: The services of one discovery chain differ in protocol
severity: warning
per: cluster
when: has("uses inconsistent protocols")
capture:
  chain: extract(text, `discovery chain "([^"]+)"`)
explains: [connect-proxy-watch-failed]
cause: >-
  Every service that a router, splitter or resolver for {{chain|a service}} leads to must have the same protocol. One
  has another, usually the default `tcp`, so Consul rejects the config entry.
fix: >-
  Write `service-defaults` with the same `Protocol` for each of them first, or set it for all in `proxy-defaults`. To
  change a protocol in use, remove the entries that refer to it first.
tests:
  - fires: true
    log: |
      Error writing config entry service-router/cart: Unexpected response code: 500 (discovery chain "cart" uses inconsistent protocols; service "stock" has "tcp" which is not "http")
    captures: {chain: cart}
  - fires: false
    log: |
      Config entry written: service-router/cart
---
id: connect-chain-needs-http
title: A router, splitter or L7 intention is set on a TCP service
severity: warning
per: cluster
when: has("does not permit advanced routing or splitting", "incompatible with L7 intentions")
explains: [connect-proxy-watch-failed]
cause: >-
  These features need an HTTP-like protocol, and the service's is `tcp`, the default. Consul also refuses to delete or
  change the entry that sets the protocol while they exist.
fix: >-
  First write a `service-defaults` or `proxy-defaults` entry with `Protocol` set to `http`, `http2` or `grpc`, then
  this entry. Delete in the reverse order.
tests:
  - fires: true
    log: |
      Error writing config entry service-splitter/cart: Unexpected response code: 500 (discovery chain "cart" uses a protocol "tcp" that does not permit advanced routing or splitting behavior)
  - fires: false
    log: |
      Config entry written: service-splitter/cart
---
id: connect-chain-reference-invalid
title: A discovery chain refers to a missing subset, or to itself
severity: warning
per: cluster
when: has("does not have a subset named", "detected circular resolver redirect", "detected circular reference")
explains: [connect-proxy-watch-failed]
cause: >-
  Consul could not compile the service's config entries: one names a subset that no service-resolver defines, or
  redirects and splits form a loop.
fix: >-
  Write the `service-resolver` with its `Subsets` before the router or splitter that uses them, and break any loop.
  `consul config read` shows each entry.
tests:
  - fires: true
    log: |
      Error writing config entry service-splitter/cart: Unexpected response code: 500 (service "cart" does not have a subset named "v3")
  - fires: false
    log: |
      Config entry written: service-resolver/cart
---
id: connect-gateway-unconfigured
title: A gateway has no config entry yet
severity: info
per: node
when: has("no terminating-gateway or ingress-gateway associated with this gateway")
cause: The gateway is registered, and no config entry of that name gives it listeners or services.
fix: If it should carry traffic, write its config entry, under the name of its service.
tests:
  - fires: true
    log: |
      [WARN]  agent.server.catalog: no terminating-gateway or ingress-gateway associated with this gateway: gateway=edge
  - fires: false
    log: |
      Config entry written: ingress-gateway/edge
---
id: connect-config-entry-rejected
title: Consul rejects a config entry or an intention
severity: warning
per: cluster
fallback: true
when: >-
  has("Error writing config entry", "Failed to decode config entry", "Failed to apply configuration entry",
  "duplicate intention found", "Error creating intention", "Error deleting config entry", "invalid config entry kind")
  || (has("' config entry: ", "writing config entry to consul") && has("Unexpected response code"))
cause: >-
  The entry was not stored, so the mesh keeps its earlier routing and intentions. The end of the error names the field
  or the conflict.
fix: >-
  Compare it with `consul config read -kind KIND -name NAME`. Check that the servers' version knows each key, and write
  `proxy-defaults` and `service-defaults` before the entries that depend on them. For an invalid kind, check its
  spelling, and upgrade the CLI, provider or agent that does not know it.
tests:
  - fires: true
    log: |
      Failed to decode config entry input: 1 error occurred: * invalid config key "Protocl"
  - fires: false
    log: |
      Config entry written: service-defaults/cart
  - fires: true
    log: |
      Error: Failed to decode config entry: invalid config entry kind: api-gateway
---
id: connect-gateway-hostnames-dropped
title: A gateway reaches only some instances of a service that has host names
severity: warning
per: node
when: >-
  has("only hostnames will be passed to Envoy", "instances with more than one unique hostname")
cause: >-
  Envoy resolves a cluster either by DNS or from a list of IP addresses, and Consul gives it one host name at most. The
  other instances get no traffic.
fix: >-
  Register every instance with an IP address, or register one host name that resolves to them all and set
  `envoy_dns_discovery_type = "STRICT_DNS"` on the gateway.
references:
  - https://github.com/hashicorp/consul/blob/016c5611d11b8110852e9ab8eb5c9a2e8caaeb0c/agent/proxycfg/state.go
tests:
  - fires: true
    log: |
      [WARN]  agent.proxycfg.terminating_gateway: service contains instances with mix of hostnames and IP addresses; only hostnames will be passed to Envoy: dc=east service=billing-db
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=billing-db
---
id: connect-intention-api-mixed
title: Consul refuses to edit an intention by ID, because a config entry now holds it
severity: warning
per: cluster
when: >-
  has("cannot use legacy intention API to edit")
explains: [connect-config-entry-rejected, rpc-failed]
cause: >-
  Once a destination's intentions have been written as a `service-intentions` config entry, as the UI does too, the
  older API may not change them.
fix: >-
  Manage this destination with `consul config write` and a `service-intentions` entry (in Terraform,
  `consul_config_entry` in place of `consul_intention`), or use `/v1/connect/intentions/exact`.
references:
  - https://github.com/hashicorp/consul/blob/05d5ec480497a0b0952eba2de5305e611cfb6d73/agent/consul/state/intention.go
tests:
  - fires: true
    log: |
      Error creating intention "cart => ledger (allow)": Unexpected response code: 500 (cannot use legacy intention API to edit intentions with a destination of "ledger" after editing them via a service-intentions config entry)
  - fires: false
    log: |
      Created: cart => ledger (allow)
---
id: connect-bootstrap-entry-rejected
title: An invalid bootstrap config entry keeps Consul from establishing a leader
severity: critical
per: cluster
when: >-
  has("failed to establish leadership") && has("Failed to apply configuration entry")
explains: [connect-gateway-protocol-mismatch, connect-chain-needs-http, connect-chain-protocol-mismatch,
  connect-chain-reference-invalid, connect-config-entry-rejected, raft-leader-setup-failed,
  raft-leadership-transfer-failed, raft-leader-churn, raft-leadership-lost, raft-no-leader]
cause: >-
  Each new leader writes the entries in `config_entries.bootstrap`, and steps down when one is refused. The end of the
  error says why; often an entry needs an HTTP protocol that none before it has set.
fix: >-
  On every server, correct or remove that entry in `config_entries { bootstrap }`, with `proxy-defaults` and
  `service-defaults` (and their `Protocol`) first, and restart. Then manage entries with `consul config write`.
references:
  - https://github.com/hashicorp/consul/issues/8228
tests:
  - fires: true
    log: |
      [ERROR] agent.server: failed to establish leadership: error="Failed to apply configuration entry \"service-router\" / \"cart\": discovery chain \"cart\" uses a protocol \"tcp\" that does not permit advanced routing or splitting behavior"
  - fires: false
    log: |
      [ERROR] agent.server: failed to establish leadership: error="leadership lost while committing log"
