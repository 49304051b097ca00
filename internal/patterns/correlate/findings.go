package correlate

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Subject is what an episode is about, for a View to choose by.
type Subject struct {
	Rule             string
	Alloc, Job, Node string
	// NodeID is the node as the log named it, which may be its ID.
	NodeID string
}

// View narrows the findings. Its functions may be nil.
type View struct {
	// Keep leaves the trouble that it holds for, with its causes.
	Keep func(Subject) bool
	// Mute returns the reason to leave trouble out, with its symptoms, or "".
	Mute func(Subject) string
	// Muted is told of each finding that was left out.
	Muted func(reason string, records int64)
}

// A group is the episodes of one finding.
type group struct {
	key      groupKey
	verdicts []*verdict
	symptoms []*group
	finding  patterns.Finding
}

type groupKey struct {
	rule       *patterns.Rule
	title, job string
	status     patterns.Status
	root       *group
}

// Findings lists the incidents in order of importance, each as its cause and then its symptoms.
func (c *Correlator) Findings(view View) []patterns.Finding {
	verdicts := c.verdicts()
	c.link(verdicts)
	c.narrow(verdicts, view)

	var incidents []*group
	groups, ofRoot := map[groupKey]*group{}, map[*verdict]*group{}
	onlyJob := c.onlyJobs(verdicts)
	join := func(v *verdict, root *group) *group {
		key := groupKey{rule: v.rule, title: c.fill(v.rule.Title, v), status: v.status, root: root}
		if per := v.rule.Per; root == nil && (per == patterns.PerAlloc || per == patterns.PerJob) {
			key.job = v.places[0].Job
			// A line that names no allocation is part of the one job's trouble that reads the same.
			if key.job == "" && v.places[0].Alloc == "" {
				key.job = onlyJob[key]
			}
		}
		g := groups[key]
		if g == nil {
			g = &group{key: key}
			if groups[key] = g; root == nil {
				incidents = append(incidents, g)
			} else {
				root.symptoms = append(root.symptoms, g)
			}
		}
		g.verdicts = append(g.verdicts, v)
		return g
	}
	for _, v := range verdicts {
		if !v.hidden && v.cause == nil {
			ofRoot[v] = join(v, nil)
		}
	}
	for _, v := range verdicts {
		if root := ofRoot[v.root()]; !v.hidden && v.cause != nil && root != nil {
			join(v, root)
		}
	}
	for _, g := range groups {
		g.finding = c.findingOf(g)
	}

	findings := make([]patterns.Finding, 0, len(groups))
	slices.SortStableFunc(incidents, c.compareIncidents)
	for _, incident := range incidents {
		findings = append(findings, incident.finding)
		slices.SortStableFunc(incident.symptoms, func(a, b *group) int {
			return cmp.Or(cmp.Compare(class(&b.finding), class(&a.finding)), cmp.Compare(c.library.Causes(a.key.rule), c.library.Causes(b.key.rule)))
		})
		for _, symptom := range incident.symptoms {
			findings = append(findings, symptom.finding)
		}
	}
	return findings
}

// onlyJobs gives the job of each kind of root that just one job has.
func (c *Correlator) onlyJobs(verdicts []*verdict) map[groupKey]string {
	jobs := map[groupKey]string{}
	for _, v := range verdicts {
		if job := v.places[0].Job; job != "" && v.cause == nil && !v.hidden {
			key := groupKey{rule: v.rule, title: c.fill(v.rule.Title, v), status: v.status}
			if other, known := jobs[key]; known && other != job {
				job = ""
			}
			jobs[key] = job
		}
	}
	return jobs
}

// class orders active, unconfirmed, recovered and known noise.
func class(f *patterns.Finding) int {
	if f.Severity == patterns.Info {
		return -1
	}
	return statusRank(f.Status)
}

