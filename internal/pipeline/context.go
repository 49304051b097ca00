package pipeline

import (
	"bytes"
	"slices"

	"github.com/allocwatch/allocwatch/internal/parse"
)

// maxContexts is how many records of one condition in one block keep the lines around them.
const maxContexts = 8

// context returns the lines around a record, as far as its block has them.
func (m *Matcher) context(e *parse.Event) (before, after []string) {
	start, end := m.filter.Span(e)
	before = m.lastLines(m.block.Data[:start], m.options.Context)
	for line := range bytes.Lines(m.block.Data[end:]) {
		if len(after) == m.options.Context {
			break
		}
		after = append(after, m.keeper.line(line))
	}
	return before, after
}

func (m *Matcher) lastLines(data []byte, n int) []string {
	var lines []string
	for len(data) > 0 && len(lines) < n {
		start := bytes.LastIndexByte(data[:len(data)-1], '\n') + 1
		lines, data = append(lines, m.keeper.line(data[start:])), data[:start]
	}
	slices.Reverse(lines)
	return lines
}

// addLastWords keeps the end of a task's standard error, which is shown if the task fails.
func (m *Matcher) addLastWords() {
	origin, lines := &m.block.Origin, m.lastLines(m.block.Data, stderrLines)
	first := m.block.FirstLine + m.batch.Lines - int64(len(lines))
	for i, line := range lines {
		if line != "" {
			m.batch.Facts = append(m.batch.Facts, parse.Fact{
				Kind: parse.FactStderr, Line: first + int64(i), Cluster: origin.Cluster, Alloc: origin.Alloc, Task: origin.Task, Value: line,
			})
		}
	}
}
