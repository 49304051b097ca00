//go:build linux

package watch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/journaltest"
)

// A ledger writes numbered faults to logs that rotate in every way, and counts them by the title of their finding.
type ledger struct {
	*rig
	random            *rand.Rand
	want              map[string]int64
	serial, rotations int
	taskIndex         int
	// journal is set if faults go to the journal too.
	journal bool
}

func newLedger(t testing.TB, journal bool, args ...string) *ledger {
	l := &ledger{rig: newRig(t, append(args, "--alloc-dir", "alloc")...), random: rand.New(rand.NewPCG(6, 1)), want: map[string]int64{}, journal: journal}
	l.append("renamed.log")
	l.append("truncated.log")
	if journal {
		l.must(os.Mkdir(l.path("journal"), 0o755))
		l.args = append(l.args, "--journal-dir", "journal")
		journaltest.Write(t, l.path("journal/system.journal"), journaltest.Entry{Time: time.Now(), Unit: "nomad", Message: "==> Starting Nomad agent..."})
	}
	return l
}

func (l *ledger) lines(title, text string) (lines []string) {
	for range 1 + l.random.IntN(20) {
		l.serial++
		l.want[title]++
		lines = append(lines, lineAt(time.Now(), "INFO", "all is well"), errorLine(fmt.Sprint(text, " serial=", l.serial)))
	}
	return lines
}

func (l *ledger) faults(name string) []string {
	return l.lines("Drill "+name+" failed", "drill has failed: drill="+name)
}

// write adds to each file, and may rotate one.
func (l *ledger) write() {
	l.append("renamed.log", l.faults("renamed")...)
	l.append("renamed.log", l.lines("A drill keeps stumbling", "drill stumbled:")...)
	l.append("truncated.log", l.faults("truncated")...)
	task := strings.Join(l.lines("A task fails its drill", "task drill went wrong:"), "")
	cut := l.random.IntN(len(task))
	l.append(taskLog(0, fmt.Sprint("api.stderr.", l.taskIndex)), task[:cut])
	l.rotations++
	switch suffix := fmt.Sprint(".", l.rotations); l.random.IntN(12) {
	case 0:
		l.must(os.Rename(l.path("renamed.log"), l.path("renamed.log"+suffix)))
		l.append("renamed.log"+suffix, l.faults("renamed")...) // the writer has not noticed yet
		l.append("renamed.log")
	case 1:
		data, err := os.ReadFile(l.path("truncated.log"))
		l.must(err)
		l.append("truncated.log"+suffix, string(data))
		l.must(os.Truncate(l.path("truncated.log"), 0))
	case 2:
		l.taskIndex++ // in the middle of a line
	}
	l.append(taskLog(0, fmt.Sprint("api.stderr.", l.taskIndex)), task[cut:])
}

func (l *ledger) writeJournal(rotate bool) {
	if rotate {
		l.must(os.Rename(l.path("journal/system.journal"), l.path(fmt.Sprintf("journal/system@%d.journal", l.serial))))
	}
	var entries []journaltest.Entry
	for _, line := range l.faults("journal") {
		entries = append(entries, journaltest.Entry{Time: time.Now(), Unit: "nomad", Message: strings.TrimSpace(line)})
	}
	journaltest.Write(l.TB, l.path("journal/system.journal"), entries...)
}

// audit holds the daemon to every line that was written, and to one alert for each title.
func (l *ledger) audit(p *process) {
	l.Helper()
	l.append("renamed.log", l.faults("last")...)
	counts := func() map[string]int64 {
		counts := p.counts()
		maps.DeleteFunc(counts, func(title string, _ int64) bool { return !strings.Contains(strings.ToLower(title), "drill") })
		return counts
	}
	for deadline := time.Now().Add(patience); !maps.Equal(counts(), l.want) && time.Now().Before(deadline); {
		time.Sleep(200 * time.Millisecond)
	}
	got := counts()
	for title, want := range l.want {
		if got[title] != want {
			l.Errorf("%s: count %d, and %d lines were written", title, got[title], want)
		}
	}
	l.await("the queues to empty", func() bool { return p.metric("allocwatch_sink_queue") == 0 && len(l.hook.distinct()) >= len(l.want) })
	ids := map[string][]string{}
	for _, a := range l.hook.distinct() {
		if a.State == alerts.Firing {
			ids[a.Title] = append(ids[a.Title], a.ID)
		}
	}
	for title := range l.want {
		if len(ids[title]) != 1 {
			l.Errorf("%s fired as %q, want one ID", title, ids[title])
		}
	}
	if !maps.Equal(counts(), l.want) {
		l.Errorf("in the end the counts are %v, want %v", counts(), l.want)
	}
}

func TestNoLineIsLostOrCountedTwiceInFiftyKills(t *testing.T) {
	t.Parallel()
	l := newLedger(t, true)
	p, logs := l.start(), ""
	for round := range 50 {
		l.hook.down.Store(round%10 >= 4)
		l.append("renamed.log", l.faults(fmt.Sprint("round-", round))...)
		l.writeJournal(round%12 == 11)
		// Most lives begin with a commit. The long ones make more, and the others end at any point of the start.
		life := time.Duration(l.random.IntN(300)) * time.Millisecond
		if round%3 > 0 {
			p.await("the daemon to commit", func() bool {
				return strings.Contains(p.stderr.String(), `"serving"`) && p.metric("allocwatch_state_commits_total") > 0
			})
		}
		if round%8 == 7 {
			life += time.Second
		}
		for end := time.Now().Add(life); time.Now().Before(end); time.Sleep(time.Duration(l.random.IntN(30)) * time.Millisecond) {
			l.write()
		}
		p.kill()
		logs += p.stderr.String()
		l.write()
		p = l.launch()
	}
	l.hook.down.Store(false)
	p.awaitLog(`"ready"`, 1)
	l.audit(p)
	p.stop()
	for line := range strings.Lines(logs + p.stderr.String()) {
		if !strings.Contains(line, `"level":"info"`) && !strings.Contains(line, "cannot deliver") && !strings.Contains(line, "does not exist yet") {
			t.Errorf("the daemon logged %s", line)
		}
	}
	t.Logf("%d faults in %d findings", l.serial, len(l.want))
}
