package pipeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

// A verdict is what a record means, apart from its time and its place in the log. It owns its strings.
type verdict struct {
	idle   uint32
	blanks *blanks // nil unless it stands for records with other IDs
	fact   *parse.Fact
	// signal has no matches if no rule wants the record.
	signal            patterns.Signal
	counted           bool // by some rule, so that it can be shown
	troubled, claimed bool
	taskOutput        bool
	level             string
	template          *template // unless a rule is sure to claim it
	dropped           int64     // lines that an agent's monitor admits to have lost
}

// A template is one kind of unknown trouble, as one matcher knows it.
type template struct {
	text     string
	examples int // given so far
	block    int
	sample   *novelty.Sample // of that block
}

func (v *verdict) isIdle() bool { return len(v.signal.Matches) == 0 && !v.troubled && v.fact == nil }

// size is about the memory that a verdict holds.
func (v *verdict) size() int {
	size := 512 + len(v.signal.Task) + len(v.signal.Job) + len(v.signal.Host)
	for _, match := range v.signal.Matches {
		for _, value := range match.Values {
			size += 16 + len(value)
		}
	}
	if v.blanks != nil {
		size += len(v.blanks.printed)
	}
	if v.fact != nil {
		size += 256 + len(v.fact.Value)
	}
	return size
}

// clone shares nothing that a batch has, or that will change.
func (v *verdict) clone() *verdict {
	c := *v
	c.signal.Matches = cloneMatches(v.signal.Matches)
	if v.fact != nil {
		fact := *v.fact
		c.fact = &fact
	}
	return &c
}

func cloneMatches(matches []patterns.Match) []patterns.Match {
	matches = slices.Clone(matches)
	for i := range matches {
		matches[i].Values = slices.Clone(matches[i].Values)
	}
	return matches
}

func (m *Matcher) judge(e *parse.Event, matches []patterns.Match) (v verdict) {
	k := &m.keeper
	if fact, ok := parse.FactOf(e); ok {
		m.filledFact, v.fact = k.fact(fact), &m.filledFact
	}
	if v.level, v.troubled = m.filter.Troubled(e); len(matches) == 0 && !v.troubled {
		return v
	}
	v.signal = patterns.Signal{
		Matches: k.matches(matches, e),
		Alloc:   k.name(e.Alloc), Task: k.name(e.Task), Job: k.name(e.Job), Host: k.name(e.Host), Node: k.name(e.Node),
		Cluster: k.name(e.Cluster), Program: e.Source, TaskEvent: e.Type != "", Pasted: e.Pasted(),
	}
	if v.counted = patterns.Counts(matches); v.counted {
		v.signal.Print = xxhash.Sum64(m.printed(e))
	}
	var sure bool
	if v.claimed, sure = patterns.Claim(matches); v.troubled && !sure {
		v.template = m.templateOf(e, v.level)
	}
	if v.troubled {
		v.taskOutput, v.dropped = e.Source == parse.SourceTask, droppedLines(e)
	}
	return v
}

// printed is the same for one record in any envelope. Of a task event it takes what a status table shows too.
func (m *Matcher) printed(e *parse.Event) []byte {
	if e.Type == "" {
		m.scratch = append(m.scratch[:0], e.Text...)
	} else {
		m.scratch = append(append(append(m.scratch[:0], e.Task...), e.Type...), e.Message...)
	}
	return m.scratch
}

func (m *Matcher) templateOf(e *parse.Event, level string) *template {
	m.scratch = novelty.AppendTemplate(append(append(m.scratch[:0], level...), 0), e)
	if t := m.templates[string(m.scratch)]; t != nil {
		return t
	}
	if len(m.templates) >= maxKept {
		clear(m.templates)
	}
	key := string(m.scratch)
	m.templates[key] = &template{text: m.keeper.text(key[len(level)+1:])}
	return m.templates[key]
}

// droppedLines reads the line with which `nomad monitor` and `consul monitor` admit to a gap.
func droppedLines(e *parse.Event) int64 {
	rest, ok := strings.CutPrefix(e.Message, "Monitor dropped ")
	if !ok {
		return 0
	}
	number, _, _ := strings.Cut(rest, " ")
	n, _ := strconv.ParseInt(number, 10, 32)
	return max(n, 0)
}
