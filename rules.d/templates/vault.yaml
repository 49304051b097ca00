id: template-vault-permission-denied
title: Vault denies a template's request for {{path|a secret}}
severity: critical
per: node
by: path
when: >-
  (template_vault_query && has("Code: 403", "permission denied") || has("* permission denied (retry attempt")) &&
  !has("invalid token", "bad token", "failed to renew", "failed to check if")
capture:
  path: 'extract(text, `vault\.\w+\(([^)\s]*?)(?: ?->|\))`)'
explains: [template-vault-query-failed]
cause: >-
  Vault answered 403, permission denied. The policy of the task's token does not cover the path, or the token has
  expired or was revoked. Nomad shows this as `Missing`, and kills the task when the retries run out.
fix: >-
  Grant `read` on the path (`update` for `vault.write` and PKI) in a policy of the task's role. KV version 2 paths need
  `data/` after the mount, in the policy too. An `assume not` warning before this means that the engine could not learn
  the KV version, so spell `data/` out. Test with `vault token capabilities TOKEN {{path|PATH}}`. If it worked before,
  look for failed token renewals, and check the role's TTL.
references:
  - https://github.com/hashicorp/nomad/issues/22478
  - https://github.com/hashicorp/vault/issues/20772
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): vault.read(kv/data/ledger): Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 403. Errors:

      * permission denied (retry attempt 1 after "250ms")
    captures: {path: kv/data/ledger}
  - fires: false
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): no secret exists at kv/data/ledger (retry attempt 1 after "250ms")
  - fires: true
    log: |
      * permission denied (retry attempt 4 after "2s")
  - fires: true
    log: |
      +0s [WARN]  agent: (view) vault.read(kv/data/ledger): vault.read(kv/data/ledger): Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 403. Errors:

      * 1 error occurred:
      	* permission denied

       (retry attempt 1 after "250ms")
    captures: {path: kv/data/ledger}
---
id: template-vault-token-invalid
title: A template has no valid Vault token
severity: critical
per: node
when: template_vault_query && has("invalid token", "bad token", "missing client token")
explains: [template-vault-query-failed, template-vault-permission-denied]
cause: >-
  Vault denies the request before it looks at a policy: the token has expired or was revoked, or none was sent because
  the task has no `vault` block.
fix: >-
  Add a `vault` block to the task if it lacks one. Otherwise restart the allocation for a new token, and have the role
  issue periodic tokens (`token_period`, no max TTL) so that Nomad can renew them.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Template failed: vault.read(kv/data/ledger): Code: 403. Errors: * 2 errors occurred: * permission denied * invalid token" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Template failed: vault.read(kv/data/ledger): Code: 403. Errors: * permission denied" failed=true
---
id: template-vault-no-secret
title: Vault has no secret at {{path|a template's path}}
severity: critical
per: node
by: path
when: has("no secret exists at")
capture:
  path: 'extract(text, `vault\.\w+\(([^)\s]*?)(?: ?->|\))|no secret exists at ([^\s"\\]+)`)'
explains: [template-vault-query-failed, template-tool-failed]
cause: >-
  Vault answered 404: the secret was never written or is deleted, or the path, mount or namespace is wrong. The
  template cannot render, so the task does not start.
fix: >-
  Check with `vault kv get` and `vault secrets list -detailed`, and write the secret or correct the path. KV version 2
  is read at `MOUNT/data/NAME`, with its values under `.Data.data`; version 1 has no `data/`.
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): no secret exists at kv/data/ledger (retry attempt 1 after "250ms")
    captures: {path: kv/data/ledger}
  - fires: false
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): Code: 403. Errors: * permission denied (retry attempt 1 after "250ms")
---
id: template-vault-request-rejected
title: Vault rejects a template's request to {{path|a secrets engine}}
severity: critical
per: node
by: path
when: >-
  template_vault_query && has("Code: 400", "Code: 405") && !has("missing client token", "failed to renew",
  "HTTPS server")
