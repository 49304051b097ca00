package pipeline

import (
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

// Batch is all that matters in one block. It does not point into the block, and survives JSON.
type Batch struct {
	Origin ingest.Origin `json:"origin"`
	Lines  int64         `json:"lines,omitempty"`
	Bytes  int64         `json:"bytes,omitempty"`
	// First and Last are the times at the block's ends, in nanoseconds since 1970, or 0.
	First int64 `json:"first,omitempty"`
	Last  int64 `json:"last,omitempty"`
	// Zoneless is set if those times stated no zone.
	Zoneless bool `json:"zoneless,omitempty"`
	// Format, Program and Host are those of a typical line, and Level is the lowest in a sample.
	Format  string `json:"format,omitempty"`
	Program string `json:"program,omitempty"`
	Host    string `json:"host,omitempty"`
	Level   string `json:"level,omitempty"`

	Signals []patterns.Signal `json:"signals,omitempty"`
	Facts   []parse.Fact      `json:"facts,omitempty"`
	// Templates count the troubled records that no rule can claim.
	Templates []*novelty.Sample `json:"templates,omitempty"`
	Activity  []Tick            `json:"activity,omitempty"`
	// Dropped counts the lines that an agent says it left out of this log.
	Dropped int64 `json:"dropped,omitempty"`
	// CutRecords counts the records that mattered and went on past the limit on their lines.
	CutRecords int64 `json:"cut_records,omitempty"`

	texts []byte // of the signals
}

// emptied returns a batch that reuses this one's memory.
func (b *Batch) emptied() *Batch {
	*b = Batch{Signals: b.Signals[:0], Facts: b.Facts[:0], Activity: b.Activity[:0], texts: b.texts[:0]}
	return b
}

// Tick counts the warnings and errors of one second.
type Tick struct {
	Second   int64 `json:"second"`
	Warnings int64 `json:"warnings,omitempty"`
	Errors   int64 `json:"errors,omitempty"`
}

// shift adds to every line number, for a block that was matched before its place in the log was known.
// Where the numbers of the block's lines are given, it takes those.
func (b *Batch) shift(lines int64, numbers []int64) {
	move := func(line *int64) {
		if *line >= 1 && *line <= int64(len(numbers)) {
			*line = numbers[*line-1]
		} else {
			*line += lines
		}
	}
	for i := range b.Signals {
		move(&b.Signals[i].Line)
	}
	for i := range b.Facts {
		move(&b.Facts[i].Line)
	}
	for _, sample := range b.Templates {
		for i := range sample.Evidence {
			move(&sample.Evidence[i].Line)
		}
	}
}

func (b *Batch) tick(at int64, level string) {
	if at == 0 || level == "" {
		return
	}
	if n := len(b.Activity); n == 0 || b.Activity[n-1].Second != at/1e9 {
		b.Activity = append(b.Activity, Tick{Second: at / 1e9})
	}
	if t := &b.Activity[len(b.Activity)-1]; level == parse.LevelError {
		t.Errors++
	} else {
		t.Warnings++
	}
}
