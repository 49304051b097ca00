package reshape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const space = " \t\r\n"

// jsonFormat names the JSON that text starts with, unless it is JSON lines already.
// Below a title it must look like a log, since a paste is as likely to start with a config.
func jsonFormat(text []byte, titled bool) string {
	text = bytes.TrimLeft(text, " \t")
	if len(text) < 2 || text[0] != '[' && text[0] != '{' && text[0] != 0x1e {
		return ""
	}
	inner := bytes.TrimLeft(text[1:], space)
	format := ""
	switch {
	case len(inner) == 0:
	case text[0] == 0x1e && inner[0] == '{': // journalctl -o json-seq
		format = "JSON sequence"
	case text[0] == '[' && (inner[0] == '{' || inner[0] == '"' && !titled && startsStringArray(inner)):
		if format = batchFormat(inner); format == "" {
			format = "JSON array"
		}
	case text[0] == '{' && inner[0] == '"':
		if format = batchFormat(text); format != "" {
			return format
		}
		if bytes.IndexByte(text[:len(text)-len(inner)], '\n') >= 0 {
			format = "indented JSON"
		}
	}
	if titled && format != "" && !hasMessageKey(text[:min(len(text), 4096)]) {
		return ""
	}
	return format
}

func startsStringArray(inner []byte) bool {
	d := json.NewDecoder(bytes.NewReader(inner))
	if _, err := d.Token(); err != nil {
		return false
	}
	rest := bytes.TrimLeft(inner[d.InputOffset():], space)
	return len(rest) > 0 && (rest[0] == ',' || rest[0] == ']')
}

func hasMessageKey(text []byte) bool {
	for _, key := range [...]string{`"MESSAGE"`, `"message"`, `"@message"`, `"log"`, `"line"`, `"body"`, `"__CURSOR"`, `"resourceLogs"`} {
		if bytes.Contains(text, []byte(key)) {
			return true
		}
	}
	return false
}

// A splitter takes objects and strings out of arrays and indented JSON. Unlike json.Decoder it goes on after
// a broken one, which it passes on as text.
type splitter struct {
	*input
	inArray bool
	value   []byte
	compact bytes.Buffer
	last    int // the number given to the last record
}

func jsonShape(in *input) shape { return (&splitter{input: in}).step }

func (s *splitter) step(out *output) error {
	next, err := s.Peek(1)
	if err != nil {
		if s.inArray {
			out.fail(fmt.Errorf("the JSON array is truncated at line %d; all before that was read", s.lines+1))
		}
		return err
	}
	// What a line starts with shows past its indentation, which text must keep.
	c := next[0]
	if !s.inArray {
		next, _ = s.Peek(256)
		c = 0
		if body := bytes.TrimLeft(next, " \t\x1e"); len(body) > 1 {
			inner := bytes.TrimLeft(body[1:], space)
			if len(inner) > 0 && (body[0] == '{' && inner[0] == '"' || body[0] == '[' && (inner[0] == '{' || inner[0] == '"')) {
				c = body[0]
				_, _ = s.Discard(len(next) - len(body))
			}
		}
	}
	switch {
	case c == '{' || c == '"':
		return s.readValue(out)
	case c == '[' || c == ']':
		s.inArray = c == '['
	case c == '\n':
		s.lines++
	case strings.IndexByte(" \t\r,", c) < 0:
		s.inArray = false
		if s.value, err = s.appendLine(s.value[:0]); len(bytes.Trim(s.value, space+",")) > 0 {
			out.add(s.value, s.lines)
		}
		return err
	}
	_, err = s.Discard(1)
	return err
}

func (s *splitter) readValue(out *output) error {
	first := s.lines + 1
	whole, err := s.scanValue()
	// The records of an array on one line are told apart by their position.
	add := func(line []byte) {
		s.last = max(s.last+1, first)
		out.add(line, s.last)
	}
	s.compact.Reset()
	switch {
	case len(s.value) > maxValue:
		out.fail(fmt.Errorf("the JSON value at line %d is over the limit of %d MiB; export smaller batches, or JSON lines", first, maxValue>>20))
	case whole && s.value[0] == '"':
		var text string
		if json.Unmarshal(s.value, &text) != nil {
			text = string(s.value)
		}
		for line := range strings.Lines(text) {
			add([]byte(line))
		}
	case batchFormat(s.value) != "":
		if err := unbatch(s.value, add); err != nil {
			out.fail(fmt.Errorf("the batch at line %d was not read to its end: %w", first, err))
		}
	case whole && bytes.IndexByte(s.value, '\n') < 0:
		add(s.value)
	case whole && json.Compact(&s.compact, s.value) == nil:
		add(s.compact.Bytes())
	default:
		for line := range bytes.Lines(s.value) {
			add(line)
		}
	}
	if err == io.EOF { //nolint:errorlint // Only the bare value is a clean end.
		return nil // The next step meets it again, and knows if an array is still open.
	}
	return err
}

// scanValue reads to the end of the object or string, or to a line that cannot be part of it.
func (s *splitter) scanValue() (whole bool, _ error) {
	s.value = s.value[:0]
	depth, inString, escaped, lineStart := 0, false, false, false
	var last byte // outside strings, and not a space
	for {
		chunk, err := s.Peek(max(s.Buffered(), 1))
		end, done := len(chunk), err != nil
	scan:
		for i, c := range chunk {
			switch {
			case c == '\n':
				s.lines++
				if lineStart = true; inString {
					end, done = i+1, true
					break scan
				}
			case escaped:
				escaped = false
			case inString:
				escaped, inString = c == '\\', c != '"'
			case c > ' ':
				// A new line may bring a value only where one is due.
				if lineStart && c != '"' && c != '}' && c != ']' && c != ',' && (last != '[' && last != ',' && last != ':' || c == '{' && last == ',' && depth == 1) {
					end, done = i, true
					break scan
				}
				last, inString, lineStart = c, c == '"', false
				switch c {
				case '{', '[':
					depth++
				case '}', ']':
					depth--
				}
			}
			if depth == 0 && !inString {
				end, done, whole = i+1, true, true
				break
			}
		}
		if len(s.value) <= maxValue {
			s.value = append(s.value, chunk[:end]...)
		}
		if _, _ = s.Discard(end); done {
			return whole, err
		}
	}
}
