# Pulling and loading container images, with Docker, Podman or containerd.
define: image_pull_failure
when: >-
  (has("Failed to pull", "failed pulling container", "unable to pull image", "unable to pull docker image",
  "unable to pull infra", "Error in pulling image", "cannot pull image", "image pull report indicates error",
  "continuing with pull after error", "next endpoint for pull after error", "images/create returned error",
  "Error trying v2 registry") || has("Error response from daemon: Get ", "Error response from daemon: Head ") &&
  has("/v2/")) && source != "task"
---
id: image-pull-failed
title: An image could not be pulled
severity: critical
per: alloc
fallback: true
when: image_pull_failure && source != "docker" && !has("next endpoint for pull")
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
  reason: >-
    extract(text, `(?:[Pp]ull (?:image )?\S+ ?: )(.+)`)
explains: [task-driver-failure]
cause: >-
  The driver asked the registry for {{image|the image}} and the pull failed, so the task cannot start. The answer was:
  {{reason|see the evidence}}
fix: >-
  Run `docker pull {{image|IMAGE}}` on the node to repeat it, and read `journalctl -u docker`. Check the image's name
  and tag, the registry's health and the credentials in `auth`.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `shop/cart:7`: the registry is in maintenance'
    captures: {image: "shop/cart:7"}
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: docker pull succeeded: driver=docker image_ref=shop/cart:7'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `shop/cart:3`: blocked by policy" failed=false
    captures: {reason: blocked by policy}
---
id: image-not-found
title: An image or tag does not exist in its registry
severity: critical
per: alloc
when: >-
  (has("manifest unknown") || (image_pull_failure && (has("not found", "name unknown", "does not exist",
  "API error (404)") && !has("no matching manifest", "no match for platform", "executable file", "access denied",
  "docker login", "404 page not found")))) && source != "task"
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The registry was reached, and has no manifest for {{image|the image}}. The name or tag is wrong, the build has not
  pushed it yet, or a retention policy deleted it.
fix: >-
  Check with `docker manifest inspect {{image|IMAGE}}`, then correct `image` in the task's config or push that tag. An
  image that exists only on the node needs a tag other than `latest`, which Nomad always pulls, and `force_pull =
  false`.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `shop/cart:v71`: API error (404): manifest for shop/cart:v71 not found: manifest unknown: manifest unknown'
    captures: {image: "shop/cart:v71"}
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/cart:7`: no matching manifest for linux/arm64/v8 in the manifest list entries'
---
id: image-access-denied
title: "The registry denies a pull: the image is private, or its name is wrong"
severity: critical
per: alloc
when: >-
  (has("pull access denied", "requested access to the resource is denied") || image_pull_failure && text matches
  `(?m): denied$`) && !has("no basic auth credentials", "token has expired") && source != "task"
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The registry denied access to {{image|the image}}. It gives the same answer when the repository does not exist and
  when it is private and the pull has no credentials. A name without a registry host goes to Docker Hub.
fix: >-
  Check the `image` name and tag first. For a private image, add an `auth` block to the task, or set `auth { config }`
  or `helper` in the client's docker plugin: Nomad does not use a user's `docker login`. For an image built on the node,
  use a tag other than `latest`, which is always pulled.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `cart`: API error (404): pull access denied for cart, repository does not exist or may require ''docker login'''
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/cart:v71`: manifest unknown'
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `reg.shop.test/cart:7`: Error response from daemon: Head \"https://reg.shop.test/v2/cart/manifests/7\": denied" failed=false
---
id: image-pull-unauthorized
title: The registry rejects the credentials for a pull
severity: critical
per: alloc
when: >-
  (has("no basic auth credentials") || (image_pull_failure && has("unauthorized", "authentication required",
  "authorization failed", "token has expired", "denied: ", "403 Forbidden", "access forbidden",
  "incorrect username or password", "invalid username/password", "Unauthenticated request", "not authorized") &&
  !has("requested access to the resource is denied", "repository does not exist"))) && source != "task" ||
  has("unauthorized: authentication required", "unauthorized: You don't have the needed",
  "denied: Your authorization token has expired") && source != "task"
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The pull of {{image|the image}} was unauthorized: Nomad sent no credentials for this registry, or wrong or expired
  ones (an ECR token lasts 12 hours). Nomad does not use a user's `docker login` unless the plugin points at that file.
