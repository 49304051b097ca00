package consume

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	// saveEvery bounds what a successor must replay. With alerts waiting it is saveSpacing.
	saveEvery   = 10 * time.Second
	saveSpacing = 500 * time.Millisecond
	// savePatience is how long alerts wait for a state topic that takes no writes.
	savePatience = 30 * time.Second
)

// A store keeps the snapshots of one partition of the signals topic in the state topic.
type store struct {
	*Member
	signals, state kafka.Partition

	slot  int // of the latest whole snapshot
	parts map[string][]byte
	// rested is the earliest time for another try, and due the latest.
	rested, due time.Time
	// urgent is set while alerts wait for a snapshot, as they have since waiting.
	urgent  bool
	waiting time.Time
}

func (s *store) hurry(now time.Time) {
	if !s.urgent {
		s.urgent, s.waiting = true, now
	}
}

func (s *store) isDue(now time.Time) bool {
	return now.After(s.due) || s.urgent && now.After(s.rested)
}

// tried spaces saves out, so that a large state takes a fifth of the time at most.
func (s *store) tried(began time.Time) {
	now := time.Now()
	s.rested, s.due = now.Add(max(saveSpacing, 4*now.Sub(began))), now.Add(saveEvery)
}

func (s *store) isOverdue(now time.Time) bool { return s.urgent && now.Sub(s.waiting) >= savePatience }

// save completes the snapshot with the parts that changed and those that did not.
func (s *store) save(ctx context.Context, snapshot wire.Snapshot, changed map[string][]byte) error {
	maps.Copy(s.parts, changed)
	snapshot.Slot, snapshot.Parts = (s.slot+1)%2, s.parts
	record, err := snapshot.Encode()
	if err == nil {
		err = s.Member.state.write(ctx, s.state, fmt.Sprintf("%d/%d", s.signals.ID, snapshot.Slot), record)
	}
	if err != nil {
		return fmt.Errorf("save a snapshot: %w", err)
	}
	s.slot, s.urgent = snapshot.Slot, false
	s.metrics.saved(s.signals.ID, len(record))
	return nil
}

// load returns the latest snapshot whose parts restore takes, or else an empty one.
// It reads back from the topic's end, since compaction may be far behind.
func (s *store) load(ctx context.Context, restore func(parts map[string][]byte) error) (*wire.Snapshot, error) {
	start, end, err := s.client.Bounds(ctx, s.state)
	if err != nil {
		return nil, err
	}
	for span, from := int64(4), end; from > start; span *= 4 {
		from = max(start, end-span)
		records, err := s.latestRecords(ctx, from)
		if err != nil {
			return nil, err
		}
		for _, record := range slices.Backward(records) {
			snapshot, err := s.open(record, restore)
			if err == nil {
				return snapshot, nil
			}
			s.options.Log.Error().Err(err).Str("topic", s.state.Topic).Msg("a snapshot is corrupt, so an earlier one is used, or else all signals are read again")
		}
	}
	s.parts = map[string][]byte{}
	return &wire.Snapshot{Offset: kafka.Oldest, Progress: wire.Progress{Inputs: map[string]*wire.Input{}}}, restore(nil)
}

func (s *store) open(record []byte, restore func(map[string][]byte) error) (*wire.Snapshot, error) {
	snapshot, err := wire.DecodeSnapshot(record)
	if err != nil {
		return nil, err
	}
	s.slot, s.parts = snapshot.Slot, snapshot.Parts
	return snapshot, restore(snapshot.Parts)
}

// latestRecords returns the last few whole snapshots from an offset on.
func (s *store) latestRecords(ctx context.Context, from int64) (records [][]byte, err error) {
	const kept = 3
	var joiner wire.Joiner
	var newer error
	reader, prefix := kafka.Reader{Client: s.client, Partition: s.state, Offset: from}, fmt.Appendf(nil, "%d/", s.signals.ID)
	for progress := (kafka.Progress{}); !progress.CaughtUp && err == nil; {
		progress, err = reader.Read(ctx, func(m *kafka.Message) {
			if !bytes.HasPrefix(m.Key, prefix) {
				return
			}
			if record, err := joiner.Add(m, time.Time{}); errors.Is(err, wire.ErrNewer) {
				newer = fmt.Errorf("cannot read the snapshot in %s: %w", s.state, err)
			} else if record != nil {
				newer, records = nil, append(records[max(0, len(records)+1-kept):], bytes.Clone(record))
			}
		})
	}
	return records, errors.Join(err, newer)
}