capture:
  path: 'extract(text, `vault\.\w+\(([^)\s]*?)(?: ?->|\))`)'
  reason: 'extract(text, `(?s)Errors:.*\* ([^\n]+?)(?: \(retry| \(exceeded|\n|$)`)'
explains: [template-vault-query-failed]
cause: >-
  The token was accepted, but the secrets engine refuses the request: {{reason|see the end of the error}}.
fix: >-
  Send the same request with `vault read` or `vault write`. Check that the engine's role exists and allows the
  parameters. For a PKI certificate, check the role's `allowed_domains`, and that the TTL ends before the CA does.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Template failed: vault.write(pki/issue/ledger -> 5c1e02aa): Code: 400. Errors: * common name db.corp.test not allowed by this role" failed=true
    captures: {path: pki/issue/ledger, reason: common name db.corp.test not allowed by this role}
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Template failed: vault.write(pki/issue/ledger -> 5c1e02aa): Code: 403. Errors: * permission denied" failed=true
---
id: template-vault-unreachable
title: Templates cannot reach Vault
severity: critical
per: node
signals:
  retrying:
    when: template_vault_query && (network_error || has("unsupported protocol scheme")) && !template_query_lasted
    capture:
      address: extract(text, `https?://([^/\s"\\]+)`)
  lasted:
    when: template_vault_query && (network_error || has("unsupported protocol scheme")) && template_query_lasted
    capture:
      address: extract(text, `https?://([^/\s"\\]+)`)
fire: lasted >= 1
quiet: 20s
explains: [template-vault-query-failed]
cause: >-
  The template engine gets no connection to Vault at {{address|its address}}. Vault is down, or the address is wrong.
  Running tasks are killed too once the retries run out.
fix: >-
  Check that Vault is up, and `address` in the client's `vault` block. If the error shows `127.0.0.1:8200`, that block
  is likely missing or not `enabled`. To ride out outages, raise `attempts` in the client's `template { vault_retry }`
  (0 is unlimited).
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(kv/data/ledger): Get "https://10.8.0.9:8200/v1/kv/data/ledger": dial tcp 10.8.0.9:8200: connect: connection refused (retry attempt 8 after "32s")
    status: active
    captures: {address: "10.8.0.9:8200"}
  - fires: false
    log: |
      +0s [WARN]  agent: (view) vault.read(kv/data/ledger): dial tcp 10.8.0.9:8200: connect: connection refused (retry attempt 1 after "250ms")
      +20m [INFO]  agent: (runner) stopping
---
id: template-vault-query-failed
title: A template's Vault requests fail
severity: warning
per: node
signals:
  retrying:
    when: template_vault_query && !template_query_lasted
  lasted:
    when: template_vault_query && template_query_lasted
fire: lasted >= 1
quiet: 20s
fallback: true
explains: [template-vault-secret-missing, template-retries-exhausted, template-failed, template-tool-failed]
cause: >-
  The template engine retries a request that Vault, or a proxy before it, does not serve. The status code and the end
  of the error say why.
fix: >-
  Check `vault status`. For a 500, read Vault's log: a secrets engine often cannot reach its database or cloud API. The
  client's `template { vault_retry }` sets how long tasks survive this.
tests:
  - fires: true
    log: |
      [WARN]  agent: (view) vault.read(db/creds/ledger): Code: 500. Errors: * internal error (retry attempt 9 after "1m0s")
  - fires: false
    log: |
      [DEBUG] agent: (runner) missing dependency: vault.read(db/creds/ledger)
  - fires: false
    log: |
      [TRACE] agent: (view) vault.read(db/creds/ledger) starting fetch
---
id: template-vault-lease-renewal-failed
title: A template cannot renew the lease of a Vault secret
severity: warning
per: node
when: >-
  has("): failed to renew") && has("vault.") || has("failed to renew, re-reading")
