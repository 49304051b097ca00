# What all drivers share: their config, their health, and the plugin processes behind them.
id: driver-config-invalid
title: A task's driver config is invalid
severity: critical
per: alloc
when: >-
  (has("failed to decode driver config", "failed driver config validation", "failed to decode driver task config") ||
  (has("failed to parse config") && has("Failed Validation", "running driver failed", "Driver Failure", "Invalid label",
  "Unknown variable", "No argument or block type is named")) || (event == "Failed Validation" && has("argument",
  "attribute", "variable"))) && !has("failed to identify user", "is disallowed", "parsing plugin configurations",
  "plugin loader", "Root value must be object")
capture:
  key: extract(text, `(?:is named|argument named|variable named|The argument) "([^"]+)"`)
explains: [task-driver-failure, task-validation-failed]
cause: >-
  The `config` block is checked against the driver's schema only on the client, so the job was accepted and fails here.
  {{key|A key}} is unknown to this driver or version, is missing, has the wrong type, or uses a variable that is not
  set.
fix: >-
  Correct the argument that the error names, by the driver's documentation for the client's Nomad version. Blocks such
  as `env` and `resources` belong beside `config`, not in it. Write a `${VAR}` that is meant for a shell as `$VAR`.
tests:
  - fires: true
    log: 'Failed Validation: 2 errors occurred: * failed to parse config: * Invalid label: No argument or block type is named "imagee".'
    captures: {key: imagee}
  - fires: false
    files:
      alloc/8d31511e-5244-0985-48ba-9d3b14e45333/alloc/logs/ledger.stderr.0: |
        failed to parse config: line 3
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=9f6fd95b-8052-48b0-87f0-4f3039e2c4dc task=cart error="failed driver config validation: failed to identify user \"cart\": user: unknown user cart"'
---
id: driver-config-missing
title: A task has no config block
severity: critical
per: alloc
when: >-
  has("Root value must be object") && (has("failed to parse config") || text startsWith "* Root value") &&
  !has("parsing plugin configurations", "plugin loader")
explains: [task-driver-failure, task-validation-failed]
cause: >-
  The task names a driver but gives it no `config`. The servers accept such a job, and the client then finds nothing
  where it expects the driver's settings.
fix: >-
  Add a `config` block to the task, with at least `image` for Docker or `command` for `exec` and `raw_exec`. In a job
  sent as JSON, that is the task's `Config` object.
references:
  - https://github.com/hashicorp/nomad/issues/9497
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Failed Validation" msg="2 errors occurred: * failed to parse config: * Root value must be object" failed=false
  - fires: true
    log: |
      2 errors occurred:
      	* failed to parse config:
      	* Root value must be object
  - fires: false
    log: |
      Error parsing job file from ledger.json: ledger.json:1,1-2: Root value must be object
---
id: driver-capability-not-allowed
title: A task asks for Linux capabilities that the driver does not allow
severity: critical
per: alloc
when: >-
  has("driver does not allow the following capabilities", "doesn't have the following caps",
  "configured with capabilities not supported by system")
capture:
  caps: 'extract(text, `following cap[^:\n]*: ([\w, ]+)`)'
explains: [task-driver-failure, exec-launch-failed, docker-setting-rejected]
cause: The task's `cap_add` asks for {{caps|capabilities}} beyond the `allow_caps` list in the client's plugin config.
fix: >-
  Add them to `allow_caps` in the docker, exec or java plugin block and restart the client. The setting replaces the
  default list, so repeat the defaults. Or remove them from `cap_add`.
tests:
  - fires: true
    log: 'Driver Failure: driver does not allow the following capabilities: net_admin, sys_time'
    captures: {caps: "net_admin, sys_time"}
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: configured capabilities: driver=docker cap_add=chown'
---
id: driver-unhealthy
title: The {{driver|task}} driver is unhealthy on a node
severity: warning
per: node
fallback: true
when: >-
  (has("driver health state has changed") && fields.current == "unhealthy") || (logger == "state.node" &&
  has("driver is unhealthy"))