fix: >-
  Set `auth { username, password }` in the task, or in the client's docker plugin `auth { config = "/path/config.json"
  }` or a credential `helper` such as `ecr-login`. The entry must match the image's registry host, and the account needs
  pull permission. `auth_soft_fail = true` hides a failed lookup.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: Head "https://reg.shop.test/v2/cart/manifests/7": no basic auth credentials'
  - fires: false
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: manifest unknown'
  - fires: true
    log: 'Error response from daemon: unauthorized: authentication required'
---
id: image-credential-helper-failed
title: Docker's credential helper failed, so an image cannot be pulled
severity: critical
per: alloc
when: >-
  (has("Failed to find docker auth for", "Failed to find docker repo auth", "failed to determine authentication for") ||
  (has("docker-credential-") && has("with input", "failed with stderr", "executable file not found", "exit status"))) &&
  !has("auth config file") && source != "task"
capture:
  helper: extract(text, `(docker-credential-[\w-]+)`)
explains: [image-pull-failed, image-pull-unauthorized, image-access-denied]
cause: >-
  Nomad could not get registry credentials from {{helper|the credential helper}}. It is not on the agent's PATH, or it
  has no login for this registry. A plugin-wide `helper` is asked about every image, public ones too.
fix: >-
  Install the helper on the PATH of the Nomad service, and give that service its cloud credentials and HOME. Limit it to
  its registries with `credHelpers` in the `auth { config }` file, or set `auth_soft_fail = true` on tasks with public
  images.
tests:
  - fires: true
    log: 'Driver Failure: Failed to find docker auth for repo "shop/cart": exec: "docker-credential-gcr": executable file not found in $PATH'
    captures: {helper: docker-credential-gcr}
  - fires: false
    log: 'Driver Failure: Failed to find docker auth for repo "shop/cart": Failed to open auth config file: /etc/docker/auth.json'
---
id: image-auth-file-invalid
title: The Docker auth config file cannot be read
severity: critical
per: node
when: has("Failed to open auth config file", "Failed to parse auth config file")
explains: [image-pull-failed, image-pull-unauthorized, image-access-denied]
cause: >-
  The file that `auth { config }` names in the client's docker plugin is missing, unreadable or not valid JSON. Every
  pull on the node looks for credentials there, so public images fail too.
fix: >-
  Give an absolute path (`~` and `$HOME` are not expanded) to a file in the format of Docker's config.json that the
  agent's user can read, and check it with `jq .`. Remove the setting if no registry needs it.
tests:
  - fires: true
    log: 'Driver Failure: Failed to find docker auth for repo "redis": Failed to parse auth config file: invalid character ''}'' looking for beginning of object key string'
  - fires: false
    log: 'Driver Failure: Failed to pull `redis:7`: unauthorized: authentication required'
---
id: image-pull-rate-limited
title: The registry's pull rate limit is reached
severity: critical
per: alloc
when: >-
  (has("pull rate limit") || (has("toomanyrequests:") && text contains "toomanyrequests:") || (image_pull_failure &&
  has("Too Many Requests", "toomanyrequests", "Rate exceeded"))) && source != "task"
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The registry answered the pull of {{image|an image}} with 429 toomanyrequests. Docker Hub counts anonymous pulls by
  address, so all nodes behind one NAT share the rate limit, and every restart of a `latest` or `force_pull` task spends
  it.
fix: >-
  Authenticate pulls with `auth` in the task or the docker plugin, or use a registry mirror or pull-through cache. Pin
  tags, and raise `gc { image_delay }` so that nodes keep their images.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `redis:7`: toomanyrequests: You have reached your unauthenticated pull rate limit.'
  - fires: false
    log: 'Driver Failure: Failed to pull `redis:7`: manifest unknown'
  - fires: false
    log: 'Unexpected response, status code TooManyRequests: slow down'
---
id: image-pull-timeout
title: An image pull timed out
severity: critical
per: alloc
when: >-
  has("timeout pulling container", "pull aborted due to inactivity") || (image_pull_failure && source != "docker" &&
  has("context deadline exceeded", "context canceled") && !has("/v2/", "dial tcp"))
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
unless: {when: task_told_to_stop, within: 1m}
explains: [image-pull-failed]
cause: >-
  The pull of {{image|the image}} was cancelled before it finished. It ran past `image_pull_timeout` (5m), or made no
  progress for `pull_activity_timeout` (2m): the image is large, the link is slow, or the disk is slow to extract a
  layer.
fix: >-
  Raise `image_pull_timeout` in the task's config, or `pull_activity_timeout` in the client's docker plugin, and keep
  `healthy_deadline` above them. A smaller image, a nearby mirror or pulling ahead of time removes the wait.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `shop/model:7`: context deadline exceeded'
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/model:7`: Get "https://registry-1.docker.io/v2/": context deadline exceeded'
  - fires: true
    log: '[ERR] driver.docker: image shop/cart:3 pull aborted due to inactivity, last message recevieved at [09:12]: Downloading'
