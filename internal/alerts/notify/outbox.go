package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	firstRetry   = 250 * time.Millisecond
	longestRetry = 30 * time.Second
	outboxFormat = 1
)

// DefaultTimeout bounds one try of a Target that sets no limit.
const DefaultTimeout = 10 * time.Second

// Target is a sink with its route. The name ties it to its queue, over restarts and changes of address.
type Target struct {
	Name  string
	Sink  Sink
	Route Route
	// Timeout bounds one try; DefaultTimeout if zero.
	Timeout time.Duration
	// Capacity bounds the queue, which then drops its oldest alerts; 1,000 if zero.
	Capacity int
}

// Status is how one sink is doing. The counts are since the program started.
type Status struct {
	Name      string
	Queued    int
	Delivered int64
	Failed    int64 // tries
	Rejected  int64 // alerts that the receiver will never take
	Dropped   int64 // alerts that a full queue pushed out
	// Error is why the last try failed, and empty if it did not.
	Error string
}

// Outbox holds a queue for each sink, and delivers at least once and in order.
// Its owner calls Add, saves a Snapshot, and then calls Release. All methods are safe for concurrent use.
type Outbox struct {
	report func(sink string, err error)

	mu      sync.Mutex
	queues  map[string]*queue
	current []alerts.Alert
	changed bool
	running context.Context // nil unless Run is
}

type queue struct {
	Pending []*alerts.Alert `json:"pending"`
	// Open has the severity of each alert that was queued as firing, and not yet as resolved.
	Open map[string]patterns.Severity `json:"open"`

	target   Target
	released int // how many of Pending may be sent
	status   Status
	wake     chan struct{}
	stop     context.CancelFunc
	done     chan struct{}
}

// NewOutbox returns an Outbox with empty queues. From any goroutine, report is told when a sink starts to fail or
// fails in a new way, when an alert is lost, and with a nil error when the sink works again. It must not call the Outbox.
func NewOutbox(targets []Target, report func(sink string, err error)) *Outbox {
	o := &Outbox{report: report, queues: map[string]*queue{}}
	o.SetTargets(targets)
	return o
}

// SetTargets changes the sinks. A queue stays with its name, and one whose name is gone is discarded.
func (o *Outbox) SetTargets(targets []Target) {
	o.mu.Lock()
	defer o.mu.Unlock()
	former := o.queues
	o.queues = map[string]*queue{}
	for _, target := range targets {
		q := former[target.Name]
		delete(former, target.Name)
		if q == nil {
			q = &queue{Open: map[string]patterns.Severity{}, status: Status{Name: target.Name}, wake: make(chan struct{}, 1)}
		}
		q.target = target
		o.queues[target.Name] = q
		if o.running != nil && q.stop == nil {
			o.start(q)
		}
		q.signal()
	}
	for name, q := range former {
		if q.stop != nil {
			q.stop()
		}
		o.discard(name, q)
	}
}

func (o *Outbox) discard(name string, q *queue) {
	o.changed = true
	if len(q.Pending) > 0 {
		o.report(name, fmt.Errorf("the sink is no longer configured: %d undelivered alerts are discarded", len(q.Pending)))
	}
}

// Add queues alerts for the sinks whose routes select them, and reports whether any was queued. A sink gets an
// alert once as firing, again if its severity changes, and as resolved only if it got it as firing. So it does
// no harm to add an alert again, and a sink that has come to select it gets it then.
func (o *Outbox) Add(list []alerts.Alert) (queued bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range list {
		a := &list[i]
		for name, q := range o.queues {
			severity, open := q.Open[a.ID]
			switch {
			case a.State == alerts.Resolved && open:
				delete(q.Open, a.ID)
			case a.State == alerts.Firing && severity != a.Severity && (open || q.target.Route.selects(a)):
				q.Open[a.ID] = a.Severity
			default:
				continue
			}
			q.Pending = append(q.Pending, new(*a))
			queued, o.changed = true, true
			if capacity := cmp.Or(q.target.Capacity, 1000); len(q.Pending) > capacity {
				o.report(name, fmt.Errorf("the queue is full at %d alerts: alert %s is dropped", capacity, q.Pending[0].ID))
				q.pop()
				q.status.Dropped++
			}
		}
	}
	return queued
}

// Release lets all that was added be sent. Current is what a Resender is to repeat from now on.
func (o *Outbox) Release(current []alerts.Alert) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.current = current
	for _, q := range o.queues {
		if q.released < len(q.Pending) {
			q.released = len(q.Pending)
			q.signal()
		}
	}
}

func (q *queue) pop() {
	q.Pending[0] = nil
	q.Pending, q.released = q.Pending[1:], max(q.released-1, 0)
}

