package alerts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// flapMemory is how long a resolved alert is remembered. If its trouble returns within this time, it flaps.
	flapMemory = time.Hour
	// maxResolveWait bounds the wait of an alert that keeps flapping.
	maxResolveWait = 30 * time.Minute
	// keepResolved is how long Current lists a resolved alert.
	keepResolved = 5 * time.Minute
	// maxRemembered caps the troubles that are remembered although they neither fire nor wait to.
	maxRemembered = 10_000
	maxSymptoms   = 20

	managerFormat = 1
)

// Options tune a Manager.
type Options struct {
	// GroupWait is how long a finding that some rule could explain waits for its cause.
	GroupWait time.Duration
	// ResolveWait is how long trouble must stay away before its alert resolves. It doubles with each flap.
	ResolveWait time.Duration
	// Scope keeps apart the IDs of programs that see different logs, such as the daemons of two nodes.
	Scope string
	// Started is when the program began to read. Trouble that ended before then is history.
	Started time.Time
	// PageURL is the address of the page that alerts link to, or empty for no link.
	PageURL string
}

// Manager turns findings into alerts. It is for one goroutine.
type Manager struct {
	opts     Options
	troubles map[string]*trouble // by the finding's key
	changed  bool
}

// trouble is what is remembered of one key.
type trouble struct {
	// Alert is firing, or was resolved a short while ago.
	Alert *Alert `json:"alert,omitempty"`
	// Waiting is since when the trouble has been active with no alert.
	Waiting time.Time `json:"waiting,omitzero"`
	// Calm is since when a firing alert's trouble has been away.
	Calm time.Time `json:"calm,omitzero"`
	// Told is how far the trouble had come when an alert last stood for it: its own, or its cause's.
	Told    mark      `json:"told,omitzero"`
	Flaps   int       `json:"flaps,omitempty"`
	Ended   time.Time `json:"ended,omitzero"`
	LastID  string    `json:"last_id,omitempty"`
	Touched time.Time `json:"touched"`
}

// mark is a finding's progress.
type mark struct {
	Count int64     `json:"count"`
	Last  time.Time `json:"last,omitzero"`
}

func (m mark) covers(f *patterns.Finding) bool {
	return m.Count > 0 && !f.LastSeen.After(m.Last) && (f.Count <= m.Count || f.LastSeen.Before(m.Last))
}

func (t *trouble) firing() bool { return t != nil && t.Alert != nil && t.Alert.State == Firing }

// NewManager returns a Manager with no alerts.
func NewManager(opts Options) *Manager {
	return &Manager{opts: opts, troubles: map[string]*trouble{}}
}

// SetOptions changes the options, and keeps the alerts.
func (m *Manager) SetOptions(opts Options) { m.opts = opts }

// Update takes all open and recent findings, each root followed by its symptoms, and returns the alerts that
// fired, grew more severe or resolved, in the order to deliver them. Call it about once a second, whether or
// not the findings changed, since waits end by now.
func (m *Manager) Update(now time.Time, findings []patterns.Finding) []Alert {
	var out []Alert
	m.followRenames(findings)
	incidents := m.foldEchoes(patterns.Incidents(findings))
	live := map[string]bool{}
	for _, incident := range incidents {
		key := incident[0].Key
		if !live[key] && m.alarming(incident) {
			live[key] = true
			out = m.raise(out, now, incident)
		}
	}
	for _, incident := range incidents {
		t := m.troubles[incident[0].Key]
		if !t.firing() {
			continue
		}
		// A key can have several episodes. The alert follows the open one, or else the latest.
		if !live[incident[0].Key] && !incident[0].LastSeen.Before(t.Alert.LastSeen) {
			m.refresh(t, incident)
		}
		for i := range incident {
			out = m.cover(out, now, t.Alert, &incident[i], i > 0 && !live[incident[i].Key])
		}
	}
	for i := range findings {
		if t := m.troubles[findings[i].Key]; t != nil {
			t.Touched = now
		}
	}
	return m.age(out, now, live)
}

