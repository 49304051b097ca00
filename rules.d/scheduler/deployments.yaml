# Deployments and drains.
define: deployment_succeeded
when: logger == "state.deployment" && has("Deployment completed successfully")
---
id: deployment-failed
title: A deployment failed, because its allocations were unhealthy
severity: critical
per: job
when: has("Failed due to unhealthy allocations")
clear:
  - when: deployment_succeeded
cause: >-
  An allocation of the new version failed, or its tasks and health checks did not pass within `healthy_deadline`. The
  update has stopped, and rolls back only with `auto_revert`.
fix: >-
  Find the unhealthy allocation with `nomad job status {{job|JOB}}`, then read `nomad alloc status` and `nomad alloc
  logs -stderr` for it. `nomad job revert` restores the last good version.
tests:
  - fires: true
    log: |
      Description = Failed due to unhealthy allocations - rolling back to job version 4
  - fires: false
    log: |
      Description = Deployment completed successfully
---
id: deployment-deadline
title: A deployment made no progress before its deadline
severity: critical
per: job
when: has("Failed due to progress deadline") || has("deadline for deployment") && has("hit and rollback is")
clear:
  - when: deployment_succeeded
cause: >-
  No further allocation became healthy within `progress_deadline`. They could not be placed, kept failing, or their
  health checks never passed. Failed allocations of this version are no longer rescheduled.
fix: >-
  Look in `nomad job status {{job|JOB}}` for a placement failure, and at the newest allocation's events and checks. If
  the tasks are only slow to start, raise `healthy_deadline` and `progress_deadline` in the `update` block. Then run the
  job again.
references:
  - https://github.com/hashicorp/nomad/issues/5431
tests:
  - fires: true
    log: |
      [ERROR] state.deployment: Failed due to progress deadline: job_id=cart status=failed
  - fires: false
    log: |
      +0s [ERROR] state.deployment: Failed due to progress deadline: job_id=cart status=failed
      +90s [INFO]  state.deployment: Deployment completed successfully: job_id=cart status=successful
  - fires: true
    log: |
      [DEBUG] nomad.deployment_watcher: deadline for deployment "3f6b0c52-91aa-4e07-b6d3-58c2e7a41d90"hit and rollback is false
---
id: deployment-marked-failed
title: A deployment was failed by hand
severity: warning
per: job
when: has("Deployment marked as failed")
clear:
  - when: deployment_succeeded
cause: >-
  A person or a tool ran `nomad deployment fail`. The update stopped where it was, and rolls back only with
  `auto_revert`.
fix: Check which versions run with `nomad job status {{job|JOB}}`, then submit a mended job or use `nomad job revert`.
tests:
  - fires: true
    log: |
      Description = Deployment marked as failed
  - fires: false
    log: |
      Description = Cancelled due to newer version of job
---
id: deployment-peer-region-failed
title: A multi-region deployment failed in another region
severity: critical
per: job
when: has("Failed because of an error in peer region", "multiregion deployment error")
cause: With the job's `on_failure` setting, a failure in one region stops the deployment in others.
fix: Find the region that failed first with `nomad job status -region REGION {{job|JOB}}`, and mend it there.
tests:
  - fires: true
    log: |
      Description = Failed because of an error in peer region
  - fires: false
    log: |
      Description = Deployment is complete but waiting for peer region
---
id: deployment-awaits-promotion
title: A deployment is waiting for its canaries to be promoted
severity: info
per: job
when: has("requires manual promotion")
cause: The job has `canary` set without `auto_promote`, so the update goes no further until someone promotes it.
fix: >-
  When the canaries are healthy, run `nomad job promote {{job|JOB}}`. Set `auto_promote = true` in every group's
  `update` block to skip this step.
tests:
  - fires: true
    log: |
      Description = Deployment is running but requires manual promotion
  - fires: false
    log: |
      Description = Deployment is running pending automatic promotion
---
id: deployment-update-failed
title: The leader cannot advance a deployment
severity: warning
per: cluster
fallback: true
when: >-
  has("failed to auto promote deployment", "failed to update deployment status",
  "failed to create evaluation for deployment", "failed to track deployment",
  "failed to determine whether to rollback job", "failed handling allocation updates",
  "failed to lookup latest stable job", "watcher: failed to retrieve deployments",
  "watcher: failed to retrieve allocations") && !leader_changing && !has("terminal deployment", "context canceled")
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
explains: [deployment-deadline]
cause: The deployment watcher could not write its next step, so the deployment may look stuck.
fix: >-
  Read the error and `nomad deployment status`. Move it on by hand with `nomad deployment promote` or `nomad deployment
  fail`.
