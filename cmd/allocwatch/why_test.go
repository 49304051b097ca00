package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/journaltest"
	"github.com/allocwatch/allocwatch/internal/nomadtest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

// In the recording "cluster", the job ledger crashes, indexer needs too much memory, search-ui fails its
// check, mailer's only node is dead, retired was stopped, and storefront and nightly are well.
const (
	ledgerAlloc    = "98d3059e-97cb-41cb-9c81-000e68309f24"
	ledgerPassword = "blue-Heron-77"
)

// useCluster points the nomad command's variables at a recording, and Consul's at an agent with no failing check.
func useCluster(t *testing.T, name string) *nomadtest.Recording {
	recording := nomadtest.Load(t, name)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "NOMAD_") || strings.HasPrefix(name, "CONSUL_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("NOMAD_ADDR", nomadtest.Serve(t, recording))
	t.Setenv("NOMAD_TOKEN", "reader")
	t.Setenv("CONSUL_HTTP_ADDR", nomadtest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })))
	return recording
}

// invoke keeps why and collect away from the journal of the machine that runs the tests.
func invoke(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	if (args[0] == "why" || args[0] == "collect") && !slices.Contains(args, "--journal-dir") {
		args = append(args, "--journal-since=0")
	}
	var out, errs strings.Builder
	code = run(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func reportFrom(t *testing.T, wantCode int, args ...string) *report.Report {
	t.Helper()
	code, out, errs := invoke(t, "", append(args, "--format=json")...)
	var r report.Report
	if err := json.Unmarshal([]byte(out), &r); err != nil || code != wantCode {
		t.Fatalf("%q: exit code %d, want %d; %v\n%s%s", args, code, wantCode, err, errs, out)
	}
	return &r
}

// openRoots lists the rules of the incidents that are not over.
func openRoots(r *report.Report) (rules []string) {
	for _, f := range r.Findings {
		if f.CausedBy == "" && f.Alarm(patterns.Warning) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func mustSay(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestWhyNamesTheCause(t *testing.T) {
	useCluster(t, "cluster")
	all := reportFrom(t, exitFindings, "why")
	for subject, want := range map[string]string{
		"ledger": "task-credentials-rejected", "led": "task-credentials-rejected", ledgerAlloc[:7]: "task-credentials-rejected",
		"indexer": "placement-memory-exhausted", "mailer": "client-node-down", "search-ui": "task-check-wrong-path",
	} {
		if got := openRoots(reportFrom(t, exitFindings, "why", subject)); len(got) == 0 || got[0] != want {
			t.Errorf("why %s: got %q, want %s first", subject, got, want)
		}
		if !slices.Contains(openRoots(all), want) {
			t.Errorf("why with no argument lacks %s: %q", want, openRoots(all))
		}
	}
}

func TestWhyKnowsWhoAndWhere(t *testing.T) {
	useCluster(t, "cluster")
	findings := reportFrom(t, exitFindings, "why", "ledger").Findings
	root := findings[0]
	at := slices.Index(root.Allocs, ledgerAlloc)
	if at < 0 {
		t.Fatalf("the allocations are %q", root.Allocs)
	}
	a := root.Allocations[at]
	if got := fmt.Sprintln(a.Namespace, a.Job, a.Group, a.Task, a.Node, a.Previous[:8]); got != "shop ledger ledger app worker-a 16c38034\n" {
		t.Errorf("got %s", got)
	}
	if !slices.ContainsFunc(findings, func(f patterns.Finding) bool {
		last := f.Evidence[len(f.Evidence)-1]
		return last.Stderr && strings.Contains(last.Text, "ledger:[redacted]@")
	}) {
		t.Errorf("no finding has the task's last words: %+v", findings)
	}
}

func TestWhyIsQuietWhenNothingFails(t *testing.T) {
	useCluster(t, "cluster")
	for job, want := range map[string]string{"storefront": "is running, with 1 running allocation", "retired": "was stopped", "nightly": "only on its schedule"} {
		code, out, _ := invoke(t, "", "why", job)
		if mustSay(t, out, "No known failure found", want); code != 0 {
			t.Errorf("why %s: exit code %d", job, code)
		}
	}
	useCluster(t, "healthy")
	if r := reportFrom(t, 0, "why"); len(r.Findings)+len(r.Anomalies)+len(r.Cluster.Gaps) > 0 || r.Cluster.Unhealthy || len(r.Notes) != 1 {
		t.Errorf("got %+v, %+v", r, r.Cluster)
	}
}

func TestWhySaysWhatItCouldNotGet(t *testing.T) {
	useCluster(t, "cluster")
	_, out, _ := invoke(t, "", "why", "--token=narrow", "--namespace=shop", "ledger")
	mustSay(t, out, "exited with an error", "lacks the read-logs capability", `lacks node { policy = "read" }`)
	_, out, _ = invoke(t, "", "why", "mailer")
	mustSay(t, out, "logs and checks on node worker-b: the node is down")
}

func TestWhyErrors(t *testing.T) {
	useCluster(t, "cluster")
	check := func(want string, args ...string) {
		t.Helper()
		code, out, errs := invoke(t, "", append([]string{"why"}, args...)...)
		if mustSay(t, errs, want); code != exitError || out != "" {
			t.Errorf("%q: exit code %d, output %q", args, code, out)
		}
	}
	check(`"s" fits job "search-ui"`, "s")
	check(`starts with "payroll"`, "payroll")
	check("is empty", "")
	check("write it as http://host:4646", "--address=worker-a:4646")
	check("start NOMAD_ADDR with http://", "--address", strings.Replace(os.Getenv("NOMAD_ADDR"), "http", "https", 1))
	check("check --ca-cert", "--ca-cert", filepath.Join(t.TempDir(), "none.pem"))
	check("--max-allocs", "--max-allocs=0")
	t.Setenv("NOMAD_TOKEN", "")
	check("set NOMAD_TOKEN", "ledger")
}

func TestWhyOverTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(useCluster(t, "healthy"))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NOMAD_ADDR", server.URL)
	_, _, errs := invoke(t, "", "why")
	mustSay(t, errs, "set NOMAD_CACERT")
	reportFrom(t, 0, "why", "-ca-cert", ca)
	reportFrom(t, 0, "why", "-tls-skip-verify")
	t.Setenv("NOMAD_CACERT", ca)
	reportFrom(t, 0, "why")
	_, _, errs = invoke(t, "", "why", "--address", strings.Replace(server.URL, "https", "http", 1))
	mustSay(t, errs, "start NOMAD_ADDR with https://")
}

func TestWhyTakesTheNomadCommandsFlags(t *testing.T) {
	args := withLongFlags(newRootCommand(&app{}), []string{"why", "-namespace", "shop", "-token=a", "-v", "-o", "x", "--", "-region"})
	if got := strings.Join(args, " "); got != "why --namespace shop --token=a -v -o x -- -region" {
		t.Errorf("got %s", got)
	}
}

func TestWhyReadsTheJournal(t *testing.T) {
	testtool.Need(t, "journalctl")
	now, dir := useCluster(t, "cluster").Now, t.TempDir()
	entry := func(age time.Duration, text string) journaltest.Entry {
		return journaltest.Entry{Time: now.Add(-age), Host: "worker-a", Unit: "nomad", Message: now.Add(-age).Format(time.RFC3339) + " [ERROR] client: " + text}
	}
	journaltest.Write(t, filepath.Join(dir, "system.journal"),
		entry(2*time.Hour, "long ago"), entry(time.Minute, "of the node"), entry(time.Minute, "of this allocation: alloc_id="+ledgerAlloc),
		entry(time.Minute, "of a stranger: alloc_id=5062fe3c-55e6-5c4e-d1fe-739d5ccb80de"), entry(time.Minute, "of another job: job_id=storefront"))
	var got []string
	for _, a := range reportFrom(t, exitFindings, "why", "ledger", "--journal-dir", dir).Anomalies {
		got = append(got, a.Template)
	}
	if slices.Sort(got); !slices.Equal(got, []string{"client: of the node", "client: of this allocation"}) {
		t.Errorf("got %q", got)
	}
}

func TestCollectGivesTheSameFindings(t *testing.T) {
	useCluster(t, "cluster")
	describe := func(r *report.Report) (lines []string) {
		for _, f := range r.Findings {
			lines = append(lines, fmt.Sprint(f.Rule, f.Status, f.CausedBy, f.Count, f.Allocations, f.Nodes, f.Fix))
		}
		return lines
	}
	for _, subject := range [][]string{{}, {"ledger"}, {"mailer"}} {
		name := filepath.Join(t.TempDir(), "bundle.tar.gz")
		if code, out, errs := invoke(t, "", append([]string{"collect", "-o", name}, subject...)...); code != 0 || out != name+"\n" {
			t.Fatalf("exit code %d: %s%s", code, out, errs)
		}
		live, saved := reportFrom(t, exitFindings, append([]string{"why"}, subject...)...), reportFrom(t, exitFindings, "analyze", name)
		if !slices.Equal(describe(live), describe(saved)) || len(live.Anomalies) != len(saved.Anomalies) || fmt.Sprint(live.Cluster) != fmt.Sprint(saved.Cluster) {
			t.Errorf("%q: why gives\n%q\n%v\nand the bundle\n%q\n%v", subject, describe(live), live.Cluster, describe(saved), saved.Cluster)
		}
	}
}

func TestCollectRedacts(t *testing.T) {
	useCluster(t, "cluster")
	unpacked := func(args ...string) string {
		_, out, _ := invoke(t, "", append([]string{"collect", "ledger", "-o", "-"}, args...)...)
		archive, err := gzip.NewReader(strings.NewReader(out))
		if err != nil {
			t.Fatal(err)
		}
		var all bytes.Buffer
		for files := tar.NewReader(archive); ; {
			if _, err := files.Next(); err != nil {
				return all.String()
			}
			if _, err := io.Copy(&all, files); err != nil {
				t.Fatal(err)
			}
		}
	}
	if all := unpacked(); strings.Contains(all, ledgerPassword) || strings.Contains(all, "RestartPolicy") || !strings.Contains(all, "Access denied") {
		t.Errorf("the bundle holds:\n%s", all)
	}
	mustSay(t, unpacked("--no-redact"), ledgerPassword)
}
