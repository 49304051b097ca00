# What the `nomad` command prints when it or the API refuses a request.
id: cli-request-invalid
title: Nomad's API refuses a command's request
severity: warning
per: node
when: >-
  nomad_api_error && has("Unexpected response code: 400", "Unexpected response code: 405",
  "Unexpected response code: 409")
capture:
  error: >-
    extract(text, `response code: \d+ \(([^\n]{1,200}?)\)?(?:\n|$)`)
fallback: true
cause: >-
  The agent judged the request itself to be wrong, and changed nothing: {{error|see the evidence}}
fix: >-
  Correct the argument or field that the error names. If it names none that you set, compare the command's version with
  the agent's in `nomad server members`.
tests:
  - fires: true
    log: 'Error listing ACL tokens: Unexpected response code: 400 (failed to read filter expression)'
  - fires: false
    log: 'Error querying job: Unexpected response code: 404 (job not found)'
---
id: cli-object-not-found
title: A command names something that Nomad does not know
severity: warning
per: node
when: >-
  (nomad_api_error && has("Unexpected response code: 404") || has("(s) with prefix ",
  "Could not find existing CSI volume", "Could not find existing host volume") && logger == "" && (text startsWith "No "
  || text startsWith "Could not"))
fallback: true
for: 1m
cause: >-
  Nothing has that name or ID in the namespace and region that the command asked. It is elsewhere, hidden from the
  token, or stopped and garbage collected.
fix: >-
  Search with `-namespace '*'`, and check `NOMAD_NAMESPACE`, `NOMAD_REGION`, `NOMAD_ADDR` and the token. By default a
  dead job is collected after four hours, and a finished allocation can be after one.
tests:
  - fires: true
    log: 'No job(s) with prefix or ID "cart" found'
  - fires: true
    log: 'Error retrieving variable: Unexpected response code: 404 (variable not found)'
  - fires: false
    log: 'Error querying job: Unexpected response code: 403 (Permission denied)'
---
id: cli-target-ambiguous
title: A command's target is ambiguous
severity: warning
per: node
when: >-
  logger == "" && has("Prefix") && has(" matched multiple ") && text contains "Prefix " ||
  has("Please specify the task")
cause: >-
  The prefix fits several objects, or the allocation has several tasks, so the command did nothing.
fix: >-
  Give more of the ID, `-namespace`, or the task as `-task NAME`. A Connect sidecar counts as a task.
tests:
  - fires: true
    log: 'Prefix matched multiple allocations'
  - fires: true
    log: 'Please specify the task.'
  - fires: false
    log: 'No allocations placed'
---
id: cli-connection-cut
title: A command's connection to the agent was cut
severity: warning
per: node
when: >-
  nomad_api_error && has("/v1/") && has("\": EOF", "unexpected EOF", "connection reset by peer",
  "context deadline exceeded", "Client.Timeout exceeded", "network is unreachable", "malformed HTTP") &&
  !has("Unexpected response code", ":8500", ":8200", ":8501")
fallback: true
cause: >-
  The command got no whole answer. The agent stopped or is at its connection limit, or a proxy between them closed the
  connection or timed out. A change may have been made all the same.
fix: >-
  Check `NOMAD_ADDR`, with its scheme and port 4646, and try the agent directly. Read its log for that moment, and raise
  a proxy's idle timeout above the five minutes of a blocking query.
tests:
  - fires: true
    log: 'Error querying jobs: Get "http://10.8.0.4:4646/v1/jobs": context deadline exceeded'
  - fires: false
    log: 'Error querying jobs: Unexpected response code: 500 (rpc error: EOF)'
---
id: cli-client-setup-failed
title: The nomad command cannot set up its API client
severity: warning
per: node
when: >-
  has("Error initializing client: ", "Error creating Nomad client", "Error creating nomad cli client",
  "Error creating nomad API client") && logger == "" && source in ["", "nomad"]
fallback: true
cause: >-
  The address or the TLS files in the command's flags or environment were refused before any request was sent.
fix: >-
  Check `NOMAD_ADDR`, `NOMAD_CACERT`, `NOMAD_CLIENT_CERT` and `NOMAD_CLIENT_KEY`. The certificate and its key must be
  given together, and be readable by you.
