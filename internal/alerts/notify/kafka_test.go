package notify

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/kafkatest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestKafkaKeysByIDAndFitsTheTopic(t *testing.T) {
	const partitions = 7
	cluster := kafkatest.Start(t)
	sink := &Kafka{Config: kafka.Config{Brokers: cluster.ListenAddrs()}, Topic: "alerts"}
	alert := alerts.Alert{Self: true, ID: "5be1c07a", Finding: patterns.Finding{Rule: "disk-full", Evidence: []patterns.Evidence{{Text: strings.Repeat("x", 50_000)}}}}
	if err := sink.Send(t.Context(), &alert); err == nil || !strings.Contains(err.Error(), "topic alerts: the topic does not exist") {
		t.Errorf("a missing topic gave %v", err)
	}
	if err := cluster.CreateTopic("alerts", partitions, map[string]string{"max.message.bytes": "20000"}); err != nil {
		t.Fatal(err)
	}
	states := []alerts.State{alerts.Firing, alerts.Resolved}
	for _, alert.State = range states {
		if err := sink.Send(t.Context(), &alert); err != nil {
			t.Fatal(err)
		}
	}
	javaPartition := kgo.StickyKeyPartitioner(nil).ForTopic("alerts").Partition(&kgo.Record{Key: []byte(alert.ID)}, partitions)
	for i, record := range kafkatest.Connect(t, cluster.ListenAddrs()).Receive("alerts", 2) {
		var got alerts.Alert
		err := json.Unmarshal(record.Value, &got)
		if err != nil || got.State != states[i] || got.Rule != alert.Rule || string(record.Key) != alert.ID || int(record.Partition) != javaPartition {
			t.Errorf("record %d has key %s, partition %d and value %.200s: %v", i, record.Key, record.Partition, record.Value, err)
		}
	}
}
