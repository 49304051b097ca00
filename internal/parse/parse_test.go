package parse

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	testAlloc = "3d6f81c2-5a09-47be-9c14-e07b2a58d6f3"
	testOther = "b94e07a5-c1d8-4f62-83a7-59f0e6c2d41b" // a node, an evaluation or a token
)

// A want names some parts of one event. A key that starts with "." is a field.
type want map[string]string

// A sample is a log, and what each of its records must hold. In both, ALLOC and OTHER stand for IDs.
type sample struct {
	name, log string
	records   []want
}

func is(name, log string, records ...want) sample { return sample{name, log, records} }

var withIDs = strings.NewReplacer("ALLOC", testAlloc, "OTHER", testOther).Replace

func partsOf(p *Parser, e *Event) map[string]string {
	_, troubled := p.Troubled(e)
	parts := map[string]string{
		"raw": e.Raw, "line": strconv.FormatInt(e.Line, 10), "format": e.Format, "envelope": e.Envelope, "source": e.Source,
		"level": e.Level, "logger": e.Logger, "message": e.Message, "text": e.Text, "type": e.Type, "alloc": e.Alloc,
		"task": e.Task, "job": e.Job, "host": e.Host, "node": e.Node, "unit": e.Unit, "stream": e.Stream, "cluster": e.Cluster,
		"troubled": strconv.FormatBool(troubled), "cut": strconv.FormatBool(e.Cut), "time": "",
	}
	if e.Time != 0 {
		parts["time"] = time.Unix(0, e.Time).UTC().Format(time.RFC3339Nano)
	}
	for _, f := range e.Fields {
		parts["."+strings.Clone(f.Key)] = e.Field(f.Key)
	}
	for key, value := range parts {
		parts[key] = strings.Clone(value)
	}
	return parts
}

func run(t *testing.T, options Options, origin ingest.Origin, samples ...sample) {
	t.Helper()
	if origin.Written.IsZero() {
		origin.Written = time.Date(2025, 6, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			p, data := NewParser(options), []byte(withIDs(s.log))
			var got []map[string]string
			p.Each(Block{Origin: origin, Data: data, FirstLine: 1, Clock: p.Calibrate(data)}, func(e *Event) { got = append(got, partsOf(p, e)) })
			if len(got) != len(s.records) {
				for _, parts := range got {
					t.Logf("%q", parts["raw"])
				}
				t.Fatalf("got %d records, want %d", len(got), len(s.records))
			}
			for i, record := range s.records {
				for key, value := range record {
					if value = withIDs(value); got[i][key] != value {
						t.Errorf("record %d: %s = %q, want %q", i+1, key, got[i][key], value)
					}
				}
			}
		})
	}
}

func check(t *testing.T, samples ...sample) {
	t.Helper()
	run(t, Options{}, ingest.Origin{}, samples...)
}
