package daemon

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/notify"
	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// buildTargets adds the stdout sink unless the config has its own.
func buildTargets(c *config.Config, stdout io.Writer) ([]notify.Target, error) {
	sinks := c.Sinks
	if !slices.ContainsFunc(sinks, func(s config.Sink) bool { return s.Type == config.SinkStdout }) {
		sinks = append([]config.Sink{{Type: config.SinkStdout}}, sinks...)
	}
	var targets []notify.Target
	var errs []error
	for i := range sinks {
		s := &sinks[i]
		if s.Disabled {
			continue
		}
		sink, err := buildSink(s, &c.Kafka, stdout)
		if err != nil {
			errs = append(errs, fmt.Errorf("sink %s: %w", s.ID(), err))
			continue
		}
		r := s.Route
		targets = append(targets, notify.Target{Name: s.ID(), Sink: sink, Timeout: s.Timeout, Capacity: s.Queue, Route: notify.Route{
			Severity: patterns.Severity(r.Severity), Rules: r.Rules, ExceptRules: r.ExceptRules,
			Jobs: r.Jobs, ExceptJobs: r.ExceptJobs, SkipHistorical: r.SkipHistorical,
		}})
	}
	return targets, errors.Join(errs...)
}

func buildSink(s *config.Sink, kafka *config.Kafka, stdout io.Writer) (notify.Sink, error) {
	if s.Type == config.SinkStdout {
		return &notify.Lines{Writer: stdout}, nil
	}
	if s.Type == config.SinkKafka {
		connection, err := kafka.Connection()
		return &notify.Kafka{Config: connection, Topic: s.Topic}, err
	}
	endpoint, err := buildEndpoint(s)
	if err != nil {
		return nil, err
	}
	switch s.Type {
	case config.SinkAlertmanager:
		return &notify.Alertmanager{Endpoint: endpoint, Labels: s.Labels, Interval: s.Resend}, nil
	case config.SinkSlack:
		return &notify.Slack{Endpoint: endpoint}, nil
	case config.SinkPagerDuty:
		key, err := s.RoutingKey.Reveal()
		if err != nil {
			return nil, fmt.Errorf("routing_key: %w", err)
		}
		host, _ := os.Hostname() // the sink has a default
		return &notify.PagerDuty{Endpoint: endpoint, RoutingKey: key, Source: host}, nil
	}
	return &notify.Webhook{Endpoint: endpoint}, nil
}

func buildEndpoint(s *config.Sink) (e notify.Endpoint, err error) {
	if e.URL, err = s.URL.Reveal(); err == nil && e.URL != "" {
		err = config.CheckURL(e.URL)
	}
	if err != nil {
		return e, fmt.Errorf("url: %w", err)
	}
	e.Header = http.Header{}
	if token, err := s.Token.Reveal(); err != nil {
		return e, fmt.Errorf("token: %w", err)
	} else if token != "" {
		e.Header.Set("Authorization", "Bearer "+token)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		value, err := s.Headers[name].Reveal()
		if err != nil {
			return e, fmt.Errorf("headers.%s: %w", name, err)
		}
		e.Header.Set(name, value)
	}
	client, err := s.TLS.Client()
	e.Client = &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: client, ForceAttemptHTTP2: true, IdleConnTimeout: 30 * time.Second,
	}}
	return e, err
}

// checkRoutes finds a misspelt rule, which would route nothing and say nothing.
func checkRoutes(sinks []config.Sink, library *patterns.Library) error {
	ids := []string{alerts.NewTemplateRule, alerts.BurstRule}
	for _, r := range library.Rules() {
		ids = append(ids, r.ID)
	}
	var errs []error
	for i := range sinks {
		for _, glob := range slices.Concat(sinks[i].Route.Rules, sinks[i].Route.ExceptRules) {
			fits := func(id string) bool { ok, _ := path.Match(glob, id); return ok }
			if !slices.ContainsFunc(ids, fits) {
				errs = append(errs, fmt.Errorf("sink %s: route: no rule has the ID %q%s", sinks[i].ID(), glob, suggest.Hint(glob, ids)))
			}
		}
	}
	return errors.Join(errs...)
}
