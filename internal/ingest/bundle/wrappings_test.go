package bundle_test

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"

	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/journaltest"
	"github.com/allocwatch/allocwatch/internal/packtest"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const (
	sidecarAlloc = "3d6f81c2-5a09-47be-9c14-e07b2a58d6f3"
	vaultAlloc   = "71ac0e94-2db7-4c35-b6f8-0a93d41e57c6"
	checkAlloc   = "e25b9d30-86f1-4a7c-9035-c7d84f1b62ae"
	host         = "rack-2"
	sidecar      = "connect-proxy-cart"
	sidecarLog   = "alloc/" + sidecarAlloc + "/alloc/logs/" + sidecar + ".stderr.0"
)

// Each rule needs something that a wrapping could lose.
const wrappingRules = `
- id: further-lines
  when: fields.error endsWith "Errors:\n\n* role <cart> is unknown"
- id: escapes
  when: fields.error == "open \"/srv/café & bar\", C:\\x; no such file"
- id: end-of-a-long-line
  when: source == "envoy" && level == "warn" && message startsWith "listener rejected" && message endsWith "xx is listed twice"
- id: order-and-window
  within: 5s
  signals:
    refused: {when: message == "Check socket connection failed"}
    critical: {when: message == "Check is now critical"}
  fire: refused >= 2 && before(refused, critical)
`

var wantFindings = []string{
	"end-of-a-long-line active 1 [" + sidecarAlloc + "]",
	"escapes active 1 [" + vaultAlloc + "]",
	"further-lines active 1 [" + vaultAlloc + "]",
	"order-and-window active 3 [" + checkAlloc + "]",
}

// An entry is one line, as a shipper knows it. An empty unit is the sidecar.
type entry struct {
	at         time.Time
	unit, text string
}

func (e entry) file() string {
	if e.unit == "" {
		return sidecarLog
	}
	return e.unit + ".log"
}

func (e entry) stamp() string { return e.at.Format(time.RFC3339Nano) }
func (e entry) nanos() string { return strconv.FormatInt(e.at.UnixNano(), 10) }

// pick chooses between what an agent's line has and what the sidecar's has.
func pick[T any](e entry, agent, task T) T {
	if e.unit == "" {
		return task
	}
	return agent
}

func incident() (entries []entry) {
	at := time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)
	add := func(unit, text string) {
		at = at.Add(400 * time.Millisecond)
		text = at.Format(pick(entry{unit: unit}, "2006-01-02T15:04:05.000Z ", "[2006-01-02 15:04:05.000][1]")) + text
		for i, line := range strings.Split(text, "\n") {
			entries = append(entries, entry{at.Add(time.Duration(i) * time.Millisecond), unit, line})
		}
	}
	const check = "check=service:_nomad-task-" + checkAlloc + "-group-shop-shop-80-sidecar-proxy:1"
	add("nomad", "[INFO]  client: node registration complete")
	add("consul", "[INFO]  agent: Synced node info")
	add("", "[info][main] starting main dispatch loop")
	add("", "[warning][config] listener rejected: "+strings.Repeat("x", 17000)+" is listed twice")
	add("consul", "[WARN]  agent: Check socket connection failed: "+check+` error="dial tcp 10.4.0.9:21000: connect: connection refused"`)
	add("nomad", "[ERROR] client.alloc_runner.task_runner.task_hook.vault: failed to derive Vault token: alloc_id="+vaultAlloc+" task=cart\n"+
		"  error=\n  | Error making API request.\n  | \n  | Code: 400. Errors:\n  | \n  | * role <cart> is unknown\n   recoverable=false")
	add("nomad", "\x1b[31m[ERROR]\x1b[0m client.alloc_runner: prerun failed: alloc_id="+vaultAlloc+` error="open \"/srv/café & bar\", C:\\x; no such file"`)
	add("consul", "[WARN]  agent: Check socket connection failed: "+check+` error="dial tcp 10.4.0.9:21000: i/o timeout"`)
	add("consul", "[WARN]  agent: Check is now critical: "+check)
	add("", "[warning][config] DeltaAggregatedResources gRPC config stream closed: 14, no healthy upstream")
	add("nomad", "[INFO]  client.gc: marking allocation for GC: alloc_id="+vaultAlloc)
	return entries
}

type (
	object   = map[string]any
	files    = []packtest.File
	writer   func(t *testing.T, entries []entry) []byte
	wrapping func(t *testing.T, entries []entry) files
)

func toJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

// each writes one line for each entry.
func each(line func(entry) string) writer {
	return func(_ *testing.T, entries []entry) (out []byte) {
		for _, e := range entries {
			out = append(append(out, line(e)...), '\n')
		}
		return out
	}
}

var plain = each(func(e entry) string { return e.text })

func (w writer) then(change func([]byte) []byte) writer {
	return func(t *testing.T, entries []entry) []byte { return change(w(t, entries)) }
}

func (w writer) newestFirst() writer {
	return func(t *testing.T, entries []entry) []byte {
		entries = slices.Clone(entries)
		slices.Reverse(entries)
		return w(t, entries)
	}
}

// apart keeps each log at its own path, which names the sidecar's allocation.
func (w writer) apart(t *testing.T, entries []entry) (out files) {
	for _, name := range []string{"consul.log", "nomad.log", sidecarLog} {
		own := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.file() != name })
		out = append(out, packtest.File{Name: name, Data: w(t, own)})
	}
	return out
}

// together puts all logs in one file, so that only the envelope can.
func (w writer) together(t *testing.T, entries []entry) files { return one(w(t, entries)) }

func one(data []byte) files { return files{{Name: "input", Data: data}} }

func replacing(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(old), []byte(with)) }
}

func between(before, after string) func([]byte) []byte {
	return func(data []byte) []byte { return []byte(before + string(data) + after) }
}

func powerShell(data []byte) []byte {
	return packtest.UTF16("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n"), binary.LittleEndian)
}

func asArray(lines []byte) []byte {
	return between("[", "]")(replacing("\n", ",")(bytes.TrimSpace(lines)))
}

func indented(text []byte) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, text, "", "  ")
	return out.Bytes()
}

// inPieces splits long lines as container runtimes do.
func inPieces(piece func(e entry, last bool) string) writer {
	return each(func(e entry) (lines string) {
		const size = 16 << 10
		for ; len(e.text) > size; e.text = e.text[size:] {
			lines += piece(entry{e.at, e.unit, e.text[:size]}, false) + "\n"
		}
		return lines + piece(e, true)
	})
}

func savedFiles() map[string]wrapping {
	number := 0
	return map[string]wrapping{
		"CRLF":            plain.then(replacing("\n", "\r\n")).apart,
		"CR":              plain.then(replacing("\n", "\r")).apart,
		"byte order mark": plain.then(between("\ufeff", "")).apart,
		"UTF-16":          plain.then(powerShell).apart,
		"Latin-1": plain.then(func(data []byte) []byte {
			data, _ = charmap.ISO8859_1.NewEncoder().Bytes(data)
			return data
		}).apart,
		"NUL bytes":       plain.then(replacing("\n2025", "\n"+strings.Repeat("\x00", 900)+"2025")).then(between("", "\x00\x00\x00")).apart,
		"no last newline": plain.then(bytes.TrimSpace).apart,
		"fences":          plain.then(between("It says:\n```text\n", "```\nAny idea?\n")).apart,
		"quoted":          each(func(e entry) string { return "> " + e.text }).apart,
		"title":           plain.then(between("Logs from Tuesday, rack 2\n=========\n\n", "")).apart,
		"docker compose":  each(func(e entry) string { return pick(e, e.unit, "proxy") + "-1  | " + e.text }).apart,
		"grep -n":         each(func(e entry) string { number++; return fmt.Sprint(number, ":", e.text) }).apart,
		"grep -rn":        each(func(e entry) string { number++; return fmt.Sprint(e.file(), ":", number, ":", e.text) }).apart,
	}
}

func table(separator rune, header []string, row func(entry) []string) writer {
	return func(_ *testing.T, entries []entry) []byte {
		var out bytes.Buffer
		w := csv.NewWriter(&out)
		w.Comma = separator
		_ = w.Write(header)
		for _, e := range entries {
			_ = w.Write(row(e))
		}
		w.Flush()
		return out.Bytes()
	}
}

// wholeRecords joins the lines of each record, as a shipper with a multi-line setting does.
func (w writer) wholeRecords() writer {
	return func(t *testing.T, entries []entry) []byte {
		var joined []entry
		for _, e := range entries {
			if e.text[0] == ' ' {
				joined[len(joined)-1].text += "\n" + e.text
			} else {
				joined = append(joined, e)
			}
		}
		return w(t, joined)
	}
}

