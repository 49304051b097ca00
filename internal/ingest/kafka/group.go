package kafka

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	kafkago "github.com/segmentio/kafka-go"
)

const (
	joinBackoff = 500 * time.Millisecond
	// leavePatience bounds the wait for kafka-go, which cannot leave in the middle of a join.
	leavePatience = 3 * time.Second
	// minRebalanceTimeout is the least that the others wait for a member to finish its generation.
	minRebalanceTimeout = 10 * time.Second
)

// Group describes a member of a consumer group.
type Group struct {
	Name   string
	Topics []string
	// Sticky is the one of Topics whose partitions are costly to hand over. They move only to even out the load.
	Sticky         string
	SessionTimeout time.Duration
	// Failed is told why the member cannot join, which it keeps trying.
	Failed func(error)
}

// Generation is a member's share between two rebalances.
type Generation struct {
	// Offsets has the member's partitions, each with its committed offset or Oldest.
	Offsets map[Partition]int64
	// Follows means that the member was in the generation before too, so no other can have had what it keeps.
	Follows bool

	client *Client
	inner  *kafkago.Generation
}

// Consume takes part in the group until ctx ends. It calls work for each generation, with a context that ends with it.
// Work can still commit after that, and must return within the session timeout. If it returns early, the member joins again.
// The error is a refusal of the first join that only a change of settings can mend.
func (c *Client) Consume(ctx context.Context, g Group, work func(context.Context, *Generation)) error {
	balancer := &balancer{sticky: g.Sticky, count: func() map[string]int { return c.count(ctx, g.Topics) }}
	group, err := kafkago.NewConsumerGroup(kafkago.ConsumerGroupConfig{
		ID: g.Name, Brokers: c.config.Brokers, Topics: g.Topics, GroupBalancers: []kafkago.GroupBalancer{balancer},
		Dialer:         &kafkago.Dialer{ClientID: clientID, Timeout: dialTimeout, TLS: c.config.TLS, SASLMechanism: c.transport.SASL},
		SessionTimeout: g.SessionTimeout, HeartbeatInterval: min(g.SessionTimeout/10, time.Second),
		RebalanceTimeout: max(g.SessionTimeout, minRebalanceTimeout), JoinGroupBackoff: joinBackoff, StartOffset: Oldest,
	})
	if err != nil {
		return c.explain(err, "join the group %s", g.Name)
	}
	defer leave(group)
	var last *kafkago.Generation
	for {
		counts := c.count(ctx, g.Topics)
		next, err := group.Next(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, kafkago.RebalanceInProgress):
		case err != nil:
			if err = c.explain(err, "join the group %s", g.Name); last == nil && needsOperator(err) {
				return err
			}
			g.Failed(err)
		default:
			generation := &Generation{Offsets: map[Partition]int64{}, client: c, inner: next}
			generation.Follows = last != nil && last.MemberID == next.MemberID && (next.ID == last.ID || next.ID == last.ID+1)
			for topic, assigned := range next.Assignments {
				for _, a := range assigned {
					generation.Offsets[Partition{topic, a.ID}] = a.Offset
				}
			}
			balancer.hold(next.Assignments[g.Sticky])
			generation.run(ctx, work, func() bool { return !maps.Equal(counts, c.count(ctx, g.Topics)) })
			last = next
		}
	}
}

// run returns when work has. It stands in for kafka-go's watch on partitions, which spins while a topic is missing.
func (g *Generation) run(ctx context.Context, work func(context.Context, *Generation), topicsChanged func() bool) {
	working, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan struct{})
	g.inner.Start(func(generation context.Context) {
		work(working, g)
		if close(done); ctx.Err() != nil {
			<-generation.Done() // or kafka-go would join again before it leaves
		}
	})
	g.inner.Start(func(generation context.Context) {
		defer stop()
		for pause(generation, time.Second) && !topicsChanged() { //nolint:revive // The condition does the work.
		}
	})
	<-done
}

func leave(group *kafkago.ConsumerGroup) {
	left := make(chan struct{})
	go func() {
		defer close(left)
		_ = group.Close()
	}()
	select {
	case <-left:
	case <-time.After(leavePatience):
	}
}

// count gives the number of partitions of each topic that exists.
func (c *Client) count(ctx context.Context, topics []string) map[string]int {
	counts := map[string]int{}
	for _, topic := range topics {
		if n, err := c.Partitions(context.WithoutCancel(ctx), topic); err == nil {
			counts[topic] = n
		}
	}
	return counts
}

// Commit stores, for each partition, the offset of the first message that is not yet dealt with.
// It fails once a later generation has begun. Any goroutine may call it.
func (g *Generation) Commit(offsets map[Partition]int64) error {
	byTopic := map[string]map[int]int64{}
	for p, offset := range offsets {
		if byTopic[p.Topic] == nil {
			byTopic[p.Topic] = map[int]int64{}
		}
		byTopic[p.Topic][p.ID] = offset
	}
	return g.client.explain(g.inner.CommitOffsets(byTopic), "commit the offsets of the group %s", g.inner.GroupID)
}

// SkipHistory makes a topic that the group has never read start at its end. It commits that for all partitions at once,
// so that a partition without an offset is one that was added later, and is read from its start.
func (g *Generation) SkipHistory(ctx context.Context, topic string) error {
	n, err := g.client.Partitions(ctx, topic)
	if err != nil {
		return err
	}
	offsets, err := g.committed(ctx, topic, n)
	if err == nil && len(offsets) == 0 {
		offsets, err = g.commitEnds(ctx, topic, n)
	}
	if err != nil {
		return err
	}
	for p, offset := range offsets {
		if g.Offsets[p] < 0 {
			g.Offsets[p] = offset
		}
	}
	return nil
}

func (g *Generation) commitEnds(ctx context.Context, topic string, partitions int) (ends map[Partition]int64, err error) {
	ends = map[Partition]int64{}
	for id := range partitions {
		if _, ends[Partition{topic, id}], err = g.client.Bounds(ctx, Partition{topic, id}); err != nil {
			return nil, err
		}
	}
	// Another member may have begun to read meanwhile, from earlier ends.
	if offsets, err := g.committed(ctx, topic, partitions); err != nil || len(offsets) > 0 {
		return offsets, err
	}
	return ends, g.Commit(ends)
}

func (g *Generation) committed(ctx context.Context, topic string, partitions int) (map[Partition]int64, error) {
	response, err := g.client.api.OffsetFetch(ctx, &kafkago.OffsetFetchRequest{
		GroupID: g.inner.GroupID, Topics: map[string][]int{topic: partitionIDs(partitions)},
	})
	offsets := map[Partition]int64{}
	if err == nil {
		err = response.Error
		for _, p := range response.Topics[topic] {
			if err = cmp.Or(err, p.Error); p.CommittedOffset >= 0 {
				offsets[Partition{topic, p.Partition}] = p.CommittedOffset
			}
		}
	}
	return offsets, g.client.explain(err, "read the offsets of the group %s", g.inner.GroupID)
}
