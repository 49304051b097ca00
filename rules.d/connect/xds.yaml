# Envoy's configuration stream (xDS) from Consul. The number after "closed:" or "ago:" is a gRPC status.
define: xds_closed
when: has("gRPC config stream") && has(" closed")
---
define: xds_config_received
when: 'has("lds: add/update listener", "cds: added/updated", "cds: add/update cluster", "Received gRPC message for")'
---
# A TLS error on the way to Consul, not between two proxies.
define: xds_link
when: has("gRPC config stream", "local_agent", "consul_grpc.sock", "async http request")
---
id: connect-envoy-plaintext-to-tls
title: Envoy speaks plaintext to Consul's TLS gRPC port
severity: critical
per: node
when: >-
  has("first record does not look like a TLS handshake") && has("grpc") && !has("addrConn.createTransport",
  "authentication handshake failed")
explains: [connect-grpc-proxy-reset, connect-xds-stream-closed, connect-xds-connection-failed,
  connect-sidecar-check-refused, tls-handshake-failed]
cause: >-
  Consul's gRPC listener expects TLS and got unencrypted bytes. The sidecar's bootstrap has no TLS settings for
  `local_agent`, so Envoy never receives its configuration.
fix: >-
  In Nomad's consul block set `ssl = true`, the HTTPS `address`, `ca_file` and `grpc_ca_file`, with `grpc_address` on
  the TLS port (`grpc_tls`, 8503, from Consul 1.14). Or point `grpc_address` at a plaintext `ports.grpc`. Then
  recreate the allocations, which keep their old bootstrap.
affects: {consul: "< 1.7.2"}
hint: This Consul leaves TLS out of the bootstrap; upgrade to 1.7.2 or later.
references:
  - https://github.com/hashicorp/nomad/issues/7715
tests:
  - fires: true
    log: |
      [WARN]  agent: grpc: Server.Serve failed to complete security handshake from "10.4.0.7:40112": tls: first record does not look like a TLS handshake
  - fires: false
    log: |
      [WARN]  agent: grpc: Server.Serve failed to complete security handshake from "10.4.0.7:40112": EOF
---
id: connect-grpc-unreachable
title: Nomad cannot connect to Consul's gRPC port for its sidecars
severity: critical
per: node
when: has("error connecting to grpc")
capture:
  dest: fields.dest
for: 30s
explains: [connect-xds-stream-closed, connect-xds-connection-failed, connect-xds-socket-broken,
  connect-grpc-proxy-reset]
cause: >-
  Nomad relays each Envoy's configuration stream (xDS) to {{dest|Consul's gRPC address}}, and nothing accepts the
  connection. The gRPC port is off, as it is by default, `grpc_address` is wrong, or the agent is down.
fix: >-
  Enable `ports { grpc = 8502 }` on the Consul agent, or `grpc_tls = 8503` for TLS from Consul 1.14. Set `grpc_address`
  in Nomad's consul block to that port, on an address that Consul binds (`client_addr`). With a `unix://` `address`, it
  has no usable default.
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.runner_hook: error connecting to grpc: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="dial tcp 127.0.0.1:8502: connect: connection refused" dest=127.0.0.1:8502
    captures: {dest: "127.0.0.1:8502"}
  - fires: false
    log: |
      [TRACE] client.alloc_runner.runner_hook: proxy to Consul complete: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 bytes=812
---
id: connect-grpc-proxy-reset
title: Consul keeps resetting a sidecar's gRPC connection
severity: warning
per: alloc
when: has("error proxying from Consul", "error proxying to Consul") && !has("consul_http.sock")
for: 30s
explains: [connect-xds-stream-closed, connect-xds-connection-failed]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  Nomad relays Envoy's configuration stream (xDS) through `consul_grpc.sock`, and the connection was dropped. Repeats
  with `bytes=0` mean that Envoy and Consul disagree about TLS; a single one comes with a restart of either.
fix: >-
  If Consul's gRPC port uses TLS, set `ssl = true`, `ca_file` and `grpc_ca_file` in Nomad's consul block, with
  `grpc_address` on the `grpc_tls` port (8503 from Consul 1.14), then recreate the allocation. Consul's log has the
  handshake error.
