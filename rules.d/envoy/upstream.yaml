# Requests that fail behind Envoy. gRPC failures have status 200 and TCP ones 0, so these go by flags and details.
# Every busy proxy has a few, so the common kinds need a share of the requests: 5% to fire, 2% to be suspected.
define: envoy_upstream_tls_error
when: >-
  ((has("OPENSSL_internal:") && (has("CERTIFICATE_VERIFY_FAILED", "_ALERT_", "WRONG_VERSION_NUMBER",
  "PEER_DID_NOT_RETURN_A_CERTIFICATE", "NO_SHARED_CIPHER", "UNSUPPORTED_PROTOCOL", "HANDSHAKE_FAILURE",
  "TLSV1_CERTIFICATE_REQUIRED", "NO_CERTIFICATE_SET", "KEY_USAGE_BIT_INCORRECT", "disconnect/reset before headers",
  "upstream_reset_before_response_started") || fields.response_flags contains "UF" || envoy_router_reset)) ||
  has("verify cert failed: ")) && !xds_link
---
# The router's debug line. Connection 0 is Envoy's own client, as for xDS.
define: envoy_router_reset
when: 'has("upstream reset: reset reason") && extract(text, `(\[C0\]|"ConnectionId":"0")`) == ""'
---
id: envoy-upstream-unreachable
title: Envoy cannot connect to its upstream (UF)
severity: critical
per: alloc
signals:
  failed:
    when: >-
      ((source == "access" && fields.response_flags contains "UF") || ((envoy_router_reset ||
      has("upstream_reset_before_response_started", "disconnect/reset before headers")) && has("connection failure",
      "connection_failure", "connection timeout", "connection_timeout")) || (has("delayed connection error: ",
      "delayed connect error: ", "immediate connect error: ") || (source == "envoy" && has("] connect timeout"))) &&
      extract(text, `(\[C0\]|"ConnectionId":"0")`) == "") && !xds_link && !has("grpc-message", "OPENSSL_internal:")
    capture:
      host: fields.upstream_host
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors, envoy-retries-exhausted]
cause: >-
  The connection to {{host|the upstream host}} was refused or timed out, so callers get a 503 or a reset (upstream
  connection failure). On an inbound listener the application is not listening on the service's port; on an outbound
  one, the peer's sidecar is down or cannot be reached.
fix: >-
  For 127.0.0.1, check that the task is up and listens there, on the port inside the namespace (`local_service_port`, or
  a numeric service `port`). For another host, check that instance's sidecar, the firewall for Nomad's dynamic ports
  (20000-32000), and stale instances in Consul. If each failure takes as long as the connect timeout, packets are
  dropped or `ConnectTimeout` is too short.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 503 UF 0 91 2 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
    captures: {host: "127.0.0.1:8080"}
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /UF HTTP/1.1" 200 - 0 91 2 1 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][connection] [source/common/a.cc:41] [C14] delayed connect error: 111
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][pool] [source/common/a.cc:41] [C14] connect timeout
---
id: envoy-upstream-tls-failed
title: Envoy's TLS handshake with a peer fails
severity: critical
per: alloc
when: envoy_upstream_tls_error
capture:
  reason: extract(text, `OPENSSL_internal:([A-Z0-9_]+)`)
for: 30s
explains: [envoy-upstream-unreachable, envoy-upstream-closed, envoy-server-errors, envoy-retries-exhausted]
cause: >-
  The handshake ended with {{reason|a TLS error}}. A failed verification or an alert means that one side does not
  trust the other's certificate: the CA roots differ, or the SAN is another service's because a stale endpoint's port
  was reused. WRONG_VERSION_NUMBER means that the peer speaks plaintext.
fix: >-
  Compare both proxies' CA and leaf at Envoy's admin `/certs`, and restart the one with stale configuration. Check that
  the endpoint is the right sidecar, not the application's own port. For a terminating gateway, check `ca_file` and
  `sni`. `WRONG_VERSION_NUMBER` means that the peer speaks plaintext; a handshake failure, no common TLS version or
  cipher.
tests:
  - fires: true
    log: |
      upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 268435581:SSL routines:OPENSSL_internal:CERTIFICATE_VERIFY_FAILED
    captures: {reason: CERTIFICATE_VERIFY_FAILED}
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 51s ago: 14, TLS error: 268435581:SSL routines:OPENSSL_internal:CERTIFICATE_VERIFY_FAILED
  - fires: true
    log: |
      upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 33554536:system library:OPENSSL_internal:Connection reset by peer
