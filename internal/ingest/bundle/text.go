package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
)

// readText hands on a file that is no container, if it is text. The reader is a section, or buffered.
func (w *walk) readText(src source, r io.Reader, head []byte) error {
	if journal.IsExport(head) || w.Verbatim != nil && w.Verbatim(head) {
		return w.deliver(src, r)
	}
	decoder := wideDecoder(head)
	if decoder == nil && head[0] == 0 {
		// After copytruncate, a writer that does not append leaves a hole as long as the old log.
		var err error
		if r, head, err = w.afterNULs(r); len(head) == 0 {
			if errors.Is(err, io.EOF) {
				w.skip(src.name, "the file is binary: it has only NUL bytes")
			} else {
				w.fail(src.name, err)
			}
			return w.cancelled()
		}
	}
	if decoder != nil {
		decoded := w.buffer(decoder.Reader(r))
		defer w.release(decoded)
		r = decoded
		head, _ = decoded.Peek(headSize)
	}
	if name := unreadArchive(head); name != "" {
		w.fail(src.name, errors.New(name+" archives are not read; unpack it first"))
		return nil
	}
	if isBinary(head) {
		w.skip(src.name, "the file is binary")
		return nil
	}
	if w.Unwanted != nil {
		if reason := w.Unwanted(head); reason != "" {
			w.skip(src.name, reason)
			return nil
		}
	}
	if len(head) < headSize && len(bytes.Trim(head, " \t\r\n\ufeff")) == 0 && len(w.splitLine) == 0 {
		if _, err := io.Copy(io.Discard, r); err != nil {
			w.fail(src.name, err)
		} else {
			w.skip(src.name, "the file is empty")
		}
		return nil
	}
	return w.deliver(src, asUTF8(r, head, src.continued || len(w.splitLine) > 0))
}

func (w *walk) deliver(src source, r io.Reader) error {
	r = w.rejoin(src, r)
	if _, ok := r.(*io.SectionReader); ok {
		return w.Read(ingest.Input{Origin: originOf(src), Reader: r})
	}
	stream := &untilError{r: r}
	err := w.Read(ingest.Input{Origin: originOf(src), Reader: stream})
	if stream.err != nil {
		w.fail(src.name, stream.err)
	}
	return err
}

// afterNULs returns the reader from its first other byte on, and its new head.
func (w *walk) afterNULs(r io.Reader) (io.Reader, []byte, error) {
	section, ok := r.(*io.SectionReader)
	if !ok {
		buffered := r.(*bufio.Reader)
		if err := skipNULs(buffered); err != nil {
			return nil, nil, err
		}
		head, err := buffered.Peek(headSize)
		return r, head, err
	}
	for at := int64(0); ; {
		head, err := w.readHead(section, at)
		n := leadingNULs(head)
		if n == 0 || w.cancelled() != nil {
			return io.NewSectionReader(section, at, section.Size()-at), head[n:], err
		}
		at += int64(n)
	}
}

func skipNULs(r *bufio.Reader) error {
	for {
		next, err := r.Peek(max(r.Buffered(), 1))
		n := leadingNULs(next)
		if n == 0 {
			return err
		}
		_, _ = r.Discard(n)
	}
}

func leadingNULs(b []byte) (n int) {
	for n+8 <= len(b) && le.Uint64(b[n:]) == 0 {
		n += 8
	}
	for n < len(b) && b[n] == 0 {
		n++
	}
	return n
}

func unreadArchive(head []byte) string {
	switch {
	case hasMagic(head, "7z\xbc\xaf\x27\x1c"):
		return "7z"
	case hasMagic(head, "Rar!\x1a\x07"):
		return "RAR"
	}
	return ""
}

// isBinary allows a log its accidents: runs of NUL after a crash, a few control characters, a stretch of garbage.
func isBinary(head []byte) bool {
	// Most files show within a few lines that they are text.
	const enough = 4 << 10
	odd, filled, clean, lineStart, lineOdd := 0, 0, 0, 0, 0
	for i, b := range head {
		switch {
		case b >= ' ':
		case b == '\n' || b == '\r':
			if odd == lineOdd && i-lineStart >= 24 {
				if clean += i - lineStart; clean > enough {
					return false
				}
			}
			lineStart, lineOdd = i, odd
		case b == 0:
			if i == 0 || head[i-1] != 0 {
				odd++
			}
			continue
		case b != '\t' && b != '\x1b':
			odd++
		}
		filled++
	}
	return odd > 1 && odd*50 > filled && clean*4 < filled
}
