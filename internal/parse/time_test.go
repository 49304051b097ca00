package parse

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

func TestTimesAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		zone := time.FixedZone("", (random.IntN(105)-48)*15*60)
		moment := time.Unix(1e9+random.Int64N(2e9), random.Int64N(1e9)).In(zone)
		for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.000Z0700", "2006/01/02 15:04:05 -0700", "Jan 02, '06 15:04:05 -0700"} {
			text := moment.Format(layout)
			want, _ := time.Parse(layout, text)
			if got, n := readTime(text + " x"); n != len(text) || got.wall != want.UnixNano() || !got.zoned {
				t.Fatalf("%s: got %+v from %d bytes, want %d", text, got, n, want.UnixNano())
			}
		}
	}
}

func TestWhichTimeWins(t *testing.T) {
	const envoy = "[2025-03-04 05:06:07.123][1][info][main] x"
	run(t, Options{Zone: time.FixedZone("", -5*3600)}, ingest.Origin{},
		is("its own, with a zone", "2025-03-04T09:00:00Z rack-2 nomad[1]: "+warning, want{"time": at}),
		is("then its envelope's", "2025-03-04T09:00:00Z stderr F "+envoy, want{"time": "2025-03-04T09:00:00Z"}),
		is("then its own, in the given zone", envoy, want{"time": "2025-03-04T10:06:07.123Z"}),
		is("syslog learns year and zone from the lines inside", "Mar 04 07:06:07 rack-2 nomad[1]: 2019-03-04T05:06:07.123Z [INFO]  a: x\nMar 04 07:06:09 rack-2 kernel: x",
			want{}, want{"time": "2019-03-04T05:06:09Z"}),
		is("no such date", "2025-13-04T05:06:07Z x", want{"time": ""}),
	)
	run(t, Options{}, ingest.Origin{Written: time.Date(2025, 1, 1, 8, 0, 0, 0, time.UTC)},
		is("over New Year", "Dec 31 23:59:59 rack-2 kernel: x\nJan  1 00:00:01 rack-2 kernel: x",
			want{"time": "2024-12-31T23:59:59Z"}, want{"time": "2025-01-01T00:00:01Z"}))
}
