// Package correlate turns the signals of one cluster into findings, root cause first.
//
// It has no timers. An episode's status follows from its last record and how far its log has been read,
// so a replay gives what the live run gave.
package correlate

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// pasteLines is the size below which a log is an excerpt, whose gaps are not silence.
	pasteLines = 30
	// settleTime is the least silence after which active trouble is over.
	settleTime = int64(10 * time.Minute)
	// liveHistory is how long a daemon remembers trouble that is over.
	liveHistory = int64(time.Hour)

	maxKnownAllocs, maxRecentAllocs = 1 << 14, 1 << 13

	maxPendingBytes     = 12 << 20
	maxLivePendingBytes = 4 << 20 // they are part of each snapshot
	// A log that fills the queue alone cannot be sorted with others, so it is judged while it is still in the cache.
	longLogPendingBytes = 256 << 10
)

// Options are the settings of a Correlator.
type Options struct {
	// Cluster names the cluster in findings.
	Cluster string
	// Live is for endless input, whose time is told by Advance. Otherwise each log is judged by its own last time.
	Live bool
	// SilenceCounts makes a gap silence however short the log.
	SilenceCounts bool
	// Unclaimed is given the troubled records that their rules declined.
	Unclaimed func(source string, s *patterns.Signal)
}

// Batch is what a stretch of one log gave.
type Batch struct {
	// Source names the log, and Series the set of rotated files that it is part of.
	Source, Series string
	// Program is the source of a typical line.
	Program string
	Lines   int64
	// Last is the last time in the stretch, or 0.
	Last int64
	// Signals and Facts are in the order of their lines. The correlator keeps their strings, and changes the signals.
	Signals []patterns.Signal
	Facts   []parse.Fact
}

// A log is one series of files, or one stream.
type log struct {
	Name  string `json:"name"`
	Lines int64  `json:"lines"`
	Last  int64  `json:"last,omitempty"`
	paste paste
	node  node   // of its lines that name no host
	hash  uint32 // of its name
	// waiting is the size of its signals since it last filled the queue, and long is set once it has done so alone.
	waiting int
	long    bool
}

// Correlator is for one goroutine.
type Correlator struct {
	library *patterns.Library
	options Options

	logs        map[string]*log
	programs    map[string]bool
	lastProgram string
	directory   directory
	prints      generations[uint64, sighting]
	unindexed   []fingerprint // those of the only log so far
	queue       queue
	watermark   int64
	sequence    int64

	rules                []*ruleState // by index, nil until a record concerns the rule
	plans                map[uint64]*plan
	standings            []standing // of each step of the record at hand
	seeds                seeds
	memory               generations[memoryKey, memory]
	episodes             int
	maxEpisodes          int
	others               int // the allocations and nodes that episodes list besides their own
	exhibits             int
	opened               int // since the last sweep
	swept                int64
	overflowed, unlisted int64 // the sequence numbers of the last records that were
	changed              bool
	limits               limits
}

// limits counts what did not fit.
type limits struct {
	Late       int64 `json:"late,omitempty"`
	Overflowed int64 `json:"overflowed,omitempty"`
	Unlisted   int64 `json:"unlisted,omitempty"`
	Rounds     int64 `json:"rounds,omitempty"`
}

// New returns a correlator that knows nothing yet.
func New(library *patterns.Library, options Options) *Correlator {
	c := &Correlator{library: library, options: options, logs: map[string]*log{}, programs: map[string]bool{}, plans: map[uint64]*plan{}}
	c.maxEpisodes, c.prints.limit, c.memory.limit, c.directory = maxEpisodes, 1<<15, 1<<14, newDirectory(maxKnownAllocs)
	if options.Live {
		c.maxEpisodes, c.prints.limit, c.memory.limit, c.directory = maxLiveEpisodes, 1<<12, 1<<12, newDirectory(maxRecentAllocs)
	}
	return c
}

