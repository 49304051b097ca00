package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/correlate"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/redact"
)

// maxAnomalies is how many a report holds.
const maxAnomalies = 200

// Findings lists the incidents, the worst first, each root followed by its symptoms. They are redacted, and the caller's.
func (e *Engine) Findings() []patterns.Finding {
	findings, _ := e.findings()
	return findings
}

func (e *Engine) findings() (findings []patterns.Finding, muted []report.Muted) {
	var view correlate.View
	if e.options.Only.isSet() {
		view.Keep = e.options.Only.keeps
	}
	if now := time.Now(); len(e.options.Mutes) > 0 {
		view.Mute = func(s correlate.Subject) string { return e.muteFor(s, now) }
		view.Muted = func(reason string, records int64) {
			muted = withMuted(muted, report.Muted{Reason: reason, Findings: 1, Records: records})
		}
	}
	findings = []patterns.Finding{}
	for _, c := range e.correlators() {
		findings = append(findings, c.Findings(view)...)
	}
	if len(e.clusters) > 1 {
		incidents := patterns.Incidents(findings)
		slices.SortStableFunc(incidents, func(a, b []patterns.Finding) int { return urgency(&b[0]) - urgency(&a[0]) })
		findings = append([]patterns.Finding{}, slices.Concat(incidents...)...)
	}
	for i := range findings {
		findings[i].Evidence = e.redacted(findings[i].Evidence)
	}
	return findings, muted
}

func withMuted(all []report.Muted, more report.Muted) []report.Muted {
	i := slices.IndexFunc(all, func(m report.Muted) bool { return m.Reason == more.Reason })
	if i < 0 {
		return append(all, more)
	}
	all[i].Findings, all[i].Records = all[i].Findings+more.Findings, all[i].Records+more.Records
	return all
}

func isTrouble(f patterns.Finding) bool { return f.Alarm(patterns.Warning) }

// outsideOnly counts the trouble that a filter left out, since a mistyped name must not read as health.
func (e *Engine) outsideOnly() []report.Muted {
	o := e.options.Only
	hidden := report.Muted{Reason: "not about " + strings.Join(slices.Concat(o.Allocs, o.Jobs, o.Nodes), ", ")}
	for _, c := range e.correlators() {
		for _, f := range c.Findings(correlate.View{}) {
			if isTrouble(f) {
				hidden.Findings, hidden.Records = hidden.Findings+1, hidden.Records+f.Count
			}
		}
	}
	if hidden.Findings == 0 {
		return nil
	}
	return []report.Muted{hidden}
}

func urgency(f *patterns.Finding) int {
	return 10*slices.Index([]patterns.Status{patterns.Recovered, patterns.Unconfirmed, patterns.Active}, f.Status) + f.Severity.Rank()
}

func (e *Engine) muteFor(s correlate.Subject, now time.Time) string {
	for _, mute := range e.options.Mutes {
		if !mute.Expired(now) && mute.Fits(s.Rule, s.Job, s.Node, s.NodeID) {
			return mute.Reason
		}
	}
	return ""
}

func (e *Engine) redact(s string) string {
	if e.options.NoRedact {
		return s
	}
	return redact.Text(s)
}

func (e *Engine) redacted(evidence []patterns.Evidence) []patterns.Evidence {
	evidence = append([]patterns.Evidence{}, evidence...)
	all := func(lines []string) []string {
		lines = slices.Clone(lines)
		for i := range lines {
			lines[i] = e.redact(lines[i])
		}
		return lines
	}
	for i := range evidence {
		v := &evidence[i]
		v.Text, v.Before, v.After = e.redact(v.Text), all(v.Before), all(v.After)
	}
	return evidence
}

// Anomalies lists every template with its running count, unmerged, so that each keeps its identity from call to call.
func (e *Engine) Anomalies(findings []patterns.Finding) []patterns.Anomaly {
	news, _ := e.news()
	return e.anomalies(news, findings, novelty.MaxTemplates)
}

