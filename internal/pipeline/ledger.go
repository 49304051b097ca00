package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
)

// maxSources is how many logs a report lists. All are counted.
const maxSources = 10000

// A ledger records what was read, and what was not.
type ledger struct {
	stats    report.Stats
	sources  []report.Source
	clocks   []clock // of each source
	byName   map[string]int
	unlisted string // the last log that found no room
	skipped  []ingest.Skip
	dropped  map[int]int64 // by source
	notes    []string
}

func (l *ledger) add(b *Batch) {
	l.stats.Lines += b.Lines
	l.stats.Bytes += b.Bytes
	i, known := l.byName[b.Origin.Name]
	if !known && b.Origin.Name != l.unlisted {
		l.stats.Files++
	}
	if !known {
		if len(l.sources) == maxSources {
			l.unlisted = b.Origin.Name
			return
		}
		if l.byName == nil {
			l.byName, l.dropped = map[string]int{}, map[int]int64{}
		}
		i, l.byName[b.Origin.Name] = len(l.sources), len(l.sources)
		l.sources = append(l.sources, report.Source{Name: b.Origin.Name, Format: b.Origin.Shape})
		l.clocks = append(l.clocks[:i], clock{written: b.Origin.Written, zoneless: b.Zoneless})
	}
	s := &l.sources[i]
	s.Lines, s.Bytes = s.Lines+b.Lines, s.Bytes+b.Bytes
	s.Format, s.Node = cmp.Or(s.Format, b.Format), cmp.Or(s.Node, b.Origin.Host, b.Host)
	if b.Level != "" && (s.Level == "" || parse.LevelRank(b.Level) < parse.LevelRank(s.Level)) {
		s.Level = b.Level
	}
	for _, at := range [...]int64{b.First, b.Last} {
		if t := time.Unix(0, at).UTC(); at != 0 {
			if s.First.IsZero() || t.Before(s.First) {
				s.First = t
			}
			if t.After(s.Last) {
				s.Last = t
			}
		}
	}
	if b.Dropped > 0 {
		l.dropped[i] += b.Dropped
	}
}

func (l *ledger) start() (start time.Time) {
	for _, s := range l.sources {
		if !s.First.IsZero() && (start.IsZero() || s.First.Before(start)) {
			start = s.First
		}
	}
	return start
}

func (l *ledger) allNotes() []string {
	notes := slices.Clone(l.notes)
	for i, s := range l.sources {
		if n := l.dropped[i]; n > 0 {
			notes = append(notes, fmt.Sprintf("The agent dropped %d lines from %s, because its monitor could not keep up. The agent's own log has them.", n, s.Name))
		}
	}
	if l.unlisted != "" {
		notes = append(notes, fmt.Sprintf("Only the first %d logs are listed as sources. All were read.", maxSources))
	}
	return notes
}

// Skip records input that was not read, for the report.
func (e *Engine) Skip(s ingest.Skip) {
	if len(e.ledger.skipped) < maxSources || s.Failed && len(e.ledger.skipped) < 2*maxSources {
		e.ledger.skipped = append(e.ledger.skipped, s)
	}
}

// Note adds a sentence about what limits the result.
func (e *Engine) Note(note string) {
	if len(e.ledger.notes) < 100 && !slices.Contains(e.ledger.notes, note) {
		e.ledger.notes = append(e.ledger.notes, note)
	}
}
