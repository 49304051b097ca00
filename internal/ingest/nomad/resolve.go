package nomad

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/hashicorp/nomad/api"
)

// maxMatches is how many matches of a prefix are shown.
const maxMatches = 10

type match struct {
	job   jobKey
	alloc string
}

// resolve finds the one job or allocation that the subject names. A job's whole ID wins over any prefix.
func (s *search) resolve(ctx context.Context, subject string) error {
	namespaces := []string{s.Namespace}
	if s.Namespace == "" {
		namespaces = []string{api.DefaultNamespace, api.AllNamespacesNamespace}
	}
	var refusal error
	for _, namespace := range namespaces {
		matches, err := s.matches(ctx, subject, namespace)
		switch {
		case denied(err):
			refusal = cmp.Or(refusal, err)
		case err != nil:
			return explain(s.Client, fmt.Sprintf("looking for %q", subject), rightReadJob, err)
		case len(matches) == 1:
			s.only = matches[0].alloc
			s.cases = []*jobCase{{jobKey: matches[0].job}}
			return s.addChildren(ctx, s.cases[0])
		case len(matches) > 1:
			return ambiguous(subject, matches)
		}
	}
	if refusal != nil {
		return explain(s.Client, fmt.Sprintf("looking for %q", subject), rightReadJob+" (and list-jobs, for a prefix)", refusal)
	}
	where := "any namespace that the token can read"
	if s.Namespace != "" && s.Namespace != api.AllNamespacesNamespace {
		where = fmt.Sprintf("namespace %q", s.Namespace)
	}
	return fmt.Errorf("no job or allocation in %s starts with %q; if Nomad has garbage collected it, run allocwatch analyze on the agents' logs", where, subject)
}

func (s *search) matches(ctx context.Context, subject, namespace string) (matches []match, err error) {
	q := s.in(namespace)
	if namespace != api.AllNamespacesNamespace {
		var exact job
		if _, err := get(ctx, s.Client, "/v1/job/"+url.PathEscape(subject), q, &exact); err == nil && exact.ID == subject {
			return []match{{job: jobKey{namespace, subject}}}, nil
		} else if denied(err) {
			return nil, err
		}
	}

	q.Prefix, q.PerPage = subject, 10*maxMatches
	var jobs []jobStub
	_, jobsErr := get(ctx, s.Client, "/v1/jobs", q, &jobs)
	if jobsErr != nil && !denied(jobsErr) {
		return nil, jobsErr
	}
	whole := slices.ContainsFunc(jobs, func(j jobStub) bool { return j.ID == subject })
	for _, j := range jobs {
		// A periodic job's launches start with its ID, and come with it.
		launch := slices.ContainsFunc(jobs, func(parent jobStub) bool { return parent.key() == jobKey{j.Namespace, j.ParentID} })
		if j.ID == subject || !whole && !launch {
			matches = append(matches, match{job: j.key()})
		}
	}
	if whole || !isIDPrefix(subject) {
		return matches, jobsErr
	}

	// Nomad takes only whole bytes of an ID.
	if q.Prefix = strings.TrimRight(subject, "-"); len(strings.ReplaceAll(q.Prefix, "-", ""))%2 == 1 {
		q.Prefix = strings.TrimRight(q.Prefix[:len(q.Prefix)-1], "-")
	}
	allocs, err := listAll(ctx, s, "/v1/allocations?task_states=false", q, func(a *alloc) bool { return strings.HasPrefix(a.ID, subject) })
	if err != nil && statusOf(err) != http.StatusBadRequest {
		return nil, err
	}
	for _, a := range allocs {
		matches = append(matches, match{a.job(), a.ID})
	}
	return matches, nil
}

func isIDPrefix(s string) bool {
	const shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if len(s) < 2 || len(s) > len(shape) {
		return false
	}
	for i := range len(s) {
		if (s[i] == '-') != (shape[i] == '-') || !strings.Contains("0123456789abcdef-", s[i:i+1]) {
			return false
		}
	}
	return true
}

func ambiguous(subject string, matches []match) error {
	var names []string
	for _, m := range matches[:min(len(matches), maxMatches)] {
		name := fmt.Sprintf("job %q in namespace %q", m.job.id, m.job.namespace)
		if m.alloc != "" {
			name = "allocation " + short(m.alloc) + " of " + name
		}
		names = append(names, name)
	}
	if len(matches) > maxMatches {
		names = append(names, "more")
	}
	return fmt.Errorf("%q fits %s; give more of the ID, or --namespace", subject, strings.Join(names, ", and "))
}

// addChildren adds the last launches of a periodic or parameterized job, which has no allocations of its own.
func (s *search) addChildren(ctx context.Context, parent *jobCase) error {
	q := s.in(parent.namespace)
	if _, err := get(ctx, s.Client, "/v1/job/"+url.PathEscape(parent.id), q, &parent.job); err != nil && statusOf(err) != http.StatusNotFound {
		return explain(s.Client, fmt.Sprintf("reading job %q", parent.id), rightReadJob, err)
	}
	if parent.job == nil || !parent.job.launchesChildren() {
		return nil
	}
	q.Prefix = parent.id + "/"
	children, err := listAll(ctx, s, "/v1/jobs", q, func(j *jobStub) bool { return j.ParentID == parent.id })
	if err != nil {
		s.missed(fmt.Sprintf("launches of job %q", parent.id), rightListJobs, err)
	}
	slices.SortFunc(children, func(a, b jobStub) int { return cmp.Compare(b.CreateIndex, a.CreateIndex) })
	for _, child := range children[:min(len(children), maxChildren)] {
		s.cases = append(s.cases, &jobCase{jobKey: child.key()})
	}
	if len(children) > maxChildren {
		s.gap(fmt.Sprintf("launches of job %q", parent.id), fmt.Sprintf("the last %d of %d were looked into; name an earlier one", maxChildren, len(children)))
	}
	return nil
}
