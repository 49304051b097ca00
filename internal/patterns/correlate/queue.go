package correlate

import (
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// signalOverhead is about the memory of a waiting signal, apart from its text.
const signalOverhead = 320

// A pending signal waits for those of other logs that may be earlier.
type pending struct {
	*patterns.Signal
	Source string
	log    *log
	early  bool        // its instant rules have seen it
	order  int64       // its time, but for the rows of a table
	known  *allocation // of a full ID
}

func (p *pending) size() int { return len(p.Text) + signalOverhead }

// A queue holds signals until they can be judged in the order of their times.
type queue struct {
	items []pending
	bytes int

	keys, merged []sortKey
}

type sortKey struct {
	order int64
	index int
}

// push returns the signal's place, which holds until the queue next changes.
func (q *queue) push(p pending) *pending {
	// A table of task events runs newest first, and its times are whole seconds.
	if p.order = p.Time; p.Pasted && p.TaskEvent && !p.Undated {
		p.order -= p.Line % 1e6
	}
	q.items, q.bytes = append(doubled(q.items), p), q.bytes+p.size()
	return &q.items[len(q.items)-1]
}

func (q *queue) dropLast() {
	last := len(q.items) - 1
	q.bytes -= q.items[last].size()
	q.items = slices.Delete(q.items, last, last+1)
}

// drain takes out the signals up to a time, in order. Those of one time keep the order in which they came.
func (q *queue) drain(limit int64, judge func(*pending)) {
	keys := q.sorted()
	for ; len(keys) > 0 && keys[0].order <= limit; keys = keys[1:] {
		judge(&q.items[keys[0].index])
	}
	if len(keys) == len(q.items) {
		return
	}
	q.items, q.bytes = slices.DeleteFunc(q.items, func(p pending) bool { return p.order <= limit }), 0
	for i := range q.items {
		q.bytes += q.items[i].size()
	}
}

// sorted merges the stretches that are in order already, as each log's signals nearly are.
func (q *queue) sorted() []sortKey {
	q.keys = slices.Grow(q.keys[:0], len(q.items))
	for i := range q.items {
		q.keys = append(q.keys, sortKey{q.items[i].order, i})
	}
	for sortedLength(q.keys) < len(q.keys) {
		q.merged = slices.Grow(q.merged[:0], len(q.keys))
		for rest := q.keys; len(rest) > 0; {
			middle := sortedLength(rest)
			end := middle + sortedLength(rest[middle:])
			q.merged, rest = appendMerged(q.merged, rest[:middle], rest[middle:end]), rest[end:]
		}
		q.keys, q.merged = q.merged, q.keys
	}
	return q.keys
}

func sortedLength(keys []sortKey) int {
	for n := 1; n < len(keys); n++ {
		if keys[n].order < keys[n-1].order {
			return n
		}
	}
	return len(keys)
}

func appendMerged(merged, first, second []sortKey) []sortKey {
	for len(first) > 0 && len(second) > 0 {
		if second[0].order < first[0].order {
			merged, second = append(merged, second[0]), second[1:]
		} else {
			merged, first = append(merged, first[0]), first[1:]
		}
	}
	return append(append(merged, first...), second...)
}
