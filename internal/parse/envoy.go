package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// readEnvoy reads "[time][thread][level][logger] [file:line] message". Pastes often lack the first two.
func readEnvoy(l *line, s string) bool {
	at, n := readTime(s[1:])
	if n > 0 {
		if !strings.HasPrefix(s[1+n:], "][") {
			return false
		}
		s = s[n+2:]
	}
	if thread := digitsLen(s[1:]); thread > 0 && strings.HasPrefix(s[1+thread:], "][") {
		s = s[thread+2:]
	}
	word := wordLen(s[1:])
	level := levelOf(s[1 : 1+word])
	if level == "" || !strings.HasPrefix(s[1+word:], "][") {
		return false
	}
	logger, rest, ok := strings.Cut(s[word+3:], "]")
	if !ok {
		return false
	}
	l.format, l.level, l.logger, l.rest = formatEnvoy, level, logger, trimRight(trimLeft(rest))
	if n > 0 {
		l.stamp = at
	}
	return true
}

// cutEnvoyLocation splits off "[source/server/server.cc:238] ", which old versions write with no opening bracket.
func cutEnvoyLocation(s string) (location, message string) {
	end := strings.IndexByte(s, ']')
	if end > 0 && isDigit(s[end-1]) && strings.IndexByte(s[:end], ' ') < 0 && strings.IndexByte(s[:end], '/') >= 0 {
		return strings.TrimPrefix(s[:end], "["), trimLeft(s[end+1:])
	}
	return "", s
}

// readAccess reads the start of Envoy's default access log line, or of a custom one with named fields.
func readAccess(l *line, s string) bool {
	at, n := readTime(s[1:])
	if n > 0 && strings.HasPrefix(s[1+n:], `] "`) && (strings.Contains(s, " HTTP/") || strings.Contains(s, `"- - -`)) {
		l.format, l.stamp, l.rest = formatAccess, at, s[n+3:]
		return true
	}
	if strings.Contains(s, " response_flag") {
		l.format, l.stamp, l.rest = formatAccess, at, s
		return true
	}
	return false
}

func (p *Parser) parseAccess(e *Event, s string) {
	e.Message, e.Text = s, s
	switch s[0] {
	case '{':
		p.jsonFields(e, s)
		e.Text = p.joinText(e, "")
	case '"':
		positionalAccessFields(e, s)
	default:
		p.appendFields(e, s[strings.IndexByte(s, ']')+1:])
	}
	for i := range e.Fields {
		field := &e.Fields[i]
		start := len(p.scratch)
		for part := range strings.SplitSeq(field.Key, "_") {
			p.scratch = scan.AppendLower(p.scratch, part)
		}
		if key := accessKeys[p.scratch.since(start)]; key != "" {
			field.Key = key
		}
		if field.Value == "-" {
			field.Value = ""
		}
	}
}

// accessKeys gives one name to what operators call many. Its keys are in lower case, with no underscores.
var accessKeys = map[string]string{
	"responsecode": "response_code", "status": "response_code", "statuscode": "response_code", "code": "response_code",
	"responseflags": "response_flags", "responseflag": "response_flags",
	"responsecodedetails": "response_code_details",
	"upstreamhost":        "upstream_host", "upstreamcluster": "upstream_cluster",
	"upstreamtransportfailurereason": "upstream_transport_failure_reason",
	"requestmethod":                  "method", "requestpath": "path", "request": "path", "host": "authority",
}

func positionalAccessFields(e *Event, s string) {
	request, rest, _ := strings.Cut(s[1:], `" `)
	method, path, _ := strings.Cut(request, " ")
	path, _, _ = strings.Cut(path, " ")
	code, rest, _ := strings.Cut(rest, " ")
	flags, rest, _ := strings.Cut(rest, " ")
	e.Fields = append(e.Fields, Field{"method", method}, Field{"path", path}, Field{"response_code", code}, Field{"response_flags", flags})
	skip := 3 // forwarded-for, user agent and request ID come before the authority
	if rest != "" && !isDigit(rest[0]) {
		// Istio's format has the details next, and then the failure reason in quotes.
		details, _, _ := strings.Cut(rest, " ")
		e.Fields = append(e.Fields, Field{"response_code_details", details},
			Field{"upstream_transport_failure_reason", between(rest, `"`, `"`)})
		skip++
	}
	for i := 0; i < skip+2; i++ {
		var value string
		_, rest, _ = strings.Cut(rest, `"`)
		value, rest, _ = strings.Cut(rest, `"`)
		switch i {
		case skip:
			e.Fields = append(e.Fields, Field{"authority", value})
		case skip + 1:
			e.Fields = append(e.Fields, Field{"upstream_host", value})
		}
	}
}
