package kafka

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/segmentio/kafka-go/protocol"
)

const (
	// maxUnpacked bounds what one compressed batch may expand to.
	maxUnpacked = 64 << 20
	magicAt     = 16
	checkedFrom = 21
	// appendTime is the attribute of a batch whose messages all have the broker's time.
	appendTime = 1 << 3
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	unpacked   = sync.Pool{New: func() any { return new(bytes.Buffer) }}

	errChecksum = errors.New("its checksum is wrong")
)

// A batch is Kafka's unit of writing, compressing and checking.
type batch struct {
	raw []byte
	// The offsets that it was written with, which compaction leaves as they are.
	first, last int64
	legacy      bool // it has a format from before Kafka 0.11

	attributes       protocol.Attributes
	stamp, lastStamp int64
	producer         int64
	count            int32
	records          []byte
}

// cutBatch splits off the first batch. It returns nil if that is not whole, as the last of an answer can be.
func cutBatch(data []byte) (raw, rest []byte) {
	c := cursor{data: data}
	c.take(8)
	size := 12 + int(c.int32())
	if size <= magicAt || size > len(data) {
		return nil, nil
	}
	return data[:size], data[size:]
}

// readBatch sets last only if the batch is sound.
func readBatch(raw []byte) (batch, error) {
	c := cursor{data: raw}
	b := batch{raw: raw, first: c.int64(), legacy: raw[magicAt] < 2}
	if b.last = b.first; b.legacy {
		return b, nil
	}
	c.take(magicAt + 1 - 8)
	if sum := uint32(c.int32()); c.short || sum != crc32.Checksum(raw[checkedFrom:], castagnoli) {
		return b, errChecksum
	}
	b.attributes = protocol.Attributes(c.int16())
	b.last += int64(max(0, c.int32()))
	b.stamp, b.lastStamp, b.producer = c.int64(), c.int64(), c.int64()
	c.take(2 + 4) // the producer's epoch and sequence
	b.count, b.records = c.int32(), c.data
	return b, nil
}

// each reads the messages into m, one after the other.
func (b *batch) each(m *Message, visit func()) error {
	if b.legacy {
		return b.eachLegacy(m, visit)
	}
	c := cursor{data: b.records}
	if b.attributes.Compression() != 0 && b.count > 0 {
		buffer := unpacked.Get().(*bytes.Buffer)
		defer unpacked.Put(buffer)
		if err := b.unpack(buffer); err != nil {
			return err
		}
		c.data = buffer.Bytes()
	}
	for range b.count {
		record := cursor{data: c.bytes()}
		record.take(1) // attributes
		m.Stamp, m.Offset = b.stamp+record.varint(), b.first+record.varint()
		m.Key, m.Value = record.bytes(), record.bytes()
		readHeaders(m, &record)
		if record.short || m.Offset < b.first || m.Offset > b.last {
			return errors.New("a message in it is malformed")
		}
		if b.attributes&appendTime != 0 {
			m.Stamp = b.lastStamp
		}
		visit()
	}
	return nil
}

// readHeaders keeps the names of the message before where they are the same, as they nearly always are.
func readHeaders(m *Message, record *cursor) {
	before := m.Headers
	m.Headers = m.Headers[:0]
	for i, n := 0, record.varint(); int64(i) < n && !record.short; i++ {
		name, value := record.bytes(), record.bytes()
		if i < len(before) && before[i].Key == string(name) {
			m.Headers = append(m.Headers, Header{Key: before[i].Key, Value: value})
		} else {
			m.Headers = append(m.Headers, Header{Key: string(name), Value: value})
		}
	}
}

func (b *batch) unpack(into *bytes.Buffer) error {
	codec := b.attributes.Compression().Codec()
	if codec == nil {
		return fmt.Errorf("its compression %d is unknown", b.attributes.Compression())
	}
	reader := codec.NewReader(bytes.NewReader(b.records))
	defer reader.Close()
	into.Reset()
	if _, err := into.ReadFrom(io.LimitReader(reader, maxUnpacked+1)); err != nil {
		return fmt.Errorf("unpack its %s: %w", codec.Name(), err)
	}
	if into.Len() > maxUnpacked {
		return fmt.Errorf("it expands to more than the limit of %d MiB", maxUnpacked>>20)
	}
	return nil
}

// eachLegacy leaves the old formats to kafka-go.
func (b *batch) eachLegacy(m *Message, visit func()) error {
	var set protocol.RecordSet
	if _, err := set.ReadFrom(bytes.NewBuffer(append(binary.BigEndian.AppendUint32(nil, uint32(len(b.raw))), b.raw...))); err != nil || set.Records == nil {
		return err
	}
	for {
		record, err := set.Records.ReadRecord()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		key, keyErr := protocol.ReadAll(record.Key)
		value, valueErr := protocol.ReadAll(record.Value)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return err
		}
		*m = Message{Offset: record.Offset, Stamp: record.Time.UnixMilli(), Key: key, Value: value}
		visit()
	}
}
