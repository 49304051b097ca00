package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/plainyaml"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// File is the text of a rule file, in UTF-8.
type File struct {
	Name, Text string
	// Tested says that the file is known to load, so that its conditions can wait until they are needed.
	Tested bool
}

// Tuning changes the rules whose IDs fit a pattern. What is not set stays.
type Tuning struct {
	// Rule is an ID, or a pattern such as image-*.
	Rule     string         `yaml:"rule"`
	Disable  bool           `yaml:"disable"`
	Severity Severity       `yaml:"severity"`
	Fire     string         `yaml:"fire"`
	Suspect  string         `yaml:"suspect"`
	Within   time.Duration  `yaml:"within"`
	For      *time.Duration `yaml:"for"`
	Quiet    time.Duration  `yaml:"quiet"`
}

// Load compiles sets of rule files. A rule or a defined condition replaces that of its name in an earlier set.
// The error joins a *RuleError for every mistake.
func Load(sets [][]File, tuning []Tuning) (*Library, error) {
	l := loader{rules: map[string]*Rule{}, defines: map[string]define{}}
	for _, set := range sets {
		l.seen = map[string]string{}
		for _, entries := range readFiles(set) {
			for _, e := range entries {
				l.take(e)
			}
		}
	}
	var errs []error
	disabled := map[string]bool{}
	for _, t := range tuning {
		errs = append(errs, l.tune(t, disabled))
	}
	rules := slices.SortedFunc(maps.Values(l.rules), func(a, b *Rule) int { return cmp.Compare(a.ID, b.ID) })
	library := compile(rules, l.defines, disabled)
	for _, d := range l.documents {
		errs = append(errs, d.errs...)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return library, nil
}

type define struct {
	document *document
	when     *expression
}

type loader struct {
	documents []*document
	rules     map[string]*Rule
	defines   map[string]define
	seen      map[string]string // the place of each name in this set
}

// An entry is one document, with the rule or defined condition that it holds, if any.
type entry struct {
	*document
	top  expression // its place
	rule *Rule
	name string
	when *expression
}

// onTwoCores shares out numbered jobs, since an answer to three pasted lines waits for the rules. Next counts up from 0.
func onTwoCores(work func(next func() int)) {
	var taken atomic.Int64
	next := func() int { return int(taken.Add(1)) - 1 }
	var helping sync.WaitGroup
	helping.Go(func() { work(next) })
	work(next)
	helping.Wait()
}

func readFiles(files []File) [][]entry {
	entries := make([][]entry, len(files))
	onTwoCores(func(next func() int) {
		var parser plainyaml.Parser
		for i := next(); i < len(files); i = next() {
			text := strings.ReplaceAll(strings.TrimPrefix(files[i].Text, "\ufeff"), "\r\n", "\n")
			for _, d := range splitDocuments(files[i].Name, text) {
				d.tested = files[i].Tested
				entries[i] = append(entries[i], d.read(&parser))
			}
		}
	})
	return entries
}

func (d *document) read(parser *plainyaml.Parser) entry {
	e, top := entry{document: d}, d.skim(parser)
	if top == nil {
		return e
	}
	switch e.top = *expressionOf(top); {
	case top.Kind == yaml.SequenceNode:
		d.fail(top, "this is a list; write each rule as a document, with a line of --- between them")
	case valueOf(top, "define") != nil:
		keys := d.table(top, []string{"define", "when"})
		if name := keys["define"]; !isName(name) || keys["when"] == "" {
			d.fail(top, "a defined condition needs a name of letters, digits and underscores, and when")
		} else {
			e.name, e.when = name, expressionOf(valueOf(top, "when"))
		}
	default:
		if r := d.decodeRule(top); len(d.errs) == 0 {
			e.rule = r
		}
	}
	return e
}

func (l *loader) take(e entry) {
	l.documents = append(l.documents, e.document)
	switch {
	case e.rule != nil && l.isNew(e, e.rule.ID):
		l.rules[e.rule.ID] = e.rule
	case e.when != nil && l.isNew(e, "define "+e.name):
		l.defines[e.name] = define{e.document, e.when}
	}
}

func (l *loader) isNew(e entry, name string) bool {
	if other, taken := l.seen[name]; taken {
		e.failAt(e.top.Line, e.top.Column, fmt.Sprintf("%s is also in %s; rename or remove one of them", name, other))
		return false
	}
	l.seen[name] = e.file
	return true
}

func (l *loader) tune(t Tuning, disabled map[string]bool) error {
	if t.Severity != "" && t.Severity.Rank() == 0 {
		return fmt.Errorf("tuning of %s: unknown severity %q; use critical, warning or info", t.Rule, t.Severity)
	}
	if t.Within < 0 || t.Quiet < 0 || t.For != nil && *t.For < 0 {
		return fmt.Errorf("tuning of %s: a length of time cannot be negative", t.Rule)
	}
	matched, candidates := false, l.rules
	if r := l.rules[t.Rule]; r != nil {
		candidates = map[string]*Rule{r.ID: r}
	}
	for id, r := range candidates {
		if fits, _ := path.Match(t.Rule, id); !fits {
			continue
		}
		matched, disabled[id] = true, disabled[id] || t.Disable
		r.Severity, r.Within, r.Quiet = cmp.Or(t.Severity, r.Severity), cmp.Or(t.Within, r.Within), cmp.Or(t.Quiet, r.Quiet)
		if t.For != nil {
			r.For = *t.For
		}
		if t.Fire != "" {
			r.Fire, r.fire = t.Fire, nil
			// Whoever raises a threshold does not want to hear of what stays below it.
			r.Suspect, r.suspect = "false", nil
		}
		if t.Suspect != "" {
			r.Suspect, r.suspect = t.Suspect, nil
		}
	}
	if !matched {
		return fmt.Errorf("tuning: no rule has the ID %q%s", t.Rule, suggest.Hint(t.Rule, slices.Sorted(maps.Keys(l.rules))))
	}
	return nil
}
