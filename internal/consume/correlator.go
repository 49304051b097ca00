package consume

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/daemon"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	// The work of a step grows with the open trouble. Between these bounds, steps are spaced to take a fiftieth of the time.
	shortestRest, longestRest = 200 * time.Millisecond, time.Second
	// abandonAfter is far longer than a living writer takes between two parts of a record.
	abandonAfter = 2 * time.Minute
	// rebalanceDrain lets a delivery that is under way finish, so that the next owner does not repeat it.
	rebalanceDrain = 200 * time.Millisecond
)

// A correlator is the second stage for one partition of the signals topic. It outlives a generation if the member keeps the partition.
type correlator struct {
	*Member
	core    *daemon.Core
	applied *daemon.Settings
	stop    func() // ends delivery

	reader   kafka.Reader
	joiner   wire.Joiner
	progress progress
	store    store

	nextStep time.Time
	stamp    int64 // of the latest message
	passing  bool
}

// restoreCorrelator goes on from the latest snapshot that it can read, or else from the start of the signals.
func restoreCorrelator(ctx context.Context, m *Member, signals kafka.Partition, l *layout) (*correlator, error) {
	c := &correlator{Member: m, applied: m.settings.Load()}
	c.store = store{Member: m, signals: signals, state: kafka.Partition{Topic: m.config.State(), ID: signals.ID % l.statePartitions}}
	options := daemon.CoreOptions{Scope: m.config.Group, Started: m.started, PageURL: m.options.PageURL, Log: m.options.Log, Metrics: m.options.Metrics}
	snapshot, err := c.store.load(ctx, func(parts map[string][]byte) (err error) {
		c.core, err = daemon.NewCore(c.applied, options, parts)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.reader = kafka.Reader{Client: m.client, Partition: signals, Offset: snapshot.Offset, MaxWait: fetchWait}
	c.progress = progress{snapshot.Progress, m.config.MaxWait}
	c.core.Release()

	delivering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.core.Deliver(delivering)
	}()
	c.stop = func() {
		cancel()
		<-done
		m.metrics.forget(signals.ID)
	}
	return c, nil
}

// run correlates until ctx ends, and then saves for the next owner.
func (c *correlator) run(ctx context.Context, g *kafka.Generation, l *layout, leaving <-chan struct{}) {
	expected := namesOf(l.inputs)
	for c.retry(ctx, task{c.reader.Partition, "read"}, func() error { return c.read(ctx) }) {
		if time.Now().After(c.nextStep) {
			c.step(expected)
		}
		if c.store.isDue(time.Now()) {
			c.save(ctx, g)
		}
	}
	drain := rebalanceDrain
	select {
	case <-leaving:
		drain = c.applied.Config.Alerts.DrainTimeout
	default:
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drain+handOverTime)
	defer cancel()
	if c.store.urgent {
		c.save(ctx, g)
	}
	draining, stopDraining := context.WithTimeout(ctx, drain)
	defer stopDraining()
	c.core.Drain(draining)
	c.save(ctx, g)
}

func (c *correlator) read(ctx context.Context) error {
	var blocked error
	var blockedAt int64
	now := time.Now()
	progress, err := c.reader.Read(ctx, func(m *kafka.Message) {
		if blocked == nil {
			blocked, blockedAt, c.stamp = c.take(m, now), m.Offset, m.Stamp
		}
	})
	if err != nil {
		return err
	}
	for _, gap := range progress.Gaps {
		c.core.Gap(c.reader.Partition.String(), gap.Reason)
		c.metrics.gap(c.reader.Partition.Topic, gap.Messages)
	}
	if blocked != nil {
		c.reader.Offset = blockedAt
		return blocked
	}
	if progress.CaughtUp {
		c.joiner.Abandon(now.Add(-abandonAfter))
	}
	c.health.read(c.reader.Partition, lagOf(progress, c.reader.Offset, c.stamp, time.Now()))
	return nil
}

// take fails only for a record that a later release could read. Skipping that would lose its signals.
func (c *correlator) take(m *kafka.Message, now time.Time) error {
	record, err := c.joiner.Add(m, now)
	var d *wire.Digest
	if record != nil {
		d, err = wire.DecodeDigest(record)
	}
	if err != nil {
		err = fmt.Errorf("cannot read the record at offset %d of %s: %w", m.Offset, c.reader.Partition, err)
	}
	switch {
	case errors.Is(err, wire.ErrNewer):
		return err
	case err != nil:
		c.core.Gap(c.reader.Partition.String(), err.Error())
		c.metrics.gap(c.reader.Partition.Topic, 1)
	case d != nil:
		c.add(d)
	}
	return nil
}

func (c *correlator) add(d *wire.Digest) {
	c.applySettings()
	messages, signals := c.progress.admit(d)
	c.metrics.repeatedMessages.Add(float64(messages))
	c.metrics.repeatedSignals.Add(float64(signals))
	for _, gap := range d.Gaps {
		c.core.Gap(d.Source().String(), gap)
	}
	if d.To > d.From {
		sent := len(d.Batch.Signals)
		c.core.Add(&d.Batch)
		c.metrics.unknownSignals.Add(float64(sent - len(d.Batch.Signals)))
	}
}

// applySettings comes before each digest too, which may have been matched with the new rules already.
func (c *correlator) applySettings() {
	if s := c.settings.Load(); s != c.applied {
		if err := c.core.Reload(s); err != nil {
			c.options.Log.Error().Err(err).Msg("the correlator keeps its old rules")
		}
		c.applied = s
	}
}

func (c *correlator) step(expected []string) {
	c.applySettings()
	watermark, passed := c.progress.watermark(expected)
	if !watermark.IsZero() {
		watermark = watermark.Add(-c.applied.Config.Alerts.Lateness)
	}
	if passing := len(passed) > 0; passing != c.passing {
		if c.passing = passing; passing {
			c.options.Log.Warn().Strs("partitions", passed).Msg("no longer waiting for partitions that are behind by more than kafka.max_wait; alerts on a missing line are held")
		} else {
			c.options.Log.Info().Msg("all partitions have caught up")
		}
	}
	c.core.HoldAbsences(c.passing)
	c.metrics.judged(c.reader.Partition.ID, watermark, len(passed))

	now := time.Now()
	if c.core.Step(now, watermark) {
		c.store.hurry(now)
	}
	c.nextStep = time.Now().Add(min(max(50*time.Since(now), shortestRest), longestRest))
}

// save stores the state, and only then lets alerts go, so that the next owner knows their IDs.
func (c *correlator) save(ctx context.Context, g *kafka.Generation) {
	defer c.store.tried(time.Now())
	snapshot := wire.Snapshot{Offset: c.joiner.Resume(c.reader.Offset), Progress: c.progress.Progress}
	// A member that was paused for longer than its session learns here that it has a successor.
	err := g.Commit(map[kafka.Partition]int64{c.reader.Partition: max(snapshot.Offset, 0)})
	if owner := err == nil || errors.Is(err, kafka.ErrRebalancing); owner {
		err = c.core.Commit(func(parts map[string][]byte) error { return c.store.save(ctx, snapshot, parts) })
		if c.options.Metrics.Committed(err); err != nil && c.store.isOverdue(time.Now()) {
			c.core.Release() // a page that may come twice is better than none
		}
	}
	if ctx.Err() == nil {
		c.health.set(task{c.reader.Partition, "save"}, err)
	}
}
