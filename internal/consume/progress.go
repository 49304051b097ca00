package consume

import (
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	// silence is how long a partition can go without a digest before its reader counts as gone.
	silence = 10 * heartbeatEvery
	// shrunkFor is how long a partition must end below its counted offset before that is taken for a new one.
	shrunkFor    = time.Minute
	marksPerWait = 16
)

// progress follows the input partitions through their digests. It has no clock but theirs, so a replay gives what the first reading gave.
type progress struct {
	wire.Progress
	maxWait time.Duration
}

// admit takes out of the digest what was counted before, and says how many messages and signals that was.
func (p *progress) admit(d *wire.Digest) (messages int64, signals int) {
	name := d.Source().String()
	in := p.Inputs[name]
	if in == nil {
		in = &wire.Input{Next: d.From, Moved: d.Read}
		p.Inputs[name] = in
	}
	switch {
	case d.From >= in.Next:
	case d.FirstStamp > in.Stamp && in.Stamp > 0:
		// A repeat cannot be newer than all that was seen, so the partition was truncated or created anew.
		in.Next = d.From
	case d.CaughtUp && d.End < in.Next && d.Read-in.Moved > shrunkFor.Milliseconds():
		// So it was here, though a message from the future hides it.
		in.Next, in.Stamp, in.Moved = d.End, 0, d.Read
	}
	idle := d.CaughtUp && d.Batch.Last == 0
	if d.To <= in.Next {
		// After a long stop, time must not leap past a message that the reader still holds back.
		idle = d.CaughtUp && d.To >= d.End
	}
	messages = max(0, min(in.Next, d.To)-d.From)
	signals = d.DropBefore(in.Next)
	if d.To > in.Next {
		in.Next, in.Moved, in.Stamp = d.To, d.Read, max(in.Stamp, d.MaxStamp)
	}
	if d.Read >= in.Heard {
		in.Heard, in.CaughtUp = d.Read, d.CaughtUp
	}
	p.keepTime(in, d, idle)
	return messages, signals
}

func (p *progress) keepTime(in *wire.Input, d *wire.Digest, idle bool) {
	const nanos = int64(time.Millisecond)
	last := min(d.Batch.Last, d.Read*nanos) // a host's clock may be ahead
	if p.Front.Log == 0 && last == 0 && len(d.Batch.Signals)+len(d.Batch.Templates) > 0 {
		last = d.Read * nanos // no line has a time
	}
	if last > p.Front.Log {
		p.Front = wire.Mark{Wall: d.Read, Log: last}
	}
	// In an idle partition the logs' time goes on at the pace of the wall clock, however old they are.
	if idle && p.Front.Log > 0 {
		last = max(last, min(d.Read*nanos, p.Front.Log+(d.Read-p.Front.Wall)*nanos))
	}
	in.Reached, p.Now = max(in.Reached, last), max(p.Now, d.Read)

	if n := len(p.Marks); n == 0 || p.Now-p.Marks[n-1].Wall >= p.maxWait.Milliseconds()/marksPerWait {
		fastest := int64(0)
		for _, other := range p.Inputs {
			fastest = max(fastest, other.Reached)
		}
		p.Marks = append(p.Marks, wire.Mark{Wall: p.Now, Log: fastest})
	}
	for len(p.Marks) > 0 && p.Now-p.Marks[0].Wall >= p.maxWait.Milliseconds() {
		p.Floor, p.Marks = max(p.Floor, p.Marks[0].Log), p.Marks[1:]
	}
}

// watermark is the log time up to which every input has been read, or zero. No input holds it for longer than maxWait.
// Those that it has passed with messages unread are returned.
func (p *progress) watermark(expected []string) (at time.Time, passed []string) {
	least, first := int64(0), true
	consider := func(name string, in *wire.Input) {
		if in.Reached < p.Floor && (!in.CaughtUp || p.Now-in.Heard > silence.Milliseconds()) {
			passed = append(passed, name)
		}
		if first || in.Reached < least {
			least, first = in.Reached, false
		}
	}
	for _, name := range expected {
		if in := p.Inputs[name]; in != nil {
			consider(name, in)
		} else {
			consider(name, &wire.Input{})
		}
	}
	// Other members may read topics that this one does not know of.
	for name, in := range p.Inputs {
		if _, known := slices.BinarySearch(expected, name); !known && p.Now-in.Heard <= p.maxWait.Milliseconds() {
			consider(name, in)
		}
	}
	if slices.Sort(passed); max(least, p.Floor) == 0 {
		return time.Time{}, passed
	}
	return time.Unix(0, max(least, p.Floor)), passed
}

// namesOf gives the sorted list that watermark expects.
func namesOf(partitions []kafka.Partition) []string {
	names := make([]string, len(partitions))
	for i, p := range partitions {
		names[i] = p.String()
	}
	slices.Sort(names)
	return slices.Compact(names)
}
