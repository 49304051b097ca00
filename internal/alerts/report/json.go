package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"
)

func writeJSON(out *bytes.Buffer, r *Report) error {
	var compact bytes.Buffer
	enc := json.NewEncoder(&compact)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(withLists(r)); err != nil {
		return err
	}
	out.Grow(compact.Len() * 3 / 2)
	out.Write(appendIndented(out.AvailableBuffer(), compact.Bytes()))
	return nil
}

// appendIndented lays compact JSON out as json.Indent does, which is several times slower on a storm's report.
func appendIndented(dst, compact []byte) []byte {
	margin := []byte("\n")
	for at := 0; at < len(compact); at++ {
		switch c := compact[at]; c {
		case '"':
			end := at + stringLength(compact[at:])
			dst, at = appendEscaped(dst, compact[at:end]), end-1
		case '{', '[':
			if dst = append(dst, c); compact[at+1] == '}' || compact[at+1] == ']' {
				dst, at = append(dst, compact[at+1]), at+1
			} else {
				margin = append(margin, "  "...)
				dst = append(dst, margin...)
			}
		case '}', ']':
			margin = margin[:len(margin)-2]
			dst = append(append(dst, margin...), c)
		case ',':
			dst = append(append(dst, c), margin...)
		case ':':
			dst = append(dst, ": "...)
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

// stringLength is that of the JSON string at the start, with its quotes.
func stringLength(encoded []byte) int {
	at := 1
	for ; encoded[at] != '"'; at++ {
		if encoded[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// appendEscaped escapes what the JSON encoder lets through: DEL, the C1 controls and bidirectional overrides.
func appendEscaped(dst, encoded []byte) []byte {
	done := 0
	for at, first := range encoded {
		if first < 0x7f || !utf8.RuneStart(first) {
			continue
		}
		if c, size := utf8.DecodeRune(encoded[at:]); isControl(c) {
			dst, done = fmt.Appendf(dst, `%s\u%04x`, encoded[done:at], c), at+size
		}
	}
	return append(dst, encoded[done:]...)
}

// withLists returns a copy of r in which no list is null, so that programs can loop without a check.
func withLists(r *Report) *Report {
	c := *r
	c.Schema = Schema
	c.Skipped, c.Sources = list(r.Skipped), list(r.Sources)
	if r.Cluster != nil {
		cluster := *r.Cluster
		cluster.Summary, cluster.Gaps, c.Cluster = list(cluster.Summary), list(cluster.Gaps), &cluster
	}
	c.Findings, c.Anomalies = list(slices.Clone(r.Findings)), list(slices.Clone(r.Anomalies))
	for i := range c.Findings {
		f := &c.Findings[i]
		f.References, f.Allocs, f.Nodes, f.Evidence = list(f.References), list(f.Allocs), list(f.Nodes), list(f.Evidence)
	}
	for i := range c.Anomalies {
		c.Anomalies[i].Evidence = list(c.Anomalies[i].Evidence)
	}
	return &c
}

func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
