package alerts

import (
	"fmt"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// stream counts one template's records as the engine does, and shows them to Rates every ten seconds.
type stream struct {
	rates   *Rates
	anomaly patterns.Anomaly
	now     int
}

func newStream(level string) *stream {
	options := RateOptions{WarmUp: time.Hour, BurstFactor: 10, BurstMin: 60}
	return &stream{rates: NewRates(options, epoch), anomaly: patterns.Anomaly{Template: "cache: lookup failed", Level: level}}
}

// run returns the rule of the last look's finding, or "".
func (s *stream) run(minutes, perLook int) (rule string) {
	for range minutes * 6 {
		s.now += 10
		if perLook > 0 {
			if s.anomaly.Count == 0 {
				s.anomaly.FirstSeen = at(s.now)
			}
			s.anomaly.Count += int64(perLook)
			s.anomaly.LastSeen = at(s.now)
		}
		var anomalies []patterns.Anomaly
		if s.anomaly.Count > 0 {
			anomalies = append(anomalies, s.anomaly)
		}
		rule = ""
		for _, f := range s.rates.Observe(at(s.now), anomalies) {
			rule = f.Rule
		}
	}
	return rule
}

func (s *stream) expect(t *testing.T, minutes, perLook int, want string) {
	t.Helper()
	if got := s.run(minutes, perLook); got != want {
		t.Fatalf("at %d s: got %q, want %q", s.now, got, want)
	}
}

func TestANewTemplateAlertsOnlyAfterTheWarmUp(t *testing.T) {
	early := newStream("error")
	early.expect(t, 1, 1, "")
	early.expect(t, 90, 1, "")

	late := newStream("error")
	late.expect(t, 61, 0, "")
	late.expect(t, 1, 1, NewTemplateRule)
	late.expect(t, 11, 0, "")
	late.expect(t, 1, 1, "")
}

func TestANewTemplateBesideAnIncidentIsQuiet(t *testing.T) {
	s := newStream("error")
	s.anomaly.Near = "disk-full"
	s.run(61, 0)
	s.expect(t, 1, 1, "")
}

func TestOneNewWarningIsQuiet(t *testing.T) {
	s := newStream("warn")
	s.run(61, 0)
	s.anomaly.Count, s.anomaly.FirstSeen, s.anomaly.LastSeen = 1, at(s.now), at(s.now)
	s.expect(t, 1, 0, "")
	s.expect(t, 1, 1, NewTemplateRule)
}

func TestABurstIsRelativeToTheUsualRate(t *testing.T) {
	s := newStream("warn")
	s.expect(t, 120, 20, "")
	s.expect(t, 3, 60, "")

	snapshot, _ := s.rates.Snapshot()
	s.rates = NewRates(s.rates.opts, at(s.now))
	if err := s.rates.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	s.expect(t, 1, 1000, BurstRule)
	s.expect(t, 10, 20, "")
}

func TestABacklogIsNoBurst(t *testing.T) {
	s := newStream("warn")
	s.run(120, 5)
	s.now += 3 * 3600
	s.anomaly.Count += 3 * 360 * 5
	s.expect(t, 1, 5, "")
}

func TestTemplatesAndTheirAlertsAreCapped(t *testing.T) {
	rates := NewRates(RateOptions{BurstFactor: 10, BurstMin: 60}, epoch)
	var anomalies []patterns.Anomaly
	for i := range maxTemplates + 1 {
		anomalies = append(anomalies, patterns.Anomaly{Template: fmt.Sprint("kind ", i), Level: "error", Count: 1, LastSeen: at(5)})
	}
	if got := len(rates.Observe(at(5), anomalies)); got != maxUnusual || len(rates.state.Templates) > maxTemplates {
		t.Errorf("%d findings, %d templates", got, len(rates.state.Templates))
	}
}
