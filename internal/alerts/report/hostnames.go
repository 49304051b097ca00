package report

import (
	"net/netip"
	"regexp"
	"strings"
	"sync"

	"github.com/allocwatch/allocwatch/internal/scan"
)

const longestHostName = 253

// hostPlaces matches where logs name a machine. A short name looks like any word, so it is known by one
// such place and then replaced in all. Exactly one group of a match is not empty.
var hostPlaces = sync.OnceValue(func() *regexp.Regexp {
	const name = `([A-Za-z0-9][\w.-]*)`
	return regexp.MustCompile(strings.Join([]string{
		`(?i:\b_?(?:node|node_?name|node name|host|host_?name|server|server_?name|peer|member|leader))(?:\\*": ?|=| += )\\*"?` + name,
		`(?m:^)(?:<\d+>(?:1 )?)?(?:\w{3} [ \d]\d |\d{4}-\d\d-\d\dT)\d\d:\d\d:\d\d\S* ` + name + ` (?:[\w.@/()-]+\[\d+\]:|kernel:|(?:nomad|consul|vault):|\S+ (?:\d+|-) \S+ [-\[])`,
		`(?:EventMember\w+:|memberlist: (?:Suspect|Marking|Failed UDP ping:|Failed ping:|Initiating push/pull sync with:|Conflicting address for|Was able to connect to)|attempting reconnect to|reserved by node \S+ with name) ` + name,
		`Node [Nn]ame: ['"]` + name,
		`\blookup ` + name + `(?::| on )`,
		`\b(?:https?|tcp|grpc|wss?)://(?:[^/@\s]*@)?` + name,
		`\bdial (?:tcp|udp)[46]? ` + name + `:\d`,
		`\w@` + name + `(?::[~/]| [~/\w]\S*\][$#])`,
		name + ` \(Addr: `,
		`\b(ip(?:-\d{1,3}){4})\b`,
		`([\w-]+)\.node\.(?:[\w-]+\.)?consul\b`,
	}, "|"))
})

// hostFinder knows the short names of a report's machines, in lower case.
type hostFinder struct {
	known   map[string]bool
	longest int
}

func newHostFinder() *hostFinder { return &hostFinder{known: map[string]bool{}} }

func (h *hostFinder) learn(text string) {
	if !strings.ContainsAny(text, " =:.") {
		return // most strings of a large report are IDs
	}
	for _, groups := range hostPlaces().FindAllStringSubmatch(text, -1) {
		h.add(strings.Join(groups[1:], ""))
	}
}

func (h *hostFinder) add(name string) {
	name = strings.ToLower(strings.Trim(name, "._-"))
	if len(name) > longestHostName || scan.IsID(name) || strings.Trim(name, "0123456789.:") == "" || publicDomain(name) {
		return
	}
	// The rest is a domain, which is found by its shape, or the region that Serf appends.
	if first, _, _ := strings.Cut(name, "."); !commonWord(first) && (first == name || domainAt(name, 0) == "" || strings.ContainsAny(first, "0123456789")) {
		h.known[first] = true
		h.longest = max(h.longest, len(first))
	}
}

// at returns the longest known name at s[at:] that ends where a word does.
func (h *hostFinder) at(s string, at int) string {
	for end := min(len(s), at+h.longest); end > at; end-- {
		if end < len(s) && isAlphanumeric(s[end]) {
			continue
		}
		if name := strings.ToLower(s[at:end]); h.known[name] && len(name) == end-at {
			return name
		}
	}
	return ""
}

