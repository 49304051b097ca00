# Downloads of the artifact block. Some versions give the reason only in the client's "sub-process" line.
define: artifact_failure
when: >-
  has("failed to download artifact", "Failed Artifact Download", "getter subprocess failed",
  "hook \"artifacts\" failed") || (has("sub-process") && logger == "client.artifact" && level == "error") ||
  (has("bad response code: ") && source == "")
---
id: artifact-download-failed
title: An artifact could not be downloaded
severity: critical
per: alloc
fallback: true
when: >-
  artifact_failure && (message != "sub-process" || has("failed to download artifact")) ||
  has("panic while downloading artifact")
capture:
  source: extract(text, `download artifact "([^"?]+)`)
  reason: >-
    extract(text, `.*download artifact(?: "[^"]*")?: (.+)`)
explains: [task-prestart-failed]
cause: >-
  The client could not fetch {{source|the artifact}}, so the task did not start. Where the event says only "getter
  subprocess failed", the reason is in the client's `sub-process` log line just before it. It said:
  {{reason|see the evidence}}
fix: >-
  Find that line with `journalctl -u nomad | grep sub-process`, and try the artifact's `source` URL from the node. The
  download runs in a sandbox with a clean environment: pass variables in with `set_environment_variables` in the
  client's `artifact` block. If it began with Nomad 1.5 or later, check that the client runs as root, and try
  `disable_filesystem_isolation = true` there.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": getter subprocess failed: exit status 1'
    captures: {source: "https://files.shop.test/cart.tgz"}
  - fires: false
    log: '[INFO]  client.alloc_runner.task_runner: Task event: alloc_id=f96bb53f-b88c-47fd-e646-6ee8c0891d2e task=quotes type="Downloading Artifacts" msg="Client is downloading artifacts"'
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": getter subprocess failed: exit status 1: failed to download artifact: no source URL was returned'
    captures: {reason: no source URL was returned}
  - fires: true
    log: '[ERROR] client.alloc_runner.task_runner.task_hook.artifacts: panic while downloading artifact: alloc_id=7c41d9aa-20be-4e55-b0c3-6a9f12e8d470 error="index out of range"'
---
id: artifact-not-found
title: An artifact's URL does not exist
severity: critical
per: alloc
when: >-
  artifact_failure && has("bad response code: 404", "bad response code: 410", "NoSuchKey", "NoSuchBucket",
  "status code: 404", "StatusCode: 404", "object doesn't exist")
capture:
  source: extract(text, `download artifact "([^"?]+)`)
explains: [artifact-download-failed]
cause: >-
  The server answered 404 Not Found for {{source|the artifact}}, so the task cannot start. The path or version is wrong,
  or the file was never published. Some hosts answer 404 for a private file too.
fix: >-
  Try the URL with `curl -IL`, then correct the `source` of the `artifact` block or publish the file. Check what each
  variable in it expands to, such as `${attr.cpu.arch}`.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 404'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 403'
  - fires: true
    log: 'art_v2.tgz\": bad response code: 404"'
---
id: artifact-access-denied
title: An artifact's server refuses the download
severity: critical
per: alloc
when: >-
  artifact_failure && has("bad response code: 401", "bad response code: 403", "AccessDenied", "status code: 403",
  "StatusCode: 403", "NoCredentialProviders", "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken",
  "could not find default credentials", "failed to refresh cached credentials", "googleapi: Error 403")
capture:
  source: extract(text, `download artifact "([^"?]+)`)
explains: [artifact-download-failed]
cause: >-
  The request for {{source|the artifact}} was unauthorized (401) or forbidden (403), or no credentials were found for
  it. A signed URL may have expired. S3 also answers 403 for a missing key when listing is not allowed.
fix: >-
  Give the `artifact` block credentials in `headers` or `options`, or grant the node's IAM role read permission on the
  source. The download does not inherit the agent's environment: name the variables that it needs in the client's
  `artifact { set_environment_variables }`.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 403'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 404'
---
id: artifact-http-error
title: An artifact's server answers with an error
severity: critical
per: alloc
when: 'artifact_failure && has("bad response code") && !has("code: 401", "code: 403", "code: 404", "code: 410")'
capture:
  status: 'extract(text, `bad response code: (\d+)`)'
explains: [artifact-download-failed]
cause: >-
  The download got HTTP status {{status}} in place of the file. A 5xx comes from the server or a proxy before it, 429 is
  a rate limit, and another 4xx means that the request is wrong.
