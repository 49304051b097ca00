id: vault-storage-unavailable
title: Vault cannot use its storage backend
severity: critical
per: node
when: >-
  has("core: failed to acquire lock", "key rotation periodic upgrade check failed", "storage migration check error",
  "unable to talk with Consul backend", "leader advertisement setup failed", "Error initializing storage of type",
  "core: barrier init check failed", "failed to check seal configuration", "core: failed to read seal configuration",
  "failed to check for initialization") && !has("lacks permission", "context canceled")
for: 30s
clear: {when: 'has("acquired lock, enabling active operation")'}
fallback: true
explains: [vault-leadership-lost, vault-no-active-node, vault-unseal-setup-failed, agent-start-failed,
  agent-service-failed, vault-api-error]
cause: >-
  Vault keeps its data and its HA lock in the storage backend, and a request to it failed. While that lasts no server
  can become active, and callers get 500 or 503.
fix: >-
  The end of the error is the backend's. With Consul storage, check that an agent runs at the `storage` block's
  `address` and has a leader, and that Vault's ACL token may write its key prefix, sessions and service. With Raft or
  file storage, check that `path` exists, belongs to Vault's user, and is not held by another process.
references:
  - https://github.com/hashicorp/vault/issues/2537
  - https://github.com/hashicorp/vault/issues/329
tests:
  - fires: true
    log: |
      [ERROR] core: failed to acquire lock: error="failed to create session: Unexpected response code: 500"
  - fires: false
    log: |
      [INFO]  core: acquired lock, enabling active operation
  - fires: false
    log: |
      [WARN]  storage migration check error: error="Unexpected response code: 403 (Permission denied: anonymous token lacks permission 'key:read' on \"vault/core/migration\")"
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/sys/seal-status
      Code: 500. Errors:

      * failed to check seal configuration: Get "http://127.0.0.1:8500/v1/kv/vault/core/seal-config": dial tcp 127.0.0.1:8500: connect: connection refused
---
id: vault-leadership-lost
title: The active Vault server lost its leadership
severity: warning
per: cluster
when: has("leadership lost, stopping active operation")
unless: {when: 'has("Vault shutdown triggered")', per: node, within: 2m}
explains: [vault-forwarding-failed]
cause: >-
  It did not step down: its HA lock was taken away, because its Consul session ended or it lost the Raft quorum.
  Requests fail until a server has become active and loaded its leases.
fix: >-
  Read the storage backend's log at this time. With Consul, look for elections and failed checks of this node; with
  Raft, for slow disks and lost heartbeats. A starved CPU does the same.
references:
  - https://github.com/hashicorp/vault/issues/12915
tests:
  - fires: true
    log: |
      [WARN]  core: leadership lost, stopping active operation
  - fires: false
    log: |
      [WARN]  core: stepping down from active operation to standby
  - fires: false
    log: |
      ==> Vault shutdown triggered
      +0s [INFO]  core: marked as sealed
      +1s [WARN]  core: leadership lost, stopping active operation
---
id: vault-unseal-setup-failed
title: Vault cannot load its state after unsealing
severity: critical
per: node
when: >-
  has("post-unseal setup failed", "error restoring leases", "error performing key upgrades") && !has("context canceled")
explains: [vault-sealed, vault-no-active-node]
cause: >-
  A server that becomes active reads its keys, mounts and leases from storage. That failed, so it gives up the lock or
  seals itself again.
fix: >-
  If the error is a timeout, a 500 or a refused connection, mend the storage backend and unseal again. If it names one
  entry that cannot be decoded, take a backup, then remove that lease in recovery mode or restore a snapshot.
references:
  - https://github.com/hashicorp/vault/issues/8155
tests:
  - fires: true
    log: |
      [ERROR] expiration: error restoring leases: error="failed to read lease entry auth/jwt-north/login/h52: unexpected EOF"
  - fires: false
    log: |
      [INFO]  expiration: lease restore complete
---
id: vault-raft-join-failed
title: A Vault server cannot join its Raft cluster
severity: critical
per: node
when: >-
  has("failed to retry join raft cluster", "failed to join raft cluster", "failed to get raft challenge",
  "during raft bootstrap init call", "failed to send answer to raft leader")
for: 1m
clear: {when: 'has("successfully joined the raft cluster", "core: vault is unsealed")'}
explains: [vault-auto-unseal-no-keys, vault-not-initialized]
cause: >-
  A new server asks the active node for a challenge over the API port, and got none. No peer is initialized and
  unsealed, or the address or TLS settings are wrong. It stays sealed until it has joined.
