package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/notify"
	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

func newNotifyCommand(a *app) *cobra.Command {
	var f daemonFlags
	var hold time.Duration
	test := &cobra.Command{
		Use:   "test [SINK...]",
		Short: "Send a test alert to each sink, and resolve it",
		Long: `Send a test alert to the named sinks, or to all, whatever their routes, and then resolve it. It is a real
alert to the receiver, so it can page someone. The exit code is 1 if a sink fails.`,
		Example: `  allocwatch notify test --config /etc/allocwatch/allocwatch.yaml
  allocwatch notify test --alertmanager http://127.0.0.1:9093 --hold 1m`,
		RunE: func(cmd *cobra.Command, names []string) error {
			s, err := f.settings(a, func(c *config.Config) { c.HTTP = config.HTTP{} })
			if err != nil {
				return err
			}
			defer s.Close()
			for _, name := range names {
				if !slices.Contains(s.SinkNames(), name) {
					return fmt.Errorf("no sink is named %q%s", name, suggest.Hint(name, s.SinkNames()))
				}
			}
			targets := slices.DeleteFunc(slices.Clone(s.Targets), func(t notify.Target) bool { return len(names) > 0 && !slices.Contains(names, t.Name) })
			return a.testSinks(cmd.Context(), targets, hold)
		},
	}
	f.engine.registerRules(test)
	f.registerSinks(test)
	test.Flags().DurationVar(&hold, "hold", 0, "how long the alert fires before it is resolved; Alertmanager notifies nobody before its group_wait")
	return newGroup("notify", "Try the receivers of alerts", test)
}

// testSinks reports on standard error, since standard output is one of the sinks.
func (a *app) testSinks(ctx context.Context, targets []notify.Target, hold time.Duration) error {
	if len(targets) == 0 {
		return errors.New("every sink is disabled; add one to the config, or name one with a flag such as --webhook")
	}
	alert := testAlert(time.Now())
	errs := make([]error, len(targets))
	var group sync.WaitGroup
	for i, target := range targets {
		group.Go(func() { errs[i] = trySink(ctx, target, alert, hold) })
	}
	group.Wait()
	var failed error
	for i, err := range errs {
		verdict := "ok"
		if err != nil {
			verdict, failed = "FAILED: "+err.Error(), errFindings
		}
		fmt.Fprintln(a.stderr, report.Clean(targets[i].Name+": "+verdict))
	}
	return failed
}

// trySink resolves the alert also after an interrupt, so that none is left firing.
func trySink(ctx context.Context, target notify.Target, alert alerts.Alert, hold time.Duration) error {
	send := func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(target.Timeout, notify.DefaultTimeout))
		defer cancel()
		return target.Sink.Send(ctx, &alert)
	}
	if err := send(ctx); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
	case <-time.After(hold):
	}
	alert.State, alert.Status, alert.ResolvedAt = alerts.Resolved, patterns.Recovered, time.Now()
	if err := send(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("alert %s fired, but must be resolved by hand: %w", alert.ID, err)
	}
	return nil
}

func testAlert(now time.Time) alerts.Alert {
	const rule = "allocwatch-test"
	host, _ := os.Hostname() // it only tells people where the test came from
	return alerts.Alert{Self: true, ID: "test-" + strings.ToLower(rand.Text()), State: alerts.Firing, FiredAt: now, Finding: patterns.Finding{
		Key: rule, Rule: rule, Title: "A test alert from allocwatch", Severity: patterns.Warning, Status: patterns.Active,
		Cause: "Someone ran `allocwatch notify test`.", Fix: "Nothing is wrong. This alert resolves by itself.",
		References: []string{}, Allocs: []string{}, Nodes: []string{host}, Evidence: []patterns.Evidence{},
		Count: 1, FirstSeen: now, LastSeen: now,
	}}
}