tests:
  - fires: true
    log: 'Error initializing client: unsupported option'
  - fires: false
    log: '[INFO]  client: started client'
---
id: cli-task-not-running
title: A command addresses a task that is not running
severity: warning
per: node
when: >-
  (nomad_api_error || text startsWith "Unexpected response code: 500") && has("\" is not running",
  "\" not started yet.", "Task not running", "unknown task name", "Could not find task named") &&
  !has("No logs available") || has("Could not find task named") && logger == "" ||
  has("restart of an alloc that should not run")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed, exec-session-failed]
cause: >-
  `alloc exec`, `signal` and `restart` act on a live process. This task has not started, has exited, or has another
  name.
fix: >-
  See the names and states in `nomad alloc status ALLOC`, and the task's events for why it is down. `nomad alloc restart
  -all-tasks` also runs finished tasks again. A stopped or failed allocation cannot be restarted: use `nomad job eval
  -force-reschedule JOB`.
tests:
  - fires: true
    log: 'Error signalling allocation: Unexpected response code: 500 (Task not running)'
  - fires: false
    log: 'Error signalling allocation: Unexpected response code: 403 (Permission denied)'
  - fires: true
    log: |
      Failed to restart task:

      Unexpected response code: 500 (Task not running)
  - fires: true
    log: |
      Unexpected response code: 500 (restart of an alloc that should not run)
---
id: cli-variable-invalid
title: Nomad refuses a variable
severity: warning
per: node
when: >-
  has("variables are limited to 64KiB", "empty variables are invalid", "is a reserved top-level directory path",
  "is a reserved directory path", "are valid paths under the top-level", "variables can store a maximum of") ||
  has("Error creating variable") && has("invalid path")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  The variable is empty or too large, or its path is not allowed. Nothing was written.
fix: >-
  Keep a variable's items under 64 KiB, and its path to 128 letters, digits and `-_~/`. Below `nomad/`, write only to
  the paths that Nomad sets aside, such as `nomad/jobs/JOB`.
tests:
  - fires: true
    log: 'Error creating variable: Unexpected response code: 400 (invalid path "shop/cart.env")'
  - fires: false
    log: 'Created variable "shop/cart" with modify index 90'
---
id: cli-variable-conflict
title: A variable was changed or locked by someone else
severity: warning
per: node
when: >-
  has("Check-and-Set conflict", "attempting to modify locked variable", "variable already holds a lock")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  Writes are checked against the variable's last index, and against its lock. This one was based on another version, or
  lacks the lock, and was not made.
fix: >-
  Read it again with `nomad var get`, and write with that `-check-index`. `-force` overwrites whatever is there; a lock
  must be released or expire first.
tests:
  - fires: true
    log: 'Check-and-Set conflict'
  - fires: false
    log: 'Updated variable "shop/cart" with modify index 91'
---
id: cli-object-in-use
title: A namespace, node pool or key cannot be deleted while it is in use
severity: warning
per: node
when: >-
  has("has non-terminal jobs in regions", "has non-terminal allocations in regions", "has volumes associated with it",
  "has variables associated with it", "has quotas associated with it", "has nodes in regions",
  "contains at least one non-terminal job", "contains at least one CSI volume", "contains at least one variable",
  "root key in use, cannot delete", "active root key cannot be deleted")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed, raft-region-copy-refused]
cause: >-
  Nomad deletes it only when nothing in any region depends on it. The error names what is left.
fix: >-
  Stop and purge the jobs, remove the volumes and variables or move the nodes, then run `nomad system gc`. For a root
  key, run `nomad operator root keyring rotate -full -now` and wait for the rekeying.
tests:
  - fires: true
    log: 'Error deleting node pool: Unexpected response code: 400 (node pool "gpu" has nodes in regions: [global])'
  - fires: false
    log: 'Successfully deleted node pool "gpu"!'
  - fires: true
    log: 'Error deleting namespace: Unexpected response code: 500 (namespace "shop" has variables associated with it in regions: [global])'
---
id: cli-node-still-draining
title: A node cannot be made eligible while it drains
severity: warning
per: node
when: >-
  has("eligibility to eligible while it is draining")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  A drain keeps its node ineligible until it ends.
fix: >-
  Wait for it, or cancel it with `nomad node drain -disable NODE`, which also makes the node eligible.
tests:
  - fires: true
    log: 'Error updating scheduling eligibility: Unexpected response code: 500 (can not set node''s scheduling eligibility to eligible while it is draining)'
  - fires: false
    log: 'Node "4e" scheduling eligibility set: eligible for scheduling'
---
id: cli-eval-delete-refused
title: Evaluations cannot be deleted now
severity: warning
per: node
when: >-
  has("eval broker must be paused", "Eval broker is not paused") || has(" is not safe to delete") && has("eval")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  Nomad deletes evaluations only while the broker is paused, and only those whose allocations are finished.
fix: >-
  Run `nomad operator scheduler set-config -pause-eval-broker=true`, delete them, and set it back to `false`: nothing is
  scheduled in between.
tests:
  - fires: true
    log: 'Error deleting evaluations: Unexpected response code: 500 (eval broker is enabled; eval broker must be paused to delete evals)'
  - fires: false
    log: 'Successfully deleted 3 evaluations'
---
id: cli-snapshot-failed
title: A snapshot could not be saved, read or restored
severity: warning
per: node
when: >-
  has("Failed to get snapshot file", "Failed to download snapshot file", "Failed to finalize snapshot file",
  "Failed to get restore snapshot", "Error opening snapshot file", "Error inspecting snapshot",
  "Failed to read archive file", "Failed to redact snapshot", "Could not redact snapshot") && logger == ""
fallback: true
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  The leader builds or unpacks the archive in its temporary folder, and the command streams and verifies it. One of
  those steps failed, so do not count on this backup.
fix: >-
  Check for room in the leader's `TMPDIR` and at the destination, that the token is a management token, and that no
  proxy cuts the transfer. Test a file with `nomad operator snapshot inspect`.
tests:
  - fires: true
    log: 'Failed to download snapshot file: unexpected EOF'
  - fires: false
    log: 'State file written to nightly.snap'
  - fires: false
    log: 'Failed to get snapshot file: Unexpected response code: 403 (Permission denied)'
---
id: cli-id-malformed
title: A command was given something that is not an ID
severity: warning
per: node
when: >-
  has("index error: Invalid UUID", "index error: UUID must be", "must contain at least two characters") &&
  (nomad_api_error || logger == "" && has("ID must contain", "Identifier must contain")) && !has("acl token lookup")
explains: [cli-request-failed]
cause: >-
  Allocations, nodes, evaluations and deployments are named by a hexadecimal ID or its first characters. This argument
  is a name, an empty variable or a misplaced flag.
fix: >-
  Take the ID from `nomad job status` or `nomad node status`, or address an allocation with `-job JOB`. Put flags before
  the ID.
references:
  - https://github.com/hashicorp/nomad/issues/18433
tests:
  - fires: true
    log: |
      Error querying allocation: Unexpected response code: 500 (alloc lookup failed: index error: Invalid UUID: encoding/hex: invalid byte: U+006C 'l')
  - fires: false
    log: |
      Error querying allocation: Unexpected response code: 500 (No cluster leader)
---
id: cli-alloc-file-refused
title: Nomad does not serve that file of an allocation
severity: warning
per: node
when: has("Reading secret file prohibited", "Reading private file prohibited", "Path escapes the alloc directory")
explains: [cli-request-failed, agent-http-request-failed]
cause: >-
  `nomad alloc fs` and the UI never show a task's `secrets` or `private` folder, nor a path or link that leads out of
  the allocation's directory.
fix: >-
  Read it from inside the task: `nomad alloc exec -task TASK ALLOC cat FILE`. Render files that are not secret to
  `local/`.
tests:
  - fires: true
    log: |
      Error reading file: Unexpected response code: 500 (Reading secret file prohibited: ledger/secrets/db.env)
  - fires: false
    log: |
      Error reading file: Unexpected response code: 500 (No cluster leader)
