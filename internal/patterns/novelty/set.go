package novelty

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// MaxTemplates is the most that a Set holds.
	MaxTemplates = 5000
	maxExamples  = 3
	maxPlaces    = 20
)

// Sample counts the records of one template.
type Sample struct {
	Template string `json:"template"`
	Level    string `json:"level,omitempty"`
	Count    int64  `json:"count"`
	// First and Last are in nanoseconds since 1970, or 0.
	First    int64               `json:"first,omitempty"`
	Last     int64               `json:"last,omitempty"`
	Cluster  string              `json:"cluster,omitempty"`
	Evidence []patterns.Evidence `json:"evidence,omitempty"`
	Allocs   []string            `json:"allocs,omitempty"`
	Nodes    []string            `json:"nodes,omitempty"`
}

// Observe adds one record at a time, or 0 for an undated one.
func (s *Sample) Observe(at int64) {
	s.Count++
	s.span(at, at)
}

func (s *Sample) span(first, last int64) {
	s.First, s.Last = min(cmp.Or(s.First, first), cmp.Or(first, s.First)), max(s.Last, last)
}

// Lacks reports whether a list of allocations or nodes has room for a name, and is without it.
func Lacks(names []string, name string) bool {
	return name != "" && len(names) < maxPlaces && !slices.Contains(names, name)
}

// Wants reports whether the sample has room for another example.
func (s *Sample) Wants() bool { return len(s.Evidence) < maxExamples }

func (s *Sample) merge(other *Sample) {
	s.Count += other.Count
	s.span(other.First, other.Last)
	s.Evidence = append(s.Evidence, other.Evidence[:min(len(other.Evidence), max(0, maxExamples-len(s.Evidence)))]...)
	for _, alloc := range other.Allocs {
		if Lacks(s.Allocs, alloc) {
			s.Allocs = append(s.Allocs, alloc)
		}
	}
	for _, node := range other.Nodes {
		if Lacks(s.Nodes, node) {
			s.Nodes = append(s.Nodes, node)
		}
	}
}

type key struct{ level, template string }

// Set gathers samples. Its zero value is empty, and keeps the first MaxTemplates templates.
type Set struct {
	// Evict makes room for a new template by dropping those that were seen least lately.
	Evict bool
	// Dropped counts the records whose templates found no room.
	Dropped int64

	samples map[key]*Sample
}

// Add merges a sample, whose strings it keeps.
func (s *Set) Add(sample *Sample) {
	k := key{sample.Level, sample.Template}
	known := s.samples[k]
	if known == nil {
		// Lines with no level are mostly prose or a task's own words, and must not crowd out an agent's errors.
		if room := MaxTemplates - len(s.samples); !s.Evict && (room <= 0 || sample.Level == "" && room <= MaxTemplates/2) {
			s.Dropped += sample.Count
			return
		} else if room <= 0 {
			s.evict()
		}
		if s.samples == nil {
			s.samples = map[key]*Sample{}
		}
		known = &Sample{Template: sample.Template, Level: sample.Level, Cluster: sample.Cluster}
		s.samples[k] = known
	}
	known.merge(sample)
}

func (s *Set) evict() {
	all := s.Samples()
	slices.SortStableFunc(all, func(a, b *Sample) int { return cmp.Compare(a.Last, b.Last) })
	for _, sample := range all[:len(all)/4] {
		s.Dropped += sample.Count
		delete(s.samples, key{sample.Level, sample.Template})
	}
}

// Samples lists every template, in the order of the alphabet. The samples stay the set's.
func (s *Set) Samples() []*Sample {
	return slices.SortedFunc(maps.Values(s.samples), func(a, b *Sample) int {
		return cmp.Or(cmp.Compare(a.Template, b.Template), cmp.Compare(a.Level, b.Level))
	})
}

type storedSet struct {
	Dropped int64     `json:"dropped,omitempty"`
	Samples []*Sample `json:"samples,omitempty"`
}

// MarshalJSON stores the set.
func (s *Set) MarshalJSON() ([]byte, error) { return json.Marshal(storedSet{s.Dropped, s.Samples()}) }

// UnmarshalJSON adds a stored set.
func (s *Set) UnmarshalJSON(data []byte) error {
	var stored storedSet
	if err := json.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("read the templates: %w", err)
	}
	s.Dropped += stored.Dropped
	for _, sample := range stored.Samples {
		if sample != nil {
			s.Add(sample)
		}
	}
	return nil
}
