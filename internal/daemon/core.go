package daemon

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/notify"
	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// The names of the parts of a Core's state. They are stored, so they never change.
const (
	partEngine = "engine"
	partAlerts = "alerts"
	partRates  = "rates"
	partOutbox = "outbox"
)

// refreshEvery bounds the age of findings, which also change without the engine knowing, as when a mute expires.
const refreshEvery = 30 * time.Second

// CoreOptions are what a Core keeps over a reload.
type CoreOptions struct {
	// Scope keeps apart the alert IDs of cores that see different logs. It must be the same after a restart.
	Scope string
	// Node, if set, is the node of alerts from files that name none.
	Node string
	// Started is when reading began. Trouble that ended before then is marked as history.
	Started time.Time
	// PageURL is what alerts link to unless the config has an external URL. It may be empty.
	PageURL string
	Log     zerolog.Logger
	Metrics *Metrics
}

// Core takes batches to delivered alerts. One goroutine owns it and calls Add, Step, Commit, Release and Reload.
// Any goroutine may call the rest.
type Core struct {
	options CoreOptions
	outbox  *notify.Outbox

	mu       sync.Mutex
	settings *Settings
	engine   *pipeline.Engine
	manager  *alerts.Manager
	rates    *alerts.Rates

	findings, unusual []patterns.Finding
	refreshed         time.Time
	backlog           backlog
	// stale is set when the findings must be made anew, and troubled when the templates' counts may have grown.
	stale, troubled bool
	holdAbsences    bool
	unsaved         map[string]bool
	counted         map[string]notify.Status
}

// NewCore resumes from the latest of each part that Commit gave, or starts afresh from none.
func NewCore(s *Settings, o CoreOptions, saved map[string][]byte) (*Core, error) {
	c := &Core{options: o, settings: s, stale: true, troubled: true, unsaved: map[string]bool{}, counted: map[string]notify.Status{}}
	c.engine = pipeline.NewEngine(s.Pipeline)
	c.manager = alerts.NewManager(c.managerOptions())
	c.rates = alerts.NewRates(c.rateOptions(), o.Started)
	c.outbox = notify.NewOutbox(s.Targets, c.reportDelivery)
	for name, part := range c.parts() {
		if data, ok := saved[name]; ok {
			if err := part.Restore(data); err != nil {
				return nil, err
			}
		}
	}
	c.outbox.Add(c.manager.Current()) // for a sink that is new since then
	return c, nil
}

type part interface {
	Snapshot() ([]byte, error)
	Restore([]byte) error
}

func (c *Core) parts() map[string]part {
	return map[string]part{partEngine: c.engine, partAlerts: c.manager, partRates: c.rates, partOutbox: c.outbox}
}

func (c *Core) managerOptions() alerts.Options {
	a := c.settings.Config.Alerts
	o := alerts.Options{GroupWait: a.GroupWait, ResolveWait: a.ResolveWait, Scope: c.options.Scope, Started: c.options.Started}
	if o.PageURL = c.settings.Config.HTTP.ExternalURL; o.PageURL == "" {
		o.PageURL = c.options.PageURL
	}
	return o
}

// LinkTo sets PageURL, for an owner that learns it after NewCore.
func (c *Core) LinkTo(pageURL string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.options.PageURL = pageURL
	c.manager.SetOptions(c.managerOptions())
}

func (c *Core) rateOptions() alerts.RateOptions {
	a := c.settings.Config.Alerts.Anomalies
	return alerts.RateOptions{WarmUp: a.WarmUp, BurstFactor: a.BurstFactor, BurstMin: a.BurstMin}
}

func (c *Core) reportDelivery(sink string, err error) {
	if err == nil {
		c.options.Log.Info().Str("sink", sink).Msg("the sink works again")
		return
	}
	c.options.Log.Error().Str("sink", sink).Err(err).Msg("cannot deliver")
}

// Add takes a batch, whatever rules it was matched with. Those of one log must come in order.
func (c *Core) Add(b *pipeline.Batch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.engine.Bind(b)
	if len(b.Signals)+len(b.Facts)+len(b.Templates) > 0 {
		c.unsaved[partEngine], c.troubled = true, true
		c.stale = c.stale || len(b.Facts) > 0 && len(c.findings) > 0 // a fact can name a finding's job
	}
	c.backlog.add(b.Signals)
	c.engine.Add(b)
}

// Gap records, for the report and the log, that lines of a source may be lost.
func (c *Core) Gap(source, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.options.Log.Warn().Str("source", source).Str("gap", reason).Msg("lines may be lost")
	c.engine.Skip(ingest.Skip{Source: source, Reason: reason})
}

// Step judges what was added, given that every log has been read up to the watermark, which may be zero.
// Call it at least once a second. It reports whether alerts were queued, which then wait for Commit.
func (c *Core) Step(now, watermark time.Time) (queued bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.refreshed) >= refreshEvery {
		c.stale, c.troubled, c.refreshed = true, true, now
		c.engine.Trim()
	}
	for _, stop := range c.backlog.stops(c.engine.Watermark(), watermark) {
		c.advance(stop)
		queued = c.alert(now) || queued
	}
	c.advance(watermark)
	c.observeRates(watermark)
	queued = c.alert(now) || queued
	c.countDeliveries()
	return queued
}

