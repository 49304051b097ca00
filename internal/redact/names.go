package redact

import (
	"slices"
	"strings"
)

// kind is what a name says about its value.
type kind uint8

const (
	plain     kind = iota
	password       // any text at all
	token          // one word, which is no path
	header         // an optional scheme, then credentials
	cookie         // several pairs
	maybe          // a secret only if it looks random: "key", "auth"
	several        // a secret, or a list, only if it looks generated: "tokens" also leads a count
	queryOnly      // a secret only as a URL's parameter
)

type suffix struct {
	text  string
	kind  kind
	whole bool // it must be a word of its own: "db_pass", but not "bypass"
}

// suffixes are indexed by their last letter. The first that fits wins.
var suffixes = func() (t [26][]suffix) {
	add := func(k kind, whole bool, names string) {
		for name := range strings.FieldsSeq(names) {
			last := name[len(name)-1] - 'a'
			t[last] = append(t[last], suffix{name, k, whole})
		}
	}
	add(plain, false, "nexttoken pagetoken continuationtoken idempotencytoken publickey pubkey hostkey")
	add(password, false, "password passwd passphrase passcode")
	add(password, true, "pass pwd pw")
	add(token, false, `token secret secretid secretkey accesskey accesskeyid apikey privatekey sshkey
		encryptkey encryptionkey gossipkey unsealkey recoverykey masterkey rootkey signingkey accountkey
		licensekey routingkey integrationkey secretkeybase clientkeydata httpauth basicauth initialmanagement`)
	add(token, true, "encrypt jwt credential credentials")
	add(several, false, "tokens secrets passwords secretids apikeys privatekeyid")
	add(header, false, "authorization")
	add(cookie, true, "cookie")
	add(maybe, true, "key keys keysb auth master agent default replication recovery registration dns")
	add(queryOnly, true, "signature sig")
	return t
}()

// kindOf judges a name by its end, whatever its case and joiners: SecretID, secret_id, X-Secret-Id.
func kindOf(name string) kind {
	if name[len(name)-1] == '4' {
		name = strings.TrimSuffix(name, "64") // unseal_keys_b64
	}
	if len(name) < 3 || class[name[len(name)-1]]&letter == 0 {
		return plain
	}
next:
	for _, suf := range suffixes[name[len(name)-1]|0x20-'a'] {
		i := len(name)
		for j := len(suf.text) - 1; j >= 0; j-- {
			if i--; i > 0 && class[name[i]] == joiner {
				i--
			}
			if i < 0 || name[i]|0x20 != suf.text[j] {
				continue next
			}
		}
		camel := i > 0 && class[name[i-1]] == lower && class[name[i]] == upper
		if !suf.whole || i == 0 || camel || class[name[i-1]] == joiner {
			return suf.kind
		}
	}
	return plain
}

// tie is how firmly the text joins a name to what follows it.
type tie uint8

const (
	spaced   tie = iota // token X
	prose               // failed to derive token: X
	assigned            // token=X, "token": X, -token X
)

