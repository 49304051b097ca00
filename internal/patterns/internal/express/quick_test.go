package express

import (
	"math/rand/v2"
	"testing"

	"github.com/expr-lang/expr/ast"
)

var everyday = []string{
	`has("a \"b\" \\", "é") && !has("c") || (named && !(x || y))`,
	"text matches `a\\d\"` && extract(fields.error, `(.)`) != \"\"\n|| level in [\"warn\", \"error\"]",
	`!source == "nomad" && message startsWith "x" && logger endsWith "y" && unit contains "z"`,
}

// readsAlike reports whether the quick parser took the source, and fails if expr reads it in another way.
func readsAlike(t *testing.T, source string) bool {
	t.Helper()
	quick := parseQuickly(source)
	if quick == nil {
		return false
	}
	if tree, err := parseTree(source); err != nil || ast.Dump(tree) != ast.Dump(quick) {
		t.Fatalf("%q was read as %s, and by expr as %v (%v)", source, quick, tree, err)
	}
	return true
}

func TestQuickParserAgreesWithExpr(t *testing.T) {
	for _, source := range everyday {
		if !readsAlike(t, source) {
			t.Errorf("declined %q", source)
		}
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 30000 {
		source := pick(random, everyday...)
		for range 1 + random.IntN(2) {
			at := random.IntN(len(source))
			piece := pick(random, "", "", " ", "!", "(", ")", ",", ".", `"`, "`", `\`, "=", "|", "&", "[", "]", "?", "1", "\r", "not ", " in ", "true", "é")
			source = source[:at] + piece + source[min(len(source), at+random.IntN(4)):]
		}
		readsAlike(t, source)
	}
}

func FuzzQuickParser(f *testing.F) {
	for _, source := range everyday {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { readsAlike(t, source) })
}
