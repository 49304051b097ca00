package bundle

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// maxWindow bounds a decompressor's memory. It is what zstd itself accepts by default, and twice what xz -9 needs.
const maxWindow = 128 << 20

var errWideWindow = errors.New("window too wide")

type codec struct {
	name string
	open func(*bufio.Reader) (io.ReadCloser, error)
}

var (
	gzipCodec  = &codec{"gzip", openGzip}
	zstdCodec  = &codec{"zstd", openZstd}
	xzCodec    = &codec{"xz", openXZ}
	bzip2Codec = &codec{"bzip2", func(r *bufio.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }}
	lz4Codec   = &codec{"lz4", func(r *bufio.Reader) (io.ReadCloser, error) { return io.NopCloser(lz4.NewReader(r)), nil }}
)

func hasMagic(head []byte, magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }

func codecOf(head []byte) *codec {
	switch {
	case hasMagic(head, "\x1f\x8b"):
		return gzipCodec
	case hasMagic(head, "\x28\xb5\x2f\xfd"), head[0]&0xf0 == 0x50 && hasMagic(head[1:], "\x2a\x4d\x18"): // pzstd starts with a skippable frame
		return zstdCodec
	case hasMagic(head, "\xfd7zXZ\x00"):
		return xzCodec
	case hasMagic(head, "BZh") && len(head) > 4 && (hasMagic(head[4:], "1AY&SY") || hasMagic(head[4:], "\x17\x72\x45\x38\x50\x90")):
		return bzip2Codec
	case hasMagic(head, "\x04\x22\x4d\x18"):
		return lz4Codec
	}
	return nil
}

func (w *walk) readCompressed(src source, c *codec, r io.Reader) error {
	read := func(src source) error {
		buffered := w.buffer(w.metered(src, r))
		defer w.release(buffered)
		plain, err := c.open(buffered)
		if err != nil {
			w.fail(src.name, broken(unexpected(err), c.name, 0))
			return nil
		}
		defer plain.Close()
		src.path, src.expanded, src.compressed = "", true, true
		return w.visit(src, &expander{r: plain, walk: w, format: c.name})
	}
	// Compression around an archive or a log adds no depth. Around more compression, each layer does.
	if !src.compressed {
		return read(src)
	}
	src.depth = max(src.depth, 1)
	return w.enter(src, read)
}

// metered counts what is read from a source as compressed size, unless a layer further out has.
func (w *walk) metered(src source, r io.Reader) io.Reader {
	if src.expanded {
		return r
	}
	return meter{r, &w.expansion.in}
}

// unexpected is for where the input may not end.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// A gzipReader reads all members of a file, and lets NUL bytes pad them, as gzip does.
type gzipReader struct {
	*gzip.Reader
	src *bufio.Reader
}

func openGzip(r *bufio.Reader) (io.ReadCloser, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	z.Multistream(false)
	return gzipReader{z, r}, nil
}

func (z gzipReader) Read(p []byte) (int, error) {
	for {
		n, err := z.Reader.Read(p)
		if err != io.EOF { //nolint:errorlint // Only the bare value is a clean end.
			return n, err
		}
		if err = skipNULs(z.src); err == nil {
			err = unexpected(z.Reset(z.src))
			z.Multistream(false)
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
}

func openZstd(r *bufio.Reader) (io.ReadCloser, error) {
	z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
	if err != nil {
		return nil, err
	}
	return z.IOReadCloser(), nil
}

func openXZ(r *bufio.Reader) (io.ReadCloser, error) {
	if head, _ := r.Peek(64); xzWindow(head) > maxWindow {
		return nil, errWideWindow
	}
	z, err := xz.NewReader(r)
	return io.NopCloser(z), err
}

// xzWindow reads the dictionary size of the first block, as the library takes any. It is 0 if it cannot be told.
func xzWindow(head []byte) int64 {
	const flagsAt, hasSizes, lzma2Filter = 13, 0xc0, "\x21\x01"
	if len(head) <= flagsAt {
		return 0
	}
	rest := head[flagsAt+1:]
	for range bits.OnesCount8(head[flagsAt] & hasSizes) {
		_, n := binary.Uvarint(rest)
		rest = rest[max(n, 0):]
	}
	if len(rest) < 3 || !hasMagic(rest, lzma2Filter) {
		return 0
	}
	window, _ := lzma.DecodeDictCap(rest[2])
	return window
}