capture:
  driver: fields.driver
sticky: true
clear: {when: 'has("driver health state has changed") && fields.current == "healthy"'}
explains: [task-driver-failure, placement-failed]
cause: >-
  The driver's periodic fingerprint failed, so the scheduler places none of its tasks on this node. The description in
  the evidence is the driver's own reason.
fix: >-
  `nomad node status -verbose` shows each driver's state and message. Check the daemon or binary behind it; the driver
  recovers by itself when that answers.
tests:
  - fires: true
    log: '[INFO]  client.driver_mgr: driver health state has changed: driver=virt previous=healthy current=unhealthy description="libvirt is not answering"'
  - fires: false
    log: '[INFO]  client.driver_mgr: driver health state has changed: driver=virt previous=undetected current=healthy description=Healthy'
---
id: plugin-start-failed
title: A plugin or helper process of the client does not start
severity: critical
per: node
when: >-
  has("Unrecognized remote plugin message", "timeout while waiting for plugin to start",
  "plugin exited before we could connect", "dispensing initial plugin failed", "failed to dispense driver",
  "failed to fingerprint plugin", "dispensing plugin failed", "plugin init error", "plugin tls init") && source not in
  ["vault", "task"] && !has("incompatible API version")
explains: [exec-launch-failed, task-logmon-start-failed, docker-logger-failed, plugin-exited, task-driver-failure,
  placement-failed]
cause: >-
  Nomad starts logmon, executors and external drivers as plugin processes, and this one exited or stayed silent before
  its handshake. The nomad binary was replaced under the running agent, the plugin is for another platform or lacks a
  library, or the host is starved of memory, CPU or I/O.
fix: >-
  Restart the agent if its binary was upgraded. Keep only Nomad plugins in `plugin_dir`, where every executable is run;
  CNI plugins belong in `cni_path`. Run an external plugin's binary by hand to see its error, and check load and
  `journalctl -k`. Plugins also need a writable temporary directory with a short path for their sockets.
references:
  - https://github.com/NixOS/nixpkgs/issues/247218
tests:
  - fires: true
    log: 'Driver Failure: failed to create executor: error creating rpc client for executor plugin: timeout while waiting for plugin to start'
  - fires: false
    log: '[DEBUG] client.driver_mgr.exec.executor: waiting for RPC address: alloc_id=df0b633b-2436-c21d-bb26-8e8fe5455191 plugin=/usr/bin/nomad'
  - fires: true
    log: '[ERROR] client.device_mgr: dispensing plugin failed: plugin=usb error="exit status 2"'
---
id: plugin-version-mismatch
title: A plugin was built for another version of Nomad's plugin API
severity: critical
per: node
when: >-
  has("incompatible API version with plugin", "supported API versions for plugin and Nomad do not overlap",
  "supported API versions for the plugin and Nomad do not overlap") && source != "vault"
explains: [plugin-start-failed, task-driver-failure, placement-failed]
cause: >-
  The plugin and the agent share no protocol version, so the driver is not loaded and its jobs are filtered out with
  "missing drivers".
fix: >-
  Install a release of the plugin that is built for this Nomad version, remove old binaries from `plugin_dir`, and
  restart the client.
tests:
  - fires: true
    log: '[ERROR] agent.plugin_loader: failed to fingerprint plugin: plugin=/opt/nomad/plugins/lxc error="Incompatible API version with plugin. Plugin version: 1, Client versions: [2]"'
  - fires: false
    log: '[INFO]  agent: detected plugin: name=exec type=driver plugin_version=0.1.0'
