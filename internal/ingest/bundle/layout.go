package bundle

import (
	"path"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	reasonSecret = "secrets and private folders are never read"
	reasonChroot = "part of a task's own file system, which holds no logs"
)

// originOf reads what a log's place in a bundle says about it.
func originOf(src source) ingest.Origin {
	o := ingest.Origin{Name: src.name, Written: src.written}
	if series := rotationOf(src.name).series; series != src.name {
		o.Series = series
	}
	dir, file := path.Split(trimCompression(src.place))
	parent, grandparent := fromEnd(dir, 1), fromEnd(dir, 2)
	if _, task, stream, ok := ingest.TaskLog(file); ok {
		o.Task, o.Stream = task, stream
		// The whole path may have other UUIDs, such as a temporary folder's.
		if id := fromEnd(dir, 3); scan.IsID(id) {
			o.Alloc = id
		} else {
			o.Alloc, _, _, _ = ingest.TaskLog(src.name)
		}
		return o
	}
	stem, isLog := strings.CutSuffix(file, ".log")
	switch {
	case (file == "monitor.log" || file == "monitor_export.log") && (grandparent == "client" || grandparent == "server"):
		o.Unit, o.Host = "nomad", parent
		if grandparent == "server" {
			o.Host = serverName(parent)
		}
	case file == "executor.out" && scan.IsID(grandparent):
		o.Unit, o.Alloc, o.Task = "nomad", grandparent, parent
	case file == "consul.log" && (strings.Contains(dir, "consul-debug") || strings.Contains(dir, "ConsulDebug")):
		o.Unit = "consul"
		// Old versions start a new file in a new folder for each interval.
		if strings.Trim(parent, "0123456789TZ:+-") == "" && strings.Count(src.name, "/") > 1 {
			o.Series = path.Join(path.Dir(path.Dir(src.name)), file)
		}
	case file == "vault.log" && (strings.Contains(dir, "vault-debug") || strings.Contains(dir, "VaultDebug")):
		o.Unit = "vault"
	case isLog && strings.HasPrefix(stem, "journald-") && strings.Contains(dir, "hcdiag"):
		o.Unit = strings.TrimPrefix(stem, "journald-")
	case isLog && strings.HasPrefix(stem, "docker-"):
		name := strings.TrimPrefix(stem, "docker-")
		if at := len(name) - 36; at > 1 && scan.IsID(name[at:]) {
			o.Task, o.Alloc = name[:at-1], name[at:]
		}
	}
	return o
}

// serverName drops the region from a server's folder. Old bundles call the leader's folder just that.
func serverName(folder string) string {
	if at := strings.LastIndexByte(folder, '.'); at > 0 {
		return folder[:at]
	}
	if folder == "leader" {
		return ""
	}
	return folder
}

// fromEnd returns the nth part of a path, counted from 1 at its end.
func fromEnd(p string, n int) (part string) {
	for range n {
		p, part = path.Split(strings.TrimSuffix(p, "/"))
	}
	return part
}

// closedFolder says why a folder is not entered, if it is not.
func closedFolder(place string) (reason string) {
	switch path.Base(place) {
	case "secrets", "private":
		return reasonSecret
	case "__MACOSX":
		return "file attributes that macOS adds to an archive"
	case "alloc", "bin", "dev", "etc", "lib", "lib32", "lib64", "proc", "run", "sbin", "sys", "usr":
		// The exec driver links the host's system into each task's folder, and mounts the shared folder there again.
		if scan.IsID(fromEnd(place, 3)) && fromEnd(place, 4) == "alloc" && fromEnd(place, 2) != "alloc" {
			return reasonChroot
		}
	}
	return ""
}

// closedParent finds the first closed folder on the way to a member of the archive at place.
func closedParent(place, member string) (folder, reason string) {
	for end := range len(member) {
		if member[end] != '/' {
			continue
		}
		folder = member[:end]
		if folder == "private" && (strings.HasPrefix(member, "private/var/") || strings.HasPrefix(member, "private/tmp/")) {
			continue // macOS
		}
		if reason = closedFolder(place + "/" + folder); reason != "" {
			return folder, reason
		}
	}
	return "", ""
}

// isAllocSecret reports whether a path leads through <allocation>/<task>/secrets or private.
func isAllocSecret(place string) bool {
	parts := strings.Split(place, "/")
	for i := 2; i < len(parts); i++ {
		if (parts[i] == "secrets" || parts[i] == "private") && scan.IsID(parts[i-2]) {
			return true
		}
	}
	return false
}

// OriginOf is what a path alone says about a log.
func OriginOf(name string) ingest.Origin { return originOf(source{name: name, place: name}) }
