# Services and their health checks.
define: consul_check_failed
when: >-
  (has("Check is now critical", "Check is now warning", "socket connection failed", "TCP connection failed",
  "TCP+TLS connection failed", "Check socket read failed", "Check socket read timed out") || (has("HTTP request failed")
  && text contains "heck") || has("agent: http request failed '", "\"Output\": \"dial tcp ", "\"Output\":\"dial tcp ")
  || (has("\"Output\": \"Get ", "\"Output\":\"Get ") && extract(text, `"Output": ?"(Get) \\?"?https?://`) != "" &&
  !has("x509: ", "tls: ", "HTTPS client")) || (has("is now critical", "is now warning") && (source == "consul" ||
  has("agent: Check ")) && !has("missed TTL"))) && logger != "state.check"
---
id: consul-service-flapping
title: A Nomad service is registered and deregistered in Consul in a loop
severity: critical
per: alloc
within: 3m
signals:
  removed:
    when: has("Deregistered service") && extract(text, `(_nomad-task-)`) != ""
    capture:
      service: extract(text, `(_nomad-task-[^\s"']+)`)
  synced:
    when: has("Synced service") && extract(text, `(_nomad-task-)`) != ""
    context: true
# A task that restarts deregisters its services too.
clear:
  - when: has("Restart Signaled", "restarting task", "Task restarting in")
unless:
  - when: has("Restart Signaled", "restarting task", "Task restarting in")
    within: 1m
fire: removed >= 3 * distinct(removed, "service") && removed >= 3 && before(removed, synced)
suspect: removed >= 2 * distinct(removed, "service") && removed >= 2 && synced > removed
explains: [consul-sync-unknown-entry, connect-service-not-in-agent, connect-sidecar-not-registered,
  envoy-no-healthy-upstream, consul-script-check-update-failed, consul-watched-check-missing]
cause: >-
  The same service keeps leaving the catalog and coming back, so its instances flap. Each Nomad client removes the
  Nomad services that it does not own from its Consul agent, so two clients that share one agent undo each other every
  30 seconds. A task in a restart loop looks the same.
fix: >-
  Run a local Consul agent for each Nomad client, and point its consul `address` there, never at a shared server or a
  load balancer. Check for a second Nomad process on the node, and for restarts in
  `nomad alloc status {{alloc|ALLOC}}`.
references:
  - https://github.com/hashicorp/nomad/issues/9916
  - https://github.com/hashicorp/nomad/issues/4256
tests:
  - fires: true
    log: |
      +0s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +20s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +30s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +50s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +60s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: false
    log: |
      +0s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +1s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +60s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
  - fires: true
    log: |
      +0s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +60s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +61s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +90s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +91s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
    status: unconfirmed
  - fires: false
    log: |
      +0s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +20s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +21s [INFO]  client.alloc_runner.task_runner: restarting task: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=cart reason="" delay=0s
      +22s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +90s [INFO]  agent: Deregistered service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
      +91s [INFO]  agent: Synced service: service=_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
---
id: consul-service-address-invalid
title: Consul refuses a service whose address is 0.0.0.0 or otherwise invalid
severity: critical
per: node
when: has("Invalid service address")
explains: [consul-sync-failed, consul-anti-entropy-failed, rpc-failed]
cause: >-
  A service must advertise an address that others can dial, and a wildcard such as 0.0.0.0 or :: is not one. The
  refused registration can hold up the agent's whole sync.
fix: >-
  Give the service a real IP address, or none so that it gets the node's. For Nomad's own services, set the
  `advertise` block. Then deregister the bad one from the agent.
tests:
  - fires: true
    log: |
      [ERROR] agent.anti_entropy: failed to sync remote state: error="rpc error making call: Invalid service address"
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart
---
id: consul-service-definition-invalid
title: Consul refuses a service or check definition
severity: critical
per: node
when: >-
  has("Invalid Service Meta", "Invalid check: ", "Invalid Weights: ", "Check is not valid",
  "refers to non-existent service", "Interval must be > 0 for", "TTL must be > 0 for", "Must provide service name",
  "Missing service name", "Duplicate service registration for") || (agent_start_error && has("Failed to register check",
  "Failed to register service") && !has("Scripts are disabled", "Invalid service address", "Permission denied"))