fix: >-
  Try the artifact's `source` URL with `curl -IL` from the node. Nomad tries again under the task's `restart` policy; if
  many allocations fetch at once, put a cache or mirror in front.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 503'
    captures: {status: "503"}
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart-9.tgz": bad response code: 404'
---
id: artifact-checksum-mismatch
title: An artifact does not match its checksum
severity: critical
per: alloc
when: >-
  has("Checksums did not match") && !has("core: failed to create", "Error making API request") || (artifact_failure &&
  has("invalid checksum", "no checksum found in", "checksum cannot be specified"))
explains: [artifact-download-failed]
cause: >-
  The downloaded file's hash is not the `checksum` in the `artifact` block, or that option is malformed. The file was
  replaced at the same URL, the version changed without its checksum, or a proxy sent an error page.
fix: >-
  Download the file and run `sha256sum` on it. Update `options { checksum = "sha256:…" }` only once you trust the new
  content, and publish each build under its own URL.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": Checksums did not match for /tmp/getter71/archive.'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz?checksum=sha256:0a1b": bad response code: 404'
  - fires: false
    log: |
      [ERROR] core: failed to create mount entry: path=mail/ error="checksums did not match"
---
id: artifact-unreachable
title: An artifact's server cannot be reached from the node
severity: critical
per: alloc
when: >-
  artifact_failure && has("no such host", "i/o timeout", "connection refused", "connection reset",
  "network is unreachable", "no route to host", "server misbehaving", "TLS handshake timeout",
  "failure in name resolution", "Could not resolve host", "deadline exceeded", "dial tcp", "proxyconnect")
capture:
  source: extract(text, `download artifact "([^"?]+)`)
explains: [artifact-download-failed]
cause: >-
  The client could not resolve or connect to the host of {{source|the artifact}}, or the download timed out. It runs on
  the host's network and DNS, not the task's.
fix: >-
  Try the `source` URL with `curl` on the node, and check its DNS resolver, firewall and proxy. Pass HTTP_PROXY and
  HTTPS_PROXY with `set_environment_variables` in the client's `artifact` block, where `http_read_timeout` also bounds a
  slow download.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": dial tcp: lookup files.shop.test on 10.8.0.2:53: no such host'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": bad response code: 404'
---
id: artifact-untrusted
title: The certificate of an artifact's server is not trusted
severity: critical
per: alloc
when: 'artifact_failure && has("x509: ", "SSL certificate problem", "server certificate verification failed")'
explains: [artifact-download-failed]
cause: >-
  TLS verification failed for the download. The server's certificate comes from a private CA that the node does not
  trust, has expired, or names another host.
fix: >-
  Add the CA to the node's trust store (`update-ca-certificates` or `update-ca-trust`), or mend the server's
  certificate. A CA file outside the usual paths must be in `filesystem_isolation_extra_paths` of the client's
  `artifact` block.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": tls: failed to verify certificate: x509: certificate signed by unknown authority'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.tgz": bad response code: 404'
---
id: artifact-permission-denied
title: The artifact sandbox was denied access to a file
severity: critical
per: alloc
when: >-
  (artifact_failure && has("permission denied", "operation not permitted") && !has("Permission denied (publickey",
  "Permission denied, please")) || has("unable to get random bytes for temporary file", "failed to sandbox artifact",
  "failed to chown artifact")
explains: [artifact-download-failed, artifact-git-failed]
cause: >-
  Artifacts are fetched by a subprocess that Landlock confines to the task's directory and a few system paths. It needed
  a file outside them (/dev/urandom, a git or SSH config, a CA bundle, a helper program), or the permissions of the data
  directory keep it out.
fix: >-
  Add the path in the error to `filesystem_isolation_extra_paths` in the client's `artifact` block, and check the owner
  and mode of `data_dir`. On 1.5.0 the download ran as `nobody`, which needs mode 0711 there: upgrade.
  `disable_filesystem_isolation = true` turns the sandbox off.
references:
  - https://github.com/hashicorp/nomad/issues/16344
tests:
  - fires: true
    log: '[ERROR] client.artifact: sub-process: OUTPUT="failed to download artifact: open /root/.netrc: permission denied"'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "git::ssh://git@git.shop.test/cart": /usr/bin/git exited with 128: Permission denied (publickey).'
  - fires: true
    log: '[ERROR] client.artifact: sub-process: OUTPUT="fatal: unable to access ''/etc/gitconfig'': Permission denied"'
---
id: artifact-git-missing
title: Git is not installed on the node that needs it for an artifact
severity: critical
per: node
when: has("git must be available and on the PATH", "hg must be available and on the PATH")
explains: [artifact-download-failed]
cause: >-
  The `artifact` block names a repository, and Nomad clones it with the host's own `git` (or `hg`) binary, which is not
  on the agent's PATH.
