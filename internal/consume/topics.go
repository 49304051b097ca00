package consume

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const cleanupPolicy = "cleanup.policy"

func ownTopics(k *config.Kafka) []kafka.Topic {
	const threeDays, tenMinutes = "259200000", "600000"
	topics := []kafka.Topic{
		{Name: k.Signals(), Partitions: k.SignalPartitions, Replicas: k.Replicas, Settings: map[string]string{
			cleanupPolicy: "delete", "retention.ms": threeDays,
		}},
		// Only closed segments are compacted, so they are kept short.
		{Name: k.State(), Partitions: k.SignalPartitions, Replicas: k.Replicas, Settings: map[string]string{
			cleanupPolicy: "compact", "segment.ms": tenMinutes, "min.compaction.lag.ms": tenMinutes,
		}},
	}
	if k.DeadLetterTopic != "" {
		topics = append(topics, kafka.Topic{Name: k.DeadLetterTopic, Partitions: 1, Replicas: k.Replicas})
	}
	return topics
}

func prepareTopics(ctx context.Context, client *kafka.Client, k *config.Kafka, log zerolog.Logger) error {
	for _, topic := range k.Topics {
		if _, err := client.Partitions(ctx, topic); errors.Is(err, kafka.ErrNoTopic) {
			return fmt.Errorf("%w; check kafka.topics (--topic), or create it", err)
		} else if err != nil {
			return err
		}
	}
	if err := client.Ensure(ctx, ownTopics(k)...); err != nil {
		return err
	}
	alter := func(topic, policy string) string {
		return fmt.Sprintf("kafka-configs.sh --bootstrap-server %s --alter --topic %s --add-config %s=%s", k.Brokers[0], topic, cleanupPolicy, policy)
	}
	if strings.Contains(client.Setting(ctx, k.Signals(), cleanupPolicy), "compact") {
		return fmt.Errorf("the topic %s is compacted, which would lose signals; run: %s", k.Signals(), alter(k.Signals(), "delete"))
	}
	if strings.Contains(client.Setting(ctx, k.State(), cleanupPolicy), "delete") {
		log.Warn().Str("topic", k.State()).Str("fix", alter(k.State(), "compact")).Msg("retention deletes snapshots, so a long stop would lose the open incidents")
	}
	return nil
}

// A layout is the partitions as a generation found them. A change ends the generation.
type layout struct {
	inputs                            []kafka.Partition
	signalPartitions, statePartitions int
	// missing says which input topics are gone. The others are read all the same.
	missing map[string]error
}

func layoutOf(ctx context.Context, client *kafka.Client, k *config.Kafka) (l layout, err error) {
	l.missing = map[string]error{}
	for _, topic := range k.Topics {
		n, err := client.Partitions(ctx, topic)
		if err != nil {
			l.missing[topic] = err
		}
		for id := range n {
			l.inputs = append(l.inputs, kafka.Partition{Topic: topic, ID: id})
		}
	}
	if err = client.Ensure(ctx, ownTopics(k)...); err != nil {
		return l, err
	}
	if l.signalPartitions, err = client.Partitions(ctx, k.Signals()); err != nil {
		return l, err
	}
	l.statePartitions, err = client.Partitions(ctx, k.State())
	return l, err
}
