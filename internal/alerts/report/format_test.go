package report

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestClean(t *testing.T) {
	check := func(in, want string) {
		t.Helper()
		if got := Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
	check("plain\ttext é 語 \ufffd\nmore", "plain\ttext é 語 \ufffd\nmore")
	check("\x1b[1;31mred\x1b[0m", "red")
	check("\x1b[2J\x1b]0;title\x07", `\x1b[2J\x1b]0;title\x07`)
	check("\x1b\x1b[0m[2J", `\x1b[2J`)
	check("a\r\nb\rc\x00\x7f", "a\nb"+`\x0dc\x00\x7f`)
	check("\u009b\u202e\u2066\u2028", `\u009b\u202e\u2066\u2028`)
	check("\xff\xc3(", `\xff\xc3(`)
}

func TestNoFormatPassesControlCharacters(t *testing.T) {
	for _, format := range Formats() {
		for _, text := range awkward {
			for _, verbose := range []bool{false, true} {
				got := render(t, format, reportOf(text), Options{Verbose: verbose})
				if at := strings.IndexFunc(got, isControl); at >= 0 || !utf8.ValidString(got) {
					t.Errorf("%s passes part of %q raw, at %d", format, text, at)
				}
			}
		}
	}
}

func TestLogCannotStartARow(t *testing.T) {
	for row := range strings.SplitSeq(render(t, "text", reportOf("x\nNo known failure found"), Options{}), "\n") {
		if strings.HasPrefix(row, "No known") {
			t.Errorf("a log's line passes for the report's own: %q", row)
		}
	}
}

func TestJSON(t *testing.T) {
	sparse := &Report{Findings: []patterns.Finding{{}}, Anomalies: []patterns.Anomaly{{}}}
	for _, r := range []*Report{{}, sparse} {
		got := render(t, "json", r, Options{})
		contains(t, got, `"schema": 1`, `"skipped": []`)
		if strings.Contains(got, "null") {
			t.Errorf("a null in %s", got)
		}
	}
	if sparse.Findings[0].Allocs != nil || sparse.Schema != 0 {
		t.Error("Write changed the report")
	}

	want := reportOf("<a> & \x1b\x7f\u009b\u202e")
	want.Schema = Schema
	text := render(t, "json", want, Options{})
	contains(t, text, `<a> & \u001b\u007f\u009b\u202e`)
	var got Report
	if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(&got, want) {
		t.Errorf("the report came back as %+v, %v", got, err)
	}
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]string{"a.HTML": "html", "x/a.md": "markdown", "a.json": "json", "a.txt": "text", "a.pdf": "", "html": ""} {
		if got, ok := FormatOf(name); got != want || ok != (want != "") {
			t.Errorf("FormatOf(%q) = %q, %v", name, got, ok)
		}
	}
}

func TestWriteErrors(t *testing.T) {
	if err := Write(io.Discard, "pdf", &Report{}, Options{}); err == nil || !strings.Contains(err.Error(), "text, json, markdown, html") {
		t.Errorf("an unknown format gave %v", err)
	}
	reader, writer := io.Pipe()
	reader.Close()
	for _, format := range Formats() {
		if err := Write(writer, format, &Report{}, Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s gave %v", format, err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	r := largeReport(10_000)
	for _, format := range Formats() {
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := Write(io.Discard, format, r, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
