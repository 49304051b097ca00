//go:build unix

package consume_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/kafkatest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

func TestMain(m *testing.M) {
	if brokers := os.Getenv(bareLoopVariable); brokers != "" {
		bareLoop(brokers)
		return
	}
	_ = flag.Set("test.parallel", "8") // the tests mostly wait for timeouts; the command line can overrule it
	testtool.RunWithProgram(m)
}

func command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	path, err := testtool.Program()
	if err != nil {
		t.Fatal(err)
	}
	return exec.Command(path, args...)
}

// A group is real processes that consume the topic "logs", with a webhook for their alerts.
type group struct {
	testing.TB
	*kafkatest.Peer
	args    []string
	members []*member

	mu     sync.Mutex
	alerts []alerts.Alert
}

func newGroup(t testing.TB, brokers []string, args ...string) *group {
	g := &group{TB: t, Peer: kafkatest.Connect(t, brokers)}
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var a alerts.Alert
		if json.NewDecoder(r.Body).Decode(&a) == nil { // its sender may be killed half way
			g.mu.Lock()
			defer g.mu.Unlock()
			g.alerts = append(g.alerts, a)
		}
	}))
	t.Cleanup(hook.Close)
	g.args = append([]string{
		"consume", "--brokers", strings.Join(brokers, ","), "--topic", "logs", "--listen", "127.0.0.1:0", "--webhook", hook.URL,
		"--rules", "testdata/rules.yaml", "--session-timeout", "2s",
	}, args...)
	return g
}

func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type member struct {
	*exec.Cmd
	url    string
	stderr testtool.Output
}

var servingAt = regexp.MustCompile(`"url":"([^"]+)"`)

func (g *group) start(args ...string) *member {
	g.Helper()
	m := &member{Cmd: command(g, slices.Concat(g.args, args)...)}
	m.Stderr = &m.stderr
	if err := m.Start(); err != nil {
		g.Fatal(err)
	}
	g.Cleanup(func() {
		_ = m.Process.Kill()
		_ = m.Wait()
		if strings.Contains(m.stderr.String(), "DATA RACE") || strings.Contains(m.stderr.String(), "panic: ") {
			g.Error("a member crashed or raced")
		}
		if g.Failed() {
			g.Logf("member %d:\n%s", m.Process.Pid, m.stderr.String())
		}
	})
	g.members = append(g.members, m)
	g.await("the member serves", true, func() any { return servingAt.MatchString(m.stderr.String()) })
	m.url = strings.TrimSuffix(servingAt.FindStringSubmatch(m.stderr.String())[1], "/")
	return m
}

// startReady returns when each member has its share of the partitions.
func (g *group) startReady(members, partitions int, args ...string) {
	g.Helper()
	for range members {
		g.start(args...)
	}
	g.awaitBalance(partitions)
}

func (g *group) awaitBalance(partitions int) {
	g.Helper()
	g.await("partitions that are shared out", partitions, func() any {
		sum := 0
		for _, m := range g.members {
			_, metrics := m.get("/metrics")
			n := strings.Count(metrics, `topic="logs"} `) - strings.Count(metrics, `_total{topic="logs"} `)
			if status, _ := m.get("/readyz"); status != http.StatusOK || n < partitions/len(g.members) {
				return 0
			}
			sum += n
		}
		return sum
	})
}

func (g *group) stop(m *member, signal syscall.Signal) {
	g.Helper()
	_ = m.Process.Signal(signal)
	if err := m.Wait(); err != nil && signal == syscall.SIGTERM {
		g.Errorf("after SIGTERM: %v", err)
	}
	g.members = slices.DeleteFunc(g.members, func(other *member) bool { return other == m })
}

// correlating waits for a member that runs the second stage.
func (g *group) correlating() (owner *member) {
	g.Helper()
	g.await("a member correlates", true, func() any {
		for _, m := range g.members {
			if _, metrics := m.get("/metrics"); strings.Contains(metrics, "allocwatch_kafka_passed_partitions{") {
				owner = m
			}
		}
		return owner != nil
	})
	return owner
}

// await polls until the value prints as the wanted one does.
func (g *group) await(what string, want any, get func() any) {
	g.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		got := get()
		if fmt.Sprint(got) == fmt.Sprint(want) {
			return
		}
		if time.Now().After(deadline) {
			g.Fatalf("%s:\n got %v\nwant %v", what, got, want)
		}
	}
}

func (m *member) get(path string) (status int, body string) {
	response, err := (&http.Client{Timeout: 10 * time.Second}).Get(m.url + path)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

// metric sums the series that start with the prefix.
func (m *member) metric(prefix string) (sum float64) {
	_, metrics := m.get("/metrics")
	for line := range strings.Lines(metrics) {
		if strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			sum += value
		}
	}
	return sum
}

func (g *group) metric(prefix string) (sum int) {
	for _, m := range g.members {
		sum += int(m.metric(prefix))
	}
	return sum
}

// report joins those of all members.
func (g *group) report() (all report.Report) {
	for _, m := range g.members {
		var r report.Report
		_, body := m.get("/api/v1/findings")
		_ = json.Unmarshal([]byte(body), &r)
		all.Findings, all.Skipped = append(all.Findings, r.Findings...), append(all.Skipped, r.Skipped...)
	}
	return all
}

func (g *group) describeFindings(describe func(*patterns.Finding) string) []string {
	return describeAll(g.report().Findings, describe)
}

func describeAll(findings []patterns.Finding, describe func(*patterns.Finding) string) []string {
	var lines []string
	for i := range findings {
		if line := describe(&findings[i]); line != "" {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// counts gives the number of records of each title.
func (g *group) counts() any {
	counts := map[string]int64{}
	for _, f := range g.report().Findings {
		counts[f.Title] += f.Count
	}
	return counts
}

// ids gives the number of IDs under which each title was sent.
func (g *group) ids() any {
	g.mu.Lock()
	defer g.mu.Unlock()
	ids, seen := map[string]int{}, map[string]bool{}
	for i := range g.alerts {
		if a := &g.alerts[i]; !seen[a.ID] {
			seen[a.ID] = true
			ids[a.Title]++
		}
	}
	return ids
}

func allocID(n int) string { return fmt.Sprintf("%08x-41d7-4c2e-9b06-5a3e71c0d8f2", 0xa1100000+n) }

func entryTitle(alloc int) string { return "A numbered fault on " + allocID(alloc)[:8] }

func logLine(level, message string, alloc int) string {
	return fmt.Sprintf("%s [%s] client.alloc_runner: %s: alloc_id=%s", time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), level, message, allocID(alloc))
}

func entry(alloc int) string { return logLine("ERROR", "ledger entry refused", alloc) }
