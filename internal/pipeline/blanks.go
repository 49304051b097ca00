package pipeline

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/scan"
)

// firstBlank stands for a record's first ID in a verdict's strings, and the next bytes for the others. No UTF-8 has them.
const firstBlank = 0x100 - parse.MaxIDs

// blanks say where a verdict has blanks in place of IDs. Most have just one, as their allocation.
type blanks struct {
	names, values bool
	// printed is the text of the signal's Print, if that has one.
	printed string
}

// names are a verdict's strings that can hold an ID, besides its allocation, its captures and its fact.
func (v *verdict) names() [3]*string {
	return [...]*string{&v.signal.Task, &v.signal.Job, &v.signal.Node}
}

// blank takes the IDs out of a verdict. It reports whether that could be done.
func (m *Matcher) blank(v *verdict, e *parse.Event, ids []string) bool {
	// A template has these as they are, and masks the IDs elsewhere.
	b, possible := &blanks{}, scan.IndexID(e.Type+" "+e.Field("response_code")+" "+e.Field("response_flags"), 0) < 0
	blank := func(s *string, cutAt int) (changed bool) {
		before := *s
		possible = possible && len(before) < cutAt && indexBlank(before) < 0
		for i, id := range ids {
			*s = strings.ReplaceAll(*s, id, string([]byte{firstBlank + byte(i)}))
		}
		return *s != before
	}
	some := blank(&v.signal.Alloc, maxName)
	for _, name := range v.names() {
		b.names = blank(name, maxName) || b.names
	}
	for _, match := range v.signal.Matches {
		for i := range match.Values {
			b.values = blank(&match.Values[i], maxValue-len("…")) || b.values
		}
	}
	if v.fact != nil {
		for _, name := range namesOf(v.fact) {
			some = blank(name, maxName) || some
		}
		some = blank(&v.fact.Value, maxName) || some
		possible = possible && v.fact.Version == "" // which could be an ID's first digits
	}
	if printed := string(m.printed(e)); v.counted && blank(&printed, maxEvidence) {
		b.printed = printed
	}
	if some || *b != (blanks{}) {
		v.blanks = b
	}
	return possible
}

// fill returns a verdict with the IDs put in, which holds until the next call, and its allocation.
func (m *Matcher) fill(v *verdict, ids []string) (filled *verdict, alloc string) {
	b := v.blanks
	if alloc = m.fillName(v.signal.Alloc, ids); *b == (blanks{}) && v.fact == nil {
		return v, alloc
	}
	m.filled = *v
	filled = &m.filled
	if b.names {
		for _, name := range filled.names() {
			*name = m.fillName(*name, ids)
		}
	}
	if b.values {
		filled.signal.Matches = cloneMatches(v.signal.Matches)
		for _, match := range filled.signal.Matches {
			for i, value := range match.Values {
				if indexBlank(value) >= 0 {
					match.Values[i] = string(m.withIDs(value, ids))
				}
			}
		}
	}
	if v.fact != nil {
		m.filledFact, filled.fact = *v.fact, &m.filledFact
		for _, name := range namesOf(filled.fact) {
			if *name != "" {
				*name = m.fillName(*name, ids)
			}
		}
		filled.fact.Value = m.fillName(filled.fact.Value, ids)
	}
	if b.printed != "" {
		filled.signal.Print = xxhash.Sum64(m.withIDs(b.printed, ids))
	}
	return filled, alloc
}

func (m *Matcher) fillName(s string, ids []string) string {
	switch {
	case len(s) == 1 && s[0] >= firstBlank:
		return m.keeper.id(ids[s[0]-firstBlank])
	case indexBlank(s) < 0:
		return s
	}
	return string(m.withIDs(s, ids))
}

// withIDs returns bytes that hold until the matcher's scratch space is used again.
func (m *Matcher) withIDs(s string, ids []string) []byte {
	m.scratch = m.scratch[:0]
	for at := indexBlank(s); at >= 0; at = indexBlank(s) {
		m.scratch, s = append(append(m.scratch, s[:at]...), ids[s[at]-firstBlank]...), s[at+1:]
	}
	m.scratch = append(m.scratch, s...)
	return m.scratch
}

func indexBlank(s string) int {
	at := 0
	for at+8 <= len(s) && scan.IsASCII(s[at:at+8]) {
		at += 8
	}
	for ; at < len(s); at++ {
		if s[at] >= firstBlank {
			return at
		}
	}
	return -1
}
