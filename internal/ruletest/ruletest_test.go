package ruletest

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

func TestBuiltInRules(t *testing.T) {
	library, err := pipeline.LoadRules(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range library.Lint() {
		t.Error(problem)
	}
	for _, rule := range library.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			tests, err := rule.Tests()
			if err != nil {
				t.Fatal(err)
			}
			for _, test := range tests {
				if problem, err := Run(t.Context(), library, rule, test); err != nil || problem != "" {
					t.Errorf("%s:%d: %s %v", rule.File, test.Line, problem, err)
				}
			}
		})
	}
}

func TestAWrongExpectationFails(t *testing.T) {
	const rules = `{id: leak, title: T, severity: warning, cause: C, fix: F, when: 'has("leaking")'}
---
id: jam
title: T
severity: warning
cause: C
fix: Free the {{part}}.
when: has("jammed")
capture: {part: fields.part}
for: 30s
tests: [TEST]`
	const once, lasting, over = `log: "+0s [WARN] a: jammed: part=door"`, `log: "+0s jammed\n+30s jammed"`, `log: "+0s jammed\n+1h fine"`
	for test, want := range map[string]string{
		"fires: true, captures: {part: door}, fix_has: [the door], caused_by: '', allocs: [], " + once: "",

		"fires: true, status: active, " + lasting:     "",
		"fires: true, status: recovered, " + over:     "",
		"fires: false, " + over:                       "",
		"fires: true, " + over:                        "it has recovered",
		"fires: true, log: leaking":                   "it did not fire; these did: leak",
		"fires: false, " + once:                       "it fired (unconfirmed), and should not have",
		"fires: true, status: active, " + once:        "its status is unconfirmed, not active",
		"fires: true, allocs: [a], " + once:           "its allocations are [], not [a]",
		"fires: true, caused_by: leak, " + once:       `it is caused by "", not "leak"`,
		"fires: true, captures: {part: lid}, " + once: `its capture part is "door", not "lid"`,
		"fires: true, fix_has: [lid], " + once:        `its fix lacks "lid": Free the door.`,
	} {
		library, err := patterns.Load([][]patterns.File{{{Text: strings.Replace(rules, "TEST", "{"+test+"}", 1)}}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		tests, err := library.Rule("jam").Tests()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Run(t.Context(), library, library.Rule("jam"), tests[0]); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test, got, err, want)
		}
	}
}
