package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// The page is built in the browser, from data: only what the reader has opened is in the document,
// which keeps a large report quick, and the daemon's page is the same program with new data.
//
//go:embed page
var pageFiles embed.FS

type pageParts struct{ html, style, script string }

var page = sync.OnceValue(func() pageParts {
	read := func(names ...string) string {
		var all []byte
		for _, name := range names {
			text, err := pageFiles.ReadFile("page/" + name)
			if err != nil {
				panic(err) // it is part of the binary
			}
			all = append(all, text...)
		}
		// A browser hashes what it parsed, and parsing drops the carriage returns of a Windows checkout.
		return strings.ReplaceAll(string(all), "\r\n", "\n")
	}
	return pageParts{read("page.html"), read("page.css"), `"use strict";` + read("dom.js", "model.js", "findings.js", "timeline.js", "story.js", "page.js")}
})

// pageData is what the page's script is given.
type pageData struct {
	Verdict verdict `json:"verdict"`
	// Report lacks its findings' allocations. Each symptom repeats thousands of them, so they are told once, in Allocs.
	Report *Report `json:"report"`
	// Allocs holds each allocation's ID, job, group, node and forerunner.
	Allocs [][5]string `json:"allocs"`
	// Hits holds, for each finding and each of its allocations, the index in Allocs, the task, and the first and last time in ms.
	Hits [][][4]any `json:"hits"`
	// Kinds has an entry for each incident, in order.
	Kinds []kind `json:"kinds"`
	// Folder is what the names of all sources start with.
	Folder string      `json:"folder"`
	Live   *liveStates `json:"live,omitempty"`
}

func newPageData(r *Report, live *liveStates) *pageData {
	d := &pageData{Verdict: summarize(r).verdict, Report: withLists(r), Allocs: [][5]string{}, Hits: [][][4]any{}, Kinds: []kind{}, Live: live}
	d.Folder = Clean(commonFolder(r))
	for _, in := range patterns.Incidents(r.Findings) {
		d.Kinds = append(d.Kinds, incident(in).kind())
	}
	index := map[string]int{}
	for i, a := range incident(r.Findings).allocations() {
		index[a.ID] = i
		d.Allocs = append(d.Allocs, [5]string{oneLine(a.ID), oneLine(jobName(a)), oneLine(a.Group), oneLine(a.Node), oneLine(a.Previous)})
	}
	for i := range r.Findings {
		hits := [][4]any{}
		for _, a := range incident(r.Findings[i : i+1]).allocations() {
			hits = append(hits, [4]any{index[a.ID], oneLine(a.Task), milliseconds(a.FirstSeen), milliseconds(a.LastSeen)})
		}
		d.Hits = append(d.Hits, hits)
		d.Report.Findings[i].Allocs, d.Report.Findings[i].Allocations = nil, nil
	}
	clean := func(_, s string) string { return Clean(s) }
	rewriteStrings(reflect.ValueOf(d.Report).Elem(), "", clean)
	if live != nil {
		rewriteStrings(reflect.ValueOf(live).Elem(), "", clean)
	}
	return d
}

func milliseconds(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// policy allows the page's own style and script, by their hashes, and no way to turn text into markup.
func policy(live bool) string {
	policy := "default-src 'none'; style-src " + cspHash(page().style) + "; script-src " + cspHash(page().script) +
		"; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
	if live {
		policy += "; connect-src 'self'"
	}
	return policy
}

func cspHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// writeHTML writes the daemon's page if it is given the daemon's states, and else a page for a file.
func writeHTML(out *bytes.Buffer, r *Report, live *liveStates) error {
	d := newPageData(r, live)
	data, err := json.Marshal(d) // it escapes "<", so no log can close the element
	if err != nil {
		return err
	}
	// Mail programs and CI servers show HTML without its script. They get the text report.
	var text bytes.Buffer
	writeText(&text, r, Options{})
	// Not html/template: it rewrites scripts and styles, which would change their hashes.
	_, err = strings.NewReplacer(
		"{{policy}}", policy(live != nil),
		"{{title}}", html.EscapeString(d.Verdict.Headline),
		"{{style}}", page().style,
		"{{text}}", html.EscapeString(text.String()),
		"{{data}}", string(data),
		"{{script}}", page().script,
	).WriteString(out, page().html)
	return err
}
