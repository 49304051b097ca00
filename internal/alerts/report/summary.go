package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// incident is a root cause followed by its symptoms.
type incident []patterns.Finding

// kind is the part of a report that an incident belongs in.
type kind string

const (
	kindOpen      kind = "open"
	kindRecovered kind = "recovered"
	kindNoise     kind = "noise"
)

// kind looks at the symptoms too, so that nothing which sets the exit code is ever folded away.
func (in incident) kind() kind {
	for i := range in {
		if in[i].Alarm(patterns.Warning) {
			return kindOpen
		}
	}
	if in[0].Severity == patterns.Info {
		return kindNoise
	}
	return kindRecovered
}

// severity is the worst of what is not over, which is also what ranks the incident.
func (in incident) severity() patterns.Severity {
	worst := in[0].Severity
	for i := range in {
		if in[i].Alarm(worst) {
			worst = in[i].Severity
		}
	}
	return worst
}

// allocations merges what the findings know of each allocation: a cause on a node often names none itself.
func (in incident) allocations() []patterns.Allocation {
	var all []patterns.Allocation
	index := map[string]int{}
	add := func(a patterns.Allocation) {
		at, seen := index[a.ID]
		if !seen {
			index[a.ID] = len(all)
			all = append(all, a)
			return
		}
		have := &all[at]
		have.Namespace, have.Job = cmp.Or(have.Namespace, a.Namespace), cmp.Or(have.Job, a.Job)
		have.Group, have.Task = cmp.Or(have.Group, a.Group), cmp.Or(have.Task, a.Task)
		have.Node, have.Previous = cmp.Or(have.Node, a.Node), cmp.Or(have.Previous, a.Previous)
	}
	for i := range in {
		for _, a := range in[i].Allocations {
			add(a)
		}
		for _, id := range in[i].Allocs {
			add(patterns.Allocation{ID: id})
		}
	}
	return all
}

func (in incident) nodes() []string {
	return in.distinct(func(f *patterns.Finding) []string { return f.Nodes })
}

func (in incident) jobs() []string {
	return in.distinct(func(f *patterns.Finding) []string { return f.Jobs })
}

func (in incident) collects() []string {
	return in.distinct(func(f *patterns.Finding) []string { return []string{f.Collect} })
}

func (in incident) distinct(of func(*patterns.Finding) []string) []string {
	var all []string
	seen := map[string]bool{"": true}
	for i := range in {
		for _, s := range of(&in[i]) {
			if !seen[s] {
				seen[s] = true
				all = append(all, s)
			}
		}
	}
	return all
}

// splitEvidence parts the records that matched from the last lines that a task wrote.
func splitEvidence(all []patterns.Evidence) (records, stderr []patterns.Evidence) {
	stderr, records = partition(all, func(e patterns.Evidence) bool { return e.Stderr })
	return records, stderr
}

// distinctRecords keeps the first of the records that differ only in times, IDs and addresses.
func distinctRecords(all []patterns.Evidence) []patterns.Evidence {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(all), func(e patterns.Evidence) bool {
		shape := numbered().ReplaceAllString(e.Text, "")
		defer func() { seen[shape] = true }()
		return seen[shape]
	})
}

var numbered = pattern(`[[:alnum:]-]*\d[[:alnum:]-]*`)

// distinctLines keeps the last of the lines that are the same.
func distinctLines(log []patterns.Evidence) (kept []patterns.Evidence) {
	for i, e := range log {
		if !slices.ContainsFunc(log[i+1:], func(later patterns.Evidence) bool { return later.Text == e.Text }) {
			kept = append(kept, e)
		}
	}
	return kept
}

// timeSpan is the root's, or its symptoms' if its own records have no time.
func (in incident) timeSpan() string {
	first, last := in[0].FirstSeen, in[0].LastSeen
	for i := 1; i < len(in) && in[0].LastSeen.IsZero(); i++ {
		first, last = widen(first, last, in[i].FirstSeen, in[i].LastSeen)
	}
	return timeSpan(first, last)
}

// stderr returns the last words of the incident's tasks, one group for each log, from whichever finding has them.
func (in incident) stderr() [][]patterns.Evidence {
	var logs [][]patterns.Evidence
	for i := range in {
		_, lines := splitEvidence(in[i].Evidence)
		known := len(logs)
		for _, e := range lines {
			at := slices.IndexFunc(logs, func(log []patterns.Evidence) bool { return log[0].Source == e.Source })
			if at < 0 {
				logs = append(logs, []patterns.Evidence{e})
			} else if at >= known {
				logs[at] = append(logs[at], e)
			}
		}
	}
	return logs
}

// A family is incidents that failed in the same way, in different jobs. Where there are many, the first stands for all.
type family []incident

func familiesOf(incidents []incident, apart bool) (families []family) {
	index := map[[3]string]int{}
	for _, in := range incidents {
		key := [3]string{in[0].Rule, in[0].Title, string(in[0].Status)}
		if at, seen := index[key]; seen && !apart && len(incidents) > shownInFull {
			families[at] = append(families[at], in)
		} else {
			index[key], families = len(families), append(families, family{in})
		}
	}
	return families
}

