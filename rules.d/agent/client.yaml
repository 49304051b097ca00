# The client's own chores: fingerprints, statistics, garbage collection and token caching.
id: agent-gc-failed
title: The client cannot garbage collect allocations
severity: warning
per: node
when: >-
  has("error garbage collecting allocation", "error making room for")
capture:
  error: fields.error
fallback: true
unless: {when: agent_stopping, per: node, within: 1m}
cause: >-
  Before it frees space the client measures the disk that holds its allocations. That failed, so finished allocations
  stay on the node: {{error|see the evidence}}
fix: >-
  Check that `alloc_dir` (by default `alloc` in the `data_dir`) exists and that `df` and `df -i` answer for it. On
  Windows, check that the WMI service runs. `nomad system gc` removes finished allocations meanwhile.
tests:
  - fires: true
    log: '[ERROR] client.gc: error garbage collecting allocations: error="statfs /srv/nomad/alloc: no such file or directory"'
  - fires: false
    log: '[INFO]  client.gc: garbage collecting allocation: reason="forced collection"'
---
id: agent-host-stats-failed
title: The client cannot read its host's statistics
severity: warning
per: node
when: >-
  has("failed to collect upstime stats", "failed to collect uptime stats", "failed to collect memory stats",
  "failed to collect cpu stats", "failed to find disk usage of alloc", "error retrieving host information",
  "error reading memory information", "failed initializing stats collector")
capture:
  error: fields.error
fallback: true
for: 30s
cause: >-
  The client reads uptime, memory, CPU and disk figures from the operating system for its attributes, metrics and
  garbage collector. One of them is unreadable: {{error|see the evidence}}
fix: >-
  Check that `alloc_dir` exists, and that no `ProcSubset`, `ProtectProc` or container hides `/proc` from the agent. On
  Windows, check WMI and the performance counters (`lodctr /r`).
tests:
  - fires: true
    log: '[ERROR] client.host_stats: failed to collect cpu stats: error="open /proc/stat: no such file or directory"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.cpu: detected CPU core count: cores=4'
---
id: agent-cloud-metadata-unreadable
title: The client cannot read some of its cloud's metadata
severity: warning
per: node
when: >-
  has("error reading instance-type", "failed to read EC2 metadata", "error reading response body for",
  "error decoding instance tags", "error decoding instance attributes", "network interface information",
  "fingerprinting failed, retrying", "fingerprinting failed after all attempts") && has("env_aws", "env_gce",
  "env_azure", "env_digitalocean", "fingerprint_mgr") && level not in ["debug", "trace"]
capture:
  error: fields.error
fallback: true
for: 1m
explains: [placement-constraint]
cause: >-
  The cloud's metadata service did not give the client all that it asked for, so some `platform.*` attributes are
  missing and constraints on them exclude this node: {{error|see the evidence}}
fix: >-
  Compare `nomad node status -self -verbose` with a sound node. On EC2 with IMDSv2, an agent in a container needs a hop
  limit of 2. On a host outside that cloud, add its fingerprinter (`env_aws`, `env_gce`, `env_azure`,
  `env_digitalocean`) to the client option `fingerprint.denylist`.
tests:
  - fires: true
    log: '[WARN]  client.fingerprint_mgr.env_gce: error decoding instance attributes: error="unexpected end of JSON input"'
  - fires: false
    log: '[DEBUG] client.fingerprint_mgr.env_gce: error querying GCE Metadata URL, skipping'
---
id: agent-consul-attributes-missing
title: The client cannot make sense of Consul's description of itself
severity: warning
per: node
when: >-
  has("invalid Consul version", "Consul returned invalid addresses.dns", "could not parse Consul addresses.dns",
  "malformed Consul response prevented linking", "unable to fingerprint unique.consul.name")
fallback: true
for: 1m
explains: [placement-constraint]
cause: >-
  Nomad takes the `consul.*` node attributes from Consul's `/v1/agent/self`. Part of the answer was missing or in an
  unknown form, so jobs that are constrained on it, such as those with a transparent proxy, skip this node.
fix: >-
  Look at `curl $CONSUL_HTTP_ADDR/v1/agent/self` with Nomad's token, which needs `agent:read`. Check Consul's
  `addresses.dns`, and that this Nomad supports that Consul version.
