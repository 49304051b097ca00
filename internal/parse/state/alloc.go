package state

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

type allocation struct {
	ID, Namespace, JobID, TaskGroup, NodeID, NodeName string
	ClientStatus, DesiredStatus, DesiredDescription   string
	PreviousAllocation, PreemptedByAllocation         string
	CreateTime, ModifyTime                            int64

	RescheduleTracker struct {
		Events []struct{ PrevAllocID string }
	}
	TaskStates map[string]struct{ Events []taskEvent }
}

type taskEvent struct {
	Type, DisplayMessage string
	Time                 int64
	FailsTask            bool
	Details              map[string]string

	// Before DisplayMessage, each type of event had fields of its own.
	Message, DriverError, DriverMessage, SetupError, DownloadError, ValidationError string
	KillReason, KillError, RestartReason, VaultError, TaskSignalReason              string
	FailedSibling                                                                   string
	ExitCode, Signal                                                                int
	StartDelay                                                                      time.Duration
}

// identityKeys has a bit for each key of an allocation's identity line that has been given.
type identityKeys uint8

func (b *batch) allocation(a *allocation) {
	if a.ID == "" {
		return
	}
	created, modified := b.when(nanos(a.CreateTime), a.firstEvent()), b.when(nanos(a.ModifyTime))
	b.identify(a, created)
	job := b.job(a.Namespace, a.JobID)
	job.group(a.TaskGroup).hasAllocs = true
	job.saw(modified)

	for _, task := range slices.Sorted(maps.Keys(a.TaskStates)) {
		for _, e := range a.TaskStates[task].Events {
			// nomad operator debug passes the event stream through float64, which rounds the nanoseconds.
			if e.Type != "" && b.first(a.ID, task, e.Type, strconv.FormatInt(int64(float64(e.Time)), 10)) {
				b.say(b.when(nanos(e.Time)), levelInfo, "alloc", "Task event",
					"alloc_id", a.ID, "task", task, "type", e.Type, "msg", e.message(), "failed", strconv.FormatBool(e.FailsTask))
			}
		}
	}

	if fate := a.fate(); fate != "" && b.first(a.ID, fate) {
		b.say(modified, levelWarn, "alloc", fate, "alloc_id", a.ID, "client_status", a.ClientStatus)
		if a.ClientStatus == "lost" || a.ClientStatus == "unknown" {
			b.nodeState(a.NodeID).lostAllocs = modified
		}
	}
}

func (a *allocation) firstEvent() time.Time {
	var first int64
	for _, task := range a.TaskStates {
		if len(task.Events) > 0 && (first == 0 || task.Events[0].Time < first) {
			first = task.Events[0].Time
		}
	}
	return nanos(first)
}

func (b *batch) identify(a *allocation, at time.Time) {
	previous := a.PreviousAllocation
	if events := a.RescheduleTracker.Events; previous == "" && len(events) > 0 {
		previous = events[len(events)-1].PrevAllocID // a list gives it only here
	}
	fields := []string{
		"alloc_id", a.ID, "namespace", a.Namespace, "job_id", a.JobID, "group", a.TaskGroup,
		"node_id", a.NodeID, "node_name", a.NodeName, "previous_alloc", previous, "client_status", a.ClientStatus,
	}
	var keys identityKeys
	for i := range len(fields) / 2 {
		if fields[2*i+1] != "" {
			keys |= 1 << i
		}
	}
	id := b.key(a.ID)
	if given, _ := b.allocs.get(id); keys&^given != 0 {
		b.allocs.put(id, given|keys)
		b.say(at, levelInfo, "alloc", "allocation", fields...)
	}
}

// fate describes an end that the servers decided, of which no task event tells.
func (a *allocation) fate() string {
	switch {
	case a.ClientStatus == "lost":
		return "alloc is lost since its node is down"
	case a.ClientStatus == "unknown":
		return "alloc is unknown since its node is disconnected"
	case a.PreemptedByAllocation != "":
		return "Preempted by alloc ID " + a.PreemptedByAllocation
	case a.DesiredStatus == "evict":
		return a.DesiredDescription
	}
	return ""
}

// message is what the client would have logged for the event.
func (e *taskEvent) message() string {
	if e.DisplayMessage != "" {
		return e.DisplayMessage
	}
	d := e.Details
	reason := cmp.Or(e.RestartReason, d["restart_reason"])
	switch e.Type {
	case "Received":
		return "Task received by client"
	case "Started":
		return "Task started by client"
	case "Terminated":
		text := "Exit Code: " + cmp.Or(d["exit_code"], strconv.Itoa(e.ExitCode))
		if signal := cmp.Or(d["signal"], strconv.Itoa(e.Signal)); signal != "0" {
			text += ", Signal: " + signal
		}
		if message := cmp.Or(e.Message, d["exit_message"]); message != "" {
			text += fmt.Sprintf(", Exit Message: %q", message)
		}
		return text
	case "Restarting":
		text := "Task restarting in " + e.StartDelay.String()
		if reason != "" && reason != "Restart within policy" {
			text = reason + " - " + text
		}
		return text
	case "Not Restarting":
		return cmp.Or(reason, "Task exceeded restart policy")
	case "Killing":
		return cmp.Or(e.KillReason, d["kill_reason"], "Sent interrupt")
	case "Killed":
		return cmp.Or(e.KillError, d["kill_error"], "Task successfully killed")
	case "Sibling Task Failed":
		return fmt.Sprintf("Task's sibling %q failed", cmp.Or(e.FailedSibling, d["failed_sibling"]))
	}
	text := cmp.Or(e.DriverError, e.SetupError, e.DownloadError, e.ValidationError, e.VaultError,
		e.DriverMessage, e.TaskSignalReason, reason, e.Message)
	if text != "" {
		return text
	}
	var details []string
	for _, key := range slices.Sorted(maps.Keys(d)) {
		if key != "fails_task" {
			details = append(details, d[key])
		}
	}
	return strings.Join(details, ", ")
}
