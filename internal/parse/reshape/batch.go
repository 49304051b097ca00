package reshape

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/jsonline"
)

const (
	formatOTLP    = "OTLP JSON"
	formatLoki    = "Loki JSON"
	formatElastic = "Elasticsearch JSON"
)

// batchFormat names an object that holds many records, by its first keys.
func batchFormat(object []byte) string {
	head := object[:min(len(object), 512)]
	key, _, _ := bytes.Cut(bytes.TrimLeft(head, space+`{"`), []byte(`"`))
	switch string(key) {
	case "resourceLogs", "resource_logs":
		return formatOTLP
	case "status", "data", "streams":
		if bytes.Contains(head, []byte(`"streams"`)) && bytes.Contains(head, []byte(`"stream"`)) {
			return formatLoki
		}
	case "took":
		if bytes.Contains(head, []byte(`"hits"`)) {
			return formatElastic
		}
	}
	return ""
}

// unbatch gives each record of a batch to add.
func unbatch(object []byte, add func(line []byte)) error {
	switch batchFormat(object) {
	case formatLoki:
		return eachLokiLine(object, add)
	case formatElastic:
		return eachElasticHit(object, add)
	}
	return eachOTLPJSON(object, add)
}

// eachLokiLine reads the answer to a query, or the body of a push.
func eachLokiLine(object []byte, add func([]byte)) error {
	type stream struct {
		Stream map[string]string
		Values [][]any // the time, the line, and perhaps more labels
	}
	var batch struct {
		Streams []stream
		Data    struct{ Result []stream }
	}
	err := json.Unmarshal(object, &batch)
	var envelope jsonline.Object
	for _, s := range append(batch.Streams, batch.Data.Result...) {
		labels := labelsOf(s.Stream)
		var records []record
		for _, value := range s.Values {
			if len(value) >= 2 {
				at, _ := value[0].(string)
				line, _ := value[1].(string)
				records = append(records, record{time: at, line: line})
			}
		}
		if len(records) > 1 && records[0].time > records[len(records)-1].time {
			slices.Reverse(records)
		}
		for _, r := range records {
			add(r.envelope(&envelope, labels))
		}
	}
	return err
}

func eachElasticHit(object []byte, add func([]byte)) error {
	var answer struct {
		Hits struct {
			Hits []struct {
				Source json.RawMessage `json:"_source"`
			}
		}
	}
	err := json.Unmarshal(object, &answer)
	var line bytes.Buffer
	for _, hit := range answer.Hits.Hits {
		if line.Reset(); json.Compact(&line, hit.Source) == nil {
			add(line.Bytes())
		}
	}
	return err
}

type label struct{ key, value string }

func labelsOf(m map[string]string) (labels []label) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		labels = append(labels, label{key, m[key]})
	}
	return labels
}

// A record is a line with the time and labels that its shipper gave it.
type record struct {
	time, line string
	labels     []label
}

// maxSharedLabels bounds what is repeated for each record of a batch, or a small one could expand without end.
const maxSharedLabels = 4 << 10

// envelope writes the record in logcli's keys. Its own labels come last, and so win over the shared ones.
func (r *record) envelope(object *jsonline.Object, shared []label) []byte {
	object.Reset()
	if r.time != "" {
		object.Add("timestamp", r.time)
	}
	for _, l := range shared[:min(len(shared), maxSharedLabels/32)] {
		if object.Len()+len(l.key)+len(l.value) < maxSharedLabels {
			addLabel(object, l)
		}
	}
	for _, l := range r.labels {
		addLabel(object, l)
	}
	object.Add("line", r.line)
	return object.Close()
}

func addLabel(object *jsonline.Object, l label) {
	if l.value == "" {
		return
	}
	switch l.key {
	case "line", "log", "body", "message", "MESSAGE", "@message", "msg", "timestamp", "@timestamp", "time":
		return // The parser would take these for the record itself.
	case "service.name", "service_name":
		if strings.HasPrefix(l.value, "unknown_service") {
			return
		}
		object.Add("unit", l.value)
	case "log.iostream":
		object.Add("stream", l.value)
	}
	object.Add(l.key, l.value)
}
