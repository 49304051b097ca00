package correlate

import (
	"maps"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// exactTicks is how many records of a signal keep their own times. Later ones that are close share one.
	exactTicks  = 64
	maxDistinct = 256
)

// A tally holds the records of one signal in an episode's window.
type tally struct {
	Name    string `json:"name"`
	Ticks   []tick `json:"ticks,omitempty"`
	Dated   int64  `json:"dated,omitempty"`
	Undated int64  `json:"undated,omitempty"`
	// Latest is the sequence number of the last dated record.
	Latest int64 `json:"latest,omitempty"`
	// Values has the last time of each value, or 0 if it was undated, for each name that is counted apart.
	Values map[string]map[string]int64 `json:"values,omitempty"`
}

type tick struct {
	Time     int64 `json:"time"`
	Count    int64 `json:"count"`
	Sequence int64 `json:"sequence"`
}

func (t *tally) add(at, sequence, within int64) {
	if at == 0 {
		t.Undated++
		return
	}
	t.Dated, t.Latest = t.Dated+1, sequence
	if n := len(t.Ticks); n >= exactTicks && at-t.Ticks[n-1].Time < within/exactTicks {
		t.Ticks[n-1].Count++
	} else {
		t.Ticks = append(t.Ticks, tick{at, 1, sequence})
	}
}

func (t *tally) addValue(name, value string, at int64) {
	if value == "" {
		return
	}
	if t.Values == nil {
		t.Values = map[string]map[string]int64{}
	}
	if t.Values[name] == nil {
		t.Values[name] = map[string]int64{}
	}
	if _, known := t.Values[name][value]; known || len(t.Values[name]) < maxDistinct {
		t.Values[name][value] = at
	}
}

func (t *tally) expire(before int64) {
	if len(t.Ticks) == 0 || t.Ticks[0].Time >= before {
		return
	}
	n := 0
	for ; n < len(t.Ticks) && t.Ticks[n].Time < before; n++ {
		t.Dated -= t.Ticks[n].Count
	}
	t.Ticks = t.Ticks[:copy(t.Ticks, t.Ticks[n:])]
	for _, values := range t.Values {
		maps.DeleteFunc(values, func(_ string, at int64) bool { return at != 0 && at < before })
	}
}

// A window answers a rule's fire expression.
type window struct {
	Tallies []tally `json:"tallies,omitempty"`
	// Since is the time of the first signal that the awaited ones have not followed, or 0.
	Since int64 `json:"since,omitempty"`
	// Overdue is set once the log has gone on for the rule's within after that.
	Overdue bool `json:"overdue,omitempty"`
}

func (w *window) Count(signal int) int64 { return w.Tallies[signal].Dated + w.Tallies[signal].Undated }

func (w *window) Before(earlier, later int) bool {
	a, b := &w.Tallies[earlier], &w.Tallies[later]
	return a.Dated > 0 && b.Dated > 0 && a.Ticks[0].Sequence < b.Latest
}

func (w *window) Distinct(signal int, name string) int { return len(w.Tallies[signal].Values[name]) }

func (w *window) Absent(signal int) bool { return w.Overdue && w.Tallies[signal].Undated == 0 }

// slide moves an episode's window up to a record, and adds the record.
func (c *Correlator) slide(e *episode, r *record, cl claim) {
	if e.Window == nil {
		e.Window = newWindow(e.rule)
	}
	w, within, at := e.Window, int64(e.rule.Within), r.Time
	if r.Undated {
		at = 0
	}
	if e.rule.Absences && w.Since == 0 && !cl.Awaited {
		w.Since = c.startOfWait(e, r, at)
	}
	for i := range w.Tallies {
		if at != 0 && !w.Overdue {
			w.Tallies[i].expire(e.Heard - within)
		}
	}
	t := &w.Tallies[cl.Index]
	t.add(at, c.sequence, within)
	for _, name := range cl.Distinct {
		value := cl.match.Value(name)
		switch {
		case value != "":
		case name == "alloc":
			value = r.place.Alloc
		case name == "task":
			value = r.place.Task
		case name == "node":
			value = r.place.Node.key()
		}
		t.addValue(name, value, at)
	}
}

// startOfWait is when an absence begins to count, or 0. A late record may have been answered already, and else gets its whole window.
func (c *Correlator) startOfWait(e *episode, r *record, at int64) int64 {
	if !c.options.Live || at == 0 {
		return at
	}
	for _, signal := range e.rule.Signals {
		if m, known := c.recall(signal.Condition, e.Key.scope, r); signal.Awaited && known && m.Time > at {
			return 0
		}
	}
	return max(at, c.watermark)
}

func newWindow(rule *patterns.Rule) *window {
	w := &window{Tallies: make([]tally, len(rule.Signals))}
	for i, signal := range rule.Signals {
		w.Tallies[i].Name = signal.Name
	}
	return w
}
