package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	allocID = "3d9c41f0-6b2e-8a17-55c4-0e7fa2b1d936"
	epoch   = 1_772_359_200 // 2026-03-01T10:00:00Z
)

// at is a time in Nomad's nanoseconds, with digits that a float64 cannot hold.
func at(second int) int64 { return (epoch+int64(second))*1e9 + 123_457 }

func allocJSON(status string, events ...string) string {
	return fmt.Sprintf(`{"ID":%q,"EvalID":"e0","Namespace":"shop","NodeID":"n1","NodeName":"worker-1","JobID":"cart","TaskGroup":"web",`+
		`"DesiredStatus":"run","ClientStatus":%q,"TaskStates":{"app":{"Events":[%s]}},"CreateTime":%d,"ModifyTime":%d}`,
		allocID, status, strings.Join(events, ","), at(0), at(30))
}

func eventJSON(second int, kind, message string) string {
	return fmt.Sprintf(`{"Type":%q,"Time":%d,"DisplayMessage":%q}`, kind, at(second), message)
}

func evalJSON(index int, fields string) string {
	return fmt.Sprintf(`{"ID":"e%d","Namespace":"shop","TriggeredBy":"job-register","JobID":"cart","Status":"complete","ModifyIndex":%d,"ModifyTime":%d,%s}`,
		index, index, at(index), fields)
}

func nodeJSON(index int, status, events string) string {
	return fmt.Sprintf(`{"ID":"n1","Datacenter":"dc1","Name":"worker-1","Drain":false,"Status":%q,"ModifyIndex":%d,"StatusUpdatedAt":%d,"Events":[%s]}`,
		status, index, epoch+index, events)
}

const (
	noMemory = `"FailedTGAllocs":{"web":{"NodesEvaluated":2,"NodesExhausted":2,"DimensionExhausted":{"memory":2},"CoalescedFailures":1}},"QueuedAllocations":{"web":2}`
	placed   = `"QueuedAllocations":{"web":0}`
	missed   = `{"Message":"Node heartbeat missed","Subsystem":"Cluster","Timestamp":"2026-03-01T10:00:05Z"}`

	identityLine = `10:00:00 [INFO]  state.alloc: allocation: alloc_id=ID namespace=shop job_id=cart group=web node_id=n1 node_name=worker-1 client_status=`
	exitLine     = `10:00:02 [INFO]  state.alloc: Task event: alloc_id=ID task=app type=Terminated msg="Exit Code: 1" failed=false`
	noMemoryLine = `10:00:01 [WARN]  state.eval: Task Group "web" (failed to place 2 allocations); Resources exhausted on 2 nodes; ` +
		`Dimension "memory" exhausted on 2 nodes: job_id=cart namespace=shop group=web eval_id=e1`
	placedLine = `10:00:02 [INFO]  state.eval: placement succeeded: job_id=cart namespace=shop`
)

var exited = eventJSON(2, "Terminated", "Exit Code: 1")

func read(tr *Translator, name string, r io.Reader) (text string, ok bool, err error) {
	out, ok := tr.Lines(ingest.Input{Origin: ingest.Origin{Name: name}, Reader: r})
	data, err := io.ReadAll(out.Reader)
	return string(data), ok, err
}

// expect gives each input to the Translator as a file of its own.
func expect(t *testing.T, tr *Translator, inputs []string, want ...string) {
	t.Helper()
	var got string
	for _, in := range inputs {
		text, ok, err := read(tr, "nodes.json", iotest.OneByteReader(strings.NewReader(in)))
		if !ok || err != nil {
			t.Fatalf("ok = %v, err = %v, for %s", ok, err, in)
		}
		got += text
	}
	got = strings.TrimSpace(strings.NewReplacer("2026-03-01T", "", ".000Z", "", allocID, "ID").Replace(got))
	if want := strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryLayoutGivesTheSameLines(t *testing.T) {
	object := allocJSON("failed", exited)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte("["+object+"]"), "", "    "); err != nil {
		t.Fatal(err)
	}
	var generic any
	if err := json.Unmarshal([]byte(object), &generic); err != nil {
		t.Fatal(err)
	}
	sortedAndRounded, _ := json.Marshal(generic)
	event := `{"Topic":"Allocation","Payload":{"Allocation":` + string(sortedAndRounded) + `}}`
	layouts := map[string]string{
		"one a line":  object + "\n" + object + "\n",
		"array":       "[" + object + "," + object + "]",
		"indented":    strings.ReplaceAll(indented.String(), "\n", "\r\n"),
		"bare event":  event,
		"event frame": "{}\n" + `{"Index":7,"Events":[` + event + "]}\n{}\n",
	}
	var all []string
	for name, in := range layouts {
		t.Run(name, func(t *testing.T) { expect(t, NewTranslator(), []string{in}, identityLine+"failed", exitLine) })
		all = append(all, in)
	}
	expect(t, NewTranslator(), all, identityLine+"failed", exitLine)
}

