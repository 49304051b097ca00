package correlate

import (
	"cmp"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// maxEpisodes has room for 10,000 allocations that each trip several rules.
	maxEpisodes     = 20_000
	maxLiveEpisodes = 12_000
	minSweep        = 512
	// fairShare is how many episodes a rule can open even when others have used up the rest.
	fairShare = 20
	// maxAllocs is how many allocations the episodes of one rule list, besides their first.
	maxAllocs      = 12_000
	maxAbsorbed    = 256 // by one episode, from the later ones of its key
	maxNoisyAllocs = 100 // for known noise, which every allocation can make

	overflow patterns.Scope = "overflow"
)

// An ending says how an episode stopped.
type ending string

const (
	cleared ending = "cleared" // by a line
	lapsed  ending = "lapsed"  // by silence
)

type episodeKey struct {
	scope
	// Title holds the values in the rule's title.
	Title string `json:"title,omitempty"`
	// By is the value of the capture that the rule counts apart.
	By string `json:"by,omitempty"`
}

// An episode is one rule's trouble in one scope, from its first record until it clears or lapses.
type episode struct {
	rule *patterns.Rule
	log  *log // of its last record

	Key   episodeKey `json:"key"`
	Place place      `json:"place"`
	// Number orders episodes by their first records.
	Number int64 `json:"number"`
	// First and Last bound its dated trouble, and Heard is the time of its last signal of any kind.
	First int64 `json:"first,omitempty"`
	Last  int64 `json:"last,omitempty"`
	Heard int64 `json:"heard,omitempty"`
	// Held is the last time that it was suspect, where healthy lines are heard too.
	Held  int64 `json:"held,omitempty"`
	Count int64 `json:"count"`
	// Counted is the sequence number of the last record in Count, and Undated is set if that had no time.
	Counted int64 `json:"counted,omitempty"`
	Undated bool  `json:"undated,omitempty"`

	Window *window `json:"window,omitempty"`
	// Firing says that fire holds, and has since FiringSince.
	Firing      bool   `json:"firing,omitempty"`
	FiringSince int64  `json:"firing_since,omitempty"`
	Suspect     bool   `json:"suspect,omitempty"`
	Active      bool   `json:"active,omitempty"`
	Ending      ending `json:"ending,omitempty"`
	Ended       int64  `json:"ended,omitempty"`

	Captures  []capture `json:"captures,omitempty"`
	Exhibits  []exhibit `json:"exhibits,omitempty"`
	StandsFor []string  `json:"stands_for,omitempty"`
	// Others are the allocations and nodes besides its own, for a scope that has several.
	Others       []*sighted            `json:"others,omitempty"`
	others       map[otherKey]*sighted // once there are too many to search
	inherited    *relations            // the last that StandsFor has all of
	shownSignals uint64                // a bit for each signal that is known to have an exhibit
	lastShown    uint64                // the print of a record that needs no further exhibit
}

type capture struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type sighted struct {
	place
	First int64 `json:"first,omitempty"`
	Last  int64 `json:"last,omitempty"`
}

type ruleState struct {
	rule        *patterns.Rule
	canWait     bool
	neverLapses bool // in finite input, since each of its episodes is active at once
	Open        map[episodeKey]*episode
	recent      *episode // the last that had a record, which may have ended
	// Past are the episodes that ended. Those of one key that ended alike are merged, so that flapping takes no memory.
	Past []*episode
	last map[episodeKey]*episode
	// clearable lists the open episodes by each scope that a clear line can have.
	clearable map[scope][]*episode
	allocs    int
	exhibits  int
	shown     map[[2]string]int // records offered as exhibits, by title and job
}

