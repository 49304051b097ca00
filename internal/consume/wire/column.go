package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"

	"github.com/allocwatch/allocwatch/internal/scan"
)

const idLength, packedID = 36, -1

// A column is one field of many signals, as varints and strings. Like values side by side compress best.
type column struct {
	data []byte
	// broken is set by reading past the end, which gives zeros.
	broken bool
}

func (c *column) putNumber(n int64) { c.data = binary.AppendVarint(c.data, n) }

func (c *column) putBytes(data []byte) {
	c.putNumber(int64(len(data)))
	c.data = append(c.data, data...)
}

func (c *column) number() int64 {
	n, size := binary.Varint(c.data)
	if size <= 0 {
		c.broken = true
		return 0
	}
	c.data = c.data[size:]
	return n
}

func (c *column) take(n int64) []byte {
	if n < 0 || n > int64(len(c.data)) {
		c.broken = true
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *column) bytes() []byte { return c.take(c.number()) }

// putWord packs an ID, which is random and so most of what is left after compression, behind a length that no other word has.
func (c *column) putWord(word []byte) {
	if len(word) != idLength || !scan.IsID(string(word)) {
		c.putBytes(word)
		return
	}
	c.putNumber(packedID)
	c.data, _ = hex.AppendDecode(c.data, bytes.ReplaceAll(word, []byte("-"), nil))
}

func (c *column) word() string {
	n := c.number()
	if n != packedID {
		return string(c.take(n))
	}
	id := hex.EncodeToString(c.take(16))
	if c.broken {
		return ""
	}
	return id[:8] + "-" + id[8:12] + "-" + id[12:16] + "-" + id[16:20] + "-" + id[20:]
}

// A dictionary is a column of strings that holds each once. A reference is 0 for the next new string, or else its number from 1.
type dictionary struct {
	references, words column
	numbers           map[string]int64 // while writing
	known             []string         // while reading
}

func (d *dictionary) put(s []byte) {
	n := d.numbers[string(s)]
	if d.references.putNumber(n); n == 0 {
		if d.numbers == nil {
			d.numbers = map[string]int64{}
		}
		d.numbers[string(s)] = int64(len(d.numbers) + 1)
		d.words.putWord(s)
	}
}

func (d *dictionary) next() string {
	n := d.references.number()
	if n == 0 {
		d.known = append(d.known, d.words.word())
		n = int64(len(d.known))
	}
	if n < 0 || n > int64(len(d.known)) {
		d.references.broken = true
		return ""
	}
	return d.known[n-1]
}
