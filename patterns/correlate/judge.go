package correlate

import (
	"cmp"
	"slices"

	"github.com/allocwatch/allocwatch/patterns"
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

// A claim is a rule's signal that takes the record, or would but for an unless.
type claim struct {
	*patterns.Use
	match   *patterns.Match
	ignored bool
}

func (c *Correlator) judge(p *pending, instantOnly bool) {
	c.sequence++
	r := c.recordOf(p)
	claims := c.claims[:0]
	for i := range p.Matches {
		for _, use := range p.Matches[i].Condition.Signals {
			switch rule := use.Rule; {
			case use.Role == patterns.RoleContext:
				claims = append(claims, claim{use, &p.Matches[i], false})
			case len(rule.Given) == 0 || c.remembers(rule.Given, &r):
				claims = append(claims, claim{use, &p.Matches[i], c.remembers(rule.Unless, &r)})
			}
		}
	}
	c.claims = claims
	for _, cl := range claims {
		instant := cl.Role == patterns.RoleTrouble && isInstant(cl.Rule) && !cl.Rule.Fallback
		if cl.ignored || instantOnly && !instant || p.early && instant || c.isReplaced(cl.Rule, claims) {
			continue
		}
		if e := c.count(&r, cl); e != nil && cl.Role == patterns.RoleTrouble && cl.Rule.Severity != patterns.Info {
			c.inherit(e, claims)
		}
	}
	if instantOnly {
		return
	}
	c.applyGuards(&r, claims)
	isTrouble := func(cl claim) bool { return cl.Role == patterns.RoleTrouble }
	if p.More != nil && p.More.Template != "" && c.options.Unclaimed != nil && !slices.ContainsFunc(claims, isTrouble) {
		c.options.Unclaimed(p.Source, p.Signal)
	}
}

// replaces reports whether a claim says more than another rule that matches the same record: a fallback,
// or a rule for the step that an underlying fault broke. A rule that only counts such records, and may say nothing, does not.
func (c *Correlator) replaces(cl claim, other *patterns.Rule) bool {
	switch rule := cl.Rule; {
	case rule == other || cl.Role != patterns.RoleTrouble || rule.Suspects != nil:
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

func (c *Correlator) isReplaced(rule *patterns.Rule, claims []claim) bool {
	return len(claims) > 1 && slices.ContainsFunc(claims, func(cl claim) bool { return c.replaces(cl, rule) })
}

// inherit notes the fallbacks that an episode stands in for, since it explains what they do.
func (c *Correlator) inherit(e *episode, claims []claim) {
	for _, other := range claims {
		if other.Role == patterns.RoleTrouble && c.replaces(claim{Use: &patterns.Use{Rule: e.rule}}, other.Rule) && !slices.Contains(e.StandsFor, other.Rule.ID) {
			e.StandsFor = append(e.StandsFor, other.Rule.ID)
		}
	}
}

// applyGuards clears trouble, and remembers the lines of given and unless.
func (c *Correlator) applyGuards(r *record, claims []claim) {
	for _, m := range r.Matches {
		for _, use := range m.Condition.Clears {
			// A line that is trouble to a rule does not end that trouble.
			state := c.stateOf(use.Rule, false)
			if state == nil || slices.ContainsFunc(claims, func(cl claim) bool { return cl.Rule == use.Rule && cl.Role == patterns.RoleTrouble }) {
				continue
			}
			if state.canWait && r.known != nil {
				c.weed(r.known, use.Rule)
			}
			if len(state.Open) > 0 {
				c.clear(state, r, use.Per, m.Value(use.Rule.By))
			}
		}
		for _, per := range m.Condition.Remembered {
			c.remember(m.Condition, r.scope(per), r)
		}
	}
}
