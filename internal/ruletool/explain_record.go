package ruletool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	maxNearMisses = 3
	// minNearness keeps out the rules that share only a common word with a record.
	minNearness = 12
	maxClause   = 240
	maxShown    = 2000
)

func (x Explainer) describe(source string, e *parse.Event, matches []patterns.Match, troubled bool) string {
	var out strings.Builder
	safe := newCensor(e, x.Options.NoRedact)
	fmt.Fprintf(&out, "%s:%d\n", safe.text(source), e.Line)
	row(&out, "record", shorten(safe.text(e.Raw), maxShown))
	row(&out, "format", e.Format)
	row(&out, "envelope", cmp.Or(e.Envelope, "none"))
	if e.Time == 0 {
		row(&out, "time", "none")
	} else {
		row(&out, "time", time.Unix(0, e.Time).UTC().Format(time.RFC3339Nano))
	}
	for _, part := range [...][2]string{
		{"source", e.Source}, {"level", e.Level}, {"host", e.Host}, {"unit", e.Unit},
		{"logger", e.Logger}, {"event", e.Type}, {"message", e.Message},
	} {
		row(&out, part[0], shorten(safe.part(part[1]), maxShown))
	}
	row(&out, "fields", shorten(strings.Join(safe.fields, "\n"), maxShown))
	if e.Alloc == "" {
		row(&out, "alloc", "none in the record or its path")
	} else {
		row(&out, "alloc", safe.part(e.Alloc)+", from "+e.AllocFrom)
	}
	row(&out, "task", safe.part(e.Task))
	row(&out, "job", safe.part(e.Job))
	row(&out, "node", safe.part(e.Node))

	if x.Rule != nil {
		for _, use := range usesOf(x.Rule) {
			if m := matchOf(use, matches); m != nil {
				row(&out, "matches", nameOf(use)+captured(*m, safe)+checklist(use.Condition.Clauses(e)))
			} else {
				row(&out, "misses", nameOf(use)+checklist(use.Condition.Clauses(e)))
			}
		}
		return out.String()
	}
	if specific := writeMatches(&out, matches, safe); !specific {
		x.writeNearMisses(&out, e, matches)
	}
	if claimed, _ := patterns.Claim(matches); troubled && !claimed {
		row(&out, "unknown", safe.text(string(novelty.AppendTemplate(nil, e))))
	}
	return out.String()
}

// writeMatches reports whether a rule other than a fallback takes the record as trouble.
func writeMatches(out *strings.Builder, matches []patterns.Match, safe censor) (specific bool) {
	others := map[patterns.Role][]string{}
	for _, m := range matches {
		for _, use := range m.Condition.Uses {
			if use.Role == patterns.RoleTrouble {
				row(out, "matches", nameOf(use)+captured(m, safe))
				specific = specific || !use.Rule.Fallback
			} else {
				others[use.Role] = append(others[use.Role], use.Rule.ID)
			}
		}
	}
	if claimed, _ := patterns.Claim(matches); !claimed {
		row(out, "matches", "no rule as trouble")
	}
	for role := patterns.RoleContext; role <= patterns.RoleGiven; role++ {
		const most = 4 // an agent's start excuses dozens
		ids := others[role]
		if len(ids) > most {
			ids = append(ids[:most], fmt.Sprintf("and %d more", len(ids)-most))
		}
		row(out, "as "+role.String(), strings.Join(ids, ", "))
	}
	return specific
}

func (x Explainer) writeNearMisses(out *strings.Builder, e *parse.Event, matches []patterns.Match) {
	type miss struct {
		text     string
		nearness int
	}
	var misses []miss
	for _, r := range x.Options.Rules.Rules() {
		for _, use := range r.Signals {
			if use.Role != patterns.RoleTrouble || matchOf(use, matches) != nil {
				continue
			}
			clauses := use.Condition.Clauses(e)
			if n := nearness(clauses, e); n >= minNearness {
				misses = append(misses, miss{nameOf(use) + checklist(clauses), n})
			}
		}
	}
	slices.SortStableFunc(misses, func(a, b miss) int { return b.nearness - a.nearness })
	for _, m := range misses[:min(len(misses), maxNearMisses)] {
		row(out, "near miss", m.text)
	}
}

// nearness is how much of the record's text the clauses that hold ask for, less for each further one that fails.
func nearness(clauses []patterns.Clause, e *parse.Event) int {
	found, failed := 0, 0
	for _, clause := range clauses {
		if !clause.Holds {
			failed++
			continue
		}
		longest := 0
		for rest := clause.Source; strings.Contains(rest, `"`); {
			rest = rest[strings.IndexByte(rest, '"'):]
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				break
			}
			if literal, _ := strconv.Unquote(quoted); len(literal) >= scan.MinLength && scan.ContainsFold(e.Text, scan.Lower(literal)) {
				longest = max(longest, len(literal))
			}
			rest = rest[len(quoted):]
		}
		found += longest
	}
	return found / max(failed, 1)
}

func nameOf(use *patterns.Use) string {
	switch r := use.Rule; {
	case use.Role > patterns.RoleContext:
		return r.ID + ", " + use.Role.String()
	case len(r.Signals) > 1:
		return r.ID + ", signal " + use.Name
	case r.Fallback:
		return r.ID + ", a fallback"
	}
	return use.Rule.ID
}

func captured(m patterns.Match, safe censor) string {
	var text strings.Builder
	for i, name := range m.Condition.Captures {
		fmt.Fprintf(&text, "\n  %s = %q", name, shorten(safe.part(m.Values[i]), maxClause))
	}
	return text.String()
}

func checklist(clauses []patterns.Clause) string {
	var text strings.Builder
	for _, clause := range clauses {
		verdict := "FAILS"
		if clause.Holds {
			verdict = "holds"
		}
		fmt.Fprintf(&text, "\n  %s  %s", verdict, shorten(clause.Source, maxClause))
	}
	return text.String()
}

func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}
