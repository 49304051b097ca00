package bundle

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/packtest"
)

const (
	testAlloc = "3d6f81c2-5a09-47be-9c14-e07b2a58d6f3"
	testNode  = "b94e07a5-c1d8-4f62-83a7-59f0e6c2d41b"
)

var file = packtest.Text

// A result is all that a walk gave.
type result struct {
	*testing.T
	origins []ingest.Origin
	texts   []string
	skips   []ingest.Skip
}

func walkWith(t *testing.T, w Walker, paths ...string) *result {
	t.Helper()
	r := &result{T: t}
	w.Skip = func(s ingest.Skip) { r.skips = append(r.skips, s) }
	w.Read = func(in ingest.Input) error {
		text, err := io.ReadAll(in.Reader)
		r.origins, r.texts = append(r.origins, in.Origin), append(r.texts, string(text))
		return err
	}
	if err := w.Walk(t.Context(), paths...); err != nil {
		t.Fatal(err)
	}
	return r
}

// walkFolder reads the files from a new working directory.
func walkFolder(t *testing.T, files ...packtest.File) *result {
	t.Helper()
	t.Chdir(packtest.Folder(t, files...))
	return walkWith(t, Walker{}, ".")
}

// bothWays reads the bytes as a file, in which one can seek, and as a stream.
func bothWays(t *testing.T, name string, limits Limits, data []byte, check func(*result)) {
	t.Helper()
	t.Run(name+"/file", func(t *testing.T) {
		t.Chdir(packtest.Folder(t, packtest.File{Name: "stdin", Data: data}))
		check(walkWith(t, Walker{Limits: limits}, "stdin"))
	})
	t.Run(name+"/stream", func(t *testing.T) { check(walkWith(t, Walker{Limits: limits, Stdin: bytes.NewReader(data)}, "-")) })
}

// everywhere reads the files from a folder and from each kind of archive.
func everywhere(t *testing.T, files []packtest.File, check func(*result)) {
	t.Helper()
	t.Run("folder", func(t *testing.T) { check(walkFolder(t, files...)) })
	bothWays(t, "tar", Limits{}, packtest.Tar(t, files...), check)
	bothWays(t, "zip", Limits{}, packtest.Zip(t, files...), check)
}

func (r *result) read(texts ...string) *result {
	r.Helper()
	if !slices.Equal(r.texts, texts) {
		r.Errorf("read %.200q, want %.200q; skipped %v", r.texts, texts, r.skips)
	}
	return r
}

// skipped takes a part of each "source: reason", which starts with "failed " for a failure.
func (r *result) skipped(parts ...string) *result {
	r.Helper()
	ok := len(parts) == len(r.skips)
	for _, part := range parts {
		part, failed := strings.CutPrefix(part, "failed ")
		ok = ok && slices.ContainsFunc(r.skips, func(s ingest.Skip) bool {
			return s.Failed == failed && strings.Contains(filepath.ToSlash(s.Source)+": "+s.Reason, part)
		})
	}
	if !ok {
		r.Errorf("skipped %+v, want %q", r.skips, parts)
	}
	return r
}

// numbered is a log that does not compress to nothing.
func numbered(lines int) string {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "line %d of the log, %x\n", i, uint32(i)*2654435761)
	}
	return b.String()
}

func TestOneBadPathCostsOnlyItself(t *testing.T) {
	t.Chdir(packtest.Folder(t, file("a.log", "a\n"), file("empty", ""), file("blank", " \n\n"), file("program", "\x7fELF\x02\x01\x01\x00\x03\x00\x01"),
		file("x.7z", "7z\xbc\xaf\x27\x1c\x00\x04"), file("z.log", "z\n")))
	if err := os.Mkdir("void", 0o755); err != nil {
		t.Fatal(err)
	}
	walkWith(t, Walker{}, "void", "a.log", "missing", "empty", "blank", "program", "x.7z", "-", "z.log").read("a\n", "z\n").skipped(
		"void: the folder is empty", "failed missing: ", "empty: the file is empty", "blank: the file is empty", "program: the file is binary",
		"failed x.7z: 7z archives are not read", "failed stdin: there is no standard input")
}

func TestAWalkEndsWithItsReaderOrContext(t *testing.T) {
	dir, stop, calls := packtest.Folder(t, file("a", "a\n"), file("b", "b\n")), errors.New("stop"), 0
	w := Walker{Read: func(ingest.Input) error { calls++; return stop }}
	if err := w.Walk(t.Context(), dir); !errors.Is(err, stop) || calls != 1 {
		t.Errorf("%v after %d calls", err, calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	w.Read = func(ingest.Input) error { calls++; cancel(); return nil }
	if err := w.Walk(ctx, dir); !errors.Is(err, context.Canceled) || calls != 2 {
		t.Errorf("%v after %d calls", err, calls)
	}
}

func TestEncodings(t *testing.T) {
	const text = "caf\u00e9 is closed\nsince \u201cnoon\u201d\n"
	for name, data := range map[string][]byte{
		"UTF-8 with a mark":      []byte("\ufeff" + text),
		"UTF-16LE":               packtest.UTF16("\ufeff"+text, le),
		"UTF-16LE with no mark":  packtest.UTF16(text, le),
		"UTF-16BE":               packtest.UTF16("\ufeff"+text, binary.BigEndian),
		"Windows-1252":           []byte("caf\xe9 is closed\nsince \x93noon\x94\n"),
		"mixed with UTF-8":       []byte("caf\u00e9 is closed\nsince \x93noon\x94\n"),
		"CR":                     []byte(strings.ReplaceAll(text, "\n", "\r")),
		"a hole from truncation": append(make([]byte, 3*headSize+5), text...),
	} {
		bothWays(t, name, Limits{}, data, func(r *result) { r.read(text).skipped() })
	}
	const progress = "pulling 10%\rpulling 100%\ndone\nstarted\n"
	bothWays(t, "a progress bar", Limits{}, []byte(progress), func(r *result) { r.read(progress) })
}
