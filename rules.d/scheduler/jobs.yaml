# Jobs that Nomad will not accept or launch.
id: job-rejected
title: Nomad refused the job
severity: warning
per: job
fallback: true
when: >-
  has("Error submitting job", "Error during plan", "Error validating job", "error applying jobspec",
  "Job validation errors", "Failed to dispatch job", "Error submitting scaling request", "error in job mutator") &&
  logger == ""
explains: [cli-request-failed, cli-request-invalid, cli-object-not-found, cli-connection-cut]
cause: The job was not registered, and what runs is unchanged. The end of the error gives the reason.
fix: Correct what it names, and check with `nomad job validate` and `nomad job plan`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (job type cannot be core)
  - fires: false
    log: |
      Job validation successful
  - fires: true
    log: 'error in job mutator connect: native task named by api->cart does not exist'
---
id: job-invalid
title: The job fails validation
severity: warning
per: job
fallback: true
when: >-
  has("validation failed: ") && extract(text,
  `(Task group \S+|Task \S+|Constraint \d+|Affinity \d+|Spread \d+|Template \d+|Artifact \d+|[sS]ervice\[\d+\] \S+) validation failed`)
  != "" && event == "" || has("Missing job datacenters", "Missing job task groups", "Missing tasks for task group",
  "Job ID contains a space", "job priority must be between", "greater than configured job_max_count")
explains: [job-rejected]
cause: >-
  The servers check a job before they register it, and a setting is missing, out of range or at odds with another. The
  innermost item of the error names it.
fix: Correct that setting in the group or task that is named, and check with `nomad job validate`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Task group cart validation failed: 1 error occurred:
      	* Task group count can't be negative
  - fires: false
    log: |
      Job validation successful
---
id: job-syntax-error
title: The job file does not parse
severity: warning
per: job
when: >-
  has("Error getting job struct", "Error parsing job file", "Failed to parse job", "error parsing jobspec") ||
  has(".nomad:", ".nomad.hcl:") && has("Argument or block definition required", "; An argument named",
  "; Blocks of type", "; There is no variable named") && logger == ""
explains: [job-rejected]
cause: >-
  The HCL has a syntax error, or an argument or block that this version of the `nomad` command does not know at that
  place. The error gives the line.
fix: >-
  Correct that line, and check with `nomad job validate`. In HCL 2, write a literal `${…}` as `$${…}`, and set keys with
  dots in a map (`meta = { "a.b" = … }`), not a block. A newer feature needs a newer CLI.
tests:
  - fires: true
    log: |
      Error getting job struct: Error parsing job file from cart.hcl:
      cart.hcl:7,5-10: Unsupported argument; An argument named "cuont" is not expected here.
  - fires: false
    log: |
      Job validation successful
  - fires: true
    log: |
      ledger.nomad:14,7-12: Unsupported argument; An argument named "portz" is not expected here.
---
id: job-json-invalid
title: A job's JSON is in the wrong form
severity: warning
per: job
when: >-
  has("cannot unmarshal") && has("api.JobRegisterRequest", "api.JobPlanRequest", "Go struct field Job",
  ".Job.TaskGroups", "api.JobsParseRequest") || has("Job must be specified") ||
  text contains "invalid key: Job" || text contains "No argument or block type is named \"Job\""
explains: [job-rejected, job-syntax-error]
cause: >-
  The API takes the job's API form inside `{"Job": …}`. That is not HCL written as JSON: its keys differ, and durations
  are numbers of nanoseconds. `nomad job run` reads HCL unless it is told otherwise.
fix: >-
  Produce the body with `nomad job run -output FILE`, or have `/v1/jobs/parse` convert the HCL. Run a file in the API
  form with `nomad job run -json FILE`.
references:
  - https://github.com/hashicorp/nomad/issues/1163
tests:
  - fires: true
    log: |
      json: cannot unmarshal string into Go value of type api.JobRegisterRequest
  - fires: false
    log: |
      json: cannot unmarshal string into Go value of type cart.Order
  - fires: true
    log: |
      Error getting job struct: Error parsing job file from ledger.json: 1 error(s) occurred: * invalid key: Job
  - fires: false
    log: |
      ==> Error loading configuration from /etc/nomad.d/ledger.hcl: invalid key: job
