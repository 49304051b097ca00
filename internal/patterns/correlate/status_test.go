package correlate_test

import (
	"strings"
	"testing"
)

func TestADecisiveLineStaysActive(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")'`)
	b.expect("", "0s healthy")
	b.expect("jam active 1 @a", "0s jammed @a")
	b.expect("jam active 1 @a", "0s jammed @a; 9h healthy")
	b.expect("jam active 3 @b @a", "0s jammed @b; 1s jammed @a; 2s jammed @b")
	b.expect("jam active 1", "jammed")
}

func TestCountsSlideWithTheWindow(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', fire: count >= 3, within: 1m`)
	b.expect("jam unconfirmed 2", "0s jammed; 10s jammed")
	b.expect("jam active 3", "0s jammed; 30s jammed; 60s jammed")
	b.expect("jam unconfirmed 3", "0s jammed; 30s jammed; 61s jammed")
	b.expect("jam active 4", "0s jammed; 50s jammed; 70s jammed; 80s jammed")
	b.expect("jam unconfirmed 3 @a @b", "0s jammed @a; 1s jammed @b; 2s jammed @a")
	b.expect("jam active 3", "0s jammed; jammed; jammed")
	b.expect("jam recovered 2", "0s jammed; 10s jammed; 71s healthy")
	b.expect("jam active 3", "0s jammed; 1s jammed; 2s jammed; 10m healthy")
	b.expect("jam recovered 3", "0s jammed; 1s jammed; 2s jammed; 11m healthy")
}

func TestSuspectKeepsLesserTroubleOut(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', fire: count >= 3, suspect: count >= 2`,
		`id: leak, when: 'has("leaking")', fire: count >= 2, suspect: false`)
	b.expect("", "0s jammed; 1s leaking")
	b.expect("jam unconfirmed 2", "0s jammed; 1s jammed")
	b.expect("leak active 2", "0s leaking; 1s leaking")
}

func TestOrder(t *testing.T) {
	b := withRules(t, `id: jam, fire: 'before(opened, jammed)', suspect: false, within: 1m,
		signals: {opened: {when: 'has("opened")', context: true}, jammed: {when: 'has("jammed")'}}`)
	b.expect("jam active 1", "0s opened; 1s jammed")
	b.expect("jam active 1", "0s opened; 0s jammed")
	b.expect("", "0s jammed; 1s opened")
	b.expect("", "0s opened; 2m jammed")
	b.expect("", "opened; jammed")
	b.expect("", "0s opened @a; 1s jammed @b")
	// Time decides, and not the order of the files.
	b.expect("jam active 1 @a", "5s jammed @a", "0s opened @a")
	b.expect("", "5s opened @a", "0s jammed @a")
}

func TestDistinctValues(t *testing.T) {
	b := withRules(t, `id: jam, per: node, when: 'has("jammed")', capture: {peer: fields.peer}, within: 1m, suspect: false,
		fire: 'distinct(count, "peer") >= 2 || distinct(count, "alloc") >= 3'`)
	b.expect("", "0s jammed peer=x; 1s jammed peer=x; 2s jammed")
	b.expect("jam active 2", "0s jammed peer=x; 1s jammed peer=y")
	b.expect("", "0s jammed peer=x; 40s jammed; 80s jammed peer=y")
	b.expect("", "0s jammed @a; 1s jammed @b; 2s jammed @a")
	b.expect("jam active 3 @a @b @c", "0s jammed @a; 1s jammed @b; 2s jammed @c")
}

func TestAbsence(t *testing.T) {
	b := withRules(t, `id: stuck, fire: 'started >= 1 && absent(ready)', within: 2m,
		signals: {started: {when: 'has("started")', context: true}, ready: {when: 'has("ready")', context: true}}`)
	b.expect("stuck active 1 @a", "0s started @a; 2m healthy")
	b.expect("", "0s started @a; 119s healthy") // the end of the input is not absence
	b.expect("", "0s started @a; 1m ready @a; 5m healthy")
	b.expect("stuck active 1 @a", "0s started @a; 1m ready @b; 5m healthy")
	b.expect("stuck recovered 1 @a", "0s started @a; 3m ready @a")
	b.expect("", "started @a; 5m healthy; 9m healthy")
}

func TestAShareIsOutweighedByHealthyLines(t *testing.T) {
	b := withRules(t, `id: share, fire: 'failed >= 2 && failed * 2 >= total', suspect: false,
		signals: {total: {when: 'has("request")', context: true}, failed: {when: 'has("request failed")'}}`)
	b.expect("share active 2", "0s request done; 1s request failed; 2s request failed")
	b.expect("", strings.Repeat("0s request done;", 3)+"1s request failed; 2s request failed")
}

