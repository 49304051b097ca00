//go:build sdjournal && cgo && linux

package journal

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coreos/go-systemd/v22/sdjournal"

	"github.com/allocwatch/allocwatch/internal/jsonline"
)

// waitSlice is how soon a follower notices that it is to stop. New entries wake it at once.
const waitSlice = 250 * time.Millisecond

func open(q query) (*sdjournal.Journal, error) {
	switch {
	case q.file != "":
		return sdjournal.NewJournalFromFiles(q.file)
	case q.dir != "":
		return sdjournal.NewJournalFromDir(q.dir)
	}
	return sdjournal.NewJournal()
}

// lacksLibrary goes by the text, as go-systemd keeps the error's value in an internal package.
func lacksLibrary(err error) bool {
	return err != nil && strings.Contains(err.Error(), "unable to open a handle to the library")
}

func read(ctx context.Context, q query, emit func(Entry) error) error {
	// A handle belongs to one thread for life.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	j, err := open(q)
	if lacksLibrary(err) {
		return readByJournalctl(ctx, q, emit)
	} else if err != nil {
		return fmt.Errorf("libsystemd: %w", err)
	}
	defer j.Close()
	if err := position(j, q); err != nil {
		return fmt.Errorf("libsystemd: %w", err)
	}
	step := j.Next
	if q.last {
		step = j.Previous
	}
	var object jsonline.Object
	for count := 1; ctx.Err() == nil; count++ {
		moved, err := step()
		switch {
		case err != nil:
			return fmt.Errorf("libsystemd: %w", err)
		case moved > 0:
			entry, err := j.GetEntry()
			if err != nil {
				return fmt.Errorf("libsystemd: %w", err)
			}
			if err := emit(entryOf(entry, &object)); err != nil {
				return err
			}
			// A reader that is always behind must still learn of new files before they are vacuumed.
			if q.follow && count%1024 == 0 {
				j.Wait(0)
			}
		case !q.follow:
			return nil
		default:
			if code := j.Wait(waitSlice); code < 0 {
				return fmt.Errorf("libsystemd: waiting for entries failed with error %d", -code)
			}
		}
	}
	return ctx.Err()
}

func position(j *sdjournal.Journal, q query) error {
	if err := j.SetDataThreshold(maxValue); err != nil {
		return err
	}
	for _, match := range q.matches {
		if err := j.AddMatch(match); err != nil {
			return err
		}
		if err := j.AddDisjunction(); err != nil {
			return err
		}
	}
	if q.follow {
		j.Wait(0) // The first call starts to watch the folders.
	}
	switch {
	case q.cursor != "":
		return j.SeekCursor(q.cursor)
	case q.last:
		return j.SeekTail()
	}
	return j.SeekHead()
}

func entryOf(e *sdjournal.JournalEntry, object *jsonline.Object) Entry {
	object.Reset()
	object.Add("__CURSOR", e.Cursor)
	object.Add("__REALTIME_TIMESTAMP", strconv.FormatUint(e.RealtimeTimestamp, 10))
	for _, key := range slices.Sorted(maps.Keys(e.Fields)) {
		if value := e.Fields[key]; key == "MESSAGE" || len(value) < maxValue {
			object.Add(key, value[:min(len(value), maxValue)])
		}
	}
	return Entry{Line: object.Close(), Cursor: e.Cursor, Time: time.UnixMicro(int64(e.RealtimeTimestamp))}
}

func values(ctx context.Context, dir, field string) ([]string, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	j, err := open(query{dir: dir})
	if lacksLibrary(err) {
		return valuesByJournalctl(ctx, dir, field)
	} else if err != nil {
		return nil, fmt.Errorf("libsystemd: %w", err)
	}
	defer j.Close()
	return j.GetUniqueValues(field)
}
