package correlate

import (
	"cmp"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	// closeTime is the longest gap between a cause and its symptom. Deadlines and restart delays fill it.
	closeTime = int64(10 * time.Minute)
	// leadTime is how long before the cause's first line a symptom may have ended: the cause is often logged late.
	leadTime = int64(2 * time.Minute)
	// afterglow is how long a symptom may outlive a cause that has cleared.
	afterglow = int64(time.Minute)
	// maxGuesses bounds the causes of one rule that are tried without a shared allocation, job or node.
	maxGuesses = 32
	// allGuesses is shared among the episodes of a report.
	allGuesses = 64_000
)

// A verdict is an episode as a report sees it.
type verdict struct {
	*episode
	status patterns.Status
	// places are its own and its others, resolved.
	places   []sighted
	scopes   []scope // the jobs and nodes of those
	nodeKey  string  // of the first
	kin      *kin
	cause    *verdict
	inferred bool
	hidden   bool
}

func (v *verdict) root() *verdict {
	for v.cause != nil {
		v = v.cause
	}
	return v
}

func (c *Correlator) verdicts() []*verdict {
	var all []*verdict
	for _, state := range c.rules {
		if state == nil {
			continue
		}
		current := map[episodeKey]patterns.Status{}
		for _, e := range state.Open {
			if e.mature(c.horizon(e)); e.Suspect {
				all = append(all, c.verdictOf(e))
				current[e.Key] = all[len(all)-1].status
			}
		}
		for _, e := range state.Past {
			v := c.verdictOf(e)
			// Trouble that came back was never over.
			if now, open := current[e.Key]; open && !c.options.Live && statusRank(now) > statusRank(v.status) {
				v.status = now
			}
			all = append(all, v)
		}
	}
	slices.SortFunc(all, func(a, b *verdict) int {
		if a.Number != b.Number {
			return cmp.Compare(a.Number, b.Number)
		}
		return cmp.Compare(a.rule.Index, b.rule.Index)
	})
	return all
}

func (c *Correlator) verdictOf(e *episode) *verdict {
	v := &verdict{episode: e, status: c.status(e), places: make([]sighted, 0, 1+len(e.Others))}
	v.places = append(v.places, sighted{c.resolve(e.Place), e.First, e.Last})
	v.nodeKey = v.places[0].Node.key()
	for _, other := range e.Others {
		v.places = append(v.places, sighted{c.resolve(other.place), other.First, other.Last})
	}
	return v
}

func statusRank(s patterns.Status) int {
	return slices.Index([]patterns.Status{patterns.Recovered, patterns.Unconfirmed, patterns.Active}, s)
}

// A kin is the episodes that explain the same rules, by where they are.
type kin struct {
	rules      []*patterns.Rule // their own, and the fallbacks that they stand for
	all        []*verdict
	byScope    map[scope][]*verdict // by job and by node
	wide       bool                 // some are not one allocation's own
	explaining bool                 // the kin that is being linked
}

func scopesOf(places []sighted) (scopes []scope) {
	for i, at := range places {
		if at.Job != "" && (i == 0 || at.Job != places[0].Job) {
			scopes = append(scopes, scope{patterns.PerJob, at.Job})
		}
		if i == 0 || at.Node != places[0].Node {
			scopes = append(scopes, scope{patterns.PerNode, at.Node.key()})
		}
	}
	return scopes
}

func distinct(scopes []scope) []scope {
	if len(scopes) <= 2 {
		return scopes
	}
	seen := map[scope]bool{}
	return slices.DeleteFunc(scopes, func(at scope) bool {
		again := seen[at]
		seen[at] = true
		return again
	})
}

