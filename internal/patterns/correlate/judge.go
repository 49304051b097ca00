package correlate

import (
	"cmp"
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// A scope is the allocation, node or job that something is counted for. The cluster's is empty.
type scope struct {
	Per patterns.Scope `json:"per,omitempty"`
	ID  string         `json:"id,omitempty"`
}

// A place is where a record came from, as far as is known.
type place struct {
	Alloc string `json:"alloc,omitempty"`
	Task  string `json:"task,omitempty"`
	Job   string `json:"job,omitempty"`
	Node  node   `json:"node,omitempty"`
	// Forerunner is the first of the allocations that this one replaced. It stands in for a job that is not known.
	Forerunner string `json:"forerunner,omitempty"`
}

func (p *place) scope(per patterns.Scope) scope {
	switch {
	case per == patterns.PerCluster:
		return scope{}
	case per == patterns.PerJob && p.Job != "":
		return scope{per, p.Job}
	case per == patterns.PerJob && p.Forerunner != "":
		return scope{patterns.PerAlloc, p.Forerunner}
	case per != patterns.PerNode && p.Alloc != "":
		return scope{patterns.PerAlloc, p.Alloc}
	}
	return scope{patterns.PerNode, p.Node.key()}
}

// resolve fills in what the directory knows of a place.
func (c *Correlator) resolve(p place) place { return c.resolveAs(c.directory.alloc(p.Alloc), p) }

func (c *Correlator) resolveAs(a *allocation, p place) place {
	p.Node = c.directory.node(string(p.Node))
	if a != nil {
		p.Alloc, p.Job, p.Forerunner = a.ID, cmp.Or(p.Job, a.Job), a.Forerunner
		if p.Node.isImplicit() && a.Node != "" {
			p.Node = c.directory.node(string(a.Node))
		}
	}
	return p
}

// A record is a signal that is being judged.
type record struct {
	*pending
	place
	// writer is the node whose log it is, which is not always the one that it is about.
	writer node
}

func (c *Correlator) recordOf(p *pending) record {
	writer := cmp.Or(node(p.Host), p.log.node)
	if p.known == nil {
		p.known = c.directory.alloc(p.Signal.Alloc)
	}
	at := place{Alloc: p.Signal.Alloc, Task: p.Signal.Task, Job: p.Signal.Job, Node: cmp.Or(node(p.Signal.Node), writer)}
	return record{p, c.resolveAs(p.known, at), c.directory.node(string(writer))}
}

// isInstant reports whether a rule's verdict on a record does not depend on those before it.
func isInstant(r *patterns.Rule) bool {
	return r.Decisive() && len(r.Given) == 0 && len(r.Unless) == 0
}

// judgeEarly lets the instant rules see a signal before the watermark reaches it. It reports whether that was all.
func (c *Correlator) judgeEarly(p *pending) bool {
	some, all := false, true
	for _, m := range p.Matches {
		for _, use := range m.Condition.Uses {
			instant := use.Role == patterns.RoleTrouble && isInstant(use.Rule)
			some, all = some || instant && !use.Rule.Fallback, all && instant
		}
	}
	if all || some {
		c.judge(p, !all)
		p.early = true
	}
	return all
}

// A claim is a rule's signal that takes the record.
type claim struct {
	*patterns.Use
	match *patterns.Match
}

// A standing says whether a step's given and unless let it take a record.
type standing uint8

const (
	takes     standing = iota
	isExcused          // by an unless, which still keeps other rules from taking it
	lacksGiven
)

func (c *Correlator) judge(p *pending, instantOnly bool) {
	c.sequence++
	r, plan, claimed := c.recordOf(p), c.planFor(p.Matches), false
	c.standings = c.standings[:0]
	for i := range plan.steps {
		s, stands := &plan.steps[i], takes
		if s.given && !c.remembers(s.use.Rule.Given, &r) {
			stands = lacksGiven
		} else if s.unless && !s.replaced && c.remembers(s.use.Rule.Unless, &r) {
			stands = isExcused
		}
		c.standings, claimed = append(c.standings, stands), claimed || s.trouble && stands != lacksGiven
	}
	for i := range plan.steps {
		s := &plan.steps[i]
		if c.standings[i] != takes || s.replaced || instantOnly && !s.instant || p.early && s.instant || s.relations != nil && c.anyApplies(s.relations.replacedBy) {
			continue
		}
		if e := c.count(&r, s.state, claim{s.use, &p.Matches[s.match]}); e != nil && s.relations != nil && e.inherited != s.relations {
			c.inherit(e, plan, s.relations)
		}
	}
	if instantOnly {
		return
	}
	c.applyGuards(&r, plan)
	if !claimed && p.More != nil && p.More.Template != "" && c.options.Unclaimed != nil {
		c.options.Unclaimed(p.Source, p.Signal)
	}
}

// anyApplies reports whether one of these steps has what it must be given for the record at hand.
func (c *Correlator) anyApplies(steps []int) bool {
	return slices.ContainsFunc(steps, func(i int) bool { return c.standings[i] != lacksGiven })
}

// inherit notes the fallbacks that an episode stands in for, since it explains what they do.
func (c *Correlator) inherit(e *episode, plan *plan, r *relations) {
	e.inherited = r
	for _, i := range r.standsFor {
		if id := plan.steps[i].use.Rule.ID; c.standings[i] == lacksGiven {
			e.inherited = nil
		} else if !slices.Contains(e.StandsFor, id) {
			e.StandsFor = append(e.StandsFor, id)
		}
	}
}

// applyGuards clears trouble, and remembers the lines of given and unless.
func (c *Correlator) applyGuards(r *record, plan *plan) {
	for i := range plan.clears {
		s := &plan.clears[i]
		if c.anyApplies(s.troubles) {
			continue
		}
		if s.state.canWait && r.known != nil {
			c.weed(r.known, s.state.rule)
		}
		if len(s.state.Open) > 0 {
			c.clear(s.state, r, s.use.Per, r.Matches[s.match].Value(s.state.rule.By))
		}
	}
	for _, s := range plan.remembered {
		c.remember(s.condition, r.scope(s.per), r)
	}
}