explains: [template-vault-lease-ended, template-restart-loop]
cause: >-
  Vault refused to extend a dynamic secret's lease, so the engine fetches new credentials, re-renders and applies
  `change_mode`. A 403 means that the token's policy does not allow renewal, or that the token is gone.
fix: >-
  Grant `update` on `sys/leases/renew` in the task's policy; Vault's `default` policy has it. For `lease not found` or
  `lease expired`, check that the token outlives its secrets, since leases are revoked with it.
tests:
  - fires: true
    log: |
      [WARN]  agent: vault.read(db/creds/ledger): failed to renew: Error making API request. URL: PUT https://vault.corp.test:8200/v1/sys/leases/renew Code: 403. Errors: * permission denied
  - fires: false
    log: |
      [WARN]  agent: vault.read(db/creds/ledger): renewer done (maybe the lease expired)
  - fires: true
    log: '[WARN] ("vault(database/creds/cart)") failed to renew, re-reading'
---
id: template-vault-lease-ended
title: The lease of a template's Vault secret has reached its end
severity: warning
per: node
when: >-
  has("(maybe the lease expired)", "lease expired or is not renewable") && !has("vault.token") ||
  has("exceeded the effective max_ttl") && has("vault.")
capture:
  path: 'extract(text, `vault\.\w+\(([^)\s]*?)(?: ?->|\))`)'
explains: [template-restart-loop]
cause: >-
  The lease of {{path|a dynamic secret}} cannot be renewed past its `max_ttl`. The template gets new credentials and
  re-renders, which by default restarts the task.
fix: >-
  If the restarts are unwanted, raise `max_ttl` on the role and the mount (`vault secrets tune -max-lease-ttl`), or
  have the task reload with `change_mode = "signal"`. Set `splay` so that instances do not restart together.
tests:
  - fires: true
    log: |
      [WARN]  agent: vault.read(db/creds/ledger): renewer done (maybe the lease expired)
    captures: {path: db/creds/ledger}
  - fires: false
    log: |
      [INFO]  agent: (runner) rendered "(dynamic)" => "/var/nomad/alloc/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/ledger/secrets/db.env"
---
id: template-vault-kv-version-unknown
title: A template could not ask Vault for a mount's KV version
severity: info
per: node
when: has("is KVv2, assume not")
cause: >-
  The engine goes on as if the mount were KV version 1. Only the read that follows shows whether anything is wrong.
fix: Nothing, if the template renders. For KV version 2, write the path with `data/` after the mount.
tests:
  - fires: true
    log: |
      [WARN]  agent: vault.read(kv/ledger): failed to check if kv/ledger is KVv2, assume not: Code: 403
  - fires: false
    log: |
      [WARN]  agent: (view) vault.read(kv/ledger): no secret exists at kv/ledger (retry attempt 1 after "250ms")
---
id: template-vault-token-ended
title: The template engine's own Vault token cannot be renewed
severity: warning
per: node
when: >-
  has("vault.token") && has("(maybe the lease expired)", "failed to renew", "is not renewable") && !network_error ||
  has("vault_token error renewing vault token")
explains: [template-vault-lease-ended, template-vault-token-invalid]
cause: >-
  consul-template renews the token that it was given, and that token has reached its max TTL, was revoked or is not
  renewable. Once it expires, every secret read is denied.
fix: >-
  Give it a periodic token (`vault token create -period`), or have Vault Agent supply one through
  `vault_agent_token_file`. For a token that needs no renewal, set `renew_token = false`.
references:
  - https://github.com/hashicorp/consul-template/issues/1161
tests:
  - fires: true
    log: |
      [WARN] vault.token: renewer done (maybe the lease expired)
  - fires: false
    log: |
      [WARN] vault.read(db/creds/ledger): renewer done (maybe the lease expired)
  - fires: true
    log: '[ERR] (view) vault_token error renewing vault token: lease not found or lease is not renewable'
