package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
	"github.com/allocwatch/allocwatch/internal/patterns/internal/plainyaml"
	"github.com/allocwatch/allocwatch/internal/suggest"
	"github.com/allocwatch/allocwatch/internal/yamlerr"
)

// A document is one YAML document of a rule file. It gathers the mistakes in it, each with its place.
type document struct {
	file   string
	before int // lines of the file before the document
	text   string
	rule   string
	tested bool
	errs   []error
}

// splitDocuments cuts a file at its "---" lines, so that a mistake in one rule hides none in the next.
func splitDocuments(file, text string) []*document {
	var documents []*document
	start, before, at, lines := 0, 0, 0, 0
	for line := range strings.Lines(text) {
		at, lines = at+len(line), lines+1
		if rest, ok := strings.CutPrefix(line, "---"); ok {
			if rest = strings.TrimSpace(rest); rest == "" || rest[0] == '#' {
				documents = append(documents, &document{file: file, before: before, text: text[start : at-len(line)]})
				start, before = at, lines
			}
		}
	}
	return append(documents, &document{file: file, before: before, text: text[start:]})
}

// skim is parse without the tests, which are half of a rule's text and of no use to a run.
func (d *document) skim(fast *plainyaml.Parser) *yaml.Node {
	const testsKey = "\ntests:\n"
	text := d.text
	if head, tests, found := strings.Cut(text, testsKey); found && isOneBlock(tests) {
		text = text[:len(head)+1]
	}
	if top := fast.Mapping(text); top != nil {
		return top
	}
	return d.parse()
}

// isOneBlock reports whether no other top-level key follows.
func isOneBlock(text string) bool {
	for line := range strings.Lines(text) {
		if strings.IndexByte(" -#\n", line[0]) < 0 {
			return false
		}
	}
	return true
}

// parse returns the document's top node, or nil if it is empty or broken.
func (d *document) parse() *yaml.Node {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(d.text), &root); err != nil {
		line, message := yamlerr.Explain(d.text, err)
		d.failAt(line, 1, message)
		return nil
	}
	if len(root.Content) == 0 || root.Content[0].Tag == "!!null" {
		return nil
	}
	return root.Content[0]
}

func (d *document) failAt(line, column int, message string) {
	d.errs = append(d.errs, &RuleError{File: d.file, Line: d.before + line, Column: column, Rule: d.rule, Message: message})
}

func (d *document) fail(node *yaml.Node, format string, args ...any) {
	d.failAt(node.Line, node.Column, fmt.Sprintf(format, args...))
}

// An expression is a scalar that outlives its document's nodes.
type expression struct {
	Value        string
	Line, Column int
}

func expressionOf(node *yaml.Node) *expression {
	return &expression{node.Value, node.Line, node.Column}
}

// failIn reports a mistake in an expression. YAML folds and unquotes, so it finds the word again in the file.
func (d *document) failIn(node *expression, err error) {
	line, column := node.Line, node.Column
	var mistake *express.Error
	if runes := []rune(node.Value); errors.As(err, &mistake) && mistake.At < len(runes) {
		word, _, _ := strings.Cut(string(runes[mistake.At:]), " ")
		word = word[:min(len(word), 6)]
		skip := strings.Count(string(runes[:mistake.At]), word)
		lines := strings.Split(d.text, "\n")
	search:
		for i, from := node.Line-1, node.Column-1; word != "" && i >= 0 && i < min(len(lines), node.Line+40); i, from = i+1, 0 {
			for from = min(from, len(lines[i])); strings.Contains(lines[i][from:], word); from += len(word) {
				from += strings.Index(lines[i][from:], word)
				if skip--; skip < 0 {
					line, column = i+1, len([]rune(lines[i][:from]))+1
					break search
				}
			}
		}
	}
	d.failAt(line, column, err.Error())
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode && node.Alias != nil {
		return node.Alias
	}
	return node
}

// pairs visits a mapping. Known lists its keys, or is nil if they are free.
func (d *document) pairs(node *yaml.Node, known []string, visit func(key, value *yaml.Node)) {
	if node = resolved(node); node.Kind != yaml.MappingNode {
		d.fail(node, "keys and values are needed here, such as `name: value`")
		return
	}
next:
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		if known != nil && !slices.Contains(known, key.Value) {
			d.fail(key, "unknown key %q%s", key.Value, suggest.Hint(key.Value, known))
			continue
		}
		for j := 0; j < i; j += 2 {
			if node.Content[j].Value == key.Value {
				d.fail(key, "%q is given twice; put a line of --- between two rules", key.Value)
				continue next
			}
		}
		visit(key, resolved(node.Content[i+1]))
	}
}

// items takes one value as a list of one.
func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	if node.Kind == yaml.ScalarNode && node.Value == "" {
		return nil
	}
	return []*yaml.Node{node}
}

func (d *document) scalar(node *yaml.Node) string {
	if node = resolved(node); node.Kind != yaml.ScalarNode {
		d.fail(node, "text is needed here; quote a value that starts with a brace or a bracket")
	}
	return node.Value
}

func (d *document) words(node *yaml.Node) string { return strings.TrimSpace(d.scalar(node)) }

func (d *document) list(node *yaml.Node) []string {
	values := make([]string, 0, len(items(node)))
	for _, item := range items(node) {
		values = append(values, d.words(item))
	}
	return values
}

func (d *document) table(node *yaml.Node, known []string) map[string]string {
	table := map[string]string{}
	d.pairs(node, known, func(key, value *yaml.Node) { table[key.Value] = d.scalar(value) })
	return table
}

func (d *document) oneOf(node *yaml.Node, what string, known ...string) string {
	value := d.words(node)
	if !slices.Contains(known, value) {
		d.fail(node, "unknown %s %q%s", what, value, suggest.Hint(value, known))
	}
	return value
}

func (d *document) flag(node *yaml.Node) bool {
	return d.oneOf(node, "value", "true", "false") == "true"
}

func (d *document) duration(node *yaml.Node) time.Duration {
	length, err := time.ParseDuration(d.words(node))
	if err != nil || length < 0 {
		d.fail(node, "%q is not a length of time; write it as 30s, 5m or 2h", node.Value)
	}
	return length
}
