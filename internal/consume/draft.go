package consume

import (
	"cmp"
	"slices"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// A draft gathers matched blocks until they are sent. It has no signal from before From, and all up to To.
type draft struct {
	wire.Digest
	signals     [][]patterns.Signal
	facts       [][]parse.Fact
	templates   novelty.Set
	activity    map[int64]pipeline.Tick
	firstOffset int64 // of the message that FirstStamp is from
	size        int   // roughly, in bytes
	urgent      bool
}

func newDraft(p kafka.Partition, from int64) *draft {
	d := &draft{templates: novelty.Set{Evict: true}, activity: map[int64]pipeline.Tick{}, firstOffset: -1}
	d.Topic, d.Partition, d.From, d.To = p.Topic, p.ID, from, from
	d.Batch.Origin = ingest.Origin{Name: p.String(), Series: p.Topic}
	return d
}

func (d *draft) add(block matched) {
	const overhead = 400
	if first := block.spans[0]; d.firstOffset < 0 || first.offset < d.firstOffset {
		d.firstOffset, d.FirstStamp = first.offset, first.stamp
	}
	for _, s := range block.spans {
		d.MaxStamp = max(d.MaxStamp, s.stamp)
	}
	b := &d.Batch
	b.Lines, b.Bytes, b.Dropped, b.CutRecords = b.Lines+block.Lines, b.Bytes+block.Bytes, b.Dropped+block.Dropped, b.CutRecords+block.CutRecords
	b.First, b.Last = min(cmp.Or(b.First, block.First), cmp.Or(block.First, b.First)), max(b.Last, block.Last)
	b.Format, b.Program = cmp.Or(b.Format, block.Format), cmp.Or(b.Program, block.Program)
	d.signals, d.facts = append(d.signals, block.Signals), append(d.facts, block.Facts)
	for i := range block.Signals {
		d.size += overhead + len(block.Signals[i].Text)
		d.urgent = d.urgent || mayAlert(&block.Signals[i])
		b.Last = max(b.Last, block.Signals[i].Time) // among many writers the last line need not be the latest
	}
	for i := range block.Facts {
		d.size += overhead + len(block.Facts[i].Value)
	}
	for _, sample := range block.Templates {
		d.templates.Add(sample)
		d.size += overhead + len(sample.Template)
	}
	for _, tick := range block.Activity {
		sum := d.activity[tick.Second]
		d.activity[tick.Second] = pipeline.Tick{Second: tick.Second, Warnings: sum.Warnings + tick.Warnings, Errors: sum.Errors + tick.Errors}
	}
}

// mayAlert reports whether a signal is trouble to a rule that pages on one line.
func mayAlert(s *patterns.Signal) bool {
	for _, m := range s.Matches {
		for _, use := range m.Condition.Uses {
			if use.Role == patterns.RoleTrouble && use.Rule.Severity != patterns.Info && use.Rule.Decisive() {
				return true
			}
		}
	}
	return false
}

// forgetPrints saves a fifth of a digest's bytes where no other topic can hold the same lines. Prints are random,
// and are there to know such lines.
func (d *draft) forgetPrints() {
	for _, signals := range d.signals {
		for i := range signals {
			signals[i].Print = 0
		}
	}
}

// digests has one for each partition of the signals topic, with the signals of its clusters.
// What belongs to no cluster goes to the partition of the unnamed one. Every digest tells the time.
func (d *draft) digests(partitions int) []wire.Digest {
	all := &d.Batch
	all.Signals, all.Facts = slices.Concat(d.signals...), slices.Concat(d.facts...)
	slices.SortStableFunc(all.Signals, func(a, b patterns.Signal) int { return cmp.Compare(a.Line, b.Line) })
	slices.SortStableFunc(all.Facts, func(a, b parse.Fact) int { return cmp.Compare(a.Line, b.Line) })

	digests := make([]wire.Digest, partitions)
	for i := range digests {
		digests[i] = d.Digest
		digests[i].Gaps, digests[i].Batch = nil, pipeline.Batch{Origin: all.Origin, First: all.First, Last: all.Last, Format: all.Format, Program: all.Program}
	}
	owners := map[string]*wire.Digest{}
	of := func(cluster string) *wire.Digest {
		if owners[cluster] == nil {
			owners[cluster] = &digests[kafka.PartitionOf([]byte(cluster), partitions)]
		}
		return owners[cluster]
	}
	if partitions == 1 { // the usual case needs no copy
		digests[0].Batch.Signals, digests[0].Batch.Facts, all.Signals, all.Facts = all.Signals, all.Facts, nil, nil
	}
	for _, s := range all.Signals {
		b := &of(s.Cluster).Batch
		b.Signals = append(b.Signals, s)
	}
	for _, f := range all.Facts {
		b := &of(f.Cluster).Batch
		b.Facts = append(b.Facts, f)
	}
	for _, sample := range d.templates.Samples() {
		b := &of(sample.Cluster).Batch
		b.Templates = append(b.Templates, sample)
	}
	home := of("")
	home.Gaps, home.Batch.Lines, home.Batch.Bytes, home.Batch.Dropped, home.Batch.CutRecords = d.Gaps, all.Lines, all.Bytes, all.Dropped, all.CutRecords
	for _, tick := range d.activity {
		home.Batch.Activity = append(home.Batch.Activity, tick)
	}
	slices.SortFunc(home.Batch.Activity, func(a, b pipeline.Tick) int { return cmp.Compare(a.Second, b.Second) })
	return digests
}