func (c *Correlator) stateOf(rule *patterns.Rule) *ruleState {
	if rule.Index < len(c.rules) && c.rules[rule.Index] != nil {
		return c.rules[rule.Index]
	}
	c.rules = append(c.rules, make([]*ruleState, max(0, rule.Index+1-len(c.rules)))...)
	c.rules[rule.Index] = &ruleState{
		rule: rule, canWait: canWait(rule), neverLapses: rule.Decisive() && !slices.ContainsFunc(rule.Signals, isContext),
		Open: map[episodeKey]*episode{}, last: map[episodeKey]*episode{}, clearable: map[scope][]*episode{},
	}
	return c.rules[rule.Index]
}

func isContext(signal *patterns.Use) bool { return signal.Role == patterns.RoleContext }

func keyOf(r *record, cl claim) episodeKey {
	key := episodeKey{scope: r.scope(cl.Rule.Per)}
	if cl.Rule.By != "" {
		key.By = cl.match.Value(cl.Rule.By)
	}
	// Signals can have different captures, and must meet in one episode all the same.
	if len(cl.Rule.Signals) > 1 {
		return key
	}
	for _, name := range cl.Rule.TitleNames {
		value := cl.match.Value(name)
		if value == "" && name == "task" {
			value = r.place.Task
		}
		if key.Title == "" {
			key.Title = value
		} else {
			key.Title += "\n" + value
		}
	}
	return key
}

// count adds a record to its episode, which it returns.
func (c *Correlator) count(r *record, state *ruleState, cl claim) *episode {
	if a := r.known; a != nil && state.canWait && r.owner(r.scope(cl.Rule.Per)) != nil {
		if c.sow(a, r, cl) {
			return nil
		}
		c.grow(a)
	}
	key := keyOf(r, cl)
	e := c.continued(state, key, r)
	if cl.Awaited {
		if c.options.Live {
			c.remember(cl.Condition, key.scope, r)
		}
		if e != nil && e.Window.Since != 0 {
			c.end(state, e, cleared, r.Time)
		} else if e != nil {
			c.slide(e, r, cl)
		}
		return nil
	}
	if e == nil {
		if e = c.open(state, key, r); e == nil {
			return nil
		}
	}
	e.log = r.log
	if !r.Undated {
		e.Heard = max(e.Heard, r.Time)
	}
	if cl.Role == patterns.RoleTrouble && e.Counted != c.sequence {
		e.Count, e.Counted, e.Undated = e.Count+1, c.sequence, r.Undated
		if !r.Undated {
			e.First, e.Last = min(cmp.Or(e.First, r.Time), r.Time), max(e.Last, r.Time)
		}
		c.sight(state, e, r)
	}
	e.capture(cl.match)
	c.exhibit(state, e, r, cl)
	if e.rule.Fires != nil || e.rule.Suspects != nil {
		c.slide(e, r, cl)
	}
	e.evaluate(r, cl)
	c.changed = c.changed || e.Suspect
	return e
}

// continued returns the open episode that the record is part of, or nil.
func (c *Correlator) continued(state *ruleState, key episodeKey, r *record) *episode {
	e := state.recent
	if e == nil || e.Key != key || e.hasEnded() {
		e = state.Open[key]
		state.recent = cmp.Or(e, state.recent)
	}
	if e == nil || r.Undated || e.Heard == 0 {
		return e
	}
	e.mature(r.Time)
	// A record from long before is from another stretch of logs that could not be sorted together.
	if patience := c.patience(e); r.Time-e.lastSign() > patience || e.First-r.Time > patience && !c.options.Live {
		c.end(state, e, lapsed, e.lastSign())
		return nil
	}
	return e
}

