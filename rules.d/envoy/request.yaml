# Requests that Envoy itself refuses or ends.
id: envoy-no-route
title: Envoy has no route for requests (NR)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      ((source == "access" && fields.response_flags contains "NR" && fields.response_code != "0") ||
      has("route_not_found", "route_configuration_not_found", "no route match for URL", "no cluster match for URL"))
      && !has("filter_chain_not_found")
    capture:
      host: fields.authority
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  No virtual host or route matches the Host header {{host|of the request}} and its path, so Envoy answers 404 itself. An
  ingress gateway matches `SERVICE.ingress.*` unless hosts are set, and the port in the header counts.
fix: >-
  Add the name, with and without its port, to the service's `hosts` in the gateway's listener, or send the expected
  Host header. Check the service-router's path matches; Envoy's admin `/config_dump` lists the domains.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET / HTTP/1.1" 404 NR 0 0 0 - "-" "curl/8.5" "r1" "shop.test:8080" "-"
    captures: {host: "shop.test:8080"}
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET / HTTP/1.1" 404 - 0 9 2 1 "-" "curl/8.5" "r1" "shop.test:8080" "10.4.0.9:24310"
---
id: envoy-no-filter-chain
title: Envoy closes connections that match no filter chain
severity: warning
per: alloc
signals:
  failed:
    when: >-
      has("filter_chain_not_found", "no matching filter chain found") || (source == "access" && fields.response_flags
      contains "NR" && fields.response_code == "0")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  The connection's SNI or destination address fits none of the listener's filter chains. The gateway does not know
  that service, the caller sent no SNI or plaintext, or a transparent proxy has no upstream for the address. A TCP
  health check on a gateway looks the same.
fix: >-
  Check that the service is linked to the terminating gateway or exported through the mesh gateway, and that the
  gateway's ACL token may read it. For a transparent proxy, add an intention and dial the service's virtual address. In
  your own listeners, a match on `server_names` needs the `tls_inspector` listener filter.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][conn_handler] [source/server/active_stream_listener_base.cc:43] closing connection from 10.4.0.9:50122: no matching filter chain found
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][conn_handler] [source/server/active_tcp_listener.cc:147] [C9] new connection from 10.4.0.9:50122
---
id: envoy-no-cluster
title: Envoy routes requests to a cluster that it does not have (NC)
severity: critical
per: alloc
signals:
  failed:
    when: >-
      has("cluster_not_found", "] unknown cluster '", "] Cluster not found ") || (source == "access" && "NC" in
      split(fields.response_flags, ","))
fire: failed >= 5
explains: [envoy-server-errors]
cause: The route names an upstream cluster that was rejected, removed or has not arrived over xDS, so callers get a 503.
fix: >-
  Look for a rejected cluster update in Envoy's log, and compare its admin `/clusters` with the service-router,
  splitter and resolver entries. Restart the sidecar for a full update.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 503 NC 0 0 0 - "-" "curl/8.5" "r1" "stock" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /stock HTTP/1.1" 200 - 0 7 2 1 "-" "curl/8.5" "r1" "stock" "10.4.0.9:24310"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][router] [source/common/a.cc:41] [C14][S77] unknown cluster 'cart'
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][14][debug][filter] [source/common/tcp_proxy/tcp_proxy.cc:390] [C52] Cluster not found ledger
---
id: envoy-stream-idle-timeout
title: Envoy ends streams that stay idle too long (SI)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      source == "access" && (fields.response_flags contains "SI" || fields.response_code_details ==
      "stream_idle_timeout") || has("with details stream_idle_timeout")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  No data moved on a request for the stream idle timeout, five minutes by default. That cuts quiet WebSockets, long
  polls and gRPC streams, with a 408, a 504 or a reset.
fix: >-
  Send heartbeats on the stream, or raise `IdleTimeout` in the service-router and `local_idle_timeout_ms` in the
  proxy's config.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /events HTTP/1.1" 408 SI 0 14 300001 - "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: false
    log: |
      "stream_idle_timeout": "300s"
---
id: envoy-request-protocol-error
title: Envoy refuses requests that are not the HTTP it expects
severity: warning
per: alloc
signals:
  failed:
    when: >-
      ((source == "access" && (fields.response_flags contains "DPE" || fields.response_code_details == "low_version" ||
      (fields.response_code == "426" && fields.upstream_host == ""))) || has("http1.codec_error",
      "Received bad client magic byte string", "http/1.1 protocol error", "with details low_version",
      "missing_host_header", "unexpected_underscore", "path_normalization_failed", "http1.invalid_characters",
      "http2.invalid.header.field")) && !has("headers_too_large", "too_many_headers", "HPE_HEADER_OVERFLOW")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  A 400 with a codec error means that the caller sent TLS or another protocol to an HTTP listener. A 426
  (`low_version`) means that it speaks HTTP/1.0, as nginx does to upstreams by default.
