package kafka

import "encoding/binary"

// A cursor reads Kafka's wire types. Past the end it gives zeros, and sets short.
type cursor struct {
	data  []byte
	short bool
}

// take returns nil for a negative length, which is Kafka's null.
func (c *cursor) take(n int) []byte {
	if n < 0 {
		return nil
	}
	if n > len(c.data) {
		c.data, c.short = nil, true
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) fixed(size int) (n uint64) {
	for _, b := range c.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (c *cursor) int16() int16 { return int16(c.fixed(2)) }
func (c *cursor) int32() int32 { return int32(c.fixed(4)) }
func (c *cursor) int64() int64 { return int64(c.fixed(8)) }

func (c *cursor) varint() int64 {
	n, size := binary.Varint(c.data)
	if size <= 0 {
		c.data, c.short = nil, true
		return 0
	}
	c.data = c.data[size:]
	return n
}

func (c *cursor) bytes() []byte { return c.take(int(c.varint())) }
