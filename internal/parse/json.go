package parse

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// A jsonWalker steps through the members of an object without decoding their values.
type jsonWalker struct {
	rest       string
	key, value string // a string's value has no quotes, and is still escaped
	kind       byte   // '"', '{', '[' or 0
	broken     bool
	// quotes may have the offset past each quote of the object, from the rest on.
	object string
	quotes []int32
}

func walkJSON(object string) jsonWalker { return jsonWalker{rest: object[1:]} }

// nextPlain takes a member such as ,"key":"value" that needs no closer look, as nearly all in an envelope are.
func (w *jsonWalker) nextPlain() bool {
	s, at, q := w.object, int32(len(w.object)-len(w.rest)), w.quotes
	for len(q) > 0 && q[0] <= at {
		q = q[1:]
	}
	if w.quotes = q; len(q) < 4 || q[0] != at+1 && (q[0] != at+2 || s[at] != ',') ||
		q[2] != q[1]+2 || s[q[1]] != ':' || s[q[1]-2] == '\\' || s[q[3]-2] == '\\' {
		return false
	}
	w.key, w.value, w.kind, w.rest, w.quotes = s[q[0]:q[1]-1], s[q[2]:q[3]-1], '"', s[q[3]:], q[4:]
	return true
}

func (w *jsonWalker) next() bool {
	s := w.rest
	for len(s) > 0 && (s[0] == ',' || s[0] <= ' ') {
		s = s[1:]
	}
	if len(s) == 0 || s[0] != '"' {
		w.broken = len(s) == 0 || s[0] != '}'
		return false
	}
	end := stringEnd(s)
	if end < 0 {
		w.broken = true
		return false
	}
	w.key, s = s[1:end], s[end+1:]
	for len(s) > 0 && (s[0] == ':' || s[0] <= ' ') {
		s = s[1:]
	}
	if len(s) == 0 {
		w.broken = true
		return false
	}
	switch w.kind = s[0]; w.kind {
	case '"':
		if end = stringEnd(s); end < 0 {
			// A line that was cut short still has the start of its message.
			w.value, w.rest = s[1:], "}"
			return true
		}
		w.value, w.rest = s[1:end], s[end+1:]
	case '{', '[':
		end = nestedEnd(s)
		w.value, w.rest = s[:end], s[end:]
	default:
		for end = 0; end < len(s) && s[end] != ',' && s[end] != '}' && s[end] > ' '; {
			end++
		}
		w.kind, w.value, w.rest = 0, s[:end], s[end:]
		if w.value == "null" {
			w.value = ""
		}
	}
	return true
}

// stringEnd is the offset of the quote that closes the string which s starts with, or -1.
func stringEnd(s string) int {
	for at := 1; ; at++ {
		n := indexQuote(s[at:])
		if n < 0 {
			return -1
		}
		at += n
		slashes := 0
		for s[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return at
		}
	}
}

// indexQuote looks at two words itself, since most keys and values end before a call would pay.
func indexQuote(s string) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	at := 0
	for ; at < 16 && at+8 <= len(s); at += 8 {
		word := binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(s[at:]), 8)) ^ ones*'"'
		if found := (word - ones) &^ word & tops; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	if n := strings.IndexByte(s[at:], '"'); n >= 0 {
		return at + n
	}
	return -1
}

func nestedEnd(s string) int {
	depth := 0
	for at := 0; at < len(s); at++ {
		switch s[at] {
		case '"':
			end := stringEnd(s[at:])
			if end < 0 {
				return len(s)
			}
			at += end
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(s)
}

// byteArray decodes journalctl's form for text that has colour codes or is not UTF-8.
func (b *scratch) byteArray(array string) string {
	start, value, digits := len(*b), 0, false
	for i := range len(array) {
		switch c := array[i]; {
		case isDigit(c):
			value, digits = value*10+int(c-'0'), true
		case c == '"':
			// A field that an entry has twice is an array of strings.
			*b = (*b)[:start]
			if end := stringEnd(array[i:]); end > 0 {
				return b.unescape(array[i+1 : i+end])
			}
			return ""
		case digits:
			*b, value, digits = append(*b, byte(value)), 0, false
		}
	}
	return b.since(start)
}