func TestLines(t *testing.T) {
	const down, ready = "10:00:05 [INFO]  state.node: node: node_id=n1 node_name=worker-1 status=down", "10:00:09 [INFO]  state.node: node: node_id=n1 node_name=worker-1 status=ready"
	const heartbeat = "10:00:05 [WARN]  state.node: Node heartbeat missed: node_id=n1 node_name=worker-1 subsystem=Cluster"
	system := `"Type":"system","FailedTGAllocs":{"web":{"NodesEvaluated":3,"NodesFiltered":%d,"NodesAvailable":{"dc1":3},"ConstraintFiltered":{"missing drivers":%[1]d}}}`
	for name, c := range map[string]struct{ in, want []string }{
		"a later snapshot adds only its new events": {
			[]string{allocJSON("running", exited), allocJSON("running", exited, eventJSON(4, "Terminated", "Exit Code: 1"))},
			[]string{identityLine + "running", exitLine, strings.Replace(exitLine, ":02", ":04", 1)},
		},
		"an event from before DisplayMessage": {
			[]string{allocJSON("failed", fmt.Sprintf(`{"Type":"Terminated","Time":%d,"ExitCode":1}`, at(2)))},
			[]string{identityLine + "failed", exitLine},
		},
		"a message cannot forge a line or a field": {
			[]string{allocJSON("failed", eventJSON(2, "Driver", "a\" task=x\n[ERROR] b"))},
			[]string{identityLine + "failed", `10:00:02 [INFO]  state.alloc: Task event: alloc_id=ID task=app type=Driver msg="a\" task=x\n[ERROR] b" failed=false`},
		},
		"lost": {
			[]string{allocJSON("lost"), allocJSON("lost")},
			[]string{identityLine + "lost", "10:00:30 [WARN]  state.alloc: alloc is lost since its node is down: alloc_id=ID client_status=lost"},
		},
		"a failure to place, repeated":           {[]string{evalJSON(1, noMemory), evalJSON(3, noMemory)}, []string{noMemoryLine}},
		"mended in a later snapshot":             {[]string{evalJSON(1, noMemory), evalJSON(2, placed)}, []string{noMemoryLine, placedLine}},
		"mended within the snapshot":             {[]string{evalJSON(2, placed) + evalJSON(1, noMemory)}, nil},
		"snapshots out of order":                 {[]string{evalJSON(2, placed), evalJSON(1, noMemory)}, nil},
		"a system job that is not for all nodes": {[]string{evalJSON(1, fmt.Sprintf(system, 2))}, nil},
		"a system job that fits no node": {
			[]string{evalJSON(1, fmt.Sprintf(system, 3))},
			[]string{`10:00:01 [WARN]  state.eval: Task Group "web" (failed to place 1 allocation); Constraint "missing drivers": 3 nodes excluded by filter: job_id=cart namespace=shop group=web eval_id=e1`},
		},
		"an old deployment is dated by its deadline": {
			[]string{`{"ID":"d1","JobID":"cart","JobSpecModifyIndex":4,"Status":"failed","StatusDescription":"Failed due to progress deadline",` +
				`"TaskGroups":{"web":{"RequireProgressBy":"2026-03-01T10:00:40Z"}}}`},
			[]string{"10:00:40 [ERROR] state.deployment: Failed due to progress deadline: job_id=cart deployment_id=d1 status=failed"},
		},
		"a node goes down and comes back": {
			[]string{nodeJSON(5, "down", missed), nodeJSON(9, "ready", missed), nodeJSON(5, "down", missed)}, []string{down, heartbeat, ready},
		},
		"an outage in a list, and then with its event": {
			[]string{nodeJSON(5, "down", ""), nodeJSON(5, "down", missed)}, []string{down, heartbeat + " status=down"},
		},
		"Consul's checks": {
			[]string{fmt.Sprintf(`[{"CheckID":"a","Name":"up","Status":"critical","Output":"503\n","ServiceID":"_nomad-task-%s-group-web","ServiceName":"cart","Timestamp":%d},`+
				`{"CheckID":"b","Status":"passing","Output":"200"}]`, allocID, epoch)},
			[]string{"10:00:00 [WARN]  state.check: Check is now critical: alloc_id=ID provider=consul check=up service=cart output=503"},
		},
		"an error in place of a list": {
			[]string{`{"Error":"No cluster leader"}`}, []string{`[ERROR] state.api: request failed: file=nodes.json error="No cluster leader"`},
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, NewTranslator(), c.in, c.want...) })
	}
}

