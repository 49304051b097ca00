// Package baseline leaves out of a report what healthy logs, or an earlier report, had too.
// Trouble that has grown worse or has spread is news, and stays.
package baseline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
	"github.com/allocwatch/allocwatch/internal/redact"
)

// A known template is news again with at least floodCount records, at over floodFactor times its rate.
const (
	floodCount  = 100
	floodFactor = 10
)

// Baseline is what is no news. Its zero value is empty.
type Baseline struct {
	findings  map[findingKey][]patterns.Finding
	templates map[templateKey][]template
}

type findingKey struct{ cluster, rule, title string }

type templateKey struct {
	level string
	words int
}

type template struct {
	text  string
	count int64
	in    extent
}

// An extent is how much log a count is from.
type extent struct {
	lines int64
	span  time.Duration // of the longest source
}

func extentOf(r *report.Report) extent {
	e := extent{lines: r.Stats.Lines}
	for _, s := range r.Sources {
		if !s.First.IsZero() {
			e.span = max(e.span, s.Last.Sub(s.First))
		}
	}
	return e
}

// times is how many of the other fit in this one, and at least 1.
func (e extent) times(other extent) float64 {
	if e.span > 0 && other.span > 0 {
		return max(1, float64(e.span)/float64(other.span))
	}
	return max(1, float64(e.lines)/float64(max(other.lines, 1)))
}

func keyOf(level, text string) templateKey { return templateKey{level, strings.Count(text, " ")} }

// Add takes in a report's findings and anomalies.
func (b *Baseline) Add(r *report.Report) {
	if b.findings == nil {
		b.findings, b.templates = map[findingKey][]patterns.Finding{}, map[templateKey][]template{}
	}
	for _, f := range r.Findings {
		key := findingKey{f.Cluster, f.Rule, redact.Text(f.Title)}
		b.findings[key] = append(b.findings[key], f)
	}
	in := extentOf(r)
	for _, a := range r.Anomalies {
		text := redact.Text(a.Template)
		b.templates[keyOf(a.Level, text)] = append(b.templates[keyOf(a.Level, text)], template{text, a.Count, in})
	}
}

// AddLogs takes in an analysis, with the templates that its report has no room for.
func (b *Baseline) AddLogs(engine *pipeline.Engine) {
	r := engine.Report()
	r.Anomalies = nil
	for _, sample := range novelty.Cluster(engine.Templates()) {
		r.Anomalies = append(r.Anomalies, sample.Anomaly())
	}
	b.Add(r)
}

// News is the engine's report, less what the baseline has, with a count of that. A nil baseline leaves it whole.
// The options are the engine's. Their Baseline must be empty, and is filled.
func (b *Baseline) News(engine *pipeline.Engine, o pipeline.Options) *report.Report {
	if b == nil {
		return engine.Report()
	}
	now, before := extentOf(engine.Report()), engine.Anomalies(nil)
	floods := 0
	for _, s := range engine.Templates() {
		switch usual := b.usual(s, now); {
		case usual == 0:
		case s.Count >= floodCount && float64(s.Count) > floodFactor*usual:
			floods++
		default:
			o.Baseline.Add(s.Template)
		}
	}
	r, after := engine.Report(), engine.Anomalies(nil)
	hidden := report.Muted{Reason: "Also in the baseline"}
	var stillOpen []string
	kept := []patterns.Finding{}
	for _, incident := range patterns.Incidents(r.Findings) {
		if slices.ContainsFunc(incident, func(f patterns.Finding) bool { return b.isNews(&f, o.Rules) }) {
			kept = append(kept, incident...)
			continue
		}
		for _, f := range incident {
			hidden.Findings, hidden.Records = hidden.Findings+1, hidden.Records+f.Count
			if f.Alarm(patterns.Warning) && !slices.Contains(stillOpen, incident[0].Rule) {
				stillOpen = append(stillOpen, incident[0].Rule)
			}
		}
	}
	if r.Findings = kept; hidden.Findings > 0 {
		r.Muted = append(r.Muted, hidden)
	}
	r.Notes = append(r.Notes, fmt.Sprintf("Left out because the baseline has them too: %s, and %s of unknown trouble with %s.",
		counted(int64(hidden.Findings), "finding"), counted(int64(len(before)-len(after)), "kind"), counted(records(before)-records(after), "record")))
	if len(stillOpen) > 0 {
		r.Notes = append(r.Notes, "Left out, but still open: "+strings.Join(stillOpen, ", ")+".")
	}
	if floods > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Listed though the baseline has it, for coming over %d times as often: %s of unknown trouble.",
			floodFactor, counted(int64(floods), "kind")))
	}
	return r
}

// usual is how many records of the sample's kind the baseline leads one to expect, or 0 if it has none.
func (b *Baseline) usual(s *novelty.Sample, now extent) (expected float64) {
	text := redact.Text(s.Template)
	for _, known := range b.templates[keyOf(s.Level, text)] {
		if novelty.Fits(known.text, text) {
			expected = max(expected, float64(max(known.count, 1))*now.times(known.in))
		}
	}
	return expected
}

// isNews reports whether the baseline lacks the finding, had it in a milder form, or had it in other places only.
func (b *Baseline) isNews(f *patterns.Finding, library *patterns.Library) bool {
	earlier := b.findings[findingKey{f.Cluster, f.Rule, redact.Text(f.Title)}]
	if !f.Alarm(patterns.Warning) {
		return len(earlier) == 0
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(was patterns.Finding) bool {
		return !was.Alarm(f.Severity) || f.Status == patterns.Active && was.Status != patterns.Active
	})
	// A replacement has a new ID and often a new node, so the job is what stays the same.
	places := func(f *patterns.Finding) []string { return f.Nodes }
	switch per := library.Rule(f.Rule).Per; {
	case per == patterns.PerCluster:
		return len(earlier) == 0
	case per != patterns.PerNode && len(f.Jobs) > 0:
		places = func(f *patterns.Finding) []string { return f.Jobs }
	case per != patterns.PerNode && len(f.Allocs) > 0:
		places = func(f *patterns.Finding) []string { return f.Allocs }
	}
	known := map[string]bool{}
	for i := range earlier {
		for _, place := range places(&earlier[i]) {
			known[place] = true
		}
	}
	return len(earlier) == 0 || slices.ContainsFunc(places(f), func(place string) bool { return !known[place] })
}

func records(anomalies []patterns.Anomaly) (n int64) {
	for _, a := range anomalies {
		n += a.Count
	}
	return n
}

func counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
