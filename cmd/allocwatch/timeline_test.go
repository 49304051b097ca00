package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	meshLogs     = "../../examples/connect-tls"
	cartID       = "5f3c9a1e-7b42-4d08-a6c1-92e07d3b8f54"
	checkoutID   = "c81d27b0-3e65-49fa-8b17-60a4f9de2c33"
	pastedOutput = "../../internal/parse/state/testdata/"
)

func TestTimelineMergesEveryLine(t *testing.T) {
	moments := reportFrom(t, exitFindings, "timeline", "5F3C", meshLogs).Story.Moments
	if !slices.IsSortedFunc(moments, func(a, b report.Moment) int { return a.Time.Compare(b.Time) }) {
		t.Error("the records are not in time order")
	}
	for _, name := range []string{"nomad.log", "consul.log", "alloc/" + cartID + "/alloc/logs/connect-proxy-cart.stderr.0"} {
		text, err := os.ReadFile(filepath.Join(meshLogs, name))
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
			told := slices.ContainsFunc(moments, func(m report.Moment) bool { return strings.HasSuffix(m.Source, name) && m.Line == int64(i+1) })
			if about := strings.Contains(name+line, cartID); about && !told || strings.Contains(line, checkoutID) && told {
				t.Errorf("%s:%d: told = %v: %s", name, i+1, told, line)
			}
		}
	}
	// The cause is in a line that names no allocation.
	if first := moments[slices.IndexFunc(moments, func(m report.Moment) bool { return m.Rule != "" })]; first.Rule != "connect-envoy-plaintext-to-tls" {
		t.Errorf("the first marked record is %+v", first)
	}
}

func TestTimelineTellsAnEventOnce(t *testing.T) {
	useCluster(t, "cluster")
	bundle := filepath.Join(t.TempDir(), "bundle.tar.gz")
	invoke(t, "", "collect", "ledger", "-o", bundle)
	events := func(paths ...string) (briefs []string) {
		for _, m := range reportFrom(t, exitFindings, append([]string{"timeline", ledgerAlloc[:8]}, paths...)...).Story.Moments {
			if m.Task != "" && !m.Time.IsZero() {
				briefs = append(briefs, m.Brief)
			}
		}
		return briefs
	}
	api, table := events(bundle), events(pastedOutput+"alloc-verbose.txt")
	if both := events(bundle, pastedOutput+"alloc-verbose.txt"); len(api) != 9 || !slices.Equal(api, table) || len(both) != len(api) {
		t.Errorf("the API gives\n%q\nthe table\n%q\nand both\n%q", api, table, both)
	}
}

func TestTimelineOfStandardInput(t *testing.T) {
	line := "2031-03-01T10:00:00.000Z [INFO]  client: fetching: alloc_id=%s url=https://ci:hunter2-Blue@files.test/a\n"
	log := fmt.Sprintf(line+line, cartID, "5f3c0000"+cartID[8:])
	code, out, _ := invoke(t, log, "timeline", "5f3c9", "-")
	if mustSay(t, out, "Allocation "+cartID+" 1 record", "ci:[redacted]@"); code != 0 {
		t.Errorf("exit code %d", code)
	}
	for id, want := range map[string]string{"5f3c": "fits 2 allocations", "abcd": "no line is about", "nomad.log": "comes before the paths"} {
		code, _, errs := invoke(t, log, "timeline", id, "-")
		if mustSay(t, errs, want); code != exitError {
			t.Errorf("%s: exit code %d", id, code)
		}
	}
}

func TestPastedStatusGivesWhatTheAPIGives(t *testing.T) {
	useCluster(t, "cluster")
	for file, job := range map[string]string{
		"alloc-verbose": "ledger", "job": "ledger", "job-place": "indexer", "eval": "indexer",
		"alloc-check": "search-ui", "job-check": "search-ui", "deployment": "search-ui", "alloc-lost": "mailer",
	} {
		live, pasted := reportFrom(t, exitFindings, "why", job), reportFrom(t, exitFindings, "analyze", pastedOutput+file+".txt")
		root := pasted.Findings[0]
		found := slices.ContainsFunc(live.Findings, func(f patterns.Finding) bool {
			return f.Rule == root.Rule && slices.Equal(f.Jobs, root.Jobs) && (len(root.Allocs) == 0 || slices.Contains(f.Allocs, root.Allocs[0]))
		})
		// A table of checks has no output, so it can name no more than the failure.
		if !found && file != "alloc-check" || !slices.Equal(root.Jobs, []string{job}) || len(pasted.Anomalies) > 0 {
			t.Errorf("%s: got %s for %q, and the anomalies %v; the API gives %q", file, root.Rule, root.Jobs, pasted.Anomalies, openRoots(live))
		}
	}
}

func TestNarrowedReports(t *testing.T) {
	useCluster(t, "cluster")
	bundle := filepath.Join(t.TempDir(), "bundle.tar.gz")
	invoke(t, "", "collect", "-o", bundle)
	for flag, want := range map[string]string{
		"--alloc=" + ledgerAlloc[:8]: "task-credentials-rejected", "--job=indexer": "placement-memory-exhausted", "--node=worker-b": "client-node-down",
	} {
		if got := openRoots(reportFrom(t, exitFindings, "analyze", bundle, flag)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %s", flag, got, want)
		}
	}
}

func TestOutputFile(t *testing.T) {
	for name, want := range map[string]string{"a.html": "<!doctype html>", "a.MD": "# allocwatch", "a.json": `"schema": 1`, "a.log": "CRITICAL"} {
		for _, command := range [][]string{{"analyze"}, {"timeline", cartID}} {
			name := filepath.Join(t.TempDir(), name)
			code, out, _ := invoke(t, "", append(command, meshLogs, "--anonymize", "-o", name)...)
			text, err := os.ReadFile(name)
			if code != exitFindings || out != "" || err != nil {
				t.Fatalf("%s: exit code %d, output %q, %v", name, code, out, err)
			}
			if mustSay(t, string(text), want, "host-1"); strings.Contains(string(text), "worker-3") || strings.Contains(string(text), "10.20.0.13") {
				t.Errorf("%s of %s is not anonymous", name, command[0])
			}
		}
	}
}
