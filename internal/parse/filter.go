package parse

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// Some encodings hide a literal from a scan of the raw bytes. A record that holds one of the
// opaque markers is scanned again once it is decoded, and a block with split lines is parsed whole.
var (
	opaqueMarkers = []string{"#033[", `sage":[`, `sage": [`, `sage\":[`}
	pieceMarkers  = []string{"stdout p ", "stderr p ", "container_partial_message"}
)

// The literals of hits that the scanner did not make, or that proved idle.
const (
	opaque  = scan.Escape // a colour code or an escape
	dropped = -2
)

// Filter parses only the records that can matter: those that hold one of the given literals,
// show trouble, or give context. Each goroutine needs its own.
type Filter struct {
	*Parser
	// Memo may be nil.
	Memo Memo

	shaper
	minute                                 minute
	scanner                                *scan.LineScanner
	literals, troubleAt, opaques, piecesAt int32 // where each kind of marker starts or ends in the scanner's list
	hits, again                            []scan.Hit
	found                                  []int32
}

// Anchors yields the parts of a literal that are in the raw bytes whenever the literal is in an event's text.
// Control characters, quotes and the marks of HTML can be escaped, and ": " can be the joint between two parts of a record.
// Parts that are too short to scan for are left out.
func Anchors(literal string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 0; at <= len(literal); at++ {
			next := at + 1
			if at < len(literal) {
				c := literal[at]
				joint := isJoint(literal, at) || c == ' ' && (at == 0 || isJoint(literal, at-1))
				if c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '<' && c != '>' && c != '&' && !joint {
					continue
				}
				if c == '"' {
					next = at // however it is escaped, a quote comes just before what follows it
				}
			}
			if at-start >= scan.MinLength && !yield(literal[start:at]) {
				return
			}
			start = next
		}
	}
}

// isJoint reports whether a colon of a literal could be the one that an event's text puts after its logger or type.
func isJoint(literal string, at int) bool {
	if literal[at] != ':' || at+1 < len(literal) && literal[at+1] != ' ' {
		return false
	}
	lead := literal[strings.LastIndexByte(literal[:at], '\n')+1 : at]
	return wordLen(lead) == len(lead) || slices.ContainsFunc(taskEventTypes[:], func(kind string) bool {
		return len(kind) >= len(lead) && kind[len(kind)-len(lead)]|0x20 == lead[0]|0x20 && strings.EqualFold(kind[len(kind)-len(lead):], lead)
	})
}

// jointAfter is what stands between a logger or type and its message in an event's text.
func jointAfter(lead string) string {
	if wordLen(lead) < len(lead) && !slices.Contains(taskEventTypes[:], lead) {
		return "\n" // or no literal with a colon could be scanned for whole
	}
	return ": "
}

// NewFilter returns a filter for literals that Anchors gave. Letter case is ignored.
func NewFilter(options Options, literals []string) *Filter {
	f := &Filter{Parser: NewParser(options), shaper: shaper{seed: maphash.MakeSeed()}}
	f.scanner = scan.NewLineScanner(f.withMarkers(literals))
	return f
}

// SetLiterals replaces the literals for the blocks to come.
func (f *Filter) SetLiterals(literals []string) { f.scanner.Reset(f.withMarkers(literals)) }

func (f *Filter) withMarkers(literals []string) []string {
	all := slices.Concat(literals, factMarkers, troubleMarkers, accessMarkers, pasteMarkers)
	f.literals, f.troubleAt, f.opaques = int32(len(literals)), int32(len(literals)+len(factMarkers)), int32(len(all))
	f.piecesAt = f.opaques + int32(len(opaqueMarkers))
	return slices.Concat(all, opaqueMarkers, pieceMarkers)
}

