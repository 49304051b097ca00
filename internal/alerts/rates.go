package alerts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// The rules of the findings that Rates makes. Routes can name them like any other.
const (
	NewTemplateRule = "anomaly-new-template"
	BurstRule       = "anomaly-burst"
)

const (
	recentSpan = time.Minute
	usualSpan  = 6 * time.Hour
	// newFor is how long a template counts as new, and burstFor how long a burst outlasts its last excess.
	newFor   = 10 * time.Minute
	burstFor = 2 * time.Minute
	// newWarnings is how many records make a new template worth an alert when it is not an error.
	newWarnings  = 5
	maxTemplates = 10_000
	// maxUnusual keeps an upgrade that rewords every message from sending an alert for each.
	maxUnusual = 10

	ratesFormat = 1
)

// RateOptions tune Rates.
type RateOptions struct {
	// WarmUp is how long Rates only learns, counted from its first start.
	WarmUp time.Duration
	// A burst is at least BurstMin records a minute, and BurstFactor times the usual rate.
	BurstFactor, BurstMin float64
}

// Rates learns how often each template of unclaimed trouble comes, and finds new ones and bursts.
// It works in the logs' own time, so reading a backlog is no burst. It is for one goroutine.
type Rates struct {
	opts    RateOptions
	state   ratesState
	changed bool
}

type ratesState struct {
	Format    int              `json:"format"`
	Began     time.Time        `json:"began"`
	Observed  time.Time        `json:"observed,omitzero"`
	Templates map[string]*rate `json:"templates"` // by a hash of level and template
}

type rate struct {
	Count int64     `json:"count"`
	Last  time.Time `json:"last"`
	// Recent and Usual are counts of records that fade over recentSpan and usualSpan.
	Recent float64 `json:"recent"`
	Usual  float64 `json:"usual"`
	// An unusual template has the rule, the times and the count of its finding, and the rate that it exceeded.
	Rule     string    `json:"rule,omitempty"`
	From     time.Time `json:"from,omitzero"`
	Until    time.Time `json:"until,omitzero"`
	Records  int64     `json:"records,omitempty"`
	Baseline float64   `json:"baseline,omitempty"`
}

// NewRates returns Rates whose warm-up starts at began.
func NewRates(opts RateOptions, began time.Time) *Rates {
	return &Rates{opts: opts, state: ratesState{Format: ratesFormat, Began: began, Templates: map[string]*rate{}}, changed: true}
}

// SetOptions changes the options, and keeps what was learned.
func (r *Rates) SetOptions(opts RateOptions) { r.opts = opts }

// Observe takes the anomalies with their running counts, and the time up to which the logs have been read.
// It returns a finding for each template that is new or bursting, for a Manager.
func (r *Rates) Observe(watermark time.Time, anomalies []patterns.Anomaly) []patterns.Finding {
	var findings []patterns.Finding
	for i := range anomalies {
		a := &anomalies[i]
		key := templateKey(a)
		t := r.learn(key, a, watermark)
		if t.Rule != "" && watermark.After(t.Until) {
			t.Rule, t.Records, r.changed = "", 0, true
		}
		// What began beside a known incident is most likely part of it.
		if t.Rule == "" || a.Near != "" || t.Rule == NewTemplateRule && a.Level != "error" && t.Records < newWarnings {
			continue
		}
		findings = append(findings, t.finding(key, a))
	}
	r.state.Observed = watermark
	r.trim()
	slices.SortFunc(findings, func(a, b patterns.Finding) int {
		return cmp.Or(a.FirstSeen.Compare(b.FirstSeen), cmp.Compare(a.Key, b.Key))
	})
	return findings[:min(len(findings), maxUnusual)]
}

func templateKey(a *patterns.Anomaly) string {
	h := fnv.New64a()
	fmt.Fprint(h, a.Level, "\n", a.Template)
	return strconv.FormatUint(h.Sum64(), 16)
}

