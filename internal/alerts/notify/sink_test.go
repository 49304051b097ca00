package notify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/allocwatch/allocwatch/internal/alerts"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

func httpSinks(e Endpoint) map[string]Sink {
	return map[string]Sink{
		"webhook": &Webhook{Endpoint: e}, "alertmanager": &Alertmanager{Endpoint: e}, "slack": &Slack{Endpoint: e},
		"pagerduty": &PagerDuty{Endpoint: e, RoutingKey: "hunter2-routing"},
	}
}

// posted returns the body that the named sink sends for the alert.
func posted(t *testing.T, name string, a alerts.Alert) []byte {
	t.Helper()
	bodies := make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
	}))
	defer server.Close()
	if err := httpSinks(Endpoint{URL: server.URL})[name].Send(t.Context(), &a); err != nil {
		t.Fatal(err)
	}
	return <-bodies
}

func decode[T any](t *testing.T, body []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(body, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func huge() alerts.Alert {
	a := firing("a")
	long := strings.Repeat("é<!channel>```\x1b[2J", 2000)
	a.Title, a.Cause, a.Key, a.URL = long, long, long, "http://node.example/#"+strings.Repeat("k", 30000)
	for i := range 40 {
		a.Evidence = append(a.Evidence, patterns.Evidence{Text: long})
		a.Allocs = append(a.Allocs, fmt.Sprint("alloc-", i))
	}
	a.Symptoms = []patterns.Finding{a.Finding, a.Finding}
	return a
}

func TestNoSinkPutsASecretInItsError(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		body, _ := io.ReadAll(r.Body)
		fmt.Fprint(w, r.URL, r.Header["X-Key"], string(body[:40]))
	}))
	defer echo.Close()
	hangUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangUp.Close()
	for _, base := range []string{echo.URL, hangUp.URL, "http://bad host"} {
		address := strings.Replace(base, "//", "//bot:hunter2-password@", 1) + "/hunter2-path?key=hunter2-query"
		for name, sink := range httpSinks(Endpoint{URL: address, Header: http.Header{"X-Key": {"hunter2-header"}}}) {
			if err := sink.Send(t.Context(), new(firing("a"))); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestWhichAnswersAreRetried(t *testing.T) {
	for status, permanent := range map[int]bool{302: false, 400: true, 401: false, 404: false, 413: true, 429: false, 503: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "7")
			w.Header().Set("Location", "/login")
			w.WriteHeader(status)
		}))
		err := (&Webhook{Endpoint{URL: server.URL}}).Send(t.Context(), new(firing("a")))
		if f, ok := errors.AsType[*Failure](err); !ok || f.Permanent != permanent || f.RetryAfter != 7*time.Second {
			t.Errorf("%d: %#v", status, err)
		}
		server.Close()
	}
}

func TestTheWebhookPostsWhatLinesWrites(t *testing.T) {
	var line bytes.Buffer
	a := firing("a")
	if err := (&Lines{&line}).Send(t.Context(), &a); err != nil || !bytes.Equal(line.Bytes(), posted(t, "webhook", a)) {
		t.Fatal(err, line.String())
	}
	if got := decode[map[string]any](t, line.Bytes()); got["id"] != "a" || got["state"] != "firing" || got["rule"] != "disk-full" || got[parse.Marker] != true {
		t.Errorf("got %v", got)
	}
}

func TestAHugeAlertFitsOneLine(t *testing.T) {
	var line bytes.Buffer
	if err := (&Lines{&line}).Send(t.Context(), new(huge())); err != nil {
		t.Fatal(err)
	}
	got := decode[alerts.Alert](t, line.Bytes())
	if line.Len() > maxLine || strings.Count(line.String(), "\n") != 1 || got.Count != 3 || len(got.Evidence) == 0 {
		t.Errorf("%d bytes: %.200s", line.Len(), line.String())
	}
}

func TestSlackGetsTextWithinItsLimits(t *testing.T) {
	message := decode[struct{ Blocks []slackBlock }](t, posted(t, "slack", huge()))
	if len(message.Blocks) < 5 {
		t.Fatalf("%d blocks", len(message.Blocks))
	}
	for _, b := range message.Blocks {
		text, limit := b.Text.Text, map[string]int{"header": slackHeader, "section": slackSection}[b.Type]
		if utf8.RuneCountInString(text) > limit || strings.ContainsAny(text, "<>\x1b") || b.Text.Type == "mrkdwn" && strings.Count(text, "`") != 6 {
			t.Errorf("%s: %.200q", b.Type, text)
		}
	}
}

func TestPagerDutyTriggersAndResolvesUnderOneKey(t *testing.T) {
	body := posted(t, "pagerduty", huge())
	trigger := decode[pagerDutyEvent](t, body)
	if p := trigger.Payload; trigger.Action != "trigger" || trigger.DedupKey != "a" || len(body) > 512<<10 ||
		len(p.Summary) > pagerDutySummary || p.Source != "worker-2" || p.Severity != "warning" {
		t.Errorf("got %.300s", body)
	}
	if end := decode[pagerDutyEvent](t, posted(t, "pagerduty", resolved(firing("a")))); end.Action != "resolve" ||
		end.DedupKey != "a" || end.RoutingKey != trigger.RoutingKey {
		t.Errorf("got %+v", end)
	}
}

func TestEveryHTTPSinkLinksToThePage(t *testing.T) {
	a := firing("a")
	a.URL = "http://node.example:9646/#disk-full"
	for name := range httpSinks(Endpoint{}) {
		if body := posted(t, name, a); !bytes.Contains(body, []byte(a.URL)) {
			t.Errorf("%s: %s", name, body)
		}
	}
}
