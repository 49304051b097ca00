package pipeline

import (
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

func BenchmarkStartUp(b *testing.B) {
	for b.Loop() {
		library, err := LoadRules(nil, nil)
		if err != nil {
			b.Fatal(err)
		}
		NewMatcher(Options{Rules: library})
	}
}

// The program takes these files for tested, and would not check them.
func TestBuiltInRulesHaveNoMistake(t *testing.T) {
	files, err := builtInFiles()
	if err != nil {
		t.Fatal(err)
	}
	for i := range files {
		files[i].Tested = false
	}
	if _, err := patterns.Load([][]patterns.File{files}, nil); err != nil {
		t.Fatal(err)
	}
}
