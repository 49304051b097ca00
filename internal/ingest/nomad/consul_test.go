package nomad

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/nomadtest"
)

// gatherWithConsul asks the recording of Nomad 1.6 about a job whose Consul check gets a 404.
func gatherWithConsul(t *testing.T, consul http.HandlerFunc) *Evidence {
	t.Helper()
	env := map[string]string{"CONSUL_HTTP_ADDR": nomadtest.Serve(t, consul), "CONSUL_HTTP_TOKEN": "consul-reader"}
	return gather(t, nomadtest.Load(t, "older"), Gatherer{Consul: ConsulFromEnv(func(name string) string { return env[name] })}, "search-ui", nil)
}

func TestTheOutputOfConsulsCheck(t *testing.T) {
	consul := nomadtest.Load(t, "consul")
	e := gatherWithConsul(t, func(w http.ResponseWriter, r *http.Request) {
		says(t, r.Header.Get("X-Consul-Token"), "consul-reader")
		consul.ServeHTTP(w, r)
	})
	if checks := contents(e, "checks.json"); !strings.Contains(checks, "404 Not Found") || strings.Contains(checks, "doorway") || len(e.Gaps) > 0 {
		t.Errorf("the checks are %s, and the gaps %v", checks, e.Gaps)
	}

	// The agent of another node does not have it.
	e = gatherWithConsul(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/agent/checks" {
			fmt.Fprint(w, "{}")
		} else {
			consul.ServeHTTP(w, r)
		}
	})
	says(t, contents(e, "checks.json"), `"Status":"critical"`)
	says(t, e.Gaps, "set CONSUL_HTTP_ADDR to that node's agent")
}

func TestConsulKeepsItsChecks(t *testing.T) {
	says(t, gatherWithConsul(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") }).Summary, "Consul shows no check of allocation")
	for want, consul := range map[string]http.HandlerFunc{
		"set CONSUL_HTTP_TOKEN": func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "ACL not found", http.StatusForbidden) },
		"no list of checks":     func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		"the answer was 302":    func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
		"its ACLs hid some": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Consul-Results-Filtered-By-ACLs", "true")
			fmt.Fprint(w, "[]")
		},
	} {
		says(t, gatherWithConsul(t, consul).Gaps, want)
	}
}

func TestEnvoyBootstrapLog(t *testing.T) {
	const reason = "Unexpected response code: 403\n"
	e := gather(t, nomadtest.Load(t, "older"), Gatherer{}, "doorway", func(w http.ResponseWriter, r *http.Request) bool {
		switch {
		case r.URL.Query().Get("path") != "alloc/logs/envoy_bootstrap.stderr.0":
			return false
		case strings.Contains(r.URL.Path, "/stat/"):
			fmt.Fprintf(w, `{"Size":%d}`, len(reason))
		default:
			fmt.Fprint(w, reason)
		}
		return true
	})
	says(t, contents(e, "/alloc/logs/envoy_bootstrap.stderr.0"), reason)
}
