// Package consume is one member of a Kafka consumer group that gives the same incidents as one machine would.
//
// A cause and its symptoms land in different partitions, so the work has two stages. Every member sifts its input
// partitions into digests, which it writes to the signals topic before it commits. The member that owns a partition
// of that topic correlates them, drops what it has seen by input offset, and keeps its state in a compacted topic.
package consume

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/daemon"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const (
	// fetchWait is how long a fetch waits for more messages.
	fetchWait = 250 * time.Millisecond
	// handOverTime is how long a member goes on writing after its generation has ended.
	handOverTime = 3 * time.Second
	firstRetry   = 100 * time.Millisecond
	longestRetry = 2 * time.Second
)

// Options are what a Member keeps over a reload.
type Options struct {
	PageURL string
	Log     zerolog.Logger
	Metrics *daemon.Metrics
}

// Member is a daemon.Program. It keeps nothing that the topics do not have.
type Member struct {
	options Options
	config  config.Kafka
	started time.Time
	begun   bool
	client  *kafka.Client
	health  *health
	metrics *metrics

	settings atomic.Pointer[daemon.Settings]
	matchers atomic.Pointer[matchers]

	signals, state *writer
	deadLetters    *deadLetters

	mu          sync.Mutex
	correlators map[int]*correlator // by partition of the signals topic
}

// Connect checks the brokers and the input topics, and creates the group's own topics.
func Connect(ctx context.Context, s *daemon.Settings, o Options) (*Member, error) {
	k := s.Config.Kafka
	connection, err := k.Connection()
	if err != nil {
		return nil, err
	}
	topics := slices.Clone(k.Topics)
	for _, own := range ownTopics(&k) {
		topics = append(topics, own.Name)
	}
	client, err := kafka.NewClient(connection, topics...)
	if err != nil {
		return nil, err
	}
	if err := prepareTopics(ctx, client, &k, o.Log); err != nil {
		client.Close()
		return nil, err
	}
	m := &Member{
		options: o, config: k, started: time.Now(), client: client, health: newHealth(o.Log), correlators: map[int]*correlator{},
		signals: newWriter(client), state: newWriter(client),
	}
	m.metrics = newMetrics(o.Metrics, m.health, k.Topics)
	m.deadLetters = &deadLetters{client: client, topic: k.DeadLetterTopic, log: o.Log, metrics: m.metrics}
	return m, m.Reload(s)
}

// Reload changes rules, sinks and waits. After an error nothing has changed.
func (m *Member) Reload(s *daemon.Settings) error {
	if !reflect.DeepEqual(s.Config.Kafka, m.config) {
		return errors.New("a change under kafka needs a restart")
	}
	m.settings.Store(s)
	m.matchers.Store(newMatchers(s.Pipeline))
	return nil
}

// Run takes part in the group until ctx ends, and then hands its partitions over.
func (m *Member) Run(ctx context.Context) error {
	defer m.client.Close()
	defer m.keepCorrelators(nil)
	return m.client.Consume(ctx, kafka.Group{
		Name: m.config.Group, Topics: append(slices.Clone(m.config.Topics), m.config.Signals()), Sticky: m.config.Signals(),
		SessionTimeout: m.config.SessionTimeout, Failed: func(err error) { m.health.set(taskJoin, err) },
	}, func(generation context.Context, g *kafka.Generation) { m.work(generation, g, ctx.Done()) })
}

// work runs one generation. The member is about to leave for good if leaving is closed.
func (m *Member) work(ctx context.Context, g *kafka.Generation, leaving <-chan struct{}) {
	m.metrics.rebalances.Inc()
	var inputs []kafka.Partition
	var owned []int
	for p := range g.Offsets {
		if p.Topic == m.config.Signals() {
			owned = append(owned, p.ID)
		} else {
			inputs = append(inputs, p)
		}
	}
	if !g.Follows {
		m.keepCorrelators(nil)
	}
	m.keepCorrelators(owned)
	var layout layout
	if !m.retry(ctx, taskJoin, func() (err error) { layout, err = m.begin(ctx, g); return err }) {
		return
	}
	m.health.assign(slices.Collect(maps.Keys(g.Offsets)), layout.missing)
	m.options.Log.Info().Str("group", m.config.Group).Int("partitions", len(inputs)).Bool("correlates", len(owned) > 0).Msg("consuming")

	// Writes that are under way may finish, so that the next owner has little to repeat.
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWriting()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(handOverTime, stopWriting) })()

	commits := newCommitter(g, m.health)
	var sifting, correlating sync.WaitGroup
	for _, p := range inputs {
		sifting.Go(func() { newSifter(m, p, g.Offsets[p], layout.signalPartitions, commits).run(ctx, writing) })
	}
	for _, id := range owned {
		correlating.Go(func() {
			if c := m.correlatorOf(ctx, id, &layout); c != nil {
				c.run(ctx, g, &layout, leaving)
			}
		})
	}
	for pause(ctx, commitEvery) {
		commits.commit()
	}
	sifting.Wait()
	commits.commit()
	correlating.Wait()
}

func (m *Member) begin(ctx context.Context, g *kafka.Generation) (layout, error) {
	// Once the member has begun, a topic without offsets is one that was created anew, and all of it is news.
	if !m.begun && !m.config.FromStart {
		for _, topic := range m.config.Topics {
			if err := g.SkipHistory(ctx, topic); err != nil && !errors.Is(err, kafka.ErrNoTopic) {
				return layout{}, err
			}
		}
	}
	m.begun = true
	return layoutOf(ctx, m.client, &m.config)
}

// correlatorOf returns the one from the generation before, or else restores one. It is nil if ctx ends first.
func (m *Member) correlatorOf(ctx context.Context, id int, l *layout) (c *correlator) {
	m.mu.Lock()
	c = m.correlators[id]
	m.mu.Unlock()
	signals := kafka.Partition{Topic: m.config.Signals(), ID: id}
	if c != nil || !m.retry(ctx, task{signals, "restore"}, func() (err error) { c, err = restoreCorrelator(ctx, m, signals, l); return err }) {
		return c
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.correlators[id] = c
	return c
}

// keepCorrelators stops all others. Between generations they live on, so that an outage of Kafka stops no delivery.
func (m *Member) keepCorrelators(ids []int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id, c := range m.correlators {
		if !slices.Contains(ids, id) {
			c.stop()
			delete(m.correlators, id)
		}
	}
}

// retry reports false if ctx ended before try succeeded. Meanwhile the member is not ready, for try's reason.
func (m *Member) retry(ctx context.Context, t task, try func() error) bool {
	for wait := firstRetry; ctx.Err() == nil; wait = min(2*wait, longestRetry) {
		err := try()
		if err == nil || ctx.Err() == nil {
			m.health.set(t, err)
		}
		if err == nil {
			return true
		}
		pause(ctx, wait)
	}
	return false
}

// pause reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Cores implements daemon.Program.
func (m *Member) Cores() []*daemon.Core {
	m.mu.Lock()
	defer m.mu.Unlock()
	var cores []*daemon.Core
	for _, id := range slices.Sorted(maps.Keys(m.correlators)) {
		cores = append(cores, m.correlators[id].core)
	}
	return cores
}

// Sources implements daemon.Program, with one for each topic.
func (m *Member) Sources() []report.SourceState {
	var states []report.SourceState
	for _, topic := range slices.Compact(slices.Sorted(slices.Values(m.config.Topics))) {
		states = append(states, m.health.source(topic))
	}
	return append(states, m.health.source(m.config.Signals()))
}

// Ready implements daemon.Program.
func (m *Member) Ready() error { return m.health.ready() }
