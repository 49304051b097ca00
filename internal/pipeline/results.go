package pipeline

import (
	"slices"
	"sync"
)

// maxSpare is how many batches are kept to be filled again.
const maxSpare = 12

type result struct {
	first   bool // of its log
	batch   *Batch
	numbers []int64 // of its lines, if they stood elsewhere in the file
	ready   bool
}

// results gives batches to the engine in the order of reading. The workers do that themselves, in passing:
// a goroutine of its own would push them from core to core, away from their caches.
type results struct {
	engine *Engine
	room   chan struct{} // bounds how far reading runs ahead

	lock   sync.Mutex
	queue  []*result
	spare  []*Batch // that the engine is done with, the last still in the cache
	adding bool
	adder  int // the worker that added last

	// These belong to whoever is adding.
	lines int64
	held  []*Batch
}

func newResults(engine *Engine, workers int) *results {
	return &results{engine: engine, room: make(chan struct{}, 8+4*workers)}
}

// expect gives a result its place in the order, and perhaps an empty batch.
func (q *results) expect(r *result) {
	q.room <- struct{}{}
	q.lock.Lock()
	defer q.lock.Unlock()
	q.queue = append(q.queue, r)
	if last := len(q.spare) - 1; last >= 0 {
		r.batch, q.spare[last], q.spare = q.spare[last], nil, q.spare[:last]
	}
}

// deliver says that a result has its batch, and adds all that are next in order, unless another worker is at it.
func (q *results) deliver(r *result, worker int) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if r.ready = true; worker != q.adder && len(q.queue) < cap(q.room)*3/4 {
		return
	}
	q.addReady(worker)
}

// flush adds what is left once all workers have ended.
func (q *results) flush() {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.addReady(q.adder)
}

func (q *results) addReady(worker int) {
	for !q.adding && len(q.queue) > 0 && q.queue[0].ready {
		next := q.queue[0]
		q.queue[0], q.queue, q.adding, q.adder = nil, q.queue[1:], true, worker
		q.lock.Unlock()
		done := q.add(next)
		<-q.room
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