// alarming reports whether the incident should have a firing alert.
func (m *Manager) alarming(incident []patterns.Finding) bool {
	root := &incident[0]
	if root.Severity.Rank() < patterns.Warning.Rank() {
		return false
	}
	t := m.troubles[root.Key]
	if root.Status == patterns.Active {
		return t.firing() || m.untold(root)
	}
	// Symptoms that outlive their cause keep the incident open. Those that merely have no clear line do not.
	for i := range incident[1:] {
		s := &incident[1+i]
		if s.Status == patterns.Active && s.Alarm(patterns.Warning) && (t.firing() || m.untold(s)) &&
			(root.Status == patterns.Unconfirmed || s.LastSeen.After(root.LastSeen.Add(m.opts.ResolveWait))) {
			return true
		}
	}
	return false
}

func (m *Manager) untold(f *patterns.Finding) bool {
	t := m.troubles[f.Key]
	return t == nil || !t.Told.covers(f)
}

func (m *Manager) trouble(key string, now time.Time) *trouble {
	t := m.troubles[key]
	if t == nil {
		t = &trouble{Touched: now}
		m.troubles[key] = t
	}
	return t
}

func (m *Manager) raise(out []Alert, now time.Time, incident []patterns.Finding) []Alert {
	root := &incident[0]
	t := m.trouble(root.Key, now)
	if t.firing() {
		m.changed = m.changed || !t.Calm.IsZero()
		t.Calm = time.Time{}
		before := t.Alert.Severity
		m.refresh(t, incident)
		if t.Alert.Severity != before {
			out = append(out, *t.Alert)
		}
		return out
	}
	if t.Waiting.IsZero() {
		t.Waiting, m.changed = now, true
	}
	if root.Symptomatic && !m.waited(now, t, incident) {
		return out
	}
	id := newID(m.opts.Scope, root.Key, cmp.Or(root.FirstSeen, t.Waiting))
	if t.LastID != "" {
		t.Flaps++
		if !root.FirstSeen.After(t.Told.Last) { // the same episode came back to life
			id = newID(m.opts.Scope, t.LastID, root.FirstSeen)
		}
	}
	t.Alert = &Alert{Self: true, ID: id, State: Firing, FiredAt: now, Historical: true}
	t.Waiting, t.LastID, m.changed = time.Time{}, id, true
	m.refresh(t, incident)
	return append(out, *t.Alert)
}

// waited counts from the incident's first sign, so that a chain of causes does not wait once for each link.
func (m *Manager) waited(now time.Time, root *trouble, incident []patterns.Finding) bool {
	for i := range incident {
		t := m.troubles[incident[i].Key]
		if t.firing() {
			return true
		}
		if t != nil && !t.Waiting.IsZero() && t.Waiting.Before(root.Waiting) {
			root.Waiting, m.changed = t.Waiting, true
		}
	}
	return now.Sub(root.Waiting) >= m.opts.GroupWait
}

// refresh copies the incident into its firing alert.
func (m *Manager) refresh(t *trouble, incident []patterns.Finding) {
	a, root := t.Alert, incident[0]
	before := a.Severity
	if before.Rank() > root.Severity.Rank() {
		root.Severity = before
	}
	last := root.LastSeen
	for _, s := range incident[1:] {
		if s.Status == patterns.Active && s.Severity.Rank() > root.Severity.Rank() {
			root.Severity = s.Severity
		}
		if s.LastSeen.After(last) {
			last = s.LastSeen
		}
	}
	m.changed = m.changed || root.Severity != before || root.Count != a.Count
	a.Escalated = a.Escalated || before != "" && root.Severity != before
	a.Finding, a.URL = root, ""
	if m.opts.PageURL != "" {
		a.URL = strings.TrimSuffix(m.opts.PageURL, "/") + "/#" + url.PathEscape(root.Key)
	}
	a.Symptoms = slices.Clone(incident[1:min(len(incident), 1+maxSymptoms)])
	// A restart does not turn into history what was told as news.
	a.Historical = a.Historical && !last.IsZero() && last.Before(m.opts.Started.Truncate(time.Second))
}

