package nomad

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// summarize says how each job is doing. That is the whole answer where nothing failed: a job that
// was stopped, scaled to zero, or waits for its schedule or a promotion.
func (s *search) summarize() {
	for _, c := range s.cases {
		if c.err != nil {
			continue
		}
		if s.only != "" {
			s.summarizeAlloc(c)
		}
		name := fmt.Sprintf("Job %q", c.id)
		if c.namespace != "default" {
			name += fmt.Sprintf(" in namespace %q", c.namespace)
		}
		s.Summary = append(s.Summary, name+" "+c.describe()+".")
		s.noteCollected(c)
	}
	for _, a := range s.unregistered {
		s.Summary = append(s.Summary, fmt.Sprintf("Consul shows no check of allocation %s. Either Nomad cannot register its service, often for lack of "+
			"`service:write`, and its log on %s says why; or CONSUL_HTTP_TOKEN may not read it.", short(a.ID), a.NodeName))
	}
	for _, n := range s.shown {
		switch {
		case n.unreachable():
			s.Summary = append(s.Summary, fmt.Sprintf("Node %s is %s.", n.Name, n.Status))
		case n.Drain:
			s.Summary = append(s.Summary, fmt.Sprintf("Node %s is draining.", n.Name))
		case n.SchedulingEligibility == "ineligible":
			s.Summary = append(s.Summary, fmt.Sprintf("Node %s is ineligible for new work.", n.Name))
		}
	}
}

func (s *search) summarizeAlloc(c *jobCase) {
	for _, a := range c.allocs {
		if a := &a.fields; a.ID == s.only {
			text := fmt.Sprintf("Allocation %s on %s has the status %s", short(a.ID), cmp.Or(a.NodeName, short(a.NodeID)), a.ClientStatus)
			if a.DesiredStatus != "run" && a.DesiredDescription != "" {
				text += ": " + a.DesiredDescription
			}
			s.Summary = append(s.Summary, text+".")
		}
	}
}

func (c *jobCase) describe() string {
	switch j := c.job; {
	case j == nil:
		return "has been purged"
	case j.Stop:
		return "was stopped; `nomad job run` starts it again"
	case j.Periodic != nil && !j.Periodic.Enabled:
		return "is periodic, and its schedule is disabled"
	case j.Periodic != nil:
		return "is periodic, and runs only on its schedule or by `nomad job periodic force`"
	case j.launchesChildren():
		return "is parameterized, and runs only by `nomad job dispatch`"
	}
	var parts []string
	counts := map[string]int{}
	for _, a := range c.allocs {
		counts[a.fields.ClientStatus]++
	}
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, plural(counts[status], status+" allocation"))
	}
	text := "is " + c.job.Status + ", with " + cmp.Or(strings.Join(parts, ", "), "no allocations")
	for _, g := range c.job.TaskGroups {
		if g.Count == 0 {
			text += fmt.Sprintf("; group %q has count = 0", g.Name)
		}
	}
	if d := c.rollout(); d != nil {
		// Nomad says "Deployment is paused" or "Failed due to progress deadline".
		what := strings.TrimPrefix(cmp.Or(d.StatusDescription, "is "+d.Status), "Deployment ")
		text += fmt.Sprintf(". Deployment %s %s", short(d.ID), strings.Replace(what, "Failed", "failed", 1))
	}
	return text
}

// noteCollected notes the failed allocations that others refer to, and that the servers have forgotten.
func (s *search) noteCollected(c *jobCase) {
	gone := map[string]bool{}
	for _, a := range c.allocs {
		for _, earlier := range a.fields.RescheduleTracker.Events {
			if a.condition == unwell {
				gone[earlier.PrevAllocID] = true
			}
		}
	}
	for _, a := range c.allocs {
		delete(gone, a.fields.ID)
	}
	switch {
	case len(gone) > 0:
		s.gap(fmt.Sprintf("%s of job %q", plural(len(gone), "earlier allocation"), c.id), "garbage collected by the servers")
	case !c.stopped() && c.job.Status == "dead" && len(c.allocs)+len(c.evals) == 0:
		s.gap(fmt.Sprintf("history of job %q", c.id), "garbage collected by the servers")
	}
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
