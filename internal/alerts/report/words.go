package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/scan"
)

// These mean the same in every format, so they are worded once.
const (
	unconfirmedHint = "The input ends too soon to tell whether this lasted."
	inferredHint    = "inferred: it fits the cause in all but time"
)

func number[N int | int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for at := len(s) - 3; at > 0 && s[at-1] != '-'; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	return s
}

func plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}

func byteSize(n int64) string {
	if n < 1000 {
		return fmt.Sprintf("%d B", n)
	}
	size, units := float64(n)/1000, "kMGTPE"
	for size >= 999.95 {
		size, units = size/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %cB", size, units[0])
}

// timeSpan writes times in UTC, since the logs of one report can be in several zones.
func timeSpan(first, last time.Time) string {
	if first.IsZero() {
		first = last
	}
	if first.IsZero() {
		return ""
	}
	from, to := first.UTC().Format(time.DateTime), last.UTC().Format(time.DateTime)
	if last.IsZero() || from == to {
		return from + " UTC"
	}
	if day := len(time.DateOnly) + 1; from[:day] == to[:day] {
		to = to[day:]
	}
	return from + " to " + to + " UTC"
}

// join joins the parts that are not empty.
func join(sep string, parts ...string) string {
	kept := make([]string, 0, len(parts))
	for _, p := range parts {
		if p != "" {
			kept = append(kept, p)
		}
	}
	return strings.Join(kept, sep)
}

// labelled is "label value", or nothing if the value is not known.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + " " + value
}

// some lists the first few names, and counts the rest.
func some(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:limit], ", ") + " and " + number(len(names)-limit) + " more"
}

// shortID is the prefix that the nomad command shows and accepts.
func shortID(id string) string {
	if scan.IsID(id) {
		return id[:8]
	}
	return id
}

func location(e patterns.Evidence) string {
	if e.Line > 0 {
		return e.Source + ":" + strconv.FormatInt(e.Line, 10)
	}
	return e.Source
}

func baseLocation(e patterns.Evidence) string {
	where := location(e)
	return where[strings.LastIndexAny(where, `/\`)+1:]
}

// reach names one or two allocations, and counts more.
func reach(allocs, nodes []string) string {
	switch {
	case len(allocs) > 2:
		return plural(len(allocs), "allocation")
	case len(allocs) == 2:
		return "allocs " + shortID(allocs[0]) + ", " + shortID(allocs[1])
	case len(allocs) == 1:
		return "alloc " + shortID(allocs[0])
	case len(nodes) == 1:
		return "node " + shortID(nodes[0])
	case len(nodes) > 1:
		return plural(len(nodes), "node")
	}
	return ""
}

// jobName adds the namespace where a command would need it.
func jobName(a patterns.Allocation) string {
	if a.Job == "" || a.Namespace == "" || a.Namespace == "default" {
		return a.Job
	}
	return a.Namespace + "/" + a.Job
}

// span is a run of advice: prose, or what stood between backticks.
type span struct {
	text string
	code bool
}

// spans splits one line of advice at its pairs of backticks. One that has no partner is prose.
func spans(line string) []span {
	var all []span
	for {
		before, rest, _ := strings.Cut(line, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			return append(all, span{text: line})
		}
		if code == "" {
			all = append(all, span{text: before + "``"})
		} else {
			all = append(all, span{text: before}, span{text: code, code: true})
		}
		line = after
	}
}

// verbatim reports whether a line of advice is indented, and so a command or a piece of config.
func verbatim(line string) bool { return strings.HasPrefix(line, "  ") }

func levelAndUp(level string) string {
	if level == "" {
		return ""
	}
	return level + " and up"
}
