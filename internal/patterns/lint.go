package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// Lint lists what is wrong with rules that load all the same.
func (l *Library) Lint() []*RuleError {
	var problems []*RuleError
	report := func(r *Rule, format string, args ...any) {
		problems = append(problems, &RuleError{File: r.File, Line: r.Line, Column: 1, Rule: r.ID, Message: fmt.Sprintf(format, args...)})
	}
	ids := make([]string, len(l.rules))
	for i, r := range l.rules {
		ids[i] = r.ID
	}
	for _, cycle := range l.cycles {
		report(l.byID[cycle[len(cycle)-2]], "explains has a cycle: %s; remove one of these links", strings.Join(cycle, " > "))
	}
	for _, r := range l.Rules() {
		for _, pattern := range r.Explains {
			if len(l.matching(pattern)) == 0 {
				report(r, "explains %q, which is no rule's ID%s", pattern, suggest.Hint(pattern, ids))
			}
		}
		for _, use := range slices.Concat(r.Signals, r.Clear, r.Unless, r.Given) {
			if use.Condition.Unselective() {
				report(r, "%s `%s` can hold with no literal, so every line is parsed; give each alternative a text of %d or more plain characters",
					use.Role, use.When, scan.MinLength)
			}
		}
		for _, text := range [...]string{r.Title, r.Cause, r.Fix, r.Hint} {
			if strings.Count(text, "{{") > strings.Count(text, "}}") {
				report(r, "a placeholder is not closed; end it with }}")
			}
		}
		if r.Hint != "" && len(r.Affects) == 0 {
			report(r, "hint is never shown without affects")
		}
		if r.Sticky && len(r.Clear) == 0 && !r.Absences {
			report(r, "a sticky rule with no clear never recovers")
		}
		tests, err := r.Tests()
		var mistake *RuleError
		switch {
		case errors.As(err, &mistake):
			problems = append(problems, mistake)
		case !slices.ContainsFunc(tests, func(t Test) bool { return t.Fires }):
			report(r, "it has no test that fires; add one with `fires: true`")
		case !slices.ContainsFunc(tests, func(t Test) bool { return !t.Fires }):
			report(r, "it has no near miss; add a test with `fires: false`")
		}
	}
	return problems
}
