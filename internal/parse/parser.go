package parse

import (
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// Parser parses blocks. It owns scratch space, so each goroutine needs its own.
type Parser struct {
	options Options
	mapped  bool
	created time.Time // settles the year of a syslog time when nothing else does

	block  Block
	data   string
	pieces bool // the block may hold split lines
	// ends has the offset past each newline, if the scan found them, and near is the index of the line last asked for.
	ends []int32
	near int

	scratch scratch
	record  record
	recent  recentLines
	quotes  []int32
	event   Event
	taken   []int // lines ahead that belong to a record before them

	// The last line whose number was counted, and the last whose time was looked up.
	countedTo int
	counted   int64
	datedTo   int
	dated     int64
}

// NewParser returns a parser with the given options.
func NewParser(options Options) *Parser {
	if options.MaxRecordLines <= 0 {
		options.MaxRecordLines = DefaultMaxRecordLines
	}
	return &Parser{options: options, mapped: options.Fields != FieldMap{}, created: time.Now()}
}

func (p *Parser) open(block Block) {
	p.block, p.data, p.pieces = block, view(block.Data), false
	p.scratch, p.taken = p.scratch[:0], p.taken[:0]
	p.recent.forget()
	p.ends, p.near, p.countedTo, p.counted, p.datedTo, p.dated = nil, 0, 0, 0, 0, 0
}

// Each parses every record of the block, in order. The event holds until visit returns.
func (p *Parser) Each(block Block, visit func(*Event)) {
	p.open(block)
	for at := 0; at < len(p.data); {
		at = p.frameNext(at)
		if e := p.parseRecord(); e != nil {
			visit(e)
		}
	}
}

// frameNext frames the record at the offset, and returns the offset of the one after it.
func (p *Parser) frameNext(at int) int {
	r := &p.record
	p.scratch = p.scratch[:0]
	r.head = *p.lineAt(at)
	p.frame()
	at = r.end
	if r.interleaved {
		at = r.head.end
		for _, c := range r.more {
			p.taken = append(p.taken, c.start)
		}
	}
	for len(p.taken) > 0 {
		p.taken = slices.DeleteFunc(p.taken, func(start int) bool { return start < at })
		if !slices.Contains(p.taken, at) {
			break
		}
		_, at = p.lineFrom(at)
	}
	return at
}

// lineIndex counts the ends at or before an offset.
func (p *Parser) lineIndex(offset int) int {
	const reach = 32
	i, ends := p.near, p.ends
	if i+reach < len(ends) && int(ends[i+reach]) <= offset || i >= reach && int(ends[i-reach]) > offset {
		i, _ = slices.BinarySearch(ends, int32(offset))
	}
	for i < len(ends) && int(ends[i]) <= offset {
		i++
	}
	for i > 0 && int(ends[i-1]) > offset {
		i--
	}
	p.near = i
	return i
}

func (p *Parser) lineNumber(offset int) int64 {
	if len(p.ends) > 0 {
		return p.block.FirstLine + int64(p.lineIndex(offset))
	}
	if offset >= p.countedTo {
		p.counted += int64(strings.Count(p.data[p.countedTo:offset], "\n"))
	} else {
		p.counted -= int64(strings.Count(p.data[offset:p.countedTo], "\n"))
	}
	p.countedTo = offset
	return p.block.FirstLine + p.counted
}

// Lines is the number of lines in the block that was parsed last.
func (p *Parser) Lines() int64 {
	lines := p.lineNumber(len(p.data)) - p.block.FirstLine
	if p.data != "" && p.data[len(p.data)-1] != '\n' {
		lines++
	}
	return lines
}

// TimeBefore returns the time of the nearest dated line above an undated event, or 0 if its block has none.
func (p *Parser) TimeBefore(e *Event) int64 { return p.timeBefore(e.offset) }

func (p *Parser) timeBefore(offset int) int64 {
	if offset < p.datedTo {
		p.datedTo, p.dated = 0, 0
	}
	keep := len(p.scratch)
	for at := offset; at > p.datedTo; {
		at = p.lineStart(at - 1)
		l := p.lineAt(at)
		p.scratch = p.scratch[:keep]
		if t := p.resolve(l.stamp, l.env.stamp); t != 0 {
			p.dated = t
			break
		}
	}
	p.datedTo = offset
	return p.dated
}

// parseRecord turns the framed record into an event. It returns nil for a blank line, or one of our own.
func (p *Parser) parseRecord() *Event {
	e, body := p.beginRecord()
	if e != nil {
		p.finishRecord(e, body)
	}
	return e
}

// beginRecord does the cheap part, and returns the text that is left to parse.
func (p *Parser) beginRecord() (*Event, string) {
	r, e := &p.record, &p.event
	head := &r.head
	if head.body == "" {
		return nil, ""
	}
	*e = Event{
		Raw: trimRight(trimLeft(head.whole)), Fields: e.Fields[:0], Format: head.format, Envelope: head.env.kind,
		Level: head.level, Logger: head.logger, Cut: r.cut, offset: head.start,
	}
	body := head.rest
	if !head.isHead() {
		e.Format, body = formatText, head.body
	}
	if len(r.more) > 0 {
		e.Raw, body = p.joinLines(e.Raw, true), p.joinLines(body, false)
	}
	if scan.ContainsFold(e.Raw, Marker) {
		return nil, ""
	}
	e.Line = p.lineNumber(head.start)
	e.Time = p.resolve(head.stamp, head.env.stamp)
	return e, body
}

func (p *Parser) finishRecord(e *Event, body string) {
	head := &p.record.head
	p.parseBody(e, body)
	if head.lead != "" {
		e.Text = p.join(e.Text, "\n", head.lead)
	}
	p.identify(e, &head.env)
}

func (p *Parser) joinLines(first string, whole bool) string {
	start := len(p.scratch)
	p.scratch = append(p.scratch, first...)
	for _, c := range p.record.more {
		switch {
		case c.whole == "" && c.body == "":
		case whole:
			p.scratch = append(append(p.scratch, '\n'), trimRight(c.whole)...)
		case c.body != "":
			p.scratch = append(append(p.scratch, '\n'), c.body...)
		}
	}
	return p.scratch.since(start)
}

func (p *Parser) parseBody(e *Event, body string) {
	switch e.Format {
	case formatHCLog:
		p.parseHCLog(e, body)
	case formatJSON:
		p.jsonFields(e, body)
		p.liftMessage(e)
	case formatLogfmt:
		p.appendFields(e, body)
		p.liftMessage(e)
	case formatAccess:
		p.parseAccess(e, body)
		return
	case formatEnvoy:
		var location string
		if location, e.Message = cutEnvoyLocation(body); location != "" {
			e.Fields = append(e.Fields, Field{"location", location})
		}
		e.Text = p.join(e.Logger, jointAfter(e.Logger), e.Message)
	case formatTaskRow:
		e.Type, e.Message = cutTaskRow(body)
		e.Text = p.join(e.Type, ": ", e.Message)
	default:
		// Pasted errors keep the escaped quotes of the line that they were cut from.
		if e.Message = body; strings.Contains(body, `\"`) {
			e.Message = p.scratch.unescape(body)
		}
		e.Text = e.Message
		if kind, description := cutBareTaskRow(e.Message); kind != "" {
			e.Type, e.Message = kind, description
			e.Text = p.join(kind, ": ", description)
		}
	}
	if e.Message == "Task event" && e.Field("type") != "" {
		e.Type, e.Message = e.Field("type"), e.Field("msg")
	}
	e.Text = p.joinText(e, e.Text)
}

// Span returns where the event that is being visited starts and ends in its block.
func (p *Parser) Span(e *Event) (start, end int) { return e.offset, min(p.record.end, len(p.data)) }