func listed(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// commonWord reports whether a host of this name gives nothing away, while replacing the word would garble every message.
func commonWord(name string) bool {
	return listed("nomad consul vault envoy docker server client agent node host leader localhost local unix "+
		"true false nil null none unknown default global all a the failed error redacted", name)
}

// publicDomain reports whether a name is the same in every cluster, or stands for a service and not a machine.
func publicDomain(name string) bool {
	for domain := range strings.FieldsSeq("consul nomad localhost github.com githubusercontent.com hashicorp.com hashicorp.io " +
		"nomadproject.io consul.io vaultproject.io envoyproxy.io docker.io docker.com golang.org go.dev gopkg.in cni.dev " +
		"kernel.org freedesktop.org type.googleapis.com") {
		if name == domain || strings.HasSuffix(name, "."+domain) {
			return !strings.Contains(name, ".node.")
		}
	}
	return false
}

// domainAt returns the dotted host name at s[at:]. Loggers, files and Go's symbols are dotted too, so
// a name must end in a usual suffix, or stand where only a host can.
func domainAt(s string, at int) string {
	if at > 1 && (s[at-1] == '-' || s[at-1] == '.') && isAlphanumeric(s[at-2]) {
		return ""
	}
	end := at
	for end < len(s) && end-at <= longestHostName && (isAlphanumeric(s[end]) || s[end] == '-' || s[end] == '.') {
		end++
	}
	name := strings.TrimRight(s[at:end], ".-")
	rest := s[at+len(name):]
	suffix := func(name string) string { return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]) }
	if !strings.Contains(name, ".") || strings.HasPrefix(rest, "_") || strings.HasPrefix(rest, "(") || strings.Contains(name, "..") {
		return ""
	}
	if last := suffix(name); len(last) > 1 && strings.Trim(last, "abcdefghijklmnopqrstuvwxyz") == "" {
		before := strings.TrimRight(s[max(0, at-12):at], "46 ")
		hasPort := len(rest) > 1 && rest[0] == ':' && rest[1]-'0' < 10
		if strings.HasSuffix(before, "://") || strings.HasSuffix(before, "lookup") ||
			hasPort && !listed("go cc cpp rs py rb js ts java hcl nomad json yaml yml tpl tmpl conf log txt sh out err md gz", last) {
			return name
		}
	}
	// A file can be named after its host, as in db.corp.net.log.
	for ; strings.Contains(name, "."); name = name[:strings.LastIndexByte(name, '.')] {
		if last := suffix(name); listed("com net org io co dev app cloud tech info biz edu gov ai internal local localdomain lan corp home "+
			"intra intranet private arpa test example invalid eu us uk de fr nl ch at se no dk fi pl cz ru cn jp kr in au nz ca br es it be", last) {
			return name
		} else if !listed("log txt json gz zst xz tar journal pem crt key global", last) && strings.Trim(last, "0123456789") != "" {
			break
		}
	}
	return ""
}

// addressAt returns the IP address at s[at:], and its length without any port.
func addressAt(s string, at int) (netip.Addr, int) {
	if at > 1 && s[at-1] == '.' && s[at-2]-'0' < 10 {
		return netip.Addr{}, 0
	}
	end := at
	for end < len(s) && end-at < 52 && (isHex(s[end]) || s[end] == '.' || s[end] == ':') {
		end++
	}
	run := s[at:end]
	colons := strings.Count(run, ":")
	serial := colons > 8 && run[2] == ':' && run[5] == ':' || followsPair(s, at)
	if strings.Count(run, ".") < 3 && (colons < 2 || serial) {
		return netip.Addr{}, 0
	}
	for length := len(run); length > 2; length-- {
		// C++ has names such as Add::Face, which are addresses but for a digit.
		if at+length < len(s) && isAlphanumeric(s[at+length]) || !strings.ContainsAny(run[:length], "0123456789") {
			continue
		}
		if addr, err := netip.ParseAddr(run[:length]); err == nil {
			return addr, length
		}
	}
	return netip.Addr{}, 0
}

// macAt returns the hardware address at s[at:]. A longer run of pairs is a fingerprint or a serial number.
func macAt(s string, at int) string {
	end := at + len("00:00:00:00:00:00")
	if end > len(s) || followsPair(s, at) || end < len(s) && isAlphanumeric(s[end]) || end+1 < len(s) && s[end] == ':' && isHex(s[end+1]) {
		return ""
	}
	for i := at; i < end; i++ {
		if colon := (i-at)%3 == 2; colon && s[i] != ':' || !colon && !isHex(s[i]) {
			return ""
		}
	}
	return s[at:end]
}

// followsPair reports whether s[:at] ends in a word of two hexadecimal digits and a colon.
func followsPair(s string, at int) bool {
	return at > 2 && s[at-1] == ':' && isHex(s[at-2]) && isHex(s[at-3]) && startsWord(s, at-3)
}

// startsWord also sees the start of a word behind an escape, as in a JSON log's \nhost or a URL's %2Fhost.
func startsWord(s string, at int) bool {
	if !isAlphanumeric(s[at]) {
		return s[at] >= 0xc0 // a node's name need not be ASCII
	}
	return at == 0 || !isAlphanumeric(s[at-1]) ||
		at > 1 && s[at-2] == '\\' || at > 2 && s[at-3] == '%' || at > 3 && s[at-4:at-1] == "#01" || at > 5 && s[at-6:at-2] == `\u00` ||
		s[at-1] == 'm' && strings.HasSuffix(strings.TrimRight(s[max(0, at-16):at-1], "0123456789;"), "\x1b[")
}

func isHex(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 6 }

func isAlphanumeric(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }
