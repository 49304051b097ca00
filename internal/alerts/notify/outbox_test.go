package notify

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func firing(id string) alerts.Alert {
	return alerts.Alert{Self: true, ID: id, State: alerts.Firing, FiredAt: time.Now(), Finding: patterns.Finding{
		Rule: "disk-full", Title: "The disk is full", Severity: patterns.Warning, Cause: "No room.", Fix: "Make room.",
		Count: 3, Jobs: []string{"shop"}, Nodes: []string{"worker-2"}, Evidence: []patterns.Evidence{{Text: "no space left on device"}},
	}}
}

func resolved(a alerts.Alert) alerts.Alert {
	a.State, a.ResolvedAt = alerts.Resolved, time.Now()
	return a
}

type fakeSink struct {
	mu    sync.Mutex
	err   error
	tries int
	got   []string
}

func (s *fakeSink) Send(_ context.Context, a *alerts.Alert) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tries++; s.err == nil {
		s.got = append(s.got, fmt.Sprint(a.State, " ", a.ID))
	}
	return s.err
}

func (s *fakeSink) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = err
}

func (s *fakeSink) expect(t *testing.T, want string) {
	t.Helper()
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := strings.Join(s.got, ", "); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func running(t *testing.T, targets ...Target) *Outbox {
	o := NewOutbox(targets, func(string, error) {})
	done := make(chan struct{})
	go func() { defer close(done); o.Run(t.Context()) }()
	t.Cleanup(func() { <-done })
	return o
}

func send(o *Outbox, list ...alerts.Alert) {
	o.Add(list)
	o.Release(list)
}

func TestADeadSinkBlocksNoOtherAndCatchesUpInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		good, dead := &fakeSink{}, &fakeSink{err: errors.New("refused")}
		o := running(t, Target{Name: "dead", Sink: dead}, Target{Name: "good", Sink: good})
		send(o, firing("a"), firing("b"), resolved(firing("a")))
		good.expect(t, "firing a, firing b, resolved a")
		time.Sleep(time.Hour)
		if s := o.Status()[0]; s.Queued != 3 || s.Error != "refused" || s.Failed > 250 {
			t.Errorf("status %+v", s)
		}
		dead.fail(nil)
		time.Sleep(longestRetry)
		dead.expect(t, "firing a, firing b, resolved a")
	})
}

func TestNothingIsSentBeforeRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := &fakeSink{}, &fakeSink{}
		o := running(t, Target{Name: "hook", Sink: first})
		o.Add([]alerts.Alert{firing("a")})
		snapshot, _ := o.Snapshot()
		first.expect(t, "")

		next := running(t, Target{Name: "hook", Sink: second})
		if err := next.Restore(snapshot); err != nil {
			t.Fatal(err)
		}
		send(next, firing("a"), resolved(firing("a")), resolved(firing("never fired")))
		second.expect(t, "firing a, resolved a")
	})
}

func TestARefusedAlertDoesNotBlockTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sink := &fakeSink{err: &Failure{Reason: "bad", Permanent: true}}
		o := running(t, Target{Name: "hook", Sink: sink})
		send(o, firing("a"))
		sink.expect(t, "")
		sink.fail(nil)
		send(o, firing("b"))
		sink.expect(t, "firing b")
		if s := o.Status()[0]; s.Rejected != 1 || s.Delivered != 1 {
			t.Errorf("status %+v", s)
		}
	})
}

func TestRetryAfterIsHonoured(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sink := &fakeSink{err: &Failure{Reason: "slow down", RetryAfter: time.Minute}}
		send(running(t, Target{Name: "chat", Sink: sink}), firing("a"))
		sink.expect(t, "")
		sink.fail(nil)
		time.Sleep(59 * time.Second)
		sink.expect(t, "")
		time.Sleep(2 * time.Second)
		sink.expect(t, "firing a")
	})
}

func TestAFullQueueDropsItsOldestAndCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sink := &fakeSink{}
		o := running(t, Target{Name: "hook", Sink: sink, Capacity: 2})
		send(o, firing("a"), firing("b"), firing("c"))
		sink.expect(t, "firing b, firing c")
		if s := o.Status()[0]; s.Dropped != 1 {
			t.Errorf("status %+v", s)
		}
	})
}

func TestAQueueFollowsItsNameToANewAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		right, added := &fakeSink{}, &fakeSink{}
		o := running(t, Target{Name: "hook", Sink: &fakeSink{err: errors.New("no such host")}})
		send(o, firing("a"))
		time.Sleep(time.Hour)
		o.SetTargets([]Target{{Name: "hook", Sink: right}, {Name: "new", Sink: added}})
		send(o, firing("a"))
		time.Sleep(longestRetry)
		right.expect(t, "firing a")
		added.expect(t, "firing a")
	})
}

func TestRoutes(t *testing.T) {
	check := func(r Route, want bool, jobs ...string) {
		t.Helper()
		a := firing("a")
		a.Jobs, a.Historical = jobs, true
		if got := r.selects(&a); got != want {
			t.Errorf("got %v", got)
		}
	}
	check(Route{}, true)
	check(Route{Severity: patterns.Critical}, false)
	check(Route{Rules: []string{"disk-*"}}, true)
	check(Route{Rules: []string{"raft-*"}}, false)
	check(Route{ExceptRules: []string{"disk-full"}}, false)
	check(Route{Jobs: []string{"shop"}}, false)
	check(Route{Jobs: []string{"backup"}}, true, "backup/periodic-1700000000")
	check(Route{ExceptJobs: []string{"dev-*"}}, false, "dev-a", "dev-b")
	check(Route{ExceptJobs: []string{"dev-*"}}, true, "dev-a", "shop")
	check(Route{SkipHistorical: true}, false)
}
