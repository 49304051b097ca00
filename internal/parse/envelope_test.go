package parse

import (
	"testing"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

const (
	inner   = `[WARN]  client: disk \"data\" is full`
	taskLog = "/srv/nomad/alloc/ALLOC/alloc/logs/cart.stderr.0"
)

// shipped adds to a want what every envelope around inner must give.
func shipped(name, log string, w want) sample {
	w["time"], w["level"], w["message"], w["raw"] = at, "warn", `disk "data" is full`, `[WARN]  client: disk "data" is full`
	return is(name, log, w)
}

var envelopeSamples = []sample{
	shipped("journal", `{"__REALTIME_TIMESTAMP":"1741064767123000","PRIORITY":"6","_HOSTNAME":"rack-2","_SYSTEMD_UNIT":"nomad.service","MESSAGE":"`+inner+`"}`,
		want{"envelope": "journal JSON", "host": "rack-2", "unit": "nomad", "source": "nomad"}),
	shipped("journal from Docker", `{"__REALTIME_TIMESTAMP":"1741064767123000","PRIORITY":"3","CONTAINER_NAME":"cart-ALLOC","MESSAGE":"`+inner+`"}`,
		want{"alloc": "ALLOC", "task": "cart", "source": "task"}),
	is("journal byte array", `{"MESSAGE":[27,91,51,49,109,110,111,27,91,48,109],"_PID":"4"}`, want{"message": "no"}),
	is("journal field given twice", `{"MESSAGE":["one","two"]}`, want{"message": "one"}),
	is("journal priority is the kernel's level only", `{"_TRANSPORT":"kernel","PRIORITY":"3","MESSAGE":"x"}`+"\n"+`{"_SYSTEMD_UNIT":"app.service","PRIORITY":"3","MESSAGE":"x"}`,
		want{"source": "kernel", "level": "error"}, want{"level": ""}),
	is("journal pieces", `{"CONTAINER_NAME":"a","CONTAINER_PARTIAL_MESSAGE":"true","MESSAGE":"one tw"}`+"\n"+`{"CONTAINER_NAME":"a","MESSAGE":"o three"}`, want{"message": "one two three"}),
	shipped("Docker", `{"log":"`+inner+`\n","stream":"stderr","attrs":{"com.hashicorp.nomad.alloc_id":"ALLOC","com.hashicorp.nomad.job_name":"shop"},"time":"`+at+`"}`,
		want{"envelope": "Docker JSON", "stream": "stderr", "alloc": "ALLOC", "job": "shop"}),
	is("Docker pieces around the other stream",
		`{"log":"one tw","stream":"stderr","time":"`+at+`"}`+"\n"+`{"log":"other\n","stream":"stdout","time":"`+at+`"}`+"\n"+`{"log":"o three\n","stream":"stderr","time":"`+at+`"}`,
		want{"message": "one two three"}, want{"message": "other"}),
	is("CRI pieces", at+" stderr P [ERROR] a: one \n"+at+" stderr F two\n"+at+" stdout F next", want{"envelope": "CRI", "time": at, "message": "one two"}, want{"stream": "stdout"}),
	shipped("Vector file", `{"file":"`+taskLog+`","host":"rack-2","message":"`+inner+`","source_type":"file","timestamp":"`+at+`"}`,
		want{"host": "rack-2", "alloc": "ALLOC", "task": "cart", "stream": "stderr"}),
	shipped("Vector Docker", `{"container_name":"cart-ALLOC","label":{"com.hashicorp.nomad.job_name":"shop"},"message":"`+inner+`","source_type":"docker_logs","timestamp":"`+at+`"}`,
		want{"alloc": "ALLOC", "task": "cart", "job": "shop"}),
	is("the agent's fields as labels", `{"message":"[ERROR] client.alloc_runner.task_runner: prestart failed","alloc_id":"ALLOC","task":"connect-proxy-cart","source_type":"file"}`,
		want{"source": "nomad", "alloc": "ALLOC", "task": "connect-proxy-cart"}),
	shipped("Fluent Bit tail", `{"date":1741064767.123,"log":"`+inner+`","path":"`+taskLog+`"}`, want{"alloc": "ALLOC"}),
	shipped("Fluent Bit systemd", `{"@timestamp":1741064767.123,"hostname":"rack-2","systemd_unit":"consul.service","message":"`+inner+`"}`, want{"host": "rack-2", "source": "consul"}),
	shipped("Filebeat", `{"@timestamp":"`+at+`","agent":{"hostname":"relay"},"host":{"name":"rack-2"},"log":{"offset":9,"file":{"path":"`+taskLog+`"}},"message":"`+inner+`"}`,
		want{"host": "rack-2", "alloc": "ALLOC", "task": "cart"}),
	shipped("Filebeat with Nomad's metadata", `{"@timestamp":"`+at+`","message":"`+inner+`","nomad":{"allocation":{"id":"ALLOC"},"job":{"name":"shop"},"task":{"name":"cart"}}}`,
		want{"alloc": "ALLOC", "task": "cart", "job": "shop"}),
	shipped("logcli JSON", `{"labels":{"host":"rack-2","unit":"nomad.service","nomad_cluster":"east"},"line":"`+inner+`","timestamp":"`+at+`"}`,
		want{"host": "rack-2", "unit": "nomad", "cluster": "east"}),
	is("logcli", `2025-03-04T05:06:07Z {host="rack-2", unit="nomad.service"}   `+warning, want{"envelope": "logcli", "host": "rack-2", "unit": "nomad", "level": "warn"}),
	is("JSON in JSON", `{"host":"rack-2","source_type":"file","message":"{\"@level\":\"error\",\"@message\":\"a \\\"b\\\"\"}"}`, want{"host": "rack-2", "level": "error", "message": `a "b"`}),
	is("an application's own JSON", `{"level":"error","message":"cart is empty","user":7}`, want{"envelope": "", "format": "json", "level": "error", ".user": "7"}),
}

func TestEnvelopes(t *testing.T) { check(t, envelopeSamples...) }

func TestFieldMap(t *testing.T) {
	fields := FieldMap{Message: "event.text", Time: "at", Host: "where.box", Unit: "who", File: "from", Job: "svc", Cluster: "site"}
	run(t, Options{Fields: fields}, ingest.Origin{},
		shipped("nested keys", `{"at":1741064767123,"event":{"text":"`+inner+`"},"message":"unused","where":{"box":"rack-2"},"who":"nomad","site":"east"}`,
			want{"host": "rack-2", "unit": "nomad", "cluster": "east"}),
		shipped("dotted keys", `{"at":"`+at+`","event.text":"`+inner+`","from":"`+taskLog+`","svc":"shop"}`, want{"alloc": "ALLOC", "job": "shop"}),
		shipped("built-in shapes still work", `{"timestamp":"`+at+`","line":"`+inner+`"}`, want{}))
}
