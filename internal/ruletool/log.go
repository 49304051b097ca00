package ruletool

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const (
	// maxInput bounds the time too, since every condition is tried on every record.
	maxInput = 32 << 20
	maxPaste = 64 << 10
)

// Log is one input, held in memory because the tools read it more than once.
type Log struct {
	Origin ingest.Origin
	Text   []byte
	// numbers are those of its lines, if they stood elsewhere in the file.
	numbers []int64
}

// Read takes in all that a walk delivers. Input that cannot be read is an error.
func Read(ctx context.Context, walk pipeline.Walk) ([]Log, error) {
	var logs []Log
	var skipped *ingest.Skip
	room := int64(maxInput)
	err := walk(ctx, func(in ingest.Input) error {
		text, err := io.ReadAll(io.LimitReader(in.Reader, room+1))
		if room -= int64(len(text)); room < 0 {
			return fmt.Errorf("the input is over the limit of %d MiB; cut it down with grep or tail", maxInput>>20)
		}
		log := Log{Origin: in.Origin, Text: text}
		if reshaped, ok := in.Reader.(ingest.Renumbered); ok {
			log.numbers = reshaped.LineNumbers(bytes.Count(text, []byte("\n")))
		}
		logs = append(logs, log)
		return err
	}, func(s ingest.Skip) {
		if skipped == nil || s.Failed && !skipped.Failed {
			skipped = &s
		}
	})
	if err == nil && skipped != nil && (skipped.Failed || len(logs) == 0) {
		err = fmt.Errorf("%s: %s", skipped.Source, skipped.Reason)
	}
	return logs, err
}

// each visits the records as an analysis frames them.
func (l Log) each(parser *parse.Parser, visit func(*parse.Event)) {
	text, numbers := l.Text, l.numbers
	if numbers == nil && len(text) <= maxPaste && l.Origin.Stream == "" {
		if mended, was := parser.Rejoin(text); mended != nil {
			text, numbers = mended, was
		}
	}
	parser.Each(parse.Block{Origin: l.Origin, Data: text, FirstLine: 1, Clock: parser.Calibrate(text)}, func(e *parse.Event) {
		if e.Line <= int64(len(numbers)) {
			e.Line = numbers[e.Line-1]
		}
		visit(e)
	})
}

func walkOf(logs []Log) pipeline.Walk {
	inputs := make([]ingest.Input, len(logs))
	for i, l := range logs {
		inputs[i] = ingest.Input{Origin: l.Origin, Reader: bytes.NewReader(l.Text)}
	}
	return pipeline.Inputs(inputs...)
}
