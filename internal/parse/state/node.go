package state

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

const heartbeatMissed = "Node heartbeat missed"

type node struct {
	ID, Name, Status string
	StatusUpdatedAt  int64 // seconds
	ModifyIndex      uint64
	Events           []nodeEvent // a list of nodes has none
	Drivers          map[string]struct {
		Detected, Healthy bool
		HealthDescription string
		UpdateTime        time.Time
	}
}

type nodeEvent struct {
	Message, Subsystem string
	Details            map[string]string
	Timestamp          time.Time
}

type nodeState struct {
	index      uint64
	status     string
	outageSaid bool      // the present outage has its line
	guessed    bool      // that line came from the status alone, and its event may yet turn up
	lostAllocs time.Time // when it last lost an allocation
}

func (t *Translator) nodeState(id string) *nodeState {
	key := t.key(id)
	state, ok := t.nodes.get(key)
	if !ok {
		state = &nodeState{}
		t.nodes.put(key, state)
	}
	return state
}

func (b *batch) node(n *node) {
	if n.ID == "" {
		return
	}
	say := func(at time.Time, level, message string, fields ...string) {
		b.say(at, level, "node", message, append([]string{"node_id", n.ID, "node_name", n.Name}, fields...)...)
	}
	state := b.nodeState(n.ID)
	down := n.Status == "down" || n.Status == "disconnected"
	current := n.ModifyIndex >= state.index
	var lost time.Time
	if down {
		lost = state.lostAllocs
	}
	updated := b.when(time.Unix(n.StatusUpdatedAt, 0), lost)
	if current {
		if state.index = n.ModifyIndex; state.status != n.Status {
			state.status = n.Status
			say(updated, levelInfo, "node", "status", n.Status)
		}
		if !down {
			state.outageSaid, state.guessed = false, false
		}
	}

	outage := -1 // the event that began the present outage
	for i, e := range n.Events {
		if down && e.Message == heartbeatMissed {
			outage = i
		}
	}
	for i, e := range n.Events {
		if e.Message == "" || !b.first(n.ID, e.Message, e.Details["driver"], strconv.FormatInt(e.Timestamp.Unix(), 10)) {
			continue
		}
		if i == outage && state.guessed {
			state.guessed = false
			continue
		}
		say(b.when(e.Timestamp), e.level(), e.Message, "subsystem", e.Subsystem, "driver", e.Details["driver"], "error", e.Details["error"])
	}
	if down && current && !state.outageSaid {
		state.outageSaid = true
		if outage < 0 {
			state.guessed = true
			say(updated, levelWarn, heartbeatMissed, "subsystem", "Cluster", "status", n.Status)
		}
	}

	for _, name := range slices.Sorted(maps.Keys(n.Drivers)) {
		d := n.Drivers[name]
		if d.Detected && !d.Healthy && b.first(n.ID, name, d.HealthDescription) {
			say(b.when(d.UpdateTime), levelWarn, "driver is unhealthy", "subsystem", "Driver", "driver", name,
				"description", cmp.Or(d.HealthDescription, "unknown"))
		}
	}
}

func (e *nodeEvent) level() string {
	// A driver's event is its new description of itself.
	unhealthy := e.Subsystem == "Driver" && !strings.EqualFold(e.Message, "healthy") && !strings.EqualFold(e.Message, "ready")
	if unhealthy || e.Message == heartbeatMissed || e.Details["error"] != "" || strings.Contains(e.Message, "plan rejections") {
		return levelWarn
	}
	return levelInfo
}
