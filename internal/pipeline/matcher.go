package pipeline

import (
	"cmp"
	"math"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

const (
	// surveyRecords are read at the start of a log to describe it. Later blocks give only their times.
	surveyRecords = 200
	stderrLines   = 10
	prefixLength  = 8
	// maxExamples is how many records of one template a matcher copies from finite input.
	maxExamples = 8
)

// Matcher finds what matters in blocks. Each goroutine needs its own.
type Matcher struct {
	options      Options
	since, until int64
	filter       *parse.Filter
	rules        *patterns.Matcher
	keeper       keeper

	memo *memo
	// filled and filledFact are those of the record at hand.
	filled     verdict
	filledFact parse.Fact

	blocks    int
	block     parse.Block
	batch     *Batch
	templates map[string]*template
	scratch   []byte
	room      []patterns.Signal           // in which a new batch gathers its signals, so that it takes no more than it needs
	spare     *Batch                      // an empty one for the next block
	examples  map[*patterns.Condition]int // how many signals of each condition have their context
}

// NewMatcher returns a matcher for the rules of the options.
func NewMatcher(o Options) *Matcher {
	m := &Matcher{
		options: o, since: math.MinInt64, until: math.MaxInt64,
		rules:     patterns.NewMatcher(o.Rules),
		keeper:    keeper{values: map[capture]string{}, redactValues: !o.NoRedact, redactText: o.Live && !o.NoRedact},
		templates: map[string]*template{}, examples: map[*patterns.Condition]int{},
	}
	m.filter = parse.NewFilter(o.Parse, m.rules.Literals())
	if !o.Since.IsZero() {
		m.since = o.Since.UnixNano()
	}
	if !o.Until.IsZero() {
		m.until = o.Until.UnixNano()
	}
	m.memo, m.filter.Memo = &memo{}, m
	return m
}

// Calibrate learns from the start of a log how to read its syslog times.
func (m *Matcher) Calibrate(head []byte) parse.Clock { return m.filter.Calibrate(head) }

// Match reads a block of whole records. The block's memory is free again when it returns.
func (m *Matcher) Match(block parse.Block) *Batch {
	return m.match(block, surveyRecords, m.options.Rules.Unselective())
}

// match reads every record if exhaustive, and otherwise those that the filter selects.
func (m *Matcher) match(block parse.Block, survey int, exhaustive bool) *Batch {
	b := m.spare
	if b == nil {
		b = &Batch{Signals: m.room[:0]}
		defer func() { m.room, b.Signals = b.Signals, append([]patterns.Signal(nil), b.Signals...) }()
	}
	b.Origin, b.Bytes = block.Origin, int64(len(block.Data))
	m.block, m.batch, m.spare = block, b, nil
	m.blocks++
	clear(m.examples)
	if exhaustive {
		m.filter.Each(block, m.visitWithAllRules)
	} else {
		if m.rules.Reselect() {
			m.filter.SetLiterals(m.rules.Literals())
		}
		m.filter.Select(block, m.visit)
	}
	// A record whose lines lie between those of other writers is found at whichever of them has a literal.
	for i := 1; i < len(b.Signals); i++ {
		for j := i; j > 0 && b.Signals[j].Line < b.Signals[j-1].Line; j-- {
			b.Signals[j], b.Signals[j-1] = b.Signals[j-1], b.Signals[j]
		}
	}
	b.Lines = m.filter.Lines()
	s, keep := m.filter.Survey(survey), m.keeper.name
	b.First, b.Last, b.Zoneless = s.First, s.Last, s.Zoneless
	b.Format, b.Program, b.Host, b.Level = keep(s.Format), keep(s.Source), keep(s.Host), keep(s.Level)
	if block.Origin.Stream == "stderr" && block.Origin.Alloc != "" {
		m.addLastWords()
	}
	m.block, m.batch = parse.Block{}, nil
	return b
}

func (m *Matcher) visit(e *parse.Event, literals []int32) {
	v := m.judge(e, m.rules.Match(e, literals, m.memo.times))
	m.remember(&v, e)
	m.add(&v, e, v.signal.Alloc)
}

func (m *Matcher) visitWithAllRules(e *parse.Event) {
	v := m.judge(e, m.rules.MatchAll(e))
	m.add(&v, e, v.signal.Alloc)
}

// add puts a record into the batch. Of its event it reads only what parse.Memo is given.
func (m *Matcher) add(v *verdict, e *parse.Event, alloc string) {
	if v.fact != nil {
		m.batch.Facts = append(m.batch.Facts, *v.fact)
		m.batch.Facts[len(m.batch.Facts)-1].Line = e.Line
	}
	if len(v.signal.Matches) == 0 && !v.troubled {
		return
	}
	at := e.Time
	if at == 0 {
		at = m.filter.TimeBefore(e)
	}
	if at != 0 && (at < m.since || at > m.until) {
		return
	}
	if e.Cut {
		m.batch.CutRecords++
	}
	if v.dropped > 0 {
		m.batch.Dropped += v.dropped
		return
	}
	if v.troubled {
		m.batch.tick(e.Time, v.level)
	}
	if v.taskOutput && alloc != "" && m.block.Origin.Stream == "" {
		m.batch.Facts = append(m.batch.Facts, parse.Fact{
			Kind: parse.FactStderr, Line: e.Line, Cluster: v.signal.Cluster, Alloc: alloc, Task: v.signal.Task, Value: m.keeper.text(e.Raw),
		})
	}
	if len(v.signal.Matches) > 0 {
		m.addSignal(v, e, at, alloc)
	}
	if v.troubled && !v.claimed {
		m.addUnknown(v, e, alloc)
	}
}

func (m *Matcher) addSignal(v *verdict, e *parse.Event, at int64, alloc string) {
	m.batch.Signals = append(m.batch.Signals, v.signal)
	s := &m.batch.Signals[len(m.batch.Signals)-1]
	s.Time, s.Undated, s.Line, s.Alloc = at, e.Time == 0, e.Line, alloc
	// A line that only clears or excuses trouble is never shown, and does no harm twice.
	if !v.counted {
		return
	}
	s.Text, s.Print = m.keeper.record(m.batch, e.Raw), s.Print^xxhash.Sum64String(alloc[:min(len(alloc), prefixLength)])
	if v.claimed && v.template != nil {
		s.More = &patterns.SignalExtras{Template: v.template.text, Level: v.level}
	}
	if m.options.Context > 0 && m.examples[s.Matches[0].Condition] < maxContexts {
		m.examples[s.Matches[0].Condition]++
		s.More = cmp.Or(s.More, &patterns.SignalExtras{})
		s.More.Before, s.More.After = m.context(e)
	}
}

func (m *Matcher) addUnknown(v *verdict, e *parse.Event, alloc string) {
	t, host := v.template, v.signal.Host
	if t.block != m.blocks {
		t.block, t.sample = m.blocks, &novelty.Sample{Template: t.text, Level: v.level, Cluster: v.signal.Cluster}
		m.batch.Templates = append(m.batch.Templates, t.sample)
	}
	sample := t.sample
	sample.Observe(e.Time)
	// A report shows the first examples. A daemon may have forgotten them.
	if sample.Wants() && (m.options.Live || t.examples < maxExamples) {
		example := patterns.Evidence{Source: m.block.Origin.Name, Line: e.Line, Text: m.keeper.text(e.Raw), Alloc: alloc, Node: host}
		if e.Time != 0 {
			example.Time = time.Unix(0, e.Time).UTC()
		}
		sample.Evidence, t.examples = append(sample.Evidence, example), t.examples+1
	}
	if novelty.Lacks(sample.Allocs, alloc) {
		sample.Allocs = append(sample.Allocs, alloc)
	}
	if novelty.Lacks(sample.Nodes, host) {
		sample.Nodes = append(sample.Nodes, host)
	}
}
