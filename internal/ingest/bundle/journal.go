package bundle

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/allocwatch/allocwatch/internal/ingest/journal"
)

// maxJournalPadding is the largest that journald lets a file grow.
const maxJournalPadding = 4 << 30

// readJournal reads a binary journal file. systemd reads only whole files on disk, so any other is copied first.
func (w *walk) readJournal(src source, r io.Reader, head []byte) error {
	path, fullSize := src.path, journal.FullSize(head)
	var damage error
	if section, ok := r.(*io.SectionReader); !ok || path == "" || section.Size() < fullSize {
		body := &untilError{r: r}
		var copied int64
		var err error
		if path, copied, err = copyJournal(body, fullSize); err != nil {
			w.fail(src.name, fmt.Errorf("copying the journal to a temporary file: %w; set TMPDIR to a folder with room", err))
			return nil
		}
		defer os.Remove(path)
		if damage = body.err; damage == nil && copied < fullSize {
			damage = broken(io.ErrUnexpectedEOF, "journal", copied)
		}
	}
	entries := w.openJournal(path)
	defer entries.Close()
	body := &untilError{r: entries}
	lines := w.buffer(body)
	defer w.release(lines)
	var err error
	if _, empty := lines.Peek(1); empty == nil {
		err = w.deliver(src, lines)
	} else if damage == nil && body.err == nil {
		w.skip(src.name, "the journal has no entries")
	}
	if damage != nil {
		w.fail(src.name, damage)
	} else if body.err != nil {
		w.fail(src.name, body.err)
	}
	return err
}

// copyJournal fills what a truncated file lacks with a hole, so that systemd reads the entries before the break.
func copyJournal(r io.Reader, fullSize int64) (path string, copied int64, err error) {
	file, err := os.CreateTemp("", "allocwatch-*.journal")
	if err != nil {
		return "", 0, err
	}
	if copied, err = io.Copy(file, r); err == nil && copied < fullSize && fullSize <= maxJournalPadding {
		err = file.Truncate(fullSize)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name())
	}
	return file.Name(), copied, err
}
