package express

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// anyDigit stands for a digit of an ID. No UTF-8 has this byte.
const (
	anyDigit = 0xff
	anyID    = "\xff\xff\xff\xff\xff\xff\xff\xff-\xff\xff\xff\xff-\xff\xff\xff\xff-\xff\xff\xff\xff-\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
)

// A Probe watches expressions run on a record, to prove that they would go the same way if it had other UUIDs.
type Probe struct {
	// IDs are those that could be others.
	IDs []string
	// Swayed is set once some step could go otherwise, or cannot be shown not to.
	Swayed bool

	subject, blanked string // the last that was blanked
}

// blank returns s with anyID for each ID, or "" if it has none.
func (p *Probe) blank(s string) string {
	if s == p.subject {
		return p.blanked
	}
	p.subject, p.blanked = s, s
	for _, id := range p.IDs {
		p.blanked = strings.ReplaceAll(p.blanked, id, anyID)
	}
	if p.blanked == s {
		p.blanked = ""
	} else if strings.IndexByte(s, anyDigit) >= 0 {
		p.Swayed = true
	}
	return p.blanked
}

// MayCross reports whether a text in lower case could stand in s, partly or wholly in an ID.
func (p *Probe) MayCross(s, lower string) bool {
	// No ID fits between the ends of the text's core, so that must be there as it is.
	core := strings.TrimLeftFunc(lower, fitsID)
	if core = strings.TrimRightFunc(core[:min(len(core), len(anyID))], fitsID); lower == "" || !scan.ContainsFold(s, core) {
		return false
	}
	blanked := p.blank(s)
	for id := 0; ; id += len(anyID) {
		n := strings.IndexByte(blanked[id:], anyDigit)
		if n < 0 {
			return false
		}
		id += n
		for at := max(0, id-len(lower)+1); at < id+len(anyID) && at+len(lower) <= len(blanked); at++ {
			if mayStart(blanked[at:], lower) {
				return true
			}
		}
		if id+len(anyID) > len(blanked) {
			return false
		}
	}
}

func fitsID(c rune) bool { return c == '-' || c < utf8.RuneSelf && scan.IsHex(byte(c)) }

func mayStart(blanked, lower string) bool {
	for i := range len(lower) {
		if c := blanked[i]; c|0x20 != lower[i]|0x20 && (c != anyDigit || !scan.IsHex(lower[i])) {
			return false
		}
	}
	return true
}

func (p *Probe) has(text string, needles []needle) {
	blanked := p.blank(text)
	if blanked == "" || slices.ContainsFunc(needles, func(n needle) bool { return scan.ContainsFold(blanked, n.text) }) {
		return
	}
	p.Swayed = p.Swayed || slices.ContainsFunc(needles, func(n needle) bool { return p.MayCross(text, n.text) })
}

// compare is for any test of whether b is a, or is part of it.
func (p *Probe) compare(a, b string) {
	if p.blank(b) != "" {
		// Other IDs could make b a part of a longer a, as of a list in a rule.
		p.Swayed = p.Swayed || len(a) > len(b)
		a, b = b, a
	}
	p.Swayed = p.Swayed || p.blank(b) != "" || p.MayCross(a, scan.Lower(b))
}

// read is for a step that looks at a string in some other way.
func (p *Probe) read(s string) { p.Swayed = p.Swayed || p.blank(s) != "" }

// cut is for taking a part of a string, which must have all of an ID or none.
func (p *Probe) cut(s string, from, to int) {
	if blanked := p.blank(s); blanked != "" && strings.IndexByte(strings.ReplaceAll(blanked[from:to], anyID, ""), anyDigit) >= 0 {
		p.Swayed = true
	}
}

// match follows every way that a pattern can match. It is swayed if one of them takes only some values of a digit.
func (p *Probe) match(s string, compile func() *syntax.Prog) {
	blanked := p.blank(s)
	if blanked == "" || p.Swayed {
		return
	}
	program := compile()
	w := walk{program: program, seen: make([]int, 2*len(program.Inst))}
	var waiting []thread
	for at, before := 0, rune(-1); !w.swayed; {
		c, size := utf8.DecodeRuneInString(blanked[at:])
		isDigit := size == 1 && blanked[at] == anyDigit
		if isDigit {
			c = 'a'
		} else if size == 0 {
			c = -1
		}
		w.step, w.context, w.reading = at+1, syntax.EmptyOpContext(before, c), w.reading[:0]
		for _, t := range append(waiting, thread{pc: uint32(program.Start)}) {
			w.follow(t)
		}
		if size == 0 {
			break
		}
		waiting = waiting[:0]
		for _, t := range w.reading {
			if some, all := takes(&program.Inst[t.pc], c, isDigit); some {
				waiting = append(waiting, thread{program.Inst[t.pc].Out, t.choosy || !all})
			}
		}
		at, before = at+size, c
	}
	p.Swayed = w.swayed
}

// A thread is one way through a pattern. It is choosy once it has taken a digit that it would not for every value.
type thread struct {
	pc     uint32
	choosy bool
}

type walk struct {
	program *syntax.Prog
	step    int
	context syntax.EmptyOp
	seen    []int    // the last step of each thread
	reading []thread // those that wait for a character
	swayed  bool
}

func (w *walk) follow(t thread) {
	i := 2 * t.pc
	if t.choosy {
		i++
	}
	if w.seen[i] == w.step {
		return
	}
	w.seen[i] = w.step
	switch inst := &w.program.Inst[t.pc]; inst.Op {
	case syntax.InstMatch:
		w.swayed = w.swayed || t.choosy
	case syntax.InstAlt, syntax.InstAltMatch:
		w.follow(thread{inst.Out, t.choosy})
		w.follow(thread{inst.Arg, t.choosy})
	case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
		if inst.Op != syntax.InstEmptyWidth || syntax.EmptyOp(inst.Arg)&^w.context == 0 {
			w.follow(thread{inst.Out, t.choosy})
		}
	case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
		w.reading = append(w.reading, t)
	case syntax.InstFail:
	}
}

// takes says whether an instruction takes a character, or some and all values of a digit.
func takes(inst *syntax.Inst, c rune, isDigit bool) (some, all bool) {
	if !isDigit {
		some = inst.MatchRune(c)
		return some, some
	}
	all = true
	for _, c := range "0123456789abcdef" {
		taken := inst.MatchRune(c)
		some, all = some || taken, all && taken
	}
	return some, all
}
