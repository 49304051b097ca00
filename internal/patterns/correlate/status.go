package correlate

import (
	"cmp"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// evaluate asks the rule about an episode that has just had a record.
func (e *episode) evaluate(r *record, cl claim) {
	rule, trouble := e.rule, cl.Role == patterns.RoleTrouble
	holds := trouble || e.Firing
	if rule.Fires != nil {
		holds = rule.Fires(e.Window)
	}
	switch {
	case !holds:
		e.Firing, e.FiringSince = false, 0
	case !r.Undated && e.FiringSince == 0:
		e.Firing, e.FiringSince = true, r.Time
	default:
		e.Firing = true
	}
	if holds && (rule.For == 0 || trouble && !r.Undated && r.Time-e.FiringSince >= int64(rule.For)) {
		e.Active = true
	}
	if holds || rule.Suspects == nil && trouble || rule.Suspects != nil && rule.Suspects(e.Window) {
		if e.Suspect = true; !r.Undated {
			e.Held = max(e.Held, r.Time)
		}
	}
}

// lastSign is where an episode's silence begins. Healthy lines under a share do not keep it alive.
func (e *episode) lastSign() int64 {
	if e.Held != 0 && !e.rule.Absences {
		return e.Held
	}
	return e.Heard
}

// mature applies what follows from the log going on until now: an absence, or sticky trouble that has lasted.
func (e *episode) mature(now int64) {
	rule := e.rule
	if w := e.Window; rule.Absences && w != nil && !w.Overdue && w.Since != 0 && now-w.Since >= int64(rule.Within) {
		if w.Overdue = true; rule.Fires(w) {
			e.Firing, e.FiringSince, e.Suspect = true, w.Since+int64(rule.Within), true
			if e.Count == 0 {
				e.Count, e.First, e.Last = 1, w.Since, e.Heard // only healthy lines show it
			}
		}
	}
	if e.lasts() && e.FiringSince != 0 && now-e.FiringSince >= int64(rule.For) {
		e.Active = true
	}
}

// lasts reports whether the trouble goes on though its line is not repeated.
func (e *episode) lasts() bool {
	return e.Firing && (e.rule.Sticky || e.Window != nil && e.Window.Overdue)
}

// patience is the silence after which an open episode has lapsed.
func (c *Correlator) patience(e *episode) int64 {
	const liveSticky = 24 * liveHistory // a clear line can be missed, or never come
	rule := e.rule
	quiet := int64(cmp.Or(rule.Quiet, 2*rule.For, rule.Within))
	switch {
	case e.lasts() && c.options.Live:
		return liveSticky
	case e.lasts() || e.Active && rule.Decisive() && !c.options.Live:
		return endOfTime
	case e.Active:
		return max(quiet, settleTime)
	case rule.Fires != nil && rule.Quiet == 0 || rule.Absences:
		return max(quiet, int64(rule.Within))
	}
	return quiet
}

// horizon is the time up to which an episode's log is known.
func (c *Correlator) horizon(e *episode) int64 {
	if c.options.Live {
		return c.watermark
	}
	return e.log.Last
}

// status is the verdict on an episode by itself.
func (c *Correlator) status(e *episode) patterns.Status {
	silent := e.Ending == lapsed && c.options.Live
	if !c.options.Live && e.Ending != cleared && e.Heard != 0 && !e.Undated {
		silent = (c.options.SilenceCounts || e.log.Lines >= pasteLines) && c.horizon(e)-e.lastSign() > c.patience(e)
	}
	switch {
	case e.Ending == cleared || silent:
		return patterns.Recovered
	case e.Active:
		return patterns.Active
	}
	return patterns.Unconfirmed
}
