package tail

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The marks of a position cover this much of the start and of the end of what was read.
const headSize, tailSize = 1024, 256

// position is how far a file was read, as it is saved.
type position struct {
	place
	Offset int64 `json:"offset"`
	// Lines is the number before Offset, or -1 until they are needed and counted.
	Lines int64 `json:"lines"`
	marks
	// InLine is set while the rest of an overlong line is skipped.
	InLine bool `json:"in_line,omitempty"`
	// SkipToEnd is set until a file that was there before us could be opened.
	SkipToEnd bool `json:"skip_to_end,omitempty"`
	// Done is set while nothing is unread and nothing more is expected, so that the file's loss is no gap.
	Done bool `json:"done,omitempty"`
}

// marks are checksums that tell whether a file still is, or is a copy of, the one that was read.
type marks struct {
	First uint32 `json:"first"` // of the first line
	Head  uint32 `json:"head"`
	Tail  uint32 `json:"tail"`
}

type file struct {
	position
	key string
	fd  *os.File

	size     int64
	modified time.Time
	changed  time.Time // when we saw that
	held     time.Time // since when whole lines wait for one that may continue them
	gone     time.Time // since when no listing has it
	seen     int64     // the last sweep whose listing had it

	noLinks    bool
	wanted     bool // to be opened
	undecided  bool // it may turn out to be a copy of another
	unfinished bool // all that is unread is part of a line
	truncated  bool // this is the position that a file had before it was
}

func (f *file) folder() string {
	return f.Path[:max(strings.LastIndexByte(f.Path, filepath.Separator), 1)]
}

// alwaysEmpty holds for a rotated file that never had a line, so that its loss is no gap.
func (f *file) alwaysEmpty() bool { return f.undecided && f.size == 0 }

func (f *file) close() {
	if f.fd != nil {
		f.fd.Close()
		f.fd = nil
	}
}

// ends are the bytes at both ends of a file's first part.
type ends struct{ head, tail []byte }

// readEnds returns short ends if the file is shorter than length.
func readEnds(r io.ReaderAt, length int64) (e ends, err error) {
	if e.head, err = readAt(r, make([]byte, min(length, headSize)), 0); err != nil {
		return e, err
	}
	e.tail, err = readAt(r, make([]byte, min(length, tailSize)), max(length-tailSize, 0))
	return e, err
}

// readAt fills as much of buffer as the file allows.
func readAt(r io.ReaderAt, buffer []byte, offset int64) ([]byte, error) {
	n, err := r.ReadAt(buffer, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffer[:n], err
}

func (e ends) marks() marks {
	first, _, _ := bytes.Cut(e.head, newline)
	return marks{crc32.ChecksumIEEE(first), crc32.ChecksumIEEE(e.head), crc32.ChecksumIEEE(e.tail)}
}

// advance moves past data. The ends are those of what came before it, so that no later change of the file is marked.
func (f *file) advance(e ends, data []byte) {
	e.head = append(e.head, data[:min(len(data), headSize-len(e.head))]...)
	e.tail = append(e.tail, data[max(len(data)-tailSize, 0):]...)
	e.tail = e.tail[max(len(e.tail)-tailSize, 0):]
	f.marks, f.Done = e.marks(), false
	f.Offset += int64(len(data))
	f.Lines += int64(bytes.Count(data, newline))
}

// skipToEnd moves to the start of the line that is being written.
func (f *file) skipToEnd(buffer []byte) error {
	start := max(f.size-int64(len(buffer)), 0)
	last, err := readAt(f.fd, buffer[:f.size-start], start)
	if err != nil {
		return err
	}
	offset := start + int64(bytes.LastIndexByte(last, '\n')+1)
	if f.rotated() {
		offset = f.size
	}
	e, err := readEnds(f.fd, offset)
	if err == nil {
		f.position = position{place: f.place, Offset: offset, Lines: -1, marks: e.marks()}
	}
	return err
}

// countLines is put off until a file grows, since most never do.
func (f *file) countLines(buffer []byte) error {
	var lines int64
	for at := int64(0); at < f.Offset; at += int64(len(buffer)) {
		data, err := readAt(f.fd, buffer[:min(int64(len(buffer)), f.Offset-at)], at)
		if err != nil {
			return err
		}
		lines += int64(bytes.Count(data, newline))
	}
	f.Lines = lines
	return nil
}

var newline = []byte{'\n'}
