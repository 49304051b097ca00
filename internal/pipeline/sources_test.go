package pipeline_test

import (
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// reportOnLogs analyzes logs that were saved at the given time, with no rules. They are named a, b, and so on.
func reportOnLogs(t *testing.T, saved time.Time, logs ...string) *report.Report {
	t.Helper()
	var inputs []ingest.Input
	for i, log := range logs {
		inputs = append(inputs, ingest.Input{Origin: ingest.Origin{Name: string(rune('a' + i)), Written: saved}, Reader: strings.NewReader(log)})
	}
	library, err := patterns.Load(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := pipeline.Analyze(t.Context(), pipeline.Options{Rules: library}, pipeline.AsLines(pipeline.Inputs(inputs...)))
	if err != nil {
		t.Fatal(err)
	}
	return engine.Report()
}

func TestClocksThatDisagree(t *testing.T) {
	agent := func(at string) string { return "2025-03-04T" + at + ".000Z [INFO]  client: x\n" }
	envoy := func(at string) string { return "[2025-03-04 " + at + ".000][1][info][main] x\n" }
	check := func(saved time.Time, want string, logs ...string) {
		t.Helper()
		if got := strings.Join(reportOnLogs(t, saved, logs...).Notes, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	var unknown time.Time
	saved := time.Date(2025, 3, 4, 9, 0, 30, 0, time.UTC)
	check(saved, "", agent("09:00:00"), envoy("09:00:20"))
	check(unknown, "b state no zone, and are +2h", agent("09:00:00"), envoy("11:00:20"))
	check(saved, "b state no zone, and are -5h", agent("09:00:00"), envoy("03:59:40"))
	check(saved, "", agent("09:00:00"), envoy("07:21:00"))
	check(saved, "", agent("06:00:00")+agent("09:00:00"), envoy("08:00:00"))
	check(saved, "", agent("09:00:00"), agent("07:00:00"))
	check(saved, "b run 6m30s past", agent("09:00:00"), agent("09:07:00"))
	check(saved, "a state no zone, and run 5h29m30s past", envoy("14:30:00"))
	check(unknown, "", envoy("14:30:00"))
}

func TestASourceIsListedByTheShapeThatItHad(t *testing.T) {
	r := reportOnLogs(t, time.Time{}, "time,message\n1741064767,[INFO] x\n", `{"ID":"d","JobID":"shop","JobSpecModifyIndex":3,"Status":"failed"}`, "[INFO] x\n")
	var got []string
	for _, s := range r.Sources {
		got = append(got, s.Format)
	}
	if want := "CSV nomad-state hclog"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