func lokiLabels(e entry) object {
	return pick(e, object{"host": host, "unit": e.unit + ".service"}, object{"host": host, "alloc_id": sidecarAlloc, "task": sidecar})
}

func tables() map[string]wrapping {
	splunk := func(separator rune) writer {
		return table(separator, []string{"_time", "host", "source", "_raw"}, func(e entry) []string { return []string{e.stamp(), host, "/srv/" + e.file(), e.text} })
	}
	grafana := table(',', []string{"labels", "Time", "Line", "tsNs", "id"}, func(e entry) []string {
		return []string{toJSON(lokiLabels(e)), e.at.Format(time.DateTime), e.text, e.nanos(), e.nanos() + "_1"}
	})
	kibana := table(',', []string{"@timestamp", "log.file.path", "message"}, func(e entry) []string {
		return []string{e.at.Format("Jan 2, 2006 @ 15:04:05.000"), "/srv/" + e.file(), e.text}
	})
	return map[string]wrapping{
		"CSV":                            splunk(',').together,
		"CSV with semicolons and titles": splunk(';').then(between("Search results\n\n", "")).together,
		"CSV with tabs, in UTF-16":       splunk('\t').then(powerShell).together,
		"CSV of whole records":           splunk(',').newestFirst().wholeRecords().together,
		"CSV from Grafana":               grafana.newestFirst().together,
		"CSV from Kibana":                kibana.newestFirst().together,
	}
}

func shippers() map[string]wrapping {
	container := sidecar + "-" + sidecarAlloc
	all := map[string]wrapping{}
	for name, envelope := range map[string]func(entry) object{
		"Vector": func(e entry) object {
			return pick(e, object{"message": e.text, "timestamp": e.stamp(), "host": host, "source_type": "journald", "_SYSTEMD_UNIT": e.unit + ".service"},
				object{"message": e.text, "timestamp": e.stamp(), "host": host, "source_type": "docker_logs", "container_name": container})
		},
		"Fluent Bit": func(e entry) object {
			return object{"date": json.Number(e.nanos()[:10] + "." + e.nanos()[10:16]), "log": e.text, "path": "/srv/" + e.file()}
		},
		"Filebeat": func(e entry) object {
			return object{"@timestamp": e.stamp(), "message": e.text, "host": object{"name": host}, "log": object{"file": object{"path": "/srv/" + e.file()}}}
		},
		"logcli JSON": func(e entry) object { return object{"labels": lokiLabels(e), "line": e.text, "timestamp": e.stamp()} },
		"mapped": func(e entry) object {
			return object{"when": e.stamp(), "event": object{"text": e.text, "from": e.file()}}
		},
	} {
		lines := each(func(e entry) string { return toJSON(envelope(e)) })
		all[name] = lines.together
		all[name+", whole records"] = lines.wholeRecords().together
		all[name+", array"] = lines.then(asArray).together
		all[name+", indented array"] = lines.then(asArray).then(indented).together
		if name != "mapped" {
			all[name+", newest first"] = lines.newestFirst().together
		}
		if name == "Filebeat" {
			hits := each(func(e entry) string { return toJSON(object{"_source": envelope(e)}) }).newestFirst()
			all["Elasticsearch"] = hits.then(asArray).then(between(`{"took":3,"hits":{"hits":`, "}}")).together
		}
	}
	all["logcli"] = each(func(e entry) string {
		labels := pick(e, `unit="`+e.unit+`.service"`, `alloc_id="`+sidecarAlloc+`", task="`+sidecar+`"`)
		return e.at.Format(time.RFC3339) + " {" + labels + "} " + e.text
	}).newestFirst().together
	all["Loki"] = each(func(e entry) string {
		return toJSON(object{"stream": lokiLabels(e), "values": [][]string{{e.nanos(), e.text}}})
	}).then(asArray).then(between(`{"status":"success","data":{"resultType":"streams","result":`, "}}")).together

	otlp := each(func(e entry) string {
		attribute := func(key, value string) []object { return []object{{"key": key, "value": object{"stringValue": value}}} }
		record := object{"timeUnixNano": e.nanos(), "body": object{"stringValue": e.text}, "attributes": attribute("log.file.path", "/srv/"+e.file())}
		return toJSON(object{"resource": object{"attributes": attribute("host.name", host)}, "scopeLogs": []object{{"logRecords": []object{record}}}})
	}).then(asArray).then(between(`{"resourceLogs":`, "}\n"))
	all["OTLP"], all["OTLP, indented"] = otlp.together, otlp.then(indented).together
	all["OTLP, a batch a line"] = otlp.then(replacing(`},{"resource"`, "}]}\n"+`{"resourceLogs":[{"resource"`)).together

	docker := inPieces(func(e entry, last bool) string {
		if last {
			e.text += "\n"
		}
		return `{"log":` + toJSON(e.text) + `,"stream":"stderr","time":"` + e.stamp() + `"}`
	})
	all["Docker"], all["Docker, array"] = docker.apart, docker.then(asArray).apart
	all["Docker, below a title"] = docker.then(between("The container's log\n", "")).apart
	all["CRI"] = inPieces(func(e entry, last bool) string {
		return e.stamp() + map[bool]string{false: " stderr P ", true: " stderr F "}[last] + e.text
	}).apart
	all["RFC 5424"] = each(func(e entry) string {
		return fmt.Sprintf("<30>1 %s %s %s 7 - - %s", e.stamp(), host, pick(e, e.unit, container), e.text)
	}).together
	return all
}

