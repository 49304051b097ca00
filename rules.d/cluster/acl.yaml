# Nomad's ACLs and its root keyring.
define: nomad_api_error
when: >-
  has("Error querying", "Error submitting job", "Error during plan", "Error listing", "Error retrieving",
  "Error fetching", "Error deregistering job", "Error reading file", "Error validating job", "Error bootstrapping",
  "Error updating drain", "Error toggling", "Error getting job", "Error writing ACL", "Error creating token",
  "Failed to dispatch job", "failed to exec into task", "error applying jobspec", "error checking for job",
  "Error running plan", "Error determining leaders", "Error stopping allocation", "Error signalling allocation",
  "Failed to restart allocation", "Error restarting allocation", "Error creating variable", "Error removing peer",
  "Error deleting evaluations", "Error purging variable", "Error applying namespace", "Error deleting namespace",
  "Error inspecting job", "Error promoting deployment", "Error submitting scaling request", "Error running system",
  "Error starting monitor", "Error creating ACL", "Error deleting ACL", "Error reading ACL", "Error updating ACL",
  "Error when retrieving ACL", "Error uploading token", "Error deleting token: ", "Error updating token: ",
  "Error starting monitor", "Error monitoring logs", "Failed to read stdout file", "Failed to read stderr file",
  "Failed to tail stdout", "Error getting task pause", "Error setting pause state", "Failed to restart allocation",
  "Failed to restart task:", "Error signalling allocation", "Error stopping allocation", "Error failing deployment",
  "Error pausing deployment", "Error promoting deployment", "Error resuming deployment", "Error unblocking deployment",
  "Error deleting evaluations", "Error evaluating job", "Error inspecting job", "Error forcing periodic job",
  "Error looking up job", "Error looking up namespace", "Error tagging job", "Error submitting scaling",
  "Error performing login", "Error getting metrics", "Error applying namespace", "Error deleting namespace",
  "Error applying node pool", "Error deleting node pool", "Error applying quota", "Error deleting quota",
  "Error updating server list", "Error updating scheduling", "Error requesting node identity",
  "Error generating introduction", "dynamic node metadata: ", "Error setting Autopilot", "Error setting scheduler",
  "Error transferring leadership", "Failed to retrieve raft configuration", "Failed to retrieve server list",
  "Error removing peer", "Failed to get snapshot file", "Failed to get restore snapshot", "Error force-leaving server",
  "Error deleting service registration", "Error running system ", "Could not get one-time token",
  "Error creating variable", "Error purging variable", "Error deleting claim", "Error snapshotting volume",
  "Error registering volume", "Error creating volume", "Error deregistering volume", "Error deleting volume",
  "Error detaching volume", "Could not update existing volume") && logger == "" && event == ""
---
id: acl-permission-denied
title: Nomad denies a request for lack of permission
severity: warning
per: cluster
fallback: true
when: >-
  has("Permission denied") && text contains "Permission denied" && ((nomad_api_error || text startsWith
  "Unexpected response code: 403 (Permission denied)") && !has("lacks permission") || has("http: request failed") &&
  level != "debug" || has("client.rpc: ") && fields.rpc != "") || has("Your ACL token does not grant permission")
explains: [cli-request-failed, job-rejected, rpc-failed, agent-http-request-failed, cli-snapshot-failed]
cause: >-
  ACLs are on, and the request had no token, or one whose policies lack the capability in that namespace. A request with
  no token gets the `anonymous` policy.
fix: >-
  Set `NOMAD_TOKEN`, and check it with `nomad acl token self` and `nomad acl policy info NAME`. Add the capability, such
  as `submit-job` or `read-logs`, for the right namespace; volumes, nodes and agents have rules of their own. Jobs with
  volumes need a `host_volume` rule or `csi-mount-volume`. The web UI also needs `node` and `agent` read.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 403 (Permission denied)
  - fires: false
    log: |
      Error submitting job: open cart.hcl: permission denied
  - fires: true
    log: 'Your ACL token does not grant permission to stop jobs.'
  - fires: true
    log: 'Error stopping allocation: Unexpected response code: 403 (Permission denied)'
  - fires: true
    log: 'Error creating variable: Unexpected response code: 403 (Permission denied)'
