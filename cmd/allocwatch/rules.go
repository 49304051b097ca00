package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
	"github.com/allocwatch/allocwatch/internal/ruletool"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

func newRulesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "rules", Short: "List, write and test rules",
		Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newRulesListCommand(a),
		newRulesShowCommand(a),
		newRulesExplainCommand(a),
		newRulesNewCommand(a),
		newRulesTestCommand(a),
		newRulesLintCommand(a),
		newRulesSchemaCommand(a),
	)
	return cmd
}

// selectRules returns the rules that fit any of the IDs, patterns or areas. With none it returns the user's own, or else all.
func (f *engineFlags) selectRules(wanted []string) (pipeline.Options, []*patterns.Rule, error) {
	o, err := f.options()
	if err != nil {
		return o, nil, err
	}
	all := o.Rules.Rules()
	fits := func(r *patterns.Rule, names ...string) bool {
		return fitsAny(names, r.ID) || slices.Contains(names, ruletool.Area(r))
	}
	for _, name := range wanted {
		if !slices.ContainsFunc(all, func(r *patterns.Rule) bool { return fits(r, name) }) {
			return o, nil, unknownRule(o.Rules, name)
		}
	}
	selected := slices.DeleteFunc(slices.Clone(all), func(r *patterns.Rule) bool {
		if len(wanted) == 0 {
			return strings.HasPrefix(r.File, pipeline.BuiltIn)
		}
		return !fits(r, wanted...)
	})
	if len(selected) == 0 {
		return o, all, nil
	}
	return o, selected, nil
}

func fitsAny(globs []string, id string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		fits, _ := path.Match(glob, id)
		return fits
	})
}

func unknownRule(library *patterns.Library, id string) error {
	var ids []string
	for _, r := range library.Rules() {
		ids = append(ids, r.ID)
	}
	return fmt.Errorf("no rule in force has the ID %q%s", id, cmp.Or(suggest.Hint(id, ids), "; see 'allocwatch rules list'"))
}

// completeRules offers the shell the IDs of the rules, each with its title.
func (f *engineFlags) completeRules(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	o, err := f.options()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var ids []cobra.Completion
	for _, r := range o.Rules.Rules() {
		if strings.HasPrefix(r.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(r.ID, report.Clean(ruletool.Title(r))))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
