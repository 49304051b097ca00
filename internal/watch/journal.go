package watch

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
	"github.com/allocwatch/allocwatch/internal/parse"
)

const (
	journalBlock = 256 << 10
	// A record of many lines is many entries. It is taken to be whole after journalSettle of silence, or journalHold in all.
	journalSettle, journalHold = 100 * time.Millisecond, 600 * time.Millisecond
	// The reader does not say when it has caught up. This much silence does.
	journalIdle = time.Second
)

// journalSource gathers entries into blocks of whole records.
type journalSource struct {
	follower journal.Follower
	cursor   string
	// since is when this journal was first followed. It stands in for the cursor if that was never saved.
	since time.Time
	// awaited is set until the follower has found the journal's end, before which it is not safe to call it ready.
	awaited bool

	data    []byte
	entries []entryEnd
	held    time.Time
}

type entryEnd struct {
	offset int
	cursor string
	time   time.Time
}

func newJournalSource(f journal.Follower, hasEntries bool, saved map[string][]byte) *journalSource {
	s := &journalSource{follower: f}
	s.cursor = string(saved[s.key("cursor")])
	if s.cursor == "" && !f.FromStart && s.since.UnmarshalText(saved[s.key("since")]) == nil {
		s.follower.FromStart = true
	}
	s.awaited = hasEntries && s.cursor == "" && !s.follower.FromStart
	return s
}

func (s *journalSource) key(kind string) string { return kind + ":" + s.follower.Dir }

func (s *journalSource) follow(ctx context.Context, out *outlet) error {
	if s.cursor == "" && s.since.IsZero() && !s.follower.FromStart {
		out.send(update{positions: map[string][]byte{s.key("since"): []byte(time.Now().UTC().Format(time.RFC3339Nano))}})
	}
	entries := make(chan journal.Entry, 256)
	var err error
	go func(cursor string) {
		defer close(entries)
		err = s.follower.Run(ctx, cursor, func(e journal.Entry) error {
			if e.Line = bytes.Clone(e.Line); e.Time.Before(s.since) {
				e.Line = nil
			}
			entries <- e
			return nil
		}, func(reason string) { out.send(update{gaps: []string{reason}}) })
	}(s.cursor)

	timer := time.NewTimer(journalIdle)
	defer timer.Stop()
	for {
		select {
		case e, open := <-entries:
			if !open {
				s.flush(out, len(s.data))
				return err
			}
			s.add(e, out)
			timer.Reset(journalSettle)
		case <-timer.C:
			if len(entries) == 0 && !s.awaited {
				s.flush(out, len(s.data))
				out.report(progress{readUpTo: time.Now().Add(-journalSettle)})
			}
			timer.Reset(journalIdle)
		}
	}
}

func (s *journalSource) add(e journal.Entry, out *outlet) {
	if s.awaited = false; len(s.entries) == 0 {
		s.held = time.Now()
	}
	if len(e.Line) > 0 {
		s.data = append(append(s.data, e.Line...), '\n')
	}
	s.entries = append(s.entries, entryEnd{len(s.data), e.Cursor, e.Time})
	if len(s.data) < journalBlock && time.Since(s.held) < journalHold {
		return
	}
	whole := parse.WholeRecords(s.data)
	if whole == 0 {
		whole = len(s.data)
	}
	last := s.flush(out, whole)
	out.report(progress{readUpTo: last, behind: time.Since(last) > 2*journalIdle})
}

// flush sends the entries in the first length bytes, and returns the time of the last.
func (s *journalSource) flush(out *outlet, length int) time.Time {
	n := len(s.entries)
	for n > 0 && s.entries[n-1].offset > length {
		n--
	}
	if n == 0 {
		return time.Time{}
	}
	last := s.entries[n-1]
	batch := out.match(parse.Block{Origin: ingest.Origin{Name: out.name}, Data: s.data[:last.offset], FirstLine: 1})
	out.send(update{batch: withoutLineNumbers(batch), positions: map[string][]byte{s.key("cursor"): []byte(last.cursor)}})
	s.cursor, s.held = last.cursor, time.Now()
	s.data, s.entries = slices.Delete(s.data, 0, last.offset), slices.Delete(s.entries, 0, n)
	for i := range s.entries {
		s.entries[i].offset -= last.offset
	}
	return last.time
}
