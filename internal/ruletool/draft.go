package ruletool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
	"github.com/allocwatch/allocwatch/internal/redact"
	"github.com/allocwatch/allocwatch/internal/ruletest"
)

type draft struct {
	ID         string      `yaml:"id"`
	Title      string      `yaml:"title"`
	Severity   string      `yaml:"severity"`
	Per        string      `yaml:"per"`
	When       string      `yaml:"when"`
	TaskOutput bool        `yaml:"task_output,omitempty"`
	Explains   []string    `yaml:"explains,flow,omitempty"`
	Cause      string      `yaml:"cause"`
	Fix        string      `yaml:"fix"`
	Tests      []draftTest `yaml:"tests"`

	rivals []string // the rules that match the record already
}

type draftTest struct {
	Fires bool   `yaml:"fires"`
	Log   string `yaml:"log"`
}

// LogOfAnomaly returns the first example of a report's nth anomaly, counted from 1.
func LogOfAnomaly(r *report.Report, n int) (Log, error) {
	if n < 1 || n > len(r.Anomalies) || len(r.Anomalies[n-1].Evidence) == 0 {
		return Log{}, fmt.Errorf("the report has no anomaly %d with an example; it lists %d", n, len(r.Anomalies))
	}
	example := r.Anomalies[n-1].Evidence[0]
	log := Log{Origin: bundle.OriginOf(example.Source), Text: []byte(example.Text)}
	// An allocation that the text does not name came from an envelope, so the task wrote the line.
	if log.Origin.Alloc == "" && !strings.Contains(example.Text, example.Alloc) {
		log.Origin.Alloc = example.Alloc
	}
	return log, nil
}

// Draft writes a rule, with tests that pass, for the first record that is unknown trouble, or else trouble, or else any.
// An empty ID is made up from the record's words. The draft is always redacted, since it is meant to be committed.
func Draft(ctx context.Context, o pipeline.Options, logs []Log, id string) (string, error) {
	parser, matcher := parse.NewParser(o.Parse), patterns.NewMatcher(o.Rules)
	var d draft
	var record string
	best := 0
	for _, log := range logs {
		log.each(parser, func(e *parse.Event) {
			const unknown = 3
			if best == unknown {
				return
			}
			rank, matches := 1, matcher.MatchAll(e)
			if _, troubled := parser.Troubled(e); troubled {
				rank = unknown
				if claimed, _ := patterns.Claim(matches); claimed {
					rank--
				}
			}
			if rank > best {
				best, d, record = rank, draftFor(e, matches), strings.Clone(redact.Text(report.Clean(redact.Text(e.Raw))))
			}
		})
	}
	if best == 0 {
		return "", errors.New("the input has no log record")
	}
	// The condition is taken from the record as its test will have it.
	Log{Text: []byte(record)}.each(parser, func(e *parse.Event) {
		if d.When == "" {
			d.word(e, record)
		}
	})
	if d.When == "" {
		return "", errors.New("the record has no fixed text that is long enough to know it by")
	}
	for n, stem := 2, d.ID; o.Rules.Rule(d.ID) != nil; n++ {
		d.ID = fmt.Sprintf("%s-%d", stem, n)
	}
	d.ID = cmp.Or(id, d.ID)
	return d.checked(ctx)
}

func draftFor(e *parse.Event, matches []patterns.Match) draft {
	d := draft{
		Severity: string(patterns.Warning), Per: string(patterns.PerNode), TaskOutput: e.Source == parse.SourceTask,
		Cause: "TODO say what is wrong, and why this line shows it.", Fix: "TODO say what to check and change, most likely first.",
	}
	if e.Alloc != "" || e.Type != "" || e.Source == parse.SourceAccess {
		d.Per = string(patterns.PerAlloc)
	}
	for _, m := range matches {
		for _, use := range m.Condition.Uses {
			if r := use.Rule; use.Role == patterns.RoleTrouble && !r.Fallback && !slices.Contains(d.rivals, r.ID) {
				if d.rivals = append(d.rivals, r.ID); r.Underlying { // it would take the draft's place
					d.Explains = append(d.Explains, r.ID)
				}
			}
		}
	}
	return d
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// word gives the draft its condition, names and tests.
func (d *draft) word(e *parse.Event, record string) {
	var texts, clauses []string
	if e.Source == parse.SourceAccess {
		texts, clauses = []string{"Envoy answers with"}, []string{`source == "access"`}
		for _, name := range [...]string{"response_flags", "response_code"} {
			if value := e.Field(name); value != "" && !strings.ContainsAny(value, "{}") {
				texts, clauses = append(texts, value), append(clauses, fmt.Sprintf("fields.%s == %q", name, value))
			}
		}
		d.Title = strings.Join(texts, " ")
	} else {
		if texts = phrasesOf(e); len(texts) == 0 {
			return
		}
		for _, text := range texts {
			clauses = append(clauses, fmt.Sprintf("has(%q)", text))
		}
		d.Title = strings.ToUpper(texts[0][:1]) + strings.Join(texts, ": ")[1:]
	}
	const maxIDWords = 6
	words := strings.Fields(notInID.ReplaceAllString(strings.ToLower(d.Title), " "))
	d.ID, d.When = strings.Join(words[:min(len(words), maxIDWords)], "-"), strings.Join(clauses, " && ")

	// The near miss is the same step with another cause.
	const other = "something else"
	last, miss := texts[len(texts)-1], ""
	if e.Source == parse.SourceAccess {
		miss = strings.ReplaceAll(record, last, "200")
	} else {
		miss = regexp.MustCompile("(?i)"+regexp.QuoteMeta(last)).ReplaceAllLiteralString(record, other)
	}
	if miss == record {
		miss = other
	}
	d.Tests = []draftTest{{true, record}, {false, miss}}
}

// checked returns the draft's text, once that has loaded and passed its tests.
func (d *draft) checked(ctx context.Context) (string, error) {
	var out strings.Builder
	out.WriteString("# A draft: narrow `when` to what only this failure has, and write the cause and the fix.\n")
	if len(d.rivals) > 0 {
		fmt.Fprintf(&out, "# The record already matches %s.\n", strings.Join(d.rivals, ", "))
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(d), encoder.Close()); err != nil {
		return "", fmt.Errorf("write the draft: %w", err)
	}
	library, err := patterns.Load([][]patterns.File{{{Name: "draft", Text: out.String()}}}, nil)
	if err != nil {
		return "", err
	}
	rule := library.Rules()[0]
	tests, err := rule.Tests()
	if err != nil {
		return "", err
	}
	for _, test := range tests {
		if problem, err := ruletest.Run(ctx, library, rule, test); err != nil {
			return "", err
		} else if problem != "" {
			return "", fmt.Errorf("no draft fits this record: `%s` was tried, and %s; `rules explain` shows how it is read", d.When, problem)
		}
	}
	return out.String(), nil
}
