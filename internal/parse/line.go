package parse

import (
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// A line is one line of a block, with its envelopes removed and the start of its format read.
type line struct {
	start, end int // in the block; end is past the newline
	env        envelope
	whole      string // the line as a person should see it
	body       string // with no envelope and no space around it
	piece      string // with its spaces, to join the pieces of a split line
	indent     int
	decoded    bool // it came out of a JSON envelope

	// A line with a format starts a record. One with none is prose, or continues a record.
	format string
	stamp  stamp
	level  string
	logger string
	lead   string // the sentence or unknown prefix before a log line
	rest   string // what follows the time, level and logger
}

func (l *line) isHead() bool { return l.format != "" }

// recentLines are those that were read last. Framing a record reads the lines around it, and so does framing the next.
type recentLines struct {
	lines    [16]line
	keys     [16]int // each one's start plus one, or 0
	next     int
	furthest int
}

func (r *recentLines) forget() { r.keys, r.furthest = [len(r.keys)]int{}, -1 }

// lineAt returns the line that starts at the offset. It holds until the next call.
func (p *Parser) lineAt(start int) *line {
	r := &p.recent
	if start > r.furthest {
		r.furthest = start
	} else if i := slices.Index(r.keys[:], start+1); i >= 0 {
		return &r.lines[i]
	}
	l, used := &r.lines[r.next], len(p.scratch)
	if p.readLine(l, start); len(p.scratch) == used {
		r.keys[r.next], r.next = start+1, (r.next+1)%len(r.lines)
	} else {
		r.keys[r.next] = 0 // its strings last no longer than the record
	}
	return l
}

// readLine reads the line that starts at the offset.
func (p *Parser) readLine(l *line, start int) {
	s, end := p.lineFrom(start)
	*l = line{start: start, end: end}
	for len(s) > 0 && s[0] == 0 {
		s = s[1:]
	}
	if len(s) > 0 && s[0] == 0xef {
		s = strings.TrimPrefix(s, "\ufeff")
	}
	p.unwrap(l, strings.TrimSuffix(s, "\r"))
}

const maxLayers = 8

func (p *Parser) unwrap(l *line, s string) {
	s = p.scratch.uncolour(s)
	l.whole = s
	for range maxLayers {
		l.piece = s
		body := trimLeft(s)
		for len(body) > 1 && body[0] == 0xc2 && body[1] == 0xa0 {
			body = trimLeft(body[2:])
		}
		l.indent = len(s) - len(body)
		if l.indent > 0 && s[0] == '\t' {
			l.indent += 7
		}
		l.body = trimRight(body)
		if l.body == "" || l.env.partial {
			return
		}
		var again bool
		if s, again = p.peel(l, body); !again {
			break
		}
	}
	if !l.isHead() {
		if unit := l.env.unit; unit == "kernel" || unit == "systemd" {
			l.format, l.rest = formatText, l.body
		} else if l.body[0] != '|' {
			if p.readEmbedded(l); !l.isHead() && unit != "" && startsWithLogger(l.body, unit) {
				l.format, l.rest = formatHCLog, l.body
			}
		}
	}
}

// startsWithLogger spots what an agent writes with enable_syslog: hclog with no time and no level.
func startsWithLogger(s, unit string) bool {
	logger := s[:wordLen(s)]
	switch program := programOf(unit); {
	case program != SourceNomad && program != SourceConsul || !strings.HasPrefix(s[len(logger):], ": "):
		return false
	case logger == "agent" || logger == "http":
		return true
	}
	return programOfLogger(logger) != ""
}

// peel removes the outermost envelope. If there is none, it reads the format.
func (p *Parser) peel(l *line, s string) (inner string, wrapped bool) {
	if strings.HasPrefix(s, `{"`) || strings.HasPrefix(s, `{ "`) {
		if inner, wrapped = p.unwrapJSON(l, s); wrapped {
			inner = p.scratch.uncolour(inner)
			l.whole = inner
		}
		l.rest = l.body
		return inner, wrapped
	}
	if at, n := readTime(s); n > 0 {
		rest := trimLeft(s[n:])
		if readLevel(l, rest) {
			l.stamp = at
			return "", false
		}
		if inner, wrapped = p.stripAfterTime(l, at, rest); wrapped {
			if l.env.tag = ""; len(s) == len(l.whole) && l.env.pid != "" {
				l.env.tag, l.env.timeLength = s[n:len(s)-len(inner)], n
			}
			return inner, true
		}
		if startsRecord(rest) {
			// docker logs --timestamps, and log viewers
			l.env.kind, l.env.stamp = "timestamps", at
			return rest, true
		}
		l.format, l.stamp, l.rest = formatDated, at, trimRight(strings.TrimLeft(rest, ":| \t"))
		if kind, _ := cutTaskRow(l.rest); kind != "" {
			l.format = formatTaskRow
		} else {
			p.readEmbedded(l)
		}
		return "", false
	}
	if readHead(l) {
		return "", false
	}
	return p.stripPrefix(l, s)
}

func startsRecord(s string) bool {
	if _, n := readTime(strings.TrimPrefix(s, "[")); n > 0 {
		return true
	}
	return hasAnyPrefix(s, `{"`, "==> ", "time=", "level=") || strings.HasPrefix(s, "| ") && !isTaskRow(s[2:]) || s == "|"
}

// templateErrors is a line of its own, with the error on the next.
const templateErrors = "Consul Template returned errors:"

// readHead reads the formats that do not start with a time.
func readHead(l *line) bool {
	s := l.body
	switch s[0] {
	case '[':
		return readEnvoy(l, s) || readLevel(l, s) || readAccess(l, s)
	case '=':
		if !strings.HasPrefix(s, "==> ") {
			return false
		}
		l.format, l.rest = formatBanner, s[4:]
		if at, n := readTime(l.rest); n > 0 {
			l.stamp, l.rest = at, strings.TrimLeft(l.rest[n:], ": ")
		}
		if scan.HasPrefixFold(l.rest, "error") || scan.HasPrefixFold(l.rest, "failed") {
			l.level = LevelError
		}
	case 'C':
		if s != templateErrors {
			return false
		}
		l.format, l.rest = formatText, s
	case 'p', 'f':
		if !hasAnyPrefix(s, "panic: ", "fatal error: ") {
			return false
		}
		l.format, l.level, l.rest = formatPanic, LevelError, s
	case 't', 'l':
		if !hasAnyPrefix(s, "time=", "ts=", "level=") || !strings.Contains(s, " msg=") {
			return false
		}
		l.format, l.rest = formatLogfmt, s
		if _, level, ok := strings.Cut(s, "level="); ok {
			l.level = levelOf(level[:wordLen(level)])
		}
		if _, at, ok := strings.Cut(s, "time="); ok {
			l.stamp, _ = readTime(strings.TrimPrefix(at, `"`))
		} else if _, at, ok := strings.Cut(s, "ts="); ok {
			l.stamp, _ = readTime(at)
		}
	default:
		return false
	}
	return true
}

// readLevel reads hclog's "[WARN]  ", and the padded "[WARN ] " of its first years.
func readLevel(l *line, s string) bool {
	if len(s) < 5 || s[0] != '[' {
		return false
	}
	end := strings.IndexByte(s[:min(len(s), 11)], ']')
	if end < 0 {
		return false
	}
	level := levelOf(trimRight(s[1:end]))
	if level == "" {
		return false
	}
	l.format, l.level, l.rest = formatHCLog, level, trimRight(trimLeft(s[end+1:]))
	return true
}

// readEmbedded finds a log line inside a sentence, or behind a prefix that is not known.
func (p *Parser) readEmbedded(l *line) {
	s := l.body
	if l.format == formatDated {
		s = l.rest
	}
	const window = 200
	for at := 0; ; at++ {
		n := strings.IndexByte(s[at:min(len(s), max(at, window))], '[')
		if n < 0 {
			return
		}
		at += n
		if readEnvoy(l, s[at:]) {
			l.lead = trimRight(s[:at])
			return
		}
		// Lower case is left out: "[error]" in a sentence is as often an index or a link.
		if at+1 < len(s) && s[at+1]-'A' < 26 && readLevel(l, s[at:]) {
			l.lead = trimRight(s[:at])
			for from := max(0, len(l.lead)-36); from+19 <= len(l.lead); from++ {
				if t, n := readTime(l.lead[from:]); n > 0 && from+n == len(l.lead) {
					l.stamp, l.lead = t, trimRight(l.lead[:from])
				}
			}
			return
		}
	}
}

// levelOf reads a level in any spelling. Each that it gives as warn or error needs a marker in troubleMarkers.
func levelOf(s string) string {
	switch s {
	case "INFO", "info", "Info", "notice", "NOTICE":
		return LevelInfo
	case "DEBUG", "debug", "Debug":
		return LevelDebug
	case "TRACE", "trace", "Trace":
		return LevelTrace
	case "WARN", "warn", "Warn", "WARNING", "warning", "Warning":
		return LevelWarn
	case "ERROR", "error", "Error", "ERR", "critical", "CRITICAL", "FATAL", "fatal", "emerg", "panic":
		return LevelError
	}
	return ""
}
