// Package novelty groups the troubled records that no rule claims into templates, and ranks them.
package novelty

import (
	"bytes"
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/redact"
)

const (
	wildcard = "<*>"
	// A template over maxTemplate keeps its head, which says who spoke, and its end, which says why.
	maxTemplate = 240
	headLength  = 90
	// maxMasked bounds the work on one record.
	maxMasked = 2000
)

// AppendTemplate appends what all records of the event's kind have in common.
// A logger and a message are keys already, so only their values, and the text of an error, are masked.
func AppendTemplate(dst []byte, e *parse.Event) []byte {
	start, limit := len(dst), len(dst)+maxMasked
	switch {
	case e.Source == parse.SourceAccess:
		dst = append(append(dst, "access log: "...), e.Field("response_code")...)
		dst = append(append(dst, ' '), e.Field("response_flags")...)
		if details, _, _ := strings.Cut(e.Field("response_code_details"), "{"); details != "" {
			dst = appendMasked(append(dst, ' '), details, start+maxTemplate)
		}
		return dst
	case e.Type != "":
		dst = append(append(dst, e.Type...), ": "...)
	case e.Logger != "":
		dst = append(appendMasked(dst, e.Logger, limit), ": "...)
	}
	message, below, _ := strings.Cut(e.Message, "\n")
	dst = appendMasked(dst, message, limit)
	if reason := lastItem(below); reason != "" {
		dst = appendMasked(append(dst, " * "...), reason, limit)
	}
	for i := range e.Fields {
		if field := &e.Fields[i]; (field.Key == "error" || field.Key == "err") && field.Value != "" && len(dst) < limit {
			dst = appendMasked(append(dst, ": "...), field.Value, limit)
			break
		}
	}
	if len(dst)-start > maxTemplate {
		dst = append(dst[:start], abridge(string(dst[start:]))...)
	}
	return dst
}

// lastItem returns the last entry of a "* " list, which is where Vault, multierror and the scheduler put the reason.
func lastItem(lines string) (item string) {
	for line := range strings.Lines(lines) {
		if rest, isItem := strings.CutPrefix(strings.TrimSpace(line), "* "); isItem {
			item = rest
		}
	}
	return item
}

func abridge(template string) string {
	// A cut could part a secret from the key that marks it.
	if template = redact.Text(template); len(template) <= maxTemplate {
		return template
	}
	head, tail := template[:headLength], template[len(template)-(maxTemplate-headLength-len(" … ")):]
	if space := strings.LastIndexByte(head, ' '); space > 0 {
		head = head[:space]
	}
	if _, whole, found := strings.Cut(tail, " "); found {
		tail = whole
	}
	return strings.ToValidUTF8(head+" … "+tail, "")
}

const (
	separates = 1 << iota
	varies
)

var classes = func() (classes [256]uint8) {
	for c := range classes {
		switch {
		case c <= ' ' || strings.IndexByte("=,;()[]{}", byte(c)) >= 0:
			classes[c] = separates
		case c >= '0' && c <= '9' || c == '/' || c == '\\' || c == '@':
			classes[c] = varies
		}
	}
	return classes
}()

// appendMasked replaces what is in quotes, and each word with a digit or a slash. What tells one failure
// from another stays: a status code, the name of a hook or a plugin, and the port of a Nomad, Consul or Vault service.
func appendMasked(dst []byte, s string, limit int) []byte {
	for len(s) > 0 && len(dst) < limit {
		c := s[0]
		if classes[c] == separates {
			if c > ' ' {
				dst = append(dst, c)
			} else if len(dst) > 0 && dst[len(dst)-1] != ' ' {
				dst = append(dst, ' ')
			}
			s = s[1:]
			continue
		}
		if c == '"' || c == '\'' || c == '`' {
			if end := strings.IndexByte(s[1:min(len(s), 300)], c); end >= 0 && strings.Count(s[:end+1], " ") < 3 {
				name := s[1 : end+1]
				if !follows(dst, namedKinds) || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_- ") != "" {
					name = wildcard
				}
				dst, s = append(append(append(dst, c), name...), c), s[end+2:]
				continue
			}
		}
		n, class := 0, uint8(0)
		for ; n < len(s) && classes[s[n]] != separates; n++ {
			class |= classes[s[n]]
		}
		if word := s[:n]; class == 0 && n <= 60 || word == "x509:" || word == "i/o" {
			dst = append(dst, word...)
		} else {
			dst = appendValue(dst, word)
		}
		s = s[n:]
	}
	return dst
}

var (
	namedKinds = []string{"hook ", "plugin ", "driver ", "Dimension "}
	codeKinds  = []string{"code: ", "Code: ", " code ", "status ", "status: ", "closed: "}
)

func follows(dst []byte, words []string) bool {
	for _, word := range words {
		if bytes.HasSuffix(dst, []byte(word)) {
			return true
		}
	}
	return false
}

func appendValue(dst []byte, word string) []byte {
	value := strings.TrimRight(word, ":.")
	if len(value) <= 3 && strings.Trim(value, "0123456789") == "" && follows(dst, codeKinds) {
		return append(dst, word...)
	}
	dst = append(dst, wildcard...)
	switch port := value[max(len(value)-5, 0):]; port {
	case ":4646", ":4647", ":4648", ":8200", ":8201", ":8300", ":8301", ":8302", ":8500", ":8501", ":8502", ":8503":
		dst = append(dst, port...)
	}
	if strings.HasSuffix(word, ":") {
		dst = append(dst, ':')
	}
	return dst
}
