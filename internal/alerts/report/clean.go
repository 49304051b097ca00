package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// pattern compiles a regular expression when it is first used, which keeps it out of every command's start-up.
func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var colorCode = pattern(`\x1b\[[0-9;:]*m`)

// Clean makes text from a log harmless to a terminal. It drops colour codes, and spells out other control
// characters, bidirectional overrides and invalid UTF-8, as in \x1b and \u202e. Line feeds and tabs stay.
func Clean(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isControl) {
		return s
	}
	s = colorCode().ReplaceAllString(strings.ReplaceAll(s, "\r\n", "\n"), "")
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || isControl(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case isControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

var lineBreaks = strings.NewReplacer("\n", " ", "\t", " ")

// oneLine cleans a value that must not start a line of its own, where it could pass for part of the report.
func oneLine(s string) string { return lineBreaks.Replace(Clean(s)) }

// cleanLines cleans a record and splits it into its lines.
func cleanLines(s string) []string {
	return strings.Split(strings.ReplaceAll(Clean(strings.TrimRight(s, "\r\n")), "\t", "    "), "\n")
}