// Select visits the records that can matter, each with the indexes of the literals that it may hold.
// An index can repeat. The event and the indexes hold until visit returns.
func (f *Filter) Select(block Block, visit func(e *Event, literals []int32)) {
	f.open(block)
	f.setOrigin(&block.Origin)
	f.hits = f.scanner.AppendLineHits(f.hits[:0], f.data)
	f.ends = f.scanner.LineEnds()
	if f.shape = 0; f.hasPieces() {
		for at := 0; at < len(f.data); {
			at = f.frameNext(at)
			if e, body := f.beginRecord(); e != nil && !f.isRecalled(e, body) {
				f.finishRecord(e, body)
				visit(e, f.rescan(e))
			}
		}
		return
	}
	f.dropPlainEscapes()

	r, known := &f.record, 0
	for i, covered := 0, 0; i < len(f.hits); i++ {
		at := int(f.hits[i].At)
		if at < covered {
			continue
		}
		start := f.lineStart(at)
		if end, done := f.skipPlain(start, i); done {
			covered = end
			continue
		}
		f.scratch = f.scratch[:0]
		r.head = *f.lineAt(start)
		if covered = r.head.end; f.dropIdleHits(i, covered, r.head.level, r.head.rest) {
			continue
		}
		if r.head.isHead() {
			f.frame()
		} else if !f.frameAround(at, known) || f.seenBefore(i) {
			continue
		}
		if !r.interleaved {
			covered, known = r.end, r.end
		}
		if e, body := f.beginRecord(); e != nil && !f.isRecalled(e, body) {
			f.finishRecord(e, body)
			visit(e, f.literalsOf(e, i))
		}
	}
}

func (f *Filter) isRecalled(e *Event, body string) bool {
	if f.Memo == nil || f.shape != 0 { // skipPlain has asked
		return false
	}
	f.plain = ""
	shape := f.shapeOf(e, body)
	return f.Memo.Recall(shape, e, f.ids)
}

// dropIdleHits drops the hits of a line, if they are all markers that its level makes harmless.
func (f *Filter) dropIdleHits(first, end int, level, text string) bool {
	last := first
	if level != LevelInfo && level != LevelDebug && level != LevelTrace {
		return false
	}
	for ; last < len(f.hits) && int(f.hits[last].At) < end; last++ {
		if literal := f.hits[last].Literal; literal < f.troubleAt || literal >= f.opaques {
			return false
		}
	}
	if scan.ContainsFold(text, "task event") {
		return false
	}
	for i := first; i < last; i++ {
		f.hits[i].Literal = dropped
	}
	return true
}

// frameAround frames the record that holds the offset, whose line is in the record's head.
func (f *Filter) frameAround(offset, known int) bool {
	f.taken = f.taken[:0]
	for at := f.recordStartBefore(&f.record.head, known); at <= offset; {
		if at = f.frameNext(at); f.record.holds(offset) {
			return true
		}
	}
	return false
}

// seenBefore reports whether an earlier hit has led to the same record.
func (f *Filter) seenBefore(hit int) bool {
	for i := hit - 1; i >= 0 && int(f.hits[i].At) >= f.record.head.start; i-- {
		if f.hits[i].Literal != dropped && f.record.holds(int(f.hits[i].At)) {
			return true
		}
	}
	return false
}

func (f *Filter) literalsOf(e *Event, firstHit int) []int32 {
	f.found = f.found[:0]
	for _, hit := range f.hits[firstHit:] {
		switch {
		case int(hit.At) >= f.record.end:
			return f.found
		case hit.Literal == opaque || hit.Literal >= f.opaques:
			return f.rescan(e)
		case hit.Literal < f.literals && hit.Literal != dropped:
			f.found = append(f.found, hit.Literal)
		}
	}
	return f.found
}

func (f *Filter) rescan(e *Event) []int32 {
	f.found = f.found[:0]
	f.again = f.scanner.AppendHits(f.again[:0], e.Text)
	for _, hit := range f.again {
		if hit.Literal < f.literals && hit.Literal != opaque {
			f.found = append(f.found, hit.Literal)
		}
	}
	return f.found
}

func (f *Filter) hasPieces() bool {
	// Docker marks a piece only by the newline that it lacks.
	if strings.HasPrefix(f.data, `{"log":`) && strings.Count(f.data, `\n","`) < strings.Count(f.data, "\n") {
		return true
	}
	return slices.ContainsFunc(f.hits, func(hit scan.Hit) bool { return hit.Literal >= f.piecesAt })
}

// dropPlainEscapes leaves the colour codes, and the escapes that can stand for a character of a literal.
func (f *Filter) dropPlainEscapes() {
	f.hits = slices.DeleteFunc(f.hits, func(hit scan.Hit) bool {
		s := f.data[hit.At:]
		return hit.Literal == opaque && strings.HasPrefix(s, `\u`) && (!strings.HasPrefix(s, `\u00`) || hasAnyPrefix(s, `\u003c`, `\u003e`, `\u0026`))
	})
}
