package report

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	cartAlloc   = "5f3c9a1e-7b42-4d08-a6c1-92e07d3b8f54"
	searchAlloc = "c81d27b0-3e65-49fa-8b17-60a4f9de2c33"
	mailAlloc   = "09ab64f2-d1c7-4e53-b2a8-7f35c0e1946d"
)

var start = time.Date(2026, 3, 9, 9, 12, 0, 0, time.UTC)

func after(seconds int) time.Time { return start.Add(time.Duration(seconds) * time.Second) }

func render(t testing.TB, format string, r *Report, o Options) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, format, r, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func healthyReport() *Report {
	return &Report{
		Stats: Stats{Files: 2, Bytes: 2_412_800, Lines: 18_204},
		Sources: []Source{
			{Name: "nomad.log", Format: "hclog", Node: "worker-1", Lines: 12_004, Bytes: 1_700_000, First: after(-600), Last: after(600), Level: "debug"},
			{Name: "consul.log", Format: "hclog", Node: "worker-1", Lines: 6_200, Bytes: 712_800, First: after(-590), Last: after(598), Level: "info"},
		},
	}
}

// brokenReport has something in every part of a report.
func brokenReport() *Report {
	r := healthyReport()
	sidecars := []patterns.Allocation{
		{ID: cartAlloc, Job: "shop", Group: "cart", Task: "connect-proxy-cart", Node: "worker-1", FirstSeen: after(2), LastSeen: after(420)},
		{ID: searchAlloc, Namespace: "web", Job: "search", Group: "api", Node: "worker-1", FirstSeen: after(95), LastSeen: after(410)},
	}
	r.Findings = []patterns.Finding{{
		Key: "plaintext/worker-1", Rule: "plaintext-to-tls", Title: "Envoy speaks plaintext to Consul's TLS gRPC port",
		Severity: patterns.Critical, Status: patterns.Active, Count: 48, FirstSeen: after(0), LastSeen: after(421),
		Cause:      "Consul's gRPC port expects TLS, and the sidecars on this node connect without it, so they never get their configuration.",
		Fix:        "Set `grpc_ca_file` in the `consul` block of the Nomad client, restart it, and run `nomad alloc restart -task connect-proxy-cart 5f3c9a1e`.",
		References: []string{"https://docs.example.com/nomad/consul#grpc_ca_file"},
		Nodes:      []string{"worker-1"},
		Collect:    "nomad alloc logs -stderr 5f3c9a1e connect-proxy-cart",
		Evidence: []patterns.Evidence{{
			Source: "consul.log", Line: 212, Time: after(0), Node: "worker-1",
			Text:   `2026-03-09T09:12:00.114Z [WARN]  agent: grpc: Server.Serve failed to complete security handshake from "10.20.0.11:51234": tls: first record does not look like a TLS handshake`,
			Before: []string{"2026-03-09T09:11:59.802Z [INFO]  agent: Synced service: service=cart"},
			After:  []string{"2026-03-09T09:12:01.377Z [INFO]  agent: Synced check: check=cart-alive"},
		}},
	}, {
		Key: "stream/shop", Rule: "xds-stream-closed", Title: "The sidecar's configuration stream keeps closing", CausedBy: "plaintext-to-tls",
		Severity: patterns.Warning, Status: patterns.Active, Count: 31, FirstSeen: after(2), LastSeen: after(420),
		Cause: "Envoy cannot hold its stream to Consul open.", Fix: "Read the Consul agent's log.",
		Allocs: []string{cartAlloc, searchAlloc}, Allocations: sidecars, Nodes: []string{"worker-1"}, Jobs: []string{"shop", "search"},
		Evidence: []patterns.Evidence{{
			Source: "alloc/" + cartAlloc + "/alloc/logs/connect-proxy-cart.stderr.0", Line: 40, Alloc: cartAlloc, Time: after(2),
			Text: "[2026-03-09 09:12:02.007][1][warning][config] gRPC config stream closed: 14, connection termination",
		}},
	}, {
		Key: "exit/mailer", Rule: "task-exited", Title: "Task send exits with code 1",
		Severity: patterns.Warning, Status: patterns.Unconfirmed, Count: 2, FirstSeen: after(500), LastSeen: after(530),
		Cause: "The task's own process ended.", Fix: "Read its output:\n  nomad alloc logs -stderr 09ab64f2 send",
		Allocs: []string{mailAlloc}, Nodes: []string{"worker-2"}, Jobs: []string{"mailer"},
		Allocations: []patterns.Allocation{{ID: mailAlloc, Job: "mailer", Group: "send", Task: "send", Node: "worker-2", FirstSeen: after(500), LastSeen: after(530)}},
		Evidence: []patterns.Evidence{
			{Source: "nomad.log", Line: 9120, Text: `2026-03-09T09:20:20.000Z [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=` + mailAlloc + ` task=send type=Terminated msg="Exit Code: 1"`},
			{Source: "send.stderr.0", Line: 7, Text: "loading settings", Stderr: true},
			{Source: "send.stderr.0", Line: 8, Text: "fatal: SMTP_HOST is not set", Stderr: true},
		},
	}, {
		Key: "leader", Rule: "no-leader", Title: "The servers have no leader", Severity: patterns.Critical, Status: patterns.Recovered,
		Count: 5, FirstSeen: after(-400), LastSeen: after(-380), Cause: "An election was under way.", Fix: "Check the servers.", Nodes: []string{"worker-2"},
		Evidence: []patterns.Evidence{{Source: "nomad.log", Line: 801, Text: "[ERROR] client.rpc: No cluster leader"}},
	}, {
		Key: "noise", Rule: "fingerprint-noise", Title: "A cloud fingerprint found no metadata service", Severity: patterns.Info, Status: patterns.Active,
		Count: 1, Cause: "The node is not in that cloud.", Fix: "Nothing.",
	}}
	r.Anomalies = []patterns.Anomaly{{
		Template: "client.gc: sweep of <*> took too long", Level: "warn", Count: 3, Near: "plaintext-to-tls", FirstSeen: after(10), LastSeen: after(70),
		Evidence: []patterns.Evidence{{Source: "nomad.log", Line: 6001, Text: "[WARN]  client.gc: sweep of 14 took too long"}},
	}}
	r.Notes = []string{"nomad.log: the monitor dropped 12 lines."}
	r.Muted = []Muted{{Reason: "the batch queue is being rebuilt", Findings: 1, Records: 9}}
	r.Skipped = []ingest.Skip{{Source: "old.tar.gz", Reason: "the archive ends early", Failed: true}, {Source: "core", Reason: "binary"}}
	r.ActivityStep = 10
	for s := -400; s < 540; s += 10 {
		switch {
		case s <= -380 || s >= 500:
			r.Activity = append(r.Activity, Activity{Time: after(s), Errors: 2})
		case s >= 0 && s <= 420:
			r.Activity = append(r.Activity, Activity{Time: after(s), Warnings: int64(3 + s/10%4 + s/100), Errors: int64(s / 10 % 3)})
		}
	}
	return r
}

