package report

import (
	"fmt"
	"net/netip"
	"reflect"
	"strings"
)

// Anonymize swaps the host names and addresses in r for stand-ins, such as host-1 and 198.18.0.1.
// A name has one stand-in throughout, and the same report always gets the same ones. They are numbered
// and not hashed, because the hash of an address is undone by trying them all.
//
// Allocation and node IDs, loopback addresses, and the names of jobs and services stay.
// The lists of r are replaced and not written to, so they may be shared with another report.
func Anonymize(r *Report) {
	hosts := newHostFinder()
	rewriteStrings(reflect.ValueOf(r).Elem(), "", func(field, s string) string {
		if namesNode(field) {
			hosts.add(s)
		}
		hosts.learn(s)
		return s
	})
	a := &anonymizer{hosts: hosts, numbers: map[string]map[string]int{}}
	rewriteStrings(reflect.ValueOf(r).Elem(), "", func(field, s string) string {
		if listed("Rule CausedBy Near Severity Status Level Format", field) {
			return s // our own words
		}
		if name := strings.ToLower(s); namesNode(field) && commonWord(name) {
			return a.host(name)
		}
		return a.text(s)
	})
}

func namesNode(field string) bool { return field == "Node" || field == "Nodes" }

type anonymizer struct {
	hosts   *hostFinder
	numbers map[string]map[string]int // by kind of name
}

// number counts the names of one kind from 1, in the order that they appear.
func (a *anonymizer) number(kind, name string) int {
	if a.numbers[kind] == nil {
		a.numbers[kind] = map[string]int{}
	}
	seen := a.numbers[kind]
	if seen[name] == 0 {
		seen[name] = len(seen) + 1
	}
	return seen[name]
}

func (a *anonymizer) host(name string) string { return fmt.Sprint("host-", a.number("host", name)) }

// text replaces in one pass, so that a stand-in is never taken for a name.
func (a *anonymizer) text(s string) string {
	var b strings.Builder
	done := 0
	for at := 0; at < len(s); at++ {
		if !startsWord(s, at) {
			continue
		}
		if length, standIn := a.replace(s, at); length > 0 {
			b.WriteString(s[done:at])
			b.WriteString(standIn)
			done = at + length
			at = done - 1
		}
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}

// replace returns the length of the name or address at s[at:], or 0, and what to write for it.
func (a *anonymizer) replace(s string, at int) (int, string) {
	if mac := macAt(s, at); mac != "" {
		n := a.number("mac", strings.ToLower(mac))
		return len(mac), fmt.Sprintf("02:00:00:%02x:%02x:%02x", byte(n>>16), byte(n>>8), byte(n))
	}
	if addr, length := addressAt(s, at); length > 0 {
		return length, a.address(addr, s[at:at+length])
	}
	if name := domainAt(s, at); name != "" {
		if publicDomain(strings.ToLower(name)) {
			return len(name), name
		}
		return len(name), a.domain(strings.ToLower(name))
	}
	if name := a.hosts.at(s, at); name != "" {
		return len(name), a.host(name)
	}
	return 0, ""
}

// domain keeps what names have in common: a machine's short name, and the domain of its neighbours.
func (a *anonymizer) domain(name string) string {
	first, rest, _ := strings.Cut(name, ".")
	if !strings.Contains(rest, ".") && !a.hosts.known[first] {
		return fmt.Sprintf("domain-%d.example", a.number("domain", name))
	}
	return fmt.Sprintf("%s.domain-%d.example", a.host(first), a.number("domain", rest))
}

// address takes its stand-ins from ranges that are not routed.
func (a *anonymizer) address(addr netip.Addr, written string) string {
	addr = addr.Unmap()
	if addr.IsLoopback() || addr.IsUnspecified() || addr.Is4() && (addr.IsLinkLocalUnicast() || addr.As4()[0] == 255) {
		return written // the same on every machine, and often the point of the message
	}
	if addr.Is6() {
		n := a.number("v6", addr.String())
		return netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 13: byte(n >> 16), byte(n >> 8), byte(n)}).String()
	}
	n := a.number("v4", addr.String())
	return netip.AddrFrom4([4]byte{198, 18 + byte(n>>16), byte(n >> 8), byte(n)}).String()
}