---
id: acl-token-invalid
title: Nomad does not accept an ACL token
severity: warning
per: cluster
when: >-
  has("ACL token not found", "ACL token expired", "ACL token is invalid") && !has("failed resolving ACL for secretID")
  && source != "consul" && (level in ["warn", "error"] || event != "" || nomad_api_error || level == "" &&
  has("403 (ACL token", "500 (ACL token", "rpc error: ACL token"))
explains: [acl-permission-denied, cli-request-failed, job-rejected, rpc-failed]
cause: >-
  The token has expired or was deleted, belongs to another cluster or region, or is an accessor ID given in place of the
  secret ID.
fix: >-
  Run `nomad acl token self` with it. Log in again or create a new token, and update `NOMAD_TOKEN` or the UI. A token
  for several regions must be created with `-global`.
tests:
  - fires: true
    log: |
      Error querying jobs: Unexpected response code: 403 (ACL token not found)
  - fires: false
    log: |
      [WARN]  nomad.event_broker: failed resolving ACL for secretID, closing subscriptions: error="ACL token not found"
---
# The web UI asks who it is at every visit, with or without a token, and whether or not ACLs are on.
define: acl_ui_probe
when: >-
  has("/v1/acl/token/self", "/v1/acl/policy/anonymous", "ACL.ResolveToken", "ACL.WhoAmI") && logger != "" &&
  has("ACL support disabled", "missing secret id")
---
id: acl-disabled
title: An ACL request reached a Nomad agent that has ACLs off
severity: warning
per: cluster
when: >-
  has("ACL support disabled") && !consul_call && !has("consul", "response code: 401") && level != "debug" &&
  !acl_ui_probe
explains: [cli-request-failed, rpc-failed]
cause: The agent that answered, or the server that it forwarded to, does not have ACLs enabled.
fix: Set `acl { enabled = true }` on every server and client, restart them, and then run `nomad acl bootstrap` once.
tests:
  - fires: true
    log: |
      Error bootstrapping: Unexpected response code: 400 (ACL support disabled)
  - fires: false
    log: |
      Failed ACL bootstrapping: Unexpected response code: 401 (ACL support disabled)
  - fires: false
    log: |
      [ERROR] http: request failed: method=GET path=/v1/acl/token/self error="RPC Error:: 400,ACL support disabled" code=400
---
id: acl-bootstrap-done
title: Nomad's ACL system has already been bootstrapped
severity: warning
per: cluster
when: has("ACL bootstrap already done", "Invalid bootstrap reset index")
capture:
  index: >-
    extract(text, `reset index: (\d+)`)
explains: [cli-request-failed, rpc-failed]
cause: Bootstrapping gives out the first management token only once.
fix: >-
  Use that token. If every management token is lost, write the reset index ({{index|in the error}}) to
  `server/acl-bootstrap-reset` in the leader's `data_dir`, and run `nomad acl bootstrap` again.
tests:
  - fires: true
    log: |
      Error bootstrapping: Unexpected response code: 400 (ACL bootstrap already done (reset index: 19))
    captures: {index: "19"}
  - fires: false
    log: |
      Bootstrap Token
---
id: acl-login-failed
title: A login to Nomad through an auth method fails
severity: warning
per: cluster
when: >-
  has("no role or policy bindings matched", "failed to generate auth URL", "failed to exchange token with provider",
  "unable to validate provided token")
explains: [cli-request-failed, acl-permission-denied]
cause: The identity provider's token was not accepted, or no binding rule selects its claims.
fix: >-
  Compare the auth method's discovery URL, audiences and redirect URIs with the provider's, using `nomad acl auth-method
  info`. Check its claim mappings against the selectors in `nomad acl binding-rule list`.
tests:
  - fires: true
    log: |
      Error performing login: Unexpected response code: 400 (no role or policy bindings matched)
  - fires: false
    log: |
      Successfully logged in via OIDC and okta
---
id: acl-gc-denied
title: The servers' garbage collection fails
severity: warning
per: cluster
when: >-
  has("job reap failed", "eval reap failed", "node reap failed", "deployment reap failed") && !leader_changing ||
  has("failed to GC plugin") && has("Permission denied")
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [scheduler-worker-failed, scheduler-eval-delivery-limit]
cause: >-
  The internal job that removes old jobs, evaluations and nodes had its request refused, so the state keeps growing.
  With `Permission denied`, the leader's own ACL token was not accepted: it changes at every election, and some versions
  mishandle it.
