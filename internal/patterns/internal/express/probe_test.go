package express

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/parse"
)

const probedID = "0a1b2c3d-4e5f-6789-abcd-ef0123456789"

// outcome gives an expression's value on a message about an ID, with that ID taken out, and whether the probe was swayed.
func outcome(t *testing.T, value func(*Record) string, message, id string) (string, bool) {
	t.Helper()
	message = strings.ReplaceAll(message, "ID", id)
	r := &Record{Event: &parse.Event{Text: message, Message: message, Alloc: id}, Probe: &Probe{IDs: []string{id}}}
	return strings.ReplaceAll(value(r), id, "ID"), r.Probe.Swayed
}

func compiledValue(t *testing.T, source string) func(*Record) string {
	t.Helper()
	value, err := new(Compiler).Value(source)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestProbeIsSwayedOnlyByWhatCouldSeeAnID(t *testing.T) {
	check := func(condition string, want bool) {
		t.Helper()
		if _, swayed := outcome(t, compiledValue(t, "("+condition+`) ? "yes" : "no"`), "eval ID failed: code 500", probedID); swayed != want {
			t.Errorf("%s: swayed is %v", condition, swayed)
		}
	}
	check(`has("failed", "refused")`, false)
	check(`has("code 403")`, false)
	check(`has("403")`, true)
	check(`has("403", "failed")`, false)
	check(`has("eval 0a")`, true)
	check(`alloc != ""`, false)
	check(`alloc == "`+probedID+`"`, true)
	check(`alloc startsWith "ff"`, true)
	check(`"aaaaaaaa-2222-3333-4444-555555555555, and others" contains alloc`, true)
	check(`alloc in ["a", "b"]`, true)
	check("text matches `eval [0-9a-f-]{36} failed`", false)
	check("text matches `code (\\d+)`", false)
	check("text matches `\\d{4}`", true)
	check("extract(text, `eval (\\S+)`) != ``", false)
	check("extract(text, `eval (.{8})`) != ``", true)
	check(`num(alloc) > 1`, true)
	check(`len(text) > 1`, true)
}

func TestWhatDoesNotSwayAProbeHoldsForAnyID(t *testing.T) {
	random, proved := rand.New(rand.NewPCG(5, 6)), 0
	for range 3000 {
		var pattern, needle, message string
		for range 1 + random.IntN(4) {
			pattern += pick(random, "a", "x ", `\d`, `\d+`, `\S+`, `(\w+)`, "-", `\b`, ".*", "(.*)", "[0-9a-f-]+", " y", "$", "(?:b|x)", `[^a]`)
			needle += pick(random, "a", "1", "-", " ", "x", "y", "x ")
			message += pick(random, "ID", "x ID", "x", "a1", "ID y") + pick(random, " ", "-", "/")
		}
		source := pick(random, "extract(text, `"+pattern+"`)", fmt.Sprintf(`has(%q) ? "yes" : "no"`, needle), fmt.Sprintf(`text endsWith %q ? "yes" : "no"`, needle))
		value := compiledValue(t, source)
		want, swayed := outcome(t, value, message, probedID)
		if swayed {
			continue
		}
		proved++
		for range 10 {
			id := strings.Map(func(c rune) rune {
				if c == '-' {
					return c
				}
				return rune("ab1"[random.IntN(3)])
			}, probedID)
			if got, _ := outcome(t, value, message, id); got != want {
				t.Fatalf("%s on %q: %q with %s, but %q was proved", source, message, got, id, want)
			}
		}
	}
	if proved < 1500 {
		t.Errorf("only %d of 3000 were proved", proved)
	}
}
