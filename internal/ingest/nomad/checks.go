package nomad

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/nomad/api"
)

// checkGrace is how long a new allocation's checks may fail while it starts.
const checkGrace = 15 * time.Second

// check is a failing check, with Nomad's keys whoever ran it.
type check struct {
	Check, Output, Status string
	AllocID, Service      string
	Task                  string `json:",omitempty"`
	StatusCode            int    `json:",omitempty"`
	Timestamp             int64  // seconds
}

// readChecks gets the failing checks of the jobs' running allocations.
func (s *search) readChecks(ctx context.Context) {
	var all, byNomad, byConsul []*candidate
	for _, c := range s.cases {
		for _, a := range c.allocs {
			if c.job == nil || !a.fields.running() || s.only != "" && a.fields.ID != s.only {
				continue
			}
			nomad, consul := c.job.checkedBy(a.fields.TaskGroup)
			if all = append(all, a); consul {
				byConsul = append(byConsul, a)
			}
			if nomad {
				byNomad = append(byNomad, a)
			}
		}
	}
	s.askNomad(ctx, byNomad)
	if len(byConsul) > 0 {
		s.askConsul(ctx)
		s.noteConsul()
	}
	s.applyChecks(all)
	s.findUnregistered(ctx, byConsul)
}

// findUnregistered asks about one allocation of each job that is unhealthy though no check of it fails.
func (s *search) findUnregistered(ctx context.Context, allocs []*candidate) {
	asked := map[jobKey]bool{}
	for _, c := range allocs {
		a := &c.fields
		if s.Consul == nil || s.consulErr != nil || asked[a.job()] || !a.unhealthy() || slices.ContainsFunc(s.checks, func(c check) bool { return c.AllocID == a.ID }) {
			continue
		}
		if asked[a.job()] = true; s.Consul.lacks(ctx, a.ID) {
			s.unregistered = append(s.unregistered, a)
		}
	}
}

// surveyChecks finds the allocations that only a check shows to be unwell.
func (s *search) surveyChecks(ctx context.Context, q api.QueryOptions, all []*candidate) {
	running := slices.DeleteFunc(slices.Clone(all), func(a *candidate) bool { return !a.fields.running() })
	if len(running) == 0 {
		return
	}
	// Only a namespace with services of Nomad's own can have its checks. Before 1.3 this is not found.
	var services []struct{ Namespace string }
	if _, err := get(ctx, s.Client, "/v1/services", q, &services); err != nil && statusOf(err) != http.StatusNotFound {
		s.missed("Nomad's checks", rightReadJob, err)
	}
	s.askNomad(ctx, slices.DeleteFunc(slices.Clone(running), func(a *candidate) bool {
		return !slices.Contains(services, struct{ Namespace string }{a.fields.Namespace})
	}))
	// Many clusters have no Consul, so its absence is news only to one who named it.
	if s.askConsul(ctx); s.Consul != nil && (s.Consul.named || !errors.Is(s.consulErr, errNoConsul)) {
		s.noteConsul()
	}
	s.applyChecks(running)
}

func (s *search) askNomad(ctx context.Context, allocs []*candidate) {
	allocs = slices.DeleteFunc(allocs, func(a *candidate) bool { return s.checked[a.fields.ID] })
	sortCandidates(allocs)
	if len(allocs) > maxChecked {
		s.gap("Nomad's checks", fmt.Sprintf("%d of %d running allocations were asked; name a job or an allocation", maxChecked, len(allocs)))
		allocs = allocs[:maxChecked]
	}
	parallel(allocs, func(a *candidate) {
		var results map[string]check
		err := s.askClient(ctx, &a.fields, func(ctx context.Context) error {
			_, err := get(ctx, s.Client, "/v1/client/allocation/"+a.fields.ID+"/checks", s.in(a.fields.Namespace), &results)
			return err
		})
		if err != nil && statusOf(err) != http.StatusNotFound {
			s.missed("Nomad's checks", rightReadJob, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.checked[a.fields.ID] = true
		for _, c := range results {
			if c.Status == "failure" {
				c.AllocID = a.fields.ID
				s.checks = append(s.checks, c)
			}
		}
	})
}

// askConsul gets all of Consul's failing checks with one request, once.
func (s *search) askConsul(ctx context.Context) {
	if s.Consul == nil || s.consulAsked {
		return
	}
	s.consulAsked = true
	var critical []consulCheck
	critical, s.consulErr = s.Consul.critical(ctx)
	for _, c := range critical {
		if id, ok := strings.CutPrefix(c.ServiceID, "_nomad-task-"); ok && len(id) >= 36 {
			s.checks = append(s.checks, check{Check: c.Name, Output: c.Output, Status: c.Status, AllocID: id[:36], Service: c.ServiceName, Timestamp: s.Time.Unix()})
		}
	}
}

func (s *search) noteConsul() {
	if s.consulErr != nil {
		s.gap("Consul's checks", s.consulErr.Error())
	}
}

// applyChecks marks the allocations whose checks fail, and forgives those that have only just started.
func (s *search) applyChecks(allocs []*candidate) {
	byID := map[string]*candidate{}
	for _, a := range allocs {
		byID[a.fields.ID] = a
	}
	s.checks = slices.DeleteFunc(s.checks, func(c check) bool {
		a := byID[c.AllocID]
		if a == nil || a.condition == well && s.Time.Sub(a.fields.lastStart()) < checkGrace {
			return true
		}
		if c.Output == "" && c.Status == "critical" {
			// A check that stops passing brings its output along. So this one was registered anew, by a restart
			// that the servers have yet to hear of.
			if a.fields.DeploymentStatus != nil && a.fields.DeploymentStatus.Healthy != nil && !a.fields.unhealthy() {
				return true
			}
			s.gap("output of Consul's checks on node "+a.fields.NodeName, "the catalog has none yet; set CONSUL_HTTP_ADDR to that node's agent")
		}
		a.condition = unwell
		return false
	})
	slices.SortFunc(s.checks, func(a, b check) int {
		return cmp.Or(cmp.Compare(a.AllocID, b.AllocID), cmp.Compare(a.Service, b.Service), cmp.Compare(a.Check, b.Check))
	})
}
