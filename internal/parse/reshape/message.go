package reshape

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// Message appends the lines of one message from a queue, each with its newline. The message may be text, an envelope,
// OTLP in either encoding, or any JSON or journal export that Lines reads. After an error, dst has what could be read.
func Message(dst, msg []byte) ([]byte, error) {
	if len(msg) == 0 {
		return dst, nil
	}
	var open func(*input) shape
	switch msg[0] {
	case resourceLogsTag: // also a newline
		if IsBinary(msg) || bytes.ContainsFunc(msg[:min(len(msg), 64)], isControl) {
			return appendOTLPProto(dst, msg)
		}
	case '"':
		// The collector's raw encoding writes a line as a JSON string.
		var text string
		if json.Unmarshal(msg, &text) == nil {
			msg = []byte(text)
		}
	case '_':
		if bytes.HasPrefix(msg, []byte("__CURSOR=")) || bytes.HasPrefix(msg, []byte("__REALTIME_TIMESTAMP=")) {
			open = exportShape
		}
	}
	if open == nil && jsonFormat(bytes.TrimLeft(msg, space), false) != "" {
		open = jsonShape
	}
	if open == nil {
		if dst = append(dst, msg...); !bytes.HasSuffix(msg, []byte("\n")) {
			dst = append(dst, '\n')
		}
		return dst, nil
	}
	out, step := output{lines: dst}, open(&input{Reader: bufio.NewReader(bytes.NewReader(msg))})
	for {
		if err := step(&out); err == io.EOF { //nolint:errorlint // Only the bare value is a clean end.
			return out.lines, out.broken
		} else if err != nil {
			return out.lines, err
		}
	}
}

func isControl(r rune) bool { return r < ' ' && r != '\n' && r != '\r' && r != '\t' && r != '\x1b' }
