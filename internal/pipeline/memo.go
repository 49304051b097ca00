package pipeline

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/parse"
)

const (
	memoSets = 1 << 11
	// maxMemoBytes is how much is put into a memo before it starts anew.
	maxMemoBytes = 8 << 20
	idleRecalls  = 64
	// sightingsToProve is how often a shape must come before it pays to prove that its verdict holds for any IDs.
	sightingsToProve = 6
	countBits        = 3
)

// A memo holds the verdicts on the shapes of record that come again and again.
type memo struct {
	// sightings has a tag and a count of each recent shape. Most never come again.
	sightings [2 * memoSets][4]uint32
	sets      [memoSets][4]struct {
		shape   uint64
		verdict *verdict
	}
	replaced, bytes int

	// Of the record that was asked about: its key, the IDs which that leaves out, and how many records it stands for.
	asked uint64
	ids   []string
	times uint32
}

// needsIDs is kept for a shape whose verdict may depend on its IDs. Such verdicts are kept by shape and IDs.
var needsIDs = &verdict{}

func (m *memo) get(shape uint64) *verdict {
	set := &m.sets[shape%memoSets]
	for i := range set {
		if set[i].shape == shape {
			return set[i].verdict
		}
	}
	return nil
}

func (m *memo) put(shape uint64, v *verdict) {
	if m.bytes += v.size(); m.bytes > maxMemoBytes {
		clear(m.sets[:])
		m.bytes = v.size()
	}
	set := &m.sets[shape%memoSets]
	for i := range set {
		if set[i].verdict == nil || set[i].shape == shape {
			set[i].shape, set[i].verdict = shape, v
			return
		}
	}
	m.replaced++
	set[m.replaced%len(set)].shape, set[m.replaced%len(set)].verdict = shape, v
}

// sight reports whether a shape has now come so many times, and if so forgets it.
func (m *memo) sight(shape uint64, times uint32) bool {
	set, tag := &m.sightings[shape%uint64(len(m.sightings))], uint32(shape>>32)<<countBits
	i := slices.IndexFunc(set[:], func(seen uint32) bool { return (seen^tag)>>countBits == 0 })
	if i < 0 {
		i = len(set) - 1
		set[i] = tag
	}
	// The latest comes first, and the last is replaced.
	seen := set[i] + 1
	if seen-tag >= times {
		copy(set[i:], set[i+1:])
		set[len(set)-1] = 0
		return true
	}
	copy(set[1:], set[:i])
	set[0] = seen
	return false
}

// Recall adds a record whose shape is known to the batch.
func (m *Matcher) Recall(shape uint64, e *parse.Event, ids []string) bool {
	v := m.memo.get(shape)
	if v == needsIDs {
		for _, id := range ids {
			shape = shape*31 + xxhash.Sum64String(id)
		}
		v, ids = m.memo.get(shape), nil
	}
	m.memo.asked, m.memo.ids, m.memo.times = shape, ids, 1
	if v == nil {
		return false
	}
	// The rules hear of a record that is selected for nothing now and then, so that they can choose better literals.
	if v.isIdle() {
		if v.idle++; v.idle == idleRecalls {
			m.memo.times, v.idle = idleRecalls, 0
			return false
		}
		return true
	}
	alloc := v.signal.Alloc
	if v.blanks != nil {
		v, alloc = m.fill(v, ids)
	}
	m.add(v, e, alloc)
	return true
}

// remember keeps the verdict on the record that Recall did not know, if its shape is a common one.
func (m *Matcher) remember(v *verdict, e *parse.Event) {
	ids, times := m.memo.ids, uint32(2)
	if len(ids) > 0 {
		times = sightingsToProve
	}
	if m.memo.times > 1 || !m.filter.HasShape(e) || !m.memo.sight(m.memo.asked, times) {
		return
	}
	kept := v.clone()
	if len(ids) > 0 && (!m.filter.IgnoresIDs(e) || !m.rules.IgnoresIDs(ids) || !m.blank(kept, e, ids)) {
		kept = needsIDs
	}
	m.memo.put(m.memo.asked, kept)
}
