package pipeline

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestCapturesHoldNoSecret(t *testing.T) {
	const log = `[ERROR] client: login failed: token=9d2f6c1b-3a70-4e58-b4c9-0e7a5d81f263 user=ci ` +
		`error="get \"https://ci:hunter2pass@repo.test/x\": refused"`
	for capture, want := range map[string]string{
		"text":                               "login failed",
		"fields.token":                       "",
		"fields.user":                        "ci",
		"'extract(fields.error, `(.{23})`)'": "",
	} {
		rule := "id: login\ntitle: t\nseverity: warning\ncause: '{{got}}'\nfix: f\nwhen: has(\"login failed\")\ncapture:\n  got: " + capture + "\n"
		library, err := patterns.Load([][]patterns.File{{{Name: "r.yaml", Text: rule}}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		engine, err := Analyze(context.Background(), Options{Rules: library}, Inputs(ingest.Input{Reader: strings.NewReader(log)}))
		if err != nil {
			t.Fatal(err)
		}
		r := engine.Report()
		text, _ := json.Marshal(r)
		if strings.Contains(string(text), "9d2f6c1b") || strings.Contains(string(text), "hunter") || !strings.Contains(r.Findings[0].Cause, want) {
			t.Errorf("%s: %s", capture, text)
		}
	}
}
