package alerts

import (
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// foldEchoes makes one incident of a job's trouble and its echo: lines of the same rule that name no allocation,
// as when a helper process logs the error that the task's event then repeats. An echo that fired first hands its alert over.
func (m *Manager) foldEchoes(incidents [][]patterns.Finding) [][]patterns.Finding {
	for i, echo := range incidents {
		e := &echo[0]
		if len(e.Allocs)+len(e.Jobs) > 0 || e.Status != patterns.Active {
			continue
		}
		own := slices.IndexFunc(incidents, func(other []patterns.Finding) bool {
			return len(other) > 0 && len(other[0].Jobs) > 0 && other[0].Status == patterns.Active && other[0].Key != e.Key &&
				other[0].Rule == e.Rule && other[0].Title == e.Title && other[0].Cluster == e.Cluster
		})
		if own < 0 {
			continue
		}
		if key := incidents[own][0].Key; m.troubles[e.Key].firing() && !m.troubles[key].firing() {
			m.rename(e.Key, key)
		}
		incidents[own], incidents[i] = slices.Concat(incidents[own], echo), nil
	}
	return slices.DeleteFunc(incidents, func(incident []patterns.Finding) bool { return incident == nil })
}

func (m *Manager) rename(from, to string) {
	m.troubles[to], m.changed = m.troubles[from], true
	delete(m.troubles, from)
}

// followRenames keeps a firing alert with its trouble when the key changes: once an allocation's job
// becomes known, or when a reload rewords the rule's title.
func (m *Manager) followRenames(findings []patterns.Finding) {
	present := make(map[string]bool, len(findings))
	for i := range findings {
		present[findings[i].Key] = true
	}
	var orphans []string
	for key, t := range m.troubles {
		if t.firing() && !present[key] {
			orphans = append(orphans, key)
		}
	}
	slices.Sort(orphans)
	for _, key := range orphans {
		a := m.troubles[key].Alert
		heir := slices.IndexFunc(findings, func(f patterns.Finding) bool {
			sameStart := f.FirstSeen.Equal(a.FirstSeen) && len(a.Allocs) == 0
			return f.Rule == a.Rule && f.Cluster == a.Cluster && !m.troubles[f.Key].firing() &&
				(sameStart || slices.ContainsFunc(a.Allocs, func(id string) bool { return slices.Contains(f.Allocs, id) }))
		})
		if heir >= 0 {
			m.rename(key, findings[heir].Key)
		}
	}
}
