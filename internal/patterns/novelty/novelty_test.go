package novelty_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
)

func templateOf(record string) (template string) {
	parse.NewParser(parse.Options{}).Each(parse.Block{Data: []byte(record)}, func(e *parse.Event) {
		template += string(novelty.AppendTemplate([]byte("kept "), e))[len("kept "):]
	})
	return template
}

func TestTemplates(t *testing.T) {
	check := func(record, want string) {
		t.Helper()
		if got := templateOf(record); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	check(`2031-05-06T10:00:00.000Z [WARN]  client: slow disk: path=/srv took=3s`, "client: slow disk")
	check(`[ERROR] client: sync failed: error="open /srv/a/b: task \"cart\" waited 30s"`, `client: sync failed: open <*>: task "<*>" waited <*>`)
	check(`{"@level":"error","@module":"client","@message":"sync failed","error":"read 10.4.0.7:51234: i/o timeout"}`, "client: sync failed: read <*>: i/o timeout")
	check(`[ERROR] client: dial tcp 10.4.0.7:8500: refused`, "client: dial tcp <*>:8500: refused")
	check(`[ERROR] client: bad response code: 404 after 404 tries`, "client: bad response code: 404 after <*> tries")
	check(`[ERROR] client: hook "network" failed, hook "csi-7f" too`, `client: hook "network" failed, hook "<*>" too`)
	check("[WARN]  agent: Error making API request.\n\nURL: GET https://vault.example:8200/v1/kv/a\nCode: 403. Errors:\n\n* permission denied",
		"agent: Error making API request. * permission denied")
	check(`{"response_code":503,"response_flags":"UF","response_code_details":"upstream_reset{10.4.0.7}","path":"/a"}`, "access log: 503 UF upstream_reset")
}

func TestALongTemplateKeepsItsReasonAndNoSecret(t *testing.T) {
	for padding := range 60 {
		got := templateOf(`[ERROR] client: sync failed: error="` + strings.Repeat("step failed: ", 30) + "password=opensesame and " +
			strings.Repeat("é", padding%30) + " " + strings.Repeat("so ", 10+padding) + `the door is jammed"`)
		if len(got) > 240 || !strings.HasPrefix(got, "client: sync failed") || !strings.HasSuffix(got, "the door is jammed") || strings.Contains(got, "opensesame") {
			t.Fatalf("%d bytes: %s", len(got), got)
		}
	}
}

func TestClusterTakesAWordForAValueAtThreeVariants(t *testing.T) {
	var samples []*novelty.Sample
	for _, template := range []string{"no route to cart", "no route to mail", "no route to shop", "disk is very slow", "disk is very full"} {
		samples = append(samples, &novelty.Sample{Template: template, Count: 2})
	}
	var got []string
	for _, s := range novelty.Cluster(samples) {
		got = append(got, fmt.Sprint(s.Count, " ", s.Template))
	}
	if want := []string{"6 no route to <*>", "2 disk is very slow", "2 disk is very full"}; !slices.Equal(got, want) || samples[0].Count != 2 {
		t.Errorf("got %q, want %q", got, want)
	}
	for template, want := range map[string]bool{"no route to bank": true, "no route to <*>": true, "no route to": false, "no route to a bank": false, "no way to bank": false} {
		if novelty.Fits("no route to <*>", template) != want {
			t.Errorf("Fits(%q) is not %v", template, want)
		}
	}
}

func TestRank(t *testing.T) {
	start := time.Date(2031, time.May, 6, 10, 0, 0, 0, time.UTC)
	incident := []patterns.Finding{{Rule: "jam", Severity: patterns.Critical, Status: patterns.Active, Allocs: []string{"a"}, FirstSeen: start.Add(time.Hour)}}
	kind := func(template, level string, count int64, after time.Duration, allocs ...string) patterns.Anomaly {
		return patterns.Anomaly{Template: template, Level: level, Count: count, FirstSeen: start.Add(after), Allocs: allocs}
	}
	inOrder := func(why string, want ...patterns.Anomaly) []patterns.Anomaly {
		t.Helper()
		got := slices.Clone(want)
		slices.Reverse(got)
		novelty.Rank(got, incident, start)
		if !slices.EqualFunc(got, want, func(a, b patterns.Anomaly) bool { return a.Template == b.Template }) {
			t.Errorf("%s: got %+v", why, got)
		}
		return got
	}
	inOrder("severe", kind("x", "error", 1, time.Second), kind("y", "warn", 1, 0), kind("z", "", 1, 0))
	inOrder("rare", kind("x", "warn", 2, time.Second), kind("y", "warn", 2000, 0))
	inOrder("new", kind("x", "warn", 1, 20*time.Minute), kind("y", "warn", 1, 0))
	inOrder("earlier", kind("x", "warn", 6, 0), kind("y", "warn", 1, time.Second))
	inOrder("near in time", kind("x", "warn", 1, 59*time.Minute), kind("y", "error", 1, 20*time.Minute))
	inOrder("aftermath", kind("tls: expired", "error", 5, time.Second), kind("rpc: EOF", "error", 1, 0))
	inOrder("echo", kind("rpc: no leader", "error", 1, 0), kind("disk: full", "error", 1, 2*time.Second), kind("client: no leader", "error", 1, time.Second))
	if got := inOrder("same allocation", kind("x", "warn", 1, time.Second, "a"), kind("y", "warn", 1, 0, "b")); got[0].Near != "jam" || got[1].Near != "" {
		t.Errorf("near: %+v", got)
	}
}

func TestASetIsBounded(t *testing.T) {
	fill := func(s *novelty.Set, level string) {
		for i := range novelty.MaxTemplates + 10 {
			s.Add(&novelty.Sample{Template: fmt.Sprint(i), Level: level, Count: 1, Last: int64(i)})
		}
	}
	var finite novelty.Set
	fill(&finite, "")
	if len(finite.Samples()) != novelty.MaxTemplates/2 {
		t.Errorf("lines with no level took %d places", len(finite.Samples()))
	}
	fill(&finite, "error")
	if len(finite.Samples()) != novelty.MaxTemplates || finite.Dropped != novelty.MaxTemplates+20 {
		t.Errorf("%d templates, %d dropped", len(finite.Samples()), finite.Dropped)
	}
	live := novelty.Set{Evict: true}
	fill(&live, "error")
	has := func(n int64) bool {
		return slices.ContainsFunc(live.Samples(), func(s *novelty.Sample) bool { return s.Last == n })
	}
	if has(0) || !has(novelty.MaxTemplates+9) || int(live.Dropped)+len(live.Samples()) != novelty.MaxTemplates+10 {
		t.Errorf("%d templates, %d dropped", len(live.Samples()), live.Dropped)
	}
}

func TestASetMergesAndSurvivesJSON(t *testing.T) {
	var set, restored novelty.Set
	for _, at := range []int64{7, 0, 3, 9} {
		sample := novelty.Sample{Template: "x", Allocs: []string{"a"}, Evidence: []patterns.Evidence{{Line: at}}}
		sample.Observe(at)
		set.Add(&sample)
	}
	want := []*novelty.Sample{{Template: "x", Count: 4, First: 3, Last: 9, Allocs: []string{"a"}, Evidence: []patterns.Evidence{{Line: 7}, {}, {Line: 3}}}}
	stored, err := json.Marshal(&set)
	if err == nil {
		err = json.Unmarshal(stored, &restored)
	}
	if err != nil || !reflect.DeepEqual(restored.Samples(), want) {
		t.Errorf("%v: %s", err, stored)
	}
}
