package bundle

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"math"

	"github.com/klauspost/compress/flate"
)

const (
	zipLocalMagic      = "PK\x03\x04"
	zipDescriptorMagic = "PK\x07\x08"
	zipDirectoryMagic  = "PK\x01\x02"
	zipEndMagic        = "PK\x05\x06"

	zipEncrypted = 1 << 0
	zipSizeAfter = 1 << 3 // the sum and sizes follow the data

	// maxZipDirectory bounds what archive/zip loads at once. A larger archive is read as a stream.
	maxZipDirectory = 4 << 20
)

func isZip(head []byte) bool { return hasMagic(head, zipLocalMagic) }

// readZip goes by the directory at the archive's end if it can be reached, and else member by member.
func (w *walk) readZip(src source, r io.Reader) error {
	section, ok := r.(*io.SectionReader)
	if !ok {
		return w.readZipStream(src, r)
	}
	budget := &budgetReader{section, maxZipDirectory}
	directory, err := zip.NewReader(budget, section.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return w.readZipStream(src, r)
	}
	budget.left = math.MaxInt64
	if !src.expanded {
		// Members can share their data, so the archive's size is charged once and not as they are read.
		w.expansion.in += section.Size()
	}
	a := w.newArchive(src)
	for _, file := range directory.File {
		if err := a.count(src.name + "/" + file.Name); err != nil {
			return a.finish(err)
		}
		if !file.Mode().IsRegular() {
			continue
		}
		if member, ok := a.member(file.Name, file.Modified); ok {
			a.queue = append(a.queue, entry{member, func(src source) error { return w.readZipFile(src, file) }})
		}
	}
	return a.finish(nil)
}

func (w *walk) readZipFile(src source, file *zip.File) error {
	raw, err := file.OpenRaw()
	if err != nil {
		w.fail(src.name, broken(unexpected(err), "zip", 0))
		return nil
	}
	buffered := w.buffer(raw)
	defer w.release(buffered)
	data, err := w.openZipData(&file.FileHeader, buffered)
	if err != nil {
		w.fail(src.name, err)
		return nil
	}
	defer w.closeZipData(data)
	src.expanded = true
	checked := &summed{r: data, sum: crc32.NewIEEE(), want: func() (uint32, error) { return file.CRC32, nil }}
	return w.visit(src, &expander{r: checked, walk: w, format: "zip"})
}

func (w *walk) openZipData(header *zip.FileHeader, r *bufio.Reader) (io.ReadCloser, error) {
	if header.Flags&zipEncrypted != 0 {
		return nil, &fault{reason: "the zip member is encrypted; unpack it with its password first"}
	}
	switch header.Method {
	case zip.Store:
		return io.NopCloser(r), nil
	case zip.Deflate:
		if z := w.inflater; z != nil {
			w.inflater = nil
			return z, z.(flate.Resetter).Reset(r, nil)
		}
		return flate.NewReader(r), nil
	case 12:
		return bzip2Codec.open(r)
	case 93:
		return zstdCodec.open(r)
	case 95:
		return xzCodec.open(r)
	}
	return nil, &fault{reason: fmt.Sprintf("zip compression method %d is not supported; unpack the archive first", header.Method)}
}

// closeZipData keeps an inflater for the next member, as making one costs more than reading a small file.
func (w *walk) closeZipData(data io.ReadCloser) {
	if _, ok := data.(flate.Resetter); ok {
		w.inflater = data
		return
	}
	_ = data.Close()
}

// A summed reader checks a member's CRC at its end.
type summed struct {
	r    io.Reader
	sum  hash.Hash32
	want func() (uint32, error)
	err  error
}

func (s *summed) Read(p []byte) (n int, _ error) {
	if s.err != nil {
		return 0, s.err
	}
	n, s.err = s.r.Read(p)
	_, _ = s.sum.Write(p[:n])
	if s.err == io.EOF { //nolint:errorlint // Only the bare value is a clean end.
		if want, err := s.want(); err != nil {
			s.err = err
		} else if want != s.sum.Sum32() {
			s.err = zip.ErrChecksum
		}
	}
	return n, s.err
}

// A budgetReader fails once more than its budget has been asked of it.
type budgetReader struct {
	r    io.ReaderAt
	left int64
}

func (b *budgetReader) ReadAt(p []byte, offset int64) (int, error) {
	if b.left -= int64(len(p)); b.left < 0 {
		return 0, errors.New("the zip directory is too large")
	}
	return b.r.ReadAt(p, offset)
}
