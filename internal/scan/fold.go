package scan

import "unsafe"

// Lower folds ASCII letters to lower case, and leaves every other byte.
func Lower(s string) string {
	at := 0
	for at+8 <= len(s) && lowerWord(load(s[at:])) == load(s[at:]) {
		at += 8
	}
	for ; at < len(s); at++ {
		if s[at]-'A' < 26 {
			return view(AppendLower(make([]byte, 0, len(s)), s))
		}
	}
	return s
}

// AppendLower appends s as Lower gives it.
func AppendLower(dst []byte, s string) []byte {
	for ; len(s) >= 8; s = s[8:] {
		w := lowerWord(load(s))
		dst = append(dst, byte(w), byte(w>>8), byte(w>>16), byte(w>>24), byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56))
	}
	for i := range len(s) {
		dst = append(dst, lowerByte(s[i]))
	}
	return dst
}

// HasPrefixFold reports whether s starts with lower, in any letter case.
func HasPrefixFold(s, lower string) bool {
	n := len(lower)
	if len(s) < n {
		return false
	}
	if n < 8 {
		for i := range n {
			if lowerByte(s[i]) != lower[i] {
				return false
			}
		}
		return true
	}
	for i := 0; i+8 < n; i += 8 {
		if lowerWord(load(s[i:])) != load(lower[i:]) {
			return false
		}
	}
	return lowerWord(load(s[n-8:])) == load(lower[n-8:])
}

// ContainsFold reports whether s holds lower, in any letter case.
func ContainsFold(s, lower string) bool { return IndexFold(s, lower) >= 0 }

// IndexFold is the offset at which s first holds lower, in any letter case, or -1.
func IndexFold(s, lower string) int {
	if lower == "" {
		return 0
	}
	first, last := lower[0]|0x20, lower[len(lower)-1]|0x20
	for at, starts := 0, len(s)-len(lower)+1; at < starts; at++ {
		if haveVector && starts >= chunkSize {
			if at = findEndsVector(s, at, starts, len(lower)-1, first, last); at < 0 {
				return -1
			}
		} else if s[at]|0x20 != first {
			continue
		}
		if HasPrefixFold(s[at:], lower) {
			return at
		}
	}
	return -1
}

// IsASCII reports whether no byte of s has its top bit set.
func IsASCII(s string) bool {
	var all uint64
	for ; len(s) >= 8; s = s[8:] {
		all |= load(s)
	}
	for i := range len(s) {
		all |= uint64(s[i])
	}
	return all&0x8080808080808080 == 0
}

func lowerByte(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}

func lowerWord(w uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	low := w &^ tops
	upper := (low + ones*(0x80-'A')) &^ (low + ones*(0x7f-'Z')) &^ w & tops
	return w | upper>>2
}

func load(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// view is b as a string, for as long as b does not change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
