# Envoy fails to start, or dies.
id: envoy-bootstrap-invalid
title: Envoy exits at start, because its bootstrap configuration is invalid
severity: critical
per: alloc
fallback: true
when: >-
  has("error initializing config", "` initializing config '", "Unable to parse JSON as proto") && (source == "envoy" ||
  has("envoy", "bootstrap", "as proto (INVALID_ARGUMENT")) && !has("rejected")
explains: [task-exited-nonzero, connect-sidecar-check-refused]
cause: >-
  Envoy could not load the bootstrap file; the end of the line names the field. Usually the Envoy version does not fit
  the consul CLI that wrote the file, or an override such as `envoy_tracing_json` or
  `envoy_extra_static_clusters_json` is wrong.
fix: >-
  Run an Envoy version that this Consul supports (remove a pinned image), and correct the override in the proxy's config
  or `proxy-defaults`. `envoy --mode validate -c envoy_bootstrap.json` checks the file. Then recreate the allocation.
  For a `yaml-cpp` error, mend the syntax or indentation at that line. Older versions read a file as YAML only if its
  name ends in `.yaml`.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] [source/server/server.cc:134] error initializing configuration '/secrets/envoy_bootstrap.json': Unable to parse JSON as proto (INVALID_ARGUMENT:Unexpected end of string)
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] [source/server/server.cc:352] initializing epoch 0 (base id=0, hot restart version=disabled)
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][critical][main] [source/common/a.cc:41] error `cluster: duplicate name` initializing config '  /local/envoy.yaml'
---
id: envoy-bootstrap-ca-empty
title: Envoy's bootstrap enables TLS to Consul with an empty CA
severity: critical
per: alloc
when: >-
  has("Proto constraint validation failed", "error initializing config", "DataSource cannot be empty") &&
  has("TrustedCa", "trusted_ca", "DataSource cannot be empty")
explains: [envoy-bootstrap-invalid]
cause: >-
  The consul CLI turned on TLS for the gRPC link and had no CA certificate to put in `trusted_ca`, so Envoy's
  validation of the configuration fails and it exits.
fix: >-
  Give it the CA: `grpc_ca_file` and `ca_file` in Nomad's consul block, or `-grpc-ca-file`, `-ca-file` or
  `CONSUL_CACERT` by hand. Without TLS, use the plaintext gRPC port and no `https://` address.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] [source/server/server.cc:134] error initializing configuration '/secrets/envoy_bootstrap.json': Proto constraint validation failed (CertificateValidationContextValidationError.TrustedCa: embedded message failed validation)
  - fires: false
    log: |
      "trusted_ca": { "filename": "/local/ca.pem" }
---
id: envoy-bootstrap-unreadable
title: Envoy cannot read its bootstrap file
severity: critical
per: alloc
when: >-
  has("Invalid path: ", "unable to read file: ") && (has("envoy_bootstrap.json") || extract(text,
  `error initializing config\S* '\s*([^' ]+)`) == extract(text, `(?:Invalid path|unable to read file): (\S+)`))
explains: [envoy-bootstrap-invalid]
cause: >-
  The file is missing, or closed to Envoy's user. The task's secrets directory is a tmpfs, so a reboot empties it, and
  older Nomad versions did not write the bootstrap again. Otherwise the mount is hidden by SELinux, a user namespace
  or a Docker daemon with its own view of the disk (snap).
fix: >-
  Replace the allocation with `nomad alloc stop {{alloc|ALLOC}}`. For reboots, upgrade to Nomad 1.7.5 or later.
  Otherwise check the permissions of the task's `secrets/` and that the container sees it; the image runs as user 101
  unless `ENVOY_UID=0`.
