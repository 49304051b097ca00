package parse

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/scan"
)

// An envelope is what a shipper, the journal or syslog put around a line.
type envelope struct {
	kind                   string
	stamp                  stamp
	host, unit, pid        string
	container, file        string
	alloc, task, job       string
	stream, cluster, level string
	tag                    string // of syslog: all that follows the time, which is so long
	timeLength             int
	partial                bool // the line goes on in the next one of its stream
}

// sameStream reports whether two lines have one writer, so that one can continue the other.
func (e *envelope) sameStream(other *envelope) bool {
	return e.pid == other.pid && e.unit == other.unit && e.host == other.host && e.stream == other.stream &&
		e.file == other.file && e.container == other.container && e.alloc == other.alloc && e.task == other.task
}

// jsonKeys is what one pass over a JSON line learned.
type jsonKeys struct {
	env         envelope
	message     string
	messageKind byte
	messageKey  string
	level       string
	own         bool // the line is a program's own record, not an envelope
	hclog       int  // how many of hclog's level, message and time were seen
	access      bool
	shipped     bool // some key is a shipper's
	foreign     bool // some key is not one that Docker's json-file writes
}

// unwrapJSON classifies a JSON line. It returns the inner line of an envelope, or else completes l.
func (p *Parser) unwrapJSON(l *line, object string) (inner string, wrapped bool) {
	keys := jsonKeys{env: l.env}
	if !p.readKeys(&keys, object, "", 0) {
		return "", false
	}
	switch {
	case keys.access && keys.messageKey == "":
		l.format, l.stamp = formatAccess, keys.env.stamp
		return "", false
	case keys.own || keys.level != "" && !keys.shipped && keys.messageKey != "log":
		l.format, l.stamp, l.level = formatJSON, keys.env.stamp, keys.level
		return "", false
	case keys.messageKey == "":
		return "", false
	}
	l.env = keys.env
	l.decoded = true
	switch keys.messageKind {
	case '[':
		inner = p.scratch.byteArray(keys.message)
	case '"':
		inner = p.scratch.unescape(keys.message)
	default:
		inner = keys.message
	}
	switch {
	case keys.messageKey == "MESSAGE":
		l.env.kind = "journal JSON"
	case keys.messageKey == "log" && !keys.foreign && l.env.stream != "":
		l.env.kind, l.env.partial = "Docker JSON", !strings.HasSuffix(inner, "\n")
	default:
		l.env.kind = "shipper JSON"
	}
	return inner, true
}

func (p *Parser) readKeys(keys *jsonKeys, object, path string, depth int) bool {
	w := walkJSON(object)
	if depth == 0 && !strings.HasPrefix(object, `{"@`) { // of which few keys are read
		p.quotes = scan.AppendOffsetsPast(p.quotes[:0], object, '"')
		w.object, w.quotes = object, p.quotes
	}
	for w.nextPlain() || w.next() {
		key := w.key
		if depth > 0 {
			start := len(p.scratch)
			p.scratch = append(append(append(p.scratch, path...), '.'), key...)
			key = p.scratch.since(start)
		}
		if p.mapped && keys.takeMapped(&p.options.Fields, key, &w) {
			continue
		}
		if depth == 0 && isIdleJournalKey(key) {
			keys.foreign = true
			continue
		}
		if w.kind == '{' && key != "message" {
			if depth < 3 {
				p.readKeys(keys, w.value, key, depth+1)
			}
			keys.foreign = keys.foreign || depth == 0 && key != "attrs"
			continue
		}
		if w.kind == '"' && !isMessageKey(key) {
			w.value = p.scratch.unescape(w.value)
		}
		if depth == 0 {
			// hclog's own keys come first, and the fields after them cannot change what the line is.
			if keys.takeTop(key, &w); keys.hclog == 3 && keys.own && !p.mapped {
				return true
			}
		} else {
			keys.takeLabel(key, w.key, w.value)
		}
	}
	return !w.broken || keys.messageKey != ""
}

// isIdleJournalKey spots most of the fields that journald adds, which say nothing of use.
func isIdleJournalKey(key string) bool {
	switch key {
	case "__CURSOR", "__MONOTONIC_TIMESTAMP", "__SEQNUM", "__SEQNUM_ID", "_BOOT_ID", "_MACHINE_ID", "_STREAM_ID", "_RUNTIME_SCOPE",
		"_UID", "_GID", "_COMM", "_EXE", "_CMDLINE", "_CAP_EFFECTIVE", "_SELINUX_CONTEXT", "_SYSTEMD_CGROUP", "_SYSTEMD_SLICE",
		"_SYSTEMD_INVOCATION_ID", "SYSLOG_FACILITY":
		return true
	}
	return false
}

func isMessageKey(key string) bool {
	return key == "MESSAGE" || key == "message" || key == "log" || key == "line" || key == "body"
}

