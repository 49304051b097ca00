# Updates that Envoy refuses. Consul logs the same text as "got error response from envoy proxy".
id: envoy-config-rejected
title: Envoy rejects a configuration update from Consul
severity: critical
per: alloc
fallback: true
when: >-
  has("got error response from envoy proxy", "Error adding/updating listener", "error adding listener",
  "Filesystem config update rejected", "Filesystem config update failure") || (has("config for type.googleapis.com/") &&
  has("rejected"))
explains: [connect-sidecar-check-refused, connect-xds-initial-fetch-timeout, envoy-no-route]
cause: >-
  Envoy refused (NACKed) an xDS update, and keeps its last good listeners and routes, or has none. The end of the line
  names the resource and the reason: usually an invalid override or config entry, or a field that this Envoy version
  does not know.
fix: >-
  Correct or remove the last change to the proxy's config, its `envoy_*_json` overrides or the service's config
  entries. Run an Envoy version that this Consul supports. Envoy's admin `/config_dump` shows the refused resource
  under `error_state`.
tests:
  - fires: true
    log: |
      [ERROR] agent.envoy.xds: got error response from envoy proxy: service_id=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy typeUrl=type.googleapis.com/envoy.config.listener.v3.Listener error="rpc error: code = Internal desc = Error adding/updating listener(s) public_listener: invalid filter order"
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][config] [source/common/config/grpc_subscription_impl.cc:83] gRPC config for type.googleapis.com/envoy.config.listener.v3.Listener accepted with 2 resources with version 7
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][warning][config] [source/common/a.cc:41] Filesystem config update failure: yaml-cpp: error at line 4, column 2
---
id: envoy-listener-unknown-cluster
title: Envoy rejects a listener or route whose cluster it does not have
severity: critical
per: alloc
when: 'has("route: unknown cluster", "route: unknown weighted cluster", "tcp proxy: unknown cluster")'
explains: [envoy-config-rejected]
cause: >-
  The listener arrived before the upstream cluster that it routes to, the cluster was itself rejected, or an override
  names it wrongly. The upstream's local port stays closed.
fix: >-
  Restart the sidecar to get a full update, and upgrade Consul: early releases with incremental xDS (1.10) sent updates
  out of order. In an `envoy_listener_json` override, use the cluster's full name from Envoy's admin `/clusters`. In a
  static route, correct the name, or set `validate_clusters: false` if the cluster comes by xDS.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.listener.v3.Listener rejected: Error adding/updating listener(s) stock:127.0.0.1:7070: route: unknown cluster 'stock.default.eu1.internal.7f.consul'
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][upstream] [source/server/lds_api.cc:82] lds: add/update listener 'stock:127.0.0.1:7070'
---
id: envoy-cluster-rejected
title: Envoy rejects an upstream cluster
severity: critical
per: alloc
when: >-
  has("Error adding/updating cluster", ".Cluster rejected: ", "LOGICAL_DNS clusters must have") &&
  !has("Failed to load trusted CA", "malformed IP address", "Invalid path: ", "Failed to load certificate chain")
explains: [envoy-config-rejected, envoy-listener-unknown-cluster, envoy-no-cluster, envoy-no-healthy-upstream]
cause: >-
  A cluster in the xDS update is invalid, so that upstream or gateway route is missing or stale. A common case is a
  `LOGICAL_DNS` cluster, which must have a single endpoint, for a service with several host names.
fix: >-
  For host names, set `envoy_dns_discovery_type = "STRICT_DNS"` in the gateway's proxy config, or register IP
  addresses. Otherwise correct the field that the line names, in `envoy_cluster_json`, `service-defaults` or the
  service-resolver.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.cluster.v3.Cluster rejected: Error adding/updating cluster(s) billing: LOGICAL_DNS clusters must have a single locality_lb_endpoint and a single lb_endpoint
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][upstream] [source/common/upstream/cds_api_helper.cc:71] cds: added/updated 2 cluster(s), skipped 0 unmodified cluster(s)
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][warning][config] [source/common/a.cc:41] gRPC config for type.googleapis.com/envoy.config.cluster.v3.Cluster rejected: Proto constraint validation failed (ClusterValidationError.ConnectTimeout: value must be greater than 0s)
---
id: envoy-address-not-ip
title: Envoy was given a host name where it needs an IP address
severity: critical
per: alloc
when: has("Consider setting resolver_name or setting cluster type", "malformed IP address")
capture:
  address: 'extract(text, `malformed IP address: ([\w.-]*\w)`)'