func (c *Correlator) open(state *ruleState, key episodeKey, r *record) *episode {
	if c.opened++; c.opened > max(minSweep, c.episodes/2) && (!c.options.Live || c.isCrowded()) && time.Duration(r.Time-c.swept).Abs() >= time.Minute {
		c.sweep(r.Time)
	}
	at := r.place
	if state.rule.Fires != nil && len(state.Open) >= fairShare && c.isCrowded() {
		c.noteOverflow()
		return nil
	}
	if c.episodes >= c.maxEpisodes && len(state.Open) >= fairShare {
		// One episode for each job counts all that has no room, so that the finding's count stays right.
		if !state.rule.Decisive() {
			c.noteOverflow()
			return nil
		}
		key, at = episodeKey{scope: scope{overflow, at.Job}}, place{Job: at.Job, Node: r.writer}
		if state.Open[key] == nil && c.episodes >= c.maxEpisodes+c.maxEpisodes/10 {
			key.ID, at.Job = "", ""
		}
		if state.Open[key] != nil {
			return state.Open[key]
		}
	}
	e := &episode{rule: state.rule, log: r.log, Key: key, Place: at, Number: c.sequence}
	c.episodes++
	state.add(e)
	return e
}

// isCrowded keeps the last part of the room for rules that need no threshold, which name the causes.
func (c *Correlator) isCrowded() bool { return c.episodes >= c.maxEpisodes*2/3 }

func (c *Correlator) noteOverflow() {
	if c.overflowed != c.sequence {
		c.limits.Overflowed, c.overflowed = c.limits.Overflowed+1, c.sequence
	}
}

func (s *ruleState) add(e *episode) {
	s.Open[e.Key] = e
	for i, guard := range s.rule.Clear {
		if !slices.ContainsFunc(s.rule.Clear[:i], func(other *patterns.Use) bool { return other.Per == guard.Per }) {
			at := e.Place.scope(guard.Per)
			episodes := s.clearable[at]
			if len(episodes) == cap(episodes) {
				episodes = slices.DeleteFunc(episodes, (*episode).hasEnded)
			}
			s.clearable[at] = append(episodes, e)
		}
	}
}

func (e *episode) hasEnded() bool { return e.Ending != "" }

// sight notes the allocation and node of a record, where they are not the episode's own.
func (c *Correlator) sight(s *ruleState, e *episode, r *record) {
	own := r.place.Alloc == e.Place.Alloc && (r.place.Alloc != "" || r.place.Node == e.Place.Node)
	if own && e.Place.Task == "" && r.place.Task != "" {
		e.Place.Task = r.place.Task
	}
	if own {
		return
	}
	other := e.other(&r.place)
	if other == nil {
		if s.rule.Severity == patterns.Info && s.allocs >= maxNoisyAllocs {
			return
		}
		if s.allocs >= maxAllocs || c.others >= c.maxEpisodes && s.allocs >= fairShare {
			if c.unlisted != c.sequence {
				c.limits.Unlisted, c.unlisted = c.limits.Unlisted+1, c.sequence
			}
			return
		}
		s.allocs, c.others = s.allocs+1, c.others+1
		other = &sighted{place: r.place}
		e.addOther(other)
	}
	if !r.Undated {
		other.First, other.Last = cmp.Or(other.First, r.Time), max(other.Last, r.Time)
	}
}

type otherKey struct {
	alloc string
	node  node
}

func (e *episode) other(at *place) *sighted {
	if e.others != nil {
		return e.others[otherKey{at.Alloc, at.Node}]
	}
	for _, other := range e.Others {
		if other.Alloc == at.Alloc && other.Node == at.Node {
			return other
		}
	}
	return nil
}

func (e *episode) addOther(other *sighted) {
	const searched = 4
	if e.Others = append(e.Others, other); len(e.Others) <= searched {
		return
	}
	if e.others == nil {
		e.others = map[otherKey]*sighted{}
	}
	for _, other := range e.Others[len(e.others):] {
		e.others[otherKey{other.Alloc, other.Node}] = other
	}
}

// capture keeps the first value of each name.
func (e *episode) capture(m *patterns.Match) {
	for i, value := range m.Values {
		if name := m.Condition.Captures[i]; value != "" && e.value(name) == "" {
			e.Captures = append(e.Captures, capture{name, value})
		}
	}
}

func (e *episode) value(name string) string {
	for _, c := range e.Captures {
		if c.Name == name {
			return c.Value
		}
	}
	return ""
}
