// Package bundle finds the logs in whatever an operator has: files, folders, standard input, and archives
// inside archives. It knows containers by their content, streams them, and hands each log on as UTF-8.
package bundle

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
)

// A Walker reads paths, one log at a time. It is for one goroutine.
type Walker struct {
	Limits Limits
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Read is called for each log in order, and must be done with the reader when it returns. A plain UTF-8
	// file comes as an *io.SectionReader. A stream that breaks just ends, and Skip says where.
	Read func(ingest.Input) error
	// Skip is told of all that was not read, or not to its end. It may be nil.
	Skip func(ingest.Skip)
	// Verbatim, if set, picks by their first bytes the binary files that Read wants as they are.
	Verbatim func(head []byte) bool
	// Unwanted, if set, picks by their first bytes the text files to skip, and gives the reason.
	Unwanted func(head []byte) (reason string)

	files int // counted against Limits.Files
}

// Walk reads the paths. A path that cannot be read goes to Skip as failed, and costs nothing else,
// so the only errors are those of Read and of the context.
func (w *Walker) Walk(ctx context.Context, paths ...string) error {
	k := w.start(ctx)
	entries := make([]entry, len(paths))
	for i, path := range paths {
		entries[i] = k.named(path)
	}
	return k.run(entries)
}

func (w *Walker) start(ctx context.Context) *walk {
	return &walk{
		Walker: w, limits: w.Limits.orDefault(), cancelled: ctx.Err, followed: map[string]bool{},
		openJournal: func(path string) io.ReadCloser { return journal.Open(ctx, path) },
	}
}

func (w *walk) run(entries []entry) error {
	err := w.visitAll(entries)
	if w.accessories.count > 0 {
		w.report(w.accessories.skip())
	}
	w.reportUnlisted()
	if errors.Is(err, errTooManyFiles) {
		return nil
	}
	return err
}

// A walk is the state of one call of Walk.
type walk struct {
	*Walker
	limits      Limits
	cancelled   func() error
	openJournal func(path string) io.ReadCloser

	followed  map[string]bool // the folders that were named, and the targets of the links that were followed
	expansion expansion       // of the file on disk that is being read
	splitLine []byte          // the start of a line that goes on in the next task log
	buffers   []*bufio.Reader
	head      []byte
	inflater  io.ReadCloser

	accessories                           accessories
	listedSkips, listedFailures, unlisted int
	firstUnlisted                         string
}

// A source is bytes of a kind not yet known, with what their place says about them.
type source struct {
	name    string
	place   string // the name with its whole path, which tells the layout
	path    string // set while the bytes are those of a regular file on disk
	written time.Time
	depth   int

	expanded   bool // it came out of a decompressor, at some level
	compressed bool // it came straight out of one
	continued  bool // the next task log of its set follows
}

// headSize is how much of a file decides its kind and its encoding.
const headSize = 64 << 10

// visit reads a source of any kind.
func (w *walk) visit(src source, r io.Reader) error {
	if err := w.cancelled(); err != nil {
		return err
	}
	section, seekable := r.(*io.SectionReader)
	var head []byte
	var err error
	if seekable {
		head, err = w.readHead(section, 0)
	} else {
		buffered := w.buffer(r)
		defer w.release(buffered)
		r = buffered
		head, err = buffered.Peek(headSize)
	}
	if (len(head) > 0 || errors.Is(err, io.EOF)) && isAccessory(src.place, head) {
		w.accessories.add(src.name)
		return nil
	}
	if len(head) == 0 {
		if errors.Is(err, io.EOF) {
			w.skip(src.name, "the file is empty")
		} else {
			w.fail(src.name, err)
		}
		return nil
	}
	if isTar(head) {
		return w.enter(src, func(src source) error { return w.readTar(src, r) })
	}
	if isZip(head) {
		return w.enter(src, func(src source) error { return w.readZip(src, r) })
	}
	if c := codecOf(head); c != nil {
		return w.readCompressed(src, c, r)
	}
	if journal.IsFile(head) {
		return w.readJournal(src, r, head)
	}
	return w.readText(src, r, head)
}

// enter goes one archive deeper, if the limit allows.
func (w *walk) enter(src source, read func(source) error) error {
	if src.depth++; src.depth > w.limits.Depth {
		w.fail(src.name, fmt.Errorf("archives are nested more than %d deep; raise --max-depth to read it", w.limits.Depth))
		return nil
	}
	return read(src)
}

// readHead returns the bytes at an offset. They hold until the next call.
func (w *walk) readHead(section *io.SectionReader, offset int64) ([]byte, error) {
	if w.head == nil {
		w.head = make([]byte, headSize)
	}
	n, err := section.ReadAt(w.head, offset)
	return w.head[:n], err
}

// buffer lends a buffered reader, so that a great many small files share a few.
func (w *walk) buffer(r io.Reader) *bufio.Reader {
	r = &stickyReader{r: r, cancelled: w.cancelled}
	last := len(w.buffers) - 1
	if last < 0 {
		return bufio.NewReaderSize(r, headSize)
	}
	b := w.buffers[last]
	w.buffers = w.buffers[:last]
	b.Reset(r)
	return b
}

func (w *walk) release(b *bufio.Reader) {
	b.Reset(nil)
	w.buffers = append(w.buffers, b)
}

// A stickyReader repeats its first error, which bufio hands out only once.
type stickyReader struct {
	r         io.Reader
	cancelled func() error
	err       error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		s.err = s.cancelled()
	}
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
