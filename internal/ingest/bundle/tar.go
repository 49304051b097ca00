package bundle

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const tarBlock = 512

// isTar checks the header's sum, since the oldest format has no magic.
func isTar(head []byte) bool {
	if len(head) < tarBlock {
		return false
	}
	want, err := strconv.ParseUint(string(bytes.Trim(head[148:156], " \x00")), 8, 32)
	if err != nil {
		return false
	}
	sum := uint64(8 * ' ')
	for i, b := range head[:tarBlock] {
		if i < 148 || i >= 156 {
			sum += uint64(b)
		}
	}
	return sum == want
}

// A tarStream knows its offset, seeks if its source can, and can put a block back.
type tarStream struct {
	r       io.Reader
	section *io.SectionReader // r, if it is one
	offset  int64
	back    []byte
}

func (s *tarStream) Read(p []byte) (n int, err error) {
	if len(s.back) > 0 {
		n = copy(p, s.back)
		s.back = s.back[n:]
	} else {
		n, err = s.r.Read(p)
	}
	s.offset += int64(n)
	return n, err
}

// Seek lets archive/tar pass over a member's data. It asks only for moves from the current offset.
func (s *tarStream) Seek(offset int64, whence int) (int64, error) {
	if s.section == nil {
		return -1, errors.ErrUnsupported
	}
	at, err := s.section.Seek(offset, whence)
	if err == nil {
		s.offset = min(at, s.section.Size())
	}
	return at, err
}

// nextHeader moves to the next block that is a header.
func (s *tarStream) nextHeader() error {
	block := make([]byte, tarBlock)
	for {
		if _, err := io.ReadFull(s, block); err != nil {
			return err
		}
		if isTar(block) {
			s.back, s.offset = block, s.offset-tarBlock
			return nil
		}
	}
}

// readTar goes on past a bad header and past the end mark: that finds the members behind damage and those of
// archives that were joined with cat, and lets a decompressor check its sum.
func (w *walk) readTar(src source, r io.Reader) error {
	a, s := w.newArchive(src), &tarStream{r: r}
	s.section, _ = r.(*io.SectionReader)
	for members := tar.NewReader(s); ; {
		header, err := members.Next()
		switch {
		case err == nil || errors.Is(err, tar.ErrInsecurePath):
			if err := a.tarMember(header, members, s); err != nil {
				return a.finish(err)
			}
			continue
		case errors.Is(err, tar.ErrHeader) || errors.Is(err, tar.ErrFieldTooLong):
			w.fail(src.name, fmt.Errorf("the tar data is corrupt after %s; the members before and after the damage were read", size(s.offset-tarBlock)))
			if err := w.count(src.name); err != nil {
				return a.finish(err)
			}
		case !errors.Is(err, io.EOF):
			if !a.cutShort {
				w.fail(src.name, broken(err, "tar", s.offset))
			}
			return a.finish(nil)
		}
		if err := s.nextHeader(); err != nil {
			if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
				w.fail(src.name, err)
			}
			return a.finish(nil)
		}
		members = tar.NewReader(s)
	}
}

func (a *archive) tarMember(header *tar.Header, data io.Reader, s *tarStream) error {
	if err := a.count(a.src.name + "/" + header.Name); err != nil {
		return err
	}
	if header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse && header.Typeflag != tar.TypeCont {
		return nil
	}
	src, ok := a.member(header.Name, header.ModTime)
	switch {
	case !ok:
		return nil
	case isSparse(header):
		// Its holes cost the archive nothing, so they count as expansion.
		if !src.expanded {
			a.expansion.in = max(a.expansion.in, s.offset)
		}
		return a.stream(src, &expander{r: data, walk: a.walk, format: "tar"}, header.Size)
	case s.section == nil:
		return a.stream(src, &tarData{data, s, a}, header.Size)
	}
	part := io.NewSectionReader(s.section, s.offset, min(header.Size, s.section.Size()-s.offset))
	if part.Size() < header.Size {
		a.cutShort = true
		a.fail(src.name, broken(io.ErrUnexpectedEOF, "tar", s.section.Size()))
	}
	a.queue = append(a.queue, entry{src, func(src source) error { return a.visit(src, part) }})
	return nil
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return header.Typeflag == tar.TypeGNUSparse
}

// tarData is a member's data, with errors that say where in the archive they are.
type tarData struct {
	r       io.Reader
	stream  *tarStream
	archive *archive
}

func (d *tarData) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	if err == io.ErrUnexpectedEOF { //nolint:errorlint // archive/tar gives the bare value.
		d.archive.cutShort = true
	}
	return n, broken(err, "tar", d.stream.offset)
}
