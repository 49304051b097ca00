package watch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const firstRetry, longestRetry = 500 * time.Millisecond, 30 * time.Second

// A source follows one kind of log, on a goroutine of its own.
type source interface {
	// follow returns when ctx ends or reading fails. It is then called again, and goes on from what it sent.
	follow(ctx context.Context, out *outlet) error
}

// An update is what a source tells the loop. Any part can be empty.
type update struct {
	source string
	batch  *pipeline.Batch
	// positions hold once the batch is added. A nil value deletes its key.
	positions map[string][]byte
	gaps      []string
	progress  *progress
}

// progress is how a source is doing.
type progress struct {
	// readUpTo is a time before which the source has nothing more to give. Zero means that it holds nothing up.
	readUpTo time.Time
	behind   bool
	err      error
}

// matcher is shared by the sources, so that its tables are in memory once.
type matcher struct {
	mu sync.Mutex
	*pipeline.Matcher
}

func (m *matcher) use(o pipeline.Options) {
	next := pipeline.NewMatcher(o)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Matcher = next
}

// An outlet is one source's way to the loop, which reads until every source has returned.
type outlet struct {
	name    string
	matcher *matcher
	updates chan<- update
}

func (o *outlet) send(u update) {
	u.source = o.name
	o.updates <- u
}

func (o *outlet) report(p progress) { o.send(update{progress: &p}) }

// match returns nil for an empty block.
func (o *outlet) match(block parse.Block) *pipeline.Batch {
	if len(block.Data) == 0 {
		return nil
	}
	o.matcher.mu.Lock()
	defer o.matcher.mu.Unlock()
	block.Origin.Written = time.Now()
	return o.matcher.Match(block)
}

func (o *outlet) calibrate(head []byte) parse.Clock {
	o.matcher.mu.Lock()
	defer o.matcher.mu.Unlock()
	return o.matcher.Calibrate(head)
}

// supervise restarts a source, later each time that it fails soon.
func supervise(ctx context.Context, s source, out *outlet) {
	for wait := firstRetry; ; wait = min(2*wait, longestRetry) {
		began := time.Now()
		err := s.follow(ctx, out)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			err = errors.New("the source ended")
		}
		if time.Since(began) > longestRetry {
			wait = firstRetry
		}
		out.report(progress{err: err})
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}
