package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	maxStoryBytes = 32 << 20
	momentSize    = 300 // besides its text
	// repeatSkew is how far a log, the API and a status table can differ on the time of one task event.
	repeatSkew = 2 * time.Second
)

// A Story gathers every record about one allocation while its logs are analyzed.
type Story struct {
	id      string // or a prefix
	options Options
	parser  *parse.Parser
	rules   *patterns.Matcher
	keeper  keeper

	about   map[string]*patterns.Allocation // each allocation that the prefix fits
	moments []moment
	bytes   int
	dropped int
}

type moment struct {
	report.Moment
	series string
	also   []string // the other logs that have it
	rules  []string // those for which it is trouble
	event  bool
}

// NewStory returns the story of the allocation whose ID starts with id.
func NewStory(o Options, id string) *Story {
	return &Story{
		id: id, options: o, parser: parse.NewParser(o.Parse), rules: patterns.NewMatcher(o.Rules),
		keeper: keeper{redactValues: !o.NoRedact, redactText: !o.NoRedact}, about: map[string]*patterns.Allocation{},
	}
}

// Listen returns the same logs, and reads along. So standard input serves both the story and the analysis.
func (s *Story) Listen(walk Walk) Walk {
	return func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error {
		return walk(ctx, func(in ingest.Input) error {
			in.Reader = s.newListener(in)
			return read(in)
		}, skip)
	}
}

func (s *Story) fits(alloc string) bool {
	return alloc != "" && (strings.HasPrefix(alloc, s.id) || strings.HasPrefix(s.id, alloc))
}

func (s *Story) add(origin *ingest.Origin, e *parse.Event, task string) {
	at := cmp.Or(e.Time, s.parser.TimeBefore(e))
	m := moment{Moment: report.Moment{Source: origin.Name, Line: e.Line}, series: cmp.Or(origin.Series, origin.Name), event: e.Type != ""}
	if at != 0 {
		m.Time = time.Unix(0, at).UTC()
		if o := &s.options; m.Time.Before(o.Since) || !o.Until.IsZero() && m.Time.After(o.Until) {
			return
		}
	}
	if s.bytes > maxStoryBytes {
		s.dropped++
		return
	}
	m.Level, m.Task = s.keeper.name(e.Level), s.keeper.name(task)
	m.Text, m.Brief = s.keeper.text(e.Raw), s.keeper.text(s.brief(e))
	for _, match := range s.rules.MatchAll(e) {
		for _, use := range match.Condition.Uses {
			if use.Role == patterns.RoleTrouble {
				m.rules = append(m.rules, use.Rule.ID)
			}
		}
	}
	s.moments, s.bytes = append(s.moments, m), s.bytes+len(m.Text)+len(m.Brief)+momentSize
}

// brief leaves out what every line of the story would repeat: the envelope, the time, the allocation and the task.
func (s *Story) brief(e *parse.Event) string {
	switch {
	case e.Type != "":
		return strings.TrimSuffix(e.Type+": "+e.Message, ": ")
	case e.Message == "" || e.Source == parse.SourceAccess:
		return e.Raw
	}
	var b strings.Builder
	if e.Logger != "" {
		b.WriteString(strings.TrimPrefix(e.Logger, "client.alloc_runner.") + ": ")
	}
	b.WriteString(e.Message)
	for _, f := range e.Fields {
		if f.Value == e.Alloc || f.Value == e.Task || f.Value == e.Message || f.Value == "" || f.Key == "location" || strings.HasPrefix(f.Key, "@") {
			continue
		}
		if strings.ContainsAny(f.Value, " \n\"") {
			fmt.Fprintf(&b, " %s=%q", f.Key, f.Value)
		} else {
			fmt.Fprintf(&b, " %s=%s", f.Key, f.Value)
		}
	}
	return b.String()
}

