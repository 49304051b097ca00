// Package daemon is what the long-running commands share: the way from batches to delivered alerts, with a
// state that is saved before anything is sent, and the HTTP server that shows it. It knows no source of logs.
package daemon

import (
	"errors"
	"io"

	"github.com/allocwatch/allocwatch/internal/alerts/notify"
	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// Settings are a config with its rules compiled and its secrets read. They do not change; a reload makes new ones.
type Settings struct {
	Config   *config.Config
	Pipeline pipeline.Options
	Targets  []notify.Target

	access access
}

// Prepare reports every mistake that shows without the network. The stdout sink writes to stdout.
func Prepare(c *config.Config, stdout io.Writer) (*Settings, error) {
	s := &Settings{Config: c}
	var rulesErr, sinksErr, accessErr error
	s.Pipeline, rulesErr = pipeline.OptionsOf(c)
	s.Pipeline.Live = true
	if err := c.Validate(); err != nil {
		return nil, errors.Join(err, rulesErr)
	}
	s.Targets, sinksErr = buildTargets(c, stdout)
	s.access, accessErr = readAccess(&c.HTTP)
	if rulesErr == nil {
		rulesErr = checkRoutes(c.Sinks, s.Pipeline.Rules)
	}
	if err := errors.Join(rulesErr, sinksErr, accessErr); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close frees the sinks' connections, once no Core uses these settings.
func (s *Settings) Close() {
	for _, target := range s.Targets {
		if closer, ok := target.Sink.(io.Closer); ok {
			_ = closer.Close() // what it failed to send is still queued
		}
	}
}

// SinkNames lists the sinks that are in use.
func (s *Settings) SinkNames() []string {
	names := make([]string, len(s.Targets))
	for i := range s.Targets {
		names[i] = s.Targets[i].Name
	}
	return names
}