fix: >-
  Run `nomad system gc` with a management token. If the error goes on without elections, upgrade all servers to the same
  current patch release.
references:
  - https://github.com/hashicorp/nomad/issues/11162
tests:
  - fires: true
    log: |
      [ERROR] core.sched: batch job reap failed: error="rpc error: Permission denied"
  - fires: false
    log: |
      [ERROR] core.sched: eval reap failed: error="node is not the leader"
  - fires: true
    log: |
      [ERROR] core.sched: failed to GC plugin: plugin_id=nas error="rpc error: Permission denied"
---
id: keyring-key-missing
title: A root key is missing from the servers' keyring
severity: critical
per: cluster
when: >-
  has("failed to fetch key from any peer") || has("no such key") && has("in keyring") || has("root key") &&
  has("not found in keyring", "could not be found")
for: 20s
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [keyring-not-ready, scheduler-worker-failed, scheduler-eval-delivery-limit, rpc-failed, cli-request-failed,
  identity-fetch-failed, template-nomad-query-failed, keyring-rotation-failed, keyring-replication-slow]
cause: >-
  Raft lists a root key whose material no server has. Before Nomad 1.9 that is kept in `server/keystore`, outside
  snapshots, so a restore or a replacement of all servers loses it. Variables encrypted with it cannot be read, and
  workload identities cannot be signed.
fix: >-
  Copy the `keystore` folder from an old server or a backup, and restart. If it is lost, run `nomad operator root
  keyring rotate -now`, write the variables again, and remove the orphan with `nomad operator root keyring remove
  KEY_ID`.
references:
  - https://github.com/hashicorp/nomad/issues/14981
tests:
  - fires: true
    log: |
      [ERROR] nomad.keyring.replicator: failed to fetch key from any peer: key=6f1d error="rpc error: no such key \"6f1d\" in keyring"
  - fires: false
    log: |
      [INFO]  nomad.keyring: initialized keyring: id=6f1d
---
id: keyring-not-ready
title: The servers' keyring is not ready
severity: critical
per: cluster
when: >-
  has("keyring has not been initialized yet", "keyring is not ready", "keyring has no active key",
  "could not initialize keyring", "could not add initial key to keyring", "failed to wait for keyring decryption")
for: 30s
clear:
  - when: has("initialized keyring")
  - when: node_registered
explains: [scheduler-worker-failed, scheduler-eval-delivery-limit, rpc-failed, cli-request-failed,
  client-registration-failed, identity-fetch-failed, agent-start-failed]
cause: >-
  Every new allocation needs an identity signed with the active root key, so plans and variables fail without one. A new
  leader makes it within seconds, but only when all servers run 1.4 or later.
fix: >-
  Check `nomad operator root keyring list`, and the versions in `nomad server members`. If no key is active, run `nomad
  operator root keyring rotate -now`.
tests:
  - fires: true
    log: |
      [ERROR] worker: failed to submit plan for evaluation: error="rpc error: keyring has not been initialized yet"
  - fires: false
    log: |
      +0s [ERROR] client: error registering: error="rpc error: keyring has not been initialized yet"
      +1s [INFO]  nomad.keyring: initialized keyring: id=6f1d
---
id: keyring-decrypt-failed
title: A server cannot decrypt a root key
severity: critical
per: cluster
when: >-
  has("root key cannot be decrypted", "unable to decrypt wrapped key", "no such KMS provider",
  "unable to create KMS wrapper", "could not load key file", "unable to create key wrapper")
explains: [keyring-not-ready, keyring-key-missing, agent-start-failed, keyring-rotation-failed]
cause: >-
  Root keys are wrapped by the provider in the `keyring` block. The KMS is unreachable or denies the request, the block
  that wrapped this key was removed, or the key file in `server/keystore` is damaged.
fix: >-
  Restore this server's access to the KMS or Vault transit key, and keep old `keyring` blocks until their keys are
  rotated out. Replace a damaged key file with a copy from another server. For `invalid key size 0`, correct the block's
  label: it must be a provider, such as `aead`, `awskms` or `transit`.
