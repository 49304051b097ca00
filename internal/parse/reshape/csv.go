package reshape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/jsonline"
	"github.com/allocwatch/allocwatch/internal/parse"
)

// What log viewers call their columns, in lower case with no punctuation, best first.
var (
	messageColumns = []string{"raw", "eventoriginal", "message", "line", "logline", "log", "msg", "body", "content", "textpayload", "logmessage", "text", "entry", "event"}
	timeColumns    = []string{"tsns", "timestamp", "time", "datetime", "date", "ts", "realtimetimestamp", "timegenerated"}
	levelColumns   = []string{"level", "loglevel", "severity", "status"}
	loggerColumns  = []string{"module", "logger", "component"}
	labelColumns   = map[string]string{
		"host": "host", "hostname": "host", "computer": "host", "node": "host", "nodename": "host",
		"unit": "unit", "systemdunit": "unit", "service": "unit", "program": "unit", "app": "unit", "application": "unit", "syslogidentifier": "unit",
		"source": "file", "file": "file", "filename": "filename", "logfilepath": "filename", "stream": "stream",
		"container": "container", "containername": "container",
		"alloc": "alloc_id", "allocid": "alloc_id", "allocation": "alloc_id", "allocationid": "alloc_id", "task": "task", "taskname": "task",
	}
)

// A table is the layout of a log viewer's CSV export. It may have times and no message.
type table struct {
	titles                       int // lines above the header
	separator                    byte
	names, keys                  []string // as written, and as the lists above have them
	message, time, level, logger int      // columns, or -1
	// parsed is set if the viewer took the lines apart, so that level, logger and fields are in columns of their own.
	parsed bool
}

// tableOf returns the table that a line is the header of, or nil. Rest is some of what follows it.
func tableOf(header, rest []byte) *table {
	// A log line has a colon or a bracket early on, and a header has none.
	if len(header) == 0 || bytes.ContainsAny(header[:min(len(header), 40)], ":[{=") {
		return nil
	}
	for _, separator := range []byte(",;\t") {
		t := &table{separator: separator}
		t.names, _ = splitRow(header, separator)
		if slices.ContainsFunc(t.names, func(name string) bool { return len(name) > 100 || strings.Count(strings.TrimSpace(name), " ") > 3 }) {
			continue
		}
		for i, name := range t.names {
			t.names[i] = strings.TrimSpace(name)
			t.keys = append(t.keys, columnKey(name))
		}
		t.message, t.time, t.level, t.logger = t.column(messageColumns), t.column(timeColumns), t.column(levelColumns), t.column(loggerColumns)
		if (t.message >= 0 || len(t.names) > 1) && t.fits(rest) {
			return t
		}
	}
	return nil
}

func columnKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.TrimPrefix(strings.ToLower(name), "_source."))
}

func (t *table) column(names []string) int {
	for _, name := range names {
		if at := slices.Index(t.keys, name); at >= 0 {
			return at
		}
	}
	return -1
}

// fits checks the header against the first rows, and learns from them what it does not say.
func (t *table) fits(rest []byte) bool {
	var rows [][]string
	odd := 0
	for start, end := 0, 0; end < len(rest) && len(rows)+odd < 50; {
		line, _, _ := bytes.Cut(rest[end:], []byte("\n"))
		end = min(end+len(line)+1, len(rest))
		row, open := splitRow(rest[start:end], t.separator)
		if open && end < len(rest) {
			continue
		}
		if len(row) >= len(t.names) {
			rows = append(rows, row)
		} else if len(bytes.TrimSpace(line)) > 0 && end < len(rest) {
			odd++
		}
		start = end
	}
	if len(rows) <= odd || len(t.names) == 1 && (t.message < 0 || !bytes.HasPrefix(rest, []byte(`"`)) && !bytes.Contains(rest, []byte("\n\""))) {
		return false
	}
	// The column of an unknown name is the one that has log lines.
	named := t.message >= 0
	// With no known name, the header may be a sentence above a log, and its lines' commas an accident.
	if !named && t.time < 0 && (odd > 0 || hasLevels(rows, 0) || slices.ContainsFunc(rows, func(row []string) bool { return len(row) > len(t.names) })) {
		return false
	}
	for column := range t.names {
		if (!named || column == t.message) && hasLevels(rows, column) {
			t.message = column
			return true
		}
	}
	t.parsed = t.level >= 0
	return named || t.time >= 0 && !slices.ContainsFunc(rows, func(row []string) bool { return !strings.ContainsAny(row[t.time], "0123456789") })
}

func hasLevels(rows [][]string, column int) (found bool) {
	var lines []byte
	for _, row := range rows {
		lines = append(append(lines, row[column]...), '\n')
	}
	parse.NewParser(parse.Options{}).Each(parse.Block{Data: lines}, func(e *parse.Event) { found = found || e.Level != "" })
	return found
}