references:
  - https://github.com/hashicorp/nomad/issues/7715
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.runner_hook: error proxying from Consul: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="read: connection reset by peer" dest=10.4.0.7:8502 src_local=/srv/nomad/alloc/5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63/alloc/tmp/consul_grpc.sock bytes=0
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: false
    log: |
      [TRACE] client.alloc_runner.runner_hook: proxy from Consul complete: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 bytes=812
---
id: connect-http-socket-error
title: A Connect native task's connections to Consul's HTTP API are cut
severity: warning
per: alloc
when: has("error proxying from Consul", "error proxying to Consul") && has("consul_http.sock")
for: 30s
cause: >-
  Nomad relays the task's Consul API calls through the Unix socket `consul_http.sock`, and the connection broke. The
  relay adds no TLS, so the task itself must use TLS when Consul does. A task that just drops its connections causes
  this too, harmlessly.
fix: >-
  With TLS on Consul, keep `share_ssl` on and set `CONSUL_HTTP_SSL=true` and `CONSUL_TLS_SERVER_NAME` (such as
  `localhost`) in the task's env. If the task works, no change is needed.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.runner_hook: error proxying to Consul: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="write: broken pipe" dest=127.0.0.1:8501 src_local=/srv/nomad/alloc/5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63/alloc/tmp/consul_http.sock
  - fires: false
    log: |
      [WARN]  client.alloc_runner.runner_hook: error proxying to Consul: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="write: broken pipe" src_local=/srv/nomad/alloc/5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63/alloc/tmp/consul_grpc.sock
---
id: connect-xds-stream-closed
title: Envoy cannot keep its configuration stream (xDS) to Consul's gRPC port open
severity: critical
per: alloc
fallback: true
when: 'xds_closed && has(": 14,")'
for: 30s
clear:
  - when: xds_config_received
explains: [connect-xds-initial-fetch-timeout, connect-sidecar-check-refused, connect-xds-stream-interrupted,
  connect-envoy-grpc-call-failed]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  The stream ends with status 14 (unavailable), so the proxy gets no listeners or endpoints. Most likely Envoy speaks
  plaintext to a TLS port: from Consul 1.14, TLS gRPC has its own port and CA setting. Otherwise the gRPC port is off
  or wrong, or the local Consul agent is down.
fix: >-
  For TLS, set `ports.grpc_tls = 8503` in Consul, and `grpc_address = "127.0.0.1:8503"` and `grpc_ca_file` (Nomad
  1.4.5 or later) in Nomad's consul block. Without TLS, enable `ports.grpc = 8502`. Check that the agent listens
  there, then recreate the allocation to get a new bootstrap.
references:
  - https://github.com/hashicorp/nomad/issues/7715
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 64s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection termination
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed: 14, upstream connect error or disconnect/reset before headers. reset reason: connection termination
      [2025-03-04 10:15:04.310][1][info][upstream] [source/server/lds_api.cc:82] lds: add/update listener 'public_listener:0.0.0.0:24310'
---
id: connect-xds-connection-failed
title: Envoy cannot connect to Consul's gRPC (xDS) endpoint
severity: critical
per: alloc
when: >-
  (xds_closed && has("connection failure", "connection timeout", "no healthy upstream") && !has("OPENSSL_internal")) ||
  (has("Unable to establish new stream") && source in ["", "envoy"])
for: 30s
clear:
  - when: xds_config_received
explains: [connect-xds-stream-closed, envoy-upstream-unreachable, envoy-no-healthy-upstream]
cause: >-
  The connection to the `local_agent` cluster fails before any request, so the proxy has no configuration. Consul's gRPC
  port is off, bound to another address or filtered, the agent is down, or the allocation's `consul_grpc.sock` is gone
  or denied (SELinux). Old Envoys report a failed TLS handshake the same way.
