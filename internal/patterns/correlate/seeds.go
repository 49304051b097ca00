package correlate

import (
	"slices"
	"unsafe"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Every task that starts and stops gives a few signals that would matter only if others followed. An episode for each
// was a fifth of the work on a healthy log. So they wait as seeds in a ring, and are counted only if that day comes.

const (
	ringSize = 4096
	// maxSeeds is how many one allocation can have.
	maxSeeds = 24
)

type seed struct {
	signal   patterns.Signal
	pending  pending
	claim    claim
	text     []byte
	sequence int64
	cleared  bool
	// before is the number of the allocation's seed before this one.
	before int64
}

type seeds struct {
	ring   []seed
	last   int64 // seeds are numbered from 1
	window seedWindow
}

func (s *seeds) at(number int64) *seed {
	if number == 0 || number <= s.last-ringSize {
		return nil
	}
	return &s.ring[number%ringSize]
}

// seedWindow answers a rule about some records of one allocation, the newest first.
type seedWindow struct{ claims []claim }

func (w *seedWindow) Count(signal int) (n int64) {
	for _, cl := range w.claims {
		if cl.Index == signal {
			n++
		}
	}
	return n
}

func (w *seedWindow) Before(earlier, later int) bool {
	newest := slices.IndexFunc(w.claims, func(cl claim) bool { return cl.Index == later })
	return newest >= 0 && slices.ContainsFunc(w.claims[newest+1:], func(cl claim) bool { return cl.Index == earlier })
}

func (w *seedWindow) Distinct(signal int, name string) (n int) {
	for i, cl := range w.claims {
		value := cl.match.Value(name)
		same := func(other claim) bool { return other.Index == signal && other.match.Value(name) == value }
		if cl.Index == signal && value != "" && !slices.ContainsFunc(w.claims[:i], same) {
			n++
		}
	}
	return n
}

func (w *seedWindow) Absent(int) bool { return false }

// canWait reports whether all that a rule asks can be told from an allocation's seeds.
func canWait(rule *patterns.Rule) bool {
	countsPlaces := func(u *patterns.Use) bool {
		return slices.ContainsFunc(u.Distinct, func(name string) bool { return !slices.Contains(u.Condition.Captures, name) })
	}
	return rule.Fires != nil && !rule.Absences && rule.Quiet == 0 && rule.For == 0 && rule.By == "" && !slices.ContainsFunc(rule.Signals, countsPlaces) &&
		!slices.ContainsFunc(rule.Clear, func(u *patterns.Use) bool { return u.Per != patterns.PerAlloc })
}

// weed drops the seeds of a rule that a line has cleared.
func (c *Correlator) weed(a *allocation, rule *patterns.Rule) {
	for s := c.seeds.at(a.seed); s != nil && !a.grown; s = c.seeds.at(s.before) {
		s.cleared = s.cleared || s.claim.Rule == rule
	}
}

// sow keeps a record as a seed, unless its rule has something to say already.
func (c *Correlator) sow(a *allocation, r *record, cl claim) bool {
	rule, w := cl.Rule, &c.seeds.window
	// A daemon stores its episodes, and a short log may be asked about each of them.
	if c.options.Live || c.sequence < ringSize || a.grown || r.Undated || rule.Suspects == nil && cl.Role == patterns.RoleTrouble {
		return false
	}
	w.claims = append(w.claims[:0], cl)
	all := 0
	for s := c.seeds.at(a.seed); s != nil; s = c.seeds.at(s.before) {
		if all++; s.claim.Rule == rule && !s.cleared && r.Time-s.signal.Time <= int64(rule.Within) {
			w.claims = append(w.claims, s.claim)
		}
	}
	if all == maxSeeds || rule.Fires(w) || rule.Suspects != nil && rule.Suspects(w) {
		return false
	}
	if c.seeds.ring == nil {
		c.seeds.ring = make([]seed, ringSize)
	}
	s := &c.seeds.ring[(c.seeds.last+1)%ringSize]
	if owner := s.pending.known; owner != nil && !owner.grown && !s.cleared && (r.Time-s.signal.Time <= int64(s.claim.Rule.Within) || r.log != s.pending.log) {
		if c.isCrowded() {
			c.noteOverflow()
		} else if c.grow(owner); owner == a {
			return false
		}
	}
	c.seeds.last++
	s.signal, s.pending, s.claim, s.sequence, s.cleared = *r.Signal, *r.pending, cl, c.sequence, false
	s.text, s.before, a.seed = append(s.text[:0], r.Text...), a.seed, c.seeds.last
	s.signal.Text, s.pending.Signal = unsafe.String(unsafe.SliceData(s.text), len(s.text)), &s.signal
	return true
}

// grow counts an allocation's seeds as they came. From then on its records are counted at once.
func (c *Correlator) grow(a *allocation) {
	if a.grown {
		return
	}
	var space [maxSeeds]*seed
	waiting, now := space[:0], c.sequence
	for s := c.seeds.at(a.seed); s != nil; s = c.seeds.at(s.before) {
		if !s.cleared {
			waiting = append(waiting, s)
		}
	}
	a.grown = true
	for _, s := range slices.Backward(waiting) {
		r := c.recordOf(&s.pending)
		c.sequence = s.sequence
		c.count(&r, c.stateOf(s.claim.Rule), s.claim)
	}
	c.sequence = now
}
