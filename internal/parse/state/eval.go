package state

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

type evaluation struct {
	ID, Namespace, JobID, Type, TriggeredBy string
	Status, StatusDescription               string
	FailedTGAllocs                          map[string]*metrics
	QueuedAllocations                       map[string]int
	ModifyIndex                             uint64
	CreateTime, ModifyTime                  int64
}

// metrics are the scheduler's reasons for not placing a group.
type metrics struct {
	NodesEvaluated, NodesFiltered, NodesExhausted, CoalescedFailures int
	NodesAvailable, ClassFiltered, ConstraintFiltered                map[string]int
	ClassExhausted, DimensionExhausted                               map[string]int
	QuotaExhausted                                                   []string
}

// moment is a point in the cluster's history. Raft's index orders moments, whatever the clocks say.
type moment struct {
	index uint64
	at    time.Time
}

func (m *moment) advance(to moment) {
	if to.index > m.index {
		*m = to
	}
}

type jobState struct {
	namespace, id string
	groups        []*groupState
	settled       moment // when the job last had nothing left to place, or was stopped
	latest        time.Time
	queued        bool // it is in a batch's touched list
}

type groupState struct {
	name      string
	hasAllocs bool
	settled   moment
	failed    moment // the newest failure to place it
	evalID    string
	reasons   string
	filtered  bool   // a system job that only constraints kept off nodes
	reported  string // the reasons last given, until success is
}

func (t *Translator) job(namespace, id string) *jobState {
	key := t.key(cmp.Or(namespace, "default"), id)
	job, ok := t.jobs.get(key)
	if !ok {
		job = &jobState{namespace: namespace, id: id}
		t.jobs.put(key, job)
	}
	return job
}

func (j *jobState) group(name string) *groupState {
	for _, g := range j.groups {
		if g.name == name {
			return g
		}
	}
	j.groups = append(j.groups, &groupState{name: name})
	return j.groups[len(j.groups)-1]
}

func (j *jobState) saw(at time.Time) {
	if at.After(j.latest) {
		j.latest = at
	}
}

func (b *batch) touch(job *jobState) {
	if !job.queued {
		job.queued = true
		b.touched = append(b.touched, job)
	}
}

func (b *batch) evaluation(e *evaluation) {
	if e.ID == "" {
		return
	}
	now := moment{e.ModifyIndex, b.when(nanos(e.ModifyTime), nanos(e.CreateTime))}
	job := b.job(e.Namespace, e.JobID)
	job.saw(now.at)
	b.touch(job)

	if e.Status == "failed" && b.first(e.ID, e.Status) {
		b.say(now.at, levelWarn, "eval", cmp.Or(e.StatusDescription, "evaluation failed"),
			"job_id", e.JobID, "namespace", e.Namespace, "eval_id", e.ID, "status", e.Status)
	}
	if e.TriggeredBy == "job-deregister" {
		job.settled.advance(now)
		return
	}
	if e.Status != "complete" && e.Status != "blocked" {
		return // what a cancelled or waiting evaluation holds is a copy from an earlier one
	}
	for _, name := range slices.Sorted(maps.Keys(e.FailedTGAllocs)) {
		m := e.FailedTGAllocs[name]
		if m == nil {
			continue
		}
		filtered := strings.HasPrefix(e.Type, "sys") && m.NodesFiltered > 0 && m.NodesExhausted == 0
		if filtered && (m.NodesFiltered < sum(m.NodesAvailable) || e.TriggeredBy == "node-update") {
			continue // other nodes passed the constraints
		}
		if g := job.group(name); now.index >= g.failed.index {
			g.failed, g.evalID, g.reasons, g.filtered = now, e.ID, m.describe(name), filtered
		}
	}
	// When a deployment fails, the scheduler stops trying, and then reports nothing queued.
	if e.Status != "complete" || e.TriggeredBy == "deployment-watcher" {
		return
	}
	if len(e.FailedTGAllocs) == 0 && sum(e.QueuedAllocations) == 0 {
		job.settled.advance(now)
	}
	for _, name := range slices.Sorted(maps.Keys(e.QueuedAllocations)) {
		if e.QueuedAllocations[name] == 0 && e.FailedTGAllocs[name] == nil {
			job.group(name).settled.advance(now)
		}
	}
}

// settle reports the placements that the whole snapshot leaves failing, and those that it mends.
func (b *batch) settle() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, job := range b.touched {
		job.queued = false
		var mended *groupState
		failing := false
		for _, g := range job.groups {
			g.settled.advance(job.settled)
			switch {
			case g.reasons == "" || g.filtered && g.hasAllocs:
			case g.settled.index > g.failed.index:
				if g.reported != "" {
					mended = g
				}
			default:
				failing = true
				if g.reported != g.reasons {
					g.reported = g.reasons
					b.noteUnplaced(job)
					b.say(g.failed.at, levelWarn, "eval", g.reasons,
						"job_id", job.id, "namespace", job.namespace, "group", g.name, "eval_id", g.evalID)
				}
			}
		}
		// Success clears the whole job, so it waits for the last group.
		if mended != nil && !failing {
			b.say(mended.settled.at, levelInfo, "eval", "placement succeeded", "job_id", job.id, "namespace", job.namespace)
			for _, g := range job.groups {
				g.reported = ""
			}
			delete(b.unplaced, job)
		}
	}
	b.touched = nil
}

// describe gives the reasons in the words of "nomad job status".
func (m *metrics) describe(group string) string {
	noun := "allocation"
	if m.CoalescedFailures > 0 {
		noun = "allocations"
	}
	parts := []string{fmt.Sprintf("Task Group %q (failed to place %d %s)", group, m.CoalescedFailures+1, noun)}
	each := func(format string, counts map[string]int) {
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			parts = append(parts, fmt.Sprintf(format, name, counts[name]))
		}
	}
	if m.NodesEvaluated == 0 {
		parts = append(parts, "No nodes were eligible for evaluation")
	}
	for _, dc := range slices.Sorted(maps.Keys(m.NodesAvailable)) {
		if m.NodesAvailable[dc] == 0 {
			parts = append(parts, fmt.Sprintf("No nodes are available in datacenter %q", dc))
		}
	}
	each("Class %q: %d nodes excluded by filter", m.ClassFiltered)
	each("Constraint %q: %d nodes excluded by filter", m.ConstraintFiltered)
	if m.NodesExhausted > 0 {
		parts = append(parts, fmt.Sprintf("Resources exhausted on %d nodes", m.NodesExhausted))
	}
	each("Class %q exhausted on %d nodes", m.ClassExhausted)
	each("Dimension %q exhausted on %d nodes", m.DimensionExhausted)
	for _, quota := range m.QuotaExhausted {
		parts = append(parts, fmt.Sprintf("Quota limit hit %q", quota))
	}
	return strings.Join(parts, "; ")
}

func sum(counts map[string]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