func (c *Correlator) compareIncidents(a, b *group) int {
	worst := func(g *group) (status, severity int) {
		status, severity = class(&g.finding), g.finding.Severity.Rank()
		for _, symptom := range g.symptoms {
			if status = max(status, class(&symptom.finding)); symptom.finding.Status != patterns.Recovered {
				severity = max(severity, symptom.finding.Severity.Rank())
			}
		}
		return status, severity
	}
	statusA, severityA := worst(a)
	statusB, severityB := worst(b)
	return cmp.Or(
		cmp.Compare(statusB, statusA), cmp.Compare(severityB, severityA),
		compareBool(a.key.rule.Fallback, b.key.rule.Fallback),
		cmp.Compare(len(b.symptoms), len(a.symptoms)),
		cmp.Compare(c.library.Causes(a.key.rule), c.library.Causes(b.key.rule)),
	)
}

func (c *Correlator) narrow(verdicts []*verdict, view View) {
	subject := func(v *verdict, at sighted) Subject {
		return Subject{Rule: v.rule.ID, Alloc: at.Alloc, Job: at.Job, Node: c.directory.name(at.Node), NodeID: strings.TrimPrefix(string(v.Place.Node), implicit)}
	}
	if view.Keep != nil {
		for _, v := range verdicts {
			v.hidden = true
		}
		for _, v := range verdicts {
			if slices.ContainsFunc(v.places, func(at sighted) bool { return view.Keep(subject(v, at)) }) {
				for ; v != nil; v = v.cause {
					v.hidden = false
				}
			}
		}
	}
	if view.Mute == nil {
		return
	}
	reasons := map[*verdict]string{}
	for _, v := range verdicts {
		// Trouble that also hit something else still shows.
		if !slices.ContainsFunc(v.places, func(at sighted) bool { return view.Mute(subject(v, at)) == "" }) {
			reasons[v] = view.Mute(subject(v, v.places[0]))
		}
	}
	type muted struct{ reason, rule string }
	records := map[muted]int64{}
	for _, v := range verdicts {
		if v.inferred && reasons[v.cause] != "" {
			v.cause, v.inferred = nil, false
		}
	}
	for _, v := range verdicts {
		if reason := cmp.Or(reasons[v], reasons[v.root()]); reason != "" && !v.hidden {
			v.hidden = true
			records[muted{reason, v.rule.ID}] += v.Count
		}
	}
	for key, n := range records {
		if view.Muted != nil {
			view.Muted(key.reason, n)
		}
	}
}

func (c *Correlator) fill(text string, v *verdict) string {
	return patterns.Fill(text, func(name string) string {
		if value := v.value(name); value != "" {
			return value
		}
		switch at := v.places[0]; name {
		case "alloc":
			return at.Alloc[:min(len(at.Alloc), prefixLen)]
		case "task":
			return at.Task
		case "job":
			return at.Job
		case "node":
			return c.directory.name(at.Node)
		}
		return ""
	})
}

func (c *Correlator) findingOf(g *group) patterns.Finding {
	rule, first := g.key.rule, g.verdicts[max(0, slices.IndexFunc(g.verdicts, func(v *verdict) bool { return v.places[0].Alloc != "" }))]
	f := patterns.Finding{
		Rule: rule.ID, Title: g.key.title, Severity: rule.Severity, Status: g.key.status,
		Cause: c.fill(rule.Cause, first), Fix: c.fill(rule.Fix, first), References: append([]string{}, rule.References...),
		Evidence: c.evidenceOf(g.verdicts), Cluster: c.options.Cluster, Symptomatic: c.library.Causes(rule) > 0,
		Inferred: g.key.root != nil,
	}
	job := g.key.job
	if g.key.root != nil && (rule.Per == patterns.PerAlloc || rule.Per == patterns.PerJob) {
		job = first.places[0].Job
	}
	f.Key = strconv.FormatUint(xxhash.Sum64String(strings.Join([]string{f.Cluster, f.Rule, f.Title, job}, "\n")), 16)
	if g.key.root != nil {
		f.CausedBy = g.key.root.key.rule.ID
	}
	if rule.Hint != "" && c.isAffected(rule) {
		f.Fix = c.fill(rule.Hint, first) + " " + f.Fix
	}
	if rule.CollectCommand != "" && !c.programs[rule.CollectSource] {
		f.Collect = c.fill(rule.CollectCommand, first)
	}
	namespace := c.namespaceOf(g.verdicts)
	f.Fix, f.Collect = inNamespace(f.Fix, namespace), inNamespace(f.Collect, namespace)
	var from, until int64
	for _, v := range g.verdicts {
		f.Count, f.Inferred = f.Count+v.Count, f.Inferred && v.inferred
		from, until = min(cmp.Or(from, v.First), cmp.Or(v.First, from)), max(until, v.Last)
	}
	f.FirstSeen, f.LastSeen = timeOf(from), timeOf(until)
	for _, captured := range first.Captures {
		if f.Captures == nil {
			f.Captures = map[string]string{}
		}
		f.Captures[captured.Name] = captured.Value
	}
	c.locate(&f, g.verdicts)
	return f
}

