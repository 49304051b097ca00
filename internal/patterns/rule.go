// Package patterns loads rules, and turns events into signals. It does no I/O of its own and has no clock.
// docs/rules.md describes the format.
package patterns

import (
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
)

// Scope says what a rule counts apart.
type Scope string

// The scopes, narrowest first.
const (
	PerAlloc   Scope = "alloc"
	PerNode    Scope = "node"
	PerJob     Scope = "job"
	PerCluster Scope = "cluster"
)

// Window is what a rule's fire expression can ask about the signals of one episode.
type Window = express.Window

// Rule is one kind of failure. It must not be changed once its Library is made.
type Rule struct {
	// What each record is judged by comes first, so that it takes few lines of the processor's cache.

	// Index is the rule's place in its library.
	Index int
	// Fires and Suspects are nil where one record is enough.
	Fires, Suspects    func(Window) bool
	Within, For, Quiet time.Duration
	// Absences is set if Fires asks for a signal's absence.
	Absences                                         bool
	Sticky, Fallback, Underlying, TaskOutput, Stderr bool

	Given, Unless []*Use
	Per           Scope
	Severity      Severity
	// By names a capture whose values are counted, and cleared, apart.
	By string
	// Signals has one entry, named "count", in the short form.
	Signals []*Use
	// TitleNames are the placeholders of the title.
	TitleNames []string

	ID string
	// Title, Cause, Fix and Hint can hold placeholders, which Fill replaces.
	Title, Cause, Fix, Hint string
	References              []string
	Fire, Suspect           string
	Clear                   []*Use
	// Explains holds IDs and patterns as they were written. Library.Explains has the whole relation.
	Explains []string
	Affects  map[string]string
	// CollectCommand gets a log of CollectSource.
	CollectSource, CollectCommand string

	// File and Line say where the rule starts, and YAML is its text.
	File string
	Line int
	YAML string

	document      *document
	fire, suspect *expression
}

// Decisive reports whether one record makes the rule active.
func (r *Rule) Decisive() bool { return r.Fires == nil && r.For == 0 }

// Role is what a condition does in a rule.
type Role uint8

// The roles of a condition.
const (
	RoleTrouble Role = iota // a signal that is evidence of the failure
	RoleContext             // a healthy line that fire needs
	RoleClear
	RoleUnless
	RoleGiven
)

func (r Role) String() string { return [...]string{"signal", "context", "clear", "unless", "given"}[r] }

// Use is one condition's part in one rule.
type Use struct {
	Rule      *Rule
	Role      Role
	When      string
	Condition *Condition

	// A signal has a name, an index in Rule.Signals, and the names of the values that fire counts apart.
	Name     string
	Index    int
	Distinct []string
	// Awaited is set if fire asks for the signal's absence.
	Awaited bool

	// A clear, unless or given holds for a scope, and the last two for a time. Zero is for good.
	Per    Scope
	Within time.Duration

	when     *expression
	captures []*expression // names and expressions, in turn
}

// RuleError is a mistake in a rule file.
type RuleError struct {
	File         string
	Line, Column int
	Rule         string
	Message      string
}

func (e *RuleError) Error() string {
	place := e.File
	if e.Line > 0 {
		place += fmt.Sprintf(":%d:%d", e.Line, max(e.Column, 1))
	}
	if e.Rule != "" {
		place += ": rule " + e.Rule
	}
	return place + ": " + e.Message
}
