package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

// gearRules are for words that no built-in rule knows.
const gearRules = `id: gear-jammed
title: The gear is jammed
severity: critical
when: has("gear is jammed")
clear: {when: 'has("gear is free")'}
explains: [belt-stopped]
cause: It is.
fix: Free it.
---
{id: belt-stopped, title: The belt stopped, severity: warning, when: 'has("belt stopped")', cause: It did., fix: Start it.}
---
{id: oil-low, title: Oil is low, severity: warning, per: node, when: 'has("oil is low")', fire: count >= 3, cause: It is., fix: Add some.}
---
{id: gear-hum, title: The gear hums, severity: info, when: 'has("gear hums")', cause: It does., fix: Nothing.}
`

// gearLine is a line of a node's journal, some minutes after 10:00 UTC.
func gearLine(minute int, node, text string) string {
	return fmt.Sprintf("2031-05-06T10:%02d:00+0000 %s nomad[7]: [WARN]  client: %s\n", minute, node, text)
}

func ofJob(job, alloc string) string { return ": alloc_id=" + alloc + " job_id=" + job }

func verdictsOf(r *report.Report) string {
	var verdicts []string
	for _, f := range r.Findings {
		verdicts = append(verdicts, fmt.Sprintf("%s %s %d", f.Rule, f.Status, f.Count))
	}
	return strings.Join(verdicts, "; ")
}

// diagnoses checks what analyze makes of a log with the gear rules.
func diagnoses(t *testing.T, log string, code int, want string, flags ...string) *report.Report {
	t.Helper()
	r := reportFrom(t, code, append([]string{"analyze", saved(t, "nomad.log", log), "--rules", saved(t, "gear.yaml", gearRules)}, flags...)...)
	if got := verdictsOf(r); got != want {
		t.Errorf("%q: got %q, want %q", flags, got, want)
	}
	return r
}

func TestExitCodeFollowsStatusAndSeverity(t *testing.T) {
	jam, oil, hum := gearLine(0, "one", "gear is jammed"), gearLine(0, "one", "oil is low"), gearLine(0, "one", "gear hums")
	diagnoses(t, jam, exitFindings, "gear-jammed active 1")
	diagnoses(t, jam, exitFindings, "gear-jammed active 1", "--fail-on=critical")
	diagnoses(t, jam, 0, "gear-jammed active 1", "--fail-on=never")
	diagnoses(t, jam+gearLine(1, "one", "gear is free"), 0, "gear-jammed recovered 1")
	diagnoses(t, oil, exitFindings, "oil-low unconfirmed 1")
	diagnoses(t, oil, 0, "oil-low unconfirmed 1", "--fail-on=critical")
	diagnoses(t, hum, 0, "gear-hum active 1")
	diagnoses(t, hum, exitFindings, "gear-hum active 1", "--fail-on=info")
	if r := diagnoses(t, gearLine(0, "one", "the lid rattles"), 0, ""); len(r.Anomalies) != 1 {
		t.Errorf("anomalies = %+v", r.Anomalies)
	}
}

func TestAHealthyLogSaysWhatWasRead(t *testing.T) {
	log := saved(t, "nomad.log", "2031-05-06T10:00:00.000Z [INFO]  client: node registration complete\n")
	mustSay(t, exits(t, 0, "analyze", log), "No known failure found", "Read 1 line", "nomad.log")
}

func TestARuleReplacesTheBuiltInOneOfItsID(t *testing.T) {
	const id = "connect-envoy-plaintext-to-tls"
	if roots := openRoots(reportFrom(t, exitFindings, "analyze", meshLogs)); !slices.Equal(roots, []string{id}) {
		t.Fatalf("roots = %v", roots)
	}
	mine := saved(t, "mine.yml", strings.Replace(exits(t, 0, "rules", "show", id), "\ntitle: ", "\ntitle: Mine\n# ", 1))
	r := reportFrom(t, exitFindings, "analyze", meshLogs, "--rules", filepath.Dir(mine))
	if !slices.Equal(openRoots(r), []string{id}) || r.Findings[0].Title != "Mine" {
		t.Errorf("roots = %v, title = %q", openRoots(r), r.Findings[0].Title)
	}
	mustSay(t, exits(t, exitError, "analyze", meshLogs, "--rules", saved(t, "bad.yaml", "id: a\ntitel: b")), `bad.yaml:2:1: rule a: unknown key "titel"`)
}