fix: >-
  Initialize and unseal one server first. Check `leader_api_addr`, `leader_ca_cert_file` and `leader_tls_servername` in
  `retry_join`, that ports 8200 and 8201 are open, and that all servers use the same seal.
references:
  - https://github.com/hashicorp/vault/issues/18004
tests:
  - fires: true
    log: |
      [ERROR] core: failed to retry join raft cluster: retry=2s err="failed to get raft challenge"
  - fires: false
    log: |
      +0s [ERROR] core: failed to retry join raft cluster: retry=2s
      +6s [INFO]  core: successfully joined the raft cluster
---
id: vault-lease-revocation-failed
title: Vault cannot revoke an expired lease
severity: warning
per: cluster
when: >-
  has("expiration: failed to revoke lease") && !has("context canceled")
capture:
  lease: extract(fields.lease_id, `^(.+)/`)
cause: >-
  The secrets engine could not delete the credentials of {{lease|a lease}} at its database or cloud API. They may still
  work, and Vault keeps retrying.
fix: >-
  Mend the engine's connection or its `revocation_statements`. If the credentials are already gone, drop the leases with
  `vault lease revoke -force -prefix PREFIX`.
references:
  - https://github.com/hashicorp/vault/issues/3410
tests:
  - fires: true
    log: |
      [ERROR] expiration: failed to revoke lease: lease_id=db/creds/ledger/Qm3 error="failed to revoke entry: pq: role does not exist"
    captures: {lease: db/creds/ledger}
  - fires: false
    log: |
      [INFO]  expiration: revoked lease: lease_id=db/creds/ledger/Qm3
  - fires: false
    log: |
      [ERROR] expiration: failed to revoke lease: lease_id=auth/jwt-nomad/login/h7e1 error="failed to revoke token: context canceled"
---
id: vault-lease-count-high
title: Vault holds too many leases
severity: warning
per: cluster
when: has("lease count exceeds warning lease threshold")
cause: >-
  Each login and dynamic secret makes a lease that Vault keeps in memory and loads at every failover. Something makes
  them faster than they expire, such as a task that restarts or a frequent batch job.
fix: >-
  Find the source with `vault list sys/leases/lookup/auth/`. Shorten the TTL of its role, or use batch tokens, and
  revoke the backlog with `vault lease revoke -prefix`.
tests:
  - fires: true
    log: |
      [WARN]  expiration: lease count exceeds warning lease threshold: have=270112 threshold=256000
  - fires: false
    log: |
      [INFO]  expiration: lease restore complete
---
id: vault-rollback-failed
title: The periodic upkeep of a Vault mount fails
severity: warning
per: cluster
when: >-
  has("rollback: error rolling back") && !has("context canceled")
capture:
  mount: fields.path
cause: >-
  Vault regularly lets each mount clean up and rotate keys, and that failed for {{mount|a mount}}. Requests to it may
  still work.
fix: >-
  A timeout means slow storage or a mount with very many entries: check the latency of the storage backend, and split or
  prune the mount. Otherwise mend the connection that its secrets engine needs.
references:
  - https://github.com/hashicorp/vault/issues/22995
tests:
  - fires: true
    log: |
      [ERROR] rollback: error rolling back: path=transit/ error="context deadline exceeded"
    captures: {mount: transit/}
  - fires: false
    log: |
      [DEBUG] rollback: attempting rollback: path=transit/
---
id: vault-database-locked
title: Vault cannot get the lock on its Raft database
severity: critical
per: node
when: >-
  has("failed to open bolt file: timeout")
explains: [vault-storage-unavailable]
cause: >-
  Only one process can open `vault.db`, and another holds its file lock: a second `vault server`, or an old one that has
  not exited. On a network file system, a lock can outlast its process.
fix: >-
  Find the holder with `fuser -v` on `vault.db` and stop it; do not start Vault by hand beside its systemd unit. Give
  each server its own `path` on a local disk.
references:
  - https://github.com/hashicorp/vault/issues/15197
tests:
  - fires: true
    log: |
      Error initializing storage of type raft: failed to create fsm: failed to open bolt file: timeout
  - fires: false
    log: |
      Error initializing storage of type raft: failed to create fsm: failed to open bolt file: open /srv/vault/vault.db: permission denied
---
id: vault-cluster-address-invalid
title: Vault's cluster address is not one that its peers can dial
severity: critical
per: node
when: has("cannot use unspecified IP with raft storage", "Cluster address must be set when using raft")
explains: [vault-api-error, vault-config-invalid]
cause: >-
  Raft storage records `cluster_addr` as this server's address, so it must be set, and cannot be `0.0.0.0` or `[::]`.
  That holds for a single server too.
