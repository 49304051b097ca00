package express

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// nativeTest compiles a condition to a closure, or returns nil.
func nativeTest(node ast.Node) func(*Record) bool {
	if holds := logic(node, nativeTest, nativeNumber); holds != nil {
		return holds
	}
	if n, ok := node.(*ast.BinaryNode); ok && !isAnd(n) && !isOr(n) {
		return stringTest(n)
	}
	name, arguments := callOf(node)
	wanted, ok := literals(arguments)
	if name != "has" || !ok || len(wanted) == 0 {
		return nil
	}
	needles := make([]needle, len(wanted))
	for i, text := range wanted {
		needles[i] = needleOf(text)
	}
	return func(r *Record) bool { return r.has(needles) }
}

func stringTest(n *ast.BinaryNode) func(*Record) bool {
	left := nativeString(n.Left)
	if left == nil {
		return nil
	}
	if _, values := comparison(n); n.Operator == "in" && values != nil {
		return func(r *Record) bool {
			subject := left(r)
			for i := 0; r.Probe != nil && i < len(values); i++ {
				r.Probe.compare(subject, values[i])
			}
			return slices.Contains(values, subject)
		}
	}
	if call, ok := n.Right.(*ast.BuiltinNode); ok && n.Operator == "in" && call.Name == "split" && len(call.Arguments) == 2 {
		return listTest(left, nativeString(call.Arguments[0]), nativeString(call.Arguments[1]))
	}
	if s, ok := n.Right.(*ast.StringNode); ok && n.Operator == "matches" {
		pattern := mustPattern(s.Value)
		return func(r *Record) bool { return pattern().matches(r, left(r)) }
	}
	right, holds := nativeString(n.Right), stringOperators[n.Operator]
	if right == nil || holds == nil {
		return nil
	}
	return func(r *Record) bool {
		a, b := left(r), right(r)
		if r.Probe != nil {
			r.Probe.compare(a, b)
		}
		return holds(a, b)
	}
}

var stringOperators = map[string]func(a, b string) bool{
	"==":       func(a, b string) bool { return a == b },
	"!=":       func(a, b string) bool { return a != b },
	"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
}

// listTest is `item in split(list, separator)`, with which rules read an access log's flags.
func listTest(item, list, separator func(*Record) string) func(*Record) bool {
	if list == nil || separator == nil {
		return nil
	}
	return func(r *Record) bool {
		if r.Probe != nil {
			r.Probe.read(item(r) + list(r) + separator(r))
		}
		for part := range strings.SplitSeq(list(r), separator(r)) {
			if part == item(r) {
				return true
			}
		}
		return false
	}
}

func nativeString(node ast.Node) func(*Record) string {
	switch n := node.(type) {
	case *ast.StringNode:
		return func(*Record) string { return n.Value }
	case *ast.IdentifierNode:
		return variables[n.Value]
	case *ast.BinaryNode:
		if left, right := nativeString(n.Left), nativeString(n.Right); n.Operator == "+" && left != nil && right != nil {
			return func(r *Record) string { return left(r) + right(r) }
		}
	case *ast.ConditionalNode:
		if holds, yes, no := nativeTest(n.Cond), nativeString(n.Exp1), nativeString(n.Exp2); holds != nil && yes != nil && no != nil {
			return func(r *Record) string {
				if holds(r) {
					return yes(r)
				}
				return no(r)
			}
		}
	}
	if key := fieldOf(node); key != "" {
		return func(r *Record) string { return r.Field(key) }
	}
	if name, arguments := callOf(node); name == "extract" && len(arguments) == 2 {
		if s, ok := arguments[1].(*ast.StringNode); ok {
			if subject, pattern := nativeString(arguments[0]), mustPattern(s.Value); subject != nil {
				return func(r *Record) string { return pattern().extract(r, subject(r)) }
			}
		}
	}
	return nil
}

func nativeNumber(node ast.Node) func(*Record) float64 {
	if name, arguments := callOf(node); name == "num" && len(arguments) == 1 {
		if s := nativeString(arguments[0]); s != nil {
			return func(r *Record) float64 {
				if r.Probe != nil {
					r.Probe.read(s(r))
				}
				return num(s(r))
			}
		}
	}
	return arithmetic(node, nativeNumber)
}

// logic compiles and, or, not and comparisons of numbers, given how to compile their operands. Else it returns nil.
func logic[T any](node ast.Node, test func(ast.Node) func(T) bool, number func(ast.Node) func(T) float64) func(T) bool {
	switch n := node.(type) {
	case *ast.BoolNode:
		return func(T) bool { return n.Value }
	case *ast.UnaryNode:
		if n.Operator != "!" && n.Operator != "not" {
			return nil
		}
		if inner := test(n.Node); inner != nil {
			return func(t T) bool { return !inner(t) }
		}
	case *ast.BinaryNode:
		if !isAnd(n) && !isOr(n) {
			return order(n.Operator, number(n.Left), number(n.Right))
		}
		left, right := test(n.Left), test(n.Right)
		switch {
		case left == nil || right == nil:
		case isAnd(n):
			return func(t T) bool { return left(t) && right(t) }
		default:
			return func(t T) bool { return left(t) || right(t) }
		}
	}
	return nil
}

func order[T any](operator string, left, right func(T) float64) func(T) bool {
	if left == nil || right == nil {
		return nil
	}
	switch operator {
	case "==":
		return func(t T) bool { return left(t) == right(t) }
	case "!=":
		return func(t T) bool { return left(t) != right(t) }
	case "<":
		return func(t T) bool { return left(t) < right(t) }
	case "<=":
		return func(t T) bool { return left(t) <= right(t) }
	case ">":
		return func(t T) bool { return left(t) > right(t) }
	case ">=":
		return func(t T) bool { return left(t) >= right(t) }
	}
	return nil
}

func arithmetic[T any](node ast.Node, number func(ast.Node) func(T) float64) func(T) float64 {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return func(T) float64 { return float64(n.Value) }
	case *ast.FloatNode:
		return func(T) float64 { return n.Value }
	case *ast.BinaryNode:
		left, right := number(n.Left), number(n.Right)
		if left == nil || right == nil {
			return nil
		}
		switch n.Operator {
		case "+":
			return func(t T) float64 { return left(t) + right(t) }
		case "-":
			return func(t T) float64 { return left(t) - right(t) }
		case "*":
			return func(t T) float64 { return left(t) * right(t) }
		case "/":
			return func(t T) float64 { return left(t) / right(t) }
		}
	}
	return nil
}
