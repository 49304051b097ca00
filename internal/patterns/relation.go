package patterns

import (
	"math/bits"
	"path"
	"slices"
	"sort"
	"strings"
)

// relation is explains, made transitive. A disabled rule still passes it on.
type relation struct {
	words   int
	reaches []uint64 // a row of bits for each rule
	causes  []int    // how many rules explain each
	cycles  [][]string
}

// Explains reports whether the findings of one rule can be symptoms of another's.
func (l *Library) Explains(cause, symptom *Rule) bool {
	return l.reaches[cause.Index*l.words+symptom.Index/64]>>(symptom.Index%64)&1 != 0
}

// Causes is the number of rules that explain this one. The fewer, the more specific it is.
func (l *Library) Causes(r *Rule) int { return l.causes[r.Index] }

// matching lists the rules whose IDs fit a pattern.
func (l *Library) matching(pattern string) []*Rule {
	wild := strings.IndexAny(pattern, "*?[")
	if wild < 0 {
		if r := l.byID[pattern]; r != nil {
			return l.rules[r.Index : r.Index+1]
		}
		return nil
	}
	prefix := pattern[:wild]
	from := sort.Search(len(l.rules), func(i int) bool { return l.rules[i].ID >= prefix })
	rest := l.rules[from:]
	rest = rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i].ID, prefix) })]
	if pattern[wild:] == "*" {
		return rest
	}
	return slices.DeleteFunc(slices.Clone(rest), func(r *Rule) bool {
		fits, _ := path.Match(pattern, r.ID)
		return !fits
	})
}

// relate leaves out the link that would close a cycle, and notes the cycle for Lint.
func (l *Library) relate() {
	l.words = (len(l.rules) + 63) / 64
	l.reaches, l.causes = make([]uint64, len(l.rules)*l.words), make([]int, len(l.rules))
	done := make([]bool, len(l.rules))
	var trail []string
	var visit func(*Rule)
	visit = func(r *Rule) {
		row := l.reaches[r.Index*l.words:][:l.words]
		trail = append(trail, r.ID)
		for _, pattern := range r.Explains {
			for _, symptom := range l.matching(pattern) {
				if symptom == r && pattern != r.ID || l.Explains(r, symptom) {
					continue
				}
				if !done[symptom.Index] {
					if at := slices.Index(trail, symptom.ID); at >= 0 {
						l.cycles = append(l.cycles, append(slices.Clone(trail[at:]), symptom.ID))
						continue
					}
					visit(symptom)
				}
				for i, word := range l.reaches[symptom.Index*l.words:][:l.words] {
					row[i] |= word
				}
				row[symptom.Index/64] |= 1 << (symptom.Index % 64)
			}
		}
		trail, done[r.Index] = trail[:len(trail)-1], true
		for i, word := range row {
			for ; word != 0; word &= word - 1 {
				l.causes[i*64+bits.TrailingZeros64(word)]++
			}
		}
	}
	for _, r := range l.rules {
		if !done[r.Index] {
			visit(r)
		}
	}
}
