package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// Story is every record about one allocation.
type Story struct {
	Allocation patterns.Allocation `json:"allocation"`
	// Moments are in time order, and those with no time come last.
	Moments []Moment `json:"records"`
}

// Moment is one record of a Story.
type Moment struct {
	Time   time.Time `json:"time,omitzero"`
	Source string    `json:"source"`
	Line   int64     `json:"line"`
	Level  string    `json:"level,omitempty"`
	Task   string    `json:"task,omitempty"`
	// Text is the record as it was logged, and Brief is without its time, level, allocation and task.
	Text  string `json:"text"`
	Brief string `json:"brief"`
	// Rule is that of the finding which the record is part of.
	Rule string `json:"rule,omitempty"`
}

const (
	clockLayout   = "15:04:05.000"
	maxWhereWidth = 32
	undatedTitle  = "With no time"
)

func (m *Moment) where() string {
	return baseLocation(patterns.Evidence{Source: m.Source, Line: m.Line})
}

func (m *Moment) day() string {
	if m.Time.IsZero() {
		return undatedTitle
	}
	return m.Time.UTC().Format(time.DateOnly) + " UTC"
}

func (m *Moment) clock() string {
	if m.Time.IsZero() {
		return ""
	}
	return m.Time.UTC().Format(clockLayout)
}

// words names the task only if there are several, and the log's own name does not.
func (m *Moment) words(verbose, manyTasks bool) string {
	switch {
	case verbose:
		return m.Text
	case manyTasks && m.Task != "" && !strings.HasPrefix(m.where(), m.Task+"."):
		return "[" + m.Task + "] " + m.Brief
	}
	return m.Brief
}

func (s *Story) manyTasks() bool {
	first := slices.IndexFunc(s.Moments, func(m Moment) bool { return m.Task != "" })
	return slices.ContainsFunc(s.Moments, func(m Moment) bool { return m.Task != "" && m.Task != s.Moments[first].Task })
}

func (s *Story) facts() []string {
	a := s.Allocation
	return []string{labelled("job", jobName(a)), labelled("group", a.Group), labelled("node", shortID(a.Node)),
		labelled("replaces", shortID(a.Previous)), plural(len(s.Moments), "record")}
}

// story writes a row or a few for each record, and names a finding below the first of its records.
func (t *textReport) story(r *Report) {
	s := r.Story
	t.hang(t.paint(bold, "Allocation "), bold, s.Allocation.ID)
	t.rows("  ", t.facts(dim, 2, s.facts()...))
	whereWidth, most := 0, min(maxWhereWidth, t.Width-len(clockLayout)-3)
	for i := range s.Moments {
		whereWidth = max(whereWidth, min(columns(oneLine(s.Moments[i].where())), most))
	}
	day, manyTasks, named := "", s.manyTasks(), map[string]bool{}
	for i := range s.Moments {
		m := &s.Moments[i]
		if m.day() != day {
			day = m.day()
			t.row("")
			t.hang("", bold, day)
		}
		mark, color := " ", map[string]style{"error": red, "warn": yellow}[m.Level]
		at := slices.IndexFunc(r.Findings, func(f patterns.Finding) bool { return f.Rule == m.Rule })
		if at >= 0 {
			color = colorOf(&r.Findings[at])
			mark = t.paint(color, map[bool]string{true: "!", false: "·"}[r.Findings[at].Alarm(patterns.Warning)])
		}
		where := endOf(oneLine(m.where()), most)
		prefix := mark + " " + join(" ", m.clock(), t.paint(dim, where)) + strings.Repeat(" ", max(0, whereWidth-columns(where))) + " "
		if t.Width-columns(prefix) < minWidth+10 {
			t.row(prefix)
			prefix = "  "
		}
		indent := columns(prefix)
		rows := t.quote(m.words(t.Verbose, manyTasks), indent, recordRows)
		if at >= 0 && !named[m.Rule] {
			named[m.Rule] = true
			for n, row := range t.wrap(color, r.Findings[at].Title, indent+2) {
				rows = append(rows, t.paint(color, map[bool]string{true: "└ ", false: "  "}[n == 0])+row)
			}
		}
		t.rows(prefix, rows)
	}
	t.row("")
}

func (m *markdownReport) story(s *Story) {
	m.block("## Timeline of allocation %s", mdCode(s.Allocation.ID))
	m.block("%s", mdText(join(" · ", s.facts()...)))
	manyTasks := s.manyTasks()
	var lines []string
	day := ""
	for i := range s.Moments {
		at := &s.Moments[i]
		if at.day() != day {
			day = at.day()
			lines = append(lines, "@@ "+day+" @@")
		}
		// A diff is the one kind of block in which GitHub colours whole lines.
		mark, rule := " ", ""
		if at.Rule != "" {
			mark, rule = "!", "  ← "+oneLine(at.Rule)
		}
		text := strings.Join(m.record(at.words(m.verbose, manyTasks)), " ")
		lines = append(lines, fmt.Sprintf("%s %s%s", mark, join("  ", at.clock(), oneLine(at.where()), text), rule))
	}
	m.fence("diff", lines)
}
