package bundle

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// wideDecoder returns the decoder for UTF-16 or UTF-32, or nil. With no mark, UTF-16 shows in every second byte being NUL.
func wideDecoder(head []byte) *encoding.Decoder {
	switch {
	case hasMagic(head, "\xff\xfe\x00\x00"), hasMagic(head, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder()
	case hasMagic(head, "\xff\xfe"), hasMagic(head, "\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	}
	pairs, little, big := min(len(head), 512)/2, 0, 0
	for i := range pairs {
		if first, second := head[2*i], head[2*i+1]; first != 0 && second == 0 {
			little++
		} else if first == 0 && second != 0 {
			big++
		}
	}
	switch {
	case pairs < 4:
	case little*4 > pairs*3:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case big*4 > pairs*3:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return nil
}

// asUTF8 mends what the head shows to be amiss, and leaves a clean file as it is.
// A piece of a longer stream can start or end inside a character, which says nothing of its encoding.
func asUTF8(r io.Reader, head []byte, isPiece bool) io.Reader {
	if hasMagic(head, byteOrderMark) {
		const n = len(byteOrderMark)
		if section, ok := r.(*io.SectionReader); ok {
			r = io.NewSectionReader(section, int64(n), section.Size()-int64(n))
		} else {
			_, _ = r.(*bufio.Reader).Discard(n)
		}
	}
	var mends []transform.Transformer
	whole := head
	if isPiece || len(head) == headSize {
		whole = trimPartialRunes(head)
	}
	if !utf8.Valid(whole) {
		mends = append(mends, latin1{})
	}
	if endsLinesWithCR(head) {
		mends = append(mends, carriageReturns{})
	}
	if mends == nil {
		return r
	}
	return transform.NewReader(r, transform.Chain(mends...))
}

func trimPartialRunes(b []byte) []byte {
	for i := 0; i < utf8.UTFMax-1 && len(b) > 0 && !utf8.RuneStart(b[0]); i++ {
		b = b[1:]
	}
	for at := len(b) - 1; at >= max(0, len(b)-utf8.UTFMax); at-- {
		if utf8.RuneStart(b[at]) && !utf8.FullRune(b[at:]) {
			return b[:at]
		}
	}
	return b
}

// endsLinesWithCR is false for the few that a progress bar leaves in a log, which must not move line numbers.
func endsLinesWithCR(head []byte) bool {
	lone := bytes.Count(head, []byte("\r"))
	if lone == 0 {
		return false
	}
	lone -= bytes.Count(head, []byte("\r\n")) + bytes.Count(head, []byte("\r\r\n"))
	return lone > 0 && lone >= bytes.Count(head, []byte("\n"))
}

// latin1 keeps what is valid UTF-8 and reads any other byte as Windows-1252, so a file may mix the two.
type latin1 struct{ transform.NopResetter }

func (latin1) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if b := src[read]; b < utf8.RuneSelf {
			dst[written] = b
			written, read = written+1, read+1
			continue
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, n := utf8.DecodeRune(src[read:])
		if n == 1 {
			r = charmap.Windows1252.DecodeByte(src[read])
		}
		written, read = written+utf8.EncodeRune(dst[written:], r), read+n
	}
	return written, read, nil
}

// carriageReturns turns each CR that no LF follows into one.
type carriageReturns struct{ transform.NopResetter }

func (carriageReturns) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	n := copy(dst, src)
	if n < len(src) {
		err = transform.ErrShortDst
	} else if !atEOF && n > 0 && src[n-1] == '\r' {
		n, err = n-1, transform.ErrShortSrc
	}
	for i, b := range src[:n] {
		if b == '\r' && (i+1 == len(src) || src[i+1] != '\n') {
			dst[i] = '\n'
		}
	}
	return n, n, err
}
