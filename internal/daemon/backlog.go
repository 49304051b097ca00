package daemon

import (
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// causeLag is how long after a symptom's last line its cause can still turn up in a log.
	// A longer group wait raises it, up to longestCauseLag.
	causeLag, longestCauseLag = 2 * time.Minute, 5 * time.Minute
	// stride is short enough to see every incident, which stays active for at least ten minutes, after its causeLag.
	stride = 4 * time.Minute
	// maxStops bounds the work of one Step. Years of logs at once take longer strides.
	maxStops = 2000
)

// backlog is the span of the signals that the watermark has not left behind. Where the watermark leaps, as after
// an outage, incidents would begin and end between two looks. It is led through that span in strides instead.
type backlog struct{ first, last time.Time }

func (b *backlog) add(signals []patterns.Signal) {
	for i := range signals {
		if at := time.Unix(0, signals[i].Time); signals[i].Time != 0 {
			if b.first.IsZero() || at.Before(b.first) {
				b.first = at
			}
			if at.After(b.last) {
				b.last = at
			}
		}
	}
}

// stops lists the watermarks to look at on the way from one to the next. In step with the logs there are none.
func (b *backlog) stops(from, to time.Time) (stops []time.Time) {
	if b.first.IsZero() || to.IsZero() {
		return nil
	}
	end := b.last.Add(2 * stride)
	if to.Sub(b.first) > stride {
		at := b.first
		if from.After(at) { // late lines get one look before time moves on
			at = from
			stops = append(stops, at)
		}
		step := max(stride, end.Sub(at)/maxStops)
		for at = at.Add(step); at.Before(to) && !at.After(end); at = at.Add(step) {
			stops = append(stops, at)
		}
	}
	if to.After(end) {
		*b = backlog{}
	} else if to.After(b.first) {
		b.first = to
	}
	return stops
}