func journalFile(t *testing.T, entries []entry) string {
	all := []journaltest.Entry{{
		Time: entries[0].at.Add(-time.Second), Unit: "systemd", Message: "Started nomad.service.",
		Fields: []string{"MESSAGE_ID=39f53479d3a045ac8e11786248231fbf", "UNIT=nomad.service"}, // -x explains this one
	}}
	for _, e := range entries {
		all = append(all, journaltest.Entry{
			Time: e.at, Host: host, Unit: pick(e, e.unit, "proxy"), Message: e.text,
			Fields: pick(e, nil, []string{"CONTAINER_NAME=" + sidecar + "-" + sidecarAlloc}),
		})
	}
	name := t.TempDir() + "/system.journal"
	journaltest.Write(t, name, all...)
	return name
}

func journalctl(options ...string) writer {
	return func(t *testing.T, entries []entry) []byte {
		return journaltest.Print(t, journalFile(t, entries), append(options, "--all")...)
	}
}

func journals() map[string]wrapping {
	file := writer(func(t *testing.T, entries []entry) []byte {
		data, err := os.ReadFile(journalFile(t, entries))
		if err != nil {
			t.Fatal(err)
		}
		return data
	})
	all := map[string]wrapping{
		"journal file": file.together,
		"journal folder in a zip": func(t *testing.T, entries []entry) files {
			const folder = "journal/0123456789abcdef0123456789abcdef/"
			return one(packtest.Zip(t, packtest.File{Name: folder + "system.journal", Data: file(t, entries[4:])},
				packtest.File{Name: folder + "system@1-2-3.journal", Data: file(t, entries[:4])}))
		},
		"journalctl -x":                  journalctl("-x").apart,
		"journalctl -r":                  journalctl("-r", "--output=json").together,
		"journalctl, whole records":      journalctl().wholeRecords().apart,
		"journalctl -o verbose, records": journalctl("--output=verbose").wholeRecords().together,
		"journalctl -o export, CRLF":     journalctl("--output=export").then(replacing("\n", "\r\n")).together,
	}
	for _, mode := range []string{"export", "json", "json-pretty", "json-seq", "verbose"} {
		all["journalctl -o "+mode] = journalctl("--output=" + mode).together
	}
	for _, mode := range []string{"cat", "short", "short-iso", "short-iso-precise", "short-precise", "short-full", "short-unix", "short-monotonic", "with-unit"} {
		all["journalctl -o "+mode] = journalctl("--output=" + mode).apart
	}
	return all
}

