package correlate

import (
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// pasteReach is how many lines below its prompt or heading the output of a command is taken to go on.
const pasteReach = 150

// A paste follows the output of nomad commands in a log: which allocation, task and job the lines below are about.
type paste struct {
	alloc, task, job string
	id               string // the last "ID =" row, which can be that of any kind of object
	line             int64
}

// read takes a prompt or a row. It returns what that tells about the allocation.
func (p *paste) read(f *parse.Fact) (about parse.Fact) {
	if f.Line-p.line > pasteReach || f.Line < p.line {
		*p = paste{}
	}
	p.line = f.Line
	value := f.Value
	switch f.Key {
	case "":
		*p = paste{alloc: f.Alloc, task: f.Task, job: f.Job, line: f.Line}
	case "ID":
		p.id, p.task = value, ""
		if len(p.alloc) >= prefixLen && strings.HasPrefix(value, p.alloc[:prefixLen]) {
			p.takeID()
		} else {
			p.alloc = ""
		}
	case "Eval ID":
		p.takeID()
	case "Name":
		// An allocation's name is job.group[0].
		if name, _, indexed := strings.Cut(value, "["); indexed {
			p.takeID()
			if dot := strings.LastIndexByte(name, '.'); dot > 0 {
				about.Job, about.Group = name[:dot], name[dot+1:]
			}
		} else if p.id != "" && !parse.IsAllocID(p.id) {
			p.job = p.id
		}
	case "Job ID":
		p.job, about.Job = value, value
	case "Node Name":
		about.NodeName = value
	case "Task":
		p.task = value
	}
	about.Alloc = p.alloc
	return about
}

func (p *paste) takeID() {
	if parse.IsAllocID(p.id) && len(p.id) >= len(p.alloc) {
		p.alloc, p.job = p.id, ""
	}
}

// apply gives a signal the identity of the output that it is part of.
func (p *paste) apply(s *patterns.Signal) {
	switch {
	case p.line == 0:
	case !s.Pasted || s.Line-p.line > pasteReach:
		*p = paste{}
	case s.Alloc == "":
		p.line = s.Line
		if s.Alloc = p.alloc; s.Task == "" {
			s.Task = p.task
		}
		if s.Job == "" {
			s.Job = p.job
		}
	}
}
