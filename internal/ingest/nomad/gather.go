package nomad

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/nomad/api"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// The defaults of a Gatherer.
const (
	DefaultMaxAllocs = 30
	DefaultLogBytes  = 32 << 10
)

// Bounds on what is asked for.
const (
	maxParallel    = 8      // requests at once
	maxListed      = 50_000 // objects of one kind
	maxJobs        = 50
	maxChildren    = 3 // launches of a periodic or parameterized job
	maxDeployments = 3 // of a job
	maxEvals       = 100
	maxNodes       = 50
	maxChecked     = 200 // allocations that are asked for Nomad's checks
	wellPerGroup   = 2   // a few show a fault that Nomad does not see, such as a sidecar's
)

// Gatherer collects the evidence on a job, an allocation or a whole cluster.
type Gatherer struct {
	Client *api.Client
	// Consul has the output of its own checks. It may be nil.
	Consul *Consul
	// Namespace is where to look. If it is empty, "default" comes first and then all others.
	Namespace string
	// MaxAllocs is how many allocations are looked into, and LogBytes how much of the end of each log is read.
	MaxAllocs, LogBytes int
}

// Gather takes a job's ID, an allocation's ID, a prefix of either, or "" for all that is unhealthy.
// It fails only if it cannot find the subject. What else it cannot get is in the Evidence's Gaps.
func (g Gatherer) Gather(ctx context.Context, subject string) (*Evidence, error) {
	g.MaxAllocs, g.LogBytes = cmp.Or(g.MaxAllocs, DefaultMaxAllocs), cmp.Or(g.LogBytes, DefaultLogBytes)
	s := &search{Gatherer: g, Evidence: &Evidence{Status: Status{Subject: subject, Unwell: map[string]bool{}}}, silent: map[string]bool{}, checked: map[string]bool{}}
	if err := s.findLeader(ctx); err != nil {
		return nil, err
	}
	var err error
	if subject == "" {
		err = s.survey(ctx)
	} else {
		err = s.resolve(ctx, subject)
	}
	if err != nil {
		return nil, err
	}
	parallel(s.cases, func(c *jobCase) { s.readJob(ctx, c) })
	if len(s.cases) > 0 && s.cases[0].err != nil && subject != "" {
		return nil, s.cases[0].err
	}
	s.readNodes(ctx)
	s.readChecks(ctx)
	chosen := s.choose()
	s.completeNodes(ctx, chosen)
	s.writeState(chosen)
	s.readLogs(ctx, chosen)
	s.summarize()
	slices.SortStableFunc(s.Gaps, func(a, b ingest.Skip) int { return cmp.Compare(a.Source, b.Source) })
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	return s.Evidence, nil
}

// search is one run of Gather.
type search struct {
	Gatherer
	*Evidence
	surveyed bool
	cases    []*jobCase
	only     string // the one allocation that was asked about
	nodes    map[string]*node
	shown    []*node
	checks   []check
	checked  map[string]bool // allocations that were asked for Nomad's checks

	consulAsked  bool
	consulErr    error
	unregistered []*alloc

	mu     sync.Mutex      // for the gaps and silent, while requests run side by side
	silent map[string]bool // nodes that did not answer
}

// jobCase is what is known of one job.
type jobCase struct {
	jobKey
	job         *job // nil if it is gone
	allocs      []*candidate
	evals       []object[evaluation]
	deployments []object[deployment]
	err         error
}

func parallel[T any](items []T, do func(T)) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, maxParallel)
	for _, item := range items {
		slots <- struct{}{}
		wg.Go(func() {
			do(item)
			<-slots
		})
	}
	wg.Wait()
}

func (s *search) in(namespace string) api.QueryOptions {
	return api.QueryOptions{Namespace: namespace, AllowStale: s.Leaderless}
}

func (s *search) note(what, why string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gap(what, why)
}

