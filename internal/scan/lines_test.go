package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// withOtherDigits returns a line of the same outline.
func withOtherDigits(rng *rand.Rand, line string) string {
	b := []byte(line)
	for i, c := range b {
		if IsHex(c) && rng.IntN(8) == 0 {
			b[i] = "0123456789abcdef"[rng.IntN(16)]
		}
	}
	return string(b)
}

func TestLineScannerMissesNothingThatScannerFinds(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var lines, literals []string
	for range 200 {
		line := strings.ReplaceAll(randomText(rng, rng.IntN(300)), "\n", "\xff")
		lines = append(lines, line)
		if len(line) > 40 {
			at := rng.IntN(len(line) - 30)
			literals = append(literals, withOtherDigits(rng, line[at:at+MinLength+rng.IntN(20)]))
		}
	}
	s, judge := NewLineScanner(literals), New(literals)
	for round := range 60 {
		if round == 40 {
			literals = slices.Concat(literals[:20], []string{"", lines[0] + "xxxxx"}, literals[50:])
			s.Reset(literals)
			judge = New(literals)
		}
		var b strings.Builder
		for range rng.IntN(400) {
			b.WriteString(withOtherDigits(rng, lines[rng.IntN(len(lines))]) + "\n")
		}
		text := b.String() + lines[round][:round%2*len(lines[round])]
		got := s.AppendLineHits(nil, text)
		if !slices.IsSortedFunc(got, func(a, b Hit) int { return int(a.At - b.At) }) {
			t.Fatalf("round %d: the hits are out of order", round)
		}
		found, blurred := map[Hit]bool{}, blurAll(append([]string{text}, literals...))
		for _, hit := range got {
			if found[hit] = true; hit.Literal != Escape && !strings.HasPrefix(blurred[0][hit.At:], blurred[1+hit.Literal]) {
				t.Fatalf("round %d: nothing like %q is at %d", round, literals[hit.Literal], hit.At)
			}
		}
		for _, hit := range judge.AppendHits(nil, text) {
			if !found[hit] {
				t.Fatalf("round %d: missed %v", round, hit)
			}
		}
	}
	if haveOutlines && s.count < len(lines)/2 {
		t.Errorf("%d outlines were learned from %d lines", s.count, len(lines))
	}
}

func TestLineScannerOutlastsMoreOutlinesThanItKeeps(t *testing.T) {
	s, rng := NewLineScanner([]string{"no route"}), rand.New(rand.NewPCG(5, 6))
	for round := range 40 {
		var b strings.Builder
		for range 1000 {
			name := make([]byte, 8)
			for i := range name {
				name[i] = 'g' + byte(rng.IntN(20))
			}
			b.WriteString(strings.Repeat("No route to "+string(name)+"\n", 3))
		}
		if got := len(s.AppendLineHits(nil, b.String())); got != 3000 {
			t.Fatalf("round %d: %d hits, want 3000", round, got)
		}
	}
}

func TestAppendOffsetsPast(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, text := range []string{"", "\n", strings.Repeat("\n", 9000), randomText(rng, 63), randomText(rng, 64), randomText(rng, 10_000)} {
		want := []int32{-1}
		for i := range len(text) {
			if text[i] == '\n' {
				want = append(want, int32(i+1))
			}
		}
		if got := AppendOffsetsPast([]int32{-1}, text, '\n'); !slices.Equal(got, want) {
			t.Errorf("%d bytes: got %v, want %v", len(text), got, want)
		}
	}
}
