package state

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

const checkFailed = "Check is now critical"

// maxCheckOutput bounds a check's output, which can be a whole web page.
const maxCheckOutput = 1024

// check is a result from Nomad or from Consul. Nomad's lacks the allocation and Consul's the time,
// so whoever fetched it adds AllocID and Timestamp.
type check struct {
	AllocID, Status, Output string
	Timestamp               int64 // seconds

	Check, Service, Task string // Nomad's
	StatusCode           int

	Name, ServiceID, ServiceName string // Consul's
}

func (b *batch) check(c *check) {
	if c.Status != "failure" && c.Status != "critical" {
		return
	}
	alloc := c.AllocID
	if id, ok := strings.CutPrefix(c.ServiceID, "_nomad-task-"); ok && alloc == "" && len(id) >= 36 {
		alloc = id[:36]
	}
	name, service := cmp.Or(c.Check, c.Name), cmp.Or(c.Service, c.ServiceName)
	output := strings.TrimSpace(c.Output)
	if len(output) > maxCheckOutput {
		output = strings.ToValidUTF8(output[:maxCheckOutput], "") + "…"
	}
	provider, code := "nomad", ""
	if c.Status == "critical" {
		provider = "consul"
	}
	if c.StatusCode != 0 {
		code = strconv.Itoa(c.StatusCode)
	}
	if b.first(alloc, name, service, code, output) {
		b.say(b.when(time.Unix(c.Timestamp, 0)), levelWarn, "check", checkFailed,
			"alloc_id", alloc, "task", c.Task, "provider", provider, "check", name, "service", service, "status_code", code, "output", output)
	}
}
