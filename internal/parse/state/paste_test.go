package state

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// changes returns the lines that are not the input's own, each after the number of the line that it stands for.
func changes(t *testing.T, text string) (changed []string) {
	t.Helper()
	in, ok := NewTranslator().Lines(ingest.Input{Reader: iotest.OneByteReader(strings.NewReader(text))})
	out, err := io.ReadAll(in.Reader)
	if !ok || err != nil {
		t.Fatalf("ok = %v, err = %v", ok, err)
	}
	lines, was := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"), strings.Split(strings.ReplaceAll(text, noBreakSpace, " "), "\n")
	numbers := in.Reader.(*pasteReader).LineNumbers(len(lines) + 1)
	if len(numbers) != len(lines) {
		t.Fatalf("%d lines have %d numbers", len(lines), len(numbers))
	}
	for i, line := range lines {
		if line != was[numbers[i]-1] && line != "" {
			changed = append(changed, fmt.Sprint(numbers[i], " ", line))
		}
	}
	return changed
}

func pasted(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTables(t *testing.T) {
	for name, want := range map[string][]string{
		"alloc-check": {`23 [WARN]  state.check: Check is now critical: alloc_id=35dba522-3a74-778a-e679-14a7c3148d8a provider=nomad check="service: \"search-ui\" check" service=search-ui`},
		"alloc-checks": {`12 2026-12-25T08:43:22Z [WARN]  state.check: Check is now critical: job_id=search-ui provider=nomad check="service: \"search-ui\" check" ` +
			`service=search-ui status_code=404 output=<HTML><HEAD><TITLE>404`},
		"job": {
			"28 [INFO]  state.alloc: allocation: alloc_id=98d3059e namespace=shop job_id=ledger group=ledger node_id=a06ebdc0 client_status=failed",
			"29 [INFO]  state.alloc: allocation: alloc_id=16c38034 namespace=shop job_id=ledger",
		},
		"deployments": {
			"3 [ERROR] state.deployment: Failed due to progress deadline: job_id=search-ui deployment_id=7fddda98 status=failed",
			"5 [ERROR] state.deployment: Failed due to unhealthy allocations: job_id=ledger",
		},
		"nodes": {"3 [WARN]  state.node: Node heartbeat missed: node_id=6a14ed95 node_name=worker-b"},
		"node": {
			"21 2026-12-25T08:42:21Z [INFO]  state.node: Node registered: node_id=6a14ed95-8a77-21a8-3c3e-858691ff27bb node_name=worker-b",
			"20 2026-12-25T08:42:53Z [WARN]  state.node: Node heartbeat missed: node_id=6a14ed95-8a77-21a8-3c3e-858691ff27bb node_name=worker-b",
			"35 [INFO]  state.alloc: allocation: alloc_id=dd1b6b41 group=mailer node_id=6a14ed95 node_name=worker-b client_status=lost",
			"35 [WARN]  state.alloc: alloc is lost since its node is down: alloc_id=dd1b6b41",
		},
	} {
		text := pasted(t, name)
		for form, text := range map[string]string{
			"as printed": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "quoted": "> " + strings.ReplaceAll(text, "\n", "\n> "),
			"from a web page": strings.ReplaceAll(text, " ", noBreakSpace), "indented": "    " + strings.ReplaceAll(text, "\n", "\n    "),
		} {
			if got := changes(t, text); !slices.EqualFunc(got, want, func(got, want string) bool {
				return strings.HasPrefix(strings.ReplaceAll(got, `output="`, "output="), want)
			}) {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, form, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	}
}

func TestTaskEventsComeOldestFirst(t *testing.T) {
	for _, at := range []string{"2026-03-01T10:00:0%d+01:00", "03/01/26 10:00:0%d CET"} {
		first, second := fmt.Sprintf(at, 1)+"  Started     Task started\n", fmt.Sprintf(at, 2)+"  Setup Failure  2 errors occurred:\n\t* one\n\t* two\n"
		const heading, log = "Time   Type   Description\n", "2026-03-01T09:00:00.000Z [INFO]  client: a log line\n"
		if got, _, _ := read(NewTranslator(), "a.txt", strings.NewReader(heading+second+first+log)); got != heading+first+second+log {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	const text = "2026-03-01T10:00:00.000Z [INFO]  worker: Task Group \"web\" has a Description\n"
	if got, ok, _ := read(NewTranslator(), "a.log", strings.NewReader(text)); ok || got != text {
		t.Errorf("ok = %v, got %q", ok, got)
	}
	long := strings.Repeat("x", 3*sniffSize)
	if got := changes(t, "Time  Type  Description\n"+long+"\nend"); len(got) > 0 {
		t.Errorf("got %.80q", got)
	}
}

func FuzzPaste(f *testing.F) {
	files, _ := os.ReadDir("testdata")
	for _, file := range files {
		text, _ := os.ReadFile("testdata/" + file.Name())
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := newPasteReader(strings.NewReader(text))
		out, err := io.ReadAll(r)
		lines := strings.Count(string(out), "\n")
		if numbers := r.LineNumbers(lines + 1); err != nil || len(numbers) != lines || lines < strings.Count(text, "\n") {
			t.Errorf("%d lines, %d numbers, error %v", lines, len(numbers), err)
		}
	})
}