fix: >-
  Check that Consul listens on `ports.grpc` (8502) or `ports.grpc_tls` (8503), and that Nomad's `grpc_address` or
  `-grpc-addr` names that port, with `grpc_ca_file` for TLS. A proxy in host network mode dials 127.0.0.1:8502 unless
  its env sets `CONSUL_GRPC_ADDR`. Then restart the allocation.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 40s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: delayed connect error: 111
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][router] [source/common/router/router.cc:1212] [C41][S77] upstream reset: reset reason: connection failure
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][warning][config] [source/common/a.cc:41] Unable to establish new stream
---
id: connect-xds-socket-broken
title: Envoy lost Consul's gRPC socket during the TLS handshake
severity: critical
per: alloc
when: has("OPENSSL_internal:Broken pipe", "OPENSSL_internal:Connection reset by peer") && xds_link
for: 30s
# Connection 0 is Envoy's own client, and its pool is ready once a handshake has succeeded.
clear:
  - when: xds_config_received || (has("] pool ready") && extract(text, `(\[C0\]|"ConnectionId":"0")`) != "")
explains: [connect-xds-stream-closed]
cause: >-
  Nomad's `consul_grpc.sock` accepted the connection and closed it, because the Consul agent behind it did not answer.
  That is expected for a few seconds while Consul restarts; Envoy keeps its last configuration and reconnects.
fix: >-
  If it lasts, check that the local Consul agent is up and serves TLS gRPC (`ports.grpc_tls`) at Nomad's
  `grpc_address`. If it follows a reboot, start Nomad after Consul (`After=consul.service`), and restart the
  allocation.
references:
  - https://github.com/hashicorp/nomad/issues/24264
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [Tags: "ConnectionId":"7"] remote address:alloc/tmp/consul_grpc.sock,TLS_error:|33554464:system library:OPENSSL_internal:Broken pipe:TLS_error_end
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [Tags: "ConnectionId":"7"] remote address:alloc/tmp/consul_grpc.sock,TLS_error:|33554464:system library:OPENSSL_internal:Broken pipe:TLS_error_end
      [2025-03-04 10:15:05.020][1][debug][router] [source/common/router/upstream_request.cc:593] [Tags: "ConnectionId":"0","StreamId":"52"] pool ready
    status: recovered
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [Tags: "ConnectionId":"7"] remote address:10.4.0.9:24310,TLS_error:|33554464:system library:OPENSSL_internal:Broken pipe:TLS_error_end
---
id: connect-xds-client-cert-required
title: Consul's gRPC port demands a TLS client certificate, which Envoy does not have
severity: critical
per: node
when: >-
  (has("SSLV3_ALERT_BAD_CERTIFICATE", "TLSV1_ALERT_CERTIFICATE_REQUIRED", "TLSV1_CERTIFICATE_REQUIRED") && xds_link) ||
  (has("Server.Serve failed to") && has("client didn't provide a certificate") && (source == "consul" || logger ==
  "agent"))
explains: [connect-xds-stream-closed, connect-grpc-proxy-reset, tls-handshake-failed]
cause: >-
  `verify_incoming` applies to Consul's gRPC listener, often inherited from `tls.defaults`. Envoy's bootstrap holds no
  client certificate, since it authenticates with an ACL token, so the xDS stream never opens.
fix: >-
  Set `tls { grpc { verify_incoming = false } }` on the Consul client agents and restart them. Keep mutual TLS for
  `https` and `internal_rpc`.
references:
  - https://github.com/hashicorp/nomad/issues/16854
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 51s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 268436498:SSL routines:OPENSSL_internal:SSLV3_ALERT_BAD_CERTIFICATE
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] TLS error: 268436498:SSL routines:OPENSSL_internal:SSLV3_ALERT_BAD_CERTIFICATE
  - fires: true
    log: |
      [WARN]  agent: grpc: Server.Serve failed to complete security handshake from "127.0.0.1:40522": tls: client didn't provide a certificate
  - fires: false
    log: |
      [WARN]  ledger: grpc: Server.Serve failed to complete security handshake from "10.4.0.9:40522": tls: client didn't provide a certificate
---
id: connect-xds-ca-untrusted
title: Envoy does not trust the TLS certificate of Consul's gRPC port
severity: critical
per: node
when: has("CERTIFICATE_VERIFY_FAILED") && xds_link
explains: [connect-xds-stream-closed, connect-grpc-proxy-reset, tls-handshake-failed, tls-bad-certificate]
cause: >-
  The CA in the proxy's bootstrap did not sign the agent's certificate, lacks an intermediate, or the certificate has
  expired. With auto_encrypt or auto_config, agents' certificates come from the Connect CA, not from the servers' CA.
