package report

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGolden(t *testing.T) {
	check := func(name, got string) {
		t.Helper()
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if got != string(want) {
			t.Errorf("%s differs; run with -update and read the diff. Got:\n%s", path, got)
		}
	}
	check("broken.txt", render(t, "text", brokenReport(), Options{Width: 80}))
	check("healthy.txt", render(t, "text", healthyReport(), Options{Width: 80}))
	check("story.txt", render(t, "text", storyReport(), Options{Width: 80}))
	check("story.md", render(t, "markdown", storyReport(), Options{}))
	check("broken.md", render(t, "markdown", brokenReport(), Options{}))
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%.4000s", want, got)
		}
	}
}

func TestFirstScreenAnswers(t *testing.T) {
	for _, r := range []*Report{brokenReport(), largeReport(10_000)} {
		rows := strings.Split(render(t, "text", r, Options{Width: 80}), "\n")
		contains(t, strings.Join(rows[:24], "\n"), "Envoy speaks plaintext", cartAlloc[:8], "job shop", "expects TLS", "grpc_ca_file", "consul.log:212")
		if len(rows) > 100 {
			t.Errorf("the report has %d rows", len(rows))
		}
	}
}

func TestTextFitsWidth(t *testing.T) {
	reports := []*Report{largeReport(50), reportOf(strings.Repeat("x", 500)), reportOf(awkward[8]), reportOf(awkward[7])}
	for _, r := range reports {
		for _, width := range []int{30, 45, 60, 80, 133} {
			for _, o := range []Options{{Width: width}, {Width: width, Color: true, Verbose: true}} {
				for row := range strings.SplitSeq(render(t, "text", r, o), "\n") {
					copyable := strings.Contains(row, "nomad alloc") || strings.Contains(row, "://") || strings.Contains(row, oneLine(r.Findings[0].Collect))
					if columns(row) > width && !copyable {
						t.Fatalf("%+v: a row has %d columns: %q", o, columns(row), row)
					}
				}
			}
		}
	}
}

func TestCommandsStayOnOneRow(t *testing.T) {
	for width := 30; width < 120; width++ {
		contains(t, render(t, "text", brokenReport(), Options{Width: width}),
			"`nomad alloc restart -task connect-proxy-cart 5f3c9a1e`", "nomad alloc logs -stderr 5f3c9a1e connect-proxy-cart\n", "nomad alloc logs -stderr 09ab64f2 send\n")
	}
}

func TestColorOnlyWhenAsked(t *testing.T) {
	if got := render(t, "text", brokenReport(), Options{}); strings.Contains(got, "\x1b") {
		t.Errorf("escape codes in %q", got)
	}
	contains(t, render(t, "text", brokenReport(), Options{Color: true}), "\x1b[1;31mCRITICAL\x1b[0m", "\x1b[36mgrpc_ca_file\x1b[0m")
}

func TestVerboseUnfoldsEverything(t *testing.T) {
	r := largeReport(300)
	for _, format := range []string{"text", "markdown"} {
		got := strings.Join(strings.Fields(render(t, format, r, Options{Verbose: true})), " ")
		contains(t, got, r.Findings[1].Allocs...)
		for _, f := range r.Findings {
			contains(t, got, f.Cause)
		}
		if strings.Contains(got, "--verbose") {
			t.Errorf("%s still folds something", format)
		}
	}
}

func TestVerdict(t *testing.T) {
	check := func(r *Report, wantTone tone, headline string) {
		t.Helper()
		if got := summarize(r); got.Tone != wantTone || got.Headline != headline {
			t.Errorf("got %+v, want %s %q", got.verdict, wantTone, headline)
		}
		for _, format := range []string{"text", "markdown", "html"} {
			contains(t, render(t, format, r, Options{}), headline)
		}
	}
	with := func(change func(*Report)) *Report {
		r := healthyReport()
		change(r)
		return r
	}
	broken := brokenReport()
	check(broken, toneCritical, "2 incidents, affecting 3 allocations on 2 nodes")
	check(healthyReport(), toneClear, "No known failure found")
	check(&Report{}, toneUnsure, "Nothing was read")
	check(&Report{Stats: Stats{Files: 1}, Skipped: []ingest.Skip{{Source: "a", Reason: "empty"}}}, toneUnsure, "Nothing was read")
	check(with(func(r *Report) { r.Anomalies = broken.Anomalies }), toneUnsure, "No known failure found")
	check(with(func(r *Report) { r.Skipped = broken.Skipped }), toneUnsure, "No known failure found")
	check(with(func(r *Report) { r.Findings = broken.Findings[3:] }), toneClear, "No open incident; 1 recovered")
	check(&Report{Cluster: &Cluster{}}, toneClear, "No known failure found")
	check(&Report{Cluster: &Cluster{Gaps: broken.Skipped}}, toneUnsure, "No known failure found")
	check(&Report{Cluster: &Cluster{Unhealthy: true}}, toneUnsure, "Not all is running as it should, but no known failure shows")
	// A symptom that goes on keeps its incident open, whatever became of the cause.
	check(with(func(r *Report) { r.Findings = []patterns.Finding{broken.Findings[3], broken.Findings[1]} }),
		toneWarning, "1 incident, affecting 2 allocations on 2 nodes")
}