---
id: job-variable-unset
title: The job file uses a variable that has no value
severity: warning
per: job
when: has("Unset variable \"", "Unknown variable; There is no variable named", "Undefined -var variable")
explains: [job-syntax-error]
cause: >-
  HCL 2 evaluates `${…}` when the job is parsed. An input variable has no value or no `variable` block, or text that was
  meant for the shell or a template was taken as one.
fix: >-
  Declare it and pass it with `-var`, `-var-file` or `NOMAD_VAR_name`. To keep the text for run time, escape it as
  `$${…}`.
tests:
  - fires: true
    log: |
      cart.hcl:12,20-24: Unknown variable; There is no variable named "HOME".
  - fires: false
    log: |
      variable "image" {}
---
id: job-deadlines-inconsistent
title: The job's update deadlines contradict each other
severity: warning
per: job
when: >-
  has("Healthy deadline must be less than progress deadline", "Minimum healthy time must be less than healthy deadline",
  "longer than the group's ProgressDeadline")
explains: [job-invalid]
cause: >-
  `min_healthy_time` must be below `healthy_deadline`, and that and `kill_timeout` below `progress_deadline`, which is
  10 minutes by default.
fix: Raise `progress_deadline` in the `update` block along with the others.
tests:
  - fires: true
    log: |
      * Healthy deadline must be less than progress deadline: 15m0s > 10m0s
  - fires: false
    log: |
      healthy_deadline = "5m"
  - fires: true
    log: |
      * KillTimout (15m0s) longer than the group's ProgressDeadline (10m0s)
---
id: job-namespace-missing
title: The job names a namespace or node pool that does not exist
severity: warning
per: job
when: has("is in nonexistent namespace", "is in nonexistent node pool")
capture:
  name: extract(text, `nonexistent (?:namespace|node pool) \\?"([^"\\]+)`)
explains: [job-rejected]
cause: >-
  {{name|It}} must exist before a job can use it.
fix: Create it with `nomad namespace apply` or `nomad node pool apply`, or correct the job and `NOMAD_NAMESPACE`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (job "cart" is in nonexistent namespace "shop")
    captures: {name: shop}
  - fires: false
    log: |
      Namespace = shop
---
id: job-type-changed
title: A registered job cannot change its type
severity: warning
per: job
when: >-
  has("cannot update job from type", "job to being periodic", "job to being non-periodic", "job to being parameterized",
  "job to being non-parameterized")
explains: [job-rejected]
cause: >-
  A job of this ID exists with another `type`, or differs in being periodic or parameterized. A stopped job counts until
  it is garbage collected.
fix: Run `nomad job stop -purge {{job|JOB}}` first, or give the new job another ID.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (cannot update job from type "service" to "batch")
  - fires: false
    log: |
      Type = batch
---
id: job-modify-index-conflict
title: The job has changed since it was planned
severity: warning
per: job
when: has("Enforcing job modify index")
explains: [job-rejected]
cause: >-
  `-check-index` did not match, because someone else or an autoscaler updated the job after the plan.
fix: Run `nomad job plan` again, review the difference, and submit with the new index.
tests:
  - fires: true
    log: |
      Enforcing job modify index 7: job exists with conflicting job modify index: 19
  - fires: false
    log: |
      Job Modify Index: 19
---
id: job-registration-disabled
title: The cluster is set to refuse jobs
severity: warning
per: cluster
when: has("disabled by the scheduler configuration", "is currently disabled for non-management ACL")
explains: [job-rejected, acl-permission-denied]
cause: >-
  `RejectJobRegistration` is on, as operators set it to shed load in an incident. Only management tokens can register,
  dispatch or scale.
fix: When the incident is over, run `nomad operator scheduler set-config -reject-job-registration=false`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (Job registration, dispatch, and scale are disabled by the scheduler configuration)
  - fires: false
    log: |
      Reject Job Registration = false
