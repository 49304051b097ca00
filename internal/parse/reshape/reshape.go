// Package reshape turns logs that do not have one record a line into JSON lines, in envelopes that package parse reads.
// Text around the records, such as a title or another log, passes through.
package reshape

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
)

const (
	// headSize is how much of an input decides its shape.
	headSize = 16 << 10
	// maxTitleLines is how many lines may come before the first record.
	maxTitleLines = 12
	// maxValue bounds what must be held at once: a JSON object, or a batch of OTLP.
	maxValue = 32 << 20
	// maxLine bounds a line of text, and a row of CSV.
	maxLine = 1 << 20
)

// A shape reads a little more of its input at each call, and writes the lines that it completes.
type shape func(out *output) error

// Lines returns the input as lines, oldest first, and the name of the shape that it had.
// Any other input comes back with all its bytes and no name, and an *io.SectionReader stays one.
//
// The reader of a named shape is ingest.Renumbered.
// A broken record costs only itself: the reader returns its error after all the lines.
func Lines(in ingest.Input) (out ingest.Input, format string) {
	head := peek(&in)
	format, open := shapeOf(head)
	var shaped *reader
	if open != nil {
		shaped = &reader{step: open(newInput(in.Reader))}
		in.Reader, head = shaped, shaped.peek()
	}
	if runsBackwards(head) {
		in.Reader, format = &reader{step: reversedShape(newInput(in.Reader), shaped)}, cmp.Or(format, "log")+", newest first"
	}
	return in, format
}

func shapeOf(head []byte) (format string, open func(*input) shape) {
	switch {
	case IsBinary(head):
		return "OTLP protobuf", protoShape
	case journal.IsExport(head):
		return "journal export", exportShape
	}
	titles := 0
	for rest := head; len(rest) > 0 && titles <= maxTitleLines; titles++ {
		line, after, _ := bytes.Cut(rest, []byte("\n"))
		if isVerboseHeader(line) {
			return "journal verbose", verboseShape
		}
		if format := jsonFormat(rest, len(bytes.TrimSpace(head[:len(head)-len(rest)])) > 0); format != "" {
			return format, jsonShape
		}
		if table := tableOf(line, after); table != nil && table.message >= 0 {
			table.titles = titles
			return "CSV", table.shape
		} else if table != nil { // unless the log's own header is still to come
			format, open = "CSV with no message column, read as text", textShape
		}
		rest = after
	}
	return format, open
}

// peek returns the start of an input, and leaves it to be read again.
func peek(in *ingest.Input) []byte {
	if section, ok := in.Reader.(*io.SectionReader); ok {
		offset, _ := section.Seek(0, io.SeekCurrent)
		head := make([]byte, max(0, min(headSize, section.Size()-offset)))
		n, _ := section.ReadAt(head, offset) // An error shows again when the input is read.
		return head[:n]
	}
	head, err := io.ReadAll(io.LimitReader(in.Reader, headSize))
	if err != nil {
		in.Reader = &reader{err: err}
	}
	in.Reader = io.MultiReader(bytes.NewReader(head), in.Reader)
	return head
}

// An input counts its lines.
type input struct {
	*bufio.Reader
	lines int // that have been read to their end
}

func newInput(r io.Reader) *input { return &input{Reader: bufio.NewReaderSize(r, 64<<10)} }

// appendLine appends the next line with its end. What is past maxLine is dropped.
func (in *input) appendLine(dst []byte) ([]byte, error) {
	for start := len(dst); ; {
		part, err := in.ReadSlice('\n')
		if len(dst)-start < maxLine {
			dst = append(dst, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			in.lines++
			return dst, err
		}
	}
}

// An output holds the lines that are ready.
type output struct {
	lines   []byte
	numbers []int64
	broken  error // about the first record that could not be read
}

// add writes a line, with the number that it had in the input.
func (o *output) add(line []byte, number int) {
	o.numbers = append(o.numbers, int64(number))
	o.lines = append(append(o.lines, bytes.TrimRight(line, "\r\n")...), '\n')
}

func (o *output) fail(err error) {
	if o.broken == nil {
		o.broken = err
	}
}

type reader struct {
	step shape
	out  output
	sent int
	err  error
}

func (r *reader) fill(size int) {
	for r.err == nil && len(r.out.lines) < size {
		r.err = r.step(&r.out)
	}
}

// peek returns the first lines, before any is read.
func (r *reader) peek() []byte {
	r.fill(headSize)
	return r.out.lines[:min(len(r.out.lines), 4*headSize)]
}

// LineNumbers tells where in the input the next n lines that were read stood.
func (r *reader) LineNumbers(n int) []int64 {
	n = min(n, len(r.out.numbers))
	taken := r.out.numbers[:n:n]
	r.out.numbers = r.out.numbers[n:]
	return taken
}

func (r *reader) Read(p []byte) (int, error) {
	if r.sent == len(r.out.lines) {
		r.out.lines, r.sent = r.out.lines[:0], 0
		r.fill(min(len(p), 64<<10))
	}
	n := copy(p, r.out.lines[r.sent:])
	if r.sent += n; n > 0 {
		return n, nil
	}
	if r.err == io.EOF && r.out.broken != nil { //nolint:errorlint // Only the bare value is a clean end.
		return 0, r.out.broken
	}
	return 0, r.err
}
