package nomad

import (
	"testing"
	"time"
)

func TestARequestedRestartIsNoTrouble(t *testing.T) {
	now := time.Date(2031, 3, 1, 12, 0, 0, 0, time.UTC)
	check := func(delay string, age time.Duration, want condition) {
		t.Helper()
		task := taskState{State: "running", Restarts: 1, LastRestart: now.Add(-age), Events: []taskEvent{{"Task restarting in " + delay}, {"Task started by client"}}}
		a := alloc{ID: "a", ClientStatus: "running", DesiredStatus: "run", TaskStates: map[string]taskState{"app": task}}
		allocs := rank([]object[alloc]{{fields: a}}, now)
		s := search{Evidence: &Evidence{Status: Status{Time: now}}, checks: []check{{AllocID: "a", Output: "connection refused"}}}
		if s.applyChecks(allocs); allocs[0].condition != want || (len(s.checks) > 0) != (want == unwell) {
			t.Errorf("%s after a restart in %s: condition %d with %d checks, want %d", age, delay, allocs[0].condition, len(s.checks), want)
		}
	}
	check("0s", 2*time.Second, well)
	check("0s", time.Minute, unwell) // its check has had the time to pass
	check("16.2s", 2*time.Second, unwell)
}

func TestACheckThatHasNotRunYetDoesNotFail(t *testing.T) {
	for healthy, want := range map[bool]int{true: 0, false: 1} {
		a := alloc{ID: "a", ClientStatus: "running", DesiredStatus: "run", DeploymentStatus: &struct{ Healthy *bool }{&healthy}}
		s := search{Evidence: &Evidence{Status: Status{Time: time.Unix(1e9, 0)}}, checks: []check{{AllocID: "a", Status: "critical"}}}
		if s.applyChecks(rank([]object[alloc]{{fields: a}}, s.Time)); len(s.checks) != want {
			t.Errorf("healthy = %v: %d checks fail, want %d", healthy, len(s.checks), want)
		}
	}
}
