package main

import (
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestThePresentSettlesTheStatus(t *testing.T) {
	now := time.Date(2031, 3, 1, 12, 0, 0, 0, time.UTC)
	status := nomad.Status{Time: now, Unwell: map[string]bool{"sick-alloc": true, "sick-job": true, "sick-node": true}}
	for name, c := range map[string]struct {
		alloc, job, node, source string
		age                      time.Duration
		was, want                patterns.Status
	}{
		"old trouble of an allocation that is still down":  {alloc: "sick-alloc", age: time.Hour, was: patterns.Active, want: patterns.Active},
		"old trouble of an allocation that was replaced":   {alloc: "other", job: "sick-job", age: time.Hour, was: patterns.Active, want: patterns.Recovered},
		"new trouble that Nomad does not see":              {alloc: "other", age: time.Minute, was: patterns.Active, want: patterns.Active},
		"a node that is still down":                        {node: "sick-node", age: time.Hour, was: patterns.Active, want: patterns.Active},
		"a node that came back":                            {node: "other", age: time.Hour, was: patterns.Active, want: patterns.Recovered},
		"a wait that has lasted":                           {job: "sick-job", age: time.Minute, was: patterns.Unconfirmed, want: patterns.Active},
		"a wait that has just begun":                       {job: "sick-job", age: time.Second, was: patterns.Unconfirmed, want: patterns.Unconfirmed},
		"trouble in a log that the cluster never spoke of": {node: "other", source: "more/", age: time.Hour, was: patterns.Active, want: patterns.Active},
	} {
		f := patterns.Finding{
			Severity: patterns.Warning, Status: c.was, Jobs: []string{c.job}, Nodes: []string{c.node}, FirstSeen: now.Add(-c.age), LastSeen: now.Add(-c.age),
			Evidence: []patterns.Evidence{{Source: c.source + "bundle/a.json"}},
		}
		if c.alloc != "" {
			f.Allocs = []string{c.alloc}
		}
		r := &report.Report{Findings: []patterns.Finding{f}}
		if applyStatus(r, status, "bundle/", cleaner(false)); r.Findings[0].Status != c.want {
			t.Errorf("%s: got %s, want %s", name, r.Findings[0].Status, c.want)
		}
	}
}

func TestAWellJobIsNotBlamedForItsNode(t *testing.T) {
	now := time.Date(2031, 3, 1, 12, 0, 0, 0, time.UTC)
	check := func(status nomad.Status, allocs []string, wantFindings int) {
		t.Helper()
		r := &report.Report{Findings: []patterns.Finding{{Title: "Vault is sealed", Severity: patterns.Critical, Status: patterns.Active, LastSeen: now, Allocs: allocs}}}
		status.Time = now
		if applyStatus(r, status, "", cleaner(false)); len(r.Findings) != wantFindings || len(r.Cluster.Summary) != 1-wantFindings {
			t.Errorf("%+v: got %v and %q", status, r.Findings, r.Cluster.Summary)
		}
	}
	check(nomad.Status{Subject: "cart"}, nil, 0)
	check(nomad.Status{Subject: "cart"}, []string{"one-of-cart"}, 1)
	check(nomad.Status{Subject: "cart", Unwell: map[string]bool{"cart": true}}, nil, 1)
	check(nomad.Status{}, nil, 1)
}
