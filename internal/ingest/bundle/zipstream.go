package bundle

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"strings"
)

var le = binary.LittleEndian

// readZipStream reads a zip file by the header before each member. That needs no seeking and no end,
// so it serves for an archive in a stream, and for one that was cut short.
func (w *walk) readZipStream(src source, r io.Reader) error {
	var consumed int64
	in := w.buffer(meter{w.metered(src, r), &consumed})
	defer w.release(in)
	src.expanded = true
	a := w.newArchive(src)
	for {
		var header *zip.FileHeader
		magic, err := seekMagic(in, zipLocalMagic, zipDirectoryMagic, zipEndMagic)
		if err == nil && magic != zipLocalMagic {
			// Reading to the end lets a decompressor around the archive check its sum.
			if _, err = io.Copy(io.Discard, in); err == nil {
				return a.finish(nil)
			}
		} else if err == nil {
			header, err = readZipHeader(in)
		}
		if err != nil {
			if !a.cutShort {
				w.fail(src.name, broken(unexpected(err), "zip", consumed))
			}
			return a.finish(nil)
		}
		if err := a.zipMember(header, in); err != nil || w.expansion.err != nil {
			return a.finish(err)
		}
	}
}

// seekMagic moves to the first of the signatures, which is at hand unless a member was damaged or could not be read.
func seekMagic(in *bufio.Reader, magics ...string) (string, error) {
	for {
		next, err := in.Peek(4)
		if err != nil {
			return "", err
		}
		for _, magic := range magics {
			if string(next) == magic {
				return magic, nil
			}
		}
		next, _ = in.Peek(in.Buffered())
		at := bytes.IndexByte(next[1:], 'P')
		if at < 0 {
			at = len(next) - 1
		}
		_, _ = in.Discard(at + 1)
	}
}

func readZipHeader(in *bufio.Reader) (*zip.FileHeader, error) {
	var fixed [30]byte
	if _, err := io.ReadFull(in, fixed[:]); err != nil {
		return nil, err
	}
	nameLen := int(le.Uint16(fixed[26:]))
	rest := make([]byte, nameLen+int(le.Uint16(fixed[28:])))
	if _, err := io.ReadFull(in, rest); err != nil {
		return nil, err
	}
	h := &zip.FileHeader{
		Name: string(rest[:nameLen]), Flags: le.Uint16(fixed[6:]), Method: le.Uint16(fixed[8:]), CRC32: le.Uint32(fixed[14:]),
		ModifiedTime: le.Uint16(fixed[10:]), ModifiedDate: le.Uint16(fixed[12:]), //nolint:staticcheck // The header has only this form.
		CompressedSize64: uint64(le.Uint32(fixed[18:])), UncompressedSize64: uint64(le.Uint32(fixed[22:])),
	}
	h.Modified = h.ModTime() //nolint:staticcheck // As above.
	for extra := rest[nameLen:]; len(extra) >= 4; {
		const zip64 = 1
		end := min(len(extra), 4+int(le.Uint16(extra[2:])))
		if le.Uint16(extra) == zip64 && end >= 20 {
			h.UncompressedSize64, h.CompressedSize64 = le.Uint64(extra[4:]), le.Uint64(extra[12:])
		}
		extra = extra[end:]
	}
	return h, nil
}

func (a *archive) zipMember(header *zip.FileHeader, in *bufio.Reader) error {
	if err := a.count(a.src.name + "/" + header.Name); err != nil {
		return err
	}
	sizeAfter, size := header.Flags&zipSizeAfter != 0, int64(-1)
	raw := in // deflate finds its own end
	if !sizeAfter || header.Method != zip.Deflate || header.Flags&zipEncrypted != 0 {
		if sizeAfter {
			raw = a.buffer(&untilDescriptor{in: in})
		} else {
			size = int64(min(header.UncompressedSize64, math.MaxInt64))
			raw = a.buffer(&exactly{in, header.CompressedSize64})
		}
		defer a.release(raw)
		defer io.Copy(io.Discard, raw) //nolint:errcheck // The next header meets the same error.
	}
	src, wanted := a.member(header.Name, header.Modified)
	wanted = wanted && !strings.HasSuffix(header.Name, "/")
	data, err := a.openZipData(header, raw)
	if err != nil {
		if wanted {
			a.fail(src.name, broken(unexpected(err), "zip", 0))
		}
		return nil
	}
	defer a.closeZipData(data)
	checked := &summed{r: data, sum: crc32.NewIEEE(), want: func() (uint32, error) {
		if !sizeAfter {
			return header.CRC32, nil
		}
		return readDescriptor(in)
	}}
	body := &expander{r: checked, walk: a.walk, format: "zip"}
	if wanted {
		if err := a.stream(src, body, size); err != nil {
			return err
		}
	}
	a.cutShort = wanted && errors.Is(checked.err, io.ErrUnexpectedEOF)
	if raw == in {
		_, _ = io.Copy(io.Discard, body)
		if a.expansion.err != nil {
			a.fail(a.src.name, a.expansion.err)
		}
	}
	return nil
}

// readDescriptor returns the sum that follows a member's data, and passes over the sizes, which have two widths.
func readDescriptor(in *bufio.Reader) (uint32, error) {
	if next, _ := in.Peek(4); string(next) == zipDescriptorMagic {
		_, _ = in.Discard(4)
	}
	next, err := in.Peek(12)
	if err != nil {
		return 0, unexpected(err)
	}
	sum := le.Uint32(next)
	_, _ = in.Discard(12)
	if next, _ := in.Peek(10); len(next) == 10 && !hasMagic(next, "PK") && hasMagic(next[8:], "PK") {
		_, _ = in.Discard(8)
	}
	return sum, nil
}

// exactly reads a number of bytes, and takes an earlier end for an error.
type exactly struct {
	r    io.Reader
	left uint64
}

func (e *exactly) Read(p []byte) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(uint64(len(p)), e.left)])
	if e.left -= uint64(n); e.left == 0 {
		return n, nil
	}
	return n, unexpected(err)
}

// untilDescriptor reads data of no stated size: it ends at a descriptor that has the count of bytes before it.
type untilDescriptor struct {
	in    *bufio.Reader
	count uint32
}

func (u *untilDescriptor) Read(p []byte) (int, error) {
	const descriptor = 12 // as far as the compressed size
	next, err := u.in.Peek(max(u.in.Buffered(), descriptor))
	if len(next) == 0 {
		return 0, unexpected(err)
	}
	if err == nil {
		if hasMagic(next, zipDescriptorMagic) && le.Uint32(next[8:]) == u.count {
			return 0, io.EOF
		}
		if at := bytes.Index(next[1:], []byte(zipDescriptorMagic)); at >= 0 {
			next = next[:at+1]
		} else {
			next = next[:len(next)-len(zipDescriptorMagic)]
		}
	}
	n, _ := u.in.Discard(copy(p, next))
	u.count += uint32(n)
	return n, nil
}
