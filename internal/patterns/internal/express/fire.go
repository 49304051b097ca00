package express

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/allocwatch/allocwatch/internal/suggest"
)

// Window is what a fire expression can ask about the signals of one episode, which it knows by their indexes.
type Window interface {
	Count(signal int) int64
	Before(earlier, later int) bool
	Distinct(signal int, name string) int
	Absent(signal int) bool
}

// Fire compiles the expressions over a rule's signals, and notes what they ask for.
type Fire struct {
	Signals []string
	// Captures are the names of each signal's captures.
	Captures [][]string
	// Distinct are the names whose values are counted, for each signal, and Absent the signals whose absence counts.
	Distinct map[int][]string
	Absent   []int

	err error
}

// Compile compiles one expression.
func (f *Fire) Compile(source string) (func(Window) bool, error) {
	tree, err := parseTree(source)
	if err != nil {
		return nil, err
	}
	f.err = nil
	holds := f.test(tree)
	if holds == nil && f.err == nil {
		f.err = errorAt(tree, "this must be a condition on counts, such as %s >= 3, with before, distinct and absent", f.Signals[0])
	}
	return holds, f.err
}

func (f *Fire) fail(err *Error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *Fire) test(node ast.Node) func(Window) bool {
	switch name, arguments := callOf(node); {
	case name == "before" && len(arguments) == 2:
		earlier, later := f.signal(arguments[0]), f.signal(arguments[1])
		return func(w Window) bool { return w.Before(earlier, later) }
	case name == "absent" && len(arguments) == 1:
		signal := f.signal(arguments[0])
		f.Absent = append(f.Absent, signal)
		return func(w Window) bool { return w.Absent(signal) }
	case name != "":
		f.fail(errorAt(node, "unknown call of %s; use before(a, b), absent(a) or distinct(a, \"name\") > 1", name))
	}
	if name, ok := node.(*ast.IdentifierNode); ok {
		f.signal(name)
		f.fail(errorAt(node, "%s is a count; write %s > 0", name.Value, name.Value))
	}
	return logic(node, f.test, f.number)
}

func (f *Fire) number(node ast.Node) func(Window) float64 {
	if _, ok := node.(*ast.IdentifierNode); ok {
		signal := f.signal(node)
		return func(w Window) float64 { return float64(w.Count(signal)) }
	}
	call, arguments := callOf(node)
	if call != "distinct" || len(arguments) != 2 {
		return arithmetic(node, f.number)
	}
	signal, known := f.signal(arguments[0]), []string{"alloc", "node", "task"}
	known = append(known, f.Captures[signal]...)
	name, ok := arguments[1].(*ast.StringNode)
	if !ok || !slices.Contains(known, name.Value) {
		f.fail(errorAt(arguments[1], "distinct needs the name of one of the signal's captures, in quotes%s", suggest.Hint("", known)))
		return nil
	}
	if f.Distinct == nil {
		f.Distinct = map[int][]string{}
	}
	if !slices.Contains(f.Distinct[signal], name.Value) {
		f.Distinct[signal] = append(f.Distinct[signal], name.Value)
	}
	return func(w Window) float64 { return float64(w.Distinct(signal, name.Value)) }
}

func (f *Fire) signal(node ast.Node) int {
	name := node.String()
	index := slices.Index(f.Signals, name)
	if index < 0 {
		f.fail(errorAt(node, "unknown signal %q%s", name, suggest.Hint(name, f.Signals)))
	}
	return max(index, 0)
}
