id: csi-mount-failed
title: A CSI volume could not be claimed or mounted
severity: critical
per: alloc
when: >-
  has("csi_hook") && has("pre-run hook", "prerun failed") && has("failed") && level != "trace" ||
  has("could not claim volume", "No CSI Mount Point found for volume")
fallback: true
explains: [task-setup-failed, task-prestart-failed]
cause: >-
  Before its tasks start, the client claims each CSI volume, has the controller attach it and the node plugin mount it.
  One step failed, and the end of the error says which.
fix: >-
  Check `nomad volume status VOLUME` and `nomad plugin status`, then read the logs of the plugin's controller and node
  allocations at this time.
references:
  - https://github.com/hashicorp/nomad/issues/7424
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: rpc error: code = Unknown desc = backend busy" failed=true
    allocs: [7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35]
  - fires: false
    log: |
      [TRACE] client.alloc_runner: running pre-run hook: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 name=csi_hook
---
id: csi-max-claims
title: A CSI volume is still claimed by another allocation
severity: critical
per: alloc
when: has("volume max claim")
explains: [csi-mount-failed, csi-state-change-refused]
cause: >-
  The volume's access mode allows no further claim, and its last holder has not released it. That allocation is still
  stopping, or its node or plugin went away before the volume was detached.
fix: >-
  `nomad volume status VOLUME` shows the holder. Stop it, or release a stale claim with `nomad volume detach VOLUME
  NODE` or `nomad system gc`. Drain a node before you remove it, so that its plugin can unmount.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: claiming volumes: could not claim volume ledger-data: volume max claims reached" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: claiming volumes: could not claim volume ledger-data: rpc error: EOF" failed=true
---
id: csi-controller-failed
title: A CSI controller plugin cannot attach or manage a volume
severity: critical
per: alloc
when: >-
  has("controller plugin returned an", "controller attach volume", "controller create volume", "controller publish:",
  "controller validate volume", "controller delete volume", "controller detach volume", "controller expand volume",
  "controller create snapshot", "controller list volumes")
capture:
  reason: extract(text, `desc = ([^\n]{1,160})`)
fallback: true
explains: [csi-mount-failed, volume-command-failed]
cause: >-
  The controller's call to the storage provider failed: {{reason|see the end of the error}}. Usual causes are missing
  cloud permissions, a quota, a wrong `external_id`, or a volume in another zone than the node.
fix: >-
  Read the controller's log with `nomad alloc logs -stderr` on its allocation, which `nomad plugin status PLUGIN`
  lists. Check its credentials or IAM role, and the volume's state and zone at the provider.
references:
  - https://github.com/hashicorp/nomad/issues/7424
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: controller publish: controller attach volume: controller plugin returned an internal error: rpc error: code = Internal desc = quota reached" failed=true
    captures: {reason: quota reached}
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: mounting volumes: node plugin returned an internal error" failed=true
---
id: csi-provider-denied
title: The storage provider denies a CSI plugin's request
severity: critical
per: alloc
when: >-
  has("UnauthorizedOperation", "NoCredentialProviders", "AuthorizationFailed", "code = PermissionDenied",
  "code = Unauthenticated") && has("attach volume", "detach volume", "create volume", "csi_hook", "CSI.Controller")
task_output: true
explains: [csi-controller-failed, csi-mount-failed, csi-claim-release-failed]
cause: >-
  The plugin has no credentials for the cloud or storage API, or they lack the permission to create, attach or detach
  this volume.
fix: >-
  Give the controller's task its credentials, or extend its IAM role or policy with the action that the error names.
  Some plugins take them from the volume's `secrets` block.
references:
  - https://github.com/hashicorp/nomad/issues/7424
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: controller attach volume: rpc error: code = Internal desc = UnauthorizedOperation: You are not authorized" failed=true
  - fires: false
    log: |
      [ERROR] agent: Cloud auto-join failed: error="UnauthorizedOperation: You are not authorized"
---
id: csi-volume-attached-elsewhere
title: A CSI volume is still attached to another node
severity: critical
per: alloc
when: >-
  has("is already published on another node", "already attached to another", "is already attached to an instance",
  "is already being used by") && has("volume", "disk") || has("VolumeInUse") && has("attach") ||
  has("publish volume: volume is attached") || has("is still being used") && has("rbd image")
task_output: true
explains: [csi-controller-failed, csi-mount-failed, csi-node-mount-failed]
cause: >-
  The provider attaches this volume to one machine at a time, and the old one still has it. That node died, or its
  plugin stopped, before the volume was detached.