explains: [envoy-config-rejected, envoy-bootstrap-invalid, envoy-no-healthy-upstream]
cause: >-
  Endpoints and bind addresses in xDS must be IP addresses, and {{address|this one}} is not. Envoy rejects the update,
  so the upstream has no endpoints.
fix: >-
  Register the service or node with an IP address, and use one for `local_service_address` and bind addresses. Reach
  host names through a terminating gateway, or a cluster of type `STRICT_DNS` or `LOGICAL_DNS`.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment rejected: malformed IP address: db.shop.test. Consider setting resolver_name or setting cluster type to 'STRICT_DNS' or 'LOGICAL_DNS'
    captures: {address: db.shop.test}
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][dns] [source/extensions/network/dns_resolver/cares/dns_impl.cc:354] dns resolution for db.shop.test started
---
id: envoy-certificate-invalid
title: Envoy cannot load a CA certificate, certificate chain or key
severity: critical
per: alloc
when: >-
  has("Failed to load incomplete certificate from", "Failed to load incomplete private key",
  "No TLS certificates found for server context", "Failed to load CRL from", "Failed to load trusted CA certificates",
  "Failed to load certificate chain", "Failed to load private key from") || (has("Invalid path: ") &&
  has("Error adding/updating", ".pem", ".crt", ".key") && has("Error adding/updating", "error initializing config"))
explains: [envoy-config-rejected, envoy-bootstrap-invalid, envoy-upstream-tls-failed]
cause: >-
  The PEM data is malformed or empty, or its file is not in the proxy's container. `<inline>` means that it came from
  Consul: the Connect CA's roots, or the CA in the bootstrap. Envoy rejects every listener and cluster that uses it,
  so mutual TLS fails.
fix: >-
  For `<inline>`, check each certificate in `/v1/connect/ca/roots` with `openssl x509`, above all for a missing newline
  between PEM blocks, and correct the CA's configuration. For a path, mount the file into the gateway's task, readable
  by Envoy's user. The key must belong to the first certificate of the chain. An `incomplete private key` is often a
  file that Envoy (user 101 in its image) may not read.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.cluster.v3.Cluster rejected: Error adding/updating cluster(s) stock: Failed to load trusted CA certificates from <inline>
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][config] [source/server/configuration_impl.cc:91] loading 0 static secret(s)
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] error initializing configuration '/local/envoy.yaml': Invalid path: /local/ca.pem
  - fires: true
    log: |
      Failed to load incomplete certificate from /secrets/cart.pem, /secrets/cart.key
---
id: envoy-duplicate-route
title: Envoy rejects a listener or route that is defined twice
severity: critical
per: alloc
when: >-
  has("Only unique values for domains are permitted", "Only a single wildcard domain is permitted",
  "has duplicate address", "filter chains with the same matching rules", "has the same matching rules defined",
  "duplicate listener", "filter chains with overlapping matching rules")
explains: [envoy-config-rejected]
cause: >-
  Two services claim one host name or filter chain match, or two listeners one address, so Envoy refuses the whole
  update.
fix: >-
  Give each service on a gateway listener distinct `hosts`, and each upstream and exposed path its own port. The line
  names the duplicate. On a transparent proxy's `outbound_listener`, two upstreams share a virtual IP or address:
  compare their tagged addresses in the catalog, and register one anew.
references:
  - https://github.com/hashicorp/consul/issues/23620
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.route.v3.RouteConfiguration rejected: Only unique values for domains are permitted. Duplicate entry of domain shop.test in route 8080
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][upstream] [source/server/lds_api.cc:82] lds: add/update listener 'http:0.0.0.0:8080'
  - fires: true
    log: |
      error adding listener '127.0.0.1:15101': multiple filter chains with overlapping matching rules are defined
---
id: envoy-regex-too-large
title: Envoy rejects a regular expression as too complex
severity: critical
per: alloc
when: >-
  has("RE2 program size of") && has("error level threshold", "> max program size of") && !has("warn level threshold")
