package tail

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"
)

const (
	// retireAfter is how long a rotated or deleted file stays open in silence, as its writer may not have moved on.
	retireAfter = time.Minute
	// A position whose file is gone is a gap after gapAfter. It is kept for longer, in case the file comes back.
	gapAfter, forgetAfter = 3 * time.Second, 10 * time.Minute
)

// open does nothing if the file is no longer at its path. The next scan finds it.
func (t *Tailer) open(f *file) {
	fd, err := os.OpenFile(f.Path, openFlags(f.noLinks), 0)
	if delete(t.problems, f.Path); err != nil {
		if !isMissing(err) {
			t.trouble(f.Path, err)
		}
		return
	}
	if info, err := fd.Stat(); err != nil || identity(f.Path, info) != f.key {
		fd.Close()
		return
	}
	f.fd, f.wanted, f.size = fd, false, -1
}

// look notes a change of size, and starts over if the file no longer holds what was read from it.
func (t *Tailer) look(f *file) error {
	info, err := f.fd.Stat()
	if err != nil || info.Size() == f.size && info.ModTime().Equal(f.modified) {
		return err
	}
	f.size, f.modified, f.changed, f.unfinished = info.Size(), info.ModTime(), t.now, false
	if l := t.listings[f.folder()]; l != nil {
		l.written = t.now
	}
	if f.SkipToEnd {
		defer t.save(f)
		return f.skipToEnd(t.scratch(searchSize))
	}
	_, _, err = t.verify(f)
	return err
}

func (t *Tailer) verify(f *file) (e ends, intact bool, err error) {
	if f.Offset == 0 {
		return e, true, nil
	}
	if e, err = readEnds(f.fd, f.Offset); err != nil || e.marks() == f.marks {
		return e, err == nil, err
	}
	t.leave(f).truncated = true
	f.position = position{place: f.place}
	f.undecided, f.held, t.changes[f.key] = true, time.Time{}, nil
	t.swept = time.Time{} // look for the copy
	return e, false, nil
}

// leave keeps the position apart from the file's inode, for a copy to inherit.
func (t *Tailer) leave(f *file) *file {
	left := &file{position: f.position, key: fmt.Sprintf("%s@%d+%d", f.key, t.now.UnixNano(), f.Offset), gone: cmp.Or(f.gone, t.now)}
	t.add(left)
	t.save(left)
	return left
}

func (t *Tailer) detach(f *file) {
	if t.forget(f); f.Offset > 0 || !f.Done && !f.alwaysEmpty() {
		t.leave(f)
	}
}

// decide finds where to start in a file that has no position. A copy that logrotate makes before it truncates
// stays undecided while the original holds the same lines, and then goes on from where the original was left.
func (t *Tailer) decide(f *file) error {
	if f.size <= 0 && f.rotated() {
		return nil
	}
	own, err := readEnds(f.fd, f.size)
	if err != nil {
		return err
	}
	for _, original := range t.series[f.Series] {
		if !f.rotated() || original.fd == nil || original.undecided {
			continue
		}
		// In this order, a truncation at any moment shows in one of the two.
		if same, err := readEnds(original.fd, f.size); err == nil && bytes.Equal(same.head, own.head) && bytes.Equal(same.tail, own.tail) {
			if original.Offset >= f.size && t.now.Sub(f.changed) >= retireAfter/2 { // it is a copy for good
				f.Offset, f.Lines, f.marks, f.undecided = f.size, -1, own.marks(), false
				t.save(f)
			}
			return nil
		}
		if _, _, err := t.verify(original); err != nil {
			return err
		}
	}
	if err := t.look(f); err != nil { // the copy may have been completed meanwhile
		return err
	}
	if err := t.inherit(f); err != nil {
		return err
	}
	f.undecided = false
	t.save(f)
	t.checkNumbering(f)
	return nil
}

func (t *Tailer) inherit(heir *file) error {
	for _, left := range t.series[heir.Series] {
		// A few equal lines under the live name are more likely written anew than the same file under a new inode.
		if left.gone.IsZero() || left == heir || left.Offset == 0 ||
			!heir.rotated() && (left.Path != heir.Path || left.Offset < headSize && left.size >= 0) {
			continue
		}
		length := min(left.Offset, heir.size)
		e, err := readEnds(heir.fd, length)
		if err != nil {
			return err
		}
		m := e.marks()
		// The original can have grown, and been read, after the copy was made.
		shorter := heir.rotated() && length < left.Offset && m.First == left.First && (length < headSize || m.Head == left.Head)
		if m != left.marks && !shorter {
			continue
		}
		heir.position = position{place: heir.place, Offset: length, Lines: left.Lines, marks: m, InLine: left.InLine}
		t.forget(left)
		break
	}
	return nil
}

// checkNumbering reports the files that Nomad wrote and deleted before we saw them.
func (t *Tailer) checkNumbering(f *file) {
	before := -1
	for _, other := range t.series[f.Series] {
		if other.Index < f.Index {
			before = max(before, other.Index)
		}
	}
	if f.Task && before >= 0 && before+1 < f.Index {
		t.gaps = append(t.gaps, fmt.Sprintf("%s: Nomad deleted %d earlier files before they were read; raise max_files in the task's logs block",
			f.Path, f.Index-before-1))
	}
}

// sortSeries puts the oldest file first, and the one that is written to last.
func sortSeries(series []*file) {
	live := func(f *file) int {
		if f.rotated() || !f.gone.IsZero() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(series, func(a, b *file) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(live(a), live(b)), a.modified.Compare(b.modified))
	})
}

// retire closes a file that has nothing more to give, and forgets one that is gone.
func (t *Tailer) retire(f *file, succeeded bool) {
	gone := !f.gone.IsZero()
	if f.fd != nil {
		done := f.Offset >= f.size && (gone || succeeded || f.rotated())
		if done != f.Done && !f.undecided {
			f.Done = done
			t.save(f)
		}
		if !done || !f.Task && t.now.Sub(f.changed) < retireAfter {
			return
		}
		info, err := f.fd.Stat()
		if f.close(); gone && err == nil && unlinked(info) && !f.Task {
			t.detach(f) // its inode is free now
			return
		}
	}
	if !gone || !f.Done && t.now.Sub(f.gone) < gapAfter {
		return
	}
	if !f.Done && !f.SkipToEnd && !f.alwaysEmpty() {
		what := "was deleted, moved or compressed while it was not open"
		if f.truncated {
			what = "was truncated, and has no uncompressed copy beside it"
		}
		t.gaps = append(t.gaps, fmt.Sprintf("%s %s: any line after byte %d is lost", f.Path, what, f.Offset))
		f.Done = true
		t.save(f)
	}
	if f.Task || t.now.Sub(f.gone) >= forgetAfter {
		t.forget(f)
	}
}
