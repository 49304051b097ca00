package consume

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const (
	// blockSize fits a core's cache.
	blockSize = 256 << 10
	maxLabel  = 256
)

// A window holds the messages that are read but not yet matched. It joins them into blocks, one for each writer
// that their labels name, because one scan of a block costs far less than one for each message, and because
// a record of several lines can come as several messages.
type window struct {
	partition kafka.Partition
	labels    config.KafkaLabels
	streams   map[writerName]*stream
	latest    *stream
	size      int
	cutLines  int64
	offsets   []int64 // scratch
}

type writerName struct{ host, cluster string }

type stream struct {
	writerName
	data  []byte
	spans []span
}

// A span is one message's lines in a stream.
type span struct {
	offset, stamp int64
	end           int
}

// A matched block has offsets for line numbers.
type matched struct {
	*pipeline.Batch
	spans []span
}

func label(m *kafka.Message, from string) []byte {
	value := m.Key
	if from != config.FromKey {
		if len(m.Headers) == 0 || from == "" {
			return nil
		}
		value = m.Header(strings.TrimPrefix(from, config.FromHeader))
	}
	return value[:min(len(value), maxLabel)]
}

// add returns why the message could not be decoded, or not all of it.
func (w *window) add(m *kafka.Message) error {
	s := w.streamOf(label(m, w.labels.Host), label(m, w.labels.Cluster))
	start := len(s.data)
	data, err := appendLines(s.data, m.Value)
	data, cut := cutLongLines(data, start)
	if len(data) > start {
		s.data, s.spans = data, append(s.spans, span{m.Offset, m.Stamp, len(data)})
		w.size, w.cutLines = w.size+len(data)-start, w.cutLines+cut
	}
	return err
}

func (w *window) streamOf(host, cluster []byte) *stream {
	if s := w.latest; s != nil && s.host == string(host) && s.cluster == string(cluster) {
		return s
	}
	name := writerName{string(host), string(cluster)}
	if w.latest = w.streams[name]; w.latest == nil {
		w.latest = &stream{writerName: name}
		w.streams[name] = w.latest
	}
	return w.latest
}

// settled returns the offset of the first message whose record a later one may continue, or next if there is none.
// Only the latest writer is looked at: the lines of one record are sent together.
func (w *window) settled(next int64) int64 {
	s := w.latest
	if s == nil || len(s.spans) == 0 {
		return next
	}
	whole := parse.WholeRecords(s.data)
	return s.spans[sort.Search(len(s.spans)-1, func(i int) bool { return s.spans[i].end > whole })].offset
}

// match takes the messages before an offset out of the window. Each block holds only until visit returns.
func (w *window) match(before int64, matcher *pipeline.Matcher, visit func(matched)) {
	for name, s := range w.streams {
		if n := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].offset >= before }); n > 0 {
			spans, data := s.spans[:n], s.data[:s.spans[n-1].end]
			batch := matcher.MatchBriefly(parse.Block{Origin: w.originOf(s), Data: data, FirstLine: 1})
			batch.Renumber(w.offsetsOfLines(data, spans, batch.Lines))
			visit(matched{batch, spans})
			s.drop(n)
			w.size -= len(data)
		}
		if len(s.spans) == 0 && (s != w.latest || cap(s.data) > 4*blockSize) {
			delete(w.streams, name)
		}
	}
	if w.latest != nil && w.streams[w.latest.writerName] == nil {
		w.latest = nil
	}
}

// originOf makes all partitions of a topic one log, so that lines which name no host share one node.
func (w *window) originOf(s *stream) ingest.Origin {
	origin := ingest.Origin{Name: w.partition.String(), Series: w.partition.Topic, Host: s.host, Cluster: s.cluster, Written: time.Now()}
	if stamp := s.spans[0].stamp; stamp > 0 {
		origin.Written = time.UnixMilli(stamp)
	}
	return origin
}

func (s *stream) drop(n int) {
	size := s.spans[n-1].end
	s.data, s.spans = slices.Delete(s.data, 0, size), slices.Delete(s.spans, 0, n)
	for i := range s.spans {
		s.spans[i].end -= size
	}
}

// offsetsOfLines gives each of a block's lines the offset of its message.
func (w *window) offsetsOfLines(data []byte, spans []span, lines int64) []int64 {
	w.offsets = w.offsets[:0]
	start := 0
	for _, s := range spans {
		n := 1
		if lines != int64(len(spans)) {
			n, start = bytes.Count(data[start:s.end], []byte("\n")), s.end
		}
		for range n {
			w.offsets = append(w.offsets, s.offset)
		}
	}
	return w.offsets
}
