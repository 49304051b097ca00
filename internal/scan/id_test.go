package scan

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

const someID = "0a1b2c3d-4e5f-6789-abcd-ef0123456789"

func TestIndexIDAgreesWithAPattern(t *testing.T) {
	judge, rng := regexp.MustCompile(`(?:^|[^0-9A-Za-z])([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:$|[^0-9A-Za-z])`), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := []byte(strings.Repeat("-", rng.IntN(3)*rng.IntN(40)) + someID + strings.Repeat(" "+someID, rng.IntN(3)))
		for range rng.IntN(3) {
			text[rng.IntN(len(text))] = "/:`gAF-\r 0a\xb0\xe1"[rng.IntN(13)]
		}
		want := -1
		if match := judge.FindSubmatchIndex(text); match != nil {
			want = match[2]
		}
		if got := IndexID(string(text), 0); got != want {
			t.Fatalf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestLooksRandom(t *testing.T) {
	for id, want := range map[string]bool{
		someID:                                 true,
		"11111111-2222-3333-444f-555555555555": true,
		"00000000-0000-0000-0000-00000000000a": false,
		"aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee": false,
	} {
		if LooksRandom(id) != want {
			t.Errorf("%s: want %v", id, want)
		}
	}
}

func TestMayTouchID(t *testing.T) {
	const before, text = len("token is "), "token is " + someID + " now gone"
	for from := range before + IDLength {
		for to := max(from, before) + 1; to <= len(text); to++ {
			if !MayTouchID(text[from:to]) {
				t.Errorf("%q lies in an ID", text[from:to])
			}
		}
	}
	for _, literal := range []string{"", "failed", "is a bad token", "x509: unknown"} {
		if MayTouchID(literal) {
			t.Errorf("%q cannot lie in an ID", literal)
		}
	}
}
