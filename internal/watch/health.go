package watch

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/redact"
)

const (
	// A source that has not reported for stuckAfter no longer holds up the others' alerts.
	stuckAfter = 15 * time.Second
	// repeatErrorAfter keeps a source that fails in ever new words from filling the log.
	repeatErrorAfter = time.Minute
)

// health is how the sources and the state file are doing. The loop writes it, and the server reads it.
type health struct {
	log zerolog.Logger

	mu      sync.Mutex
	sources []*sourceHealth
	// serving is set once every source's starting place is saved, and until the daemon stops.
	serving bool
	saveErr error
}

type sourceHealth struct {
	progress
	name     string
	optional bool
	reported bool
	heard    time.Time
	logged   time.Time
}

func (h *health) reset(sources []*sourceHealth) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sources = sources
}

func (h *health) note(name string, p progress, now time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.sources[slices.IndexFunc(h.sources, func(s *sourceHealth) bool { return s.name == name })]
	if p.err != nil {
		p.err = errors.New(redact.Text(p.err.Error()))
	}
	switch {
	case p.err == nil && s.err != nil:
		h.log.Info().Str("source", name).Msg("the source works again")
	case p.err == nil || s.err != nil && (p.err.Error() == s.err.Error() || now.Sub(s.logged) < repeatErrorAfter):
	case s.optional:
		s.logged = now
		h.log.Warn().Str("source", name).Err(p.err).Msg("going on without it, and trying again; --nomad=false turns it off")
	default:
		s.logged = now
		h.log.Error().Str("source", name).Err(p.err).Msg("cannot read; trying again")
	}
	s.progress, s.reported, s.heard = p, true, now
}

// readUpTo lowers limit to the time that all sources have reached. It is zero while one has yet to say.
func (h *health) readUpTo(limit, now time.Time) time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.sources {
		switch {
		case now.Sub(s.heard) > stuckAfter:
		case !s.reported && !s.optional:
			return time.Time{}
		case !s.readUpTo.IsZero() && s.readUpTo.Before(limit):
			limit = s.readUpTo
		}
	}
	return limit
}

// started reports whether every source has found its place, failed, or had its time.
func (h *health) started(now time.Time) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return !slices.ContainsFunc(h.sources, func(s *sourceHealth) bool { return !s.reported && !s.optional && now.Sub(s.heard) <= stuckAfter })
}

func (h *health) setServing(serving bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.serving = serving
}

func (h *health) noteSave(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil && h.saveErr == nil {
		h.log.Error().Err(err).Msg("cannot save the state; free some space or mend the disk. Alerts go on, and a restart would send some again")
	} else if err == nil && h.saveErr != nil {
		h.log.Info().Msg("the state is saved again")
	}
	h.saveErr = err
}

// Sources implements daemon.Program.
func (h *health) Sources() []report.SourceState {
	h.mu.Lock()
	defer h.mu.Unlock()
	states := make([]report.SourceState, len(h.sources))
	for i, s := range h.sources {
		states[i] = report.SourceState{Name: s.name, State: "reading"}
		if s.behind && !s.readUpTo.IsZero() {
			states[i].State, states[i].Lag = "catching up", max(time.Since(s.readUpTo), 0)
		}
		if s.err != nil {
			states[i].State, states[i].LastError = "retrying", s.err.Error()
		} else if !s.reported {
			states[i].State = "starting"
		}
	}
	return states
}

// Ready implements daemon.Program.
func (h *health) Ready() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	errs := []error{h.saveErr}
	if !h.serving {
		errs = append(errs, errors.New("starting or stopping"))
	}
	for _, s := range h.sources {
		if s.err != nil && !s.optional {
			errs = append(errs, fmt.Errorf("%s: %w", s.name, s.err))
		}
	}
	return errors.Join(errs...)
}
