package patterns

import (
	"math/bits"
	"slices"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
)

// Matcher tries a library's conditions on events. Each goroutine needs its own.
type Matcher struct {
	library *Library
	*selection
	chooser
	record  express.Record
	tries   []tries // by condition
	number  uint32
	times   uint32
	tried   []*Condition // on the last event
	matches []Match
	values  []string
}

type tries struct {
	last uint32 // the number of the last event
	vain uint32
}

// NewMatcher returns a matcher for the library.
func NewMatcher(library *Library) *Matcher {
	return &Matcher{library: library, selection: library.selection, tries: make([]tries, len(library.conditions))}
}

// Match returns the conditions that hold, given the indexes of the Literals that the event may hold.
// The result points into the event and the matcher, until the next call.
// Times is how many records the event stands for, counting the repeats that the caller did not ask about.
func (m *Matcher) Match(e *parse.Event, literals []int32, times uint32) []Match {
	m.start(e)
	if m.times = times; e.Envelope != "" {
		m.times *= envelopeCost
	}
	for _, literal := range literals {
		m.try(m.byLiteral[literal], m.literals[literal])
	}
	if e.Level == parse.LevelWarn || e.Level == parse.LevelError {
		m.try(m.onTrouble, "")
	}
	if e.Source == parse.SourceAccess {
		m.try(m.onAccess, "")
	}
	m.try(m.onAny, "")
	if len(m.matches) > 1 {
		slices.SortFunc(m.matches, func(a, b Match) int { return a.Condition.index - b.Condition.index })
	}
	return m.matches
}

// MatchAll is Match by trying every condition.
func (m *Matcher) MatchAll(e *parse.Event) []Match {
	m.start(e)
	m.try(m.library.conditions, "")
	return m.matches
}

func (m *Matcher) start(e *parse.Event) {
	m.record.Reset(e)
	m.tried, m.matches, m.values = m.tried[:0], m.matches[:0], m.values[:0]
	if m.number++; m.number == 0 {
		clear(m.tries)
		m.number = 1
	}
}

func (m *Matcher) try(conditions []*Condition, selectedBy string) {
	for _, c := range conditions {
		tried := &m.tries[c.index]
		if tried.last == m.number {
			continue
		}
		tried.last, m.tried = m.number, append(m.tried, c)
		if !m.holds(c) {
			if selectedBy != "" {
				before := tried.vain
				m.vain, tried.vain = m.vain+int(m.times), min(before+m.times, 1<<30)
				if tried.vain >= firstReview && bits.Len32(tried.vain) > bits.Len32(before) {
					m.review(c, m.record.Raw, selectedBy, int(tried.vain))
				}
			}
			continue
		}
		start := len(m.values)
		for _, value := range c.values {
			m.values = append(m.values, value(&m.record))
		}
		m.matches = append(m.matches, Match{Condition: c, Values: m.values[start:]})
	}
}

func (m *Matcher) holds(c *Condition) bool {
	return (m.record.Source != parse.SourceTask || c.taskOutput) && c.test.Holds(&m.record)
}

// Claim says whether rules take a record as trouble: one may, or one surely does, whatever came before it.
func Claim(matches []Match) (may, sure bool) {
	for _, m := range matches {
		may, sure = may || m.Condition.trouble, sure || m.Condition.claims
	}
	return may, sure
}

// Counts reports whether some rule counts the record, as trouble or as context.
func Counts(matches []Match) bool {
	return slices.ContainsFunc(matches, func(m Match) bool { return len(m.Condition.Signals) > 0 })
}

// Clause is one side of a condition's outermost "&&", and whether it holds.
type Clause = express.Clause

// Clauses says which parts of the condition hold for an event.
func (c *Condition) Clauses(e *parse.Event) []Clause {
	var record express.Record
	record.Reset(e)
	clauses := c.test.Clauses(&record)
	if e.Source == parse.SourceTask && !c.taskOutput {
		clauses = append(clauses, Clause{Source: "task_output: true, for what a task prints"})
	}
	return clauses
}