// splitRow splits one row, and reports whether it ends inside quotes. Unlike encoding/csv it holds no state,
// so a quote that is never closed costs a bounded number of lines and not the rest of the file.
func splitRow(row []byte, separator byte) (cells []string, open bool) {
	row = bytes.TrimRight(row, "\r\n")
	for more := true; more; {
		var cell, plain []byte
		if quoted := bytes.TrimLeft(row, " "); len(quoted) > 0 && quoted[0] == '"' {
			for row = quoted; len(row) > 0 && row[0] == '"'; {
				part, after, closed := bytes.Cut(row[1:], []byte(`"`))
				if cell, row, open = append(cell, part...), after, !closed; len(row) > 0 && row[0] == '"' {
					cell = append(cell, '"')
				}
			}
		}
		plain, row, more = bytes.Cut(row, []byte{separator})
		cells = append(cells, string(append(cell, plain...)))
	}
	return cells, open
}

// textShape passes lines on as they are.
func textShape(in *input) shape {
	var line []byte
	return func(out *output) (err error) {
		if line, err = in.appendLine(line[:0]); len(line) > 0 {
			out.add(line, in.lines)
		}
		return err
	}
}

func (t *table) shape(in *input) shape {
	const maxRowLines = 1000
	var row []byte
	var object jsonline.Object
	filled := false
	return func(out *output) (err error) {
		defer func() {
			if err != nil && !filled {
				out.fail(fmt.Errorf("the CSV column %q, which should hold the log lines, is empty in every row", t.names[t.message]))
			}
		}()
		row, err = in.appendLine(row[:0])
		first := in.lines
		if first <= t.titles+1 {
			if first <= t.titles {
				out.add(row, first)
			}
			return err
		}
		cells, open := splitRow(row, t.separator)
		for open && err == nil && len(row) < maxLine && in.lines-first < maxRowLines {
			read := len(row)
			if row, err = in.appendLine(row); err != nil || bytes.Count(row[read:], []byte(`"`))%2 == 1 {
				cells, open = splitRow(row, t.separator)
			}
		}
		if open || len(cells) <= t.message {
			for line := range bytes.Lines(row) {
				if len(bytes.TrimSpace(line)) > 0 {
					out.add(line, first)
				}
				first++
			}
			return err
		}
		r := t.record(cells)
		filled = filled || r.line != ""
		// Each line of a cell is framed as it would be in the log itself.
		number := first
		for line := range strings.Lines(r.line) {
			if number > first {
				out.lines = append(out.lines, ' ') // keeps the row together if the log is turned round
			}
			part := record{time: r.time, line: strings.TrimRight(line, "\r\n")}
			out.add(part.envelope(&object, r.labels), number)
			number++
		}
		return err
	}
}

func (t *table) record(cells []string) record {
	// A message that should have been quoted spills into cells that have no name.
	if extra := len(cells) - len(t.names); extra > 0 {
		end := t.message + extra + 1
		cells = slices.Replace(cells, t.message, end, strings.TrimRight(strings.Join(cells[t.message:end], string(t.separator)), string(t.separator)))
	}
	r := record{line: cells[t.message]}
	var level, logger, fields string
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		switch key := labelColumns[t.keys[i]]; {
		case i == t.message || cell == "" || cell == "-":
		case i == t.time:
			r.time = timeOfCell(cell)
		case i == t.level:
			level = "[" + strings.ToUpper(cell) + "] "
		case i == t.logger:
			logger = cell + ": "
		case t.keys[i] == "labels":
			var labels map[string]string
			_ = json.Unmarshal([]byte(cell), &labels) // It is only of use as Grafana writes it.
			r.labels = append(r.labels, labelsOf(labels)...)
		case t.parsed && (key == "" || key == "alloc_id" || key == "task"):
			fields += " " + strings.ReplaceAll(t.names[i], " ", "_") + "=" + strconv.Quote(cell)
		case key != "":
			r.labels = append(r.labels, label{key, cell})
		case len(cell) < 256:
			r.labels = append(r.labels, label{t.names[i], cell})
		}
	}
	if t.parsed && r.line != "" {
		if r.line = level + logger + r.line; fields != "" {
			r.line += ":" + fields
		}
	}
	return r
}

// timeOfCell rewrites Kibana's form. The parser knows the others that cannot be mistaken.
func timeOfCell(cell string) string {
	if t, err := time.Parse("Jan 2, 2006 @ 15:04:05", cell); err == nil {
		return t.Format("2006-01-02 15:04:05.000")
	}
	return cell
}