---
id: envoy-no-healthy-upstream
title: Envoy has no healthy upstream for a service (UH)
severity: critical
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && fields.response_flags contains "UH") || (has("no_healthy_upstream", "no healthy upstream",
      "no healthy host for") && !xds_link && !(fields.response_flags contains "UAEX"))
    capture:
      cluster: fields.upstream_cluster
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors]
cause: >-
  The cluster {{cluster|for this route}} has no usable endpoint, so callers get a 503. No instance passes its Consul
  health checks (the sidecar's count too), none is registered under that name, or outlier detection ejected them all.
fix: >-
  Check `/v1/health/connect/SERVICE?passing` in Consul and mend the failing checks. Check the upstream's
  `destination_name`, datacenter and subset, and that the proxy's ACL token may read the service and its nodes.
  Envoy's admin `/clusters` shows each endpoint's health flags.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 UH 0 19 0 - "-" "curl/8.5" "r1" "stock" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 - 0 19 4 3 "-" "curl/8.5" "r1" "stock" "10.4.0.9:24310"
---
id: envoy-upstream-closed
title: The upstream closes Envoy's connections before it answers (UC)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      ((source == "access" && fields.response_flags contains "UC") || ((envoy_router_reset ||
      has("upstream_reset_before_response_started", "disconnect/reset before headers")) && has("connection termination",
      "connection_termination"))) && !xds_link && !has("grpc-message", "upstream_reset_after_response_started")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors, envoy-retries-exhausted]
cause: >-
  The connection was terminated with a request on it, so callers get a 503. If it is occasional, the application's
  keep-alive timeout is shorter than Envoy's idle timeout. If it is constant, an intention denies the TCP connection,
  the protocols differ, or the application is crashing.
fix: >-
  Make the application's keep-alive outlast Envoy's idle timeout, or retry on `reset` in a service-router. Run
  `consul intention check SOURCE DESTINATION`, and compare the `Protocol` in service-defaults with what the
  application speaks.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "POST /cart HTTP/1.1" 503 UC 40 95 1 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "POST /cart HTTP/1.1" 0 DC 40 0 1 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][router] [source/common/router/router.cc:1212] [C41][S77] upstream reset: reset reason: connection termination, transport failure reason:
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][router] [source/common/router/router.cc:1212] [C0][S77] upstream reset: reset reason: connection termination, transport failure reason:
---
id: envoy-upstream-reset
title: The upstream resets connections or requests that Envoy has sent it
severity: warning
per: alloc
signals:
  failed:
    when: >-
      ((has("upstream_reset_after_response_started", "response_started{local reset", "response_started{local_reset",
      "response_started{remote reset", "response_started{remote_reset", "response_started{remote_refused") ||
      (envoy_router_reset && has("remote reset", "refused stream"))) && !xds_link) || (source == "access" && ("UR" in
      split(fields.response_flags, ",") || "LR" in split(fields.response_flags, ","))) ||
      (has("disconnect/reset before headers") && (has("remote reset", "local reset", "refused stream") ||
      !has("reset reason")) && !xds_link && !has("grpc-message"))
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors]
cause: >-
  The stream was reset from the far side, so callers get a cut response or a 503. The application was stopped, crashed
  or timed out before it finished its answer. Old Envoys also say "disconnect/reset" when they could not connect at all.
fix: >-
  Look for restarts and OOM kills of the upstream task at these times. Let requests finish on a deployment with
  `shutdown_delay` and `kill_timeout`. Check the application's write and keep-alive timeouts and its HTTP/2 stream
  limit, and retry on `reset` in a service-router.
references:
  - https://github.com/envoyproxy/envoy/issues/15968
tests:
  - fires: true
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":200,"response_flags":"UC","response_code_details":"upstream_reset_after_response_started{connection_termination}"}
  - fires: false
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":200,"response_flags":"-","response_code_details":"via_upstream"}
  - fires: true
    log: |
      upstream connect error or disconnect/reset before headers
  - fires: true
    log: |
      [2025-03-04T08:12:40.118Z] "GET /cart HTTP/1.1" 503 LR 0 91 12 - "-" "shop/2" "5d1e" "cart" "10.4.0.7:24810"
  - fires: true
    log: |
      cart GET /items 503 UR upstream_reset_before_response_started{remote_reset}
---
id: envoy-upstream-timeout
title: Requests through Envoy time out waiting for the upstream (UT)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && (fields.response_flags contains "UT" || fields.response_code_details startsWith
      "response_timeout")) || has("upstream request timeout", "] upstream timeout", "] upstream per try timeout",
      "upstream_response_timeout", "upstream_per_try_timeout", "with details response_timeout")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors, envoy-retries-exhausted]