// largeReport spreads the first incident over many allocations.
func largeReport(allocs int) *Report {
	r := brokenReport()
	root, symptom := &r.Findings[0], &r.Findings[1]
	for i := range allocs {
		a := patterns.Allocation{
			ID: fmt.Sprintf("%08x-1111-4222-8333-%012d", uint32(i+1)*2654435761, i), Job: fmt.Sprintf("service-%02d", i%40), Group: "app",
			Task: "connect-proxy-app", Node: fmt.Sprintf("pool-%03d", i%200), FirstSeen: after(3 + i%200 + i/200), LastSeen: after(420 - i%37),
		}
		symptom.Allocs, symptom.Allocations = append(symptom.Allocs, a.ID), append(symptom.Allocations, a)
		if i < 200 {
			root.Nodes, symptom.Nodes = append(root.Nodes, a.Node), append(symptom.Nodes, a.Node)
		}
		if i < 40 {
			symptom.Jobs = append(symptom.Jobs, a.Job)
		}
	}
	return r
}

// manyJobsReport has the same incident in each of n jobs.
func manyJobsReport(n int) *Report {
	r := healthyReport()
	for i := range n {
		f, job := brokenReport().Findings[2], fmt.Sprint("shop-", i)
		id := fmt.Sprintf("%08x-1111-4222-8333-000000000000", i)
		f.Key, f.Jobs, f.Allocs, f.Allocations = job, []string{job}, []string{id}, []patterns.Allocation{{ID: id, Job: job}}
		r.Findings = append(r.Findings, f)
	}
	return r
}

