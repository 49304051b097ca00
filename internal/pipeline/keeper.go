package pipeline

import (
	"bytes"
	"hash/maphash"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/redact"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	maxEvidence = 16 << 10
	maxName     = 256
	maxValue    = 1 << 10
	maxKept     = 1 << 12
	maxShared   = 2 << 10
)

var nameSeed = maphash.MakeSeed()

// A keeper copies strings out of a block, within limits. What repeats is copied once.
type keeper struct {
	// A captured value is redacted at once, while its record still shows whether it is a secret.
	// Whole records can wait for the report, unless they are to be stored or sent.
	redactValues, redactText bool

	// Most signals are dropped soon after they are judged, so they share their memory.
	spare []patterns.Match

	names    [1 << 10]string // by hash
	redacted string          // the record whose captures are being kept
	values   map[capture]string
}

type capture struct {
	condition *patterns.Condition
	value     string
}

func (k *keeper) name(s string) string {
	if s == "" {
		return ""
	}
	s = s[:min(len(s), maxName)]
	return k.intern(maphash.String(nameSeed, s), s)
}

// id is name for a UUID, whose digits are as good as a hash.
func (k *keeper) id(s string) string {
	return k.intern(uint64(s[0])+uint64(s[1])*19+uint64(s[2])*361+uint64(s[3])*6859, s)
}

func (k *keeper) intern(hash uint64, s string) string {
	kept := &k.names[hash%uint64(len(k.names))]
	if *kept != s {
		*kept = strings.Clone(s)
	}
	return *kept
}

func (k *keeper) fact(f parse.Fact) parse.Fact {
	for _, name := range namesOf(&f) {
		*name = k.name(*name)
	}
	f.Value = k.text(f.Value)
	return f
}

func namesOf(f *parse.Fact) []*string {
	return []*string{&f.Cluster, &f.Host, &f.Program, &f.Version, &f.NodeID, &f.NodeName, &f.Alloc, &f.Previous, &f.Namespace, &f.Job, &f.Group, &f.Task, &f.Key}
}

// record copies a signal's text into its batch. Whoever keeps it for long must clone it.
func (k *keeper) record(b *Batch, s string) string {
	if k.redactText || len(s) > maxShared || s == "" {
		return k.text(s)
	}
	if len(b.texts)+len(s) > cap(b.texts) {
		// The texts so far stay where they are.
		b.texts = make([]byte, 0, max(maxShared, 2*cap(b.texts)))
	}
	b.texts = append(b.texts, s...)
	return unsafe.String(&b.texts[len(b.texts)-len(s)], len(s))
}

func (k *keeper) text(s string) string {
	// A cut could part a secret from what marks its end.
	if k.redactText || k.redactValues && len(s) > maxEvidence {
		s = redact.Text(s[:min(len(s), 2*maxEvidence)])
	}
	return cut(s, maxEvidence)
}

func (k *keeper) line(line []byte) string {
	return k.text(string(bytes.TrimRight(line[:min(len(line), 2*maxEvidence)], " \t\r\n")))
}

// cut returns a copy of s that is not much longer than the limit.
func cut(s string, limit int) string {
	if len(s) <= limit {
		return strings.Clone(s)
	}
	for n := 0; n < utf8.UTFMax && !utf8.RuneStart(s[limit]); n++ {
		limit--
	}
	return s[:limit] + "…"
}

func (k *keeper) matches(matches []patterns.Match, e *parse.Event) []patterns.Match {
	if len(k.spare) < len(matches) {
		k.spare = make([]patterns.Match, max(len(matches), 64))
	}
	kept := k.spare[:len(matches):len(matches)]
	k.spare, k.redacted = k.spare[len(matches):], ""
	for i, m := range matches {
		kept[i].Condition = m.Condition
		for j, value := range m.Values {
			if value == "" {
				continue
			}
			if kept[i].Values == nil {
				kept[i].Values = make([]string, len(m.Values))
			}
			kept[i].Values[j] = k.value(capture{m.Condition, value}, e)
		}
	}
	return kept
}

func (k *keeper) value(c capture, e *parse.Event) string {
	if kept, ok := k.values[c]; ok {
		return kept
	}
	raw := cut(c.value, maxValue)
	safe := raw
	if k.redactValues {
		if redacted := k.redactPart(e, c.value); redacted != c.value {
			safe = cut(redacted, maxValue)
		}
	}
	// Only its record says whether a UUID is a token, and one verdict can stand for many.
	if len(c.value) <= maxValue && (!k.redactValues || scan.IndexID(c.value, 0) < 0) {
		if len(k.values) >= maxKept {
			clear(k.values)
		}
		k.values[capture{c.condition, raw}] = safe
	}
	return safe
}

// redactPart redacts a part of a record, which may lack the key or the end that shows a secret for what it is.
func (k *keeper) redactPart(e *parse.Event, part string) string {
	safe := redact.Text(part)
	for line := range strings.SplitSeq(safe, "\n") {
		for piece := range strings.SplitSeq(line, redact.Marker) {
			if piece != "" && k.hides(e, piece) {
				safe = strings.Replace(safe, piece, redact.Marker, 1)
			}
		}
	}
	return safe
}

// hides reports whether redacting a record takes away some of a part of it.
func (k *keeper) hides(e *parse.Event, part string) bool {
	if !strings.Contains(e.Raw, part) {
		return strings.Contains(e.Text, part) && !strings.Contains(redact.Text(e.Text), part)
	}
	if k.redacted == "" {
		k.redacted = redact.Text(e.Raw)
	}
	return !strings.Contains(k.redacted, part)
}
