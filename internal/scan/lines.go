package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	// warmUp is how much text is scanned before outlines are kept, which a paste would never pay for.
	warmUp = 512 << 10
	// trial is how much text shows whether outlines pay. If they do not, as in JSON whose keys change places, they rest.
	trial = 4 << 20
	// lineStep is how many bytes the vector code takes at once, and so may read past a line's end.
	lineStep = 64

	slotBits    = 15
	maxOutlines = 1 << (slotBits - 1)
	markBits    = 18
	maxMarks    = 1 << markBits
	// maxLearned is the length of the longest line whose outline is kept. It has at most a few marks for each byte.
	maxLearned = 8 << 10
)

// LineScanner is a Scanner for logs, which say the same few things with other times, numbers and IDs.
//
// A line's outline is the line with each digit and each of a to f blurred to one value. Wherever a literal is in a line,
// its outline is in the line's. So an outline is scanned once, and its later lines cost a hash and a look-up.
// Each goroutine needs its own.
type LineScanner struct {
	*Scanner
	scanned int
	// These have an entry for each line of the last text.
	ends  []int32
	sums  []uint64
	homes []uint64 // the slot where the search for each starts

	*outlines
}

type outlines struct {
	seed     [8]uint64
	scanner  *Scanner // for the literals' outlines
	seenOnce [1 << 14]uint16
	// A slot has the top bits of an outline's sum, and below them the index of its first mark. It is 0 if free.
	slots   [1 << slotBits]uint64
	count   int
	marks   []mark
	blurred []byte
	found   []Hit
	// In bytes: what was summed in this trial, how much of that needed no scan, and what is left of a rest.
	summed, spared, pause int
}

// A mark is a place where a literal can be in the lines of an outline.
type mark struct {
	literal int32
	start   uint16
	// doubtful is set if the literal was not there in the line that the outline was learned from.
	doubtful, last bool
}

// noMarks is the first mark of an outline that has none.
const noMarks = 1

// NewLineScanner is New for literals that hold no newline.
func NewLineScanner(literals []string) *LineScanner { return &LineScanner{Scanner: New(literals)} }

// Reset changes the literals.
func (s *LineScanner) Reset(literals []string) {
	if s.Scanner.Reset(literals); s.outlines != nil {
		s.scanner.Reset(blurAll(s.literals))
		s.forget()
	}
}

// LineEnds has the offset past each newline of the last text, or is empty if they were not looked for.
func (s *LineScanner) LineEnds() []int32 { return s.ends }

// AppendLineHits is AppendHits, but may add hits where a literal stands with other digits, or others of a to f.
func (s *LineScanner) AppendLineHits(hits []Hit, text string) []Hit {
	s.ends = s.ends[:0]
	if s.scanned += len(text); !haveOutlines || s.scanned <= warmUp || len(text) < 4*lineStep {
		return s.AppendHits(hits, text)
	}
	if s.outlines == nil {
		s.outlines = &outlines{scanner: New(blurAll(s.literals))}
		for i := range s.seed {
			s.seed[i] = rand.Uint64() //nolint:gosec // Its source is the runtime's ChaCha8.
		}
		s.forget()
	}
	if s.ends = AppendOffsetsPast(s.ends, text, '\n'); s.pause > 0 {
		s.pause -= len(text)
		return s.AppendHits(hits, text)
	}
	summed, _ := slices.BinarySearch(s.ends, int32(len(text)-lineStep))
	s.sums = slices.Grow(s.sums[:0], summed)[:summed]
	sumLines(s.sums, text, s.ends, &s.seed)

	if s.isFull() {
		s.forget()
	}
	// In a loop of their own, these loads overlap.
	s.homes = slices.Grow(s.homes[:0], summed)[:summed]
	for i, sum := range s.sums {
		s.homes[i] = s.slots[sum%uint64(len(s.slots))]
	}
	s.summed += len(text)
	start, done := 0, 0 // the lines between these are of unknown outlines
	for i, sum := range s.sums {
		end, first := int(s.ends[i]), int(s.homes[i]%maxMarks)
		if (s.homes[i]^sum)>>markBits != 0 {
			if first = s.firstMark(sum); first == 0 {
				first = s.learn(sum, text[start:end], s.literals)
			}
		}
		if first != 0 {
			if done < start {
				hits = s.appendHitsFrom(hits, text[:start], done)
			}
			if done, s.spared = end, s.spared+end-start; first != noMarks {
				hits = s.appendMarked(hits, text, start, first)
			}
		}
		start = end
	}
	if s.summed >= trial {
		if s.spared < s.summed/4 {
			s.pause = 8 * trial
		}
		s.summed, s.spared = 0, 0
	}
	return s.appendHitsFrom(hits, text, done)
}

