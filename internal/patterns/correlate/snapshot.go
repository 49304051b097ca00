package correlate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// snapshot is the stored form of a Correlator. Rules are named by ID, so that it outlasts a change of library.
type snapshot struct {
	Watermark int64                          `json:"watermark"`
	Sequence  int64                          `json:"sequence"`
	Limits    limits                         `json:"limits"`
	Programs  []string                       `json:"programs,omitempty"`
	Versions  map[string][]string            `json:"versions,omitempty"`
	Allocs    map[string]*allocation         `json:"allocs,omitempty"`
	Stderr    map[string][]patterns.Evidence `json:"stderr,omitempty"`
	Aliases   map[node]node                  `json:"aliases,omitempty"`
	Labels    map[node]string                `json:"labels,omitempty"`
	Prints    map[uint64]sighting            `json:"prints,omitempty"`
	Memory    []storedMemory                 `json:"memory,omitempty"`
	Episodes  []storedEpisode                `json:"episodes,omitempty"`
	Pending   []storedSignal                 `json:"pending,omitempty"`
}

type storedMemory struct {
	memoryKey
	memory
}

type storedEpisode struct {
	Rule    string   `json:"rule"`
	Log     string   `json:"log"`
	Episode *episode `json:"episode"`
}

type storedSignal struct {
	Source string           `json:"source"`
	Log    string           `json:"log"`
	Early  bool             `json:"early,omitempty"`
	Signal *patterns.Signal `json:"signal"`
}

// MarshalJSON stores all that a live correlator knows.
func (c *Correlator) MarshalJSON() ([]byte, error) {
	d := &c.directory
	s := snapshot{
		Watermark: c.watermark, Sequence: c.sequence, Limits: c.limits, Programs: slices.Sorted(maps.Keys(c.programs)),
		Versions: d.versions, Allocs: maps.Collect(d.allocs.all()), Stderr: maps.Collect(d.stderr.all()),
		Aliases: maps.Collect(d.aliases.all()), Labels: maps.Collect(d.labels.all()), Prints: map[uint64]sighting{},
	}
	for key, seen := range c.prints.all() {
		if seen.Time > c.watermark-afterglow {
			s.Prints[key] = seen
		}
	}
	for key, m := range c.memory.all() {
		s.Memory = append(s.Memory, storedMemory{key, m})
	}
	for _, state := range c.rules {
		if state != nil {
			for _, e := range append(slices.Collect(maps.Values(state.Open)), state.Past...) {
				s.Episodes = append(s.Episodes, storedEpisode{e.rule.ID, e.log.Name, e})
			}
		}
	}
	slices.SortStableFunc(s.Episodes, func(a, b storedEpisode) int { return cmp.Compare(a.Episode.Number, b.Episode.Number) })
	for _, p := range c.queue.items {
		s.Pending = append(s.Pending, storedSignal{p.Source, p.log.Name, p.early, p.Signal})
	}
	return json.Marshal(s)
}

// UnmarshalJSON restores a new correlator. What belongs to rules that its library lacks is dropped.
func (c *Correlator) UnmarshalJSON(data []byte) error {
	var s snapshot
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("read the correlator's state: %w", err)
	}
	d := &c.directory
	c.watermark, c.sequence, c.limits, c.changed = s.Watermark, s.Sequence, s.Limits, true
	d.allocs.newer, d.stderr.newer, d.aliases.newer, d.labels.newer, c.prints.newer = s.Allocs, s.Stderr, s.Aliases, s.Labels, s.Prints
	maps.Copy(d.versions, s.Versions)
	for _, program := range s.Programs {
		c.programs[program] = true
	}
	for _, m := range s.Memory {
		c.memory.put(m.memoryKey, m.memory)
	}
	for _, stored := range s.Episodes {
		if rule := c.library.Rule(stored.Rule); rule != nil && stored.Episode != nil {
			c.restore(rule, c.logOf(stored.Log), stored.Episode)
		}
	}
	for _, p := range s.Pending {
		if p.Signal != nil {
			c.library.Bind(p.Signal)
			c.queue.push(pending{Signal: p.Signal, Source: p.Source, log: c.logOf(p.Log), early: p.Early})
		}
	}
	return nil
}

func (c *Correlator) restore(rule *patterns.Rule, l *log, e *episode) {
	state, others, stored := c.stateOf(rule), e.Others, e.Window
	e.rule, e.log, e.Others, e.Window = rule, l, nil, nil
	for _, other := range others {
		e.addOther(other)
	}
	c.others, c.exhibits = c.others+len(others), c.exhibits+len(e.Exhibits)
	c.episodes, state.allocs, state.exhibits = c.episodes+1, state.allocs+len(others), state.exhibits+len(e.Exhibits)
	if e.hasEnded() {
		state.Past, state.last[e.Key] = append(state.Past, e), e
		return
	}
	if rule.Fires != nil || rule.Suspects != nil {
		e.Window = newWindow(rule)
		for i := 0; stored != nil && i < len(rule.Signals); i++ {
			e.Window.Since, e.Window.Overdue = stored.Since, stored.Overdue && rule.Absences
			if j := slices.IndexFunc(stored.Tallies, func(t tally) bool { return t.Name == rule.Signals[i].Name }); j >= 0 {
				e.Window.Tallies[i] = stored.Tallies[j]
			}
		}
	}
	state.add(e)
}