func containers() map[string]wrapping {
	under := func(folder string, all ...packtest.File) (out files) {
		for _, f := range all {
			out = append(out, packtest.File{Name: path.Join(folder, f.Name), Data: f.Data})
		}
		return out
	}
	tgz := func(t *testing.T, all ...packtest.File) []byte {
		return packtest.Compress(t, "gzip", packtest.Tar(t, all...))
	}
	all := map[string]wrapping{
		"tar": func(t *testing.T, e []entry) files { return one(packtest.Tar(t, plain.apart(t, e)...)) },
		"zip": func(t *testing.T, e []entry) files { return one(packtest.Zip(t, plain.apart(t, e)...)) },
		"4 deep": func(t *testing.T, e []entry) files {
			inner := packtest.Zip(t, one(packtest.Tar(t, plain.then(powerShell).apart(t, e)...))...)
			return one(packtest.Zip(t, one(tgz(t, one(inner)...))...))
		},
		"rotated": func(t *testing.T, e []entry) files {
			logs := plain.apart(t, e)
			consul, task := logs[0].Data, logs[2].Data
			cut := bytes.Index(consul, []byte("refused\"\n")) + len("refused\"\n")
			return files{
				{Name: "consul.log.1.gz", Data: packtest.Compress(t, "gzip", consul[:cut])}, {Name: "consul.log", Data: consul[cut:]}, logs[1],
				{Name: strings.TrimSuffix(sidecarLog, "0") + "9", Data: task[:9000]}, {Name: strings.TrimSuffix(sidecarLog, "0") + "10", Data: task[9000:]},
			}
		},
		"hcdiag, with every line twice": func(t *testing.T, e []entry) files {
			logs, printed := plain.apart(t, e), journalctl("-x").apart(t, e)
			return one(tgz(t, under("hcdiag2025-03-04T051000Z",
				packtest.File{Name: "journald-consul.log", Data: printed[0].Data},
				packtest.File{Name: "journald-nomad.log", Data: printed[1].Data},
				packtest.File{Name: "ConsulDebug1/ConsulDebug.tar.gz", Data: tgz(t, under("ConsulDebug", logs[0])...)},
				packtest.File{Name: "NomadDebug2/nomad-debug-2025/client/" + host + "/monitor.log", Data: logs[1].Data},
				packtest.File{Name: "docker-" + sidecar + "-" + sidecarAlloc + ".log", Data: each(func(e entry) string { return e.stamp() + " " + e.text }).apart(t, e)[2].Data},
				logs[2],
			)...))
		},
	}
	for _, format := range packtest.Compressions {
		all["tar in "+format] = func(t *testing.T, e []entry) files {
			return one(packtest.Compress(t, format, packtest.Tar(t, plain.apart(t, e)...)))
		}
		all[format] = writer(func(t *testing.T, e []entry) []byte { return packtest.Compress(t, format, plain(t, e)) }).apart
	}
	return all
}

func findings(t *testing.T, o pipeline.Options, all files) (found []string) {
	t.Helper()
	engine, err := pipeline.Analyze(t.Context(), o, pipeline.Files(bundle.Walker{}, packtest.Folder(t, all...)))
	if err != nil {
		t.Fatal(err)
	}
	report := engine.Report()
	for _, f := range report.Findings {
		found = append(found, fmt.Sprint(f.Rule, " ", f.Status, " ", f.Count, " ", f.Allocs))
	}
	if len(report.Skipped) > 0 {
		t.Errorf("skipped %v", report.Skipped)
	}
	slices.Sort(found)
	return found
}

// The same logs give the same rules, statuses, counts and allocations, however they are wrapped.
func TestWrappings(t *testing.T) {
	const common = "  title: A test\n  severity: warning\n  per: alloc\n  cause: None.\n  fix: None.\n"
	var ruleFiles []patterns.File
	for _, rule := range strings.Split(wrappingRules, "\n- ")[1:] {
		ruleFiles = append(ruleFiles, patterns.File{Name: "test.yaml", Text: common + "  " + rule})
	}
	own, err := patterns.Load([][]patterns.File{ruleFiles}, nil)
	if err != nil {
		t.Fatal(err)
	}
	builtIn, err := pipeline.LoadRules(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantBuiltIn := findings(t, pipeline.Options{Rules: builtIn}, plain.apart(t, incident()))
	if len(wantBuiltIn) < 3 {
		t.Fatalf("the built-in rules find only %q", wantBuiltIn)
	}

	all := map[string]wrapping{"plain": plain.apart}
	for _, more := range []map[string]wrapping{savedFiles(), tables(), shippers(), journals(), containers()} {
		maps.Copy(all, more)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Run(name, func(t *testing.T) {
			wrapped := all[name](t, incident())
			var settings parse.Options
			if strings.HasPrefix(name, "mapped") {
				settings.Fields = parse.FieldMap{Message: "event.text", File: "event.from", Time: "when"}
			}
			for library, want := range map[*patterns.Library][]string{own: wantFindings, builtIn: wantBuiltIn} {
				if got := findings(t, pipeline.Options{Rules: library, Parse: settings}, wrapped); !slices.Equal(got, want) {
					t.Errorf("\n got %q\nwant %q", got, want)
				}
			}
		})
	}
}
