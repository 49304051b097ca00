package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/baseline"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/parse/reshape"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// readBaseline returns nil if none was asked for. Paths are those of the analysis itself.
func (f *analyzeFlags) readBaseline(ctx context.Context, a *app, o pipeline.Options, paths []string) (*baseline.Baseline, error) {
	if len(f.baseline) == 0 {
		return nil, nil
	}
	if slices.Contains(f.baseline, "-") && (len(paths) == 0 || slices.Contains(paths, "-")) {
		return nil, errors.New("standard input cannot be both the baseline and the logs")
	}
	// A baseline is from another time.
	o.Since, o.Until = time.Time{}, time.Time{}
	known, reports := &baseline.Baseline{}, 0
	engine, err := a.analyze(ctx, o, logsAndReports(bundle.Walker{Limits: f.input.limits, Stdin: a.stdin}, f.baseline, func(r *report.Report) {
		known.Add(r)
		reports++
	}))
	if err != nil {
		return nil, err
	}
	known.AddLogs(engine)
	read := engine.Report()
	read.Stats.Files += reports
	return known, unreadInput(read)
}

// logsAndReports walks the logs at the paths, and hands over the JSON reports among them.
func logsAndReports(walker bundle.Walker, paths []string, take func(*report.Report)) pipeline.Walk {
	return pipeline.AsLines(func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error {
		walker.Skip, walker.Verbatim, walker.Unwanted = skip, reshape.IsBinary, skipReportsForPeople
		walker.Read = func(in ingest.Input) error {
			switch r, err := baseline.ReadReport(&in); {
			case err != nil:
				skip(ingest.Skip{Source: in.Origin.Name, Reason: err.Error(), Failed: true})
			case r != nil:
				take(r)
			default:
				return read(in)
			}
			return nil
		}
		return walker.Walk(ctx, paths...)
	})
}
