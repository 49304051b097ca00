package nomad

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/nomad/api"
)

// survey finds the jobs that are in trouble, with a few listings however many jobs there are.
func (s *search) survey(ctx context.Context) error {
	s.surveyed = true
	q := s.in(cmp.Or(s.Namespace, api.AllNamespacesNamespace))
	q.Reverse = true

	byJob := map[jobKey][]object[alloc]{}
	_, err := listAll(ctx, s, "/v1/allocations", q, func(a *alloc) bool {
		for name, task := range a.TaskStates {
			task.Events = task.lastRestartEvent() // the others are most of the bulk
			a.TaskStates[name] = task
		}
		byJob[a.job()] = append(byJob[a.job()], object[alloc]{fields: *a})
		return false
	})
	if err != nil {
		return explain(s.Client, "listing allocations", rightReadJob, err)
	}
	var all []*candidate
	for _, key := range slices.SortedFunc(maps.Keys(byJob), compareJobs) {
		all = append(all, rank(byJob[key], s.Time)...)
	}
	s.readNodes(ctx)
	s.surveyChecks(ctx, q, all)

	troubled := map[jobKey]condition{}
	running := 0
	for _, a := range all {
		if a.condition >= justEnded {
			troubled[a.fields.job()] = max(troubled[a.fields.job()], a.condition)
		}
		if a.fields.running() {
			running++
		}
	}
	s.surveyScheduler(ctx, q, troubled)
	jobs := s.surveyJobs(ctx, q, troubled)

	keys := slices.SortedFunc(maps.Keys(troubled), func(a, b jobKey) int {
		return cmp.Or(cmp.Compare(troubled[b], troubled[a]), compareJobs(a, b))
	})
	if len(keys) > maxJobs {
		s.gap("jobs", fmt.Sprintf("%d of the %d that look unhealthy were looked into; name a job or a namespace", maxJobs, len(keys)))
	}
	for _, key := range keys[:min(len(keys), maxJobs)] {
		s.cases = append(s.cases, &jobCase{jobKey: key})
	}
	s.Summary = append(s.Summary, fmt.Sprintf("Looked at %s, %s and %s.",
		plural(max(jobs, len(byJob)), "job"), plural(running, "running allocation"), plural(len(s.nodes), "node")))
	return nil
}

func compareJobs(a, b jobKey) int {
	return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.id, b.id))
}

// surveyScheduler adds the jobs that wait for room, or whose last deployment has not succeeded.
func (s *search) surveyScheduler(ctx context.Context, q api.QueryOptions, troubled map[jobKey]condition) {
	blocked, err := listAll(ctx, s, "/v1/evaluations?status=blocked", q, func(e *evaluation) bool { return e.Status == "blocked" })
	if err != nil {
		s.missed("evaluations", rightReadJob, err)
	}
	for _, e := range blocked {
		troubled[jobKey{e.Namespace, e.JobID}] = unwell
	}

	last := map[jobKey]deployment{}
	_, err = listAll(ctx, s, "/v1/deployments", q, func(d *deployment) bool {
		if key := (jobKey{d.Namespace, d.JobID}); d.CreateIndex > last[key].CreateIndex {
			last[key] = *d
		}
		return false
	})
	if err != nil {
		s.missed("deployments", rightReadJob, err)
	}
	for key, d := range last {
		if d.unfinished() {
			troubled[key] = unwell
		}
	}
}

// surveyJobs adds the jobs with work queued, and drops those that were stopped or launched again since.
// It returns the number of jobs.
func (s *search) surveyJobs(ctx context.Context, q api.QueryOptions, troubled map[jobKey]condition) int {
	q.Reverse = false
	jobs, err := listAll[jobStub](ctx, s, "/v1/jobs", q, nil)
	if err != nil {
		s.missed("the list of jobs", rightListJobs, err)
	}
	lastLaunch := map[jobKey]uint64{}
	for _, j := range jobs {
		parent := jobKey{j.Namespace, j.ParentID}
		lastLaunch[parent] = max(lastLaunch[parent], j.CreateIndex)
	}
	for _, j := range jobs {
		for _, group := range j.JobSummary.Summary {
			if group.Queued > 0 {
				troubled[j.key()] = unwell
			}
		}
		outdated := j.Status == "dead" && strings.HasPrefix(j.ID, j.ParentID+"/periodic-") && j.CreateIndex < lastLaunch[jobKey{j.Namespace, j.ParentID}]
		if j.Stop || outdated {
			delete(troubled, j.key())
		}
	}
	return len(jobs)
}
