package tail

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// A folder is listed again while its time is too young to tell two changes apart, and now and then regardless.
	coarsestTime = 2 * time.Second
	relistEvery  = time.Minute
	// The folder of an allocation that has been silent for dormantAfter is looked at every dormantPoll. Its files are not spared.
	dormantAfter, dormantPoll = 10 * time.Second, 2500 * time.Millisecond
)

// listing is what was in a folder when it last changed.
type listing struct {
	entries  []fs.DirEntry
	folder   fs.FileInfo
	changed  time.Time
	listed   time.Time
	looked   time.Time
	written  time.Time // when one of its files last changed
	links    bool      // what a link points to changes without its folder
	sweep    int64     // the last one to come by
	relisted bool      // in that sweep
	// below has the folders that each pattern's wildcard leads to.
	below map[*pattern][]string
}

// scan finds the files that are new, renamed or gone.
func (t *Tailer) scan() {
	t.sweeps++
	for _, p := range t.patterns {
		t.walk(p, p.root, p.levels)
	}
	for _, p := range t.patterns {
		p.fresh = false
	}
	for path, l := range t.listings {
		if l.sweep != t.sweeps {
			delete(t.listings, path)
			delete(t.problems, path)
		}
	}
	for _, f := range t.files {
		if f.seen == t.sweeps || !f.gone.IsZero() {
			continue
		}
		if l := t.listings[f.folder()]; l != nil && l.relisted || l == nil && !t.hidden(f.Path) {
			f.gone = t.now
			delete(t.problems, f.Path)
		}
	}
}

// hidden reports whether a folder above the path cannot be read, so that nothing is known of it.
func (t *Tailer) hidden(path string) bool {
	for folder := range t.problems {
		if strings.HasPrefix(path, folder+string(filepath.Separator)) {
			return true
		}
	}
	return false
}

func (t *Tailer) walk(p *pattern, folder string, levels []string) {
	l := t.list(folder, p.allocs && len(levels) == 0)
	if len(levels) == 0 {
		for i := 0; l.relisted && i < len(l.entries); i++ {
			if at, ok := p.place(filepath.Join(folder, l.entries[i].Name())); ok {
				t.meet(p, at)
			}
		}
		return
	}
	plain := 1
	for plain < len(levels) && !hasWildcard(levels[plain]) {
		plain++
	}
	if l.relisted {
		l.below[p] = nil
		for _, entry := range l.entries {
			if matches(levels[0], entry.Name()) && !entry.Type().IsRegular() {
				l.below[p] = append(l.below[p], filepath.Join(folder, entry.Name(), filepath.Join(levels[1:plain]...)))
			}
		}
	}
	for _, next := range l.below[p] {
		t.walk(p, next, levels[plain:])
	}
}

// list costs one system call for a folder that has not changed.
func (t *Tailer) list(folder string, taskLogs bool) *listing {
	l := t.listings[folder]
	if l == nil {
		l = &listing{below: map[*pattern][]string{}}
		t.listings[folder] = l
	}
	if l.sweep == t.sweeps {
		return l
	}
	l.sweep, l.relisted = t.sweeps, false
	dormant := t.now.Sub(l.changed) > dormantAfter && t.now.Sub(l.written) > dormantAfter
	if taskLogs && dormant && l.folder != nil && t.now.Sub(l.looked) < dormantPoll && !t.finishing {
		return l
	}
	l.looked = t.now
	info, err := stat(folder, taskLogs)
	if err == nil && !info.IsDir() {
		err = fs.ErrNotExist
	}
	if err == nil {
		if l.folder == nil || !os.SameFile(info, l.folder) || !info.ModTime().Equal(l.folder.ModTime()) {
			l.changed = t.now
		} else if l.listed.Sub(l.changed) > coarsestTime && t.now.Sub(l.listed) < relistEvery && !l.links {
			return l
		}
		var entries []fs.DirEntry
		if entries, err = os.ReadDir(folder); err == nil {
			l.entries = entries
		}
	}
	switch delete(t.problems, folder); {
	case err == nil:
		l.folder, l.listed, l.relisted, l.links = info, t.now, true, false
		for _, entry := range l.entries {
			l.links = l.links || entry.Type()&fs.ModeSymlink != 0 && !taskLogs
		}
	case isMissing(err):
		l.folder, l.entries, l.relisted = nil, nil, true
	default:
		l.folder = nil
		t.trouble(folder, err)
	}
	return l
}

// meet takes note of a file that a listing names.
func (t *Tailer) meet(p *pattern, at place) {
	info, err := stat(at.Path, p.allocs)
	if err != nil && !isMissing(err) {
		t.listings[filepath.Dir(at.Path)].listed = time.Time{}
		t.trouble(filepath.Dir(at.Path), err)
		for _, f := range t.series[at.Series] {
			f.seen = t.sweeps
		}
	}
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	key := identity(at.Path, info)
	f := t.files[key]
	switch {
	case f != nil && f.seen == t.sweeps: // by another name or pattern
		return
	case f != nil && f.fd == nil && f.Path != at.Path && (f.Task || at.Task || f.Series != at.Series && f.Offset < headSize):
		t.detach(f) // its inode went to another file, which the marks of a few bytes might not show
		f = nil
	}
	if f == nil {
		f = &file{key: key, position: position{place: at}, size: -1, undecided: true}
		// What was rotated before we came is history, unless the pattern asks for it by name.
		f.SkipToEnd = p.fresh && (!t.opts.FromStart || !matches(p.name, filepath.Base(at.Path)))
		if t.add(f); f.SkipToEnd {
			f.undecided = false
			t.save(f)
		}
	} else if f.place != at {
		t.move(f, at)
	}
	f.seen, f.gone, f.noLinks = t.sweeps, time.Time{}, p.allocs
	if f.fd == nil && (info.Size() != f.size || !info.ModTime().Equal(f.modified)) {
		f.wanted = true
		t.open(f) // at once, before it can be deleted
	}
}

func (t *Tailer) move(f *file, to place) {
	delete(t.problems, f.Path)
	t.remove(f)
	f.place, f.changed = to, t.now
	if t.add(f); !f.undecided {
		t.save(f)
	}
}

func stat(path string, noLinks bool) (fs.FileInfo, error) {
	if noLinks {
		return os.Lstat(path)
	}
	return os.Stat(path)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (t *Tailer) trouble(path string, err error) {
	switch {
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w; let allocwatch's user read it, or give the service CAP_DAC_READ_SEARCH", err)
	case errors.Is(err, syscall.EMFILE):
		err = fmt.Errorf("%w; raise the limit on open files (LimitNOFILE)", err)
	}
	t.problems[path] = err
}
