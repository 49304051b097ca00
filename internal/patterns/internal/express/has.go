package express

import (
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	gramSize = 4
	gramBits = 12
	// searchesBeforeIndex is about as many searches of a record as noting its grams costs.
	searchesBeforeIndex = 8
)

// A needle is one argument of has.
type needle struct {
	text  string // in lower case
	grams [2]uint16
}

func gramAt(s string, at int) uint16 {
	s = s[at : at+gramSize]
	word := uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
	return uint16((word | 0x20202020) * 0x9e3779b1 >> (32 - gramBits))
}

func needleOf(text string) needle {
	n := needle{text: scan.Lower(text)}
	if last := len(text) - gramSize; last >= 0 {
		n.grams = [2]uint16{gramAt(text, last/3), gramAt(text, last)}
	}
	return n
}

// has reports whether the record's text holds any needle. An error is asked for dozens, nearly all of which it lacks.
func (r *Record) has(needles []needle) bool {
	if r.Probe != nil {
		r.Probe.has(r.Text, needles)
	}
	for i := range needles {
		n := &needles[i]
		if r.searches >= searchesBeforeIndex && len(n.text) >= gramSize && (r.grams[n.grams[0]] != r.number || r.grams[n.grams[1]] != r.number) {
			continue
		}
		if r.searches++; r.searches == searchesBeforeIndex {
			r.noteGrams()
		}
		if scan.ContainsFold(r.Text, n.text) {
			return true
		}
	}
	return false
}

func (r *Record) noteGrams() {
	if r.number++; r.number == 0 {
		r.grams, r.number = [1 << gramBits]uint8{}, 1
	}
	text, number := r.Text, r.number
	for at := 0; at+gramSize <= len(text); at++ {
		r.grams[gramAt(text, at)] = number
	}
}
