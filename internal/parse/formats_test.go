package parse

import (
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	at      = "2025-03-04T05:06:07.123Z"
	warning = at + ` [WARN]  client.rpc: error performing RPC: error="no servers" rpc=Node.Register`
)

var hclogSamples = []sample{
	is("text", warning, want{
		"format": "hclog", "time": at, "level": "warn", "logger": "client.rpc", "message": "error performing RPC", "source": "nomad",
		".error": "no servers", ".rpc": "Node.Register", "text": "client.rpc: error performing RPC\nno servers\nNode.Register", "raw": warning, "troubled": "true",
	}),
	is("levels", at+" [TRACE] a: x\n"+at+" [DEBUG] a: x\n"+at+" [INFO]  a: failed to x\n"+at+" [INFO ] a: x\n"+at+" [WARN ] a: x\n"+at+" [ERROR] a: x",
		want{"level": "trace", "line": "1"}, want{"level": "debug"}, want{"level": "info", "troubled": "false"},
		want{"level": "info", "message": "x"}, want{"level": "warn"}, want{"level": "error", "line": "6"}),
	is("offset", "2025-03-04T07:06:07.123+0200 [INFO]  agent: up", want{"time": at, "logger": "agent", "source": ""}),
	is("no logger", at+" [INFO]  proxy is ready", want{"logger": "", "message": "proxy is ready"}),
	is("colon in the message", at+" [INFO]  nomad: serf: EventMemberJoin: srv-a.global 10.4.0.2", want{"logger": "nomad", "message": "serf: EventMemberJoin: srv-a.global 10.4.0.2"}),
	is("duplicate keys", at+" [ERROR] client: x: error=first error=second", want{".error": "first", "text": "client: x\nfirst\nsecond"}),
	is("escaped quotes", at+` [ERROR] client: x: error="Get \"http://a/v1\": EOF\n" tries=2`, want{".error": "Get \"http://a/v1\": EOF\n", ".tries": "2"}),
	is("bare quotes of old versions", at+` [ERROR] client: x: error="prestart hook "vault" failed: a=b" tries=2`, want{".error": `prestart hook "vault" failed: a=b`, ".tries": "2"}),
	is("unquoted value with spaces", at+" [INFO]  nomad.raft: x: servers=[{Voter a b}] index=4", want{".servers": "[{Voter a b}]", ".index": "4"}),
	is("source location", at+" [DEBUG] go-plugin@v1.6.0/client.go:791: client.driver_mgr: plugin started: pid=12", want{"logger": "client.driver_mgr", "message": "plugin started", ".pid": "12"}),
	is("barred value", at+" [ERROR] client.vault: login failed: alloc_id=ALLOC\n  error=\n  | Error making API request.\n  | \n  | * permission denied\n   recoverable=false\n"+warning,
		want{"alloc": "ALLOC", ".error": "Error making API request.\n\n* permission denied", ".recoverable": "false"}, want{"line": "7"}),
	is("fields on the next line", at+" [ERROR] client: hook failed:\n  error=\"exit status 1\" task=web", want{"message": "hook failed", ".error": "exit status 1", "task": "web"}),
	is("quote over lines", at+" [ERROR] client: x: error=\"2 errors occurred:\n\t* disk full\n\t* no route\n\n\" task=web\n"+warning,
		want{".error": "2 errors occurred:\n* disk full\n* no route\n", "task": "web"}, want{"line": "6"}),
	is("error list", "2025/03/04 05:06:07 [ERR] client: failed to start: 1 error(s) occurred:\n\n* no such image\n\nAny ideas?",
		want{"message": "failed to start: 1 error(s) occurred:\n* no such image"}, want{"format": "text", "line": "5"}),
	is("before hclog", "    2020/04/14 21:59:10.482113 [ERR] consul: RPC failed to server 10.4.0.2:8300",
		want{"time": "2020-04-14T21:59:10.482113Z", "level": "error", "logger": "consul", "source": "consul"}),
	is("task event at INFO", at+` [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ALLOC task=web type="Driver Failure" msg="no such image" failed=false`,
		want{"type": "Driver Failure", "message": "no such image", "alloc": "ALLOC", "task": "web", "troubled": "true"}),
	is("healthy task event", at+` [INFO]  client.alloc_runner.task_runner: Task event: alloc_id=ALLOC task=web type=Started msg="Task started by client" failed=false`,
		want{"type": "Started", "troubled": "false"}),
	is("JSON", `{"@level":"error","@message":"prestart failed","@module":"client.alloc_runner","@timestamp":"`+at+`","alloc_id":"ALLOC","error":"hook \"a\": x \u003c y","n":3,"tags":["a"]}`,
		want{
			"format": "json", "time": at, "level": "error", "logger": "client.alloc_runner", "message": "prestart failed", "alloc": "ALLOC",
			".error": `hook "a": x < y`, ".n": "3", ".tags": `["a"]`, "envelope": "",
		}),
	is("JSON with fields named like its own keys", `{"@level":"error","@message":"m","@timestamp":"`+at+`","level":"info","response_flags":"UH"}`+"\n"+`{"@level":"warn"`,
		want{"format": "json", "level": "error", "message": "m", "time": at}, want{"line": "2"}),
	is("syslog, with another writer inside a record", "Mar  4 05:06:07 n1 nomad[7]: "+at+" [ERROR] client: x:\nMar  4 05:06:07 n1 nomad[8]: "+warning+
		"\nMar  4 05:06:07 n1 nomad[7]:   error=late\nMar  4 05:06:08 n1 nomad[7]: "+warning,
		want{".error": "late"}, want{"line": "2"}, want{"line": "4"}),
	is("JSON task event", `{"@level":"info","@message":"Task event","@module":"client.alloc_runner.task_runner","@timestamp":"`+at+`","msg":"Exit Code: 3","task":"web","type":"Terminated"}`,
		want{"type": "Terminated", "message": "Exit Code: 3", "task": "web"}),
	is("JSON cut short", `{"@level":"error","@message":"lost the lea`, want{"level": "error", "message": "lost the lea"}),
	is("programs", at+" [INFO]  agent.server.raft: x\n"+at+" [INFO]  core: x\n"+at+" [INFO]  consul.sync: x\n"+at+" [INFO]  core.sched: x",
		want{"source": "consul"}, want{"source": "vault"}, want{"source": "nomad"}, want{"source": "nomad"}),
	is("banner", "==> Nomad agent configuration:\n\n       Bind Addrs: HTTP: [0.0.0.0:4646]\n          Version: 1.8.2\n\n==> Nomad agent started! Log data will stream in below:\n",
		want{"format": "banner", "source": "nomad", "troubled": "false"}, want{"format": "banner", "line": "6"}),
	is("banner error", "==> Error starting agent: listen tcp :4646: bind: address already in use", want{"format": "banner", "level": "error", "troubled": "true"}),
	is("our own lines", warning+" "+Marker+"=1\n"+warning, want{"line": "2"}),
}

