package parse

import (
	"strings"
	"sync"
)

// lineStart is the start of the line that holds the offset.
func (p *Parser) lineStart(offset int) int {
	if len(p.ends) > 0 {
		if i := p.lineIndex(offset); i > 0 {
			return int(p.ends[i-1])
		}
		return 0
	}
	const ones, tops, newlines = 0x0101010101010101, 0x8080808080808080, 0x0a0a0a0a0a0a0a0a
	for ; offset >= 8; offset -= 8 {
		s := p.data[offset-8 : offset]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if word ^= newlines; (word-ones)&^word&tops != 0 {
			break
		}
	}
	return strings.LastIndexByte(p.data[:offset], '\n') + 1
}

// lineFrom returns the rest of a line, and the offset past its newline.
func (p *Parser) lineFrom(offset int) (rest string, end int) {
	if i := p.lineIndex(offset); i < len(p.ends) {
		return p.data[offset : p.ends[i]-1], int(p.ends[i])
	}
	rest, after, _ := strings.Cut(p.data[offset:], "\n")
	return rest, len(p.data) - len(after)
}

// recordStartBefore returns an offset, at or before the line, where a record of the line's writer starts.
// Known is such an offset for the writer of the line that ends there, or 0.
func (p *Parser) recordStartBefore(from *line, known int) int {
	l, stream := from, from.env
	start, plain, sincePlain, foreign, mixed := l.start, -1, 0, 0, false
	for walked := 0; ; walked++ {
		switch {
		case stream.kind != "" && l.env.kind != "" && !l.env.sameStream(&stream):
			mixed = true
			foreign++
		case l.end == known && walked > 0 && !mixed:
			return start
		case l.isHead() && !p.followsPiece(l.start) && (l.env.kind != "" || stream.kind == "" || walked == 0 || foreign == 0):
			return l.start
		default:
			if stream.kind == "" {
				stream = l.env
			}
			start, foreign = l.start, 0
			if plain >= 0 {
				sincePlain++
			} else if !mayContinue(l) && !p.followsPiece(l.start) {
				plain = l.start
			}
		}
		// A plain line starts a record, unless a quote that was opened shortly above runs through it.
		if foreign > maxForeignLines || sincePlain > maxQuotedLines || walked > p.options.MaxRecordLines ||
			l.start == 0 {
			if plain >= 0 {
				return plain
			}
			return start
		}
		l = p.lineAt(p.lineStart(l.start - 1))
	}
}

// followsPiece reports whether the line at the offset is the rest of a split line.
func (p *Parser) followsPiece(start int) bool {
	if start == 0 || !p.pieces {
		return false
	}
	var before line
	p.readLine(&before, p.lineStart(start-1))
	return before.env.partial
}

var cutters = sync.Pool{New: func() any { return NewParser(Options{}) }}

// WholeRecords is Parser.WholeRecords with the default options.
func WholeRecords(data []byte) int {
	p := cutters.Get().(*Parser)
	defer cutters.Put(p)
	defer p.open(Block{})
	return p.WholeRecords(data)
}

// WholeRecords returns the length of a prefix of data that no later line can continue.
// Data must start at a record. The prefix leaves out at least its last record, and may be empty.
func (p *Parser) WholeRecords(data []byte) int {
	p.open(Block{Data: data})
	p.pieces = true
	cut := p.lineStart(len(data))
	var l, last line
	// Every line from the cut on must have its record's start there too, and so must the lines to come,
	// which can continue any writer among the last few lines.
	for at, n, enveloped := cut, 0, false; at > 0 && (n == 0 || at > cut || enveloped && n <= maxForeignLines); n++ {
		at = p.lineStart(at - 1)
		p.readLine(&l, at)
		if n == 0 {
			last = l
		}
		enveloped = enveloped || l.env.kind != ""
		if n == 0 || !l.env.sameStream(&last.env) && (n <= maxForeignLines || !l.isHead()) || at >= cut && enveloped && !l.isHead() {
			cut = min(cut, p.recordStartBefore(&l, 0))
		}
		if n > 4*p.options.MaxRecordLines {
			break
		}
	}
	return cut
}
