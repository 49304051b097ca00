package main

import (
	"bytes"
	"context"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

type whyFlags struct {
	gather gatherFlags
	engine engineFlags
	output outputFlags
}

func newWhyCommand(a *app) *cobra.Command {
	var f whyFlags
	cmd := &cobra.Command{
		Use:   "why [JOB|ALLOC]",
		Short: "Ask a live cluster why a job or an allocation is not running",
		Long: `Gather a job's evaluations, deployments, allocations, task logs, failing checks and nodes from Nomad,
and say what broke, why, and what to do. With no argument, cover all that is unhealthy. It only reads.

It takes the variables and ID prefixes of the nomad command, and the CONSUL_* variables for Consul's checks.
The exit code is 0 if nothing reaches --fail-on, 1 if something does, and 2 on an error.`,
		Example: `  allocwatch why checkout
  allocwatch why 5f3c9a1e
  allocwatch why --namespace shop -o incident.md`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), a, args) },
	}
	f.gather.register(cmd)
	f.engine.register(cmd)
	f.output.register(cmd)
	return cmd
}

func (f *whyFlags) run(ctx context.Context, a *app, args []string) error {
	if err := f.output.check(); err != nil {
		return err
	}
	o, err := f.engine.options()
	if err != nil {
		return err
	}
	evidence, err := f.gather.gather(ctx, args)
	if err != nil {
		return err
	}
	inputs := make([]ingest.Input, len(evidence.Files))
	for i, file := range evidence.Files {
		inputs[i] = ingest.Input{Origin: file.Origin, Reader: bytes.NewReader(file.Data)}
	}
	o.Context = f.output.context()
	engine, err := a.analyze(ctx, o, pipeline.AsLines(pipeline.Inputs(inputs...)))
	if err != nil {
		return err
	}
	r := engine.Report()
	applyStatus(r, evidence.Status, "", cleaner(o.NoRedact))
	return f.output.emit(a, r)
}
