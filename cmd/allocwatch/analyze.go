package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// fileReportFlags are the flags of the commands that read files and end with a report.
type fileReportFlags struct {
	engine engineFlags
	input  inputFlags
	output outputFlags
}

func (f *fileReportFlags) register(cmd *cobra.Command) {
	f.engine.register(cmd)
	f.input.register(cmd)
	f.output.register(cmd)
}

// prepare finds every mistake in the flags before the first log is read.
func (f *fileReportFlags) prepare(a *app, paths []string) (o pipeline.Options, walk pipeline.Walk, err error) {
	if err := f.output.check(); err != nil {
		return o, nil, err
	}
	if err := checkNotInput(f.output.output, paths); err != nil {
		return o, nil, err
	}
	if walk, err = f.input.walk(a, paths); err != nil {
		return o, nil, err
	}
	if o, err = f.engine.options(); err != nil {
		return o, nil, err
	}
	err = f.input.apply(&o)
	return o, walk, err
}

type analyzeFlags struct {
	fileReportFlags
	only     pipeline.Only
	baseline []string
}

func newAnalyzeCommand(a *app) *cobra.Command {
	var f analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze PATH...",
		Aliases: []string{"analyse"},
		Short:   "Diagnose logs: files, folders, archives, debug bundles, or - for standard input",
		Long: `Read logs and say what broke, for which allocation, why, and what to do.

The exit code is 0 if nothing reaches --fail-on, 1 if something does, and 2 on an error.`,
		Example: `  allocwatch analyze nomad-debug.tar.gz
  allocwatch analyze /var/log/journal /opt/nomad/data/alloc --since 2h
  journalctl -u nomad -u consul | allocwatch analyze -
  allocwatch analyze logs/ --job checkout -o report.html
  allocwatch analyze today.log --baseline last-week.log --format json`,
		RunE: func(cmd *cobra.Command, paths []string) error { return f.run(cmd.Context(), a, paths) },
	}
	f.register(cmd)
	cmd.Flags().StringSliceVar(&f.only.Allocs, "alloc", nil, "report only on the allocation with this `ID` or prefix, and its causes")
	cmd.Flags().StringSliceVar(&f.only.Jobs, "job", nil, "report only on this `job`")
	cmd.Flags().StringSliceVar(&f.only.Nodes, "node", nil, "report only on this `node`, by name or ID")
	cmd.Flags().StringArrayVar(&f.baseline, "baseline", nil, "`path` of healthy logs or an earlier JSON report: show only what is new; repeatable")
	return cmd
}

func (f *analyzeFlags) run(ctx context.Context, a *app, paths []string) error {
	o, walk, err := f.prepare(a, paths)
	if err != nil {
		return err
	}
	known, err := f.readBaseline(ctx, a, o, paths)
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	for i, id := range f.only.Allocs {
		f.only.Allocs[i] = strings.ToLower(strings.TrimSpace(id))
	}
	o.Only, o.Context, o.Baseline = f.only, f.output.context(), &novelty.Baseline{}
	var bundles collected
	engine, err := a.analyze(ctx, o, bundles.intercept(walk))
	if err != nil {
		return err
	}
	r := bundles.applyTo(known.News(engine, o), o.NoRedact)
	noteEmptyRange(r, o)
	return f.output.emit(a, r)
}

// analyze shows progress if someone is watching. It returns on an interrupt even while a read is stuck on a pipe.
func (a *app) analyze(ctx context.Context, o pipeline.Options, walk pipeline.Walk) (*pipeline.Engine, error) {
	p := newProgress(a.stderr)
	if _, isTerminal := terminalWidth(a.stderr); isTerminal {
		o.Progress = p.add
	}
	var engine *pipeline.Engine
	done := make(chan error, 1)
	go func() {
		var err error
		engine, err = pipeline.Analyze(ctx, o, walk)
		p.erase()
		done <- err
	}()
	select {
	case err := <-done:
		return engine, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
