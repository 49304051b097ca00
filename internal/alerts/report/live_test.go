package report

import (
	"net/http"
	"net/http/httptest"
	"reflect"
	"testing"
)

func TestHandler(t *testing.T) {
	snapshot := func() Live { return Live{Report: *reportOf("a\x1b"), Sources: []SourceState{{Name: "b\x1b"}}} }
	live := snapshot()
	handler := Handler(func() Live { return live })
	get := func(method, target, etag string, status int, wants ...string) http.Header {
		t.Helper()
		reply, req := httptest.NewRecorder(), httptest.NewRequest(method, target, nil)
		req.Header.Set("If-None-Match", etag)
		handler.ServeHTTP(reply, req)
		if reply.Code != status {
			t.Errorf("%s %s gave %d, want %d", method, target, reply.Code, status)
		}
		contains(t, reply.Body.String(), wants...)
		return reply.Header()
	}
	header := get("GET", "/", "", 200, "<!doctype html>")
	contains(t, header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'sha256-", "frame-ancestors 'none'")
	get("GET", "/", header.Get("ETag"), 304)
	get("GET", "/?format=json", "", 200, `"schema": 1`)
	get("GET", "/?format=markdown", "", 200, "# allocwatch")
	get("GET", "/?format=data", "", 200, `"name":"b\\x1b"`)
	get("GET", "/?format=pdf", "", 400, "use text, json")
	get("GET", "/other", "", 404)
	get("POST", "/", "", 405)
	if !reflect.DeepEqual(live, snapshot()) {
		t.Error("the handler changed the daemon's data")
	}
}
