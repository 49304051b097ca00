package watch

import (
	"context"
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/daemon"
	"github.com/allocwatch/allocwatch/internal/ingest/tail"
	"github.com/allocwatch/allocwatch/internal/parse"
)

// maxClocks bounds the logs whose syslog times are calibrated.
const maxClocks = 1000

// fileSource follows the patterns and the allocation folder together, so that a file in both is read once.
type fileSource struct {
	tailer *tail.Tailer
	// host is empty unless configured: a guess that differs from the name in other logs would part causes from symptoms.
	host    string
	metrics *daemon.Metrics
	clocks  map[string]parse.Clock // by series
	// reached has the last time read in each series that is behind.
	reached map[string]time.Time
}

func newFileSource(p *Plan, saved map[string][]byte, metrics *daemon.Metrics) (*fileSource, error) {
	tailer, err := tail.New(tail.Options{Globs: p.Files, AllocDir: p.AllocDir, FromStart: p.FromStart, Whole: parse.WholeRecords}, saved)
	return &fileSource{tailer: tailer, host: p.Host, metrics: metrics, clocks: map[string]parse.Clock{}, reached: map[string]time.Time{}}, err
}

func (s *fileSource) follow(ctx context.Context, out *outlet) error {
	emit := func(chunk tail.Chunk) { s.take(chunk, out) }
	var swept time.Time
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			out.send(update{gaps: s.tailer.Finish(time.Now(), emit).Gaps})
			return nil
		case <-timer.C:
		}
		now := time.Now()
		status := s.tailer.Poll(now, emit)
		if status.Swept {
			swept = now
		}
		out.send(update{gaps: status.Gaps, progress: s.progress(status, swept)})
		timer.Reset(status.Next)
	}
}

func (s *fileSource) take(chunk tail.Chunk, out *outlet) {
	series := chunk.Origin.Series
	if _, known := s.clocks[series]; !known && len(chunk.Data) > 0 && chunk.Origin.Stream == "" && len(s.clocks) < maxClocks {
		s.clocks[series] = out.calibrate(chunk.Data)
	}
	chunk.Origin.Host = s.host
	batch := out.match(parse.Block{Origin: chunk.Origin, Data: chunk.Data, FirstLine: chunk.FirstLine, Clock: s.clocks[series]})
	if batch != nil && batch.Last != 0 {
		s.reached[series] = time.Unix(0, batch.Last)
	}
	if chunk.Overlong {
		s.metrics.Drop(out.name, "long_line", 1)
	}
	out.send(update{batch: batch, positions: chunk.Positions})
}

func (s *fileSource) progress(status tail.Status, swept time.Time) *progress {
	p := &progress{readUpTo: swept, behind: len(status.Behind) > 0}
	for series, last := range s.reached {
		if status.Behind[series] == 0 {
			delete(s.reached, series)
		} else if last.Before(p.readUpTo) {
			p.readUpTo = last
		}
	}
	if n := len(status.Problems); n == 1 {
		p.err = status.Problems[0]
	} else if n > 1 {
		p.err = fmt.Errorf("%w (other files cannot be read either)", status.Problems[0])
	}
	return p
}
