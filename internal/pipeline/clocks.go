package pipeline

import (
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

const (
	// clockSlack is how far apart two times can be and still pass for one moment.
	clockSlack = 2 * time.Minute
	// maxSkew is short of any zone's offset, as a zip file's times are in a zone that it does not state.
	maxSkew       = 25 * time.Minute
	widestZone    = 14 * time.Hour
	maxClockNotes = 3
)

// A clock is what can be checked about one source's times.
type clock struct {
	written  time.Time // by the machine that stored the file
	zoneless bool      // its times state no zone, and were read in that of --tz
}

// clockNotes warns of logs whose times cannot be right, since events are joined and ordered by time.
func clockNotes(sources []report.Source, clocks []clock) (notes []string) {
	var zoned report.Source // the span of all logs that state their zone
	for i, s := range sources {
		if !clocks[i].zoneless && !s.First.IsZero() {
			if zoned.First.IsZero() || s.First.Before(zoned.First) {
				zoned.First = s.First
			}
			if s.Last.After(zoned.Last) {
				zoned.Last = s.Last
			}
		}
	}
	for i, s := range sources {
		c := clocks[i]
		ahead, gap := s.Last.Sub(c.written), s.Last.Sub(zoned.Last)
		// Logs that were gathered together end together, so a gap of whole hours is a zone's.
		hours := gap.Round(time.Hour)
		apart := s.First.After(zoned.Last) || s.Last.Before(zoned.First)
		switch {
		case s.Last.IsZero() || len(notes) == maxClockNotes:
		case c.zoneless && apart && hours != 0 && hours.Abs() <= widestZone && (gap-hours).Abs() <= clockSlack:
			notes = append(notes, fmt.Sprintf("The times in %s state no zone, and are %+dh from those of the other logs. If they are of the same period, set --tz to its zone.",
				s.Name, hours/time.Hour))
		case ahead > clockSlack && ahead <= maxSkew:
			notes = append(notes, fmt.Sprintf("The times in %s run %s past the moment when it was saved. Its machine's clock may be ahead, so the order of events across nodes is in doubt.",
				s.Name, ahead.Round(time.Second)))
		case c.zoneless && ahead > maxSkew && ahead <= widestZone:
			notes = append(notes, fmt.Sprintf("The times in %s state no zone, and run %s past the moment when it was saved. Set --tz to its zone.",
				s.Name, ahead.Round(time.Second)))
		}
	}
	return notes
}