---
id: job-scaling-blocked
title: The job cannot be scaled during a deployment
severity: warning
per: job
when: has("job scaling blocked due to active deployment")
explains: [job-rejected]
cause: Nomad refuses to change a group's count while a deployment of the job is running.
fix: >-
  Wait for it, or end it with `nomad deployment promote` or `nomad deployment fail`. If it never ends, see why its
  allocations are not healthy.
tests:
  - fires: true
    log: |
      Error submitting scaling request: Unexpected response code: 400 (job scaling blocked due to active deployment)
  - fires: false
    log: |
      Description = Deployment is running
---
id: job-memory-max-ignored
title: The job's memory_max is ignored
severity: warning
per: job
when: has("Memory oversubscription is not enabled")
explains: [task-oom-killed]
cause: Oversubscription is off in the scheduler's configuration, so `memory` is the task's hard limit.
fix: >-
  Run `nomad operator scheduler set-config -memory-oversubscription=true` and submit the job again, or raise `memory`.
tests:
  - fires: true
    log: |
      * Memory oversubscription is not enabled; Task "cart.web" memory_max value will be ignored.
  - fires: false
    log: |
      Memory Oversubscription = true
---
id: job-dispatch-invalid
title: A dispatch does not fit the parameterized job
severity: warning
per: job
when: >-
  has("Dispatch did not provide required meta keys", "Dispatch request included unpermitted metadata keys",
  "Payload exceeds maximum size", "by parameterized job", "is not a parameterized job")
explains: [job-rejected]
cause: >-
  The request's meta keys or payload differ from what the job's `parameterized` block allows. A payload can be 16 KiB at
  most.
fix: >-
  Compare the request with `meta_required`, `meta_optional` and `payload`. Pass large input by reference, as a URL in
  meta.
tests:
  - fires: true
    log: |
      Failed to dispatch job: Unexpected response code: 500 (Dispatch did not provide required meta keys: [tenant])
  - fires: false
    log: |
      Dispatched Job ID = report/dispatch-17
---
id: job-periodic-launch-failed
title: A periodic job was not launched
severity: warning
per: job
fallback: true
when: >-
  has("periodic: failed to dispatch job", "deriving child job from periodic job failed",
  "failed to determine next periodic launch", "failed to parse next periodic launch", "force run of periodic job",
  "failed to update next launch of periodic job", "failed to add job to periodic dispatcher",
  "failed to determine if periodic job", "deriving job from periodic job") && has("fail")
cause: >-
  The leader could not create this run, so it is missed. The error says whether the write failed or the job's schedule
  is at fault.
fix: >-
  Check `cron` and `time_zone`, and that the servers had a leader. Run the missed launch with `nomad job periodic force
  {{job|JOB}}`.
tests:
  - fires: true
    log: |
      [ERROR] nomad.periodic: failed to dispatch job: job=backup error="leadership lost while committing log"
  - fires: false
    log: |
      [DEBUG] nomad.periodic: launching job: job=backup
  - fires: true
    log: '[ERROR] nomad.periodic: failed to add job to periodic dispatcher: error="unknown time zone Europe/Pariss"'
---
id: job-operation-refused
title: That operation does not apply to this job
severity: warning
per: node
when: >-
  has("can't evaluate periodic job", "can't evaluate parameterized job", "can't force launch non-periodic job",
  "can't revert to current version", "already exists on a different version of job") || nomad_api_error &&
  (has("Specified job") && has("is stopped") || has(" at version ") && has("not found"))
capture:
  error: >-
    extract(text, `response code: \d+ \(([^\n]{1,200}?)\)?(?:\n|$)`)
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed, job-rejected]
cause: >-
  The job's kind, state or version history rules the command out, and nothing changed: {{error|see the evidence}}
fix: >-
  Launch a periodic job with `nomad job periodic force` and a parameterized one with `nomad job dispatch`; a stopped one
  must be run again first. `nomad job history` lists the versions and tags that are kept.
tests:
  - fires: true
    log: 'Error evaluating job: Unexpected response code: 500 (can''t evaluate periodic job)'
  - fires: false
    log: 'Job registration successful'
