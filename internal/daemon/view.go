package daemon

import (
	"cmp"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Program is the running command, as its server sees it. Its methods are called from many goroutines.
type Program interface {
	// Cores are those that run now. The page shows them as one.
	Cores() []*Core
	// Sources have names that are few and stable, since they label metrics.
	Sources() []report.SourceState
	// Ready says why the program is not doing its job, or nil.
	Ready() error
}

func viewOf(p Program) report.Live {
	cores := p.Cores()
	live := report.Live{Report: report.Report{Schema: report.Schema}, Sources: p.Sources(), Sinks: sinkStates(cores)}
	if len(cores) == 0 {
		r := &live.Report
		r.Findings, r.Anomalies, r.Skipped = []patterns.Finding{}, []patterns.Anomaly{}, []ingest.Skip{}
		r.Notes = []string{"This member only matches lines. The findings are with the one that reads the signals topic."}
	}
	for i, core := range cores {
		if i == 0 {
			live.Report = *core.report()
		} else {
			merge(&live.Report, core.report())
		}
	}
	return live
}

func merge(into, r *report.Report) {
	into.Stats.Files += r.Stats.Files
	into.Stats.Lines += r.Stats.Lines
	into.Stats.Bytes += r.Stats.Bytes
	into.Anomalies, into.Skipped = append(into.Anomalies, r.Anomalies...), append(into.Skipped, r.Skipped...)
	into.Sources, into.Muted = append(into.Sources, r.Sources...), append(into.Muted, r.Muted...)
	for _, note := range r.Notes {
		if !slices.Contains(into.Notes, note) {
			into.Notes = append(into.Notes, note)
		}
	}
	order := []patterns.Status{patterns.Active, patterns.Unconfirmed, patterns.Recovered}
	incidents := patterns.Incidents(slices.Concat(into.Findings, r.Findings))
	slices.SortStableFunc(incidents, func(a, b []patterns.Finding) int {
		return cmp.Or(slices.Index(order, a[0].Status)-slices.Index(order, b[0].Status), b[0].Severity.Rank()-a[0].Severity.Rank())
	})
	into.Findings = slices.Concat(incidents...)
	mergeActivity(into, r)
}

// mergeActivity uses the longer of the two steps, which is a multiple of the other.
func mergeActivity(into, r *report.Report) {
	into.ActivityStep = max(into.ActivityStep, r.ActivityStep)
	all := slices.Concat(into.Activity, r.Activity)
	slices.SortFunc(all, func(a, b report.Activity) int { return a.Time.Compare(b.Time) })
	into.Activity = nil
	for _, a := range all {
		a.Time = a.Time.Add(-time.Duration(a.Time.Unix()%into.ActivityStep) * time.Second)
		if n := len(into.Activity); n > 0 && into.Activity[n-1].Time.Equal(a.Time) {
			into.Activity[n-1].Warnings += a.Warnings
			into.Activity[n-1].Errors += a.Errors
		} else {
			into.Activity = append(into.Activity, a)
		}
	}
}

// sinkStates adds up the queues that the cores have for each sink.
func sinkStates(cores []*Core) []report.SinkState {
	var states []report.SinkState
	for _, core := range cores {
		for _, status := range core.outbox.Status() {
			i := slices.IndexFunc(states, func(s report.SinkState) bool { return s.Name == status.Name })
			if i < 0 {
				i, states = len(states), append(states, report.SinkState{Name: status.Name, State: "ready"})
			}
			if states[i].Queue += status.Queued; status.Error != "" {
				states[i].State, states[i].LastError = "failing", status.Error
			}
		}
	}
	return states
}
