package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
)

const (
	pagerDutyURL     = "https://events.pagerduty.com/v2/enqueue"
	pagerDutySummary = 1024
)

// PagerDuty posts to the Events API, version 2, with the alert's ID as the deduplication key.
type PagerDuty struct {
	// Endpoint's URL is PagerDuty's own if empty.
	Endpoint   Endpoint
	RoutingKey string
	// Source names this machine, for an alert that has no node.
	Source string
}

type pagerDutyEvent struct {
	RoutingKey string            `json:"routing_key"`
	Action     string            `json:"event_action"`
	DedupKey   string            `json:"dedup_key"`
	Client     string            `json:"client"`
	ClientURL  string            `json:"client_url,omitempty"`
	Payload    *pagerDutyPayload `json:"payload,omitempty"`
}

type pagerDutyPayload struct {
	Summary   string          `json:"summary"`
	Source    string          `json:"source"`
	Severity  string          `json:"severity"`
	Timestamp time.Time       `json:"timestamp,omitzero"`
	Group     string          `json:"group,omitempty"`
	Class     string          `json:"class"`
	Details   json.RawMessage `json:"custom_details"`
}

// Send implements Sink.
func (p *PagerDuty) Send(ctx context.Context, a *alerts.Alert) error {
	event := pagerDutyEvent{RoutingKey: p.RoutingKey, Action: "resolve", DedupKey: a.ID, Client: "allocwatch"}
	if a.State == alerts.Firing {
		// Nested in the event, each < > or & of the details takes six bytes.
		details, err := encode(a, 64<<10)
		if err != nil {
			return err
		}
		summary := oneLine(a.Title)
		if jobs := jobsOf(a); len(jobs) > 0 {
			summary += " (job " + oneLine(some(jobs, 3)) + ")"
		}
		if a.Historical {
			summary = "[history] " + summary
		}
		event.Action, event.ClientURL = "trigger", a.URL
		event.Payload = &pagerDutyPayload{
			Summary: cut(summary, pagerDutySummary), Source: cut(cmp.Or(oneLine(some(a.Nodes, 3)), p.Source, "allocwatch"), 255),
			Severity: string(a.Severity), Timestamp: a.FirstSeen, Group: cut(strings.Join(head(jobsOf(a), 1), ""), 255),
			Class: a.Rule, Details: details,
		}
	}
	endpoint := p.Endpoint
	endpoint.URL = cmp.Or(endpoint.URL, pagerDutyURL)
	return endpoint.postJSON(ctx, event, p.RoutingKey)
}
