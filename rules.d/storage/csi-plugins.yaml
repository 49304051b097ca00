id: csi-plugin-probe-failed
title: A CSI plugin does not answer on its socket
severity: critical
per: alloc
when: >-
  has("CSI plugin failed probe", "CSI plugin did not become healthy", "CSI plugin failed to register",
  "timeout while connecting to gRPC socket", "failed to stat socket", "ing task because plugin failed")
explains: [csi-plugin-unavailable, csi-plugin-not-ready, task-crash-loop, task-not-restarting, task-alloc-unhealthy]
stderr: true
cause: >-
  Nomad probes `csi.sock` in the plugin's `mount_dir`, and stops the task when no healthy answer comes within
  `health_timeout` (30 seconds). The plugin listens elsewhere, has crashed, or starts slowly.
fix: >-
  Make the plugin's endpoint `unix://MOUNT_DIR/csi.sock`, with `mount_dir` from its `csi_plugin` block. Read `nomad
  alloc logs -stderr {{alloc|ALLOC}}` for bad credentials or arguments. Raise `health_timeout` for a slow start.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type=Killing msg="Error: CSI plugin failed probe: timeout while connecting to gRPC socket: failed to stat socket" failed=true
    allocs: [7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35]
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Plugin became healthy" msg="plugin: disks" failed=false
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.csi_plugin_supervisor: restarting task because plugin failed: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 task=plugin error="not ready"'
---
id: csi-plugin-unhealthy
title: A running CSI plugin became unhealthy
severity: warning
per: alloc
when: has("Plugin became unhealthy", "CSI plugin fingerprinting failed")
for: 1m
sticky: true
fallback: true
clear: {when: 'has("Plugin became healthy", "Sent interrupt")'}
explains: [csi-plugin-unavailable, csi-plugin-not-ready]
cause: The plugin stopped answering its probe, so no volume of it can be attached, mounted or released here.
fix: >-
  Read `nomad alloc logs -stderr {{alloc|ALLOC}}`, and check that the plugin reaches its storage backend. Restart its
  allocation if it hangs.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Plugin became unhealthy" msg="error: failed to probe plugin: context deadline exceeded" failed=false
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Plugin became unhealthy" msg="error: failed to probe plugin: context deadline exceeded" failed=false
      +30s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Plugin became healthy" msg="plugin: disks" failed=false
---
id: csi-plugin-not-ready
title: A volume's CSI plugin is not running
severity: critical
per: alloc
when: >-
  has("for type csi-node not found", "for type csi-controller not found", "no storage node plugins found",
  "has not fingerprinted on this client", "no healthy controllers for CSI plugin", "no CSI plugin named",
  "failed to find clients running controller plugin", "failed to find instances of controller plugin",
  "failed to find storage provider info") || has("did not become ready") && has("csi-") || has("csi_hook") &&
  has("failed: Plugin not found", "error: plugin not found: ")
explains: [csi-mount-failed, csi-unmount-failed, csi-claim-release-failed]
cause: >-
  The request needs the volume's node plugin on this client, or a healthy controller, and none is registered. After a
  reboot, allocations can come back before their plugin does.
fix: >-
  Run `nomad plugin status -verbose PLUGIN`, and check that the volume's `plugin_id` is the `id` of the `csi_plugin`
  block. Run the node plugin as a system job on every client, and read its allocation's log if it is not healthy. Then
  reschedule the allocation.
references:
  - https://github.com/hashicorp/nomad/issues/7200
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: plugin disks for type csi-node not found" failed=true
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.runner_hook.csi_hook: found CSI plugin: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 type=csi-node name=disks
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: Plugin not found" failed=false
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: claiming volumes: could not claim volume books: rpc error: plugin not found: nas" failed=false
---
id: csi-plugin-in-use
title: A CSI plugin cannot be removed while volumes use it
severity: warning
per: cluster
when: has("plugin in use") && has("csi", "plugin GC")
cause: >-
  Garbage collection tries to delete a plugin that has no instances left, but volumes are still registered with it.
fix: >-
  Run the plugin's job again if the volumes are needed. Otherwise list them with `nomad volume status` and remove them
  with `nomad volume deregister`.
tests:
  - fires: true
    log: |
      [ERROR] nomad.fsm: DeleteCSIPlugin failed: error="plugin in use"
  - fires: false
    log: |
      [DEBUG] core.sched: CSI plugin GC scanning before cutoff index: index=12
---
id: csi-plugin-connection-lost
title: A CSI plugin went away during a call
severity: critical
per: alloc
when: >-
  has("csi_hook", "CSI.Controller", "CSI.Node") && has("code = Unavailable") && has("EOF", "transport",
  "connection refused", "connection reset")
explains: [csi-node-mount-failed, csi-controller-failed]
cause: >-
  The connection to the plugin's socket broke while it handled a volume. The plugin crashed, was killed for its memory
  use, or was restarting.
fix: >-
  Find its allocation with `nomad plugin status PLUGIN`, and read its task events and `nomad alloc logs -stderr`. Give
  it more `memory` if it was OOM killed. Then reschedule the allocation that needs the volume.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Unavailable desc = transport is closing" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = map failed" failed=true
---
id: csi-plugin-call-failed
title: A CSI plugin logs that it failed a request
severity: warning
per: alloc
when: >-
  has("GRPC error") && has("rpc error: code = ") && !has("code = Unimplemented", "code = NotFound", "code = Aborted",
  "code = Canceled")
fallback: true
task_output: true
for: 1m
capture:
  reason: extract(text, `desc = ([^\n"]{1,160})`)
cause: >-
  The plugin's own log has the storage provider's reason for a failed create, attach, mount or detach: {{reason|see the
  evidence}}. Nomad retries some of these calls.
fix: >-
  Find the volume in the lines before it, and compare `nomad volume status VOLUME` with its state at the provider.
  `FailedPrecondition` on an attach means that another node has it: detach it there. Otherwise check the plugin's
  credentials and the volume's `external_id`.
tests:
  - fires: true
    log: 'E0305 10:00:00.000000       1 driver.go:120] GRPC error: rpc error: code = Internal desc = could not attach the disk'
    status: unconfirmed
  - fires: false
    log: 'E0305 10:00:00.000000       1 driver.go:120] GRPC error: rpc error: code = Unimplemented desc = no snapshots'
---
id: csi-plugin-empty-answer
title: A CSI plugin answered with neither a result nor an error
severity: warning
per: node
when: >-
  has("this is a bug in the plugin and should be reported")
explains: [csi-controller-failed, volume-command-failed]
cause: >-
  The CSI specification requires one or the other, so Nomad fails the volume operation. The storage may have been
  created or changed all the same.
fix: >-
  Check the volume at the storage provider before you retry. Upgrade the plugin, or report it to its authors.
tests:
  - fires: true
    log: '[WARN]  client: plugin did not return error or volume; this is a bug in the plugin and should be reported to the plugin author'
  - fires: false
    log: '[INFO]  client: volume published'
---
id: csi-plugin-cleanup-failed
title: A stopped CSI plugin was not fully removed from its client
severity: warning
per: node
when: >-
  has("failed to deregister csi plugin", "could not remove plugin socket directory")
capture:
  error: fields.error
fallback: true
for: 1m
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  When a plugin's task stops, the client withdraws it and deletes its socket folder. One of those failed, so the node
  may go on listing a plugin that is gone: {{error|see the evidence}}
fix: >-
  If `nomad plugin status ID` still counts this node, restart the client. Look for mounts left under `client/csi` in its
  `data_dir`.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.csi_plugin_supervisor: could not remove plugin socket directory: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="directory not empty"'
  - fires: false
    log: 'Plugin became healthy: plugin: nfs'
