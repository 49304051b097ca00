package novelty

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// minVariants is how many templates must differ in one word before that word is taken for a value.
	minVariants = 3
	// nearTime is how close to an incident's start a template must begin to be part of its story.
	nearTime = 2 * time.Minute
)

// Cluster merges the templates that differ in one word only, such as a name with no digit in it.
// It leaves the given samples as they are.
func Cluster(samples []*Sample) []*Sample {
	variants := map[key][]*Sample{}
	patternsOf := func(s *Sample, visit func(key)) {
		words := strings.Split(s.Template, " ")
		for i := 1; i < len(words) && len(words) > 3; i++ {
			visit(key{s.Level, strings.Join(slices.Concat(words[:i], []string{wildcard}, words[i+1:]), " ")})
		}
	}
	for _, s := range samples {
		patternsOf(s, func(k key) { variants[k] = append(variants[k], s) })
	}
	var clustered []*Sample
	merged := map[key]*Sample{}
	for _, s := range samples {
		best, most := key{s.Level, s.Template}, minVariants-1
		patternsOf(s, func(k key) {
			if len(variants[k]) > most {
				best, most = k, len(variants[k])
			}
		})
		if merged[best] == nil {
			merged[best] = &Sample{Template: best.template, Level: best.level, Cluster: s.Cluster}
			clustered = append(clustered, merged[best])
		}
		merged[best].merge(s)
	}
	return clustered
}

// Fits reports whether a template is the pattern, or one of those that Cluster would merge into it.
func Fits(pattern, template string) bool {
	for {
		want, patternRest, patternGoesOn := strings.Cut(pattern, " ")
		word, rest, goesOn := strings.Cut(template, " ")
		if want != word && want != wildcard || goesOn != patternGoesOn {
			return false
		}
		if pattern, template = patternRest, rest; !goesOn {
			return true
		}
	}
}

// Baseline holds the templates that are no news.
type Baseline struct {
	templates map[string]bool
}

// Add takes a template.
func (b *Baseline) Add(template string) {
	if b.templates == nil {
		b.templates = map[string]bool{}
	}
	b.templates[template] = true
}

// Has reports whether a template was added.
func (b *Baseline) Has(template string) bool { return b.templates[template] }

// Anomaly is the sample as a report shows it.
func (s *Sample) Anomaly() patterns.Anomaly {
	a := patterns.Anomaly{
		Template: s.Template, Level: s.Level, Count: s.Count,
		Evidence: append([]patterns.Evidence{}, s.Evidence...), Allocs: slices.Clone(s.Allocs), Nodes: slices.Clone(s.Nodes),
	}
	if s.First != 0 {
		a.FirstSeen, a.LastSeen = time.Unix(0, s.First).UTC(), time.Unix(0, s.Last).UTC()
	}
	return a
}

// Rank puts first the anomalies that are near an incident, severe, new, rare, and give a reason of their own.
// Start is the first time in the logs.
func Rank(anomalies []patterns.Anomaly, findings []patterns.Finding, start time.Time) {
	byAlloc := map[string]string{}
	var alarms []*patterns.Finding
	for i := range findings {
		if f := &findings[i]; f.Alarm(patterns.Warning) {
			alarms = append(alarms, f)
			for _, alloc := range f.Allocs {
				byAlloc[alloc] = cmp.Or(byAlloc[alloc], f.CausedBy, f.Rule)
			}
		}
	}
	scores := make(map[key]float64, len(anomalies))
	for i := range anomalies {
		a := &anomalies[i]
		score := float64(max(parse.LevelRank(a.Level)-parse.LevelRank(parse.LevelInfo), -1)) * 2
		for _, alloc := range a.Allocs {
			a.Near = cmp.Or(a.Near, byAlloc[alloc])
		}
		for _, f := range alarms[:min(len(alarms), 100)] {
			if a.Near == "" && !a.FirstSeen.IsZero() && f.FirstSeen.Sub(a.FirstSeen).Abs() <= nearTime {
				a.Near = cmp.Or(f.CausedBy, f.Rule)
			}
		}
		if a.Near != "" {
			score += 3
		}
		if !start.IsZero() && a.FirstSeen.Sub(start) > nearTime {
			score++ // the log ran without it for a while
		}
		if isAftermath(a.Template) {
			score -= 3
		}
		// A handful of records is as rare as one, so the earlier kind, which is more often the cause, stays ahead.
		scores[key{a.Level, a.Template}] = score - min(math.Floor(math.Log10(float64(max(a.Count, 1)))), 3)/2
	}
	byScore := func(a, b patterns.Anomaly) int {
		return cmp.Or(cmp.Compare(scores[key{b.Level, b.Template}], scores[key{a.Level, a.Template}]), a.FirstSeen.Compare(b.FirstSeen))
	}
	slices.SortStableFunc(anomalies, byScore)
	// Each layer logs the same error in its own words, and must not crowd out other errors.
	told := map[string]bool{}
	for _, a := range anomalies {
		if told[reasonOf(a.Template)] {
			scores[key{a.Level, a.Template}] -= 2.5
		}
		told[reasonOf(a.Template)] = true
	}
	slices.SortStableFunc(anomalies, byScore)
}

// reasonOf returns the end of a template's error chain, with as much before it as makes it more than a value.
func reasonOf(template string) string {
	for at := len(template); at > 0; {
		if at = strings.LastIndex(template[:at], ": "); at >= 0 && strings.Trim(template[at:], `<*>"':. `) != "" {
			return template[at+2:]
		}
	}
	return template
}

// isAftermath reports whether a template only says that something else has failed or gone away.
func isAftermath(template string) bool {
	switch kind, _, _ := strings.Cut(template, ": "); kind {
	case "Not Restarting", "Alloc Unhealthy", "Sibling Task Failed", "state.deployment":
		return true
	}
	switch reasonOf(template) {
	case "EOF", "stream closed", "session shutdown", "context canceled", "use of closed network connection", "broken pipe":
		return true
	}
	return false
}
