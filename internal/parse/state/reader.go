package state

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	sniffSize = 64 << 10 // enough to get past a node's attributes
	maxObject = 32 << 20
	// maxBatch is how many lines are put in order at a time.
	maxBatch = 50_000
)

// Lines looks at the start of in. If it holds Nomad's state, as an array or as one object after
// another, Lines returns a reader of its lines. Text between the objects is passed on.
// It does the same for text that has tables of the nomad command near its start.
// Otherwise it returns the same bytes, and leaves an *io.SectionReader as it is.
//
// A broken object costs only itself: the reader returns its error after all the lines.
func (t *Translator) Lines(in ingest.Input) (out ingest.Input, ok bool) {
	head := peek(&in, sniffSize)
	if firstObject(head) == nil {
		if ok = in.Origin.Stream == "" && hasTables(head); ok {
			in.Reader = newPasteReader(in.Reader)
		}
		return in, ok
	}
	head = firstObject(head)
	b := batch{Translator: t, written: in.Origin.Written}
	if kindOf(head) != kindNone {
		in.Reader = &reader{batch: b, in: bufio.NewReaderSize(in.Reader, sniffSize), line: 1}
		return in, true
	}
	// A bundle has an error in place of what could not be had.
	switch name := path.Base(in.Origin.Name); name {
	case "allocations.json", "evaluations.json", "deployments.json", "nodes.json", "leader.json":
		var failure struct{ Error string }
		if json.Unmarshal(head, &failure) == nil && failure.Error != "" {
			in.Reader = bytes.NewReader(b.failure(name, failure.Error))
			return in, true
		}
	}
	return in, false
}

// peek returns up to n bytes from the start of in, and leaves them to be read again.
func peek(in *ingest.Input, n int) []byte {
	if section, ok := in.Reader.(*io.SectionReader); ok {
		offset, _ := section.Seek(0, io.SeekCurrent)
		head := make([]byte, max(0, min(int64(n), section.Size()-offset)))
		n, _ = section.ReadAt(head, offset) // an error shows again when the input is read
		return head[:n]
	}
	rest := in.Reader
	head, err := io.ReadAll(io.LimitReader(rest, int64(n)))
	if err != nil {
		rest = failedReader{err}
	}
	in.Reader = io.MultiReader(bytes.NewReader(head), rest)
	return head
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

type reader struct {
	batch
	in      *bufio.Reader
	line    int
	object  []byte
	inArray bool
	numbered
	broken error // about the first object that could not be read
	err    error
}

func (r *reader) Read(p []byte) (int, error) {
	for r.out.Len() == 0 && r.err == nil {
		if r.err = r.step(); r.err != nil {
			r.settle()
		}
		if r.err != nil || len(r.lines) >= maxBatch {
			r.flush()
		}
	}
	if r.out.Len() > 0 {
		return r.out.Read(p)
	}
	if errors.Is(r.err, io.EOF) && r.broken != nil {
		return 0, r.broken
	}
	return 0, r.err
}

func (r *reader) flush() { r.write(r.drain(nil), 0) }

// step consumes one object, one line of other text, or one byte between them.
func (r *reader) step() error {
	next, err := r.in.Peek(2)
	if len(next) == 0 {
		return err
	}
	switch c := next[0]; {
	case c == '{':
		return r.readObject()
	case c == '\n':
		r.line++
	case c == ' ', c == '\t', c == '\r', c == ',' && r.inArray:
	case c == '[' && (len(next) == 1 || bytes.IndexByte([]byte("{] \r\n"), next[1]) >= 0):
		r.inArray = true
	case c == ']' && r.inArray:
		r.inArray = false
	default:
		return r.passLine()
	}
	_, err = r.in.Discard(1)
	return err
}

func (r *reader) passLine() error {
	r.line++
	for size := 0; ; {
		part, err := r.in.ReadSlice('\n')
		if size += len(part); size <= maxObject {
			r.write(part, int64(r.line-1))
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			if !bytes.HasSuffix(r.out.Bytes(), []byte("\n")) {
				r.write([]byte("\n"), int64(r.line-1))
			}
			return err
		}
	}
}

func (r *reader) readObject() error {
	start := r.line
	fail := func(why string) {
		if r.broken == nil {
			r.broken = fmt.Errorf("the JSON object at line %d %s", start, why)
		}
	}
	whole, err := r.scanObject()
	switch {
	case !whole:
		fail("is cut short")
	case len(r.object) >= maxObject:
		fail(fmt.Sprintf("is over the limit of %d MiB", maxObject>>20))
	case len(r.object) == len("{}") || r.add(r.object):
	case json.Compact(&r.out, r.object) == nil: // a JSON log line, perhaps
		r.write([]byte("\n"), int64(start))
	default:
		fail("is not valid")
	}
	return err
}

// scanObject reads up to the brace that closes the next object. Unlike json.Decoder, it can go on
// after a line that was cut short.
func (r *reader) scanObject() (whole bool, err error) {
	r.object = r.object[:0]
	depth, inString, escaped := 0, false, false
	var last byte // outside strings, and not a space
	for {
		c, err := r.in.ReadByte()
		if err != nil {
			return false, err
		}
		if len(r.object) < maxObject {
			r.object = append(r.object, c)
		}
		switch {
		case c == '\n':
			r.line++
			next, _ := r.in.Peek(1)
			if inString || string(next) == "{" && last != '[' && !bytes.HasPrefix(r.object, []byte("{\n")) {
				return false, nil
			}
		case escaped:
			escaped = false
		case inString:
			escaped, inString = c == '\\', c != '"'
		case c > ' ':
			last, inString = c, c == '"'
			switch c {
			case '{':
				depth++
			case '}':
				if depth--; depth == 0 {
					return true, nil
				}
			}
		}
	}
}
