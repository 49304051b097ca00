package patterns

import (
	"slices"
	"sync"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	// firstReview is how often a condition is tried in vain before its other literals are weighed.
	firstReview = 32
	// firstReselection is about as many vain tries as building a scanner costs.
	firstReselection = 4000
	// envelopeCost is how many times more a vain try costs if an envelope had to be read for it.
	envelopeCost = 6
)

// A selection says which conditions to try on a record: for each literal, for a troubled level, for an access log, and for any.
type selection struct {
	literals                   []string
	byLiteral                  [][]*Condition
	onTrouble, onAccess, onAny []*Condition

	findNearIDs sync.Once
	nearIDs     []int
}

// selectBy keeps the index of each earlier literal, and leaves one that is no longer needed empty.
func selectBy(conditions []*Condition, chosen map[*Condition]express.Needs, earlier []string) *selection {
	s, indexes := &selection{literals: slices.Clone(earlier), byLiteral: make([][]*Condition, len(earlier))}, make(map[string]int, 3*len(conditions))
	for i, literal := range earlier {
		indexes[literal] = i
	}
	for _, c := range conditions {
		needs, changed := chosen[c]
		if !changed {
			needs = c.test.Needs
		}
		for _, literal := range needs.Literals {
			i, known := indexes[literal]
			if !known {
				i = len(s.literals)
				indexes[literal], s.literals, s.byLiteral = i, append(s.literals, literal), append(s.byLiteral, nil)
			}
			s.byLiteral[i] = append(s.byLiteral[i], c)
		}
		if needs.Trouble {
			s.onTrouble = append(s.onTrouble, c)
		}
		if needs.Access {
			s.onAccess = append(s.onAccess, c)
		}
		if needs.Nothing() {
			s.onAny = append(s.onAny, c)
		}
	}
	for i, conditions := range s.byLiteral {
		if conditions == nil {
			s.literals[i] = ""
		}
	}
	return s
}

// A chooser learns which side of an "&&" is the rare one. That depends on the log, and any side selects every match.
type chooser struct {
	blame  map[string]int // how many vain tries each literal has been present at
	chosen map[*Condition]express.Needs
	vain   int // tries since the last selection
	rounds int
	stale  bool
}

// review weighs a condition's literals by a record that it was tried on in vain, for the given time.
func (ch *chooser) review(c *Condition, raw, selectedBy string, tries int) {
	if ch.blame == nil {
		ch.blame, ch.chosen = map[string]int{}, map[*Condition]express.Needs{}
	}
	needs := c.test.CheapestNeeds(func(literal string) int {
		if literal == selectedBy || scan.ContainsFold(raw, literal) {
			ch.blame[literal] = max(ch.blame[literal], tries)
		}
		return ch.blame[literal]
	})
	before, changed := ch.chosen[c]
	if !changed {
		before = c.test.Needs
	}
	if !slices.Equal(needs.Literals, before.Literals) {
		ch.chosen[c], ch.stale = needs, true
	}
}

// Literals are what a parse.Filter must look for, in the order that Match expects.
func (m *Matcher) Literals() []string { return m.literals }

// Reselect swaps literals that have proved common for rarer ones. It reports whether Literals has changed.
func (m *Matcher) Reselect() bool {
	if !m.stale || m.vain < firstReselection<<min(m.rounds, 16) {
		return false
	}
	m.selection, m.stale, m.vain, m.rounds = selectBy(m.library.conditions, m.chosen, m.literals), false, 0, m.rounds+1
	return true
}
