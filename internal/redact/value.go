package redact

import "strings"

// context is what the text before a value says about it.
type context struct {
	kind    kind
	tie     tie
	query   bool // in a URL's query
	flag    bool // after a command's flag
	role    bool // a name from Consul's tokens block, such as "agent"
	setting bool // "name: value" as in YAML
}

// glance bounds how much of a value is read to judge it, which keeps the scan linear.
const glance = 256

// values hides the value at i, or each one of a list.
func (sc *scanner) values(c context, i int) {
	s := sc.s
	if c.kind == several {
		sc.list(c, i)
		return
	}
	if at(s, i) != '[' || strings.HasPrefix(s[i:], Marker) {
		sc.value(c, i)
		return
	}
	i++
	if quoteLen(s, skipSpace(s, i)) == 0 { // Go prints a header as Name:[value]
		if at(s, i-2) == ':' {
			sc.value(c, i)
		}
		return
	}
	for {
		i = skipSpace(s, i)
		quote := quoteLen(s, i)
		if quote == 0 {
			return
		}
		end := sc.value(c, i)
		if end += quoteLen(s, end); at(s, end) != ',' {
			return
		}
		i = end + 1
	}
}

// list hides the values of a plural name: one,two or [one two], with or without commas and quotes.
func (sc *scanner) list(c context, start int) {
	s, i := sc.s, start
	bracket := i + quoteLen(s, i)
	enclosed := at(s, bracket) == '[' && !strings.HasPrefix(s[bracket:], Marker)
	if enclosed {
		i = skipSpace(s, bracket+1)
	}
	for i-max(start, sc.done) < glance {
		end := i + len(Marker)
		if strings.HasPrefix(s[i:], "<nil>") {
			end = i + len("<nil>")
		} else if !strings.HasPrefix(s[i:], Marker) {
			end = sc.value(c, i)
		}
		if !enclosed {
			if end != sc.done || at(s, end) != ',' || quoteLen(s, end+1) > 0 {
				return
			}
			i = end + 1
			continue
		}
		if quoteLen(s, i) > 0 {
			end += quoteLen(s, end)
		}
		next := skipSpace(s, end)
		if at(s, next) == ',' {
			next = skipSpace(s, next+1)
		}
		if next == end {
			return
		}
		i = next
	}
}

// value hides the value at i if it is a secret, and returns its end.
func (sc *scanner) value(c context, i int) int {
	s := sc.s
	quote := s[i : i+quoteLen(s, i)]
	i += len(quote)
	if strings.HasPrefix(s[i:], "base64:") {
		i += len("base64:")
	}
	if c.kind == header {
		if scheme := span(s, i, letter); at(s, scheme) == ' ' && isScheme(s[i:scheme]) {
			i = scheme + 1
		} else if quote == "" {
			c.tie = min(c.tie, prose)
		}
		c.kind = token
	}
	end := func(limit int) int {
		if quote != "" {
			return quotedEnd(s, i, limit, quote)
		}
		return bareEnd(s, i, limit, c)
	}
	limit := min(len(s), i+glance)
	to := end(limit)
	if !c.secret(s[i:to], quote != "", s[to:]) {
		return to
	}
	if to == limit {
		to = end(len(s))
	}
	sc.hide(i, to)
	return to
}

func isScheme(w string) bool {
	for _, scheme := range [...]string{"bearer", "basic", "token", "negotiate", "ntlm", "apikey", "splunk"} {
		if strings.EqualFold(w, scheme) {
			return true
		}
	}
	return false
}

// quoteLen returns the length of the quote mark at i, with whatever escapes it, or 0.
func quoteLen(s string, i int) int {
	end := i
	for at(s, end) == '\\' && end-i < 16 {
		end++
	}
	switch at(s, end) {
	case '"', '\'', '`':
		return end + 1 - i
	case 'u', '%', '&':
		for _, mark := range [...]string{"u0022", "u0027", "%22", "%27", "&quot;", "&#34;"} {
			if strings.HasPrefix(s[end:], mark) && (mark[0] == 'u') == (end > i) {
				return end + len(mark) - i
			}
		}
	}
	return 0
}

// quotedEnd finds the mark that closes quote. Each level of escaping doubles the backslashes, so
// their number tells a quote inside the value from its end.
func quotedEnd(s string, i, limit int, quote string) int {
	mark, depth := quote[len(quote)-1], len(quote)-1
	spelled := class[mark] == digit || mark == ';'
	slashes := 0
	for ; i < limit; i++ {
		switch c := s[i]; {
		case c == '\n' || c == '\r', spelled && strings.HasPrefix(s[i:], quote):
			return i
		case c == '\\':
			slashes++
			continue
		case c == mark && !spelled && (slashes < depth || slashes%(2*depth+2) == depth):
			return i - min(slashes, depth)
		}
		slashes = 0
	}
	return limit
}

func bareEnd(s string, from, limit int, c context) int {
	i := from
scan:
	for ; i < limit; i++ {
		switch b := s[i]; b {
		case '\n', '\r', '\t', '"', '\'', '`', '\\', 0x1b:
			break scan
		case ' ':
			if c.kind != cookie || at(s, i-1) != ';' {
				break scan
			}
		case '&', '#':
			if c.query || c.kind != password {
				break scan
			}
		case '%':
			if c.query && (strings.HasPrefix(s[i:], "%26") || strings.HasPrefix(s[i:], "%2526")) && at(s, from-1) != '=' {
				break scan
			}
		case ',', ';', ')', ']', '}', '>', '<':
			// A password may hold these, so there they end it only before a gap.
			if c.kind != password && (c.kind != cookie || b != ';') {
				break scan
			}
		}
	}
	if i == limit && limit < len(s) {
		return i
	}
	for i > from && strings.IndexByte(",;)]}:.", s[i-1]) >= 0 {
		i--
	}
	return i
}

