package express

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/parse"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomPattern(random *rand.Rand, depth int) string {
	var out strings.Builder
	for range 1 + random.IntN(3) {
		if depth > 0 && random.IntN(3) == 0 {
			out.WriteString(pick(random, "(", "(?:", "(?i:") + randomPattern(random, depth-1))
			out.WriteString(pick(random, ")", ")?", ")??", ")+", "|"+randomPattern(random, depth-1)+")"))
		} else if random.IntN(6) == 0 {
			out.WriteString(pick(random, "^", "$", `\b`, `\B`, "(?m:^)", "(?m:$)"))
		} else {
			out.WriteString(pick(random, "a", "B", "abc", "ab ", ".", `\d`, `\w`, `[^a\n]`, `\S`, "é"))
			out.WriteString(pick(random, "", "", "+", "*", "?", "+?", "*?", "{1,3}", "{2}"))
		}
	}
	return out.String()
}

func TestPatternsAgreeWithRegexp(t *testing.T) {
	random, record, fast := rand.New(rand.NewPCG(5, 6)), &Record{}, 0
	for range 4000 {
		source := randomPattern(random, 2)
		own, judge := mustPattern(source)(), regexp.MustCompile(source)
		if own.fast != nil {
			fast++
		}
		for range 25 {
			var text string
			for range random.IntN(12) {
				text += pick(random, "a", "a", "b", "B", "abc", "ABC", " ", " ", "1", "\n", "ab ", "c", "-", "a", "b", "é")
			}
			want := judge.FindStringSubmatchIndex(text)
			from, to := firstGroup(want)
			if got := own.extract(record, text); got != text[from:to] || own.matches(record, text) != (want != nil) {
				t.Fatalf("%s on %q: extracted %q, want %v", source, text, got, want)
			}
		}
	}
	if fast < 1000 {
		t.Errorf("only %d patterns took the fast path", fast)
	}
}

func TestBacktrackerGivesUpOnAHardText(t *testing.T) {
	p, text := mustPattern(`(a*a*a*a*a*a*a*a*b)`)(), strings.Repeat("a", 300)+" ab"
	if _, sure := p.fast.find(&search{}, text); sure {
		t.Error("it did not give up")
	}
	if got := p.extract(&Record{}, text); got != "ab" {
		t.Errorf("extracted %q", got)
	}
}

var events = []parse.Event{
	{Text: "client: Failed to Pull `shop:3`\nstatus 503", Message: "Failed to Pull `shop:3`", Logger: "client", Level: "error",
		Fields: []parse.Field{{Key: "code", Value: "503"}, {Key: "code", Value: "200"}}},
	{Text: "Terminated: Exit Code: 137", Message: "Exit Code: 137", Type: "Terminated", Source: "nomad", Task: "cart"},
	{},
}

func TestClosuresAgreeWithTheMachine(t *testing.T) {
	many := `has("q1", "quota", "volume", "never there", "consul", "vault", "token", "denied", "x", "refused")`
	for source, want := range map[string][]bool{
		`has("failed TO pull")`:                              {true, false, false},
		many + ` && has("absent text", "CODE: 137")`:         {false, true, false},
		`!has("pull") and level != "error"`:                  {false, true, true},
		`num(fields.code) >= 500 || event in ["Terminated"]`: {true, true, false},
		`message startsWith "Exit" && text endsWith "7"`:     {false, true, false},
		"num(extract(text, `Code: (\\d+)`)) - 128 == 9":      {false, true, false},
		"text matches `(?i)^CLIENT: \\w+` && logger != task": {true, false, false},
		`(task == "" ? logger : task) + "!" contains "t!"`:   {true, true, false},
		`"137" in split(text, ": ")`:                         {false, true, false},
		`len(fields) > 0 && upper(logger) == "CLIENT"`:       {true, false, false},
	} {
		for _, interpret := range []bool{false, true} {
			test, err := (&Compiler{Interpret: interpret}).Test(source)
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			var record Record
			for i := range events {
				if record.Reset(&events[i]); test.Holds(&record) != want[i] {
					t.Errorf("%s on event %d, interpreted %v: want %v", source, i, interpret, want[i])
				}
			}
		}
	}
}

func TestNeeds(t *testing.T) {
	for source, want := range map[string][]string{
		`has("Disk is full") || message contains "No Space"`: {"disk is full", "no space"},
		`has("short") && has("much longer text")`:            {"much longer text"},
		`has("only this") && !has("never a need at all")`:    {"only this"},
		`has("hook \"validate\" ok")`:                        {`"validate`},
		`has("rpc: the far end closed")`:                     {"the far end closed"},
		"text matches `(?:first one|second one) \\d+`":       {"first one", "second one"},
		`has("long enough") || task == "cart"`:               nil,
		`has("rpc error: EOF", "Driver Failure: no image")`:  {"rpc error: eof", "driver failure"},
		`has("tiny")`: nil,
	} {
		test, err := new(Compiler).Test(source)
		if err != nil || !slices.Equal(test.Needs.Literals, want) {
			t.Errorf("%s needs %q, want %q (%v)", source, test.Needs.Literals, want, err)
		}
	}
	test, _ := new(Compiler).Test(`has("short") && has("much longer text")`)
	if got := test.CheapestNeeds(func(literal string) int { return len(literal) }).Literals; !slices.Equal(got, []string{"short"}) {
		t.Errorf("the cheapest needs are %q", got)
	}
}
