package patterns

import (
	"encoding/json"
	"slices"
)

// Signal is a record that some rule's condition holds for.
type Signal struct {
	// Time is in nanoseconds since 1970. An undated record has the time of the nearest dated one above it, or 0.
	Time    int64  `json:"time,omitempty"`
	Undated bool   `json:"undated,omitempty"`
	Line    int64  `json:"line,omitempty"`
	Text    string `json:"text,omitempty"`
	// Print is the same for one record, whichever source it came from.
	Print   uint64  `json:"print,omitempty"`
	Matches []Match `json:"matches"`

	Alloc   string `json:"alloc,omitempty"`
	Task    string `json:"task,omitempty"`
	Job     string `json:"job,omitempty"`
	Host    string `json:"host,omitempty"`
	Node    string `json:"node,omitempty"`
	Cluster string `json:"cluster,omitempty"`
	Program string `json:"program,omitempty"`
	// TaskEvent is set for a task's event, which a log and the API report at slightly different times.
	TaskEvent bool `json:"task_event,omitempty"`
	// Pasted is set if the record may be the output of a command above it.
	Pasted bool `json:"pasted,omitempty"`

	// More is what few signals have.
	More *SignalExtras `json:"more,omitempty"`
}

// SignalExtras are the rare parts of a Signal.
type SignalExtras struct {
	// Template and Level describe a troubled record that its rules may yet decline.
	Template string `json:"template,omitempty"`
	Level    string `json:"level,omitempty"`
	// Before and After are the lines around the record.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// Match is one condition that holds, with the values of its captures.
// One that was decoded is of no use until Library.Bind has seen its signal.
type Match struct {
	Condition *Condition
	Values    []string
}

// Value returns a capture's value, or "".
func (m Match) Value(name string) string {
	if i := slices.Index(m.Condition.Captures, name); i >= 0 && i < len(m.Values) {
		return m.Values[i]
	}
	return ""
}

type matchJSON struct {
	Key      string            `json:"key"`
	Rule     string            `json:"rule,omitempty"`
	Signal   string            `json:"signal,omitempty"`
	Captures map[string]string `json:"captures,omitempty"`
}

// MarshalJSON names the condition by its text, and by its first rule in case that text changes.
func (m Match) MarshalJSON() ([]byte, error) {
	out := matchJSON{Key: m.Condition.Key, Captures: map[string]string{}}
	if uses := m.Condition.Uses; len(uses) > 0 && uses[0].Name != "" {
		out.Rule, out.Signal = uses[0].Rule.ID, uses[0].Name
	}
	for i, value := range m.Values {
		if value != "" {
			out.Captures[m.Condition.Captures[i]] = value
		}
	}
	return json.Marshal(out)
}

// UnmarshalJSON gives the match a stand-in for its condition.
func (m *Match) UnmarshalJSON(data []byte) error {
	var in matchJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*m = Match{Condition: &Condition{Key: in.Key}}
	if in.Rule != "" {
		m.Condition.Uses = []*Use{{Rule: &Rule{ID: in.Rule}, Name: in.Signal}}
	}
	for name, value := range in.Captures {
		m.Condition.Captures, m.Values = append(m.Condition.Captures, name), append(m.Values, value)
	}
	return nil
}
