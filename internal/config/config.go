// Package config reads the settings that all commands share, and those of the daemon.
package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // a static binary must know zones on a host that has none

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/textfile"
)

// Config is a config file, after flags have had their say.
type Config struct {
	// Rules are files and folders. In a config file they are relative to that file.
	Rules    []string          `yaml:"rules"`
	TZ       string            `yaml:"tz"`
	NoRedact bool              `yaml:"no_redact"`
	Fields   parse.FieldMap    `yaml:"fields"`
	Tuning   []patterns.Tuning `yaml:"tuning"`
	Mutes    []Mute            `yaml:"mutes"`
	Daemon   `yaml:",inline"`
}

// Default is the config of someone who wrote none.
func Default() *Config { return &Config{Daemon: DefaultDaemon()} }

// Load reads a config file. The daemon's part is for the daemon to validate, since it names files and secrets.
func Load(name string) (*Config, error) {
	text, err := textfile.Read(name)
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	c := Default()
	if err := decode(name, text, c); err != nil {
		return nil, err
	}
	for i, path := range c.Rules {
		if !filepath.IsAbs(path) {
			c.Rules[i] = filepath.Join(filepath.Dir(name), path)
		}
	}
	_, err = c.Zone()
	for i := range c.Mutes {
		if muteErr := c.Mutes[i].validate(); muteErr != nil {
			err = errors.Join(err, fmt.Errorf("mute %d: %w", i+1, muteErr))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

// Zone is that of times which state none.
func (c *Config) Zone() (*time.Location, error) {
	if strings.EqualFold(c.TZ, "local") {
		return time.Local, nil
	}
	for _, layout := range [...]string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, c.TZ); err == nil {
			_, offset := t.Zone()
			return time.FixedZone(c.TZ, offset), nil
		}
	}
	zone, err := time.LoadLocation(c.TZ)
	if err != nil {
		return nil, fmt.Errorf("unknown time zone %q; use a name such as Europe/Berlin, an offset such as +02:00, UTC or Local", c.TZ)
	}
	return zone, nil
}
