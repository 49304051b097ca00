package tail

import (
	"bytes"
	"cmp"
	"slices"
	"time"
)

const (
	// A read for lines to deliver is at most chunkSize, and one for line ends alone is searchSize.
	chunkSize, searchSize = 1 << 20, 64 << 10
	// A record is taken to be whole when its file has been silent for settleAfter, or it has waited for longestHold.
	settleAfter, longestHold = 150 * time.Millisecond, 600 * time.Millisecond
	// A line with no newline is delivered after this much silence: soon from a rotated or deleted file, later from
	// a task, whose last words it may be, and never from a live file, whose writer may be slow to flush.
	retiredLineWait, taskLineWait = 2 * time.Second, 10 * time.Second
)

// scratch grows with the need, since most logs come a few lines at a time.
func (t *Tailer) scratch(size int64) []byte {
	if int64(len(t.buffer)) < size {
		t.buffer = make([]byte, min(2*size, chunkSize))
	}
	return t.buffer[:size]
}

// readSeries reads its files in the order that they were written, and returns how many bytes it has left for later.
func (t *Tailer) readSeries(name string, emit func(Chunk)) (unread int64) {
	for _, f := range t.series[name] {
		if f.wanted && f.gone.IsZero() {
			t.open(f)
		}
		if f.fd != nil {
			t.check(f, t.look(f))
		}
	}
	sortSeries(t.series[name])
	for _, f := range slices.Backward(t.series[name]) { // an original before its copies
		if f.fd != nil && f.undecided {
			t.check(f, t.decide(f))
		}
	}
	if t.swept.IsZero() && !t.finishing {
		return 1 // a truncated file's copy comes first, and only a sweep finds it
	}
	series := t.series[name]
	for i, f := range series {
		next := successor(f, series[i+1:])
		switch {
		case f.fd == nil || f.undecided || f.Offset >= f.size:
		case unread > 0:
			unread += f.size - f.Offset
		default:
			more, err := t.read(f, next, emit)
			if t.check(f, err); more {
				unread = max(f.size-f.Offset, 1)
			}
		}
		t.retire(f, next != nil)
	}
	return unread
}

// successor returns the file that continues a task's log, and passes over positions that have lost their file.
func successor(f *file, later []*file) *file {
	for _, next := range later {
		if f.Task && next.Index > f.Index && (next.fd != nil || next.gone.IsZero()) {
			return next
		}
	}
	return nil
}

// check closes a file after an error. It is opened anew at the next sweep, which mends a stale network handle.
func (t *Tailer) check(f *file, err error) {
	if err != nil {
		t.trouble(f.Path, err)
		f.close()
		f.wanted = true
	}
}

// read delivers one chunk, and reports whether there is more to read at once. Next continues a task's log.
func (t *Tailer) read(f, next *file, emit func(Chunk)) (more bool, err error) {
	silence := t.now.Sub(f.changed)
	lastWords := (f.rotated() || !f.gone.IsZero()) && silence >= retiredLineWait || f.Task && silence >= taskLineWait
	if f.unfinished && !lastWords && next == nil {
		return false, nil
	}
	if f.Lines < 0 {
		if err := f.countLines(t.scratch(searchSize)); err != nil {
			return false, err
		}
	}
	full := f.size-f.Offset >= chunkSize
	data, err := readLines(f.fd, t.scratch(min(f.size-f.Offset, chunkSize)), f.Offset)
	if err != nil {
		return false, err
	}
	// Checked after the read, since a truncation before it would give lines from the wrong place.
	e, intact, err := t.verify(f)
	if !intact || len(data) == 0 {
		return err == nil && !intact, err
	}

	chunk := Chunk{Origin: f.origin(), FirstLine: f.Lines + 1}
	lines := bytes.LastIndexByte(data, '\n') + 1
	// A writer that does not append leaves a hole where its file was truncated.
	hole := len(data) - len(bytes.TrimLeft(data, "\x00"))
	n := lines
	switch {
	case f.InLine:
		n = cmp.Or(bytes.IndexByte(data, '\n')+1, len(data))
		f.InLine, more = data[n-1] != '\n', true
	case hole > 0:
		n, more = hole, true
	case lines == 0 && full:
		n, f.InLine, more = len(data), true, true
		chunk.Data, chunk.Overlong = data, true
	case lines == 0 && next != nil:
		if chunk.Data, err = t.join(data, next); chunk.Data == nil {
			return false, err
		}
		n = len(data)
	case lines == 0 && lastWords:
		n, chunk.Data = len(data), data
	default:
		f.held = cmp.Or(f.held, t.now)
		old := t.now.Sub(f.modified) >= retiredLineWait // as in a backlog
		settled := silence >= settleAfter || old || t.now.Sub(f.held) >= longestHold || next != nil || t.finishing
		if lines > 0 && t.opts.Whole != nil && (full || !settled) {
			if n = t.opts.Whole(data); n == 0 && full {
				n = lines
			}
		}
		if n > 0 {
			f.held = time.Time{}
		}
		f.unfinished = n == lines && !full && lines < len(data)
		chunk.Data, more = data[:n], full || f.unfinished && next != nil && n > 0
	}
	if n == 0 {
		return false, nil
	}
	if f.Offset == 0 {
		chunk.Data = bytes.TrimPrefix(chunk.Data, []byte("\ufeff"))
	}
	f.advance(e, data[:n])
	t.save(f)
	chunk.Positions = t.takeChanges()
	emit(chunk)
	return more, nil
}

// join completes a line that Nomad split between two files. It returns nil while the rest may yet come.
func (t *Tailer) join(start []byte, next *file) ([]byte, error) {
	if next.fd == nil || next.undecided || next.Offset > 0 {
		return start, nil
	}
	rest, err := readAt(next.fd, make([]byte, min(next.size, chunkSize)), 0)
	end := bytes.IndexByte(rest, '\n') + 1
	switch {
	case end > 0:
		next.advance(ends{}, rest[:end])
		t.save(next)
		return append(start, rest[:end]...), nil
	case len(rest) == chunkSize || t.now.Sub(next.changed) >= taskLineWait:
		return start, nil
	}
	return nil, err
}
