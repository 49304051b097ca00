package kafka

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kversion"

	"github.com/allocwatch/allocwatch/internal/kafkatest"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

var logs = Partition{"logs", 0}

func connect(t *testing.T, config Config, topics ...string) *Client {
	t.Helper()
	client, err := NewClient(config, append(topics, "logs")...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func readerOf(t *testing.T, brokers []string) *Reader {
	return &Reader{Client: connect(t, Config{Brokers: brokers}), Partition: logs, Offset: Oldest, MaxWait: 10 * time.Millisecond}
}

// drain reads to the end, through errors, and gives each message as offset:value.
func drain(t *testing.T, r *Reader) (got string, gaps []Gap) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	var messages []string
	for {
		progress, err := r.Read(ctx, func(m *Message) { messages = append(messages, fmt.Sprintf("%d:%s", m.Offset, m.Value)) })
		if gaps = append(gaps, progress.Gaps...); progress.CaughtUp {
			return strings.Join(messages, " "), gaps
		}
		if ctx.Err() != nil || err != nil && !pause(ctx, 50*time.Millisecond) {
			t.Fatalf("stuck at offset %d after %q: %v", r.Offset, messages, err)
		}
	}
}

func expect(t *testing.T, r *Reader, want string, lost ...int64) {
	t.Helper()
	got, gaps := drain(t, r)
	if got != want || !slices.EqualFunc(gaps, lost, func(g Gap, n int64) bool { return g.Messages == n }) {
		t.Errorf("read %q with gaps %v, want %q with gaps of %v", got, gaps, want, lost)
	}
}

func TestReadsEveryCompression(t *testing.T) {
	brokers := kafkatest.Start(t, kfake.SeedTopics(1, "logs")).ListenAddrs()
	r, value := readerOf(t, brokers), strings.Repeat("compressible ", 40)
	for i, codec := range []kgo.CompressionCodec{kgo.NoCompression(), kgo.GzipCompression(), kgo.SnappyCompression(), kgo.Lz4Compression(), kgo.ZstdCompression()} {
		kafkatest.Connect(t, brokers, kgo.ProducerBatchCompression(codec)).SendLines("logs", 0, value+"a", value+"b")
		expect(t, r, fmt.Sprintf("%d:%sa %d:%sb", 2*i, value, 2*i+1, value))
	}
}

// Vector and Fluent Bit write through librdkafka, which frames some codecs in its own way.
func TestReadsWhatLibrdkafkaCompresses(t *testing.T) {
	kcat, brokers := testtool.Need(t, "kcat", "kafkacat"), kafkatest.StartLibrdkafka(t)
	r, value := readerOf(t, brokers), strings.Repeat("compressible ", 40)
	for i, codec := range []string{"gzip", "snappy", "lz4", "zstd"} {
		shipper := exec.CommandContext(t.Context(), kcat, "-b", brokers[0], "-P", "-t", "logs", "-p", "0", "-X", "compression.codec="+codec, "-X", "message.timeout.ms=20000")
		shipper.Stdin = strings.NewReader(value + "\n")
		if out, err := shipper.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		answer, err := r.Client.fetch(t.Context(), logs, int64(i), 1, time.Second)
		if err != nil {
			t.Fatal(err)
		}
		if b, err := readBatch(answer.batches); err != nil || b.attributes.Compression().String() != codec {
			t.Errorf("kcat wrote %s for %s (%v)", b.attributes, codec, err)
		}
		expect(t, r, fmt.Sprintf("%d:%s", i, value))
	}
}

func TestReadsKeysHeadersAndTimesInEveryFetchVersion(t *testing.T) {
	for name, versions := range map[string]*kversion.Versions{"0.11": kversion.V0_11_0(), "1.1": kversion.V1_1_0(), "current": kversion.Stable()} {
		brokers := kafkatest.Start(t, kfake.SeedTopics(1, "logs"), kfake.MaxVersions(versions)).ListenAddrs()
		kafkatest.Connect(t, brokers).Send(
			&kgo.Record{Topic: "logs", Key: []byte("k"), Timestamp: time.UnixMilli(5000), Headers: []kgo.RecordHeader{{Key: "host", Value: []byte("a")}}},
			&kgo.Record{Topic: "logs", Timestamp: time.UnixMilli(4000), Headers: []kgo.RecordHeader{{Key: "unit", Value: []byte("u")}, {Key: "host", Value: []byte("b")}}},
			&kgo.Record{Topic: "logs", Timestamp: time.UnixMilli(6000)})
		r, got := readerOf(t, brokers), ""
		for r.Offset < 3 {
			if _, err := r.Read(t.Context(), func(m *Message) { got += fmt.Sprintf("%s/%s/%d ", m.Key, m.Header("host"), m.Stamp) }); err != nil {
				t.Fatal(name, err)
			}
		}
		if want := "k/a/5000 /b/4000 //6000 "; got != want {
			t.Errorf("Kafka %s: got %q, want %q", name, got, want)
		}
	}
}

func TestLeavesOutAbortedTransactionsAndMarkers(t *testing.T) {
	brokers := kafkatest.Start(t, kfake.SeedTopics(1, "logs")).ListenAddrs()
	plain, shipper, r := kafkatest.Connect(t, brokers), kafkatest.Connect(t, brokers, kgo.TransactionalID("shipper")), readerOf(t, brokers)
	for _, end := range []kgo.TransactionEndTry{kgo.TryAbort, kgo.TryCommit, kgo.TryAbort} {
		if err := shipper.BeginTransaction(); err != nil {
			t.Fatal(err)
		}
		shipper.SendLines("logs", 0, fmt.Sprint(end))
		plain.SendLines("logs", 0, "plain")
		if err := shipper.EndTransaction(t.Context(), end); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, r, "1:plain 3:true 4:plain 7:plain")
	if r.Offset != 9 {
		t.Errorf("stopped at offset %d, before the last marker", r.Offset)
	}
}

func TestReportsRetentionAndANewTopicAsGaps(t *testing.T) {
	cluster := kafkatest.Start(t, kfake.SeedTopics(1, "logs"))
	peer, r := kafkatest.Connect(t, cluster.ListenAddrs()), readerOf(t, cluster.ListenAddrs())
	peer.SendLines("logs", 0, "a")
	expect(t, r, "0:a")
	peer.SendLines("logs", 0, "b", "c", "d")
	if err := cluster.DeleteRecords("logs", 0, 3); err != nil {
		t.Fatal(err)
	}
	expect(t, r, "3:d", 2)
	r.Offset = 50
	expect(t, r, "3:d", 0)
}

func TestFollowsAMovedLeader(t *testing.T) {
	cluster := kafkatest.Start(t, kfake.NumBrokers(2), kfake.SeedTopics(1, "logs"))
	peer, r := kafkatest.Connect(t, cluster.ListenAddrs()), readerOf(t, cluster.ListenAddrs())
	peer.SendLines("logs", 0, "a")
	expect(t, r, "0:a")
	if err := cluster.MoveTopicPartition("logs", 0, 1-cluster.LeaderFor("logs", 0)); err != nil {
		t.Fatal(err)
	}
	peer.SendLines("logs", 0, "b")
	expect(t, r, "1:b")
}

func TestPassesWhatCompactionRemoved(t *testing.T) {
	cluster := kafkatest.Start(t)
	if err := cluster.CreateTopic("logs", 1, map[string]string{"cleanup.policy": "compact"}); err != nil {
		t.Fatal(err)
	}
	peer, r := kafkatest.Connect(t, cluster.ListenAddrs()), readerOf(t, cluster.ListenAddrs())
	keyed := func(key string) *kgo.Record { return &kgo.Record{Topic: "logs", Key: []byte(key), Value: []byte(key)} }
	peer.Send(keyed("a"), keyed("b"), keyed("b"))
	peer.Send(keyed("b"))
	peer.Send(keyed("c"))
	cluster.Compact()
	r.Offset = 1
	expect(t, r, "3:b 4:c")
}

// encodeBatch gives the values consecutive offsets, in one of Kafka's formats.
func encodeBatch(t testing.TB, version int8, first int64, values ...string) []byte {
	var records []kafkago.Record
	for _, value := range values {
		records = append(records, kafkago.Record{Value: kafkago.NewBytes([]byte(value))})
	}
	var out bytes.Buffer
	if _, err := (&protocol.RecordSet{Version: version, Records: kafkago.NewRecordReader(records...)}).WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	raw := out.Bytes()[4:]
	binary.BigEndian.PutUint64(raw, uint64(first))
	return raw
}

func TestACorruptBatchCostsOnlyItself(t *testing.T) {
	bad := encodeBatch(t, 2, 1, "b", "c", "d")
	bad[len(bad)-2] ^= 1
	batches := [][]byte{encodeBatch(t, 1, 0, "old format"), bad, encodeBatch(t, 2, 4, "e")}
	var r Reader
	var got []string
	var gaps []Gap
	for range 20 { // one batch an answer, and the start of the next
		holder := []int{0, 1, 1, 1, 2, 2}[r.Offset]
		answer := &fetched{end: 5, stable: 5, batches: slices.Concat(batches[holder], batches[2][:20])}
		gaps = append(gaps, r.deliver(answer, func(m *Message) { got = append(got, string(m.Value)) }).Gaps...)
	}
	if !slices.Equal(got, []string{"old format", "e"}) || r.Offset != 5 || len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "offset 1 is corrupt") {
		t.Errorf("read %q up to offset %d, with gaps %v", got, r.Offset, gaps)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(encodeBatch(f, 2, 0, "a", "b")[61:], int32(2), int16(0))
	f.Add([]byte("\x1f\x8b\x08\x00"), int32(1), int16(1))
	f.Fuzz(func(t *testing.T, data []byte, count int32, attributes int16) {
		_ = new(fetched).decode(data, 11)
		var m Message
		b := batch{last: 100, count: count, attributes: protocol.Attributes(attributes), records: data}
		_ = b.each(&m, func() {
			if m.Offset < 0 || m.Offset > 100 {
				t.Errorf("offset %d is outside the batch", m.Offset)
			}
		})
	})
}
