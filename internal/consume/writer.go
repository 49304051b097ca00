package consume

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	// largestPart is half of Kafka's default limit on a message.
	largestPart  = 512 << 10
	smallestPart = 1 << 10
)

// A writer writes records of any size to one topic, whose limit on messages it learns from refusals. Goroutines may share it.
type writer struct {
	client   *kafka.Client
	partSize atomic.Int64
}

func newWriter(client *kafka.Client) *writer {
	w := &writer{client: client}
	w.partSize.Store(largestPart)
	return w
}

// write gives each message the key prefix/index, or no key if the prefix is empty. After an error, call it again for the whole record.
func (w *writer) write(ctx context.Context, p kafka.Partition, keyPrefix string, record []byte) error {
	for {
		size := min(int(w.partSize.Load()), len(record))
		err := w.writeParts(ctx, p, keyPrefix, wire.Split(record, size))
		if !errors.Is(err, kafka.ErrTooLarge) || size <= smallestPart {
			return err
		}
		w.partSize.Store(int64(max(size/2, smallestPart)))
	}
}

func (w *writer) writeParts(ctx context.Context, p kafka.Partition, keyPrefix string, parts []kafka.Message) error {
	for i, part := range parts {
		if keyPrefix != "" {
			part.Key = fmt.Appendf(nil, "%s/%d", keyPrefix, i)
		}
		if err := w.client.Produce(ctx, p, part); err != nil {
			return err
		}
	}
	return nil
}
