package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// Live is what a running daemon knows at one moment.
type Live struct {
	Report  Report
	Sources []SourceState
	Sinks   []SinkState
}

// SourceState is the health of one source of logs.
type SourceState struct {
	Name string `json:"name"`
	// State is a word or two, such as "reading" or "retrying". The page shows a source with a LastError as troubled.
	State string `json:"state"`
	// Lag is how far reading is behind the log's end.
	Lag       time.Duration `json:"lag"`
	LastError string        `json:"last_error,omitempty"`
}

// SinkState is the health of one receiver of alerts.
type SinkState struct {
	Name  string `json:"name"`
	State string `json:"state"`
	// Queue is the number of alerts that wait for delivery.
	Queue     int    `json:"queue"`
	LastError string `json:"last_error,omitempty"`
}

type liveStates struct {
	Sources []SourceState `json:"sources"`
	Sinks   []SinkState   `json:"sinks"`
}

// Handler serves the daemon's page at "/", and 404 elsewhere. "/#" and a finding's Key links to that finding.
// The page refreshes itself from "/?format=data"; "/?format=" and one of Formats gives the report alone.
//
// view is called once for each request, from many goroutines. What it returns must be redacted, and must not change afterwards.
func Handler(view func() Live) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path != "/" && req.URL.Path != "" {
			http.NotFound(w, req)
			return
		}
		if req.Method != http.MethodGet && req.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "the page can only be read", http.StatusMethodNotAllowed)
			return
		}
		format := req.URL.Query().Get("format")
		mediaType, known := mediaTypes[format]
		if !known {
			http.Error(w, "unknown format; use text, json, markdown or html", http.StatusBadRequest)
			return
		}

		live := view()
		states := &liveStates{list(live.Sources), list(live.Sinks)}
		var body bytes.Buffer
		var err error
		switch format {
		case "":
			err = writeHTML(&body, &live.Report, states)
		case "data":
			err = json.NewEncoder(&body).Encode(newPageData(&live.Report, states))
		default:
			err = Write(&body, format, &live.Report, Options{})
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}

		header := w.Header()
		header.Set("Content-Type", mediaType)
		header.Set("Content-Security-Policy", policy(true)+"; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "private, no-cache")
		header.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(body.Bytes())))
		http.ServeContent(w, req, "", time.Time{}, bytes.NewReader(body.Bytes()))
	})
}

var mediaTypes = map[string]string{
	"":         "text/html; charset=utf-8",
	"html":     "text/html; charset=utf-8",
	"data":     "application/json",
	"json":     "application/json",
	"text":     "text/plain; charset=utf-8",
	"markdown": "text/markdown; charset=utf-8",
}
