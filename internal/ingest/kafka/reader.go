package kafka

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	kafkago "github.com/segmentio/kafka-go"
)

// Oldest is the offset of a partition's oldest message, whichever that is.
const Oldest = kafkago.FirstOffset

// corruptTries is how often a batch with a wrong checksum is fetched, in case it was damaged on the way.
const corruptTries = 3

// Reader reads the committed messages of one partition. It is for one goroutine.
type Reader struct {
	Client    *Client
	Partition Partition
	// Offset is where the next Read starts.
	Offset int64
	// A Read waits up to MaxWait for MinBytes.
	MinBytes int
	MaxWait  time.Duration

	message Message
	tries   int
}

// Progress is what a Read learned.
type Progress struct {
	// End is the offset that the partition's next message will have.
	End int64
	// CaughtUp means that there was no more to read.
	CaughtUp bool
	// Rewound means that the partition ended before the reader's offset, so the reader is at its start again.
	Rewound bool
	Gaps    []Gap
}

// Gap is a stretch of a partition that cannot be read.
type Gap struct {
	Messages int64
	Reason   string
}

// Read fetches once, and visits the messages in order. Each holds only until visit returns.
// After an error nothing was visited, and the call can be repeated.
func (r *Reader) Read(ctx context.Context, visit func(*Message)) (Progress, error) {
	if r.Offset < 0 {
		return r.seek(ctx)
	}
	answer, err := r.Client.fetch(ctx, r.Partition, r.Offset, max(r.MinBytes, 1), r.MaxWait)
	if errors.Is(err, kafkago.OffsetOutOfRange) {
		return r.seek(ctx)
	} else if err != nil {
		return Progress{}, r.Client.explain(err, "read %s", r.Partition)
	}
	defer answers.Put(answer)
	return r.deliver(answer, visit), nil
}

// seek moves an offset that is outside the partition to its start.
func (r *Reader) seek(ctx context.Context) (Progress, error) {
	start, end, err := r.Client.Bounds(ctx, r.Partition)
	if err != nil {
		return Progress{}, err
	}
	progress := Progress{End: end, CaughtUp: start == end, Rewound: r.Offset > end}
	switch {
	case r.Offset < 0:
	case r.Offset < start:
		progress.Gaps = []Gap{{start - r.Offset, fmt.Sprintf("offsets %d to %d were deleted by retention before they were read", r.Offset, start-1)}}
	case r.Offset > end:
		progress.Gaps = []Gap{{0, fmt.Sprintf("the partition was truncated or created anew: it ends at offset %d, and had been read up to %d", end, r.Offset)}}
	default:
		return Progress{}, fmt.Errorf("read %s: the broker refuses offset %d, though it has %d to %d", r.Partition, r.Offset, start, end)
	}
	r.Offset = start
	return progress, nil
}

func (r *Reader) deliver(answer *fetched, visit func(*Message)) Progress {
	progress, began := Progress{End: answer.end}, r.Offset
	aborted, corrupt := answer.aborted, false
	for raw, rest := cutBatch(answer.batches); raw != nil; raw, rest = cutBatch(rest) {
		b, err := readBatch(raw)
		if corrupt = corrupt || err != nil; err != nil && b.first >= r.Offset {
			if r.tries++; r.tries < corruptTries {
				return progress
			}
		}
		// A transaction lasts from its first offset to its producer's next marker.
		holds := func(t transaction) bool { return t.producer == b.producer && t.first <= b.last }
		fresh := b.last >= r.Offset
		switch {
		case err != nil || !fresh && !b.attributes.Control():
		case b.attributes.Control():
			aborted = slices.DeleteFunc(aborted, holds)
		case !b.attributes.Transactional() || !slices.ContainsFunc(aborted, holds):
			err = b.each(&r.message, func() {
				if r.message.Offset >= r.Offset {
					r.Offset = r.message.Offset + 1
					visit(&r.message)
				}
			})
		}
		if err != nil && fresh {
			progress.Gaps = append(progress.Gaps, Gap{max(1, b.last+1-r.Offset), fmt.Sprintf("the batch at offset %d is corrupt: %v", b.first, err)})
		}
		if fresh {
			r.Offset, r.tries = max(r.Offset, b.last+1), 0
		}
	}
	// Where a corrupt batch ends is not known, so the reader steps through it.
	if corrupt && r.Offset == began && r.Offset < answer.stable {
		r.Offset++
	}
	r.message = Message{Headers: r.message.Headers}
	progress.CaughtUp = r.Offset >= answer.stable
	return progress
}
