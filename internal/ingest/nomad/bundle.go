package nomad

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// StatusFile is the name of the file in a bundle that holds its Status.
const StatusFile = "allocwatch-status.json"

const bundleFormat = 1

// statusFile has the key that keeps it from being read as a log: its gaps quote errors that were our own.
type statusFile struct {
	Self   bool `json:"allocwatch_self"`
	Format int  `json:"format"`
	Status
}

// WriteBundle writes the evidence as a gzipped tar archive of one folder. All text passes through clean.
func (e *Evidence) WriteBundle(w io.Writer, folder string, clean func(string) string) error {
	status, err := json.Marshal(statusFile{true, bundleFormat, e.Status})
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	add := func(name string, data []byte) error {
		if strings.HasSuffix(name, ".json") {
			data = cleanStrings(data, clean)
		} else {
			data = []byte(clean(string(data)))
		}
		if err := archive.WriteHeader(&tar.Header{Name: folder + "/" + name, Mode: 0o600, Size: int64(len(data)), ModTime: e.Time}); err != nil {
			return err
		}
		_, err := archive.Write(data)
		return err
	}
	if err := add(StatusFile, append(status, '\n')); err != nil {
		return err
	}
	for _, file := range e.Files {
		if err := add(file.Origin.Name, file.Data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// cleanStrings cleans each string by itself, so that the JSON stays valid whatever is cut from it.
func cleanStrings(data []byte, clean func(string) string) []byte {
	return jsonString.ReplaceAllFunc(data, func(quoted []byte) []byte {
		var s string
		if json.Unmarshal(quoted, &s) != nil {
			return []byte(`""`)
		}
		cleaned := clean(s)
		if cleaned == s {
			return quoted
		}
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(cleaned) // a string always encodes
		return bytes.TrimSpace(out.Bytes())
	})
}

// ReadStatus reads a bundle's StatusFile.
func ReadStatus(r io.Reader) (Status, error) {
	const maxSize = 16 << 20
	var file statusFile
	if err := json.NewDecoder(io.LimitReader(r, maxSize)).Decode(&file); err != nil {
		return Status{}, fmt.Errorf("not as allocwatch collect wrote it: %w", err)
	}
	if file.Format != bundleFormat {
		return Status{}, fmt.Errorf("it has format %d, and this allocwatch reads format %d", file.Format, bundleFormat)
	}
	return file.Status, nil
}
