package notify

import (
	"bytes"
	"context"
	"errors"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

// Kafka writes each alert as the JSON object that Lines writes. The key is its ID, so its states stay in order.
type Kafka struct {
	Config kafka.Config
	Topic  string
}

// Send implements Sink. It connects anew each time: alerts are rare, and a daemon on every node should not hold a broker's connections.
func (k *Kafka) Send(ctx context.Context, a *alerts.Alert) error {
	client, err := kafka.NewClient(k.Config, k.Topic)
	if err != nil {
		return err
	}
	defer client.Close()
	for limit := maxBody; ; limit /= 4 {
		line, err := encode(a, limit)
		if err != nil {
			return err
		}
		err = client.Publish(ctx, k.Topic, kafka.Message{Key: []byte(a.ID), Value: bytes.TrimSpace(line)})
		if !errors.Is(err, kafka.ErrTooLarge) {
			return err
		}
	}
}
