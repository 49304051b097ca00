package pipeline_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
	rules "github.com/allocwatch/allocwatch/rules.d"
)

const (
	seedAlloc = "3d6f81c2-5a09-47be-9c14-e07b2a58d6f3"
	seedLog   = `[2025-03-04 05:06:07.123][1][warning][config] DeltaAggregatedResources gRPC config stream closed: 14, no healthy upstream
Mar 04 05:06:08 rack-2 nomad[7]: 2025-03-04T05:06:08.000Z [ERROR] client.vault: failed to derive Vault token: alloc_id=` + seedAlloc + `
Mar 04 05:06:08 rack-2 nomad[7]:   error=
Mar 04 05:06:08 rack-2 nomad[7]:   | * Vault is sealed
`
)

// FuzzReport takes any bytes through Nomad's state, the rules, templates and redaction, to a report.
func FuzzReport(f *testing.F) {
	o, err := pipeline.OptionsOf(config.Default())
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{
		seedLog,
		`[{"ID":"` + seedAlloc + `","EvalID":"e","NodeID":"n","JobID":"shop","ClientStatus":"failed","TaskStates":{"cart":{"Events":[` +
			`{"Type":"Terminated","Time":1741064767123000000,"DisplayMessage":"Exit Code: 137"}]}}}]`,
		`{"ID":"e","TriggeredBy":"job-register","JobID":"shop","FailedTGAllocs":{"web":{"NodesExhausted":2,"DimensionExhausted":{"memory":2}}}}`,
		`{"Index":7,"Events":[{"Topic":"Node","Payload":{"Node":{"ID":"n","Datacenter":"dc1","Drain":false,"Status":"down"}}}]}`,
		`{"ID":"d","JobID":"shop","JobSpecModifyIndex":3,"Status":"failed","StatusDescription":"Failed due to progress deadline"}`,
		"$ nomad alloc status 3d6f81c2\nID = " + seedAlloc + "\nTask \"cart\" is \"dead\"\n2025-03-04T05:06:07Z  Terminated  Exit Code: 1\n",
		`[ERROR] app: login failed: url=https://ops:hunter2@db.example.com/ token=` + seedAlloc + ` Authorization: Bearer abc.def`,
	} {
		f.Add([]byte(seed))
	}
	matcher := pipeline.NewMatcher(o)
	f.Fuzz(func(t *testing.T, data []byte) {
		engine := pipeline.NewEngine(o)
		walk := pipeline.AsLines(pipeline.Inputs(ingest.Input{Origin: ingest.Origin{Name: "input"}, Reader: bytes.NewReader(data)}))
		err := walk(t.Context(), func(in ingest.Input) error {
			lines, err := io.ReadAll(in.Reader)
			engine.Add(matcher.Match(parse.Block{Origin: in.Origin, Data: lines, FirstLine: 1, Clock: matcher.Calibrate(lines)}))
			return err
		}, engine.Skip)
		engine.Finish()
		report := engine.Report()
		if _, jsonErr := json.Marshal(report); err != nil || jsonErr != nil {
			t.Fatal(errors.Join(err, jsonErr))
		}
		for _, finding := range report.Findings {
			if len(finding.Evidence) == 0 {
				t.Errorf("%s has no evidence", finding.Rule)
			}
		}
	})
}

// FuzzRulesAndConfig reads any text as a file of rules, and as the config. Each must load, or be refused by name.
func FuzzRulesAndConfig(f *testing.F) {
	err := fs.WalkDir(rules.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := rules.Files.ReadFile(name)
		// The shortest rule of each file keeps the seeds small.
		f.Add(slices.MinFunc(strings.Split(string(text), "\n---\n"), func(a, b string) int { return len(a) - len(b) }))
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(`id: flapping
title: A service flaps
severity: warning
per: alloc
within: 5m
signals:
  gone: {when: 'text contains "deregistered" && level == "info"'}
  failed: {when: 'message matches "^check \\w+ failed"', capture: {service: fields.service}}
fire: failed >= 3 && before(gone, failed)
for: 30s
clear: {when: text contains "is passing"}
cause: It goes and comes.
fix: Look at it.
`)
	f.Add("tz: Europe/Lisbon\nrules: [more]\nfields: {message: event.text}\nmutes:\n  - {rule: flapping, reason: known, until: 2031-03-01}\n")
	name := filepath.Join(f.TempDir(), "input.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		library, err := patterns.Load([][]patterns.File{{{Name: "input.yaml", Text: text}}}, nil)
		if err == nil {
			matcher := patterns.NewMatcher(library)
			parse.NewParser(parse.Options{}).Each(parse.Block{Data: []byte(seedLog)}, func(e *parse.Event) { matcher.MatchAll(e) })
		} else if !strings.Contains(err.Error(), "input.yaml") {
			t.Errorf("as rules: %v", err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := config.Load(name); err != nil && !strings.Contains(err.Error(), "input.yaml") {
			t.Errorf("as the config: %v", err)
		}
	})
}
