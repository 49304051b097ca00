# `nomad operator debug` saves its own probe of the default address as JSON, also where there is no Vault.
define: vault_dial_failed
when: >-
  has("failed to contact Vault API", "derive Vault token", "deriving vault token", "renew the vault token",
  "renew vault token", "/v1/auth/", "/v1/sys/", ":8200/v1/", "auth.handler: error authenticating") && (network_error ||
  has("connection reset by peer", "no route to host")) && !template_query && !has("raft/bootstrap", "Code: 4",
  "Code: 5") && !(text startsWith "{")
---
define: network_error
when: >-
  has("dial tcp", "i/o timeout", "context deadline exceeded", "Client.Timeout", "connection refused",
  "actively refused it", "no such host")
---
id: vault-unreachable
title: Vault cannot be reached
severity: critical
per: node
within: 5m
signals:
  retrying:
    when: (vault_dial_failed || has("failed to contact Vault API")) && event == ""
    capture:
      address: extract(text, `https?://([^/\s"\\]+)`)
  killed:
    when: vault_dial_failed && event != ""
    capture:
      address: extract(text, `https?://([^/\s"\\]+)`)
fire: killed >= 1 || retrying >= 3
explains: [vault-token-failed, vault-token-renewal-failed, vault-client-not-active, vault-fingerprint-missing,
  vault-revocation-failed, template-vault-unreachable, vault-became-unavailable, vault-agent-login-failed,
  template-vault-lease-renewal-failed]
cause: >-
  Requests to Vault at {{address|its address}} get no answer, so tasks with a `vault` block wait or fail. Vault is
  down, the address is wrong, or DNS or a firewall is in the way.
fix: >-
  From this node, run `curl` on the address's `/v1/sys/health`. Check `address` in the `vault` block of servers and
  clients alike: unset, it is `https://vault.service.consul:8200`, which needs Consul DNS. The `vault` command reads
  `VAULT_ADDR`, and defaults to `https://127.0.0.1:8200`. consul-template renews any token that it finds, even in
  `~/.vault-token`; where it needs no Vault, pass `-vault-renew-token=false`.
references:
  - https://github.com/hashicorp/vault-helm/issues/592
tests:
  - fires: true
    log: |
      [WARN]  nomad.vault: failed to contact Vault API: retry=30s error="Get \"https://vault.corp.test:8200/v1/sys/health\": dial tcp 10.8.0.9:8200: i/o timeout"
    status: unconfirmed
    captures: {address: "vault.corp.test:8200"}
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Vault: failed to derive vault token: failed to login with JWT: Put \"https://vault.corp.test:8200/v1/auth/jwt-nomad/login\": dial tcp: lookup vault.corp.test: no such host" failed=true
    status: active
  - fires: false
    log: |
      [INFO]  client.fingerprint_mgr.vault: Vault is available: cluster=default
  - fires: false
    log: |
      {"Error":"Get \"https://vault.service.consul:8200/v1/sys/health\": dial tcp: lookup vault.service.consul: no such host"}
  - fires: true
    log: |
      Error checking seal status: Get "https://10.8.0.9:8200/v1/sys/seal-status": dial tcp 10.8.0.9:8200: connect: connection refused
  - fires: true
    log: |
      +0s [ERROR] agent.auth.handler: error authenticating: error="read tcp 10.8.3.4:40112->10.8.0.9:8200: read: connection reset by peer" backoff=1s
---
id: vault-became-unavailable
title: A client no longer finds Vault
severity: warning
per: node
when: has("Vault is unavailable")
sticky: true
for: 1m
clear: {when: 'has("Vault is available")'}
explains: [vault-fingerprint-missing]
cause: >-
  The client's periodic health request to Vault worked before and now fails. Tasks on it cannot log in or read secrets.
fix: >-
  Run `vault status` from this node against the `address` of its `vault` block. Start or unseal Vault, or mend DNS, TLS
  or the route to it.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.fingerprint_mgr.vault: Vault is unavailable
      +2m [INFO]  client.gc: marking allocation for GC: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35
  - fires: false
    log: |
      +0s [INFO]  client.fingerprint_mgr.vault: Vault is unavailable
      +15s [INFO]  client.fingerprint_mgr.vault: Vault is available
---
id: vault-fingerprint-missing
title: No client has found Vault, so the job cannot be placed
severity: critical
per: job
when: has("${attr.vault.") && has("excluded by filter", "filtered")
explains: [placement-failed, placement-constraint]
cause: >-
  A `vault` block in a job adds a constraint on `${attr.vault.version}`. A client has that attribute only once it has
  reached Vault, and no eligible client has.
fix: >-
  Add `vault { enabled = true }` with the right `address` and `ca_file` to the clients, not only the servers, and
  restart them. Check that Vault is up and reachable from them; `nomad node status -verbose NODE` should then list
  `vault.version`.
