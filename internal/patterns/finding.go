package patterns

import "time"

// Severity says how much a rule's failure matters.
type Severity string

// The severities, worst first.
const (
	Critical Severity = "critical"
	Warning  Severity = "warning"
	Info     Severity = "info" // known noise
)

// Rank orders severities: higher is worse, and 0 is none of them.
func (s Severity) Rank() int {
	switch s {
	case Critical:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	}
	return 0
}

// Status says whether the trouble is still there.
type Status string

// The statuses, in the order of a report.
const (
	Active      Status = "active"      // a decisive line, or trouble that outlasted the rule's for
	Unconfirmed Status = "unconfirmed" // the input ended before for or the threshold was reached
	Recovered   Status = "recovered"   // a clear signal followed, or the log went on without the trouble
)

// Evidence is one record of a log.
type Evidence struct {
	Source string    `json:"source"`
	Line   int64     `json:"line"` // from 1; 0 where the source has no lines, as with API state
	Text   string    `json:"text"`
	Time   time.Time `json:"time,omitzero"`
	Alloc  string    `json:"alloc,omitempty"`
	Node   string    `json:"node,omitempty"`
	// Stderr marks the last lines that a failed task wrote. They are context, and not part of a count.
	Stderr bool `json:"stderr,omitempty"`
	// Before and After are the lines around the record, where they were asked for.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// Allocation is what is known of one allocation in a finding.
type Allocation struct {
	ID        string `json:"id"` // a prefix if no full ID was seen
	Namespace string `json:"namespace,omitempty"`
	Job       string `json:"job,omitempty"`
	Group     string `json:"group,omitempty"`
	Task      string `json:"task,omitempty"`
	Node      string `json:"node,omitempty"`
	Previous  string `json:"previous,omitempty"` // the allocation that this one replaced
	// FirstSeen and LastSeen bound the finding's trouble on this allocation.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	LastSeen  time.Time `json:"last_seen,omitzero"`
}

// Finding is one rule's verdict on everything that failed in the same way.
// A finding with no CausedBy is an incident's root, and in a list its symptoms follow it.
type Finding struct {
	// Key names what failed and how. It stays the same while the trouble lasts and when it comes back,
	// whatever the status, the cause or the allocations. Two findings of one list can share it.
	Key        string    `json:"key"`
	Rule       string    `json:"rule"`
	Title      string    `json:"title"`
	Severity   Severity  `json:"severity"`
	Status     Status    `json:"status"`
	Cause      string    `json:"cause"`
	Fix        string    `json:"fix"`
	References []string  `json:"references"`
	Allocs     []string  `json:"allocs"`
	Nodes      []string  `json:"nodes"`
	Count      int64     `json:"count"` // records that matched
	FirstSeen  time.Time `json:"first_seen,omitzero"`
	LastSeen   time.Time `json:"last_seen,omitzero"`
	// CausedBy is the rule of the incident's root, and empty for the root itself.
	CausedBy string `json:"caused_by"`
	// Inferred marks a symptom that fits its cause in all but time.
	Inferred bool `json:"inferred,omitempty"`
	// Symptomatic is set if some rule could explain this one, so that a cause may yet turn up.
	Symptomatic bool              `json:"-"`
	Evidence    []Evidence        `json:"evidence"`
	Cluster     string            `json:"cluster,omitempty"`
	Jobs        []string          `json:"jobs,omitempty"`
	Tasks       []string          `json:"tasks,omitempty"`
	Allocations []Allocation      `json:"allocations,omitempty"`
	Captures    map[string]string `json:"captures,omitempty"`
	// Collect is a command that gets a log which the input lacks, and which would settle the finding.
	Collect string `json:"collect,omitempty"`
}

// Alarm reports whether the finding is at least as severe as min, and not over.
func (f *Finding) Alarm(minimum Severity) bool {
	return f.Status != Recovered && f.Severity.Rank() >= minimum.Rank()
}

// Incidents splits a list of findings into its incidents, each a root followed by its symptoms.
func Incidents(findings []Finding) [][]Finding {
	var incidents [][]Finding
	for start := 0; start < len(findings); {
		end := start + 1
		for end < len(findings) && findings[end].CausedBy != "" {
			end++
		}
		incidents = append(incidents, findings[start:end:end])
		start = end
	}
	return incidents
}

// Anomaly is a kind of troubled record that no rule claims.
type Anomaly struct {
	Template  string     `json:"template"`
	Level     string     `json:"level"`
	Count     int64      `json:"count"`
	Evidence  []Evidence `json:"evidence"`
	Allocs    []string   `json:"allocs,omitempty"`
	Nodes     []string   `json:"nodes,omitempty"`
	FirstSeen time.Time  `json:"first_seen,omitzero"`
	LastSeen  time.Time  `json:"last_seen,omitzero"`
	// Near is the rule of an incident that began at about the same time, or on the same allocation.
	Near string `json:"near,omitempty"`
}
