package reshape

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/allocwatch/allocwatch/internal/ingest/journal"
	"github.com/allocwatch/allocwatch/internal/jsonline"
)

func exportShape(in *input) shape {
	entries := journal.NewExportReader(in.Reader)
	return func(out *output) error {
		e, err := entries.Next()
		if len(e.Line) > 0 {
			out.add(e.Line, entries.Line())
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("the journal export is truncated in the entry at line %d; all before that was read", entries.Line())
		}
		return err
	}
}

// isVerboseHeader spots "Tue 2031-03-04 05:06:07.891901 UTC [s=…;t=…;x=…]".
func isVerboseHeader(line []byte) bool { return verboseTime(line) > 0 }

// verboseTime takes the microseconds from the cursor, as the time before it has only a zone's abbreviation.
func verboseTime(line []byte) uint64 {
	if len(line) < 64 || line[0] == ' ' || !bytes.Contains(line[:64], []byte(" [s=")) {
		return 0
	}
	_, rest, _ := bytes.Cut(line, []byte(";t="))
	hex, _, _ := bytes.Cut(rest, []byte(";"))
	micros, err := strconv.ParseUint(string(hex), 16, 63)
	if err != nil {
		return 0
	}
	return micros
}

// verbose reads journalctl -o verbose: a header, then "    KEY=value" with a value's further lines aligned under its first.
type verbose struct {
	entry      jsonline.Object
	key, value []byte
	number     int
}

func verboseShape(in *input) shape {
	var v verbose
	var line []byte
	return func(out *output) (err error) {
		line, err = in.appendLine(line[:0])
		v.take(out, bytes.TrimRight(line, "\r\n"), in.lines)
		if err != nil {
			v.endEntry(out)
		}
		return err
	}
}

func (v *verbose) take(out *output, line []byte, number int) {
	const fieldIndent = 4
	body := bytes.TrimLeft(line, " ")
	indent := len(line) - len(body)
	key, value, isField := bytes.Cut(body, []byte("="))
	switch {
	case len(line) == 0:
	case v.entry.Len() > 0 && indent == fieldIndent && isField:
		v.endField()
		v.key, v.value = append(v.key, key...), append(v.value, value...)
		if string(key) == "MESSAGE" {
			v.number = number
		}
	case len(v.key) > 0 && indent > fieldIndent:
		if len(v.value) < maxLine {
			v.value = append(append(v.value, '\n'), line[min(indent, fieldIndent+len(v.key)+1):]...)
		}
	default:
		v.endEntry(out)
		if micros := verboseTime(line); micros > 0 {
			v.entry.Add("__REALTIME_TIMESTAMP", strconv.FormatUint(micros, 10))
			v.number = number
		} else {
			out.add(line, number)
		}
	}
}

func (v *verbose) endField() {
	if len(v.key) > 0 && v.entry.Len() < 2*maxLine {
		v.entry.AddBytes(v.key, v.value)
	}
	v.key, v.value = v.key[:0], v.value[:0]
}

func (v *verbose) endEntry(out *output) {
	if v.endField(); v.entry.Len() > 0 {
		out.add(v.entry.Close(), v.number)
		v.entry.Reset()
	}
}
