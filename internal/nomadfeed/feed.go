// Package nomadfeed turns Nomad's event stream into log lines with a position to resume from.
//
// Every update of an allocation repeats its last task events, and every reconnection lists all
// allocations again. A Feed gives each event once, across reconnections and restarts.
package nomadfeed

import (
	"context"
	"encoding/json"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/parse/state"
)

// Chunk is the lines of one update.
type Chunk struct {
	// Lines are whole hclog lines. A heartbeat has none, and shows that the feed is caught up.
	Lines []byte
	// Position is what to give New after a restart, once Lines are dealt with.
	Position string
	// History marks lines about what happened before this connection.
	History bool
}

type position struct {
	Index uint64 `json:"index,omitempty"`
	state.Position
}

// Feed remembers what it has given, so keep it from one Run to the next.
type Feed struct {
	translator *state.Translator
	index      uint64
	saved      string
}

// New returns a Feed that goes on from a Chunk's position. From "", or from one that it cannot
// read, it starts with all that the cluster still knows.
func New(saved string) *Feed {
	var p position
	if json.Unmarshal([]byte(saved), &p) != nil {
		p, saved = position{}, ""
	}
	f := &Feed{translator: state.NewTranslator(), index: p.Index, saved: saved}
	f.translator.Resume(p.Position)
	return f
}

// Run follows the stream until ctx ends or something fails. The caller backs off and calls it again.
func (f *Feed) Run(ctx context.Context, stream nomad.Stream, emit func(Chunk) error) error {
	return stream.Run(ctx, f.index, func(u nomad.Update) error {
		lines := f.translator.Append(nil, u.Objects)
		if u.Index != 0 {
			p := position{u.Index, f.translator.Position()}
			if now := time.Now(); p.Time.After(now) {
				p.Time = now // one node's fast clock must not silence the others
			}
			saved, err := json.Marshal(p)
			if err != nil {
				return err
			}
			f.index, f.saved = u.Index, string(saved)
		}
		return emit(Chunk{Lines: lines, Position: f.saved, History: u.Listed})
	})
}
