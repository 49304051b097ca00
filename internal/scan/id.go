package scan

// IDLength is the length of a UUID.
const IDLength = 36

// IsID reports whether s is a UUID as HashiCorp's programs write them: 8-4-4-4-12 lower-case hexadecimal digits.
func IsID(s string) bool {
	if len(s) != IDLength || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return false
	}
	const low = 1<<32 - 1
	return notHex(load(s))|notHex(load(s[9:])&low|load(s[14:])<<32)|notHex(load(s[19:])&low|load(s[24:])<<32)|notHex(load(s[28:])) == 0
}

// LooksRandom reports whether a UUID has both a digit and a letter before its last group, as a made-up one seldom has.
func LooksRandom(id string) bool {
	const digits, letters = 0x1010101010101010, 0x4040404040404040 // a hyphen has neither bit
	all := load(id) | load(id[8:]) | load(id[16:])
	return all&digits != 0 && all&letters != 0
}

// notHex is 0 if all eight bytes are digits, or a to f.
func notHex(w uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	digits := (w + ones*(0x80-'0')) &^ (w + ones*(0x7f-'9'))
	letters := (w + ones*(0x80-'a')) &^ (w + ones*(0x7f-'f'))
	return (^(digits | letters) | w) & tops
}

// IndexID is the offset of the first UUID that no letter or digit touches, or -1.
func IndexID(s string, from int) int {
	for at, starts := from, len(s)-IDLength+1; at < starts; at++ {
		if haveVector && starts >= chunkSize {
			if at = findEndsVector(s[8:], at, starts, 23-8, '-', '-'); at < 0 {
				return -1
			}
		} else if s[at+8] != '-' {
			continue
		}
		if end := at + IDLength; IsID(s[at:end]) && (at == 0 || !isAlphanumeric(s[at-1])) && (end == len(s) || !isAlphanumeric(s[end])) {
			return at
		}
	}
	return -1
}

// MayTouchID reports whether a literal in lower case could lie partly in a UUID that IndexID would find.
func MayTouchID(literal string) bool {
	for start, at := 0, 0; at <= len(literal); at++ {
		switch {
		case at < len(literal) && IsHex(literal[at]):
		case at < len(literal) && isAlphanumeric(literal[at]):
			start = -1
		case start >= 0 && at > start && (start == 0 || at == len(literal) || at-start == 4):
			return true
		default:
			start = at + 1
		}
	}
	return literal != "" && (literal[0] == '-' || literal[len(literal)-1] == '-')
}

// IsHex reports whether a byte can be one of a UUID's digits.
func IsHex(c byte) bool { return c-'0' < 10 || c-'a' < 6 }

func isAlphanumeric(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }
