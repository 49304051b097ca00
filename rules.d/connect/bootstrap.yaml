# Nomad runs `consul connect envoy -bootstrap` before it starts a sidecar or a gateway.
define: connect_proxy_started
when: task_started && task startsWith "connect-"
---
id: connect-bootstrap-failed
title: Nomad could not create the Envoy bootstrap for a Connect sidecar
severity: critical
per: alloc
fallback: true
when: >-
  has("Either set a bindable address", "Failed to resolve admin bind address", "failed parsing Proxy.Config",
  "failed fetch proxy-defaults", "error creating bootstrap configuration", "failed to generate envoy bootstrap config",
  "Failed looking up sidecar proxy info", "failed fetch proxy config from local agent",
  "failed to fetch proxy config from catalog", "Error looking up xDS port", "hook \"envoy_bootstrap\" failed")
clear:
  - when: connect_proxy_started
explains: [task-prestart-failed, connect-sidecar-check-refused, consul-check-failing]
collect: {source: consul, command: "nomad alloc fs {{alloc}} alloc/logs/envoy_bootstrap.stderr.0"}
cause: >-
  The envoy_bootstrap hook runs `consul connect envoy -bootstrap`, which failed, so the proxy never starts. Usually
  the sidecar service is not yet registered with the local Consul agent, its ACL token has not replicated or is
  denied, or the TLS settings in Nomad's consul block do not fit the agent.
fix: >-
  Read the command's own error with `nomad alloc fs {{alloc|ALLOC}} alloc/logs/envoy_bootstrap.stderr.0`, and the Consul
  agent's log at that time. Keep service names in lower case, and give each `expose` path its own listener port. Nomad
  1.8.2 and later wait for the token and the registration, so upgrade if it fails only now and then.
references:
  - https://github.com/hashicorp/nomad/issues/10841
  - https://github.com/hashicorp/nomad/issues/9307
  - https://github.com/hashicorp/nomad/issues/20516
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=connect-proxy-cart error="prestart hook \"envoy_bootstrap\" failed: error creating bootstrap configuration for Connect proxy sidecar: exit status 1"
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.envoy_bootstrap: bootstrapping envoy: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=connect-proxy-cart
  - fires: true
    log: |
      +0s [ERROR] client.alloc_runner.task_runner: prestart failed: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=connect-proxy-cart error="error creating bootstrap configuration for Connect proxy sidecar: exit status 1"
      +18s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 task=connect-proxy-cart type=Started msg="Task started by client"
    status: recovered
---
id: connect-sidecar-not-registered
title: Envoy's bootstrap failed because the sidecar is not registered with the local Consul agent
severity: critical
per: alloc
when: >-
  has("No sidecar proxy registered for", "unknown proxy service ID") || (has("error creating bootstrap configuration")
  && has("missing \"_nomad-task-")) || (has("Proxy service with ID") && has("not found")) ||
  (has("failed fetch proxy config") && has("unknown service ID"))
clear:
  - when: connect_proxy_started
explains: [connect-bootstrap-failed, connect-service-not-in-agent]
cause: >-
  Nomad asked Consul for the proxy's bootstrap, and the agent had no such sidecar service. The registration was slow
  or refused, something deregistered it, or the task's ACL token has not replicated or may not read the service.
fix: >-
  Look for `consul.sync` errors in the Nomad client's log, and for the service in the agent's `/v1/agent/services`.
  Give each Nomad client its own Consul agent, and use lower-case service names. On a busy cluster, upgrade to Nomad
  1.8.2 or later and raise the client meta `consul.service_preflight_check.timeout`.
affects: {nomad: "< 1.1.0"}
hint: This Nomad waits only a few seconds for the registration; 1.1 and later wait a minute.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.task_runner.task_hook.envoy_bootstrap: error creating bootstrap configuration for Connect proxy sidecar: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="exit status 1" stderr="==> No sidecar proxy registered for _nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http"
    allocs: [5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63]
  - fires: true
    log: |
      Task hook failed: envoy_bootstrap: error creating bootstrap configuration for Connect proxy sidecar: missing "_nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http-sidecar-proxy"
  - fires: false
    log: |
      Task hook failed: envoy_bootstrap: error creating bootstrap configuration for Connect proxy sidecar: exit status 1
