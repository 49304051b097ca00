id: vault-sealed
title: Vault is sealed
severity: critical
per: cluster
when: >-
  has("Vault is sealed") && !has("core: vault is sealed", "raft/bootstrap")
clear: {when: 'has("core: vault is unsealed")'}
underlying: true
explains: [vault-token-failed, vault-token-renewal-failed, vault-client-not-active, vault-unreachable,
  vault-fingerprint-missing, vault-revocation-failed, template-vault-query-failed, vault-server-sealed,
  vault-agent-login-failed, connect-ca-init-failed, connect-ca-vault-sign-failed, vault-proxy-error]
cause: >-
  Vault answers 503 to every request while it is sealed, so tasks cannot log in, renew tokens or read secrets. It
  starts sealed after each restart, unless auto-unseal is set up.
fix: >-
  Run `vault status` on each Vault server, and `vault operator unseal` on the sealed ones; with auto-unseal, their log
  says why the KMS call failed. Then run the failed jobs again. Point Nomad at an address that leads only to unsealed
  servers.
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.task_runner.task_hook.vault: failed to derive Vault token: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger
        error=
        | failed to login with JWT: Error making API request.
        |
        | URL: PUT https://vault.corp.test:8200/v1/auth/jwt-north/login
        | Code: 503. Errors:
        |
        | * Vault is sealed
    allocs: [7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35]
  - fires: false
    log: |
      [INFO]  core: vault is sealed
  - fires: false
    log: |
      +0s [WARN]  agent: (view) vault.read(kv/data/ledger): Code: 503. Errors: * Vault is sealed (retry attempt 1 after "250ms")
      +6s [INFO]  core: vault is unsealed
---
id: vault-server-sealed
title: A Vault server sealed itself and has not been unsealed
severity: warning
per: node
when: >-
  has("core: vault is sealed")
sticky: true
for: 1m
clear: {when: 'has("core: vault is unsealed", "Vault shutdown triggered")'}
unless: {when: 'has("Vault shutdown triggered")', within: 2m}
cause: >-
  The server sealed without being told to stop: someone ran `vault operator seal`, or it met an error that the lines
  before this one show. It serves nothing until it is unsealed.
fix: Find out why it was sealed, then run `vault operator unseal` on it, or restart it if it uses auto-unseal.
tests:
  - fires: true
    log: |
      +0s [INFO]  core: vault is sealed
      +90s [INFO]  core: seal configuration checked
    status: active
  - fires: false
    log: |
      +0s [INFO]  core: vault is sealed
      +40s [INFO]  core: vault is unsealed
  - fires: false
    log: |
      ==> Vault shutdown triggered
      +0s [INFO]  core: marked as sealed
      +1s [INFO]  core: vault is sealed
---
id: vault-auto-unseal-no-keys
title: Vault cannot auto-unseal, because it is not initialized
severity: critical
per: cluster
when: has("stored unseal keys are supported, but none were found", "Vault is not initialized")
for: 1m
clear: {when: 'has("core: vault is unsealed")'}
explains: [vault-sealed, vault-not-initialized]
cause: >-
  The server's storage holds no unseal keys. The cluster is new, this node has not joined its Raft cluster, or the
  storage path is empty or wrong. It stays sealed.
fix: >-
  For a new cluster, run `vault operator init` once, on one node. For a new member, check its `retry_join` or run
  `vault operator raft join`. If Vault had data, do not initialize it: check the `storage` block and its volume.
tests:
  - fires: true
    log: |
      [WARN]  failed to unseal core: error="stored unseal keys are supported, but none were found"
  - fires: false
    log: |
      +0s [WARN]  failed to unseal core: error="stored unseal keys are supported, but none were found"
      +9s [INFO]  core: vault is unsealed
---
id: vault-not-initialized
title: A Vault server is not initialized
severity: warning
per: node
when: >-
  has("seal configuration missing, not initialized", "core: security barrier not initialized")
fallback: true
for: 2m
clear: {when: 'has("core: security barrier initialized", "core: vault is unsealed")'}
cause: >-
  The server's storage is empty. It logs this at every status request until it is initialized or joins a cluster that
  is.
