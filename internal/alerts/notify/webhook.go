package notify

import (
	"context"

	"github.com/allocwatch/allocwatch/internal/alerts"
)

// maxBody suits the 1 MB limit that is common among web servers, and PagerDuty's 512 KB.
const maxBody = 256 << 10

// Webhook posts each alert as the JSON object that Lines writes.
type Webhook struct{ Endpoint Endpoint }

// Send implements Sink.
func (w *Webhook) Send(ctx context.Context, a *alerts.Alert) error {
	body, err := encode(a, maxBody)
	if err != nil {
		return err
	}
	return w.Endpoint.post(ctx, body)
}
