package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const prefixLen = 8 // of the IDs that the nomad command prints

// identify says who wrote the event, and which allocation, task, job and node it is about.
func (p *Parser) identify(e *Event, env *envelope) {
	origin := &p.block.Origin
	e.Host, e.Cluster = first(env.host, origin.Host), first(env.cluster, origin.Cluster)
	e.Unit = strings.TrimSuffix(first(env.unit, origin.Unit), ".service")

	// Whose output the line is.
	alloc, task, from := allocID(env.alloc), env.task, "a label of the envelope"
	e.Stream = first(env.stream, origin.Stream)
	if env.file != "" {
		if id, name, stream, ok := ingest.TaskLog(env.file); ok {
			e.Stream, task = stream, first(task, name)
			if alloc == "" {
				alloc, from = id, "the envelope's file"
			}
		}
	}
	if name := first(env.container, env.unit); len(name) > scan.IDLength && scan.IsID(name[len(name)-scan.IDLength:]) {
		task = first(task, strings.Trim(name[:len(name)-scan.IDLength], "/-_"))
		if alloc == "" {
			alloc, from = name[len(name)-scan.IDLength:], "the container's name"
		}
	}
	if alloc == "" {
		alloc, task, from = origin.Alloc, first(task, origin.Task), "the file's path"
	}
	// A shipper can lift the fields of the agent's own lines into labels.
	if e.Stream == "" && env.container == "" && origin.Alloc == "" && isNomadsOwn(e) {
		e.Source = sourceOf(e, "", false)
	} else {
		e.Source = sourceOf(e, task, alloc != "" || task != "")
	}
	if e.Source == SourceKernel && e.Level == "" {
		e.Level = env.level
	}
	e.Job = env.job
	if e.Source == SourceTask {
		// An application's fields and IDs are its own.
		if e.Task = task; alloc != "" {
			e.Alloc, e.AllocFrom = alloc, from
		}
		return
	}

	identifyByFields(e)
	if e.Alloc == "" && alloc != "" {
		e.Alloc, e.AllocFrom = alloc, from
	}
	if e.Task == "" && (e.Alloc == alloc || e.Alloc == "") {
		e.Task = task
	}
	if e.Alloc == "" {
		identifyByText(e)
	}
}

func first(a, b string) string {
	if a != "" {
		return a
	}
	return b
}

// allocID returns the full ID or prefix that s starts with.
func allocID(s string) string {
	if len(s) >= scan.IDLength && scan.IsID(s[:scan.IDLength]) {
		return s[:scan.IDLength]
	}
	if len(s) < prefixLen || len(s) > prefixLen && (isLetter(s[prefixLen]) || isDigit(s[prefixLen])) {
		return ""
	}
	for i := range prefixLen {
		if !scan.IsHex(s[i]) {
			return ""
		}
	}
	return s[:prefixLen]
}

func identifyByFields(e *Event) {
	for i := range e.Fields {
		switch key, value := e.Fields[i].Key, e.Fields[i].Value; key {
		case "alloc_id", "alloc", "AllocID", "allocID", "allocation_id", "alloc-id", "allocation", "task_id":
			// A driver's task ID is <allocation>/<task>/<run>.
			if id := allocID(value); e.Alloc == "" && id != "" && (key != "task_id" || len(id) == scan.IDLength) {
				e.Alloc, e.AllocFrom = id, "a field"
			}
		case "task", "task_name":
			e.Task = first(e.Task, value)
		case "job_id", "job":
			if !strings.ContainsAny(value, " <") {
				e.Job = value
			}
		case "node_id":
			if scan.IsID(value) && e.Source != SourceConsul && e.Source != SourceVault {
				e.Node = value
			}
		}
	}
}

// allocLeads are what comes just before an allocation's ID. Nodes, evaluations and tokens have UUIDs too.
var allocLeads = [...]struct{ text, place string }{
	{"_nomad-task-", "a Consul service ID"},
	{"_nomad-executor-", "a Consul service ID"},
	{"alloc/", "a path"}, {"allocs/", "a path"}, {`alloc\`, "a path"}, {"alloc_mounts/", "a path"},
	{"allocation/", "a path"}, {"/fs/logs/", "a path"}, {"netns/", "a path"},
	{"/nomad/", "a cgroup"}, {".slice/", "a cgroup"},
	{"nomad_init_", "a container's name"},
	{"alloc", "the text"}, {"allocation", "the text"}, {"alloc_id", "the text"}, {"alloc id", "the text"},
	{"allocid", "the text"}, {"allocation id", "the text"}, {"alloc_dir", "the text"},
}

func identifyByText(e *Event) {
	s := e.Text
	for at := 0; ; at++ {
		n := strings.IndexByte(s[at:], '-')
		if n < 0 {
			break
		}
		at += n
		start := at - prefixLen
		if start < 0 || start+scan.IDLength > len(s) || !scan.IsID(s[start:start+scan.IDLength]) {
			continue
		}
		id, before, after := s[start:start+scan.IDLength], s[max(0, start-80):start], s[start+scan.IDLength:]
		if place := allocPlace(before, after); place != "" {
			e.Alloc, e.AllocFrom = id, place
			if e.Task == "" && place == "the text" {
				e.Task = first(between(s, `task "`, `"`), between(s, "task '", "'"))
			}
			return
		}
		if lead := strings.TrimRight(before, ` '"`); e.Node == "" && e.Source == SourceNomad && strings.HasSuffix(lead, "node") {
			e.Node = id
		}
		at = start + scan.IDLength - 1
	}
	if _, rest, ok := strings.Cut(s, `llocation "`); ok && allocID(rest) != "" {
		e.Alloc, e.AllocFrom = allocID(rest), "a prefix in the text"
	}
}

// allocPlace says why the UUID between two texts is an allocation's, or returns "".
func allocPlace(before, after string) string {
	lead := strings.TrimRight(before, ` '"=:(`)
	for _, l := range &allocLeads {
		if len(lead) >= len(l.text) && scan.HasPrefixFold(lead[len(lead)-len(l.text):], l.text) {
			return l.place
		}
	}
	if rest, ok := strings.CutPrefix(after, "/"); ok {
		folder, inner, _ := strings.Cut(rest, "/")
		if folder == "alloc" || wordLen(folder) == len(folder) && hasAnyPrefix(inner, "local", "secrets") {
			return "a path"
		}
	}
	if strings.HasPrefix(after, ".") && strings.HasSuffix(after[:wordLen(after)], ".scope") {
		return "a cgroup"
	}
	if strings.HasSuffix(before, "-") && (strings.Contains(before, "ontainer") || strings.Contains(before, "endpoint")) {
		return "a container's name"
	}
	return ""
}
