package nomad

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/hashicorp/nomad/api"
)

// Servers send a heartbeat every 30 seconds.
const (
	silenceLimit   = 75 * time.Second
	namespaceCheck = time.Minute
)

// Stream follows the changes in a cluster.
type Stream struct {
	Client *api.Client
	// Namespace is one namespace, or empty for all.
	Namespace string
	Scope     Scope
}

// Update is one step of a Stream.
type Update struct {
	// Objects is a JSON array of allocations, evaluations, deployments and nodes. A heartbeat has none.
	Objects []byte
	// Index is where to resume. It is 0 until the listing is whole.
	Index uint64
	// Listed marks the state that was there on connecting, which can be old.
	Listed bool
}

// header has what a Stream reads of any object.
type header struct {
	ID, Namespace, JobID, NodeID string
	Status, ClientStatus         string
	FailedTGAllocs               map[string]struct{}
	ModifyIndex                  uint64
}

// errNewNamespace ends a subscription, which never learns of a namespace made after it.
var errNewNamespace = errors.New("there is a new namespace")

// Run lists what is there, and then follows the event stream, until ctx ends or the connection or
// emit fails. Servers keep only their last hundred events and do not say when they skip some, so
// the listing is what fills a gap. It leaves out the deployments that have not changed since
// index; other objects can come more than once.
func (s Stream) Run(ctx context.Context, index uint64, emit func(Update) error) error {
	for {
		c := connection{Stream: s, index: index, emit: emit, listed: map[string]uint64{}}
		c.query.Namespace = cmp.Or(s.Namespace, api.AllNamespacesNamespace)
		err := c.run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !errors.Is(err, errNewNamespace) {
			return err
		}
		index = c.index
	}
}

type connection struct {
	Stream
	query  api.QueryOptions
	index  uint64
	listed map[string]uint64 // each topic's index when it was listed
	emit   func(Update) error
}

func (c *connection) run(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	// A refused subscription can look like an empty one, so ask for a proper answer first.
	probe := c.query
	probe.PerPage = 1
	if _, err := get(ctx, c.Client, "/v1/allocations?task_states=false", probe, new([]struct{})); err != nil {
		return explain(c.Client, "listing allocations", rightReadJob, err)
	}
	_, err := get(ctx, c.Client, "/v1/nodes", probe, new([]struct{}))
	seesNodes := !denied(err)
	namespaces := c.namespaces(ctx)

	// Subscribe before listing, so that nothing falls between the two. An index past the end means "from now".
	path := "/v1/event/stream?index=9007199254740991&topic=Allocation"
	if c.Scope.hasCluster() {
		path += "&topic=Evaluation&topic=Deployment"
	}
	if seesNodes {
		path += "&topic=Node"
	}
	watchdog := time.AfterFunc(silenceLimit, func() { cancel(fmt.Errorf("no heartbeat for %s", silenceLimit)) })
	defer watchdog.Stop()
	body, err := c.Client.Raw().Response(path, c.query.WithContext(ctx))
	if err != nil {
		return c.refused(cmp.Or(context.Cause(ctx), err))
	}
	defer body.Close()

	decoder := json.NewDecoder(body)
	var checked time.Time
	for first := true; ; first = false {
		var f frame
		watchdog.Reset(silenceLimit)
		if err := decoder.Decode(&f); err != nil {
			if err = cmp.Or(context.Cause(ctx), err); first {
				return c.refused(err)
			}
			return fmt.Errorf("the event stream of %s broke: %w", withoutUser(c.Client.Address()), err)
		}
		watchdog.Stop()
		if first {
			if err := c.list(ctx, seesNodes); err != nil {
				return err
			}
			checked = time.Now()
		}
		if err := c.deliver(&f); err != nil {
			return err
		}
		if time.Since(checked) > namespaceCheck {
			checked = time.Now()
			if slices.ContainsFunc(c.namespaces(ctx), func(n named) bool { return !slices.Contains(namespaces, n) }) {
				return errNewNamespace
			}
		}
	}
}

func (c *connection) refused(err error) error {
	if denied(err) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s refused the event stream (%w); the token needs read-job in every namespace, or else name one in NOMAD_NAMESPACE, "+
			"and the servers need enable_event_broker", withoutUser(c.Client.Address()), err)
	}
	return explain(c.Client, "opening the event stream", rightReadJob, err)
}

type named struct{ Name string }

// namespaces lists them if all are followed. A failure only delays the news of one.
func (c *connection) namespaces(ctx context.Context) (all []named) {
	if c.query.Namespace == api.AllNamespacesNamespace {
		_, _ = get(ctx, c.Client, "/v1/namespaces", api.QueryOptions{AllowStale: true}, &all)
	}
	return all
}

type frame struct {
	Index  uint64
	Events []struct {
		Topic   string
		Payload struct{ Allocation, Evaluation, Deployment, Node *object[header] }
	}
}

func (c *connection) deliver(f *frame) error {
	var objects []object[header]
	for _, e := range f.Events {
		switch p := e.Payload; {
		case f.Index <= c.listed[e.Topic]:
		case p.Allocation != nil && c.Scope.hasAlloc(p.Allocation.fields.NodeID, p.Allocation.fields.ClientStatus):
			objects = append(objects, *p.Allocation)
		case p.Node != nil && c.Scope.hasNode(p.Node.fields.ID):
			objects = append(objects, *p.Node)
		case p.Evaluation != nil || p.Deployment != nil:
			objects = append(objects, *cmp.Or(p.Evaluation, p.Deployment))
		}
	}
	if len(objects) == 0 && len(f.Events) > 0 {
		return nil
	}
	c.index = max(c.index, f.Index)
	return c.emit(Update{Objects: array(objects), Index: c.index})
}

// array joins objects, and is nil for none.
func array[T any](objects []object[T]) (out []byte) {
	if len(objects) == 0 {
		return nil
	}
	for _, o := range objects {
		out = append(append(out, ','), o.raw...)
	}
	out[0] = '['
	return append(out, ']')
}
