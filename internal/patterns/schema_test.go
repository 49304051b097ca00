package patterns_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/ruletool"
	rules "github.com/allocwatch/allocwatch/rules.d"
)

func TestTheSchemaHasTheLoadersKeys(t *testing.T) {
	var schema struct {
		Definitions map[string]struct{ Properties map[string]any }
	}
	if err := json.Unmarshal([]byte(ruletool.Schema), &schema); err != nil {
		t.Fatal(err)
	}
	// The loader lists what it knows when a key is like none of them.
	offered := func(text string) []string {
		_, err := load(strings.ReplaceAll(text, "KEY", "{qqqqqqqqqq: x}"))
		_, keys, _ := strings.Cut(err.Error(), "use one of ")
		keys, _, _ = strings.Cut(keys, "\n")
		return strings.Split(keys, ", ")
	}
	for name, keys := range map[string][]string{
		"rule": patterns.RuleKeys, "test": patterns.TestKeys,
		"signal": offered(advice + "signals: {a: KEY}"), "clear": offered(valid + "clear: KEY"), "guard": offered(valid + "given: KEY"),
		"collect": offered(valid + "collect: KEY"), "affects": offered(valid + "affects: KEY"), "define": offered("define: a\nqqqqqqqqqq: x"),
	} {
		got, want := slices.Sorted(maps.Keys(schema.Definitions[name].Properties)), slices.Sorted(slices.Values(keys))
		if !slices.Equal(got, want) {
			t.Errorf("%s in internal/ruletool/rule.schema.json has\n%v, and the loader\n%v", name, got, want)
		}
	}
}

// validate checks each document of a rule file against the schema.
func validate(t *testing.T) func(text string) error {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(ruletool.Schema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("rule.schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("rule.schema.json")
	return func(text string) error {
		for document := range strings.SplitSeq(text, "\n---\n") {
			var rule any
			err := yaml.Unmarshal([]byte(document+"\n"), &rule)
			if err == nil && rule != nil {
				err = schema.Validate(rule)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func TestTheSchemaAcceptsEveryBuiltInRule(t *testing.T) {
	check, files := validate(t), 0
	err := fs.WalkDir(rules.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := rules.Files.ReadFile(name)
		if err := check(string(text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		files++
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("%d files: %v", files, err)
	}
}

func TestTheSchemaRejectsWhatTheLoaderDoes(t *testing.T) {
	check := validate(t)
	for _, text := range []string{
		advice, valid + "serverity: info", valid + "per: host", valid + "for: 30", valid + "sticky: maybe", valid + "clear: {per: node}",
		valid + "signals: {a: {when: x}}", strings.Replace(valid, "jam", "Jam", 1), "define: a",
	} {
		if _, err := load(text); err == nil || check(text) == nil {
			t.Errorf("the loader says %v and the schema %v of:\n%s", err, check(text), text)
		}
	}
}
