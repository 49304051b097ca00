package state

import (
	"cmp"
	"strings"
	"time"
)

type deployment struct {
	ID, Namespace, JobID      string
	Status, StatusDescription string
	ModifyIndex               uint64
	ModifyTime                int64
	TaskGroups                map[string]struct {
		ProgressDeadline  time.Duration
		RequireProgressBy time.Time
	}
}

func (b *batch) deployment(d *deployment) {
	if d.ID == "" || !b.first(d.ID, d.Status, d.StatusDescription) {
		return
	}
	job := b.job(d.Namespace, d.JobID)
	at := b.when(nanos(d.ModifyTime), d.estimate(), job.latest)
	level := levelInfo
	switch d.Status {
	case "failed":
		level = levelError
	case "successful":
		job.settled.advance(moment{d.ModifyIndex, at})
		b.touch(job)
	}
	b.say(at, level, "deployment", cmp.Or(d.StatusDescription, "Deployment is "+d.Status),
		"job_id", d.JobID, "namespace", d.Namespace, "deployment_id", d.ID, "status", d.Status)
}

// estimate dates a deployment from a Nomad that gives it no time: at its deadline if it missed
// that, and else at its last progress.
func (d *deployment) estimate() (at time.Time) {
	missed := strings.Contains(d.StatusDescription, "progress deadline")
	if d.Status == "failed" && !missed {
		return at
	}
	for _, g := range d.TaskGroups {
		t := g.RequireProgressBy
		if !missed {
			t = t.Add(-g.ProgressDeadline)
		}
		if t.Unix() > 0 && (at.IsZero() || missed == t.Before(at)) {
			at = t
		}
	}
	return at
}
