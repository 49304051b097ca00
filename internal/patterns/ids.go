package patterns

import (
	"slices"

	"github.com/allocwatch/allocwatch/internal/patterns/internal/express"
	"github.com/allocwatch/allocwatch/internal/scan"
)

// IgnoresIDs reports whether the last Match is sure to give the same for an event that has other UUIDs in place of these,
// but for those UUIDs in its captures. They must be whole words.
func (m *Matcher) IgnoresIDs(ids []string) bool {
	probe := &express.Probe{IDs: ids}
	conditions := slices.Clone(m.tried)
	for _, subject := range [...]string{m.record.Raw, m.record.Text} {
		for _, literal := range m.literalsNearIDs() {
			if probe.MayCross(subject, m.literals[literal]) {
				conditions = append(conditions, m.byLiteral[literal]...)
			}
		}
	}
	m.record.Probe = probe
	defer func() { m.record.Probe = nil }()
	for _, c := range conditions {
		if m.holds(c) {
			for _, value := range c.values {
				value(&m.record)
			}
		}
		if probe.Swayed {
			return false
		}
	}
	return !probe.Swayed
}

// literalsNearIDs are those that some UUID could complete.
func (s *selection) literalsNearIDs() []int {
	s.findNearIDs.Do(func() {
		for i, literal := range s.literals {
			if scan.MayTouchID(literal) {
				s.nearIDs = append(s.nearIDs, i)
			}
		}
	})
	return s.nearIDs
}
