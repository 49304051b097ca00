package consume

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

// A task is one thing that a member keeps doing, for a partition or for the whole group.
type task struct {
	kafka.Partition
	verb string
}

var (
	taskJoin   = task{verb: "join"}
	taskCommit = task{verb: "commit"}

	errJoining = errors.New("joining the consumer group")
)

// A lag is how far a reader is behind its partition's end.
type lag struct {
	messages int64
	time     time.Duration
}

// lagOf takes the time from the stamp of the latest message that was read.
func lagOf(p kafka.Progress, offset, stamp int64, now time.Time) lag {
	l := lag{messages: max(0, p.End-offset)}
	if !p.CaughtUp && stamp > 0 {
		l.time = max(0, now.Sub(time.UnixMilli(stamp)))
	}
	return l
}

// health knows which tasks fail, and how far behind the member's partitions are. Goroutines may share it.
type health struct {
	log zerolog.Logger

	mu       sync.Mutex
	failures map[task]error
	lags     map[kafka.Partition]lag
	logged   map[string]time.Time // by verb
	// troubled is set from a warning until all works again.
	troubled bool
}

func newHealth(log zerolog.Logger) *health {
	return &health{log: log, failures: map[task]error{taskJoin: errJoining}, lags: map[kafka.Partition]lag{}, logged: map[string]time.Time{}}
}

// assign starts a generation.
func (h *health) assign(partitions []kafka.Partition, missing map[string]error) {
	h.mu.Lock()
	clear(h.failures)
	clear(h.lags)
	for _, p := range partitions {
		h.lags[p] = lag{}
	}
	h.mu.Unlock()
	for topic, err := range missing {
		h.set(task{kafka.Partition{Topic: topic}, "find"}, err)
	}
}

// set records a task's latest outcome. An outage fails every partition at once, so few failures are logged.
func (h *health) set(t task, err error) {
	const logEvery = 30 * time.Second
	h.mu.Lock()
	defer h.mu.Unlock()
	if err == nil {
		if delete(h.failures, t); h.troubled && len(h.failures) == 0 {
			h.troubled = false
			h.log.Info().Msg("Kafka works again")
		}
		return
	}
	if h.failures[t] = err; time.Since(h.logged[t.verb]) >= logEvery {
		h.logged[t.verb], h.troubled = time.Now(), true
		h.log.Warn().Err(err).Msg("retrying")
	}
}

func (h *health) read(p kafka.Partition, l lag) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lags[p] = l
}

func (h *health) allLags() map[kafka.Partition]lag {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.lags)
}

// failure names one failure of the group's or of a topic's, or of any topic's if that is empty.
func (h *health) failure(topic string) error {
	tasks := slices.DeleteFunc(slices.Collect(maps.Keys(h.failures)), func(t task) bool { return topic != "" && t.Topic != "" && t.Topic != topic })
	if len(tasks) == 0 {
		return nil
	}
	first := h.failures[slices.MinFunc(tasks, func(a, b task) int {
		return cmp.Or(cmp.Compare(a.Topic, b.Topic), a.ID-b.ID, cmp.Compare(b.verb, a.verb))
	})]
	if len(tasks) > 1 {
		return fmt.Errorf("%w (and %d more failures)", first, len(tasks)-1)
	}
	return first
}

func (h *health) ready() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failure("")
}

func (h *health) source(topic string) report.SourceState {
	h.mu.Lock()
	defer h.mu.Unlock()
	state := report.SourceState{Name: topic, State: "read by other members"}
	for p, l := range h.lags {
		if p.Topic == topic {
			state.State, state.Lag = "reading", max(state.Lag, l.time)
		}
	}
	if err := h.failure(topic); errors.Is(err, errJoining) {
		state.State = "joining"
	} else if err != nil {
		state.State, state.LastError = "retrying", err.Error()
	}
	return state
}
