package express

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// environment is a record as expr's virtual machine sees it.
type environment struct {
	Text    string                               `expr:"text"`
	Message string                               `expr:"message"`
	Logger  string                               `expr:"logger"`
	Fields  map[string]string                    `expr:"fields"`
	Event   string                               `expr:"event"`
	Level   string                               `expr:"level"`
	Source  string                               `expr:"source"`
	Unit    string                               `expr:"unit"`
	Alloc   string                               `expr:"alloc"`
	Task    string                               `expr:"task"`
	Has     func(string, ...string) bool         `expr:"has"`
	Extract func(subject, pattern string) string `expr:"extract"`
	Num     func(string) float64                 `expr:"num"`
}

// interpreted compiles a tree for the virtual machine. A run that fails, as int("") does, gives nil.
func interpreted(tree ast.Node, boolean bool) (func(*Record) any, error) {
	options := []expr.Option{expr.Env(&environment{}), expr.DisableBuiltin("now")}
	if boolean {
		options = append(options, expr.AsBool())
	}
	program, err := expr.Compile(tree.String(), options...)
	if err != nil {
		// Its offset is in the printed tree, which has the defined conditions spelt out.
		return nil, &Error{0, exprError(err).Error()}
	}
	extract := cachedExtract()
	return func(r *Record) any {
		if r.Probe != nil {
			r.Probe.Swayed = true
		}
		env := &environment{
			Text: r.Text, Message: r.Message, Logger: r.Logger, Event: r.Type, Level: r.Level, Source: r.Source,
			Unit: r.Unit, Alloc: r.Alloc, Task: r.Task, Fields: make(map[string]string, len(r.Fields)), Extract: extract, Num: num,
			Has: func(first string, more ...string) bool {
				return slices.ContainsFunc(append(more, first), func(s string) bool { return scan.ContainsFold(r.Text, scan.Lower(s)) })
			},
		}
		for _, field := range slices.Backward(r.Fields) {
			env.Fields[field.Key] = field.Value
		}
		value, err := r.machine.Run(program, env)
		if err != nil {
			return nil
		}
		return value
	}, nil
}

func cachedExtract() func(subject, pattern string) string {
	const most = 64 // a pattern can be built from the record
	var lock sync.Mutex
	patterns := map[string]*regexp.Regexp{}
	return func(subject, pattern string) string {
		lock.Lock()
		compiled, known := patterns[pattern]
		if !known {
			pattern = strings.Clone(pattern)
			if compiled, _ = regexp.Compile(pattern); len(patterns) < most {
				patterns[pattern] = compiled
			}
		}
		lock.Unlock()
		if compiled == nil {
			return ""
		}
		from, to := firstGroup(compiled.FindStringSubmatchIndex(subject))
		return subject[from:to]
	}
}