// named hides the value, if any, of the name at s[from:to].
func (sc *scanner) named(k kind, from, to int) {
	s := sc.s
	name := s[from:to]
	query := inQuery(s, from)
	if k == queryOnly && !query {
		return
	}
	if k == maybe && sc.numberedKey(from, to) {
		return
	}
	flag := name[0] == '-' && k != maybe
	i := to + quoteLen(s, to)
	quotedName := i > to
	if quotedName && at(s, i) == ']' { // env["TOKEN"] = …
		i++
	}
	if sc.pairedValue(k, i) || sc.element(k, from, to) {
		return
	}
	sep := skipBlanks(s, i)
	t, next := assigned, 0
	switch rest := s[sep:]; {
	case strings.HasPrefix(rest, "=="):
		return
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, ":="):
		next = skipBlanks(s, sep+2)
	case strings.HasPrefix(rest, "="):
		next = sep + 1
		if after := skipBlanks(s, next); sep > i || quoteLen(s, after) > 0 {
			next = after // but "token= next=1" is an empty value
		}
	case hasPrefixFold(rest, "%3D"), hasPrefixFold(rest, "%3A"):
		next, query = sep+3, true
	case hasPrefixFold(rest, "%253D"):
		next, query = sep+5, true
	case hasPrefixFold(rest, `\u003d`):
		next = sep + 6
	case strings.HasPrefix(rest, ":"):
		if before := at(s, from-1); before == ':' || before == '/' && at(s, sep+1) != ' ' { // an ARN, a host or an image
			return
		}
		next = skipBlanks(s, sep+1)
		if !quotedName && !isHeader(name, k) {
			t = prose
		}
	case strings.HasPrefix(rest, ",") && quotedName && (flag || isHeader(name, k)):
		next = skipSpace(s, sep+1)
		if quoteLen(s, next) == 0 {
			return
		}
	case sep > i && flag:
		next = sep
	case sep > i && !quotedName:
		if t, next = spaced, sep; strings.HasPrefix(rest, "is ") {
			next += len("is ")
		}
	default:
		return
	}
	c := context{kind: k, tie: t, query: query, flag: flag}
	c.role = k == maybe && isTokenRole(s, from, to)
	if t == prose {
		// A name that opens its line, or has no space after it, is a setting and not the end of a sentence.
		c.setting = opensLine(s, from) || next == sep+1 || k == password && len(name) > len("password")
	}
	if k == password && (name == "PWD" || name == "pwd") && at(s, next) == '/' {
		return
	}
	sc.values(c, next)
}

// isTokenRole reports a name in Consul's tokens block, where UUIDs have names like "agent" and "default".
func isTokenRole(s string, from, to int) bool {
	if last := s[to-1] | 0x20; last == 'y' && s[to-2]|0x20 == 'e' { // a key
		return false
	}
	before := s[max(0, from-400):from]
	if block := strings.LastIndex(before, "tokens"); block >= 0 {
		return !strings.Contains(before[block:], "}")
	}
	return opensLine(s, from) && at(s, to) == ' ' || at(s, from-1) == '"' && opensLine(s, from-1)
}

func isHeader(name string, k kind) bool {
	return k == header || k == cookie || k == token && (hasPrefixFold(name, "x-") || hasPrefixFold(name, "private-"))
}

func inQuery(s string, name int) bool {
	before := s[:name]
	for _, opener := range [...]string{"?", "&", "&amp;", `\u0026`, "%26", "%3F", "%3f"} {
		if strings.HasSuffix(before, opener) {
			return true
		}
	}
	return false
}

func opensLine(s string, i int) bool {
	for i > 0 && (class[s[i-1]] == blank || s[i-1] == '-' || s[i-1] == '|' || s[i-1] == '>') {
		i--
	}
	return i == 0 || s[i-1] == '\n' || strings.HasSuffix(s[:i], `\n`)
}

// pairedValue handles a name that is itself a value, as in Envoy's metadata and Kubernetes' env:
// "key": "x-consul-token", and then "value": "…", often on the next line.
func (sc *scanner) pairedValue(k kind, i int) bool {
	s := sc.s
	if k == maybe {
		return false
	}
	if at(s, i) == ',' {
		i++
	}
	i = skipSpace(s, i)
	for at(s, i) == '|' || at(s, i) == '>' { // hclog's continuation mark, or a quoted paste
		i = skipBlanks(s, i+1)
	}
	if i += quoteLen(s, i); !hasPrefixFold(s[i:], "value") {
		return false
	}
	next, ok := afterSeparator(s, i+len("value"))
	if ok {
		sc.values(context{kind: k, tie: assigned}, next)
	}
	return ok
}

// element handles XML's <password>…</password>.
func (sc *scanner) element(k kind, from, to int) bool {
	s := sc.s
	if k == maybe || at(s, from-1) != '<' || at(s, to) != '>' {
		return false
	}
	v, _, closed := strings.Cut(s[to+1:min(len(s), to+glance)], "</")
	if closed && !strings.ContainsAny(v, "<\r\n") && !isPlaceholder(v) {
		sc.hide(to+1, to+1+len(v))
	}
	return closed
}

