package patterns

import (
	"errors"

	"go.yaml.in/yaml/v3"
)

// Test is one of a rule's own tests.
type Test struct {
	Line  int
	Name  string
	Fires bool
	Files []TestFile
	// What the finding must have, where it is not empty.
	Status   Status
	Allocs   []string
	Captures map[string]string
	CausedBy *string
	FixHas   []string
}

// TestFile is one log of a test.
type TestFile struct {
	Name, Text string
}

var testKeys = []string{"name", "fires", "log", "files", "status", "allocs", "captures", "caused_by", "fix_has"}

// Tests reads the rule's tests. They are most of the library's text, so loading leaves them unread.
func (r *Rule) Tests() ([]Test, error) {
	d := &document{file: r.File, before: r.document.before, text: r.YAML, rule: r.ID}
	var tests []Test
	if top := d.parse(); top != nil && valueOf(top, "tests") != nil {
		for _, node := range items(valueOf(top, "tests")) {
			tests = append(tests, d.decodeTest(resolved(node)))
		}
	}
	return tests, errors.Join(d.errs...)
}

func (d *document) decodeTest(node *yaml.Node) Test {
	t, mistakes := Test{Line: d.before + node.Line}, len(d.errs)
	d.pairs(node, testKeys, func(key, value *yaml.Node) {
		switch key.Value {
		case "name":
			t.Name = d.words(value)
		case "fires":
			t.Fires = d.flag(value)
		case "log":
			t.Files = append(t.Files, TestFile{"test.log", d.scalar(value)})
		case "files":
			d.pairs(value, nil, func(name, text *yaml.Node) { t.Files = append(t.Files, TestFile{name.Value, d.scalar(text)}) })
		case "status":
			t.Status = Status(d.oneOf(value, "status", string(Active), string(Unconfirmed), string(Recovered)))
		case "allocs":
			t.Allocs = d.list(value)
		case "captures":
			t.Captures = d.table(value, nil)
		case "caused_by":
			cause := d.words(value)
			t.CausedBy = &cause
		case "fix_has":
			t.FixHas = d.list(value)
		}
	})
	if len(d.errs) == mistakes && (len(t.Files) == 0 || valueOf(node, "fires") == nil) {
		d.fail(node, "a test needs fires, and log or files")
	}
	return t
}
