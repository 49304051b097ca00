package pipeline

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

// A snapshot is part of the daemon's stored state, so keys may be added but never changed.
type snapshot struct {
	Watermark int64                      `json:"watermark,omitempty"`
	Clusters  map[string]json.RawMessage `json:"clusters"`
	Templates *novelty.Set               `json:"templates"`
}

// Snapshot stores what the engine needs to go on. The counts of what was read are not part of it.
func (e *Engine) Snapshot() ([]byte, error) {
	templates, err := e.templates.MarshalJSON()
	if err != nil {
		return nil, fmt.Errorf("store the templates: %w", err)
	}
	// The parts are joined by hand, since the encoder would check and copy each of them twice more.
	parts, comma := [][]byte{fmt.Appendf(nil, `{"watermark":%d,"templates":`, e.watermark), templates, []byte(`,"clusters":{`)}, ""
	for name, c := range e.clusters {
		state, err := c.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("store the state of cluster %q: %w", name, err)
		}
		key, _ := json.Marshal(name) // strings always encode
		parts, comma = append(parts, fmt.Appendf(nil, "%s%s:", comma, key), state), ","
	}
	return bytes.Join(append(parts, []byte("}}")), nil), nil
}

// Restore gives a new engine the state of a snapshot. The rules may have changed since.
func (e *Engine) Restore(data []byte) error {
	s := snapshot{Templates: &e.templates}
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("read the engine's state: %w", err)
	}
	for name, state := range s.Clusters {
		if err := e.cluster(name).UnmarshalJSON(state); err != nil {
			return fmt.Errorf("read the state of cluster %q: %w", name, err)
		}
	}
	e.watermark = s.Watermark
	return nil
}

// Reload returns an engine with new options, that goes on from where this one is.
func (e *Engine) Reload(o Options) (*Engine, error) {
	state, err := e.Snapshot()
	if err != nil {
		return nil, err
	}
	next := NewEngine(o)
	if err := next.Restore(state); err != nil {
		return nil, err
	}
	next.ledger, next.activity = e.ledger, e.activity
	return next, nil
}