// secret judges the value v, which rest follows.
func (c context) secret(v string, quoted bool, rest string) bool {
	if isPlaceholder(v) || c.flag && v[0] == '-' {
		return false
	}
	if c.kind == maybe {
		switch {
		case c.query:
			return len(v) >= 12 && looksGenerated(v) && !strings.Contains(v, "/")
		case isUUID(v):
			return c.role && c.tie == assigned
		}
		return isEncodedKey(v) || c.tie != spaced && looksRandom(v)
	}
	if c.kind == several {
		return isUUID(v) || looksRandom(v) || isEncodedKey(v) || c.tie == assigned && len(v) >= 8 && looksGenerated(v) && !isPath(v) && !isField(v)
	}
	if c.kind == cookie {
		return c.tie == assigned && strings.Contains(v, "=")
	}
	if c.query && c.tie == assigned {
		return true
	}
	if c.kind != password && (isPath(v) || strings.Contains(v, " ")) {
		return false
	}
	switch c.tie {
	case assigned:
		// "the -token flag" is a sentence.
		return !c.flag || quoted || !isProseAfterFlag(v)
	case prose:
		if quoted {
			return c.setting || c.kind == password || looksGenerated(v)
		}
		if strings.HasPrefix(rest, ":") && len(v) < 16 || isField(v) {
			return false
		}
		alone := rest == "" || strings.IndexByte("\r\n\\\"},", rest[0]) >= 0
		return c.setting && (alone || c.kind == password && !isPlainWord(v)) || looksGenerated(v) && !isPath(v)
	}
	return isUUID(v) || looksRandom(v) || isEncodedKey(v) || c.kind == password && quoted && looksGenerated(v)
}

// isPlaceholder reports a value that says there is no secret, or stands for one.
func isPlaceholder(v string) bool {
	if v == "" || strings.IndexByte(" ,})]", v[0]) >= 0 || strings.Trim(v, "*x.X") == "" {
		return true
	}
	for _, prefix := range [...]string{"[redacted", "<", "${", "$(", "{", "***", "(", "-----BEGIN"} {
		if hasPrefixFold(v, prefix) && (len(prefix) > 1 || len(v) == 1 || strings.ContainsAny(v, ">})") || prefix == "{") {
			return true
		}
	}
	if v[0] == '$' && strings.Trim(v[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
		return true
	}
	for _, w := range [...]string{"true", "false", "null", "nil", "none", "yes", "no", "n/a", "redacted", "hidden", "anonymous", "0", "|"} {
		if strings.EqualFold(v, w) {
			return true
		}
	}
	// Consul's anonymous token has a well-known ID, and seeing it is the diagnosis.
	return strings.HasPrefix(v, "00000000-0000-0000-0000-00000000000")
}

func isProseAfterFlag(v string) bool {
	switch v {
	case "flag", "option", "argument", "parameter", "or", "and", "is", "to", "must", "was", "not", "in", "for", "with":
		return true
	}
	return false
}

func isPlainWord(v string) bool { return span(v, 0, letter) == len(v) }

// isField reports hclog's first key=value after a message that ends in "token".
func isField(v string) bool {
	eq := strings.IndexByte(v, '=')
	return eq > 0 && eq < 24 && span(v, 0, letter|joiner) == eq && at(v, eq+1) != '='
}

// isPath reports a file, a URL or a Vault path. Base64 has slashes too, but mixes its cases.
func isPath(v string) bool {
	if !strings.Contains(v, "/") {
		return strings.HasSuffix(v, ".pem") || strings.HasSuffix(v, ".json") || strings.HasSuffix(v, ".key")
	}
	return strings.Contains(v, "://") || count(v, upper)*6 < len(v) && !strings.ContainsAny(v, "+=")
}

func count(v string, classes uint8) (n int) {
	for i := range len(v) {
		if class[v[i]]&classes != 0 {
			n++
		}
	}
	return n
}

// looksGenerated tells a secret from the first word of an error: a status, an address, a time, a call.
func looksGenerated(v string) bool {
	if isUUID(v) {
		return true
	}
	if len(v) < 6 || strings.ContainsAny(v, ":([") || strings.Count(v, ".") > 1 {
		return false
	}
	letters, digits := count(v, letter), count(v, digit)
	return letters > 0 && digits > 0 || len(v) >= 20 && count(v, upper)*4 > len(v) && count(v, lower)*4 > len(v)
}

// looksRandom reports a long run of letters and digits that no person would choose as a name.
func looksRandom(v string) bool {
	if len(v) < 20 || count(v, base64|joiner) < len(v) || count(v, joiner) > 2 || isPath(v) {
		return false
	}
	changes := 0
	for i := 1; i < len(v); i++ {
		if class[v[i]] != class[v[i-1]] {
			changes++
		}
	}
	return count(v, digit) > 0 && changes*3 >= len(v)
}

// isEncodedKey reports 16, 32 or 33 bytes in base64: a gossip key or an unseal key.
func isEncodedKey(v string) bool {
	return span(v, 0, base64) == len(v) &&
		(len(v) == 24 && strings.HasSuffix(v, "==") || len(v) == 44 && (v[43] == '=' || looksRandom(v)))
}

func isUUID(v string) bool {
	if len(v) != 36 {
		return false
	}
	for i := range len(v) {
		if dash := i == 8 || i == 13 || i == 18 || i == 23; dash != (v[i] == '-') || !dash && !isHex(v[i]) {
			return false
		}
	}
	return true
}
