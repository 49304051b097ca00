package plainyaml

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	rules "github.com/allocwatch/allocwatch/rules.d"
)

var accepted = []string{
	"id: disk-full # a comment\n\n# another\ntitle: 'It''s \"full\"'\nfix: \"say \\\"a\\\\b\\\"\"\n",
	"cause: >-\n  one\n  two # not a comment\nfix: |\n   three\n   four\n\nhint: >\n  é five\n",
	"explains: [a, b-*,\n  'c', https://x.test/a#b]\nclear: {when: has(\"x\"), per: node}\nnone: []\n",
	"unless:\n  - when: a && b\n    per: node\n  - {when: c}\nreferences:\n- https://x.test/?a=b\n",
	"signals:\n  a:\n    when: x\n    capture:\n      b: extract(text, `a:(.)`)\n  c: {when: é, per: job}\nlast: no newline",
}

func describe(n *yaml.Node) string {
	s := fmt.Sprintf("%d@%d:%d%q(", n.Kind, n.Line, n.Column, n.Value)
	for _, child := range n.Content {
		s += describe(child)
	}
	return s + ")"
}

// agrees reports whether the text was accepted, and fails if the full parser reads it in another way.
func agrees(t *testing.T, text string) bool {
	t.Helper()
	top := new(Parser).Mapping(text)
	if top == nil {
		return false
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		t.Fatalf("accepted %q, which is broken: %v", text, err)
	}
	if got, want := describe(top), describe(root.Content[0]); got != want {
		t.Fatalf("%q:\n got %s\nwant %s", text, got, want)
	}
	return true
}

func TestEverydayYAMLIsAccepted(t *testing.T) {
	for _, text := range accepted {
		if !agrees(t, text) {
			t.Errorf("declined %q", text)
		}
	}
}

func TestBuiltInRulesTakeTheFastPath(t *testing.T) {
	names, _ := fs.Glob(rules.Files, "*/*.yaml")
	all, declined := 0, 0
	for _, name := range names {
		text, _ := rules.Files.ReadFile(name)
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			document, _, _ = strings.Cut(document, "\ntests:\n")
			if all++; !agrees(t, document+"\n") {
				declined++
				t.Logf("declined in %s: %.60q", name, document)
			}
		}
	}
	if all < 300 || declined*20 > all {
		t.Errorf("%d of %d documents need the full parser", declined, all)
	}
}

func TestDamagedDocumentsAreDeclinedOrReadAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("\n|\n\n|\n  |\n- | |  |: |:|#| #|-|- |'|\"|\\|[|]|{|}|,|>|>-|?|&a |*|!|a|b: |é|\t|---|...|%", "|")
	for range 40000 {
		text := accepted[random.IntN(len(accepted))]
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(3)):]
		}
		agrees(t, text)
	}
}

func FuzzMapping(f *testing.F) {
	for _, text := range accepted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agrees(t, text) })
}
