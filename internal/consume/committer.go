package consume

import (
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
)

const commitEvery = time.Second

// A committer gathers the offsets of one generation's sifters into one request.
// One that is refused loses nothing: the next owner reads some messages again, and the second stage drops them.
type committer struct {
	generation *kafka.Generation
	health     *health

	mu              sync.Mutex
	done, committed map[kafka.Partition]int64
}

func newCommitter(g *kafka.Generation, h *health) *committer {
	return &committer{generation: g, health: h, done: map[kafka.Partition]int64{}}
}

// advance says that the signals topic has all that came from the messages before the offset.
func (c *committer) advance(p kafka.Partition, offset int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done[p] = offset
}

func (c *committer) commit() {
	c.mu.Lock()
	done := maps.Clone(c.done)
	c.mu.Unlock()
	if maps.Equal(done, c.committed) {
		return
	}
	err := c.generation.Commit(done)
	if err == nil {
		c.committed = done
	}
	if !errors.Is(err, kafka.ErrRebalancing) {
		c.health.set(taskCommit, err)
	}
}