func (k *jsonKeys) takeMapped(fields *FieldMap, key string, w *jsonWalker) bool {
	switch key {
	case "":
		return false
	case fields.Message:
		k.message, k.messageKind, k.messageKey, k.shipped = w.value, w.kind, "mapped", true
	case fields.Time:
		k.env.stamp = readTimeValue(w.value)
	case fields.Host:
		k.env.host = w.value
	case fields.Unit:
		k.env.unit = w.value
	case fields.File:
		k.env.file = w.value
	case fields.Alloc:
		k.env.alloc = w.value
	case fields.Task:
		k.env.task = w.value
	case fields.Job:
		k.env.job = w.value
	case fields.Cluster:
		k.env.cluster = w.value
	default:
		return false
	}
	return true
}

func (k *jsonKeys) takeTop(key string, w *jsonWalker) {
	k.foreign = k.foreign || key != "log" && key != "stream" && key != "time"
	switch key {
	case "MESSAGE", "message", "log", "line", "body":
		if k.messageKey == "" && (w.kind != 0 || key == "MESSAGE") || key == "MESSAGE" && k.messageKey != "mapped" {
			k.message, k.messageKind, k.messageKey = w.value, w.kind, key
			k.shipped = k.shipped || key == "MESSAGE" || key == "line"
		}
	case "@message":
		k.own, k.hclog = true, k.hclog+1
	case "msg":
		k.own = k.own || k.messageKey != "mapped"
	case "@level", "level", "severity", "lvl":
		if k.level = levelOf(w.value); key[0] == '@' {
			k.hclog++
		}
	case "__REALTIME_TIMESTAMP", "@timestamp", "timestamp", "time", "date", "ts", "start_time", "startTime":
		// hclog's own key wins over a plugin's relayed one.
		if t := readTimeValue(w.value); t.wall != 0 && (k.env.stamp.wall == 0 || key[0] == '@' || key[0] == '_') {
			if k.env.stamp = t; key[0] == '@' {
				k.hclog++
			}
		}
	case "response_flags", "responseFlags", "response_code_details", "responseCodeDetails", "response_flag":
		k.access = true
	case "source_type":
		k.shipped = true
	case "CONTAINER_PARTIAL_MESSAGE":
		k.env.partial = w.value == "true"
	case "PRIORITY", "priority":
		k.env.level = priorityLevel(w.value)
	default:
		k.takeLabel(key, key, w.value)
	}
}

// takeLabel reads a key that says where a line came from. Shippers nest these at will, so most are known by their last part.
func (k *jsonKeys) takeLabel(path, key, value string) {
	if value == "" {
		return
	}
	switch path {
	case "host.name", "host.hostname":
		key = "hostname"
	case "log.file.path", "log.file.name":
		key = "file"
	case "container.name":
		key = "container_name"
	case "nomad.allocation.id":
		key = "alloc_id"
	case "nomad.task.name":
		key = "task"
	case "nomad.job.name":
		key = "job_name"
	case "syslog.identifier", "log.syslog.appname":
		key = "SYSLOG_IDENTIFIER"
	case "agent.hostname":
		return
	}
	switch key {
	case "_HOSTNAME", "HOSTNAME", "_hostname", "hostname", "host", "nodename":
		k.env.host = value
	case "SYSLOG_IDENTIFIER", "syslog_identifier", "appname", "ident":
		k.env.unit = value
	case "_SYSTEMD_UNIT", "SYSTEMD_UNIT", "_systemd_unit", "systemd_unit", "unit":
		if k.env.unit == "" {
			k.env.unit = value
		}
	case "_TRANSPORT":
		if value == "kernel" {
			k.env.unit = value
		}
	case "_PID", "PID", "_pid", "pid":
		k.env.pid = value
		return
	case "CONTAINER_NAME", "container_name", "container":
		k.env.container = value
	case "file", "filename", "path", "filepath":
		if key != "path" && key != "file" || strings.Contains(value, ".log") || strings.Contains(value, "/logs/") || strings.Contains(value, ".std") {
			k.env.file = value
		}
		return
	case "stream":
		k.env.stream = value
	case "com.hashicorp.nomad.alloc_id", "COM_HASHICORP_NOMAD_ALLOC_ID", "com_hashicorp_nomad_alloc_id", "NOMAD_ALLOC_ID", "nomad_alloc_id":
		k.env.alloc = value
	case "alloc_id", "allocation_id":
		k.env.alloc = value
		return
	case "com.hashicorp.nomad.task_name", "COM_HASHICORP_NOMAD_TASK_NAME", "NOMAD_TASK_NAME", "nomad_task", "task_name", "task":
		k.env.task = value
		return
	case "com.hashicorp.nomad.job_name", "COM_HASHICORP_NOMAD_JOB_NAME", "NOMAD_JOB_NAME", "nomad_job", "job_name":
		k.env.job = value
		return
	case "nomad_cluster":
		k.env.cluster = value
	default:
		return
	}
	k.shipped = k.shipped || key != "host" && key != "hostname"
}

func priorityLevel(priority string) string {
	switch priority {
	case "0", "1", "2", "3":
		return LevelError
	case "4":
		return LevelWarn
	}
	return ""
}
