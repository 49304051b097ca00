package report

import (
	"bytes"
	"strings"
)

// style is the parameter of a colour code. Only the basic colours are used, which every theme keeps legible.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

const (
	defaultWidth = 100
	minWidth     = 30
	proseWidth   = 110 // longer rows are hard to read; records still use the whole terminal
	labelWidth   = 12
	narrowWidth  = 60 // below this, a label gets a row of its own
)

// terminal lays out rows of text. Its methods clean what they are given, unless it is rows.
type terminal struct {
	out *bytes.Buffer
	Options
}

func newTerminal(out *bytes.Buffer, o Options) *terminal {
	if o.Width <= 0 {
		o.Width = defaultWidth
	}
	o.Width = max(o.Width, minWidth)
	return &terminal{out, o}
}

func (t *terminal) paint(s style, text string) string {
	if !t.Color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// code marks a command. Colour replaces the backticks, which would do harm if they were copied into a shell.
func (t *terminal) code(text string) string {
	if t.Color {
		return t.paint(cyan, text)
	}
	return "`" + text + "`"
}

func (t *terminal) row(text string) {
	t.out.WriteString(strings.TrimRight(text, " "))
	t.out.WriteByte('\n')
}

// hang writes text after a prefix, and further rows under it.
func (t *terminal) hang(prefix string, s style, text string) {
	t.rows(prefix, t.wrap(s, text, columns(prefix)))
}

func (t *terminal) rows(prefix string, rows []string) {
	indent := columns(prefix)
	for i, row := range rows {
		// A command that is too long for its column moves left, before it has to run over the edge.
		room := max(min(indent, t.Width-columns(row)), min(indent, 2))
		if i == 0 && room == indent {
			t.row(prefix + row)
			continue
		}
		if i == 0 && strings.TrimSpace(prefix) != "" {
			t.row(prefix)
		}
		t.row(strings.Repeat(" ", room) + row)
	}
}

func (t *terminal) wrap(s style, text string, indent int) []string {
	rows := wrapProse([]span{{text: oneLine(text)}}, min(t.Width, proseWidth)-indent, nil)
	for i := range rows {
		rows[i] = t.paint(s, rows[i])
	}
	return rows
}

// facts wraps a list between its items, so that a time or a name stays in one piece.
func (t *terminal) facts(s style, indent int, items ...string) []string {
	var rows []string
	row := ""
	for _, item := range items {
		if item = oneLine(item); row != "" && item != "" && indent+columns(row+" · "+item) > min(t.Width, proseWidth) {
			rows, row = append(rows, t.wrap(s, row, indent)...), ""
		}
		row = join(" · ", row, item)
	}
	return append(rows, t.wrap(s, row, indent)...)
}

// advice wraps a rule's text, keeping its line breaks and its commands.
func (t *terminal) advice(text string, indent int) []string {
	var rows []string
	for _, line := range cleanLines(text) {
		if verbatim(line) {
			rows = append(rows, t.paint(cyan, line))
		} else {
			rows = append(rows, wrapProse(spans(line), min(t.Width, proseWidth)-indent, t.code)...)
		}
	}
	return rows
}

// indent is the column where a field's value starts.
func (t *terminal) indent() int {
	if t.Width < narrowWidth {
		return 4
	}
	return labelWidth
}

// field writes rows that were wrapped for indent, under a label. With no rows it writes nothing.
func (t *terminal) field(label string, rows []string) {
	if len(rows) == 0 {
		return
	}
	prefix := "  " + t.paint(bold, label)
	if t.Width < narrowWidth {
		if label != "" {
			t.row(prefix)
		}
		prefix = ""
	}
	t.rows(prefix+strings.Repeat(" ", t.indent()-columns(prefix)), rows)
}

// path fits the name of a file into one row.
func (t *terminal) path(s style, name string, indent int) []string {
	name, width := oneLine(name), t.Width-indent
	rows := wrapRecord(name, width)
	if len(rows) > 1 && !t.Verbose {
		rows = []string{endOf(shortenPath(name, width), width)}
	}
	for i := range rows {
		rows[i] = t.paint(s, rows[i])
	}
	return rows
}

// quote sets a record behind a bar, so that none of its lines can pass for ours.
func (t *terminal) quote(record string, indent, limit int) []string {
	var rows []string
	width := t.Width - indent - 2
	if t.Verbose {
		for _, line := range cleanLines(record) {
			rows = append(rows, wrapRecord(line, width)...)
		}
	} else {
		rows = abridge(record, width, limit)
	}
	for i := range rows {
		rows[i] = t.paint(dim, "│ ") + rows[i]
	}
	return rows
}
