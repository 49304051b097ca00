package consume

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/parse/reshape"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// binaryHead is how much of a message shows whether it is text.
const binaryHead = 32

var (
	errBinary    = errors.New("it is neither text, JSON nor OTLP protobuf")
	errTruncated = errors.New("its JSON is cut short")
)

// appendLines appends the lines of a message, each with its newline. After an error dst has what could be read all the same.
func appendLines(dst, value []byte) ([]byte, error) {
	if len(value) == 0 {
		return dst, nil
	}
	if value[0] != '\n' && isBinary(value) { // OTLP starts with that byte
		return dst, errBinary
	}
	dst, err := reshape.Message(dst, value)
	if err == nil && bytes.HasPrefix(value, []byte(`{"`)) && value[len(value)-1] != '}' && !endsObject(value) {
		err = errTruncated
	}
	return dst, err
}

// isBinary spots Avro, MessagePack and compressed values, and lets Latin-1, colours and the NUL bytes after a crash pass.
func isBinary(value []byte) bool {
	for len(value) > 0 && value[0] == 0 {
		value = value[1:]
	}
	head, controls := value[:min(len(value), binaryHead)], 0
	for _, b := range head {
		if b < ' ' && b != '\t' && b != '\n' && b != '\r' && b != 0x1b && b != 0x1e {
			controls++
		}
	}
	return controls > 1 || len(head) > 0 && (!utf8.RuneStart(head[0]) || controls == 1 && !utf8.Valid(value))
}

// endsObject reports whether the first line closes a brace, so that text may follow the JSON.
func endsObject(value []byte) bool {
	line, _, several := bytes.Cut(bytes.TrimSpace(value), []byte("\n"))
	return several || bytes.Count(line, []byte("}")) >= bytes.Count(line, []byte("{"))
}

// cutLongLines shortens the lines from start on to pipeline.MaxLine, and says how many there were.
func cutLongLines(data []byte, start int) (_ []byte, cut int64) {
	if len(data)-start <= pipeline.MaxLine {
		return data, 0
	}
	kept := data[:start]
	for line := range bytes.Lines(data[start:]) {
		if len(line) > pipeline.MaxLine+1 {
			kept, cut = append(append(kept, line[:pipeline.MaxLine]...), '\n'), cut+1
		} else {
			kept = append(kept, line...)
		}
	}
	return kept, cut
}
