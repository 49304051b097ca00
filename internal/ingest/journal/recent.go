package journal

import (
	"context"
	"strconv"
	"time"
)

// Since emits the entries of the Follower's units from a time on, and ends with the journal.
func (f Follower) Since(ctx context.Context, from time.Time, emit func(Entry) error) error {
	if err := checkAccess(f.Dir); err != nil {
		return err
	}
	matches, err := f.matches(ctx)
	if err != nil {
		return err
	}
	// A cursor may consist of a time alone.
	return read(ctx, query{dir: f.Dir, matches: matches, cursor: "t=" + strconv.FormatInt(from.UnixMicro(), 16)}, emit)
}
