//go:build unix

package consume_test

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"
	"time"
)

var soak = flag.Duration("soak", 0, "how long TestSoak runs")

// One member lives throughout, and is watched for leaks. The others are killed and replaced, leaders move, the brokers
// restart, one sink is dead, and every fourth round is an error storm.
func TestSoak(t *testing.T) {
	if *soak == 0 {
		t.Skip("needs -soak DURATION")
	}
	const partitions, round = 12, 30 * time.Second
	dead := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer dead.Close()
	cluster := startDurable(t, partitions)
	g := newGroup(t, cluster.ListenAddrs(), "--webhook", dead.URL, "--session-timeout", "6s")
	g.startReady(3, partitions)
	survivor := g.correlating()
	l := startLedger(g, partitions, 40)

	const goroutines, descriptors, memory = "go_goroutines", "process_open_fds", "process_resident_memory_bytes"
	limits := map[string]float64{}
	for i, end := 0, time.Now().Add(*soak); time.Now().Before(end); i++ {
		l.storm.Store(i%4 == 2)
		time.Sleep(round)
		g.awaitBalance(partitions)
		usage := map[string]float64{}
		for _, name := range []string{goroutines, descriptors, memory} {
			if usage[name] = survivor.metric(name + " "); i < 8 {
				limits[name] = max(limits[name], 1.5*usage[name])
			} else if usage[name] > limits[name] {
				t.Errorf("%s is %.0f, half again as much as at any time in the first rounds", name, usage[name])
			}
		}
		t.Logf("round %d: %.0f goroutines, %.0f descriptors, %.0f MB, correlates: %t",
			i, usage[goroutines], usage[descriptors], usage[memory]/1e6, g.correlating() == survivor)

		victim := g.members[i%len(g.members)]
		if victim == survivor {
			victim = g.members[(i+1)%len(g.members)]
		}
		g.stop(victim, syscall.SIGKILL)
		g.start()
		cluster.moveLeader("logs", int32(i%partitions))
		switch i % 8 {
		case 3:
			cluster.moveLeader("allocwatch-signals", 0)
		case 5:
			g.awaitBalance(partitions) // a member that finds no broker at its start ends, as it should
			cluster.restart(func() { time.Sleep(3 * time.Second) })
		}
	}
	l.settle()
}
