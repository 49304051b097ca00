package ruletool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/correlate"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const maxScopes = 5

// writeOutcome says how far each rule that matched a record got.
func (x Explainer) writeOutcome(out *strings.Builder, engine *pipeline.Engine, matched map[*patterns.Rule]bool) {
	episodes := map[string][]correlate.Progress{}
	for _, p := range engine.Progress() {
		episodes[p.Rule] = append(episodes[p.Rule], p)
	}
	findings, start := engine.Findings(), out.Len()
	for _, r := range x.Options.Rules.Rules() {
		found := slices.DeleteFunc(slices.Clone(findings), func(f patterns.Finding) bool { return f.Rule != r.ID })
		if r != x.Rule && (x.Rule != nil || !matched[r] && len(found) == 0) {
			continue
		}
		if out.Len() > start {
			out.WriteString("\n")
		}
		fmt.Fprintf(out, "Rule %s (%s, per %s)\n", r.ID, r.Severity, r.Per)
		row(out, "needs", needs(r))
		own := episodes[r.ID]
		slices.SortStableFunc(own, func(a, b correlate.Progress) int { return cmp.Compare(b.Records, a.Records) })
		for _, p := range own[:min(len(own), maxScopes)] {
			row(out, "has", censor{off: x.Options.NoRedact}.text(p.Scope)+": "+counts(r, p))
		}
		if len(own) > maxScopes {
			row(out, "has", fmt.Sprintf("and %d more", len(own)-maxScopes))
		}
		for _, f := range found[:min(len(found), maxScopes)] {
			verdict := string(f.Status)
			if f.CausedBy != "" {
				verdict += ", a symptom of " + f.CausedBy
			}
			row(out, "finding", verdict+": "+f.Title)
		}
		if len(found) == 0 {
			row(out, "finding", "none: "+whyNot(r, matched[r], own))
		}
	}
	if out.Len() == start {
		out.WriteString("No rule takes a record as trouble. `allocwatch rules new` drafts one.\n")
	}
}

func needs(r *patterns.Rule) string {
	text := "one record"
	if r.Fire != "" {
		text = r.Fire + ", within " + length(r.Within)
	} else if r.For > 0 {
		text = "a record"
	}
	if r.For > 0 {
		text += ", and the trouble to go on for " + length(r.For)
	}
	if r.Suspect != "" && r.Suspect != "false" {
		text += "\nor, to be reported short of that, " + r.Suspect
	}
	return text
}

// length writes 5m, where a Duration writes 5m0s.
func length(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}

func counts(r *patterns.Rule, p correlate.Progress) string {
	text := fmt.Sprintf("records = %d", p.Records)
	var window []string
	for _, signal := range r.Signals {
		if n, counted := p.Counts[signal.Name]; counted {
			window = append(window, fmt.Sprintf("%s = %d", signal.Name, n))
		}
	}
	if len(window) > 0 {
		text += "; in the last window " + strings.Join(window, ", ")
	}
	return text
}

// whyNot lists what can have kept a rule quiet. The correlator does not keep the reason.
func whyNot(r *patterns.Rule, matched bool, episodes []correlate.Progress) string {
	switch {
	case !matched:
		return "no record matches it as trouble"
	case slices.ContainsFunc(episodes, func(p correlate.Progress) bool { return p.Status != "" }):
		return "it is muted"
	case slices.ContainsFunc(episodes, func(p correlate.Progress) bool { return p.Records > 0 }):
		return "it is short of its need"
	}
	var reasons []string
	note := func(applies bool, reason string) {
		if applies {
			reasons = append(reasons, reason)
		}
	}
	note(len(r.Given) > 0, "no `given` line came before")
	note(len(r.Unless) > 0, "an `unless` line came before")
	note(r.Fallback, "a more specific rule took its place")
	note(r.Suspect != "", "it ended short of its need")
	note(len(reasons) == 0, "an underlying rule took its place")
	return strings.Join(reasons, ", or ")
}