explains: [envoy-config-rejected, envoy-bootstrap-invalid]
cause: >-
  A route, intention or stats tag compiles to more than `re2.max_program_size.error_level` (100 by default), so the
  listener or route that holds it is refused.
fix: >-
  Simplify the pattern, or use a prefix match. Current Consul versions raise the limit in the bootstrap, so upgrade
  and recreate the allocation.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.listener.v3.Listener rejected: regex '^/(a|b)+$' RE2 program size of 131 > max program size of 100 set for the error level threshold. Increase configured max program size if necessary.
  - fires: false
    log: |
      re2.max_program_size.error_level: 1048576
---
id: envoy-extension-unknown
title: Envoy's configuration names a filter or field that this version does not have
severity: critical
per: alloc
when: >-
  (has("Didn't find a registered implementation for", "xDS transport protocol versions are deprecated",
  "The v2 xDS major version") || (has("has unknown fields", "could not find @type", "Unknown field in: ") &&
  has("envoy"))) && (level != "warn" || has("rejected"))
explains: [envoy-bootstrap-invalid, envoy-config-rejected]
cause: >-
  The bootstrap or an update is invalid for this Envoy: it was written for an older or newer version, or a filter lacks
  the `@type` in its `typed_config`. Envoy rejects it, and exits if it is the bootstrap.
fix: >-
  Run an Envoy version that this Consul supports: remove a pinned sidecar image, or upgrade Consul. Bring `envoy_*_json`
  overrides up to the v3 API, and check the result with `envoy --mode validate`. Each filter needs a `typed_config` with
  its `@type`. A cluster's `hosts` is now `load_assignment`, and `tls_context` is `transport_socket`.
references:
  - https://github.com/envoyproxy/envoy/issues/20919
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] error initializing configuration '/secrets/envoy_bootstrap.json': Didn't find a registered implementation for name: 'envoy.zipkin'
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] statically linked extensions:
---
id: envoy-access-log-unwritable
title: Envoy cannot open its access log
severity: critical
per: alloc
when: has("unable to open file '") && (source == "envoy" || has("error initializing config", "Error adding/updating"))
capture:
  path: extract(text, `unable to open file '([^']+)'`)
explains: [envoy-bootstrap-invalid, envoy-config-rejected]
cause: >-
  The folder of {{path|the file}} does not exist in the proxy's container, or Envoy's user may not write there. Envoy
  refuses the configuration that names it.
fix: >-
  Log to `stdout` in the `AccessLogs` of proxy-defaults, or to a path that every proxy can write, such as under
  `/alloc/logs`. The image drops to user 101, who may not open `/dev/stdout`; `ENVOY_UID=0` keeps root.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] error initializing configuration '/secrets/envoy_bootstrap.json': unable to open file '/var/log/envoy/access.log': Permission denied
    captures: {path: /var/log/envoy/access.log}
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][admin] admin address: 127.0.0.2:19001
---
id: envoy-secret-missing
title: Envoy has not received a TLS certificate from its secret server (SDS)
severity: critical
per: alloc
when: has("Secret is not supplied by SDS", "Secret_is_not_supplied_by_SDS")
for: 30s
explains: [envoy-upstream-unreachable, connect-xds-initial-fetch-timeout]
cause: The listener or cluster names a secret that has not arrived, so it refuses every connection.
fix: >-
  Check that the SDS server is reachable and has a secret of that name (`ClusterName` and `CertResource` in the
  gateway's `TLS.SDS`). Envoy's admin `/config_dump` lists it under `dynamic_warming_secrets`.
tests:
  - fires: true
    log: |
      upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: Secret is not supplied by SDS
  - fires: false
    log: |
      [2025-03-04 08:12:40.118][7][debug][config] [source/common/a.cc:41] Secret is updated.
---
id: envoy-listener-empty
title: Envoy rejects a listener that has no filter chain
severity: critical
per: alloc
when: >-
  has("no filter chains specified")
explains: [envoy-config-rejected, envoy-bootstrap-invalid]
cause: >-
  The listener was sent with nothing to serve, so its port stays closed. On a gateway, no route or service is bound to
  it, or its TLS certificate is missing.
fix: >-
  Check the status of the `api-gateway` entry and its routes with `consul config read`: the routes' `Parents`, their
  services' protocol, and the listener's certificates. In your own listener, add `filter_chains`.
references:
  - https://github.com/hashicorp/consul-k8s/issues/2833
tests:
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][1][warning][config] [source/common/config/grpc_subscription_impl.cc:138] gRPC config for type.googleapis.com/envoy.config.listener.v3.Listener rejected: Error adding/updating listener(s) http:0.0.0.0:8443: error adding listener '0.0.0.0:8443': no filter chains specified
  - fires: false
    log: |
      [2031-03-01 10:00:00.120][1][debug][conn_handler] closing connection: no matching filter chain found