func (c *Correlator) kins(verdicts []*verdict) (kins []*kin, byAlloc map[string][]*verdict) {
	byRule, byAlloc := map[*patterns.Rule][]*kin{}, map[string][]*verdict{}
	for _, v := range verdicts {
		rules := []*patterns.Rule{v.rule}
		for _, id := range v.StandsFor {
			if fallback := c.library.Rule(id); fallback != nil {
				rules = append(rules, fallback)
			}
		}
		i := slices.IndexFunc(byRule[v.rule], func(k *kin) bool { return slices.Equal(k.rules, rules) })
		if i < 0 {
			i, kins = len(byRule[v.rule]), append(kins, &kin{rules: rules, byScope: map[scope][]*verdict{}})
			byRule[v.rule] = append(byRule[v.rule], kins[len(kins)-1])
		}
		k := byRule[v.rule][i]
		v.kin, k.all, k.wide = k, append(k.all, v), k.wide || v.Key.Per != patterns.PerAlloc || v.rule.Per != patterns.PerAlloc
		for _, at := range v.places {
			if at.Alloc != "" {
				byAlloc[at.Alloc] = append(byAlloc[at.Alloc], v)
			}
		}
		v.scopes = scopesOf(v.places)
		for _, at := range v.scopes {
			k.byScope[at] = append(k.byScope[at], v)
		}
		// Trying a cause twice changes nothing.
		v.scopes = distinct(v.scopes)
	}
	return kins, byAlloc
}

// explains reports whether one kin's episodes can cause another's. What stands in for a fallback is also explained
// by that fallback's causes only if its own rule says so: a specific rule is a cause in its own right.
func (c *Correlator) explains(cause, symptom *kin) bool {
	own, other := cause.rules[0], symptom.rules[0]
	if c.library.Explains(own, other) {
		return true
	}
	return own != other && !c.library.Explains(other, own) && slices.ContainsFunc(cause.rules[1:], func(fallback *patterns.Rule) bool {
		return fallback == other || c.library.Explains(fallback, other) && !slices.Contains(symptom.rules, fallback)
	})
}

// link gives each episode its most likely cause.
func (c *Correlator) link(verdicts []*verdict) {
	kins, byAlloc := c.kins(verdicts)
	guesses := min(max(2, allGuesses/(len(verdicts)+1)), maxGuesses)
	for _, symptoms := range kins {
		var causes []*kin
		for _, k := range kins {
			if k.explaining = c.explains(k, symptoms); k.explaining {
				causes = append(causes, k)
			}
		}
		for _, symptom := range symptoms.all {
			if len(causes) > 0 {
				best := c.bestCause(symptom, causes, byAlloc, guesses)
				symptom.cause, symptom.inferred = best.cause, best.inferred
			}
		}
	}
	for _, v := range verdicts {
		for ; v.cause != nil && v.status == patterns.Active && !v.inferred; v = v.cause {
			// Silence after the cause's line means little if the allocation then failed.
			if v.cause.status == patterns.Unconfirmed || v.cause.Ending != cleared && !c.options.Live && sharesAlloc(v.cause, v) {
				v.cause.status = patterns.Active
			}
		}
	}
}

func (c *Correlator) bestCause(symptom *verdict, causes []*kin, byAlloc map[string][]*verdict, guesses int) (best fit) {
	try := func(candidates []*verdict, most int, shared patterns.Scope) {
		for _, cause := range candidates[:min(len(candidates), most)] {
			if !cause.kin.explaining {
				continue
			}
			if f := c.fitOf(cause, symptom, shared); f.better(best) && cause.root() != symptom {
				best = f
			}
		}
	}
	for _, at := range symptom.places {
		try(byAlloc[at.Alloc], 8*maxGuesses, patterns.PerAlloc)
	}
	if best.cause != nil && !best.inferred && best.cause.status == patterns.Active && best.cause.rule.Severity != patterns.Info && symptom.Key.By == "" {
		return best
	}
	// One allocation's own trouble is never the cause of another's.
	ownTrouble := symptom.Key.Per == patterns.PerAlloc && symptom.rule.Per == patterns.PerAlloc && symptom.Key.By == ""
	for _, k := range causes {
		if ownTrouble && !k.wide {
			continue
		}
		for _, at := range symptom.scopes {
			try(k.byScope[at], guesses, at.Per)
		}
		if best.place < sameScope || best.inferred {
			try(k.all, guesses, "")
		}
	}
	return best
}

func sharesAlloc(a, b *verdict) bool {
	return a.places[0].Alloc != "" && slices.ContainsFunc(b.places, func(at sighted) bool { return at.Alloc == a.places[0].Alloc })
}

// How well the places of a cause and a symptom agree.
const (
	elsewhere = iota
	unknown   // nothing speaks against it
	sameScope
	sameAlloc
)

