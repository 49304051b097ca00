package bundle

import (
	"bytes"
	"io"
	"os"
	"slices"
)

const spoolMemory = 8 << 20

// A spool keeps copies of streams: the first in memory, the rest in one temporary file.
type spool struct {
	memory  []byte
	file    *os.File
	size    int64
	chunk   []byte
	pending []byte // read, but not written
}

func (s *spool) onDisk() bool { return s.file != nil }

// add copies a stream to its end. After an error, the stream is the copy, then unwritten, then what is left in r.
func (s *spool) add(r io.Reader) (*io.SectionReader, error) {
	start := s.size
	s.chunk, s.pending = slices.Grow(s.chunk[:0], headSize)[:headSize], nil
	for {
		n, end := r.Read(s.chunk)
		if err := s.write(s.chunk[:n]); err != nil {
			s.pending = s.chunk[:n]
			return io.NewSectionReader(s, start, s.size-start), err
		}
		if end != nil {
			return io.NewSectionReader(s, start, s.size-start), nil
		}
	}
}

func (s *spool) unwritten() io.Reader { return bytes.NewReader(s.pending) }

func (s *spool) write(p []byte) (err error) {
	if s.file == nil && len(s.memory)+len(p) > spoolMemory {
		if s.file, err = os.CreateTemp("", "allocwatch-"); err != nil {
			return err
		}
		// Where an open file can lose its name, not even a crash leaves it behind.
		_ = os.Remove(s.file.Name())
	}
	if s.file == nil {
		s.memory = append(s.memory, p...)
	} else if _, err := s.file.WriteAt(p, s.size-int64(len(s.memory))); err != nil {
		return err
	}
	s.size += int64(len(p))
	return nil
}

func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	held := int64(len(s.memory))
	if offset < held {
		n = copy(p, s.memory[offset:])
	}
	if n == len(p) {
		return n, nil
	}
	more, err := s.file.ReadAt(p[n:], offset+int64(n)-held)
	return n + more, err
}

func (s *spool) reset() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
	s.memory, s.file, s.size = s.memory[:0], nil, 0
}
