package express

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
)

// A quickParser reads what nearly all conditions are made of: has and extract, comparisons, "!", "&&" and "||".
// expr's own parser was a third of start-up. It is asked about anything else, and to place a mistake.
type quickParser struct {
	rest     string
	operands int // bounds the depth too
}

var (
	comparisons = []string{"==", "!=", "contains", "startsWith", "endsWith", "matches", "in"}
	reserved    = slices.Concat(comparisons, []string{"true", "false", "nil", "not", "and", "or", "let", "if", "else"})
)

// parseQuickly returns a tree with no locations, or nil.
func parseQuickly(source string) ast.Node {
	if !utf8.ValidString(source) || strings.Contains(source, "\r") {
		return nil
	}
	p := quickParser{rest: source}
	if tree := p.chain("||"); strings.Trim(p.rest, " \n") == "" {
		return tree
	}
	return nil
}

func (p *quickParser) take(token string) bool {
	for p.rest != "" && (p.rest[0] == ' ' || p.rest[0] == '\n') {
		p.rest = p.rest[1:]
	}
	rest, found := strings.CutPrefix(p.rest, token)
	if !found || nameLength(token) > 0 && !strings.HasPrefix(rest, " ") {
		return false
	}
	p.rest = rest
	return true
}

func nameLength(s string) (n int) {
	for n < len(s) && ((s[n]|0x20)-'a' < 26 || s[n] == '_' || n > 0 && s[n]-'0' < 10) {
		n++
	}
	return n
}

func (p *quickParser) name() string {
	name := p.rest[:nameLength(p.rest)]
	if p.rest = p.rest[len(name):]; slices.Contains(reserved, name) || p.rest != "" && !strings.Contains(" \n().,]=!&|", p.rest[:1]) {
		return ""
	}
	return name
}

func joined(operator string, left, right ast.Node) ast.Node {
	if left == nil || right == nil {
		return nil
	}
	return &ast.BinaryNode{Operator: operator, Left: left, Right: right}
}

func (p *quickParser) chain(operator string) ast.Node {
	operand := func() ast.Node {
		if operator == "||" {
			return p.chain("&&")
		}
		left := p.operand()
		for _, comparison := range comparisons {
			if p.take(comparison) {
				return joined(comparison, left, p.operand())
			}
		}
		return left
	}
	tree := operand()
	for tree != nil && p.take(operator) {
		tree = joined(operator, tree, operand())
	}
	return tree
}

func (p *quickParser) operand() ast.Node {
	if p.operands++; p.operands > 500 {
		return nil
	}
	switch {
	case p.take("!"):
		if inner := p.operand(); inner != nil {
			return &ast.UnaryNode{Operator: "!", Node: inner}
		}
	case p.take("("):
		if inner := p.chain("||"); p.take(")") {
			return inner
		}
	case p.take("["):
		if nodes := p.list("]"); nodes != nil {
			return &ast.ArrayNode{Nodes: nodes}
		}
	case p.take(`"`):
		return p.quoted()
	case p.take("`"):
		if value, rest, closed := strings.Cut(p.rest, "`"); closed && !strings.HasPrefix(rest, "`") {
			p.rest = rest
			return &ast.StringNode{Value: value}
		}
	default:
		return p.named()
	}
	return nil
}

func (p *quickParser) named() ast.Node {
	name := &ast.IdentifierNode{Value: p.name()}
	switch {
	case name.Value == "":
	case name.Value == "fields" && p.take("."):
		if key := p.name(); key != "" {
			return &ast.MemberNode{Node: name, Property: &ast.StringNode{Value: key}}
		}
	case (name.Value == "has" || name.Value == "extract") && p.take("("):
		if arguments := p.list(")"); arguments != nil {
			return &ast.CallNode{Callee: name, Arguments: arguments}
		}
	default:
		return name
	}
	return nil
}

func (p *quickParser) list(end string) (nodes []ast.Node) {
	for more := true; more; more = p.take(",") {
		if nodes = append(nodes, p.operand()); nodes[len(nodes)-1] == nil {
			return nil
		}
	}
	if !p.take(end) {
		return nil
	}
	return nodes
}

// quoted reads the rest of a string whose only escapes are those of the quote and the backslash.
func (p *quickParser) quoted() ast.Node {
	var value string
	for s, start, i := p.rest, 0, 0; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == '"':
			p.rest = s[i+1:]
			return &ast.StringNode{Value: value + s[start:i]}
		case s[i] != '\\':
		case i+1 == len(s) || s[i+1] != '"' && s[i+1] != '\\':
			return nil
		default:
			value, start, i = value+s[start:i], i+1, i+1
		}
	}
	return nil
}