// Add takes a batch. Those of one log must come in order.
func (c *Correlator) Add(b *Batch) {
	l := c.logOf(cmp.Or(b.Series, b.Source))
	if b.Program != "" {
		c.programs[b.Program] = true
	}
	facts := b.Facts
	for i := range b.Signals {
		s := &b.Signals[i]
		for ; len(facts) > 0 && facts[0].Line <= s.Line; facts = facts[1:] {
			c.learn(l, b.Source, &facts[0])
		}
		c.admit(l, b.Source, s)
	}
	for i := range facts {
		c.learn(l, b.Source, &facts[i])
	}
	l.Lines, l.Last = l.Lines+b.Lines, max(l.Last, b.Last)
	if c.queue.bytes > c.queueLimit(l) {
		c.limits.Rounds++
		l.long, l.waiting = l.long || l.waiting > maxPendingBytes*7/8 && !c.options.Live, 0
		c.judgeUntil(endOfTime)
	}
	if !c.options.Live {
		// Where nothing tells an allocation's job, what is known of it serves only the lines near it.
		if c.directory.allocs.limit = maxKnownAllocs; l.long && !c.directory.knowsJobs {
			c.directory.allocs.limit = maxRecentAllocs
		}
	}
}

// queueLimit is how many bytes of signals may wait once a batch of this log has been added.
func (c *Correlator) queueLimit(l *log) int {
	switch {
	case c.options.Live:
		return maxLivePendingBytes
	case l.long:
		return longLogPendingBytes
	}
	return maxPendingBytes
}

func (c *Correlator) logOf(name string) *log {
	l := c.logs[name]
	if l == nil {
		l = &log{Name: name, node: node(implicit + name), hash: uint32(xxhash.Sum64String(name))}
		c.logs[name] = l
		if len(c.logs) > 2*maxLiveEpisodes {
			// An episode keeps its own log, so only logs that come back lose their count of lines.
			clear(c.logs)
			c.logs[name] = l
		}
	}
	return l
}

func (c *Correlator) admit(l *log, source string, s *patterns.Signal) {
	l.paste.apply(s)
	known := c.directory.note(s)
	if s.Undated && s.Time == 0 {
		s.Time = l.Last
	}
	if s.Program != "" && s.Program != c.lastProgram {
		c.programs[s.Program], c.lastProgram = true, s.Program
	}
	if c.isRepeat(l, s) {
		return
	}
	if c.options.Live {
		if s.Time == 0 {
			s.Time = c.watermark
		}
		if s.Time < c.watermark && !s.Undated {
			c.limits.Late++
		}
	}
	p := c.queue.push(pending{Signal: s, Source: source, log: l, known: known})
	if l.waiting += p.size(); c.options.Live && c.judgeEarly(p) {
		c.queue.dropLast()
	}
}

const endOfTime = 1<<63 - 1

// Advance says that every log has been read up to this time.
func (c *Correlator) Advance(watermark int64) {
	c.judgeUntil(max(watermark, c.watermark))
	if watermark > c.watermark {
		c.watermark = watermark
		c.sweep(watermark)
	}
}

// Finish says that all input has been read.
func (c *Correlator) Finish() { c.judgeUntil(endOfTime) }

func (c *Correlator) judgeUntil(limit int64) {
	c.queue.drain(limit, func(p *pending) { c.judge(p, false) })
}

// Changed reports whether the findings may differ from those of the last call.
func (c *Correlator) Changed() bool {
	changed := c.changed
	c.changed = false
	return changed
}

// Notes say what limits the findings.
func (c *Correlator) Notes() []string {
	var notes []string
	if n := c.limits.Overflowed; n > 0 {
		notes = append(notes, fmt.Sprintf("Too many allocations and nodes were in trouble to keep each apart, so %d records were not tried against thresholds.", n))
	}
	if n := c.limits.Unlisted; n > 0 {
		notes = append(notes, fmt.Sprintf("Too many allocations were in trouble to list them all. %d records are counted, but their allocations are not listed.", n))
	}
	if c.directory.allocs.dropped > 0 && c.directory.knowsJobs {
		notes = append(notes, fmt.Sprintf("More than %d allocations were seen, so the job and node of some are not known.", c.directory.allocs.limit))
	}
	if c.limits.Rounds > 0 && len(c.logs) > 1 && !c.options.Live {
		notes = append(notes, "Too many records matched to sort them all by time, so a line in one file may not clear trouble in another. Narrow the input with --since and --until.")
	}
	if n := c.limits.Late; n > 0 {
		notes = append(notes, fmt.Sprintf("%d matching records came later than the allowed lateness, and were judged out of order.", n))
	}
	return notes
}

// HasLog reports whether a batch of this series or source has been added.
func (c *Correlator) HasLog(name string) bool { return c.logs[name] != nil }

// HoldsSignals reports whether some signals that were added are still to be judged. If none are, their memory is free.
func (c *Correlator) HoldsSignals() bool { return len(c.queue.items) > 0 }
