// Package ingest describes where bytes come from. Its subpackages deliver them, and know no log format.
package ingest

import (
	"io"
	"time"
)

// Origin is what is known about a log before any of it is read. All but Name may be empty.
type Origin struct {
	// Name is what a report shows: a path, "bundle.tar.gz/client/x/monitor.log", "journal" or "logs[3]".
	Name string `json:"name"`
	// Series is shared by the files of one rotated log. Empty means Name.
	Series  string `json:"series,omitempty"`
	Cluster string `json:"cluster,omitempty"`
	// Host is a host name, a node name or a node ID.
	Host string `json:"host,omitempty"`
	// Unit is the program or systemd unit that wrote the log.
	Unit  string `json:"unit,omitempty"`
	Alloc string `json:"alloc,omitempty"`
	Task  string `json:"task,omitempty"`
	// Stream is "stdout" or "stderr" for a task's log.
	Stream string `json:"stream,omitempty"`
	// Shape is what the log was, if it had to be turned into lines: "CSV", say.
	Shape string `json:"shape,omitempty"`
	// Written is about when the log was last written. It settles the year of syslog times.
	Written time.Time `json:"written,omitzero"`
}

// Input is one finite log, as UTF-8 with lines that end in "\n" or "\r\n".
type Input struct {
	Origin Origin
	Reader io.Reader
}

// Skip records input that was not read, or not to its end.
type Skip struct {
	Source string `json:"source"`
	Reason string `json:"reason"`
	// Failed marks input that should have been readable. An empty or binary file is not a failure.
	Failed bool `json:"failed,omitempty"`
}

// Renumbered is the Reader of an Input whose lines stood elsewhere in its file.
type Renumbered interface {
	// LineNumbers tells where the next n lines that were read stood.
	LineNumbers(n int) []int64
}