fix: >-
  Make sure that nothing on the old node still writes to it. Then run `nomad volume detach VOLUME NODE`, or detach it at
  the provider (`rbd status` shows who holds a Ceph image), and reschedule. Drain nodes before you stop them.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: controller publish: volume \"vol-7\" is already published on another node and does not have MULTI_NODE volume capability" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: controller publish: volume \"vol-7\" or node \"n-2\" could not be found" failed=true
  - fires: true
    log: 'level=error msg="handler failed" err="failed to publish volume: volume is attached"'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = rbd image pool/ledger is still being used" failed=false
---
id: csi-device-name-taken
title: Two volumes were given the same device name on a node
severity: critical
per: alloc
when: >-
  has("Attachment point ") && has("is already in use")
task_output: true
explains: [csi-controller-failed, csi-mount-failed, csi-plugin-call-failed]
cause: >-
  The EBS controller chose a device name that the instance already uses. It happens when several controllers attach
  volumes to one node at once, or a detach has not finished.
fix: >-
  Run one controller, and upgrade Nomad and the plugin. Detach any volume that is stuck in `attaching`, then reschedule
  the allocation.
tests:
  - fires: true
    log: 'Setup Failure: controller attach volume: InvalidParameterValue: Attachment point /dev/xvdbc is already in use'
  - fires: false
    log: 'Setup Failure: controller attach volume: the instance is stopped'
---
id: csi-node-mount-failed
title: A CSI node plugin cannot mount a volume
severity: critical
per: alloc
when: >-
  has("node plugin returned an", "mounting volumes:", "failed to create staging directory for volume",
  "mount point detection failed for volume", "failed to stage volume") && !has("detach", "unmount", "unpublish")
capture:
  reason: extract(text, `desc = ([^\n]{1,160})`)
fallback: true
explains: [csi-mount-failed]
cause: >-
  The volume was claimed, but staging or publishing it on this client failed: {{reason|see the end of the error}}.
fix: >-
  Read the node plugin's log on this client with `nomad alloc logs -stderr`. Its task needs `privileged = true`, and
  the host the kernel module and a route to the storage backend. Check the volume's `mount_options`, `context` and
  `secrets`.
references:
  - https://github.com/hashicorp/nomad/issues/17392
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: mounting volumes: node plugin returned an internal error: rpc error: code = Internal desc = map failed" failed=true
    captures: {reason: map failed}
  - fires: false
    log: |
      [WARN]  client.alloc_runner: could not detach from node: error="node plugin returned an internal error"
---
id: csi-kernel-module-missing
title: A CSI node plugin cannot load its kernel module
severity: critical
per: alloc
when: >-
  has("occurred while running modprobe") || has("unknown filesystem type") && has("csi_hook", "NodeStage",
  "NodePublish")
task_output: true
explains: [csi-node-mount-failed, csi-mount-failed]
cause: >-
  Mounting this volume needs a kernel module, such as rbd, ceph or nfs. It is not loaded on the host, and the plugin
  cannot load it from its container.
fix: >-
  Run `modprobe MODULE` on the host and list it in `/etc/modules-load.d`, or mount `/lib/modules` into the privileged
  plugin task. A client inside LXC cannot load modules.
references:
  - https://github.com/hashicorp/nomad/issues/17392
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = Internal desc = an error (exit status 1) occurred while running modprobe args: [rbd]" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = Internal desc = map failed" failed=true
---
id: csi-device-missing
title: A CSI node plugin finds no device to mount
severity: critical
per: alloc
when: >-
  has("Device path not provided", "Failed to find device path", "is host /dev mounted") || has("special device") &&
  has("does not exist")
task_output: true
explains: [csi-node-mount-failed, csi-mount-failed, csi-mount-command-failed, csi-volume-argument-invalid]
cause: >-
  The node plugin was asked to mount a disk that is not on this machine. The controller did not attach it, or attached
  it to another node, or the plugin cannot see `/dev`.
fix: >-
  Check that a healthy controller plugin runs (`nomad plugin status`), that the provider shows the volume attached to
  this machine, and that the node plugin is `privileged`. Then run `nomad volume detach VOLUME NODE` and reschedule.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = InvalidArgument desc = Device path not provided" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = InvalidArgument desc = Volume ID not provided" failed=true
---
id: csi-mount-command-failed
title: The mount command of a CSI node plugin failed
severity: critical
per: alloc
when: >-
  has("Mount failed: exit status", "wrong fs type, bad option", "access denied by server while mounting",
  "reason given by server", "mount.nfs: ", "mount error(") || has("mount: mounting ") && has("/staging/", "/per-alloc/")
task_output: true
explains: [csi-node-mount-failed, csi-mount-failed]
cause: >-
  The plugin ran `mount` for the volume, and it failed. Its output says why: the device is not attached, the file
  system type or an option is wrong, or the NFS server lacks the export or refuses this client.
