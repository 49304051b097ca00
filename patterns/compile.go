package patterns

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/patterns/internal/express"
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

type compiler struct {
	*Library
	express.Compiler
}

// compile leaves its mistakes in the documents.
func compile(rules []*Rule, defines map[string]define, disabled map[string]bool) *Library {
	c := compiler{Library: &Library{rules: rules, byID: make(map[string]*Rule, len(rules)), byKey: make(map[string]*Condition, 2*len(rules)), disabled: disabled}}
	c.Defines = make(map[string]string, len(defines))
	for name, d := range defines {
		c.Defines[name] = d.when.Value
	}
	for _, d := range defines {
		if _, err := c.Test(d.when.Value); err != nil {
			d.document.failIn(d.when, err)
		}
	}
	for i, r := range rules {
		r.Index, c.byID[r.ID] = i, r
	}
	var relating sync.WaitGroup
	relating.Go(c.relate)
	defer relating.Wait()
	for _, r := range rules {
		if !disabled[r.ID] {
			c.compileRule(r)
		}
	}
	c.selection = selectBy(c.conditions, nil, nil)
	return c.Library
}

func (c *compiler) compileRule(r *Rule) {
	for _, use := range slices.Concat(r.Signals, r.Clear, r.Unless, r.Given) {
		condition := c.conditionOf(use)
		if condition == nil {
			continue
		}
		use.Condition, condition.Uses = condition, append(condition.Uses, use)
		switch {
		case use.Role <= RoleContext:
			condition.Signals = append(condition.Signals, use)
		case use.Role == RoleClear:
			condition.Clears = append(condition.Clears, use)
		case !slices.Contains(condition.Remembered, use.Per):
			condition.Remembered = append(condition.Remembered, use.Per)
		}
		if use.Role == RoleTrouble {
			condition.trouble, condition.claims = true, condition.claims || len(r.Given) == 0
		}
	}
	if r.Fire != "" || r.Suspect != "" {
		compileFire(r)
	}
}

func (c *compiler) conditionOf(use *Use) *Condition {
	text := strconv.AppendBool([]byte(use.When), use.Rule.TaskOutput)
	for _, node := range use.captures {
		text = append(append(text, 0), node.Value...)
	}
	key := strconv.FormatUint(xxhash.Sum64(text), 36)
	if known := c.byKey[key]; known != nil {
		return known
	}
	d := use.Rule.document
	test, err := c.Test(use.when.Value)
	if err != nil {
		d.failIn(use.when, err)
		return nil
	}
	condition := &Condition{Key: key, Captures: use.captureNames(), index: len(c.conditions), test: test, taskOutput: use.Rule.TaskOutput}
	for i := 1; i < len(use.captures); i += 2 {
		value, err := c.Value(use.captures[i].Value)
		if err != nil {
			d.failIn(use.captures[i], err)
		}
		condition.values = append(condition.values, value)
	}
	c.byKey[key], c.conditions = condition, append(c.conditions, condition)
	return condition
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
