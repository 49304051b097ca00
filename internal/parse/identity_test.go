package parse

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

func TestAllocationInARecord(t *testing.T) {
	found := func(text, alloc string) {
		t.Helper()
		check(t, is(text, at+" [WARN]  client: "+text, want{"alloc": alloc}))
	}
	for _, text := range []string{
		"x: alloc_id=ALLOC",
		"x: alloc=ALLOC",
		"x: AllocID=ALLOC",
		"x: eval_id=OTHER alloc_id=ALLOC",
		"x: task_id=ALLOC/cart/5c1e90aa",
		"x: path=" + taskLog,
		`x: path=C:\nomad\alloc\ALLOC\cart`,
		`x: error="open /data/ALLOC/cart/local/app.conf: no such file"`,
		`x: error="container name \"/cart-ALLOC\" is already in use"`,
		"x: service=_nomad-task-ALLOC-group-shop-cart-8080-sidecar-proxy",
		"x: netns=/var/run/netns/ALLOC",
		"x: cgroup=/sys/fs/cgroup/nomad.slice/share.slice/ALLOC.cart.scope",
		"x: path=/v1/client/allocation/ALLOC/stats",
		"failed to start task 'cart' for alloc 'ALLOC': no driver",
		`error running task "cart" for alloc "ALLOC"`,
		"node OTHER lost allocation ALLOC",
	} {
		found(text, "ALLOC")
	}
	found("x: alloc_id=3d6f81c2", "3d6f81c2")
	for _, text := range []string{
		"x: eval_id=OTHER", "x: node_id=OTHER", "x: deployment_id=OTHER", "x: accessorID=OTHER", "token OTHER not found",
		"x: path=/v1/evaluation/OTHER", "x: alloc=none", "x: alloc_id=3d6f81c2ff", "x: task_id=5c1e90aa",
	} {
		found(text, "")
	}
}

func TestTaskJobAndNode(t *testing.T) {
	check(t,
		is("fields", at+" [WARN]  nomad.heartbeat: x: node_id=OTHER job_id=shop task=cart", want{"node": "OTHER", "job": "shop", "task": "cart"}),
		is("old wording", "2017/03/04 05:06:07 [ERR] client: failed to start task 'cart' for alloc 'ALLOC': x", want{"alloc": "ALLOC", "task": "cart"}),
		is("node in the text", "2017/03/04 05:06:07 [WARN] nomad.heartbeat: node 'OTHER' TTL expired", want{"node": "OTHER", "alloc": ""}),
		is("Consul's node IDs are not Nomad's", at+" [WARN]  agent.server: x: node_id=OTHER", want{"node": ""}),
		is("Envoy's node ID", "[2025-03-04 05:06:07.123][1][warning][config] unknown proxy _nomad-task-ALLOC-group-shop-cart-80-sidecar-proxy", want{"alloc": "ALLOC"}),
		is("prefix in a command's output", `Allocation "3d6f81c2" status changed: "pending" -> "failed"`, want{"alloc": "3d6f81c2"}),
		is("syslog tag of a container", "Mar 04 05:06:07 rack-2 cart-ALLOC[640]: hello", want{"alloc": "ALLOC", "task": "cart", "source": "task"}),
	)
}

func TestIdentityFromTheOrigin(t *testing.T) {
	origin := ingest.Origin{Host: "rack-2", Alloc: testAlloc, Task: "cart", Stream: "stderr"}
	run(t, Options{}, origin, is("a task's fields are its own", at+" [ERROR] app: x: alloc_id=OTHER task=resize",
		want{"source": "task", "alloc": "ALLOC", "task": "cart", "host": "rack-2", "stream": "stderr"}))
	origin.Task = "connect-proxy-cart"
	run(t, Options{}, origin, is("a sidecar", "plain words", want{"source": "envoy", "alloc": "ALLOC"}))
}

func TestFacts(t *testing.T) {
	fact := func(log string, want Fact) {
		t.Helper()
		records := 0
		NewParser(Options{}).Each(Block{Data: []byte(withIDs(log))}, func(e *Event) {
			records++
			if got, ok := FactOf(e); ok != (want.Kind != "") || ok && got != want {
				t.Errorf("%s:\n got %+v\nwant %+v", log, got, want)
			}
		})
		selected := 0
		NewFilter(Options{}, nil).Select(Block{Data: []byte(withIDs(log))}, func(*Event, []int32) { selected++ })
		if records != 1 || want.Kind != "" && selected != 1 {
			t.Errorf("%s: %d records, of which the filter selects %d", strings.TrimSpace(log), records, selected)
		}
	}
	fact("$ nomad alloc logs -stderr 3d6f81c2 connect-proxy-cart", Fact{Kind: FactPrompt, Alloc: "3d6f81c2", Task: "connect-proxy-cart"})
	fact("ops@rack-2:~$ sudo nomad alloc logs -task cart -n 20 ALLOC | tail", Fact{Kind: FactPrompt, Alloc: testAlloc, Task: "cart"})
	fact("nomad job status shop", Fact{Kind: FactPrompt, Job: "shop"})
	fact("I ran nomad alloc logs 3d6f81c2 twice", Fact{})
	fact("Node Name           = rack-2", Fact{Kind: FactRow, Key: "Node Name", Value: "rack-2"})
	fact("Nomad v1.8.2 (abc)", Fact{Kind: FactAgent, Program: "nomad", Version: "1.8.2"})
	fact("==> Starting Consul agent...\n     Version: 'v1.14.3'\n   Node name: 'rack-2'", Fact{Kind: FactAgent, Program: "consul", Version: "1.14.3", NodeName: "rack-2"})
	fact(at+" [INFO]  client: started client: node_id=OTHER", Fact{Kind: FactAgent, NodeID: testOther})
	fact(`Allocation "3d6f81c2" created: node "b94e07a5", group "web"`, Fact{Kind: FactAlloc, Alloc: "3d6f81c2", NodeID: "b94e07a5", Group: "web"})
}