---
id: envoy-field-invalid
title: Envoy refuses a configuration in which a required field is missing or out of range
severity: critical
per: alloc
when: >-
  has("Proto constraint validation failed") && !has("TrustedCa", "trusted_ca")
capture:
  field: extract(text, `.*ValidationError\.(\w+)`)
explains: [envoy-bootstrap-invalid, envoy-config-rejected, envoy-cluster-rejected]
cause: >-
  The configuration parses, but fails validation at {{field|the last field in the error}}. Often a required value is
  empty because a variable or template gave nothing. Envoy exits if this is its bootstrap, and otherwise rejects the
  update.
fix: >-
  Set that field, in the `envoy_*_json` override, the config entry or your own YAML, and check the result with `envoy
  --mode validate`. If Consul wrote it unaided, run an Envoy version that this Consul supports, and upgrade Consul.
references:
  - https://github.com/envoyproxy/envoy/issues/6380
tests:
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][1][critical][main] [source/server/server.cc:134] error initializing config '  /secrets/envoy_bootstrap.json': Proto constraint validation failed (ClusterValidationError.Name: value length must be at least 1 characters)
  - fires: false
    log: |
      [2031-03-01 10:00:00.120][1][critical][main] [source/server/server.cc:134] error initializing configuration '/secrets/envoy_bootstrap.json': yaml-cpp: error at line 4, column 2: end of map not found
---
id: envoy-filter-order
title: Envoy refuses a filter chain that does not end in its terminal filter
severity: critical
per: alloc
when: >-
  has("must be the last filter in a", "is the last filter in a")
explains: [envoy-bootstrap-invalid, envoy-config-rejected]
cause: >-
  The router, or `tcp_proxy` or the HTTP connection manager in a network chain, must come last, and here it is missing
  or another filter follows it.
fix: >-
  Put `envoy.filters.http.router` at the end of `http_filters`, and your own filters before it. In a Consul extension,
  insert the filter before the router.
references:
  - https://github.com/envoyproxy/envoy/pull/7779
tests:
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][1][critical][main] [source/server/server.cc:134] error initializing configuration '/local/envoy.yaml': Error: terminal filter named envoy.filters.http.router of type envoy.filters.http.router must be the last filter in a http filter chain.
  - fires: false
    log: |
      [2031-03-01 10:00:00.120][1][debug][config] http filter #0
---
id: envoy-cluster-undefined
title: Envoy's configuration refers to a cluster that is not defined
severity: critical
per: alloc
when: >-
  has("Unknown gRPC client cluster", "is not defined on cluster manager level",
  "must have a statically defined non-EDS cluster")
explains: [envoy-bootstrap-invalid, envoy-config-rejected]
cause: >-
  An xDS server, tracer, access log or filter names a cluster that is not among the bootstrap's static clusters.
fix: >-
  Add the cluster under `static_resources`, with exactly that name; under Consul, with
  `envoy_extra_static_clusters_json` in the proxy's config or `proxy-defaults`. A gRPC one needs HTTP/2 enabled. Then
  recreate the allocation.
tests:
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][1][critical][main] [source/server/server.cc:134] error initializing configuration '/secrets/envoy_bootstrap.json': Unknown gRPC client cluster 'collector'
  - fires: false
    log: |
      [2031-03-01 10:00:00.120][1][critical][main] [source/server/server.cc:134] error initializing configuration '/local/envoy.yaml': route: unknown cluster 'cart'
