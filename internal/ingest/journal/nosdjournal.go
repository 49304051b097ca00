//go:build !(sdjournal && cgo && linux)

package journal

import "context"

func read(ctx context.Context, q query, emit func(Entry) error) error {
	return readByJournalctl(ctx, q, emit)
}

func values(ctx context.Context, dir, field string) ([]string, error) {
	return valuesByJournalctl(ctx, dir, field)
}
