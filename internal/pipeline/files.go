package pipeline

import (
	"context"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/parse/reshape"
	"github.com/allocwatch/allocwatch/internal/parse/state"
)

// Files walks files, folders and archives. The walker gives the limits and standard input.
func Files(walker bundle.Walker, paths ...string) Walk {
	return AsLines(func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error {
		walker.Read, walker.Skip, walker.Verbatim = read, skip, reshape.IsBinary
		return walker.Walk(ctx, paths...)
	})
}

// AsLines turns what is not a log of lines, such as API state or a CSV export, into one.
func AsLines(walk Walk) Walk {
	return func(ctx context.Context, read func(ingest.Input) error, skip func(ingest.Skip)) error {
		translator := state.NewTranslator()
		return walk(ctx, func(in ingest.Input) error {
			in, isState := translator.Lines(in)
			shape := state.Format
			if !isState {
				in, shape = reshape.Lines(in)
			}
			in.Origin.Shape = shape
			err := read(in)
			if err == nil || ctx.Err() != nil {
				return err
			}
			// All that could be read of this log has been, and the others are still to come.
			skip(ingest.Skip{Source: in.Origin.Name, Reason: err.Error(), Failed: true})
			return nil
		}, skip)
	}
}

// Inputs walks logs that are at hand.
func Inputs(inputs ...ingest.Input) Walk {
	return func(_ context.Context, read func(ingest.Input) error, _ func(ingest.Skip)) error {
		for _, in := range inputs {
			if err := read(in); err != nil {
				return err
			}
		}
		return nil
	}
}