fix: >-
  Set `grpc_ca_file` in Nomad's consul block to the full chain that signed the agent's certificate (for auto_encrypt,
  the roots at `/v1/connect/ca/roots`). Restart Nomad and recreate the allocations, since the CA is copied into each
  bootstrap.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 51s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 268435581:SSL routines:OPENSSL_internal:CERTIFICATE_VERIFY_FAILED
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] TLS error: 268435581:SSL routines:OPENSSL_internal:CERTIFICATE_VERIFY_FAILED
---
id: connect-xds-tls-to-plaintext
title: Envoy speaks TLS to Consul's plaintext gRPC port
severity: critical
per: node
when: has("WRONG_VERSION_NUMBER") && xds_link
explains: [connect-xds-stream-closed, connect-grpc-proxy-reset, connect-grpc-wrong-protocol]
cause: >-
  The bootstrap enables TLS for `local_agent`, and the port answered without it. From Consul 1.14, `ports.grpc` (8502)
  is always plaintext, and TLS is on `ports.grpc_tls`.
fix: >-
  Set `ports.grpc_tls = 8503` in Consul and point `grpc_address` in Nomad's consul block at it, or remove
  `grpc_ca_file` to stay in plaintext. Then recreate the allocations.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 51s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 268435703:SSL routines:OPENSSL_internal:WRONG_VERSION_NUMBER
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] TLS error: 268435703:SSL routines:OPENSSL_internal:WRONG_VERSION_NUMBER
---
id: connect-xds-tls-version
title: Envoy and Consul's gRPC port have no TLS version in common
severity: critical
per: node
when: has("TLSV1_ALERT_PROTOCOL_VERSION") && xds_link
explains: [connect-xds-stream-closed, connect-grpc-proxy-reset, tls-handshake-failed]
cause: >-
  Consul's `tls_min_version` is TLS 1.3, and Envoy as a client offers at most TLS 1.2 by default, so the xDS stream
  never opens.
fix: Set `tls { grpc { tls_min_version = "TLSv1_2" } }` on the Consul agents and restart them.
references:
  - https://github.com/hashicorp/nomad/issues/16984
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:201] DeltaAggregatedResources gRPC config stream to local_agent closed since 51s ago: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: TLS error: 268436526:SSL routines:OPENSSL_internal:TLSV1_ALERT_PROTOCOL_VERSION
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] TLS error: 268436526:SSL routines:OPENSSL_internal:TLSV1_ALERT_PROTOCOL_VERSION
---
id: connect-xds-token-not-found
title: Consul does not know the ACL token of an Envoy proxy
severity: critical
per: alloc
when: >-
  has("unauthenticated: ACL not found") || (has("gRPC config stream", "Error handling ADS") && has("ACL not found"))
for: 30s
clear:
  - when: xds_config_received
explains: [connect-xds-stream-closed, connect-xds-stream-error, consul-token-not-found, connect-proxy-watch-failed,
  connect-leaf-expired]
cause: >-
  The token in the proxy's bootstrap was deleted, has expired or has not replicated yet, so Consul closes the xDS
  stream as unauthenticated. Envoy runs on with stale endpoints, and fails when its certificate expires.
fix: >-
  Replace the allocation with `nomad alloc stop {{alloc|ALLOC}}`, which issues a new token; restarting the task reuses
  the old one. Then find what removed it: a `MaxTokenTTL` on the auth method, a clean-up job, or a restored snapshot.
  Keep Nomad current, as several releases mend token handling.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 16, unauthenticated: ACL not found
  - fires: false
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/kv/shop error="ACL not found"
---
id: connect-xds-permission-denied
title: An Envoy proxy's ACL token may not fetch its configuration from Consul
severity: critical
per: alloc
when: >-
  has("gRPC config stream", "Error handling ADS") && has("permission denied", "PermissionDenied", ": 7,") &&
  !has("connect error: Permission denied")