// loneValue handles the second line of such a pair when it comes without the first.
func (sc *scanner) loneValue(nameEnd int) {
	if next, ok := afterSeparator(sc.s, nameEnd); ok {
		sc.values(context{kind: token, tie: spaced}, next)
	}
}

func afterSeparator(s string, nameEnd int) (int, bool) {
	i := skipBlanks(s, nameEnd+quoteLen(s, nameEnd))
	if at(s, i) != ':' && at(s, i) != '=' {
		return 0, false
	}
	return skipBlanks(s, i+1), true
}

// numberedKey handles Vault's "Unseal Key 1: …".
func (sc *scanner) numberedKey(from, to int) bool {
	s := sc.s
	if s[from:to] != "Key" || at(s, to) != ' ' {
		return false
	}
	end := span(s, to+1, digit)
	if end == to+1 || at(s, end) != ':' {
		return false
	}
	sc.values(context{kind: maybe, tie: prose}, skipBlanks(s, end+1))
	return true
}

// phrase handles the words that announce a secret without naming it.
func (sc *scanner) phrase(from, to int) {
	s := sc.s
	if to-from > len("-p") && strings.HasPrefix(s[from:], "-p") && follows(s, from, "mysql ", "mysqldump ", "mysqladmin ", "mariadb ") {
		sc.values(context{kind: password, tie: assigned}, from+len("-p"))
		return
	}
	if at(s, to) != ' ' && at(s, to) != '=' {
		return
	}
	switch s[from:to] {
	case "requirepass", "masterauth", "--requirepass", "--masterauth":
		sc.values(context{kind: password, tie: assigned, flag: true}, to+1)
	case "BY", "by":
		if hasPrefixFold(s[max(0, from-len("identified ")):], "identified ") && quoteLen(s, to+1) > 0 {
			sc.values(context{kind: password, tie: assigned}, to+1)
		}
	case "-a":
		if follows(s, from, "redis-cli ") {
			sc.values(context{kind: password, tie: assigned, flag: true}, to+1)
		}
	case "Bearer", "bearer":
		sc.values(context{kind: token, tie: prose}, to+1)
	case "ID":
		if strings.HasSuffix(s[:from], "Secret ") || strings.HasSuffix(s[:from], "secret ") {
			sc.named(token, from, to)
		}
	case "unseal", "-install", "-use", "-remove", "install", "use", "remove":
		sc.values(context{kind: maybe, tie: spaced}, to+1)
	case "login":
		if strings.HasSuffix(s[:from], "vault ") {
			sc.values(context{kind: token, tie: spaced}, to+1)
		}
	case "-u", "--user":
		start := to + 1 + quoteLen(s, to+1)
		colon := span(s, start, word)
		if at(s, colon) == ':' && follows(s, from, "curl ") {
			sc.hide(colon+1, bareEnd(s, colon+1, len(s), context{kind: password}))
		}
	case "-p":
		if follows(s, from, "docker login", "podman login") || strings.HasSuffix(s[:from], "sshpass ") {
			sc.values(context{kind: password, tie: assigned, flag: true}, to+1)
		}
	}
}

// follows reports whether one of the commands comes shortly before i.
func follows(s string, i int, commands ...string) bool {
	before := s[max(0, i-200):i]
	return slices.ContainsFunc(commands, func(command string) bool { return strings.Contains(before, command) })
}

func skipBlanks(s string, i int) int {
	for {
		i = span(s, i, blank)
		switch {
		case strings.HasPrefix(s[i:], `\t`), strings.HasPrefix(s[i:], "#011"), at(s, i) == 0x1b && escapeLen(s, i) > 0:
			i += escapeLen(s, i)
		default:
			return i
		}
	}
}

// skipSpace also skips line ends, escaped or not.
func skipSpace(s string, i int) int {
	for {
		i = skipBlanks(s, i)
		end := i
		for at(s, end) == '\\' {
			end++
		}
		switch c := at(s, end); {
		case end == i && (c == '\n' || c == '\r'), end > i && (c == 'n' || c == 'r'):
			i = end + 1
		default:
			return i
		}
	}
}
