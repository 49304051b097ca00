package state

import (
	"cmp"
	"slices"
	"time"
)

// maxUnplaced bounds the jobs in a Position.
const maxUnplaced = 1000

// Position is what a Translator's successor needs to go on where it stopped. It encodes as JSON.
type Position struct {
	// Time is the newest time in the objects so far.
	Time time.Time `json:"time,omitzero"`
	// Unplaced are the failures to place that were reported, and whose end has yet to be.
	Unplaced []Unplaced `json:"unplaced,omitempty"`
}

// Unplaced is a task group that the scheduler could not place.
type Unplaced struct {
	Namespace string `json:"namespace"`
	Job       string `json:"job"`
	Group     string `json:"group"`
	Reasons   string `json:"reasons"`
	Index     uint64 `json:"index"`
}

// Position returns how far the Translator has got.
func (t *Translator) Position() Position {
	t.mu.Lock()
	defer t.mu.Unlock()
	p := Position{Time: t.latest}
	for job := range t.unplaced {
		for _, g := range job.groups {
			if g.reported != "" {
				p.Unplaced = append(p.Unplaced, Unplaced{job.namespace, job.id, g.name, g.reported, g.failed.index})
			}
		}
	}
	slices.SortFunc(p.Unplaced, func(a, b Unplaced) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Job, b.Job), cmp.Compare(a.Group, b.Group))
	})
	return p
}

// Resume makes a new Translator silent about what happened up to p. It still says which job and
// node each allocation belongs to, and tells of every deployment that it is given.
func (t *Translator) Resume(p Position) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.saidUntil, t.latest = p.Time, p.Time
	for _, u := range p.Unplaced {
		job := t.job(u.Namespace, u.Job)
		g := job.group(u.Group)
		g.failed, g.reasons, g.reported = moment{u.Index, p.Time}, u.Reasons, u.Reasons
		t.noteUnplaced(job)
	}
}

func (t *Translator) noteUnplaced(job *jobState) {
	if len(t.unplaced) < maxUnplaced {
		t.unplaced[job] = struct{}{}
	}
}