explains: [connect-xds-stream-closed, connect-xds-stream-error, consul-permission-denied, consul-anonymous-denied,
  consul-request-denied]
cause: >-
  Consul serves xDS only to a token with `service:write` on the proxied service, or on the gateway's own. This proxy
  sent no token, or one for another service.
fix: >-
  With workload identity, check `service_identity` in the Nomad servers' consul block, and that a binding rule maps
  the service's name to a service identity. Otherwise give the proxy a token made with
  `consul acl token create -service-identity NAME`. Then recreate the allocation.
references:
  - https://github.com/hashicorp/nomad/issues/19666
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 7, Permission denied: anonymous token lacks permission 'service:write' on "cart"
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 13,
  - fires: false
    log: |
      [warning][config] gRPC config stream to local_agent closed: 14, upstream connect error or disconnect/reset before headers. reset reason: connection failure, transport failure reason: immediate connect error: Permission denied
---
id: connect-xds-token-unresolved
title: The Consul agent cannot check an Envoy proxy's ACL token
severity: critical
per: node
when: has("error resolving acl token")
for: 30s
explains: [connect-xds-stream-closed, connect-xds-stream-error]
cause: >-
  The agent asks its servers about each xDS stream's token, and that call failed. Proxies on this node get no
  configuration updates until it works.
fix: >-
  Restore the agent's link to the servers: check `consul members` and `consul operator raft list-peers`.
  `acl { down_policy = "extend-cache" }` keeps known tokens valid through an outage.
tests:
  - fires: true
    log: |
      [ERROR] agent.envoy: Error handling ADS delta stream: xdsVersion=v3 error="rpc error: code = Internal desc = error resolving acl token: i/o timeout"
  - fires: false
    log: |
      [DEBUG] agent.acl: dropping node from result due to ACLs: node=kiwi
---
id: connect-xds-stream-limit
title: "A Consul server turns proxies away: too many xDS streams are open"
severity: warning
per: cluster
when: has("too many xDS streams open")
for: 30s
explains: [connect-xds-stream-closed, connect-xds-stream-error]
cause: >-
  Each server limits its xDS streams to its share of all proxies, and sheds the rest so that they try another server.
  An Envoy that is tied to one server agent cannot move, and gets no configuration.
fix: >-
  Run a Consul client agent on each Nomad client and attach the proxies to it, or use consul-dataplane with every
  server's address. A short burst after a server restart is only rebalancing.
tests:
  - fires: true
    log: |
      [ERROR] agent.envoy: Error handling ADS delta stream: xdsVersion=v3 error="rpc error: code = ResourceExhausted desc = this server has too many xDS streams open, please try another"
  - fires: false
    log: |
      [DEBUG] agent.envoy.xds: draining stream to rebalance load
---
id: connect-xds-protocol-unsupported
title: Envoy asks for a form of xDS that this Consul does not serve
severity: critical
per: alloc
when: 'xds_closed && has("not implemented", "unknown service envoy.", ": 12,")'
explains: [connect-xds-stream-closed, connect-xds-stream-error]
cause: >-
  Current Consul serves only incremental (delta) xDS v3. A bootstrap from an older consul CLI, or one written by hand,
  asks for `StreamAggregatedResources` or v2, and the proxy gets no listeners.
fix: >-
  Generate the bootstrap with a consul CLI of the agent's version, or set `api_type: DELTA_GRPC` and
  `transport_api_version: V3` in `ads_config`. After a Consul upgrade, recreate the allocations.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] StreamAggregatedResources gRPC config stream closed: 2, not implemented
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] StreamAggregatedResources gRPC config stream closed: 13,
---
id: connect-envoy-version-unsupported
title: Consul does not support this version of Envoy
severity: critical
per: node
when: (has("is too old") && has("is not supported by Consul")) || (has("Envoy version ") && has("is not supported"))
explains: [connect-xds-stream-closed, connect-xds-stream-error, connect-bootstrap-failed, task-exited-nonzero]
cause: >-
  Each Consul release works with a few Envoy versions, and refuses to configure or start others. The image or binary
  is pinned, or the proxy has run since before a Consul upgrade.
