package correlate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

var start = time.Date(2031, time.May, 6, 10, 0, 0, 0, time.UTC)

// allocID is the ID of the allocation that a script calls by one hexadecimal letter.
func allocID(letter string) string {
	return strings.Repeat(letter, 7) + "1-52c8-4e07-9d13-7b6f0a2c4e98"
}

// logOf expands a script, in which ";" parts the records. A record is an optional time, such as 30s, and a message,
// among whose words @a is an allocation, ^name the host, and key=value a field. One that starts with "!" stays as it is.
func logOf(script string) string {
	var log strings.Builder
	for record := range strings.SplitSeq(script, ";") {
		if verbatim, ok := strings.CutPrefix(strings.TrimSpace(record), "!"); ok {
			log.WriteString(verbatim + "\n")
			continue
		}
		var stamp, prefix, message, fields string
		for _, word := range strings.Fields(record) {
			offset, err := time.ParseDuration(word)
			switch {
			case err == nil:
				stamp = start.Add(offset).Format("2006-01-02T15:04:05.000Z ")
			case word[0] == '@':
				fields += " alloc_id=" + allocID(word[1:])
			case word[0] == '^':
				prefix = stamp + word[1:] + " nomad[7]: "
			case strings.Contains(word, "="):
				fields += " " + word
			default:
				message += " " + word
			}
		}
		if fields != "" {
			message += ":"
		}
		fmt.Fprintf(&log, "%s%s[INFO]  client:%s%s\n", prefix, stamp, message, fields)
	}
	return log.String()
}

// A bench runs scripts against a few rules.
type bench struct {
	*testing.T
	options pipeline.Options
}

// withRules takes the keys of each rule but its advice, on one line. Silence counts however short the log.
func withRules(t *testing.T, rules ...string) bench {
	t.Helper()
	for i, keys := range rules {
		for key, value := range map[string]string{"title": "Trouble", "severity": "warning", "cause": "Why", "fix": "How"} {
			if !strings.Contains(keys, key+":") {
				keys += ", " + key + ": " + value
			}
		}
		rules[i] = "{" + keys + "}\n"
	}
	library, err := patterns.Load([][]patterns.File{{{Name: "rules.yaml", Text: strings.Join(rules, "---\n")}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return bench{t, pipeline.Options{Rules: library, SilenceCounts: true}}
}

// run reads each script as a file of its own.
func (b bench) run(scripts ...string) *pipeline.Engine {
	b.Helper()
	var inputs []ingest.Input
	for i, script := range scripts {
		inputs = append(inputs, ingest.Input{Origin: ingest.Origin{Name: fmt.Sprintf("%d.log", i+1)}, Reader: strings.NewReader(logOf(script))})
	}
	engine, err := pipeline.Analyze(b.Context(), b.options, pipeline.Inputs(inputs...))
	if err != nil {
		b.Fatal(err)
	}
	return engine
}

// expect compares the findings, each as "rule status count @alloc ^node". A symptom starts with >, or with ~ if it is inferred.
func (b bench) expect(want string, scripts ...string) {
	b.Helper()
	var got []string
	for _, f := range b.run(scripts...).Findings() {
		brief := fmt.Sprintf("%s %s %d", f.Rule, f.Status, f.Count)
		if f.Inferred {
			brief = "~" + brief
		} else if f.CausedBy != "" {
			brief = ">" + brief
		}
		for _, id := range f.Allocs {
			if id == allocID(id[:1]) {
				id = id[:1]
			}
			brief += " @" + id
		}
		for _, node := range f.Nodes {
			brief += " ^" + node
		}
		got = append(got, brief)
	}
	if strings.Join(got, "; ") != want {
		b.Errorf("%q\n got: %s\nwant: %s", scripts, strings.Join(got, "; "), want)
	}
}

// placed is the record that says which job an allocation is of.
func placed(letter, job string) string {
	return "!" + start.Format(time.RFC3339) + " [INFO]  state.alloc: allocation: alloc_id=" + allocID(letter) + " job_id=" + job + ";"
}
