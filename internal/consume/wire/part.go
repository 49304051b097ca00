// Package wire is the format of what the members of a consumer group write for each other.
// Members of different releases read it, so within a format keys may be added, but never changed or removed.
//
// A record is one zstd frame: a line of JSON, and then columns of bytes, each after its length.
// One that is too large for its topic is cut into several messages.
package wire

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	format       = 1
	formatHeader = "allocwatch-format"
	partHeader   = "allocwatch-part"
	maxUnpacked  = 1 << 30
)

// ErrNewer is for a record that a later release wrote in a format that this one does not know.
var ErrNewer = errors.New("a later release of allocwatch wrote it; upgrade this member")

// With these options the constructors cannot fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithAllLitEntropyCompression(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxUnpacked))
		return d
	})
)

func pack(head any, columns []*column) ([]byte, error) {
	text, err := json.Marshal(head)
	size := 1
	for _, c := range columns {
		size += binary.MaxVarintLen64 + len(c.data)
	}
	all := column{data: append(slices.Grow(text, size), '\n')}
	for _, c := range columns {
		all.putBytes(c.data)
	}
	return encoder().EncodeAll(all.data, nil), err
}

// unpack returns the columns, to be read one by one.
func unpack(record []byte, head any) (*column, error) {
	data, err := decoder().DecodeAll(record, nil)
	if err != nil {
		return nil, err
	}
	text, rest, _ := bytes.Cut(data, []byte("\n"))
	return &column{data: rest}, json.Unmarshal(text, head)
}

// Split cuts an encoded record into messages whose values have at most size bytes. They must be written in order.
func Split(record []byte, size int) []kafka.Message {
	var messages []kafka.Message
	id, count := rand.Text(), (len(record)+size-1)/size
	for value := range slices.Chunk(record, size) {
		headers := []kafka.Header{{Key: formatHeader, Value: []byte(strconv.Itoa(format))}}
		if count > 1 {
			headers = append(headers, kafka.Header{Key: partHeader, Value: fmt.Appendf(nil, "%s %d %d", id, len(messages), count)})
		}
		messages = append(messages, kafka.Message{Value: value, Headers: headers})
	}
	return messages
}

// Joiner undoes Split. The messages of several writers may be mixed, and a writer may die half way.
type Joiner struct {
	open map[string]*partial
}

type partial struct {
	offset int64 // of its first part
	parts  int
	data   []byte
	grown  time.Time
}

// Add returns the record that the message completes, or nil. The record may point into the message.
func (j *Joiner) Add(m *kafka.Message, now time.Time) ([]byte, error) {
	switch n, err := strconv.Atoi(string(m.Header(formatHeader))); {
	case err != nil || n < 1:
		return nil, errors.New("allocwatch did not write it")
	case n > format:
		return nil, fmt.Errorf("it has format %d: %w", n, ErrNewer)
	case m.Header(partHeader) == nil:
		return m.Value, nil
	}
	var id string
	var index, count int
	if _, err := fmt.Sscanf(string(m.Header(partHeader)), "%s %d %d", &id, &index, &count); err != nil {
		return nil, fmt.Errorf("its header %s is malformed", partHeader)
	}
	if j.open == nil {
		j.open = map[string]*partial{}
	}
	if index == 0 {
		j.open[id] = &partial{offset: m.Offset}
	}
	p := j.open[id]
	if p == nil || p.parts != index { // reading began in the middle of the record
		return nil, nil
	}
	p.parts, p.data, p.grown = p.parts+1, append(p.data, m.Value...), now
	if p.parts < count {
		return nil, nil
	}
	delete(j.open, id)
	return p.data, nil
}

// Abandon forgets the records that have not grown since the given time.
func (j *Joiner) Abandon(since time.Time) {
	for id, p := range j.open {
		if p.grown.Before(since) {
			delete(j.open, id)
		}
	}
}

// Resume returns where a new Joiner must start reading, to miss no record that this one could complete from next on.
func (j *Joiner) Resume(next int64) int64 {
	for _, p := range j.open {
		next = min(next, p.offset)
	}
	return next
}