references:
  - https://github.com/hashicorp/nomad/issues/20257
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] [source/server/server.cc:134] error initializing configuration '/secrets/envoy_bootstrap.json': Invalid path: /secrets/envoy_bootstrap.json
  - fires: false
    log: |
      [DEBUG] client.alloc_runner.task_runner.task_hook.envoy_bootstrap: bootstrapping envoy: bootstrap_file=/secrets/envoy_bootstrap.json
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] error initializing configuration '/local/envoy.yaml': Invalid path: /local/ca.pem
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][main] error initializing configuration '/local/envoy.yaml': Invalid path: /local/envoy.yaml
---
id: envoy-binary-missing
title: The envoy binary is not on the PATH
severity: critical
per: node
when: 'has("Couldn''t find envoy binary", "exec: \"envoy\": executable file not found")'
explains: [task-exited-nonzero, task-driver-failure, connect-sidecar-check-refused]
cause: "`consul connect envoy` starts Envoy, but Consul does not ship it."
fix: >-
  Install an Envoy version that this Consul supports in a folder on the service's PATH, or pass `-envoy-binary`. Use
  `-bootstrap` to only write the configuration.
tests:
  - fires: true
    log: |
      Couldn't find envoy binary: exec: "envoy": executable file not found in $PATH
  - fires: false
    log: |
      exec: "consul": executable file not found in $PATH
---
id: envoy-base-id-in-use
title: Two Envoys on one host share a hot restart base ID
severity: critical
per: node
when: >-
  has("previous envoy process is still initializing", "unable to bind domain socket with",
  "cannot open shared memory region")
explains: [task-exited-nonzero, connect-sidecar-check-refused, envoy-crashed]
cause: >-
  Envoy's hot restart uses a domain socket and shared memory named after `--base-id`. Another Envoy holds them, or
  left them under another user, so this one exits.
fix: >-
  Pass `--disable-hot-restart`, as Nomad's default sidecar does, or a distinct `--base-id` for each proxy. With
  `consul connect envoy`, put Envoy's options after `--`. If no other Envoy runs, remove a
  `/dev/shm/envoy_shared_memory_*` file that another user left, and start with restart epoch 0.
tests:
  - fires: true
    log: |
      unable to bind domain socket with base_id=0, id=0, errno=98 (see --base-id option)
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] [source/server/server.cc:352] initializing epoch 0 (base id=0, hot restart version=11.104)
---
id: envoy-cannot-bind
title: Envoy cannot bind {{address|a listener's address}}
severity: critical
per: alloc
when: has("cannot bind '") && has("Address already in use", "Permission denied", "Cannot assign requested address")
capture:
  address: extract(text, `cannot bind '([^']+)'`)
explains: [envoy-bootstrap-invalid, envoy-config-rejected]
cause: >-
  The port is already in use, is privileged (below 1024) while Envoy is not root, or the address is not on this host
  or namespace. If it is the admin port Envoy exits; otherwise that listener is missing.
fix: >-
  Give each upstream a `local_bind_port` that no task of the group uses, and each proxy in one network its own admin
  port (`-admin-bind`). For a low port, map a higher one to it or grant `NET_BIND_SERVICE`. `ss -ltnp` in the
  allocation's network shows the holder. The image runs as user 101 unless `ENVOY_UID=0`.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][warning][config] [source/common/config/grpc_subscription_impl.cc:128] gRPC config for type.googleapis.com/envoy.config.listener.v3.Listener rejected: Error adding/updating listener(s) stock:127.0.0.1:8080: cannot bind '127.0.0.1:8080': Address already in use
    captures: {address: "127.0.0.1:8080"}
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][admin] [source/server/admin/admin.cc:66] admin address: 127.0.0.2:19001
---
id: envoy-too-many-files
title: Envoy has run out of file descriptors
severity: critical
per: alloc
when: >-
  (has("Too many open files") && (source == "envoy" || has("assert failure", "SOCKET_VALID"))) ||
  (has("assert failure: fd != -1", "assert failure: fd_ != -1") && !has("Details: "))
explains: [envoy-crashed, host-too-many-files, envoy-upstream-unreachable]
cause: >-
  Each proxied connection takes two descriptors, and Envoy reached its open files limit (nofile). It drops new
  connections, and aborts when it cannot make a socket.
fix: >-
  Raise the limit: `ulimit { nofile = "65536:65536" }` in the `sidecar_task` Docker config, or `LimitNOFILE` in a
  systemd unit. Look for a connection leak in Envoy's `downstream_cx_active` statistics.
references:
  - https://github.com/envoyproxy/envoy/issues/2685
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][assert] [source/common/network/socket_interface_impl.cc:72] assert failure: SOCKET_VALID(result.return_value_). Details: socket(2) failed, got error: Too many open files
  - fires: false
    log: |
      [ERROR] agent.server.memberlist.lan: memberlist: Error accepting TCP connection: accept tcp [::]:8301: too many open files
  - fires: true
    log: |
      [2031-03-01 10:00:00.120][14][critical][assert] source/common/network/address_impl.cc:140] assert failure: fd != -1
