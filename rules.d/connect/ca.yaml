# The Connect certificate authority, and the leaf certificates that it signs for services.
define: connect_ca_ready
when: >-
  has("initialized primary datacenter CA", "initialized secondary datacenter CA",
  "Successfully initialized the Connect CA")
---
id: connect-not-enabled
title: Connect, the service mesh, is not enabled on the Consul servers
severity: critical
per: cluster
when: has("Connect must be enabled in order to use this endpoint")
explains: [connect-proxy-watch-failed, connect-bootstrap-failed, connect-leaf-missing, consul-auto-encrypt-failed,
  rpc-failed]
cause: >-
  Without it the servers run no certificate authority, so no proxy gets a leaf certificate or its configuration. It is
  off by default before Consul 1.14.
fix: Set `connect { enabled = true }` on every Consul server, and restart them one at a time.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=ConnectCA.Roots server=10.4.0.2:8300 error="rpc error making call: Connect must be enabled in order to use this endpoint"
  - fires: false
    log: |
      connect { enabled = true }
---
id: connect-ca-init-failed
title: The Consul leader cannot initialize the Connect CA
severity: critical
per: cluster
when: >-
  has("Failed to initialize Connect CA", "error generating CA root certificate", "error configuring provider",
  "failed to initialize the Connect CA") && !has("unknown CA provider")
clear:
  - when: connect_ca_ready
explains: [connect-ca-uninitialized]
cause: >-
  The CA provider did not start, so no leaf certificate is signed or renewed. With the Vault provider, Vault is
  unreachable or sealed, or the token may not manage the PKI mounts. In a secondary datacenter, the primary is
  unreachable or the replication token is too weak.
fix: >-
  Mend what the end of the error names. `consul connect ca get-config` shows the configuration in force; change it with
  `consul connect ca set-config`, since `ca_config` in the agent's file counts only when the cluster first starts. The
  leader retries by itself. For a 403 from Vault, add the path in the URL to the policy of the provider's token. A root
  key can be set only in the primary.
references:
  - https://github.com/hashicorp/consul/issues/6501
tests:
  - fires: true
    log: |
      [ERROR] connect.ca: Failed to initialize Connect CA: error="error generating CA root certificate: no handler for route"
  - fires: false
    log: |
      [INFO]  connect.ca: initialized primary datacenter CA with provider: provider=consul
  - fires: false
    log: |
      +0s [ERROR] connect.ca: Failed to initialize Connect CA: error="error configuring provider: EOF"
      +20s [INFO]  connect.ca: initialized primary datacenter CA with provider: provider=vault
---
id: connect-ca-uninitialized
title: The Connect CA is uninitialized and signs no certificates
severity: critical
per: cluster
when: >-
  has("CA is uninitialized and unable to sign", "internal error: CA provider is nil", "no trust domain setup yet",
  "CA has not finished initializing")
for: 30s
clear:
  - when: connect_ca_ready
explains: [connect-proxy-watch-failed, connect-leaf-missing, connect-leaf-expired, consul-auto-encrypt-failed,
  rpc-failed]
cause: >-
  The CA provider has not started on the current Consul leader. New proxies get no leaf certificate, and running ones
  fail when theirs expires (72 hours by default). A few seconds of this follow each election.
fix: >-
  Find the CA's error in the leader's log, just after it took over. With the Vault provider, check that Vault is
  unsealed and the token valid, and renew it with `consul connect ca set-config`. Restarting the leader makes another
  server initialize the CA.
references:
  - https://github.com/hashicorp/consul/issues/17594
tests:
  - fires: true
    log: |
      [ERROR] agent.http: Request error: method=GET url=/v1/agent/connect/ca/leaf/cart error="CA is uninitialized and unable to sign certificates yet: provider is nil"
  - fires: false
    log: |
      [INFO]  connect.ca: initialized primary datacenter CA with provider: provider=vault
---
id: connect-ca-provider-unknown
title: The Connect CA configuration names an unknown provider
severity: critical
per: cluster
when: has("unknown CA provider")
explains: [connect-ca-uninitialized, raft-leader-churn, raft-leadership-lost, raft-no-leader, raft-no-quorum]
cause: >-
  The provider's name in the stored CA configuration is empty or misspelt. No certificate is signed, and in older
  versions each new Consul leader fails to establish leadership and steps down.
fix: >-
  Set `Provider` to `consul`, `vault` or `aws-pca` with `consul connect ca set-config`, and check
  `connect.ca_provider` on the servers. If no leader lasts long enough, restore a snapshot from before the change.
tests:
  - fires: true
    log: |
      [ERROR] agent.server: failed to establish leadership: error="unknown CA provider \"valt\""
  - fires: false
    log: |
      [INFO]  connect.ca: initialized primary datacenter CA with provider: provider=consul
---
id: connect-ca-cross-signing-failed
title: Consul refuses a Connect CA rotation, because the old CA cannot cross-sign the new root
severity: warning
per: cluster
when: has("does not support cross-signing", "error having Vault cross-sign cert")
cause: >-
  Cross-signing lets proxies with old and new certificates trust each other during a rotation. The current provider
  cannot do it, lacks the right, or has another key type.