tests:
  - fires: true
    log: '[WARN]  client.fingerprint_mgr.consul: Consul returned invalid addresses.dns config: value=<nil>'
  - fires: false
    log: '[INFO]  client.fingerprint_mgr.consul: consul agent is available'
---
id: agent-consul-client-invalid
title: Nomad cannot build a Consul client from its configuration
severity: critical
per: node
when: >-
  has("error creating default Consul API config", "error creating Consul client") && logger != ""
capture:
  error: fields.error
fallback: true
explains: [task-setup-failed, agent-start-failed]
cause: >-
  The settings of the `consul` block were refused before any connection was tried: {{error|see the evidence}}
fix: >-
  Check `address`, `ca_file`, `cert_file` and `key_file` in that block, and the `CONSUL_*` variables in the agent's
  environment.
tests:
  - fires: true
    log: '[ERROR] client.consul: error creating Consul client: error="Unknown protocol scheme: tcp4"'
  - fires: false
    log: '[INFO]  client.fingerprint_mgr.consul: consul agent is available'
---
id: agent-acl-cache-stale
title: A client authorizes requests from an expired cache
severity: warning
per: node
when: >-
  has("using expired cached value")
capture:
  error: fields.error
fallback: true
for: 30s
cause: >-
  The client could not ask the servers about a token, role or policy, and went on with its last copy. Until it can, a
  revoked token still works on this node: {{error|see the evidence}}
fix: >-
  Restore the client's RPC connection to the servers, or their leader. The cache renews itself at the next request that
  reaches them.
tests:
  - fires: true
    log: '[WARN]  client: failed to resolve policies, using expired cached value: error="rpc error: timeout"'
  - fires: false
    log: '[DEBUG] client: updated allocations: index=90'
---
id: agent-saved-entry-unreadable
title: The client discarded part of its saved state
severity: info
per: node
when: >-
  has("found an alloc without any local state", "failed to get client identity from state",
  "could not determine previous node registration", "could not determine node identity",
  "error restoring last acknowledged alloc state", "failed to get signed identities from state DB",
  "error reading stored ACL tokens", "failed to restore health check results", "deleting unexpected key in state db",
  "deleting unexpected state entry", "deleting unexpected task state", "failed to load reattach config",
  "unable to load driver plugin reattach", "failed to read plugin reattach config")
cause: >-
  An entry of `client/state.db` was incomplete or unreadable, most often because the agent stopped while writing it. The
  client fetches or builds it anew.
fix: >-
  Nothing, if the node's allocations run. Look for a leftover plugin or logmon process if the line names one. At every
  start, suspect the disk.
tests:
  - fires: true
    log: '[WARN]  client: found an alloc without any local state, deleting from client state db: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470'
  - fires: false
    log: '[INFO]  client: using state directory: state_dir=/srv/nomad/client'
---
id: agent-self-drain-failed
title: A stopping client could not see its drain through
severity: warning
per: node
when: >-
  has("could not check node status, falling back to local", "agent: client leave failed")
fallback: true
cause: >-
  With `drain_on_shutdown` the client drains itself and waits for the servers to report the end. They could not be
  asked, or the wait failed, so its work may not have moved to other nodes.
fix: >-
  Check `nomad node status NODE` for allocations that still run, and stop clients before the servers. Keep
  `drain_on_shutdown.deadline` above the time that migration takes, and the unit's `TimeoutStopSec` above that.
tests:
  - fires: true
    log: '[ERROR] client.drain: could not check node status, falling back to local status checks: error=timeout'
  - fires: false
    log: '[INFO]  client.drain: monitoring self-drain'
---
id: agent-self-drain-denied
title: The servers deny a stopping client's own drain
severity: warning
per: node
when: >-
  has("agent: client leave failed") && has("Permission denied")
explains: [agent-self-drain-failed, acl-permission-denied]
cause: >-
  With `drain_on_shutdown` the client asks to be drained, using its node's credentials, and the servers refused. Nomad
  1.11.0 has a bug that does so. The node stopped with its allocations still on it.
fix: >-
  Upgrade to Nomad 1.11.1 or later. Until then, run `nomad node drain -enable -self` with an operator's token before you
  stop the agent.
references:
  - https://github.com/hashicorp/nomad/issues/27104
tests:
  - fires: true
    log: |
      [ERROR] agent: client leave failed: error="rpc error: Permission denied"
  - fires: false
    log: |
      [ERROR] agent: client leave failed: error="no servers"