fix: >-
  Set the top-level `cluster_addr` to the server's own IP address or DNS name, as in `https://HOST:8201`, and `api_addr`
  likewise. The `listener` may still bind to `0.0.0.0`. Restart Vault.
references:
  - https://github.com/hashicorp/vault/issues/9071
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/unseal
      Code: 500. Errors:

      * cannot use unspecified IP with raft storage: 0.0.0.0:8201
  - fires: false
    log: |
      [INFO]  core.cluster-listener.tcp: starting listener: listener_address=0.0.0.0:8201
  - fires: true
    log: |
      Cluster address must be set when using raft storage
---
id: vault-unseal-timed-out
title: Unsealing or initializing Vault does not finish
severity: critical
per: node
when: >-
  has("Error unsealing: ", "Error initializing: ") && has("context deadline exceeded")
fallback: true
explains: [vault-api-error]
cause: >-
  The command gave up before Vault answered. After the last key Vault waits for its storage: the backend is slow or
  unreachable, or Raft elects no leader because its peer list has other addresses or node IDs, as after `vault operator
  migrate`.
fix: >-
  Read the server's log for storage or election errors. With Raft, `cluster_addr` and `node_id` must be those that the
  migration or cluster recorded, with port 8201 open; mend the list with `peers.json`. For slow storage, raise
  `VAULT_CLIENT_TIMEOUT`.
references:
  - https://github.com/hashicorp/vault/issues/10716
tests:
  - fires: true
    log: |
      Error unsealing: context deadline exceeded
  - fires: false
    log: |
      Error unsealing: Put "https://127.0.0.1:8200/v1/sys/unseal": dial tcp 127.0.0.1:8200: connect: connection refused
---
id: vault-raft-peer-not-serving
title: A Vault server's Raft peer does not accept it on the cluster port
severity: warning
per: cluster
when: >-
  logger == "storage.raft" && has("failed to heartbeat to", "failed to appendEntries to",
  "failed to make requestVote RPC") && has("tls: internal error", "connection refused", "no route to host",
  "no such host", "i/o timeout")
by: peer
capture:
  peer: extract(text, `([\w.-]+:\d{4,5})`)
for: 45s
clear:
  when: has("pipelining replication")
  capture:
    peer: extract(text, `([\w.-]+:\d{4,5})`)
unless: {when: 'has("Vault shutdown triggered")', per: cluster, within: 1m}
explains: [vault-forwarding-failed, vault-no-active-node, vault-leadership-lost, raft-no-quorum, tls-handshake-failed]
cause: >-
  Vault replicates to {{peer|the peer}} over port 8201, which a server opens, with the cluster's TLS key, only once it
  has joined and is unsealed. The peer is sealed, down or firewalled, or its IP address has changed.
fix: >-
  Run `vault status` on that server, and start and unseal it. Open port 8201, and give `cluster_addr` a stable DNS name.
  If it has a new address or stale data, run `vault operator raft remove-peer ID` (see `list-peers`), empty its `path`,
  and join it again.
references:
  - https://github.com/hashicorp/vault/issues/8162
  - https://github.com/hashicorp/vault/issues/16010
  - https://github.com/hashicorp/vault-helm/issues/40
tests:
  - fires: true
    log: |
      +0s [ERROR] storage.raft: failed to heartbeat to: peer=vault-c.corp.test:8201 error="remote error: tls: internal error"
      +70s [ERROR] storage.raft: failed to heartbeat to: peer=vault-c.corp.test:8201 error="remote error: tls: internal error"
  - fires: false
    log: |
      +0s [ERROR] storage.raft: failed to heartbeat to: peer=10.8.0.11:8201 error="dial tcp 10.8.0.11:8201: connect: connection refused"
      +9s [INFO]  storage.raft: pipelining replication: peer="{Voter vault-c 10.8.0.11:8201}"
  - fires: false
    log: |
      [ERROR] nomad.raft: failed to heartbeat to: peer=10.8.0.11:4647 error="dial tcp 10.8.0.11:4647: connect: connection refused"
---
id: vault-stale-active-node
title: A Vault server acts as the active node, but is not the Raft leader
severity: critical
per: node
when: >-
  has("node is not the leader") && has("core: failed to create token", "barrier auto rotation", "failed to persist",
  "expiration: ") && source not in ["nomad", "consul"]
for: 1m
quiet: 10m
clear: {when: 'has("pre-seal teardown complete", "entering standby mode", "acquired lock, enabling active operation")'}
unless: {when: 'has("stopping active operation", "Vault shutdown triggered")', within: 1m}
explains: [raft-leader-change-errors, vault-api-error, vault-token-failed]
cause: >-
  The server lost Raft leadership without leaving active duty. It still takes requests, and every write fails. A few of
  these during a change of leader are normal.