fix: >-
  For a new cluster, run `vault operator init` once, on one node, and unseal it. On the other Raft nodes set
  `retry_join` or run `vault operator raft join`, then unseal them. If Vault had data, check the `storage` block and its
  volume instead.
tests:
  - fires: true
    log: '[INFO]  core: seal configuration missing, not initialized'
    status: unconfirmed
  - fires: false
    log: '[INFO]  core: security barrier initialized: stored=1 shares=5 threshold=3'
---
id: vault-auto-unseal-failed
title: Vault cannot use its auto-unseal key
severity: critical
per: cluster
when: >-
  has("error parsing Seal configuration", "Error configuring seal", "failed to decrypt encrypted stored keys",
  "failed to decrypt keys from storage", "error fetching AWS KMS wrapping key", "seal wrapper health check failed",
  "seal backend may be unreachable") || has("failed to unseal core") && !has("none were found")
explains: [vault-sealed, agent-start-failed, agent-service-failed]
cause: >-
  Vault asks a KMS, an HSM or another Vault to decrypt its root key, and that failed, so it stays sealed, or will after
  its next restart. Recovery keys cannot unseal it.
fix: >-
  The end of the error is the provider's. Check the `seal` block's key and region, the server's credentials and
  permissions for it (a transit seal's token may have expired), and the network path. Then restart Vault.
tests:
  - fires: true
    log: |
      [WARN]  failed to unseal core: error="fetching stored unseal keys failed: failed to decrypt keys from storage: AccessDeniedException"
  - fires: false
    log: |
      [WARN]  failed to unseal core: error="stored unseal keys are supported, but none were found"
  - fires: true
    log: |
      [WARN]  core.autoseal: failed to encrypt seal health test value, seal backend may be unreachable: error="context deadline exceeded"
---
id: vault-no-active-node
title: Vault has no active node
severity: critical
per: cluster
when: has("active cluster node not found", "but active node not found", "no active Vault instance found")
underlying: true
explains: [vault-token-failed, vault-token-renewal-failed, vault-client-not-active, template-vault-query-failed,
  vault-raft-join-failed, vault-agent-login-failed, vault-proxy-error, vault-api-error]
cause: >-
  A standby got the request and knows no leader to forward it to. No server holds the HA lock: Raft has lost its
  quorum, the storage backend is down, or the other servers are sealed.
fix: >-
  Run `vault status` on every server, and unseal or start enough of them for a quorum. With Consul storage, check that
  Consul has a leader. Check that `cluster_addr` (port 8201) is reachable between them. If most Raft peers are gone for
  good, recover with `peers.json`.
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): Code: 500. Errors: * local node not active but active cluster node not found (retry attempt 3 after "1s")
  - fires: false
    log: |
      [INFO]  core: entering standby mode
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 503. Errors:

      * no active Vault instance found
---
id: vault-forwarding-failed
title: A Vault standby cannot forward requests to the active node
severity: warning
per: cluster
when: >-
  has("error during forwarded RPC request", "error forwarding request", "no TLS config found for ALPN") &&
  !has("context canceled")
for: 30s
explains: [vault-token-failed, template-vault-query-failed]
cause: >-
  Standbys pass requests to the active node over the cluster port, and that connection fails. A few of these at a
  change of leader are normal.
fix: >-
  Check that each server's `cluster_addr` is its own address, and that port 8201 is open between them with no proxy
  that ends TLS. Check `api_addr` too, since callers are redirected to it.
tests:
  - fires: true
    log: |
      [ERROR] core: error during forwarded RPC request: error="rpc error: code = Unavailable desc = connection error"
  - fires: false
    log: |
      [INFO]  core: entering standby mode
  - fires: false
    log: |
      [ERROR] core: error during forwarded RPC request: error="rpc error: code = Canceled desc = context canceled"
---
id: vault-audit-blocked
title: Vault cannot write its audit log, and refuses requests
severity: critical
per: cluster
when: has("no audit backend succeeded", "failed to audit request", "failed to audit response")
explains: [vault-token-failed, template-vault-query-failed]
cause: >-
  Vault answers a request only after an audit device has recorded it. None could, so callers get `500 internal error`.