func (c *Core) advance(watermark time.Time) {
	c.engine.Advance(watermark)
	if c.engine.Changed() {
		c.unsaved[partEngine], c.stale = true, true
	}
	if c.stale {
		c.findings, c.stale = c.engine.Findings(), false
	}
}

func (c *Core) alert(now time.Time) (queued bool) {
	findings := slices.Concat(c.certain(), c.unusual)
	settled := c.engine.Watermark().Add(-min(max(causeLag, c.settings.Config.Alerts.GroupWait), longestCauseLag))
	for i := range findings {
		f := &findings[i]
		inFile := len(f.Evidence) > 0 && f.Evidence[0].Line > 0 // what the API tells can be about any node
		if len(f.Nodes) == 0 && inFile && c.options.Node != "" {
			f.Nodes = []string{c.options.Node}
		}
		if !f.LastSeen.IsZero() && f.LastSeen.Before(settled) {
			f.Symptomatic = false // its cause would have been read by now
		}
	}
	changes := c.manager.Update(now, findings)
	for i := range changes {
		a := &changes[i]
		c.options.Metrics.alerts.WithLabelValues(a.Rule, string(a.State)).Inc()
		c.options.Log.Debug().Str("id", a.ID).Str("rule", a.Rule).Str("state", string(a.State)).Msg("alert")
	}
	queued = c.outbox.Add(changes)
	if c.manager.Changed() { // an incident can grow into a sink's route
		queued = c.outbox.Add(c.manager.Current()) || queued
	}
	return queued
}

func (c *Core) observeRates(watermark time.Time) {
	switch {
	case !c.settings.Config.Alerts.Anomalies.Enabled:
		c.unusual = nil
	case watermark.IsZero():
	case c.troubled || len(c.unusual) > 0:
		c.unusual, c.troubled = c.rates.Observe(watermark, c.engine.Anomalies(c.findings)), false
	default:
		c.rates.Observe(watermark, nil)
	}
}

func (c *Core) countDeliveries() {
	for _, now := range c.outbox.Status() {
		c.options.Metrics.addDeliveries(now, c.counted[now.Name])
		c.counted[now.Name] = now
	}
}

// Commit gives save the parts of the state that changed, which may be none, and then lets the queued alerts go.
// Save must store them together with the positions of all that was added. After its error nothing is sent,
// and the next Commit has those parts again.
func (c *Core) Commit(save func(parts map[string][]byte) error) error {
	parts, err := c.snapshot()
	if err == nil {
		err = save(parts)
	}
	if err != nil {
		return err
	}
	clear(c.unsaved)
	c.Release()
	return nil
}

func (c *Core) snapshot() (map[string][]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := map[string]bool{partAlerts: c.manager.Changed(), partRates: c.rates.Changed(), partOutbox: c.outbox.Changed()}
	parts := map[string][]byte{}
	for name, part := range c.parts() {
		if !changed[name] && !c.unsaved[name] {
			continue
		}
		c.unsaved[name] = true
		var err error
		if parts[name], err = part.Snapshot(); err != nil {
			return nil, fmt.Errorf("encode the state of the %s: %w", name, err)
		}
	}
	return parts, nil
}

// Release lets the queued alerts go although they were not saved, for when a page matters more than a repeat.
func (c *Core) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.Release(c.manager.Current())
}

// Reload changes rules, sinks and waits, and keeps open incidents and queues. After an error nothing has changed.
func (c *Core) Reload(s *Settings) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	engine, err := c.engine.Reload(s.Pipeline)
	if err != nil {
		return err
	}
	c.countDeliveries()
	c.engine, c.settings, c.stale, c.troubled, c.unsaved[partEngine] = engine, s, true, true, true
	c.manager.SetOptions(c.managerOptions())
	c.rates.SetOptions(c.rateOptions())
	c.outbox.SetTargets(s.Targets)
	c.outbox.Add(c.manager.Current())
	clear(c.counted)
	for _, status := range c.outbox.Status() {
		c.counted[status.Name] = status
	}
	return nil
}

// Deliver sends released alerts until ctx ends.
func (c *Core) Deliver(ctx context.Context) { c.outbox.Run(ctx) }

// Drain waits until all released alerts are sent, and reports false if ctx ends first.
func (c *Core) Drain(ctx context.Context) bool { return c.outbox.Drain(ctx) }

// report has the open and recent incidents, and after them the unusual templates that alert.
func (c *Core) report() *report.Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := c.engine.Report()
	r.Findings = append(r.Findings, c.unusual...)
	return r
}

// latest returns the findings of the last Step, which nobody changes.
func (c *Core) latest() []patterns.Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Concat(c.findings, c.unusual)
}
