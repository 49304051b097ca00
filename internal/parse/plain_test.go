package parse

import (
	"testing"
	"time"
)

func TestTimeOfAPlainLine(t *testing.T) {
	var m minute
	for _, s := range []string{
		"2031-03-01T10:00:07.250Z", "2031-03-01T10:00:59.999Z", "2031-03-01T10:01:00.000Z",
		"2031-03-01T10:01:00.001+0530", "2031-03-01T10:01:30.010+0530", "2031-03-01T10:01:30.010-0800",
		"2031-03-01T10:01:3x.010-0800", "2031-03-01T10:01:30.01x-0800", "2031-13-01T10:01:30.010Z", "2031-03-01T10:01:30.010 CEST",
	} {
		var want int64
		if at, err := time.Parse("2006-01-02T15:04:05.000Z0700", s); err == nil {
			want = at.UnixNano()
		}
		if got := m.timeOf(s); got != want {
			t.Errorf("%s: got %d, want %d", s, got, want)
		}
	}
}
