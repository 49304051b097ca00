package nomad

import (
	"context"

	"github.com/hashicorp/nomad/api"
)

// Scope says which part of a cluster a Stream follows, so that daemons on many nodes need not all
// report the same thing. The zero Scope is everything.
type Scope struct {
	// NodeID selects one node and its allocations.
	NodeID string
	// Cluster selects what no client can tell: placements, deployments, nodes, and lost allocations.
	Cluster bool
}

// LocalScope returns the share of the agent that c talks to: its node if it is a client, and the
// cluster if it is a server.
func LocalScope(ctx context.Context, c *api.Client) (Scope, error) {
	var self struct {
		Stats struct {
			Client struct {
				NodeID string `json:"node_id"`
			}
			Nomad struct{ Server string }
		}
	}
	if _, err := get(ctx, c, "/v1/agent/self", api.QueryOptions{}, &self); err != nil {
		return Scope{}, explain(c, "asking which node this is", rightAgent, err)
	}
	return Scope{NodeID: self.Stats.Client.NodeID, Cluster: self.Stats.Nomad.Server == "true"}, nil
}

func (s Scope) hasCluster() bool { return s.Cluster || s.NodeID == "" }

func (s Scope) hasNode(id string) bool { return s.hasCluster() || id == s.NodeID }

func (s Scope) hasAlloc(nodeID, clientStatus string) bool {
	return s == Scope{} || s.NodeID != "" && nodeID == s.NodeID || s.Cluster && (clientStatus == "lost" || clientStatus == "unknown")
}
