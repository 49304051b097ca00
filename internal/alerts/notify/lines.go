package notify

import (
	"context"
	"io"

	"github.com/allocwatch/allocwatch/internal/alerts"
)

// maxLine is below the 16 KiB at which Docker splits a line, and the 48 KiB at which journald does.
// The second piece would lack the marker, and its evidence would be read as new trouble.
const maxLine = 16_000

// Lines writes each alert as one line of JSON.
type Lines struct{ Writer io.Writer }

// Send implements Sink.
func (l *Lines) Send(_ context.Context, a *alerts.Alert) error {
	line, err := encode(a, maxLine)
	if err != nil {
		return err
	}
	_, err = l.Writer.Write(line)
	return err
}
