package parse

import (
	"strings"
	"time"
)

// stripPrefix removes one layer of what syslog, a container runtime or a paste puts before a line.
func (p *Parser) stripPrefix(l *line, s string) (string, bool) {
	switch s[0] {
	case '>':
		if len(s) == 1 || s[1] == ' ' || s[1] == '>' {
			return strings.TrimPrefix(s[1:], " "), true
		}
	case '`':
		if inner := strings.Trim(s, "`"); len(s)-len(inner) >= 2 && !strings.Contains(inner, "`") {
			return inner, true
		}
	case '<':
		return p.stripPriority(l, s)
	case '[':
		// dmesg
		if end := strings.IndexByte(s, ']'); end > 0 && isUptime(s[1:end]) {
			// journalctl -o short-monotonic has the same time, and then a host and a tag.
			if host, rest, _ := strings.Cut(trimLeft(s[end+1:]), " "); wordLen(host) == len(host) &&
				(strings.HasPrefix(rest[tagLen(rest):], "[") || strings.HasPrefix(rest, "kernel: ")) {
				if inner, ok := stripTag(l, rest, "syslog"); ok {
					l.env.host = host
					return inner, true
				}
			}
			if l.env.unit == "" {
				l.env.kind, l.env.unit = "dmesg", "kernel"
			}
			return s[end+1:], true
		}
		// dmesg -T. Apache's old error log has the same time, and then a bracket.
		if end := 1 + len(time.ANSIC); len(s) > end+2 && s[end] == ']' && s[end+2] != '[' && l.env.unit == "" {
			if t, err := time.Parse(time.ANSIC, s[1:end]); err == nil && t.Year() > 1970 && t.Year() <= 2200 {
				l.env.kind, l.env.unit, l.env.stamp = "dmesg", "kernel", stamp{wall: t.UnixNano()}
				return s[end+1:], true
			}
		}
	}
	word := wordLen(s)
	if word == 0 && s[0] != '/' || l.env.kind != "" {
		return s, false
	}
	if word == len("1700000000.000000") && digitsLen(s) == 10 && s[10] == '.' { // journalctl -o short-unix
		return p.stripAfterTime(l, readTimeValue(s), trimLeft(s[word:]))
	}
	if rest, ok := stripGrep(s); ok {
		return rest, true
	}
	if rest, ok := stripNumber(s); ok {
		return rest, true
	}
	rest := s[word:]
	if bar := trimLeft(rest); len(bar) < len(rest) && (bar == "|" || strings.HasPrefix(bar, "| ")) && isLetter(s[0]) {
		l.env.kind, l.env.unit = "compose", s[:word]
		return strings.TrimPrefix(bar[1:], " "), true
	}
	if strings.HasPrefix(rest, "[") || strings.HasPrefix(s, "kernel: ") {
		return stripTag(l, s, "syslog")
	}
	return s, false
}

// isUptime spots "  12.345678", and "  12.345678 <  0.000012 >" with the time since the line before.
func isUptime(s string) bool {
	if strings.HasSuffix(s, ">") {
		s, _, _ = strings.Cut(s, " <")
	}
	return len(s) > 6 && s[len(s)-7] == '.' && digitsLen(trimLeft(s)) > 0 && strings.Trim(s, " .0123456789") == ""
}

// stripNumber removes the line number of cat -n, and the length that leads syslog over TCP.
func stripNumber(s string) (string, bool) {
	n := digitsLen(s)
	if n == 0 || n > 9 || n+2 >= len(s) {
		return s, false
	}
	rest := s[n+1:]
	return rest, s[n] == '\t' && startsRecord(trimLeft(rest)) || s[n] == ' ' && rest[0] == '<' && isDigit(rest[1])
}

// stripGrep removes "12:", "12-", "nomad.log:", "nomad.log:12:" and "nomad.log-12-".
func stripGrep(s string) (string, bool) {
	if at := strings.Index(s[:min(len(s), 200)], ".log-"); at > 0 && !strings.ContainsAny(s[:at], " :") {
		// A rotated file's name has digits there too.
		rest := s[at+len(".log-"):]
		if n := digitsLen(rest); n > 0 && strings.HasPrefix(rest[n:], "-") && startsRecord(trimLeft(rest[n+1:])) {
			return rest[n+1:], true
		}
	}
	if n := digitsLen(s); n > 0 && n < len(s) && (s[n] == ':' || s[n] == '-') {
		// A time of day or a date has two digits and the same mark next.
		rest := s[n+1:]
		if next := digitsLen(rest); next != 2 || len(rest) == 2 || rest[2] != s[n] && rest[2] != 'T' && rest[2] != ' ' {
			return rest, true
		}
	}
	colon := strings.IndexByte(s[:min(len(s), 200)], ':')
	if colon < 4 || strings.IndexByte(s[:colon], ' ') >= 0 {
		return s, false
	}
	name := s[:colon]
	if strings.Contains(name, ".log") || strings.Contains(name, ".std") || strings.HasSuffix(name, ".txt") || strings.HasPrefix(name, "/var/log/") {
		if strings.HasPrefix(s[colon:], ": ") && !strings.HasPrefix(s[colon:], ":  ") {
			return s, false // a logger's name, or an error about a file
		}
		return s[colon+1:], true
	}
	return s, false
}

