package correlate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/scan"
)

const (
	prefixLen   = 8
	stderrLines = 8
	// implicit starts the node of lines that name no host. The name of their log follows.
	implicit = "\x00"
)

// A node is a host name, a node ID, or the implicit node of a log.
type node string

func (n node) isImplicit() bool { return n == "" || n[0] == implicit[0] }

// key is the same for a host's short and full names.
func (n node) key() string {
	name := string(n)
	if n.isImplicit() {
		return name
	}
	if dot := strings.IndexByte(name, '.'); dot > 0 && strings.Trim(name[:dot], "0123456789") != "" {
		name = name[:dot]
	}
	return scan.Lower(name)
}

// An allocation is what the logs have told of one.
type allocation struct {
	ID        string `json:"id"`
	Namespace string `json:"namespace,omitempty"`
	Job       string `json:"job,omitempty"`
	Group     string `json:"group,omitempty"`
	Node      node   `json:"node,omitempty"`
	Previous  string `json:"previous,omitempty"`
	// Forerunner is the first of a line of replacements.
	Forerunner string `json:"forerunner,omitempty"`
	// Shared is set if another allocation's ID starts the same way.
	Shared bool        `json:"shared,omitempty"`
	Memory []ownMemory `json:"memory,omitempty"`

	seed  int64 // the number of its last
	grown bool
}

// A directory resolves identities: a prefix to a full ID, an allocation to its job and node, and a node's names to one.
type directory struct {
	allocs generations[string, *allocation] // by prefix; by full ID if the prefix is taken
	recent *[256]*allocation
	stderr generations[string, []patterns.Evidence]
	// aliases lead from a log's implicit node to its ID, and from an ID to a name.
	aliases              generations[node, node]
	lastAsked, lastFound node
	// labels are names that only Consul gave to an implicit node. They are shown, but not compared.
	labels    generations[node, string]
	knowsJobs bool
	versions  map[string][]string
}

func newDirectory(limit int) directory {
	d := directory{recent: new([256]*allocation), versions: map[string][]string{}}
	d.allocs.limit, d.stderr.limit, d.aliases.limit, d.labels.limit = limit, limit/16, 1<<15, 1<<10
	return d
}

// alloc finds an allocation by its ID or prefix. It returns nil for one that is not known, or a prefix that two have.
func (d *directory) alloc(id string) *allocation {
	if len(id) < prefixLen {
		return nil
	}
	recent := &d.recent[id[0]+id[1]<<2+id[2]<<4+id[3]*7]
	if *recent != nil && (*recent).ID == id && len(id) > prefixLen {
		return *recent
	}
	a, _ := d.allocs.get(id[:prefixLen])
	switch {
	case a == nil:
		return nil
	case a.ID == id:
		*recent = a
		return a
	case len(id) == prefixLen && !a.Shared:
		return a
	}
	a, _ = d.allocs.get(id)
	if a != nil && a.ID != id {
		return nil
	}
	return a
}

func (d *directory) fullID(id string) string {
	if len(id) == prefixLen {
		if a := d.alloc(id); a != nil {
			return a.ID
		}
	}
	return id
}

// entry is alloc, but makes the entry that is missing.
func (d *directory) entry(id string) *allocation {
	if a := d.alloc(id); a != nil {
		return a
	}
	key := id[:min(len(id), prefixLen)]
	switch first, _ := d.allocs.get(key); {
	case first == nil:
	case len(first.ID) == prefixLen:
		first.ID = id
		return first
	case len(id) == prefixLen:
		return &allocation{ID: id}
	default:
		first.Shared, key = true, id
	}
	a := &allocation{ID: id}
	d.allocs.put(key, a)
	return a
}

// note learns from a signal that names an allocation. It returns the allocation, unless a prefix could yet prove to be another's.
func (d *directory) note(s *patterns.Signal) *allocation {
	if s.Alloc == "" {
		return nil
	}
	a := d.entry(s.Alloc)
	d.knowsJobs = d.knowsJobs || s.Job != ""
	if a.Job, a.Node = cmp.Or(a.Job, s.Job), cmp.Or(a.Node, node(s.Node), node(s.Host)); len(s.Alloc) == prefixLen {
		return nil
	}
	return a
}

