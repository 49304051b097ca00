package alerts

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

var epoch = time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC)

func at(seconds int) time.Time { return epoch.Add(time.Duration(seconds) * time.Second) }

// active is a warning that was seen once a second from first to last.
func active(rule string, first, last int) patterns.Finding {
	return patterns.Finding{
		Key: rule + "/web", Rule: rule, Severity: patterns.Warning, Status: patterns.Active,
		Count: int64(last - first + 1), FirstSeen: at(first), LastSeen: at(last),
	}
}

func symptom(f patterns.Finding, cause string) patterns.Finding {
	f.Symptomatic, f.CausedBy = true, cause
	return f
}

func with(f patterns.Finding, status patterns.Status, severity patterns.Severity) patterns.Finding {
	f.Status, f.Severity = status, severity
	return f
}

func over(f patterns.Finding) patterns.Finding { return with(f, patterns.Recovered, f.Severity) }

// timeline drives a Manager, and moves to a restored one after each step, as if the program had been killed.
type timeline struct {
	*testing.T
	manager *Manager
	saved   []byte
}

func newTimeline(t *testing.T) *timeline {
	return &timeline{T: t, manager: NewManager(Options{GroupWait: 10 * time.Second, ResolveWait: 30 * time.Second, Started: epoch})}
}

func (l *timeline) step(second int, want string, findings ...patterns.Finding) []Alert {
	l.Helper()
	out := l.manager.Update(at(second), findings)
	var got []string
	for _, a := range out {
		got = append(got, fmt.Sprint(a.State, " ", a.Rule))
	}
	if strings.Join(got, ", ") != want {
		l.Fatalf("at %d s: got %q, want %q", second, got, want)
	}
	if l.manager.Changed() {
		l.saved, _ = l.manager.Snapshot()
	}
	if l.saved != nil {
		l.manager = NewManager(l.manager.opts)
		if err := l.manager.Restore(l.saved); err != nil {
			l.Fatal(err)
		}
	}
	return out
}

func TestAnIncidentFiresOnceAndResolves(t *testing.T) {
	l := newTimeline(t)
	fired := l.step(0, "firing disk", active("disk", 0, 0))[0]
	l.step(5, "", active("disk", 0, 5))
	l.step(60, "", over(active("disk", 0, 8)))
	l.step(89, "", over(active("disk", 0, 8)))
	resolved := l.step(90, "resolved disk", over(active("disk", 0, 8)))[0]
	if resolved.ID != fired.ID || resolved.Count != 9 || resolved.Status != patterns.Recovered {
		t.Errorf("fired %+v, resolved %+v", fired, resolved)
	}
	l.step(200, "", over(active("disk", 0, 8)))
}

func TestOnlyActiveTroubleFires(t *testing.T) {
	newTimeline(t).step(0, "",
		with(active("noise", 0, 0), patterns.Active, patterns.Info),
		with(active("maybe", 0, 0), patterns.Unconfirmed, patterns.Critical),
		over(active("past", 0, 0)))
}

func TestASymptomWaitsForItsCause(t *testing.T) {
	l := newTimeline(t)
	l.step(0, "", symptom(active("exit", 0, 0), ""))
	a := l.step(4, "firing oom", active("oom", 4, 4), symptom(active("exit", 0, 0), "oom"))[0]
	if len(a.Symptoms) != 1 || a.Symptoms[0].Rule != "exit" {
		t.Errorf("symptoms: %+v", a.Symptoms)
	}
	l.step(20, "", active("oom", 4, 4), symptom(active("exit", 0, 0), "oom"))
	// The cause ages out of the list before its symptom does. That is no news.
	l.step(700, "", symptom(active("exit", 0, 0), ""))
	l.step(730, "resolved oom", symptom(active("exit", 0, 0), ""))
	l.step(760, "", symptom(active("exit", 0, 0), ""))
}

func TestAChainOfCausesWaitsOnce(t *testing.T) {
	l := newTimeline(t)
	chain := []patterns.Finding{symptom(active("hook", 6, 6), ""), symptom(active("exit", 0, 0), "hook")}
	l.step(0, "", symptom(active("exit", 0, 0), ""))
	l.step(6, "", chain...)
	l.step(7, "", chain...)
	l.step(10, "firing hook", chain...)
}

func TestALateCauseSupersedes(t *testing.T) {
	l := newTimeline(t)
	l.step(0, "", symptom(active("exit", 0, 0), ""))
	first := l.step(10, "firing exit", symptom(active("exit", 0, 0), ""))[0]
	out := l.step(40, "firing oom, resolved exit", active("oom", 40, 40), symptom(active("exit", 0, 40), "oom"))
	if out[1].ID != first.ID || out[1].SupersededBy != out[0].ID {
		t.Errorf("got %+v", out[1])
	}
	l.step(60, "", active("oom", 40, 40), symptom(active("exit", 0, 60), "oom"))
}

func TestSymptomsThatOutliveTheirCauseKeepItOpen(t *testing.T) {
	l := newTimeline(t)
	l.step(0, "firing leader", active("leader", 0, 0))
	for second := 100; second <= 300; second += 100 {
		l.step(second, "", over(active("leader", 0, 0)), symptom(active("rpc", 0, second), "leader"))
	}
}