func TestFor(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', for: 30s`, `id: leak, when: 'has("leaking")', for: 30s, quiet: 5m`)
	b.expect("jam unconfirmed 2", "0s jammed; 29s jammed")
	b.expect("jam active 2", "0s jammed; 30s jammed")
	b.expect("jam unconfirmed 1", "0s jammed; 60s healthy")
	b.expect("jam recovered 1", "0s jammed; 61s healthy")
	b.expect("jam unconfirmed 2", "0s jammed; 2m jammed") // two short spells
	b.expect("jam unconfirmed 3", "jammed; jammed; jammed")
	b.expect("leak active 2", "0s leaking; 2m leaking")
	// Another log going on says nothing about this one.
	b.expect("jam unconfirmed 1", "0s jammed", "1h healthy")
}

func TestSilenceProvesNothingInAPaste(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', for: 30s`)
	b.options.SilenceCounts = false
	b.expect("jam unconfirmed 1", "0s jammed"+strings.Repeat("; 1h healthy", 28))
	b.expect("jam recovered 1", "0s jammed"+strings.Repeat("; 1h healthy", 29))
}

func TestClear(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', clear: [{when: 'has("freed")'}, {when: 'has("rebooted")', per: node}]`)
	b.expect("jam recovered 1 @a", "0s jammed @a; 1s freed @a")
	b.expect("jam active 1 @a", "0s freed @a; 1s jammed @a")
	b.expect("jam active 1 @a; jam recovered 1 @b", "0s jammed @a; 0s jammed @b; 1s freed @b")
	b.expect("jam active 2 @a", "0s jammed @a; 1s freed @a; 2s jammed @a")
	b.expect("jam recovered 2 @a @b", "0s jammed @a; 0s jammed @b; 1s rebooted")
	b.expect("jam active 1 @a ^one", "0s jammed @a ^one; 1s rebooted ^two")
	b.expect("jam recovered 1 @a", "1s freed @a", "0s jammed @a")
	b.expect("jam active 1 @a", "0s jammed and freed @a")
}

func TestStickyTroubleLastsUntilItClears(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', for: 1m, sticky: true, clear: {when: 'has("freed")'}`)
	b.expect("jam unconfirmed 1", "0s jammed; 59s healthy")
	b.expect("jam active 1", "0s jammed; 5h healthy")
	b.expect("jam recovered 1", "0s jammed; 5h freed")
}

func TestUnless(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', unless: {when: 'has("stopping")', per: node, within: 1m}`)
	b.expect("", "0s stopping; 60s jammed @a")
	b.expect("jam active 1 @a", "0s stopping; 61s jammed @a")
	b.expect("jam active 1 @a", "0s jammed @a; 1s stopping")
	b.expect("jam active 1 ^two", "0s stopping ^one; 1s jammed ^one; 1s jammed ^two")
}

func TestGiven(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', given: {when: 'has("connected")'}`)
	b.expect("", "0s jammed")
	b.expect("", "0s jammed; 1s connected")
	b.expect("jam active 1", "0s connected; 48h jammed")
	b.expect("", "0s connected @a; 1s jammed @b")

	// What its rule declines is still unknown trouble.
	anomalies := b.run("![ERROR] client: jammed").Report().Anomalies
	if len(anomalies) != 1 || anomalies[0].Template != "client: jammed" {
		t.Errorf("anomalies = %+v", anomalies)
	}
}

func TestByCountsAndClearsValuesApart(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', capture: {check: fields.check}, by: check, fire: count >= 2,
		clear: {when: 'has("freed")', capture: {check: fields.check}}`)
	b.expect("jam unconfirmed 2", "0s jammed check=x; 1s jammed check=y")
	b.expect("jam active 2", "0s jammed check=x; 1s jammed check=x; 2s freed check=y")
	b.expect("jam recovered 2", "0s jammed check=x; 1s jammed check=x; 2s freed check=x")
	b.expect("jam recovered 2", "0s jammed check=x; 1s jammed check=y; 2s freed")
}

func TestIncidentsRankByStatusThenSeverity(t *testing.T) {
	withRules(t,
		`id: noise, severity: info, when: 'has("noise")'`,
		`id: over, severity: critical, when: 'has("passing")', clear: {when: 'has("passed")'}`,
		`id: maybe, severity: critical, when: 'has("maybe")', for: 1m`,
		`id: mild, when: 'has("mildly")'`,
		`id: grave, severity: critical, when: 'has("grave")'`,
	).expect("grave active 1; mild active 1; maybe unconfirmed 1; over recovered 1; noise active 1",
		"0s noise; 1s passing; 2s passed; 3s maybe; 4s mildly; 5s grave")
}