---
id: image-pull-misses-deadline
title: An image was still downloading at the healthy deadline
severity: critical
per: alloc
signals:
  pulling:
    when: has("Downloading image", "image pull progress")
    context: true
  late:
    when: has("Task not running by")
within: 1h
fire: pulling >= 1 && late >= 1
unless:
  - {when: task_started, within: 1h}
suspect: "false"
explains: [task-never-healthy]
cause: >-
  The task began to pull its image and had not started when `healthy_deadline` passed, so the allocation was marked
  unhealthy. The download and extraction count against that deadline.
fix: >-
  Raise `healthy_deadline` and `progress_deadline` in the `update` block above the time that the pull takes, and
  `image_pull_timeout` with them. Or shrink the image, or pull it onto the nodes before the deployment.
tests:
  - fires: true
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dc9098b8-1ea8-b97b-20c9-49975fb4af9e task=cart type=Driver msg="Downloading image"
      +180s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dc9098b8-1ea8-b97b-20c9-49975fb4af9e task=cart type="Alloc Unhealthy" msg="Task not running by healthy_deadline of 3m0s"
  - fires: false
    log: |
      +0s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dc9098b8-1ea8-b97b-20c9-49975fb4af9e task=cart type=Driver msg="Downloading image"
      +20s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dc9098b8-1ea8-b97b-20c9-49975fb4af9e task=cart type=Started msg="Task started by client"
      +180s [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=dc9098b8-1ea8-b97b-20c9-49975fb4af9e task=cart type="Alloc Unhealthy" msg="Task not running by healthy_deadline of 3m0s"
---
id: image-registry-unreachable
title: The node cannot reach an image registry
severity: critical
per: alloc
when: >-
  image_pull_failure && !has("docker.sock", "podman.sock", "next endpoint for pull") && (has("no such host",
  "i/o timeout", "connection refused", "connection reset", "network is unreachable", "no route to host",
  "server misbehaving", "TLS handshake timeout", "failure in name resolution", "waiting for connection", "proxyconnect",
  "dial tcp") || (has("/v2/") && has("deadline exceeded", "Client.Timeout", ": EOF")))
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The container daemon could not resolve or connect to the registry of {{image|the image}}. The pull uses the host's DNS
  and network, so the fault is in its resolver, proxy or firewall, or the registry is down.
fix: >-
  On the node, try `getent hosts REGISTRY` and `curl -v https://REGISTRY/v2/`. A proxy must be set for dockerd itself
  (HTTPS_PROXY in its unit, or daemon.json), not for Nomad. A `.consul` name needs DNS forwarding on the host.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: Get "https://reg.shop.test/v2/": dial tcp: lookup reg.shop.test: no such host'
  - fires: false
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: manifest unknown'
  - fires: true
    log: 'Error response from daemon: Get "https://registry.example.com/v2/": EOF'
---
id: image-registry-untrusted
title: The TLS certificate of an image registry is not trusted
severity: critical
per: alloc
when: 'image_pull_failure && has("x509: ")'
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The container daemon could not verify the certificate of the registry that holds {{image|the image}}. It is
  self-signed or from a private CA, has expired, or lacks the registry's name. Nomad's own `tls` block plays no part.
fix: >-
  Put the CA in /etc/docker/certs.d/HOST:PORT/ca.crt on each client (/etc/containers/certs.d for Podman), or in the
  system's trust store and restart the daemon. Reissue a certificate that has expired or has the wrong name.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: Get "https://reg.shop.test/v2/": x509: certificate signed by unknown authority'
  - fires: false
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: manifest unknown'
---
id: image-registry-plain-http
title: An image registry speaks plain HTTP, and the daemon expects HTTPS
severity: critical
per: alloc
when: >-
  image_pull_failure && has("server gave HTTP response to HTTPS client", "oversized record received",
  "does not look like a TLS handshake") && !has("next endpoint for pull")
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The container daemon uses TLS for every registry unless told otherwise, and the registry of {{image|the image}}
  answered in plain HTTP.
fix: >-
  Give the registry a TLS certificate, or list its host and port under `insecure-registries` in /etc/docker/daemon.json
  on each client and reload Docker (`insecure = true` in registries.conf for Podman).
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `10.8.0.9:5000/cart:7`: Get "https://10.8.0.9:5000/v2/": http: server gave HTTP response to HTTPS client'
  - fires: false
    log: 'Driver Failure: Failed to pull `10.8.0.9:5000/cart:7`: manifest unknown'
---
id: image-registry-error
title: An image registry answers with a server error
severity: critical
per: alloc
when: >-
  image_pull_failure && has("unexpected HTTP status: 5", "502 Bad Gateway", "503 Service", "504 Gateway",
  "500 Internal Server Error") && !has("next endpoint for pull")
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed]
cause: >-
  The registry of {{image|the image}}, or a proxy or load balancer before it, answered the pull with a 5xx status. The
  job and the node are not at fault.
