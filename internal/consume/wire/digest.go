package wire

import (
	"errors"
	"slices"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// Digest is what the first stage found in a stretch of one input partition. With no messages it is a heartbeat.
type Digest struct {
	Topic     string `json:"topic"`
	Partition int    `json:"partition"`
	// From is the stretch's first offset, To the one after its last, and End the one after the partition's last.
	From int64 `json:"from"`
	To   int64 `json:"to"`
	End  int64 `json:"end"`
	// CaughtUp means that there was no more to read.
	CaughtUp bool `json:"caught_up,omitempty"`
	// Read is when it was fetched. FirstStamp and MaxStamp are its messages' own times. All are in milliseconds since 1970.
	Read       int64    `json:"read"`
	FirstStamp int64    `json:"first_stamp,omitempty"`
	MaxStamp   int64    `json:"max_stamp,omitempty"`
	Gaps       []string `json:"gaps,omitempty"`
	// Batch has, in place of each line number, the offset of the line's message.
	Batch pipeline.Batch `json:"batch"`
}

// storedDigest lacks the batch's signals, which are in a table.
type storedDigest struct {
	Digest
	Kinds []kind `json:"kinds,omitempty"`
}

// Source is the input partition.
func (d *Digest) Source() kafka.Partition { return kafka.Partition{Topic: d.Topic, ID: d.Partition} }

// Encode returns the record for Split.
func (d *Digest) Encode() ([]byte, error) {
	table := tabulate(d.Batch.Signals)
	stored := storedDigest{*d, table.kinds}
	stored.Batch.Signals = nil
	return pack(&stored, table.columns())
}

// DecodeDigest undoes Encode. The signals must be bound to rules before use.
func DecodeDigest(record []byte) (*Digest, error) {
	var stored storedDigest
	columns, err := unpack(record, &stored)
	if err != nil {
		return nil, err
	}
	d := &stored.Digest
	if d.Topic == "" || d.To < d.From {
		return nil, errors.New("it is not a digest")
	}
	d.Batch.Templates = slices.DeleteFunc(d.Batch.Templates, func(s *novelty.Sample) bool { return s == nil })
	d.Batch.Signals, err = readTable(stored.Kinds, columns).signals()
	return d, err
}

// DropBefore leaves out what came from the messages before an offset, and returns how many signals that was.
// Signals, facts and examples have their offsets. What is only counted is scaled down.
func (d *Digest) DropBefore(offset int64) (signals int) {
	if offset <= d.From {
		return 0
	}
	b := &d.Batch
	signals = len(b.Signals)
	if offset >= d.To {
		d.From, *b = d.To, pipeline.Batch{Origin: b.Origin}
		return signals
	}
	share := float64(d.To-offset) / float64(d.To-d.From)
	scale := func(n int64) int64 { return int64(float64(n)*share + 0.5) }
	b.Signals = slices.DeleteFunc(b.Signals, func(s patterns.Signal) bool { return s.Line < offset })
	b.Facts = slices.DeleteFunc(b.Facts, func(f parse.Fact) bool { return f.Line < offset })
	b.Templates = slices.DeleteFunc(b.Templates, func(s *novelty.Sample) bool {
		unplaced := s.Count - int64(len(s.Evidence))
		s.Evidence = slices.DeleteFunc(s.Evidence, func(e patterns.Evidence) bool { return e.Line < offset })
		s.Count = int64(len(s.Evidence)) + scale(unplaced)
		return s.Count <= 0
	})
	for i := range b.Activity {
		tick := &b.Activity[i]
		tick.Warnings, tick.Errors = scale(tick.Warnings), scale(tick.Errors)
	}
	d.From, b.Lines, b.Bytes, b.Dropped = offset, scale(b.Lines), scale(b.Bytes), scale(b.Dropped)
	return signals - len(b.Signals)
}
