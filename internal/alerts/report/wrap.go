package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// columns is the room that s takes on a terminal.
func columns(s string) int {
	if strings.Contains(s, "\x1b") {
		s = colorCode().ReplaceAllString(s, "")
	}
	return uniseg.StringWidth(s)
}

// fit returns the length of the longest start of s that takes at most width columns, and at least one character.
func fit(s string, width int) int {
	at, state := 0, -1
	for rest := s; rest != ""; {
		var cluster string
		var w int
		cluster, rest, w, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= w; width < 0 && at > 0 {
			break
		}
		at += len(cluster)
	}
	return at
}

// wrapRecord breaks one line of a log into rows, at a space where that wastes little room.
func wrapRecord(s string, width int) []string {
	var rows []string
	for {
		end := fit(s, width)
		if end == len(s) {
			return append(rows, s)
		}
		if space := strings.LastIndexByte(s[:end+1], ' '); space > end/2 {
			end = space
		}
		rows = append(rows, s[:end])
		if s = strings.TrimLeft(s[end:], " "); s == "" {
			return rows
		}
	}
}

// wrapProse breaks clean text between words. Code and URLs are never broken, even if they do not fit:
// a terminal folds a long row in a way that survives copying, and a line break would not.
func wrapProse(parts []span, width int, paintCode func(string) string) []string {
	type word struct {
		text  string
		whole bool
	}
	words := []word{{}}
	for _, part := range parts {
		if part.code {
			last := &words[len(words)-1]
			last.text, last.whole = last.text+paintCode(part.text), true
			continue
		}
		for i, text := range strings.Split(part.text, " ") {
			if i > 0 {
				words = append(words, word{})
			}
			last := &words[len(words)-1]
			last.text, last.whole = last.text+text, last.whole || strings.Contains(text, "://")
		}
	}
	var rows []string
	used := 0
	for _, w := range words {
		size := columns(w.text)
		switch {
		case w.text == "":
		case len(rows) > 0 && used+1+size <= width:
			rows[len(rows)-1] += " " + w.text
			used += 1 + size
		case w.whole:
			rows, used = append(rows, w.text), size
		default:
			rows = append(rows, wrapRecord(w.text, width)...)
			used = columns(rows[len(rows)-1])
		}
	}
	return rows
}

// errorValue matches a quoted error in hclog's text or JSON. Other fields can follow it.
var errorValue = pattern(`\b(?:error|err|msg|DisplayMessage)(?:=|": ?)"(?:[^"\\]|\\.)*"`)

// abridge fits a record into limit rows. It keeps the start, which says who spoke,
// and gives most of the room to the end of the error chain, which says why.
func abridge(record string, width, limit int) []string {
	lines := slices.DeleteFunc(cleanLines(record), func(l string) bool { return strings.Trim(l, " |") == "" })
	var rows []string
	for _, line := range lines {
		// No more than this can fit, and a line can be a megabyte long.
		rows = append(rows, wrapRecord(line[:fit(line, width*limit+1)], width)...)
		if len(rows) > limit {
			break
		}
	}
	if len(rows) <= limit {
		return rows
	}
	// A stack trace is the other way round: the reason and the innermost call come first.
	if slices.ContainsFunc(lines, func(l string) bool { return strings.Contains(l, "goroutine ") && strings.HasSuffix(l, "]:") }) {
		return append(rows[:limit-1], "… "+plural(len(lines), "line")+" in all")
	}

	for i, line := range lines {
		lines[i] = strings.Trim(line, " |")
	}
	text := strings.Join(lines, " ")
	if whole := wrapRecord(text[:fit(text, width*limit+1)], width); len(whole) <= limit {
		return whole
	}
	head := wrapRecord(text[:fit(text, width*limit)], width)[:limit/2]
	rest := text
	for _, row := range head {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, row), " ")
	}
	closing := ""
	if found := errorValue().FindAllStringIndex(text, -1); found != nil {
		if end := found[len(found)-1][1] - (len(text) - len(rest)); end > 0 && end < len(rest) {
			rest, closing = rest[:end], " …"
		}
	}
	return append(head, lastRows(rest+closing, width, limit-len(head))...)
}

// endOf returns as much of the end of s as fits in one row.
func endOf(s string, width int) string {
	return strings.Replace(lastRows(s, width, 1)[0], "… ", "…", 1)
}

// lastRows returns as much of the end of s as fits in limit rows.
func lastRows(s string, width, limit int) []string {
	if len(s) <= width*limit {
		if rows := wrapRecord(s, width); len(rows) <= limit {
			return rows
		}
	}
	for start := max(len(s)-width*limit, 1); ; start++ {
		for start < len(s) && !utf8.RuneStart(s[start]) {
			start++
		}
		if space := strings.IndexByte(s[start:], ' '); space >= 0 && space < width/3 {
			start += space + 1
		}
		if rows := wrapRecord("… "+s[start:], width); len(rows) <= limit {
			return rows
		}
	}
}
