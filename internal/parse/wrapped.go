package parse

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// Lines narrower or wider than this were not ended by a terminal or a mail program.
	minWrapWidth, maxWrapWidth = 60, 320
	maxWrappedLines            = 40
)

// Rejoin mends the records of a paste that a terminal or an editor broke over several lines, or typeset.
// It returns the text and the number that each of its lines had, or nil if there is nothing to mend.
func (p *Parser) Rejoin(paste []byte) (text []byte, numbers []int64) {
	paste, mended := untypeset(paste)
	p.open(Block{Data: paste})
	var runs [][]string // a log line with the bare lines below it, or any other line
	var l line
	widths, open := map[int]int{}, false
	for at := 0; at < len(p.data); at = l.end {
		p.scratch = p.scratch[:0]
		p.readLine(&l, at)
		raw := strings.TrimRight(p.data[at:l.end], "\r\n")
		if open = open && mayBeWrappedPart(&l, raw); open && len(runs[len(runs)-1]) < maxWrappedLines {
			if run := runs[len(runs)-1]; len(run) == 1 {
				widths[utf8.RuneCountInString(run[0])]++
			}
			runs[len(runs)-1] = append(runs[len(runs)-1], raw)
			continue
		}
		runs = append(runs, []string{raw})
		open = l.isHead() && l.format != formatPanic && l.format != formatBanner || strings.HasPrefix(l.body, `{"`)
	}
	number := int64(1)
	for _, run := range runs {
		for first := true; len(run) > 0; first = false {
			joined, n := run[0], 1
			if first && len(run) > 1 {
				joined, n = joinWrapped(run, widths)
			}
			text, numbers = append(append(text, joined...), '\n'), append(numbers, number)
			mended, number, run = mended || n > 1, number+int64(n), run[n:]
		}
	}
	if !mended {
		return nil, nil
	}
	return text, numbers
}

// mayBeWrappedPart leaves out what a logger itself puts on further lines.
func mayBeWrappedPart(l *line, raw string) bool {
	return l.body != "" && !l.isHead() && !l.decoded && (l.env.kind == "" || l.env.kind == "compose") &&
		!hasAnyPrefix(raw, "  ", "\t", "> ", "```", "$ ", `{"`) && !hasAnyPrefix(l.body, "| ", "* ", "URL: ", "Code: ")
}

// joinWrapped returns the first line of a run with its wrapped parts, and how many lines that took.
func joinWrapped(run []string, widths map[int]int) (joined string, lines int) {
	const slack = 1 // a copy can lose the space at a line's end
	first, widest := utf8.RuneCountInString(run[0]), 0
	for _, part := range run {
		widest = max(widest, utf8.RuneCountInString(part))
	}
	if widest < minWrapWidth || first > maxWrapWidth {
		return run[0], 1
	}
	isFull := func(s string) bool {
		n := utf8.RuneCountInString(s)
		return first >= minWrapWidth && n >= first-slack && n <= first+slack
	}
	// One line proves nothing by its width: several must share it.
	sure := widths[first] > 2 || len(run) > 2 && utf8.RuneCountInString(run[1]) == first && widest <= first+slack
	// A short second line that leaves the record unfinished shows that words were wrapped, not characters.
	two := run[0] + run[1]
	byWords := widest > first+slack || !isFull(run[1]) && len(run) > 2 && (countQuotes(two)%2 == 1 || !strings.Contains(two, `="`))
	joined = run[0]
	for lines = 1; lines < len(run); lines++ {
		last, next := run[lines-1], run[lines]
		word, _, _ := strings.Cut(next, " ")
		unfinished := countQuotes(joined)%2 == 1 || startsField(next) || !strings.Contains(joined, `="`) && holdsFields(run)
		switch spaced := last[len(last)-1] == ' ' || next[0] == ' '; {
		case spaced && unfinished, isFull(last) && sure:
		case unfinished && isFull(last) && !byWords && (!startsField(next) || !strings.HasSuffix(last, ":")):
		case unfinished && widest <= maxWrapWidth && utf8.RuneCountInString(last+word) >= widest:
			joined += " "
		default:
			return joined, lines
		}
		joined += next
	}
	return joined, lines
}

// holdsFields reports whether some bare lines have the fields that the line above them lacks.
func holdsFields(run []string) bool {
	return !strings.Contains(run[0], `="`) && slices.ContainsFunc(run[1:], func(s string) bool { return strings.Contains(s, `="`) })
}
