package kafka

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	kafkago "github.com/segmentio/kafka-go"
)

// Topic says how to create a topic.
type Topic struct {
	Name       string
	Partitions int
	// Replicas is 3 if zero, or the number of brokers if there are fewer.
	Replicas int
	Settings map[string]string
}

// Partitions returns how many partitions a topic has. After first use it answers from a cache that is a few seconds old at most.
func (c *Client) Partitions(ctx context.Context, topic string) (int, error) {
	metadata, err := c.metadata(ctx, topic)
	if err != nil {
		return 0, err
	}
	t := metadata.Topics[0]
	if t.Error == nil && len(t.Partitions) == 0 {
		t.Error = ErrNoTopic
	}
	return len(t.Partitions), c.explain(t.Error, "topic %s", topic)
}

func (c *Client) metadata(ctx context.Context, topic string) (*kafkago.MetadataResponse, error) {
	metadata, err := c.api.Metadata(ctx, &kafkago.MetadataRequest{Topics: []string{topic}})
	return metadata, c.explain(err, "connect to Kafka at %s", strings.Join(c.config.Brokers, ","))
}

// Ensure creates those of the topics that do not exist. If it may not, its error has the commands that do.
func (c *Client) Ensure(ctx context.Context, topics ...Topic) error {
	var failed error
	var commands []string
	for _, t := range topics {
		metadata, err := c.metadata(ctx, t.Name)
		if err != nil {
			return err
		}
		if metadata.Topics[0].Error == nil {
			continue
		}
		t = t.replicated(len(metadata.Brokers))
		if err := c.create(ctx, t); err != nil {
			failed, commands = errors.Join(failed, err), append(commands, t.command(c.config.Brokers[0]))
		}
	}
	if failed != nil {
		return fmt.Errorf("%w\nOr create what is missing as an administrator:\n  %s", failed, strings.Join(commands, "\n  "))
	}
	return nil
}

func (t Topic) replicated(brokers int) Topic {
	if t.Replicas == 0 {
		t.Replicas = min(3, brokers)
	}
	settings := map[string]string{}
	if maps.Copy(settings, t.Settings); t.Replicas >= 3 {
		settings["min.insync.replicas"] = "2" // or "all replicas" can be one
	}
	t.Settings = settings
	return t
}

func (c *Client) create(ctx context.Context, t Topic) error {
	config := kafkago.TopicConfig{Topic: t.Name, NumPartitions: t.Partitions, ReplicationFactor: t.Replicas}
	for name, value := range t.Settings {
		config.ConfigEntries = append(config.ConfigEntries, kafkago.ConfigEntry{ConfigName: name, ConfigValue: value})
	}
	response, err := c.api.CreateTopics(ctx, &kafkago.CreateTopicsRequest{Topics: []kafkago.TopicConfig{config}})
	if err == nil {
		err = response.Errors[t.Name]
	}
	if err != nil && !errors.Is(err, kafkago.TopicAlreadyExists) {
		return c.explain(err, "create the topic %s", t.Name)
	}
	// Another member may have been first, and brokers learn of a topic one by one.
	for deadline := time.Now().Add(requestTimeout); ; {
		if _, err = c.Partitions(ctx, t.Name); err == nil || time.Now().After(deadline) || !pause(ctx, 100*time.Millisecond) {
			return err
		}
	}
}

func (t Topic) command(broker string) string {
	command := fmt.Sprintf("kafka-topics.sh --bootstrap-server %s --create --topic %s --partitions %d --replication-factor %d",
		broker, t.Name, t.Partitions, t.Replicas)
	for _, name := range slices.Sorted(maps.Keys(t.Settings)) {
		command += fmt.Sprintf(" --config %s=%s", name, t.Settings[name])
	}
	return command
}

// Setting returns one of a topic's settings, or "" if the broker will not tell.
func (c *Client) Setting(ctx context.Context, topic, name string) string {
	response, err := c.api.DescribeConfigs(ctx, &kafkago.DescribeConfigsRequest{Resources: []kafkago.DescribeConfigRequestResource{
		{ResourceType: kafkago.ResourceTypeTopic, ResourceName: topic, ConfigNames: []string{name}},
	}})
	if err != nil {
		return ""
	}
	for _, resource := range response.Resources {
		for _, entry := range resource.ConfigEntries {
			if entry.ConfigName == name {
				return entry.ConfigValue
			}
		}
	}
	return ""
}

// Bounds returns the offset of a partition's oldest message, and the offset that its next one will have.
func (c *Client) Bounds(ctx context.Context, p Partition) (start, end int64, err error) {
	response, err := c.api.ListOffsets(ctx, &kafkago.ListOffsetsRequest{Topics: map[string][]kafkago.OffsetRequest{
		p.Topic: {kafkago.FirstOffsetOf(p.ID), kafkago.LastOffsetOf(p.ID)},
	}})
	if err == nil {
		offsets := response.Topics[p.Topic][0]
		start, end, err = offsets.FirstOffset, offsets.LastOffset, offsets.Error
	}
	return start, end, c.explain(err, "look up the offsets of %s", p)
}