---
id: job-file-unreadable
title: The job file cannot be read
severity: warning
per: node
when: >-
  has("Error getting jobfile from", "HCLv1 is no longer supported", "cannot use variables with JSON files")
explains: [job-syntax-error]
cause: >-
  The command could not load the file, or its flags do not fit the file's format. Nothing was sent to the servers.
fix: >-
  Check the path or URL, and put flags before it. A JSON job needs `-json` and takes no `-var`; a job written for
  `-hcl1` must be converted to HCL2.
tests:
  - fires: true
    log: 'Error getting job struct: Error getting jobfile from "cart.nomad": source path error: stat cart.nomad: no such file or directory'
  - fires: false
    log: 'Job validation successful'
---
id: job-logs-exceed-disk
title: A job's logs do not fit its ephemeral disk
severity: warning
per: job
when: has("must be less than requested disk capacity")
explains: [job-invalid, job-rejected]
cause: >-
  `max_files` times `max_file_size` of a task's `logs` block, 100 MB by default, must be less than the group's ephemeral
  disk.
fix: Raise `size` in the group's `ephemeral_disk` block (300 MB by default), or lower `max_files` or `max_file_size`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* log storage (500 MB) must be less than requested disk capacity (300 MB))
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-service-invalid
title: A service or check of the job is invalid
severity: warning
per: job
when: >-
  has("Service name must be valid per RFC 1123", "Services are not unique", "Multiple service providers used",
  "refers to non-existent task", "must specify task parameter", "check requires a port but neither",
  "http type must have", "may only be set for Consul service checks", "only supported for Consul service checks") &&
  event == "" && logger == ""
capture:
  reason: extract(text, `(?s).*\* ([^\n]{1,160})`)
explains: [job-invalid, job-rejected]
cause: >-
  The servers rejected the job for one of its `service` blocks: {{reason|see the innermost error}}
fix: >-
  Keep service names to letters, digits and dashes, and unique, with one `provider` in a group. A check needs a `port`,
  an HTTP check a `path`, and a script check in a group's service the `task` of that group to run in. Script checks and
  some options need `provider = "consul"`.
references:
  - https://github.com/fredrikhgrelland/data-mesh/issues/37
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Check alive invalid: refers to non-existent task ledgr)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-block-wrong-for-type
title: The job has a block that its type does not take
severity: warning
per: job
when: >-
  has("jobs should not have a reschedule policy", "System jobs may not have a",
  "Count cannot exceed 1 with system scheduler", "Periodic can only be used with",
  "Parameterized job can only be used with", "does not allow update block", "does not allow migrate block")
explains: [job-invalid, job-rejected]
cause: >-
  Each scheduler takes only some blocks. A system job runs once on every node, so it has no `count` above 1,
  `reschedule`, `spread` or `affinity`. A batch job has no `update` or `migrate`.
fix: >-
  Remove the block that the error names, or change `type`. `periodic` and `parameterized` need `type = "batch"` or
  `"sysbatch"`; the default is `service`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Periodic can only be used with "batch" or "sysbatch" scheduler)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-restart-policy-invalid
title: The job's restart or reschedule policy contradicts itself
severity: warning
per: job
when: >-
  has("can't restart the TaskGroup", "Nomad can only make ", "Unlimited cannot also be set to true",
  "Interval must be a non zero value if Attempts", "Reschedule Policy with Attempts = ", "attempts is ambiguous")
explains: [job-invalid, job-rejected]
cause: >-
  The attempts, with their delays, must fit in the `interval`, and settings that the block leaves out keep their
  defaults. For a service job, `unlimited` is true by default.
fix: >-
  Raise `interval` above `attempts` times `delay`. In `reschedule`, set `unlimited = false` along with `attempts`. To
  turn retries off, use `attempts = 0`, with `mode = "fail"` in `restart`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Nomad can't restart the TaskGroup 20 times in an interval of 1m0s with a delay of 15s)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-resources-invalid
