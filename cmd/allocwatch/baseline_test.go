package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

func reportTextOf(t *testing.T, log string) string {
	return exits(t, 0, "analyze", saved(t, "old.log", log), "--rules", saved(t, "gear.yaml", gearRules), "--format=json", "--fail-on=never")
}

// baselinesOf returns the flag for a log, and that for its report. Their names do not tell which is which.
func baselinesOf(t *testing.T, log string) []string {
	return []string{"--baseline=" + saved(t, "before", log), "--baseline=" + saved(t, "before", reportTextOf(t, log))}
}

func templatesOf(r *report.Report) (templates []string) {
	for _, a := range r.Anomalies {
		templates = append(templates, a.Template)
	}
	slices.Sort(templates)
	return templates
}

func TestABaselineHidesKnownTemplates(t *testing.T) {
	var before string
	for _, text := range []string{"lid 4 rattles", "no word from cart", "no word from mail", "no word from shop", "login with password=first", "fan is loud", "bolt is loose"} {
		before += gearLine(0, "one", text)
	}
	now := gearLine(30, "two", "lid 7 rattles") + gearLine(30, "two", "lid 8 rattles") + gearLine(30, "two", "no word from bank") +
		gearLine(30, "two", "login with password=second") + gearLine(30, "two", "pipe drips") +
		strings.Repeat(gearLine(30, "two", "fan is loud"), 1000) + strings.Replace(gearLine(30, "two", "bolt is loose"), "WARN", "ERROR", 1)
	for _, flag := range baselinesOf(t, before+gearLine(1, "one", "gear is free")) {
		r := diagnoses(t, gearLine(29, "two", "gear is free")+now, 0, "", flag, "--since=2031-05-06 10:15")
		if got, want := templatesOf(r), []string{"client: bolt is loose", "client: fan is loud", "client: pipe drips"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		mustSay(t, strings.Join(r.Notes, " "), "4 kinds of unknown trouble with 5 records", "10 times as often: 1 kind")
	}
}

func TestABaselineHidesAnIncidentUnlessItIsWorseOrElsewhere(t *testing.T) {
	const replacement = "e07b4a92-61d3-4c5f-8a20-3f9c7d1e6b85"
	jam, oil := gearLine(0, "one", "gear is jammed"+ofJob("cart", cartID)), gearLine(0, "one", "oil is low")
	for _, flag := range baselinesOf(t, jam+oil+gearLine(0, "one", "gear hums")) {
		r := diagnoses(t, gearLine(9, "two", "gear is jammed"+ofJob("cart", replacement))+oil+gearLine(0, "two", "gear hums"), 0, "", flag)
		if want := []report.Muted{{Reason: "Also in the baseline", Findings: 3, Records: 3}}; !slices.Equal(r.Muted, want) {
			t.Errorf("muted = %+v", r.Muted)
		}
		mustSay(t, strings.Join(r.Notes, " "), "still open: gear-jammed, oil-low.")

		diagnoses(t, jam+gearLine(0, "one", "gear is jammed"+ofJob("checkout", checkoutID)), exitFindings, "gear-jammed active 1", flag)
		diagnoses(t, jam+gearLine(1, "one", "belt stopped"+ofJob("cart", cartID)), exitFindings, "gear-jammed active 1; belt-stopped active 1", flag)
		diagnoses(t, oil+oil+oil, exitFindings, "oil-low active 3", flag)
		diagnoses(t, gearLine(0, "two", "oil is low"), exitFindings, "oil-low unconfirmed 1", flag)
	}
	for _, flag := range baselinesOf(t, jam+gearLine(1, "one", "gear is free"+ofJob("cart", cartID))) {
		diagnoses(t, jam, exitFindings, "gear-jammed active 1", flag)
	}
}

func TestAReportIsABaselineHoweverItWasSaved(t *testing.T) {
	jam := gearLine(0, "one", "gear is jammed")
	text := reportTextOf(t, jam)
	var keys map[string]any
	if err := json.Unmarshal([]byte(text), &keys); err != nil {
		t.Fatal(err)
	}
	sorted, err := json.Marshal(keys)
	if err != nil {
		t.Fatal(err)
	}
	utf16 := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, form := range []string{
		string(sorted), utf16, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "Last week:\n```json\n" + text + "```\n", strings.ReplaceAll(text, " ", "\u00a0"),
	} {
		diagnoses(t, jam, 0, "", "--baseline", saved(t, "before", form))
	}
}

func TestABaselineThatCannotBeReadIsAnError(t *testing.T) {
	text := reportTextOf(t, gearLine(0, "one", "gear is jammed"))
	for says, path := range map[string]string{
		"cut.json: it starts as a JSON report": saved(t, "cut.json", text[:len(text)/2]),
		"later.json: the report has schema 2":  saved(t, "later.json", strings.Replace(text, `"schema": 1`, `"schema": 2`, 1)),
		"empty.json: the file is empty":        saved(t, "empty.json", ""),
		"no-such-file":                         "no-such-file",
	} {
		mustSay(t, exits(t, exitError, "analyze", meshLogs, "--baseline", path), "--baseline:", says)
	}
	mustSay(t, exits(t, exitError, "analyze", "--baseline", "-"), "standard input cannot be both")
}