func TestZoneAndTimeRange(t *testing.T) {
	const zoneless = "2031/05/06 10:00:00 [ERR] client: gear is jammed\n"
	for zone, want := range map[string]string{"UTC": "10:00", "Europe/Berlin": "08:00", "-05:30": "15:30"} {
		r := diagnoses(t, zoneless, exitFindings, "gear-jammed active 1", "--tz="+zone)
		if got := r.Findings[0].FirstSeen.UTC().Format("15:04"); got != want {
			t.Errorf("--tz %s: first seen at %s, want %s", zone, got, want)
		}
	}
	log := gearLine(0, "one", "gear is jammed") + gearLine(10, "one", "gear is jammed") + gearLine(20, "one", "gear is jammed")
	diagnoses(t, log, exitFindings, "gear-jammed active 2", "--since=2031-05-06 10:10")
	diagnoses(t, log, exitFindings, "gear-jammed active 1", "--since=2031-05-06T10:05:00Z", "--until=2031-05-06T10:15:00Z")
	diagnoses(t, log, exitFindings, "gear-jammed active 1", "--until=2031-05-06 12:05", "--tz=+02:00")
	for _, flag := range []string{"--since=2031-05-07", "--until=2031-05-05"} {
		if r := diagnoses(t, log, 0, "", flag); len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "No log reaches") {
			t.Errorf("%s: notes %q", flag, r.Notes)
		}
	}
}

func TestAnalyzeReadsStandardInput(t *testing.T) {
	rules := "--rules=" + saved(t, "gear.yaml", gearRules)
	for _, args := range [][]string{{"analyze", rules, "-"}, {"analyze", rules}} {
		if code, out, errs := invoke(t, gearLine(0, "one", "gear is jammed"), args...); code != exitFindings || errs != "" {
			t.Errorf("%q: exit code %d: %s", args, code, errs)
		} else {
			mustSay(t, out, "The gear is jammed", "Free it.")
		}
	}
	mustOmit(t, exits(t, exitError, "analyze", "-"), "No known failure")
}

