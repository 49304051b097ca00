package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/correlate"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

// maxClusters bounds the names that records can give their cluster. Further ones count as unnamed.
const maxClusters = 256

// Engine correlates batches. It is for one goroutine, and has no timers.
type Engine struct {
	options   Options
	clusters  map[string]*correlate.Correlator
	templates novelty.Set
	ledger    ledger
	activity  activity
	watermark int64
}

// NewEngine returns an engine that has seen nothing.
func NewEngine(o Options) *Engine {
	return &Engine{options: o, clusters: map[string]*correlate.Correlator{}, templates: novelty.Set{Evict: o.Live}}
}

func (e *Engine) cluster(name string) *correlate.Correlator {
	c := e.clusters[name]
	if c == nil && name != "" && len(e.clusters) >= maxClusters {
		return e.cluster("")
	}
	if c == nil {
		c = correlate.New(e.options.Rules, correlate.Options{
			Cluster: name, Live: e.options.Live, SilenceCounts: e.options.SilenceCounts, Unclaimed: e.addUnclaimed,
		})
		c.Advance(e.watermark)
		e.clusters[name] = c
	}
	return c
}

func (e *Engine) correlators() []*correlate.Correlator {
	var all []*correlate.Correlator
	for _, name := range slices.Sorted(maps.Keys(e.clusters)) {
		all = append(all, e.clusters[name])
	}
	return all
}

// Bind readies a batch that was decoded, or matched with other rules, for Add.
func (e *Engine) Bind(b *Batch) {
	kept := b.Signals[:0]
	for _, s := range b.Signals {
		if e.options.Rules.Bind(&s); len(s.Matches) > 0 {
			kept = append(kept, s)
		}
	}
	b.Signals = kept
}

// Add takes a batch, and keeps parts of it. Those of one log must come in order.
func (e *Engine) Add(b *Batch) {
	e.ledger.add(b)
	if b.CutRecords > 0 {
		e.Note(fmt.Sprintf("In %s, a record was cut at %d lines, and the rest read as lines of their own. Raise --max-record-lines to read it whole.",
			b.Origin.Name, cmp.Or(e.options.Parse.MaxRecordLines, parse.DefaultMaxRecordLines)))
	}
	e.activity.add(b.Activity)
	for _, sample := range b.Templates {
		if sample != nil {
			e.templates.Add(sample)
		}
	}
	for _, name := range clustersOf(b) {
		part := correlate.Batch{
			Source: b.Origin.Name, Series: b.Origin.Series, Program: b.Program, Lines: b.Lines, Last: e.lastOf(b),
			Signals: within(b.Signals, func(s *patterns.Signal) bool { return cmp.Or(s.Cluster, b.Origin.Cluster) == name }),
			Facts:   within(b.Facts, func(f *parse.Fact) bool { return cmp.Or(f.Cluster, b.Origin.Cluster) == name }),
		}
		e.cluster(name).Add(&part)
	}
	// A log that mixes clusters has gone on for all of them.
	for name, c := range e.clusters {
		if len(e.clusters) > 1 && b.Origin.Cluster == "" && !slices.Contains(clustersOf(b), name) && c.HasLog(cmp.Or(b.Origin.Series, b.Origin.Name)) {
			c.Add(&correlate.Batch{Source: b.Origin.Name, Series: b.Origin.Series, Lines: b.Lines, Last: e.lastOf(b)})
		}
	}
}

// lastOf is how far a batch takes its log, which for the rules ends at Until.
func (e *Engine) lastOf(b *Batch) int64 {
	if e.options.Until.IsZero() {
		return b.Last
	}
	return min(b.Last, e.options.Until.UnixNano())
}

func clustersOf(b *Batch) []string {
	names := []string{b.Origin.Cluster}
	note := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for i := range b.Signals {
		note(b.Signals[i].Cluster)
	}
	for i := range b.Facts {
		note(b.Facts[i].Cluster)
	}
	return names
}

// within returns the items that fit, and copies them only if some do not.
func within[T any](items []T, fits func(*T) bool) []T {
	for i := range items {
		if fits(&items[i]) {
			continue
		}
		some := slices.Clone(items[:i])
		for j := i + 1; j < len(items); j++ {
			if fits(&items[j]) {
				some = append(some, items[j])
			}
		}
		return some
	}
	return items
}

func (e *Engine) addUnclaimed(source string, s *patterns.Signal) {
	if s.More == nil || s.More.Template == "" {
		return
	}
	sample := novelty.Sample{Template: s.More.Template, Level: s.More.Level, Cluster: s.Cluster, Allocs: []string{s.Alloc}, Nodes: []string{s.Host}}
	example, at := patterns.Evidence{Source: source, Line: s.Line, Text: strings.Clone(s.Text), Alloc: s.Alloc, Node: s.Host}, int64(0)
	if !s.Undated {
		at, example.Time = s.Time, time.Unix(0, s.Time).UTC()
	}
	sample.Observe(at)
	sample.Evidence = []patterns.Evidence{example}
	e.templates.Add(&sample)
}

func (e *Engine) holdsSignals() bool {
	for _, c := range e.clusters {
		if c.HoldsSignals() {
			return true
		}
	}
	return false
}

// Advance says that every log has been read up to this time. It is for live input.
func (e *Engine) Advance(watermark time.Time) {
	if watermark.IsZero() {
		return
	}
	e.watermark = max(e.watermark, watermark.UnixNano())
	for _, c := range e.clusters {
		c.Advance(e.watermark)
	}
}

// Finish says that all input has been read.
func (e *Engine) Finish() {
	for _, c := range e.correlators() {
		c.Finish()
	}
}

// Changed reports whether the findings may differ from those at the last call.
func (e *Engine) Changed() bool {
	changed := false
	for _, c := range e.clusters {
		changed = c.Changed() || changed
	}
	return changed
}

// Progress says how far each rule that saw anything is from firing.
func (e *Engine) Progress() []correlate.Progress {
	var all []correlate.Progress
	for _, c := range e.correlators() {
		all = append(all, c.Progress()...)
	}
	return all
}

// Templates lists the troubled records that no rule claimed.
func (e *Engine) Templates() []*novelty.Sample { return e.templates.Samples() }
