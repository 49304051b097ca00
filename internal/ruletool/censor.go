package ruletool

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/redact"
)

// A censor redacts the parts of one record. A part has lost the key that marks it as a secret, so the whole must tell.
type censor struct {
	off bool
	// fields are the record's, redacted, as key="value".
	fields []string
	// whole is all of the record's text, and left is what redaction leaves of it.
	whole, left string
}

func newCensor(e *parse.Event, off bool) censor {
	c := censor{off: off, whole: e.Raw + "\n" + e.Text}
	c.left = c.text(e.Raw) + "\n" + c.text(cmp.Or(e.Type, e.Logger)+": "+e.Message)
	for _, f := range e.Fields {
		value := c.partOf(e.Raw, f.Value)
		pair := c.text(f.Key + "=" + strconv.Quote(value))
		c.fields = append(c.fields, pair)
		if unquoted, err := strconv.Unquote(strings.TrimPrefix(pair, f.Key+"=")); err == nil {
			c.left += "\n" + unquoted
		}
	}
	return c
}

func (c censor) text(s string) string {
	if c.off {
		return s
	}
	return redact.Text(s)
}

// part redacts a piece of the record.
func (c censor) part(s string) string { return c.partOf(c.whole, s) }

func (c censor) partOf(whole, s string) string {
	if c.off {
		return s
	}
	// One part can hold several values, of which only some still show that they are secrets.
	lines := strings.Split(redact.Text(s), "\n")
	for i, line := range lines {
		for piece := range strings.SplitSeq(line, redact.Marker) {
			if strings.Contains(whole, piece) && !strings.Contains(c.left, piece) {
				lines[i] = redact.Marker
			}
		}
	}
	return strings.Join(lines, "\n")
}