fix: >-
  Try the same mount by hand on this client, and read `dmesg`. Check that the volume is attached here, `fs_type` and
  `mount_flags` in its `mount_options`, and the server's exports.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = Internal desc = mount failed: exit status 32" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: rpc error: code = Internal desc = map failed" failed=true
  - fires: true
    log: 'mount: mounting /dev/sdc on /csi/staging/orders/rw-file-system-single-node-writer failed: Invalid argument'
---
id: csi-operation-timeout
title: A CSI plugin does not finish an operation in time
severity: critical
per: alloc
when: >-
  has("csi_hook", "CSI.Controller", "CSI.Node") && has("DeadlineExceeded", "context deadline exceeded",
  "code = Aborted") || has("an operation with the given Volume ID")
explains: [csi-node-mount-failed, csi-controller-failed, csi-mount-failed]
cause: >-
  The plugin's attach or mount call timed out, or an earlier one for the same volume is still running (`Aborted`). The
  plugin usually cannot reach its storage backend.
fix: >-
  Read the plugin's log, and test the route from its task to the backend (Ceph monitors, NFS server, cloud API). Look
  for hung `mount` processes on the client, and restart the plugin's allocation to clear a stuck operation.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = DeadlineExceeded desc = context deadline exceeded" failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"network\" failed: context deadline exceeded" failed=true
---
id: csi-capability-mismatch
title: A volume request does not fit the CSI volume's capabilities
severity: critical
per: alloc
when: >-
  has("volume capability validation failed", "requested capabilities not compatible", "with incompatible capabilities",
  "read_only setting incompatible", "unknown volume attachment mode", "unknown volume access mode",
  "cannot change attachment mode of claimed volume", "volume must have an attachment mode",
  "volume must have an access mode") || has("csi_hook", "CSI.Controller", "CSI.Node") && has("capability not supported",
  "capabilities not supported", "unsupported access mode", "access mode not supported",
  "multi node access modes are only supported")
explains: [csi-node-mount-failed, csi-controller-failed, csi-mount-failed]
cause: >-
  The `access_mode` or `attachment_mode` is missing, is not one that the plugin supports, or differs from how the
  volume is already mounted.
fix: >-
  Set both in the job's `volume` block to a pair from the volume's `capability` blocks, the same in every job that
  shares it.
references:
  - https://github.com/hashicorp/nomad/issues/7360
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: mounting volumes: unknown volume attachment mode: " failed=true
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: EOF" failed=true
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: rpc error: code = InvalidArgument desc = Volume capability not supported" failed=false
---
id: csi-unmount-failed
title: A CSI volume could not be unmounted
severity: warning
per: alloc
when: >-
  has("volume could not be unmounted", "volume could not be unpublished") || has("postrun failed") && has("csi_hook")
explains: [csi-claim-release-failed, csi-max-claims, csi-writer-claims-exhausted, disk-alloc-dir-cleanup-failed]
cause: >-
  The allocation has stopped, but its volume is still mounted or claimed, so no other can take it. The node plugin
  stopped first, or the mount is busy.
fix: >-
  Keep the node plugin running until its volumes are released: drain with `-ignore-system`. Find what holds the mount
  with `fuser -vm PATH`, then run `nomad volume detach VOLUME NODE`.
tests:
  - fires: true
    log: |
      [WARN]  client.alloc_runner.runner_hook.csi_hook: volume could not be unmounted: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 error="target is busy"
  - fires: false
    log: |
      [INFO]  client.csi_manager.disks: finished client unary call: grpc.code=OK grpc.method=NodeUnpublishVolume
---
id: csi-claim-release-failed
title: The servers cannot release a CSI volume's old claim
severity: warning
per: cluster
when: >-
  has("error releasing volume claims", "could not detach from node", "could not detach from controller",
  "missing external node ID")
explains: [csi-max-claims, csi-writer-claims-exhausted, csi-volume-attached-elsewhere, csi-controller-failed]
cause: >-
  To free a claim, the leader has the node plugin unmount the volume and the controller detach it. The node is gone or
  a plugin is down, so the volume stays claimed and its next allocation waits.
fix: >-
  Bring the plugin back (`nomad plugin status`), then run `nomad volume detach VOLUME NODE`. If the node is gone for
  good, detach the volume at the provider, run `nomad volume deregister -force` and register it again. Drain nodes
  before you remove them.
tests:
  - fires: true
    log: |
      [ERROR] nomad.volumes_watcher: error releasing volume claims: namespace=default volume_id=ledger-data error="could not detach from node: Unknown node"
  - fires: false
    log: |
      [DEBUG] nomad.volumes_watcher: releasing unclaimed volume: volume_id=ledger-data
  - fires: true
    log: '[ERROR] nomad.volumes_watcher: error releasing volume claims: error="missing external node ID: Unknown node: 3d9a"'