---
id: plugin-executor-unimplemented
title: A third-party driver cannot talk to its executor
severity: critical
per: node
when: has("unknown service hashicorp.nomad.plugins.executor")
explains: [exec-launch-failed]
cause: >-
  The driver starts its own binary again as an executor, and that process served the driver plugin in place of the
  executor service. The plugin was built wrongly, or against a Nomad library that does not match its code.
fix: >-
  Upgrade the driver plugin, or rebuild it against a Nomad version that it supports, with the `executor` subcommand
  handled before `plugins.Serve`. Report it to the plugin's maintainers.
tests:
  - fires: true
    log: 'Driver Failure: failed to launch command with executor: rpc error: code = Unimplemented desc = unknown service hashicorp.nomad.plugins.executor.proto.Executor'
  - fires: false
    log: 'Driver Failure: failed to launch command with executor: rpc error: code = Unavailable desc = EOF'
---
id: plugin-not-loaded
title: A plugin in plugin_dir was skipped
severity: warning
per: node
when: >-
  has("plugin not referenced in the agent configuration file, loading skipped",
  "skipping un-executable file in plugin folder")
for: 10s
explains: [placement-failed]
cause: >-
  Nomad loads an external plugin only if its file is executable and, in current versions, the agent's config has a
  `plugin` block of the same name. Jobs that need this one are filtered out with "missing drivers".
fix: >-
  Run `chmod +x` on the file, add `plugin "FILE_NAME" {}` to the client's config, and restart it. Remove files that are
  not plugins from `plugin_dir`.
tests:
  - fires: true
    log: '[WARN]  agent.plugin_loader: plugin not referenced in the agent configuration file, loading skipped: plugin=nomad-driver-podman'
  - fires: false
    log: '[WARN]  agent.plugin_loader: skipping external plugins since plugin_dir doesn''t exist: plugin_dir=/opt/nomad/plugins'
---
id: plugin-panic
title: A driver plugin or helper process panicked
severity: critical
per: node
when: >-
  has("panic: ", "fatal error: ") && (logger startsWith "client.driver_mgr" || logger startsWith "client.device_mgr" ||
  logger contains "logmon" || has("plugin.nomad: panic"))
explains: [plugin-exited, plugin-start-failed, exec-executor-died, exec-launch-failed, docker-logger-failed,
  task-logmon-start-failed]
cause: >-
  A plugin process (a driver, an executor or logmon) crashed with a Go panic, and the agent relayed its stack trace line
  by line. This is a bug in the plugin or in Nomad, set off by some task's config or state.
fix: >-
  Upgrade Nomad or the plugin, and search its changelog for the first function in the trace. To report it, capture the
  whole trace with `nomad monitor -log-level=DEBUG`, along with the job that sets it off.
tests:
  - fires: true
    log: '[DEBUG] client.driver_mgr.nomad-driver-podman: panic: runtime error: invalid memory address or nil pointer dereference: driver=podman'
  - fires: false
    log: 'panic: runtime error: index out of range [2] with length 2'
---
id: plugin-exited
title: A driver plugin exited unexpectedly
severity: warning
per: node
when: >-
  has("driver after it exited unexpectedly", "after driver exited unexpectedly",
  "received fingerprint error from driver", "failed to receive task events, retrying", "error fingerprinting driver") &&
  !has("context canceled")
unless: {when: agent_stopping, within: 1m}
explains: [task-driver-failure, driver-unhealthy, task-exited-nonzero, task-kill-failed]
cause: >-
  The agent lost its connection to a driver plugin, which crashed or was killed. Nomad starts it again and reattaches
  its tasks; meanwhile the driver is unhealthy and tasks can fail.
fix: >-
  Look for the plugin's panic just before this in the client's log (it is relayed at DEBUG), and for an OOM kill in
  `journalctl -k`. Upgrade the plugin if it recurs.
