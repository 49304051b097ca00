package pipeline

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// A listener passes one log on, and gives its Story the records that belong to it.
type listener struct {
	cutter
	story       *Story
	block, rest []byte
	lines       int64
	// numbers are those of the lines that the analysis has yet to ask about, if they stood elsewhere in the file.
	numbers []int64
	// Pasted output names its allocation and task once, above the lines that are about them.
	id, alloc, task string
	printed         bool // it is the task's own output
}

func (s *Story) newListener(in ingest.Input) *listener {
	return &listener{story: s, cutter: cutter{Input: in, parser: s.parser, size: blockSize, maxLine: cmp.Or(s.options.MaxLine, MaxLine)}}
}

func (l *listener) Read(p []byte) (int, error) {
	for len(l.rest) == 0 {
		if l.done() {
			return 0, l.err
		}
		l.block = l.next(l.block)
		s, lines, first := l.story, bytes.Count(l.block, []byte("\n")), len(l.story.moments)
		if s.fits(l.Origin.Alloc) || s.fits(l.alloc) || bytes.Contains(l.block, []byte(s.id[:min(len(s.id), prefixLength)])) {
			s.parser.Each(parse.Block{Origin: l.Origin, Data: l.block, FirstLine: l.lines + 1, Clock: l.clock}, l.visit)
		}
		if reshaped, ok := l.Reader.(ingest.Renumbered); ok {
			numbers := reshaped.LineNumbers(lines)
			for i := first; i < len(s.moments); i++ {
				if at := s.moments[i].Line - l.lines - 1; at < int64(len(numbers)) {
					s.moments[i].Line = numbers[at]
				}
			}
			l.numbers = append(l.numbers, numbers...)
		}
		l.rest, l.lines = l.block, l.lines+int64(lines)
	}
	n := copy(p, l.rest)
	l.rest = l.rest[n:]
	return n, nil
}

// LineNumbers makes a listener ingest.Renumbered, like the reader that it stands in for.
func (l *listener) LineNumbers(n int) []int64 {
	n = min(n, len(l.numbers))
	numbers := l.numbers[:n:n]
	l.numbers = l.numbers[n:]
	return numbers
}

func (l *listener) visit(e *parse.Event) {
	s := l.story
	fact, isFact := parse.FactOf(e)
	alloc, task := e.Alloc, e.Task
	switch {
	case !e.Pasted():
		l.alloc = ""
	case isFact && (fact.Kind == parse.FactPrompt || fact.Kind == parse.FactRow):
		l.readHeading(&fact, e.Message)
		return
	case alloc == "" && (e.Type != "" || l.printed):
		alloc, task = l.alloc, l.task
	}
	if s.fits(alloc) {
		if s.about[alloc] == nil {
			id := strings.Clone(alloc)
			s.about[id] = &patterns.Allocation{ID: id}
		}
		if fact.Kind == parse.FactAlloc {
			learn(s.about[alloc], patterns.Allocation{Namespace: fact.Namespace, Job: fact.Job, Group: fact.Group, Node: fact.NodeName, Previous: fact.Previous})
		}
		s.add(&l.Origin, e, task)
	} else if len(s.id) >= prefixLength && strings.Contains(e.Raw, s.id) {
		s.add(&l.Origin, e, "") // such as the line of the allocation that replaces it
	}
}

func (l *listener) readHeading(f *parse.Fact, line string) {
	switch f.Key {
	case "":
		l.alloc, l.task, l.printed = strings.Clone(f.Alloc), strings.Clone(f.Task), strings.Contains(line, " logs ")
	case "ID":
		l.id, l.alloc, l.task, l.printed = strings.Clone(f.Value), "", "", false
	case "Eval ID":
		if parse.IsAllocID(l.id) {
			l.alloc = l.id
		}
	case "Task":
		l.task = strings.Clone(f.Value)
	}
}
