package express

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// Captures were a fifth of the work in an error storm. Their patterns are simple and log lines are ASCII, and for
// those a plain backtracker is ten times as fast as package regexp. That package takes over for anything else,
// and when the backtracker has used up its steps, so no input can make a match slow.

const maxGroups = 4

// A search is the state of one attempt to match.
type search struct {
	text   string
	groups [2 * (maxGroups + 1)]int
	steps  int
}

// A step reports whether the rest of a pattern matches from an offset on.
type step func(s *search, at int) bool

type byteSet [256]bool

type backtracker struct {
	start    step
	anchored bool
	prefix   string  // of every match, in lower case
	first    byteSet // the bytes that a match can start with
	slots    int
}

// newBacktracker returns nil for a pattern that it cannot run.
func newBacktracker(tree *syntax.Regexp) *backtracker {
	b, lead := &backtracker{slots: 2 * (tree.MaxCap() + 1)}, tree
	for lead.Op == syntax.OpConcat || lead.Op == syntax.OpCapture {
		lead = lead.Sub[0]
	}
	if b.anchored = lead.Op == syntax.OpBeginText; lead.Op == syntax.OpLiteral {
		b.prefix = scan.Lower(string(lead.Rune))
	}
	b.start = stepOf(tree, func(s *search, at int) bool {
		s.groups[1] = at
		return true
	})
	if b.start == nil || tree.MaxCap() > maxGroups || b.first.addFirst(tree) {
		return nil
	}
	return b
}

// find returns the offsets of the leftmost match and its groups, or nil. It is not sure if it gave up.
func (b *backtracker) find(s *search, text string) (groups []int, sure bool) {
	if !scan.IsASCII(text) {
		return nil, false
	}
	*s = search{text: text, steps: 200 + 8*len(text)}
	for at := 0; at < len(text) && (at == 0 || !b.anchored); at++ {
		if b.prefix != "" {
			n := scan.IndexFold(text[at:], b.prefix)
			if n < 0 {
				break
			}
			at += n
		} else if !b.first[text[at]] {
			continue
		}
		matched := b.start(s, at)
		if s.steps < 0 {
			return nil, false
		}
		if matched {
			s.groups[0] = at
			return s.groups[:b.slots], true
		}
	}
	return nil, true
}

// addFirst adds the bytes that a part can start with, and reports whether it can be empty.
func (set *byteSet) addFirst(tree *syntax.Regexp) (empty bool) {
	if own := setOf(tree); own != nil {
		for c, in := range own {
			set[c] = set[c] || in
		}
		return false
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return set.addFirst(&syntax.Regexp{Op: tree.Op, Flags: tree.Flags, Rune: tree.Rune[:1]})
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if !set.addFirst(part) {
				return false
			}
		}
		return true
	}
	empty = len(tree.Sub) == 0 || tree.Op == syntax.OpStar || tree.Op == syntax.OpQuest || tree.Op == syntax.OpRepeat && tree.Min == 0
	for _, part := range tree.Sub {
		empty = set.addFirst(part) || empty
	}
	return empty
}

// setOf returns the bytes that a part of one character matches, or nil.
func setOf(tree *syntax.Regexp) *byteSet {
	ranges := tree.Rune
	switch {
	case tree.Op == syntax.OpAnyChar:
		ranges = []rune{0, utf8.MaxRune}
	case tree.Op == syntax.OpAnyCharNotNL:
		ranges = []rune{0, '\n' - 1, '\n' + 1, utf8.MaxRune}
	case tree.Op == syntax.OpLiteral && len(ranges) == 1 && ranges[0] < utf8.RuneSelf:
		c, other := ranges[0], ranges[0]
		if tree.Flags&syntax.FoldCase != 0 && c|0x20 >= 'a' && c|0x20 <= 'z' {
			other ^= 0x20
		}
		ranges = []rune{c, c, other, other}
	case tree.Op != syntax.OpCharClass:
		return nil
	}
	var set byteSet
	for i := 0; i < len(ranges); i += 2 {
		for c := ranges[i]; c <= min(ranges[i+1], utf8.RuneSelf-1); c++ {
			set[c] = true
		}
	}
	return &set
}

