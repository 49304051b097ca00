package express

import (
	"cmp"
	"regexp/syntax"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/scan"
)

// Needs lists things of which a record must have at least one. If it lists none, any record will do.
type Needs struct {
	Literals []string // in lower case, as parse.Anchors gives them
	Trouble  bool     // a level of warn or error
	Access   bool     // a line of an access log

	cost int
}

// Nothing reports whether every record must be tried.
func (n Needs) Nothing() bool { return len(n.Literals) == 0 && !n.Trouble && !n.Access }

// strength guesses how few records have what is needed, from the weakest alternative.
func (n Needs) strength() int {
	// Those records are parsed in any case, so they beat a literal that healthy lines may hold.
	weakest := 1000
	if n.Trouble || n.Access {
		weakest = scan.LongLength
	}
	for _, literal := range n.Literals {
		weakest = min(weakest, len(literal))
	}
	return weakest
}

func either(a, b Needs) Needs {
	if a.Nothing() || b.Nothing() {
		return Needs{}
	}
	return Needs{slices.Concat(a.Literals, b.Literals), a.Trouble || b.Trouble, a.Access || b.Access, a.cost + b.cost}
}

func rarer(a, b Needs) Needs {
	if a.Nothing() || !b.Nothing() && cmp.Or(a.cost-b.cost, b.strength()-a.strength()) > 0 {
		return b
	}
	return a
}

// A costs function says how common a literal has proved. It is asked about every literal that could be needed.
type costs func(literal string) int

func unknownCosts(string) int { return 0 }

// CheapestNeeds is Needs, with the side of each "&&" chosen whose literals cost least.
func (t *Test) CheapestNeeds(cost func(literal string) int) Needs {
	return costs(cost).needsOf(t.tree())
}

func (c costs) anyLiteral(values ...string) Needs {
	needs := Needs{Literals: make([]string, len(values))}
	for i, value := range values {
		best, least := "", 0
		for anchor := range parse.Anchors(scan.Lower(value)) {
			if cost := c(anchor); best == "" || cmp.Or(least-cost, len(anchor)-len(best)) >= 0 {
				best, least = anchor, cost
			}
		}
		if best == "" {
			return Needs{}
		}
		needs.Literals[i], needs.cost = best, needs.cost+least
	}
	return needs
}

// needsOf takes both sides of "||", the rarer side of "&&", and nothing from under anything else.
func (c costs) needsOf(node ast.Node) Needs {
	if name, arguments := callOf(node); name == "has" {
		values, _ := literals(arguments)
		return c.anyLiteral(values...)
	}
	n, ok := node.(*ast.BinaryNode)
	if !ok {
		return Needs{}
	}
	switch n.Operator {
	case "&&", "and":
		return rarer(c.needsOf(n.Left), c.needsOf(n.Right))
	case "||", "or":
		return either(c.needsOf(n.Left), c.needsOf(n.Right))
	case "==", "in":
		return c.needsOfValues(comparison(n))
	case "contains", "startsWith", "endsWith", "matches":
		s, ok := n.Right.(*ast.StringNode)
		if !ok || !isWritten(n.Left) {
			break
		}
		if n.Operator != "matches" {
			return c.anyLiteral(s.Value)
		}
		if pattern, err := syntax.Parse(s.Value, syntax.Perl); err == nil {
			return c.needsOfPattern(pattern)
		}
	}
	return Needs{}
}

func (c costs) needsOfValues(subject ast.Node, values []string) Needs {
	if isWritten(subject) {
		return c.anyLiteral(values...)
	}
	name, ok := subject.(*ast.IdentifierNode)
	only := func(allowed ...string) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return !slices.Contains(allowed, value) })
	}
	return Needs{
		Trouble: ok && name.Value == "level" && only(parse.LevelWarn, parse.LevelError),
		Access:  ok && name.Value == "source" && only(parse.SourceAccess),
	}
}

// isWritten reports whether a value is in the record's own bytes. A unit or a task can come from the file's name.
func isWritten(node ast.Node) bool {
	if name, ok := node.(*ast.IdentifierNode); ok {
		return name.Value == "text" || name.Value == "message" || name.Value == "logger" || name.Value == "event"
	}
	return fieldOf(node) != ""
}

func (c costs) needsOfPattern(pattern *syntax.Regexp) Needs {
	var needs Needs
	switch pattern.Op {
	case syntax.OpLiteral:
		return c.anyLiteral(string(pattern.Rune))
	case syntax.OpCapture, syntax.OpPlus:
		return c.needsOfPattern(pattern.Sub[0])
	case syntax.OpConcat:
		for _, part := range pattern.Sub {
			needs = rarer(needs, c.needsOfPattern(part))
		}
	case syntax.OpAlternate:
		needs = c.needsOfPattern(pattern.Sub[0])
		for _, part := range pattern.Sub[1:] {
			needs = either(needs, c.needsOfPattern(part))
		}
	}
	return needs
}