fix: >-
  Mend the device that the error names: free its disk, restore the file's permissions and send SIGHUP, or bring its
  socket or syslog back. Enable a second audit device so that one may fail.
tests:
  - fires: true
    log: |
      [ERROR] core: failed to audit request: path=kv/data/ledger error="no audit backend succeeded in logging the request"
  - fires: false
    log: |
      [INFO]  core: enabled audit backend: path=file/ type=file
---
id: vault-mlock-failed
title: Vault cannot lock its memory, and will not start
severity: critical
per: node
when: >-
  has("Failed to lock memory", "exec: vault: Operation not permitted", "bin/vault: Operation not permitted") ||
  has("unable to set CAP_SETFCAP effective capability") && (source != "task" || task contains "vault")
explains: [agent-start-failed, agent-service-failed, host-memory-exhausted, task-exited-nonzero]
task_output: true
cause: >-
  Vault calls mlock to keep secrets out of swap, and the process may not. The official image also sets that capability
  on its binary, which then cannot run without it.
fix: >-
  Grant `CAP_IPC_LOCK` with `LimitMEMLOCK=infinity` (`cap_add = ["ipc_lock"]` in a Docker task), or set `disable_mlock =
  true` and turn swap off (in the image, with `SKIP_SETCAP=true`).
tests:
  - fires: true
    log: |
      Error initializing core: Failed to lock memory: cannot allocate memory
  - fires: false
    log: |
      Mlock: supported: true, enabled: false
  - fires: true
    log: |
      unable to set CAP_SETFCAP effective capability: Operation not permitted
  - fires: false
    log: |
      chown: /srv/vault: Operation not permitted
  - fires: true
    files:
      alloc/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/alloc/logs/vault.stderr.0: |
        unable to set CAP_SETFCAP effective capability: Operation not permitted
  - fires: false
    files:
      alloc/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/alloc/logs/ledger.stderr.0: |
        unable to set CAP_SETFCAP effective capability: Operation not permitted
---
id: vault-rate-limited
title: Vault refuses requests over a quota
severity: warning
per: cluster
when: has("rate limit quota exceeded", "lease count quota exceeded")
explains: [vault-token-failed, vault-token-renewal-failed, template-vault-query-failed]
cause: >-
  A rate limit or lease count quota answered 429. Many allocations that start at once each log in and read their
  secrets.
fix: >-
  Find the quota with `vault list sys/quotas/rate-limit` (or `lease-count`) and raise it, or start fewer tasks at a
  time with `max_parallel`. Shorter token TTLs keep the lease count down.
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): Code: 429. Errors: * request path "kv/data/ledger": rate limit quota exceeded (retry attempt 1 after "250ms")
  - fires: false
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): Code: 500. Errors: * internal error (retry attempt 1 after "250ms")
---
id: vault-config-invalid
title: Vault will not start with its configuration
severity: critical
per: node
when: >-
  has("Error initializing listener of type", "A storage backend must be specified", "disable_mlock must be configured",
  "Unknown storage type", "Error initializing core")
capture:
  reason: extract(text, `^([^\n]{1,160})`)
fallback: true
explains: [agent-start-failed, agent-service-failed]
cause: >-
  The server stopped before it could serve: {{reason|see the error}}.
fix: >-
  Run `vault operator diagnose -config FILE`. It needs one `storage` block and a `listener` whose port is free and whose
  TLS files it can read; Raft storage also needs `cluster_addr` and an explicit `disable_mlock`.
tests:
  - fires: false
    log: |
      [INFO]  core: Initializing version history cache for core
  - fires: true
    log: |
      A storage backend must be specified
---
id: vault-unseal-key-wrong
title: The unseal keys do not fit this Vault's storage
severity: critical
per: cluster
when: >-
  has("cipher: message authentication failed", "Unseal failed, invalid key") && has("unseal", "from storage",
  "stored keys")
explains: [vault-auto-unseal-failed, vault-sealed]
cause: >-
  The key that was given cannot decrypt the root key in storage. The shares, or the auto-unseal key, belong to another
  Vault or predate a rekey, or the storage was initialized anew.
fix: >-
  Run `vault operator unseal -reset` and enter shares from one and the same `init` or rekey. On a Raft follower, use
  those of the leader. After a snapshot restore, use the keys that go with the snapshot.