var envoySamples = []sample{
	is("log", "[2025-03-04 05:06:07.123][14][warning][config] [./source/common/config/grpc_stream.h:191] stream closed: 14, no healthy upstream", want{
		"format": "envoy", "source": "envoy", "time": at, "level": "warn", "logger": "config", "message": "stream closed: 14, no healthy upstream",
		".location": "./source/common/config/grpc_stream.h:191",
	}),
	is("no location", "[2025-03-04 05:06:07.123][1][critical][main] error initializing configuration", want{"level": "error", "message": "error initializing configuration"}),
	is("old location", "[2025-03-04 05:06:07.123][1][info][main] source/server/server.cc:238] initializing epoch 0", want{"message": "initializing epoch 0"}),
	is("no time", "[warning][config] rejected", want{"format": "envoy", "level": "warn", "time": ""}),
	is("continuation", "[2025-03-04 05:06:07.123][9][debug][http] request headers complete:\n':path', '/ready'\n':method', 'GET'\n\n[2025-03-04 05:06:08.000][9][debug][http] done",
		want{"message": "request headers complete:\n':path', '/ready'\n':method', 'GET'"}, want{"line": "5"}),
	is("access text", `[`+at+`] "GET /cart HTTP/1.1" 503 UF,URX 0 91 12 - "-" "curl/8.5" "req-1" "cart.internal" "10.4.0.9:21000"`, want{
		"source": "access", "time": at, ".method": "GET", ".path": "/cart", ".response_code": "503", ".response_flags": "UF,URX",
		".authority": "cart.internal", ".upstream_host": "10.4.0.9:21000", "troubled": "true",
	}),
	is("access healthy", `[`+at+`] "GET / HTTP/2" 200 - 0 2 1 1 "-" "-" "-" "-" "10.4.0.9:80"`, want{".response_flags": "", "troubled": "false"}),
	is("access TCP", `[`+at+`] "- - -" 0 UH 0 0 0 - "-" "-" "-" "-" "-"`, want{"source": "access", ".response_flags": "UH", "troubled": "true"}),
	is("access JSON", `{"start_time":"`+at+`","response_code":503,"response_flags":"UH","upstream_cluster":"cart.default.dc1","upstream_host":null,"path":"/"}`,
		want{"source": "access", "time": at, ".response_code": "503", ".upstream_cluster": "cart.default.dc1", ".upstream_host": "", "troubled": "true"}),
	is("access JSON in camel case", `{"startTime":"`+at+`","responseCode":"200","responseFlags":"-"}`, want{".response_code": "200", "troubled": "false"}),
}

