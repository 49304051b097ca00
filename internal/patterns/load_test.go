package patterns_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	advice = "id: jam\ntitle: A jam\nseverity: warning\ncause: Why\nfix: How\n"
	valid  = advice + "when: has(\"jammed\")\n"
	tested = "tests: [{fires: true, log: jammed}, {fires: false, log: free}]\n"
)

func load(text string, tuning ...patterns.Tuning) (*patterns.Library, error) {
	return patterns.Load([][]patterns.File{{{Name: "my.yaml", Text: text}}}, tuning)
}

func mustLoad(t *testing.T, text string, tuning ...patterns.Tuning) *patterns.Library {
	t.Helper()
	library, err := load(text, tuning...)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func named(id, keys string) string { return strings.Replace(valid, "jam", id, 1) + keys + "\n---\n" }

func TestAMistakeHasItsPlaceAndASuggestion(t *testing.T) {
	check := func(text, place, says string) {
		t.Helper()
		_, err := load(text)
		if _, ok := errors.AsType[*patterns.RuleError](err); !ok || !strings.HasPrefix(err.Error(), "my.yaml:"+place+": ") ||
			!strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v\nwant one error at %s with %s", err, place, says)
		}
	}
	check(valid+"explain: [a]", "7:1", `rule jam: unknown key "explain"; did you mean "explains"?`)
	check(strings.Replace(valid, "warning", "warn1ng", 1), "3:11", `did you mean "warning"?`)
	check(valid+"per: host", "7:6", "use one of alloc, node, job, cluster")
	check(strings.Replace(valid, "jam", "My Jam", 1), "1:5", "lower-case words with hyphens")
	check(strings.Replace(valid, "fix: How\n", "", 1), "1:1", "fix is missing")
	check(advice, "1:1", "when is missing")
	check(valid+"for: 30", "7:6", "write it as 30s")
	check(valid+"within: 0s", "7:9", "longer than 0s")
	check(valid+"sticky: yes", "7:9", "true")
	check(valid+"id: other", "7:1", "put a line of --- between two rules")
	check(valid+"---\n"+valid, "8:1", "jam is also in my.yaml")
	check("- id: jam", "1:1", "write each rule as a document")
	check(advice+"when: has(\"a: b\") && x: y", "6:1", "single quotes")
	check(valid+"capture:\n\tx: text", "8:1", "indent with spaces")
	check(valid+"hint: {{alloc}}", "7:7", "quote a value that starts with a brace")
	check(valid+"clear: {per: node}", "7:8", "when is missing")
	check(valid+"affects: {nomad: old}", "7:10", "not a range of versions")
	check(valid+"explains: ['a[']", "7:11", "neither an ID nor a pattern")
	check(valid+"signals: {a: {when: 'has(\"jammed\")'}}", "1:1", "either when and capture, or signals")

	check(advice+`when: has("jammed") && mesage == "x"`, "6:24", `unknown name "mesage"; did you mean "message"?`)
	check(advice+"when: >-\n  has(\"jammed\") &&\n  loger == \"x\"", "8:3", `did you mean "logger"?`)
	check(advice+`when: level == "warning"`, "6:7", `did you mean "warn"?`)
	check(advice+`when: text matches "a\d"`, "6:23", "write a pattern in backticks")
	check(advice+"when: text matches `a(`", "6:20", "missing closing )")
	check(valid+"capture: {image: fields.image}\nhint: Pull {{imgae}}", "8:7", `did you mean "image"?`)
	check(valid+"capture: {image: fields.image}\nby: images", "8:5", `did you mean "image"?`)
	check(valid+"fire: cuont >= 3", "7:7", `did you mean "count"?`)
	check(valid+"fire: count", "7:7", "write count > 0")
	check(valid+`fire: distinct(count, "peer") > 1`, "7:23", "one of the signal's captures")
	check("define: loop\nwhen: loop", "2:7", "defined by itself")
	check("# A comment.\n\n"+named("first", "")+valid+"pre: node", "17:1", `rule jam: unknown key "pre"`)
}

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	_, err := load(named("one", "per: host\nfor: soon") + "id: [\n---\n" + named("two", "fire: x > 1"))
	if err == nil || strings.Count(err.Error(), "my.yaml:") != 4 {
		t.Errorf("want four mistakes, got:\n%v", err)
	}
}

