package patterns

import (
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/suggest"
)

const (
	defaultWithin = 5 * time.Minute
	shortSignal   = "count" // the name of the short form's one signal
)

var ruleKeys = []string{
	"id", "title", "severity", "per", "by", "when", "capture", "signals", "fire", "suspect", "within", "for", "quiet", "sticky",
	"clear", "unless", "given", "explains", "fallback", "underlying", "task_output", "stderr", "collect", "cause", "fix", "affects", "hint",
	"references", "tests",
}

// ownNames are the placeholders that need no capture.
var ownNames = []string{"alloc", "task", "job", "node"}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return resolved(mapping.Content[i+1])
		}
	}
	return nil
}

func (d *document) decodeRule(top *yaml.Node) *Rule {
	if id := valueOf(top, "id"); id != nil {
		d.rule = id.Value
	}
	r := &Rule{Per: PerAlloc, Within: defaultWithin, File: d.file, Line: d.before + top.Line, YAML: d.text, document: d}
	short := &Use{Rule: r, Name: shortSignal}
	d.pairs(top, ruleKeys, func(key, value *yaml.Node) { d.decodeKey(r, short, key.Value, value) })
	if top.Kind != yaml.MappingNode {
		return r
	}
	if len(d.errs) == 0 { // a key that is missing is often the one that was misspelt
		for _, key := range [...]string{"id", "title", "severity", "cause", "fix"} {
			if value := valueOf(top, key); value == nil || value.Value == "" {
				d.fail(top, "%s is missing", key)
			}
		}
	}
	switch long := len(r.Signals) > 0; {
	case long && (short.when != nil || short.captures != nil):
		d.fail(top, "a rule has either when and capture, or signals; move them into a signal")
	case short.when != nil:
		r.Signals = []*Use{short}
	case !long && len(d.errs) == 0:
		d.fail(top, "when is missing")
	}
	for _, guard := range slices.Concat(r.Clear, r.Unless, r.Given) {
		if guard.Per == "" {
			guard.Per = r.Per
		}
	}
	r.TitleNames = placeholders(r.Title)
	d.checkPlaceholders(r, top)
	return r
}

func (d *document) decodeKey(r *Rule, short *Use, key string, value *yaml.Node) {
	switch key {
	case "id":
		if r.ID = d.words(value); strings.Trim(r.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			d.fail(value, "an ID is lower-case words with hyphens, such as disk-full")
		}
	case "title":
		r.Title = d.words(value)
	case "cause":
		r.Cause = d.words(value)
	case "fix":
		r.Fix = d.words(value)
	case "hint":
		r.Hint = d.words(value)
	case "severity":
		r.Severity = Severity(d.oneOf(value, "severity", string(Critical), string(Warning), string(Info)))
	case "per":
		r.Per = d.scope(value)
	case "when", "capture":
		d.decodeUseKey(short, key, value)
	case "signals":
		d.pairs(value, nil, func(name, signal *yaml.Node) {
			use := d.decodeUse(r, RoleTrouble, signal, "when", "capture", "context")
			use.Name, use.Index = name.Value, len(r.Signals)
			if !isName(use.Name) {
				d.fail(name, "a signal's name is letters, digits and underscores")
			}
			r.Signals = append(r.Signals, use)
		})
	case "fire":
		r.Fire, r.fire = d.words(value), expressionOf(value)
	case "suspect":
		r.Suspect, r.suspect = d.words(value), expressionOf(value)
	case "within":
		if r.Within = d.duration(value); r.Within == 0 && len(d.errs) == 0 {
			d.fail(value, "within must be longer than 0s")
		}
	case "for":
		r.For = d.duration(value)
	case "quiet":
		r.Quiet = d.duration(value)
	case "sticky":
		r.Sticky = d.flag(value)
	case "fallback":
		r.Fallback = d.flag(value)
	case "underlying":
		r.Underlying = d.flag(value)
	case "by":
		r.By = d.words(value)
	case "task_output":
		r.TaskOutput = d.flag(value)
	case "stderr":
		r.Stderr = d.flag(value)
	case "clear":
		r.Clear = d.decodeGuards(r, RoleClear, value, "when", "per", "capture")
	case "unless":
		r.Unless = d.decodeGuards(r, RoleUnless, value, "when", "per", "within")
	case "given":
		r.Given = d.decodeGuards(r, RoleGiven, value, "when", "per", "within")
	case "explains":
		r.Explains = d.list(value)
		for _, pattern := range r.Explains {
			if _, err := path.Match(pattern, ""); err != nil {
				d.fail(value, "%q is neither an ID nor a pattern such as image-*", pattern)
			}
		}
	case "collect":
		collect := d.table(value, []string{"source", "command"})
		r.CollectSource, r.CollectCommand = collect["source"], strings.TrimSpace(collect["command"])
	case "affects":
		r.Affects = d.table(value, []string{"nomad", "consul", "vault", "envoy"})
		for _, constraint := range r.Affects {
			if _, ok := satisfies("0", constraint); !ok {
				d.fail(value, `%q is not a range of versions; write it as ">= 1.4, < 1.4.5"`, constraint)
			}
		}
	case "references":
		r.References = d.list(value)
	}
}