fix: >-
  Use a version listed under `xDS.SupportedProxies` in the agent's `/v1/agent/self`. Remove a pinned
  `connect.sidecar_image` or `sidecar_task` image so that Nomad picks one, then recreate the allocations.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream closed: 3, Envoy 1.19.1 is too old and is not supported by Consul
  - fires: true
    log: |
      Envoy version 1.38.0 is not supported. If there is a reason you need to use this version of envoy use the ignore-envoy-compatibility flag.
  - fires: false
    log: |
      "envoy_version": "1.31.2"
---
id: connect-xds-generation-failed
title: Consul cannot build an Envoy proxy's configuration
severity: critical
per: alloc
when: >-
  has("no discovery chain for upstream", "cannot create upstream cluster without discovery chain",
  "failed to generate all xDS resources", "failed to construct extension", "failed to apply envoy extension",
  "failed to patch xDS resources", "failed to validate extension arguments",
  "failed to validate arguments for extension")
explains: [connect-xds-stream-closed, connect-xds-stream-error, envoy-listener-empty]
cause: >-
  Turning the proxy's registration and config entries into xDS resources failed, so Envoy keeps its old configuration
  or has none. The usual causes are an invalid escape-hatch override (`envoy_*_json`) or Envoy extension.
fix: >-
  The end of the error names the resource. Correct or remove that setting in the job's proxy config, `service-defaults`
  or `proxy-defaults`. If none is set, upgrade Consul. `no discovery chain for upstream` means that a gateway's route
  names a service that Consul could not resolve: check its name, namespace and protocol, and the gateway's token.
tests:
  - fires: true
    log: |
      [ERROR] agent.envoy: Error handling ADS delta stream: xdsVersion=v3 error="rpc error: code = Unavailable desc = failed to generate all xDS resources from the snapshot: unknown field \"typ\""
  - fires: false
    log: |
      [TRACE] agent.envoy.xds: Got initial config snapshot
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][warning][config] [source/common/a.cc:41] gRPC config stream closed: 2, cannot create upstream cluster without discovery chain
---
id: connect-xds-stream-interrupted
title: Envoy's configuration stream (xDS) from Consul is cut again and again
severity: warning
per: alloc
signals:
  closed:
    when: 'xds_closed && extract(text, `(?m)closed: (13|0), *(?:upstream[ _]reset[ _]after[ _]response[ _]start.*)?$`) != ""'
fire: closed >= 5
suspect: closed >= 3
explains: [connect-xds-initial-fetch-timeout]
cause: >-
  The stream opened, then ended with no error from Consul. One such line is normal when Consul or Nomad restarts, and
  Envoy reconnects. Quick repeats mean that the agent keeps restarting, the sidecar keeps being deregistered, or
  something in between has an idle timeout.
