package state

import (
	"slices"
	"strings"
)

// readRow takes a row of the open table, and reports whether the line is one.
func (r *pasteReader) readRow(l row, cells []string) bool {
	has := func(column string) bool { return slices.Contains(r.columns, column) }
	cell := func(column string) string {
		if at := slices.Index(r.columns, column); at >= 0 && at < len(cells) && cells[at] != "<none>" {
			return cells[at]
		}
		return ""
	}
	if r.columns[0] == "Time" {
		if len(cells) < 2 || len(cells[0]) < 15 || strings.Count(cells[0], ":") < 2 || cells[0][0]-'0' > 9 || strings.Contains(cells[0], "[") {
			return r.continueEvent(l)
		}
		if has("Subsystem") {
			e := nodeEvent{Message: cell("Message"), Subsystem: cell("Subsystem")}
			l.text = r.nodeLine(cells[0], e.level(), e.Message, r.object["ID"], "subsystem", e.Subsystem, "details", cell("Details"))
		}
		r.events = append(r.events, l)
		return true
	}
	if len(cells) != len(r.columns) || r.columns[0] == "ID" && !isID(cells[0]) {
		return false // an empty cell leaves no trace, so the others cannot be told apart
	}
	switch id, status := cells[0], cell("Status"); {
	case has("Service") && has("Mode") && status == "failure":
		l.text = lineOf("", levelWarn, "check", checkFailed, "alloc_id", r.object["ID"], "task", strings.TrimPrefix(cell("Task"), "(group)"),
			"provider", "nomad", "check", cell("Name"), "service", cell("Service"))
		r.checks = append(r.checks, l)
		return true
	case has("Desired") && has("Task Group"):
		r.allocationRow(&l, id, cell("Node ID"), cell("Task Group"), status)
	case has("Eligibility") || has("Drain"):
		if r.nameNode(id, cell("Name")); status == "down" || status == "disconnected" {
			l.text = r.nodeLine("", levelWarn, heartbeatMissed, id, "subsystem", "Cluster", "status", status)
		}
	case has("Triggered By") && cell("Triggered By") == "alloc-failure":
		l.text = "" // the allocation says why
	case has("Job Version") && has("Description") && status == "failed":
		l.text = lineOf("", levelError, "deployment", cell("Description"), "job_id", cell("Job ID"), "deployment_id", id, "status", status)
	}
	r.emit(l)
	return true
}

// continueEvent keeps the later lines of a description with its first, as long as another row may follow.
func (r *pasteReader) continueEvent(l row) bool {
	text := strings.TrimLeft(l.text, " \t>")
	if len(r.events) == 0 || !strings.HasPrefix(text, "* ") && !strings.HasPrefix(text, "URL: ") && !strings.HasPrefix(text, "Code: ") {
		return false
	}
	last := &r.events[len(r.events)-1]
	last.text += "\n" + l.text
	return true
}

func (r *pasteReader) allocationRow(l *row, id, nodeID, group, status string) {
	job := ""
	if r.object["Periodic"] != "" {
		job = r.object["ID"]
	}
	name := ""
	if isID(nodeID) {
		name = r.nodeNames[nodeID[:8]]
	}
	l.text = lineOf("", levelInfo, "alloc", "allocation", "alloc_id", id, "namespace", r.object["Namespace"], "job_id", job, "group", group,
		"node_id", nodeID, "node_name", name, "client_status", status)
	if fate := (&allocation{ClientStatus: status}).fate(); fate != "" {
		r.emit(*l)
		l.text = lineOf("", levelWarn, "alloc", fate, "alloc_id", id, "client_status", status)
	}
}

func (r *pasteReader) nodeLine(at, level, message, id string, fields ...string) string {
	name := ""
	if isID(id) {
		name = r.nodeNames[id[:8]]
	}
	return lineOf(at, level, "node", message, append([]string{"node_id", id, "node_name", name}, fields...)...)
}
