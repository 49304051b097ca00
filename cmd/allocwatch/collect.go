package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/textfile"
)

type collectFlags struct {
	gather   gatherFlags
	output   string
	noRedact bool
}

func newCollectCommand(a *app) *cobra.Command {
	var f collectFlags
	cmd := &cobra.Command{
		Use:   "collect [JOB|ALLOC]",
		Short: "Save what 'why' reads as a redacted bundle, for 'analyze' or for a colleague",
		Long: `Save the evidence on a job or an allocation, or on all that is unhealthy, as a gzipped tar archive.
It has the task logs that nomad operator debug lacks, and no job specification. It only reads.`,
		Example: `  allocwatch collect checkout -o checkout.tar.gz
  allocwatch analyze checkout.tar.gz`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), a, args) },
	}
	f.gather.register(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write the bundle to this `file`, or - for standard output (default allocwatch-TIME.tar.gz)")
	cmd.Flags().BoolVar(&f.noRedact, "no-redact", false, "keep tokens, keys and passwords as the logs have them")
	return cmd
}

func (f *collectFlags) run(ctx context.Context, a *app, args []string) error {
	if _, isTerminal := terminalWidth(a.stdout); isTerminal && f.output == "-" {
		return errors.New("--output -: a bundle is not text; send it to a file or a pipe")
	}
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return fmt.Errorf("--output %w", textfile.Explain(f.output, err))
	}
	evidence, err := f.gather.gather(ctx, args)
	if err != nil {
		return err
	}
	folder, clean := "allocwatch-"+evidence.Time.Format("2006-01-02-150405Z"), cleaner(f.noRedact)
	var bundle bytes.Buffer
	if err := evidence.WriteBundle(&bundle, folder, clean); err != nil {
		return err
	}
	for _, gap := range evidence.Gaps {
		fmt.Fprintln(a.stderr, report.Clean(clean("Could not be had: "+gap.Source+": "+gap.Reason)))
	}
	if f.output == "-" {
		_, err := bundle.WriteTo(a.stdout)
		return err
	}
	name := cmp.Or(f.output, folder+".tar.gz")
	if err := os.WriteFile(name, bundle.Bytes(), 0o600); err != nil {
		return fmt.Errorf("write the bundle: %w", textfile.Explain(name, err))
	}
	a.printf("%s\n", name)
	return nil
}
