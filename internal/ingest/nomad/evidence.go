package nomad

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// Evidence is what Gather found.
type Evidence struct {
	Status
	// Files are state, as one JSON object to a line, and the ends of logs, under the paths that
	// they have on a client. Nothing in them is redacted yet.
	Files []File
	// Jobs and Allocs are the IDs that the question is about. Both are empty for a whole cluster.
	Jobs, Allocs []string
	// Hosts are the names and host names of the nodes that matter.
	Hosts []string
	// Leaderless is set if the servers have no leader.
	Leaderless bool
}

// Status is how the subject was doing when it was asked about, which no log tells.
type Status struct {
	// Time is when that was, by the cluster's clock.
	Time time.Time `json:"time"`
	// Subject is the job or allocation that was named, if any.
	Subject string `json:"subject,omitempty"`
	// Summary says it in sentences.
	Summary []string `json:"summary"`
	// Unwell holds the IDs of the allocations, jobs and nodes that were in trouble, those nodes' names,
	// and "servers" if they had no leader.
	Unwell map[string]bool `json:"unwell"`
	// Gaps are what an ACL, a dead node, garbage collection or a limit kept back.
	Gaps []ingest.Skip `json:"gaps"`
}

// File is one piece of evidence.
type File struct {
	Origin ingest.Origin
	Data   []byte
}

// addState adds a file of objects, unless there are none.
func addState[T any](e *Evidence, name string, objects []T) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	for _, o := range objects {
		if err := encoder.Encode(o); err != nil {
			e.gap(name, err.Error())
		}
	}
	if data.Len() > 0 {
		e.Files = append(e.Files, File{ingest.Origin{Name: name, Written: e.Time}, data.Bytes()})
	}
}

// gap notes something that could not be had, once.
func (e *Evidence) gap(what, why string) {
	if gap := (ingest.Skip{Source: what, Reason: why}); !slices.Contains(e.Gaps, gap) {
		e.Gaps = append(e.Gaps, gap)
	}
}
