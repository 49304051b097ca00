# Refusals of Vault's secrets engines, whoever the caller is.
id: vault-pki-name-refused
title: Vault's PKI role does not allow a name in the certificate
severity: critical
per: node
when: >-
  has("not allowed by this role") && has("common name ", "subject alternate name ", "email address ", "other SAN ",
  "serial_number ") || has("IP Subject Alternative Names are not allowed in this role",
  "URI Subject Alternative Names are not allowed in this role")
capture:
  name: extract(text, `name (\S+) not allowed`)
task_output: true
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  The PKI engine issues only names that the request's role permits, and refused {{name|one of these}}. No certificate
  was issued.
fix: >-
  Read the role with `vault read pki/roles/ROLE`. Add the domain to `allowed_domains`, with `allow_subdomains` or
  `allow_bare_domains` as the name needs; addresses need `allow_ip_sans`. Or correct `common_name` and `alt_names` in
  the request.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/pki/issue/agents
      Code: 400. Errors:

      * common name server.north.nomad not allowed by this role
    captures: {name: server.north.nomad}
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/token/create/tasks
      Code: 400. Errors:

      * token policy "root" is disallowed by this role
---
id: vault-pki-outlives-ca
title: A certificate would outlive the Vault CA that signs it
severity: critical
per: node
when: has("beyond the expiration of the CA certificate")
task_output: true
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  Vault refuses a TTL that ends after its issuer expires. If the same request used to work, the CA is near its own
  expiry, and every renewal now fails.
fix: >-
  Check the date with `vault read pki/cert/ca` and `openssl x509 -enddate`, and rotate or reissue the intermediate CA;
  raise the mount's `-max-lease-ttl` first. Meanwhile request a shorter `ttl`, or set `leaf_not_after_behavior=truncate`
  on the issuer.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/pki/issue/agents
      Code: 400. Errors:

      * cannot satisfy request, as TTL would result in notAfter of 2031-05-01T00:00:00Z that is beyond the expiration of the CA certificate at 2031-04-02T00:00:00Z
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/pki/issue/agents
      Code: 400. Errors:

      * the common_name field is required
---
id: vault-pki-no-issuer
title: A Vault PKI mount has no CA to sign with
severity: critical
per: node
when: >-
  has("no default issuer currently configured", "backend must be configured with a CA certificate",
  "could not fetch the CA certificate") && has("Error making API request", "Errors:")
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  The mount has no CA certificate with a key, or none is marked as its default issuer. Often an intermediate's CSR was
  made and the signed certificate never imported.
fix: >-
  List them with `vault list pki/issuers`. Import the signed intermediate with `vault write
  pki/intermediate/set-signed`, or generate a root, and choose it with `vault write pki/config/issuers default=ID`.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/pki/issue/agents
      Code: 500. Errors:

      * could not fetch the CA certificate (was one set?): no default issuer currently configured
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/pki/issue/agents
      Code: 400. Errors:

      * unknown role: agents
---
id: vault-engine-role-missing
title: A Vault secrets engine has no usable role of that name
severity: critical
per: node
when: has("Error making API request") && has("unknown role", "is not an allowed role") && !has("auth/token/create")
capture:
  path: extract(text, `/v1/([^\s"\\?]+)`)
task_output: true
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  The last part of the path {{path|in the request}} names a role. The engine has none of that name, or, for a database,
  the connection's `allowed_roles` leaves it out.
fix: >-
  Compare the name with `vault list MOUNT/roles`, and create the role or correct the path. For `not an allowed role`,
  add it to `allowed_roles` in `database/config/NAME`.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/database/creds/ledger
      Code: 400. Errors:

      * unknown role: ledger
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/database/creds/ledger
      Code: 500. Errors:

      * "ledger" is not an allowed role
  - fires: false
    log: |
      Error making API request.

      URL: POST https://vault.corp.test:8200/v1/auth/token/create/tasks
      Code: 400. Errors:

      * unknown role tasks
---
id: vault-engine-backend-failed
title: Vault cannot make credentials at a database or cloud API
severity: critical
per: node
when: >-
  has("Error making API request") && (has("/creds/", "/static-creds/", "/rotate-role/", "/rotate-root", "/sts/") &&
  has("dial tcp", "dial error", "pq: ", "SQLSTATE", "Access denied for user", "AccessDenied", "InvalidClientTokenId",
  "LimitExceeded", "failed to connect to", "driver: bad connection", "Unexpected response code", "x509: ") ||
  has("error creating database object")) || has("unable to rotate credentials in periodic function")
capture:
  reason: extract(text, `(?s)Errors:.*\* ([^\n]{1,200})`)
task_output: true
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  Vault accepted the token, and its secrets engine then failed at the system where it creates users. That system is
  unreachable from Vault, or the engine's own account is wrong or lacks the privilege. It said: {{reason|see the
  evidence}}
