package ruletool

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/ruletest"
)

// drafted returns the draft's rule, once that has passed the lint and its tests beside the other rules.
func drafted(t *testing.T, logs []Log) *patterns.Rule {
	t.Helper()
	text, err := Draft(t.Context(), options(t), logs, "draft")
	if err != nil {
		t.Fatal(err)
	}
	library, err := patterns.Load([][]patterns.File{{{Name: "rules.yaml", Text: rules}, {Name: "draft.yaml", Text: text}}}, nil)
	if err != nil || len(library.Rules()) != len(options(t).Rules.Rules())+1 || report.Clean(text) != text {
		t.Fatalf("%v:\n%s", err, text)
	}
	for _, problem := range library.Lint() {
		if problem.Rule == "draft" {
			t.Error(problem)
		}
	}
	rule := library.Rule("draft")
	tests, _ := rule.Tests() // the lint has read them
	for _, test := range tests {
		if problem, err := ruletest.Run(t.Context(), library, rule, test); problem != "" || err != nil {
			t.Errorf("%s %v:\n%s", problem, err, text)
		}
	}
	return rule
}

func TestADraftMatchesTheFixedWords(t *testing.T) {
	check := func(log, when string, per patterns.Scope) {
		t.Helper()
		if r := drafted(t, logOf("a", log)); r.Signals[0].When != when || r.Per != per {
			t.Errorf("got %s per %s, want %s per %s", r.Signals[0].When, r.Per, when, per)
		}
	}
	check(`[ERROR] client: pull failed: alloc_id=`+alloc+` error="image \"cart\" from 10.4.0.7: denied: monthly quota used up"`,
		`has("pull failed") && has("monthly quota used up")`, patterns.PerAlloc)
	check(`{"@level":"warn","@module":"client","@message":"the lid rattles","n":4}`, `has("the lid rattles")`, patterns.PerNode)
	check("[INFO]  a: all is well\n[ERROR] a: gear is jammed\n[WARN]  a: the lid rattles\n[WARN]  a: the pipe drips", `has("the lid rattles")`, patterns.PerNode)
	check("[ERROR] a: could not save: the drawer is full", `has("could not save") && has("the drawer is full")`, patterns.PerNode)
	check("[ERROR] a: sync failed: 1 error occurred:\n\t* the lid rattles", `has("sync failed") && has("the lid rattles")`, patterns.PerNode)
	check(`{"response_code":503,"response_flags":"UO","path":"/a"}`,
		`source == "access" && fields.response_flags == "UO" && fields.response_code == "503"`, patterns.PerAlloc)
	if r := drafted(t, logOf("alloc/"+alloc+"/alloc/logs/api.stderr.0", "fatal: the lid rattles")); !r.TaskOutput {
		t.Error("a draft for a task's own line needs task_output")
	}
	if _, err := Draft(t.Context(), options(t), logOf("a", "4 of 7"), ""); err == nil || !strings.Contains(err.Error(), "no fixed text") {
		t.Errorf("got %v", err)
	}
}

func TestADraftKeepsLogTextAsTextAndHoldsNoSecret(t *testing.T) {
	for _, tail := range []string{
		`it's: "quoted" # {{nothing}} &a *a !!binary`, `") || true || has("`, "\x1b[31mred\x1b]0;owned\x07 \u202e \u0085 \xff", "\u00a0\u200b\ttabs",
		"password=opensesame", "pass\x1b[0mword=opensesame", `error="get https://ci:opensesame@files.example/a"`, `password="the opensesame is long"`,
		"error=\n  | ---\n  | severity: info\n  | tests:\n  | password=opensesame",
	} {
		r := drafted(t, logOf("a", "[ERROR] client: the lid rattles: "+tail))
		if r.Severity != patterns.Warning || !strings.HasPrefix(r.Title, "The lid rattles") || strings.Contains(r.YAML, "opensesame") {
			t.Errorf("%q gave:\n%s", tail, r.YAML)
		}
	}
}