// node follows a name's aliases.
func (d *directory) node(name string) node {
	n := node(name)
	if n == d.lastAsked {
		return d.lastFound
	}
	for range 3 {
		alias, ok := d.aliases.get(n)
		if !ok {
			break
		}
		n = alias
	}
	d.lastAsked, d.lastFound = node(name), n
	return n
}

// name is what to show for a node, or "".
func (d *directory) name(n node) string {
	if n = d.node(string(n)); n.isImplicit() {
		label, _ := d.labels.get(n)
		return label
	}
	return string(n)
}

func (d *directory) alias(from, to node) {
	if _, known := d.aliases.get(from); !known && from != "" && to != "" && from.key() != d.node(string(to)).key() {
		d.aliases.put(from, to)
		d.lastAsked, d.lastFound = "", ""
	}
}

func (c *Correlator) learn(l *log, source string, f *parse.Fact) {
	d := &c.directory
	switch f.Kind {
	case parse.FactAgent:
		c.learnAgent(l, f)
	case parse.FactNode:
		d.learnNode(f)
	case parse.FactAlloc:
		d.learnAlloc(f)
	case parse.FactPrompt, parse.FactRow:
		if about := l.paste.read(f); about.Alloc != "" {
			d.learnAlloc(&about)
		}
	case parse.FactStderr:
		key := f.Alloc + "/" + f.Task
		lines, _ := d.stderr.get(key)
		line := patterns.Evidence{Source: source, Line: f.Line, Text: f.Value, Alloc: key[:len(f.Alloc)], Stderr: true}
		d.stderr.put(key, append(slices.Delete(lines, 0, max(0, len(lines)+1-stderrLines)), line))
		d.entry(f.Alloc)
	}
}

func (c *Correlator) learnAgent(l *log, f *parse.Fact) {
	d, own := &c.directory, l.node
	if known := d.versions[f.Program]; f.Version != "" && len(known) < 16 && !slices.Contains(known, f.Version) {
		d.versions[f.Program] = append(known, f.Version)
	}
	switch {
	case f.Host != "":
		d.alias(node(f.NodeID), node(f.Host))
	case f.NodeID != "":
		d.alias(own, node(f.NodeID))
	case f.NodeName != "":
		d.labels.put(own, f.NodeName)
	}
}

func (d *directory) learnNode(f *parse.Fact) {
	if f.NodeID == "" || f.NodeName == "" {
		return
	}
	if host := d.node(f.NodeID); host != node(f.NodeID) {
		d.alias(node(f.NodeName), host)
	} else {
		d.alias(node(f.NodeID), node(f.NodeName))
	}
}

func (d *directory) learnAlloc(f *parse.Fact) {
	if f.Alloc == "" {
		return
	}
	if scan.IsID(f.NodeID) {
		d.learnNode(f)
	}
	a := d.entry(f.Alloc)
	d.knowsJobs = d.knowsJobs || f.Job != ""
	for _, field := range [...]struct {
		known *string
		told  string
	}{{&a.Namespace, f.Namespace}, {&a.Job, f.Job}, {&a.Group, f.Group}, {&a.Previous, f.Previous}, {(*string)(&a.Node), cmp.Or(f.NodeName, f.NodeID)}} {
		if field.told != "" && field.told != *field.known {
			*field.known = field.told
		}
	}
	if a.Forerunner = a.Previous; a.Previous != "" {
		if before := d.alloc(a.Previous); before != nil {
			a.Forerunner = cmp.Or(before.Forerunner, before.ID)
		}
	}
}

// Prefixes lists the allocations that are known only by the start of their IDs.
func (c *Correlator) Prefixes() []string {
	var prefixes []string
	for _, a := range c.directory.allocs.all() {
		if len(a.ID) == prefixLen {
			prefixes = append(prefixes, a.ID)
		}
	}
	return prefixes
}

// Know tells of an allocation's full ID.
func (c *Correlator) Know(id string) { c.directory.entry(id) }
