package correlate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	maxEvidence = 10 // in a finding
	// An episode looks among its first records for ones that are worded differently.
	searchedRecords = 200
	keptRepeats     = 2
	// ruleExhibits is how many records the episodes of one rule keep, besides one each up to ruleFirstExhibits.
	ruleExhibits      = 200
	ruleFirstExhibits = 1000
	// Beyond plentyOfExhibits in all, a record is kept only if a finding may need it.
	plentyOfExhibits = 6000
)

// An exhibit is a record that is kept as evidence.
type exhibit struct {
	patterns.Evidence
	Signal  string `json:"signal,omitempty"`
	Context bool   `json:"context,omitempty"`
	Number  int64  `json:"number"`

	words uint32
}

func (x *exhibit) shape() uint32 {
	if x.words == 0 {
		x.words = shapeOf(x.Text)
	}
	return x.words
}

// hasShown reports whether the episode has an exhibit that is worded like the record.
func (e *episode) hasShown(r *record, signal string) bool {
	if r.Print != 0 && r.Print == e.lastShown {
		return true
	}
	shape := shapeOf(r.Text)
	for i := range e.Exhibits {
		if x := &e.Exhibits[i]; x.Signal == signal && x.shape() == shape {
			e.lastShown = r.Print
			return true
		}
	}
	return false
}

func (c *Correlator) exhibit(s *ruleState, e *episode, r *record, cl claim) {
	context, ofSignal := cl.Role == patterns.RoleContext, 0
	oneWillDo := context || e.Count > searchedRecords || s.exhibits >= ruleExhibits
	if oneWillDo && e.shownSignals>>cl.Index&1 != 0 || s.exhibits >= ruleFirstExhibits && !context && len(s.Open) > ruleFirstExhibits {
		return
	}
	for i := range e.Exhibits {
		if e.Exhibits[i].Signal == cl.Name {
			ofSignal, e.shownSignals = ofSignal+1, e.shownSignals|1<<cl.Index
		}
	}
	if ofSignal > 0 && oneWillDo || ofSignal >= maxEvidence/2 {
		return
	}
	if c.exhibits >= plentyOfExhibits && !s.needsExhibit(e) {
		return
	}
	if ofSignal > keptRepeats && e.hasShown(r, cl.Name) {
		return
	}
	at := r.place
	x := exhibit{
		Evidence: patterns.Evidence{Source: r.Source, Line: r.Line, Text: strings.Clone(r.Text), Alloc: at.Alloc, Node: string(at.Node)},
		Signal:   cl.Name, Context: context, Number: e.Counted,
	}
	if !r.Undated {
		x.Time = timeOf(r.Time)
	}
	if r.More != nil {
		x.Before, x.After = r.More.Before, r.More.After
	}
	e.Exhibits, s.exhibits, c.exhibits = append(e.Exhibits, x), s.exhibits+1, c.exhibits+1
}

// needsExhibit reports whether the episode's finding may still be short of evidence.
func (s *ruleState) needsExhibit(e *episode) bool {
	if s.shown == nil || len(s.shown) > ruleFirstExhibits {
		s.shown = map[[2]string]int{}
	}
	finding := [2]string{e.Key.Title, e.Place.Job}
	s.shown[finding]++
	// Findings also part by status and cause, so a few later episodes get theirs too.
	return s.shown[finding] <= maxEvidence || len(e.Exhibits) == 0 && s.shown[finding]%50 == 0
}

func timeOf(nanos int64) time.Time {
	if nanos == 0 {
		return time.Time{}
	}
	return time.Unix(0, nanos).UTC()
}

// shapeOf hashes the words of a record that hold no digit, so that times, IDs and addresses make no difference.
func shapeOf(text string) uint32 {
	var shape, word uint32
	numbered := false
	for i := 0; i <= min(len(text), 2000); i++ {
		switch {
		case i == len(text) || text[i] <= ' ' || text[i] == '=' || text[i] == '"':
			if !numbered && word != 0 {
				shape = (shape ^ word) * 16777619
			}
			word, numbered = 0, false
		case text[i]-'0' < 10:
			numbered = true
		default:
			word = word*31 + uint32(text[i])
		}
	}
	return shape
}

// evidenceOf shows each signal before any repeats, then each wording, then each allocation.
func (c *Correlator) evidenceOf(verdicts []*verdict) []patterns.Evidence {
	type ranked struct {
		*exhibit
		rank int
	}
	var all []ranked
	signals, shapes, taken := map[string]bool{}, map[uint32]bool{}, map[place]bool{}
	for _, v := range verdicts[:min(len(verdicts), ruleFirstExhibits)] {
		for i := range v.Exhibits {
			x, rank := &v.Exhibits[i], 4
			switch at := (place{Alloc: x.Alloc, Node: node(x.Node)}); {
			case x.Context && signals[x.Signal]:
				continue
			case x.Context:
				rank = 2
			case !signals[x.Signal]:
				rank, shapes[x.shape()], taken[at] = 0, true, true
			case !shapes[x.shape()]:
				rank, shapes[x.shape()], taken[at] = 1, true, true
			case !taken[at]:
				rank, taken[at] = 3, true
			}
			signals[x.Signal], all = true, append(all, ranked{x, rank})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })

	stderr := c.stderrOf(verdicts)
	evidence := make([]patterns.Evidence, 0, maxEvidence)
	for _, x := range all {
		same := func(other patterns.Evidence) bool {
			return other.Source == x.Source && other.Line == x.Line && other.Text == x.Text
		}
		if len(evidence) < max(maxEvidence-len(stderr), 3) && !slices.ContainsFunc(evidence, same) {
			shown := x.Evidence
			shown.Alloc, shown.Node = c.directory.fullID(x.Alloc), c.directory.name(node(x.Node))
			evidence = append(evidence, shown)
		}
	}
	return append(evidence, stderr...)
}

// stderrOf returns the last lines that the first failed task wrote.
func (c *Correlator) stderrOf(verdicts []*verdict) []patterns.Evidence {
	if !verdicts[0].rule.Stderr {
		return nil
	}
	for _, v := range verdicts[:min(len(verdicts), 100)] {
		for _, at := range v.places {
			if lines, _ := c.directory.stderr.get(at.Alloc + "/" + at.Task); at.Alloc != "" && len(lines) > 0 {
				return lines[max(0, len(lines)+3-maxEvidence):]
			}
		}
	}
	return nil
}
