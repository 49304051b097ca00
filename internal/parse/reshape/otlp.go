package reshape

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/allocwatch/allocwatch/internal/jsonline"
)

// These types have the part of opentelemetry.proto.logs.v1 that says where a line is from. Both encodings fill them.
type (
	logRecord struct {
		TimeUnixNano, ObservedTimeUnixNano json.Number
		Body                               anyValue
		Attributes                         []keyValue
	}
	keyValue struct {
		Key   string
		Value anyValue
	}
	anyValue struct {
		StringValue           string
		IntValue, DoubleValue json.Number
		BoolValue             *bool
		BytesValue            []byte
		KvlistValue           *keyValues
		ArrayValue            *anyValues
	}
	keyValues struct{ Values []keyValue }
	anyValues struct{ Values []anyValue }
)

// text is a value as a label or a line.
func (v *anyValue) text() string {
	switch {
	case v.BoolValue != nil:
		return strconv.FormatBool(*v.BoolValue)
	case v.ArrayValue != nil:
		// The journald receiver passes on journalctl's arrays of bytes.
		var raw []byte
		var parts []string
		for i := range v.ArrayValue.Values {
			parts = append(parts, v.ArrayValue.Values[i].text())
			if b, err := strconv.ParseUint(parts[i], 10, 8); err == nil {
				raw = append(raw, byte(b))
			}
		}
		if len(raw) == len(parts) {
			return string(raw)
		}
		return strings.Join(parts, ", ")
	}
	return v.StringValue + string(v.IntValue) + string(v.DoubleValue) + string(v.BytesValue)
}

// appendLabels flattens nested attributes to dotted names.
func appendLabels(labels []label, prefix string, attributes []keyValue) []label {
	const maxPrefix = 200
	for i := range attributes {
		if a := &attributes[i]; a.Value.KvlistValue == nil {
			labels = append(labels, label{prefix + a.Key, a.Value.text()})
		} else if len(prefix)+len(a.Key) < maxPrefix {
			labels = appendLabels(labels, prefix+a.Key+".", a.Value.KvlistValue.Values)
		}
	}
	return labels
}

// otlpWriter writes the records of one resource after another.
type otlpWriter struct {
	add      func([]byte)
	resource []label
	object   jsonline.Object
}

func (w *otlpWriter) write(l *logRecord) {
	r := record{time: string(l.TimeUnixNano), line: l.Body.text(), labels: appendLabels(nil, "", l.Attributes)}
	if r.time == "" || r.time == "0" {
		r.time = string(l.ObservedTimeUnixNano)
	}
	if l.Body.KvlistValue != nil {
		// The body is a journal entry or a shipper's envelope, or else a JSON log line that was parsed on the way.
		fields := appendLabels(nil, "", l.Body.KvlistValue.Values)
		if at := slices.IndexFunc(fields, func(f label) bool { return f.key == "MESSAGE" || f.key == "message" || f.key == "log" }); at >= 0 {
			r.line, r.labels = fields[at].value, append(r.labels, fields...)
		} else {
			w.object.Reset()
			for _, f := range fields {
				w.object.Add(f.key, f.value)
			}
			r.line = string(w.object.Close())
		}
	}
	if r.line != "" {
		w.add(r.envelope(&w.object, w.resource))
	}
}

var errNotOTLP = errors.New("it is not an OTLP logs request")
