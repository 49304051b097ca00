id: identity-missing
title: A task has no workload identity for Vault or Consul
severity: critical
per: alloc
when: >-
  has("no signed workload identity available", "unable to find token for workload",
  "error getting signed identity for", "failed to retrieve signed workload identity") ||
  has("consul tokens for cluster") && has("not found") || has("has a vault block but no identity",
  "expected 1 Vault identity", "does not have an identity named")
explains: [identity-consul-login-failed, vault-token-failed, template-failed]
cause: >-
  The task must log in with a signed identity, and the allocation has none of that name. The servers add one only when
  a job is submitted, so jobs from before the move to workload identity lack it.
fix: >-
  Set `default_identity` in the servers' `vault` block (`service_identity` and `task_identity` in their `consul` block),
  or add an `identity` block such as `vault_default` to the task. Then submit the job again with `nomad job run`. If
  only the children of a periodic or dispatched job fail, purge the parent job and submit it again.
references:
  - https://github.com/hashicorp/nomad/issues/25955
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Vault: failed to derive vault token: failed to retrieve signed workload identity: unable to find token for workload \"ledger\" and identity \"vault_default\"" failed=true
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.widmgr: retrieving and renewing workload identities: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 num_identities=1
---
id: identity-fetch-failed
title: The client cannot get its workload identities signed
severity: critical
per: alloc
when: has("failed to fetch signed identities", "timed out waiting for initial identity tokens")
explains: [task-setup-failed, task-prestart-failed, identity-missing, identity-not-delivered]
cause: >-
  An allocation waits for the servers to sign its identities. They were unreachable, had no leader or no usable
  keyring, or no longer know the allocation.
fix: >-
  The end of the error says which. Check `nomad server members` and `nomad operator root keyring list`, and that no
  server is older than this client. Then run `nomad alloc stop {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"identity\" failed: failed to fetch signed identities: 1/1 signing request was rejected: allocation not found" failed=true
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.widmgr: retrieving and renewing workload identities: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 num_identities=1
---
id: identity-renewal-failed
title: The client cannot renew a running task's workload identities
severity: warning
per: alloc
when: has("error renewing workload identities")
for: 1m
explains: [identity-jwt-expired, identity-not-delivered]
cause: >-
  The client asks the servers for a new JWT before the old one's `ttl` ends, and that keeps failing. Once it expires,
  logins to Vault and Consul fail.
fix: >-
  Mend the client's link to the servers, or their keyring, as the error says. If the servers reject the allocation as
  not found, stop what is left of it on this client. A longer `ttl` rides out longer outages.
tests:
  - fires: true
    log: |
      +0s [ERROR] client.alloc_runner.widmgr: error renewing workload identities: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 error="rpc error: EOF" next=30s
      +70s [ERROR] client.alloc_runner.widmgr: error renewing workload identities: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 error="rpc error: EOF" next=1m
    status: active
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.widmgr: retrieving and renewing workload identities: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 num_identities=1
---
id: identity-token-file-failed
title: A workload identity cannot be written to the task's secrets directory
severity: critical
per: alloc
when: >-
  has("failed to write nomad token", "failed to write token for identity", "failed to set workload identity token")
explains: [task-prestart-failed]
cause: With `file = true` the client writes the JWT under `secrets/`, or to `filepath`, and the write failed.
fix: >-
  If there is no space, raise `secrets` in the task's `resources` block (1 MB by default). Otherwise check that the
  task's `user` exists on the host, and that the client runs as root and may change the file's owner.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Task hook failed" msg="identity: failed to write nomad token: open /var/nomad/alloc/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/ledger/secrets/nomad_token: permission denied" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Restart Signaled" msg="Identity[vault_default]: new token acquired" failed=false
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.identity: failed to set workload identity token: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart identity=registry error="bad file descriptor"'
---
id: identity-task-api-socket-failed
title: A task has no Task API socket
severity: warning
per: alloc
when: >-
  has("error creating task api socket", "error serving task api") || has("secrets/api.sock: bind: invalid argument")
cause: >-
  The client could not listen on `secrets/api.sock`. With `bind: invalid argument`, the path is too long for a Unix
  socket (about 108 bytes). The task still starts, so this matters only if it calls the Task API.
fix: >-
  Shorten the task's name or the client's `data_dir` (or `alloc_dir`): the path holds both, and the allocation's ID.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.task_runner.task_hook.api: error creating task api socket: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger error="listen unix /var/nomad/alloc/7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35/ledger/secrets/api.sock: bind: invalid argument"
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.task_runner.task_hook.api: error closing task listener: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35
  - fires: true
    log: 'listen unix /var/nomad/alloc/7c1f0e52/cart/secrets/api.sock: bind: invalid argument'
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.api: error serving task api: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart error="accept unix api.sock: invalid argument"'
---
id: identity-change-mode-failed
title: A task was killed because it could not be told of its new identity
severity: critical
per: alloc
when: >-
  has("]: failed to send signal", "]: failed to restart") && has("Identity[") || has("identity: failed to send signal")
explains: [task-not-restarting, task-exited-nonzero]
cause: >-
  A workload identity was renewed, and its `change_mode` could not restart or signal the task. Nomad then fails the
  task, so that it does not run on with an old token.
fix: >-
  Check `change_signal` in the `identity` block, and that the driver supports signals. Use `change_mode = "noop"` for a
  task that reads the token file again by itself.
tests:
  - fires: true
    log: 'Killing: Identity[registry]: failed to send signal: Task not running'
  - fires: false
    log: 'Signaling: Identity[registry]: new Identity token acquired'
---
id: identity-not-delivered
title: A task did not get one of its workload identities
severity: warning
per: alloc
when: >-
  has("identity: missing workload identity", "task started before identity was fetched")
fallback: true
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  The client had no signed token for an `identity` block when it needed one, so the task's token file or variable is
  missing or old.
fix: >-
  Check that the servers run a version at least as new as the client's, and their log for signing errors. Then replace
  the allocation with `nomad alloc stop {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.identity: missing workload identity: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=cart identity=registry'
  - fires: false
    log: '[TRACE] client.alloc_runner.task_runner.task_hook.identity: receiving renewed identity: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
