package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// plainHead reads the start of hclog's usual line, which nearly every line is: "2031-03-01T10:00:00.000Z [INFO]  ".
// It returns the level, and the offset of its bracket, or 0. The line has no indent.
func plainHead(s string) (level string, bracket int) {
	if len(s) < 38 || s[10] != 'T' || s[4] != '-' || s[19] != '.' || !isDigit(s[0]) {
		return "", 0
	}
	if bracket = 25; s[23] != 'Z' {
		bracket = 29
	}
	if s[bracket-1] != ' ' {
		return "", 0
	}
	switch s[bracket : bracket+7] {
	case "[DEBUG]":
		return LevelDebug, bracket
	case "[INFO] ":
		return LevelInfo, bracket
	case "[WARN] ":
		return LevelWarn, bracket
	case "[ERROR]":
		return LevelError, bracket
	}
	return "", 0
}

// A minute is the last in which a plain line was written.
type minute struct {
	text  [len("2031-03-01T10:00:")]byte
	zone  [len("+0100")]byte
	start int64
}

// timeOf reads the time of a plain line. It returns 0 unless that is a whole time, with a zone.
func (m *minute) timeOf(s string) int64 {
	var zone [len(m.zone)]byte
	copy(zone[:], s[23:])
	millis := two(s, 17)*1000 + two(s, 20)*10 + int(s[22]-'0')
	if two(s, 17) > 59 || two(s, 20) > 99 || !isDigit(s[22]) {
		return 0
	}
	if s[:len(m.text)] != string(m.text[:]) || zone != m.zone {
		at, n := readTime(s)
		if n != len(s) || !at.zoned || at.wall%1e6 != 0 {
			return 0
		}
		copy(m.text[:], s)
		m.zone, m.start = zone, at.wall-int64(millis)*1e6
	}
	return m.start + int64(millis)*1e6
}

// startsPlainLog spots such a line without reading it.
func startsPlainLog(s string) bool {
	_, bracket := plainHead(trimLeft(s))
	return bracket > 0
}

// skipPlain deals with the hits of a plain line that is a whole record, if they are idle or its shape is known.
// It returns the line's end if so. Otherwise it may leave the shape, for when the line has been parsed.
func (f *Filter) skipPlain(start, hit int) (end int, done bool) {
	f.shape = 0
	s, end := f.lineFrom(start)
	s = trimLeft(s)
	level, bracket := plainHead(s)
	if bracket == 0 || f.Memo == nil || !startsPlainLog(f.data[end:]) {
		return 0, false
	}
	if f.dropIdleHits(hit, end, level, s) {
		return end, true
	}
	at := f.minute.timeOf(s[:bracket-1])
	if at == 0 {
		return 0, false
	}
	e := &f.event
	e.Raw, e.Line, e.Time, e.Cut, e.offset = trimRight(s), f.lineNumber(start), at, false, start
	f.record.end, f.plain = end, e.Raw
	f.shape = f.hashBody(^f.origin, f.anyIDs, e.Raw[bracket:])
	return end, f.Memo.Recall(f.shape, e, f.ids)
}

// startsJournalRecord spots, without reading it, a journal entry in which the record's own process logs a plain line.
func (p *Parser) startsJournalRecord(at int) bool {
	env := &p.record.head.env
	if env.kind != "journal JSON" || env.pid == "" || env.container != "" {
		return false
	}
	entry, _ := p.lineFrom(at)
	after := func(key string) string {
		if n := scan.IndexFold(entry, key); n >= 0 {
			return entry[n+len(key):]
		}
		return ""
	}
	is := func(key, value string) bool {
		rest, ok := strings.CutPrefix(after(key), value)
		return ok && strings.HasPrefix(rest, `"`)
	}
	return startsPlainLog(after(`"message":"`)) && is(`"_pid":"`, env.pid) && is(`"_hostname":"`, env.host)
}