fix: >-
  Send plain HTTP/1.1 to the upstream's local port (`proxy_http_version 1.1` in nginx). If the service is not HTTP, or
  does its own TLS, set `Protocol = "tcp"` in its service-defaults. Other details name a Host header, header name or
  path that the caller must correct.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "- - HTTP/1.1" 400 DPE 0 11 0 - "-" "-" "-" "-" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 400 - 0 11 2 1 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][14][debug][http] [source/common/http/filter_manager.cc:883] [C41][S77] Sending local reply with details missing_host_header
---
id: envoy-headers-too-large
title: Envoy refuses requests whose headers are too large or too many
severity: warning
per: alloc
signals:
  failed:
    when: >-
      has("headers_too_large", "too_many_headers", "headers size exceeds limit", "headers count exceeds limit") ||
      (source == "access" && fields.response_code == "431" && fields.upstream_host == "")
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  Envoy allows 60 KiB and 100 headers by default, and answers 431 beyond that. Large cookies or tokens are the usual
  cause.
fix: Shrink the cookies or tokens, or raise `max_request_headers_kb` and `max_headers_count` on every proxy in the path.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 431 DPE 0 31 0 - "-" "curl/8.5" "-" "cart" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 200 - 0 31 2 1 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
---
id: envoy-upgrade-refused
title: Envoy refuses a WebSocket or other protocol upgrade
severity: warning
per: alloc
signals:
  failed:
    when: has("details upgrade_failed") || (has("upgrade_failed") && source in ["access", "envoy"])
  requests:
    when: source == "access"
    context: true
fire: failed >= 5 && failed * 20 >= requests
suspect: failed * 50 >= requests
cause: >-
  The request asked for an upgrade that the HTTP listener does not allow, so Envoy answered 403. Some Java clients ask
  for `h2c` on every request.
fix: >-
  Upgrade Consul, whose current listeners allow WebSockets, or set the service's `Protocol` to `tcp`. Have the client
  stop sending other `Upgrade` headers. In your own listeners, add the type to `upgrade_configs`.
tests:
  - fires: true
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":403,"response_flags":"-","response_code_details":"upgrade_failed"}
  - fires: false
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":101,"response_flags":"-","response_code_details":"via_upstream"}
---
id: envoy-intention-denied
title: An intention denies connections to a Connect service (Envoy RBAC)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      has("enforced denied", "rbac_access_denied", "RBAC: access denied", "authz call denied",
      "connect: authz denied")
fire: failed >= 3
explains: [envoy-upstream-closed]
cause: >-
  The destination's proxy enforces Consul intentions as RBAC rules, and none allows this caller. HTTP callers get a
  403, and TCP ones a reset. With ACL `default_policy = "deny"`, all that is not allowed is denied.
fix: >-
  If the caller should have access, add it to the destination's `service-intentions`, or run
  `consul intention create SOURCE DESTINATION`. `consul intention check` tests the result; for L7 permissions, check
  the path and method too.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][rbac] [source/extensions/filters/network/rbac/rbac_filter.cc:168] enforced denied, matched policy none
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][rbac] [source/extensions/filters/network/rbac/rbac_filter.cc:164] enforced allowed, matched policy consul-intentions-layer4
---
id: envoy-authorization-failed
title: Envoy's JWT or external authorization filter refuses requests
severity: warning
per: alloc
signals:
  failed:
    when: >-
      has("jwt_authn_access_denied", "ext_authz_error", "ext_authz_denied", "Jwks remote fetch is failed",
      "Jwt verification fails", "Jwks doesn't have key to match kid", "Jwt issuer is not configured",
      "Audiences in Jwt are not allowed", "Jwt is not in the form of", "verification completed with: Jwt is expired") ||
      (source == "access" && fields.response_flags contains "UAEX")
  requests:
    when: source == "access"
    context: true
fire: failed >= 10 && failed * 5 >= requests
suspect: failed * 5 >= requests
cause: >-
  A large share of requests is turned away before the service sees it. The callers' tokens are missing, expired or for
  another issuer, or Envoy cannot reach the JWKS or the authorization service.
fix: >-
  The response code details give the reason. Check the `jwt-provider` entry's issuer, audiences and JWKS URL, or that
  the ext_authz service is up and answers within its timeout.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 403 UAEX 0 0 201 - "-" "curl/8.5" "r1" "cart" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 403 - 0 9 2 1 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][jwt] [source/common/a.cc:41] JWT token verification completed with: Jwks doesn't have key to match kid or alg from Jwt
