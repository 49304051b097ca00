// Package journal reads systemd's journal, as one JSON object per entry with the keys of journalctl -o json.
// Built with the tag sdjournal it uses libsystemd; otherwise it runs journalctl. Each of the two loses entries
// silently when used in the obvious way, which is what this package hides.
package journal

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"time"
)

// An Entry is one record of the journal.
type Entry struct {
	// Line is the entry as JSON, with no newline. It holds until the next entry is read.
	Line   []byte
	Cursor string
	Time   time.Time
}

// IsFile reports whether head is the start of a binary journal file.
func IsFile(head []byte) bool { return bytes.HasPrefix(head, []byte("LPKSHHRH")) }

// FullSize is the size that a journal file's header gives it. systemd refuses a shorter file whole.
func FullSize(head []byte) int64 {
	const headerSizeAt, arenaSizeAt = 88, 96
	if len(head) < arenaSizeAt+8 {
		return 0
	}
	return int64(binary.LittleEndian.Uint64(head[headerSizeAt:]) + binary.LittleEndian.Uint64(head[arenaSizeAt:]))
}

// Open reads one journal file, as JSON lines. If the file is damaged, the error comes after the entries that could be read.
func Open(ctx context.Context, path string) io.ReadCloser {
	ctx, cancel := context.WithCancel(ctx)
	r, w := io.Pipe()
	f := &file{r, cancel, make(chan struct{})}
	go func() {
		defer close(f.done)
		var lines []byte
		flush := func() (err error) {
			if len(lines) > 0 {
				_, err = w.Write(lines)
			}
			lines = lines[:0]
			return err
		}
		err := read(ctx, query{file: path}, func(e Entry) error {
			if lines = append(append(lines, e.Line...), '\n'); len(lines) < 64<<10 {
				return nil
			}
			return flush()
		})
		_ = flush()
		w.CloseWithError(err)
	}()
	return f
}

type file struct {
	*io.PipeReader
	cancel func()
	done   chan struct{}
}

func (f *file) Close() error {
	f.cancel()
	err := f.PipeReader.Close()
	<-f.done
	return err
}
