package express

import (
	"errors"
	"fmt"
	"maps"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// Error is a mistake in an expression.
type Error struct {
	At      int // in runes
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(node ast.Node, format string, args ...any) *Error {
	return &Error{node.Location().From, fmt.Sprintf(format, args...)}
}

// Compiler compiles expressions over a record.
type Compiler struct {
	// Defines are the named conditions, as source.
	Defines map[string]string
	// Interpret turns the closures off.
	Interpret bool
	// Lazy is for expressions that are known to be right. It leaves them unchecked, and builds each at its first use.
	Lazy bool

	trees     map[string]ast.Node
	expanding []string
}

// Test is a compiled condition.
type Test struct {
	holds atomic.Pointer[func(*Record) bool]
	// Needs is what a record must have for the condition to hold.
	Needs Needs

	// Its tree is large and seldom needed, so it is parsed again.
	source  string
	defines map[string]string
}

func (t *Test) tree() ast.Node {
	tree, _ := (&Compiler{Defines: t.defines, Lazy: true}).parse(t.source)
	return tree
}

// Test compiles a condition.
func (c *Compiler) Test(source string) (*Test, error) {
	tree, err := c.parse(source)
	if err != nil {
		return nil, err
	}
	t := &Test{Needs: costs(unknownCosts).needsOf(tree), source: source, defines: c.Defines}
	if c.Lazy {
		return t, nil
	}
	holds, err := c.testOf(tree)
	t.holds.Store(&holds)
	return t, err
}

// Holds reports whether the condition holds for a record.
func (t *Test) Holds(r *Record) bool {
	holds := t.holds.Load()
	if holds == nil {
		built, _ := new(Compiler).testOf(t.tree())
		holds = &built
		t.holds.Store(holds)
	}
	return (*holds)(r)
}

func (c *Compiler) testOf(tree ast.Node) (func(*Record) bool, error) {
	if holds := nativeTest(tree); holds != nil && !c.Interpret {
		return holds, nil
	}
	run, err := interpreted(tree, true)
	return func(r *Record) bool { return run(r) == true }, err
}

// Value compiles a capture. Its results may point into the record.
func (c *Compiler) Value(source string) (func(*Record) string, error) {
	if defines := c.Defines; c.Lazy {
		value := sync.OnceValue(func() func(*Record) string {
			value, _ := (&Compiler{Defines: defines}).Value(source)
			return value
		})
		return func(r *Record) string { return value()(r) }, nil
	}
	tree, err := c.parse(source)
	if err != nil {
		return nil, err
	}
	if value := nativeString(tree); value != nil && !c.Interpret {
		return value, nil
	}
	run, err := interpreted(tree, false)
	return func(r *Record) string {
		if value := run(r); value != nil {
			return fmt.Sprint(value)
		}
		return ""
	}, err
}

// Clause is one side of a condition's outermost "&&".
type Clause struct {
	Source string
	Holds  bool
}

// Clauses says which parts of the condition hold for the record.
func (t *Test) Clauses(r *Record) []Clause {
	var clauses []Clause
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		if and, ok := node.(*ast.BinaryNode); ok && isAnd(and) {
			visit(and.Left)
			visit(and.Right)
		} else if holds, err := new(Compiler).testOf(node); err == nil {
			clauses = append(clauses, Clause{node.String(), holds(r)})
		}
	}
	visit(t.tree())
	return clauses
}

func isAnd(n *ast.BinaryNode) bool { return n.Operator == "&&" || n.Operator == "and" }
func isOr(n *ast.BinaryNode) bool  { return n.Operator == "||" || n.Operator == "or" }

func parseTree(source string) (ast.Node, error) {
	if strings.TrimSpace(source) == "" {
		return nil, &Error{0, "the expression is empty"}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, exprError(err)
	}
	return tree.Node, nil
}

func exprError(err error) error {
	var located *file.Error
	if !errors.As(err, &located) {
		return &Error{0, err.Error()}
	}
	message := located.Message
	if strings.Contains(message, "invalid char escape") {
		message += "; write a pattern in backticks"
	}
	return &Error{located.From, message}
}

// parse gives the tree of an expression, with its names checked and its defined conditions put in.
func (c *Compiler) parse(source string) (ast.Node, error) {
	if tree := parseQuickly(source); tree != nil {
		if tree, err := c.checked(source, tree); err == nil {
			return tree, nil
		}
	}
	tree, err := parseTree(source)
	if err != nil {
		return nil, err
	}
	return c.checked(source, tree)
}

func (c *Compiler) checked(source string, tree ast.Node) (ast.Node, error) {
	check := checker{Compiler: c, open: strings.Contains(source, "let ")}
	ast.Walk(&tree, &check)
	return tree, check.err
}

type checker struct {
	*Compiler
	open bool // the expression has names of its own, which expr's checker knows
	err  error
}

func (c *checker) Visit(node *ast.Node) {
	if c.err != nil {
		return
	}
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if _, defined := c.Defines[n.Value]; defined {
			c.expand(node, n)
		} else if !c.open && !slices.Contains(Names, n.Value) {
			known := append(slices.Sorted(maps.Keys(c.Defines)), Names...)
			c.err = errorAt(n, "unknown name %q%s", n.Value, suggest.Hint(n.Value, known))
		}
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok && name.Value == "extract" && len(n.Arguments) == 2 {
			c.checkPattern(n.Arguments[1])
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "matches":
			c.checkPattern(n.Right)
		case "==", "!=", "in":
			c.checkValues(n)
		}
	}
}

