package ruletool

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

var update = flag.Bool("update", false, "write docs/rule-reference.md")

func TestTheReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/rule-reference.md"
	library, err := pipeline.LoadRules(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := reference(library)
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(page); err != nil || string(got) != want {
		t.Error("docs/rule-reference.md is out of date; run go test ./internal/ruletool -run Reference -update")
	}
}

var markdownCell = strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)

// reference is the page of the docs that lists the built-in rules.
func reference(library *patterns.Library) string {
	areas := map[string][]*patterns.Rule{}
	for _, r := range library.Rules() {
		areas[Area(r)] = append(areas[Area(r)], r)
	}
	var index []string
	var tables strings.Builder
	for _, area := range slices.Sorted(maps.Keys(areas)) {
		index = append(index, fmt.Sprintf("[%s](#%[1]s) (%d)", area, len(areas[area])))
		fmt.Fprintf(&tables, "\n## %s\n\nIn [rules.d/%[1]s](../rules.d/%[1]s).\n\n| ID | severity | title | file |\n|---|---|---|---|\n", area)
		for _, r := range areas[area] {
			parts := strings.Split(Title(r), "`")
			for i := 0; i < len(parts); i += 2 { // the odd ones are code
				parts[i] = markdownCell.Replace(parts[i])
			}
			fmt.Fprintf(&tables, "| `%s` | %s | %s | %s |\n", r.ID, r.Severity, strings.Join(parts, "`"), path.Base(r.File))
		}
	}
	return fmt.Sprintf("# Rule reference\n\n"+
		"The %d built-in rules. `allocwatch rules show ID` prints one with its condition, advice and tests, and\n"+
		"[Rules](rules.md) describes the format. `go test ./internal/ruletool -run Reference -update` writes this page.\n\n%s\n%s",
		len(library.Rules()), strings.Join(index, " · "), &tables)
}
