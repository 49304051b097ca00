package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// confirmedAfter is how long something must have been unwell for that to be more than a slow start.
const confirmedAfter = 30 * time.Second

// applyStatus adds what logs cannot tell: whether the trouble in them was still there when the cluster was asked.
// It judges only the incidents whose evidence all has names that start with the prefix.
func applyStatus(r *report.Report, status nomad.Status, prefix string, clean func(string) string) {
	if r.Cluster == nil {
		r.Cluster = &report.Cluster{}
	}
	c := r.Cluster
	c.Time, c.Unhealthy = status.Time, c.Unhealthy || len(status.Unwell) > 0
	for _, sentence := range status.Summary {
		c.Summary = append(c.Summary, clean(sentence))
	}
	for _, gap := range status.Gaps {
		c.Gaps = append(c.Gaps, ingest.Skip{Source: gap.Source, Reason: clean(gap.Reason)})
	}

	var open, over []patterns.Finding
	for _, incident := range patterns.Incidents(r.Findings) {
		foreign := slices.ContainsFunc(incident, func(f patterns.Finding) bool {
			return slices.ContainsFunc(f.Evidence, func(e patterns.Evidence) bool { return !strings.HasPrefix(e.Source, prefix) })
		})
		if !foreign {
			judgeIncident(incident, status)
		}
		// A node's trouble is no answer about a job that it has left unharmed.
		bystander := !foreign && status.Subject != "" && len(status.Unwell) == 0 &&
			!slices.ContainsFunc(incident, func(f patterns.Finding) bool { return len(f.Allocs)+len(f.Jobs) > 0 })
		switch {
		case !slices.ContainsFunc(incident, func(f patterns.Finding) bool { return f.Alarm(patterns.Warning) }):
			over = append(over, incident...)
		case bystander:
			c.Summary = append(c.Summary, "Its node has other trouble, which `allocwatch why` with no argument explains: "+incident[0].Title+".")
		default:
			open = append(open, incident...)
		}
	}
	r.Findings = append(open, over...)
	// Some faults show in no object of the API, so its silence is not yet health.
	if len(open) == 0 && status.Subject == "" && !slices.ContainsFunc(r.Sources, func(s report.Source) bool {
		return s.Name == prefix+journalFile || !strings.HasPrefix(s.Name, prefix)
	}) {
		r.Notes = append(r.Notes, "No agent's log was read, and a node that cannot join shows only there. On a node, `allocwatch why` reads its journal too.")
	}
}

func judgeIncident(incident []patterns.Finding, status nomad.Status) {
	present := false
	for i := range incident {
		f := &incident[i]
		about := f.Allocs
		if len(about) == 0 {
			about = slices.Concat(f.Jobs, f.Nodes)
		}
		unwell := slices.ContainsFunc(about, func(name string) bool { return status.Unwell[name] })
		if unwell && f.Status == patterns.Unconfirmed && status.Time.Sub(f.FirstSeen) >= confirmedAfter {
			f.Status = patterns.Active
		}
		present = present || unwell || status.Time.Sub(f.LastSeen) < nomad.Recent || f.LastSeen.IsZero() && len(about) == 0
	}
	for i := 0; !present && i < len(incident); i++ {
		incident[i].Status = patterns.Recovered
	}
}

// collected holds the status of each bundle from allocwatch collect that a walk has met.
type collected []collectedStatus

type collectedStatus struct {
	nomad.Status
	folder string
}

// intercept takes the bundles' status files out of a walk.
func (c *collected) intercept(walk pipeline.Walk) pipeline.Walk {
	return func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error {
		return walk(ctx, func(in ingest.Input) error {
			folder, isStatus := strings.CutSuffix(in.Origin.Name, nomad.StatusFile)
			if !isStatus {
				return read(in)
			}
			status, err := nomad.ReadStatus(in.Reader)
			if err == nil {
				*c = append(*c, collectedStatus{status, folder})
			}
			return err
		}, skip)
	}
}

// applyTo makes the report say what allocwatch why would have said.
func (c collected) applyTo(r *report.Report, noRedact bool) *report.Report {
	for _, bundle := range c {
		applyStatus(r, bundle.Status, bundle.folder, cleaner(noRedact))
	}
	return r
}