// cover notes that the alert stands for the finding. With supersede, an alert of the finding's own ends.
func (m *Manager) cover(out []Alert, now time.Time, by *Alert, f *patterns.Finding, supersede bool) []Alert {
	t := m.trouble(f.Key, now)
	if (supersede || t.Alert == by) && !t.Told.covers(f) {
		t.Told, m.changed = mark{f.Count, f.LastSeen}, true
	}
	if supersede && t.firing() && t.Alert != by {
		t.Alert.SupersededBy = by.ID
		out = m.resolve(out, now, t)
	}
	return out
}

func (m *Manager) resolve(out []Alert, now time.Time, t *trouble) []Alert {
	t.Alert.State, t.Alert.ResolvedAt = Resolved, now
	if t.Alert.SupersededBy == "" {
		t.Alert.Status = patterns.Recovered
	}
	t.Calm, t.Ended, t.Touched, m.changed = time.Time{}, now, now, true
	return append(out, *t.Alert)
}

// age resolves the alerts whose trouble has stayed away, and forgets what no longer matters.
func (m *Manager) age(out []Alert, now time.Time, live map[string]bool) []Alert {
	var due, idle []string
	for key, t := range m.troubles {
		switch {
		case live[key]:
		case t.firing():
			if t.Calm.IsZero() {
				t.Calm, m.changed = now, true
			}
			if now.Sub(t.Calm) >= m.resolveWait(t.Flaps) {
				due = append(due, key)
			}
		case now.Sub(t.Touched) > flapMemory || t.Told.Count == 0 && t.LastID == "":
			delete(m.troubles, key)
			m.changed = true
		default:
			t.Waiting = time.Time{}
			if now.Sub(t.Ended) > keepResolved {
				t.Alert = nil
			}
			idle = append(idle, key)
		}
	}
	slices.Sort(due)
	for _, key := range due {
		out = m.resolve(out, now, m.troubles[key])
	}
	if len(idle) > maxRemembered {
		slices.SortFunc(idle, func(a, b string) int { return m.troubles[a].Touched.Compare(m.troubles[b].Touched) })
		for _, key := range idle[:len(idle)-maxRemembered] {
			delete(m.troubles, key)
		}
	}
	return out
}

func (m *Manager) resolveWait(flaps int) time.Duration {
	return max(m.opts.ResolveWait, min(m.opts.ResolveWait<<min(flaps, 10), maxResolveWait))
}

// Current returns the firing alerts, with their latest counts, and those resolved in the last five minutes.
func (m *Manager) Current() []Alert {
	var current []Alert
	for _, t := range m.troubles {
		if t.Alert != nil {
			current = append(current, *t.Alert)
		}
	}
	slices.SortFunc(current, func(a, b Alert) int { return cmp.Or(a.FiredAt.Compare(b.FiredAt), cmp.Compare(a.ID, b.ID)) })
	return current
}

// Changed reports whether there is anything new to save since the last Snapshot.
func (m *Manager) Changed() bool { return m.changed }

type managerState struct {
	Format   int                 `json:"format"`
	Troubles map[string]*trouble `json:"troubles"`
}

// Snapshot returns the state for Restore.
func (m *Manager) Snapshot() ([]byte, error) {
	m.changed = false
	return json.Marshal(managerState{managerFormat, m.troubles})
}

// Restore replaces the state with a snapshot. After an error the state is as it was.
func (m *Manager) Restore(snapshot []byte) error {
	state := managerState{Troubles: map[string]*trouble{}}
	if err := json.Unmarshal(snapshot, &state); err != nil {
		return fmt.Errorf("read the saved alerts: %w", err)
	}
	if state.Format != managerFormat || state.Troubles == nil {
		return fmt.Errorf("the saved alerts have format %d, and this version reads format %d", state.Format, managerFormat)
	}
	maps.DeleteFunc(state.Troubles, func(_ string, t *trouble) bool { return t == nil })
	m.troubles = state.Troubles
	return nil
}
