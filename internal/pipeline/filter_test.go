package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// mixedLog shuffles the logs of all rule tests, which hold every literal and many near misses.
func mixedLog(t testing.TB, library *patterns.Library, seed uint64, share int) []string {
	random, at := rand.New(rand.NewPCG(seed, 1)), time.Date(2031, 3, 1, 0, 0, 0, 0, time.UTC)
	offset := regexp.MustCompile(`^\+[0-9][0-9.hms]*[hms]\b`)
	var logs, lines []string
	for _, r := range library.Rules() {
		tests, err := r.Tests()
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range tests {
			for _, file := range test.Files {
				logs = append(logs, strings.TrimRight(file.Text, "\n"))
			}
		}
	}
	random.Shuffle(len(logs), func(i, j int) { logs[i], logs[j] = logs[j], logs[i] })
	for _, log := range logs[:len(logs)/share] {
		for line := range strings.SplitSeq(log, "\n") {
			at = at.Add(time.Second)
			lines = append(lines, offset.ReplaceAllString(line, at.Format("2006-01-02T15:04:05.000Z")))
		}
	}
	return lines
}

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

var disguises = map[string]func(line string, n int) string{
	"plain":  func(line string, _ int) string { return line },
	"colour": func(line string, _ int) string { return strings.Replace(line, "e ", "e\x1b[0m ", 2) },
	"syslog": func(line string, n int) string {
		return fmt.Sprintf("Mar  1 00:00:00 node-%d nomad[7]: %s", n/3%2, line)
	},
	"journal": func(line string, _ int) string {
		return `{"_HOSTNAME":"node-1","SYSLOG_IDENTIFIER":"consul","MESSAGE":` + quoteJSON(line) + "}"
	},
	"escaped slashes": func(line string, _ int) string {
		return `{"source_type":"file","message":` + strings.ReplaceAll(quoteJSON(line), "/", `\/`) + "}"
	},
	"JSON in JSON": func(line string, _ int) string {
		return `{"source_type":"file","message":` + quoteJSON(`{"log":`+quoteJSON(line+"\n")+`,"stream":"stderr"}`) + "}"
	},
	"byte array": func(line string, _ int) string {
		return `{"_HOSTNAME":"node-1","MESSAGE":` + strings.ReplaceAll(fmt.Sprintf("%d", []byte(line)), " ", ",") + "}"
	},
	"split by CRI": func(line string, _ int) string {
		const at = "2031-03-01T00:00:00.000000000Z"
		return at + " stderr P " + line[:len(line)/2] + "\n" + at + " stderr F " + line[len(line)/2:]
	},
}

func reportOf(t testing.TB, library *patterns.Library, log string, size int, exhaustive bool) string {
	in := ingest.Input{Origin: ingest.Origin{Name: "mixed.log"}, Reader: strings.NewReader(log)}
	engine, err := analyzeInBlocks(context.Background(), Options{Rules: library}, Inputs(in), size, exhaustive)
	if err != nil {
		t.Fatal(err)
	}
	r := engine.Report()
	if len(r.Findings) == 0 {
		t.Fatal("the log has no findings")
	}
	text, _ := json.MarshalIndent(r, "", " ")
	return string(text)
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			around := func(lines []string) string { return strings.Join(lines[max(0, i-8):min(len(lines), i+8)], "\n") }
			return fmt.Sprintf("got\n%s\nwant\n%s", around(a), around(b))
		}
	}
	return "one report is longer"
}

func builtInRules(t testing.TB) *patterns.Library {
	library, err := LoadRules(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func TestFilterChangesNoResult(t *testing.T) {
	library := builtInRules(t)
	for name, disguise := range disguises {
		t.Run(name, func(t *testing.T) {
			for seed, size := range []int{300, 5000, blockSize} {
				share := 4
				if size == blockSize {
					share = 1
				}
				var log strings.Builder
				for n, line := range mixedLog(t, library, uint64(seed), share) {
					log.WriteString(disguise(line, n) + "\n")
				}
				if got, want := reportOf(t, library, log.String(), size, false), reportOf(t, library, log.String(), size, true); got != want {
					t.Fatalf("blocks of %d: %s", size, firstDifference(got, want))
				}
			}
		})
	}
}

// The literals that select a condition change as a long log is read, and each worker chooses for itself.
func TestLongLogGivesOneResultWithAnyWorkers(t *testing.T) {
	library := builtInRules(t)
	log := strings.Repeat(strings.Join(mixedLog(t, library, 7, 3), "\n")+"\n", 40)
	want := reportOf(t, library, log, 32<<10, true)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, workers := range []int{1, 5} {
		runtime.GOMAXPROCS(workers)
		if got := reportOf(t, library, log, 32<<10, false); got != want {
			t.Fatalf("%d workers: %s", workers, firstDifference(got, want))
		}
	}
}