fix: >-
  Check the registry's status and logs. Nomad tries again under the `restart` policy. Pinned tags, a longer `gc {
  image_delay }` and a mirror let tasks start during such an outage.
references:
  - https://github.com/hashicorp/nomad/issues/2154
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: received unexpected HTTP status: 503 Service Unavailable'
  - fires: false
    log: 'Driver Failure: Failed to pull `reg.shop.test/cart:7`: API error (500): manifest unknown'
  - fires: true
    log: |
      time="2031-03-04T10:00:00Z" level=error msg="Error trying v2 registry: received unexpected HTTP status: 503 Service Unavailable"
---
id: image-wrong-platform
title: An image has no build for this node's platform
severity: critical
per: alloc
when: >-
  has("no matching manifest for", "no match for platform in manifest", "cannot be used on this platform",
  "no image found in manifest list", "no image found in image index", "operating system does not match the host") &&
  source != "task"
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
  platform: extract(text, `no matching manifest for (\S+)`)
explains: [image-pull-failed]
cause: >-
  The manifest of {{image|the image}} has no entry for the node's OS and CPU architecture
  ({{platform|see the evidence}}). The same job can run on other nodes and fail on this one.
fix: >-
  Publish a multi-arch image (`docker buildx build --platform linux/amd64,linux/arm64`), or add a `constraint` on
  `${attr.cpu.arch}` and `${attr.kernel.name}` to keep the job on nodes that match.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `shop/cart:7`: no matching manifest for linux/arm64/v8 in the manifest list entries'
    captures: {platform: linux/arm64/v8}
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/cart:7`: manifest unknown'
---
id: image-layer-damaged
title: A layer of an image is missing or damaged
severity: critical
per: alloc
when: >-
  source != "task" && (has("unknown blob", "could not fetch content descriptor", "blob unknown to registry",
  "layer verification failed", "unexpected commit digest") || (has("failed to register layer",
  "error reading image pull progress") && !has("no space left", "context canceled", "deadline exceeded")))
