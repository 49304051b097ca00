package bundle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// Limits bound the work that an input can ask for. A field left at zero takes its default.
type Limits struct {
	// Depth is how deep archives may nest. A compressed tar counts once.
	Depth int
	// Ratio is how many times its compressed size a file may expand to, once past RatioAfter bytes.
	Ratio      int
	RatioAfter int64
	// Files is how many files and folders are looked at, those in archives included.
	Files int
}

// DefaultLimits are far above what real bundles need.
var DefaultLimits = Limits{Depth: 4, Ratio: 500, RatioAfter: 1 << 30, Files: 100_000}

func (l Limits) orDefault() Limits {
	d := DefaultLimits
	return Limits{cmp.Or(l.Depth, d.Depth), cmp.Or(l.Ratio, d.Ratio), cmp.Or(l.RatioAfter, d.RatioAfter), cmp.Or(l.Files, d.Files)}
}

// errTooManyFiles ends a walk that has already said why.
var errTooManyFiles = errors.New("too many files")

// count charges one file to the limit.
func (w *walk) count(name string) error {
	if w.files++; w.files <= w.limits.Files {
		return w.cancelled()
	}
	if w.Skip != nil {
		reason := fmt.Sprintf("stopped here, after %d files; name fewer, or raise --max-files", w.limits.Files)
		w.Skip(ingest.Skip{Source: name, Reason: reason, Failed: true})
	}
	return errTooManyFiles
}

// An expansion compares what went into the outermost decompressors with what came out of all of them.
type expansion struct {
	in, out int64
	err     error
	start   *io.SectionReader // of the file, until it has been tried
}

// visitOutermost reads a file on disk, or a stream, with a count of its own.
func (w *walk) visitOutermost(src source, r io.Reader) error {
	// Whatever passes both limits at the earliest does so within these bytes.
	enough := min(w.limits.RatioAfter/int64(w.limits.Ratio), 8<<20) + 4*headSize
	start, ok := r.(*io.SectionReader)
	if !ok {
		rest := &stickyReader{r: r, cancelled: w.cancelled}
		head, _ := io.ReadAll(io.LimitReader(rest, enough))
		start, r = io.NewSectionReader(bytes.NewReader(head), 0, int64(len(head))), io.MultiReader(bytes.NewReader(head), rest)
	}
	w.expansion = expansion{start: io.NewSectionReader(start, 0, min(start.Size(), enough))}
	return w.visit(src, r)
}

// overLimit reports whether the file expands too far. Analysis can be a hundred times slower than
// decompression, so when the ratio is passed early a dry run looks ahead for the size.
func (w *walk) overLimit() bool {
	e := &w.expansion
	switch {
	case e.out/int64(w.limits.Ratio) <= e.in:
		return false
	case e.out > w.limits.RatioAfter:
		return true
	case e.out < w.limits.RatioAfter/64 || e.start == nil:
		return false
	}
	discard := func(in ingest.Input) error {
		_, err := io.Copy(io.Discard, in.Reader)
		return err
	}
	dry := &walk{Walker: &Walker{Read: discard}, limits: w.limits, cancelled: w.cancelled, openJournal: w.openJournal}
	_ = dry.visit(source{}, e.start) // The real run meets any error again.
	e.start = nil
	return dry.expansion.err != nil
}

// A meter counts the bytes that pass.
type meter struct {
	r     io.Reader
	total *int64
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	*m.total += int64(n)
	return n, err
}

// An expander is the output of a decompressor. It holds the ratio, and says where the data broke.
type expander struct {
	r      io.Reader
	walk   *walk
	format string
	offset int64
}

func (x *expander) Read(p []byte) (int, error) {
	e, limits := &x.walk.expansion, &x.walk.limits
	if e.err == nil && x.walk.overLimit() {
		e.err = &fault{reason: fmt.Sprintf("stopped after %s: it expands past %s, to more than %d times its compressed size; raise --max-ratio to read it all",
			size(e.out), size(limits.RatioAfter), limits.Ratio)}
	}
	if e.err != nil {
		return 0, e.err
	}
	n, err := x.r.Read(p)
	x.offset += int64(n)
	e.out += int64(n)
	return n, broken(err, x.format, x.offset)
}

func size(n int64) string {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.1f GiB", float64(n)/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	}
	return fmt.Sprintf("%d bytes", n)
}