fix: >-
  Read the local Consul agent's log at these times, and raise the idle timeout of any load balancer in front of its
  gRPC port.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 13,
      [2025-03-04 10:15:12.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 13,
      [2025-03-04 10:15:23.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 13,
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 13,
---
id: connect-xds-stream-error
title: Consul ends an Envoy proxy's configuration stream (xDS) with an error
severity: warning
per: alloc
fallback: true
when: '(xds_closed && !has(": 14,", "closed: 0,")) || (has("Error handling ADS") && !has("context canceled"))'
for: 30s
clear:
  - when: xds_config_received
explains: [connect-xds-initial-fetch-timeout, connect-sidecar-check-refused]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  The proxy reached Consul's gRPC port, and Consul refused or gave up the stream. Envoy gets no updates meanwhile. An
  "irrecoverable error" usually means that the proxy's ACL token or its registration was removed.
fix: >-
  Read the `agent.envoy` and `agent.proxycfg` lines in the Consul agent's log. Check that the sidecar is still
  registered and its token exists, then restart the allocation.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 10, xDS stream terminated due to an irrecoverable error, please try again
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][config] [./source/common/config/grpc_stream.h:163] DeltaAggregatedResources gRPC config stream to local_agent closed: 0,
---
id: connect-xds-initial-fetch-timeout
title: "Envoy started without its configuration: the first xDS fetch timed out"
severity: warning
per: alloc
when: has("initial fetch timed out for")
capture:
  type: extract(text, `timed out for \S*\.(\w+)`)
clear:
  - when: 'has("lds: add/update listener") && has("public_listener")'
explains: [connect-sidecar-check-refused, envoy-no-healthy-upstream, envoy-no-cluster]
collect: {source: consul, command: "journalctl -u consul --since -1h"}
cause: >-
  No {{type|xDS}} resources came from the control plane within `initial_fetch_timeout` (15 s), so listeners stay
  closed or clusters have no endpoints. Either the gRPC stream to Consul is down, or Consul is still waiting for the
  proxy's leaf certificate, its intentions or an upstream.
fix: >-
  Look for `gRPC config stream closed` in this log and `agent.proxycfg` errors in Consul's. Check the Connect CA, the
  proxy's ACL token, and that each upstream's service and datacenter exist. Envoy's admin `/config_dump` shows what
  has arrived.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:120] gRPC config: initial fetch timed out for type.googleapis.com/envoy.config.cluster.v3.Cluster
    captures: {type: Cluster}
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][upstream] [source/common/upstream/cluster_manager_impl.cc:221] cm init: initializing cds
---
id: connect-xds-message-too-large
title: An xDS message is larger than gRPC allows
severity: critical
per: alloc
when: has("gRPC config stream", "Error handling ADS", "DeltaDiscoveryRequest") && has("message larger than max")
explains: [connect-xds-stream-error, connect-xds-stream-closed]
cause: >-
  The proxy has so many clusters and endpoints that one message passes the size limit, so the stream is closed each time
  and Envoy keeps stale configuration.
fix: >-
  Give the proxy fewer upstreams: narrow wildcard intentions for a transparent proxy, or split a gateway's services over
  several gateways. Restart the proxy afterwards.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] DeltaAggregatedResources gRPC config stream to local_agent closed: 8, grpc: received message larger than max (5120334 vs. 4194304)
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] DeltaAggregatedResources gRPC config stream to local_agent closed: 8, this server has too many xDS streams open, please try another
---
id: connect-grpc-wrong-protocol
title: Something that does not speak plaintext gRPC connects to Consul's gRPC port
severity: warning
per: node
when: has("received bogus greeting from client")
for: 30s
explains: [connect-xds-stream-closed]
cause: >-
  The line quotes the first bytes. `\x16\x03` is a TLS handshake on the plaintext port; `GET` is an HTTP client on the
  wrong port.
fix: >-
  Point TLS clients at `ports.grpc_tls` (8503), or drop `https://` from `CONSUL_GRPC_ADDR`. Send HTTP requests and
  probes to the HTTP port (8500).
tests:
  - fires: true
    log: |
      [WARN]  agent: grpc: Server.Serve failed to create ServerTransport: connection error: desc = "transport: http2Server.HandleStreams received bogus greeting from client: \"GET /v1/status HTTP/1.1\""
  - fires: false
    log: |
      [INFO]  agent: Started gRPC server: address=127.0.0.1:8502
---
id: connect-envoy-grpc-call-failed
title: Envoy's own gRPC calls fail, such as its configuration stream (xDS)
severity: warning
per: alloc
fallback: true
when: has("'grpc-status', '14'") && has("async http request response") && !has("OPENSSL_internal")
for: 30s
cause: >-
  Envoy answered its own gRPC client with status 14, unavailable. The `:path` of the request before it names the
  service: xDS from Consul, or an authorization, rate limit or tracing service.
fix: >-
  For xDS, `connection termination` points to TLS on one side only: set `ports.grpc_tls` in Consul, and `grpc_address`
  and `grpc_ca_file` in Nomad's consul block. For `connection failure` or `no healthy upstream`, check the address of
  that cluster and that its service listens.
references:
  - https://github.com/hashicorp/nomad/issues/16186
tests:
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][debug][http] [source/common/a.cc:41] async http request response headers (end_stream=true):
      ':status', '200'
      'grpc-status', '14'
      'grpc-message', 'no healthy upstream'
  - fires: false
    log: |
      [2025-03-04 08:12:40.118][7][debug][http] [source/common/a.cc:41] async http request response trailers:
      'grpc-status', '0'