// news are the templates that the baseline, the filters and the mutes leave.
func (e *Engine) news() (news []*novelty.Sample, muted []report.Muted) {
	now := time.Now()
	news = slices.DeleteFunc(e.templates.Samples(), func(s *novelty.Sample) bool {
		if e.options.Baseline != nil && e.options.Baseline.Has(s.Template) {
			return true
		}
		if !e.options.Only.isSet() && len(e.options.Mutes) == 0 {
			return false
		}
		subjects := slices.DeleteFunc(e.subjectsOf(s), func(subject correlate.Subject) bool { return !e.options.Only.keeps(subject) })
		if slices.ContainsFunc(subjects, func(subject correlate.Subject) bool { return e.muteFor(subject, now) == "" }) {
			return false
		}
		if len(subjects) > 0 {
			muted = withMuted(muted, report.Muted{Reason: e.muteFor(subjects[0], now), Records: s.Count})
		}
		return true
	})
	return news, muted
}

func (e *Engine) subjectsOf(s *novelty.Sample) []correlate.Subject {
	var subjects []correlate.Subject
	c := e.cluster(s.Cluster)
	for _, alloc := range s.Allocs {
		host := ""
		if len(s.Nodes) == 1 {
			host = s.Nodes[0]
		}
		subjects = append(subjects, c.Describe(alloc, host))
	}
	if len(s.Allocs) == 0 || len(s.Nodes) > 1 {
		for _, node := range s.Nodes {
			subjects = append(subjects, c.Describe("", node))
		}
	}
	if len(subjects) == 0 {
		return []correlate.Subject{{}}
	}
	return subjects
}

func (e *Engine) anomalies(samples []*novelty.Sample, findings []patterns.Finding, limit int) []patterns.Anomaly {
	anomalies := make([]patterns.Anomaly, len(samples))
	for i, sample := range samples {
		anomalies[i] = sample.Anomaly()
	}
	novelty.Rank(anomalies, findings, e.ledger.start())
	anomalies = anomalies[:min(len(anomalies), limit)]
	if !e.options.Live { // live batches came redacted
		for i := range anomalies {
			anomalies[i].Template, anomalies[i].Evidence = e.redact(anomalies[i].Template), e.redacted(anomalies[i].Evidence)
		}
	}
	return anomalies
}

// Report is all that the engine knows. It shares nothing that the engine will change.
func (e *Engine) Report() *report.Report {
	r := &report.Report{
		Schema: report.Schema, Stats: e.ledger.stats, Notes: e.ledger.allNotes(),
		Sources: append([]report.Source{}, e.ledger.sources...), Skipped: append([]ingest.Skip{}, e.ledger.skipped...),
	}
	if !e.options.Live {
		r.Notes = append(r.Notes, clockNotes(e.ledger.sources, e.ledger.clocks)...)
	}
	r.Findings, r.Muted = e.findings()
	if e.options.Only.isSet() && !slices.ContainsFunc(r.Findings, isTrouble) {
		r.Muted = append(r.Muted, e.outsideOnly()...)
	}
	news, muted := e.news()
	for _, m := range muted {
		r.Muted = withMuted(r.Muted, m)
	}
	samples := novelty.Cluster(news)
	r.Anomalies = e.anomalies(samples, r.Findings, maxAnomalies)
	r.Activity, r.ActivityStep = e.activity.report()
	for _, c := range e.correlators() {
		r.Notes = append(r.Notes, c.Notes()...)
	}
	if len(samples) > maxAnomalies {
		r.Notes = append(r.Notes, fmt.Sprintf("Of %d kinds of unknown trouble, the first %d are listed.", len(samples), maxAnomalies))
	}
	if n := e.templates.Dropped; n > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("There were too many kinds of unknown trouble to keep, so %d such records are not listed.", n))
	}
	for _, mute := range e.options.Mutes {
		if mute.Expired(time.Now()) {
			r.Notes = append(r.Notes, fmt.Sprintf("The mute %q expired on %s.", mute.Reason, mute.Until.Format(time.DateOnly)))
		}
	}
	return r
}
