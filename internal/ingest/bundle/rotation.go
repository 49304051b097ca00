package bundle

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// An entry is a file that is yet to be opened, so that it can wait for its turn.
type entry struct {
	source
	read func(source) error
}

// A rotation is a file's place among the files of one log.
type rotation struct {
	series  string
	order   int64 // older files have less
	taskLog bool
}

func rotationOf(name string) rotation {
	name = trimCompression(name)
	file := name[strings.LastIndexAny(name, `/\`)+1:]
	dir := name[:len(name)-len(file)]
	ext := path.Ext(file)
	stem := strings.TrimSuffix(file, ext)

	if n, err := strconv.ParseUint(strings.TrimPrefix(ext, "."), 10, 20); err == nil {
		if _, _, _, ok := ingest.TaskLog(file); ok {
			return rotation{dir + stem, int64(n), true}
		}
		// Not any number is a rotation: node.1 and node.2 are two hosts.
		if isLogName(stem) {
			return rotation{series: dir + stem, order: -int64(n)}
		}
	}
	// logrotate's dateext gives nomad.log-20240102; the agents' own rotation gives nomad-1704164645000000000.log.
	if rest, when, ok := cutDate(file); ok && isLogName(rest) {
		return rotation{series: dir + rest, order: when}
	}
	if rest, when, ok := cutDate(stem); ok && (ext == ".log" || ext == ".json") {
		return rotation{series: dir + rest + ext, order: when}
	}
	if ext == ".journal" || ext == ".journal~" {
		if rest, _, archived := strings.Cut(stem, "@"); archived {
			return rotation{series: dir + rest + ".journal"}
		}
	}
	return rotation{series: name, order: math.MaxInt64}
}

func isLogName(file string) bool {
	switch path.Ext(file) {
	case ".log", ".out", ".err", ".json", ".txt":
		return true
	}
	return file == "syslog" || file == "messages" || strings.HasSuffix(file, "_log")
}

// cutDate removes a trailing date or Unix time, and returns its digits as a number that sorts.
func cutDate(s string) (rest string, order int64, ok bool) {
	start := len(strings.TrimRight(s, "0123456789-_.T"))
	for ; start < len(s)-8; start++ {
		date := s[start+1:]
		if !strings.ContainsRune("-_.", rune(s[start])) || !strings.HasPrefix(date, "20") && (date[0] != '1' || strings.Trim(date[:min(10, len(date))], "0123456789") != "") {
			continue
		}
		digits := strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, date)
		if start == 0 || len(digits) < 8 {
			break
		}
		order, err := strconv.ParseInt((digits + "0000000000")[:18], 10, 64)
		return s[:start], order, err == nil
	}
	return s, 0, false
}

func trimCompression(name string) string {
	switch ext := path.Ext(name); ext {
	case ".gz", ".zst", ".zstd", ".xz", ".bz2", ".lz4":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

func sortByName(entries []entry) {
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
}

// visitAll reads the entries in their order, except that each rotated set is read together, oldest first.
func (w *walk) visitAll(entries []entry) error {
	type turn struct {
		rotation
		set, index int
	}
	turns, sets := make([]turn, len(entries)), map[string]int{}
	for i := range entries {
		r := rotationOf(entries[i].name)
		if _, seen := sets[r.series]; !seen {
			sets[r.series] = i
		}
		turns[i] = turn{r, sets[r.series], i}
	}
	slices.SortFunc(turns, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.set, b.set), cmp.Compare(a.order, b.order), cmp.Compare(a.index, b.index))
	})
	for i, t := range turns {
		e := &entries[t.index]
		e.continued = t.taskLog && i+1 < len(turns) && turns[i+1].set == t.set && turns[i+1].order == t.order+1
		if err := e.read(e.source); err != nil {
			return err
		}
		// The file that should have ended the line was empty or unreadable.
		if t.taskLog && !e.continued && len(w.splitLine) > 0 {
			if err := w.deliver(e.source, bytes.NewReader(nil)); err != nil {
				return err
			}
		}
	}
	return w.cancelled()
}

// maxSplitLine bounds the start of a line that is carried to the next file.
const maxSplitLine = 1 << 20

// rejoin moves a line that Nomad split between two task logs to the second, so that no line's number changes.
func (w *walk) rejoin(src source, r io.Reader) io.Reader {
	if len(w.splitLine) > 0 {
		r = io.MultiReader(bytes.NewReader(w.splitLine), r)
		w.splitLine = nil
	}
	if !src.continued {
		return r
	}
	if section, ok := r.(*io.SectionReader); ok {
		if last, _ := w.readHead(section, section.Size()-1); string(last) == "\n" {
			return r
		}
	}
	return &wholeLines{r: r, rest: &w.splitLine}
}

// wholeLines passes on all but a last line with no end, which it leaves in rest.
type wholeLines struct {
	r          io.Reader
	rest       *[]byte
	buf        []byte
	start, end int // of what is ready in buf
	err        error
}

func (l *wholeLines) Read(p []byte) (int, error) {
	for l.start == l.end {
		if l.err != nil {
			*l.rest = l.buf[l.end:]
			return 0, l.err
		}
		kept := copy(l.buf, l.buf[l.end:])
		l.buf = slices.Grow(l.buf[:kept], headSize)
		var n int
		n, l.err = l.r.Read(l.buf[kept:cap(l.buf)])
		l.buf, l.start, l.end = l.buf[:kept+n], 0, 0
		if at := bytes.LastIndexByte(l.buf[kept:], '\n'); at >= 0 {
			l.end = kept + at + 1
		} else if len(l.buf) > maxSplitLine {
			l.end = len(l.buf)
		}
	}
	n := copy(p, l.buf[l.start:l.end])
	l.start += n
	return n, nil
}
