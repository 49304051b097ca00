package correlate

import (
	"slices"
	"unsafe"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	maxPlans = 1 << 12
	odd      = 0x9e3779b97f4a7c15
)

// A plan is what follows from a set of conditions for any record. It keeps in one place what is spread over their rules.
type plan struct {
	conditions []*patterns.Condition
	steps      []step
	clears     []clearStep
	remembered []rememberStep
}

// A step is a rule's signal.
type step struct {
	use   *patterns.Use
	state *ruleState
	match int32

	trouble, instant, given, unless bool
	// replaced is set if a step with no given replaces this one.
	replaced  bool
	relations *relations
}

// relations are those of a step with others, by their indexes. Most have none.
type relations struct {
	replacedBy []int // the ones with a given
	standsFor  []int
}

type clearStep struct {
	state *ruleState
	use   *patterns.Use
	match int
	// troubles are the steps of the same rule. A line that is trouble to a rule does not end that trouble.
	troubles []int
}

type rememberStep struct {
	condition *patterns.Condition
	per       patterns.Scope
}

func (c *Correlator) planFor(matches []patterns.Match) *plan {
	var key uint64 // from the addresses, since reading a condition would miss the cache
	for i := range matches {
		key = (key + uint64(uintptr(unsafe.Pointer(matches[i].Condition)))) * odd
	}
	p := c.plans[key]
	if p == nil || !slices.EqualFunc(p.conditions, matches, func(c *patterns.Condition, m patterns.Match) bool { return c == m.Condition }) {
		if len(c.plans) == maxPlans {
			clear(c.plans)
		}
		p = c.newPlan(matches)
		c.plans[key] = p
	}
	return p
}

func (c *Correlator) newPlan(matches []patterns.Match) *plan {
	p := &plan{}
	for i, m := range matches {
		p.conditions = append(p.conditions, m.Condition)
		for _, use := range m.Condition.Signals {
			rule, trouble := use.Rule, use.Role == patterns.RoleTrouble
			p.steps = append(p.steps, step{
				use: use, state: c.stateOf(rule), match: int32(i), trouble: trouble, instant: trouble && isInstant(rule) && !rule.Fallback,
				given: trouble && len(rule.Given) > 0, unless: trouble && len(rule.Unless) > 0,
			})
		}
		for _, per := range m.Condition.Remembered {
			p.remembered = append(p.remembered, rememberStep{m.Condition, per})
		}
	}
	for i := range p.steps {
		c.relate(&p.steps[i], p.steps)
	}
	for i, m := range matches {
		for _, use := range m.Condition.Clears {
			clears := clearStep{state: c.stateOf(use.Rule), use: use, match: i}
			for j, s := range p.steps {
				if s.trouble && s.use.Rule == use.Rule {
					clears.troubles = append(clears.troubles, j)
				}
			}
			p.clears = append(p.clears, clears)
		}
	}
	return p
}

func (c *Correlator) relate(s *step, steps []step) {
	var r relations
	rule := s.use.Rule
	for i, other := range steps {
		if other.trouble && c.replaces(other.use.Rule, rule) {
			if s.replaced = s.replaced || !other.given; other.given {
				r.replacedBy = append(r.replacedBy, i)
			}
		}
		if s.trouble && other.trouble && rule.Severity != patterns.Info && c.replaces(rule, other.use.Rule) {
			r.standsFor = append(r.standsFor, i)
		}
	}
	if r.replacedBy != nil || r.standsFor != nil {
		s.relations = &r
	}
}

// replaces reports whether a rule's trouble says more than another rule that matches the same record: a fallback,
// or a rule for the step that an underlying fault broke. A rule that only counts such records, and may say nothing, does not.
func (c *Correlator) replaces(rule, other *patterns.Rule) bool {
	switch {
	case rule == other || rule.Suspects != nil:
		return false
	case !other.Fallback:
		return rule.Underlying && !other.Underlying && other.Fires == nil && other.Severity != patterns.Info &&
			!c.library.Explains(other, rule) && !c.library.Explains(rule, other)
	case rule.Fallback:
		return c.library.Explains(rule, other)
	default:
		return !c.library.Explains(other, rule)
	}
}
