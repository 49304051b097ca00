package correlate

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestQueueGivesSignalsByTimeAndThenAsTheyCame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var q queue
		var want, got []*patterns.Signal
		for line := range random.Int64N(60) {
			want = append(want, &patterns.Signal{Time: random.Int64N(20), Line: line, Text: "text"})
			q.push(pending{Signal: want[line]})
		}
		slices.SortStableFunc(want, func(a, b *patterns.Signal) int { return cmp.Compare(a.Time, b.Time) })
		for _, limit := range []int64{-1, 7, 7, 12, endOfTime} {
			q.drain(limit, func(p *pending) { got = append(got, p.Signal) })
			if len(got) > 0 && got[len(got)-1].Time > limit || q.bytes != (len(want)-len(got))*(len("text")+signalOverhead) {
				t.Fatalf("up to %d: %d signals were given, and %d bytes wait", limit, len(got), q.bytes)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatal("the signals came in another order")
		}
	}
}