capture:
  image: >-
    fields.image_ref != "" ? fields.image_ref : extract(text,
    "(?i)(?:pull `|pull image |pulling image )([^`\\s]+[^`\\s:])")
explains: [image-pull-failed, image-pull-timeout, image-pull-misses-deadline]
cause: >-
  The pull of {{image|the image}} began, but a layer (blob) could not be fetched, verified or unpacked. A push was cut
  short, the registry's garbage collection removed the blob, or a mirror or the node's image store holds a bad copy. The
  allocation can sit in pending meanwhile.
fix: >-
  Run `docker pull {{image|IMAGE}}` on this node and on another. If both fail, rebuild and push the image again. If only
  this one does, read `journalctl -u docker` and clear its copy with `docker image prune`.
tests:
  - fires: true
    log: '[ERROR] client.driver_mgr.docker: error reading image pull progress: driver=docker error="unknown blob"'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: image pull progress: driver=docker image_name=shop/cart:7 message="Pulled 1/4 (8MiB/90MiB) layers"'
---
id: image-reference-invalid
title: An image name is not a valid reference
severity: critical
per: alloc
when: >-
  has("Failed to parse named repo", "invalid reference format", "invalid image reference", "image name required",
  "repository name must be lowercase", "does not match registry specification") && source != "task"
explains: [image-pull-failed, image-credential-helper-failed]
cause: >-
  The task's `image` cannot be parsed as registry/name:tag. Usually a variable in it is empty or was not interpolated,
  or it has capitals, spaces or a URL scheme.
fix: >-
  See the value with `nomad job inspect`, and correct the `image` or the variable. Repository names are lower case, and
  a tag cannot be empty or hold a slash.
tests:
  - fires: true
    log: 'Driver Failure: Failed to pull `shop/cart:${TAG}`: invalid reference format'
  - fires: false
    log: 'Driver Failure: Failed to pull `shop/cart:7`: manifest unknown'
---
id: image-short-name-unresolved
title: Podman cannot resolve an image name without a registry
severity: critical
per: alloc
when: has("did not resolve to an alias", "short-name resolution enforced")
explains: [image-pull-failed]
cause: Podman does not assume Docker Hub for a short name, and no search registry is set on this node.
fix: >-
  Write the full `image` name, such as `docker.io/library/redis:7`, or set `unqualified-search-registries` in
  /etc/containers/registries.conf.
tests:
  - fires: true
    log: 'Driver Failure: failed to start task, unable to pull image redis:7 : short-name "redis:7" did not resolve to an alias and no unqualified-search registries are defined'
  - fires: false
    log: 'Driver Failure: failed to start task, unable to pull image docker.io/library/redis:71 : manifest unknown'
---
id: image-vanished
title: An image was gone when its container was created
severity: critical
per: alloc
when: >-
  has("no such image") && has("create container", "containers/create", "Driver Failure", "running driver failed",
  "failed getting image id", "create network for alloc")
explains: [task-driver-failure]
cause: >-
  Docker no longer had the image that Nomad had just pulled or found. Something removed it in between: a `docker system
  prune` job or another clean-up tool, Nomad's own image garbage collection, or a newer pull that moved the tag.
fix: >-
  Stop outside pruning on clients, or give it `--filter until=24h`. Raise `gc { image_delay }` or set `gc { image =
  false }` in the docker plugin, and use tags that never move. The next restart pulls the image again. If the image is
  there, note that old Nomad reports any 404 from Docker this way: check the task's network and volume driver, and that
  a client in a container shares /tmp with the host.
tests:
  - fires: true
    log: 'Driver Failure: failed to create container: Error response from daemon: No such image: shop/cart:7'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: unable to cleanup image, does not exist: driver=docker error="no such image"'
