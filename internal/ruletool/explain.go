package ruletool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// fewLines is the size of input of which every record is wanted.
const fewLines = 10

// Explainer says how records are parsed, and what the rules make of them.
type Explainer struct {
	Options pipeline.Options
	// Rule, if set, is the only rule of interest.
	Rule *patterns.Rule
	// All shows healthy records and repeats too.
	All bool
	// Limit is the most records to show.
	Limit int
}

// A kind is the records with one template and the same matches. Its first is shown.
type kind struct {
	text    string
	repeats int
}

// Explain returns text for a person, redacted unless the options say otherwise.
func (x Explainer) Explain(ctx context.Context, logs []Log) (string, error) {
	engine, err := pipeline.Analyze(ctx, x.Options, walkOf(logs))
	if err != nil {
		return "", err
	}
	few := engine.Report().Stats.Lines <= fewLines
	parser, matcher := parse.NewParser(x.Options.Parse), patterns.NewMatcher(x.Options.Rules)
	var shown []*kind
	kinds, matched := map[string]*kind{}, map[*patterns.Rule]bool{}
	var records, idle, over int
	for _, log := range logs {
		log.each(parser, func(e *parse.Event) {
			if ctx.Err() != nil {
				return
			}
			records++
			matches := matcher.MatchAll(e)
			_, troubled := parser.Troubled(e)
			key := string(novelty.AppendTemplate([]byte(e.Level), e))
			for _, m := range matches {
				key += " " + m.Condition.Key
				for _, use := range m.Condition.Uses {
					matched[use.Rule] = matched[use.Rule] || use.Role == patterns.RoleTrouble
				}
			}
			switch {
			case kinds[key] != nil && !x.All && !few:
				kinds[key].repeats++
			case !x.All && !few && !x.matters(e, matches, troubled):
				idle++
			case len(shown) >= x.Limit:
				over++
			default:
				kinds[key] = &kind{text: x.describe(log.Origin.Name, e, matches, troubled)}
				shown = append(shown, kinds[key])
			}
		})
	}
	if records == 0 {
		return "", cmp.Or(ctx.Err(), errors.New("the input has no log record"))
	}
	var out strings.Builder
	for _, k := range shown {
		if out.WriteString(k.text); k.repeats > 0 {
			row(&out, "repeats", fmt.Sprintf("%d more like it", k.repeats))
		}
		out.WriteString("\n")
	}
	if idle > 0 {
		fmt.Fprintf(&out, "Records of no interest: %d of %d. --all shows them.\n\n", idle, records)
	}
	if over > 0 {
		fmt.Fprintf(&out, "Records past --limit: %d.\n\n", over)
	}
	x.writeOutcome(&out, engine, matched)
	return out.String(), ctx.Err()
}

func (x Explainer) matters(e *parse.Event, matches []patterns.Match, troubled bool) bool {
	if x.Rule == nil {
		claimed, _ := patterns.Claim(matches)
		return troubled || claimed
	}
	return slices.ContainsFunc(usesOf(x.Rule), func(use *patterns.Use) bool {
		return matchOf(use, matches) != nil || use.Role == patterns.RoleTrouble && nearness(use.Condition.Clauses(e), e) > 0
	})
}

func usesOf(r *patterns.Rule) []*patterns.Use {
	return slices.Concat(r.Signals, r.Clear, r.Unless, r.Given)
}

func matchOf(use *patterns.Use, matches []patterns.Match) *patterns.Match {
	if i := slices.IndexFunc(matches, func(m patterns.Match) bool { return m.Condition == use.Condition }); i >= 0 {
		return &matches[i]
	}
	return nil
}

// row writes a labelled value, unless it is empty. Further lines are indented, so that none passes for a row.
func row(out *strings.Builder, label, value string) {
	const indent = "\n              "
	if value != "" {
		fmt.Fprintf(out, "  %-10s  %s\n", label, strings.ReplaceAll(value, "\n", indent))
	}
}
