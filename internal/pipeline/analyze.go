package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	// maxWorkers is about where reading one file becomes the limit. It also bounds memory.
	maxWorkers = 16
	// retained is how much input is kept, to find the full IDs of allocations that evidence names by a prefix.
	retained = 2 << 20
)

// Walk delivers logs, one at a time. Read is done with its input when it returns, and returns the error of reading it.
type Walk func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error

// Analyze reads finite input on all cores. The engine that it returns is finished, and ready to report.
func Analyze(ctx context.Context, o Options, walk Walk) (*Engine, error) {
	return analyzeInBlocks(ctx, o, walk, blockSize, o.Rules.Unselective())
}

// An analysis passes the open log from worker to worker. Each reads a block, hands the log on, and matches
// the block while it is still in its own cache. Results are taken in the order of reading.
type analysis struct {
	options    Options
	exhaustive bool
	turns      chan *turn
	results    *results
	head       [][]byte
	retained   int
}

type turn struct {
	cutter
	ended chan struct{}
}

func analyzeInBlocks(ctx context.Context, o Options, walk Walk, size int, exhaustive bool) (*Engine, error) {
	workers := min(runtime.GOMAXPROCS(0), maxWorkers)
	engine := NewEngine(o)
	a := &analysis{options: o, exhaustive: exhaustive, turns: make(chan *turn, 1), results: newResults(engine, workers)}
	var working sync.WaitGroup
	for worker := range workers {
		working.Go(func() { a.work(ctx, worker) })
	}

	var skipped []ingest.Skip
	var notes []string
	maxLine := cmp.Or(o.MaxLine, MaxLine)
	parser, carry := parse.NewParser(o.Parse), []byte(nil)
	err := walk(ctx, func(in ingest.Input) error {
		t := &turn{cutter{Input: in, parser: parser, size: size, maxLine: maxLine, carry: carry[:0]}, make(chan struct{})}
		a.turns <- t
		<-t.ended
		if carry = t.carry; t.cutLines > 0 {
			notes = append(notes, fmt.Sprintf("In %s, lines over %d bytes were cut to that length: %d. Raise --max-line to read them whole.",
				in.Origin.Name, maxLine, t.cutLines))
		}
		return t.failure()
	}, func(s ingest.Skip) { skipped = append(skipped, s) })
	close(a.turns)
	working.Wait()
	a.results.flush()
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	for _, s := range skipped {
		engine.Skip(s)
	}
	for _, note := range notes {
		engine.Note(note)
	}
	engine.completePrefixes(a.head)
	engine.Finish()
	return engine, nil
}

func (a *analysis) work(ctx context.Context, worker int) {
	var matcher *Matcher // built when needed, since small input needs one worker only
	var buffer []byte
	for t := range a.turns {
		if err := ctx.Err(); err != nil {
			t.err = err
			close(t.ended)
			continue
		}
		buffer = t.next(buffer)
		r, survey := &result{first: t.blocks == 1}, 1
		if r.first {
			survey = surveyRecords
		}
		block := parse.Block{Origin: t.Origin, FirstLine: 1, Clock: t.clock}
		block.Data, r.numbers = t.numbered(buffer)
		if a.retained < retained {
			a.head, a.retained = append(a.head, bytes.Clone(block.Data)), a.retained+len(block.Data)
		}
		if len(buffer) > 0 {
			a.results.expect(r)
		}
		if t.done() {
			close(t.ended)
		} else {
			a.turns <- t
		}
		if len(buffer) > 0 {
			if matcher == nil {
				matcher = NewMatcher(a.options)
			}
			matcher.spare = r.batch
			r.batch = matcher.match(block, survey, a.exhaustive)
			if len(block.Data) != len(buffer) {
				r.batch.Lines, r.batch.Bytes = int64(bytes.Count(buffer[:len(buffer)-1], []byte("\n"))+1), int64(len(buffer))
			}
			a.results.deliver(r, worker)
		}
	}
}

// completePrefixes looks for full IDs in lines that nothing else had a reason to parse.
func (e *Engine) completePrefixes(blocks [][]byte) {
	const maxSearches = 200
	for _, c := range e.correlators() {
		prefixes := c.Prefixes()
		slices.Sort(prefixes)
		for _, prefix := range prefixes[:min(len(prefixes), maxSearches)] {
			if id := findID(blocks, []byte(prefix+"-")); id != "" {
				c.Know(id)
			}
		}
	}
}

func findID(blocks [][]byte, start []byte) string {
	for _, rest := range blocks {
		for at := bytes.Index(rest, start); at >= 0; at = bytes.Index(rest, start) {
			if rest = rest[at:]; len(rest) >= scan.IDLength && scan.IsID(string(rest[:scan.IDLength])) {
				return string(rest[:scan.IDLength])
			}
			rest = rest[1:]
		}
	}
	return ""
}