---
id: image-archive-missing
title: The image archive that a task loads is missing or invalid
severity: critical
per: alloc
when: has("unable to open image archive", "error while loading image", "failed to download image archive")
explains: [task-driver-failure]
cause: >-
  The task's `load` option names a tar file in its `local/` directory, and it could not be read. No artifact delivered
  it, or the artifact was unpacked on the way.
fix: >-
  Fetch the file with an `artifact` block that has `options { archive = false }`, and give `load` its path relative to
  `local/`. Make it with `docker save`; `image` must be the name and tag inside it.
tests:
  - fires: true
    log: 'Driver Failure: unable to open image archive: open /srv/nomad/alloc/ff0f16a4-456a-169f-8f6b-8a041a0e3297/cart/local/cart.tar: no such file or directory'
  - fires: false
    log: '[DEBUG] client.driver_mgr.docker: loading image from disk: driver=docker archive=local/cart.tar'
---
id: image-format-unsupported
title: An image's format and the node's Docker do not match
severity: critical
per: alloc
when: >-
  has("schema 1 support has been removed", "schema 1 support is disabled") || (image_pull_failure &&
  has("missing signature key", "unsupported media type", "unsupported manifest", "mediaType in manifest should be"))
explains: [image-pull-failed]
cause: >-
  The registry holds the image in a manifest format that this daemon cannot pull. Current Docker has dropped schema 1,
  and a very old one ("missing signature key") cannot read OCI images.
fix: >-
  For schema 1, use a newer tag, or rebuild and push the image with a current Docker. Otherwise upgrade Docker on the
  node.
tests:
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=cab331d9-b449-47e8-8609-a0a28e55d296 task=cart error="Failed to pull `shop/cart:3`: missing signature key"'
  - fires: false
    log: '[ERROR] client.alloc_runner.task_runner: running driver failed: alloc_id=894ce604-2609-4ed7-a4c9-4a1806faa93f task=cart error="Failed to pull `shop/cart:3`: manifest unknown"'
---
id: image-pull-cut
title: An image's download was cut short
severity: critical
per: alloc
when: >-
  image_pull_failure && has("unexpected EOF", "stream error: stream ID", "http2: server sent GOAWAY") &&
  !has("next endpoint for pull", "docker.sock", "podman.sock", "failed to register layer")
fallback: true
explains: [image-pull-failed]
cause: >-
  The connection ended in the middle of a layer. A proxy or load balancer before the registry limits the size or time of
  a response, the link drops, or the container daemon restarted.
fix: >-
  Repeat it with `docker pull` on the node. Raise the proxy's timeouts and buffers, check the MTU, or lower
  `max-concurrent-downloads` in daemon.json. If one layer always fails, push the image again.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `reg.shop.test/cart:7`: unexpected EOF" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `reg.shop.test/cart:7`: manifest unknown" failed=false
---
id: image-registry-answer-invalid
title: Something other than the registry answers an image pull
severity: critical
per: alloc
when: has("error parsing HTTP ") && has("response body") && has("Failed to pull", "pulling image", "failed pulling")
explains: [image-pull-failed, task-driver-failure]
cause: >-
  Docker got a web page or plain text where it expects the registry's JSON. A proxy or firewall answered, the host or
  path is not a registry's, or the registry blocks this address.
fix: >-
  Check the image's host, port and path. Run `curl -i https://HOST/v2/` on the node: a registry answers 200 or 401. Add
  the host to the daemon's `NO_PROXY`, or mend the route in the reverse proxy.
tests:
  - fires: true
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `hub.corp.test/ledger:4`: API error (500): error parsing HTTP 403 response body: invalid character '<' looking for beginning of value" failed=false
  - fires: false
    log: |
      [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=7c1d9e42-5b3a-4f60-8d17-2a9e6c0b4f35 task=ledger type="Driver Failure" msg="Failed to pull `hub.corp.test/ledger:4`: API error (404): manifest unknown" failed=false