// others says what the first incident stands for.
func (f family) others() string {
	const named = 6
	rest := slices.Concat(f[1:]...)
	text := plural(len(f)-1, "more incident") + " of this kind"
	if n := len(rest.allocations()); n > 0 {
		text += ", on " + plural(n, "allocation")
	}
	if jobs := rest.jobs(); len(jobs) > 0 {
		text += ", in " + pluralLabel("job", len(jobs)) + " " + some(jobs, named)
	}
	return text + "."
}

// tone is the colour of a verdict.
type tone string

const (
	toneCritical tone = "critical"
	toneWarning  tone = "warning"
	toneUnsure   tone = "unsure" // no failure is known, but the input does not show health
	toneClear    tone = "clear"
)

// verdict is a report in two lines. Every format opens with the same one.
type verdict struct {
	Tone     tone   `json:"tone"`
	Headline string `json:"headline"`
	Detail   string `json:"detail"`
}

// summary is a report sorted into its parts.
type summary struct {
	verdict
	open, recovered, noise []incident
}

func summarize(r *Report) summary {
	var s summary
	for _, findings := range patterns.Incidents(r.Findings) {
		switch in := incident(findings); in.kind() {
		case kindOpen:
			s.open = append(s.open, in)
		case kindRecovered:
			s.recovered = append(s.recovered, in)
		case kindNoise:
			s.noise = append(s.noise, in)
		}
	}

	var besides []string
	doubt := func(n int, text string) {
		if n > 0 {
			besides = append(besides, text)
		}
	}
	failed, _ := splitSkipped(r.Skipped)
	muted := 0
	for _, m := range r.Muted {
		muted += m.Findings
	}
	doubt(len(r.Anomalies), plural(len(r.Anomalies), "kind")+" of trouble that no rule knows")
	doubt(len(failed), plural(len(failed), "input")+" not read in full")
	doubt(muted, plural(muted, "finding")+" muted")
	cluster := r.cluster()
	doubt(len(cluster.Gaps), plural(len(cluster.Gaps), "gap")+" in what the cluster gave")

	switch {
	case len(s.open) > 0:
		s.Tone, s.Headline = openHeadline(s.open)
	case cluster.Unhealthy:
		s.Tone, s.Headline = toneUnsure, "Not all is running as it should, but no known failure shows"
	case r.Cluster == nil && r.Stats.Lines == 0 && len(r.Findings) == 0 && len(r.Anomalies) == 0:
		s.verdict = verdict{toneUnsure, "Nothing was read", "No log lines were found, so this says nothing about the cluster."}
		return s
	case len(s.recovered) > 0:
		s.Tone, s.Headline = toneClear, "No open incident; "+number(len(s.recovered))+" recovered"
	default:
		s.Tone, s.Headline = toneClear, "No known failure found"
	}
	if s.Tone == toneClear && len(besides) > 0 {
		s.Tone = toneUnsure
	}
	read := "Read " + plural(r.Stats.Lines, "line") + " (" + byteSize(r.Stats.Bytes) + ")"
	if r.Stats.Files > 0 {
		read += " in " + plural(r.Stats.Files, "file")
	}
	if r.Cluster != nil {
		read = "As the cluster was at " + timeSpan(cluster.Time, time.Time{})
	}
	s.Detail = strings.Join(append([]string{read}, besides...), "; ") + "."
	return s
}

func (r *Report) cluster() Cluster {
	if r.Cluster == nil {
		return Cluster{}
	}
	return *r.Cluster
}

func openHeadline(open []incident) (tone, string) {
	all := slices.Concat(open...)
	worst := toneWarning
	for i := range all {
		if all[i].Alarm(patterns.Critical) {
			worst = toneCritical
		}
	}
	var on []string
	if n := len(all.allocations()); n > 0 {
		on = append(on, plural(n, "allocation"))
	}
	if n := len(all.nodes()); n > 0 {
		on = append(on, plural(n, "node"))
	}
	headline := plural(len(open), "incident")
	if len(on) > 0 {
		headline += ", affecting " + strings.Join(on, " on ")
	}
	return worst, headline
}

// readSpan is the time that the sources cover together.
func readSpan(sources []Source) (first, last time.Time) {
	for _, s := range sources {
		first, last = widen(first, last, s.First, s.Last)
	}
	return first, last
}

// widen returns a span that takes in another. Any of the times may be unknown.
func widen(first, last, from, until time.Time) (time.Time, time.Time) {
	if !from.IsZero() && (first.IsZero() || from.Before(first)) {
		first = from
	}
	if until.After(last) {
		last = until
	}
	return first, last
}

// splitSkipped parts input that should have been readable from input that was no log.
func splitSkipped(all []ingest.Skip) (failed, passed []ingest.Skip) {
	return partition(all, func(skip ingest.Skip) bool { return skip.Failed })
}

func partition[T any](all []T, fits func(T) bool) (fitting, others []T) {
	for _, item := range all {
		if fits(item) {
			fitting = append(fitting, item)
		} else {
			others = append(others, item)
		}
	}
	return fitting, others
}
