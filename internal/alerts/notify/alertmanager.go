package notify

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Alertmanager posts to one Alertmanager. Each peer of a cluster needs a sink of its own.
type Alertmanager struct {
	// Endpoint has the base URL, with or without /api/v2/alerts.
	Endpoint Endpoint
	// Labels are added to every alert.
	Labels map[string]string
	// Interval is how often alerts are repeated; a minute if zero. One that misses ten repeats ends by itself.
	Interval time.Duration
}

type postableAlert struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	StartsAt    time.Time         `json:"startsAt"`
	EndsAt      time.Time         `json:"endsAt"`
	URL         string            `json:"generatorURL,omitempty"`
}

// ResendEvery implements Resender.
func (m *Alertmanager) ResendEvery() time.Duration { return cmp.Or(m.Interval, time.Minute) }

// Send implements Sink.
func (m *Alertmanager) Send(ctx context.Context, a *alerts.Alert) error {
	return m.Resend(ctx, []alerts.Alert{*a})
}

// Resend implements Resender.
func (m *Alertmanager) Resend(ctx context.Context, current []alerts.Alert) error {
	const api, perRequest = "/api/v2/alerts", 64
	base, err := url.Parse(m.Endpoint.URL)
	if err != nil {
		return errors.New("the URL is not valid")
	}
	endpoint := m.Endpoint
	if !strings.HasSuffix(base.Path, api) {
		endpoint.URL = base.JoinPath(api).String()
	}
	for batch := range slices.Chunk(current, perRequest) {
		var body []postableAlert
		for i := range batch {
			body = m.appendAlert(body, &batch[i], time.Now())
		}
		if err := endpoint.postJSON(ctx, body); err != nil {
			return err
		}
	}
	return nil
}

// appendAlert uses wall-clock times, since an end that is taken from an old log would arrive resolved.
func (m *Alertmanager) appendAlert(body []postableAlert, a *alerts.Alert, now time.Time) []postableAlert {
	// The labels are the identity, so they hold only what cannot change while the alert fires.
	labels := map[string]string{}
	maps.Copy(labels, m.Labels)
	maps.Copy(labels, map[string]string{"alertname": a.Rule, "severity": string(a.Severity), "allocwatch_id": a.ID})
	if a.Cluster != "" {
		labels["cluster"] = oneLine(a.Cluster)
	}
	annotations := map[string]string{
		"summary": oneLine(a.Title), "description": printable(a.Cause), "fix": printable(a.Fix),
		"evidence": cut(evidenceText(a), 8000), "symptoms": symptomsText(a), "count": strconv.FormatInt(a.Count, 10),
		"allocs": some(allocsOf(a), 20), "jobs": some(jobsOf(a), 20), "nodes": some(a.Nodes, 20),
		"superseded_by": a.SupersededBy, parse.Marker: "true",
	}
	if len(a.References) > 0 {
		annotations["runbook_url"] = a.References[0]
	}
	if a.Historical {
		annotations["historical"] = "true"
	}
	maps.DeleteFunc(annotations, func(_, value string) bool { return value == "" })

	ended := func(at time.Time) time.Time { return slices.MaxFunc([]time.Time{at, a.FiredAt}, time.Time.Compare) }
	alert := postableAlert{labels, annotations, a.FiredAt, ended(now).Add(10 * m.ResendEvery()), a.URL}
	if a.State == alerts.Resolved {
		alert.EndsAt = ended(a.ResolvedAt)
	}
	if a.Escalated {
		former := postableAlert{maps.Clone(labels), annotations, a.FiredAt, ended(now), a.URL}
		former.Labels["severity"] = string(patterns.Warning)
		body = append(body, former)
	}
	return append(body, alert)
}