func TestFlappingIsDamped(t *testing.T) {
	l := newTimeline(t)
	first := l.step(0, "firing check", active("check", 0, 0))[0]
	l.step(10, "", over(active("check", 0, 0)))
	l.step(30, "", active("check", 30, 30), over(active("check", 0, 0)))
	l.step(40, "", over(active("check", 30, 30)))
	l.step(70, "resolved check", over(active("check", 30, 30)))
	second := l.step(80, "firing check", active("check", 80, 80))[0]
	if first.ID == second.ID {
		t.Error("a resolved ID fired again")
	}
	l.step(90, "", over(active("check", 80, 80)))
	l.step(149, "", over(active("check", 80, 80)))
	l.step(150, "resolved check", over(active("check", 80, 80)))
}

func TestAnEpisodeThatComesBackGetsANewID(t *testing.T) {
	l := newTimeline(t)
	first := l.step(0, "firing check", active("check", 0, 0))[0]
	l.step(10, "")
	l.step(40, "resolved check")
	if again := l.step(50, "firing check", active("check", 0, 50))[0]; again.ID == first.ID {
		t.Error("a resolved ID fired again")
	}
}

func TestAWorseSymptomEscalates(t *testing.T) {
	l := newTimeline(t)
	first := l.step(0, "firing disk", active("disk", 0, 0))[0]
	worse := symptom(with(active("down", 5, 5), patterns.Active, patterns.Critical), "disk")
	a := l.step(5, "firing disk", active("disk", 0, 0), worse)[0]
	if a.ID != first.ID || a.Severity != patterns.Critical || !a.Escalated {
		t.Errorf("got %+v", a)
	}
	l.step(6, "", active("disk", 0, 0), over(worse))
}

func TestHistoryIsMarked(t *testing.T) {
	out := newTimeline(t).step(1, "firing old, firing new", active("old", -900, -800), active("new", -900, 1))
	if !out[0].Historical || out[1].Historical {
		t.Errorf("historical: %v, %v", out[0].Historical, out[1].Historical)
	}
}

func TestIDsDependOnTheLogsAndTheScope(t *testing.T) {
	fire := func(scope string, now int) Alert {
		return NewManager(Options{Scope: scope, PageURL: "http://a.example/"}).Update(at(now), []patterns.Finding{active("disk", 0, now)})[0]
	}
	if a := fire("a", 0); a.ID != fire("a", 50).ID || a.ID == fire("b", 0).ID || a.URL != "http://a.example/#disk%2Fweb" {
		t.Errorf("got %+v", a)
	}
}

func TestOldTroubleIsForgotten(t *testing.T) {
	l := newTimeline(t)
	l.step(0, "firing disk", active("disk", 0, 0))
	l.step(1, "")
	l.step(31, "resolved disk")
	l.step(4000, "")
	if len(l.manager.troubles) != 0 {
		t.Errorf("still known: %v", l.manager.troubles)
	}
}

func TestRestoreRefusesWhatItCannotRead(t *testing.T) {
	for _, snapshot := range []string{"", "{", `{"format":2}`} {
		if NewManager(Options{}).Restore([]byte(snapshot)) == nil || NewRates(RateOptions{}, epoch).Restore([]byte(snapshot)) == nil {
			t.Errorf("%q was accepted", snapshot)
		}
	}
}

func TestAnAlertFollowsItsTroubleToANewKey(t *testing.T) {
	l := newTimeline(t)
	unnamed := active("disk", 0, 0)
	unnamed.Key, unnamed.Allocs = "disk/", []string{"7c01"}
	fired := l.step(0, "firing disk", unnamed)[0]
	named, other := active("disk", 0, 3), active("disk", 2, 3)
	named.Allocs, other.Key, other.Allocs = []string{"7c01", "e5b9"}, "disk/api", []string{"40af"}
	if second := l.step(3, "firing disk", other, named)[0]; second.Key != other.Key {
		t.Errorf("fired for %s", second.Key)
	}
	l.step(60, "", other, over(named))
	if resolved := l.step(90, "resolved disk", other, over(named))[0]; resolved.ID != fired.ID {
		t.Errorf("resolved %s, fired %s", resolved.ID, fired.ID)
	}
}

func TestALineThatNamesNoAllocationPagesWithItsJob(t *testing.T) {
	echo, own := active("artifact", 0, 0), active("artifact", 0, 1)
	echo.Key, own.Allocs, own.Jobs = "artifact/", []string{"7c01"}, []string{"web"}
	l := newTimeline(t)
	if fired := l.step(0, "firing artifact", echo, own)[0]; fired.Key != own.Key {
		t.Errorf("fired for %s", fired.Key)
	}

	l = newTimeline(t)
	fired := l.step(0, "firing artifact", echo)[0]
	l.step(1, "", echo, own)
	l.step(60, "", echo, over(own))
	if resolved := l.step(90, "resolved artifact", echo, over(own))[0]; resolved.ID != fired.ID || len(resolved.Jobs) != 1 {
		t.Errorf("resolved %+v", resolved)
	}
}
