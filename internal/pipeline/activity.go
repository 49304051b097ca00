package pipeline

import (
	"maps"
	"slices"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

const (
	maxTicks    = 4096 // kept
	reportSteps = 120  // shown
)

// activity counts trouble over time, in steps that grow as the input does.
type activity struct {
	step  int64 // in seconds
	ticks map[int64]Tick
}

// nextStep is a multiple of the step, and a round length of time.
func nextStep(step int64) int64 {
	for _, next := range [...]int64{1, 5, 10, 30, 60, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600, 24 * 3600} {
		if next > step {
			return next
		}
	}
	return 2 * step
}

func (a *activity) add(ticks []Tick) {
	if a.ticks == nil {
		a.step, a.ticks = max(a.step, 1), map[int64]Tick{}
	}
	for _, t := range ticks {
		start := t.Second - t.Second%a.step
		sum := a.ticks[start]
		a.ticks[start] = Tick{start, sum.Warnings + t.Warnings, sum.Errors + t.Errors}
	}
	if len(a.ticks) > maxTicks {
		*a = a.coarser(nextStep(a.step))
	}
}

func (a *activity) coarser(step int64) activity {
	next := activity{step: step}
	next.add(slices.Collect(maps.Values(a.ticks)))
	return next
}

func (a *activity) report() (steps []report.Activity, seconds int64) {
	if len(a.ticks) == 0 {
		return nil, 0
	}
	starts, step := slices.Sorted(maps.Keys(a.ticks)), a.step
	for (starts[len(starts)-1]-starts[0])/step > reportSteps {
		step = nextStep(step)
	}
	shown := a.coarser(step)
	for _, start := range slices.Sorted(maps.Keys(shown.ticks)) {
		t := shown.ticks[start]
		steps = append(steps, report.Activity{Time: time.Unix(start, 0).UTC(), Warnings: t.Warnings, Errors: t.Errors})
	}
	return steps, shown.step
}
