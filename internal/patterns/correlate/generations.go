package correlate

import (
	"iter"
	"slices"
)

// generations is a map that keeps at least the last limit keys that were put, and at most twice as many.
type generations[K comparable, V any] struct {
	limit        int
	newer, older map[K]V
	dropped      int
}

func (g *generations[K, V]) get(key K) (V, bool) {
	value, ok := g.newer[key]
	if !ok && g.older != nil {
		value, ok = g.older[key]
	}
	return value, ok
}

func (g *generations[K, V]) put(key K, value V) {
	if len(g.newer) >= g.limit {
		g.dropped += len(g.older)
		clear(g.older)
		g.newer, g.older = g.older, g.newer
	}
	if g.newer == nil {
		g.newer = map[K]V{}
	}
	g.newer[key] = value
}

func (g *generations[K, V]) all() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for key, value := range g.older {
			if _, replaced := g.newer[key]; !replaced && !yield(key, value) {
				return
			}
		}
		for key, value := range g.newer {
			if !yield(key, value) {
				return
			}
		}
	}
}

// doubled makes room for one more item. Append grows a long slice by a quarter, which copies it four times as often.
func doubled[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	return slices.Grow(items, len(items)+1)
}
