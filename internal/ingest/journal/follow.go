package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Kernel stands for the kernel's messages among a Follower's units.
const Kernel = "kernel"

// ErrNoJournal means that this machine keeps no systemd journal.
var ErrNoJournal = errors.New("there is no journal in /var/log/journal or /run/log/journal; name its folder with --journal-dir")

// A query is what either way of reading the journal is asked for.
type query struct {
	file, dir string   // neither means the system's journal
	matches   []string // an entry needs any one
	cursor    string   // start at this entry, or at the next if it is gone
	last      bool     // start at the last entry
	follow    bool
}

// A Follower reads a live journal, across rotation and reboots.
type Follower struct {
	// Dir holds the journal's files. Empty means the system's journal.
	Dir string
	// Units select what these units print, and what systemd says about them. A name with no suffix is a
	// service, or a syslog identifier. A pattern stands for the units in the journal when Run starts. Empty selects all.
	Units []string
	// FromStart reads what is already there, when there is no cursor.
	FromStart bool
}

// Run emits each entry after the cursor until the context ends, or something fails. If entries after the
// cursor may be gone, it tells gap why and goes on with what is there.
//
// When it starts at the end, the first entry has a Cursor and no Line. Save that like any other,
// or a restart before the first real entry would lose those in between.
func (f Follower) Run(ctx context.Context, cursor string, emit func(Entry) error, gap func(reason string)) error {
	if err := checkAccess(f.Dir); err != nil {
		return err
	}
	matches, err := f.matches(ctx)
	if err != nil {
		return err
	}
	from, seen, err := f.start(ctx, cursor, gap)
	if err != nil {
		return err
	}
	if seen && from != cursor {
		if err := emit(Entry{Cursor: from}); err != nil {
			return err
		}
	}
	// Asking for what comes after a cursor loses an entry if the cursor's own is gone or does not match.
	err = read(ctx, query{dir: f.Dir, matches: matches, cursor: from, follow: true}, func(e Entry) error {
		if seen && sameEntry(e.Cursor, from) {
			return nil
		}
		return emit(e)
	})
	if err == nil {
		return errors.New("journalctl stopped following the journal")
	}
	return err
}

// start finds the entry to start at, and whether it is to be left out. It looks at all units' entries,
// so that a change of Units is not taken for a gap.
func (f Follower) start(ctx context.Context, cursor string, gap func(string)) (from string, seen bool, err error) {
	atEnd := !f.FromStart
	if cursor != "" {
		if isCursor(cursor) {
			if from, err = firstCursor(ctx, query{dir: f.Dir, cursor: cursor}); err != nil || sameEntry(from, cursor) {
				return cursor, true, err
			}
		}
		if from != "" {
			gap("the journal no longer has the last entry that was read, so some after it may be gone too; raise SystemMaxUse in journald.conf")
			return from, false, nil
		}
		gap("the saved position is not in this journal, so reading goes on from its end")
		atEnd = true
	}
	for ; ; atEnd = false {
		if from, err = firstCursor(ctx, query{dir: f.Dir, last: atEnd}); err != nil || from != "" {
			return from, atEnd, err
		}
		// The journal is empty, so all that comes is new.
		select {
		case <-ctx.Done():
			return "", false, ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

var errEnough = errors.New("enough entries")

func firstCursor(ctx context.Context, q query) (cursor string, err error) {
	err = read(ctx, q, func(e Entry) error {
		cursor = e.Cursor
		return errEnough
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return cursor, err
}

func isCursor(s string) bool {
	return strings.HasPrefix(s, "s=") && strings.Contains(s, ";b=") && strings.Trim(s, "0123456789abcdefsimtx=;") == ""
}

// sameEntry leaves out the sequence number, which changes when journald moves its entries from /run to /var at boot.
func sameEntry(a, b string) bool {
	_, a, _ = strings.Cut(a, ";b=")
	_, b, _ = strings.Cut(b, ";b=")
	return a == b
}

func (f Follower) matches(ctx context.Context) (matches []string, _ error) {
	for _, name := range f.Units {
		units := []string{name}
		switch {
		case name == Kernel:
			matches = append(matches, "_TRANSPORT=kernel")
			continue
		case strings.ContainsAny(name, "*?["):
			all, err := Units(ctx, f.Dir)
			if err != nil {
				return nil, err
			}
			units = slices.DeleteFunc(all, func(unit string) bool {
				ok, _ := path.Match(name, unit)
				return !ok
			})
			if len(units) == 0 {
				return nil, fmt.Errorf("no unit in the journal matches %q; `journalctl --field _SYSTEMD_UNIT` lists them", name)
			}
		case !slices.Contains([]string{".service", ".scope", ".slice", ".socket", ".mount", ".timer"}, path.Ext(name)):
			units[0] += ".service"
			matches = append(matches, "SYSLOG_IDENTIFIER="+name)
		}
		for _, unit := range units {
			matches = append(matches, "_SYSTEMD_UNIT="+unit, "UNIT="+unit)
		}
	}
	return matches, nil
}

// Units lists, in order, the units that have entries in the journal in dir, or in the system's if dir is empty.
func Units(ctx context.Context, dir string) ([]string, error) {
	if err := checkAccess(dir); err != nil {
		return nil, err
	}
	units, err := values(ctx, dir, "_SYSTEMD_UNIT")
	slices.Sort(units)
	return units, err
}

// checkAccess finds what systemd would answer with an empty journal and no error.
func checkAccess(dir string) error {
	roots := []string{dir}
	if dir == "" {
		roots = []string{"/var/log/journal", "/run/log/journal"}
	}
	found, misplaced := false, ""
	for _, root := range roots {
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, item fs.DirEntry, err error) error {
			switch folder := path.Dir(name); {
			case err != nil && (name == "." || isMachineID(name)):
				return err
			case err != nil || item.IsDir() && folder != ".":
				return fs.SkipDir
			case path.Ext(name) != ".journal" || strings.HasPrefix(item.Name(), "user-"):
			case folder != "." && !isMachineID(folder):
				misplaced = filepath.Join(root, folder)
			default:
				file, err := os.Open(filepath.Join(root, name))
				if errors.Is(err, fs.ErrPermission) {
					return err
				} else if err == nil {
					found = true
					return file.Close()
				}
			}
			return nil
		})
		switch {
		case errors.Is(err, fs.ErrPermission):
			return fmt.Errorf("reading the journal in %s: %w; add this user to the group systemd-journal", root, fs.ErrPermission)
		case err != nil && dir != "":
			return fmt.Errorf("reading the journal in %s: %w; check --journal-dir", root, errors.Unwrap(err))
		}
	}
	switch {
	case !found && misplaced != "":
		return fmt.Errorf("systemd does not look for journal files in %s; name that folder with --journal-dir", misplaced)
	case !found && dir == "":
		return ErrNoJournal
	}
	return nil
}

func isMachineID(name string) bool {
	return len(name) == 32 && strings.Trim(name, "0123456789abcdef") == ""
}
