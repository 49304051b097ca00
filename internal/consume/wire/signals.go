package wire

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

const (
	// hclogTime starts most lines. Where it only repeats the signal's time, it is left out.
	hclogTime = "2006-01-02T15:04:05.000Z"
	printSize = 4
)

// A text starts with a byte of these flags.
const (
	timeLeftOut  = 1 << iota // hclogTime is to be put before it
	allocLeftOut             // each NUL in it stands for the allocation's ID
)

// A table holds signals with their repeats collapsed. JSON would cost more than the matching does.
// What few signals differ in is kept once, as a kind. The rest is in columns, in which a text that repeats
// but for its time and allocation is one number. Only Print is not kept whole: its low 32 bits tell records apart.
type table struct {
	kinds []kind

	kind, line, millis, nanos, print           column
	alloc, task, job, host, node, text, values dictionary

	scratch []byte
}

// A kind is a signal without the fields that have columns.
type kind struct {
	Signal patterns.Signal `json:"signal"`
	// Captures has, for each match, the names of its values.
	Captures [][]string `json:"captures"`
}

// columns are stored in this order. A later release may add some at the end.
func (t *table) columns() []*column {
	columns := []*column{&t.kind, &t.line, &t.millis, &t.nanos, &t.print}
	for _, d := range []*dictionary{&t.alloc, &t.task, &t.job, &t.host, &t.node, &t.text, &t.values} {
		columns = append(columns, &d.references, &d.words)
	}
	return columns
}

func tabulate(signals []patterns.Signal) *table {
	t, kinds, before := &table{}, map[string]int{}, &patterns.Signal{}
	for i := range signals {
		s := &signals[i]
		t.scratch = appendKind(t.scratch[:0], s)
		number, known := kinds[string(t.scratch)]
		if !known {
			number, t.kinds = len(t.kinds), append(t.kinds, kindOf(s))
			kinds[string(t.scratch)] = number
		}
		t.kind.putNumber(int64(number))
		t.line.putNumber(s.Line - before.Line)
		t.millis.putNumber(s.Time/1e6 - before.Time/1e6)
		t.nanos.putNumber(s.Time % 1e6)
		t.print.data = binary.LittleEndian.AppendUint32(t.print.data, uint32(s.Print))
		t.putName(&t.alloc, s.Alloc)
		t.putName(&t.task, s.Task)
		t.putName(&t.job, s.Job)
		t.putName(&t.host, s.Host)
		t.putName(&t.node, s.Node)
		t.putText(&t.text, s.Text, s)
		for _, m := range s.Matches {
			for _, name := range m.Condition.Captures {
				t.putText(&t.values, m.Value(name), s)
			}
		}
		before = s
	}
	return t
}

func appendKind(key []byte, s *patterns.Signal) []byte {
	for _, flag := range [...]bool{s.Undated, s.TaskEvent, s.Pasted} {
		if key = append(key, '0'); flag {
			key[len(key)-1] = '1'
		}
	}
	key = append(append(append(append(key, s.Cluster...), 0), s.Program...), 0)
	for _, m := range s.Matches {
		key = append(append(key, m.Condition.Key...), 0)
	}
	if s.More != nil {
		key = append(append(append(append(key, 1), s.More.Level...), 0), s.More.Template...)
	}
	return key
}

func kindOf(s *patterns.Signal) kind {
	k := kind{Signal: patterns.Signal{Undated: s.Undated, TaskEvent: s.TaskEvent, Pasted: s.Pasted, Cluster: s.Cluster, Program: s.Program, More: s.More}}
	for _, m := range s.Matches {
		k.Signal.Matches, k.Captures = append(k.Signal.Matches, patterns.Match{Condition: m.Condition}), append(k.Captures, m.Condition.Captures)
	}
	return k
}

func (t *table) putName(d *dictionary, name string) {
	t.scratch = append(t.scratch[:0], name...)
	d.put(t.scratch)
}

func (t *table) putText(d *dictionary, text string, of *patterns.Signal) {
	flags := byte(0)
	if n := len(hclogTime); len(text) >= n && text[n-1] == 'Z' {
		if t.scratch = appendTime(t.scratch[:0], of); string(t.scratch) == text[:n] {
			flags, text = timeLeftOut, text[n:]
		}
	}
	t.scratch = append(t.scratch[:0], flags)
	if of.Alloc != "" && strings.IndexByte(text, 0) < 0 {
		for before, after, found := strings.Cut(text, of.Alloc); found; before, after, found = strings.Cut(text, of.Alloc) {
			t.scratch, text = append(append(t.scratch, before...), 0), after
			t.scratch[0] |= allocLeftOut
		}
	}
	t.scratch = append(t.scratch, text...)
	d.put(t.scratch)
}

func appendTime(dst []byte, of *patterns.Signal) []byte {
	return time.Unix(0, of.Time).UTC().AppendFormat(dst, hclogTime)
}

func (t *table) nextText(d *dictionary, of *patterns.Signal) string {
	stored := d.next()
	if stored == "" {
		d.references.broken = true
		return ""
	}
	flags, text := stored[0], stored[1:]
	if flags == 0 {
		return text
	}
	if t.scratch = t.scratch[:0]; flags&timeLeftOut != 0 {
		t.scratch = appendTime(t.scratch, of)
	}
	for flags&allocLeftOut != 0 {
		before, after, found := strings.Cut(text, "\x00")
		if !found {
			break
		}
		t.scratch, text = append(append(t.scratch, before...), of.Alloc...), after
	}
	t.scratch = append(t.scratch, text...)
	return string(t.scratch)
}

var errBadTable = errors.New("its signals are malformed")

func (t *table) signals() ([]patterns.Signal, error) {
	for _, k := range t.kinds {
		if len(k.Captures) != len(k.Signal.Matches) {
			return nil, errBadTable
		}
		for i, m := range k.Signal.Matches {
			if m.Condition == nil {
				return nil, errBadTable
			}
			m.Condition.Captures = k.Captures[i]
		}
	}
	signals := make([]patterns.Signal, len(t.print.data)/printSize)
	var line, millis int64
	for i := range signals {
		number := t.kind.number()
		if number < 0 || number >= int64(len(t.kinds)) || t.kind.broken {
			return nil, errBadTable
		}
		s := &signals[i]
		*s = t.kinds[number].Signal
		line, millis = line+t.line.number(), millis+t.millis.number()
		s.Line, s.Time, s.Print = line, millis*1e6+t.nanos.number(), uint64(binary.LittleEndian.Uint32(t.print.take(printSize)))
		s.Alloc, s.Task, s.Job, s.Host, s.Node = t.alloc.next(), t.task.next(), t.job.next(), t.host.next(), t.node.next()
		s.Text, s.Matches = t.nextText(&t.text, s), slices.Clone(s.Matches)
		for j := range s.Matches {
			for range s.Matches[j].Condition.Captures {
				s.Matches[j].Values = append(s.Matches[j].Values, t.nextText(&t.values, s))
			}
		}
	}
	if slices.ContainsFunc(t.columns(), func(c *column) bool { return c.broken }) {
		return nil, errBadTable
	}
	return signals, nil
}

func readTable(kinds []kind, columns *column) *table {
	t := &table{kinds: kinds}
	for _, c := range t.columns() {
		c.data = columns.bytes()
		c.broken = columns.broken
	}
	return t
}