references:
  - https://github.com/hashicorp/nomad/issues/26595
tests:
  - fires: true
    log: |
      [ERROR] nomad.keyring: root key cannot be decrypted: key_id=6f1d error="AccessDeniedException"
  - fires: false
    log: |
      [INFO]  nomad.keyring: initialized keyring: id=6f1d
---
id: acl-reset-file-invalid
title: The ACL bootstrap reset file is not usable
severity: warning
per: cluster
when: >-
  has("failed to read bootstrap file", "failed to parse bootstrap file") && logger != "" && source != "envoy"
capture:
  error: fields.error
explains: [acl-bootstrap-done]
cause: >-
  The leader could not read a number from `acl-bootstrap-reset`, so it refuses a second bootstrap: {{error|see the
  evidence}}
fix: >-
  Write only the reset index that `nomad acl bootstrap` prints into `server/acl-bootstrap-reset` in the leader's
  `data_dir`, readable by the agent's user.
tests:
  - fires: true
    log: '[ERROR] nomad.acl: failed to parse bootstrap file: path=/srv/nomad/server/acl-bootstrap-reset error="expected integer"'
  - fires: false
    log: '[WARN]  nomad.acl: bootstrap file parsed: reset_index=90'
---
id: acl-policy-invalid
title: Nomad refuses an ACL policy
severity: warning
per: node
when: >-
  has("Failed to parse ACL Policy", "Invalid namespace policy", "Invalid namespace capability",
  "Invalid variable policy", "Invalid variable capability", "Invalid missing variable path", "Invalid node pool policy",
  "Invalid node pool capability", "Invalid host volume policy", "Invalid host volume capability",
  "Invalid or duplicate policy keys", "Invalid plugin policy") || has("Error writing ACL policy") && has(" invalid: ")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  The policy does not parse, or names a block or capability that this version of Nomad lacks. It was not saved.
fix: >-
  Correct what the error names. Blocks other than `namespace`, `node_pool` and `host_volume` take no label and appear
  once. A policy's name may hold only letters, digits and hyphens.
tests:
  - fires: true
    log: 'Error writing ACL policy: Unexpected response code: 500 (policy 0 invalid: Invalid namespace capability ''read-log'')'
  - fires: false
    log: 'Successfully wrote "ops" ACL policy!'
---
id: acl-object-invalid
title: Nomad refuses an ACL token, role, auth method or binding rule
severity: warning
per: node
when: >-
  nomad_api_error && has("Error creating token", "Error updating token", "Error creating ACL", "Error updating ACL") &&
  has(" invalid: ", "cannot find policy", "cannot find role", "already exists", " not found)") &&
  has("response code: 400", "response code: 500")
capture:
  error: >-
    extract(text, `response code: \d+ \(([^\n]{1,200}?)\)?(?:\n|$)`)
fallback: true
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  The object is incomplete, or refers to one that does not exist: {{error|see the evidence}}
fix: >-
  Create policies before roles, and auth methods before binding rules. A client token needs a policy or role, and a TTL
  must lie within the servers' `token_min_expiration_ttl` and `token_max_expiration_ttl`.
tests:
  - fires: true
    log: 'Error creating ACL role: Unexpected response code: 400 (cannot find policy ops)'
  - fires: false
    log: 'Error creating ACL role: Unexpected response code: 403 (Permission denied)'
---
id: acl-bootstrap-denied
title: Nomad denies an ACL bootstrap that comes with a token
severity: warning
per: cluster
when: >-
  has("Error bootstrapping: ") && has("Permission denied", "ACL token not found")
explains: [acl-permission-denied, acl-token-invalid]
cause: >-
  Bootstrapping needs no token, but the command sent one, and the servers do not know it. It is usually left from an
  earlier cluster.
fix: Run `unset NOMAD_TOKEN`, then `nomad acl bootstrap` again.
references:
  - https://github.com/hashicorp/nomad/issues/16098
tests:
  - fires: true
    log: |
      Error bootstrapping: Unexpected response code: 403 (Permission denied)
  - fires: false
    log: |
      Error bootstrapping: Unexpected response code: 400 (ACL support disabled)