fix: >-
  With Vault, allow `root/sign-self-issued` (with `sudo`) on the root PKI path. Otherwise use
  `consul connect ca set-config -force-without-cross-signing` at a quiet time: connections fail until every proxy has
  a new certificate.
references:
  - https://github.com/hashicorp/consul/issues/6501
tests:
  - fires: true
    log: |
      Error setting CA configuration: Unexpected response code: 500 (The current CA Provider does not support cross-signing.)
  - fires: false
    log: |
      Configuration updated!
---
id: connect-ca-vault-sign-failed
title: Vault refuses to sign the Connect CA's certificates
severity: critical
per: cluster
when: >-
  has("error issuing cert") || (has("Error renewing token for Vault provider", "Error login in to Vault with",
  "error renewing intermediate certs", "error generating new intermediate cert"))
explains: [connect-proxy-watch-failed, connect-leaf-missing, connect-leaf-expired, rpc-failed, vault-mount-missing]
cause: >-
  Consul's Vault CA provider got an error when it asked for a leaf or intermediate certificate, or renewed its token.
  A 403 means that its Vault token has expired or lacks the PKI paths; an error about `notAfter` or TTL, that the
  intermediate is about to expire. The mesh fails as leaves run out.
fix: >-
  Give the provider a renewable token or an `AuthMethod` with access to both PKI mounts, using
  `consul connect ca set-config`. Check the expiry and the default issuer of the intermediate mount; Vault 1.11 and
  later need a Consul that sets it.
references:
  - https://github.com/hashicorp/consul/issues/16106
  - https://github.com/hashicorp/consul/issues/15217
tests:
  - fires: true
    log: |
      [WARN]  agent.cache: handling error in Cache.Notify: cache-type=connect-ca-leaf error="rpc error making call: error issuing cert: Error making API request."
  - fires: false
    log: |
      [INFO]  connect.ca: generated new intermediate certificate for primary datacenter
---
id: connect-ca-sign-denied
title: Consul denies the leaf certificate of a sidecar (ConnectCA.Sign)
severity: critical
per: node
when: >-
  has("ConnectCA.Sign", "connect-ca-leaf", "/connect/ca/leaf/") && has("Permission denied") &&
  !has("error issuing cert")
for: 30s
explains: [connect-proxy-watch-failed, connect-leaf-missing, connect-bootstrap-failed, rpc-failed]
cause: >-
  The agent asks for each proxy's certificate with the ACL token that its service was registered with, and that token
  lacks `service:write` on the service. For an agent's own certificate, it lacks `node:write`.
fix: >-
  Grant `service:write` on the service and its `-sidecar-proxy` to the token that registers it: Nomad's Consul token,
  or the workload identity's binding rule. Then restart the allocation, so that it is registered again.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=ConnectCA.Sign server=10.4.0.2:8300 error="rpc error making call: Permission denied"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=Catalog.Register server=10.4.0.2:8300 error="rpc error making call: Permission denied"
---
id: connect-ca-trust-domain-mismatch
title: A certificate request is for another Connect trust domain or datacenter
severity: critical
per: node
when: has("SPIFFE ID in CSR from a different")
explains: [connect-proxy-watch-failed, connect-leaf-missing, consul-auto-encrypt-failed, rpc-failed]
cause: >-
  The agent still has the CA roots of another cluster, as after the servers were rebuilt or restored, or its
  `datacenter` differs from theirs.
fix: >-
  Check `datacenter` and `primary_datacenter`, then restart the Consul agent so that it fetches the current roots, and
  restart its proxies.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=ConnectCA.Sign error="rpc error making call: SPIFFE ID in CSR from a different trust domain: 1a2b.consul, we are 9f8e.consul"
  - fires: false
    log: |
      [INFO]  connect.ca: updated root certificates from primary datacenter
---
id: connect-ca-rate-limited
title: The Connect CA rate-limits certificate signing
severity: warning
per: cluster
when: has("Rate limit reached, try again later")
for: 1m
explains: [connect-proxy-watch-failed, connect-leaf-missing, rpc-failed]
cause: >-
  More leaf certificates are asked for than `csr_max_per_second` (50) or `csr_max_concurrent` allows, as after a CA
  rotation or a mass restart. Agents retry, so sidecars start slowly.
fix: >-
  If it lasts, raise `CSRMaxPerSecond` with `consul connect ca set-config`, as far as the leader's CPU or Vault
  allows.
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=ConnectCA.Sign error="rpc error making call: Rate limit reached, try again later"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=KVS.Get error="RPC rate limit exceeded"
---
id: connect-leaf-missing
title: A Connect proxy has no leaf certificate yet
severity: critical
per: node
when: >-
  has("tls: no certificates configured") && has("proxy", "connect:", "connection failed") && !has("RPC error")