func (c *Correlator) isAffected(rule *patterns.Rule) bool {
	for program, versions := range c.directory.versions {
		if slices.ContainsFunc(versions, func(version string) bool { return rule.Affected(program, version) }) {
			return true
		}
	}
	return false
}

// locate lists a finding's allocations in the order that they failed, and its nodes, jobs and tasks by name.
func (c *Correlator) locate(f *patterns.Finding, verdicts []*verdict) {
	nodes, jobs, tasks, index := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]int{}
	f.Allocs = []string{}
	for _, v := range verdicts {
		for _, at := range v.places {
			name := c.directory.name(at.Node)
			nodes[name], jobs[at.Job], tasks[at.Task] = true, true, true
			if at.Alloc == "" {
				continue
			}
			i, known := index[at.Alloc]
			if !known {
				listed := patterns.Allocation{ID: at.Alloc, Job: at.Job, Task: at.Task, Node: name, FirstSeen: timeOf(at.First)}
				if a := c.directory.alloc(at.Alloc); a != nil {
					listed.Namespace, listed.Group, listed.Previous = a.Namespace, a.Group, a.Previous
				}
				i, index[at.Alloc] = len(f.Allocs), len(f.Allocs)
				f.Allocs, f.Allocations = append(f.Allocs, at.Alloc), append(f.Allocations, listed)
			}
			if last := timeOf(at.Last); last.After(f.Allocations[i].LastSeen) {
				f.Allocations[i].LastSeen = last
			}
		}
	}
	names := func(set map[string]bool) []string {
		delete(set, "")
		return slices.Sorted(maps.Keys(set))
	}
	f.Nodes, f.Jobs, f.Tasks = append([]string{}, names(nodes)...), names(jobs), names(tasks)
}

// Describe returns the subject of a record that is in no episode.
func (c *Correlator) Describe(alloc, host string) Subject {
	at := c.resolve(place{Alloc: alloc, Node: node(host)})
	return Subject{Alloc: at.Alloc, Job: at.Job, Node: c.directory.name(at.Node), NodeID: host}
}

// Progress is how far one episode is from firing.
type Progress struct {
	Rule string
	// Scope is the allocation, node or job that was counted for.
	Scope string
	// Counts has the records of each signal in the last window. Records is all the trouble.
	Counts  map[string]int64
	Records int64
	// Status is empty for trouble that is not worth reporting.
	Status patterns.Status
}

// Progress lists every episode, also those that make no finding.
func (c *Correlator) Progress() []Progress {
	var episodes []*episode
	for _, state := range c.rules {
		if state != nil {
			episodes = append(slices.AppendSeq(episodes, maps.Values(state.Open)), state.Past...)
		}
	}
	slices.SortStableFunc(episodes, func(a, b *episode) int { return cmp.Compare(a.Number, b.Number) })
	all := make([]Progress, len(episodes))
	for i, e := range episodes {
		e.mature(c.horizon(e))
		at := strings.TrimSpace(string(e.Key.Per) + " " + strings.Replace(e.Key.ID, implicit, "of ", 1))
		all[i] = Progress{Rule: e.rule.ID, Scope: cmp.Or(at, string(patterns.PerCluster)), Records: e.Count, Counts: map[string]int64{}}
		if e.Suspect {
			all[i].Status = c.status(e)
		}
		for j := 0; e.Window != nil && j < len(e.Window.Tallies); j++ {
			all[i].Counts[e.Window.Tallies[j].Name] = e.Window.Count(j)
		}
	}
	return all
}
