package notify

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// cut shortens s to at most limit bytes, between characters.
func cut(s string, limit int) string {
	const ellipsis = "…"
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

// printable replaces the characters that steer a terminal or the direction of text.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, s)
}

func oneLine(s string) string { return strings.Join(strings.Fields(printable(s)), " ") }

// some lists the first few names.
func some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}

func evidenceText(a *alerts.Alert) string {
	const perRecord = 600
	var lines []string
	for _, e := range a.Evidence {
		lines = append(lines, cut(printable(e.Text), perRecord))
	}
	return strings.Join(lines, "\n")
}

func symptomsText(a *alerts.Alert) string {
	var lines []string
	for _, s := range a.Symptoms {
		lines = append(lines, fmt.Sprintf("%s (%d)", oneLine(s.Title), s.Count))
	}
	return strings.Join(lines, "\n")
}

// encode returns the alert as one line of JSON of at most limit bytes. To fit, it halves lists and texts until it does.
func encode(a *alerts.Alert, limit int) ([]byte, error) {
	short := *a
	for items, text := 256, 16<<10; ; items, text = items/2, text/2 {
		var line bytes.Buffer
		enc := json.NewEncoder(&line)
		enc.SetEscapeHTML(false)
		if err := enc.Encode(&short); err != nil {
			return nil, &Failure{Reason: "encode the alert: " + err.Error(), Permanent: true}
		}
		if line.Len() <= limit {
			return line.Bytes(), nil
		}
		if items == 0 {
			return nil, &Failure{Reason: fmt.Sprintf("the alert does not fit in %d bytes", limit), Permanent: true}
		}
		if len(short.URL) > max(text, 400) {
			short.URL, _, _ = strings.Cut(short.URL, "#")
		}
		short.Finding = shorten(a.Finding, items, max(text, 400))
		short.Symptoms = slices.Clone(head(a.Symptoms, items))
		for i, s := range short.Symptoms {
			short.Symptoms[i] = shorten(s, items/32, text/32)
		}
	}
}

func shorten(f patterns.Finding, items, text int) patterns.Finding {
	f.Title, f.Key = cut(f.Title, max(text, 200)), cut(f.Key, max(text, 200))
	f.Cause, f.Fix, f.Collect = cut(f.Cause, 2*text), cut(f.Fix, 2*text), cut(f.Collect, text)
	names := max(items, 1)
	f.Allocs, f.Nodes, f.Jobs, f.Tasks = head(f.Allocs, names), head(f.Nodes, names), head(f.Jobs, names), head(f.Tasks, names)
	f.Allocations, f.References, f.Captures = head(f.Allocations, items/8), head(f.References, items), nil
	f.Evidence = slices.Clone(head(f.Evidence, items))
	for i, e := range f.Evidence {
		e.Text, e.Source, e.Before, e.After = cut(e.Text, text), cut(e.Source, 400), nil, nil
		f.Evidence[i] = e
	}
	return f
}

func head[T any](list []T, n int) []T { return list[:min(len(list), n)] }
