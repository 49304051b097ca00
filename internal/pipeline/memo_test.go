package pipeline

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// withNewIDs repeats some lines, each time with other UUIDs. Their digits spell what rules look for.
func withNewIDs(lines []string, times int) []string {
	random, uuid := rand.New(rand.NewPCG(9, 1)), regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	word := func() string {
		return []string{"4030", "0404", "5003", "dead", "137a", "ed00", fmt.Sprintf("%04x", random.IntN(1<<16))}[min(random.IntN(12), 6)]
	}
	var all []string
	for range times {
		ids := map[string]string{}
		for _, line := range lines {
			all = append(all, uuid.ReplaceAllStringFunc(line, func(old string) string {
				if ids[old] == "" {
					ids[old] = word() + word() + "-" + word() + "-" + word() + "-" + word() + "-" + word() + word() + word()
				}
				return ids[old]
			}))
		}
	}
	return all
}

func TestRememberedShapesChangeNoResult(t *testing.T) {
	library := builtInRules(t)
	seed := uint64(20)
	for _, name := range []string{"plain", "syslog", "journal", "colour"} {
		seed++
		var log strings.Builder
		for n, line := range withNewIDs(mixedLog(t, library, seed, 8), 16) {
			log.WriteString(disguises[name](line, n) + "\n")
		}
		if got, want := reportOf(t, library, log.String(), 32<<10, false), reportOf(t, library, log.String(), 32<<10, true); got != want {
			t.Errorf("%s: %s", name, firstDifference(got, want))
		}
	}
}

func TestRulesThatReadIDsSeeEachOne(t *testing.T) {
	var rules []string
	for i, rule := range []string{
		`when: has("plan rejected") && has("4030")`,
		`when: has("plan rejected") && alloc startsWith "dead"`,
		`when: fields.eval_id contains "0404-"`,
		"when: has(\"lease lost\")\ncapture: {short: 'extract(text, `lost for (.{8})`)'}\nby: short",
		"when: has(\"volume busy\")\ncapture: {volume: fields.volume, error: message}\nby: volume",
	} {
		rules = append(rules, fmt.Sprintf("id: r%d\ntitle: t\nseverity: warning\ncause: c\nfix: f\n%s\n", i, rule))
	}
	library, err := patterns.Load([][]patterns.File{{{Name: "r.yaml", Text: strings.Join(rules, "---\n")}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	const at, a, b = "2031-03-01T00:00:00.000Z [INFO]  client: ", "11111111-2222-3333-4444-555555555555", "66666666-7777-8888-9999-000000000000"
	log := strings.Join(withNewIDs([]string{
		at + "plan rejected: alloc_id=" + a + " eval_id=" + b,
		at + "lease lost for " + b + ": alloc_id=" + a,
		at + "volume busy in " + a + ": alloc_id=" + a + " volume=vol-" + b,
		at + "volume busy in " + b + ": alloc_id=" + a + " volume=vol-" + a,
	}, 300), "\n")
	got, want := reportOf(t, library, log, 8<<10, false), reportOf(t, library, log, 8<<10, true)
	if got != want {
		t.Fatal(firstDifference(got, want))
	}
	for i := range rules {
		if !strings.Contains(got, fmt.Sprintf(`"rule": "r%d"`, i)) {
			t.Errorf("rule %d never fired", i)
		}
	}
}
