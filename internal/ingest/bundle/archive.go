package bundle

import (
	"io"
	"path"
	"strings"
	"time"
)

const (
	// An archive that can be read only once holds back its small members, so that rotated sets come in order.
	maxHeldMember = 1 << 20
	maxHeldFiles  = 20_000
)

// An archive puts the members of a tar or zip file in order.
type archive struct {
	*walk
	src    source
	closed map[string]bool // folders that were reported as not read
	queue  []entry
	spool  spool
	folder string // of the last member that was held
	// cutShort is set once a member has said that the archive ends in it.
	cutShort bool
}

func (w *walk) newArchive(src source) *archive {
	return &archive{walk: w, src: src, closed: map[string]bool{}}
}

// member names a file of the archive. It is not ok if the file is not to be read.
func (a *archive) member(name string, written time.Time) (src source, ok bool) {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
	if folder, reason := closedParent(a.src.place, name); reason != "" {
		if !a.closed[folder] {
			a.closed[folder] = true
			a.skip(a.src.name+"/"+folder, reason)
		}
		return source{}, false
	}
	// Some tools leave the time at the start of their epoch.
	if written.Year() <= 1980 {
		written = a.src.written
	}
	return source{name: a.src.name + "/" + name, place: a.src.place + "/" + name, written: written, depth: a.src.depth, expanded: a.src.expanded}, true
}

// stream reads a member that cannot be come back to, now or from a copy. Its size is negative if it is not known.
func (a *archive) stream(src source, r io.Reader, size int64) error {
	isTaskLog := rotationOf(src.name).taskLog
	if !isTaskLog && size > maxHeldMember {
		return a.visit(src, r)
	}
	// A folder's members lie together, so its sets are whole when the next folder starts.
	folder := path.Dir(src.name)
	if a.spool.size > spoolMemory-maxHeldMember && (folder != a.folder || !isTaskLog && !a.spool.onDisk()) || len(a.queue) >= maxHeldFiles {
		if err := a.flush(); err != nil {
			return err
		}
	}
	a.folder = folder
	body := &untilError{r: r}
	var held io.Reader = body
	if !isTaskLog {
		held = io.LimitReader(body, maxHeldMember+1)
	}
	copied, err := a.spool.add(held)
	if err != nil || !isTaskLog && copied.Size() > maxHeldMember {
		err = a.visit(src, io.MultiReader(copied, a.spool.unwritten(), body))
	} else if copied.Size() > 0 || body.err == nil {
		a.queue = append(a.queue, entry{src, func(src source) error { return a.visit(src, copied) }})
	}
	if body.err != nil {
		a.fail(src.name, body.err)
	}
	return err
}

// flush reads the members that are waiting.
func (a *archive) flush() error {
	defer a.spool.reset()
	queue := a.queue
	a.queue = nil
	sortByName(queue)
	return a.visitAll(queue)
}

// finish reads what is waiting, unless the walk is over. Members that were counted within the limit are still read.
func (a *archive) finish(err error) error {
	if err != nil && err != errTooManyFiles { //nolint:errorlint // It is never wrapped.
		a.spool.reset()
		return err
	}
	if err := a.flush(); err != nil {
		return err
	}
	return err
}
