package reshape

import (
	"bytes"
	"slices"

	"github.com/allocwatch/allocwatch/internal/parse"
)

// maxReversed is how much of a log that runs backwards is turned round at a time.
const maxReversed = 8 << 20

// runsBackwards spots the order of log viewers, logcli and journalctl -r, in which a record's
// further lines come before its first. A paste with no envelope may be in any order, and is left alone.
func runsBackwards(head []byte) bool {
	var last int64
	up, down := 0, 0
	parse.NewParser(parse.Options{}).Each(parse.Block{Data: head[:bytes.LastIndexByte(head, '\n')+1]}, func(e *parse.Event) {
		if e.Envelope == "" || e.Time == 0 {
			return
		}
		if e.Time < last {
			down++
		} else if e.Time > last && last != 0 {
			up++
		}
		last = e.Time
	})
	return down > 4*up+1
}

// reversedShape gives the entries last first. An indented line is part of the entry above it.
// If the input was reshaped, from knows where its lines stood.
func reversedShape(in *input, from *reader) shape {
	type line struct{ start, end, number int }
	var text []byte
	var lines []line
	return func(out *output) (err error) {
		for text, lines = text[:0], lines[:0]; err == nil && len(text)+32*len(lines) < maxReversed; {
			start := len(text)
			if text, err = in.appendLine(text); len(text) == start {
				continue
			}
			number := in.lines
			if from != nil {
				number = int(from.LineNumbers(1)[0])
			}
			lines = append(lines, line{start, len(text), number})
		}
		end := len(lines)
		for i, first := range slices.Backward(lines) {
			if i == 0 || text[first.start] != ' ' && text[first.start] != '\t' {
				for _, l := range lines[i:end] {
					out.add(text[l.start:l.end], l.number)
				}
				end = i
			}
		}
		return err
	}
}
