package baseline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"sync"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	headSize      = 64 << 10
	maxReportSize = 128 << 20
)

var (
	// objectStart allows a few lines above the JSON, such as a fence or a title.
	objectStart = pattern(`^(?:[^{\n]*\n){0,3}?\s*\{`)
	// A long list can push the other keys out of the head, if a tool has put them in another order.
	listFirst = pattern(`^[\s\x{a0}]*"(activity|anomalies|findings)"[\s\x{a0}]*:[\s\x{a0}]*\[`)
	reportKey = pattern(`"(stats|findings|anomalies)"[\s\x{a0}]*:`)
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// reportAt returns where a report starts in the head of a file, or -1.
func reportAt(head []byte) int {
	start := len(objectStart().Find(head))
	if body := head[start:]; start == 0 || !listFirst().Match(body) && (!bytes.Contains(body, []byte(`"schema"`)) || !reportKey().Match(body)) {
		return -1
	}
	return start - 1
}

// ReadReport decodes the input if it is a JSON report. Otherwise it returns nil, and leaves the input to be read from its start.
func ReadReport(in *ingest.Input) (*report.Report, error) {
	buffered := bufio.NewReaderSize(in.Reader, headSize)
	in.Reader = buffered
	head, _ := buffered.Peek(headSize) // an error comes again with the next read
	start := reportAt(head)
	if start < 0 {
		return nil, nil
	}
	text, err := io.ReadAll(io.LimitReader(buffered, maxReportSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxReportSize {
		return nil, fmt.Errorf("the report is over the limit of %d MiB", maxReportSize>>20)
	}
	// A web page turns indentation into no-break spaces.
	text = bytes.ReplaceAll(text[start:], []byte("\u00a0"), []byte(" "))
	var r report.Report
	if err := json.NewDecoder(bytes.NewReader(text)).Decode(&r); err != nil {
		return nil, fmt.Errorf("it starts as a JSON report, but is cut short or damaged: %w", err)
	}
	if r.Schema != report.Schema {
		return nil, fmt.Errorf("the report has schema %d, and this release reads schema %d", r.Schema, report.Schema)
	}
	return &r, nil
}
