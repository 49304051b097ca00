package scan

const (
	countBits = 16
	// firstTuning is about as many misses as filling the table costs.
	firstTuning = 8000
)

// A tuner learns which grams are common in the text. A literal such as "failed to start task" shares
// most of its grams with healthy lines, and which of them are rare depends on the log.
type tuner struct {
	// windows has the offset of each literal's first gram.
	windows []int
	counts  []uint16
	misses  int // grams that matched since the last tuning, where their literal did not
	tuned   int
	// sample is some of the text around those misses.
	sample []byte
}

func (t *tuner) slot(word uint64) *uint16 { return &t.counts[hash(word&gramMask)>>(32-countBits)] }

func (t *tuner) count(text string) {
	for at := 0; at+gramSize <= len(text); at++ {
		if n := t.slot(gramAt(text, at)); *n < 1<<16-1 {
			*n++
		}
	}
}

// noteMiss samples the text around a miss, since the gram's neighbours are as common as it is.
func (t *tuner) noteMiss(text string, at int) {
	const around = 40
	if t.misses++; t.misses%(16<<(2*t.tuned)) == 0 && len(t.sample) < firstTuning*around {
		t.sample = append(t.sample, text[max(0, at-around):min(len(text), at+around)]...)
	}
}

// retune backs off, so that a text with no rare grams costs a bounded number of tunings. It reports whether it tuned.
func (t *tuner) retune(literals []string) bool {
	if t.misses < firstTuning<<(2*t.tuned) {
		return false
	}
	t.count(view(t.sample))
	t.misses, t.tuned, t.sample = 0, min(t.tuned+1, 8), t.sample[:0]
	for i, literal := range literals {
		t.windows[i] = t.rarestWindow(literal)
	}
	return true
}

// start takes the first literals as a sample: what many of them share is everyday wording.
func (t *tuner) start(literals []string) {
	if t.counts == nil {
		t.counts = make([]uint16, 1<<countBits)
		for _, literal := range literals {
			t.count(literal)
		}
	}
}

// rarestWindow finds the two neighbouring grams of a literal that were seen least.
func (t *tuner) rarestWindow(literal string) (window int) {
	if len(literal) < gramSize {
		return -1
	}
	for at, before, least := 0, 0, 1<<20; at+gramSize <= len(literal); at++ {
		seen := int(*t.slot(gramAt(literal, at)))
		if at > 0 && before+seen <= least {
			window, least = at-1, before+seen
		}
		before = seen
	}
	return window
}

// gramAt is loadPadded for an offset that has a whole gram.
func gramAt(s string, at int) uint64 {
	s = s[at : at+gramSize]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40
}
