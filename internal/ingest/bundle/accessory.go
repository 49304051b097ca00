package bundle

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// isAccessory spots what a debug bundle holds beside its logs and state: settings, metrics, profiles, and the
// errors of the collecting tool's own probes. All are full of words that would pass for trouble.
func isAccessory(place string, head []byte) bool {
	dir, file := path.Split(place)
	stem, isJSON := strings.CutSuffix(file, ".json")
	switch {
	case !isJSON:
		return file == "index.html" || file == "hcdiag.log" || path.Ext(file) == ".prof" || file == "trace.out" && hasMagic(head, "go 1.") ||
			strings.HasPrefix(file, "goroutine") && path.Ext(file) == ".txt" && (len(head) == 0 || hasMagic(head, "goroutine "))
	case strings.HasPrefix(stem, "csi-plugin-id-"), strings.HasPrefix(stem, "csi-volume-id-"):
		return true
	}
	switch stem {
	case "leader": // It is evidence only when it holds an error in place of an address.
		return hasMagic(head, `"`)
	case "agent-host", "agent-self", "cli-flags", "consul-agent-host", "consul-agent-members", "consul-agent-metrics", "consul-agent-self",
		"consul-leader", "csi-plugins", "csi-volumes", "operator-autopilot-health", "operator-raft", "operator-scheduler", "vault-sys-health",
		"host_info", "replication_status", "server_status":
		return true
	case "agent", "cluster", "config", "host", "index", "jobs", "license", "listpeers", "manifest", "members", "metrics", "namespaces",
		"regions", "requests", "results":
		// Anyone might give a log such a name.
		folder := strings.ToLower(strings.ReplaceAll(fromEnd(dir, 1), "-", ""))
		return strings.HasPrefix(folder, "hcdiag") || strings.HasPrefix(folder, "vaultdebug") || isAPIAnswer(head) ||
			(stem == "index" || stem == "regions") && hasMagic(head, `["`) || stem == "listpeers"
	}
	return false
}

// isAPIAnswer reports whether JSON is empty, or starts with a key that is spelled as Go spells a field.
func isAPIAnswer(head []byte) bool {
	key := bytes.TrimLeft(head, "[{ \t\r\n")
	if len(key) < 4 {
		return true
	}
	return key[0] == '"' && key[1]-'A' < 26 && key[2]-'a' < 26 || hasMagic(key, `"ID"`) || hasMagic(key, `"CPU"`)
}

// accessories are reported together, since a bundle has dozens.
type accessories struct {
	first string
	count int
}

func (a *accessories) add(name string) {
	if a.count++; a.count == 1 {
		a.first = name
	}
}

func (a *accessories) skip() ingest.Skip {
	s := ingest.Skip{Source: a.first, Reason: "a bundle's settings, metrics and profiles are not logs"}
	if a.count > 1 {
		s.Reason += fmt.Sprintf("; this is the first of %d such files", a.count)
	}
	return s
}
