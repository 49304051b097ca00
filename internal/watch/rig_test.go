//go:build linux

package watch

import (
	"encoding/json"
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
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

// patience only ends a test that would hang. Nothing is asserted about speed.
const patience = 90 * time.Second

func TestMain(m *testing.M) { testtool.RunWithProgram(m) }

// A rig is a folder with logs and state, a webhook, and the real program to run on them.
type rig struct {
	testing.TB
	dir  string
	hook *hook
	args []string
	env  []string
}

func newRig(t testing.TB, args ...string) *rig {
	r := &rig{TB: t, dir: t.TempDir(), hook: newHook(t)}
	rules, err := filepath.Abs("testdata/rules")
	r.must(err)
	r.args = append([]string{"watch", "--file", "*.log", "--state-dir", "state", "--listen", "127.0.0.1:0", "--rules", rules, "--webhook", r.hook.URL}, args...)
	return r
}

func (r *rig) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) append(name string, lines ...string) {
	r.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	f, err := os.OpenFile(r.path(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	r.must(err)
	_, err = f.WriteString(strings.Join(lines, ""))
	r.must(err)
	r.must(f.Close())
}

func (r *rig) replace(name, text string) { r.must(os.WriteFile(r.path(name), []byte(text), 0o644)) }

func lineAt(at time.Time, level, text string) string {
	return at.UTC().Format("2006-01-02T15:04:05.000Z") + " [" + level + "] client: " + text + "\n"
}

func errorLine(text string) string { return lineAt(time.Now(), "ERROR", text) }

func fault(name string) string { return errorLine("drill has failed: drill=" + name) }

func allocID(n int) string {
	return fmt.Sprintf("%08x-41d2-4c6b-9e07-5b3f8a6d20c4", uint32(n+1)*2654435761)
}

func taskLog(n int, name string) string { return "alloc/" + allocID(n) + "/alloc/logs/" + name }

func (r *rig) await(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %s; the webhook got %q", what, r.hook.story())
		}
	}
}

// expect waits until the webhook has got these alerts, as "state title", and no others.
func (r *rig) expect(want ...string) []alerts.Alert {
	r.Helper()
	r.await(fmt.Sprintf("the alerts %q", want), func() bool { return len(r.hook.story()) >= len(want) })
	if got := r.hook.story(); !slices.Equal(got, want) {
		r.Fatalf("alerts %q, want %q", got, want)
	}
	return r.hook.distinct()
}

// command gives the program no variable that could lead it beyond the test's own files and servers.
func (r *rig) command(args ...string) *exec.Cmd {
	path, err := testtool.Program()
	r.must(err)
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = r.dir, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.dir}, r.env...)
	return cmd
}

// run is for a command that ends by itself.
func (r *rig) run(args ...string) (output string, code int) {
	cmd := r.command(args...)
	var out testtool.Output
	cmd.Stdout, cmd.Stderr = &out, &out
	r.must(cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait()
	return out.String(), cmd.ProcessState.ExitCode()
}

type process struct {
	*rig
	cmd            *exec.Cmd
	stdout, stderr testtool.Output
	ended          chan struct{}
}

func (r *rig) launch(more ...string) *process {
	p := &process{rig: r, cmd: r.command(slices.Concat(r.args, more)...), ended: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	r.must(p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	r.Cleanup(func() {
		if p.kill(); strings.Contains(p.stderr.String(), "DATA RACE") {
			r.Error(p.stderr.String())
		}
	})
	return p
}

func (r *rig) start(more ...string) *process {
	r.Helper()
	p := r.launch(more...)
	p.awaitLog(`"ready"`, 1)
	return p
}

func (p *process) awaitLog(text string, times int) {
	p.Helper()
	p.await("the log line "+text, func() bool {
		select {
		case <-p.ended:
			p.Fatalf("the daemon ended: %s", p.stderr.String())
		default:
		}
		return strings.Count(p.stderr.String(), text) >= times
	})
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.ended
}

func (p *process) stop() {
	p.Helper()
	p.must(p.cmd.Process.Signal(syscall.SIGTERM))
	if <-p.ended; !p.cmd.ProcessState.Success() {
		p.Fatalf("%v: %s", p.cmd.ProcessState, p.stderr.String())
	}
}

var servedAt = regexp.MustCompile(`"url":"([^"]+)"`)

func (p *process) url() string { return servedAt.FindStringSubmatch(p.stderr.String())[1] }

func (p *process) get(path string) (body string, status int) {
	p.Helper()
	return get(p.TB, p.url()+path)
}

func get(t testing.TB, url string) (body string, status int) {
	resp, err := http.Get(url)
	if err != nil {
		return err.Error(), 0
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), resp.StatusCode
}

func (p *process) report() (r report.Report) {
	body, _ := p.get("/api/v1/findings")
	if err := json.Unmarshal([]byte(body), &r); err != nil {
		p.Fatalf("%v: %s\n%s", err, body, p.stderr.String())
	}
	return r
}

// counts adds up the findings' records by title.
func (p *process) counts() map[string]int64 {
	counts := map[string]int64{}
	for _, f := range p.report().Findings {
		counts[f.Title] += f.Count
	}
	return counts
}

// metric adds up the series whose names and labels start so.
func (p *process) metric(prefix string) (sum float64) {
	body, _ := p.get("/metrics")
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, prefix) {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			p.must(err)
			sum += value
		}
	}
	return sum
}

func (p *process) awaitLines(n int) {
	p.Helper()
	p.await(fmt.Sprint(n, " lines to be read"), func() bool { return p.metric("allocwatch_lines_total") >= float64(n) })
}

// A hook is a webhook that can be down.
type hook struct {
	*httptest.Server
	down    atomic.Bool
	arrived chan time.Time

	mu  sync.Mutex
	got []alerts.Alert
}

func newHook(t testing.TB) *hook {
	h := &hook{arrived: make(chan time.Time, 1)}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var a alerts.Alert
		if h.down.Load() || json.NewDecoder(r.Body).Decode(&a) != nil { // a kill can cut a request short
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.got = append(h.got, a)
		select {
		case h.arrived <- time.Now():
		default:
		}
	}))
	t.Cleanup(h.Close)
	return h
}

// distinct leaves out what was delivered again.
func (h *hook) distinct() (all []alerts.Alert) {
	h.mu.Lock()
	defer h.mu.Unlock()
	seen := map[string]bool{}
	for _, a := range h.got {
		if key := a.ID + string(a.State); !seen[key] {
			seen[key], all = true, append(all, a)
		}
	}
	return all
}

func (h *hook) story() (story []string) {
	for _, a := range h.distinct() {
		story = append(story, string(a.State)+" "+a.Title)
	}
	return story
}