cause: >-
  The service did not finish its answer within the route timeout, 15 seconds by default, so Envoy returned a 504. The
  timeout applies in both the caller's proxy and the service's.
fix: >-
  If the requests are slow by design, raise `RequestTimeout` in the service-router or service-resolver, and
  `LocalRequestTimeoutMs` in service-defaults (`local_request_timeout_ms` in the proxy's config). Otherwise find why
  the service is slow.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /report HTTP/1.1" 504 UT 0 24 15001 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /report HTTP/1.1" 200 - 0 24 14001 14000 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][router] [source/common/a.cc:41] [C14][S77] upstream timeout
---
id: envoy-retries-exhausted
title: Envoy used up its retries or connection attempts (URX)
severity: warning
per: alloc
signals:
  failed:
    when: source == "access" && fields.response_flags contains "URX"
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors]
cause: >-
  Every try at the upstream failed, and the retry limit was reached. With UF beside it, no connection could be made;
  alone, the service kept answering with a status that the route retries, such as 503.
fix: >-
  Mend the upstream: read its log and its Consul checks. Raising `NumRetries` in the service-router only adds load to
  a failing service.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 URX 0 19 61 60 "-" "curl/8.5" "r1" "stock" "10.4.0.9:24310"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 UR 0 19 61 - "-" "curl/8.5" "r1" "stock" "10.4.0.9:24310"
---
id: envoy-upstream-overflow
title: Envoy's circuit breaker sheds requests to an upstream (UO)
severity: critical
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && fields.response_flags contains "UO") || has("reset reason: overflow",
      "response_started{overflow}")
fire: failed >= 5
explains: [envoy-server-errors, envoy-retries-exhausted]
cause: >-
  The upstream's limit on connections, pending or concurrent requests (1024 each by default) overflowed, so Envoy
  answers 503 without trying. The service is slow, or the load has outgrown the limit.
fix: >-
  Check the service's latency and scale it. If it can take more, raise `MaxConnections`, `MaxPendingRequests` and
  `MaxConcurrentRequests` under the upstream's `Limits` in service-defaults.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 UO 0 81 0 - "-" "curl/8.5" "r1" "stock" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 200 - 0 81 3 2 "-" "curl/8.5" "r1" "stock" "10.4.0.9:24310"
---
id: envoy-upstream-protocol-error
title: The upstream's answer is not the HTTP that Envoy expects (UPE)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && fields.response_flags contains "UPE") || (has("reset reason: protocol error",
      "response_started{protocol_error", "response_started{protocol error") && !xds_link) ||
      has("unexpected data while we expected SETTINGS frame")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
explains: [envoy-server-errors, envoy-upstream-closed, envoy-upstream-reset]
cause: >-
  Envoy could not parse the response, and returned a 502. The service's protocol in Consul is not what it speaks
  (HTTP/1.1 against HTTP/2, gRPC or TLS), or it sends invalid headers.
fix: >-
  Set `Protocol` in service-defaults to what the application serves, in plaintext, on its local port; use `tcp` if it
  does its own TLS. Response headers that are malformed, too many or too large also count; the debug log names the
  fault.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 502 UPE 0 87 3 - "-" "curl/8.5" "r1" "stock" "127.0.0.1:9090"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 502 - 0 87 3 2 "-" "curl/8.5" "r1" "stock" "127.0.0.1:9090"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][http2] [source/common/a.cc:41] [C14] invalid http2: Remote peer returned unexpected data while we expected SETTINGS frame.  Perhaps, peer does not support HTTP/2 properly.
---
id: envoy-server-errors
title: A large share of requests through Envoy end in a 5xx status
severity: warning
per: alloc
signals:
  failed:
    when: source == "access" && fields.response_code startsWith "5" && fields.response_flags == ""
    capture:
      host: fields.upstream_host
  requests:
    when: source == "access"
    context: true
fire: failed >= 10 && failed * 20 >= requests
suspect: >-
  (failed >= 3 && failed * 10 >= requests) || (failed >= 2 && failed == requests)
cause: >-
  These entries have no response flag, so Envoy only relayed the error: it came from the application at
  {{host|the upstream host}}, or from the next proxy.
