package pipeline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/parse"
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
	library := loadRules(t,
		`when: has("plan rejected") && has("4030")`,
		`when: has("plan rejected") && alloc startsWith "dead"`,
		`when: fields.eval_id contains "0404-"`,
		"when: has(\"lease lost\")\ncapture: {short: 'extract(text, `lost for (.{8})`)'}\nby: short",
		"when: has(\"volume busy\")\ncapture: {volume: fields.volume, error: message}\nby: volume",
	)
	const at, a, b = "2031-03-01T00:00:00.000Z [INFO]  client: ", "11111111-2222-3333-4444-555555555555", "66666666-7777-8888-9999-000000000000"
	log := strings.Join(withNewIDs([]string{
		at + "plan rejected: alloc_id=" + a + " eval_id=" + b,
		`{"@level":"info","@message":"volume busy {in} ` + a + `","@timestamp":"2031-03-01T00:00:00Z","alloc_id":"` + a + `","volume":"` + b + `"}`,
		at + "lease lost for " + b + ": alloc_id=" + a,
		at + "volume busy in " + a + ": alloc_id=" + a + " volume=vol-" + b,
		at + "volume busy in " + b + ": alloc_id=" + a + " volume=vol-" + a,
	}, 300), "\n")
	got, want := reportOf(t, library, log, 8<<10, false), reportOf(t, library, log, 8<<10, true)
	if got != want {
		t.Fatal(firstDifference(got, want))
	}
	for _, rule := range library.Rules() {
		if !strings.Contains(got, fmt.Sprintf(`"rule": %q`, rule.ID)) {
			t.Errorf("%s never fired", rule.ID)
		}
	}
}

func loadRules(t *testing.T, rules ...string) *patterns.Library {
	t.Helper()
	for i, rule := range rules {
		rules[i] = fmt.Sprintf("id: r%d\ntitle: t\nseverity: warning\ncause: c\nfix: f\n%s\n", i, rule)
	}
	library, err := patterns.Load([][]patterns.File{{{Name: "r.yaml", Text: strings.Join(rules, "---\n")}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func randomID(n int) string { return fmt.Sprintf("7c1e%04x-5b2d-4a90-8f36-0d9e41c7b258", n) }

// about is a record with an ID in place of "ID". A text that starts with a small letter is an agent's warning.
func about(text, id string) parse.Block {
	if text != "" && text[0] >= 'a' {
		text = "2031-03-01T00:00:00.000Z [WARN]  client: " + text
	}
	return parse.Block{Data: []byte(strings.ReplaceAll(text, "ID", id) + "\n")}
}

// Whichever record a verdict is learned from, the others must come out as they do alone.
func TestOddRecordTeachesNothingAboutOthers(t *testing.T) {
	const listed, lettered = "5d0c9a7e-1f43-4b68-a2c5-93e7d8b6f014", "e80c9a7e-1f43-4b68-a2c5-93e7d8b6f01d"
	library := loadRules(t,
		"when: has(\"login refused\")\ncapture: {error: fields.error}",
		"when: has(\"lease lost\")\ncapture: {name: 'extract(text, `([0-9a-f-]{36})`)'}",
		`when: has("volume busy") && "`+listed+` `+randomID(99)+`" contains alloc`,
		"when: fields.response_flags == \"UF\" && has(\" HTTP/1.1\")\ncapture: {host: fields.upstream_host}",
	)
	for name, c := range map[string]struct{ text, odd, before string }{
		"anonymous token":      {text: `login refused: error="bad token=ID"`, odd: "00000000-0000-0000-0000-000000000002"},
		"token with no letter": {text: `login refused: error="bad token: 1-ID"`, odd: "11111111-2222-3333-4444-555555555555"},
		"word with no digit":   {text: "cannot reach ID", odd: "aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee"},
		"name, then token":     {text: "lease lost with token ID", odd: listed, before: "lease lost by ID"},
		"token, then name":     {text: "lease lost by ID", odd: listed, before: "lease lost with token ID"},
		"ID in a rule's list":  {text: "volume busy: alloc_id=ID", odd: listed},
		"ID in an event type":  {text: "2031-03-01T00:00:00.000Z [WARN]  client: Task event: type=" + strings.Repeat("x", 70) + "-ID msg=" + strings.Repeat("no ", 70), odd: listed},
		"ID as a location":     {text: "[2031-03-01 00:00:00.000][1][warning][main] [queue/ID] is full", odd: lettered},
		"ID after the flags":   {text: `[2031-03-01T00:00:00.000Z] "GET / HTTP/1.1" 503 UF ID "a" "b" "c" "d" "e" "f"`, odd: lettered},
		"ID as a version":      {text: "==> Nomad agent configuration:\n  Version: ID", odd: listed},
	} {
		t.Run(name, func(t *testing.T) {
			options, alone := Options{Rules: library, Live: true}, map[string][]byte{}
			for place := range 2 * sightingsToProve {
				m := NewMatcher(options)
				m.Match(about(c.before, c.odd))
				for n := range 3 * sightingsToProve {
					id := randomID(n)
					if n == place {
						id = c.odd
					}
					if alone[id] == nil {
						alone[id], _ = json.Marshal(NewMatcher(options).Match(about(c.text, id)))
					}
					if got, _ := json.Marshal(m.Match(about(c.text, id))); !bytes.Equal(got, alone[id]) {
						t.Fatalf("with the odd one in place %d:\n got %s\nwant %s", place, got, alone[id])
					}
				}
			}
		})
	}
}
