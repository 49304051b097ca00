package consume

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/consume/wire"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func newProgress() *progress {
	return &progress{wire.Progress{Inputs: map[string]*wire.Input{}}, time.Minute}
}

// stretch has a signal for each message, whose stamp is the base plus its offset.
func stretch(from, to, base int64) *wire.Digest {
	d := &wire.Digest{Topic: "logs", From: from, To: to, End: to, CaughtUp: true, FirstStamp: base + from, MaxStamp: base + to - 1}
	for offset := from; offset < to; offset++ {
		d.Batch.Signals = append(d.Batch.Signals, patterns.Signal{Line: offset})
	}
	return d
}

// Owners start at a committed offset and cut where they like. Former ones write on, and any write may be repeated.
func TestEveryOffsetCountsOnceWhoeverWritesIt(t *testing.T) {
	for seed := range uint64(200) {
		random, p := rand.New(rand.NewPCG(seed, 0)), newProgress()
		var written []int64
		owners, committed := []int64{0}, int64(0)
		var counted []int64
		for range 100 {
			if random.IntN(5) == 0 {
				owners = append(owners, committed)
			}
			owner := &owners[random.IntN(len(owners))]
			from, to := *owner, *owner+1+random.Int64N(20)
			if random.IntN(4) > 0 {
				*owner = to
			}
			if random.IntN(3) == 0 {
				committed = *owner
			}
			d := stretch(from, to, 1000)
			p.admit(d)
			for _, s := range d.Batch.Signals {
				counted = append(counted, s.Line)
			}
			for offset := int64(len(written)); offset < to; offset++ {
				written = append(written, offset)
			}
		}
		if !slices.Equal(counted, written) {
			t.Fatalf("seed %d: counted %v of %d offsets", seed, counted, len(written))
		}
	}
}

func TestAPartitionThatStartsAnewIsNoRepeat(t *testing.T) {
	check := func(p *progress, d *wire.Digest, read time.Duration, want int) {
		t.Helper()
		d.Read = read.Milliseconds()
		if p.admit(d); len(d.Batch.Signals) != want {
			t.Errorf("%d signals count, want %d", len(d.Batch.Signals), want)
		}
	}
	p := newProgress()
	check(p, stretch(0, 50, 1000), 0, 50)
	check(p, stretch(0, 5, 1000), time.Second, 0)
	midFetch := stretch(0, 5, 1000) // it does not know the partition's end yet
	midFetch.CaughtUp = false
	check(p, midFetch, time.Hour, 0)
	check(p, stretch(5, 50, 1000), time.Hour, 0)
	check(p, stretch(0, 5, 9000), time.Hour, 5)

	p = newProgress()
	check(p, stretch(0, 50, 1<<60), 0, 50) // a shipper's clock is wrong
	check(p, stretch(0, 5, 9000), 2*time.Minute, 0)
	check(p, stretch(5, 8, 9000), 2*time.Minute, 3)
}

func TestWatermark(t *testing.T) {
	const start = 1_000_000 // on the wall clock, in seconds; the logs are much older
	var p *progress
	hear := func(partition int, wall, logged int64, caughtUp bool) {
		d := &wire.Digest{Topic: "logs", Partition: partition, Read: (start + wall) * 1000, CaughtUp: caughtUp, End: 1 << 40}
		if in := p.Inputs[d.Source().String()]; in != nil {
			d.From, d.To = in.Next, in.Next
		}
		if d.Batch.Last = logged * 1e9; logged != 0 {
			d.To++
		}
		if caughtUp {
			d.End = d.To
		}
		p.admit(d)
	}
	check := func(want string) {
		t.Helper()
		at, passed := p.watermark([]string{"logs[0]", "logs[1]"})
		if got := fmt.Sprint(max(at.Unix(), 0), passed); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	p = newProgress()
	hear(0, 0, 0, true)
	hear(1, 0, 0, true)
	check("0 []") // no line yet, so no time
	hear(0, 1, 500, false)
	hear(1, 1, 300, false)
	check("300 []")
	hear(0, 2, 0, true)
	hear(1, 11, 0, true)
	check("501 []") // idle ones go on with the clock

	for wall := int64(12); wall <= 100; wall++ {
		hear(0, wall, 500+wall, true)
		if wall == 50 {
			check("510 []") // its reader is gone, and it is waited for
		}
	}
	check("539 [logs[1]]") // the last mark that is a minute old
	hear(1, 100, 520, false)
	check("539 [logs[1]]")
	hear(1, 100, 521, true)
	check("539 []") // caught up, with a clock that is behind

	hear(0, 101, 5*start, true)
	hear(1, 101, 5*start, true)
	check(fmt.Sprint(start+101, " []")) // never ahead of the wall clock
}

func TestTimeWaitsForAMessageThatIsHeldBack(t *testing.T) {
	const hour = 3600_000
	p := newProgress()
	first := &wire.Digest{Topic: "logs", To: 5, End: 5, Read: 1000 * hour, CaughtUp: true}
	first.Batch.Last = 500e9
	p.admit(first)
	p.admit(&wire.Digest{Topic: "logs", From: 5, To: 5, End: 6, Read: 1002 * hour, CaughtUp: true})
	if at, _ := p.watermark([]string{"logs[0]"}); at.Unix() != 500 {
		t.Errorf("after a stop of two hours the watermark is %d, with a message still to come", at.Unix())
	}
}