func (c *checker) expand(node *ast.Node, name *ast.IdentifierNode) {
	tree, done := c.trees[name.Value]
	if !done {
		if slices.Contains(c.expanding, name.Value) {
			c.err = errorAt(name, "%s is defined by itself", name.Value)
			return
		}
		c.expanding = append(c.expanding, name.Value)
		var err error
		tree, err = c.parse(c.Defines[name.Value])
		c.expanding = c.expanding[:len(c.expanding)-1]
		if err != nil {
			c.err = errorAt(name, "in %s: %v", name.Value, err)
			return
		}
		if c.trees == nil {
			c.trees = map[string]ast.Node{}
		}
		c.trees[name.Value] = tree
	}
	*node = tree
}

func (c *checker) checkPattern(node ast.Node) {
	if pattern, ok := node.(*ast.StringNode); ok && !c.Lazy {
		if _, err := syntax.Parse(pattern.Value, syntax.Perl); err != nil {
			c.err = errorAt(node, "%v", err)
		}
	}
}

// possibleValues catch a comparison that could never hold, such as level == "warning".
var possibleValues = map[string][]string{
	"level": {parse.LevelTrace, parse.LevelDebug, parse.LevelInfo, parse.LevelWarn, parse.LevelError},
	"source": {
		parse.SourceNomad, parse.SourceConsul, parse.SourceVault, parse.SourceEnvoy, parse.SourceAccess,
		parse.SourceKernel, parse.SourceSystemd, parse.SourceDocker, parse.SourceTask,
	},
}

func (c *checker) checkValues(n *ast.BinaryNode) {
	subject, values := comparison(n)
	name, ok := subject.(*ast.IdentifierNode)
	if !ok || possibleValues[name.Value] == nil {
		return
	}
	for _, value := range values {
		if known := possibleValues[name.Value]; value != "" && !slices.Contains(known, value) {
			c.err = errorAt(name, "%s is never %q%s", name.Value, value, suggest.Hint(value, known))
		}
	}
}

// comparison splits `x == "a"`, `"a" == x` or `x in ["a", "b"]`. The subject is nil for anything else.
func comparison(n *ast.BinaryNode) (subject ast.Node, values []string) {
	if list, ok := n.Right.(*ast.ArrayNode); ok && n.Operator == "in" {
		if values, ok = literals(list.Nodes); ok {
			return n.Left, values
		}
	} else if n.Operator != "in" {
		if s, ok := n.Right.(*ast.StringNode); ok {
			return n.Left, []string{s.Value}
		}
		if s, ok := n.Left.(*ast.StringNode); ok {
			return n.Right, []string{s.Value}
		}
	}
	return nil, nil
}

func literals(nodes []ast.Node) ([]string, bool) {
	values := make([]string, len(nodes))
	for i, node := range nodes {
		s, ok := node.(*ast.StringNode)
		if !ok {
			return nil, false
		}
		values[i] = s.Value
	}
	return values, true
}

// callOf returns the name and arguments of a call, or "".
func callOf(node ast.Node) (string, []ast.Node) {
	if call, ok := node.(*ast.CallNode); ok {
		if name, ok := call.Callee.(*ast.IdentifierNode); ok {
			return name.Value, call.Arguments
		}
	}
	return "", nil
}

// fieldOf returns the key of fields.KEY, or "".
func fieldOf(node ast.Node) string {
	if member, ok := node.(*ast.MemberNode); ok {
		name, isName := member.Node.(*ast.IdentifierNode)
		if key, isKey := member.Property.(*ast.StringNode); isName && isKey && name.Value == "fields" {
			return key.Value
		}
	}
	return ""
}
