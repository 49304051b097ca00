package config

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// Mute keeps known trouble out of reports and alerts. Rule, Job and Node are names or patterns, and all that are set must fit.
type Mute struct {
	Rule   string `yaml:"rule"`
	Job    string `yaml:"job"`
	Node   string `yaml:"node"`
	Reason string `yaml:"reason"`
	// Until is when the mute ends. A date alone means the start of that day, in UTC.
	Until time.Time `yaml:"until"`
}

func (m *Mute) validate() error {
	if m.Rule+m.Job+m.Node == "" {
		return errors.New("it needs a rule, a job or a node")
	}
	if strings.TrimSpace(m.Reason) == "" {
		return errors.New("it needs a reason")
	}
	for _, pattern := range [...]string{m.Rule, m.Job, m.Node} {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q: %w", pattern, err)
		}
	}
	return nil
}

// CheckRule makes sure that the mute's rule exists. A misspelt one would mute nothing, and say nothing.
func (m *Mute) CheckRule(library *patterns.Library) error {
	var ids []string
	for _, r := range library.Rules() {
		ids = append(ids, r.ID)
	}
	if m.Rule == "" || library.Rule(m.Rule) != nil || slices.ContainsFunc(ids, func(id string) bool { return fits(m.Rule, id) }) {
		return nil
	}
	return fmt.Errorf("no rule has the ID %q%s", m.Rule, suggest.Hint(m.Rule, ids))
}

// Expired reports whether the mute has ended.
func (m *Mute) Expired(now time.Time) bool { return !m.Until.IsZero() && !now.Before(m.Until) }

// Fits reports whether the mute is for this trouble. Trouble that no rule knows has no rule.
func (m *Mute) Fits(rule, job, node, nodeID string) bool {
	parent, _, _ := strings.Cut(job, "/") // of a periodic or dispatched job
	return fits(m.Rule, rule) && (fits(m.Job, job) || fits(m.Job, parent)) &&
		(fits(m.Node, node) || fits(m.Node, nodeID) || len(m.Node) >= 8 && strings.HasPrefix(nodeID, m.Node))
}

func fits(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return pattern == "" || ok && name != ""
}
