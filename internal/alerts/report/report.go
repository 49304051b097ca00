// Package report renders the result of an analysis for people and for programs.
// Everything in a Report may come from a log, so each format escapes all of it.
package report

import (
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Schema is the version of the JSON report. Keys are added within a version, and never removed.
const Schema = 1

// Report is the result of an analysis. Its lists are in the order to show them, and its secrets are redacted.
type Report struct {
	Schema    int                `json:"schema"`
	Stats     Stats              `json:"stats"`
	Findings  []patterns.Finding `json:"findings"`
	Anomalies []patterns.Anomaly `json:"anomalies"`
	Skipped   []ingest.Skip      `json:"skipped"`
	Sources   []Source           `json:"sources"`
	// Cluster is what a live cluster said of itself, if one was asked.
	Cluster *Cluster `json:"cluster,omitempty"`
	// Story is there if one allocation's was asked for.
	Story *Story `json:"timeline,omitempty"`
	// Notes are what limits the result: caps that were reached, dropped lines, clocks that disagree.
	Notes []string `json:"notes,omitempty"`
	Muted []Muted  `json:"muted,omitempty"`
	// Activity counts warnings and errors over time, in even steps, oldest first. Empty steps are left out.
	Activity []Activity `json:"activity,omitempty"`
	// ActivityStep is the length of one step, in seconds.
	ActivityStep int64 `json:"activity_step,omitempty"`
}

// Cluster is the state of a job, an allocation or a whole cluster at one time.
type Cluster struct {
	Time time.Time `json:"time"`
	// Summary says in sentences how it was doing.
	Summary []string `json:"summary"`
	// Unhealthy is set if something was not running as it should, whether or not a finding says why.
	Unhealthy bool `json:"unhealthy"`
	// Gaps are what an ACL, a dead node, garbage collection or a limit kept back.
	Gaps []ingest.Skip `json:"gaps"`
}

// Stats is how much was read, after decompression.
type Stats struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	Lines int64 `json:"lines"`
}

// Source is one log that was read.
type Source struct {
	Name   string    `json:"name"`
	Format string    `json:"format"`
	Node   string    `json:"node,omitempty"`
	Lines  int64     `json:"lines"`
	Bytes  int64     `json:"bytes"`
	First  time.Time `json:"first,omitzero"`
	Last   time.Time `json:"last,omitzero"`
	// Level is the lowest level in a sample of the lines. Nothing below it can be expected in the log.
	Level string `json:"level,omitempty"`
}

// Muted counts what one mute of the config kept out of the report.
type Muted struct {
	Reason   string `json:"reason"`
	Findings int    `json:"findings"`
	Records  int64  `json:"records"`
}

// Activity is the trouble in one step of time.
type Activity struct {
	Time     time.Time `json:"time"`
	Warnings int64     `json:"warnings"`
	Errors   int64     `json:"errors"`
}
