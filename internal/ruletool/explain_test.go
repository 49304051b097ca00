package ruletool

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const (
	alloc  = "3b8e51c7-04af-4d62-9e17-c5a0d7f2b649"
	advice = "title: T, severity: warning, cause: C, fix: F"
	rules  = `{id: jam, when: 'has("gear is jammed") && level == "error"', fire: count >= 3, within: 1m, ` + advice + `}
---
{id: login, when: 'has("login failed")', capture: {all: text, part: 'extract(fields.token, "^(.{8})")'}, ` + advice + `}
---
{id: hook, fallback: true, when: 'has("hook failed")', ` + advice + `}
---
{id: leak, when: 'has("leaking")', unless: {when: 'has("draining")'}, ` + advice + `}
---
{id: full, underlying: true, when: 'has("drawer is full")', ` + advice + `}`
)

func options(t *testing.T) pipeline.Options {
	t.Helper()
	library, err := patterns.Load([][]patterns.File{{{Name: "rules.yaml", Text: rules}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pipeline.Options{Rules: library}
}

func logOf(name, text string) []Log {
	return []Log{{Origin: bundle.OriginOf(name), Text: []byte(text)}}
}

// explains checks for each text, or for its absence if it starts with "!". White space does not count.
func explains(t *testing.T, x Explainer, logs []Log, wants ...string) {
	t.Helper()
	out, err := x.Explain(t.Context(), logs)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range wants {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(strings.Join(strings.Fields(out), " "), text) == absent {
			t.Errorf("want %q of:\n%s", want, out)
		}
	}
}

func TestExplain(t *testing.T) {
	x := Explainer{Options: options(t), Limit: 2}
	const jam = "May  6 10:00:00 one nomad[7]: [ERROR] client: gear is jammed: alloc_id=" + alloc + " size=4\n"
	explains(t, x, logOf("nomad.log", jam+jam), "nomad.log:2", "format hclog envelope syslog", "host one", `size="4"`, "alloc "+alloc+", from a field",
		"matches jam", "needs count >= 3, within 1m", "count = 2", "finding unconfirmed", "!near miss")
	explains(t, x, logOf("nomad.log", strings.Replace(jam, "ERROR", "WARN", 1)),
		`near miss jam holds has("gear is jammed") FAILS level == "error"`, "unknown client: gear is jammed", "No rule takes")
	explains(t, x, logOf("alloc/"+alloc+"/alloc/logs/api.stderr.0", "the login failed\n"), "from the file's path", "near miss login", "FAILS task_output: true")
	explains(t, x, logOf("a", "hook failed: leaking\n"), "matches hook, a fallback", "none: a more specific rule took its place")
	explains(t, x, logOf("a", "draining\nleaking\n"), "as unless leak", "none: an `unless` line came before")

	long := logOf("nomad.log", strings.Repeat(jam+"[INFO]  client: all is well\n", 10)+"[WARN]  client: odd\n[WARN]  client: leaking\n")
	explains(t, x, long, "repeats 9 more like it", "nomad.log:21", "no interest: 10 of 22", "past --limit: 1", "Rule leak", "!all is well")
	x.Rule = x.Options.Rules.Rule("leak")
	explains(t, x, long, "nomad.log:22", `matches leak holds has("leaking") misses leak, unless FAILS has("draining")`, "!jam")
	explains(t, x, logOf("a", "all is well\n"), `FAILS has("leaking")`, "no record matches it")
}

func TestExplainRedactsThePartsOfARecord(t *testing.T) {
	const token = "9d2f6c1b-3a70-4e58-b4c9-0e7a5d81f263"
	for _, record := range []string{
		`[ERROR] client: login failed: token=` + token + ` password="open\"sesame" user=ci`,
		`{"@level":"error","@message":"login failed","token":"` + token + `","password":"open\u0022sesame","user":"ci"}`,
		`{"log":"[ERROR] client: login failed: token=` + token + ` user=ci error=\"password=opensesame\"\n","stream":"stderr","time":"2031-05-06T10:00:00Z"}`,
	} {
		x := Explainer{Options: options(t), Limit: 1}
		explains(t, x, logOf("a", record), `token="[redacted]"`, `user="ci"`, "!"+token[:8], "!sesame")
		x.Options.NoRedact = true
		explains(t, x, logOf("a", record), `part = "`+token[:8]+`"`, "sesame")
	}
}

func TestReadHasALimit(t *testing.T) {
	in := ingest.Input{Origin: ingest.Origin{Name: "big.log"}, Reader: strings.NewReader(strings.Repeat("a line\n", maxInput/7+1))}
	if _, err := Read(t.Context(), pipeline.AsLines(pipeline.Inputs(in))); err == nil || !strings.Contains(err.Error(), "big.log: the input is over the limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}
