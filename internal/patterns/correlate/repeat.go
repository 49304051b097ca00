package correlate

import (
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// taskEventSkew is how far the log and the API, or a status table, can differ on the time of one task event.
const taskEventSkew = int64(2 * time.Second)

// A sighting is where a record was seen first. It holds hashes, so that it keeps no text alive.
type sighting struct {
	Log  uint32 `json:"log"`
	Host uint32 `json:"host,omitempty"`
	Time int64  `json:"time"`
}

type fingerprint struct {
	key uint64
	sighting
}

// isRepeat reports whether another log has given the same record. Within one log every line counts.
func (c *Correlator) isRepeat(l *log, s *patterns.Signal) bool {
	if s.Undated || s.Print == 0 {
		return false
	}
	now := sighting{Log: l.hash, Time: s.Time}
	if s.Host != "" && !s.TaskEvent {
		now.Host = uint32(xxhash.Sum64String(c.directory.node(s.Host).key()))
	}
	step, around := int64(time.Millisecond), int64(0)
	if s.TaskEvent {
		step, around = taskEventSkew, 1
	}
	keyAt := func(offset int64) uint64 { return s.Print + uint64(s.Time/step+offset)*odd }
	if len(c.logs) == 1 && !c.options.Live {
		if len(c.unindexed) == 2*c.prints.limit {
			c.unindexed = slices.Delete(c.unindexed, 0, c.prints.limit)
		}
		c.unindexed = append(doubled(c.unindexed), fingerprint{keyAt(0), now})
		return false
	}
	for _, p := range c.unindexed {
		c.prints.put(p.key, p.sighting)
	}
	c.unindexed = nil
	for offset := -around; offset <= around; offset++ {
		first, seen := c.prints.get(keyAt(offset))
		if seen && first.Log != now.Log && (first.Host == now.Host || first.Host == 0 || now.Host == 0) &&
			time.Duration(first.Time-now.Time).Abs() <= time.Duration(step) {
			return true
		}
	}
	c.prints.put(keyAt(0), now)
	return false
}
