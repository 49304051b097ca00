package parse

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// view is b as a string, for as long as b does not change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' }

var keyBytes = func() (set [256]bool) {
	for c := range set {
		set[c] = isLetter(byte(c)) || isDigit(byte(c)) || strings.IndexByte("_-.@", byte(c)) >= 0
	}
	return set
}()

// wordLen is the length of the key, logger or host name that s starts with.
func wordLen(s string) int {
	n := 0
	for n < len(s) && keyBytes[s[n]] {
		n++
	}
	return n
}

func digitsLen(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func trimLeft(s string) string {
	for len(s) > 0 && isSpace(s[0]) {
		s = s[1:]
	}
	return s
}

func trimRight(s string) string {
	for len(s) > 0 && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// between returns what lies between the first open and the next end.
func between(s, open, end string) string {
	if _, rest, ok := strings.Cut(s, open); ok {
		if inner, _, ok := strings.Cut(rest, end); ok {
			return inner
		}
	}
	return ""
}

// scratch holds the strings of the record being parsed. Growing it leaves earlier strings intact.
type scratch []byte

func (b *scratch) since(start int) string { return view((*b)[start:]) }

// unescape undoes the escapes of JSON and Go strings. It keeps any other backslash,
// and \x too: the bytes behind it are more use to a reader as they were logged.
func (b *scratch) unescape(s string) string {
	at := strings.IndexByte(s, '\\')
	if at < 0 {
		return s
	}
	start, out := len(*b), *b
	for ; at >= 0 && at+1 < len(s); at = strings.IndexByte(s, '\\') {
		out = append(out, s[:at]...)
		s = s[at:]
		size := 2
		switch s[1] {
		case '"', '\\', '/':
			out = append(out, s[1])
		case 'n':
			out = append(out, '\n')
		case 't':
			out = append(out, '\t')
		case 'r':
			out = append(out, '\r')
		default:
			if r, n := unicodeEscape(s); n > 0 {
				out, size = utf8.AppendRune(out, r), n
			} else {
				out = append(out, s[:2]...)
			}
		}
		s = s[size:]
	}
	*b = append(out, s...)
	return b.since(start)
}

func unicodeEscape(s string) (r rune, size int) {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return 0, 0
	}
	for _, c := range []byte(s[2:6]) {
		switch {
		case isDigit(c):
			r = r<<4 | rune(c-'0')
		case (c|0x20)-'a' < 6:
			r = r<<4 | rune((c|0x20)-'a'+10)
		default:
			return 0, 0
		}
	}
	if utf16.IsSurrogate(r) && len(s) >= 12 {
		if low, n := unicodeEscape(s[6:12]); n > 0 && utf16.IsSurrogate(low) {
			return utf16.DecodeRune(r, low), 12
		}
	}
	return r, 6
}

// uncolour drops colour codes, and undoes rsyslog's #011, #012 and #033.
func (b *scratch) uncolour(s string) string {
	if strings.IndexByte(s, 0x1b) < 0 && (strings.IndexByte(s, '#') < 0 || !strings.Contains(s, "#0")) {
		return s
	}
	start, out := len(*b), *b
	for len(s) > 0 {
		code := 0
		switch {
		case strings.HasPrefix(s, "\x1b["):
			code = 2
		case strings.HasPrefix(s, "#033["):
			code = 5
		case strings.HasPrefix(s, "#011"):
			out, s = append(out, '\t'), s[4:]
			continue
		case strings.HasPrefix(s, "#012"):
			out, s = append(out, '\n'), s[4:]
			continue
		}
		end := code
		for code > 0 && end < len(s) && (isDigit(s[end]) || s[end] == ';' || s[end] == '?') {
			end++
		}
		if code > 0 && end < len(s) && isLetter(s[end]) {
			s = s[end+1:]
		} else {
			out, s = append(out, s[0]), s[1:]
		}
	}
	*b = out
	return b.since(start)
}
