package ingest

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// TaskLog reads the allocation, task and stream from the path of a task's log file,
// such as alloc/<id>/alloc/logs/<task>.stderr.0. The allocation is empty if the path has none.
func TaskLog(path string) (alloc, task, stream string, ok bool) {
	cut := strings.LastIndexAny(path, `/\`)
	dir, name := path[:cut+1], path[cut+1:]
	for _, stream := range [...]string{"stderr", "stdout"} {
		at := strings.LastIndex(name, "."+stream+".")
		if at <= 0 {
			continue
		}
		index, _, _ := strings.Cut(name[at+len(stream)+2:], ".")
		if index == "" || strings.Trim(index, "0123456789") != "" {
			continue
		}
		for part := range strings.FieldsFuncSeq(dir, func(r rune) bool { return r == '/' || r == '\\' }) {
			if scan.IsID(part) {
				alloc = part
			}
		}
		return alloc, name[:at], stream, true
	}
	return "", "", "", false
}
