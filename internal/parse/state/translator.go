// Package state turns the objects of Nomad's API into log lines, so that one rule covers a log, a
// debug bundle and a live cluster.
//
// State is repeated where logs are not: every snapshot and every update of an allocation carries
// its last ten task events again, and snapshots come in any order. A Translator says each thing once.
package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"sync"
	"time"
)

// Format is the name that Lines gives to input that it translates.
const Format = "nomad-state"

// How much a Translator remembers, at least. Past that, what it has not met for longest may repeat.
const (
	rememberedEvents  = 200_000
	rememberedObjects = 50_000
)

// A Translator writes state as hclog text, under the loggers state.alloc, state.eval,
// state.deployment, state.node, state.check and state.api. It is safe for concurrent use, but which of two
// inputs yields a line that both hold depends on the order in which they are read.
type Translator struct {
	mu     sync.Mutex
	seed   maphash.Seed
	said   memory[struct{}]
	allocs memory[identityKeys]
	jobs   memory[*jobState]
	nodes  memory[*nodeState]
	// latest is the newest time in any object. It dates the objects that have none.
	latest time.Time
	// saidUntil is how far an earlier Translator got. See Resume.
	saidUntil time.Time
	unplaced  map[*jobState]struct{}
}

// NewTranslator returns a Translator that has said nothing yet.
func NewTranslator() *Translator {
	return &Translator{
		seed:     maphash.MakeSeed(),
		unplaced: map[*jobState]struct{}{},
		said:     memory[struct{}]{limit: rememberedEvents},
		allocs:   memory[identityKeys]{limit: rememberedObjects},
		jobs:     memory[*jobState]{limit: rememberedObjects},
		nodes:    memory[*nodeState]{limit: rememberedObjects},
	}
}

// Append appends the new lines of one JSON value to dst, in time order. The value is an allocation,
// evaluation, deployment, node or check, an event or a frame of the event stream, or an array of
// these, which counts as one snapshot. Anything else yields no lines.
func (t *Translator) Append(dst, object []byte) []byte {
	b := batch{Translator: t}
	if object = bytes.TrimSpace(object); bytes.HasPrefix(object, []byte("[")) {
		var list []json.RawMessage
		if json.Unmarshal(object, &list) != nil {
			return dst
		}
		for _, item := range list {
			b.add(item)
		}
	} else {
		b.add(object)
	}
	b.settle()
	return b.drain(dst)
}

// batch holds the lines of one snapshot until they can be put in order.
type batch struct {
	*Translator
	lines   []line
	touched []*jobState // jobs whose placements may have changed
	written time.Time   // when the snapshot was taken, if known
}

// add translates one object, and reports whether it was state.
func (b *batch) add(object []byte) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch kindOf(object) {
	case kindAlloc:
		return decode(object, b.allocation)
	case kindEval:
		return decode(object, b.evaluation)
	case kindDeployment:
		return decode(object, b.deployment)
	case kindNode:
		return decode(object, b.node)
	case kindCheck:
		return decode(object, b.check)
	case kindEvent:
		return decode(object, b.event)
	case kindFrame:
		return decode(object, func(frame *struct{ Events []event }) {
			for i := range frame.Events {
				b.event(&frame.Events[i])
			}
		})
	}
	return false
}

func decode[T any](object []byte, use func(*T)) bool {
	var v T
	// A field whose type differs in some version costs only that field.
	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal(object, &v); err != nil && !errors.As(err, &mismatch) {
		return false
	}
	use(&v)
	return true
}

type event struct {
	Payload struct {
		Allocation *allocation
		Evaluation *evaluation
		Deployment *deployment
		Node       *node
	}
}

func (b *batch) event(e *event) {
	switch p := e.Payload; {
	case p.Allocation != nil:
		b.allocation(p.Allocation)
	case p.Evaluation != nil:
		b.evaluation(p.Evaluation)
	case p.Deployment != nil:
		b.deployment(p.Deployment)
	case p.Node != nil:
		b.node(p.Node)
	}
}

func (t *Translator) key(parts ...string) uint64 {
	var h maphash.Hash
	h.SetSeed(t.seed)
	for _, part := range parts {
		_, _ = h.WriteString(part) // it never fails
		_ = h.WriteByte(0)
	}
	return h.Sum64()
}

// first reports whether the thing that parts name is new, and remembers it.
func (t *Translator) first(parts ...string) bool {
	key := t.key(parts...)
	_, seen := t.said.get(key)
	if !seen {
		t.said.put(key, struct{}{})
	}
	return !seen
}

// when returns the first of the times that is set, or else the best guess at the present.
func (b *batch) when(times ...time.Time) time.Time {
	for _, at := range times {
		if at.Unix() > 0 {
			if at.After(b.latest) {
				b.latest = at
			}
			return at
		}
	}
	if b.latest.IsZero() {
		return b.written
	}
	return b.latest
}

func nanos(ns int64) time.Time {
	if ns <= 0 {
		return time.Time{}
	}
	return time.Unix(0, ns)
}

// memory is a map that keeps the last limit keys used, and never more than twice as many.
type memory[V any] struct {
	limit      int
	young, old map[uint64]V
}

func (m *memory[V]) get(key uint64) (V, bool) {
	v, ok := m.young[key]
	if !ok {
		if v, ok = m.old[key]; ok {
			m.put(key, v)
		}
	}
	return v, ok
}

func (m *memory[V]) put(key uint64, v V) {
	if m.young == nil || len(m.young) >= m.limit {
		m.old, m.young = m.young, map[uint64]V{}
	}
	m.young[key] = v
}
