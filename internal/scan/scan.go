// Package scan finds thousands of literals in a block of text in one pass, in any letter case.
//
// It probes six bytes at every even offset against a small Bloom filter, and verifies the few probes that pass.
// Wherever a literal starts, one of two neighbouring grams of it is at an even offset, so the filter holds two grams
// of each, and cost does not grow with the number of literals. A gram that overhangs a short literal is entered
// with every byte that could stand there.
package scan

import (
	"math/bits"
	"strings"
)

const (
	// MinLength is the length of the shortest literal that can be found.
	MinLength = gramSize - 1
	// LongLength is the length from which a literal is rarely mistaken for other text.
	LongLength = 11
	// Escape is the literal of a hit on an escape character, or on a backslash before a slash or a u.
	Escape = -1

	gramSize  = 6
	chunkSize = 32 // bytes that one filter step covers
	overread  = 8  // bytes past a chunk that its probes read
	batchSize = 512
	escapeBit = 1 << 16
)

// Hit is one occurrence of a literal.
type Hit struct {
	At      int32 // where it starts
	Literal int32
}

// A candidate is a chunk with probes that passed the filter: bits 0-7 are those at offsets 0, 4, … 28, and
// bits 8-15 those 2 bytes on. Any higher bit says that the chunk may hold an escape.
type candidate struct {
	offset, probes uint32
}

// Scanner finds a set of literals. It adapts to the text that it sees, so each goroutine needs its own.
type Scanner struct {
	literals   []string // in lower case
	table      table
	candidates [batchSize + 1]candidate
	portable   bool
	tuner
}

// New returns a scanner for ASCII literals of at least MinLength bytes. Shorter ones are never found.
func New(literals []string) *Scanner {
	s := &Scanner{portable: !haveVector}
	s.Reset(literals)
	return s
}

// Reset changes the literals, and keeps what the scanner has learned of the text. Those that keep their index cost little.
func (s *Scanner) Reset(literals []string) {
	known := min(len(s.literals), len(literals))
	s.literals = append(s.literals[:known], make([]string, len(literals)-known)...)
	s.windows = append(s.windows[:known], make([]int, len(literals)-known)...)
	s.start(literals)
	for i, literal := range literals {
		if i >= known || literal != s.literals[i] {
			s.literals[i] = Lower(literal)
			s.windows[i] = s.rarestWindow(s.literals[i])
		}
	}
	s.table.fill(s.literals, s.windows)
}

// AppendHits appends every occurrence in text, in order of offset.
func (s *Scanner) AppendHits(hits []Hit, text string) []Hit {
	first, whole := len(hits), max(0, len(text)-overread)/chunkSize*chunkSize
	for at := 0; at < whole; at += batchSize * chunkSize {
		chunks := min(batchSize, (whole-at)/chunkSize)
		hits = s.verify(hits, text, at, s.filter(text[at:], chunks))
	}
	var tail [3 * chunkSize]byte
	n := copy(tail[:], text[whole:])
	hits = s.verify(hits, text, whole, s.filter(view(tail[:]), (n+chunkSize-1)/chunkSize))

	// The probes of one chunk are not verified in order, and each is somewhere inside its literal.
	for i := first + 1; i < len(hits); i++ {
		for j := i; j > first && hits[j].At < hits[j-1].At; j-- {
			hits[j], hits[j-1] = hits[j-1], hits[j]
		}
	}
	if s.retune(s.literals) {
		s.table.fill(s.literals, s.windows)
	}
	return hits
}

func (s *Scanner) filter(text string, chunks int) []candidate {
	if chunks == 0 {
		return nil
	}
	if !s.portable {
		return s.candidates[:s.filterVector(text, chunks)]
	}
	found, all := s.candidates[:0], text[:chunks*chunkSize]
	nextEscape := indexEscape(all, 0)
	for offset := 0; offset < len(all); offset += chunkSize {
		chunk := text[offset : offset+chunkSize+overread]
		var probes uint32
		for lane := range 8 {
			word := load(chunk[lane*4:])
			probes |= (s.table.test(hash(word&gramMask)) | s.table.test(hash(word>>16&gramMask))<<8) << lane
		}
		if nextEscape < offset+chunkSize {
			probes, nextEscape = probes|escapeBit, indexEscape(all, offset+chunkSize)
		}
		if probes != 0 {
			found = append(found, candidate{uint32(offset), probes})
		}
	}
	return found
}

// indexEscape is an offset before which there is no backslash and no escape character.
func indexEscape(text string, from int) int {
	// It looks only so far, or a text with just one of the two would be searched to its end again and again.
	end := min(len(text), from+32*chunkSize)
	for _, c := range [...]byte{'\\', 0x1b} {
		if n := strings.IndexByte(text[from:end], c); n >= 0 {
			end = from + n
		}
	}
	return end
}

func (s *Scanner) verify(hits []Hit, text string, base int, candidates []candidate) []Hit {
	for _, c := range candidates {
		start := base + int(c.offset)
		if c.probes >= escapeBit {
			hits = appendEscapes(hits, text, start)
		}
		for probes := c.probes % escapeBit; probes != 0; probes &= probes - 1 {
			bit := bits.TrailingZeros32(probes)
			if at := start + bit&7*4 + bit>>3*2; at < len(text) {
				hits = s.verifyProbe(hits, text, at)
			}
		}
	}
	return hits
}

func (s *Scanner) verifyProbe(hits []Hit, text string, at int) []Hit {
	word := loadPadded(text[at:]) & gramMask
	for _, g := range s.table.bucket(hash(word)) {
		if g.word != word {
			continue
		}
		if start := at - int(g.offset); start >= 0 && HasPrefixFold(text[start:], s.literals[g.literal]) {
			hits = append(hits, Hit{int32(start), g.literal})
		} else {
			s.noteMiss(text, at)
		}
	}
	return hits
}

func appendEscapes(hits []Hit, text string, from int) []Hit {
	for at := from; at < min(from+chunkSize, len(text)); at++ {
		if text[at] == 0x1b || text[at] == '\\' && at+1 < len(text) && (text[at+1] == '/' || text[at+1] == 'u') {
			hits = append(hits, Hit{int32(at), Escape})
		}
	}
	return hits
}

func loadPadded(s string) uint64 {
	if len(s) >= 8 {
		return load(s)
	}
	var padded [8]byte
	copy(padded[:], s)
	return load(view(padded[:]))
}
