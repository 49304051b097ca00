package correlate

import (
	"cmp"
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// clear ends the episodes in the scope of a clear line, unless their trouble came after it.
func (c *Correlator) clear(state *ruleState, r *record, per patterns.Scope, by string) {
	at := r.scope(per)
	episodes := state.clearable[at]
	if len(episodes) == 0 {
		return
	}
	episodes = slices.DeleteFunc(episodes, func(e *episode) bool {
		follows := r.Time >= e.Last
		if r.Undated || e.Undated {
			follows = r.log == e.log
		}
		if follows && !e.hasEnded() && (by == "" || e.Key.By == "" || by == e.Key.By) {
			e.mature(r.Time)
			c.end(state, e, cleared, r.Time)
		}
		return e.hasEnded()
	})
	if state.clearable[at] = episodes; len(episodes) == 0 {
		delete(state.clearable, at)
	}
}

func (c *Correlator) end(state *ruleState, e *episode, how ending, at int64) {
	delete(state.Open, e.Key)
	e.Ending, e.Ended, e.Window = how, at, nil
	before := state.last[e.Key]
	switch {
	case !e.Suspect, how == lapsed && e.wasOutweighed():
		c.changed = c.changed || e.Suspect
		c.forget(state, e)
		return
	case before != nil && before.Ending == how && before.Active == e.Active && before.log == e.log:
		c.forget(state, e)
		listed := len(before.Others)
		before.absorb(e)
		state.allocs, c.others = state.allocs+len(before.Others)-listed, c.others+len(before.Others)-listed
	default:
		state.Past, state.last[e.Key] = append(state.Past, e), e
	}
	c.changed = true
}

// wasOutweighed reports whether trouble that never fired stopped being suspect while its signals went on.
func (e *episode) wasOutweighed() bool {
	return !e.Active && e.rule.Suspects != nil && !e.rule.Absences && e.Heard-e.Held > int64(e.rule.Within)/2 && e.Held != 0
}

func (c *Correlator) forget(state *ruleState, e *episode) {
	c.others, c.exhibits = c.others-len(e.Others), c.exhibits-len(e.Exhibits)
	c.episodes, state.allocs, state.exhibits = c.episodes-1, state.allocs-len(e.Others), state.exhibits-len(e.Exhibits)
}

func (e *episode) absorb(later *episode) {
	e.Count, e.Ended, e.Heard = e.Count+later.Count, max(e.Ended, later.Ended), max(e.Heard, later.Heard)
	e.Held = max(e.Held, later.Held)
	e.First, e.Last = min(cmp.Or(e.First, later.First), cmp.Or(later.First, e.First)), max(e.Last, later.Last)
	isNew := func(at *place) bool {
		return len(e.Others) < maxAbsorbed && at.Alloc != e.Place.Alloc && e.other(at) == nil
	}
	for _, other := range later.Others {
		if isNew(&other.place) {
			e.addOther(other)
		}
	}
	if isNew(&later.Place) {
		e.addOther(&sighted{later.Place, later.First, later.Last})
	}
}

// sweep ends the episodes that have lapsed by now, and in a daemon forgets the old ones.
func (c *Correlator) sweep(now int64) {
	c.opened, c.swept = 0, now
	for _, state := range c.rules {
		if state == nil || state.neverLapses && !c.options.Live {
			continue
		}
		var over []*episode
		for _, e := range state.Open {
			horizon, was := min(now, c.horizon(e)), e.Active
			if e.Heard == 0 && c.options.Live {
				e.Heard = now // undated lines are as old as their reading
			}
			if e.mature(horizon); e.Heard != 0 && horizon-e.lastSign() > c.patience(e) {
				over = append(over, e)
			}
			c.changed = c.changed || e.Active != was
		}
		slices.SortFunc(over, func(a, b *episode) int { return cmp.Compare(a.Number, b.Number) })
		for _, e := range over {
			c.end(state, e, lapsed, e.lastSign())
		}
		if c.options.Live {
			c.expire(state, now)
		}
		if len(over) > 0 {
			state.prune()
		}
	}
}

func (c *Correlator) expire(state *ruleState, now int64) {
	state.Past = slices.DeleteFunc(state.Past, func(e *episode) bool {
		if now-e.Ended < liveHistory && (c.episodes < c.maxEpisodes/2 || len(state.Past) < fairShare) {
			return false
		}
		if c.forget(state, e); state.last[e.Key] == e {
			delete(state.last, e.Key)
		}
		c.changed = true
		return true
	})
}

func (s *ruleState) prune() {
	for at, episodes := range s.clearable {
		if s.clearable[at] = slices.DeleteFunc(episodes, (*episode).hasEnded); len(s.clearable[at]) == 0 {
			delete(s.clearable, at)
		}
	}
}
