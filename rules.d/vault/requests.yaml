# Any caller's request. Templates and Nomad's own logins have rules with other advice.
define: vault_api_error
when: >-
  has("Error making API request") && !template_query && !has("Vault token", "login with JWT", "derive token",
  "self token/role", "Vault periodic token", "bad auth", "failed to revoke", "failed to renew", "is KVv2",
  "raft/bootstrap", "Vault API")
---
id: vault-api-error
title: Vault answers a request with an error
severity: warning
per: node
when: vault_api_error
capture:
  code: 'extract(text, `Code: (\d+)`)'
  path: extract(text, `/v1/([^\s"\\?]+)`)
fallback: true
cause: >-
  Vault, or a proxy before it, answered {{code|with an error}} for {{path|the request}}. The lines that start with `*`
  give its reason.
fix: >-
  For a 4xx, correct the request's path, namespace or parameters. For a 5xx, check `vault status` and read the active
  server's log at this time.
tests:
  - fires: true
    log: |
      Error reading kv/data/ledger: Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 500. Errors:

      * internal error
    captures: {code: "500", path: kv/data/ledger}
  - fires: false
    log: |
      [INFO]  core: successful mount: path=kv/ type=kv
---
id: vault-permission-denied
title: Vault denies a request for {{path|a path}}
severity: warning
per: node
when: >-
  vault_api_error && (has("Code: 403") || has("missing client token")) && !has("cannot sign", "CA provider",
  "Connect CA")
capture:
  path: extract(text, `/v1/([^\s"\\?]+)`)
fallback: true
task_output: true
explains: [vault-api-error]
cause: >-
  The caller's token is missing, expired or revoked, or its policies do not grant this operation on the path. Vault also
  answers so for a login path where no auth method is mounted.
fix: >-
  Check the token with `vault token lookup`, and its rights with `vault token capabilities {{path|PATH}}`. Add the path
  to its policy; KV version 2 needs `data/` after the mount. Check `VAULT_NAMESPACE` too.
tests:
  - fires: true
    log: |
      Error reading kv/data/ledger: Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 403. Errors:

      * permission denied
    captures: {path: kv/data/ledger}
  - fires: false
    log: |
      Error reading kv/data/ledger: Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 500. Errors:

      * internal error
---
id: vault-mount-missing
title: Nothing is mounted at a Vault path
severity: critical
per: node
when: >-
  has("no handler for route") && !has("login with JWT") || has("unsupported path") && has("Error making API request")
capture:
  path: extract(text, `/v1/([^\s"\\?]+)`)