title: A task's resources block is invalid
severity: warning
per: job
when: >-
  has("can only ask for 'cpu' or 'cores'", "should be larger than MemoryMB value",
  "cannot be larger than MemoryMB value", "minimum CPU value is", "minimum MemoryMB value is",
  "can't ask for disk resources")
explains: [job-invalid, job-rejected]
cause: >-
  The servers rejected the job: a value in `resources` is below its minimum or at odds with another.
fix: >-
  Give `cpu` or `cores`, not both. Keep `memory` at 10 MB or more, `memory_max` above it and `secrets` below it. Ask for
  disk in the group's `ephemeral_disk` block.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* MemoryMaxMB value (128) should be larger than MemoryMB value (256))
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-port-declared-twice
title: A group declares a port twice
severity: warning
per: job
when: has(" already reserved by ") && has("Static port ") || has(" already in use by ") && has("Port label ")
explains: [job-invalid, job-rejected]
cause: >-
  Labels and static ports must be unique across a group's `network` block and any old `network` blocks in its tasks'
  `resources`.
fix: Declare each port once, in the group. One `port` block covers TCP and UDP, so the two need no separate labels.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Static port 53 already reserved by taskgroup network:dns)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-forbidden-in-namespace
title: The job's namespace forbids its driver or network mode
severity: warning
per: job
when: has("not allowed in namespace") && has("used task driver", "used group network mode")
explains: [job-invalid, job-rejected]
cause: The namespace's `capabilities` block lists which task drivers and network modes its jobs may use.
fix: >-
  See the lists with `nomad namespace status`. Change the job, or edit `enabled_task_drivers`, `disabled_task_drivers`
  or the network modes and run `nomad namespace apply`.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* used task driver "raw_exec" is not allowed in namespace "shop")
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-needs-enterprise
title: The job uses a feature of Nomad Enterprise
severity: warning
per: job
when: >-
  has("numa scheduling requires Nomad Enterprise", "task schedules requires Nomad Enterprise",
  "Vault namespaces requires Nomad Enterprise", "Multiregion jobs are unlicensed", "Governance is unlicensed",
  "Consul cluster requires Nomad Enterprise")
explains: [job-invalid, job-rejected]
cause: These servers run the community edition, or their licence lacks the feature that the error names.
fix: >-
  Remove that block (`numa`, `schedule`, `multiregion`) or the extra Vault namespace or cluster from the job, or the
  node pool settings from the namespace, or run licensed Enterprise servers.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* numa scheduling requires Nomad Enterprise)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-request-too-large
title: A proxy refuses the job as too large
severity: warning
per: job
when: >-
  nomad_api_error && has("response code: 413")
explains: [job-rejected]
cause: >-
  The 413 comes from a proxy or load balancer before Nomad, whose limit on a request's body is below the size of the job
  with its templates.
fix: >-
  Raise that limit (`client_max_body_size` in nginx), or fetch large files with an `artifact` block in place of
  embedding them.
tests:
  - fires: true
    log: |
      Error submitting job: Unexpected response code: 413 (Request Entity Too Large)
  - fires: false
    log: |
      Error submitting job: Unexpected response code: 500 (1 error occurred:
      	* Missing job datacenters)
---
id: job-file-is-agent-config
title: An agent's configuration was given as a job file
severity: warning
per: job
when: >-
  logger == "" && has("invalid key: data_dir", "An argument named \"data_dir\" is not expected",
  "An argument named \"bind_addr\" is not expected") && !has("Error loading")
explains: [job-syntax-error]
cause: >-
  `nomad validate`, `plan` and `run` take job files, and this file has an agent's keys.
fix: Check an agent's configuration with `nomad config validate`, and start it with `nomad agent -config`.
references:
  - https://github.com/hashicorp/nomad/issues/3639
tests:
  - fires: true
    log: |
      Error getting job struct: Error parsing job file from client.hcl:
      client.hcl:2,1-9: Unsupported argument; An argument named "data_dir" is not expected here.
  - fires: false
    log: |
      Error getting job struct: Error parsing job file from cart.hcl:
      cart.hcl:2,1-9: Unsupported argument; An argument named "regoin" is not expected here.
