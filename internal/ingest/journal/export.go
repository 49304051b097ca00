package journal

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/allocwatch/allocwatch/internal/jsonline"
)

// maxValue bounds a field, and twice that an entry. A core dump can be in the journal whole.
const maxValue = 1 << 20

// IsExport reports whether head is the start of journalctl -o export, which is text but for some values.
func IsExport(head []byte) bool {
	// A title or a prompt may come first.
	for line := range bytes.Lines(bytes.TrimPrefix(head[:min(len(head), 1024)], []byte("\ufeff"))) {
		if bytes.HasPrefix(line, []byte("__CURSOR=")) || bytes.HasPrefix(line, []byte("__REALTIME_TIMESTAMP=")) {
			return true
		}
	}
	return false
}

// An ExportReader reads the output of journalctl -o export.
type ExportReader struct {
	r            *bufio.Reader
	object       jsonline.Object
	line, data   []byte
	lines, start int
}

// NewExportReader returns a reader of the entries in r.
func NewExportReader(r io.Reader) *ExportReader {
	return &ExportReader{r: bufio.NewReaderSize(r, 64<<10)}
}

// Line is the number of the line that has the last entry's message.
func (x *ExportReader) Line() int { return x.start }

// Next returns the next entry, or io.EOF. An entry that is cut short comes as far as it goes, with io.ErrUnexpectedEOF.
// A line that is part of no entry comes as it is, with no cursor and no time.
func (x *ExportReader) Next() (Entry, error) {
	var e Entry
	x.object.Reset()
	for {
		line, err := x.readLine()
		// Windows tools add a CR to every line, and then no field's name can end in one.
		line, crlf := bytes.CutSuffix(line, []byte("\r"))
		key, value, isText := bytes.Cut(line, []byte("="))
		if x.object.Len() == 0 || string(key) == "MESSAGE" {
			x.start = x.lines
		}
		switch {
		case len(line) == 0:
		case x.object.Len() == 0 && (!isText || !isFieldName(key)):
			return Entry{Line: line}, nil
		case isFieldName(key):
			if !isText && err == nil {
				value, err = x.readBinary(crlf)
			}
			x.add(&e, key, value)
		}
		if err == nil && (len(line) > 0 || x.object.Len() == 0) {
			continue
		}
		if x.object.Len() > 0 {
			if e.Line = x.object.Close(); errors.Is(err, io.EOF) {
				err = nil
			}
		}
		return e, err
	}
}

func (x *ExportReader) add(e *Entry, key, value []byte) {
	switch string(key) {
	case "__CURSOR":
		e.Cursor = string(value)
	case "__REALTIME_TIMESTAMP":
		if micros, err := strconv.ParseInt(string(value), 10, 64); err == nil {
			e.Time = time.UnixMicro(micros)
		}
	}
	if x.object.Len() < 2*maxValue && (len(value) < maxValue || string(key) == "MESSAGE") {
		x.object.AddBytes(key, value)
	}
}

func isFieldName(key []byte) bool {
	return len(key) > 0 && !slices.ContainsFunc(key, func(b byte) bool { return b != '_' && b-'A' >= 26 && b-'0' >= 10 })
}

func (x *ExportReader) readLine() ([]byte, error) {
	line, err := x.r.ReadSlice('\n')
	if x.lines++; x.lines == 1 {
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
	}
	if errors.Is(err, bufio.ErrBufferFull) {
		x.line = append(x.line[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			if line, err = x.r.ReadSlice('\n'); len(x.line) <= maxValue {
				x.line = append(x.line, line...)
			}
		}
		line = x.line
	}
	// The caller reads on before it is done with the name of a binary field.
	if bytes.IndexByte(line, '=') < 0 {
		x.line = append(x.line[:0], line...)
		line = x.line
	}
	return bytes.TrimSuffix(line, []byte("\n")), err
}

// readBinary reads a value that is given as its length, its bytes and a newline.
func (x *ExportReader) readBinary(crlf bool) ([]byte, error) {
	var length [8]byte
	if err := x.readFull(length[:], crlf); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(length[:])
	if size >= 1<<31 {
		// A clipboard or an editor has changed the length. The rest of the line is the best guess.
		rest, err := x.r.ReadSlice('\n')
		if x.lines++; errors.Is(err, bufio.ErrBufferFull) {
			err = nil
		}
		x.data = append(append(x.data[:0], length[:]...), rest...)
		return bytes.TrimFunc(x.data, func(r rune) bool { return r <= ' ' }), err
	}
	kept := int(min(size, maxValue))
	x.data = slices.Grow(x.data[:0], kept)[:kept]
	if err := x.readFull(x.data, crlf); err != nil {
		return nil, err
	}
	if _, err := x.r.Discard(int(size - uint64(kept))); err != nil {
		return x.data, io.ErrUnexpectedEOF
	}
	_, _ = x.r.ReadSlice('\n')
	x.lines += 1 + bytes.Count(length[:], []byte("\n")) + bytes.Count(x.data, []byte("\n"))
	return x.data, nil
}

func (x *ExportReader) readFull(p []byte, crlf bool) (err error) {
	if !crlf {
		_, err = io.ReadFull(x.r, p)
	}
	for i := 0; crlf && i < len(p) && err == nil; i++ {
		if next, _ := x.r.Peek(2); string(next) == "\r\n" {
			_, _ = x.r.Discard(1)
		}
		p[i], err = x.r.ReadByte()
	}
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