// stepOf compiles a part and what follows it, or returns nil.
func stepOf(tree *syntax.Regexp, next step) step {
	if next == nil {
		return nil
	}
	if set := setOf(tree); set != nil {
		return func(s *search, at int) bool { return at < len(s.text) && set[s.text[at]] && next(s, at+1) }
	}
	switch tree.Op {
	case syntax.OpEmptyMatch:
		return next
	case syntax.OpLiteral:
		return literalStep(string(tree.Rune), tree.Flags&syntax.FoldCase != 0, next)
	case syntax.OpConcat:
		for i := range tree.Sub {
			next = stepOf(tree.Sub[len(tree.Sub)-1-i], next)
		}
		return next
	case syntax.OpAlternate:
		first := stepOf(tree.Sub[0], next)
		for _, part := range tree.Sub[1:] {
			first = orStep(first, stepOf(part, next))
		}
		return first
	case syntax.OpCapture:
		return markStep(2*tree.Cap, stepOf(tree.Sub[0], markStep(2*tree.Cap+1, next)))
	case syntax.OpQuest:
		if tree.Flags&syntax.NonGreedy != 0 {
			return orStep(next, stepOf(tree.Sub[0], next))
		}
		return orStep(stepOf(tree.Sub[0], next), next)
	case syntax.OpStar:
		return repeatStep(tree, 0, -1, next)
	case syntax.OpPlus:
		return repeatStep(tree, 1, -1, next)
	case syntax.OpRepeat:
		return repeatStep(tree, tree.Min, tree.Max, next)
	}
	return boundaryStep(tree.Op, next)
}

func literalStep(literal string, fold bool, next step) step {
	switch lower := scan.Lower(literal); {
	case !scan.IsASCII(literal):
		return nil
	case fold:
		return func(s *search, at int) bool { return scan.HasPrefixFold(s.text[at:], lower) && next(s, at+len(lower)) }
	}
	return func(s *search, at int) bool {
		return strings.HasPrefix(s.text[at:], literal) && next(s, at+len(literal))
	}
}

func orStep(first, second step) step {
	if first == nil || second == nil {
		return nil
	}
	return func(s *search, at int) bool {
		s.steps--
		return s.steps < 0 || first(s, at) || second(s, at)
	}
}

func markStep(slot int, next step) step {
	if next == nil {
		return nil
	}
	return func(s *search, at int) bool {
		before := s.groups[slot]
		if s.groups[slot] = at; next(s, at) {
			return true
		}
		s.groups[slot] = before
		return false
	}
}

// repeatStep repeats one character. A negative most is no limit.
func repeatStep(tree *syntax.Regexp, least, most int, next step) step {
	set, greedy := setOf(tree.Sub[0]), tree.Flags&syntax.NonGreedy == 0
	if set == nil {
		return nil
	}
	return func(s *search, at int) bool {
		run := s.text[at:]
		if most >= 0 && len(run) > most {
			run = run[:most]
		}
		n := 0
		for n < len(run) && set[run[n]] {
			n++
		}
		for i := least; i <= n; i++ {
			taken := i
			if greedy {
				taken = n + least - i
			}
			if s.steps--; s.steps < 0 || next(s, at+taken) {
				return true
			}
		}
		return false
	}
}

func boundaryStep(op syntax.Op, next step) step {
	wanted, known := map[syntax.Op]syntax.EmptyOp{
		syntax.OpBeginLine: syntax.EmptyBeginLine, syntax.OpEndLine: syntax.EmptyEndLine,
		syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
		syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
	}[op]
	if !known {
		return nil
	}
	return func(s *search, at int) bool {
		before, after := rune(-1), rune(-1)
		if at > 0 {
			before = rune(s.text[at-1])
		}
		if at < len(s.text) {
			after = rune(s.text[at])
		}
		return syntax.EmptyOpContext(before, after)&wanted != 0 && next(s, at)
	}
}