---
id: envoy-inotify-limit
title: Envoy cannot watch files, because the host is out of inotify instances
severity: critical
per: node
when: has("inotify_fd_ >= 0", "unable to add filesystem watch")
explains: [envoy-crashed, envoy-bootstrap-invalid]
cause: >-
  Each Envoy takes an inotify instance and some watches, and the limit is per user across all containers. A watch also
  fails when its folder does not exist.
fix: >-
  Raise `fs.inotify.max_user_instances` and `fs.inotify.max_user_watches` with sysctl, and check any path that the
  line names.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][assert] [source/common/filesystem/inotify/watcher_impl.cc:23] assert failure: inotify_fd_ >= 0. Details: Consider increasing value of user.max_inotify_watches via sysctl
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][debug][file] [source/common/filesystem/inotify/watcher_impl.cc:51] added watch for directory: '/local'
---
id: envoy-crashed
title: Envoy crashed
severity: critical
per: alloc
fallback: true
when: >-
  has("assert failure: ", "Caught Segmentation fault", "Caught Aborted, suspect", "Caught Illegal instruction",
  "Caught Bus error", "std::terminate called!", "Envoy exited with error: signal: segm",
  "Envoy exited with error: signal: abort") || (level == "error" && source == "envoy" && logger in ["backtrace",
  "assert"])
explains: [task-exited-nonzero, connect-sidecar-check-refused, envoy-upstream-unreachable, envoy-upstream-closed]
cause: >-
  The proxy aborted on a failed assertion or a fatal signal such as a segmentation fault, and every connection through
  it was cut. The line before the backtrace names an exhausted resource or the code at fault; otherwise it is a bug in
  this Envoy version.
fix: >-
  Upgrade to the newest patch release of Envoy that your Consul supports. Undo a recent change of filters, tracing or
  overrides, and check the task's memory and file limits. Report the backtrace if it recurs.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][backtrace] [./source/server/backtrace.h:104] Caught Segmentation fault, suspect faulting address 0x18
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][warning][main] [source/server/server.cc:854] caught ENVOY_SIGTERM
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][critical][assert] [source/common/upstream/upstream_impl.cc:412] panic: not reached
---
id: envoy-address-space
title: Envoy's allocator cannot start on this kernel
severity: critical
per: node
when: has("MmapAligned() failed", "TCMalloc assumes a 48-bit virtual address space")
explains: [task-exited-nonzero, envoy-crashed, connect-sidecar-check-refused]
cause: >-
  Envoy's tcmalloc needs a 48-bit virtual address space. Some arm64 kernels, such as Raspberry Pi OS's, have 39 bits,
  so Envoy aborts at once whatever the free memory.
fix: >-
  Boot a kernel built with `CONFIG_ARM64_VA_BITS=48`, or use an Envoy image built with gperftools as
  `connect.sidecar_image`. Also check that no `ulimit -v` is set.
tests:
  - fires: true
    log: |
      external/com_github_google_tcmalloc/tcmalloc/system-alloc.cc:631] MmapAligned() failed - unable to allocate with tag (hint, size, alignment) - is something limiting address placement?
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] [source/server/server.cc:937] starting main dispatch loop
---
id: envoy-entrypoint-chown-denied
title: The Envoy image's entrypoint may not change the owner of its output
severity: critical
per: alloc
when: >-
  has("chown: changing ownership of '/dev/std", "chown: /dev/stdout: ", "chown: /dev/stderr: ")
explains: [task-exited-nonzero, connect-sidecar-check-refused]
cause: >-
  The image starts as root, hands stdout and stderr to the `envoy` user and then drops to it. The container lacks the
  CHOWN capability, as with a narrow `allow_caps`, or SELinux or rootless Podman forbids it, so it exits before Envoy
  runs.
