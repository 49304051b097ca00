package yamlerr

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestTheLineIsThatOfTheMistake(t *testing.T) {
	for _, mistake := range []string{
		`  title: "Disk" is full`, "   title: [a]", " title: x", "  title: a: b", "\ttitle: x", "  title: `x`", "  title: *none",
		"  - item", `  title: "open`, "  title: [a, b}",
	} {
		text := "# a rule\nrule:\n  id: [disk-full]\n\n  per: [node]\n" + mistake + "\n  cause: why\n  fix: how\n"
		err := yaml.Unmarshal([]byte(text), new(yaml.Node))
		if err == nil {
			t.Fatalf("%q is no mistake", mistake)
		}
		if line, message := Explain(text, err); line != 6 || strings.Contains(message, "line ") {
			t.Errorf("%q: line %d: %s", mistake, line, message)
		}
	}
}
