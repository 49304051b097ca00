package ruletool

import (
	"path"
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
