package bundle

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zstd"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// maxListedSkips keeps a folder of countless empty files from filling the report.
const maxListedSkips = 1000

// A fault is a break in a container. It passes through every layer inside, and is reported once, by the innermost name.
type fault struct {
	reason   string
	reported bool
}

func (f *fault) Error() string { return f.reason }

// broken words a decoder's error, unless the layer outside it has already.
func broken(err error, format string, offset int64) error {
	if err == nil || err == io.EOF { //nolint:errorlint // Only the bare value is a clean end.
		return err
	}
	if f, ok := errors.AsType[*fault](err); ok {
		return f
	}
	if errors.Is(err, errWideWindow) || errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return &fault{reason: fmt.Sprintf("the %s data needs a window of more than %s of memory; decompress it first", format, size(maxWindow))}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &fault{reason: fmt.Sprintf("the %s data is truncated after %s; all before that was read, copy the file again for the rest", format, size(offset))}
	}
	return &fault{reason: fmt.Sprintf("the %s data is corrupt after %s (%v); all before that was read", format, size(offset), err)}
}

// skip reports what is rightly left unread.
func (w *walk) skip(name, reason string) { w.report(ingest.Skip{Source: name, Reason: reason}) }

// fail reports what should have been readable.
func (w *walk) fail(name string, err error) {
	if w.cancelled() != nil {
		return
	}
	if f, ok := errors.AsType[*fault](err); ok {
		if f.reported {
			return
		}
		f.reported = true
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == name {
		err = e.Err
	}
	w.report(ingest.Skip{Source: name, Reason: err.Error(), Failed: true})
}

func (w *walk) report(s ingest.Skip) {
	// Failures have a list of their own, so that harmless skips cannot crowd them out.
	listed := &w.listedSkips
	if s.Failed {
		listed = &w.listedFailures
	}
	if *listed++; *listed <= maxListedSkips {
		if w.Skip != nil {
			w.Skip(s)
		}
		return
	}
	if w.unlisted++; w.unlisted == 1 {
		w.firstUnlisted = s.Source
	}
}

func (w *walk) reportUnlisted() {
	if w.unlisted > 0 && w.Skip != nil {
		w.Skip(ingest.Skip{Source: w.firstUnlisted, Reason: fmt.Sprintf("skipped, the first of %d more that are not listed", w.unlisted)})
	}
}

// An untilError reader ends where its source breaks, and keeps the error.
type untilError struct {
	r   io.Reader
	err error
}

func (u *untilError) Read(p []byte) (int, error) {
	if u.err != nil {
		return 0, io.EOF
	}
	n, err := u.r.Read(p)
	if err != nil && err != io.EOF {
		u.err, err = err, io.EOF
	}
	return n, err
}
