package correlate

import (
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

type memoryKey struct {
	Condition string `json:"condition"`
	scope
}

// A memory is the last line of a given or an unless, or one that an absence awaits.
type memory struct {
	Time    int64  `json:"time,omitempty"`
	Undated bool   `json:"undated,omitempty"`
	Log     string `json:"log"`
}

// An ownMemory is kept with its allocation, where every task's start and stop finds it without a search.
type ownMemory struct {
	Condition string `json:"condition"`
	memory
}

func (r *record) owner(at scope) *allocation {
	if r.known != nil && at.Per == patterns.PerAlloc && at.ID == r.known.ID {
		return r.known
	}
	return nil
}

func (c *Correlator) remember(condition *patterns.Condition, at scope, r *record) {
	m, a := memory{r.Time, r.Undated, r.log.Name}, r.owner(at)
	if a == nil {
		c.memory.put(memoryKey{condition.Key, at}, m)
		return
	}
	for i := range a.Memory {
		if a.Memory[i].Condition == condition.Key {
			a.Memory[i].memory = m
			return
		}
	}
	a.Memory = append(slices.Grow(a.Memory, max(0, 3-len(a.Memory))), ownMemory{condition.Key, m})
}

func (c *Correlator) recall(condition *patterns.Condition, at scope, r *record) (memory, bool) {
	a := r.owner(at)
	if a == nil {
		return c.memory.get(memoryKey{condition.Key, at})
	}
	for i := range a.Memory {
		if a.Memory[i].Condition == condition.Key {
			return a.Memory[i].memory, true
		}
	}
	return memory{}, false
}

func (c *Correlator) remembers(guards []*patterns.Use, r *record) bool {
	for _, guard := range guards {
		own := r.scope(guard.Per)
		if c.remembersAt(guard, own, r) {
			return true
		}
		if guard.Per == patterns.PerNode && r.writer != r.place.Node && c.remembersAt(guard, scope{patterns.PerNode, r.writer.key()}, r) {
			return true
		}
	}
	return false
}

func (c *Correlator) remembersAt(guard *patterns.Use, at scope, r *record) bool {
	m, known := c.recall(guard.Condition, at, r)
	switch {
	case !known:
		return false
	case m.Undated || r.Undated:
		return m.Log == r.log.Name || guard.Within == 0
	}
	return m.Time <= r.Time && (guard.Within == 0 || r.Time-m.Time <= int64(guard.Within))
}
