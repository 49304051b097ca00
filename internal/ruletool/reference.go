package ruletool

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// Area is the folder of a built-in rule, and "custom" for any other.
func Area(r *patterns.Rule) string {
	name, builtIn := strings.CutPrefix(r.File, pipeline.BuiltIn)
	if !builtIn {
		return "custom"
	}
	return path.Dir(name)
}

// Title is a rule's title as it reads when nothing was captured.
func Title(r *patterns.Rule) string {
	return strings.Join(strings.Fields(patterns.Fill(r.Title, func(string) string { return "" })), " ")
}

var markdownCell = strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)

// Reference is the page of the docs that lists the built-in rules.
func Reference(library *patterns.Library) string {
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
