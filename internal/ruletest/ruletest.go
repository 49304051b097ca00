// Package ruletest runs a rule's own tests through the real pipeline, with the whole library loaded.
package ruletest

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

var (
	start  = time.Date(2030, time.March, 4, 10, 0, 0, 0, time.UTC)
	offset = regexp.MustCompile(`(?m)^\+[0-9][0-9.hms]*[hms]\b`)
)

// Inputs are a test's logs, in which a leading "+45s" has become a time.
func Inputs(t patterns.Test) []ingest.Input {
	inputs := make([]ingest.Input, len(t.Files))
	for i, file := range t.Files {
		text := offset.ReplaceAllStringFunc(file.Text, func(s string) string {
			d, err := time.ParseDuration(s)
			if err != nil {
				return s
			}
			return start.Add(d).Format("2006-01-02T15:04:05.000Z")
		})
		inputs[i] = ingest.Input{Origin: bundle.OriginOf(file.Name), Reader: strings.NewReader(text)}
	}
	return inputs
}

// Run returns what is wrong, or "" if the test passes.
func Run(ctx context.Context, library *patterns.Library, rule *patterns.Rule, t patterns.Test) (string, error) {
	o := pipeline.Options{Rules: library, SilenceCounts: true}
	engine, err := pipeline.Analyze(ctx, o, pipeline.AsLines(pipeline.Inputs(Inputs(t)...)))
	if err != nil {
		return "", err
	}
	var problem string
	var others []string
	for _, f := range engine.Findings() {
		switch {
		case f.Rule != rule.ID:
			others = append(others, f.Rule)
		case !t.Fires && f.Status != patterns.Recovered:
			return fmt.Sprintf("it fired (%s), and should not have", f.Status), nil
		case t.Fires:
			if problem = mismatch(&f, t); problem == "" {
				return "", nil
			}
		}
	}
	if t.Fires && problem == "" {
		if problem = "it did not fire"; len(others) > 0 {
			problem += "; these did: " + strings.Join(slices.Compact(others), ", ")
		}
	}
	return problem, nil
}

func mismatch(f *patterns.Finding, t patterns.Test) string {
	switch {
	case t.Status != "" && f.Status != t.Status:
		return fmt.Sprintf("its status is %s, not %s", f.Status, t.Status)
	case t.Status == "" && f.Status == patterns.Recovered:
		return "it has recovered"
	case t.Allocs != nil && !slices.Equal(slices.Sorted(slices.Values(f.Allocs)), slices.Sorted(slices.Values(t.Allocs))):
		return fmt.Sprintf("its allocations are %v, not %v", f.Allocs, t.Allocs)
	case t.CausedBy != nil && f.CausedBy != *t.CausedBy:
		return fmt.Sprintf("it is caused by %q, not %q", f.CausedBy, *t.CausedBy)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Captures)) {
		if f.Captures[name] != t.Captures[name] {
			return fmt.Sprintf("its capture %s is %q, not %q", name, f.Captures[name], t.Captures[name])
		}
	}
	for _, text := range t.FixHas {
		if !strings.Contains(f.Fix, text) {
			return fmt.Sprintf("its fix lacks %q: %s", text, f.Fix)
		}
	}
	return ""
}