func (r *Rates) learn(key string, a *patterns.Anomaly, watermark time.Time) *rate {
	warm := r.state.Began.Add(r.opts.WarmUp)
	last := cmp.Or(a.LastSeen, watermark)
	t := r.state.Templates[key]
	if t == nil {
		first := cmp.Or(a.FirstSeen, last)
		t = &rate{Last: first}
		if first.After(warm) {
			t.Rule, t.From, t.Until = NewTemplateRule, first, last.Add(newFor)
		}
		r.state.Templates[key] = t
	}
	added := a.Count - t.Count
	if added < 0 { // the template was evicted, and is counted afresh
		added = a.Count
	}
	if added == 0 {
		return t
	}
	// The new records came after both the last one that we knew of and the last look.
	gap := max(last.Sub(t.Last), 0)
	spread := min(gap, max(last.Sub(r.state.Observed), 0))
	t.Recent = fade(t.Recent, added, gap, spread, recentSpan)
	t.Usual = fade(t.Usual, added, gap, spread, usualSpan)
	t.Count, t.Last, r.changed = a.Count, t.Last.Add(gap), true

	learned := usualSpan.Minutes() * -math.Expm1(-float64(last.Sub(r.state.Began))/float64(usualSpan))
	usual := max(t.Usual-t.Recent, 0) / max(learned-recentSpan.Minutes(), 1)
	if last.After(warm) && t.Rule != NewTemplateRule && t.Recent >= max(r.opts.BurstMin, r.opts.BurstFactor*usual) {
		if t.Rule == "" {
			t.Rule, t.From, t.Baseline = BurstRule, last, usual
			t.Records = max(int64(t.Recent)-added, 0)
		}
		t.Until = last.Add(burstFor)
	}
	if t.Rule != "" {
		t.Records += added
	}
	return t
}

// fade ages a count by gap, and adds records that came evenly over the last spread.
func fade(count float64, added int64, gap, spread, span time.Duration) float64 {
	weight := 1.0
	if x := float64(spread) / float64(span); x > 0 {
		weight = -math.Expm1(-x) / x
	}
	return count*math.Exp(-float64(gap)/float64(span)) + float64(added)*weight
}

func (t *rate) finding(key string, a *patterns.Anomaly) patterns.Finding {
	f := patterns.Finding{
		Key: t.Rule + "/" + key, Rule: t.Rule, Severity: patterns.Warning, Status: patterns.Active, Symptomatic: true,
		Title: "A new kind of trouble: " + a.Template,
		Cause: "No rule knows this message, and it was not seen while allocwatch learned what is usual here.",
		Fix: "Read the evidence, and check what changed at that time. `allocwatch rules new` drafts a rule for the line; " +
			"give it the severity info if it is harmless.",
		References: []string{}, Allocs: append([]string{}, a.Allocs...), Nodes: append([]string{}, a.Nodes...),
		Count: t.Records, FirstSeen: t.From, LastSeen: t.Last, Evidence: a.Evidence,
	}
	if t.Rule == BurstRule {
		f.Title = "A burst of trouble: " + a.Template
		f.Cause = fmt.Sprintf("No rule knows this message. It comes about %.0f times a minute, where %.1f is usual.", t.Recent, t.Baseline)
	}
	return f
}

// trim forgets the templates that were seen longest ago, a tenth at a time.
func (r *Rates) trim() {
	templates := r.state.Templates
	if len(templates) <= maxTemplates {
		return
	}
	keys := slices.SortedFunc(maps.Keys(templates), func(a, b string) int { return templates[b].Last.Compare(templates[a].Last) })
	for _, key := range keys[maxTemplates*9/10:] {
		delete(templates, key)
	}
}

// Changed reports whether there is anything new to save since the last Snapshot.
func (r *Rates) Changed() bool { return r.changed }

// Snapshot returns the state for Restore.
func (r *Rates) Snapshot() ([]byte, error) {
	r.changed = false
	return json.Marshal(r.state)
}

// Restore replaces the state with a snapshot. After an error the state is as it was.
func (r *Rates) Restore(snapshot []byte) error {
	var state ratesState
	if err := json.Unmarshal(snapshot, &state); err != nil {
		return fmt.Errorf("read the saved rates: %w", err)
	}
	if state.Format != ratesFormat || state.Templates == nil {
		return fmt.Errorf("the saved rates have format %d, and this version reads format %d", state.Format, ratesFormat)
	}
	maps.DeleteFunc(state.Templates, func(_ string, t *rate) bool { return t == nil })
	r.state = state
	return nil
}