fix: >-
  Compare `vault status` on this server with `vault operator raft list-peers`. If both it and another claim to be
  active, restart this one and unseal it, and upgrade Vault.
references:
  - https://github.com/hashicorp/vault/issues/18117
tests:
  - fires: true
    log: |
      +0s [ERROR] core: failed to create token: error="failed to persist entry: node is not the leader"
      +3m [ERROR] core: error in barrier auto rotation: error="failed to persist keyring: node is not the leader"
  - fires: false
    log: |
      +0s [ERROR] core: failed to create token: error="failed to persist entry: node is not the leader"
      +1s [INFO]  core: pre-seal teardown complete
---
id: vault-entry-too-large
title: An entry is too large for Vault's storage
severity: warning
per: cluster
when: >-
  has("put failed due to value being too large") || has("Item size has exceeded the maximum allowed size") &&
  (source == "vault" || has("Error making API request"))
explains: [vault-api-error, vault-rollback-failed]
cause: >-
  The storage backend limits each entry: 1 MiB with Raft and 512 KiB with Consul by default, and 400 KB with DynamoDB. A
  large secret reaches that, and so do a long CRL or a mount table with very many mounts.
fix: >-
  Split the secret or keep the file elsewhere, or tidy the PKI mount. Otherwise raise `max_entry_size` in the Raft
  `storage` block, or `kv_max_value_size` and `txn_max_req_len` in Consul, at a cost to stability.
references:
  - https://github.com/hashicorp/vault/issues/30866
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 500. Errors:

      * put failed due to value being too large; got 1300417 bytes, max: 1048576 bytes
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 500. Errors:

      * internal error
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 500. Errors:

      * ValidationException: Item size has exceeded the maximum allowed size
---
id: vault-snapshot-refused
title: A Vault snapshot cannot be saved or restored
severity: warning
per: cluster
when: has("unable to read SHA256SUMS.sealed file", "possibly the snapshot is using a different set of unseal keys")
explains: [vault-api-error]
cause: >-
  A snapshot's checksums are sealed with its cluster's keys. On a save they were missing, as when a standby got the
  request or the seal was unreachable. On a restore, they belong to another cluster.
fix: >-
  Save with `VAULT_ADDR` set to the active node, and check its seal. To restore into a new cluster, use `vault operator
  raft snapshot restore -force`, and unseal with the original cluster's keys.
tests:
  - fires: true
    log: |
      Error taking the snapshot: incomplete snapshot, unable to read SHA256SUMS.sealed file
  - fires: false
    log: |
      [INFO]  storage.raft: snapshot complete up to: index=9120
---
id: vault-dynamodb-throttled
title: DynamoDB throttles Vault's storage
severity: critical
per: cluster
when: has("ProvisionedThroughputExceededException") && (source == "vault" || has("Error making API request"))
explains: [vault-api-error, vault-unseal-setup-failed, vault-rollback-failed]
cause: >-
  The table has less capacity than Vault uses. A table that Vault creates gets 5 read and 5 write units, and loading the
  leases after an unseal needs far more.
fix: >-
  Switch the table to on-demand billing, or raise its capacity in AWS. `read_capacity` and `write_capacity` only count
  when Vault creates the table.
references:
  - https://github.com/hashicorp/vault/issues/5872
tests:
  - fires: true
    log: |
      [ERROR] expiration: error restoring leases: error="failed to scan for leases: ProvisionedThroughputExceededException: rate exceeded"
  - fires: false
    log: |
      [INFO]  expiration: lease restore complete
  - fires: false
    log: |
      Mar  4 10:12:01 wk-3 ledger[640]: saving an order: ProvisionedThroughputExceededException
---
id: vault-storage-not-writable
title: Vault cannot write to its data directory
severity: critical
per: node
when: >-
  has("failed to persist keyring", "failed to initialize barrier", "failed to write seal configuration") &&
  has("permission denied", "read-only file system") && has("mkdir ", "open /")
explains: [vault-api-error, vault-permission-denied, vault-not-initialized]
cause: >-
  The `path` of the `storage` block belongs to another user, or is mounted read-only. A fresh volume belongs to root,
  and Vault runs as `vault`.
fix: >-
  Give the directory to Vault's user (`chown -R vault:vault PATH`; UID 100 in the official image), or use `/vault/file`,
  which that image prepares. Then run `vault operator init` again.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/init
      Code: 400. Errors:

      * failed to initialize barrier: failed to persist keyring: mkdir /srv/vault/core: permission denied
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/init
      Code: 400. Errors:

      * failed to initialize barrier: failed to persist keyring: Unexpected response code: 403