---
id: envoy-rate-limited
title: Envoy rate-limits requests (RL)
severity: warning
per: alloc
signals:
  failed:
    when: >-
      has("local_rate_limited", "request_rate_limited") || (source == "access" && fields.response_flags contains "RL")
  requests:
    when: source == "access"
    context: true
fire: failed >= 10 && failed * 20 >= requests
suspect: failed * 20 >= requests
cause: Callers send more than the proxy's rate limit allows, and get a 429.
fix: >-
  Find the caller in the access log. If the load is legitimate, raise `RateLimits` in service-defaults or add
  instances.
tests:
  - fires: true
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 429 RL 0 18 0 - "-" "curl/8.5" "r1" "cart" "-"
  - fires: false
    log: |
      [2025-03-04T10:15:02.114Z] "GET /cart HTTP/1.1" 429 - 0 18 2 1 "-" "curl/8.5" "r1" "cart" "127.0.0.1:8080"
---
id: envoy-overloaded
title: Envoy's overload manager drops requests
severity: critical
per: alloc
signals:
  failed:
    when: >-
      (source == "access" && (fields.response_flags contains "OM" || fields.response_code_details == "overload")) ||
      has("envoy overloaded", "with details overload")
fire: failed >= 5
explains: [envoy-server-errors]
cause: >-
  The proxy reached a resource limit of its overload manager, usually heap memory, and answers 503 to protect itself.
fix: >-
  Give the proxy more memory and raise `max_heap_size_bytes` with it, or add instances. Its `overload.*` statistics
  show which resource is under pressure.
tests:
  - fires: true
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":503,"response_flags":"OM","response_code_details":"overload"}
  - fires: false
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":200,"response_flags":"-","path":"/overload"}
---
id: envoy-payload-too-large
title: Envoy refuses bodies that are larger than its buffer
severity: warning
per: alloc
signals:
  failed:
    when: has("request_payload_too_large", "response_payload_too_large", "request_payload_exceeded_retry_buffer_limit")
fire: failed >= 5
explains: [envoy-server-errors]
cause: >-
  A filter or a retry policy needs the whole body, and it is larger than the buffer (1 MiB by default). Callers get a
  413, 500 or 507.
fix: >-
  Exempt large uploads from that filter or from retries, or raise `per_connection_buffer_limit_bytes` on the listener.
tests:
  - fires: true
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":413,"response_flags":"-","response_code_details":"request_payload_too_large"}
  - fires: false
    log: |
      {"start_time":"2025-03-04T10:15:02.114Z","response_code":413,"response_flags":"-","response_code_details":"via_upstream"}
---
id: envoy-plaintext-to-mtls
title: A caller speaks plain HTTP to an Envoy listener that expects TLS
severity: warning
per: alloc
when: has("OPENSSL_internal:HTTP_REQUEST", "OPENSSL_internal:HTTPS_PROXY_REQUEST")
for: 30s
explains: [envoy-upstream-closed, consul-check-failing]
cause: A sidecar's public port takes only mutual TLS from other proxies, so it resets a plain request.
fix: >-
  Call the service through an upstream's local port or an ingress gateway. For health checks and metrics, set `expose`.
  For another TLS listener, use `https://`.
references:
  - https://github.com/hashicorp/consul/issues/7757
tests:
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][connection] [source/common/a.cc:41] [C14] TLS error: 268435612:SSL routines:OPENSSL_internal:HTTP_REQUEST
  - fires: false
    log: |
      [2025-03-04 08:12:40.118][7][debug][connection] [source/common/a.cc:41] [C14] handshake error: 2
---
id: envoy-duration-exceeded
title: Envoy ends requests that reach a maximum duration
severity: warning
per: alloc
signals:
  failed:
    when: >-
      source == "access" && (fields.response_flags contains "UMSDR" || "DT" in split(fields.response_flags, ",") ||
      fields.response_code_details in ["max_duration_timeout", "request_overall_timeout"])
fire: failed >= 5
explains: [envoy-server-errors]
cause: >-
  The stream or connection outlived `max_stream_duration`, `max_connection_duration`, `request_timeout` or the caller's
  `grpc-timeout`.
fix: Raise that timeout for long uploads and streams, or have the caller reconnect before it.
tests:
  - fires: true
    log: |
      [2025-03-04T08:12:40.118Z] "GET /cart HTTP/1.1" 408 UMSDR 0 91 12 - "-" "shop/2" "5d1e" "cart" "10.4.0.7:24810"
  - fires: false
    log: |
      [2025-03-04T08:12:40.118Z] "GET /cart HTTP/1.1" 200 - 0 91 12 - "-" "shop/2" "5d1e" "cart" "10.4.0.7:24810"