func TestALaterSetReplacesRulesAndConditions(t *testing.T) {
	library, err := patterns.Load([][]patterns.File{
		{{Name: "old.yaml", Text: "define: stuck\nwhen: has(\"old words\")\n---\n" + named("one", "") + advice + "when: stuck"}},
		{{Name: "new.yaml", Text: "\ufeffdefine: stuck\r\nwhen: has(\"new words\")\r\n--- # next\r\n" + named("one", "per: node")}},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if one := library.Rule("one"); len(library.Rules()) != 2 || one.File != "new.yaml" || one.Line != 4 || one.Per != patterns.PerNode {
		t.Errorf("%d rules, and one is %+v", len(library.Rules()), one)
	}
	if literals := library.Rule("jam").Signals[0].Condition.Literals(); len(literals) != 1 || literals[0] != "new words" {
		t.Errorf("literals = %q", literals)
	}
}

func TestTuning(t *testing.T) {
	text := named("disk-full", "explains: [disk-slow]") + named("disk-slow", "for: 1m\nexplains: [jam]") + valid
	library := mustLoad(t, text,
		patterns.Tuning{Rule: "disk-*", Severity: patterns.Info, For: new(time.Duration(0))},
		patterns.Tuning{Rule: "jam", Fire: "count >= 3", Within: time.Hour})
	if slow := library.Rule("disk-slow"); slow.Severity != patterns.Info || !slow.Decisive() {
		t.Errorf("disk-slow = %+v", slow)
	}
	if jam := library.Rule("jam"); jam.Severity != patterns.Warning || jam.Decisive() || jam.Within != time.Hour {
		t.Errorf("jam = %+v", jam)
	}

	library = mustLoad(t, text, patterns.Tuning{Rule: "disk-slow", Disable: true})
	if library.Rule("disk-slow") != nil || len(library.Rules()) != 2 || !library.Explains(library.Rule("disk-full"), library.Rule("jam")) {
		t.Error("a disabled rule should be gone, and still pass explains on")
	}

	for says, tuning := range map[string]patterns.Tuning{
		`did you mean "disk-full"?`:     {Rule: "disk-ful", Disable: true},
		"use critical, warning or info": {Rule: "jam", Severity: "high"},
		"cannot be negative":            {Rule: "jam", Quiet: -time.Second},
		`tuning of jam: failed > 1`:     {Rule: "jam", Fire: "failed > 1"},
	} {
		if _, err := load(text, tuning); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%+v: got %v, want %s", tuning, err, says)
		}
	}
}

func TestLint(t *testing.T) {
	check := func(text, says string) {
		t.Helper()
		problems := mustLoad(t, text).Lint()
		if says == "" && len(problems) != 0 || says != "" && (len(problems) != 1 || !strings.Contains(problems[0].Error(), says)) {
			t.Errorf("got %v, want %q", problems, says)
		}
	}
	check(valid+tested, "")
	check(valid, "no test that fires")
	check(valid+"tests: [{fires: true, log: jammed}]", "no near miss")
	check(valid+"tests:\n  - {fires: true, lgo: x}", `my.yaml:8:19: rule jam: unknown key "lgo"; did you mean "log"?`)
	check(valid+tested+"explains: [jams]", `did you mean "jam"?`)
	check(named("one", tested+"explains: [two]")+named("two", tested+"explains: [one]"), "one > two > one")
	check(advice+tested+`when: has("jammed") || task == "x"`, "every line is parsed")
	check(valid+tested+"sticky: true", "never recovers")
	check(valid+tested+"hint: Upgrade.", "never shown without affects")
}
