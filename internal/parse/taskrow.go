package parse

import "strings"

// taskEventTypes are the values of a status table's Type column. Each comes before those that it starts with.
var taskEventTypes = [...]string{
	"Received", "Task Setup", "Started", "Terminated", "Restarting", "Not Restarting", "Killing", "Killed",
	"Driver Failure", "Driver", "Setup Failure", "Task hook failed", "Template", "Alloc Unhealthy",
	"Downloading Artifacts", "Failed Artifact Download", "Failed Validation", "Failed Restoring Task",
	"Sibling Task Failed", "Leader Task Dead", "Main Tasks Dead", "Restart Signaled", "Signaling",
	"Disk Resources Exceeded", "Vault token renewal failed", "Plugin became unhealthy", "Plugin became healthy",
	"Building Task Directory", "Waiting for shutdown delay", "Skipping shutdown delay", "Reconnected",
	"Restarts Exceeded", "Task hook message", "Pausing",
}

// cutTaskRow splits what follows the time in a row of `nomad alloc status`, or of the web UI.
func cutTaskRow(s string) (kind, description string) {
	if s == "" || s[0]-'A' >= 26 {
		return "", ""
	}
	for _, kind := range &taskEventTypes {
		if s[0] != kind[0] {
			continue
		}
		if rest, ok := strings.CutPrefix(s, kind); ok && (rest == "" || isSpace(rest[0]) || rest[0] == ':') {
			return s[:len(kind)], strings.TrimLeft(rest, ":| \t")
		}
	}
	return "", ""
}

func isTaskRow(s string) bool {
	kind, _ := cutTaskRow(s)
	return kind != ""
}

// cutBareTaskRow is cutTaskRow for a row that was pasted without its time. A sentence can start with
// the same words, so only a colon or a gap between columns makes it one.
func cutBareTaskRow(s string) (kind, description string) {
	kind, description = cutTaskRow(s)
	if kind == "" || !hasAnyPrefix(s[len(kind):], ": ", "  ", "\t", " | ") {
		return "", ""
	}
	return kind, description
}