tests:
  - fires: true
    log: |
      [ERROR] nomad.deployments_watcher: failed to auto promote deployment: error="Task group \"cart\" has 1/2 healthy allocations"
  - fires: false
    log: |
      [ERROR] nomad.deployments_watcher: failed to update deployment status: error="node is not the leader"
  - fires: true
    log: '[ERROR] nomad.deployments_watcher: failed handling allocation updates: error="unknown deployment"'
---
id: deployment-promotion-refused
title: Canaries cannot be promoted yet
severity: warning
per: job
when: has("Error promoting deployment") && has("healthy allocations", "terminal deployment", "no canaries to promote")
explains: [cli-request-failed]
cause: Promotion needs a running deployment in which every canary is healthy.
fix: >-
  See which are not with `nomad deployment status`, and read their events and checks. If the deployment has already
  failed, run the job again.
tests:
  - fires: true
    log: |
      Error promoting deployment: Unexpected response code: 500 (Task group "cart" has 0/1 healthy allocations)
  - fires: false
    log: |
      Description = Deployment is running but requires manual promotion
---
id: drain-deadline-reached
title: A drain reached its deadline, and stopped what was left
severity: warning
per: node
when: >-
  has("self-drain exceeded deadline", "deadline_reached") && !has("deadline_reached: false", "deadline_reached=false")
cause: >-
  Allocations were still on the node at the deadline, and were stopped without healthy replacements. There was no room
  elsewhere, the replacements did not get healthy, or batch jobs were still running.
fix: >-
  Check the affected jobs for placement failures. Use a longer `-deadline`, or a higher `max_parallel` in their
  `migrate` blocks.
tests:
  - fires: true
    log: |
      [ERROR] client: self-drain exceeded deadline
  - fires: false
    log: |
      [INFO]  state.node: Node drain complete: node_id=3e7b9c10-52aa-4f0e-8d31-6c2f0b9a7e44
---
id: drain-failed
title: The leader cannot carry out a drain
severity: warning
per: cluster
fallback: true
when: >-
  has("handling drain for job failed", "drain update failed", "failed to unset drain for node",
  "failed to drain remaining allocs", "failed to transition allocations", "error checking if node is done draining",
  "allocs on deadlined node", "is done draining but encountered an error", "error watching job allocs updates",
  "error retrieving draining jobs", "failed to check if node is done draining",
  "error getting remaining allocs on drained", "error watching node updates at index") && !leader_changing &&
  !has("context canceled")
unless:
  - {when: server_stopping, per: cluster, within: 30s}
  - {when: agent_stopping, per: node, within: 1m}
cause: A step of the drain could not be written, so the node may stay draining with allocations on it.
fix: >-
  Check that the servers have a stable leader, and then run `nomad node drain -enable NODE` again. `-force` stops the
  allocations at once.
tests:
  - fires: true
    log: |
      [ERROR] nomad.drain.job_watcher: handling drain for job failed: job=cart error="unable to lookup allocations"
  - fires: false
    log: |
      [ERROR] nomad.drain.job_watcher: handling drain for job failed: job=cart error="node is not the leader"
  - fires: true
    log: '[ERROR] nomad.drain: failed to retrieve allocs on deadlined node: error="index error"'
---
id: deployment-already-ended
title: The deployment has already ended
severity: warning
per: node
when: >-
  nomad_api_error && has("terminal deployment", "has terminal status") && !has("Error promoting")
explains: [cli-request-failed, cli-request-invalid, agent-http-request-failed]
cause: >-
  Only a running or paused deployment can be failed, paused or resumed. This one succeeded, failed or was replaced by a
  newer version of the job.
fix: >-
  Find the current one with `nomad job deployments JOB`. To go back to an earlier version, use `nomad job revert`.
tests:
  - fires: true
    log: 'Error failing deployment: Unexpected response code: 500 (can''t fail terminal deployment)'
  - fires: false
    log: 'Deployment "4e" failed'