---
id: connect-bootstrap-token-unknown
title: Envoy's bootstrap failed because Consul does not know the sidecar's ACL token
severity: critical
per: alloc
when: >-
  has("error creating bootstrap configuration", "Failed looking up sidecar proxy info", "failed fetch proxy config")
  && has("ACL not found")
clear:
  - when: connect_proxy_started
explains: [connect-bootstrap-failed, consul-token-not-found]
cause: >-
  Nomad used the token right after Consul issued it, before it had replicated to the server that answered, or the
  token has been deleted since. The agent then caches the refusal for `acl.token_ttl`.
fix: >-
  Upgrade to Nomad 1.8.2 or later, which waits for the token, and raise the client meta
  `consul.token_preflight_check.timeout` if Consul's followers lag. If every retry fails, check the token in Nomad's
  consul block, which clients before 1.11.3 could pass to Envoy, and run `nomad alloc stop {{alloc|ALLOC}}` to get a new
  token.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      ==> failed fetch proxy config from local agent: Unexpected response code: 403 (ACL not found)
  - fires: false
    log: |
      ==> failed fetch proxy config from local agent: Unexpected response code: 500 (No cluster leader)
---
id: connect-consul-binary-missing
title: The consul binary is not on the Nomad client's PATH, so no Connect proxy can start
severity: critical
per: node
when: >-
  has("exec: \"consul\": executable file not found") || (has("error creating bootstrap configuration") &&
  has("executable file not found", "fork/exec"))
explains: [connect-bootstrap-failed]
cause: >-
  Nomad runs `consul connect envoy -bootstrap` on the host for every sidecar and gateway, and could not execute it. A
  Consul agent in a container does not provide the command.