tests:
  - fires: true
    log: '[WARN]  client.driver_mgr: received fingerprint error from driver: driver=podman error="plugin is shut down"'
  - fires: false
    log: '[INFO]  client.driver_mgr.exec.executor: plugin process exited: alloc_id=45a87d55-ab73-dcc2-7320-4e472f704ae6 plugin=/usr/bin/nomad id=4411'
  - fires: true
    log: '[WARN]  client.driver_mgr: error fingerprinting driver: driver=podman error="plugin is shut down" retry=2'
---
id: plugin-nomad-binary-gone
title: The running agent's binary was removed or replaced
severity: critical
per: node
when: >-
  has("unable to find the nomad binary") || (has("fork/exec ") && has("no such file or directory") && text matches
  `fork/exec \S*/nomad(?: \(deleted\)|;\w+)?: no such`)
explains: [exec-launch-failed, task-logmon-start-failed, docker-logger-failed, plugin-start-failed,
  artifact-download-failed]
cause: >-
  The client starts its own binary again for each executor, log collector and artifact download, and that file is gone
  from its path. An upgrade or a clean-up removed it under the running agent, so no new task starts on the node.
fix: Put the binary back or finish the upgrade, and restart the agent. Running tasks survive the restart.
references:
  - https://github.com/hashicorp/nomad/issues/14079
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=e4c5868d-e084-423b-9ce7-0d62e6c57290 task=cart error="failed to create executor: fork/exec /opt/nomad-1.9/nomad: no such file or directory"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=3d3582c4-c76e-4cb2-b6ed-83148b62c958 task=cart error="failed to launch command with executor: fork/exec /opt/cart/run: no such file or directory"'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Task hook failed" msg="logmon: fork/exec /usr/bin/nomad;65a1c3f0: no such file or directory" failed=false
---
id: plugin-config-invalid
title: A plugin block in the agent's config is invalid
severity: critical
per: node
when: >-
  has("parsing plugin configurations failed", "setting config on plugin failed", "setting config for plugin",
  "configuration not allowed but config passed") && level not in ["debug", "trace"]
capture:
  key: extract(text, `(?:is named|argument named) "([^"]+)"`)
explains: [agent-start-failed, agent-service-failed, plugin-start-failed]
cause: >-
  The agent checks each `plugin` block against that plugin's own schema as it starts, and exits if one is rejected.
  {{key|An argument}} is unknown to this version, has the wrong type or value, or is outside the `config` block.
fix: >-
  Correct the argument in `plugin "NAME" { config { … } }` by the driver's documentation, and start the agent again.
  Options of a task's `config` do not belong there.
tests:
  - fires: true
    log: '==> Error starting agent: failed to create plugin loader: parsing plugin configurations failed: No argument or block type is named "volume".'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=e0d210ae-d423-4d08-bf04-1c751a4bf02b task=cart error="failed to decode driver config: bad type"'
---
id: driver-not-on-client
title: A client was given a task whose driver it does not have
severity: critical
per: alloc
when: >-
  has("driver not found") && has("creating runner for task", "failed to create driver", "error restoring alloc",
  "running driver failed")
explains: [task-restore-failed, task-alloc-rejected, task-driver-failure]
cause: >-
  The allocation needs a task driver that this agent has not loaded. The plugin was removed, renamed or put on
  `driver.denylist` after the allocation was placed, or it failed to start.
fix: >-
  Compare `nomad node status -verbose` with the files in `plugin_dir` and the client's `plugin` blocks, and restart the
  agent. Drain a node before you take a driver from it.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: failed to create driver: alloc_id=c3a58aae-aa43-4345-a62b-7884f4203e28 task=cart error="driver not found"'
  - fires: false
    log: 'sql: driver not found'
---
id: driver-fingerprint-slow
title: A client's plugins were too slow to report at start
severity: warning
per: node
when: >-
  has("timeout waiting for plugin manager to be ready", "failed to batch initial fingerprint")
for: 1m
explains: [placement-failed, task-restore-failed]
cause: >-
  A driver or device plugin did not finish its first fingerprint in time, so the node registered without it. Usually the
  daemon behind it, such as Docker, hangs or is still starting.
