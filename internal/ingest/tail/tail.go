// Package tail follows log files through rotation and restarts, and delivers each line once. A name says little
// about a file: it is renamed, copied and truncated, or deleted while it is still written. So a file is known by
// its inode and by marks of what was read from it, and its descriptor is held until nothing more can come.
package tail

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	// A file that changed within hotFor is looked at every hotPoll. A sweep looks at all files and folders,
	// less often the more there are.
	hotPoll, hotFor             = 100 * time.Millisecond, 3 * time.Second
	shortestSweep, longestSweep = 200 * time.Millisecond, time.Second
	sweepPerFile                = 2 * time.Millisecond

	patternsKey = "patterns"
)

// Options say what a Tailer follows.
type Options struct {
	// Globs are paths, or patterns of filepath.Match. The rotated names of a file that matches are followed too.
	Globs []string
	// AllocDir is Nomad's folder of allocations.
	AllocDir string
	// FromStart reads the files that a new pattern finds from their first line, not from their end.
	FromStart bool
	// Whole returns the length of a prefix of data that no later line can continue. The rest is held back for a moment.
	Whole func(data []byte) int
}

// Chunk is some whole lines of one file, or none, and the positions that hold once they are processed.
type Chunk struct {
	Origin    ingest.Origin
	Data      []byte // valid until emit returns
	FirstLine int64
	// Positions are changes to the map that New takes; nil deletes a key. They hold no text of a log.
	Positions map[string][]byte
	// Overlong is set if Data is the start of a line of over 1 MiB, whose rest is skipped.
	Overlong bool
}

// Status is the outcome of one Poll.
type Status struct {
	// Next is how long to wait before the next Poll.
	Next time.Duration
	// Swept is set if every file was looked at.
	Swept bool
	// Behind has the unread bytes of each Origin.Series that has more to give at once.
	Behind map[string]int64
	// Gaps say what may have been lost since the last Poll.
	Gaps []string
	// Problems are the files and folders that cannot be read now. They are tried again.
	Problems []error
	Files    int
}

// Tailer follows files. It is for one goroutine.
type Tailer struct {
	opts     Options
	patterns []*pattern
	listings map[string]*listing
	files    map[string]*file   // by the key of their position
	series   map[string][]*file // oldest first
	problems map[string]error   // by path

	now, swept time.Time
	sweeps     int64
	changes    map[string][]byte
	gaps       []string
	buffer     []byte
	finishing  bool
}

// New returns a Tailer that resumes at the saved positions. It touches no file before the first Poll.
func New(opts Options, saved map[string][]byte) (*Tailer, error) {
	t := &Tailer{
		opts: opts, listings: map[string]*listing{}, files: map[string]*file{}, series: map[string][]*file{},
		problems: map[string]error{}, changes: map[string][]byte{},
	}
	var known, current []string
	for key, value := range saved {
		f := &file{key: key, size: -1}
		var into any = &f.position
		if key == patternsKey {
			into = &known
		}
		if err := json.Unmarshal(value, into); err != nil {
			return nil, fmt.Errorf("read the saved position %s: %w", key, err)
		}
		if key != patternsKey {
			t.add(f)
		}
	}
	globs := slices.Clone(opts.Globs)
	if opts.AllocDir != "" {
		globs = append(globs, opts.AllocDir)
	}
	for i, glob := range globs {
		abs, err := filepath.Abs(glob)
		if err != nil {
			return nil, err
		}
		p := newPattern(abs, i == len(opts.Globs))
		p.fresh = !slices.Contains(known, abs)
		t.patterns, current = append(t.patterns, p), append(current, abs)
	}
	t.changes[patternsKey], _ = json.Marshal(current) // strings always encode
	for _, f := range t.files {
		if !slices.ContainsFunc(t.patterns, func(p *pattern) bool { return p.covers(f.Path) }) {
			t.forget(f)
		}
	}
	return t, nil
}

// Poll delivers what is new, and at most 1 MiB of each series, so that a backlog in one holds up no other.
func (t *Tailer) Poll(now time.Time, emit func(Chunk)) Status {
	t.now = now
	period := min(max(time.Duration(len(t.files))*sweepPerFile, shortestSweep), longestSweep)
	status := Status{Swept: now.Sub(t.swept) >= period || t.finishing}
	if status.Swept {
		t.swept = now
		t.scan()
	}
	status.Next = period - now.Sub(t.swept)
	for name, series := range t.series {
		if !status.Swept && !slices.ContainsFunc(series, t.hot) {
			continue
		}
		if unread := t.readSeries(name, emit); unread > 0 {
			if status.Behind == nil {
				status.Behind = map[string]int64{}
			}
			status.Behind[name], status.Next = unread, 0
		}
		if slices.ContainsFunc(t.series[name], t.hot) {
			status.Next = min(status.Next, hotPoll)
		}
	}
	if len(t.changes) > 0 {
		emit(Chunk{Positions: t.takeChanges()})
	}
	for _, path := range slices.Sorted(maps.Keys(t.problems)) {
		status.Problems = append(status.Problems, t.problems[path])
	}
	status.Gaps, status.Files, t.gaps = t.gaps, len(t.files), nil
	return status
}

// Finish is a last Poll that holds back no whole line. It closes all files.
func (t *Tailer) Finish(now time.Time, emit func(Chunk)) Status {
	t.finishing = true
	status := t.Poll(now, emit)
	for _, f := range t.files {
		f.close()
	}
	return status
}

func (t *Tailer) hot(f *file) bool {
	return f.fd != nil && (t.now.Sub(f.changed) < hotFor || f.Offset < f.size && !f.unfinished && !f.undecided)
}

func (t *Tailer) takeChanges() map[string][]byte {
	changes := t.changes
	t.changes = map[string][]byte{}
	return changes
}

func (t *Tailer) save(f *file) {
	t.changes[f.key], _ = json.Marshal(&f.position) // plain data
}

func (t *Tailer) add(f *file) {
	t.files[f.key] = f
	t.series[f.Series] = append(t.series[f.Series], f)
}

// remove builds a new list, so that a loop over the series can call it.
func (t *Tailer) remove(f *file) {
	delete(t.files, f.key)
	t.series[f.Series] = slices.DeleteFunc(slices.Clone(t.series[f.Series]), func(other *file) bool { return other == f })
	if len(t.series[f.Series]) == 0 {
		delete(t.series, f.Series)
	}
}

func (t *Tailer) forget(f *file) {
	f.close()
	t.remove(f)
	delete(t.problems, f.Path)
	t.changes[f.key] = nil
}
