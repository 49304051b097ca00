package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// FactKind says which of a Fact's fields are set.
type FactKind string

// The kinds of fact.
const (
	FactAgent  FactKind = "agent"  // the log's own Program, Version, NodeID or NodeName
	FactNode   FactKind = "node"   // NodeID and NodeName are one node
	FactAlloc  FactKind = "alloc"  // an allocation's job, group, node and forerunner
	FactPrompt FactKind = "prompt" // a command, about Alloc, Task or Job if it names them, whose output follows
	FactRow    FactKind = "row"    // Key = Value, in the output of a status command
	FactStderr FactKind = "stderr" // Value is a late line of a task's standard error
)

// Fact is context that a record gives to others.
type Fact struct {
	Kind      FactKind `json:"kind"`
	Line      int64    `json:"line,omitempty"`
	Cluster   string   `json:"cluster,omitempty"`
	Host      string   `json:"host,omitempty"`
	Program   string   `json:"program,omitempty"`
	Version   string   `json:"version,omitempty"`
	NodeID    string   `json:"node_id,omitempty"`
	NodeName  string   `json:"node_name,omitempty"`
	Alloc     string   `json:"alloc,omitempty"`
	Previous  string   `json:"previous,omitempty"`
	Namespace string   `json:"namespace,omitempty"`
	Job       string   `json:"job,omitempty"`
	Group     string   `json:"group,omitempty"`
	Task      string   `json:"task,omitempty"`
	Key       string   `json:"key,omitempty"`
	Value     string   `json:"value,omitempty"`
}

// These select every record that FactOf has something to say about: in an agent's log, and in lines with no level.
var (
	factMarkers  = []string{"started client", "state.alloc", "state.node", "introduction token", "created: node", "for previous alloc to"}
	pasteMarkers = []string{
		"agent configuration", "server configuration", "starting consul agent", "consul agent running",
		"nomad v0", "nomad v1", "nomad v2", "consul v0", "consul v1", "consul v2",
		"nomad logs", "alloc logs", "alloc status", "alloc-status", "nomad status", "job status", "job plan", "nomad plan",
		"id = ", "id  =", "id   ", "name = ", "name  ", `" is "`, `job: "`, `by job "`,
	}
)

// FactOf returns what the event says about other records. The fact's strings are the event's.
func FactOf(e *Event) (Fact, bool) {
	f := Fact{Line: e.Line, Cluster: e.Cluster, Host: e.Host}
	switch {
	case e.Source == SourceTask:
	case e.Format == formatBanner && strings.Contains(e.Message, "Version: "):
		bannerFact(&f, e)
	case e.Logger == "state.alloc" && e.Message == "allocation":
		f.Kind, f.Alloc, f.Job, f.Previous = FactAlloc, e.Alloc, e.Job, e.Field("previous_alloc")
		f.Namespace, f.Group, f.NodeID, f.NodeName = e.Field("namespace"), e.Field("group"), e.Node, e.Field("node_name")
	case e.Node != "" && e.Field("node_name") != "" && (e.Logger == "state.node" || strings.Contains(e.Message, "introduction token")):
		f.Kind, f.NodeID, f.NodeName = FactNode, e.Node, e.Field("node_name")
	case e.Alloc != "" && strings.Contains(e.Message, "for previous alloc to") && scan.IsID(e.Field("previous_alloc")):
		f.Kind, f.Alloc, f.Previous = FactAlloc, e.Alloc, e.Field("previous_alloc")
	case e.Message == "started client" && e.Node != "":
		f.Kind, f.NodeID = FactAgent, e.Node
	case e.Alloc != "" && strings.Contains(e.Text, "created: node"):
		f.Kind, f.Alloc, f.NodeID, f.Group = FactAlloc, e.Alloc, between(e.Text, `node "`, `"`), between(e.Text, `group "`, `"`)
	case e.Envelope == "" && (e.Format == formatText || e.Format == formatBanner):
		pastedFact(&f, e.Message)
	case e.Envelope == "" && e.Format == formatDated:
		jobHeadingFact(&f, e.Message)
	}
	return f, f.Kind != ""
}