explains: [vault-api-error, template-vault-query-failed, template-vault-request-rejected]
cause: >-
  No secrets engine or auth method is enabled at {{path|the request's path}} in this namespace, or the engine has no
  such endpoint.
fix: >-
  Compare the path with `vault secrets list` and `vault auth list`, then correct it or enable the engine. Only dev mode
  mounts `secret/` by itself.
tests:
  - fires: true
    log: |
      Error reading kv/data/ledger: Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 404. Errors:

      * no handler for route "kv/data/ledger". route entry not found.
  - fires: false
    log: |
      Error reading kv/data/ledger: Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 403. Errors:

      * permission denied
---
id: vault-kv-version-mismatch
title: A KV version 2 mount is read with a version 1 path
severity: critical
per: node
when: has("Invalid path for a versioned K/V secrets engine")
task_output: true
explains: [template-vault-no-secret, template-execute-error]
cause: >-
  The mount keeps versions, so its secrets are at `MOUNT/data/NAME`. The path without `data/` yields only this warning.
fix: >-
  Put `data/` after the mount in the template and in the policy, and read the values from `.Data.data`. With the CLI,
  use `vault kv get`.
references:
  - https://github.com/hashicorp/consul-template/issues/1146
tests:
  - fires: true
    log: |
      [WARN]  agent: vault.read(kv/ledger): Invalid path for a versioned K/V secrets engine. See the API docs
  - fires: false
    log: |
      [WARN]  agent: vault.read(db/creds/ledger): renewer done (maybe the lease expired)
---
id: vault-agent-login-failed
title: An agent or program cannot log in to Vault
severity: critical
per: node
when: >-
  has("auth.handler: error authenticating", "error getting path or data from method",
  "authentication returned nil auth info", "invalid role or secret ID", "failed to validate SecretID",
  "failed to validate credentials", "invalid role ID", "invalid secret id", "CIDR restrictions on the",
  "failed to determine alias name", "invalid username or password", "service account name not authorized") &&
  has("auth.handler", "Error making API request")
task_output: true
explains: [vault-api-error, template-vault-token-invalid]
cause: >-
  The auth method refused the credentials, or Vault Agent could not read them. Without a token it renders no templates.
  An error that names a connection means that Vault was not reached at all.
fix: >-
  For AppRole, check the role ID and issue a new secret ID: it ends with `secret_id_ttl` or `secret_id_num_uses`, may be
  bound to CIDRs, and Vault Agent deletes its file after reading it. For other methods, check `mount_path`, the role and
  the namespace.
references:
  - https://github.com/Caiyeon/goldfish/issues/197
tests:
  - fires: true
    log: |
      [ERROR] agent.auth.handler: error authenticating: error="Code: 400. Errors: * invalid role or secret ID" backoff=1s
  - fires: false
    log: |
      [INFO]  agent.auth.handler: authentication successful, sending token to sinks
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/approle/login
      Code: 400. Errors:

      * source address "10.8.3.4" unauthorized by CIDR restrictions on the role
  - fires: true
    log: |
      [ERROR] agent.auth.handler: authentication returned nil auth info: backoff=2s
---
id: vault-lease-not-renewable
title: Vault cannot renew a lease or token
severity: warning
per: node
when: >-
  vault_api_error && has("/renew") && has("lease is not renewable", "lease not found", "lease expired",
  "token not found", "batch tokens cannot be renewed")
task_output: true
explains: [vault-api-error]
cause: >-
  The lease has expired or was revoked along with its token, or it is of a kind that cannot be renewed, such as a root
  or batch token or a KV secret.
fix: >-
  Check `renewable` and `ttl` with `vault token lookup` or `vault lease lookup`. Log in or read the secret again in
  place of renewing, or use a periodic service token and renew it before its TTL ends.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/token/renew-self
      Code: 400. Errors:

      * lease is not renewable
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/token/renew-self
      Code: 500. Errors:

      * internal error
---
id: vault-redirect-loop
title: Vault's standbys redirect a request in a circle
severity: critical
per: cluster
when: has("stopped after 10 redirects") && has(":8200/v1/", "/v1/sys/", "/v1/auth/", "/v1/secret/")
explains: [vault-token-failed, template-vault-query-failed]
cause: >-
  A standby sends callers to the active node's `api_addr`, and that address leads back to a standby: it is a load
  balancer, or the same on every server.
fix: >-
  Set `api_addr` on each server to its own address, or have the load balancer send requests only to the node that
  answers 200 on `/v1/sys/health`. Open port 8201 between the servers so that they can forward.
tests:
  - fires: true
    log: |
      Error reading kv/ledger: Get "https://vault.corp.test:8200/v1/kv/ledger": stopped after 10 redirects
  - fires: false
    log: |
      Get "https://files.shop.test/cart.tgz": stopped after 10 redirects
---
id: vault-agent-sink-failed
title: Vault Agent cannot write its token file
severity: critical
per: node
when: has("error returned by sink function", "error creating file sink")
task_output: true
explains: [agent-service-failed, template-vault-token-invalid]
cause: >-
  The directory of the `sink` block's `path` does not exist, or the agent's user may not write there. Programs that read
  the token from it get none, or an old one.
fix: >-
  Create the directory (`RuntimeDirectory=` in a systemd unit) and give it to the agent's user, or correct `path`. The
  agent writes a temporary file beside it, so the whole directory must be writable.
tests:
  - fires: true
    log: |
      Error creating file sink: error during write check: error opening temp file in dir /run/ledger for writing: no such file or directory
  - fires: false
    log: |
      [INFO]  agent.sink.file: creating file sink
---
id: vault-standby-behind
title: A Vault standby has not yet seen a write that the request needs
severity: warning
per: cluster
when: has("required index state not present")
explains: [vault-api-error, template-vault-query-failed, vault-token-failed]
cause: >-
  The token or secret was just written on the active node, and this performance standby or secondary has not caught up.
fix: >-
  Retry on 412, as current clients do. If it lasts, check replication and the standby's disk, or send the requests to
  the active node.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 412. Errors:

      * required index state not present
  - fires: false
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 503. Errors:

      * Vault is sealed
