//go:build unix

package tail

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	allocID = "7d1f0c52-3be4-4a96-8c07-e25b9f6a41d3"
	logs    = "alloc/" + allocID + "/alloc/logs/"
)

// rig drives a Tailer over a temporary folder, on a clock of its own.
type rig struct {
	*testing.T
	dir    string
	opts   Options
	tailer *Tailer
	now    time.Time
	saved  map[string][]byte
	chunks []Chunk
	lines  []string
	gaps   []string
	status Status
}

func newRig(t *testing.T, glob string) *rig {
	r := &rig{T: t, dir: t.TempDir(), now: time.Unix(1_800_000_000, 0), saved: map[string][]byte{}}
	r.opts = Options{Globs: []string{r.path(glob)}, AllocDir: r.path("alloc"), Whole: allButLastRecord}
	t.Cleanup(r.kill)
	return r
}

// allButLastRecord takes an indented line to continue the one above.
func allButLastRecord(data []byte) int {
	end := bytes.LastIndexByte(data, '\n')
	for end >= 0 {
		if end = bytes.LastIndexByte(data[:end], '\n'); data[end+1] != ' ' {
			break
		}
	}
	return end + 1
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) open(name string) *os.File {
	r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	f, err := os.OpenFile(r.path(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	r.must(err)
	return f
}

func (r *rig) write(name, text string) {
	f := r.open(name)
	fmt.Fprint(f, text)
	r.must(f.Close())
}

func (r *rig) rename(from, to string) { r.must(os.Rename(r.path(from), r.path(to))) }
func (r *rig) remove(name string)     { r.must(os.RemoveAll(r.path(name))) }
func (r *rig) truncate(name string)   { r.must(os.Truncate(r.path(name), 0)) }

func (r *rig) copy(from, to string) {
	data, err := os.ReadFile(r.path(from))
	r.must(err)
	r.write(to, string(data))
}

func (r *rig) kill() {
	if r.tailer != nil {
		for _, f := range r.tailer.files {
			f.close()
		}
	}
	r.tailer = nil
}

func (r *rig) take(c Chunk) {
	maps.Copy(r.saved, c.Positions)
	maps.DeleteFunc(r.saved, func(_ string, value []byte) bool { return value == nil })
	if c.Data = bytes.Clone(c.Data); len(c.Data) > 0 {
		r.chunks = append(r.chunks, c)
		r.lines = append(r.lines, strings.Split(strings.TrimSuffix(string(c.Data), "\n"), "\n")...)
	}
}

// run polls for a time, with a new Tailer if the last was killed.
func (r *rig) run(d time.Duration) {
	if r.tailer == nil {
		var err error
		r.tailer, err = New(r.opts, r.saved)
		r.must(err)
	}
	for end := r.now.Add(d); r.now.Before(end); r.now = r.now.Add(max(r.status.Next, time.Millisecond)) {
		r.status = r.tailer.Poll(r.now, r.take)
		r.gaps = append(r.gaps, r.status.Gaps...)
	}
}

// expect checks the lines that come within five seconds, and that none is reported as lost.
func (r *rig) expect(want ...string) {
	r.Helper()
	r.run(5 * time.Second)
	if !slices.Equal(r.lines, want) || len(r.gaps) > 0 {
		r.Fatalf("got %.40q and gaps %q, want %.40q", r.lines, r.gaps, want)
	}
	r.lines = nil
}

func (r *rig) expectGap(text string) {
	r.Helper()
	r.run(5 * time.Second)
	if len(r.gaps) != 1 || !strings.Contains(r.gaps[0], text) {
		r.Fatalf("gaps %q, want one with %q", r.gaps, text)
	}
	r.gaps = nil
}

// accidents happen to a.log, which holds the line "one" that was read. Each must give the lines two and three.
var accidents = map[string]func(r *rig){
	"append": func(r *rig) { r.write("a.log", "two\nthree\n") },
	"write, then rename": func(r *rig) {
		r.write("a.log", "two\n")
		r.rename("a.log", "a.log.1")
		r.write("a.log", "three\n")
	},
	"rename, and the writer goes on": func(r *rig) {
		r.rename("a.log", "a.log-20260309")
		r.write("a.log", "")
		r.write("a.log-20260309", "two\nthree\n")
	},
	"two quick rotations": func(r *rig) {
		r.rename("a.log", "a.log.2")
		r.write("a.log.1", "two\n")
		r.write("a.log", "three\n")
	},
	"an agent's own rotation": func(r *rig) {
		r.write("a.log", "two\n")
		r.rename("a.log", "a-1773057600000000000.log")
		r.write("a.log", "three\n")
	},
	"copytruncate, regrown past the offset": func(r *rig) {
		r.write("a.log", "two\n")
		r.copy("a.log", "a.log.1")
		r.truncate("a.log")
		r.write("a.log", "three\n")
	},
	"copytruncate, and the writer leaves a hole": func(r *rig) {
		r.write("a.log", "two\n")
		r.copy("a.log", "a.log.1")
		r.truncate("a.log")
		r.write("a.log", strings.Repeat("\x00", 8)+"three\n")
	},
	"a copy that stays": func(r *rig) {
		r.write("a.log", "two\n")
		r.copy("a.log", "a.log.1")
		r.write("a.log", "three\n")
	},
	"a file that appears later": func(r *rig) { r.write("b.log", "\ufefftwo\nthree\n") },
	"a second name":             func(r *rig) { r.must(os.Symlink("a.log", r.path("b.log"))); r.write("a.log", "two\nthree\n") },
}

func TestAccidents(t *testing.T) {
	for name, accident := range accidents {
		for _, when := range []string{"running", "stopped"} {
			t.Run(name+" while "+when, func(t *testing.T) {
				r := newRig(t, "*.log")
				r.expect()
				r.write("a.log", "one\n")
				r.expect("one")
				if when == "stopped" {
					r.kill()
				}
				accident(r)
				r.run(time.Second)
				slices.Sort(r.lines)
				r.expect("three", "two")
				r.run(2 * retireAfter)
				r.kill()
				r.expect()
			})
		}
	}
}

func TestItStartsAtTheEndUnlessAsked(t *testing.T) {
	r := newRig(t, "a.log")
	r.write("a.log.1", "rotated\n")
	r.write("a.log", "old\nolder\nhal")
	r.expect()
	r.write("a.log", "f\n")
	r.expect("half")
	if c := r.chunks[0]; c.FirstLine != 3 || c.Origin.Name != r.path("a.log") {
		t.Errorf("got %+v", c)
	}
	r.kill()
	r.saved, r.opts.FromStart = map[string][]byte{}, true
	r.expect("old", "older", "half")
	r.kill()
	r.expect()
}

func TestANewPatternStartsAtTheEnd(t *testing.T) {
	r := newRig(t, "a.log")
	r.write("*/b.log", "old\n")
	r.expect()
	r.kill()
	r.opts.Globs = append(r.opts.Globs, r.path("*/b.log"))
	r.write("a.log", "written while stopped\n")
	r.expect("written while stopped")
	r.write("later/b.log", "new\n")
	r.expect("new")
}

func TestAHalfWrittenLineWaits(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", "one\ntw")
	r.run(time.Minute)
	r.kill()
	r.expect("one")
	r.write("a.log", "o\nno newline")
	r.expect("two")
	r.rename("a.log", "a.log.1")
	r.expect("no newline")
}

func TestARecordIsNotCutBetweenTwoWrites(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", "head\n")
	r.must(os.Chtimes(r.path("a.log"), r.now, r.now))
	r.run(time.Millisecond)
	r.write("a.log", " more\n")
	r.must(os.Chtimes(r.path("a.log"), r.now, r.now))
	r.expect("head", " more")
	if len(r.chunks) != 1 {
		t.Errorf("%d chunks", len(r.chunks))
	}
}

func TestADeletedFileIsReadToItsEnd(t *testing.T) {
	r := newRig(t, "a.log")
	writer := r.open("a.log")
	defer writer.Close()
	r.expect()
	fmt.Fprintln(writer, "same")
	r.remove("a.log")
	r.expect("same")
	r.write("a.log", "same\n")
	r.expect("same")
	fmt.Fprintln(writer, "still written")
	r.expect("still written")
	r.run(retireAfter + forgetAfter)
	if r.status.Files != 1 || len(r.saved) != 2 {
		t.Errorf("%d files, saved %q", r.status.Files, r.saved)
	}
}

func TestAFileThatAnEditorReplacesIsNotReadAgain(t *testing.T) {
	r := newRig(t, "a.log")
	r.write("a.log", strings.Repeat("an old line\n", 200))
	r.expect()
	r.copy("a.log", "temporary")
	r.write("temporary", "new\n")
	r.rename("temporary", "a.log")
	r.expect("new")
}

func TestLinesReadBetweenCopyAndTruncateCountOnce(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", "one\n")
	r.copy("a.log", "a.log.1")
	r.write("a.log", "two\n")
	r.expect("one", "two")
	r.truncate("a.log")
	r.write("a.log", "three\n")
	r.expect("three")
}

func TestWhatCannotBeReadAnyMoreIsAGap(t *testing.T) {
	r := newRig(t, "a.log")
	r.write("a.log", "one\n")
	r.expect()
	r.truncate("a.log")
	r.write("a.log", "2\n")
	r.expectGap("was truncated")
	r.expect("2")
	r.kill()
	r.write("a.log.1.gz", "\x1f\x8b\n")
	r.remove("a.log")
	r.expectGap("was deleted")
	r.expect()
}

func TestAnOverlongLineCostsOnlyItself(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", "before\n"+strings.Repeat("x", 3*chunkSize+5)+"\nafter\n")
	r.expect("before", strings.Repeat("x", chunkSize), "after")
	if !r.chunks[1].Overlong || r.chunks[2].FirstLine != 3 {
		t.Errorf("overlong %v, then line %d", r.chunks[1].Overlong, r.chunks[2].FirstLine)
	}
}

func TestABacklogHoldsUpNoOtherFile(t *testing.T) {
	r := newRig(t, "*.log")
	r.expect()
	r.write("a.log", strings.Repeat(strings.Repeat("x", 999)+"\n", 5000))
	r.write("b.log", "urgent\nnext\n")
	r.run(time.Millisecond)
	if !slices.Contains(r.lines, "urgent") || r.status.Behind[r.path("a.log")] < 3*chunkSize {
		t.Errorf("%d lines, status %+v", len(r.lines), r.status)
	}
}

func TestNoPermissionIsAProblemUntilItIsMended(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may read any file")
	}
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", "one\n")
	r.must(os.Chmod(r.path("a.log"), 0))
	r.expect()
	if p := r.status.Problems; len(p) != 1 || !strings.Contains(p[0].Error(), "let allocwatch's user read it") {
		t.Fatalf("problems: %v", p)
	}
	r.must(os.Chmod(r.path("a.log"), 0o600))
	r.expect("one")
	if len(r.status.Problems) > 0 {
		t.Errorf("problems: %v", r.status.Problems)
	}
}

func TestTaskLogsComeAndGo(t *testing.T) {
	r := newRig(t, "none")
	r.expect()
	r.write(logs+"api.stderr.0", "one\nsplit in")
	r.must(syscall.Mkfifo(r.path(logs+".api.stderr.fifo"), 0o600))
	r.write("private", "not a task's to show\n")
	r.must(os.Symlink(r.path("private"), r.path(logs+"api.stdout.0")))
	r.expect("one")
	if o := r.chunks[0].Origin; o.Alloc != allocID || o.Task != "api" || o.Stream != "stderr" {
		t.Errorf("origin %+v", o)
	}
	r.write(logs+"api.stderr.1", " two\n")
	for i := 2; i <= 10; i++ {
		r.write(fmt.Sprint(logs, "api.stderr.", i), "same\n")
	}
	r.write(logs+"api.stderr.11", "newest\n")
	r.expect(slices.Concat([]string{"split in two"}, slices.Repeat([]string{"same"}, 9), []string{"newest"})...)
	r.kill()
	r.remove(logs + "api.stderr.0")
	r.expect()

	r.write(logs+"api.stderr.14", "later\n")
	r.expectGap("Nomad deleted 2 earlier files")
	r.write(logs+"api.stderr.14", "last words")
	r.remove("alloc/" + allocID)
	r.expect("later", "last words")
	if r.status.Files != 0 || len(r.saved) != 1 || len(r.tailer.listings) > 2 {
		t.Errorf("%d files, %d folders, saved %q", r.status.Files, len(r.tailer.listings), r.saved)
	}
}

func TestLiveName(t *testing.T) {
	for name, want := range map[string]string{
		"nomad.log": "", "node-1.log": "", "10.0.0.12.log": "", "20260309.log": "", "nomad.log.12": "nomad.log",
		"syslog.1": "syslog", "nomad.log.old": "nomad.log", "nomad.log-20260309": "nomad.log", "nomad.log.2026-03-09": "nomad.log",
		"nomad.log-20260309-1773057600": "nomad.log", "node-1-1773057600000000000.log": "node-1.log",
		"app-2026-03-09T12-00-00.000.log": "app.log",
	} {
		if got := liveName(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// Numbered lines are written while files rotate in every way and the Tailer is killed, also in the middle of a Poll.
func TestEveryLineComesOnce(t *testing.T) {
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRig(t, "a.log")
		r.write("a.log", "")
		r.expect()
		written, generations, index := 0, 0, 0
		line := func() string {
			written++
			return fmt.Sprintf("%06d %s\n", written, strings.Repeat("x", random.IntN(900)))
		}
		shift := func() {
			for i := generations; i > 0; i-- {
				r.rename(fmt.Sprint("a.log.", i), fmt.Sprint("a.log.", i+1))
			}
			generations++
		}
		for range 120 {
			switch random.IntN(12) {
			case 0:
				shift()
				r.rename("a.log", "a.log.1")
				r.run(time.Duration(random.IntN(2)) * time.Second)
				r.write("a.log.1", line())
				r.write("a.log", "")
			case 1:
				shift()
				r.copy("a.log", "a.log.1")
				r.run(time.Duration(random.IntN(2)) * time.Second)
				r.truncate("a.log")
			case 2:
				r.kill()
			case 3:
				r.run(0)
				keep := random.IntN(3)
				r.tailer.Poll(r.now, func(c Chunk) {
					if keep--; keep >= 0 {
						r.take(c)
					}
				})
				r.kill()
			case 4:
				text := line()
				cut := random.IntN(len(text))
				r.write(fmt.Sprint(logs, "api.stdout.", index), text[:cut])
				r.run(time.Duration(random.IntN(2)) * time.Second)
				index += random.IntN(2)
				r.write(fmt.Sprint(logs, "api.stdout.", index), text[cut:])
			case 7: // deleting what was read frees inodes for the files to come
				if r.run(0); random.IntN(3) == 0 {
					r.run(2 * retireAfter)
					for ; generations > 0; generations-- {
						r.must(os.Remove(r.path(fmt.Sprint("a.log.", generations))))
					}
				}
			case 5, 6:
				r.run(time.Duration(random.IntN(900)) * time.Millisecond)
			default:
				r.write("a.log", line())
			}
		}
		r.run(5 * time.Second)
		slices.Sort(r.lines)
		for i, got := range r.lines {
			if !strings.HasPrefix(got, fmt.Sprintf("%06d ", i+1)) {
				t.Fatalf("seed %d: line %d is %.20q", seed, i+1, got)
			}
		}
		if len(r.lines) != written || len(r.gaps) > 0 {
			t.Fatalf("seed %d: %d of %d lines, gaps %q", seed, len(r.lines), written, r.gaps)
		}
		r.kill()
	}
}

func TestADormantAllocationWakes(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write(logs+"api.stdout.0", "one\n")
	r.run(time.Minute)
	r.write(logs+"cleanup.stdout.0", "two\n")
	r.run(3 * time.Second)
	if !slices.Equal(r.lines, []string{"one", "two"}) {
		t.Errorf("lines %q", r.lines)
	}
}

func TestASplitLineIsJoinedInAFileThatGotAnOldInode(t *testing.T) {
	r := newRig(t, "a.log")
	r.expect()
	r.write("a.log", strings.Repeat("x", headSize)+"\n")
	r.write(logs+"api.stdout.0", "first ")
	r.rename("a.log", "a.log.1")
	r.run(time.Second)
	r.kill() // which closes it, as its retirement would
	r.truncate("a.log.1")
	r.write("a.log.1", "half\n")
	r.rename("a.log.1", logs+"api.stdout.1")
	r.run(5 * time.Second)
	if got := r.lines[1:]; !slices.Equal(got, []string{"first half"}) {
		t.Errorf("lines %q", got)
	}
}
