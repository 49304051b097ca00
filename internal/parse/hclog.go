package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// parseHCLog reads "logger: message: key=value …", with all the lines of its record.
func (p *Parser) parseHCLog(e *Event, s string) {
	// A monitor puts the source location first.
	if word := tagLen(s); word > 3 && s[word-3:word] == ".go" && word+1 < len(s) && s[word] == ':' {
		if rest, ok := strings.CutPrefix(s[word+1+digitsLen(s[word+1:]):], ": "); ok {
			s = rest
		}
	}
	if strings.Contains(s, "\n ") {
		s = p.unindent(s)
	}
	head, fields := cutFields(s)
	e.Message = head
	if word := wordLen(head); word > 0 && strings.HasPrefix(head[word:], ": ") {
		e.Logger, e.Message = head[:word], head[word+2:]
	}
	p.appendFields(e, fields)
	e.Text = head
}

// unindent gives a record that came whole in one envelope the form of one that was joined from its lines.
func (p *Parser) unindent(s string) string {
	start := len(p.scratch)
	for line := range strings.Lines(s) {
		if line = trimRight(trimLeft(line)); line != "" {
			p.scratch = append(append(p.scratch, line...), '\n')
		}
	}
	return trimRight(p.scratch.since(start))
}

// cutFields finds where the message ends: at the first colon that a key and "=" follow.
func cutFields(s string) (message, fields string) {
	for at := 0; ; at++ {
		n := strings.IndexByte(s[at:], '=')
		if n < 0 {
			return s, ""
		}
		at += n
		key := at
		for key > 0 && keyBytes[s[key-1]] {
			key--
		}
		end := key
		for end > 0 && s[end-1] <= ' ' {
			end--
		}
		if key < at && end < key && end > 0 && s[end-1] == ':' {
			return s[:end-1], s[key:]
		}
	}
}

func startsField(s string) bool {
	word := wordLen(s)
	return word > 0 && word < len(s) && s[word] == '='
}

// appendFields reads key=value pairs. Words between them go to the value before, so that no text is lost.
func (p *Parser) appendFields(e *Event, s string) {
	for {
		for len(s) > 0 && s[0] <= ' ' {
			s = s[1:]
		}
		if s == "" {
			return
		}
		var key, value string
		if word := wordLen(s); word > 0 && word < len(s) && s[word] == '=' {
			key, s = s[:word], s[word+1:]
		}
		switch {
		case strings.HasPrefix(s, `"`):
			end := quotedEnd(s)
			value, s = p.scratch.unescape(s[1:end]), s[min(end+1, len(s)):]
		case strings.HasPrefix(s, "\n|"):
			value, s = p.barredValue(s)
		default:
			end := bareEnd(s)
			value, s = trimRight(s[:end]), s[end:]
		}
		e.Fields = append(e.Fields, Field{key, value})
	}
}

// quotedEnd finds the closing quote. Before 2021 hclog did not escape the quotes inside a value,
// so it is the first one that the end or another field follows.
func quotedEnd(s string) int {
	for at := 0; ; {
		n := stringEnd(s[at:])
		if n < 0 {
			return len(s)
		}
		at += n
		if rest := s[at+1:]; rest == "" || rest[0] <= ' ' && startsField(strings.TrimLeft(rest, " \n")) {
			return at
		}
	}
}

func bareEnd(s string) int {
	for at := 0; at < len(s); at++ {
		if s[at] <= ' ' && startsField(s[at+1:]) {
			return at
		}
	}
	return len(s)
}

// barredValue reads a value that goes on in lines of "| text".
func (p *Parser) barredValue(s string) (value, rest string) {
	start := len(p.scratch)
	for strings.HasPrefix(s, "\n|") {
		end := strings.IndexByte(s[1:], '\n') + 1
		if end == 0 {
			end = len(s)
		}
		p.scratch = append(append(p.scratch, strings.TrimPrefix(s[2:end], " ")...), '\n')
		s = s[end:]
	}
	return p.scratch.unescape(trimRight(p.scratch.since(start))), s
}

func (p *Parser) jsonFields(e *Event, object string) {
	for w := walkJSON(object); w.next(); {
		switch w.key {
		case "@timestamp", "@level", "@caller", "timestamp", "time", "ts", "level":
		default:
			e.Fields = append(e.Fields, Field{w.key, p.scratch.unescape(w.value)})
		}
	}
}

// liftMessage moves the logger and message of a JSON or logfmt record out of its fields.
func (p *Parser) liftMessage(e *Event) {
	kept, hclog := e.Fields[:0], e.Field("@message") != ""
	for _, field := range e.Fields {
		switch key := field.Key; {
		case e.Message == "" && (key == "@message" || !hclog && (key == "msg" || key == "message")):
			e.Message = field.Value
		case e.Logger == "" && (key == "@module" || !hclog && (key == "logger" || key == "module")):
			e.Logger = field.Value
		case key != "time" && key != "ts" && key != "level":
			kept = append(kept, field)
		}
	}
	e.Fields, e.Text = kept, e.Message
	if e.Logger != "" {
		e.Text = p.join(e.Logger, jointAfter(e.Logger), e.Message)
	}
}

func (p *Parser) join(parts ...string) string {
	start := len(p.scratch)
	for _, part := range parts {
		p.scratch = append(p.scratch, part...)
	}
	return p.scratch.since(start)
}

// joinText builds Event.Text. A task event reads "type: description", as it does in a status table.
func (p *Parser) joinText(e *Event, head string) string {
	if len(e.Fields) == 0 {
		return head
	}
	start := len(p.scratch)
	out := append(p.scratch, head...)
	if e.Type != "" {
		out = append(append(append(append(out, '\n'), e.Type...), jointAfter(e.Type)...), e.Message...)
	}
	for i := range e.Fields {
		// A rule that looks for "403" must not find it in an ID.
		field := &e.Fields[i]
		if field.Key == allocKey && len(field.Value) == scan.IDLength {
			continue
		}
		if e.Type == "" || field.Value != e.Type && field.Value != e.Message {
			out = append(append(out, '\n'), field.Value...)
		}
	}
	p.scratch = out
	return p.scratch.since(start)
}