var systemSamples = []sample{
	is("short", "Mar 04 05:06:07 rack-2 nomad[812]:     "+warning,
		want{"envelope": "syslog", "host": "rack-2", "unit": "nomad", "time": at, "level": "warn", ".error": "no servers"}),
	is("RFC 3164", "<30>Mar  4 05:06:07 rack-2 consul: "+at+" [WARN]  agent: x", want{"host": "rack-2", "source": "consul", "logger": "agent"}),
	is("short-iso", "2025-03-04T06:06:07+0100 rack-2 vault[9]: plain words", want{"time": "2025-03-04T05:06:07Z", "source": "vault", "message": "plain words"}),
	is("short-full", "Tue 2025-03-04 05:06:07 UTC rack-2 nomad[812]: "+warning, want{"host": "rack-2", "level": "warn"}),
	is("short-unix", "1741064767.123000 rack-2 vault[9]: plain words", want{"time": at, "host": "rack-2", "message": "plain words"}),
	is("short-monotonic", "[ 8123.004512] rack-2 nomad[812]: "+warning+"\n[ 8123.004513] rack-2 kernel: x", want{"source": "nomad", "host": "rack-2"}, want{"message": "x"}),
	is("an agent's own syslog", `Mar 04 05:06:07 rack-2 nomad[812]: client.rpc: call failed: error="no servers"`,
		want{"format": "hclog", "level": "", "logger": "client.rpc", ".error": "no servers"}),
	is("a whole record through rsyslog", "Mar 04 05:06:07 rack-2 nomad[812]: [ERROR] client: x:#012  error=#012  | one#012  | two#012   tries=2",
		want{".error": "one\ntwo", ".tries": "2"}),
	is("no host", "Mar 04 05:06:07 nomad[812]: "+warning, want{"host": "", "unit": "nomad", "level": "warn"}),
	is("RFC 5424", "<28>1 2025-03-04T05:06:07Z rack-2 nomad 812 - - "+warning+"\n<28>1 "+at+` rack-3 nomad 812 - [meta n="1"] words`,
		want{"host": "rack-2", "unit": "nomad", "level": "warn"}, want{"host": "rack-3", "time": at, "message": "words"}),
	is("around JSON", `Mar 04 05:06:07 rack-2 nomad[812]: {"@level":"warn","@message":"x","@timestamp":"`+at+`"}`, want{"format": "json", "host": "rack-2", "time": at}),
	is("around Envoy", "Mar 04 05:06:07 rack-2 envoy[5]: [2025-03-04 05:06:07.123][1][warning][config] x", want{"format": "envoy", "host": "rack-2"}),
	is("another writer inside a record",
		"Mar 04 05:06:07 rack-2 nomad[812]: "+at+" [ERROR] client: x:\nMar 04 05:06:07 rack-2 nomad[812]:   error=\nMar 04 05:06:07 rack-2 sshd[3]: Accepted publickey\n"+
			"Mar 04 05:06:07 rack-2 nomad[812]:   | no route",
		want{".error": "no route"}, want{"unit": "sshd", "line": "3"}),
	is("kernel", "Mar 04 05:06:07 rack-2 kernel: Memory cgroup out of memory: Killed process 77 (java)", want{"source": "kernel", "time": "2025-03-04T05:06:07Z"}),
	is("dmesg -T", "[Tue Mar  4 05:06:07 2025] nf_conntrack: table full\n[Tue Mar 04 05:06:07 2025] [error] no such file",
		want{"source": "kernel", "time": "2025-03-04T05:06:07Z", "message": "nf_conntrack: table full"}, want{"source": ""}),
	is("dmesg", "[ 8123.004512] nf_conntrack: table full, dropping packet", want{"source": "kernel", "message": "nf_conntrack: table full, dropping packet"}),
	is("systemd", "Mar 04 05:06:07 rack-2 systemd[1]: nomad.service: Failed with result 'exit-code'.", want{"source": "systemd", "troubled": "true"}),
	is("dockerd", `Mar 04 05:06:07 rack-2 dockerd[640]: time="`+at+`" level=error msg="Handler returned error" error="no such image"`,
		want{"source": "docker", "format": "logfmt", "time": at, "level": "error", "message": "Handler returned error", ".error": "no such image"}),
	is("panic", "panic: assignment to entry in nil map\n\ngoroutine 51 [running]:\nexample.com/app.(*Pool).Add(0x0)\n\t/src/pool.go:31 +0x1d\ncreated by main.main\n\t/src/main.go:9 +0x25\n"+warning,
		want{"format": "panic", "level": "error"}, want{"line": "8"}),
	is("panic in the journal", "Mar 04 05:06:07 rack-2 nomad[812]: panic: boom\nMar 04 05:06:07 rack-2 nomad[812]: goroutine 1 [running]:\nMar 04 05:06:07 rack-2 nomad[812]: main.main()",
		want{"source": "nomad", "message": "panic: boom\ngoroutine 1 [running]:\nmain.main()"}),
}

