package patterns_test

import (
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestFill(t *testing.T) {
	values := map[string]string{"image": "cart:3", "tricky": "{{image}}"}
	for text, want := range map[string]string{
		"pull {{image}}, {{image|it}}":   "pull cart:3, cart:3",
		"{{task|the task}} in {{alloc}}": "the task in <alloc>",
		`{{ key "a" }} and {{image`:      `{{ key "a" }} and {{image`,
		"{{tricky}}":                     "{{image}}", // a value from a log is never expanded
	} {
		if got := patterns.Fill(text, func(name string) string { return values[name] }); got != want {
			t.Errorf("Fill(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAffectedVersions(t *testing.T) {
	rule := mustLoad(t, valid+`affects: {nomad: ">= 1.4, < 1.4.5 || 0.9.2"}`).Rule("jam")
	for version, want := range map[string]bool{"1.4.0": true, "v1.4.4": true, "0.9.2": true, "1.4.5": false, "1.4.10": false, "1.3.9": false, "": false} {
		if rule.Affected("nomad", version) != want || rule.Affected("consul", version) {
			t.Errorf("%q: want %v for Nomad, and false for Consul", version, want)
		}
	}
}