fix: >-
  See which driver is missing in `nomad node status -verbose`, and whether `docker info` answers. Order Nomad's unit
  after that daemon. The driver is added when it reports.
tests:
  - fires: true
    log: '[WARN]  client.plugin: timeout waiting for plugin manager to be ready: plugin-type=driver'
  - fires: false
    log: '[DEBUG] client.plugin: finished plugin manager initial fingerprint: plugin-type=driver'
  - fires: true
    log: '[WARN]  client: failed to batch initial fingerprint updates, switching to incremental updates'
---
id: plugin-nvml-unavailable
title: NVIDIA's management library cannot be used on a node
severity: critical
per: node
when: >-
  has("Failed to initialize NVML", "undefined symbol: nvml", "could not load NVML library",
  "unable to initialize Nvidia driver") && !has("nvidia-container-cli") && level not in ["debug", "trace"]
task_output: true
explains: [task-exited-nonzero, task-device-reserve-failed, placement-failed, agent-service-failed,
  plugin-device-failed]
cause: >-
  NVML, through which the device plugin and GPU programs reach the driver, did not load. The driver is missing or too
  old, it was upgraded without a reboot, or the task's cgroup denies it the GPU's device files.
fix: >-
  Run `nvidia-smi` on the node, and upgrade the driver or reboot if it fails. If it fails only in a task, request the
  GPU with a `device "nvidia/gpu"` block and use a driver that passes devices on, such as docker.
tests:
  - fires: true
    log: 'Failed to initialize NVML: Unknown Error'
  - fires: false
    log: '[DEBUG] client.device_mgr: exiting since there are no device plugins'
---
id: plugin-device-failed
title: A device plugin stopped reporting its devices
severity: warning
per: node
when: >-
  has("device_mgr: ") && has("plugin exited unexpectedly", "fingerprinting returned an error",
  "returned devices failed fingerprinting", "device_mgr: fingerprinting failed", "stats returned an error",
  "stats collection failed") && !has("context canceled", "fingerprinting is not enabled")
capture:
  error: fields.error
fallback: true
unless: {when: agent_stopping, per: node, within: 1m}
explains: [placement-device-missing, task-device-reserve-failed]
cause: >-
  The plugin crashed, or failed to list its devices or their statistics: {{error|see the evidence}}. Nomad restarts a
  plugin that crashed. After a fingerprint error it withdraws the devices until the agent restarts.
fix: >-
  Check the device with its vendor's tool, such as `nvidia-smi`, and that the kernel driver and its libraries have the
  same version. Then restart the client.
tests:
  - fires: true
    log: '[ERROR] client.device_mgr: fingerprinting returned an error: plugin=usb error="bus reset"'
  - fires: false
    log: '[DEBUG] client.device_mgr: exiting since there are no device plugins'
---
id: plugin-script-unusable
title: A host volume or secrets plugin was not loaded
severity: warning
per: node
when: >-
  has("secrets plugin failed fingerprint", "error finding secrets plugins") || has("error getting plugin",
  "error finding plugins") && has("fingerprint_mgr") && level == "warn"
capture:
  error: fields.error
fallback: true
explains: [placement-secrets-provider-missing, volume-create-failed]
cause: >-
  The client runs each file in the plugin folder with the argument `fingerprint`. It could not read the folder, or the
  call failed, so the node does not offer that plugin: {{error|see the evidence}}
fix: >-
  Run the file with `fingerprint` as the agent's user: it must be executable, exit 0 at once and print JSON with its
  version. Then send the agent SIGHUP.
tests:
  - fires: true
    log: '[ERROR] client.fingerprint_mgr.secrets_plugins: secrets plugin failed fingerprint: plugin=keychain error="exit status 127"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.host_volume_plugins: detected plugin built-in: plugin_id=mkdir'
