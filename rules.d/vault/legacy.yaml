# Token authentication, in which the servers hold a Vault token and make the tasks' tokens. Nomad 1.10 removed it.
define: vault_server_token
when: >-
  has("failed to lookup Vault periodic token", "before lease expiration", "got error or bad auth, so backing off",
  "Vault token is not renewable or root", "has a TTL but is not renewable", "Vault token must be set")
---
id: vault-server-token-rejected
title: The Nomad servers' own Vault token is expired or invalid
severity: critical
per: cluster
when: >-
  vault_server_token && !network_error && !has("Vault is sealed", "x509: ")
explains: [vault-token-role-invalid, vault-client-not-active, vault-token-failed, vault-revocation-failed]
cause: >-
  With token authentication the servers make every task's token from their own, and they cannot look that up or renew
  it. It is unset, expired or revoked, or lacks `auth/token/lookup-self`.
fix: >-
  Create a periodic orphan token (`vault token create -policy nomad-server -period 72h -orphan`), put it in
  `VAULT_TOKEN` or the `vault` block of every server, and restart them. Or move to workload identity, which needs no
  such token.
references:
  - https://github.com/hashicorp/nomad/issues/4806
tests:
  - fires: true
    log: |
      [ERROR] nomad.vault: failed to validate self token/role: retry=30s error="failed to lookup Vault periodic token: Code: 403. Errors: * permission denied"
  - fires: false
    log: |
      [ERROR] nomad.vault: failed to validate self token/role: retry=30s error="Role must allow tokens to be renewed"
---
id: vault-server-token-capabilities
title: The Vault policy of the Nomad servers' token is incomplete
severity: critical
per: cluster
when: has("token must have one of the following capabilities", "can not lookup token capabilities")
capture:
  path: extract(text, `\] on \\*"([^"\\]+)`)
explains: [vault-token-role-invalid, vault-client-not-active, vault-token-failed]
cause: >-
  The servers check their token at start, and it lacks a capability on {{path|a path that they need}}. They make no
  task tokens until it has.
fix: >-
  Add it to the token's policy: `update` on `auth/token/create/ROLE`, `auth/token/lookup`,
  `auth/token/revoke-accessor`, `auth/token/renew-self` and `sys/capabilities-self`, and `read` on
  `auth/token/roles/ROLE`. ROLE must be the servers' `create_from_role`.
tests:
  - fires: true
    log: |
      [ERROR] nomad.vault: failed to validate self token/role: error="token must have one of the following capabilities [\"update\" \"root\"] on \"auth/token/create/north\"; has [deny]"
    captures: {path: auth/token/create/north}
  - fires: false
    log: |
      [ERROR] nomad.vault: failed to validate self token/role: error="Role must allow tokens to be renewed"
---
id: vault-token-role-invalid
title: The Vault token role that Nomad uses is missing or unfit
severity: critical
per: cluster
when: >-
  has("failed to validate self token/role", "Role must allow tokens to be renewed", "Role must have a non-zero period",
  "Role can not use an explicit max ttl", "token role name must be set") && !vault_server_token &&
  !has("following capabilities") || has("unknown role") && has("auth/token/create")
explains: [vault-client-not-active, vault-token-failed]
cause: >-
  The servers make task tokens from the role in `create_from_role`. It must exist, be readable by their token, and
  issue renewable periodic tokens.
fix: >-
  Check it with `vault read auth/token/roles/ROLE`: it needs `renewable=true`, a `token_period`, and
  `token_explicit_max_ttl=0`. Correct the role, or its name in the servers' `vault` block.
tests:
  - fires: true
    log: |
      [ERROR] nomad.vault: failed to validate self token/role: retry=30s error="Role \"north\" does not exist"
  - fires: false
    log: |
      [WARN]  nomad.vault: failed to contact Vault API: retry=30s error=EOF
---
id: vault-policy-not-allowed
title: Vault's token role does not allow a policy that the task asks for
severity: critical
per: alloc
when: >-
  has("must be subset of the role's allowed policies", "child policies must be subset of parent",
  "is disallowed by this role")
explains: [vault-token-failed]
cause: The task's `vault` block lists a policy that the token role, or the servers' own token, may not hand out.
fix: >-
  Add the policy to `allowed_policies` of the role in `create_from_role` (or take it off `disallowed_policies`), or
  correct `policies` in the job.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Vault: server failed to derive vault token: Code: 400. Errors: * token policies ([ledger]) must be subset of the role's allowed policies ([web])" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Vault: server failed to derive vault token: Code: 500. Errors: * internal error" failed=true