func bannerFact(f *Fact, e *Event) {
	if e.Source == "" {
		return
	}
	f.Kind, f.Program = FactAgent, e.Source
	for setting := range strings.SplitSeq(e.Message, "\n") {
		key, value, _ := strings.Cut(setting, ": ")
		switch value = strings.Trim(value, "' "); key {
		case "Version":
			f.Version = version(value)
		case "Node name":
			f.NodeName = value
		}
	}
}

// version finds 1.7.3 in "Vault v1.7.3, built …".
func version(s string) string {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return r < '0' || r > '9' })
	return s[:len(s)-len(strings.TrimLeft(s, "0123456789."))]
}

func pastedFact(f *Fact, s string) {
	if key, value, ok := strings.Cut(s, " = "); ok {
		switch key = trimRight(key); key {
		case "ID", "Eval ID", "Name", "Node ID", "Node Name", "Job ID":
			f.Kind, f.Key, f.Value = FactRow, key, trimLeft(value)
			return
		}
	}
	if strings.HasPrefix(s, `Task "`) && strings.Contains(s, `" is "`) {
		f.Kind, f.Key, f.Value = FactRow, "Task", between(s, `"`, `"`)
		return
	}
	for _, program := range [...]string{"Nomad", "Consul"} {
		if rest, ok := strings.CutPrefix(s, program); ok && len(rest) > 2 && rest[:2] == " v" && rest[2]-'0' <= 2 {
			f.Kind, f.Program, f.Version = FactAgent, strings.ToLower(program), version(rest)
			return
		}
	}
	if jobHeadingFact(f, s); f.Kind == "" {
		promptFact(f, s)
	}
}

// jobHeadingFact reads the lines with which `nomad job plan` and `job run` name their job.
func jobHeadingFact(f *Fact, s string) {
	if s = strings.TrimLeft(s, "+-/ "); hasAnyPrefix(s, `Job: "`, `Evaluation triggered by job "`) {
		f.Kind, f.Job = FactPrompt, between(s, `"`, `"`)
	}
}

// promptFact reads a command such as `nomad alloc logs -stderr d9a5279b api`, after a prompt or alone on its line.
func promptFact(f *Fact, s string) {
	at := strings.Index(s, "nomad ")
	if at < 0 {
		return
	}
	if prompt := trimRight(strings.TrimSuffix(s[:at], "sudo ")); prompt != "" && !strings.ContainsAny(prompt[len(prompt)-1:], "$#%>") {
		return
	}
	command := s[at+len("nomad "):]
	for _, verb := range [...]string{"logs", "alloc logs", "alloc status", "alloc-status", "status", "job status", "job plan", "plan"} {
		arguments, ok := strings.CutPrefix(command, verb)
		if !ok || arguments != "" && arguments[0] != ' ' {
			continue
		}
		f.Kind = FactPrompt
		arguments, _, _ = strings.Cut(arguments, "|")
		words := strings.Fields(arguments)
		for i := 0; i < len(words); i++ {
			switch word := words[i]; {
			case word == "-task" && i+1 < len(words):
				i++
				f.Task = words[i]
			case word == "-n" || word == "-c" || word == "-namespace" || word == "-address" || word == "-token":
				i++
			case word[0] == '-' || strings.HasSuffix(verb, "plan"):
			case f.Alloc == "" && f.Job == "" && (scan.IsID(word) || allocID(word) == word):
				f.Alloc = word
			case f.Alloc == "" && f.Job == "":
				f.Job = word
			case f.Task == "":
				f.Task = word
			}
		}
		return
	}
}

// IsAllocID reports whether s is an allocation's ID, or the prefix of one that the nomad command prints.
func IsAllocID(s string) bool { return s != "" && allocID(s) == s }
