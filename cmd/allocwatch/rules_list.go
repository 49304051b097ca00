package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/ruletool"
)

type listedRule struct {
	ID       string            `json:"id"`
	Title    string            `json:"title"`
	Severity patterns.Severity `json:"severity"`
	Area     string            `json:"area"`
	Per      patterns.Scope    `json:"per"`
	Explains []string          `json:"explains"`
	File     string            `json:"file"`
}

func newRulesListCommand(a *app) *cobra.Command {
	var f engineFlags
	var format string
	cmd := &cobra.Command{
		Use:   "list [ID...]",
		Short: "List the rules",
		Long:  "List the rules in force, after --rules and the config's tuning. An ID can be a pattern, or an area such as tls.",
		Example: `  allocwatch rules list tls 'connect-*'
  allocwatch rules list --format json`,
		ValidArgsFunction: f.completeRules,
		RunE: func(_ *cobra.Command, ids []string) error {
			if format != "text" && format != "json" {
				return fmt.Errorf("--format %q: use text or json", format)
			}
			if len(ids) == 0 {
				ids = []string{"*"}
			}
			_, rules, err := f.selectRules(ids)
			if err != nil {
				return err
			}
			listed := make([]listedRule, len(rules))
			for i, r := range rules {
				listed[i] = listedRule{r.ID, report.Clean(ruletool.Title(r)), r.Severity, ruletool.Area(r), r.Per, append([]string{}, r.Explains...), r.File}
			}
			return a.listRules(listed, format)
		},
	}
	f.registerRules(cmd)
	cmd.Flags().StringVar(&format, "format", "text", "`format` of the list: text or json")
	completeWith(cmd, "format", "text", "json")
	return cmd
}

func (a *app) listRules(rules []listedRule, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(rules)
	}
	rules = append([]listedRule{{ID: "ID", Severity: "SEVERITY", Area: "AREA", Title: "TITLE"}}, rules...)
	idWidth, areaWidth := 0, 0
	for _, r := range rules {
		idWidth, areaWidth = max(idWidth, len(r.ID)), max(areaWidth, len(r.Area))
	}
	for _, r := range rules {
		a.printf("%-*s  %-8s  %-*s  %s\n", idWidth, r.ID, r.Severity, areaWidth, r.Area, r.Title)
	}
	return nil
}

func newRulesShowCommand(a *app) *cobra.Command {
	var f engineFlags
	cmd := &cobra.Command{
		Use:   "show ID...",
		Short: "Print a rule as it was written",
		Long:  "Print rules as YAML, with their tests. To change a built-in rule, save it in a folder of --rules and edit it there.",
		Example: `  allocwatch rules show connect-envoy-plaintext-to-tls
  allocwatch rules show 'connect-*' > my-rules/connect.yaml`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: f.completeRules,
		RunE: func(_ *cobra.Command, ids []string) error {
			o, rules, err := f.selectRules(ids)
			if err != nil {
				return err
			}
			for i, r := range rules {
				if i > 0 {
					a.printf("---\n")
				}
				a.printf("# %q, line %d\n", r.File, r.Line)
				if causes := directCauses(o.Rules, r); len(causes) > 0 {
					a.printf("# Explained by: %s\n", strings.Join(causes, ", "))
				}
				a.printf("%s\n", strings.Trim(r.YAML, "\n"))
			}
			return nil
		},
	}
	f.registerRules(cmd)
	return cmd
}

func directCauses(library *patterns.Library, symptom *patterns.Rule) (ids []string) {
	for _, r := range library.Rules() {
		if r != symptom && fitsAny(r.Explains, symptom.ID) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

func newRulesSchemaCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a rule, for editors",
		Long: `Print the JSON Schema of one document of a rule file. With the YAML language server, start the file with

  # yaml-language-server: $schema=rule.schema.json`,
		Example: "  allocwatch rules schema > rule.schema.json",
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { a.printf("%s", ruletool.Schema) },
	}
}
