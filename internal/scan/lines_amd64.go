//go:build !purego

package scan

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

var haveOutlines = cpu.X86.HasAVX2 && cpu.X86.HasAES && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// keepFirst has, from offset n on, a mask for all but the last n bytes of a step.
var keepFirst = func() (mask [2 * lineStep]byte) {
	for i := range lineStep {
		mask[i] = 0xff
	}
	return mask
}()

// appendOffsetsVector is AppendOffsetsPast for the whole steps of a text, whose length it returns.
func appendOffsetsVector(offsets []int32, text string, c byte) (_ []int32, done int) {
	const stretch = 4 << 10 // each byte of it could be one
	whole := len(text) / lineStep * lineStep
	for at := 0; at < whole; at += stretch {
		end := min(at+stretch, whole)
		offsets = slices.Grow(offsets, end-at+1)
		offsets = offsets[:len(offsets)+findByteAVX2(unsafe.StringData(text), at, end, &offsets[:len(offsets)+1][len(offsets)], c)]
	}
	return offsets, whole
}

// sumLines hashes the outlines of the first lines. The text must go on for a step past the last of them.
func sumLines(sums []uint64, text string, ends []int32, seed *[8]uint64) {
	if len(sums) > 0 {
		_ = text[ends[len(sums)-1]+lineStep-1]
		sumLinesAVX2(unsafe.StringData(text), &ends[0], len(sums), seed, &keepFirst, &sums[0])
	}
}

//go:noescape
func findByteAVX2(text *byte, from, to int, offsets *int32, c byte) int

//go:noescape
func sumLinesAVX2(text *byte, ends *int32, count int, seed *[8]uint64, keep *[128]byte, sums *uint64)
