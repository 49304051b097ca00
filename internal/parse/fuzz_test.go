package parse

import (
	"bytes"
	"slices"
	"testing"
)

// FuzzParse runs every format, envelope and way of framing, with and without the filter.
func FuzzParse(f *testing.F) {
	for _, s := range slices.Concat(hclogSamples, envoySamples, systemSamples, pasteSamples, envelopeSamples) {
		f.Add([]byte(withIDs(s.log)))
	}
	f.Add([]byte("$ nomad alloc logs -task cart 3d6f81c2\nID = 3d6f81c2\nTask \"cart\" is \"dead\"\nNomad v1.8.2\n"))
	filter := NewFilter(Options{Fields: FieldMap{Message: "event.text", Time: "at"}, MaxRecordLines: 20}, []string{"no servers", "is full"})
	f.Fuzz(func(t *testing.T, data []byte) {
		block := Block{Data: bytes.Clone(data), FirstLine: 1, Clock: filter.Calibrate(data)}
		lines, last := int64(bytes.Count(data, []byte("\n")))+1, int64(0)
		visit := func(e *Event) {
			if e.Line < 1 || e.Line > lines || e.Alloc != "" && !IsAllocID(e.Alloc) || e.Level != "" && LevelRank(e.Level) == 0 {
				t.Errorf("impossible event %+v", e)
			}
			filter.Troubled(e)
			filter.TimeBefore(e)
			FactOf(e)
		}
		filter.Each(block, func(e *Event) {
			if visit(e); e.Line <= last {
				t.Errorf("line %d comes after line %d", e.Line, last)
			}
			last = e.Line
		})
		filter.Select(block, func(e *Event, _ []int32) { visit(e) })
		filter.Survey(10)
		if cut := filter.WholeRecords(block.Data); cut > 0 && data[cut-1] != '\n' {
			t.Errorf("cut inside a line, at %d", cut)
		}
		if !bytes.Equal(block.Data, data) {
			t.Error("the block was written to")
		}
	})
}
