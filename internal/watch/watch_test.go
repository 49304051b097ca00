//go:build linux

package watch

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/journaltest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

func TestAnAlertFiresOnceAndResolves(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--resolve-wait", "0s")
	r.append("a.log", fault("before"))
	p := r.start()
	r.append("a.log", errorLine("drill has failed: drill=one token=7f3a9c2e5b8d4f61"), fault("one"))
	fired := r.expect("firing Drill one failed")[0]
	if e := fired.Evidence[0]; e.Line != 2 || e.Source != r.path("a.log") || fired.Historical || fired.URL != p.url()+"/#"+fired.Key || len(fired.Nodes) != 1 {
		t.Errorf("alert %+v", fired)
	}
	r.append("a.log", fault("one"), lineAt(time.Now(), "INFO", "drill is over"))
	if resolved := r.expect("firing Drill one failed", "resolved Drill one failed")[1]; resolved.ID != fired.ID || resolved.Count != 3 {
		t.Errorf("resolved as %+v", resolved)
	}
	page, _ := p.get("/")
	p.stop()
	state, err := os.ReadFile(r.path("state/state.db"))
	r.must(err)
	for name, text := range map[string]string{"page": page, "state": string(state), "output": p.stdout.String()} {
		if !strings.Contains(text, "drill has failed") || strings.Contains(text, "7f3a9c2e5b8d4f61") {
			t.Errorf("the %s lacks the evidence, or has its secret", name)
		}
	}
}

func TestASymptomWaitsForItsCauseInAnotherLog(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--group-wait", "1h")
	p := r.start()
	r.append("a.log", errorLine("drill does not turn"))
	p.awaitLines(1)
	r.append("b.log", errorLine("drill lost its power"))
	if a := r.expect("firing The drill's power is off")[0]; len(a.Symptoms) != 1 {
		t.Errorf("symptoms %+v", a.Symptoms)
	}
}

func TestTroubleDuringAnOutageIsToldAsHistory(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--resolve-wait", "0s", "--group-wait", "1h")
	r.append("a.log")
	r.start().stop()
	r.append("a.log",
		lineAt(time.Now().Add(-30*time.Hour), "ERROR", "drill does not turn"),
		lineAt(time.Now().Add(-3*time.Hour), "ERROR", "drill has failed: drill=old"),
		lineAt(time.Now(), "INFO", "all is well"))
	r.start()
	r.await("both alerts to resolve", func() bool { return len(r.hook.story()) >= 4 })
	for _, a := range r.hook.distinct() {
		if !a.Historical || len(r.hook.story()) != 4 {
			t.Errorf("%s is not marked as history in %q", a.Title, r.hook.story())
		}
	}
}

func TestLinesFromAnotherClockStillAlert(t *testing.T) {
	t.Parallel()
	for name, offset := range map[string]time.Duration{"behind": -5 * time.Hour, "ahead": 9 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			p := r.start()
			for i := range 3 {
				r.append("a.log", lineAt(time.Now().Add(offset), "ERROR", "drill stumbled"))
				p.awaitLines(i + 1)
			}
			r.expect("firing A drill keeps stumbling")
			if warned := strings.Contains(p.stderr.String(), "--tz"); warned != (offset > 0) {
				t.Errorf("log: %s", p.stderr.String())
			}
		})
	}
}

func TestItDoesNotAlertOnItsOwnOutput(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--journal-dir", ".", "--unit", "allocwatch", "--alloc-dir", "alloc", "--log-level", "debug")
	r.hook.down.Store(true)
	p := r.start()
	r.append("a.log", fault("one"))
	p.awaitLog("cannot deliver", 1)
	r.await("the alert", func() bool { return p.stdout.String() != "" })
	own := slices.Collect(strings.Lines(p.stdout.String() + p.stderr.String()))
	var entries []journaltest.Entry
	for _, line := range own {
		entries = append(entries, journaltest.Entry{Time: time.Now(), Unit: "allocwatch", Message: strings.TrimSpace(line)})
		r.append("syslog.log", time.Now().UTC().Format(time.Stamp)+" worker-1 allocwatch[41]: "+line)
	}
	journaltest.Write(t, r.path("system.journal"), entries...)
	r.append("own.log", own...)
	r.append(taskLog(0, "allocwatch.stdout.0"), own...)
	p.awaitLines(1 + 4*len(own))
	r.append("a.log", fault("two"))
	r.hook.down.Store(false)
	r.expect("firing Drill one failed", "firing Drill two failed")
	if got := p.report(); len(got.Findings) != 2 || p.counts()["Drill one failed"] != 1 || len(got.Anomalies) > 0 {
		t.Errorf("findings %+v, anomalies %+v", got.Findings, got.Anomalies)
	}
}

func TestALineInAFileAndInTheJournalCountsOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--journal-dir", ".")
	p := r.start()
	line := fault("one")
	r.append("a.log", line)
	journaltest.Write(t, r.path("system.journal"),
		journaltest.Entry{Time: time.Now(), Unit: "nomad", Message: strings.TrimSpace(line)},
		journaltest.Entry{Time: time.Now(), Unit: "cron", Message: strings.TrimSpace(fault("of-another-unit"))},
		journaltest.Entry{Time: time.Now(), Unit: "consul", Message: strings.TrimSpace(fault("two"))})
	p.awaitLines(3)
	r.expect("firing Drill one failed", "firing Drill two failed")
	if counts := p.counts(); counts["Drill one failed"] != 1 {
		t.Errorf("counts %v", counts)
	}
}

// verdicts has each finding that is not over, with its cause, count and allocations.
func verdicts(r report.Report) (all []string) {
	for _, f := range r.Findings {
		if f.Alarm(patterns.Warning) {
			all = append(all, fmt.Sprint(f.Rule, " ", f.CausedBy, " ", f.Count, slices.Sorted(slices.Values(f.Allocs))))
		}
	}
	slices.Sort(all)
	return all
}