fix: >-
  Keep `chown`, `setuid` and `setgid` in the Docker plugin's `allow_caps`, or skip the step with
  `sidecar_task { env { ENVOY_UID = "0" } }`.
references:
  - https://github.com/hashicorp/nomad/issues/13526
  - https://github.com/envoyproxy/envoy/issues/14787
tests:
  - fires: true
    log: |
      chown: changing ownership of '/dev/stderr': Operation not permitted
  - fires: false
    log: |
      chown: changing ownership of '/srv/data': Operation not permitted
---
id: envoy-arguments-invalid
title: Envoy exits at start, because its command line is invalid
severity: critical
per: alloc
when: >-
  has("PARSE ERROR: Argument", "At least one of --config-path or --config-yaml", "error: invalid log level specified '")
explains: [envoy-bootstrap-invalid, task-exited-nonzero, connect-sidecar-check-refused]
cause: >-
  An option is unknown to this Envoy version, or has an empty or wrong value. Nomad fills in `-l` and `--concurrency`
  from the client meta `connect.log_level` and `connect.proxy_concurrency`.
fix: >-
  Correct those values, or the `args` in `sidecar_task`, which replace Nomad's defaults and must include
  `-c ${NOMAD_SECRETS_DIR}/envoy_bootstrap.json`.
tests:
  - fires: true
    log: |
      PARSE ERROR: Argument: (--concurrency)
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] starting main dispatch loop
---
id: envoy-bug-reported
title: Envoy reports an internal bug, and carries on
severity: warning
per: alloc
when: >-
  has("envoy bug failure: ")
cause: >-
  A condition that Envoy's authors thought impossible was met. A release build logs it at growing intervals and goes on,
  though the request at hand may have failed.
fix: >-
  Upgrade to the newest patch release of Envoy that your Consul supports, and report the line if it stays. The
  `server.envoy_bug_failures` statistic has the true count.
tests:
  - fires: true
    log: |
      [2025-03-04 10:15:02.114][1][error][envoy_bug] [source/common/http/filter_manager.cc:812] envoy bug failure: !state_.destroyed_. Details: filter ran twice
  - fires: false
    log: |
      [2025-03-04 10:15:02.114][1][info][main] starting main dispatch loop
---
id: envoy-filter-failed
title: A Lua or Wasm filter in Envoy fails
severity: warning
per: alloc
when: >-
  has("configured to fail closed failed to load", "wasm_fail_stream", "Failed to load Wasm module",
  "Unable to create Wasm") || (has("script log: [string ") && level == "error") || has("script load error: ")
explains: [envoy-config-rejected, envoy-bootstrap-invalid, envoy-server-errors]
cause: >-
  A Lua script that fails is skipped for that request. A Wasm plugin that fails closed makes Envoy answer 503 or reject
  the listener.
fix: >-
  Correct the script at the line given, or check the Wasm module's path, checksum and ABI against this Envoy. Remove the
  entry from `EnvoyExtensions` to restore traffic.
tests:
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][critical][wasm] [source/common/a.cc:41] Plugin configured to fail closed failed to load
  - fires: true
    log: |
      [2025-03-04 08:12:40.118][7][error][lua] [source/common/a.cc:41] script log: [string "function envoy_on_request(h)..."]:3: attempt to index a nil value
  - fires: false
    log: |
      [2025-03-04 08:12:40.118][7][info][lua] [source/common/a.cc:41] script log: request seen
---
id: envoy-libc-too-old
title: The envoy binary needs a newer C library than the host has
severity: critical
per: node
when: has("version `GLIBC_") && has("envoy")
explains: [task-exited-nonzero, connect-sidecar-check-refused]
cause: Envoy's release binaries are linked against a recent glibc.
fix: Run Envoy from its container image, or upgrade the operating system.
tests:
  - fires: true
    log: |
      envoy: /lib64/libc.so.6: version `GLIBC_2.30' not found (required by envoy)
  - fires: false
    log: |
      envoy  version: 1.29.4/Clean/RELEASE/BoringSSL
