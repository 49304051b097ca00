package bundle

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/packtest"
)

const allocDir = "alloc/" + testAlloc

func TestLayouts(t *testing.T) {
	check := func(name string, want ingest.Origin) {
		t.Helper()
		got := OriginOf(name)
		if got.Name, got.Series = "", ""; got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
	check("nomad-debug-2025-03-04-050607Z/client/"+testNode+"/monitor.log", ingest.Origin{Unit: "nomad", Host: testNode})
	check("renamed/server/srv.rack-2.global/monitor_export.log", ingest.Origin{Unit: "nomad", Host: "srv.rack-2"})
	check("old/server/leader/monitor.log", ingest.Origin{Unit: "nomad"})
	check("consul-debug-2025-03-04T05-06-07Z/consul.log", ingest.Origin{Unit: "consul"})
	check("consul-debug-1741064767/1741064797/consul.log", ingest.Origin{Unit: "consul"})
	check("hcdiag2025/ConsulDebug77/ConsulDebug.tar.gz/ConsulDebug/consul.log", ingest.Origin{Unit: "consul"})
	check("hcdiag2025/VaultDebug3/vault.log", ingest.Origin{Unit: "vault"})
	check("hcdiag2025/journald-nomad.log", ingest.Origin{Unit: "nomad"})
	check("hcdiag2025/docker-cart-"+testAlloc+".log", ingest.Origin{Alloc: testAlloc, Task: "cart"})
	check(allocDir+"/alloc/logs/cart.v2.stdout.12.gz", ingest.Origin{Alloc: testAlloc, Task: "cart.v2", Stream: "stdout"})
	check(testNode+"/"+allocDir+"/alloc/logs/cart.stderr.0", ingest.Origin{Alloc: testAlloc, Task: "cart", Stream: "stderr"})
	check("cart.stderr.0", ingest.Origin{Task: "cart", Stream: "stderr"})
	check(allocDir+"/cart/executor.out", ingest.Origin{Unit: "nomad", Alloc: testAlloc, Task: "cart"})
	check("logs/monitor.log", ingest.Origin{})

	if a, b := OriginOf("consul-debug-1/1741064767/consul.log"), OriginOf("consul-debug-1/1741064797/consul.log"); a.Series == "" || a.Series != b.Series {
		t.Errorf("the intervals of one log are %q and %q", a.Series, b.Series)
	}
}

func TestTheFolderAboveTheWorkingDirectoryNamesTheAllocation(t *testing.T) {
	t.Chdir(packtest.Folder(t, file(allocDir+"/alloc/logs/cart.stderr.0", "x\n")) + "/" + allocDir + "/alloc/logs")
	if r := walkWith(t, Walker{}, "cart.stderr.0").read("x\n"); r.origins[0].Alloc != testAlloc {
		t.Errorf("got %+v", r.origins[0])
	}
}

func TestSecretsAreNeverRead(t *testing.T) {
	files := []packtest.File{
		file(allocDir+"/alloc/logs/cart.stderr.0", "log\n"), file(allocDir+"/cart/local/app.log", "local\n"),
		file(allocDir+"/cart/private/vault_token", "secret\n"), file(allocDir+"/cart/secrets/a", "secret\n"), file(allocDir+"/cart/secrets/b/c", "secret\n"),
		file(allocDir+"/cart/alloc/logs/cart.stderr.0", "log\n"), file(allocDir+"/cart/etc/passwd", "host\n"),
	}
	everywhere(t, files, func(r *result) {
		r.read("log\n", "local\n").skipped("cart/secrets: "+reasonSecret, "cart/private: "+reasonSecret, "cart/alloc: "+reasonChroot, "cart/etc: "+reasonChroot)
	})
	t.Chdir(packtest.Folder(t, files...))
	walkWith(t, Walker{}, allocDir+"/cart/secrets/a", allocDir+"/cart/private").read().skipped("secrets/a: "+reasonSecret, "private: "+reasonSecret)
}

func TestAccessoriesAreLeftOut(t *testing.T) {
	const log = `{"@level":"info"}` + "\n"
	everywhere(t, []packtest.File{
		file("b/client/n/goroutine-debug2.txt", "goroutine 7 [running]:\n"), file("b/client/n/heap.prof", "\x1f\x8b"),
		file("b/cluster/vault-sys-health.json", `{"Error":"dial tcp: no such host"}`), file("b/index.json", `["cluster/nodes.json"]`),
		file("b/interval/0000/csi-plugins.json", ""), file("b/interval/0000/metrics.json", `{"Timestamp":"x"}`),
		file("b/cluster/leader.json", `"10.4.0.2:4647"`), file("c/agent.json", "{\n\t\"Config\": {}}"), file("hcdiag2025/hcdiag.log", "[WARN] x\n"), file("hcdiag2025/results.json", `{"host":{}}`),
		file("mine/agent.json", log), file("mine/host.json", `{"PRIORITY":"6"}`), file("mine/results.json", log),
	}, func(r *result) {
		r.read(log, `{"PRIORITY":"6"}`, log).skipped("are not logs; this is the first of 10 such files")
	})
}

func TestRotatedSetsAreReadOldestFirst(t *testing.T) {
	// The names are given oldest first, and stored newest first.
	inOrder := func(names ...string) {
		var files []packtest.File
		for _, name := range names {
			files = append([]packtest.File{file(name, name+"\n")}, files...)
		}
		t.Run(names[0], func(t *testing.T) {
			everywhere(t, files, func(r *result) {
				if got := strings.Fields(strings.Join(r.texts, "")); strings.Join(got, " ") != strings.Join(names, " ") {
					r.Errorf("read %v", got)
				}
			})
		})
	}
	inOrder("nomad.log.10.gz", "nomad.log.2.gz", "nomad.log.1", "nomad.log")
	inOrder("syslog.2", "syslog.1", "syslog")
	inOrder("nomad.log-20241231.gz", "nomad.log-20250101", "nomad.log")
	inOrder("consul-1741064767000000000.log", "consul-1741151167000000000.log", "consul.log")
	inOrder("cart.stderr.0", "cart.stderr.2", "cart.stderr.10")
	inOrder("node.1", "node.2")
}

func TestALineSplitBetweenTaskLogs(t *testing.T) {
	split := func(name string, files []packtest.File, want ...string) {
		t.Run(name, func(t *testing.T) { everywhere(t, files, func(r *result) { r.read(want...) }) })
	}
	split("joined", []packtest.File{file("a.stderr.9", "one\ntw"), file("a.stderr.10", "o\nthree")}, "one\n", "two\nthree")
	split("inside a character", []packtest.File{file("a.stderr.0", "caf\xc3"), file("a.stderr.1", "\xa9\n")}, "", "caf\u00e9\n")
	split("not over a missing file", []packtest.File{file("a.stderr.0", "tw"), file("a.stderr.2", "o\n")}, "tw", "o\n")
	split("not into another stream", []packtest.File{file("a.stderr.0", "tw"), file("a.stdout.1", "o\n")}, "tw", "o\n")
	split("the next is empty", []packtest.File{file("a.stderr.0", "one\ntw"), file("a.stderr.1", "")}, "one\n", "tw")
}
