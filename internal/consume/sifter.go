package consume

import (
	"context"
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const (
	// fetchBytes makes a busy partition's fetches few, and so cheap.
	fetchBytes = 64 << 10
	// A digest goes out this often, or after the next fetch if it may alert.
	heartbeatEvery = time.Second
	// maxDraft is the size at which a digest goes out at once.
	maxDraft = 1 << 20
	// maxHold bounds how long, and maxHeld how much, the window keeps back for lines that may continue a record.
	maxHold = time.Second
	maxHeld = 1 << 20
)

// A sifter is the first stage for one input partition in one generation.
type sifter struct {
	*Member
	reader           kafka.Reader
	signalPartitions int
	commits          *committer

	window   window
	draft    *draft
	rejected []kafka.Message
	messages int64 // since the last digest
	// The window is matched when it reaches limit. Its first message has been in it since held.
	limit      int
	held, sent time.Time
	behind     time.Time // when there last was a backlog
	stamp      int64     // of the latest message
}

func newSifter(m *Member, p kafka.Partition, offset int64, signalPartitions int, commits *committer) *sifter {
	return &sifter{
		Member: m, signalPartitions: signalPartitions, commits: commits, limit: blockSize, draft: newDraft(p, offset),
		reader: kafka.Reader{Client: m.client, Partition: p, Offset: offset, MinBytes: fetchBytes, MaxWait: fetchWait},
		window: window{partition: p, labels: m.config.Labels, streams: map[writerName]*stream{}},
	}
}

// run reads until ctx ends, and may write until writing does. What is left in the window is the next owner's.
func (s *sifter) run(ctx, writing context.Context) {
	for s.retry(ctx, task{s.reader.Partition, "read"}, func() error { return s.read(ctx, writing) }) {
		every := heartbeatEvery
		if s.draft.urgent {
			every = fetchWait
		}
		if time.Since(s.sent) >= every-fetchWait/2 {
			s.send(writing)
		}
	}
	if s.draft.To > s.draft.From {
		s.send(writing)
	}
}

func (s *sifter) read(ctx, writing context.Context) error {
	from := s.reader.Offset
	progress, err := s.reader.Read(ctx, func(m *kafka.Message) { s.take(writing, m) })
	if err != nil {
		return err
	}
	if from < 0 || progress.Rewound {
		// The offsets start anew, and one digest cannot hold both kinds.
		if from >= 0 {
			s.match(from)
			s.send(writing)
		}
		s.draft = newDraft(s.reader.Partition, s.reader.Offset)
	}
	next, now := s.reader.Offset, time.Now()
	if next == from || s.window.size > 0 && now.Sub(s.held) > maxHold && progress.CaughtUp {
		s.match(next)
	} else {
		s.match(s.window.settled(next))
	}
	d := s.draft
	if !progress.CaughtUp || now.UnixMilli()-d.Read > maxHold.Milliseconds() {
		s.behind = now
	}
	// Just after a backlog, what the window keeps back may be old, and the second stage must still wait for it.
	d.End, d.Read = progress.End, now.UnixMilli()
	d.CaughtUp = progress.CaughtUp && (s.window.size == 0 || s.held.After(s.behind))
	for _, gap := range progress.Gaps {
		d.Gaps = append(d.Gaps, gap.Reason)
		s.metrics.gap(d.Topic, gap.Messages)
	}
	s.health.read(s.reader.Partition, lagOf(progress, next, s.stamp, now))
	return nil
}

func (s *sifter) take(writing context.Context, m *kafka.Message) {
	if s.window.size >= s.limit {
		settled := s.window.settled(m.Offset)
		if s.window.size >= blockSize+maxHeld {
			settled = m.Offset
		}
		// One fetch can unpack to any size.
		if s.match(settled); s.draft.size >= maxDraft {
			s.draft.End, s.draft.CaughtUp, s.draft.Read = max(s.draft.End, m.Offset), false, time.Now().UnixMilli()
			s.send(writing)
		}
	}
	if s.window.size == 0 {
		s.held = time.Now()
	}
	s.messages, s.stamp = s.messages+1, m.Stamp
	if err := s.window.add(m); err != nil {
		s.reject(writing, m, err)
	}
}

// match moves the messages before an offset from the window to the draft.
func (s *sifter) match(before int64) {
	if s.window.size > 0 {
		s.matchers.Load().with(func(m *pipeline.Matcher) { s.window.match(before, m, s.draft.add) })
	}
	if before > s.draft.To {
		s.draft.To, s.held = before, time.Now()
	}
	s.limit = s.window.size + blockSize
}

func (s *sifter) reject(writing context.Context, m *kafka.Message, reason error) {
	const maxRejected = 100
	if s.rejected = s.deadLetters.add(s.rejected, s.reader.Partition, m, reason); len(s.rejected) >= maxRejected {
		s.deadLetters.send(writing, s.rejected)
		s.rejected = nil
	}
}

// send returns once the signals topic has the draft, or else writing has ended and nothing more is sent.
func (s *sifter) send(writing context.Context) {
	d, p := s.draft, s.reader.Partition
	s.draft, s.sent = newDraft(p, d.To), time.Now()
	s.draft.End, s.draft.Read = d.End, d.Read
	s.deadLetters.send(writing, s.rejected)
	s.rejected = nil
	if len(s.config.Topics) == 1 {
		d.forgetPrints()
	}
	for id, digest := range d.digests(s.signalPartitions) {
		to := kafka.Partition{Topic: s.config.Signals(), ID: id}
		record, err := digest.Encode()
		if !s.retry(writing, task{p, "write"}, func() error {
			if err != nil {
				return fmt.Errorf("encode the signals of %s: %w", p, err)
			}
			return s.signals.write(writing, to, "", record)
		}) {
			return
		}
		s.metrics.signalBytes.Add(float64(len(record)))
	}
	s.commits.advance(p, d.To)
	s.metrics.sifted(p.Topic, s.messages, &d.Batch, s.window.cutLines)
	s.messages, s.window.cutLines = 0, 0
}
