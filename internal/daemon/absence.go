package daemon

import (
	"slices"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// HoldAbsences says whether the watermark has passed lines that are yet to be read. While it has,
// no alert opens for a rule that fires on a missing line. Only the core's owner calls it.
func (c *Core) HoldAbsences(hold bool) { c.holdAbsences = hold }

// certain returns the findings that may alert.
func (c *Core) certain() []patterns.Finding {
	if !c.holdAbsences {
		return c.findings
	}
	current := c.manager.Current()
	return slices.Concat(slices.DeleteFunc(patterns.Incidents(c.findings), func(incident []patterns.Finding) bool {
		rule := c.settings.Pipeline.Rules.Rule(incident[0].Rule)
		return rule != nil && rule.Absences && !slices.ContainsFunc(current, func(a alerts.Alert) bool {
			return a.Key == incident[0].Key && a.State == alerts.Firing
		})
	})...)
}
