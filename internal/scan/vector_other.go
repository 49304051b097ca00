//go:build !amd64 || purego

package scan

const haveVector, haveOutlines = false, false

func (s *Scanner) filterVector(string, int) int { panic("scan: no vector filter on this processor") }

func findEndsVector(string, int, int, int, byte, byte) int { return -1 }

func appendOffsetsVector(offsets []int32, _ string, _ byte) ([]int32, int) { return offsets, 0 }

func sumLines([]uint64, string, []int32, *[8]uint64) {}
