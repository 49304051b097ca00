package parse

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	allocKey = "alloc_id"
	odd      = 0x9e3779b97f4a7c15
	// MaxIDs is how many different UUIDs a shape leaves out.
	MaxIDs = 6
)

// Agents say the same things over and over, about one allocation or evaluation after another. Two records have one shape if
// their events differ only in Raw, Line, Time and their random UUIDs. So what was learned of one may hold for the other.

// A Memo is asked about each record before the costly part of parsing it.
type Memo interface {
	// Recall is given an event that has only its Raw, Line, Time and Cut, and the IDs that the shape leaves out.
	// If it returns true, the record is not visited.
	Recall(shape uint64, e *Event, ids []string) bool
}

type shaper struct {
	seed   maphash.Seed
	origin uint64
	key    []byte
	anyIDs bool // whether the block's shapes can leave out IDs
	// Of the last record: its shape, the IDs that this left out, in how many places, and its line if it was a plain one.
	shape  uint64
	ids    []string
	places int
	plain  string
}

func (s *shaper) hash(parts ...string) uint64 {
	key := s.key[:0]
	for _, part := range parts {
		if part != "" {
			key = append(key, part...)
		}
		key = append(key, byte(len(part)))
	}
	s.key = key
	return maphash.Bytes(s.seed, key)
}

func (f *Filter) setOrigin(o *ingest.Origin) {
	// An allocation's own output is told from other records by its ID.
	f.origin, f.anyIDs = f.hash(o.Host, o.Cluster, o.Unit, o.Alloc, o.Task, o.Stream), o.Alloc == ""
}

func (f *Filter) shapeOf(e *Event, body string) uint64 {
	head, env := &f.record.head, &f.record.head.env
	shape := f.origin + uint64(LevelRank(e.Level))
	if e.Format != formatHCLog || head.lead != "" {
		shape = shape*odd + f.hash(e.Format, e.Logger, head.lead)
	}
	if env.kind != "" {
		shape = shape*odd + f.hash(env.kind, env.host, env.unit, env.container, env.file, env.alloc, env.task, env.job, env.stream, env.cluster, env.level)
	}
	anyIDs := f.anyIDs && env.alloc == "" && env.file == "" && len(env.container)+len(env.unit) <= scan.IDLength
	if before, after, dated := cutOwnTime(e.Format, body); dated {
		return f.hashBody(shape, anyIDs, before, after)
	}
	return f.hashBody(shape, anyIDs, body)
}

// cutOwnTime cuts a record's time out of a format that has it among the fields. An event does not keep that field.
func cutOwnTime(format, body string) (before, after string, dated bool) {
	switch format {
	case formatJSON:
		const key = `"@timestamp":"`
		if at := scan.IndexFold(body, key); at > 0 && body[at:at+len(key)] == key {
			before, after, dated = body[:at], body[at+len(key):], !strings.Contains(body[1:at], `{"`) && !strings.Contains(body[1:at], `{ `)
		}
	case formatLogfmt:
		if before, after, dated = strings.Cut(body, "time="); !dated {
			before, after, dated = strings.Cut(body, "ts=")
		}
		dated = dated && (before == "" || before[len(before)-1] == ' ' && !strings.Contains(before, `"`))
		after = strings.TrimPrefix(after, `"`)
		before = body[:len(body)-len(after)]
	}
	_, n := readTime(after)
	return before, after[n:], dated
}

func (s *shaper) hashBody(shape uint64, anyIDs bool, parts ...string) uint64 {
	s.ids, s.places = s.ids[:0], 0
	for _, part := range parts {
		shape = s.hashPart(shape, anyIDs, part)
	}
	return shape
}

func (s *shaper) hashPart(shape uint64, anyIDs bool, body string) uint64 {
	from := 0
	for at := 0; anyIDs && len(s.ids) < MaxIDs; at += scan.IDLength {
		if at = scan.IndexID(body, at); at < 0 {
			break
		}
		id := body[at : at+scan.IDLength]
		// Redaction and templates tell the others apart: the anonymous token is shown, and a word with no digit is kept.
		if !scan.LooksRandom(id) {
			continue
		}
		which := slices.Index(s.ids, id)
		if which < 0 {
			which, s.ids = len(s.ids), append(s.ids, id)
		}
		shape, from = shape*odd+maphash.String(s.seed, body[from:at])+uint64(which), at+scan.IDLength
		s.places++
	}
	return shape*odd + maphash.String(s.seed, body[from:])
}

// HasShape reports whether the event that is being visited can stand for others of the shape that the Memo was asked about.
func (f *Filter) HasShape(e *Event) bool {
	return f.plain == "" || f.plain == e.Raw // or it had codes to remove
}

// IgnoresIDs reports whether other IDs in the places that its shape left out would give the same event, but for those IDs.
func (f *Filter) IgnoresIDs(e *Event) bool {
	env, places := &f.record.head.env, 0
	around := f.join(e.Host, e.Cluster, e.Unit, env.task, env.job, f.block.Origin.Task)
	for _, id := range f.ids {
		if strings.Contains(around, id) || mayPassForNumber(e, id) {
			return false
		}
		places += strings.Count(e.Raw, id)
	}
	return places == f.places
}

// mayPassForNumber reports whether an ID stands where the parser tells a number by one digit:
// as the line in Envoy's location, or among the bare fields of an access log.
func mayPassForNumber(e *Event, id string) bool {
	return e.Format == formatEnvoy && strings.Contains(e.Raw, id+"]") || e.Format == formatAccess && strings.Contains(e.Raw, " "+id)
}