func TestInputThatIsNotReadNeverPassesForHealthy(t *testing.T) {
	bad := map[string]int{ // the exit code beside a good file
		filepath.Join(t.TempDir(), "missing.log"):                                       exitError,
		saved(t, "cut.log.gz", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\xff\xff"):      exitError,
		saved(t, "empty.log", ""):                                                       exitFindings,
		saved(t, "core", "\x7fELF"+strings.Repeat("\x02\x01\x00\x00\x00\x03\xfe", 200)): exitFindings,
	}
	if locked := saved(t, "locked.log", "text\n"); os.Chmod(locked, 0) == nil && os.Geteuid() > 0 {
		bad[locked] = exitError
	}
	for path, code := range bad {
		exit, out, errs := invoke(t, "", "analyze", path)
		if exit != exitError || !strings.Contains(errs, path) {
			t.Errorf("%s: exit code %d, error %q", path, exit, errs)
		}
		mustSay(t, out, "Nothing was read")
		r := diagnoses(t, gearLine(0, "one", "gear is jammed"), code, "gear-jammed active 1", path)
		if len(r.Skipped) != 1 || r.Skipped[0].Source != path || r.Skipped[0].Reason == "" {
			t.Errorf("%s: skipped = %+v", path, r.Skipped)
		}
	}
	exits(t, exitError, "analyze", t.TempDir())
}

func TestSecretsAndControlCharactersStayOutOfEveryFormat(t *testing.T) {
	const token, password = "9d2f6c1b-3a70-4e58-b4c9-0e7a5d81f263", "opensesame"
	tail := "\x1b]0;owned\x07: alloc_id=" + cartID + " token=" + token + ` error="get https://ci:` + password + `@files.example/a"`
	args := []string{
		"analyze", "-v", "--rules", saved(t, "gear.yaml", gearRules),
		saved(t, "nomad.log", gearLine(0, "one", "gear is jammed"+tail)+gearLine(1, "one", "the lid rattles with password="+password+" "+tail)),
	}
	for _, format := range report.Formats() {
		out := exits(t, exitFindings, append(args, "--format", format)...)
		mustSay(t, out, cartID, "the lid rattles")
		mustOmit(t, out, token, password, "\x1b", "\x07")
	}
	out := exits(t, exitFindings, append(args, "--no-redact")...)
	mustSay(t, out, token, password)
	mustOmit(t, out, "\x1b", "\x07")
}

func TestTuningInTheConfig(t *testing.T) {
	tuned := func(tuning string) string { return "--config=" + saved(t, "config.yaml", "tuning: [{"+tuning+"}]") }
	jam := gearLine(0, "one", "gear is jammed")
	if r := diagnoses(t, jam, 0, "", tuned("rule: gear-*, disable: true")); len(r.Anomalies) != 1 {
		t.Errorf("a disabled rule's record should be unknown trouble: %+v", r.Anomalies)
	}
	diagnoses(t, jam, 0, "gear-jammed active 1", tuned("rule: gear-jammed, severity: info"))
	diagnoses(t, jam, 0, "", tuned("rule: gear-jammed, fire: count >= 2"))
	diagnoses(t, jam+gearLine(9, "one", "gear is jammed"), 0, "", tuned("rule: gear-jammed, fire: count >= 2"))
	diagnoses(t, jam+gearLine(9, "one", "gear is jammed"), exitFindings, "gear-jammed active 2", tuned("rule: gear-jammed, fire: count >= 2, within: 10m"))
	diagnoses(t, jam, exitFindings, "gear-jammed unconfirmed 1", tuned("rule: gear-jammed, for: 1m"))
}

func TestMutes(t *testing.T) {
	mute := func(keys string) string {
		return "--config=" + saved(t, "config.yaml", "mutes: [{reason: Being rebuilt, "+keys+"}]")
	}
	cart, checkout := ofJob("cart", cartID), ofJob("checkout", checkoutID)
	log := gearLine(0, "one", "gear is jammed"+cart) + strings.Repeat(gearLine(1, "one", "belt stopped"+cart), 2) +
		gearLine(1, "one", "the lid rattles"+cart) + gearLine(2, "two", "belt stopped"+checkout)
	const all, other = "gear-jammed active 1; belt-stopped active 2; belt-stopped active 1", "belt-stopped active 1"
	for keys, anomalies := range map[string]int{"job: cart": 0, "node: on*, until: 2261-01-01": 0, "rule: gear-jammed": 1} {
		r := diagnoses(t, log, exitFindings, other, mute(keys))
		if want := []report.Muted{{Reason: "Being rebuilt", Findings: 2, Records: int64(4 - anomalies)}}; !slices.Equal(r.Muted, want) || len(r.Anomalies) != anomalies {
			t.Errorf("%s: muted = %+v, anomalies = %+v", keys, r.Muted, r.Anomalies)
		}
	}
	diagnoses(t, log, 0, "", mute("job: c*"))
	diagnoses(t, log, exitFindings, all, mute("job: cart, node: two"))
	r := diagnoses(t, log, exitFindings, all, mute("job: cart, until: 2020-01-31"))
	mustSay(t, strings.Join(r.Notes, " "), `"Being rebuilt" expired on 2020-01-31`)
	mustSay(t, exits(t, exitError, "analyze", meshLogs, mute("rule: tls-cert-expird")), `did you mean "tls-cert-expired"?`)
}

func TestAReportBesideItsLogsIsNoLog(t *testing.T) {
	log := saved(t, "nomad.log", gearLine(0, "one", "gear is jammed"+ofJob("cart", cartID)))
	folder, rules := filepath.Dir(log), "--rules="+saved(t, "gear.yaml", gearRules)
	for _, format := range report.Formats() {
		exits(t, exitFindings, "analyze", log, rules, "--format", format, "-o", filepath.Join(folder, "report-"+format))
		exits(t, exitFindings, "timeline", cartID, log, rules, "--format", format, "-o", filepath.Join(folder, "timeline-"+format))
	}
	r := reportFrom(t, exitFindings, "analyze", folder, rules)
	if got := verdictsOf(r); got != "gear-jammed active 1" || r.Stats.Files != 1 || len(r.Skipped) != 2*len(report.Formats()) {
		t.Errorf("got %q from %+v", got, r.Sources)
	}
}

func TestAReportNeverOverwritesItsLog(t *testing.T) {
	line := gearLine(0, "one", "gear is jammed")
	log := saved(t, "nomad.log", line)
	mustSay(t, exits(t, exitError, "analyze", log, "-o", log), "would overwrite")
	if text, _ := os.ReadFile(log); string(text) != line {
		t.Errorf("the log is now %q", text)
	}
}
