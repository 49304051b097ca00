package express

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// A pattern is a regular expression behind a test for its fixed parts, which costs a hundredth of running it.
type pattern struct {
	fast     *backtracker
	compiled func() *regexp.Regexp
	program  func() *syntax.Prog
	// Each match holds one text of each of these lists.
	required [][]string
}

// mustPattern compiles, when it is first needed, a pattern that checkPattern has passed.
func mustPattern(source string) func() *pattern {
	return sync.OnceValue(func() *pattern {
		tree, _ := syntax.Parse(source, syntax.Perl)
		compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
		program := sync.OnceValue(func() *syntax.Prog {
			program, _ := syntax.Compile(tree.Simplify())
			return program
		})
		return &pattern{newBacktracker(tree), compiled, program, requiredBy(tree)}
	})
}

func requiredBy(tree *syntax.Regexp) [][]string {
	switch tree.Op {
	case syntax.OpLiteral:
		if text := string(tree.Rune); len(text) > 2 && len(text) == len(tree.Rune) {
			return [][]string{{scan.Lower(text)}}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return requiredBy(tree.Sub[0])
	case syntax.OpConcat:
		var all [][]string
		for _, part := range tree.Sub {
			all = append(all, requiredBy(part)...)
		}
		return all
	case syntax.OpAlternate:
		var one []string
		for _, part := range tree.Sub {
			required := requiredBy(part)
			if required == nil {
				return nil
			}
			one = append(one, slices.MaxFunc(required, func(a, b []string) int { return len(a[0]) - len(b[0]) })...)
		}
		return [][]string{one}
	}
	return nil
}

func (p *pattern) mayMatch(s string) bool {
	for _, texts := range p.required {
		if !slices.ContainsFunc(texts, func(text string) bool { return scan.ContainsFold(s, text) }) {
			return false
		}
	}
	return true
}

func (p *pattern) matches(r *Record, s string) bool {
	if r.Probe != nil {
		r.Probe.match(s, p.program)
	}
	if !p.mayMatch(s) {
		return false
	}
	if groups, sure := p.findFast(r, s); sure {
		return groups != nil
	}
	return p.compiled().MatchString(s)
}

func (p *pattern) extract(r *Record, s string) string {
	if r.Probe != nil {
		r.Probe.match(s, p.program)
	}
	if !p.mayMatch(s) {
		return ""
	}
	groups, sure := p.findFast(r, s)
	if !sure {
		groups = p.compiled().FindStringSubmatchIndex(s)
	}
	from, to := firstGroup(groups)
	if r.Probe != nil {
		r.Probe.cut(s, from, to)
	}
	return s[from:to]
}

func (p *pattern) findFast(r *Record, s string) (groups []int, sure bool) {
	if p.fast == nil {
		return nil, false
	}
	return p.fast.find(&r.search, s)
}

// firstGroup is the first group that took some text, or the whole match of a pattern with no groups.
func firstGroup(groups []int) (from, to int) {
	if len(groups) == 2 {
		return groups[0], groups[1]
	}
	for i := 2; i < len(groups); i += 2 {
		if groups[i] < groups[i+1] {
			return groups[i], groups[i+1]
		}
	}
	return 0, 0
}