// stripPriority removes RFC 3164's "<30>", or the whole header of RFC 5424.
func (p *Parser) stripPriority(l *line, s string) (string, bool) {
	n := digitsLen(s[1:])
	if n == 0 || n > 3 || !strings.HasPrefix(s[1+n:], ">") {
		return s, false
	}
	rest, ok := strings.CutPrefix(s[n+2:], "1 ")
	if !ok {
		return rest, true
	}
	var header [5]string // time, host, program, process, message ID
	for i := range header {
		if header[i], rest, _ = strings.Cut(rest, " "); header[i] == "-" {
			header[i] = ""
		}
	}
	l.env.kind, l.env.host, l.env.unit, l.env.pid = "syslog", header[1], header[2], header[3]
	l.env.stamp, _ = readTime(header[0])
	if rest == "-" || strings.HasPrefix(rest, "- ") {
		rest = rest[1:]
	} else if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "] ")
	}
	return strings.TrimPrefix(strings.TrimPrefix(rest, " "), "\ufeff"), true
}

// stripAfterTime removes what follows an envelope's time: syslog's host and tag, CRI's stream, or logcli's labels.
func (p *Parser) stripAfterTime(l *line, at stamp, s string) (string, bool) {
	if len(s) >= 8 && (s[:7] == "stdout " || s[:7] == "stderr ") && (s[7] == 'F' || s[7] == 'P') && (len(s) == 8 || s[8] == ' ') {
		l.env.kind, l.env.stamp, l.env.stream, l.env.partial = "CRI", at, s[:6], s[7] == 'P'
		return s[min(9, len(s)):], true
	}
	if strings.HasPrefix(s, "{") && !strings.HasPrefix(s, `{"`) {
		if labels, rest, ok := strings.Cut(s[1:], "} "); ok && (labels == "" || strings.Contains(labels, `="`)) {
			keys := jsonKeys{env: l.env}
			for label := range strings.SplitSeq(labels, ", ") {
				key, value, _ := strings.Cut(label, "=")
				keys.takeLabel(key, key, strings.Trim(value, `"`))
			}
			l.env = keys.env
			l.env.kind, l.env.stamp = "logcli", at
			return rest, true
		}
	}
	word := wordLen(s)
	if word == 0 || word+1 >= len(s) {
		return s, false
	}
	// Without a year it can only be syslog. With one, "time word word: " is as likely a sentence.
	host, rest := s[:word], s[word+1:]
	if s[word] != ' ' {
		host, rest = "", s
	}
	tag := tagLen(rest)
	sure := at.yearless || strings.HasPrefix(rest[tag:], "[") || host != "" && programOf(rest[:tag]) != ""
	if !sure {
		return s, false
	}
	inner, ok := stripTag(l, rest, "syslog")
	if !ok && at.yearless && host != "" && (rest[0] == '{' || rest[0] == '[' || isDigit(rest[0])) {
		inner, ok, l.env.kind = rest, true, "syslog"
	}
	if ok {
		l.env.stamp, l.env.host = at, host
	}
	return inner, ok
}

func tagLen(s string) int {
	n := 0
	for n < len(s) && (keyBytes[s[n]] || s[n] == '/' || s[n] == '(' || s[n] == ')') {
		n++
	}
	return n
}

// stripTag removes "nomad[123]: " or "kernel: ".
func stripTag(l *line, s, kind string) (string, bool) {
	n := tagLen(s)
	unit, pid, rest := s[:n], "", s[n:]
	if strings.HasPrefix(rest, "[") {
		pid = rest[1 : 1+digitsLen(rest[1:])]
		if pid == "" || !strings.HasPrefix(rest[1+len(pid):], "]") {
			return s, false
		}
		rest = rest[len(pid)+2:]
	}
	if n == 0 || rest != ":" && !strings.HasPrefix(rest, ": ") {
		return s, false
	}
	l.env.kind, l.env.unit, l.env.pid = kind, unit, pid
	return rest[min(2, len(rest)):], true
}