// AddTo gives the story to the report of the same logs, with the records of its findings marked.
func (s *Story) AddTo(r *report.Report) error {
	alloc, err := s.subject(r.Findings)
	if err != nil {
		return err
	}
	s.addCauses(r.Findings)
	// What has no time comes last, in the order of its logs.
	slices.SortStableFunc(s.moments, func(a, b moment) int {
		if a.Time.IsZero() || b.Time.IsZero() {
			return b.Time.Compare(a.Time)
		}
		return a.Time.Compare(b.Time)
	})
	r.Story = &report.Story{Allocation: alloc, Moments: []report.Moment{}}
	var told []moment
	for _, m := range s.moments {
		if isRepeat(told, &m) {
			continue
		}
		told = append(told, m)
		// Causes come first, so a record gets the most telling of its findings.
		if at := slices.IndexFunc(r.Findings, func(f patterns.Finding) bool { return slices.Contains(m.rules, f.Rule) }); at >= 0 {
			m.Rule = r.Findings[at].Rule
		}
		r.Story.Moments = append(r.Story.Moments, m.Moment)
	}
	if s.dropped > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("The timeline is full, and lacks the %d records that were read last. Narrow it with --since and --until.", s.dropped))
	}
	return nil
}

// subject settles which allocation the prefix stands for.
func (s *Story) subject(findings []patterns.Finding) (patterns.Allocation, error) {
	ids := slices.Sorted(maps.Keys(s.about))
	// A status table has only the start of an ID, which sorts just before the whole.
	for i := len(ids) - 2; i >= 0; i-- {
		if strings.HasPrefix(ids[i+1], ids[i]) {
			ids = slices.Delete(ids, i, i+1)
		}
	}
	switch {
	case len(ids) > 1:
		return patterns.Allocation{}, fmt.Errorf("%q fits %d allocations, such as %s and %s; give more of the ID", s.id, len(ids), ids[0], ids[1])
	case len(ids) == 0 && len(s.moments) == 0:
		return patterns.Allocation{}, fmt.Errorf("no line is about an allocation whose ID starts with %q", s.id)
	case len(ids) == 0:
		return patterns.Allocation{ID: s.id}, nil
	}
	known := *s.about[ids[0]]
	for _, f := range findings {
		for _, a := range f.Allocations {
			if s.fits(a.ID) {
				learn(&known, a)
			}
		}
	}
	return known, nil
}

func learn(known *patterns.Allocation, a patterns.Allocation) {
	for field, told := range map[*string]string{
		&known.Namespace: a.Namespace, &known.Job: a.Job, &known.Group: a.Group, &known.Node: a.Node, &known.Previous: a.Previous,
	} {
		if *field == "" {
			*field = strings.Clone(told)
		}
	}
}

// addCauses adds the first record of each finding that never names the allocation, such as its node's.
func (s *Story) addCauses(findings []patterns.Finding) {
	for _, f := range findings {
		if len(f.Evidence) == 0 || slices.ContainsFunc(s.moments, func(m moment) bool { return slices.Contains(m.rules, f.Rule) }) {
			continue
		}
		if e := f.Evidence[0]; e.Alloc == "" || s.fits(e.Alloc) {
			cause := moment{Moment: report.Moment{Time: e.Time, Source: e.Source, Line: e.Line, Text: e.Text, Brief: e.Text}, rules: []string{f.Rule}}
			s.parser.Each(parse.Block{Data: []byte(e.Text)}, func(record *parse.Event) {
				if record.Raw == e.Text {
					cause.Level, cause.Brief = s.keeper.name(record.Level), s.keeper.text(s.brief(record))
				}
			})
			s.moments = append(s.moments, cause)
		}
	}
}

// isRepeat reports whether another log has just given the same record. Within one log every line counts.
func isRepeat(earlier []moment, m *moment) bool {
	const lookBack = 200
	skew := time.Millisecond
	if m.event {
		skew = repeatSkew
	}
	for i := len(earlier) - 1; i >= max(0, len(earlier)-lookBack) && !m.Time.IsZero() && m.Time.Sub(earlier[i].Time) <= skew; i-- {
		if other := &earlier[i]; other.series != m.series && !slices.Contains(other.also, m.series) &&
			other.Brief == m.Brief && (other.Task == m.Task || other.Task == "" || m.Task == "") {
			other.also = append(other.also, m.series)
			return true
		}
	}
	return false
}
