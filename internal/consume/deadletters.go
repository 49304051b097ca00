package consume

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	reasonHeader = "allocwatch-reason"
	sourceHeader = "allocwatch-source"
	// The topic gets deadLetterTime for one write, and after a failure none for deadLetterRest.
	deadLetterTime = 2 * time.Second
	deadLetterRest = 10 * time.Second
	warnEvery      = time.Minute
)

// deadLetters counts the messages that cannot be decoded, and copies them to a topic if there is one.
// It gives up on them before it holds up a partition. Goroutines may share it.
type deadLetters struct {
	client  *kafka.Client
	topic   string
	log     zerolog.Logger
	metrics *metrics

	mu             sync.Mutex
	warned, failed time.Time
}

// add appends a copy of the message for send.
func (d *deadLetters) add(letters []kafka.Message, from kafka.Partition, m *kafka.Message, reason error) []kafka.Message {
	d.metrics.Drop(from.Topic, "undecodable", 1)
	source := fmt.Sprintf("%s:%d", from, m.Offset)
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.warned) >= warnEvery {
		d.warned = time.Now()
		d.log.Warn().Str("source", source).Err(reason).Msg("cannot decode a message; further ones in the next minute are only counted")
	}
	if d.topic == "" {
		return letters
	}
	letter := kafka.Message{Key: bytes.Clone(m.Key), Value: bytes.Clone(m.Value)}
	for _, h := range m.Headers {
		letter.Headers = append(letter.Headers, kafka.Header{Key: h.Key, Value: bytes.Clone(h.Value)})
	}
	letter.Headers = append(letter.Headers, kafka.Header{Key: sourceHeader, Value: []byte(source)}, kafka.Header{Key: reasonHeader, Value: []byte(reason.Error())})
	return append(letters, letter)
}

func (d *deadLetters) send(ctx context.Context, letters []kafka.Message) {
	if len(letters) == 0 {
		return
	}
	d.mu.Lock()
	resting := time.Since(d.failed) < deadLetterRest
	d.mu.Unlock()
	written := 0
	if !resting {
		ctx, cancel := context.WithTimeout(ctx, deadLetterTime)
		defer cancel()
		written = d.write(ctx, letters)
	}
	d.metrics.deadLetters.WithLabelValues("written").Add(float64(written))
	d.metrics.deadLetters.WithLabelValues("dropped").Add(float64(len(letters) - written))
}

// write halves a batch that is too large, down to the letter that is.
func (d *deadLetters) write(ctx context.Context, letters []kafka.Message) (written int) {
	err := d.client.Produce(ctx, kafka.Partition{Topic: d.topic}, letters...)
	switch half := len(letters) / 2; {
	case err == nil:
		return len(letters)
	case errors.Is(err, kafka.ErrTooLarge) && half > 0:
		return d.write(ctx, letters[:half]) + d.write(ctx, letters[half:])
	case !errors.Is(err, kafka.ErrTooLarge):
		d.mu.Lock()
		defer d.mu.Unlock()
		d.failed = time.Now()
	}
	d.log.Error().Err(err).Int("messages", len(letters)).Msg("dead letters are dropped")
	return 0
}
