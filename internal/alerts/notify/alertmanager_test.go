package notify

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

// startAlertmanager runs a real one with no memory of earlier runs, and returns how to kill it.
func startAlertmanager(t *testing.T, address string) (kill func()) {
	dir := t.TempDir()
	config := filepath.Join(dir, "alertmanager.yml")
	if err := os.WriteFile(config, []byte("route: {receiver: none}\nreceivers: [{name: none}]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(testtool.Need(t, "prometheus-alertmanager", "alertmanager"),
		"--config.file", config, "--storage.path", dir, "--web.listen-address", address, "--cluster.listen-address=")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() { _ = cmd.Process.Kill(); _ = cmd.Wait() }
	t.Cleanup(kill)
	return kill
}

// awaitActive waits until Alertmanager's active alerts are as wanted.
func awaitActive(t *testing.T, address, want string) {
	t.Helper()
	got := "no answer"
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		resp, err := http.Get("http://" + address + "/api/v2/alerts")
		if err != nil {
			continue
		}
		var active []postableAlert
		err = json.NewDecoder(resp.Body).Decode(&active)
		resp.Body.Close()
		var all []string
		for _, a := range active {
			all = append(all, strings.Join([]string{a.Labels["alertname"], a.Labels["severity"], a.Labels["team"], a.Annotations["count"]}, " "))
		}
		if got = strings.Join(all, ", "); err == nil && got == want {
			return
		}
	}
	t.Fatalf("active alerts: %q, want %q", got, want)
}

func TestARealAlertmanager(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	listener.Close()
	kill := startAlertmanager(t, address)
	sink := &Alertmanager{Endpoint: Endpoint{URL: "http://" + address}, Labels: map[string]string{"team": "ops"}, Interval: time.Second}
	o := running(t, Target{Name: "am", Sink: sink})

	a := firing("a")
	a.FirstSeen, a.LastSeen, a.URL = time.Unix(1e9, 0), time.Unix(1e9, 0), "http://node.example/#disk-full%2Fweb" // old logs must not arrive resolved
	send(o, a)
	awaitActive(t, address, "disk-full warning ops 3")

	kill()
	startAlertmanager(t, address)
	a.Count = 8
	send(o, a)
	awaitActive(t, address, "disk-full warning ops 8")

	a.Severity, a.Escalated = patterns.Critical, true
	send(o, a)
	awaitActive(t, address, "disk-full critical ops 8")

	// A miss of ten repeats would end it too, so the resolve is checked with an interval that cannot.
	slow := &Alertmanager{Endpoint: sink.Endpoint, Labels: sink.Labels, Interval: time.Hour}
	o.SetTargets([]Target{{Name: "am", Sink: slow}})
	a.Count = 9
	if err := slow.Send(t.Context(), &a); err != nil {
		t.Fatal(err)
	}
	send(o, resolved(a))
	awaitActive(t, address, "")
}
