package parse

import "strings"

const (
	// maxForeignLines is how many lines of other writers may come between two lines of one record.
	maxForeignLines = 8
	// maxQuotedLines is how far from its first line a record may close a quote that it left open.
	maxQuotedLines = 12
)

// A record is a first line and the lines that continue it.
type record struct {
	head line
	more []continuation
	end  int
	// interleaved is set if other writers' lines lie between its own.
	interleaved bool
	cut         bool // it reached the limit on its lines
}

type continuation struct {
	start, end  int
	whole, body string
}

func (r *record) holds(offset int) bool {
	if offset < r.head.start || offset >= r.end {
		return false
	}
	if !r.interleaved || offset < r.head.end {
		return true
	}
	for _, c := range r.more {
		if offset >= c.start && offset < c.end {
			return true
		}
	}
	return false
}

// frame gathers the record whose first line is in p.record.head.
func (p *Parser) frame() {
	r := &p.record
	r.more, r.end, r.interleaved, r.cut = r.more[:0], r.head.end, false, false
	if r.head.env.partial {
		p.joinPieces()
	}
	if r.head.body == "" {
		return
	}
	pieces := len(r.more)
	firm, foreign, skipped, last := pieces, 0, false, r.head.body
	var next *line
	for at := r.end; at < len(p.data); at = next.end {
		if foreign == 0 && p.startsNextRecord(at) {
			break
		}
		next = p.lineAt(at)
		if next.env.kind == "" && foreign > 0 || next.env.kind != "" && !next.env.sameStream(&r.head.env) {
			if foreign++; r.head.env.kind == "" || foreign > maxForeignLines {
				break
			}
			skipped = true
			continue
		}
		foreign = 0
		if next.isHead() || next.env.partial {
			break
		}
		// Blank lines and the inside of a quote belong to the record only if a firm continuation follows.
		isFirm := next.body != "" && p.continues(next, last)
		if !isFirm && next.body != "" {
			if len(r.more)-pieces >= maxQuotedLines || !r.quoteOpen() {
				break
			}
			isFirm = closesQuote(next.body)
		}
		if !isFirm && len(r.more)-firm >= maxQuotedLines {
			break
		}
		if len(r.more)+1 >= p.options.MaxRecordLines {
			r.cut = isFirm
			break
		}
		r.more = append(r.more, continuation{next.start, next.end, next.whole, next.body})
		if isFirm {
			firm, r.end, r.interleaved, last = len(r.more), next.end, r.interleaved || skipped, next.body
		}
	}
	r.more = r.more[:firm]
}

// startsNextRecord spots, without reading it, most lines that end the record before them.
func (p *Parser) startsNextRecord(at int) bool {
	head, s := &p.record.head, p.data[at:]
	switch head.env.kind {
	case "":
		return startsPlainLog(s) || head.format == formatJSON && s[0] == '{'
	case "syslog":
		rest, sameWriter := strings.CutPrefix(s[min(len(s), head.env.timeLength):], head.env.tag)
		return sameWriter && head.env.tag != "" && startsPlainLog(rest) && strings.IndexByte(s[:head.env.timeLength], '\n') < 0
	}
	return p.startsJournalRecord(at)
}

// joinPieces puts together a line that a container runtime split, and reads it anew.
func (p *Parser) joinPieces() {
	r := &p.record
	joined := []byte(r.head.piece)
	var next *line
	for at, foreign := r.end, 0; at < len(p.data) && foreign <= maxForeignLines; at = next.end {
		if next = p.lineAt(at); !next.env.sameStream(&r.head.env) {
			foreign++
			continue
		}
		joined = append(joined, next.piece...)
		r.more = append(r.more, continuation{start: next.start, end: next.end})
		r.end, r.interleaved, foreign = next.end, r.interleaved || foreign > 0, 0
		if !next.env.partial {
			break
		}
	}
	r.head.env.partial, r.head.decoded = false, true
	p.unwrap(&r.head, view(joined))
}

// continues reports whether a line with no format of its own belongs to the record, whose last line is given.
// Whatever it accepts, mayContinue must accept too, unless the line is within maxQuotedLines of the record's first.
func (p *Parser) continues(l *line, last string) bool {
	head, s := &p.record.head, l.body
	logged := head.isHead() && head.format != formatTaskRow
	switch {
	case s[0] == '|' && (len(s) == 1 || s[1] == ' '), last == templateErrors && head.body == last:
		return true
	case strings.HasPrefix(s, "* "):
		return logged || strings.HasSuffix(last, ":") || strings.HasPrefix(last, "* ") || last == "Placement Metrics"
	case hasAnyPrefix(s, "(retry attempt ", "(exceeded maximum retries"):
		return logged || strings.HasPrefix(last, "* ")
	case hasAnyPrefix(s, "URL: ", "Code: ", "Namespace: "):
		return strings.HasSuffix(last, "API request.") || hasAnyPrefix(last, "URL: ", "Namespace: ")
	}
	switch head.format {
	case formatHCLog:
		return startsField(s) && (l.indent > 0 || last[0] == '|' || strings.HasSuffix(last, ":") || strings.HasPrefix(last, "* ")) ||
			l.indent > head.indent || s[0] == '}'
	case formatEnvoy:
		return l.indent > head.indent || s[0] == '\'' || s[0] == '}' || s[len(s)-1] == '{'
	case formatPanic:
		return l.indent > head.indent || isStackLine(s)
	case formatBanner:
		return (strings.HasSuffix(head.rest, "configuration:") || strings.HasPrefix(head.rest, "Starting ") ||
			strings.HasSuffix(head.rest, "running!")) && isSetting(s)
	case formatDated, formatLogfmt:
		return l.indent > head.indent
	}
	return false
}

// mayContinue reports whether a line could continue some record.
func mayContinue(l *line) bool {
	s := l.body
	return s == "" || l.indent > 0 || strings.IndexByte("|*'}(", s[0]) >= 0 || s[len(s)-1] == '{' ||
		startsField(s) || isSetting(s) || isStackLine(s)
}

func isStackLine(s string) bool {
	if hasAnyPrefix(s, "goroutine ", "[signal ", "created by ", "runtime stack:", "panic(") {
		return true
	}
	name, _, _ := strings.Cut(s, " ")
	return strings.Contains(name, ".go:") || s[len(s)-1] == ')' && strings.Contains(name, ".") && strings.Contains(name, "(")
}

// isSetting spots "Log Level: INFO".
func isSetting(s string) bool {
	key, _, ok := strings.Cut(s, ":")
	return ok && len(key) <= 26 && strings.Count(key, " ") <= 2 && s[0]-'A' < 26
}

func (r *record) quoteOpen() bool {
	if r.head.format != formatHCLog || !strings.Contains(r.head.rest, `="`) {
		return false
	}
	quotes := countQuotes(r.head.rest)
	for _, c := range r.more {
		quotes += countQuotes(c.body)
	}
	return quotes%2 == 1
}

func countQuotes(s string) int { return strings.Count(s, `"`) - strings.Count(s, `\"`) }

func closesQuote(s string) bool {
	return countQuotes(s)%2 == 1 && (s[len(s)-1] == '"' || strings.Contains(s, `" `) && strings.Contains(s, "="))
}
