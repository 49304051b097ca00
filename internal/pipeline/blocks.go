package pipeline

import (
	"bytes"
	"errors"
	"io"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/parse"
)

const (
	// blockSize fits a core's cache, so that the scan finds what the read has just put there.
	blockSize = 256 << 10
	// MaxLine is the length at which a line is cut, by default.
	MaxLine = 1 << 20
	// maxPaste is the size up to which a log may have been copied from a terminal, with its lines wrapped.
	maxPaste = 64 << 10
)

// A cutter cuts one log into blocks of whole records.
type cutter struct {
	ingest.Input
	parser  *parse.Parser
	size    int
	maxLine int
	carry   []byte // what was read beyond the last block
	blocks  int
	clock   parse.Clock
	// cutLines counts the lines that were longer than maxLine.
	cutLines int
	err      error // io.EOF at a clean end
}

func (c *cutter) done() bool { return c.err != nil && len(c.carry) == 0 }

// next reads a block into the buffer, which it may grow.
func (c *cutter) next(buffer []byte) []byte {
	data := append(buffer[:0], c.carry...)
	whole := 0
	for want := len(data) + c.size; whole == 0; want = 2 * len(data) {
		if data = c.fillLines(data, want); c.err != nil {
			whole = len(data)
			break
		}
		if whole = c.parser.WholeRecords(data); whole == 0 && len(data) >= max(c.maxLine, MaxLine) {
			whole = bytes.LastIndexByte(data, '\n') + 1
		}
	}
	c.carry = append(c.carry[:0], data[whole:]...)
	if c.blocks++; c.blocks == 1 {
		c.clock = c.parser.Calibrate(data[:whole])
	}
	return data[:whole]
}

// numbered returns the last block as it is to be parsed, and the numbers of its lines if they stood elsewhere in the file.
func (c *cutter) numbered(block []byte) (text []byte, numbers []int64) {
	if reshaped, ok := c.Reader.(ingest.Renumbered); ok {
		numbers = reshaped.LineNumbers(bytes.Count(block, []byte("\n")))
	}
	if c.blocks == 1 && c.done() && numbers == nil && len(block) <= maxPaste && c.Origin.Stream == "" {
		if text, numbers := c.parser.Rejoin(block); text != nil {
			return text, numbers
		}
	}
	return block, numbers
}

// fillLines reads on to about the size, in steps so short that no line can pass the limit unseen.
func (c *cutter) fillLines(data []byte, size int) []byte {
	for open := 0; ; {
		open += bytes.LastIndexByte(data[open:], '\n') + 1
		switch {
		case len(data)-open > c.maxLine:
			data = c.dropRestOfLine(data, open+c.maxLine)
		case c.err != nil || len(data) >= size:
			return data
		default:
			data = c.fill(data, min(size, open+c.maxLine+1))
		}
	}
}

func (c *cutter) fill(data []byte, size int) []byte {
	if cap(data) < size {
		data = append(make([]byte, 0, size+size/4), data...)
	}
	for c.err == nil && len(data) < size {
		var n int
		n, c.err = c.Reader.Read(data[len(data):size])
		data = data[:len(data)+n]
	}
	return data
}

// dropRestOfLine ends the last line at the given length, and reads on to the start of the next.
func (c *cutter) dropRestOfLine(data []byte, length int) []byte {
	c.cutLines++
	for c.err == nil {
		data = c.fill(data[:length], length+min(c.size, c.maxLine))
		if n := bytes.IndexByte(data[length:], '\n'); n >= 0 {
			return append(data[:length], data[length+n:]...)
		}
	}
	return append(data[:length], '\n')
}

func (c *cutter) failure() error {
	if errors.Is(c.err, io.EOF) {
		return nil
	}
	return c.err
}