for: 30s
cause: >-
  Consul's built-in proxy or a native service takes connections before its request for a certificate has succeeded, so
  every TLS handshake fails.
fix: >-
  Call the agent's `/v1/agent/connect/ca/leaf/SERVICE` with the proxy's ACL token to see why. It needs
  `service:write`, Connect enabled on the servers, and a working CA.
tests:
  - fires: true
    log: |
      [ERROR] proxy.inbound: connection failed: error="tls: no certificates configured"
  - fires: false
    log: |
      [INFO]  proxy: Proxy loaded config and ready to serve
---
id: connect-leaf-expired
title: A certificate in the Connect mesh has expired
severity: critical
per: alloc
when: >-
  has("SSLV3_ALERT_CERTIFICATE_EXPIRED") || (has("CERTIFICATE_VERIFY_FAILED") && has("certificate has expired") &&
  !xds_link)
explains: [envoy-upstream-tls-failed, envoy-upstream-unreachable, envoy-upstream-closed]
cause: >-
  A peer refused the mutual TLS handshake over an expired certificate. Consul renews each leaf well before its end
  (`LeafCertTTL`, 72 hours), so the renewal did not reach this proxy: its xDS stream is down, the CA cannot sign, or
  the intermediate has expired. A wrong clock looks the same.
fix: >-
  See the dates at Envoy's admin `/certs`. Restart the allocation to get a new leaf certificate, and the local Consul
  agent if it serves the old one. Then check the CA in the Consul leader's log, and the nodes' clocks.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] TLS error: 268436501:SSL routines:OPENSSL_internal:SSLV3_ALERT_CERTIFICATE_EXPIRED
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][connection] [source/common/tls/ssl_socket.cc:246] [C12] handshake complete
---
id: connect-ca-config-rejected
title: Consul refuses a change of the Connect CA's configuration
severity: warning
per: cluster
fallback: true
when: >-
  has("Error setting CA configuration", "error generating CA certificate") && !has("Permission denied", "ACL not found",
  "Failed to initialize Connect CA", "failed to establish leadership")
explains: [rpc-failed]
cause: >-
  The leader tries the new provider and has the old root cross-sign the new one before it switches, and a step failed.
  The old CA stays in force.
fix: >-
  Mend what the end of the error names. `SignatureAlgorithm does not match private key type` comes from mixing RSA and
  EC keys between a certificate and its signer; use one `PrivateKeyType` throughout.
references:
  - https://github.com/hashicorp/consul/issues/10070
tests:
  - fires: true
    log: |
      Error setting CA configuration: Unexpected response code: 500 (rpc error making call: error generating CA certificate: x509: requested SignatureAlgorithm does not match private key type)
  - fires: false
    log: |
      Configuration updated!
---
id: connect-ca-chain-too-long
title: A Consul certificate chain has outgrown the TLS handshake
severity: critical
per: cluster
when: >-
  has("tls: handshake message of length") && has("exceeds maximum of 65536") && (source == "consul" ||
  has("rpc error getting client"))
explains: [rpc-server-unreachable, rpc-failed, consul-anti-entropy-failed]
cause: >-
  The chain is over 64 KiB. That happens when the Connect CA keeps adding intermediate certificates and every one is
  sent.
fix: >-
  Count `IntermediateCerts` in `/v1/connect/ca/roots`. Upgrade Consul, check that `IntermediateCertTTL` is not short,
  and rotate the CA with `consul connect ca set-config` for a fresh chain.
references:
  - https://github.com/hashicorp/consul/issues/9308
tests:
  - fires: true
    log: |
      [ERROR] agent.client: RPC failed to server: method=Status.Ping server=10.4.0.7:8300 error="rpc error getting client: failed to get conn: tls: handshake message of length 70112 bytes exceeds maximum of 65536 bytes"
  - fires: false
    log: |
      [ERROR] agent.client: RPC failed to server: method=Status.Ping server=10.4.0.7:8300 error="rpc error making call: EOF"
---
id: connect-spiffe-id-unrecognized
title: The Consul leader does not recognize the identity in a certificate request
severity: warning
per: cluster
when: has("SPIFFE ID is not in the expected format")
for: 30s
explains: [connect-proxy-watch-failed, connect-leaf-missing, rpc-failed]
cause: >-
  The leader cannot parse the SPIFFE ID that it is asked to sign. From 1.14, servers request a certificate for
  `/agent/server/dc/...`, which an older leader does not know.
fix: >-
  During an upgrade, finish upgrading the servers: the error ends once the leader runs the new version. Otherwise, check
  the service and datacenter names in the ID for characters that do not belong in a URI.
references:
  - https://github.com/hashicorp/consul/issues/15668
tests:
  - fires: true
    log: |
      [WARN]  agent.cache: handling error in Cache.Notify: cache-type=connect-ca-leaf error="rpc error making call: SPIFFE ID is not in the expected format: spiffe://5d1c.consul/agent/server/dc/east"
  - fires: false
    log: |
      [DEBUG] agent.server.cert-manager: got cache update event: correlationID=leaf
