// Package express compiles the expressions of rules.
//
// What nearly every rule needs is compiled to closures, which cost a tenth of expr's virtual machine and need no
// type check at start-up. Anything else runs on that machine, which is also the judge of the closures in tests.
package express

import (
	"strconv"
	"strings"

	"github.com/expr-lang/expr/vm"

	"github.com/allocwatch/allocwatch/internal/parse"
)

// Record is an event under evaluation, with what expressions share. Each goroutine needs its own.
type Record struct {
	*parse.Event
	// Probe is nil but for a proof.
	Probe *Probe

	machine vm.VM
	search  search
	// Once its text has been searched often, the grams that it holds are marked with its number.
	searches int
	number   uint8
	grams    [1 << gramBits]uint8
}

// Reset points the record at another event.
func (r *Record) Reset(e *parse.Event) { r.Event, r.searches = e, 0 }

// variables are the names of an event's strings.
var variables = map[string]func(*Record) string{
	"text":    func(r *Record) string { return r.Text },
	"message": func(r *Record) string { return r.Message },
	"logger":  func(r *Record) string { return r.Logger },
	"event":   func(r *Record) string { return r.Type },
	"level":   func(r *Record) string { return r.Level },
	"source":  func(r *Record) string { return r.Source },
	"unit":    func(r *Record) string { return r.Unit },
	"alloc":   func(r *Record) string { return r.Alloc },
	"task":    func(r *Record) string { return r.Task },
}

// Names are all that an expression over a record can name, but for defined conditions.
var Names = []string{"text", "message", "logger", "fields", "event", "level", "source", "unit", "alloc", "task", "has", "extract", "num"}

func num(s string) float64 {
	if s = strings.TrimSpace(s); s == "" {
		return 0
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return 0
	}
	return n
}