fix: >-
  Read the engine's connection (`vault read database/config/NAME`, or `MOUNT/config/root` or `config/access`), and try
  its address and account from the active Vault server. Write the config again with working credentials, and check the
  role's `creation_statements` or policy.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/database/creds/ledger
      Code: 500. Errors:

      * 1 error occurred:
      	* dial tcp 10.8.0.31:5432: connect: connection refused
  - fires: true
    log: |
      [ERROR] secrets.database.database_5e1a: unable to rotate credentials in periodic function: error="pq: permission denied"
  - fires: false
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/database/creds/ledger
      Code: 403. Errors:

      * permission denied
---
id: vault-kv-write-refused
title: Vault's KV engine refuses a write
severity: warning
per: node
when: >-
  has("check-and-set parameter required", "check-and-set parameter did not match") || has("no data provided") &&
  has("Error making API request")
explains: [vault-api-error, template-vault-request-rejected, template-vault-query-failed]
cause: >-
  KV version 2 takes the values inside a `data` object. With `cas_required` it also wants the number of the version that
  the write replaces, and refuses one that is out of date.
fix: >-
  Write with `vault kv put`, or wrap the body in `{"data": …}`. For check-and-set, read the current version with `vault
  kv metadata get` and pass it as `-cas` (0 for a new secret).
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 400. Errors:

      * check-and-set parameter did not match the current version
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/kv/data/ledger
      Code: 403. Errors:

      * permission denied
---
id: vault-secret-not-found
title: Vault has nothing at {{path|a path}}
severity: warning
per: node
when: has("No value found at ") && text startsWith "No value found at "
capture:
  path: extract(text, `found at (\S+)`)
cause: >-
  The `vault` command got a 404. The secret was never written or is deleted, the namespace is another, or the path does
  not fit the mount's KV version.
fix: >-
  See the version with `vault secrets list -detailed`, and the names with `vault kv list`. `vault kv get` adds `data/`
  by itself for version 2, while `vault read` needs it in the path.
tests:
  - fires: true
    log: |
      No value found at kv/data/data/ledger
  - fires: false
    log: |
      Success! Data written to: kv/data/ledger
---
id: vault-mount-path-taken
title: Something is already mounted at a Vault path
severity: warning
per: node
when: has("path is already in use at ", "existing mount at ") && has("Errors:")
explains: [vault-api-error]
cause: >-
  A secrets engine or auth method is enabled at that path, or above or below it. A setup script was run twice, or dev
  mode has mounted `secret/`.
fix: >-
  Check `vault secrets list` and `vault auth list`. Skip the step, choose another `-path`, or import the mount into
  Terraform's state. Disabling the old mount deletes its data.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: POST https://vault.corp.test:8200/v1/sys/auth/jwt-nomad
      Code: 400. Errors:

      * path is already in use at jwt-nomad/
  - fires: false
    log: |
      Error making API request.

      URL: POST https://vault.corp.test:8200/v1/sys/auth/jwt-nomad
      Code: 403. Errors:

      * permission denied
---
id: vault-plugin-unusable
title: Vault cannot run the plugin of a mount
severity: critical
per: node
when: >-
  has("skipping plugin-based mount entry", "skipping plugin-based auth entry", "plugin not found in the catalog") ||
  has("core: failed to create mount entry", "core: failed to create credential entry", "Error making API request") &&
  has("checksums did not match", "Unrecognized remote plugin message", "fork/exec ")
explains: [vault-api-error, vault-mount-missing, vault-unseal-setup-failed]
cause: >-
  The plugin is not in the catalog, its binary is missing or does not start on this server, or the binary's SHA-256 is
  not the registered one. The mount does not serve requests.
fix: >-
  Put the same executable in `plugin_directory` on every server, register it with `vault plugin register -sha256=SUM`,
  and run `vault plugin reload`. With mlock on, the binary needs `cap_ipc_lock` too.
tests:
  - fires: true
    log: |
      [ERROR] core: failed to create mount entry: path=mail/ error="error verifying checksum: checksums did not match"
  - fires: false
    log: |
      [INFO]  core: successfully mounted: type=kv path=kv/
---
id: vault-transit-decrypt-failed
title: Vault's transit engine cannot decrypt a ciphertext
severity: warning
per: cluster
when: >-
  has("version is disallowed by policy (too old)") || has("/decrypt/") && has("message authentication failed",
  "invalid ciphertext")
explains: [vault-api-error, vault-unseal-key-wrong]
cause: >-
  The ciphertext was made with a key version below `min_decryption_version`, or with another key or context, or it was
  altered.
fix: >-
  Use the key and `context` that encrypted it, and keep its `vault:v1:` prefix. For an old version, lower
  `min_decryption_version` and rewrap the data. A key that was deleted and made again needs a backup.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/transit/decrypt/ledger
      Code: 400. Errors:

      * cipher: message authentication failed
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/sys/unseal
      Code: 400. Errors:

      * cipher: message authentication failed
