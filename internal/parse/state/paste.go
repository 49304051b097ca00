package state

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// noBreakSpace is what a web page turns the gaps between columns into.
const noBreakSpace = "\u00a0"

// maxHeld bounds the rows that are held back to be put in order.
const maxHeld = 1000

var pastePatterns = sync.OnceValue(func() (p struct{ heading, furniture, colour, gap *regexp.Regexp }) {
	p.heading = regexp.MustCompile(`^(?:Time +(?:Type +Description|Subsystem +Message)|` +
		`ID +(?:Eval ID|Node ID|Job ID|Node Pool|DC|Priority) {2}|Task Group +Queued|Failed Placements|(?:Status of \d+ )?Nomad Service Checks)`)
	p.furniture = regexp.MustCompile(`^(?:Task Group +Queued .*|ID .* Placement Failures|Placement Failure|Failed Placements|Failures += \d+|` +
		`Placement Failures += (?:false|N/A.*)|Client Description += Failed tasks|Status +=  failure)$`)
	p.colour = regexp.MustCompile(`(?:\x1b|←)\[[0-9;]*m`) // the arrow is how an old Windows console shows an escape
	p.gap = regexp.MustCompile(`\s{2,}|\t`)
	return p
})

// hasTables reports whether text holds a table of the nomad command.
func hasTables(text []byte) bool {
	if bytes.Contains(text, []byte(noBreakSpace)) {
		text = bytes.ReplaceAll(text, []byte(noBreakSpace), []byte(" "))
	}
	if !slices.ContainsFunc([]string{" Description", "Subsystem ", "Task Group ", "Eligibility ", "Service Checks", "Triggered By "},
		func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
		return false
	}
	for line := range bytes.Lines(text) {
		if line = bytes.TrimLeft(line, " \t>"); len(line) > 0 && line[0]-'A' < 26 && pastePatterns().heading.Match(line) {
			return true
		}
	}
	return false
}

// A pasteReader passes on text that holds the output of the nomad command. The parser reads its
// "Key = value" rows and its task events as they are. What a row of another table means depends on
// the headings above it, so such a row becomes the line that the API's object would have given.
type pasteReader struct {
	in *bufio.Reader
	numbered
	line int64
	err  error

	object    map[string]string // the rows of the object that is being shown
	nodeNames map[string]string // by the start of the ID
	previous  string            // the last line outside a table
	columns   []string          // of the open table
	events    []row             // newest first
	checks    []row             // they would part the task events from their allocation, so they come last
}

type row struct {
	text string
	line int64
}

func newPasteReader(in io.Reader) *pasteReader {
	return &pasteReader{in: bufio.NewReaderSize(in, sniffSize), object: map[string]string{}, nodeNames: map[string]string{}}
}

func (r *pasteReader) Read(p []byte) (int, error) {
	for r.out.Len() < min(len(p), sniffSize) && r.err == nil {
		r.step()
	}
	if r.out.Len() > 0 {
		return r.out.Read(p)
	}
	return 0, r.err
}

func (r *pasteReader) step() {
	text, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) { // no table has such a row
		r.endTable()
		r.out.Write(text)
		return
	}
	if len(text) > 0 {
		r.line++
		r.readLine(row{strings.TrimSuffix(string(text), "\n"), r.line})
	}
	if r.err = err; err != nil {
		r.endTable()
		r.endObject()
	}
}

func (r *pasteReader) emit(rows ...row) {
	for _, row := range rows {
		r.write([]byte(row.text+"\n"), row.line)
	}
}

func (r *pasteReader) endTable() {
	slices.Reverse(r.events)
	r.emit(r.events...)
	r.columns, r.events = nil, nil
}

func (r *pasteReader) endObject() {
	r.emit(r.checks...)
	r.checks = nil
	clear(r.object)
}

func (r *pasteReader) readLine(l row) {
	if l.text = strings.ReplaceAll(l.text, noBreakSpace, " "); strings.Contains(l.text, "←[") {
		l.text = pastePatterns().colour.ReplaceAllString(l.text, "")
	}
	text := strings.TrimSpace(strings.TrimLeft(pastePatterns().colour.ReplaceAllString(l.text, ""), " \t>"))
	cells := pastePatterns().gap.Split(text, -1)
	if len(r.columns) > 0 && len(r.events)+len(r.checks) < maxHeld && r.readRow(l, cells) {
		return
	}
	r.endTable()
	if len(cells) > 2 && cells[1] != "=" && slices.Contains([]string{"ID", "Time", "Service"}, cells[0]) {
		r.columns = cells
	} else if key, value, ok := strings.Cut(text, " = "); ok && len(key) < 30 {
		l = r.readValue(l, strings.TrimSpace(key), strings.TrimSpace(value))
	}
	// These have the words of trouble, and are there in the best of times.
	if r.previous = text; pastePatterns().furniture.MatchString(text) {
		l.text = ""
	}
	r.emit(l)
}

func (r *pasteReader) readValue(l row, key, value string) row {
	o := r.object
	switch key {
	case "ID":
		if r.previous != "Latest Deployment" { // which is part of its job
			r.endObject()
		}
	case "Node Name":
		r.nameNode(o["Node ID"], value)
	case "Eligibility":
		r.nameNode(o["ID"], o["Name"])
	case "Output":
		if o["Mode"] != "" && o["Status"] == "failure" {
			job, _, _ := strings.Cut(o["Group"], ".")
			l.text = lineOf(o["Timestamp"], levelWarn, "check", checkFailed, "job_id", job, "provider", "nomad", "check", o["Name"],
				"service", o["Service"], "status_code", o["StatusCode"], "output", value)
		}
	case "Replacement Alloc ID":
		l.text = lineOf("", levelInfo, "alloc", "allocation", "alloc_id", value, "job_id", o["Job ID"], "previous_alloc", o["ID"])
	}
	if _, known := o[key]; !known && len(o) < maxHeld {
		o[key] = value
	}
	return l
}

func (r *pasteReader) nameNode(id, name string) {
	if isID(id) && len(r.nodeNames) < rememberedObjects {
		r.nodeNames[id[:8]] = name
	}
}

// isID reports whether s is an ID or the start of one, as the nomad command prints them.
func isID(s string) bool {
	return (len(s) == 8 || len(s) == 36) && strings.Trim(s, "0123456789abcdef-") == ""
}