func TestOneIncidentStandsForItsKind(t *testing.T) {
	for _, format := range []string{"text", "markdown"} {
		for jobs, want := range map[int]int{3: 3, 30: 1} {
			if got := strings.Count(render(t, format, manyJobsReport(jobs), Options{}), "own process ended"); got != want {
				t.Errorf("%s tells the cause of %d incidents %d times, want %d", format, jobs, got, want)
			}
		}
		contains(t, render(t, format, manyJobsReport(30), Options{}), "29 more incidents of this kind, on 29 allocations, in jobs shop-1,")
	}
}

func TestAnIncidentIsAsBadAsItsWorstSymptom(t *testing.T) {
	r := brokenReport()
	r.Findings[0].Severity, r.Findings[1].Severity = patterns.Warning, patterns.Critical
	contains(t, render(t, "text", r, Options{}), "CRITICAL  Envoy speaks")
	r.Findings[1].Status = patterns.Recovered
	contains(t, render(t, "markdown", r, Options{}), "WARNING: Envoy speaks")
}

func TestPaths(t *testing.T) {
	const log = "/srv/nomad/alloc/" + cartAlloc + "/alloc/logs/app.stderr.0"
	for width, want := range map[int]string{
		200: log, 60: "/srv/nomad/alloc/5f3c9a1e…/alloc/logs/app.stderr.0", 36: "…/5f3c9a1e…/alloc/logs/app.stderr.0", 5: "…/app.stderr.0",
	} {
		if got := shortenPath(log, width); got != want {
			t.Errorf("in %d columns: got %s, want %s", width, got, want)
		}
	}
	check := func(a, b, want string) {
		t.Helper()
		if got := commonFolder(&Report{Sources: []Source{{Name: a}, {Name: b}}}); got != want {
			t.Errorf("%s and %s: got %q, want %q", a, b, got, want)
		}
	}
	check("logs/node-1/a.log", "logs/node-12/a.log", "logs/")
	check(`C:\logs\a.log`, `C:\logs\b.log`, `C:\logs\`)
	check("/var/a.log", "/opt/a.log", "")
	check("logs/a.log", "journal", "")
}

func TestAbridgeKeepsTheReason(t *testing.T) {
	check := func(record string, wants ...string) {
		t.Helper()
		rows := abridge(record, 66, 4)
		if len(rows) > 4 {
			t.Errorf("%d rows: %q", len(rows), rows)
		}
		contains(t, strings.Join(rows, " "), wants...)
	}
	const head = "2026-03-09T09:12:00.114Z [ERROR] client.alloc_runner: prerun failed: "
	chain := strings.Repeat("hook failed: ", 40)
	check(head+chain+"no space left on device", "prerun failed", "… ", "no space left on device")
	check(head+`error="`+chain+`open \"a\": permission denied" `+strings.Repeat("key=value ", 40), "prerun failed", `permission denied" …`)
	check(`{"@level":"error","@message":"prerun failed","error":"`+chain+`bridge is down","z":"`+chain+`"}`, "prerun failed", "bridge is down")
	check(head+"error=\n  | Error making API request.\n  |\n  | URL: GET /v1/kv\n  | Code: 503. Errors:\n  |\n  | * Vault is sealed\n", "prerun failed", "* Vault is sealed")
	check("panic: nil map\n\ngoroutine 7 [running]:\nmain.save()\n"+strings.Repeat("\tmain.go:9\nmain.run()\n", 20), "panic: nil map", "main.save()")
	check(strings.Repeat("x", 1<<20)+"END", "END")
}

func TestAbridgeAlwaysFits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", "   ", "\n", "|", "word", `error="`, `"`, "語", "é", "e\u0301", "👩‍👩‍👧", strings.Repeat("y", 70), "\t", "\xff"}
	for range 2000 {
		var record strings.Builder
		for range random.IntN(80) {
			record.WriteString(pieces[random.IntN(len(pieces))])
		}
		width, limit := 20+random.IntN(60), 2+random.IntN(4)
		rows := abridge(record.String(), width, limit)
		for _, row := range rows {
			if len(rows) > limit || columns(row) > width || !utf8.ValidString(row) {
				t.Fatalf("abridge(%q, %d, %d) = %q", record.String(), width, limit, rows)
			}
		}
	}
}
