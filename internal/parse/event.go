// Package parse turns bytes into events. Real files mix formats with each other and with prose, wrap them in
// envelopes and spread one record over many lines, so the format is found anew for each record.
//
// To parse without allocating, an Event's strings point into the block and into the parser's scratch space.
// They hold only until the parser moves on: clone what you keep.
package parse

import (
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// Marker is in every line that allocwatch emits. Records that hold it are dropped, because the daemon's
// alerts land in the journal that it reads.
const Marker = "allocwatch_self"

// The levels of an Event, lowest first. Fatal and critical count as LevelError.
const (
	LevelTrace = "trace"
	LevelDebug = "debug"
	LevelInfo  = "info"
	LevelWarn  = "warn"
	LevelError = "error"
)

// The sources of an Event.
const (
	SourceNomad   = "nomad"
	SourceConsul  = "consul"
	SourceVault   = "vault"
	SourceEnvoy   = "envoy"
	SourceAccess  = "access" // Envoy's access log
	SourceKernel  = "kernel"
	SourceSystemd = "systemd"
	SourceDocker  = "docker"
	SourceTask    = "task" // what a task other than Envoy prints
)

// Block is a run of whole records from one log.
type Block struct {
	Origin    ingest.Origin
	Data      []byte
	FirstLine int64 // the number of the first line
	Clock     Clock // from Parser.Calibrate, or zero
}

// Field is one key and value of a record.
type Field struct {
	Key, Value string
}

// Event is one record, parsed. Whatever the record does not tell is empty.
type Event struct {
	// Raw is the record as a person should see it: as it was written, but out of any JSON envelope.
	Raw  string
	Line int64
	// Time is in nanoseconds since 1970, or 0 for an undated record.
	Time     int64
	Format   string
	Envelope string
	Source   string
	Level    string
	Logger   string
	Message  string
	// Text is the logger and message, then each field's value but alloc_id's on a line of its own.
	Text   string
	Fields []Field
	// Type is the type of a task event.
	Type string
	// Cut is set if the record went on past Options.MaxRecordLines.
	Cut bool

	// Alloc is an allocation's ID or a prefix of one, and AllocFrom says where it was found.
	Alloc, AllocFrom string
	Task, Job        string
	// Host wrote the record, and Node is the one that it is about, if it names one.
	Host, Node            string
	Unit, Stream, Cluster string

	offset int // of the record in its block
}

// Field returns the value of the key's first occurrence, or "".
func (e *Event) Field(key string) string {
	for i := range e.Fields {
		if e.Fields[i].Key == key {
			return e.Fields[i].Value
		}
	}
	return ""
}

// Pasted reports whether the record could be the output of a command, and so belong to the prompt above it.
func (e *Event) Pasted() bool {
	return e.Envelope == "" && e.Format != formatHCLog && e.Format != formatJSON && (e.Format != formatBanner || strings.HasPrefix(e.Message, "Evaluation "))
}

// Options are the settings of a Parser.
type Options struct {
	// Zone is that of times which state none. Nil means UTC.
	Zone *time.Location
	// Fields maps JSON of a shape that is not built in.
	Fields FieldMap
	// MaxRecordLines ends a record that goes on for longer. Zero means DefaultMaxRecordLines.
	MaxRecordLines int
}

// DefaultMaxRecordLines is the length at which a record is cut.
const DefaultMaxRecordLines = 1000

// FieldMap names the keys of a JSON envelope. Dots lead into nested objects.
type FieldMap struct {
	Message string `yaml:"message"`
	Time    string `yaml:"time"`
	Host    string `yaml:"host"`
	Unit    string `yaml:"unit"`
	File    string `yaml:"file"`
	Alloc   string `yaml:"alloc"`
	Task    string `yaml:"task"`
	Job     string `yaml:"job"`
	Cluster string `yaml:"cluster"`
}

// LevelRank orders levels from 1 for trace. It is 0 for no level.
func LevelRank(level string) int {
	switch level {
	case LevelTrace:
		return 1
	case LevelDebug:
		return 2
	case LevelInfo:
		return 3
	case LevelWarn:
		return 4
	case LevelError:
		return 5
	}
	return 0
}

const (
	formatText    = "text"
	formatDated   = "dated text"
	formatHCLog   = "hclog"
	formatJSON    = "json"
	formatLogfmt  = "logfmt"
	formatEnvoy   = "envoy"
	formatAccess  = "access log"
	formatBanner  = "banner"
	formatPanic   = "panic"
	formatTaskRow = "task event table"
)