---
id: vault-client-not-active
title: The Nomad leader has no working link to Vault
severity: critical
per: cluster
when: >-
  has("Vault client not active", "Connection to Vault has not been established",
  "failed to establish connection to Vault", "failed to establish connections to Vault")
explains: [vault-token-failed]
cause: >-
  With token authentication only the leader talks to Vault. It has not connected or validated its token, or leadership
  changed during the request.
fix: >-
  Read the leader's `nomad.vault` lines for the reason. Give every server the same `vault` block and a valid token,
  then reload or restart the leader. If it came with an election, run the job again.
tests:
  - fires: true
    log: |
      [ERROR] client.vault: error making derive token RPC: error="rpc error: Vault client not active"
  - fires: false
    log: |
      [INFO]  client.fingerprint_mgr.vault: Vault is available
---
id: vault-job-token-insufficient
title: A job was submitted without a Vault token that has its policies
severity: warning
per: job
when: has("missing Vault token", "allow access to the following policies", "failed to lookup Vault token")
cause: >-
  The servers have `allow_unauthenticated = false`, so whoever submits a job must show a valid Vault token with every
  policy that its `vault` blocks list.
fix: >-
  Set `VAULT_TOKEN` to such a token when you run `nomad job run`. If the job should use workload identity, give the
  servers a `default_identity` and replace `policies` with `role`. If they have one and `nomad job validate` says that
  it is not able to look up tokens, upgrade the servers: Nomad 1.7.2 still validates the old way.
references:
  - https://github.com/hashicorp/nomad/issues/19565
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (Vault token doesn't allow access to the following policies: ledger)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (Vault not enabled but used in the job)
---
id: vault-revocation-failed
title: Nomad cannot revoke the Vault tokens of stopped tasks
severity: warning
per: cluster
when: >-
  has("failed to revoke tokens", "token revocation errored", "failed to revoke token (alloc",
  "accessor revocation failed", "revoking vault accessors for node failed", "revoking accessors for node",
  "Vault token revocation for alloc", "failed to purge Vault accessors") && !has("context canceled")
cause: >-
  The leader retries each revocation until the token's TTL ends. Meanwhile the tokens stay valid, and a long backlog
  loads both Vault and the leader.
fix: >-
  Check that Vault is reachable and unsealed, and that the servers' token is valid and has `update` on
  `auth/token/revoke-accessor`.
tests:
  - fires: true
    log: |
      [WARN]  nomad.vault: failed to revoke tokens. Will reattempt until TTL: error="Code: 403. Errors: * permission denied"
  - fires: false
    log: |
      [DEBUG] nomad.vault: revoked tokens: count=3
  - fires: true
    log: '[ERROR] nomad.client: batched vault accessor revocation failed: error="context deadline exceeded"'
---
id: vault-wrapping-token-invalid
title: A wrapped Vault token could not be unwrapped
severity: critical
per: alloc
when: has("wrapping token is not valid or does not exist")
explains: [vault-token-failed, vault-api-error]
cause: >-
  A wrapping token works once, and only for a short time. This one has expired or was used, or was sent to another Vault
  cluster or namespace than the one that made it.
fix: >-
  Check that the `vault` blocks of servers and clients lead to the same cluster and namespace, and that Vault is not so
  slow that a request is retried. Then run the job again. Standalone consul-template needs a fresh wrapped token at each
  start.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Vault: failed to derive vault token: failed to unwrap the token for task \"ledger\": Code: 400. Errors: * wrapping token is not valid or does not exist" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Vault: failed to derive vault token: failed to unwrap the token for task \"ledger\": EOF" failed=true
---
id: vault-allocation-not-running
title: The servers refuse a Vault token to an allocation that they hold to be over
severity: critical
per: alloc
when: >-
  has("Vault token for terminal allocation") || has("derive vault token", "derive token", "DeriveVaultToken") && text
  matches `Allocation \S+ (does not exist|not running on Node)`
explains: [vault-token-failed]
cause: >-
  With token authentication the servers make tokens only for allocations that they know to be running on this node. This
  one has failed, was stopped or lost, or is unknown to the server that answered.
fix: >-
  Find out why it ended with `nomad alloc status {{alloc|ALLOC}}`, and check the client's link to the servers; then run
  the job again. A `poststop` task with a `vault` block meets this whenever the main task has failed.
references:
  - https://github.com/hashicorp/nomad/issues/24845
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Vault: server failed to derive vault token: Can't request Vault token for terminal allocation" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Vault: server failed to derive vault token: rpc error: EOF" failed=true
