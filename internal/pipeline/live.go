package pipeline

import (
	"maps"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

// What a daemon's report lists of its past.
const (
	liveSources  = 1000
	liveSkips    = 100
	liveActivity = 6 * time.Hour
)

// Watermark is the latest time given to Advance, or zero.
func (e *Engine) Watermark() time.Time {
	if e.watermark == 0 {
		return time.Time{}
	}
	return time.Unix(0, e.watermark)
}

// Trim forgets all but the newest logs, gaps and activity, so that a report of endless input stays about the present.
func (e *Engine) Trim() {
	l := &e.ledger
	l.skipped = slices.Delete(l.skipped, 0, max(len(l.skipped)-liveSkips, 0))
	oldest := e.Watermark().Add(-liveActivity).Unix()
	maps.DeleteFunc(e.activity.ticks, func(start int64, _ Tick) bool { return start < oldest })
	if len(l.sources) <= liveSources {
		return
	}
	// A task's log may have no times, but the later that it was first met, the newer it is.
	slices.Reverse(l.sources)
	slices.SortStableFunc(l.sources, func(a, b report.Source) int { return b.Last.Compare(a.Last) })
	byName, dropped := map[string]int{}, map[int]int64{}
	l.sources = slices.Clone(l.sources[:liveSources])
	slices.Reverse(l.sources)
	for i, s := range l.sources {
		if byName[s.Name] = i; l.dropped[l.byName[s.Name]] > 0 {
			dropped[i] = l.dropped[l.byName[s.Name]]
		}
	}
	l.byName, l.dropped, l.unlisted = byName, dropped, ""
}