tests:
  - fires: true
    log: |
      * Constraint "${attr.vault.version} semver >= 0.6.1": 4 nodes excluded by filter
  - fires: false
    log: |
      * Constraint "${attr.kernel.name} = windows": 4 nodes excluded by filter
---
id: vault-not-enabled
title: A job uses Vault, but the Nomad agent has it turned off
severity: critical
per: alloc
when: >-
  has("not enabled but used in the job", "No client configuration found for Vault cluster", "vault client not enabled",
  "Vault not enabled and Vault policies", "Vault integration disabled", "non-default Vault cluster requires") ||
  has("is disabled or not configured") && has("Vault")
explains: [vault-token-failed, template-failed, task-prestart-failed]
cause: The job has a `vault` block, and this agent has no enabled `vault` block for that cluster.
fix: >-
  Add `vault { enabled = true }` to every server, and the same with `address` to every client, and restart them. If the
  job sets `cluster`, it must match the block's `name`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (Vault "default" not enabled but used in the job)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (Vault used in the job but missing Vault token)
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (Vault not enabled and Vault policies requested)
---
id: vault-proxy-error
title: A proxy before Vault answers in its place
severity: critical
per: node
when: >-
  has("Raw Message") && has("Code: 502", "Code: 503", "Code: 504") && has("Error making API request") &&
  !has("Vault is sealed")
capture:
  code: 'extract(text, `Code: (\d+)`)'
explains: [vault-token-failed, vault-token-renewal-failed, vault-api-error, template-vault-query-failed]
cause: >-
  The {{code|5xx}} did not come from Vault: its body is not Vault's JSON. The load balancer has no healthy backend, as
  when every Vault server is down or sealed, or it timed out.
fix: >-
  Run `vault status` against each Vault server directly, and check the load balancer's health check of `/v1/sys/health`.
  To let tasks ride out an outage, raise `attempts` in the client's `template { vault_retry }` (0 is unlimited).
references:
  - https://github.com/hashicorp/nomad/issues/27920
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Template failed: vault.read(kv/data/ledger): Error making API request. URL: GET https://vault.corp.test/v1/kv/data/ledger Code: 502. Raw Message: Bad Gateway" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Killing" msg="Template failed: vault.read(kv/data/ledger): Error making API request. URL: GET https://vault.corp.test/v1/kv/data/ledger Code: 503. Errors: * Vault is sealed" failed=true
---
id: vault-client-config-invalid
title: Nomad cannot build a Vault client from its configuration
severity: critical
per: node
when: >-
  has("error creating vault API config", "error creating vault client", "failed to create vault client",
  "failed to create vault API config", "failed to create Vault sys client", "failed to setup Vault client") && source !=
  "vault"
capture:
  error: fields.error
fallback: true
explains: [agent-start-failed, vault-token-failed]
cause: >-
  The settings of the `vault` block were refused before any connection was tried, so no task here gets a token:
  {{error|see the evidence}}
fix: >-
  Check `address`, `ca_file`, `cert_file` and `key_file` in that block, and the `VAULT_*` variables in the agent's
  environment.
tests:
  - fires: true
    log: '[ERROR] client.vault: error creating vault client: error="first path segment in URL cannot contain colon"'
  - fires: false
    log: '[INFO]  client.fingerprint_mgr.vault: Vault is available'
---
id: vault-redirect-downgrade
title: A Vault standby redirects from HTTPS to HTTP
severity: critical
per: cluster
when: has("redirect would cause protocol downgrade")
explains: [vault-api-error, vault-token-failed, template-vault-query-failed]
cause: >-
  The active server advertises an `http://` address, and a client that came over HTTPS refuses to follow the redirect.
fix: >-
  Set `api_addr` (or `VAULT_API_ADDR`) on every server to its `https://` address, or to that of the load balancer that
  ends TLS, and restart them.
references:
  - https://github.com/hashicorp/vault/issues/1120
tests:
  - fires: true
    log: |
      Error listing secrets engines: redirect would cause protocol downgrade
  - fires: false
    log: |
      [INFO]  core: entering standby mode
---
id: vault-answer-not-json
title: Something other than Vault answers at Vault's address
severity: critical
per: node
when: >-
  has("invalid character '<' looking for beginning of value") && has("error looking up token", "vault.read(",
  "vault.write(", "Error checking seal status", "failed to derive vault token", "auth.handler")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed, vault-token-failed,
  template-vault-query-failed]
cause: >-
  The client got a web page where it expects JSON. The address has the wrong scheme or a path such as `/ui`, or a proxy
  or sign-in page answers.
fix: >-
  Set `VAULT_ADDR` or `address` to scheme, host and port only. Check it with `curl ADDRESS/v1/sys/health`, and exempt
  `/v1/` from the proxy's sign-in.
references:
  - https://github.com/hashicorp/vault/issues/7943
tests:
  - fires: true
    log: |
      Error authenticating: error looking up token: invalid character '<' looking for beginning of value
  - fires: false
    log: |
      Error authenticating: error looking up token: EOF
