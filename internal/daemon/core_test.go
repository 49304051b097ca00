package daemon

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/notify"
	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func settings(t *testing.T, change func(*config.Config)) *Settings {
	c := config.Default()
	if c.Rules, c.HTTP.Listen = []string{"../watch/testdata/rules"}, "127.0.0.1:0"; change != nil {
		change(c)
	}
	s, err := Prepare(c, io.Discard)
	must(t, err)
	return s
}

var began = time.Date(2031, 3, 1, 12, 0, 0, 0, time.UTC)

// A bench runs a Core on a clock of its own, and is its storage and its sink.
type bench struct {
	*testing.T
	*Core
	matcher *pipeline.Matcher
	saved   map[string][]byte

	got sync.Mutex
	all []string
}

func newBench(t *testing.T, s *Settings, saved map[string][]byte) *bench {
	core, err := NewCore(s, CoreOptions{Started: began, Log: zerolog.Nop(), Metrics: NewMetrics("test")}, saved)
	must(t, err)
	b := &bench{T: t, Core: core, matcher: pipeline.NewMatcher(s.Pipeline), saved: map[string][]byte{}}
	maps.Copy(b.saved, saved)
	return b
}

func (b *bench) Send(_ context.Context, a *alerts.Alert) error {
	b.got.Lock()
	defer b.got.Unlock()
	b.all = append(b.all, string(a.State)+" "+a.Rule)
	return nil
}

func (b *bench) deliver() *bench {
	b.outbox.SetTargets([]notify.Target{{Name: "stdout", Sink: b}})
	go b.Deliver(b.Context())
	return b
}

func (b *bench) log(at time.Duration, text string) {
	line := began.Add(at).Format("2006-01-02T15:04:05.000Z") + " [ERROR] client: " + text + "\n"
	b.Add(b.matcher.Match(parse.Block{Origin: ingest.Origin{Name: "a.log"}, Data: []byte(line), FirstLine: 1}))
}

func (b *bench) step(at time.Duration) { b.Step(began.Add(at), began.Add(at)) }

func (b *bench) save(parts map[string][]byte) error {
	maps.Copy(b.saved, parts)
	return nil
}

// expect lives through each second of a span, and checks what was sent in it.
func (b *bench) expect(from, to time.Duration, want ...string) {
	b.Helper()
	for at := from; at <= to; at += time.Second {
		b.step(at)
		must(b.T, b.Commit(b.save))
	}
	b.sent(want...)
}

func (b *bench) sent(want ...string) {
	b.Helper()
	synctest.Wait()
	b.got.Lock()
	defer b.got.Unlock()
	if !slices.Equal(b.all, want) {
		b.Errorf("sent %q, want %q", b.all, want)
	}
	b.all = nil
}

func TestNothingIsSentUntilItIsSaved(t *testing.T) {
	s := settings(t, nil)
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, s, nil).deliver()
		b.log(0, "drill has failed")
		b.step(0)
		if b.Commit(func(map[string][]byte) error { return errors.New("full") }) == nil {
			t.Error("the error was lost")
		}
		b.sent()
		b.expect(time.Second, 5*time.Second, "firing drill-fault")
		b.expect(6*time.Second, 6*time.Second)
		must(t, b.Commit(func(parts map[string][]byte) error {
			if len(parts) > 0 {
				t.Errorf("%d parts changed in silence", len(parts))
			}
			return nil
		}))

		next := newBench(t, s, b.saved).deliver()
		next.expect(time.Minute, 10*time.Minute)
		next.expect(10*time.Minute, 11*time.Minute, "resolved drill-fault")
	})
}

func TestABacklogGivesTheAlertsOfItsTime(t *testing.T) {
	s := settings(t, nil)
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, s, nil).deliver()
		b.log(-50*time.Hour, "drill does not turn")
		b.log(-50*time.Hour+time.Minute, "drill lost its power")
		for i := range time.Duration(3) {
			b.log(-20*time.Hour+i*time.Minute, "drill stumbled")
		}
		b.expect(0, 0, "firing drill-cause", "firing drill-repeat")
		b.log(-time.Hour, "drill has failed") // long after the watermark has passed
		b.expect(time.Second, 2*time.Second, "firing drill-fault")
	})
}

func TestUnknownTroubleAlertsOnlyAfterTheWarmUp(t *testing.T) {
	s := settings(t, func(c *config.Config) { c.Alerts.Anomalies.WarmUp = time.Minute })
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, s, nil).deliver()
		b.log(time.Second, "the flux valve rattles")
		b.expect(0, 2*time.Minute)
		b.log(2*time.Minute, "the flux valve rattles")
		b.expect(2*time.Minute, 3*time.Minute)
		b.log(3*time.Minute, "a gasket has come loose")
		b.expect(3*time.Minute, 4*time.Minute, "firing anomaly-new-template")
		b.expect(4*time.Minute, 15*time.Minute, "resolved anomaly-new-template")
		for range 100 {
			b.log(15*time.Minute, "the flux valve rattles")
		}
		b.expect(15*time.Minute, 20*time.Minute, "firing anomaly-burst", "resolved anomaly-burst")
	})
}

func TestACrashLoopAcrossReschedulesIsOneAlert(t *testing.T) {
	s := settings(t, nil)
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, s, nil).deliver()
		for i, id := range []string{"1d7e40b2", "62c9f5a8", "b03a8e17"} {
			at := time.Duration(i) * 8 * time.Minute
			b.log(at, "task drill went wrong: alloc_id="+id+"-93d5-4f28-b6e4-0a7c2d95f318")
			b.expect(at, at+8*time.Minute, []string{"firing drill-task"}[min(i, 1):]...)
		}
	})
}
