package report

import (
	"reflect"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/patterns"
)

func TestAnonymizeText(t *testing.T) {
	check := func(text, want string) {
		t.Helper()
		r := &Report{Findings: []patterns.Finding{{Nodes: []string{"oak-1"}, Evidence: []patterns.Evidence{{Text: text}}}}}
		Anonymize(r)
		if got := r.Findings[0].Evidence[0].Text; got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	stays := func(text string) { t.Helper(); check(text, text) }

	check("OAK-1 oak-10 logs/nomad-oak-1.log oak-1.global", "host-1 oak-10 logs/nomad-host-1.log host-1.global")
	check(`a\noak-1 \u003eoak-1 %2Foak-1 `+"\x1b[1;31moak-1", `a\nhost-1 \u003ehost-1 %2Fhost-1 `+"\x1b[1;31mhost-1")
	check("read tcp 10.4.0.7:5100->10.4.0.9:8502: reset by 10.4.0.7.", "read tcp 198.18.0.1:5100->198.18.0.2:8502: reset by 198.18.0.1.")
	check("198.18.0.2 198.18.0.1 node=host-2 host-2", "198.18.0.1 198.18.0.2 node=host-2 host-2")
	check("[fd00:4::a]:4647 fd00:4:0::a fe80::1%eth0 ::ffff:10.4.0.7", "[2001:db8::1]:4647 2001:db8::1 2001:db8::2%eth0 ::ffff:198.18.0.1")
	check("remote_address:10.4.0.7:80 from=10.4.0.0/24", "remote_address:198.18.0.1:80 from=198.18.0.2/24")
	check("link 3C:22:fb:00:1a:9e up", "link 02:00:00:00:00:01 up")
	check(`Get "https://vault.acme.io:8200/v1": oak-1.acme.io acme.io`, `Get "https://host-2.domain-1.example:8200/v1": host-1.domain-1.example domain-1.example`)
	check("pull registry.acme.systems:5000/cart:3", "pull host-2.domain-1.example:5000/cart:3")
	check("logs/db.acme.net.log.1 ops@acme.net", "logs/host-2.domain-1.example.log.1 ops@domain-1.example")
	check("dial tcp: lookup ledger on 127.0.0.53:53", "dial tcp: lookup host-2 on 127.0.0.53:53")
	check("Mar  9 09:12:00 birch nomad[81]: birch left", "Mar  9 09:12:00 host-2 nomad[81]: host-2 left")
	check("2026-03-09T09:12:00+0000 birch kernel: oom", "2026-03-09T09:12:00+0000 host-2 kernel: oom")
	check("serf: EventMemberFailed: elm.global 10.4.0.7", "serf: EventMemberFailed: host-2.global 198.18.0.1")
	check("memberlist: Suspect elm has failed", "memberlist: Suspect host-2 has failed")
	check(`server="elm (Addr: tcp/10.4.0.7:8300)" {"_HOSTNAME":"ash"}`, `server="host-2 (Addr: tcp/198.18.0.1:8300)" {"_HOSTNAME":"host-3"}`)
	check("root@ash:~# ping ip-10-4-0-7 fir.node.dc1.consul", "root@host-2:~# ping host-3 host-4.node.dc1.consul")

	stays("2026-03-09T09:12:00.114Z [ERROR] client.alloc_runner.task_runner: agent.server.raft: v1.9.3 took 1.5s")
	stays("127.0.0.1:8502 [::1]:4646 0.0.0.0 169.254.169.254 255.255.255.0 http://localhost:8500")
	stays("node_id=" + cartAlloc + " node=" + cartAlloc + " consul.log:212 grpc_stream.h:63 client/rpc.go:12 job.nomad:3")
	stays("valid for server.global.nomad, not server.dc1.consul; https://cart.service.consul:443")
	stays("github.com/hashicorp/nomad/client.(*Client).run() type.googleapis.com/envoy.config.cluster.v3.Cluster Envoy::Add::Face")
	stays("serial 3c:22:fb:00:1a:9e:77:01:02:03")
}

func TestAnonymizeReachesEveryField(t *testing.T) {
	r := reportOf("oak-1")
	r.Notes = []string{"oak-1 is at 10.4.0.7"}
	Anonymize(r)
	for line := range strings.Lines(render(t, "json", r, Options{})) {
		key, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		if (strings.Contains(line, "oak") || strings.Contains(line, "10.4")) && !listed(`"rule" "near" "level" "format"`, key) {
			t.Errorf("left in: %s", line)
		}
	}
}

func TestAnonymizeIsStableAndSharesNothing(t *testing.T) {
	original := largeReport(300)
	first, second := *original, *original
	Anonymize(&first)
	Anonymize(&second)
	if !reflect.DeepEqual(original, largeReport(300)) {
		t.Error("the report that shares its lists has changed")
	}
	if !reflect.DeepEqual(first, second) {
		t.Error("two runs differ")
	}
	if got, want := summarize(&first).Headline, summarize(original).Headline; got != want {
		t.Errorf("nodes were merged or split: %q, want %q", got, want)
	}
}

func TestAnonymizeKeepsAdviceWhenAHostIsCalledNomad(t *testing.T) {
	r := &Report{Findings: []patterns.Finding{{Nodes: []string{"nomad"}, Fix: "Run `nomad node status`."}}}
	Anonymize(r)
	if f := r.Findings[0]; f.Nodes[0] != "host-1" || f.Fix != "Run `nomad node status`." {
		t.Errorf("got %+v", f)
	}
}

func BenchmarkAnonymize(b *testing.B) {
	original := largeReport(10_000)
	for b.Loop() {
		r := *original
		Anonymize(&r)
	}
}
