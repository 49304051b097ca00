package state

import "bytes"

type kind uint8

const (
	kindNone kind = iota
	kindAlloc
	kindEval
	kindDeployment
	kindNode
	kindCheck
	kindEvent
	kindFrame
)

// signatures are pairs of top-level keys that only one kind of object has. Each kind has a pair
// that comes early in Nomad's own order of keys, and one for keys sorted by name.
var signatures = [...]struct {
	a, b string
	kind kind
}{
	{"EvalID", "NodeID", kindAlloc},
	{"ClientStatus", "DesiredStatus", kindAlloc},
	{"TriggeredBy", "JobID", kindEval},
	{"JobSpecModifyIndex", "JobID", kindDeployment},
	{"JobCreateIndex", "JobVersion", kindDeployment},
	{"Datacenter", "Drain", kindNode},
	{"Datacenter", "SchedulingEligibility", kindNode},
	{"Check", "Output", kindCheck},
	{"CheckID", "Output", kindCheck},
	{"Topic", "Payload", kindEvent},
	{"FilterKeys", "Payload", kindEvent},
	{"Index", "Events", kindFrame},
}

// kindOf names the object that data starts with, by its top-level keys. The object may be cut short.
func kindOf(data []byte) kind {
	if len(data) == 0 || data[0] != '{' {
		return kindNone
	}
	var have [len(signatures)]uint8
	depth, wantKey := 0, false
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			depth++
			wantKey = depth == 1
		case '}', ']':
			if depth--; depth == 0 {
				return kindNone
			}
		case ',':
			wantKey = depth == 1
		case '"':
			start := i + 1
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			if !wantKey || i >= len(data) {
				continue
			}
			wantKey = false
			for n, sig := range signatures {
				switch string(data[start:i]) {
				case sig.a:
					have[n] |= 1
				case sig.b:
					have[n] |= 2
				}
				if have[n] == 3 {
					return sig.kind
				}
			}
		}
	}
	return kindNone
}

// firstObject skips what can precede the first object: an array's bracket, and the event stream's
// empty heartbeats. It returns nil unless the object's first key is spelled as Go spells a field,
// which rules out JSON logs and the journal at a glance.
func firstObject(head []byte) []byte {
	const space = " \t\r\n"
	head = bytes.TrimLeft(bytes.TrimPrefix(bytes.TrimLeft(head, space), []byte("[")), space)
	for bytes.HasPrefix(head, []byte("{}")) {
		head = bytes.TrimLeft(head[2:], space)
	}
	body, ok := bytes.CutPrefix(head, []byte("{"))
	key := bytes.TrimLeft(body, space)
	if !ok || len(key) < 4 || key[0] != '"' || key[1]-'A' >= 26 {
		return nil
	}
	if key[2]-'a' >= 26 && !bytes.HasPrefix(key, []byte(`"ID"`)) && !bytes.HasPrefix(key, []byte(`"CSI`)) {
		return nil
	}
	return head
}
