package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// troubleWords make a line that has no level worth a look.
var troubleWords = []string{
	"error ", "error:", "errors:", "failed ", "failed:", "failure", "fatal", "panic", "exception", "denied", "refused",
	"cannot ", "could not ", "unable to ", "timed out", "traceback", "out of memory", "segfault", "not found", "no such ",
	"not permitted", "not allowed", "exhausted on ", "deadline exceeded",
}

// troubleMarkers select every record for which Troubled holds.
var troubleMarkers = append([]string{
	"[warn", "[err]", "[err ", "[erro", "[crit", "[emerg", `"warn`, `"error"`, `"error\`, `"err"`, `"err\`, `"critical`, `"emerg`,
	"level=warn", "level=err", "level=crit", "level=emerg", "==> error", "==> failed", "u003e error", "u003e failed", "kernel",
	"driver failure", "setup failure", "task hook failed", "not restarting", "alloc unhealthy", "resources exceeded",
	"failed artifact download", "failed validation", "failed restoring task", "sibling task failed", "plugin became unhealthy",
}, troubleWords...)

// accessMarkers select every line of an access log.
var accessMarkers = []string{" http/", `"- - -`, "response_flag", "responseflags", "response_code_details", "responsecodedetails"}

// Troubled reports whether the event shows trouble, as its format defines that. It returns the level of the trouble.
func (p *Parser) Troubled(e *Event) (level string, troubled bool) {
	switch {
	case e.Level == LevelWarn || e.Level == LevelError:
		return e.Level, true
	case e.Type != "":
		// Nomad logs all of a task's events at INFO.
		switch e.Type {
		case "Driver Failure", "Setup Failure", "Task hook failed", "Not Restarting", "Alloc Unhealthy", "Disk Resources Exceeded",
			"Failed Artifact Download", "Failed Validation", "Failed Restoring Task", "Sibling Task Failed", "Plugin became unhealthy":
			return LevelError, true
		}
	case e.Source == SourceAccess:
		flags := e.Field("response_flags")
		return LevelWarn, strings.HasPrefix(e.Field("response_code"), "5") || flags != "" && flags != "DC"
	case e.Level != "":
		return "", false
	}
	for _, word := range troubleWords {
		if scan.ContainsFold(e.Message, word) || e.Format == formatHCLog && e.Level == "" && scan.ContainsFold(e.Text, word) {
			return "", true
		}
	}
	return "", false
}