explains: [consul-sync-failed, agent-start-failed]
cause: >-
  The registration breaks one of Consul's rules, which the error names. Meta keys may hold only letters, digits, `-`
  and `_`, at most 64 pairs, with no `consul-` prefix. A check needs a type, an interval or a TTL, and a service that
  exists.
fix: >-
  Correct the `meta`, `weights` or `check` block in the job or the service's file, and register it again. A check of no
  known type is taken for a TTL check: since Consul 1.1, `script` is `args`.
tests:
  - fires: true
    log: |
      [WARN]  consul.sync: failed to update services in Consul: error="Unexpected response code: 400 (Invalid Service Meta: Couldn't load metadata pair ('team.name', 'shop'): Key contains invalid characters)"
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart
  - fires: true
    log: |
      ==> Error starting agent: Failed to register check 'disk': ServiceID "ledger" does not exist
---
id: consul-service-port-unresolved
title: Nomad cannot work out the address or port of a service or check
severity: critical
per: alloc
when: >-
  has("error parsing port label", "unable to get address for service", "error getting address for check",
  "port label not found", "cannot use address_mode=", "checks require an address")
capture:
  label: 'extract(text, `invalid port(?: label|:)? "([^"]+)"`)'
explains: [task-setup-failed, task-prestart-failed, task-alloc-unhealthy, task-never-healthy]
cause: >-
  The port {{label|label}} or the `address_mode` does not fit the allocation's network, so the service is not
  registered.
