# Logins to Vault by methods other than Nomad's workload identity.
id: vault-login-role-unknown
title: A login names a role that the auth method does not have
severity: critical
per: node
when: has("invalid role name") && has("/login") || has("entry for role ") && has(" not found") && has("/login")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  The auth method at the path in the URL has no role of that name. Often the role exists, but under another mount or
  namespace than the default one that the client used.
fix: >-
  Compare `vault auth list` and `vault list auth/MOUNT/role` with the URL. Set the client's `mount_path` (the
  `vault.hashicorp.com/auth-path` annotation for the injector) and role to match, or create the role there.
references:
  - https://github.com/spring-cloud/spring-cloud-vault/issues/353
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/kubernetes/login
      Code: 400. Errors:

      * invalid role name "ledger"
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 400. Errors:

      * entry for role ledger not found
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/kubernetes/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-kubernetes-login-refused
title: Vault does not accept a Kubernetes service account's token
severity: critical
per: node
when: >-
  has("login unauthorized due to") || has("auth.kubernetes") && has("login unauthorized") ||
  has("Error making API request") && has("/v1/auth/") && has("/kubernetes", "/k8s") && has("/login") &&
  has("permission denied", "\" is invalid", "invalid issuer", "service account unauthorized")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  Vault has the Kubernetes API review each token, and that failed. The `token_reviewer_jwt` has expired or lacks rights,
  the host, CA or issuer is wrong, or no method is mounted at that path.
fix: >-
  Read Vault's log at debug level, and `vault read auth/MOUNT/config`. Check `kubernetes_host` and `kubernetes_ca_cert`,
  and bind the reviewer to `system:auth-delegator`. Inside the cluster, leave `token_reviewer_jwt` out. For an `iss`
  error, set `issuer` or `disable_iss_validation=true`.
references:
  - https://github.com/hashicorp/vault/issues/12509
  - https://github.com/hashicorp/vault/issues/15430
tests:
  - fires: true
    log: |
      [ERROR] auth.kubernetes.auth_kubernetes_51ac09be: login unauthorized due to: lookup failed: service account unauthorized
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/kubernetes/login
      Code: 403. Errors:

      * permission denied
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/kubernetes/login
      Code: 500. Errors:

      * claim "iss" is invalid
  - fires: false
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/kubernetes
      Code: 403. Errors:

      * permission denied
  - fires: false
    log: |
      Error making API request.

      URL: GET https://vault.corp.test:8200/v1/kv/data/k8s/login
      Code: 403. Errors:

      * permission denied
---
id: vault-login-not-bound
title: The caller is not among those that a Vault role is bound to
severity: critical
per: node
when: >-
  has("service account name not authorized", "namespace not authorized", "does not belong to the role",
  "does not satisfy the constraint on role") && has("/login")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: Vault verified who is calling, but the role admits other service accounts, namespaces or AWS principals.
fix: >-
  Run `vault read auth/MOUNT/role/ROLE`. Add the caller to `bound_service_account_names` and
  `bound_service_account_namespaces`, or to `bound_iam_principal_arn`. Write the role again if the IAM role was
  recreated: Vault keeps its old unique ID.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/kubernetes/login
      Code: 403. Errors:

      * namespace not authorized
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 400. Errors:

      * IAM Principal "arn:aws:sts::100200300400:assumed-role/batch/i-1" does not belong to the role "ledger"
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-aws-login-signature
title: Vault or STS rejects a signed AWS login
severity: critical
per: node
when: has("error validating X-Vault-AWS-IAM-Server-ID") || has("error making upstream request") && has("from STS")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  The signed request lacks the server ID header that Vault demands, or was signed for another region than that of
  Vault's STS endpoint, or with expired keys.
fix: >-
  Set the client's `header_value` to `iam_server_id_header_value` in `auth/aws/config/client`. Give the client the
  `region` of `sts_endpoint` and `sts_region` there (us-east-1 by default), or set `use_sts_region_from_client`. Check
  the client's clock and credentials.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 400. Errors:

      * error validating X-Vault-AWS-IAM-Server-ID header: missing header
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 400. Errors:

      * error making upstream request: received error code 403 from STS: SignatureDoesNotMatch
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-aws-nonce-mismatch
title: An EC2 instance logs in again without its nonce
severity: critical
per: node
when: has("client nonce mismatch")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  After an instance's first `ec2` login, Vault demands the same nonce. The client lost it in a restart, or another
  process on the instance logged in first.
fix: >-
  Run `vault delete auth/aws/identity-accesslist/INSTANCE_ID`, and keep the nonce from then on. The `iam` login type
  needs none.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 400. Errors:

      * client nonce mismatch
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/aws/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-ldap-login-failed
title: Vault cannot log a user in through LDAP
severity: warning
per: node
when: >-
  has("ldap operation failed", "LDAP bind failed", "LDAP bind (service) failed", "LDAP search for binddn") &&
  has("Error making API request", "auth.ldap")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  The directory refused the bind or did not find exactly one user. The password is wrong, or the method's settings do
  not fit the directory.
fix: >-
  Repeat the bind with `ldapsearch`. Check `binddn`, `bindpass`, `userdn`, `userattr` (`sAMAccountName` for Active
  Directory) and `upndomain` in `auth/ldap/config`. Vault's debug log has the directory's own error.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/ldap/login
      Code: 400. Errors:

      * ldap operation failed: failed to bind as user
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/ldap/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-cert-login-failed
title: Vault does not accept the client certificate of a login
severity: critical
per: node
when: >-
  has("invalid certificate or no client certificate supplied", "no chain matching all constraints could be found",
  "client certificate must be supplied", "failed to match all constraints for this login certificate")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  No client certificate reached Vault, or it matches no entry of the `cert` auth method. A load balancer that ends TLS
  drops it.
fix: >-
  Send it with `-client-cert` and `-client-key`, pass TLS through to Vault, and leave `tls_disable_client_certs` off.
  Check the CA and the allowed names in `auth/cert/certs/NAME`, and that the certificate allows client authentication.
tests:
  - fires: true
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/cert/login
      Code: 400. Errors:

      * invalid certificate or no client certificate supplied
  - fires: false
    log: |
      Error making API request.

      URL: PUT https://vault.corp.test:8200/v1/auth/cert/login
      Code: 503. Errors:

      * Vault is sealed
---
id: vault-oidc-redirect-refused
title: Vault's OIDC role does not allow the redirect address
severity: warning
per: node
when: >-
  has("unauthorized redirect_uri", "Unable to authorize role", "Missing auth_url. Please check") &&
  !has("Provider.AuthURL", "Unexpected response code")
explains: [vault-api-error, vault-permission-denied, vault-agent-login-failed]
cause: >-
  The address that the UI or CLI asks to come back to is not in the role's `allowed_redirect_uris`, or the role does not
  exist.
fix: >-
  Add the exact address to the role and to the provider: `http://localhost:8250/oidc/callback` for the CLI, and
  `https://HOST/ui/vault/auth/MOUNT/oidc/callback` for the UI. Name the role, or set `default_role`.
tests:
  - fires: true
    log: |
      [WARN]  auth.oidc.auth_oidc_3fa1: unauthorized redirect_uri: redirect_uri=https://vault.corp.test/ui/vault/auth/sso/oidc/callback
  - fires: false
    log: |
      [INFO]  core: enabled credential backend: path=sso/ type=oidc
  - fires: false
    log: |
      Error performing login: Unexpected response code: 500 (failed to generate auth URL: Provider.AuthURL: unauthorized redirect_uri)