// pasted is the warning as people pass it on.
func pasted(name, log string) sample {
	return is(name, log, want{"time": at, "level": "warn", "logger": "client.rpc", ".error": "no servers", ".rpc": "Node.Register"})
}

var pasteSamples = []sample{
	pasted("indented", "\t  "+warning),
	pasted("no-break spaces", "\u00a0\u00a0"+warning),
	pasted("CRLF", warning+"\r\n"),
	pasted("byte order mark", "\ufeff"+warning),
	pasted("after NUL bytes", "\x00\x00\x00"+warning),
	pasted("quoted twice", "> > "+warning),
	pasted("in backticks", "`"+warning+"`"),
	pasted("coloured", strings.Replace(warning, "[WARN] ", "\x1b[1;33m[WARN] \x1b[0m", 1)),
	pasted("coloured, through rsyslog", strings.Replace(warning, "[WARN] ", "#033[33m[WARN] #033[0m", 1)),
	pasted("rsyslog's tab", "Mar  4 05:06:07 rack-2 nomad[812]: #011"+warning),
	pasted("grep -n", "412:"+warning),
	pasted("grep -n context", "413-"+warning),
	pasted("grep -rn", "logs/nomad.log:412:"+warning),
	pasted("grep -rn context", "logs/nomad.log-413-"+warning),
	pasted("grep -rn in a rotated log", "nomad.log-20250304:412:"+warning),
	is("cat -n", "   412\t"+`{"@level":"warn","@message":"no route","@timestamp":"`+at+`"}`, want{"format": "json", "time": at}),
	is("syslog over TCP", "140 <28>1 "+at+" rack-2 nomad 7 - - "+warning, want{"host": "rack-2", "logger": "client.rpc"}),
	is("journalctl -o short-delta", "[   12.345678 <    0.000012 >] rack-2 nomad[7]: "+warning, want{"host": "rack-2", "time": at}),
	is("consul-template's last words", "Consul Template returned errors:\nopen in.tpl: no such file\nAny idea?",
		want{"text": "Consul Template returned errors:\nopen in.tpl: no such file"}, want{"line": "3"}),
	pasted("docker compose", "nomad-client-1  | "+warning),
	pasted("docker logs -t", "2025-03-04T05:06:08.000000001Z "+warning),
	pasted("in a sentence", "All I get is "+warning),
	is("no time", `[ERROR] agent: startup failed: error="no bind address"`, want{"time": "", "level": "error", ".error": "no bind address"}),
	is("prose", "It broke after the upgrade.\n  See rows[error] below.", want{"format": "text", "level": "", "troubled": "false"}, want{"level": ""}),
	is("prose continues nothing", warning+"\nThen it stopped.", want{".rpc": "Node.Register"}, want{"format": "text"}),
	is("fences", "```\n"+warning+"\n```", want{"raw": warning, "line": "2"}),
	is("status table", "2025-03-04T05:06:07Z  Driver Failure  no such image\n03/04/25 05:06:07 UTC  Not Restarting  Error was unrecoverable\nMar 04, '25 06:06:07 +0100\tKilled\tTask successfully killed",
		want{"type": "Driver Failure", "message": "no such image", "source": "nomad"},
		want{"type": "Not Restarting", "time": "2025-03-04T05:06:07Z"}, want{"type": "Killed", "time": "2025-03-04T05:06:07Z"}),
	is("a sentence that starts like a row", "Started seeing this today", want{"type": ""}),
}

