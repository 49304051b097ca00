package nomad

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Recent is how long trouble still counts after its last sign.
const Recent = 10 * time.Minute

type jobKey struct{ namespace, id string }

// jobStub is a job in a list.
type jobStub struct {
	ID, Namespace, ParentID, Status string
	Stop                            bool
	CreateIndex                     uint64
	JobSummary                      struct {
		Summary map[string]struct{ Queued int }
	}
}

func (j jobStub) key() jobKey { return jobKey{j.Namespace, j.ID} }

// job is never passed on, since its environment and templates hold secrets.
type job struct {
	ID, Namespace, Type, Status string
	Stop, Dispatched            bool
	Periodic                    *struct{ Enabled bool }
	ParameterizedJob            *struct{}
	TaskGroups                  []struct {
		Name     string
		Count    int
		Services []service
		Tasks    []struct{ Services []service }
	}
}

type service struct {
	Provider string
	Checks   []struct{}
	Connect  *struct{}
}

// checkedBy reports who runs the checks of a group.
func (j *job) checkedBy(group string) (nomad, consul bool) {
	for _, g := range j.TaskGroups {
		if g.Name != group {
			continue
		}
		services := slices.Clone(g.Services)
		for _, task := range g.Tasks {
			services = append(services, task.Services...)
		}
		for _, s := range services {
			if len(s.Checks) > 0 || s.Connect != nil {
				nomad, consul = nomad || s.Provider == "nomad", consul || s.Provider != "nomad"
			}
		}
	}
	return nomad, consul
}

func (j *job) launchesChildren() bool {
	return j.Periodic != nil || j.ParameterizedJob != nil && !j.Dispatched
}

// alloc is an allocation in a list, which unlike a whole one holds neither its job nor its identities.
type alloc struct {
	ID, Name, Namespace, JobID, JobType, TaskGroup  string
	NodeID, NodeName                                string
	DesiredStatus, DesiredDescription, ClientStatus string
	CreateIndex                                     uint64
	CreateTime, ModifyTime                          int64
	DeploymentStatus                                *struct{ Healthy *bool }
	RescheduleTracker                               struct {
		Events []struct{ PrevAllocID string }
	}
	TaskStates map[string]taskState
}

type taskState struct {
	State                  string
	Failed                 bool
	Restarts               int
	StartedAt, LastRestart time.Time
	Events                 []taskEvent
}

type taskEvent struct{ DisplayMessage string }

func (a *alloc) job() jobKey { return jobKey{a.Namespace, a.JobID} }

func (a *alloc) died() bool {
	return a.ClientStatus == "failed" || a.ClientStatus == "lost" || a.ClientStatus == "unknown" || a.DesiredStatus == "evict"
}

func (a *alloc) running() bool { return a.ClientStatus == "running" && a.DesiredStatus == "run" }

// lastStart is when its last task started. A check fails from then until the task listens.
func (a *alloc) lastStart() time.Time {
	last := time.Unix(0, a.CreateTime)
	for _, t := range a.TaskStates {
		last = slices.MaxFunc([]time.Time{last, t.StartedAt, t.LastRestart}, time.Time.Compare)
	}
	return last
}

// struggling reports an allocation that should be running, and is not running well.
func (a *alloc) struggling(now time.Time) bool {
	if !a.running() {
		return a.ClientStatus == "pending" && a.DesiredStatus == "run"
	}
	for _, t := range a.TaskStates {
		if t.Failed || !t.restartedOnRequest() && (t.State == "pending" && t.Restarts > 0 || now.Sub(t.LastRestart) < Recent) {
			return true
		}
	}
	return a.unhealthy()
}

// lastRestartEvent returns the event that announced the last restart, or none.
func (t taskState) lastRestartEvent() []taskEvent {
	for _, e := range slices.Backward(t.Events) {
		if strings.Contains(e.DisplayMessage, "Task restarting in ") {
			return []taskEvent{e}
		}
	}
	return nil
}

// restartedOnRequest tells an operator's or a template's restart from one after a failure, which has a delay.
func (t taskState) restartedOnRequest() bool {
	last := t.lastRestartEvent()
	return len(last) > 0 && strings.HasSuffix(last[0].DisplayMessage, " in 0s")
}

func (a *alloc) unhealthy() bool {
	return a.DeploymentStatus != nil && a.DeploymentStatus.Healthy != nil && !*a.DeploymentStatus.Healthy
}

// condition ranks allocations by how much they have to tell.
type condition uint8

const (
	finished  condition = iota // stopped or complete, as intended
	replaced                   // it died a while ago, and another has its place
	well                       // running
	justEnded                  // it died, and was replaced or stopped a moment ago
	unwell                     // it is what is wrong now
)

// candidate is an allocation that may be looked into.
type candidate struct {
	object[alloc]
	condition condition
}

// rank sorts one job's allocations, the most telling first.
func rank(allocs []object[alloc], now time.Time) []*candidate {
	slices.SortFunc(allocs, func(a, b object[alloc]) int {
		return cmp.Or(cmp.Compare(b.fields.CreateIndex, a.fields.CreateIndex), cmp.Compare(a.fields.ID, b.fields.ID))
	})
	ranked := make([]*candidate, len(allocs))
	taken := map[string]bool{}
	for i, o := range allocs {
		a, c := &o.fields, &candidate{object: o}
		slot := a.Name
		if strings.HasPrefix(a.JobType, "sys") {
			slot += a.NodeID // all have the same name
		}
		switch {
		case a.struggling(now), a.died() && !taken[slot] && a.DesiredStatus == "run":
			c.condition = unwell
		case a.died() && now.Sub(time.Unix(0, a.ModifyTime)) < Recent:
			c.condition = justEnded
		case a.died():
			c.condition = replaced
		case a.running():
			c.condition = well
		}
		ranked[i], taken[slot] = c, true
	}
	sortCandidates(ranked)
	return ranked
}

func sortCandidates(all []*candidate) {
	slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(b.condition, a.condition) })
}

type evaluation struct {
	Namespace, JobID, Status string
	FailedTGAllocs           map[string]struct{}
	ModifyIndex              uint64
}

type deployment struct {
	ID, Namespace, JobID      string
	Status, StatusDescription string
	CreateIndex               uint64
}

func (d deployment) unfinished() bool { return d.Status != "successful" && d.Status != "cancelled" }

// node has the fields that are passed on. A node's metadata and most attributes are nobody's business.
type node struct {
	ID, Name, Datacenter          string
	NodePool, NodeClass           string `json:",omitempty"`
	Drain                         bool
	SchedulingEligibility, Status string
	StatusUpdatedAt               int64 `json:",omitempty"`
	ModifyIndex                   uint64
	LastDrain                     *struct{ Status string } `json:",omitempty"`
	Attributes                    struct {
		Hostname      string `json:"unique.hostname,omitempty"`
		NomadVersion  string `json:"nomad.version,omitempty"`
		ConsulVersion string `json:"consul.version,omitempty"`
	}
	Drivers map[string]driver
	Events  []map[string]any
}

type driver struct {
	Detected, Healthy bool
	HealthDescription string
	UpdateTime        time.Time
}

func (n *node) unreachable() bool { return n.Status == "down" || n.Status == "disconnected" }

// unwell leaves out a node that was drained and then shut down, as is proper.
func (n *node) unwell() bool {
	if n.unreachable() {
		return n.SchedulingEligibility == "eligible" || n.LastDrain == nil || n.LastDrain.Status != "complete"
	}
	for _, d := range n.Drivers {
		if d.Detected && !d.Healthy {
			return true
		}
	}
	return false
}

func short(id string) string { return id[:min(len(id), 8)] }