func isName(s string) bool {
	return s != "" && s[0] > '9' && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func (d *document) scope(node *yaml.Node) Scope {
	return Scope(d.oneOf(node, "scope", string(PerAlloc), string(PerNode), string(PerJob), string(PerCluster)))
}

func (d *document) decodeGuards(r *Rule, role Role, node *yaml.Node, keys ...string) []*Use {
	var guards []*Use
	for _, item := range items(node) {
		guards = append(guards, d.decodeUse(r, role, resolved(item), keys...))
	}
	return guards
}

func (d *document) decodeUse(r *Rule, role Role, node *yaml.Node, keys ...string) *Use {
	use, mistakes := &Use{Rule: r, Role: role}, len(d.errs)
	d.pairs(node, keys, func(key, value *yaml.Node) { d.decodeUseKey(use, key.Value, value) })
	if use.when == nil && len(d.errs) == mistakes {
		d.fail(node, "when is missing")
	}
	return use
}

func (d *document) decodeUseKey(use *Use, key string, value *yaml.Node) {
	switch key {
	case "when":
		use.When, use.when = d.words(value), expressionOf(value)
	case "capture":
		d.pairs(value, nil, func(name, source *yaml.Node) {
			d.scalar(source)
			use.captures = append(use.captures, expressionOf(name), expressionOf(source))
		})
	case "context":
		if d.flag(value) {
			use.Role = RoleContext
		}
	case "per":
		use.Per = d.scope(value)
	case "within":
		use.Within = d.duration(value)
	}
}

func (u *Use) captureNames() []string {
	var names []string
	for i := 0; i < len(u.captures); i += 2 {
		names = append(names, u.captures[i].Value)
	}
	return names
}

func (d *document) checkPlaceholders(r *Rule, top *yaml.Node) {
	known := slices.Clone(ownNames)
	for _, signal := range r.Signals {
		known = append(known, signal.captureNames()...)
	}
	if captures := known[len(ownNames):]; r.By != "" && !slices.Contains(captures, r.By) {
		d.fail(valueOf(top, "by"), "%s is not a capture%s", r.By, suggest.Hint(r.By, captures))
	}
	for _, advice := range [...]struct{ key, text string }{
		{"title", r.Title}, {"cause", r.Cause}, {"fix", r.Fix}, {"hint", r.Hint}, {"collect", r.CollectCommand},
	} {
		for _, name := range placeholders(advice.text) {
			if !slices.Contains(known, name) {
				d.fail(valueOf(top, advice.key), "{{%s}} is not a capture%s", name, suggest.Hint(name, known))
			}
		}
	}
}
