package daemon

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/config"
)

type program struct {
	cores []*Core
	err   error
}

func (p program) Cores() []*Core { return p.cores }
func (p program) Ready() error   { return p.err }
func (p program) Sources() []report.SourceState {
	return []report.SourceState{{Name: "files", State: "catching up", Lag: 3 * time.Second}}
}

func serve(t *testing.T, s *Settings, p program) *Server {
	server, err := Listen(t.Context(), s, zerolog.Nop())
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		server.Serve(ctx, p, NewMetrics("test"))
	}()
	t.Cleanup(func() { stop(); <-done })
	return server
}

func fetch(t *testing.T, client *http.Client, url string, change func(*http.Request)) (status int, body string) {
	t.Helper()
	req, err := http.NewRequest(http.MethodGet, url, nil)
	must(t, err)
	if req.Close = true; change != nil {
		change(req)
	}
	resp, err := client.Do(req)
	must(t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	must(t, err)
	return resp.StatusCode, string(data)
}

func TestWhoMayRead(t *testing.T) {
	server := serve(t, settings(t, nil), program{err: errors.New("cannot read a.log")})
	check := func(path string, change func(*http.Request), wantStatus int, want string) {
		t.Helper()
		if status, body := fetch(t, http.DefaultClient, server.URL()+path, change); status != wantStatus || !strings.Contains(body, want) {
			t.Errorf("%d %.200s", status, body)
		}
	}
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	bearer := func(token string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+token) }
	}
	check("/", host("localhost:1"), 200, "<html")
	check("/", host("[::1]:1"), 200, "<html")
	check("/", host("other.example"), 403, "http.external_url")
	check("/nothing", nil, 404, "")
	check("/readyz", nil, 503, "a.log")

	must(t, server.Reload(settings(t, func(c *config.Config) { c.HTTP.ExternalURL = "https://other.example/watch" })))
	check("/", host("other.example"), 200, "<html")

	must(t, server.Reload(settings(t, func(c *config.Config) { c.HTTP.Token.Value = "open-sesame" })))
	for _, path := range []string{"/", "/?format=data", "/api/v1/findings", "/metrics"} {
		check(path, nil, 401, "http.token")
		check(path, bearer("open"), 401, "http.token")
		check(path, bearer("open-sesame"), 200, "")
		check(path, func(r *http.Request) { r.SetBasicAuth("anyone", "open-sesame") }, 200, "")
	}
	check("/healthz", nil, 200, "ok")
	check("/readyz", nil, 503, "not ready")
	check("/readyz", bearer("open-sesame"), 503, "a.log")

	if err := server.Reload(settings(t, func(c *config.Config) { c.HTTP.Listen = "off" })); err == nil {
		t.Error("a reload took a new address")
	}
	check("/", nil, 401, "")
}

func TestHTTPS(t *testing.T) {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	file := filepath.Join(t.TempDir(), "both.pem")
	must(t, os.WriteFile(file, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	server := serve(t, settings(t, func(c *config.Config) { c.HTTP.CertFile, c.HTTP.KeyFile = file, file }), program{})
	if status, _ := fetch(t, lender.Client(), server.URL()+"/readyz", nil); status != 200 || !strings.HasPrefix(server.URL(), "https://") {
		t.Errorf("%s: %d", server.URL(), status)
	}
}

func TestSeveralCoresShowAsOne(t *testing.T) {
	s := settings(t, nil)
	a, b := newBench(t, s, nil), newBench(t, s, nil)
	a.log(0, "drill does not turn")
	b.log(0, "drill has failed: drill=one alloc_id=4be1c7a0-93d5-4f28-b6e4-0a7c2d95f318")
	a.step(time.Minute)
	b.step(time.Minute)
	url := serve(t, s, program{cores: []*Core{a.Core, b.Core}}).URL()

	var r report.Report
	_, body := fetch(t, http.DefaultClient, url+"/api/v1/findings", nil)
	must(t, json.Unmarshal([]byte(body), &r))
	if len(r.Findings) != 2 || r.Findings[0].Rule != "drill-fault" || r.Stats.Lines != 2 || len(r.Activity) != 1 || r.Activity[0].Errors != 2 {
		t.Errorf("report %s", body)
	}
	_, body = fetch(t, http.DefaultClient, url+"/metrics", nil)
	for _, want := range []string{
		`allocwatch_findings{rule="drill-fault",severity="critical",status="active"} 1`, `allocwatch_source_lag_seconds{source="files"} 3`,
		`allocwatch_sink_queue{sink="stdout"} 1`, "allocwatch_ready 1",
	} {
		if !strings.Contains(body, want+"\n") || strings.Contains(body, "4be1c7a0") {
			t.Errorf("the metrics lack %s, or name an allocation", want)
		}
	}
}