func (q *queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Run delivers until ctx ends. It does not wait long for a sink that ignores ctx, such as a blocked pipe.
func (o *Outbox) Run(ctx context.Context) {
	o.mu.Lock()
	o.running = ctx
	for _, q := range o.queues {
		o.start(q)
	}
	o.mu.Unlock()
	<-ctx.Done()

	o.mu.Lock()
	o.running = nil
	var workers []chan struct{}
	for _, q := range o.queues {
		workers = append(workers, q.done)
		q.stop = nil
	}
	o.mu.Unlock()
	patience, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, done := range workers {
		select {
		case <-done:
		case <-patience.Done():
		}
	}
}

func (o *Outbox) start(q *queue) {
	ctx, stop := context.WithCancel(o.running)
	done := make(chan struct{})
	q.stop, q.done = stop, done
	go func() {
		defer close(done)
		defer stop()
		o.deliver(ctx, q)
	}()
}

func (o *Outbox) deliver(ctx context.Context, q *queue) {
	backoff := firstRetry
	var resent time.Time
	for ctx.Err() == nil {
		target, next, repeat := o.next(q)
		resender, _ := target.Sink.(Resender)
		due := resender != nil && time.Since(resent) >= resender.ResendEvery()
		if next == nil && (!due || len(repeat) == 0) {
			var tick <-chan time.Time
			if resender != nil {
				tick = time.After(resender.ResendEvery() / 4)
			}
			select {
			case <-ctx.Done():
			case <-q.wake:
			case <-tick:
			}
			continue
		}
		try, cancel := context.WithTimeout(ctx, cmp.Or(target.Timeout, DefaultTimeout))
		var err error
		if next != nil {
			err = target.Sink.Send(try, next)
		} else {
			err = resender.Resend(try, repeat)
		}
		cancel()
		if err != nil && ctx.Err() != nil {
			return
		}
		failure, ok := errors.AsType[*Failure](err)
		if !ok {
			failure = &Failure{}
		}
		o.record(q, next, err, failure.Permanent)
		if err == nil || failure.Permanent {
			backoff = firstRetry
			if next == nil {
				resent = time.Now()
			}
			continue
		}
		sleep(ctx, max(backoff/2+rand.N(backoff/2), failure.RetryAfter))
		backoff = min(2*backoff, longestRetry)
	}
}

// next returns the alert to send, if there is one, and those that a Resender would repeat.
func (o *Outbox) next(q *queue) (target Target, next *alerts.Alert, repeat []alerts.Alert) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if q.released > 0 {
		return q.target, q.Pending[0], nil
	}
	if _, ok := q.target.Sink.(Resender); ok {
		for i := range o.current {
			a := &o.current[i]
			if _, open := q.Open[a.ID]; open || a.State == alerts.Resolved && q.target.Route.selects(a) {
				repeat = append(repeat, *a)
			}
		}
	}
	return q.target, nil, repeat
}

func (o *Outbox) record(q *queue, sent *alerts.Alert, err error, permanent bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	before := q.status.Error
	q.status.Error = ""
	if err != nil {
		q.status.Error = err.Error()
		q.status.Failed++
	}
	switch {
	case sent != nil && permanent:
		q.status.Rejected++
		o.report(q.status.Name, fmt.Errorf("alert %s was refused, and is dropped: %w", sent.ID, err))
	case q.status.Error != before:
		o.report(q.status.Name, err)
	}
	if sent == nil || err != nil && !permanent {
		return
	}
	if err == nil {
		q.status.Delivered++
	}
	if len(q.Pending) > 0 && q.Pending[0] == sent { // unless a full queue dropped it meanwhile
		q.pop()
		o.changed = true
	}
}

// Drain waits until all that was released has been sent, and reports false if ctx ends first.
func (o *Outbox) Drain(ctx context.Context) bool {
	for {
		o.mu.Lock()
		busy := slices.ContainsFunc(slices.Collect(maps.Values(o.queues)), func(q *queue) bool { return q.released > 0 })
		o.mu.Unlock()
		if !busy {
			return true
		}
		if !sleep(ctx, 20*time.Millisecond) {
			return false
		}
	}
}

// Status returns the sinks' states, by name.
func (o *Outbox) Status() []Status {
	o.mu.Lock()
	defer o.mu.Unlock()
	var all []Status
	for _, name := range slices.Sorted(maps.Keys(o.queues)) {
		q := o.queues[name]
		q.status.Queued = len(q.Pending)
		all = append(all, q.status)
	}
	return all
}

// Changed reports whether there is anything new to save since the last Snapshot.
func (o *Outbox) Changed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.changed
}

type outboxState struct {
	Format int               `json:"format"`
	Queues map[string]*queue `json:"queues"`
}

// Snapshot returns the undelivered alerts for Restore. It holds no address and no secret of a sink.
func (o *Outbox) Snapshot() ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.changed = false
	return json.Marshal(outboxState{outboxFormat, o.queues})
}

// Restore replaces the queues' contents with a snapshot. They wait for Release.
func (o *Outbox) Restore(snapshot []byte) error {
	var state outboxState
	if err := json.Unmarshal(snapshot, &state); err != nil {
		return fmt.Errorf("read the saved queues: %w", err)
	}
	if state.Format != outboxFormat {
		return fmt.Errorf("the saved queues have format %d, and this version reads format %d", state.Format, outboxFormat)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for name, q := range o.queues {
		q.Pending, q.released = nil, 0
		clear(q.Open)
		if saved := state.Queues[name]; saved != nil {
			q.Pending = slices.DeleteFunc(saved.Pending, func(a *alerts.Alert) bool { return a == nil })
			maps.Copy(q.Open, saved.Open)
		}
	}
	for name, saved := range state.Queues {
		if saved != nil && o.queues[name] == nil {
			o.discard(name, saved)
		}
	}
	return nil
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
