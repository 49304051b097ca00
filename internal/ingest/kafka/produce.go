package kafka

import (
	"context"

	kafkago "github.com/segmentio/kafka-go"
)

// PartitionOf is the partition that Kafka's Java client gives a key.
func PartitionOf(key []byte, partitions int) int {
	return kafkago.Murmur2Balancer{Consistent: true}.Balance(kafkago.Message{Key: key}, partitionIDs(partitions)...)
}

func partitionIDs(n int) []int {
	ids := make([]int, n)
	for i := range ids {
		ids[i] = i
	}
	return ids
}

// Produce tries once to append the messages as one batch, and returns when all replicas in sync have it.
// After an error they may or may not be there, and kafka-go may still be reading them.
func (c *Client) Produce(ctx context.Context, p Partition, messages ...Message) error {
	records := make([]kafkago.Record, len(messages))
	for i, m := range messages {
		records[i] = kafkago.Record{Key: kafkago.NewBytes(m.Key), Value: kafkago.NewBytes(m.Value), Headers: m.Headers}
	}
	response, err := c.api.Produce(ctx, &kafkago.ProduceRequest{
		Topic: p.Topic, Partition: p.ID, RequiredAcks: kafkago.RequireAll, Records: kafkago.NewRecordReader(records...),
	})
	if err == nil {
		err = response.Error
	}
	return c.explain(err, "write to %s", p)
}

// Publish is Produce to the partition of the message's key.
func (c *Client) Publish(ctx context.Context, topic string, m Message) error {
	partitions, err := c.Partitions(ctx, topic)
	if err != nil {
		return err
	}
	return c.Produce(ctx, Partition{topic, PartitionOf(m.Key, partitions)}, m)
}
