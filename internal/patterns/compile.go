package patterns

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
)

// Condition is a compiled when, with its captures. Rules that have the same one share it.
type Condition struct {
	// Key is a hash of the condition's text, by which another library or a later release knows it.
	Key      string
	Uses     []*Use
	Captures []string
	// Uses again, by what they do: those that count a record, those that it clears, and the scopes that remember it.
	Signals, Clears []*Use
	Remembered      []Scope

	index      int
	test       *express.Test
	values     []func(*express.Record) string
	taskOutput bool
	trouble    bool // some use is a trouble signal
	claims     bool // and counts whatever came before
}

// Literals are the texts of which a record must hold one, unless it can be selected by its level or source.
func (c *Condition) Literals() []string { return c.test.Needs.Literals }

// Unselective reports whether every record must be parsed for this condition.
func (c *Condition) Unselective() bool { return c.test.Needs.Nothing() }

// A draft is a condition that is being compiled, from the first use that has its text.
type draft struct {
	*Condition
	use       *Use
	err       error
	valueErrs []error
}

// compile leaves its mistakes in the documents.
func compile(rules []*Rule, defines map[string]define, disabled map[string]bool) *Library {
	l := &Library{rules: rules, byID: make(map[string]*Rule, len(rules)), byKey: make(map[string]*Condition, 2*len(rules)), disabled: disabled}
	sources, testedDefines := make(map[string]string, len(defines)), true
	for name, d := range defines {
		sources[name], testedDefines = d.when.Value, testedDefines && d.document.tested
	}
	checker := express.Compiler{Defines: sources}
	for _, d := range defines {
		if _, err := checker.Test(d.when.Value); err != nil {
			d.document.failIn(d.when, err)
		}
	}
	for i, r := range rules {
		r.Index, l.byID[r.ID] = i, r
	}
	var relating sync.WaitGroup
	relating.Go(l.relate)
	defer relating.Wait()

	enabled := l.Rules()
	drafts := l.draftConditions(enabled)
	onTwoCores(func(next func() int) {
		compiler := express.Compiler{Defines: sources}
		for i := next(); i < len(drafts); i = next() {
			compiler.Lazy = testedDefines && drafts[i].use.Rule.document.tested
			drafts[i].compile(&compiler)
		}
	})
	for _, r := range enabled {
		for _, use := range r.uses() {
			drafts[use.Condition.index].add(use)
		}
		if r.Fire != "" || r.Suspect != "" {
			compileFire(r)
		}
	}
	if !slices.ContainsFunc(drafts, func(d draft) bool { return d.err != nil }) {
		l.selection = selectBy(l.conditions, nil, nil)
	}
	return l
}

func (r *Rule) uses() []*Use { return slices.Concat(r.Signals, r.Clear, r.Unless, r.Given) }

// draftConditions gives each use its condition.
func (l *Library) draftConditions(rules []*Rule) []draft {
	drafts := make([]draft, 0, 2*len(rules))
	var text []byte
	for _, r := range rules {
		for _, use := range r.uses() {
			text = strconv.AppendBool(append(text[:0], use.When...), r.TaskOutput)
			for _, node := range use.captures {
				text = append(append(text, 0), node.Value...)
			}
			key := strconv.FormatUint(xxhash.Sum64(text), 36)
			if use.Condition = l.byKey[key]; use.Condition == nil {
				use.Condition = &Condition{Key: key, Captures: use.captureNames(), index: len(drafts), taskOutput: r.TaskOutput}
				l.byKey[key], l.conditions = use.Condition, append(l.conditions, use.Condition)
				drafts = append(drafts, draft{Condition: use.Condition, use: use})
			}
		}
	}
	return drafts
}

func (d *draft) compile(compiler *express.Compiler) {
	d.test, d.err = compiler.Test(d.use.when.Value)
	for i := 1; i < len(d.use.captures) && d.err == nil; i += 2 {
		value, err := compiler.Value(d.use.captures[i].Value)
		d.values, d.valueErrs = append(d.values, value), append(d.valueErrs, err)
	}
}

func (d *draft) add(use *Use) {
	if d.err != nil {
		use.Rule.document.failIn(use.when, d.err)
		return
	}
	for i, err := range d.valueErrs {
		if err != nil && use == d.use {
			use.Rule.document.failIn(use.captures[2*i+1], err)
		}
	}
	d.Uses = append(d.Uses, use)
	switch {
	case use.Role <= RoleContext:
		d.Signals = append(d.Signals, use)
	case use.Role == RoleClear:
		d.Clears = append(d.Clears, use)
	case !slices.Contains(d.Remembered, use.Per):
		d.Remembered = append(d.Remembered, use.Per)
	}
	if use.Role == RoleTrouble {
		d.trouble, d.claims = true, d.claims || len(use.Rule.Given) == 0
	}
}

func compileFire(r *Rule) {
	var fire express.Fire
	for _, signal := range r.Signals {
		fire.Signals, fire.Captures = append(fire.Signals, signal.Name), append(fire.Captures, signal.captureNames())
	}
	build := func(source string, node *expression) func(Window) bool {
		if source == "" {
			return nil
		}
		holds, err := fire.Compile(source)
		switch {
		case err != nil && node != nil:
			r.document.failIn(node, err)
		case err != nil:
			r.document.errs = append(r.document.errs, fmt.Errorf("tuning of %s: %s: %w", r.ID, source, err))
		}
		return holds
	}
	r.Fires, r.Suspects = build(r.Fire, r.fire), build(r.Suspect, r.suspect)
	for i, signal := range r.Signals {
		signal.Distinct, signal.Awaited = fire.Distinct[i], slices.Contains(fire.Absent, i)
	}
	r.Absences = len(fire.Absent) > 0
}
