package journal

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/allocwatch/allocwatch/internal/journaltest"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is a journal folder that a test writes to.
type rig struct {
	*testing.T
	dir  string
	now  time.Time
	boot int
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	testtool.Need(t, "journalctl")
	return &rig{T: t, dir: t.TempDir(), now: time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)}
}

// write takes lines of the form "unit message".
func (r *rig) write(lines ...string) {
	var entries []journaltest.Entry
	for _, line := range lines {
		unit, message, _ := strings.Cut(line, " ")
		r.now = r.now.Add(time.Second)
		entries = append(entries, journaltest.Entry{Time: r.now, Unit: unit, Message: message, Boot: r.boot})
	}
	journaltest.Write(r, filepath.Join(r.dir, "system.journal"), entries...)
}

func (r *rig) rotate(to string) string {
	to = filepath.Join(r.dir, to+".journal")
	if err := os.Rename(filepath.Join(r.dir, "system.journal"), to); err != nil {
		r.Fatal(err)
	}
	return to
}

type run struct {
	*testing.T
	events chan [2]string
	cursor string
	stop   func()
}

func (r *rig) follow(f Follower, cursor string) *run {
	ctx, cancel := context.WithCancel(context.Background())
	u, done := &run{T: r.T, events: make(chan [2]string, 100), cursor: cursor}, make(chan struct{})
	f.Dir = r.dir
	go func() {
		defer close(done)
		err := f.Run(ctx, cursor, func(e Entry) error {
			fields := struct{ MESSAGE string }{"position"}
			if e.Line != nil {
				if err := json.Unmarshal(e.Line, &fields); err != nil {
					return err
				}
			}
			u.events <- [2]string{fields.MESSAGE, e.Cursor}
			return nil
		}, func(string) { u.events <- [2]string{"gap"} })
		if !errors.Is(err, context.Canceled) {
			r.Errorf("Run ended with %v", err)
		}
	}()
	u.stop = func() { cancel(); <-done }
	r.Cleanup(u.stop)
	return u
}

func (u *run) expect(messages ...string) *run {
	u.Helper()
	for _, want := range messages {
		select {
		case got := <-u.events:
			if u.cursor = got[1]; got[0] != want {
				u.Fatalf("got %q, want %q", got[0], want)
			}
		case <-time.After(30 * time.Second):
			u.Fatalf("%q did not come", want)
		}
	}
	return u
}

func TestFollowAcrossRotationRebootAndRestart(t *testing.T) {
	r := newRig(t)
	r.write("nomad old")
	u := r.follow(Follower{}, "").expect("position")
	r.write("nomad a", "consul b")
	u.expect("a", "b")
	r.rotate("first")
	r.write("nomad c")
	u.expect("c").stop()

	r.write("nomad d")
	r.rotate("second")
	r.boot++
	r.write("nomad e")
	r.follow(Follower{}, u.cursor).expect("d", "e")
	r.follow(Follower{FromStart: true}, "").expect("old", "a", "b", "c", "d", "e")
}

func TestFollowReadsMoreThanTheLastTen(t *testing.T) {
	r := newRig(t)
	r.write("nomad first")
	u := r.follow(Follower{}, "").expect("position")
	u.stop()
	var lines, want []string
	for c := 'a'; c <= 'z'; c++ {
		lines, want = append(lines, "nomad "+string(c)), append(want, string(c))
	}
	r.write(lines...)
	r.follow(Follower{}, u.cursor).expect(want...)
}

func TestFollowFromAnEntryOutsideTheFilter(t *testing.T) {
	r := newRig(t)
	r.write("sshd old")
	f := Follower{Units: []string{"nomad", "con*", Kernel}}
	u := r.follow(Follower{}, "").expect("position")
	u.stop()
	r.write("nomad a", "sshd no", "consul b", "kernel c", "cron no", "nomad d")
	r.follow(f, u.cursor).expect("a", "b", "c", "d")
	units, err := Units(t.Context(), r.dir)
	if want := []string{"consul.service", "cron.service", "nomad.service", "sshd.service"}; err != nil || !slices.Equal(units, want) {
		t.Errorf("Units = %v, %v", units, err)
	}
}

func TestFollowAfterAVacuum(t *testing.T) {
	r := newRig(t)
	r.write("nomad a")
	u := r.follow(Follower{FromStart: true}, "").expect("a")
	u.stop()
	r.write("nomad lost")
	if err := os.Remove(r.rotate("old")); err != nil {
		t.Fatal(err)
	}
	r.write("nomad b", "nomad c")
	r.follow(Follower{}, u.cursor).expect("gap", "b", "c")
}

func TestFollowFromAStrangeCursor(t *testing.T) {
	r := newRig(t)
	r.write("nomad old")
	id := strings.Repeat("ab", 16)
	for _, cursor := range []string{"nonsense", "s=" + id + ";i=5;b=" + id + ";m=1;t=7fffffffffffff;x=1"} {
		u := r.follow(Follower{}, cursor).expect("gap", "position")
		r.write("nomad new")
		u.expect("new").stop()
	}
}

func TestFollowAnEmptyFolder(t *testing.T) {
	r := newRig(t)
	u := r.follow(Follower{FromStart: true}, "")
	r.write("nomad a", "nomad b")
	u.expect("a", "b")
}

func TestUnreadableJournalsAreErrors(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "remote", "system.journal")
	if err := errors.Join(os.Mkdir(filepath.Dir(file), 0o755), os.WriteFile(file, nil, 0)); err != nil {
		t.Fatal(err)
	}
	try := func(dir string) error { return Follower{Dir: dir}.Run(t.Context(), "", nil, nil) }
	if err := try(filepath.Join(dir, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder: %v", err)
	}
	if err := try(dir); !strings.Contains(err.Error(), filepath.Dir(file)) {
		t.Errorf("a folder that systemd passes over: %v", err)
	}
	if os.Geteuid() > 0 {
		if err := try(filepath.Dir(file)); !errors.Is(err, fs.ErrPermission) || !strings.Contains(err.Error(), "systemd-journal") {
			t.Errorf("no permission: %v", err)
		}
	}
}

func TestNoJournalctl(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := readByJournalctl(t.Context(), query{file: "x.journal"}, nil); !errors.Is(err, errNoReader) {
		t.Errorf("got %v", err)
	}
}
