package nomad

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
)

// readNodes lists the nodes, once.
func (s *search) readNodes(ctx context.Context) {
	if s.nodes != nil {
		return
	}
	s.nodes = map[string]*node{}
	all, err := listAll[node](ctx, s, "/v1/nodes", s.in(""), nil)
	if err != nil {
		s.missed("nodes", rightReadNode, err)
	}
	for i := range all {
		s.nodes[all[i].ID] = &all[i]
	}
}

// completeNodes gets the events of the nodes that matter: those of the chosen allocations, and those
// whose trouble could be why a job has no place.
func (s *search) completeNodes(ctx context.Context, chosen []*candidate) {
	show := func(n *node) {
		if n != nil && !slices.Contains(s.shown, n) {
			s.shown = append(s.shown, n)
		}
	}
	for _, a := range chosen {
		show(s.nodes[a.fields.NodeID])
		if !slices.Contains(s.Hosts, a.fields.NodeName) {
			s.Hosts = append(s.Hosts, a.fields.NodeName)
		}
	}
	unplaced := slices.ContainsFunc(s.cases, (*jobCase).unplaced)
	for _, id := range slices.Sorted(maps.Keys(s.nodes)) {
		n := s.nodes[id]
		if n.unwell() && s.surveyed || unplaced && (n.unwell() || n.SchedulingEligibility != "eligible") {
			show(n)
		}
	}
	if len(s.shown) > maxNodes {
		s.gap("nodes", fmt.Sprintf("%d of %d were looked into; name a job", maxNodes, len(s.shown)))
		s.shown = s.shown[:maxNodes]
	}
	parallel(s.shown, func(n *node) {
		if _, err := get(ctx, s.Client, "/v1/node/"+url.PathEscape(n.ID), s.in(""), n); err != nil && statusOf(err) != http.StatusNotFound {
			s.missed("events of node "+n.Name, rightReadNode, err)
		}
		maps.DeleteFunc(n.Drivers, func(_ string, d driver) bool { return !d.Detected })
	})
	for _, n := range s.shown {
		s.Hosts = append(s.Hosts, n.Name, n.Attributes.Hostname)
		if n.unwell() {
			s.Unwell[n.ID], s.Unwell[n.Name] = true, true
		}
	}
}