type fit struct {
	cause    *verdict
	place    int
	inferred bool
	causes   int
}

func (f fit) better(other fit) bool {
	if f.cause == nil || other.cause == nil {
		return f.cause != nil
	}
	return f.rank() > other.rank()
}

// rank has a bit for each thing that counts, the weightiest first.
func (f fit) rank() int {
	rank := 0
	for _, holds := range [...]bool{
		!f.inferred, f.cause.rule.Severity != patterns.Info, f.cause.status != patterns.Recovered,
		f.place == sameAlloc, f.place >= sameScope, f.cause.status == patterns.Active, !f.cause.rule.Fallback,
	} {
		if rank *= 2; holds {
			rank++
		}
	}
	return rank<<20 - f.causes
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (c *Correlator) fitOf(cause, symptom *verdict, shared patterns.Scope) fit {
	f := fit{cause: cause, place: c.placeFit(cause, symptom, shared), causes: c.library.Causes(cause.rule)}
	if f.place == elsewhere {
		return fit{}
	}
	f.inferred = !c.isClose(cause, symptom)
	over := cause.status == patterns.Recovered || cause.rule.Severity == patterns.Info
	switch {
	case f.inferred && (c.options.Live || over):
		return fit{}
	case !over || symptom.status == patterns.Recovered || symptom.rule.Severity == patterns.Info:
		return f
	}
	// What is over explains lasting trouble only if that began meanwhile, and has had no line since.
	if f.place == sameAlloc && cause.Ending != cleared && cause.rule.Severity != patterns.Info ||
		(cause.Active || f.place == sameAlloc) && symptom.Last <= max(cause.Ended, cause.Last)+afterglow && cause.rule.Severity != patterns.Info {
		return f
	}
	return fit{}
}

func (c *Correlator) placeFit(cause, symptom *verdict, shared patterns.Scope) int {
	a, b := &cause.places[0], &symptom.places[0]
	causePer, symptomPer := cause.Key.Per, symptom.Key.Per
	named := cause.Key.By != "" && symptom.Key.By != "" && cause.rule.By == symptom.rule.By
	switch {
	case named && cause.Key.By != symptom.Key.By:
		return elsewhere
	case shared == patterns.PerAlloc, named && (shared != "" || c.mayBeOneNode(cause, symptom)):
		return sameAlloc
	case shared == patterns.PerJob && (cause.rule.Per == patterns.PerJob || symptom.rule.Per == patterns.PerJob || b.Alloc == "" || a.Alloc == ""):
		return sameScope
	case cause.rule.Per == patterns.PerCluster || symptom.rule.Per == patterns.PerCluster:
		if shared != "" {
			return sameScope
		}
		return unknown
	case causePer != patterns.PerNode && a.Job != "" && b.Job != "" && a.Job != b.Job:
		return elsewhere
	case causePer == patterns.PerAlloc && symptomPer == patterns.PerAlloc && symptom.rule.Per != patterns.PerJob:
		return elsewhere
	case shared == patterns.PerNode:
		return sameScope
	case c.mayBeOneNode(cause, symptom):
		return unknown
	case !c.options.Live && (symptom.rule.Per == patterns.PerJob || cause.rule.Per == patterns.PerJob) && (a.Job == "" || b.Job == ""):
		return unknown
	}
	return elsewhere
}

// mayBeOneNode holds unless both are known by the same kind of name.
func (c *Correlator) mayBeOneNode(cause, symptom *verdict) bool {
	a, b := cause.places[0].Node, symptom.places[0].Node
	return a.isImplicit() || b.isImplicit() || cause.nodeKey == symptom.nodeKey || !c.options.Live && scan.IsID(string(a)) != scan.IsID(string(b))
}

func (c *Correlator) isClose(cause, symptom *verdict) bool {
	if cause.First == 0 || symptom.First == 0 {
		return cause.log == symptom.log || c.options.Live
	}
	end := cause.Last + closeTime
	switch {
	case cause.Ending == cleared:
		end = cause.Ended + afterglow
	case cause.lasts():
		end = endOfTime
	}
	return symptom.First <= end && symptom.Last >= cause.First-leadTime
}