fix: Install git on every client that can run the job, or publish the content as an archive and fetch it over HTTP.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "git::https://git.shop.test/cart": git must be available and on the PATH'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "git::https://git.shop.test/cart": /usr/bin/git exited with 128'
---
id: artifact-git-failed
title: Git could not clone an artifact's repository
severity: critical
per: alloc
when: >-
  artifact_failure && has("git exited with", "Host key verification failed", "Permission denied (publickey",
  "Error using ssh key", "could not read Username", "invalid ref:") && !has("Could not resolve host",
  "SSL certificate problem")
explains: [artifact-download-failed]
cause: >-
  `git` ran on the node and failed; its own message follows the exit status. The usual reasons are an unknown SSH host
  key, no credentials for a private repository, a `ref` that does not exist, or a destination that is not empty.
fix: >-
  Put the server's host key in /etc/ssh/ssh_known_hosts on the clients, and pass a base64 private key as `options {
  sshkey }` or a token in the URL. Check the `ref` with `git ls-remote`, and clone into a `destination` of its own.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "git::ssh://git@git.shop.test/cart": /usr/bin/git exited with 128: Host key verification failed.'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "git::https://git.shop.test/cart": git must be available and on the PATH'
---
id: artifact-limit-exceeded
title: An artifact is over the client's decompression limits
severity: critical
per: alloc
when: >-
  has("archive larger than limit", "archive contains too many files") || (artifact_failure && has("larger than limit",
  "contains too many files"))
explains: [artifact-download-failed]
cause: >-
  The client refuses to unpack an archive with too many files (4096 by default) or too many bytes (100 GB), as a guard
  against decompression bombs.
fix: >-
  Raise `decompression_file_count_limit` or `decompression_size_limit` in the client's `artifact` block and restart the
  agent. Or set `options { archive = false }` and unpack the file in the task.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.zip": zip archive contains too many files: 9120 > 4096'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.zip": zip: not a valid zip file'
---
id: artifact-unpack-failed
title: An artifact could not be unpacked
severity: critical
per: alloc
when: >-
  artifact_failure && has("not a valid zip file", "gzip: invalid header", "invalid tar header",
  "Error opening a gzip reader", "Error opening a zstd reader", "Error opening an xz reader",
  "can only unarchive to a single file", "empty archive", "expected a single file", "is a directory", "not a directory",
  "unexpected EOF") && !has("readdirent")
explains: [artifact-download-failed]
cause: >-
  Nomad unpacks a download according to its file extension, and the content does not fit: it is a login or error page,
  it was cut short, or `mode` and `destination` expect a file where there is a directory, or the reverse.
fix: >-
  Download the `source` and run `file` on it. Name the format with `options { archive = "tar.gz" }`, or turn unpacking
  off with `archive = false`. With `mode = "file"`, `destination` must be a file's path. If the file is sound and its
  URL redirects, upgrade Nomad: old releases saved it empty.
references:
  - https://github.com/hashicorp/nomad/issues/7854
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": gzip: invalid header'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": bad response code: 404'
---
id: artifact-file-mode-bug
title: Nomad fails to inspect an artifact that is a single file
severity: critical
per: alloc
when: artifact_failure && has("readdirent") && has("not a directory")
explains: [artifact-download-failed]
cause: >-
  The download worked, and the client then read the file as a directory while it checked for links out of the sandbox.
  This is a bug in Nomad 1.11.2 and the releases beside it, with `mode = "file"` on nodes without Landlock.
fix: >-
  Upgrade Nomad. Until then, leave `mode` out and give a directory as the `destination`, or set
  `disable_artifact_inspection = true` in the client's `artifact` block.
references:
  - https://github.com/hashicorp/nomad/issues/27626
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/run.sh": readdirent /srv/nomad/alloc/bbdb1b3c-ffaf-2b11-139f-50c4e9f89417/artifact-118/artifact: not a directory'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": gzip: invalid header'
---
id: artifact-home-unknown
title: The artifact download cannot find a home directory
severity: critical
per: node
when: 'artifact_failure && has("\"getent\": executable file not found", "$HOME is not defined")'
explains: [artifact-download-failed]
cause: >-
  The downloader looks for a `.netrc` in the home directory. With HOME unset it falls back on `getent`, which is not on
  the agent's PATH.
fix: Set HOME in Nomad's systemd unit, or add the directory of `getent` to its PATH, and restart the client.
references:
  - https://github.com/hashicorp/nomad/issues/16698
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/cart.zip": exec: "getent": executable file not found in $PATH'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "git::https://git.shop.test/cart": git must be available and on the PATH'
---
id: artifact-path-escapes
title: An artifact would reach outside the allocation's directory
severity: critical
per: alloc
when: >-
  has("artifact destination path escapes", "artifact includes symlink that resolves outside") || (artifact_failure &&
  has("entry contains '..'", "copying of symlinks has been disabled", "path traversal"))
explains: [artifact-download-failed]
cause: >-
  Nomad keeps artifacts inside the allocation directory. The `destination` escapes it, or the archive holds a symlink or
  `..` entry that points out of the sandbox.
fix: >-
  Use a relative `destination`, such as `local/app`, and mount it where the task wants it. Rebuild the archive without
  absolute or climbing symlinks.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": artifact destination path escapes alloc directory'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": gzip: invalid header'
---
id: artifact-source-invalid
title: An artifact's source is not a URL that Nomad can fetch
severity: critical
per: alloc
when: >-
  artifact_failure && has("download not supported for scheme", "failed to parse source URL", "invalid source string",
  "relative paths require a module", "not a valid S3", "invalid port number", "unsupported protocol scheme",
  "not a valid GCS URL", "no Host in request URL")
explains: [artifact-download-failed]
cause: >-
  The `source` is malformed, or its scheme is not supported. Artifacts come from HTTP, git, Mercurial, S3 or GCS; a
  local path or `file://` does not work. An empty variable can also break the URL.