---
id: csi-volume-wrong-zone
title: A CSI volume is in another zone than its node
severity: critical
per: alloc
when: has("InvalidVolume.ZoneMismatch", "not in the same availability zone")
task_output: true
explains: [csi-controller-failed, csi-mount-failed, csi-plugin-call-failed]
cause: >-
  A block volume attaches only to machines in its own availability zone. The volume has no topology in Nomad, so the
  scheduler chose a node elsewhere.
fix: >-
  Register the volume with a `topology_request` for its zone, or add a `constraint` on the zone (on AWS,
  `${attr.platform.aws.placement.availability-zone}`). Keep a client running there.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: controller attach volume: rpc error: code = Internal desc = Could not attach volume: InvalidVolume.ZoneMismatch" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: controller attach volume: rpc error: code = Internal desc = IncorrectState" failed=false
---
id: csi-filesystem-damaged
title: The file system on a CSI volume needs repair
severity: critical
per: alloc
when: has("but could not correct them", "RUN fsck MANUALLY") && has("fsck") && has("csi_hook", "NodeStage", "rpc error")
task_output: true
explains: [csi-node-mount-failed, csi-mount-failed, csi-plugin-call-failed]
cause: >-
  The node plugin checks a file system before it mounts it, and found errors that it will not mend unasked. The volume
  was detached while in use, or written by two nodes.
fix: >-
  Stop the job and take a snapshot. Attach the volume to one machine, run `fsck` on it unmounted, detach it, and run the
  job again.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = 'fsck' found errors on device /dev/sdc but could not correct them" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = exit status 1" failed=false
---
id: csi-iscsi-failed
title: A CSI node plugin cannot log in to its iSCSI target
severity: critical
per: alloc
when: has("iscsiadm") && has("csi_hook", "NodeStageVolume") && has("code = Internal", "code = Unknown")
explains: [csi-node-mount-failed, csi-mount-failed]
cause: >-
  The plugin runs the host's `iscsiadm`, and it failed. The tools or `iscsid` are missing, the portal is unreachable, or
  the target refuses this initiator.
fix: >-
  Install open-iscsi on the client and start `iscsid`. Run the plugin privileged, with host networking and the host's
  root mounted where it expects. Try `iscsiadm -m discovery -t st -p PORTAL`, and check the target's allowed initiators
  and CHAP secrets.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = iscsiadm: can not connect to iSCSI daemon (111)!" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = exit status 1" failed=false
---
id: csi-filesystem-mismatch
title: A volume holds another filesystem than the job asks for
severity: critical
per: alloc
when: has("failed to mount the volume as") && has("already contains")
explains: [csi-node-mount-failed, csi-mount-failed, csi-mount-command-failed]
cause: The disk is already formatted, and the plugin will not format it again or mount it as another type.
fix: >-
  Set `fs_type` in the volume's `mount_options`, in the job and in the volume's specification, to the type that the
  error names last. Do not format the disk: that erases it.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = failed to mount the volume as \"xfs\", it already contains ext4. Mount error: exit status 32" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = timed out" failed=false
---
id: csi-rbd-features-unsupported
title: The kernel cannot map a Ceph image with these features
severity: critical
per: alloc
when: has("RBD image feature set mismatch") || has("image uses unsupported features") && has("rbd")
explains: [csi-node-mount-failed, csi-mount-failed]
cause: The RBD image has features that this node's kernel does not know, such as object-map or fast-diff.
fix: >-
  Turn them off with `rbd feature disable POOL/IMAGE object-map fast-diff deep-flatten`, and create volumes with the
  parameter `imageFeatures = "layering"`. A newer kernel also helps.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = rbd: map failed: RBD image feature set mismatch" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Setup Failure" msg="failed to setup alloc: pre-run hook \"csi_hook\" failed: mounting volumes: rpc error: code = Internal desc = rbd: image not found" failed=false
---
id: csi-block-device-mounted-as-folder
title: A raw block volume is mounted where a folder is expected
severity: critical
per: alloc
when: has("-block-device-") && has("to rootfs at") && has("not a directory")
explains: [docker-mount-failed, docker-oci-create-failed, task-driver-failure]
cause: >-
  With `attachment_mode = "block-device"` the plugin hands over a device file, which cannot be mounted onto a directory.
fix: >-
  Set `attachment_mode = "file-system"` in the volume's `capability` and in the job's `volume` block, and register the
  volume again. To keep the raw device, give a file's path as `destination`.
references:
  - https://github.com/hashicorp/nomad/issues/10445
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 4be1: API error (400): mounting \"/srv/nomad/client/csi/node/nas/per-alloc/7c1d/books/rw-block-device-single-node-writer\" to rootfs at \"/data\" caused: not a directory" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to start container 4be1: API error (400): mounting \"/srv/a.conf\" to rootfs at \"/data\" caused: not a directory" failed=false