fix: >-
  Read that service's own log and its sidecar's access log at these times. If the errors began with a deployment, go
  back with `nomad job revert`.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /a HTTP/1.1" 500 - 0 21 3 2 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
      [2025-03-04T10:15:03.114Z] "GET /b HTTP/1.1" 200 - 0 21 3 2 "-" "curl/8.5" "r2" "cart" "127.0.0.1:8080"
      [2025-03-04T10:15:04.114Z] "GET /c HTTP/1.1" 502 - 0 21 3 2 "-" "curl/8.5" "r3" "cart" "127.0.0.1:8080"
      [2025-03-04T10:15:05.114Z] "GET /d HTTP/1.1" 500 - 0 21 3 2 "-" "curl/8.5" "r4" "cart" "127.0.0.1:8080"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /a HTTP/1.1" 500 - 0 21 3 2 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
      [2025-03-04T10:15:03.114Z] "GET /b HTTP/1.1" 200 - 0 21 3 2 "-" "curl/8.5" "r2" "cart" "127.0.0.1:8080"
---
id: envoy-upstream-dns-failed
title: Envoy cannot resolve an upstream's host name (DF)
severity: critical
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && "DF" in split(fields.response_flags, ",")) || (has("failed with c-ares status") &&
      extract(text, `c-ares status (4|11|12)\b`) != "") || has("dns_resolution_failure")
fire: failed >= 5
explains: [envoy-no-healthy-upstream, envoy-server-errors]
cause: >-
  The DNS look-up of the destination failed, so callers get a 503. The name is wrong, or the allocation's resolver
  cannot be reached; a resolver on the host's loopback address is out of reach from a bridge network.
fix: >-
  Resolve the name from inside the allocation, and set reachable servers in the group's `network { dns { servers } }`.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "POST /cart HTTP/1.1" 503 DF 0 17 2 - "-" "curl/8.5" "r1" "cart" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "POST /cart HTTP/1.1" 200 - 0 17 2 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][dns] [source/common/a.cc:41] dns resolution for db.example failed with c-ares status 12
  - fires: false
    log: |
      [2025-03-04 08:12:40.118][7][debug][dns] [source/common/a.cc:41] dns resolution for db.example failed with c-ares status 1
---
id: envoy-host-ejected
title: Envoy takes an upstream host out of rotation as unhealthy
severity: warning
per: alloc
when: >-
  has("eject_unhealthy_event", "health_check_failure_event", "/failed_outlier_check", "/failed_active_hc",
  "/failed_eds_health") || (has("num_ejections") && has("EJECT") && !has("UNEJECT"))
for: 30s
explains: [envoy-no-healthy-upstream]
cause: >-
  The host failed Envoy's active health check (`failed_active_hc`), returned errors in a row (outlier detection), or is
  critical in Consul (`failed_eds_health`).
fix: >-
  Call the host's health path from the proxy's network: an active check needs status 200 and the right Host header. Mend
  the instance or its Consul check, or relax `PassiveHealthCheck` in service-defaults. If Consul shows it healthy, check
  that the proxy's ACL token may read the service in its datacenter.
references:
  - https://github.com/envoyproxy/envoy/issues/3908
tests:
  - fires: true
    log: |
      cart::10.4.0.7:24810::health_flags::/failed_outlier_check
  - fires: true
    log: |
      {"health_checker_type":"HTTP","cluster_name":"cart","eject_unhealthy_event":{"failure_type":"NETWORK"}}
  - fires: false
    log: |
      cart::10.4.0.7:24810::health_flags::healthy
---
id: envoy-handshake-cut
title: A peer or mesh gateway cuts Envoy's TLS handshake
severity: warning
per: alloc
when: >-
  has("OPENSSL_internal:Connection reset by peer") && !xds_link && !has("remote address:") && (has("failure reason",
  "upstream_reset_before") || source == "access" || level == "")
for: 30s
explains: [envoy-upstream-tls-failed]
cause: >-
  The connection opened and was reset before TLS was set up, so no certificate was refused. A mesh or terminating
  gateway does that when it has no route or no healthy instance for the service in the SNI. So does a load balancer with
  no backend, or a sidecar that is stopping.
fix: >-
  Check the address that Envoy dials (admin `/clusters`). On each gateway in the path, check that the service has a
  cluster with healthy endpoints, that the gateway's ACL token may read it, and its WAN address. Check the upstream's
  `mesh_gateway` mode and the firewall. A load balancer must pass TCP through.
references:
  - https://github.com/hashicorp/consul/issues/13046
tests:
  - fires: true
    log: |
      upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 33554536:system library:OPENSSL_internal:Connection reset by peer
  - fires: false
    log: |
      [warning][config] gRPC config stream to local_agent closed: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 33554536:system library:OPENSSL_internal:Connection reset by peer
