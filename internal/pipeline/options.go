// Package pipeline joins the parts into the one engine that every command uses.
// A Matcher turns a block of log into a Batch, on any goroutine. An Engine turns batches into a report.
package pipeline

import (
	"fmt"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/correlate"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

// Options are the settings of a Matcher and an Engine. Only Rules is required.
type Options struct {
	Rules *patterns.Library
	Parse parse.Options
	// Live is for endless input: batches are redacted, time is told by Engine.Advance, and old state is dropped.
	Live     bool
	NoRedact bool
	// MaxLine is the length at which Analyze cuts a line. Zero means the constant MaxLine.
	MaxLine int
	// Context is how many lines to keep on each side of a piece of evidence.
	Context int
	// Since and Until leave out the records that are dated outside them.
	Since, Until time.Time
	Only         Only
	Mutes        []config.Mute
	// Baseline holds the templates that are no news.
	Baseline *novelty.Baseline
	// SilenceCounts makes a gap silence however short the log.
	SilenceCounts bool
	// Progress is told the number of bytes of each block once it is analyzed.
	Progress func(bytes int64)
}

// Only narrows a report to some allocations, jobs or nodes, with the causes of their trouble.
type Only struct {
	Allocs, Jobs, Nodes []string
}

func (o Only) isSet() bool { return len(o.Allocs)+len(o.Jobs)+len(o.Nodes) > 0 }

func (o Only) keeps(s correlate.Subject) bool {
	anyOf := func(wanted []string, fits func(string) bool) bool {
		for _, w := range wanted {
			if fits(w) {
				return true
			}
		}
		return len(wanted) == 0
	}
	return anyOf(o.Allocs, func(id string) bool {
		return s.Alloc != "" && (strings.HasPrefix(s.Alloc, id) || strings.HasPrefix(id, s.Alloc))
	}) && anyOf(o.Jobs, func(job string) bool {
		return s.Job == job || strings.HasPrefix(s.Job, job+"/") // a periodic or dispatched child
	}) && anyOf(o.Nodes, func(node string) bool {
		return strings.EqualFold(s.Node, node) || s.NodeID != "" && strings.HasPrefix(s.NodeID, node)
	})
}

// OptionsOf loads the rules and the zone that a config names.
func OptionsOf(c *config.Config) (Options, error) {
	o := Options{Parse: parse.Options{Fields: c.Fields}, NoRedact: c.NoRedact, Mutes: c.Mutes}
	var err error
	if o.Parse.Zone, err = c.Zone(); err != nil {
		return o, err
	}
	if o.Rules, err = LoadRules(c.Rules, c.Tuning); err != nil {
		return o, err
	}
	for _, mute := range c.Mutes {
		if err := mute.CheckRule(o.Rules); err != nil {
			return o, fmt.Errorf("mutes: %w", err)
		}
	}
	return o, nil
}