fix: >-
  Give the `artifact` block a full URL, with a prefix such as `git::` or `s3::` where needed. For a file on the node,
  use a host volume.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "file:///srv/cart.jar": download not supported for scheme ''file'''
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.shop.test/site.tgz": gzip: invalid header'
---
id: artifact-plain-http
title: An artifact's URL says https, and its server speaks plain HTTP
severity: critical
per: alloc
when: artifact_failure && has("server gave HTTP response to HTTPS client", "does not look like a TLS handshake")
explains: [artifact-download-failed]
cause: The client began a TLS handshake for the download, and the server on that port answered in plain HTTP.
fix: Correct the scheme or port in the artifact's `source`. Over plain HTTP, set a `checksum` in its `options`.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": http: server gave HTTP response to HTTPS client'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": bad response code: 404'
---
id: artifact-wrong-region
title: An artifact's S3 bucket is in another region
severity: critical
per: alloc
when: >-
  artifact_failure && has("BucketRegionError", "PermanentRedirect", "AuthorizationHeaderMalformed", "MissingRegion",
  "IllegalLocationConstraint")
explains: [artifact-download-failed]
cause: S3 refused the request because it was addressed to, or signed for, a region other than the bucket's.
fix: Use the bucket's regional endpoint in the artifact's `source`, or set `region` in its `options`.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": BucketRegionError: incorrect region'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": AccessDenied: Access Denied'
---
id: artifact-download-killed
title: An artifact's download was killed before it finished
severity: critical
per: alloc
when: >-
  has("getter subprocess failed: signal: killed")
unless: {when: task_told_to_stop, within: 1m}
explains: [artifact-download-failed]
cause: >-
  The download subprocess got SIGKILL. It ran past the timeout in the client's `artifact` block (30 minutes by default),
  or the OOM killer ended it.
fix: >-
  Raise `http_read_timeout`, `s3_timeout` or `git_timeout` there if the artifact is large or the link slow. Otherwise
  look for an OOM kill in `journalctl -k`.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": getter subprocess failed: signal: killed'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": getter subprocess failed: exit status 1'
---
id: artifact-path-conflict
title: An artifact's subdirectory or destination does not fit its content
severity: critical
per: alloc
when: >-
  artifact_failure && (has(": file exists", "destination exists and is not", "matches multiple paths",
  "directory not empty", "text file busy") || text matches `subdir "[^"]*" not found`)
explains: [artifact-download-failed]
cause: >-
  The file was fetched, but could not be put in place. Something is already at its `destination` (from another artifact
  or an earlier try), or the `//subdir` of its `source` does not name exactly one directory.
fix: >-
  Give each artifact a `destination` of its own, and check the subdirectory against the archive or repository. `nomad
  alloc stop {{alloc|ALLOC}}` gives a fresh task directory.
tests:
  - fires: true
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": subdir "deploy" not found'
  - fires: false
    log: 'Failed Artifact Download: failed to download artifact "https://files.test/cart.tgz": bad response code: 404'