// AppendOffsetsPast appends the offset past each occurrence of a byte.
func AppendOffsetsPast(offsets []int32, text string, c byte) []int32 {
	at := 0
	if haveOutlines {
		offsets, at = appendOffsetsVector(offsets, text, c)
	}
	for {
		n := strings.IndexByte(text[at:], c)
		if n < 0 {
			return offsets
		}
		at += n + 1
		offsets = append(offsets, int32(at))
	}
}

func (s *LineScanner) appendHitsFrom(hits []Hit, text string, from int) []Hit {
	first := len(hits)
	hits = s.AppendHits(hits, text[from:])
	for i := first; i < len(hits); i++ {
		hits[i].At += int32(from)
	}
	return hits
}

func (s *LineScanner) appendMarked(hits []Hit, text string, lineStart, first int) []Hit {
	for _, m := range s.marks[first:] {
		if at := lineStart + int(m.start); !m.doubtful || HasPrefixFold(text[at:], s.literals[m.literal]) {
			hits = append(hits, Hit{int32(at), m.literal})
		}
		if m.last {
			break
		}
	}
	return hits
}

// firstMark returns 0 for an outline that is not known.
func (o *outlines) firstMark(sum uint64) int {
	for i := sum; ; i++ {
		if slot := o.slots[i%uint64(len(o.slots))]; slot == 0 || (slot^sum)>>markBits == 0 {
			return int(slot % maxMarks)
		}
	}
}

// learn scans an outline that comes a second time, which most never do, and returns its first mark. Else it returns 0.
func (o *outlines) learn(sum uint64, line string, literals []string) int {
	if seen, tag := &o.seenOnce[sum%uint64(len(o.seenOnce))], uint16(sum>>48); *seen != tag || o.isFull() || len(line) > maxLearned {
		*seen = tag
		return 0
	}
	o.blurred = appendBlurred(o.blurred[:0], line)
	blurred := view(o.blurred)
	if o.found = o.scanner.AppendHits(o.found[:0], blurred); len(o.found) > maxLearned {
		return 0
	}
	first := noMarks
	if len(o.found) > 0 {
		first = len(o.marks)
		for _, hit := range o.found {
			doubtful := hit.Literal != Escape && !HasPrefixFold(line[hit.At:], literals[hit.Literal])
			o.marks = append(o.marks, mark{literal: hit.Literal, start: uint16(hit.At), doubtful: doubtful})
		}
		o.marks[len(o.marks)-1].last = true
	}
	i := sum
	for o.slots[i%uint64(len(o.slots))] != 0 {
		i++
	}
	o.slots[i%uint64(len(o.slots))], o.count = sum>>markBits<<markBits|uint64(first), o.count+1
	return first
}

// isFull reports whether one more outline might not fit.
func (o *outlines) isFull() bool {
	return o.count == maxOutlines || len(o.marks)+maxLearned >= maxMarks
}

func (o *outlines) forget() {
	clear(o.slots[:])
	o.count, o.marks = 0, append(o.marks[:0], make([]mark, noMarks+1)...)
}

// blur makes one value of at least the bytes that sumLines does. It folds letter case first, as a search does.
var blur = func() (blur [256]byte) {
	for c := range blur {
		if blur[c] = lowerByte(byte(c)); IsHex(blur[c]) || c == 0xff {
			blur[c] = '0'
		}
	}
	return blur
}()

func appendBlurred(dst []byte, s string) []byte {
	dst = append(dst, s...)
	added := dst[len(dst)-len(s):]
	for i, c := range added {
		added[i] = blur[c]
	}
	return dst
}

func blurAll(literals []string) []string {
	size := 0
	for _, literal := range literals {
		size += len(literal)
	}
	blurred, all := make([]string, len(literals)), make([]byte, 0, size)
	for i, literal := range literals {
		all = appendBlurred(all, literal)
		blurred[i] = view(all[len(all)-len(literal):])
	}
	return blurred
}
