package kafka

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"
)

const (
	// fetchBytes is what a fetch asks for. A broker sends a larger batch all the same.
	fetchBytes = 512 << 10
	// maxResponse is above the 100 MiB that a broker accepts by default.
	maxResponse = 128 << 20
	// readCommitted, and the batch format that needs it, came with Fetch 4 in Kafka 0.11.
	readCommitted, minFetchVersion = 1, 4
)

// A rawFetch goes through kafka-go's connections, but keeps the answer as bytes. kafka-go's decoder would
// unpack all batches at once, allocate for each message, and hide the headers that show aborted and compacted batches.
type rawFetch struct {
	fetch.Request
	version int16
}

// fetched is the answer for one partition.
type fetched struct {
	buffer      []byte
	code        int16
	end, stable int64
	aborted     []transaction
	batches     []byte
}

type transaction struct{ producer, first int64 }

var answers = sync.Pool{New: func() any { return new(fetched) }}

// fetch waits up to wait for minBytes. The answer goes back to answers after use.
func (c *Client) fetch(ctx context.Context, p Partition, offset int64, minBytes int, wait time.Duration) (*fetched, error) {
	ctx, cancel := context.WithTimeout(ctx, wait+requestTimeout)
	defer cancel()
	response, err := c.transport.RoundTrip(ctx, c.api.Addr, &rawFetch{Request: fetch.Request{
		ReplicaID: -1, MaxWaitTime: int32(wait.Milliseconds()), MinBytes: int32(minBytes), MaxBytes: fetchBytes,
		IsolationLevel: readCommitted, SessionEpoch: -1,
		Topics: []fetch.RequestTopic{{Topic: p.Topic, Partitions: []fetch.RequestPartition{{
			Partition: int32(p.ID), CurrentLeaderEpoch: -1, FetchOffset: offset, LogStartOffset: -1, PartitionMaxBytes: fetchBytes,
		}}}},
	}})
	if err != nil {
		return nil, err
	}
	answer := response.(*fetched)
	if answer.code != 0 {
		defer answers.Put(answer)
		return nil, kafkago.Error(answer.code)
	}
	return answer, nil
}

// Required implements protocol.RawExchanger.
func (r *rawFetch) Required(versions map[protocol.ApiKey]int16) bool {
	r.version = versions[protocol.Fetch]
	return true
}

// RawExchange implements protocol.RawExchanger.
func (r *rawFetch) RawExchange(conn io.ReadWriter) (protocol.Message, error) {
	if r.version < minFetchVersion {
		return nil, errors.New("the broker is older than Kafka 0.11")
	}
	if err := protocol.WriteRequest(conn, r.version, 0, clientID, &r.Request); err != nil {
		return nil, err
	}
	var length [4]byte
	if _, err := io.ReadFull(conn, length[:]); err != nil {
		return nil, err
	}
	size := int(binary.BigEndian.Uint32(length[:]) & (1<<31 - 1))
	if size > maxResponse {
		return nil, fmt.Errorf("the broker's answer of %d MiB is over the limit of %d MiB", size>>20, maxResponse>>20)
	}
	answer := answers.Get().(*fetched)
	if cap(answer.buffer) < size {
		answer.buffer = make([]byte, size+size/16)
	}
	if _, err := io.ReadFull(conn, answer.buffer[:size]); err != nil {
		return nil, err
	}
	return answer, answer.decode(answer.buffer[:size], r.version)
}

// ApiKey implements protocol.Message.
func (*fetched) ApiKey() protocol.ApiKey { return protocol.Fetch } //nolint:revive // The name is kafka-go's.

// decode reads versions 4 to 11 of the answer to a request for one partition.
func (f *fetched) decode(data []byte, version int16) error {
	*f = fetched{buffer: f.buffer}
	c := cursor{data: data}
	c.take(4 + 4) // correlation ID, throttle time
	if version >= 7 {
		if f.code = c.int16(); f.code != 0 {
			return nil
		}
		c.take(4) // session
	}
	topics := c.int32()
	c.take(int(c.int16())) // the topic's name
	partitions := c.int32()
	c.take(4) // the partition's ID
	f.code, f.end, f.stable = c.int16(), c.int64(), c.int64()
	if version >= 5 {
		c.take(8) // the log's start
	}
	for n := c.int32(); n > 0 && !c.short; n-- {
		f.aborted = append(f.aborted, transaction{c.int64(), c.int64()})
	}
	if version >= 11 {
		c.take(4) // preferred replica
	}
	f.batches = c.take(int(c.int32()))
	if f.stable < 0 {
		f.stable = f.end
	}
	if topics != 1 || partitions != 1 || c.short {
		return errors.New("the broker's answer lacks the partition, as when a quota throttles this client")
	}
	return nil
}
