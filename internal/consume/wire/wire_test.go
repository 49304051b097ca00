package wire

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

func randomSignals(random *rand.Rand) []patterns.Signal {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	either := func() bool { return random.IntN(2) == 0 }
	text := func() (s string) {
		for range random.IntN(5) {
			s += pick("2031-04-05T06:07:08.009Z", "é", "5e1f", "5e", "\x00", "\xff", "\n")
		}
		return s
	}
	signals := make([]patterns.Signal, random.IntN(60))
	for i := range signals {
		signals[i] = patterns.Signal{
			Time: []int64{0, -5, time.Date(2031, 4, 5, 6, 7, 8, 9_000_123, time.UTC).UnixNano(), random.Int64()}[random.IntN(4)],
			Line: int64(i / 2), Text: text(), Print: uint64(random.Uint32()), Undated: either(), TaskEvent: either(), Pasted: either(),
			Alloc: pick("", "5e1f"), Task: pick("", "web"), Job: pick("", "shop"), Host: pick("a", "b"), Node: pick("", "3d0c5be2-77a1-4f08-8c19-e6b2a4d91f50", "3D0C5BE2-77A1-4F08-8C19-E6B2A4D91F50"),
			Cluster: pick("", "east"), Program: pick("", "nomad"),
			Matches: []patterns.Match{{Condition: &patterns.Condition{Key: pick("k1", "k2"), Captures: []string{"port", "path"}}, Values: []string{text(), text()}}},
		}
		if either() {
			signals[i].More = &patterns.SignalExtras{Template: pick("one", "two"), Level: pick("warn", "error")}
		}
	}
	return signals
}

func TestCollapsingRepeatsLosesNothing(t *testing.T) {
	if n := reflect.TypeFor[patterns.Signal]().NumField(); n != 16 {
		t.Errorf("a Signal now has %d fields; give the new one to appendKind and kindOf, or a column, and to randomSignals", n)
	}
	for seed := range uint64(300) {
		d := Digest{Topic: "logs"}
		d.Batch.Signals = randomSignals(rand.New(rand.NewPCG(seed, 0)))
		record, encodeErr := d.Encode()
		decoded, err := DecodeDigest(record)
		if err := errors.Join(encodeErr, err); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(decoded, &d) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, decoded, d)
		}
	}
}

func TestDropBefore(t *testing.T) {
	d := Digest{From: 10, To: 20}
	d.Batch.Lines = 10
	d.Batch.Signals, d.Batch.Facts = []patterns.Signal{{Line: 14}, {Line: 15}}, []parse.Fact{{Line: 14}, {Line: 19}}
	d.Batch.Templates = []*novelty.Sample{
		{Template: "seen", Count: 1, Evidence: []patterns.Evidence{{Line: 11}}},
		{Template: "many", Count: 8, Evidence: []patterns.Evidence{{Line: 10}, {Line: 16}}},
	}
	b := &d.Batch
	if n := d.DropBefore(15); n != 1 || b.Signals[0].Line != 15 || len(b.Facts) != 1 || len(b.Templates) != 1 || b.Templates[0].Count != 4 || b.Lines != 5 {
		t.Errorf("dropped %d signals, and left %+v", n, d)
	}
	if n := d.DropBefore(25); n != 1 || b.Lines != 0 || len(b.Facts)+len(b.Templates) != 0 {
		t.Errorf("dropped %d signals, and left %+v", n, d)
	}
}

func TestJoinsMixedAndAbandonedRecords(t *testing.T) {
	first, second, dead := Split([]byte("the first record"), 6), Split([]byte("second"), 3), Split([]byte("never finished"), 5)
	log := []kafka.Message{Split([]byte("whole"), 9)[0], dead[0], first[0], second[0], first[1], second[1], first[2]}
	var j Joiner
	var records []string
	var resumes []int64
	for i := range log {
		log[i].Offset = int64(i)
		record, err := j.Add(&log[i], time.Unix(int64(i), 0))
		if err != nil {
			t.Fatal(err)
		} else if record != nil {
			records = append(records, string(record))
		}
		if i == 4 {
			j.Abandon(time.Unix(2, 0))
		}
		resumes = append(resumes, j.Resume(int64(i+1)))
	}
	if !slices.Equal(records, []string{"whole", "second", "the first record"}) || !slices.Equal(resumes, []int64{1, 1, 1, 1, 2, 2, 7}) {
		t.Errorf("got %q, and would resume at %v", records, resumes)
	}
	if record, err := new(Joiner).Add(&first[2], time.Time{}); record != nil || err != nil {
		t.Errorf("the end of a record alone gave %q and %v", record, err)
	}
}

func FuzzDecodeDigest(f *testing.F) {
	d := Digest{Topic: "logs", To: 9}
	d.Batch.Signals = randomSignals(rand.New(rand.NewPCG(1, 0)))[:3]
	record, _ := d.Encode()
	data, _ := decoder().DecodeAll(record, nil)
	f.Add(data)
	f.Add([]byte(`{"topic":"logs","batch":{"templates":[null]},"kinds":[{"signal":{"matches":[null]},"captures":[[]]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := DecodeDigest(encoder().EncodeAll(data, nil))
		if err != nil {
			return
		}
		d.DropBefore(d.From + 1)
		if _, err := d.Encode(); err != nil {
			t.Error(err)
		}
	})
}
