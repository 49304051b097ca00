package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
	"github.com/allocwatch/allocwatch/internal/ruletest"
	"github.com/allocwatch/allocwatch/internal/ruletool"
)

func newRulesExplainCommand(a *app) *cobra.Command {
	var f engineFlags
	var x ruletool.Explainer
	var id string
	cmd := &cobra.Command{
		Use:   "explain LINE|PATH|-...",
		Short: "Show how lines are parsed, and why a rule does or does not fire",
		Long: `Show each record's format, fields and allocation, the rules that it matches, and the clause that fails in a
near miss. Then show each rule's counts against its need. Of a longer input, only the first of each kind of
troubled record is shown. A line given as an argument can start with a time such as +45s, as in a test.`,
		Example: `  allocwatch rules explain '[ERROR] client.rpc: error performing RPC to server: error="No cluster leader"'
  allocwatch rules explain nomad.log --rules ./my-rules --rule registry-quota-spent`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if x.Options, err = f.options(); err != nil {
				return err
			}
			if x.Rule = x.Options.Rules.Rule(id); id != "" && x.Rule == nil {
				return unknownRule(x.Options.Rules, id)
			}
			logs, reports, err := a.readSample(cmd.Context(), args)
			if err != nil {
				return err
			}
			if len(logs) == 0 && len(reports) > 0 {
				return errors.New("this is a JSON report; give the logs that it was made from")
			}
			text, err := x.Explain(cmd.Context(), logs)
			a.printf("%s", text)
			return err
		},
	}
	f.register(cmd)
	x.Limit = 20
	cmd.Flags().StringVar(&id, "rule", "", "show every clause of the rule with this `ID`, and no other rule")
	cmd.Flags().BoolVar(&x.All, "all", false, "show healthy records and repeats too")
	cmd.Flags().Var(limit{&x.Limit, 1 << 20}, "limit", "most records to show")
	_ = cmd.RegisterFlagCompletionFunc("rule", f.completeRules)
	return cmd
}

func newRulesNewCommand(a *app) *cobra.Command {
	var f engineFlags
	var id string
	var anomaly int
	cmd := &cobra.Command{
		Use:   "new LINE|PATH|-",
		Short: "Draft a rule, with its tests, from a line or an anomaly",
		Long: `Print a draft rule for a line, for a log's first troubled record that no rule knows, or for an anomaly of a
JSON report. The draft passes its tests, and its secrets are redacted. The cause and the fix are yours to write.`,
		Example: `  allocwatch rules new '[ERROR] client: pull failed: error="monthly quota used up"' > my-rules/quota.yaml
  allocwatch analyze logs/ --format json | allocwatch rules new - --anomaly 2`,
		RunE: func(cmd *cobra.Command, args []string) error {
			o, err := f.options()
			if err != nil {
				return err
			}
			logs, reports, err := a.readSample(cmd.Context(), args)
			if err != nil {
				return err
			}
			if len(reports) > 0 {
				log, err := ruletool.LogOfAnomaly(reports[0], anomaly)
				if err != nil {
					return err
				}
				logs = []ruletool.Log{log}
			} else if cmd.Flags().Changed("anomaly") {
				return errors.New("--anomaly needs a report from `analyze --format json`")
			}
			draft, err := ruletool.Draft(cmd.Context(), o, logs, id)
			a.printf("%s", draft)
			return err
		},
	}
	f.registerRules(cmd)
	cmd.Flags().StringVar(&id, "id", "", "the rule's `ID` (default made from the line)")
	cmd.Flags().IntVar(&anomaly, "anomaly", 1, "`number` of the anomaly in a JSON report")
	return cmd
}

// readSample reads arguments that are all lines of a log, or else all paths.
func (a *app) readSample(ctx context.Context, args []string) (logs []ruletool.Log, reports []*report.Report, err error) {
	if len(args) == 0 {
		if _, isTerminal := terminalWidth(a.stdin); isTerminal {
			return nil, nil, errors.New("give a log line in quotes, a file, or - for standard input")
		}
		args = []string{"-"}
	}
	if !slices.ContainsFunc(args, isPath) {
		lines := patterns.Test{Files: []patterns.TestFile{{Name: "argument", Text: strings.Join(args, "\n") + "\n"}}}
		logs, err = ruletool.Read(ctx, pipeline.AsLines(pipeline.Inputs(ruletest.Inputs(lines)...)))
		return logs, nil, err
	}
	for _, arg := range args {
		if _, err := os.Lstat(arg); err != nil && arg != "-" && len(args) > 1 {
			// The word is not shown, since it may be a secret of a line that lacks its quotes.
			return nil, nil, fmt.Errorf("argument %d is no file; give only files, or only lines, each in quotes", slices.Index(args, arg)+1)
		}
	}
	logs, err = ruletool.Read(ctx, logsAndReports(bundle.Walker{Stdin: a.stdin}, args, func(r *report.Report) { reports = append(reports, r) }))
	return logs, reports, err
}

// isPath takes a single word for a path even if nothing is there, so that a slip of the hand is an error.
func isPath(arg string) bool {
	_, err := os.Lstat(arg)
	return err == nil || !strings.ContainsAny(arg, " \t\n{")
}