func storyReport() *Report {
	r := healthyReport()
	f := brokenReport().Findings[2]
	r.Findings = []patterns.Finding{f}
	r.Cluster = &Cluster{Time: after(600), Summary: []string{"Allocation 09ab64f2 has the status failed."}, Unhealthy: true,
		Gaps: []ingest.Skip{{Source: "logs on node worker-3", Reason: "the node is down"}}}
	moment := func(second int, line int64, brief, rule string) Moment {
		return Moment{Time: after(second), Source: "logs/nomad.log", Line: line, Task: "send", Text: "as logged: " + brief, Brief: brief, Rule: rule}
	}
	r.Story = &Story{Allocation: f.Allocations[0], Moments: []Moment{
		moment(0, 7, "Started: Task started by client", ""), moment(5, 12, "Terminated: Exit Code: 1", f.Rule), moment(9, 140, "Terminated: Exit Code: 1", f.Rule),
		{Source: "logs/send.stderr.0", Line: 4, Task: "send", Text: "SMTP_HOST is not set", Brief: "SMTP_HOST is not set"},
	}}
	return r
}

// reportOf puts the same text in every field that a log can reach.
func reportOf(s string) *Report {
	evidence := []patterns.Evidence{{Source: s, Line: 1, Text: s, Alloc: s, Node: s, Before: []string{s}, After: []string{s}}, {Source: s, Text: s, Stderr: true}}
	f := patterns.Finding{
		Key: s, Rule: s, Title: s, Severity: patterns.Critical, Status: patterns.Active, Cause: s, Fix: s, References: []string{s},
		Allocs: []string{s}, Nodes: []string{s}, Count: 1, FirstSeen: after(0), LastSeen: after(9), Evidence: evidence, Cluster: s,
		Jobs: []string{s}, Tasks: []string{s}, Captures: map[string]string{"value": s}, Collect: s,
		Allocations: []patterns.Allocation{{ID: s, Namespace: s, Job: s, Group: s, Task: s, Node: s, Previous: s}},
	}
	symptom, recovered := f, f
	symptom.CausedBy, recovered.Status = "root", patterns.Recovered
	return &Report{
		Stats: Stats{Files: 1, Lines: 1}, Findings: []patterns.Finding{f, symptom, recovered},
		Anomalies: []patterns.Anomaly{{Template: s, Level: s, Count: 1, Evidence: evidence, Allocs: []string{s}, Nodes: []string{s}, Near: s}},
		Skipped:   []ingest.Skip{{Source: s, Reason: s}}, Sources: []Source{{Name: s, Format: s, Node: s, Level: s}},
		Notes: []string{s}, Muted: []Muted{{Reason: s}},
		Cluster: &Cluster{Summary: []string{s}, Gaps: []ingest.Skip{{Source: s, Reason: s}}},
		Story:   &Story{Allocation: f.Allocations[0], Moments: []Moment{{Time: after(0), Source: s, Level: s, Task: s, Text: s, Brief: s, Rule: s}}},
	}
}

// awkward is log text that means something to a terminal, to Markdown or to a browser.
var awkward = []string{
	"</script><script>window.ran=1</script><img src=x onerror=window.ran=1><!--",
	"</pre></noscript></summary></details><marquee>{{script}} &lt;",
	"[a](https://example.com) ![b](https://example.com/b.png) **bold** _it_ ~~gone~~ <https://example.org> www.example.net",
	"one ` two `` three\n```\n# heading\n````\n<marquee>",
	"`a`@team`b` #12 | cell \\| cell \\",
	"1. item\n- item\n> quote\n---\n===\n    code\n[x]: /y",
	"javascript:window.ran=1",
	"\x1b]0;title\x07\x1b[2J\x1b[31mred\x1b[0m\r\x08\x00\x7f\u009b\u202eabc\u2066\u2028\xff\xc3",
	"日本語のログ行、とても長い行。日本語のログ行、とても長い行。日本語のログ行、とても長い行。 👩‍👩‍👧 é",
	"",
}
