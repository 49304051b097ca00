// Package alerts decides when an incident is worth a message. Findings change with every line that is
// read; a person wants to hear once that something broke, and once that it is over.
// The package has no clock and does no I/O.
package alerts

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

// State says whether an alert's trouble goes on.
type State string

// The states of an alert. An ID never fires again once it is resolved.
const (
	Firing   State = "firing"
	Resolved State = "resolved"
)

// Alert is one incident at one moment. Its Finding is the root cause, with the worst severity that
// the incident has had.
type Alert struct {
	// Self is always true. Its key makes allocwatch skip the line when it meets its own output in a log.
	Self  bool   `json:"allocwatch_self"`
	ID    string `json:"id"`
	State State  `json:"state"`
	patterns.Finding
	Symptoms []patterns.Finding `json:"symptoms,omitempty"`
	// FiredAt and ResolvedAt are by the wall clock, where FirstSeen and LastSeen are by the logs.
	FiredAt    time.Time `json:"fired_at"`
	ResolvedAt time.Time `json:"resolved_at,omitzero"`
	// Historical marks trouble that was last seen before the program started.
	Historical bool `json:"historical,omitempty"`
	// Escalated marks an alert that first fired as a warning.
	Escalated bool `json:"escalated,omitempty"`
	// SupersededBy is the alert that took this one's place, because it names the cause.
	SupersededBy string `json:"superseded_by,omitempty"`
	// URL shows the incident on the program's page.
	URL string `json:"url,omitempty"`
}

// newID depends on the logs alone, so that whoever reads them again after a crash arrives at the same ID.
func newID(scope, key string, began time.Time) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d.%d", scope, key, began.Unix(), began.Nanosecond()))
	return hex.EncodeToString(sum[:12])
}
