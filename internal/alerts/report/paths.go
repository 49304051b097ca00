package report

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/scan"
)

// commonFolder is what the names of all sources start with, up to a separator. A report says it once.
func commonFolder(r *Report) string {
	if len(r.Sources) < 2 {
		return ""
	}
	folder := r.Sources[0].Name
	for _, s := range r.Sources {
		for folder != "" && (!strings.HasPrefix(s.Name, folder) || !strings.ContainsAny(folder[len(folder)-1:], `/\`)) {
			folder = folder[:len(folder)-1]
		}
	}
	if len(folder) < 2 {
		return ""
	}
	return folder
}

// shortenPath fits a path into width columns if its last part does. IDs go first, and then the outer folders.
func shortenPath(name string, width int) string {
	if columns(name) <= width {
		return name
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if scan.IsID(part) {
			parts[i] = shortID(part) + "…"
		}
	}
	for name = strings.Join(parts, "/"); columns(name) > width && len(parts) > 1; {
		parts = parts[1:]
		name = "…/" + strings.Join(parts, "/")
	}
	return name
}

// skipGroup is the inputs that were passed over for one reason.
type skipGroup struct {
	ingest.Skip
	more int
}

func groupSkips(all []ingest.Skip) (groups []skipGroup) {
	index := map[string]int{}
	for _, s := range all {
		if at, seen := index[s.Reason]; seen {
			groups[at].more++
		} else {
			index[s.Reason], groups = len(groups), append(groups, skipGroup{Skip: s})
		}
	}
	return groups
}
