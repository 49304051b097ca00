// Package notify delivers alerts. Receivers go down, throttle and refuse, each in its own way, so every
// sink has a queue of its own: it is tried in order until it takes the alert, and holds up no other.
package notify

import (
	"context"
	"path"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Sink is somewhere that alerts go. An Outbox calls it from one goroutine, but several may share it.
type Sink interface {
	// Send tries once, and does not change the alert. Its error holds no secret.
	// An error is retried unless it is a *Failure that says otherwise.
	Send(ctx context.Context, alert *alerts.Alert) error
}

// Resender is a Sink that forgets alerts unless it hears of them again.
type Resender interface {
	Sink
	// ResendEvery is the time between calls of Resend.
	ResendEvery() time.Duration
	// Resend is given the alerts that are firing or were resolved a short while ago.
	Resend(ctx context.Context, current []alerts.Alert) error
}

// Failure is a receiver's refusal.
type Failure struct {
	Reason string
	// Permanent means that the receiver will never take this alert, though it may take the next.
	Permanent bool
	// RetryAfter is how long the receiver asked to be left alone.
	RetryAfter time.Duration
}

func (f *Failure) Error() string { return f.Reason }

// Route selects the alerts for a sink. The zero Route selects all. Rules and jobs are patterns of path.Match.
type Route struct {
	// Severity is the least that is sent.
	Severity patterns.Severity
	// Rules and ExceptRules are compared with the root cause's rule.
	Rules, ExceptRules []string
	// Jobs needs one of the incident's jobs to match. ExceptJobs drops an incident only if all of them do.
	Jobs, ExceptJobs []string
	// SkipHistorical drops alerts on trouble that was last seen before the program started.
	SkipHistorical bool
}

func (r *Route) selects(a *alerts.Alert) bool {
	if a.Severity.Rank() < r.Severity.Rank() || r.SkipHistorical && a.Historical ||
		len(r.Rules) > 0 && !matchesAny(r.Rules, a.Rule) || matchesAny(r.ExceptRules, a.Rule) {
		return false
	}
	jobs := jobsOf(a)
	if len(jobs) == 0 {
		return len(r.Jobs) == 0
	}
	return slices.ContainsFunc(jobs, func(job string) bool {
		return (len(r.Jobs) == 0 || matchesJob(r.Jobs, job)) && !matchesJob(r.ExceptJobs, job)
	})
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		ok, _ := path.Match(glob, name) // a bad pattern matches nothing
		return ok
	})
}

// matchesJob lets a job's pattern cover its periodic and dispatched runs, such as backup/periodic-1700000000.
func matchesJob(globs []string, job string) bool {
	return matchesAny(globs, job) || path.Dir(job) != "." && matchesAny(globs, path.Dir(job))
}

func jobsOf(a *alerts.Alert) []string {
	return union(a, func(f *patterns.Finding) []string { return f.Jobs })
}

func allocsOf(a *alerts.Alert) []string {
	return union(a, func(f *patterns.Finding) []string { return f.Allocs })
}

// union collects a list over the cause and its symptoms.
func union(a *alerts.Alert, list func(*patterns.Finding) []string) []string {
	all := slices.Clone(list(&a.Finding))
	for i := range a.Symptoms {
		all = append(all, list(&a.Symptoms[i])...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
