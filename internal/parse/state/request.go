package state

import "strings"

// failure returns the line for a request that the maker of a bundle was refused.
func (b *batch) failure(file, reason string) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	level := levelInfo
	if strings.Contains(reason, "No cluster leader") {
		level = levelError // the others are the caller's trouble, and this is the cluster's
	}
	if b.first(file, reason) {
		b.say(b.when(b.written), level, "api", "request failed", "file", file, "error", reason)
	}
	return b.drain(nil)
}
