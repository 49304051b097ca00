package nomad

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/nomad/api"

	"github.com/allocwatch/allocwatch/internal/nomadtest"
)

// gather asks a recorded cluster. The override may answer a request in its place.
func gather(t *testing.T, rec *nomadtest.Recording, g Gatherer, subject string, override func(http.ResponseWriter, *http.Request) bool) *Evidence {
	t.Helper()
	address := nomadtest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if override == nil || !override(w, r) {
			rec.ServeHTTP(w, r)
		}
	}))
	var err error
	if g.Client, err = api.NewClient(&api.Config{Address: address, SecretID: rec.Token}); err != nil {
		t.Fatal(err)
	}
	defer g.Client.Close()
	e, err := g.Gather(t.Context(), subject)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func names(e *Evidence) (names []string) {
	for _, f := range e.Files {
		names = append(names, f.Origin.Name)
	}
	return names
}

func contents(e *Evidence, name string) string {
	for _, f := range e.Files {
		if strings.HasSuffix(f.Origin.Name, name) {
			return string(f.Data)
		}
	}
	return ""
}

func says(t *testing.T, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("no %q in %v", want, got)
		}
	}
}

// refuse answers the requests for a path with an error, as Nomad does.
func refuse(path, text string) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		hit := strings.HasPrefix(r.URL.Path, path)
		if hit {
			http.Error(w, text, http.StatusInternalServerError)
		}
		return hit
	}
}

func TestPagingChangesNothing(t *testing.T) {
	rec, pages := nomadtest.Load(t, "cluster"), 0
	paged := gather(t, rec, Gatherer{}, "", func(w http.ResponseWriter, r *http.Request) bool {
		query := r.URL.Query()
		if r.URL.Path != "/v1/allocations" {
			return false
		}
		at, _ := strconv.Atoi(query.Get("next_token"))
		query.Del("next_token")
		r.URL.RawQuery = query.Encode()
		whole := httptest.NewRecorder()
		rec.ServeHTTP(whole, r)
		var all []json.RawMessage
		if err := json.Unmarshal(whole.Body.Bytes(), &all); err != nil {
			t.Error(err)
		}
		for name, values := range whole.Header() {
			w.Header()[name] = values
		}
		if pages++; at+1 < len(all) {
			w.Header().Set("X-Nomad-NextToken", strconv.Itoa(at+1))
		}
		fmt.Fprintf(w, "[%s]", all[at])
		return true
	})
	if whole := gather(t, rec, Gatherer{}, "", nil); pages < 5 || !slices.Equal(paged.Summary, whole.Summary) || !slices.Equal(names(paged), names(whole)) {
		t.Errorf("%d pages give %q and %q, and one gives %q and %q", pages, paged.Summary, names(paged), whole.Summary, names(whole))
	}
}

func TestMaxAllocsKeepsTheWorst(t *testing.T) {
	e := gather(t, nomadtest.Load(t, "cluster"), Gatherer{MaxAllocs: 1}, "ledger", nil)
	says(t, e.Gaps, "1 of 2 were looked into")
	if got := fmt.Sprint(names(e)); !strings.Contains(got, "98d3059e") || strings.Contains(got, "16c38034") {
		t.Errorf("got %s", got)
	}
}

func TestAnAllocationThatWasReplacedLongAgoIsLeftOut(t *testing.T) {
	rec := nomadtest.Load(t, "cluster")
	rec.Now = rec.Now.Add(time.Hour)
	e := gather(t, rec, Gatherer{}, "ledger", nil)
	if !e.Time.Equal(rec.Now.Truncate(time.Second)) || len(e.Unwell) != 2 || !e.Unwell["ledger"] || !e.Unwell["98d3059e-97cb-41cb-9c81-000e68309f24"] {
		t.Errorf("at %v, these are unwell: %v", e.Time, e.Unwell)
	}
}

func TestALogThatCannotBeHadCostsOnlyItself(t *testing.T) {
	for text, want := range map[string]string{
		"rpc error: No path to node":                "the node does not answer the servers",
		`Unknown allocation "98d3059e"`:             "its node has garbage collected them",
		`log entry for task "app" and log type x`:   `Nomad does not keep the output of task "app"`,
		"something that nobody has thought of, yet": "nobody has thought of",
	} {
		e := gather(t, nomadtest.Load(t, "cluster"), Gatherer{}, "ledger", refuse("/v1/client/fs/logs/", text))
		says(t, e.Gaps, want)
		says(t, contents(e, "allocations.json"), "Exit Code: 3")
	}
}

func TestWithNoLeaderOneServerIsAsked(t *testing.T) {
	e := gather(t, nomadtest.Load(t, "cluster"), Gatherer{}, "indexer", func(w http.ResponseWriter, r *http.Request) bool {
		query := r.URL.Query()
		if !query.Has("stale") {
			return refuse("/", "No cluster leader")(w, r)
		}
		query.Del("stale")
		r.URL.RawQuery = query.Encode()
		return false
	})
	says(t, e.Gaps, "the servers have no leader")
	says(t, names(e), "leader.json", "evaluations.json")
}

func TestALogIsCutBetweenLines(t *testing.T) {
	e := gather(t, nomadtest.Load(t, "cluster"), Gatherer{LogBytes: 16}, "storefront", func(w http.ResponseWriter, r *http.Request) bool {
		hit := strings.HasPrefix(r.URL.Path, "/v1/client/fs/logs/")
		if hit {
			fmt.Fprint(w, "d=secret\nthe end\nand more than was asked for")
		}
		return hit
	})
	if got := contents(e, "app.stderr.0"); got != "the end" {
		t.Errorf("got %q", got)
	}
}

func TestNothingOfAJobOrANodeLeaks(t *testing.T) {
	for _, f := range gather(t, nomadtest.Load(t, "cluster"), Gatherer{}, "", nil).Files {
		for _, key := range []string{`"Config"`, `"Env"`, `"Meta"`, `"SecretID"`, `"SignedIdentities"`} {
			if strings.Contains(string(f.Data), key) {
				t.Errorf("%s has %s", f.Origin.Name, key)
			}
		}
	}
}

func TestCleanStrings(t *testing.T) {
	got := cleanStrings([]byte(`{"a":"x \"key\" <\n","Time":1772359200000123457,"b":"\u003c"}`), func(s string) string { return strings.ReplaceAll(s, `key"`, `\`) })
	if want := `{"a":"x \"\\ <\n","Time":1772359200000123457,"b":"\u003c"}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReadStatus(t *testing.T) {
	for text, want := range map[string]string{`{"format":2}`: "it has format 2", `{"format":1,`: "not as allocwatch collect wrote it"} {
		_, err := ReadStatus(strings.NewReader(text))
		says(t, err, want)
	}
}
