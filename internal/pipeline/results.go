package pipeline

import (
	"slices"
	"sync"
)

const (
	// maxSpare is how many batches are kept to be filled again.
	maxSpare = 12
	// While the engine sorts and judges the signals of many logs, the workers go on for so many blocks, or signals.
	maxBlocksAhead, maxSignalsAhead = 256, 16 << 10
)

type result struct {
	first   bool // of its log
	batch   *Batch
	numbers []int64 // of its lines, if they stood elsewhere in the file
	ready   bool
}

// results gives batches to the engine in the order of reading. A worker does that between its own blocks, and keeps
// the job while it keeps up: the engine's state is large, and would otherwise move from one core's cache to another's.
type results struct {
	engine  *Engine
	backlog int // of blocks, at which any worker takes the job

	lock    sync.Mutex
	room    sync.Cond
	queue   []*result
	signals int      // in the queue
	spare   []*Batch // that the engine is done with, the last still in the cache
	adding  bool
	adder   int // the worker that added last

	// These belong to whoever is adding.
	lines int64
	held  []*Batch
}

func newResults(engine *Engine, workers int) *results {
	q := &results{engine: engine, backlog: 6 + 3*workers}
	q.room.L = &q.lock
	return q
}

// expect gives a result its place in the order, and perhaps an empty batch.
func (q *results) expect(r *result) {
	q.lock.Lock()
	defer q.lock.Unlock()
	for len(q.queue) >= maxBlocksAhead || len(q.queue) >= q.backlog && q.signals >= maxSignalsAhead {
		q.room.Wait()
	}
	q.queue = append(q.queue, r)
	if last := len(q.spare) - 1; last >= 0 {
		r.batch, q.spare[last], q.spare = q.spare[last], nil, q.spare[:last]
	}
}

// deliver says that a result has its batch.
func (q *results) deliver(r *result, worker int) {
	q.lock.Lock()
	defer q.lock.Unlock()
	r.ready, q.signals = true, q.signals+r.weight()
	if worker == q.adder || len(q.queue) >= q.backlog {
		q.addReady(worker)
	}
}

// weight counts what a batch holds, in signals or their like.
func (r *result) weight() int {
	return len(r.batch.Signals) + len(r.batch.Facts) + len(r.batch.Templates)
}

// flush adds what is left once all workers have ended.
func (q *results) flush() {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.addReady(q.adder)
}

// addReady adds all that are next in order, unless another worker is at it.
func (q *results) addReady(worker int) {
	for !q.adding && len(q.queue) > 0 && q.queue[0].ready {
		next := q.queue[0]
		q.queue[0], q.queue, q.signals, q.adding, q.adder = nil, q.queue[1:], q.signals-next.weight(), true, worker
		q.lock.Unlock()
		q.room.Signal()
		done := q.add(next)
		q.lock.Lock()
		for _, b := range done[:min(len(done), max(0, maxSpare-len(q.spare)))] {
			q.spare = append(q.spare, b.emptied())
		}
		clear(done)
		q.adding = false
	}
}

// add returns the batches whose memory is free now.
func (q *results) add(r *result) (done []*Batch) {
	if r.first {
		q.lines = 0
	}
	r.batch.shift(q.lines, r.numbers)
	q.lines += r.batch.Lines
	q.engine.Add(r.batch)
	if progress := q.engine.options.Progress; progress != nil {
		progress(r.batch.Bytes)
	}
	q.held = append(q.held, r.batch)
	kept := len(q.held)
	switch {
	case !q.engine.holdsSignals():
		kept = 0
	case len(r.batch.Signals) == 0:
		kept--
	case kept > maxSpare:
		q.held = slices.Delete(q.held, 0, 1)
		return nil
	}
	q.held, done = q.held[:kept], q.held[kept:]
	return done
}
