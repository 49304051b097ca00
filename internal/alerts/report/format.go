package report

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// Options says how to lay a report out. JSON and HTML always hold everything, and ignore them.
type Options struct {
	// Width is the terminal's width in columns. Zero means 100.
	Width int
	// Color allows escape codes in text.
	Color bool
	// Verbose unfolds everything: symptoms, all allocations, and whole records.
	Verbose bool
}

// Formats lists the formats that Write knows.
func Formats() []string { return []string{"text", "json", "markdown", "html"} }

// FormatOf returns the format that a file's name asks for.
func FormatOf(fileName string) (string, bool) {
	switch strings.ToLower(filepath.Ext(fileName)) {
	case ".txt", ".text":
		return "text", true
	case ".json":
		return "json", true
	case ".md", ".markdown":
		return "markdown", true
	case ".html", ".htm":
		return "html", true
	}
	return "", false
}

// Write renders r in one of Formats. It does not change r.
func Write(w io.Writer, format string, r *Report, o Options) error {
	var (
		out bytes.Buffer
		err error
	)
	switch format {
	case "text":
		writeText(&out, r, o)
	case "json":
		err = writeJSON(&out, r)
	case "markdown":
		writeMarkdown(&out, r, o)
	case "html":
		err = writeHTML(&out, r, nil)
	default:
		return fmt.Errorf("unknown report format %q; use one of %s", format, strings.Join(Formats(), ", "))
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	if err != nil {
		return fmt.Errorf("write %s report: %w", format, err)
	}
	return nil
}