func TestWatchFindsWhatAnalyzeFinds(t *testing.T) {
	t.Parallel()
	examples, err := filepath.Glob("../../examples/*/nomad.log")
	if err != nil || len(examples) == 0 {
		t.Fatal("no examples", err)
	}
	for _, example := range examples {
		r := newRig(t, "--from-start", "--alloc-dir", "alloc")
		r.must(os.CopyFS(r.dir, os.DirFS(filepath.Dir(example))))
		out, _ := r.run("analyze", "--format", "json", ".")
		var analyzed report.Report
		r.must(json.Unmarshal([]byte(out), &analyzed))
		p := r.start()
		want := verdicts(analyzed)
		t.Logf("%s: analyze finds %q", example, want)
		r.await("the same findings", func() bool { return slices.Equal(verdicts(p.report()), want) })
		r.await("an alert for the first incident", func() bool { return len(r.hook.story()) > 0 })
		if got := r.hook.distinct()[0].Rule; got != analyzed.Findings[0].Rule {
			t.Errorf("%s: the alert is for %s", example, got)
		}
	}
}

func TestReload(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--config", "config.yaml")
	r.replace("config.yaml", "")
	p := r.start()
	reload := func(config, outcome string, times int) {
		r.replace("config.yaml", config)
		r.must(p.cmd.Process.Signal(syscall.SIGHUP))
		p.awaitLog(outcome, times)
	}
	r.append("a.log", fault("one"))
	r.expect("firing Drill one failed")

	reload("rules: [missing.yaml]", "cannot reload", 1)
	reload("sinkz: []", "cannot reload", 2)
	r.append("a.log", fault("one"), fault("two"))
	r.expect("firing Drill one failed", "firing Drill two failed")
	if p.metric("allocwatch_last_reload_successful") != 0 {
		t.Error("the metric hides the failed reload")
	}

	second := newHook(t)
	r.replace("more.yaml", "{id: drill-new, title: A new rule, severity: warning, when: 'has(\"something new\")', cause: c, fix: f}")
	reload("rules: [more.yaml]\nsources: {alloc_dir: alloc}\nsinks: [{type: webhook, name: second, url: "+second.URL+"}]", "reloaded", 1)
	r.append("a.log", fault("one"), errorLine("something new"))
	r.expect("firing Drill one failed", "firing Drill two failed", "firing A new rule")
	r.append(taskLog(0, "api.stderr.0"), "task drill went wrong\n")
	r.await("the new sink to hear of old and new alerts", func() bool { return len(second.story()) == 4 })
	if counts := p.counts(); counts["Drill one failed"] != 3 {
		t.Errorf("counts %v", counts)
	}
}

func TestSIGTERMDeliversWhatWasWritten(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := r.start()
	r.append("a.log", fault("one"))
	p.stop()
	r.expect("firing Drill one failed")
	r.start().stop()
	if len(r.hook.got) != 1 {
		t.Errorf("%d deliveries", len(r.hook.got))
	}
}

func TestSystemdHearsOfReadinessAndLife(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	socket, err := net.ListenPacket("unixgram", r.path("s"))
	r.must(err)
	defer socket.Close()
	r.env = []string{"NOTIFY_SOCKET=" + r.path("s"), "WATCHDOG_USEC=1000000"}
	hear := func(want string) {
		r.must(socket.SetReadDeadline(time.Now().Add(patience)))
		for message := ""; !strings.HasPrefix(message, want); {
			buffer := make([]byte, 4096)
			n, _, err := socket.ReadFrom(buffer)
			r.must(err)
			message = string(buffer[:n])
		}
	}
	p := r.launch()
	hear("READY=1\nSTATUS=watching the files *.log")
	hear("WATCHDOG=1")
	hear("WATCHDOG=1")
	p.stop()
	hear("STOPPING=1")
}

func freeAddress(r *rig) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	defer listener.Close()
	return listener.Addr().String()
}

func TestARealAlertmanagerGetsAnAlertAgainAfterItsRestart(t *testing.T) {
	t.Parallel()
	r := newRig(t, "--config", "config.yaml", "--resolve-wait", "0s")
	address := freeAddress(r)
	r.replace("config.yaml", "sinks: [{type: alertmanager, url: 'http://"+address+"', resend: 200ms, labels: {team: ops}}]")
	r.replace("alertmanager.yml", "route: {receiver: none}\nreceivers: [{name: none}]\n")
	startAlertmanager := func() (kill func()) {
		cmd := exec.Command(testtool.Need(t, "prometheus-alertmanager", "alertmanager"), "--config.file", r.path("alertmanager.yml"),
			"--storage.path", t.TempDir(), "--web.listen-address", address, "--cluster.listen-address=")
		r.must(cmd.Start())
		kill = func() { _ = cmd.Process.Kill(); _ = cmd.Wait() }
		t.Cleanup(kill)
		return kill
	}
	awaitActive := func(want string) {
		r.await("Alertmanager to list "+want, func() bool {
			body, _ := get(t, "http://"+address+"/api/v2/alerts")
			return strings.Contains(body, want)
		})
	}
	kill := startAlertmanager()
	r.start()
	r.append("a.log", fault("one"))
	id := r.expect("firing Drill one failed")[0].ID
	awaitActive(id)
	kill()
	startAlertmanager()
	awaitActive(id)
	r.append("a.log", lineAt(time.Now(), "INFO", "drill is over"))
	r.await("Alertmanager to list nothing", func() bool {
		body, _ := get(t, "http://"+address+"/api/v2/alerts")
		return strings.TrimSpace(body) == "[]"
	})
}
