package nomad

import (
	"context"
	"net/http"
	"net/url"
	"slices"
)

// list emits the present state, and then the index that it reaches.
func (c *connection) list(ctx context.Context, seesNodes bool) error {
	var failed error // emit's own, which needs no explanation
	send := func(page []object[header]) error {
		if len(page) > 0 {
			failed = c.emit(Update{Objects: array(page), Listed: true})
		}
		return failed
	}
	each := func(topic, path, right string, use func([]object[header]) error) error {
		index, err := list(ctx, c.Client, path, c.query, use)
		if err != nil && failed == nil {
			return explain(c.Client, "reading "+path, right, err)
		}
		c.listed[topic] = index
		return err
	}

	if seesNodes {
		err := each("Node", "/v1/nodes", rightReadNode, func(page []object[header]) error {
			page = slices.DeleteFunc(page, func(n object[header]) bool { return !c.Scope.hasNode(n.fields.ID) })
			for i, n := range page {
				// Only the whole node says when it went down.
				if n.fields.Status != "ready" || n.fields.ID == c.Scope.NodeID {
					if _, err := get(ctx, c.Client, "/v1/node/"+url.PathEscape(n.fields.ID), c.query, &page[i]); err != nil && statusOf(err) != http.StatusNotFound {
						return err
					}
				}
			}
			return send(page)
		})
		if err != nil {
			return err
		}
	}

	path := "/v1/allocations"
	if !c.Scope.hasCluster() && seesNodes {
		path = "/v1/node/" + url.PathEscape(c.Scope.NodeID) + "/allocations"
	}
	err := each("Allocation", path, rightReadJob, func(page []object[header]) error {
		return send(slices.DeleteFunc(page, func(a object[header]) bool {
			h := a.fields
			return !c.Scope.hasAlloc(h.NodeID, h.ClientStatus) || c.Namespace != "" && c.Namespace != "*" && h.Namespace != c.Namespace
		}))
	})
	if err != nil {
		return err
	}

	if c.Scope.hasCluster() {
		// A failure to place stands unless a later evaluation undoes it, so they go as one snapshot.
		var evals []object[header]
		troubled := map[[2]string]bool{}
		err := each("Evaluation", "/v1/evaluations", rightReadJob, func(page []object[header]) error {
			for _, e := range page { // oldest first
				h := e.fields
				job := [2]string{h.Namespace, h.JobID}
				if len(h.FailedTGAllocs) > 0 || h.Status == "failed" {
					troubled[job] = true
				}
				if h.Status != "canceled" && (troubled[job] || c.index > 0 && h.ModifyIndex > c.index) {
					evals = append(evals, e)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := send(evals); err != nil {
			return err
		}
		// Old versions give a deployment no time, so only its index says that it is known.
		err = each("Deployment", "/v1/deployments", rightReadJob, func(page []object[header]) error {
			return send(slices.DeleteFunc(page, func(d object[header]) bool { return d.fields.ModifyIndex <= c.index }))
		})
		if err != nil {
			return err
		}
	}
	c.index = 0 // a cluster that was rebuilt counts from the start again
	for _, index := range c.listed {
		c.index = max(c.index, index)
	}
	return c.emit(Update{Index: c.index, Listed: true})
}