fix: >-
  Install the consul CLI, in the agent's version, in a folder on the PATH of Nomad's service (see
  `systemctl show-environment` and the unit's `Environment=`). Restart Nomad if you change the PATH.
tests:
  - fires: true
    log: |
      Task hook failed: envoy_bootstrap: error creating bootstrap configuration for Connect proxy sidecar: exec: "consul": executable file not found in $PATH
  - fires: false
    log: |
      Driver Failure: exec: "consul-template": executable file not found in $PATH
---
id: connect-bootstrap-no-proxy-id
title: The consul command could not tell which Connect proxy to bootstrap
severity: critical
per: alloc
when: has("No proxy ID specified", "More than one sidecar proxy registered")
explains: [connect-bootstrap-failed]
cause: >-
  `consul connect envoy` needs exactly one registered proxy for the service. It was given no proxy ID, or found
  several sidecars for one service, such as one left by a registration outside Nomad.
fix: >-
  List the agent's `/v1/agent/services` and remove a duplicate sidecar with `consul services deregister -id ID`. By
  hand, pass `-proxy-id`, `-sidecar-for` or `-gateway`. Nomad 1.0.4 mended a bug that gave this error for gateways.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      ==> More than one sidecar proxy registered for cart.
  - fires: false
    log: |
      [INFO]  agent: Synced service: service=cart-sidecar-proxy
---
id: connect-service-name-uppercase
title: A Connect service or its group has upper-case letters in its name
severity: critical
per: job
when: >-
  has("must not contain uppercase characters") || (has("No sidecar proxy registered for") && extract(text,
  `registered for _nomad-task-(\S*[A-Z])`) != "")
explains: [connect-sidecar-not-registered, connect-bootstrap-failed]
cause: >-
  Consul's mesh needs lowercase names. Newer Nomad versions reject such a job; older ones accept it, and the sidecar's
  bootstrap then does not find the registered service.
fix: Rename the service and its group in lower case, and update the upstreams and intentions that name it.
references:
  - https://github.com/hashicorp/nomad/issues/9307
tests:
  - fires: true
    log: |
      * Consul Connect service name "Cart" in group "shop" must not contain uppercase characters
  - fires: true
    log: |
      ==> No sidecar proxy registered for _nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-Cart-http
  - fires: false
    log: |
      ==> No sidecar proxy registered for _nomad-task-5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63-group-shop-cart-http
---
id: connect-bootstrap-write-failed
title: Nomad could not write a Connect task's bootstrap or token file
severity: critical
per: alloc
when: >-
  has("failed to create secrets/envoy_bootstrap.json", "failed to write bootstrap command line",
  "failed to write bootstrap environment", "failed to create alloc/logs/envoy_bootstrap", "failed to load SI token",
  "failed to write SI token", "failed to recover SI token", "failed to write Consul SI token",
  "failed to load Consul Service Identity Token")
explains: [connect-bootstrap-failed, task-prestart-failed]
cause: >-
  The Envoy bootstrap and the Consul token live in the task's secrets directory, a small tmpfs. It is full, missing,
  or closed to the user that Nomad runs as.
fix: >-
  Check space and ownership of the task's `secrets/` under the client's `alloc_dir`, then run
  `nomad alloc stop {{alloc|ALLOC}}` for a fresh one. Nomad 1.9.4 mended token files on clients that do not run as
  root.
tests:
  - fires: true
    log: |
      Task hook failed: envoy_bootstrap: failed to create secrets/envoy_bootstrap.json for envoy: open secrets/envoy_bootstrap.json: read-only file system
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.consul_si_token: derived SI token: task=connect-proxy-cart
---
id: connect-envoy-version-lookup-failed
title: Nomad could not ask Consul which Envoy version to run
severity: critical
per: alloc
when: >-
  has("unexpected SupportedProxies response format", "unexpected envoy version format",
  "error retrieving supported Envoy versions", "did not report any supported envoy versions",
  "error interpreting desired Envoy version")
clear:
  - when: connect_proxy_started
explains: [task-prestart-failed, connect-envoy-image-unresolved, connect-sidecar-check-refused]
cause: >-
  The envoy_version hook reads the supported versions from the Consul agent's `/v1/agent/self`. The agent is down,
  Nomad's Consul ACL token lacks `agent:read`, or the agent has gRPC off and lists none.
fix: >-
  Check that Consul answers at the address in Nomad's consul block, grant `agent_prefix "" { policy = "read" }` to
  Nomad's token, and set `ports.grpc` or `ports.grpc_tls`. A fixed image in the client meta `connect.sidecar_image`
  skips the look-up.
tests:
  - fires: true
    log: |
      Task hook failed: envoy_version: error retrieving supported Envoy versions from Consul: Unexpected response code: 500
  - fires: false
    log: |
      [TRACE] client.alloc_runner.task_runner.task_hook.envoy_version: setting task envoy image: image=envoyproxy/envoy:v1.31.2
---
id: connect-envoy-image-unresolved
title: The Envoy image name still holds the ${NOMAD_envoy_version} placeholder
severity: critical
per: alloc
when: >-
  has("${NOMAD_envoy_version}") && has("invalid tag format", "invalid reference format", "Failed to pull",
  "unable to pull", "Driver Failure", "failed to create image")
explains: [task-driver-failure, image-*, connect-sidecar-check-refused]
cause: >-
  Nomad fills in the version that Consul supports before it starts a sidecar or gateway. That step did not run for
  this task, so the driver tried to pull an image with an invalid tag.
fix: >-
  Pin the image, such as `envoyproxy/envoy:vX.Y.Z`, in `sidecar_task { config { image } }` or the client meta
  `connect.sidecar_image` and `connect.gateway_image`. Upgrade Nomad, and replace the allocation with
  `nomad alloc stop {{alloc|ALLOC}}`.
tests:
  - fires: true
    log: |
      Driver Failure: Failed to pull `envoyproxy/envoy:v${NOMAD_envoy_version}`: API error (400): invalid tag format
  - fires: false
    log: |
      image = "envoyproxy/envoy:v${NOMAD_envoy_version}"
---
id: connect-si-token-denied
title: Consul refuses to issue the service identity (SI) token for a Connect task
severity: critical
per: cluster
when: >-
  has("failed to derive SI token", "failed attempt to derive SI token", "consul_si_token",
  "Service Identity token creation") && has("Permission denied", "ACL not found", "ACL support disabled")
explains: [connect-si-token-failed, consul-permission-denied, consul-token-not-found, consul-anonymous-denied,
  consul-acl-disabled, consul-request-denied]
cause: >-
  In the token workflow the Nomad servers create an ACL token for each sidecar. Their own Consul token is missing,
  unknown or lacks `acl:write`, so the sidecar never starts.
fix: >-
  Set `consul { token }` on every Nomad server to a token whose policy has `acl = "write"`, and restart them. From
  Nomad 1.7, prefer workload identity (`nomad setup consul`); 1.10 removed the token workflow.
references:
  - https://github.com/hashicorp/nomad/issues/7447
tests:
  - fires: true
    log: |
      [ERROR] client.alloc_runner.task_runner.task_hook.consul_si_token: failed to derive SI token: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63 error="Unexpected response code: 403 (Permission denied)"
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.consul_si_token: derived SI token: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63
---
id: connect-si-token-failed
title: A Connect task got no Consul service identity (SI) token
severity: critical
per: alloc
fallback: true
when: >-
  has("failed to derive SI token", "failed attempt to derive SI token", "hook \"consul_si_token\" failed",
  "Service Identity token creation for alloc failed", "derive SI token is missing token")
clear:
  - when: connect_proxy_started
explains: [task-prestart-failed, connect-sidecar-check-refused]
cause: >-
  The client asks the Nomad servers for the sidecar's ACL token, and they ask Consul. One of those calls failed or
  timed out, so the sidecar cannot start.
fix: >-
  Read the Nomad leader's log at this time. Check that the servers reach their Consul agents, that Consul has a
  leader, and that their Consul token has `acl = "write"`.
tests:
  - fires: true
    log: |
      Task hook failed: consul_si_token: failed to derive SI token: context deadline exceeded
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner.task_hook.consul_si_token: derived SI token: alloc_id=5d1c7e90-3b2a-4f6e-8c11-a94be07d2f63
---
id: connect-socket-create-failed
title: Nomad could not create the allocation's Unix socket to Consul
severity: critical
per: alloc
when: >-
  has("unable to create unix socket for Consul", "unable to set permissions on unix socket",
  "unable to remove existing unix socket")
explains: [task-setup-failed]
cause: >-
  Tasks in a bridge network reach Consul through `alloc/tmp/consul_grpc.sock` or `consul_http.sock`.
  `bind: invalid argument` means that the path is too long for a Unix socket (about 108 bytes); otherwise the folder
  is missing or not writable.
fix: Give the client a shorter `data_dir` or `alloc_dir`, on a local file system that Nomad can write to.
tests:
  - fires: true
    log: |
      Setup Failure: failed to setup alloc: pre-run hook "consul_grpc_socket" failed: unable to create unix socket for Consul gRPC endpoint: listen unix /srv/a/consul_grpc.sock: bind: invalid argument
  - fires: false
    log: |
      [WARN]  client.alloc_runner.task_runner.task_hook.api: error creating task api socket: error="bind: invalid argument"
---
id: connect-consul-address-invalid
title: The Nomad client has no usable Consul address for Connect
severity: critical
per: node
when: has("must be set on nomad client", "error parsing Consul address") && has("consul address")
explains: [task-setup-failed]
cause: >-
  Nomad proxies each Connect allocation's traffic to the local Consul agent, and the address in its consul block is
  empty or is not `host:port`.
fix: >-
  Set `address` and `grpc_address` in the client's consul block, as `host:port` with no scheme, and restart Nomad.
  With a `unix://` address, `grpc_address` is required.
tests:
  - fires: true
    log: |
      Setup Failure: failed to setup alloc: pre-run hook "consul_grpc_socket" failed: error parsing Consul address "http://10.4.0.7:8500": too many colons in address
  - fires: false
    log: |
      address = "10.4.0.7:8500" # the Consul address
---
id: connect-native-tls-copy-failed
title: Nomad could not copy Consul's TLS files for a Connect native task
severity: critical
per: node
when: has("failed to copy Consul TLS certificates", "failed to open consul TLS certificate")
explains: [task-prestart-failed]
cause: >-
  With `share_ssl`, Nomad copies the certificates of its consul block into the task's secrets directory, and could not
  read or write one.
fix: >-
  Check that `ca_file`, `cert_file` and `key_file` in the client's consul block exist and are readable by Nomad, or
  set `share_ssl = false`.
tests:
  - fires: true
    log: |
      Task hook failed: connect_native: failed to open consul TLS certificate: open /etc/nomad.d/consul-ca.pem: no such file or directory
  - fires: false
    log: |
      Task hook failed: logmon: failed to open fifo
---
id: connect-grpc-port-disabled
title: The Consul agent's gRPC port is off, so Envoy cannot be bootstrapped
severity: critical
per: node
when: >-
  has("agent has grpc disabled", "agent does not have grpc port enabled", "unable to discover a gRPC address for xDS",
  "There was an error dialing the xDS address")
explains: [connect-bootstrap-failed, connect-xds-connection-failed, connect-xds-stream-closed]
cause: >-
  Envoy gets its configuration (xDS) from the agent's gRPC port, and `consul connect envoy` found none or could not dial
  it. It is off by default outside dev mode. A token without `agent:read` cannot look it up either.
fix: >-
  Set `ports { grpc = 8502 }`, or `grpc_tls = 8503` for TLS, and restart the agent. Name the port with `-grpc-addr` or
  `grpc_address` in Nomad's consul block.
tests:
  - fires: true
    log: |
      ==> Error looking up xDS port: agent has grpc disabled
  - fires: false
    log: |
      [INFO]  agent: Started gRPC listeners: port_name=grpc address=127.0.0.1:8502
---
id: connect-proxy-token-missing
title: Envoy is bootstrapped with no ACL token
severity: critical
per: alloc
when: has("No ACL token was provided to Envoy")
explains: [connect-xds-permission-denied, connect-xds-stream-error, connect-bootstrap-failed]
cause: >-
  Consul has ACLs enabled and the bootstrap holds no token, so the proxy asks for its configuration as the anonymous
  token.
fix: >-
  Set `service_identity` in the Nomad servers' consul block (`nomad setup consul`) and run the job again. By hand, pass
  `-token` or `CONSUL_HTTP_TOKEN` with `service:write` on the service.
tests:
  - fires: true
    log: |
      No ACL token was provided to Envoy. Because the ACL system is enabled, pass a suitable ACL token for this service to Envoy to avoid potential communication failure.
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.task_runner.task_hook.envoy_bootstrap: check for SI token for task: exists=true
---
id: connect-not-a-proxy
title: The service that Envoy should run for is not a proxy or gateway
severity: critical
per: alloc
when: >-
  has("service is not a Connect proxy or gateway", "gateway task exists but no service associated",
  "sidecar task exists but no services configured", "envoy must be used as connect sidecar or gateway") ||
  (has("gateway services registered with this agent") && has("No "))
explains: [connect-bootstrap-failed]
cause: The ID or the task's `kind` names a service that has no `sidecar_service` or `gateway` registration.
fix: >-
  Let Nomad add the proxy's task from the service's `connect` block, and do not set `kind` yourself. By hand, give
  `-sidecar-for` the service's ID and `-proxy-id` the sidecar's; a gateway needs `-register`.
tests:
  - fires: true
    log: |
      ==> service is not a Connect proxy or gateway
  - fires: false
    log: |
      Registered service: edge
---
id: connect-envoy-binary-unusable
title: The consul command cannot run Envoy on this host
severity: critical
per: node
when: has("Couldn't get envoy version for compatibility check", "Directly running Envoy is only supported on linux")
cause: >-
  The command starts Envoy itself, but the binary does not run here, or Consul cannot start it on this operating system.
fix: >-
  Check that `envoy --version` works for this user, or name another binary with `-envoy-binary`. Or write the
  configuration with `-bootstrap`, and start Envoy on it with `envoy -c`.
tests:
  - fires: true
    log: |
      Couldn't get envoy version for compatibility check: exit status 1
  - fires: false
    log: |
      envoy  version: 5d1c7e90/1.29.4/Clean/RELEASE/BoringSSL
---
id: connect-consul-cli-too-old
title: The consul command is too old for the options of a Connect proxy's bootstrap
severity: critical
per: node
when: >-
  has("flag provided but not defined: -") && extract(text,
  `not defined: -(prometheus-[\w-]+|grpc-ca-file|envoy-ready-bind-\w+|gateway|proxy-id|sidecar-for|envoy-version|omit-deprecated-tags)\b`)
  != ""
explains: [connect-bootstrap-failed]
cause: >-
  `consul connect envoy` was run with an option that this version of the binary does not have, so no bootstrap was
  written.
fix: >-
  Upgrade the consul binary on Nomad's PATH, or the Consul image in the Helm chart, to a version that this Nomad or
  consul-k8s supports. Check it with `consul version`.
references:
  - https://github.com/hashicorp/consul-helm/issues/902
tests:
  - fires: true
    log: |
      flag provided but not defined: -grpc-ca-file
  - fires: false
    log: |
      flag provided but not defined: -detatch
