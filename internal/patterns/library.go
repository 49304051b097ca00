package patterns

import (
	"slices"
)

// Library is a compiled set of rules. It is safe for many goroutines.
type Library struct {
	rules    []*Rule // by ID, with the disabled ones
	byID     map[string]*Rule
	disabled map[string]bool
	relation

	conditions []*Condition
	byKey      map[string]*Condition
	selection  *selection // where each matcher starts
}

// Rules lists the rules that are not disabled, by ID.
func (l *Library) Rules() []*Rule {
	return slices.DeleteFunc(slices.Clone(l.rules), func(r *Rule) bool { return l.disabled[r.ID] })
}

// Rule returns the rule with this ID, or nil if there is none or it is disabled.
func (l *Library) Rule(id string) *Rule {
	if l.disabled[id] {
		return nil
	}
	return l.byID[id]
}

// Unselective reports whether some rule needs every record parsed.
func (l *Library) Unselective() bool { return len(l.selection.onAny) > 0 }

// Bind finds the conditions of a signal that was stored or sent, perhaps under other rules.
// It drops the matches that no rule of this library can use.
func (l *Library) Bind(s *Signal) {
	bound := s.Matches[:0:0]
	for _, m := range s.Matches {
		if c := l.conditionFor(m); c != nil && !slices.ContainsFunc(bound, func(other Match) bool { return other.Condition == c }) {
			values := make([]string, len(c.Captures))
			for i, name := range c.Captures {
				values[i] = m.Value(name)
			}
			bound = append(bound, Match{Condition: c, Values: values})
		}
	}
	s.Matches = bound
}

func (l *Library) conditionFor(m Match) *Condition {
	if c := l.byKey[m.Condition.Key]; c != nil || len(m.Condition.Uses) == 0 {
		return c
	}
	// The condition was reworded, so its first rule and signal tell which it is now.
	was := m.Condition.Uses[0]
	if r := l.Rule(was.Rule.ID); r != nil {
		for _, signal := range r.Signals {
			if signal.Name == was.Name {
				return signal.Condition
			}
		}
	}
	return nil
}