func TestResume(t *testing.T) {
	before := NewTranslator()
	expect(t, before, []string{evalJSON(1, noMemory)}, noMemoryLine)
	saved, _ := json.Marshal(before.Position())
	var p Position
	if err := json.Unmarshal(saved, &p); err != nil {
		t.Fatal(err)
	}
	after := NewTranslator()
	after.Resume(p)
	expect(t, after, []string{evalJSON(1, noMemory), evalJSON(2, placed), allocJSON("running", eventJSON(1, "Started", "old"), exited)},
		placedLine, identityLine+"running", exitLine)
	if left := after.Position().Unplaced; left != nil {
		t.Errorf("still unplaced: %v", left)
	}
}

func TestOtherInputIsUntouched(t *testing.T) {
	for _, in := range []string{
		"", "[", "[INFO] agent: started\n", `{"@level":"info","@message":"x"}`, `{"MESSAGE":"x"}`, `{"Error":"of some program"}`,
		`{"ID":"cart","Name":"cart","Inner":{"EvalID":"e","NodeID":"n"}}`, `{"Name":"` + strings.Repeat("x", 2*sniffSize),
	} {
		if got, ok, err := read(NewTranslator(), "app.log", strings.NewReader(in)); ok || got != in || err != nil {
			t.Errorf("%.60q: got %.60q, %v, %v", in, got, ok, err)
		}
		section := io.NewSectionReader(strings.NewReader(in), 0, int64(len(in)))
		if out, _ := NewTranslator().Lines(ingest.Input{Reader: section}); out.Reader != section {
			t.Errorf("%.60q: the file can no longer be read in parallel", in)
		}
	}
}

func TestBrokenObjectCostsOnlyItself(t *testing.T) {
	good := allocJSON("failed", exited)
	for in, want := range map[string]string{
		good[:150] + "\n" + good:                 "line 1 is cut short",
		good + "\n" + good[:150]:                 "line 2 is cut short",
		good + "\nsome text\n{\"a\" 1}\n" + good: "line 3 is not valid",
	} {
		got, _, err := read(NewTranslator(), "allocations.json", strings.NewReader(in))
		if strings.Count(got, "Exit Code: 1") != 1 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, %v; want the exit once, and %q", got, err, want)
		}
	}
	failure := errors.New("disk failed")
	got, _, err := read(NewTranslator(), "allocations.json", io.MultiReader(strings.NewReader(good), iotest.ErrReader(failure)))
	if !strings.Contains(got, "Exit Code: 1") || !errors.Is(err, failure) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	m := memory[int]{limit: 10}
	m.put(0, 1)
	for key := range uint64(1000) {
		m.put(key+1, 1)
		if _, ok := m.get(0); !ok {
			t.Fatal("forgot a key that is in use")
		}
	}
	if n := len(m.young) + len(m.old); n > 20 {
		t.Errorf("%d keys are kept", n)
	}
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{
		allocJSON("lost", exited), "[" + evalJSON(1, noMemory) + "," + evalJSON(2, placed) + "]", nodeJSON(5, "down", missed) + "\ntext\n{}",
		`{"Index":7,"Events":[{"Payload":{"Deployment":{"ID":"d","Status":"failed","TaskGroups":{"a":{"ProgressDeadline":1}}}}}]}`,
		`{"Check":"a","Output":"b","Status":"failure","Timestamp":1}`, `{"Error":"x"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, in string) {
		got, ok, err := read(NewTranslator(), "nodes.json", strings.NewReader(in))
		if !ok && (got != in || err != nil) {
			t.Errorf("input that is no state was changed: %q, %v", got, err)
		}
		tr := NewTranslator()
		for line := range strings.Lines(string(tr.Append(nil, []byte(in)))) {
			stamp, rest, _ := strings.Cut(line, "[")
			_, timeErr := time.Parse(time.RFC3339, strings.TrimSpace(stamp))
			if stamp != "" && timeErr != nil || !strings.HasPrefix(rest[min(len(rest), 7):], "state.") || strings.ContainsAny(line, "\r\x1b\x00") {
				t.Errorf("not a line of ours: %q", line)
			}
		}
		if again := tr.Append(nil, []byte(in)); bytes.Contains(again, []byte("[INFO]  state.alloc: Task event: alloc_id=")) && !strings.Contains(in, "state.alloc") {
			t.Errorf("said twice: %s", again)
		}
	})
}

func BenchmarkLines(b *testing.B) {
	var in bytes.Buffer
	for i := range 1000 {
		in.WriteString(strings.Replace(allocJSON("failed", exited, eventJSON(3, "Restarting", "Task restarting in 15s")), allocID[:8], fmt.Sprintf("%08x", i), 1) + "\n")
	}
	b.SetBytes(int64(in.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := read(NewTranslator(), "allocations.json", bytes.NewReader(in.Bytes())); err != nil {
			b.Fatal(err)
		}
	}
}
