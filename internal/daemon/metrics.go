package daemon

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/allocwatch/allocwatch/internal/alerts/notify"
)

// Metrics are the program's counters. No label names an allocation, a job or a file, so their number is bounded.
type Metrics struct {
	// Registry takes a command's own metrics too.
	Registry *prometheus.Registry

	lines, bytes, gaps, drops, alerts, deliveries, reloads, commits *prometheus.CounterVec
	reloadOK                                                        prometheus.Gauge
}

// NewMetrics returns metrics at zero.
func NewMetrics(version string) *Metrics {
	m := &Metrics{Registry: prometheus.NewRegistry()}
	m.Registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(m.Registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: "allocwatch_" + name + "_total", Help: help}, labels)
	}
	m.lines = counter("lines", "Lines read.", "source")
	m.bytes = counter("bytes", "Bytes read.", "source")
	m.gaps = counter("gaps", "Times that lines were gone before they could be read.", "source")
	m.drops = counter("drops", "Lines that were cut or left out.", "source", "reason")
	m.alerts = counter("alerts", "Alerts that fired, grew more severe or resolved.", "rule", "state")
	m.deliveries = counter("deliveries", "Alerts delivered, tries that failed, alerts rejected for good, and alerts dropped from a full queue.", "sink", "outcome")
	m.reloads = counter("reloads", "Reloads of the config.", "outcome")
	m.commits = counter("state_commits", "Writes of the saved state.", "outcome")
	for _, outcome := range [...]string{"ok", "failed"} {
		m.reloads.WithLabelValues(outcome)
		m.commits.WithLabelValues(outcome)
	}
	m.reloadOK = factory.NewGauge(prometheus.GaugeOpts{Name: "allocwatch_last_reload_successful", Help: "0 if the last reload failed, so that an older config runs."})
	m.reloadOK.Set(1)
	factory.NewGauge(prometheus.GaugeOpts{
		Name: "allocwatch_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	return m
}

// Read counts input. Call it with zeros when a source starts, so that its silence can be seen.
func (m *Metrics) Read(source string, lines, bytes int64) {
	m.lines.WithLabelValues(source).Add(float64(lines))
	m.bytes.WithLabelValues(source).Add(float64(bytes))
	m.gaps.WithLabelValues(source)
}

// Gap counts one loss of lines.
func (m *Metrics) Gap(source string) { m.gaps.WithLabelValues(source).Inc() }

// Drop counts lines that were cut or left out.
func (m *Metrics) Drop(source, reason string, lines int64) {
	m.drops.WithLabelValues(source, reason).Add(float64(lines))
}

// Reloaded counts a reload, which failed unless err is nil.
func (m *Metrics) Reloaded(err error) {
	m.reloads.WithLabelValues(outcomeOf(err)).Inc()
	m.reloadOK.Set(oneIf(err == nil))
}

// Committed counts a write of the state, which failed unless err is nil.
func (m *Metrics) Committed(err error) { m.commits.WithLabelValues(outcomeOf(err)).Inc() }

func outcomeOf(err error) string {
	if err != nil {
		return "failed"
	}
	return "ok"
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (m *Metrics) addDeliveries(now, before notify.Status) {
	m.deliveries.WithLabelValues(now.Name, "delivered").Add(float64(now.Delivered - before.Delivered))
	m.deliveries.WithLabelValues(now.Name, "failed").Add(float64(now.Failed - before.Failed))
	m.deliveries.WithLabelValues(now.Name, "rejected").Add(float64(now.Rejected - before.Rejected))
	m.deliveries.WithLabelValues(now.Name, "dropped").Add(float64(now.Dropped - before.Dropped))
}

var (
	readyDesc    = prometheus.NewDesc("allocwatch_ready", "1 if /readyz succeeds.", nil, nil)
	sourceUpDesc = prometheus.NewDesc("allocwatch_source_up", "0 if the source fails.", []string{"source"}, nil)
	lagDesc      = prometheus.NewDesc("allocwatch_source_lag_seconds", "How far reading is behind the log's end.", []string{"source"}, nil)
	sinkUpDesc   = prometheus.NewDesc("allocwatch_sink_up", "0 if the last delivery failed.", []string{"sink"}, nil)
	queueDesc    = prometheus.NewDesc("allocwatch_sink_queue", "Alerts that wait for delivery.", []string{"sink"}, nil)
	findingsDesc = prometheus.NewDesc("allocwatch_findings", "Open and recent findings.", []string{"rule", "severity", "status"}, nil)
)

// gauges reads a program's state at each scrape.
type gauges struct{ Program }

func (gauges) Describe(descs chan<- *prometheus.Desc) {
	for _, desc := range [...]*prometheus.Desc{readyDesc, sourceUpDesc, lagDesc, sinkUpDesc, queueDesc, findingsDesc} {
		descs <- desc
	}
}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	set := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	set(readyDesc, oneIf(g.Ready() == nil))
	for _, s := range g.Sources() {
		set(sourceUpDesc, oneIf(s.LastError == ""), s.Name)
		set(lagDesc, s.Lag.Seconds(), s.Name)
	}
	cores := g.Cores()
	for _, s := range sinkStates(cores) {
		set(sinkUpDesc, oneIf(s.LastError == ""), s.Name)
		set(queueDesc, float64(s.Queue), s.Name)
	}
	counts := map[[3]string]float64{}
	for _, core := range cores {
		for _, f := range core.latest() {
			counts[[3]string{f.Rule, string(f.Severity), string(f.Status)}]++
		}
	}
	for labels, count := range counts {
		set(findingsDesc, count, labels[:]...)
	}
}