// missed notes a request that failed.
func (s *search) missed(what, right string, err error) {
	switch {
	case denied(err):
		s.note(what, "the token lacks "+right)
	case errors.Is(err, context.DeadlineExceeded):
		s.note(what, "Nomad did not answer in time")
	default:
		s.note(what, withoutURL(err).Error())
	}
}

// listAll returns the objects of a listing that keep accepts, newest first where Nomad can order them.
func listAll[T any](ctx context.Context, s *search, path string, q api.QueryOptions, keep func(*T) bool) (all []T, err error) {
	seen := 0
	_, err = list(ctx, s.Client, path, q, func(page []T) error {
		if seen >= maxListed {
			return errEnough
		}
		seen += len(page)
		for i := range page {
			if keep == nil || keep(&page[i]) {
				all = append(all, page[i])
			}
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		s.note(path, fmt.Sprintf("only the first %d were read; name a job or a namespace", seen))
		return all, nil
	}
	return all, err
}

// findLeader tries the connection. With no leader it settles for what one server remembers.
func (s *search) findLeader(ctx context.Context) error {
	_, err := get(ctx, s.Client, "/v1/status/leader", api.QueryOptions{}, new(string))
	s.Leaderless = err != nil && strings.Contains(err.Error(), "No cluster leader")
	if err != nil && !s.Leaderless {
		return explain(s.Client, "asking Nomad", rightReadJob, err)
	}
	if s.Time = agentTime(ctx, s.Client); s.Leaderless {
		s.Unwell["servers"] = true
		addState(s.Evidence, "leader.json", []struct{ Error string }{{"No cluster leader"}})
		s.gap("current state", "the servers have no leader, so this is one server's copy, which may be old")
	}
	return nil
}

func (s *search) readJob(ctx context.Context, c *jobCase) {
	path, q := "/v1/job/"+url.PathEscape(c.id), s.in(c.namespace)
	read := func(part, what string, out any) error {
		_, err := get(ctx, s.Client, path+part, q, out)
		if err != nil && statusOf(err) != http.StatusNotFound {
			s.missed(fmt.Sprintf("%s of job %q", what, c.id), rightReadJob, err)
			return explain(s.Client, fmt.Sprintf("reading job %q", c.id), rightReadJob, err)
		}
		return nil
	}
	if c.job == nil {
		if c.err = read("", "definition", &c.job); c.err != nil {
			return
		}
	}
	// Without all, Nomad leaves out what belongs to a purged job of the same name.
	allocsPath := "/allocations"
	if s.only != "" {
		allocsPath += "?all=true"
	}
	var allocs []object[alloc]
	c.err = read(allocsPath, "allocations", &allocs)
	c.allocs = rank(allocs, s.Time)

	_ = read("/evaluations", "evaluations", &c.evals) // the gap is noted
	c.evals = slices.DeleteFunc(c.evals, func(e object[evaluation]) bool { return e.fields.Status == "canceled" })
	slices.SortStableFunc(c.evals, func(a, b object[evaluation]) int { return cmp.Compare(a.fields.ModifyIndex, b.fields.ModifyIndex) })
	c.evals = c.evals[max(0, len(c.evals)-maxEvals):]

	_ = read("/deployments", "deployments", &c.deployments)
	slices.SortStableFunc(c.deployments, func(a, b object[deployment]) int { return cmp.Compare(a.fields.CreateIndex, b.fields.CreateIndex) })
	c.deployments = c.deployments[max(0, len(c.deployments)-maxDeployments):]
}

// unplaced reports a job that waits for room, or whose last evaluation could not place all of it.
func (c *jobCase) unplaced() bool {
	for i, e := range c.evals {
		if e.fields.Status == "blocked" || i == len(c.evals)-1 && (len(e.fields.FailedTGAllocs) > 0 || e.fields.Status == "failed") {
			return true
		}
	}
	return false
}

// rollout returns the job's last deployment, unless that ended well.
func (c *jobCase) rollout() *deployment {
	if n := len(c.deployments); n > 0 && c.deployments[n-1].fields.unfinished() {
		return &c.deployments[n-1].fields
	}
	return nil
}

func (c *jobCase) stopped() bool { return c.job == nil || c.job.Stop }

// choose picks the allocations to look into. Jobs take turns, so that one cannot crowd out the rest.
func (s *search) choose() (chosen []*candidate) {
	queues := make([][]*candidate, len(s.cases))
	total := 0
	for i, c := range s.cases {
		queues[i] = s.worthReading(c)
		total += len(queues[i])
	}
	for turn := 0; len(chosen) < total; turn++ {
		for _, queue := range queues {
			if turn < len(queue) {
				chosen = append(chosen, queue[turn])
			}
		}
	}
	sortCandidates(chosen)
	if total > s.MaxAllocs {
		s.gap("allocations", fmt.Sprintf("%d of %d were looked into, the worst first; raise --max-allocs, or name one", s.MaxAllocs, total))
	}
	return chosen[:min(total, s.MaxAllocs)]
}

func (s *search) worthReading(c *jobCase) (queue []*candidate) {
	sortCandidates(c.allocs)
	if s.only != "" {
		return s.lineage(c)
	}
	type kind struct {
		group     string
		condition condition
	}
	count := map[kind]int{}
	for _, a := range c.allocs {
		k := kind{a.fields.TaskGroup, a.condition}
		count[k]++
		// How the last one ended matters only if nothing else is left.
		if a.condition >= justEnded || count[k] <= wellPerGroup && (a.condition != finished || len(queue) == 0) {
			queue = append(queue, a)
		}
	}
	return queue
}

// lineage returns the allocation that was asked about, and those that failed before it in its place.
func (s *search) lineage(c *jobCase) (queue []*candidate) {
	at := slices.IndexFunc(c.allocs, func(a *candidate) bool { return a.fields.ID == s.only })
	if at < 0 {
		return nil
	}
	subject := c.allocs[at]
	if subject.fields.died() {
		subject.condition = unwell // however long ago, that is the question
	}
	queue = append(queue, subject)
	for _, earlier := range subject.fields.RescheduleTracker.Events {
		if i := slices.IndexFunc(c.allocs, func(a *candidate) bool { return a.fields.ID == earlier.PrevAllocID }); i >= 0 {
			queue = append(queue, c.allocs[i])
		}
	}
	if subject.condition == well || subject.condition == finished {
		c.evals, c.deployments = nil, nil // the job's troubles are not this allocation's
	}
	return queue
}

func (s *search) writeState(chosen []*candidate) {
	var (
		allocs      []object[alloc]
		evals       []object[evaluation]
		deployments []object[deployment]
	)
	for _, a := range chosen {
		allocs = append(allocs, a.object)
		if s.only != "" {
			s.Allocs = append(s.Allocs, a.fields.ID)
		}
	}
	for _, c := range s.cases {
		evals, deployments = append(evals, c.evals...), append(deployments, c.deployments...)
		if !s.surveyed {
			s.Jobs = append(s.Jobs, c.id)
		}
		if !c.stopped() && (c.unplaced() || c.rollout() != nil) {
			s.Unwell[c.id] = true
		}
		for _, a := range c.allocs {
			if !s.surveyed && s.only == "" {
				s.Allocs = append(s.Allocs, a.fields.ID)
			}
			if a.condition == unwell {
				s.Unwell[a.fields.ID], s.Unwell[c.id] = true, true
			}
		}
	}
	checks := slices.DeleteFunc(s.checks, func(c check) bool {
		return !slices.ContainsFunc(chosen, func(a *candidate) bool { return a.fields.ID == c.AllocID })
	})
	// Allocations come first: they date the objects that have no time, and tell a system job's placements apart.
	addState(s.Evidence, "allocations.json", allocs)
	addState(s.Evidence, "evaluations.json", evals)
	addState(s.Evidence, "deployments.json", deployments)
	addState(s.Evidence, "nodes.json", s.shown)
	addState(s.Evidence, "checks.json", checks)
}
