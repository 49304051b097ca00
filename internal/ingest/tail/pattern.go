package tail

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// pattern selects files. Its folders are root, followed by names that match each of levels.
type pattern struct {
	root   string
	levels []string
	name   string
	// allocs marks Nomad's folder. Tasks can write there, so no link in it is followed.
	allocs bool
	// fresh is set until the first scan, for a pattern that was not followed before.
	fresh bool
}

// place is what a path says about a file.
type place struct {
	Path string `json:"path"`
	// Series is the path that the log is written to, or for a task's log the path without its number.
	Series string `json:"series"`
	// Task marks a log of Nomad's, which counts Index up and never renames.
	Task  bool `json:"task,omitempty"`
	Index int  `json:"index,omitempty"`
}

func (p *place) rotated() bool { return !p.Task && p.Path != p.Series }

func (p *place) origin() ingest.Origin {
	origin := ingest.Origin{Name: p.Path, Series: p.Series}
	origin.Alloc, origin.Task, origin.Stream, _ = ingest.TaskLog(p.Path)
	return origin
}

func newPattern(path string, allocs bool) *pattern {
	if allocs {
		return &pattern{root: path, levels: []string{"*", "alloc", "logs"}, name: "*", allocs: true}
	}
	p := &pattern{root: filepath.Dir(path), name: filepath.Base(path)}
	for hasWildcard(p.root) {
		p.root, p.levels = filepath.Dir(p.root), slices.Insert(p.levels, 0, filepath.Base(p.root))
	}
	return p
}

func hasWildcard(s string) bool { return strings.ContainsAny(s, "*?[") }

// matches also takes a name that only looks like a pattern, such as app[1].log.
func matches(glob, name string) bool {
	ok, _ := filepath.Match(glob, name) // a bad pattern matches nothing
	return ok || glob == name
}

// covers reports whether a file at the path would be followed.
func (p *pattern) covers(path string) bool {
	folder := filepath.Dir(path)
	for _, level := range slices.Backward(p.levels) {
		if !matches(level, filepath.Base(folder)) {
			return false
		}
		folder = filepath.Dir(folder)
	}
	_, ok := p.place(path)
	return ok && folder == p.root
}

func (p *pattern) place(path string) (place, bool) {
	folder, name := filepath.Split(path)
	extension := filepath.Ext(name)
	if slices.Contains([]string{".gz", ".bz2", ".xz", ".zst", ".lz4", ".zip", ".tgz"}, extension) {
		return place{}, false
	}
	if alloc, _, _, ok := ingest.TaskLog(path); ok && (alloc != "" || p.allocs) {
		index, err := strconv.Atoi(extension[1:])
		return place{path, strings.TrimSuffix(path, extension), true, index}, err == nil && matches(p.name, name)
	}
	if live := liveName(name); live != "" && matches(p.name, live) {
		return place{Path: path, Series: folder + live}, !p.allocs
	}
	return place{Path: path, Series: path}, !p.allocs && matches(p.name, name)
}

// liveName returns the name that a rotated file had, or "". It knows x.log.1, x.log.old, x.log-20260309,
// and x-1773057600000000000.log, as HashiCorp's agents rotate.
func liveName(name string) string {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if live := cutStamp(name); live != "" {
		return live
	}
	if extension == ".old" || len(extension) > 1 && strings.Trim(extension[1:], "0123456789") == "" {
		return stem
	}
	if live := cutStamp(stem); live != "" {
		return live + extension
	}
	return ""
}

// cutStamp returns s without the date or Unix time at its end, or "" if it has none.
func cutStamp(s string) string {
	const shortest = len("20260309")
	for at := len(strings.TrimRight(s, "0123456789.-_T:")); at+shortest < len(s); at++ {
		if at > 0 && strings.IndexByte(".-_", s[at]) >= 0 && strings.Trim(s[at+1:at+5], "0123456789") == "" {
			return s[:at]
		}
	}
	return ""
}