tests:
  - fires: true
    log: |
      Error unsealing: Code: 400. Errors: * failed to decrypt keys from storage: cipher: message authentication failed
  - fires: false
    log: |
      [ERROR] nomad.keyring: decrypt failed: error="cipher: message authentication failed"
---
id: vault-api-addr-unset
title: Vault guesses its own API address
severity: info
per: node
when: has("value specified in config or in VAULT_API_ADDR")
cause: >-
  The config has no `api_addr`. That is harmless on a single server; in a cluster, standbys redirect callers to the
  guessed address.
fix: Set `api_addr` on each server to the URL at which callers reach it.
tests:
  - fires: true
    log: |
      [WARN]  no `api_addr` value specified in config or in VAULT_API_ADDR; falling back to detection if possible
  - fires: false
    log: |
      [INFO]  core: security barrier not initialized
---
id: vault-already-initialized
title: Vault has been initialized before
severity: warning
per: cluster
when: has("Vault is already initialized")
explains: [vault-api-error]
cause: >-
  `vault operator init` works once for each storage backend. This one holds data: from an earlier run, or from another
  server of the same cluster.
fix: >-
  Unseal with the keys of the first `init`, and have scripts test `vault operator init -status` first. Only if those
  keys are lost and the data can go, stop Vault and empty its storage path or Consul prefix.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/init
      Code: 400. Errors:

      * Vault is already initialized
  - fires: false
    log: |
      [INFO]  core: security barrier initialized: stored=1 shares=5 threshold=3
---
id: vault-seal-migration-needed
title: Vault's seal configuration differs from the one in its storage
severity: critical
per: cluster
when: >-
  has("seal migration is pending", "cannot seal migrate from", "no seal configuration found") || has("seal type of ") &&
  has("does not match loaded type", "does not match expected type")
explains: [vault-api-error, vault-config-invalid, vault-sealed, vault-auto-unseal-failed]
cause: >-
  The data was sealed with another mechanism than the `seal` block now names, or the record of it is gone from storage.
  Vault stays sealed until the two agree or the seal is migrated.
fix: >-
  Restore the old `seal` block, and check for `VAULT_SEAL_TYPE` in the environment. To change seals, keep the old block
  with `disabled = "true"`, restart, and run `vault operator unseal -migrate` with the unseal or recovery keys. If the
  record is gone, restore a snapshot.
tests:
  - fires: true
    log: |
      Error initializing core: cannot seal migrate from "transit" to Shamir, no disabled seal in configuration
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/unseal
      Code: 500. Errors:

      * migrate option not provided and seal migration is pending
  - fires: false
    log: |
      [INFO]  core: seal migration complete
---
id: vault-audit-device-failed
title: Vault cannot open or write to an audit device
severity: critical
per: cluster
when: >-
  has("failed to create audit entry", "failed to setup audit table", "backend failed to log request",
  "backend failed to log response", "audit backend failed test message", "sanity check failed; unable to open") &&
  !has("context canceled")
explains: [vault-unseal-setup-failed, vault-api-error]
cause: >-
  The device's file, socket or syslog cannot be reached from this server. When no other device works, Vault refuses
  requests and cannot become active.
fix: >-
  Audit devices are shared by the whole cluster, so prepare every server: create the log's folder and give it to Vault's
  user, or start the syslog or socket listener. Send SIGHUP after moving the file. Keep a second device enabled.
tests:
  - fires: true
    log: |
      [ERROR] core: failed to create audit entry: path=trail/ error="Unix syslog delivery error"
  - fires: true
    log: |
      [ERROR] core: post-unseal setup failed: error="failed to setup audit table"
  - fires: true
    log: |
      [ERROR] audit: backend failed to log request: backend=trail/ error="open /srv/trail/audit.log: permission denied"
  - fires: false
    log: |
      [INFO]  core: enabled audit backend: path=trail/ type=file
  - fires: true
    log: |
      Error enabling audit device: sanity check failed; unable to open "/srv/trail/audit.log" for writing: permission denied
  - fires: false
    log: |
      [ERROR] audit: backend failed to log response: backend=trail/ error="context canceled"
