package parse

import (
	"strings"
	"unicode/utf8"
)

var (
	plainMarks  = strings.NewReplacer("\u00a0", " ", "\u2007", " ", "\u202f", " ", "\u200b", "", "\u00ad", "", "‘", "'", "’", "'")
	plainQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
)

// untypeset undoes what a wiki, a chat or a word processor does to spaces and quotes, and reports whether there was any.
func untypeset(paste []byte) ([]byte, bool) {
	if utf8.RuneCount(paste) == len(paste) {
		return paste, false
	}
	plain := make([]byte, 0, len(paste))
	for line := range strings.Lines(view(paste)) {
		// Beside straight quotes, curly ones are part of a value.
		if !strings.Contains(line, `"`) {
			line = plainQuotes.Replace(line)
		}
		plain = append(plain, plainMarks.Replace(line)...)
	}
	return plain, len(plain) < len(paste)
}
