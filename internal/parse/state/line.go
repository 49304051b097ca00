package state

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Levels, padded as hclog pads them.
const (
	levelInfo  = "[INFO] "
	levelWarn  = "[WARN] "
	levelError = "[ERROR]"
)

type line struct {
	at   time.Time
	text string
}

// say adds a line. Fields are keys and values in turn, and empty values are left out.
func (b *batch) say(at time.Time, level, logger, message string, fields ...string) {
	// A deployment's time can be a guess, so whoever resumes leaves out the old ones.
	always := message == "allocation" || message == "node" || logger == "deployment"
	if !always && !b.saidUntil.IsZero() && !at.After(b.saidUntil) {
		return
	}
	stamp := ""
	if !at.IsZero() {
		stamp = at.UTC().Format("2006-01-02T15:04:05.000Z")
	}
	b.lines = append(b.lines, line{at, lineOf(stamp, level, logger, message, fields...)})
}

// lineOf writes a line without its end.
func lineOf(stamp, level, logger, message string, fields ...string) string {
	text := append(make([]byte, 0, 256), stamp...)
	if stamp != "" {
		text = append(text, ' ')
	}
	message = strings.Join(strings.FieldsFunc(message, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	text = append(text, level+" state."+logger+": "+message+":"...)
	for i := 0; i < len(fields); i += 2 {
		key, value := fields[i], fields[i+1]
		if value == "" {
			continue
		}
		text = append(append(append(text, ' '), key...), '=')
		if strings.ContainsFunc(value, needsQuotes) {
			text = strconv.AppendQuote(text, value)
		} else {
			text = append(text, value...)
		}
	}
	return string(text)
}

func needsQuotes(r rune) bool { return r < '-' || r > '~' || r == '=' || r == '\\' }

// drain appends the lines in time order, and forgets them.
func (b *batch) drain(dst []byte) []byte {
	slices.SortStableFunc(b.lines, func(x, y line) int { return x.at.Compare(y.at) })
	for _, l := range b.lines {
		dst = append(append(dst, l.text...), '\n')
	}
	b.lines = nil
	return dst
}

// numbered holds lines that are ready to be read, and where in the input they stood.
type numbered struct {
	out     bytes.Buffer
	numbers []int64
}

// write adds whole lines that start at the given one. Zero is for lines that stood nowhere.
func (n *numbered) write(lines []byte, first int64) {
	n.out.Write(lines)
	for i := range int64(bytes.Count(lines, []byte("\n"))) {
		n.numbers = append(n.numbers, first+min(first, 1)*i)
	}
}

// LineNumbers tells where in the input the next count lines that were read stood.
func (n *numbered) LineNumbers(count int) []int64 {
	count = min(count, len(n.numbers))
	taken := n.numbers[:count:count]
	n.numbers = n.numbers[count:]
	return taken
}