fix: >-
  Use a port label from the group's `network` block. A numeric port needs `address_mode = "alloc"` (a group service in
  bridge or CNI mode) or `"driver"` (a task service on a driver's network); checks have their own `address_mode` and
  `port`.
tests:
  - fires: true
    log: |
      Setup Failure: pre-run hook "group_services" failed: unable to get address for service "cart": invalid port "htp": port label not found
    captures: {label: htp}
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart
---
id: consul-check-failing
title: A Consul health check keeps failing
severity: warning
per: alloc
by: check
when: consul_check_failed && !sidecar_check_failed
capture:
  check: >-
    fields.check != "" ? fields.check : extract(text, `[Cc]heck ["']([^"']+)`)
# Longer than the minute for which Nomad retries a sidecar's bootstrap, so that the cause is known first.
for: 70s
# Consul syncs a check when its status changes, and logs no pass above DEBUG.
clear:
  - when: has("Synced check", "Deregistered check")
    capture:
      check: >-
        fields.check != "" ? fields.check : extract(text, `[Cc]heck ["']([^"']+)`)
  - when: has("Deregistered service")
explains: [task-alloc-unhealthy, task-never-healthy, task-check-restart, envoy-no-healthy-upstream,
  consul-service-reaped]
cause: >-
  The check {{check|in the evidence}} is critical: the service is not listening on that address and port, answers with
  an error, or is slower than the timeout. Consul takes the instance out of DNS and the mesh, and Nomad counts it
  unhealthy.
fix: >-
  Read the check's `Output` in the agent's `/v1/agent/checks`, and the task's log. Make the application bind the port
  that Nomad gave it (on 0.0.0.0 in bridge mode). Check the path, `address_mode` and `timeout`; a Connect service's
  check needs `expose = true`, and HTTPS `tls_server_name` or `tls_skip_verify`. A script must exit 0; 1 is a warning.
  If the task is gone, the check is a stale orphan: run `consul services deregister -id ID`.
references:
  - https://github.com/hashicorp/nomad/issues/1524
tests:
  - fires: true
    log: |
      +0s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +80s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
    status: active
  - fires: false
    log: |
      +0s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +5s [INFO]  agent: Synced check: check=_nomad-check-41d7
  - fires: true
    log: |
      +0s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +30s [INFO]  agent: Synced check: check=_nomad-check-90be
      +80s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
    status: active
    captures: {check: _nomad-check-41d7}
  - fires: false
    log: |
      [WARN] state.check: Check is now critical: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 provider=nomad check=ready service=cart status_code=404
  - fires: true
    log: |
      2017/03/04 08:12:40 [WARN] agent: Check 'disk' is now warning
  - fires: true
    log: |
      2015/03/04 08:12:40 [WARN] agent: http request failed 'http://10.4.0.7:81/up': Get http://10.4.0.7:81/up: EOF
  - fires: true
    log: |
          "Output": "dial tcp 10.4.0.17:24310: connect: connection refused",
  - fires: false
    log: |
          "Output": "TCP connect 10.4.0.17:24310: Success",
  - fires: false
    log: |
          "Output": "GET /items 200",
  - fires: true
    log: |
          "Output": "Get \"http://10.4.0.17:24310/up\": EOF",
---
id: consul-check-ttl-missed
title: A Consul TTL check was not updated in time
severity: warning
per: alloc
when: >-
  has("missed TTL, is now critical") || has("\"Output\": \"TTL expired", "\"Output\":\"TTL expired")
explains: [task-alloc-unhealthy, task-never-healthy, task-check-restart, consul-check-failing]
cause: >-
  Whatever reports this check has stopped, so Consul marked it critical. Nomad runs script checks itself and reports
  them as TTL checks: its client was down, could not exec in the task, or could not reach Consul.
fix: >-
  For a script check, look for `script_checks` errors in the Nomad client's log, and check the check's `task`. For an
  application's own heartbeat, check that it runs and that its token is valid, or lengthen the TTL. If several miss at
  once, the host or the agent stalled: check its CPU, memory and disk load.
references:
  - https://github.com/hashicorp/consul/issues/3852
tests:
  - fires: true
    log: |
      [WARN]  agent: Check missed TTL, is now critical: check=_nomad-check-41d7
  - fires: false
    log: |
      [DEBUG] agent: Check status updated: check=_nomad-check-41d7 status=passing
  - fires: true
    log: |
      "Output": "TTL expired (last output before timeout follows): ok",
---
id: consul-check-timed-out
title: A script check runs longer than its timeout
severity: warning
per: alloc
when: has("Timed out running check") || (has("check timed out") && has("script_check"))
for: 30s
explains: [consul-check-failing, task-alloc-unhealthy, task-never-healthy, task-check-restart]
cause: >-
  The command was killed at the check's `timeout`, and the check counts as critical. It hangs, or the task is short of
  CPU.
fix: Time the command inside the task (`nomad alloc exec`), and raise `timeout` or the task's CPU.
tests:
  - fires: true
    log: |
      [WARN]  agent: Timed out running check: check=disk timeout=30s
  - fires: false
    log: |
      [DEBUG] agent: Check status updated: check=disk status=passing
---
id: consul-script-check-update-failed
title: Nomad cannot report a script check's result, because Consul does not know the check
severity: warning
per: alloc
when: >-
  has("updating check failed", "/v1/agent/check/update/_nomad-", "/v1/agent/check/pass/_nomad-") && has("Unknown check",
  "does not have associated TTL")
for: 30s
clear:
  - when: has("updating check succeeded")
explains: [consul-check-ttl-missed]
cause: >-
  The TTL update names a check ID that is not registered. That is brief while a service registers. If it lasts,
  variable interpolation in the service or check changed the ID, or the Consul agent lost the check.
fix: >-
  Use literal values for the names and arguments of the service and its script check, or upgrade Nomad. Then restart
  the allocation, which registers the check again.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.task_runner.task_hook.script_checks: updating check failed: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=cart error="Unexpected response code: 404 (Unknown check ID \"_nomad-check-41d7\")"
  - fires: false
    log: |
      +0s [WARN]  client.alloc_runner.task_runner.task_hook.script_checks: updating check failed: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=cart error="Unexpected response code: 404 (Unknown check ID \"_nomad-check-41d7\")"
      +10s [INFO]  client.alloc_runner.task_runner.task_hook.script_checks: updating check succeeded: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=cart
---
id: consul-script-check-unsupported
title: The task's driver cannot run script checks
severity: warning
per: alloc
when: >-
  has("driver doesn't support script checks", "does not support script checks", "task driver does not support exec",
  "QEMU driver can't execute commands")
explains: [consul-check-ttl-missed, consul-check-failing, task-alloc-unhealthy, task-never-healthy,
  task-poststart-failed]
cause: A script check runs through the driver's exec capability, which this driver lacks, so the check never passes.
fix: >-
  Use an `http`, `tcp` or `grpc` check, or set the check's `task` to a task whose driver can exec, such as docker,
  exec or raw_exec.
tests:
  - fires: true
    log: |
      [DEBUG] client.alloc_runner.task_runner.task_hook.script_checks: driver doesn't support script checks: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=vm
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.script_checks: updating check succeeded: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=vm
  - fires: true
    log: 'Task hook failed: script_checks: task driver does not support exec'
---
id: consul-scripts-disabled
title: Consul refuses a script check, because scripts are disabled on the agent
severity: critical
per: node
when: has("Scripts are disabled on this agent")
explains: [agent-start-failed, consul-sync-failed]
cause: >-
  Script checks are off by default, since they run commands on the host. An agent with one in its configuration does
  not start.
fix: >-
  Set `enable_local_script_checks = true` and define the check in a local file. Avoid `enable_script_checks`, which
  lets anyone who can reach the API run commands.
tests:
  - fires: true
    log: |
      ==> Error starting agent: Failed to register check 'disk': Scripts are disabled on this agent; to enable, configure 'enable_script_checks' or 'enable_local_script_checks' to true
  - fires: false
    log: |
      enable_local_script_checks = true
---
id: consul-value-too-large
title: Consul refuses a KV value or transaction as too large
severity: warning
per: cluster
when: >-
  has("too large, max size: ") || (has("Value for key ") && has("is too large (")) ||
  (has("Value exceeds") && has("byte limit")) || has("Transaction contains too many operations")
cause: >-
  A KV value may be 512 KB by default, and a transaction has limits on its size and its operations, because all of it
  goes through Raft. The write was not made.
fix: >-
  Split or compress the value, or keep it in object storage. `limits.kv_max_value_size` and `txn_max_req_len` can be
  raised on all agents, at a risk to the leader's stability.
tests:
  - fires: true
    log: |
      Error! Failed writing data: Unexpected response code: 413 (Request body(901120 bytes) too large, max size: 524288 bytes.)
  - fires: false
    log: |
      Success! Data written to: shop/config
  - fires: true
    log: |
      Failed request: Value for key "shop/state" is too large (601220 > 524288 bytes)
---
id: consul-service-reaped
title: Consul removed a service whose check stayed critical
severity: warning
per: alloc
when: has("deregistered service with critical health", "critical for too long; deregistered service")
explains: [envoy-no-healthy-upstream]
cause: >-
  The check has `deregister_critical_service_after`, and failed for that long. The instance does not come back when it
  recovers, unless its owner registers it again.
fix: >-
  Mend the failing check and register the service again. Keep the timeout well above the longest outage that the service
  should survive.
tests:
  - fires: true
    log: |
      [INFO]  agent: Check for service has been critical for too long; deregistered service: service=cart check=service:cart
  - fires: false
    log: |
      [INFO]  agent: Deregistered service: service=cart
  - fires: true
    log: |
      [INFO]  agent: deregistered service with critical health due to exceeding health check's 'deregister_critical_service_after' timeout: service=cart check=service:cart timeout=1m0s
---
id: consul-check-not-runnable
title: Consul cannot run a script check's command
severity: warning
per: node
when: >-
  has("Check failed to invoke", "Check failed to setup") || (has("Output: \"", "\"Output\": \"", "\"Output\":\"") &&
  extract(text, `Output"?: ?"[^"]*(command not found|sh: [^"]*: not found|executable file not found|fork/exec )`) != ""
  && !has("HTTP GET ")) || (has("agent: Check ") && has("failed to invoke"))
explains: [consul-check-failing]
cause: >-
  The program in the check's `args` is missing, or the agent's user may not execute it, so the check is critical
  whatever the service does.
fix: >-
  Install it where the agent runs. Use an absolute path, with each argument as its own list item, and try it as the
  agent's user. `args` is not run through a shell.
references:
  - https://github.com/hashicorp/consul/issues/1546
tests:
  - fires: true
    log: |
      [ERROR] agent: Check failed to invoke: check=disk error="fork/exec /usr/local/bin/check-disk: no such file or directory"
  - fires: false
    log: |
      [WARN]  agent: Check is now critical: check=disk
  - fires: true
    log: |
      "Output": "/bin/sh: 1: check-queue: not found",
  - fires: false
    log: |
      "Output": "HTTP GET http://10.4.0.17:24310/up: 200 OK Output: sh: git: not found",
---
id: consul-watched-check-missing
title: A check that Nomad watches for check_restart is not registered
severity: warning
per: node
when: has("watched check not found")
for: 1m
cause: >-
  Nomad polls the status of each check that has `check_restart`, and this one is absent after its grace period. Its
  registration failed or was removed, so the task is not restarted when it fails.
fix: >-
  Look for `consul.sync` errors in this log. Check that the client has its own Consul agent, and that Nomad's token may
  read the service.
tests:
  - fires: true
    log: |
      [WARN]  watch.checks: watched check not found: check_id=_nomad-check-41d7
  - fires: false
    log: |
      [INFO]  agent: Synced check: check=_nomad-check-41d7
---
# Consul syncs a check each time that its status changes, so six syncs are three rounds.
id: consul-check-flapping
title: A Consul health check flaps between passing and failing
severity: warning
per: alloc
by: check
within: 10m
signals:
  failed:
    when: consul_check_failed
    capture:
      check: >-
        fields.check != "" ? fields.check : extract(text, `[Cc]heck ["']([^"']+)`)
  changed:
    when: has("Synced check")
    capture:
      check: >-
        fields.check != "" ? fields.check : extract(text, `[Cc]heck ["']([^"']+)`)
    context: true
fire: failed >= 3 && changed >= 6
suspect: "false"
clear:
  - when: has("Deregistered service")
explains: [consul-check-failing, connect-sidecar-check-refused, template-restart-loop]
cause: >-
  The check {{check|in the evidence}} has turned critical and recovered at least three times in ten minutes. The service
  stalls or is overloaded at times, or answers close to the timeout. Each change moves the instance out of DNS and the
  mesh and back, and renders the templates that watch it again.
fix: >-
  Read the check's `Output` in the agent's `/v1/agent/checks` while it fails, and the task's log and CPU use at those
  times. Raise the check's `timeout`, or damp it with `failures_before_critical` and `success_before_passing`.
tests:
  - fires: true
    log: |
      +0s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +0s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +15s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +30s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +30s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +45s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +60s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +60s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +75s [INFO]  agent: Synced check: check=_nomad-check-41d7
    status: active
  - fires: false
    log: |
      +0s [WARN]  agent: Check is now critical: check=_nomad-check-41d7
      +0s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +15s [INFO]  agent: Synced check: check=_nomad-check-41d7
      +30s [WARN]  agent: Check is now critical: check=_nomad-check-90be
      +30s [INFO]  agent: Synced check: check=_nomad-check-90be
      +45s [INFO]  agent: Synced check: check=_nomad-check-90be
      +60s [WARN]  agent: Check is now critical: check=_nomad-check-c3f2
      +60s [INFO]  agent: Synced check: check=_nomad-check-c3f2
      +75s [INFO]  agent: Synced check: check=_nomad-check-c3f2
---
id: consul-catalog-entry-missing
title: Consul's catalog lacks the node or service that a write refers to
severity: warning
per: node
when: >-
  (has("Missing service registration", "Missing node registration") || (has("rpc error making call: Unknown service",
  "rpc error making call: Unknown check", "rpc error: Unknown service", "rpc error: Unknown check") &&
  !has("update services in Consul"))) && !(has("Catalog.Deregister") && has("Unknown check"))
for: 1m
explains: [consul-anti-entropy-failed, rpc-failed]
cause: >-
  A check, service or session is written for a service or node that the servers do not have. The agent's local state and
  the catalog disagree, or the request names the wrong ID.
fix: >-
  Just after an agent starts, wait until its node is synced, and retry. Otherwise register the service or node first,
  and use its ID, not its name, as `ServiceID`. Deregister an orphaned check on its agent
  (`/v1/agent/check/deregister/ID`). Check that node names are unique and that the agent's token may register both.
references:
  - https://github.com/hashicorp/consul/issues/819
  - https://github.com/hashicorp/consul/issues/982
  - https://github.com/hashicorp/consul/issues/3841
tests:
  - fires: true
    log: |
      [WARN]  agent.fsm: EnsureRegistration failed: error="failed inserting check: Missing service registration"
  - fires: true
    log: |
      [ERR] agent: failed to sync changes: rpc error making call: Unknown service 'cart-2'
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart-2
  - fires: false
    log: |
      [ERR] consul: "Catalog.Deregister" RPC failed to server 10.4.0.2:8300: rpc error making call: Unknown check 'service:ledger-1'
---
id: consul-ttl-check-unknown
title: An application updates a TTL check that its Consul agent does not have
severity: warning
per: node
when: >-
  (has("does not have associated TTL") || (has("Unknown check") && has("/v1/agent/check/update/",
  "/v1/agent/check/pass/", "statusContent", "unable to talk with Consul backend"))) && !has("updating check failed",
  "_nomad-")
for: 30s
explains: [consul-check-ttl-missed]
cause: >-
  A check lives on the one agent that it was registered with. This agent never had it, lost it in a restart, removed it
  as critical, or knows it as another type than TTL.
fix: >-
  Send the registration and the heartbeats to the same local agent, not through a load balancer, and register again on
  this error. Compare the ID with `/v1/agent/checks`: a service's check is `service:SERVICE_ID`.
tests:
  - fires: true
    log: |
      [ERR] http: Request PUT /v1/agent/check/pass/service:cart-2, error: CheckID "service:cart-2" does not have associated TTL
  - fires: false
    log: |
      [DEBUG] agent: Check status updated: check=service:cart-2 status=passing
  - fires: true
    log: |
      [WARN]  service_registration.consul: check unable to talk with Consul backend: error="Unexpected response code: 404 (Unknown check ID \"vault:10.4.0.7:8200:vault-sealed-check\")"
---
id: consul-service-unknown
title: A request names a service or check that this Consul agent does not have
severity: warning
per: node
fallback: true
when: >-
  (has("Ensure that the service ID is passed", "Ensure that the check ID is passed") || (has("ServiceID ") &&
  has("does not exist") && has("Unexpected response code", "/v1/agent/check/register"))) && !has("_nomad-",
  "update services in Consul", "Failed to deregister service")
for: 30s
cause: The `/v1/agent` endpoints know only what was registered with this agent, and go by ID, not by name.
fix: >-
  Take the ID from `/v1/agent/services` or `/v1/agent/checks`, and send the request to the agent that registered it. For
  a node that is gone, or a service with no agent, use `/v1/catalog`.
references:
  - https://github.com/hashicorp/consul/pull/10894
tests:
  - fires: true
    log: |
      Unknown service ID "cart". Ensure that the service ID is passed, not the service name.
  - fires: true
    log: |
      Unexpected response code: 404 (ServiceID "cart" does not exist)
  - fires: false
    log: |
      [INFO]  agent: Deregistered service: service=cart
---
id: consul-check-grpc-unimplemented
title: A gRPC service does not answer the standard health check
severity: warning
per: alloc
when: >-
  has("unknown service grpc.health.v1.Health")
explains: [consul-check-failing]
cause: >-
  A gRPC check calls `grpc.health.v1.Health/Check`, and the server on that port does not implement it. The text after
  the slash, or `grpc_service`, is only an argument of that call.
fix: >-
  Register the standard health service, in package `grpc.health.v1`, in the application. Or use a `tcp` or `http` check.
references:
  - https://github.com/hashicorp/consul/issues/3959
tests:
  - fires: true
    log: |
      "Output": "rpc error: code = Unimplemented desc = unknown service grpc.health.v1.Health",
  - fires: false
    log: |
      "Output": "gRPC check 10.4.0.17:9090: success",
---
id: consul-node-check-critical
title: A Consul node's serfHealth check is critical
severity: warning
per: node
when: >-
  has("Agent not live or unreachable")
fallback: true
# So that the gossip lines that show why the node failed lead the report.
for: 1m
cause: >-
  Gossip has marked the node as failed, so all its services are out of DNS and the mesh. Its agent is down or starved of
  CPU, or UDP or TCP on port 8301 is blocked.
fix: >-
  Check `consul members` and that agent's log. Open port 8301 for TCP and UDP in both directions, and check
  `advertise_addr`. Remove a node that is gone for good with `consul force-leave -prune NAME`.
references:
  - https://github.com/hashicorp/consul/issues/1133
tests:
  - fires: true
    log: |
      "Output": "Agent not live or unreachable",
  - fires: false
    log: |
      "Output": "Agent alive and reachable",