func TestHCLog(t *testing.T)         { check(t, hclogSamples...) }
func TestEnvoy(t *testing.T)         { check(t, envoySamples...) }
func TestSyslogAndHost(t *testing.T) { check(t, systemSamples...) }
func TestPastes(t *testing.T)        { check(t, pasteSamples...) }

func TestRecordLimit(t *testing.T) {
	const record = at + " [ERROR] client: x:\n  error=\n  | one\n  | two"
	run(t, Options{MaxRecordLines: 4}, ingest.Origin{}, is("at the limit", record+"\n"+warning, want{"cut": "false"}, want{"cut": "false"}))
	run(t, Options{MaxRecordLines: 3}, ingest.Origin{}, is("past it", record, want{"cut": "true", ".error": "one"}, want{"raw": "| two"}))
}

func TestWholeRecords(t *testing.T) {
	const open, prefix = at + " [ERROR] client: x:\n  error=\n  | one\n", "Mar 04 05:06:07 rack-2 "
	whole := func(done, rest string) {
		t.Helper()
		if got := WholeRecords([]byte(done + rest)); got != len(done) {
			t.Errorf("cut at %d, want %d", got, len(done))
		}
	}
	whole("", "")
	whole("", open)
	whole(warning+"\n", open)
	whole(warning+"\n", templateErrors+"\nno such file\n")
	whole(open, warning+"\n"+at+" [INF")

	// In an envelope any of the last few writers may go on, so more may be held back than has to be.
	done := strings.Repeat(prefix+"nomad[1]: "+warning+"\n", 30)
	for _, rest := range []string{
		prefix + "nomad[1]: " + at + " [ERROR] client: x:\n" + prefix + "consul[2]: " + warning + "\n",
		at + " stderr P one\n" + at + " stderr P two\n",
	} {
		if got := WholeRecords([]byte(done + rest)); got < len(done)/2 || got > len(done) {
			t.Errorf("cut at %d, and the open record starts at %d", got, len(done))
		}
	}
}
