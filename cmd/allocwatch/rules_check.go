package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/ruletest"
)

func newRulesTestCommand(a *app) *cobra.Command {
	var f engineFlags
	cmd := &cobra.Command{
		Use:   "test [ID...]",
		Short: "Run the tests that rules carry",
		Long: `Run each rule's own tests through the whole engine. An ID can be a pattern, or an area such as tls.
With no ID, test the rules of --rules, or else all. The exit code is 1 if a test fails.`,
		Example: `  allocwatch rules test --rules ./my-rules
  allocwatch rules test 'connect-*'`,
		ValidArgsFunction: f.completeRules,
		RunE: func(cmd *cobra.Command, ids []string) error {
			o, rules, err := f.selectRules(ids)
			if err != nil {
				return err
			}
			return a.testRules(cmd.Context(), o.Rules, rules)
		},
	}
	f.registerRules(cmd)
	return cmd
}

func (a *app) testRules(ctx context.Context, library *patterns.Library, rules []*patterns.Rule) error {
	passed, failed := 0, 0
	for _, r := range rules {
		tests, err := r.Tests()
		if err != nil {
			return err
		}
		for _, t := range tests {
			problem, err := ruletest.Run(ctx, library, r, t)
			switch {
			case err != nil:
				return err
			case problem == "":
				passed++
			default:
				failed++
				a.printf("%s:%d: %s: %s: %s\n", r.File, t.Line, r.ID, cmp.Or(t.Name, "test"), problem)
			}
		}
	}
	a.printf("Rules: %d. Tests passed: %d. Tests failed: %d.\n", len(rules), passed, failed)
	if failed > 0 {
		return errFindings
	}
	return nil
}

func newRulesLintCommand(a *app) *cobra.Command {
	var f engineFlags
	cmd := &cobra.Command{
		Use:     "lint",
		Short:   "Find rules that load, but are slow, untested or badly linked",
		Example: "  allocwatch rules lint --rules ./my-rules",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			o, err := f.options()
			if err != nil {
				return err
			}
			problems := o.Rules.Lint()
			for _, problem := range problems {
				a.printf("%v\n", problem)
			}
			a.printf("Rules: %d. Problems: %d.\n", len(o.Rules.Rules()), len(problems))
			if len(problems) > 0 {
				return errFindings
			}
			return nil
		},
	}
	f.registerRules(cmd)
	return cmd
}
