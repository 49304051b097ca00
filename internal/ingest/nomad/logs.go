package nomad

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// clientTimeout bounds a request that a client node answers. One that is dead but not yet marked so never does.
const clientTimeout = 10 * time.Second

// bootstrapTask is the name under which Nomad logs the command that configures Envoy.
const bootstrapTask = "envoy_bootstrap"

type logRequest struct {
	alloc        *alloc
	task, stream string
	data         []byte
}

// readLogs adds the ends of the allocations' logs.
func (s *search) readLogs(ctx context.Context, chosen []*candidate) {
	var requests []*logRequest
	for _, c := range chosen {
		a := &c.fields
		bootstrap := false
		for _, name := range slices.Sorted(maps.Keys(a.TaskStates)) {
			task := a.TaskStates[name]
			if !task.StartedAt.IsZero() {
				requests = append(requests, &logRequest{alloc: a, task: name, stream: "stderr"}, &logRequest{alloc: a, task: name, stream: "stdout"})
			}
			bootstrap = bootstrap || task.bootstrapInTrouble(name)
		}
		if bootstrap {
			requests = append(requests, &logRequest{alloc: a, task: bootstrapTask, stream: "stderr"})
		}
	}
	parallel(requests, func(r *logRequest) {
		err := s.askClient(ctx, r.alloc, func(ctx context.Context) (err error) {
			r.data, err = s.tail(ctx, r)
			return err
		})
		if err != nil {
			s.missedLog(r, err)
		}
	})
	// In the order in which a bundle of them is read, so that both give the same report.
	slices.SortStableFunc(requests, func(a, b *logRequest) int {
		return cmp.Or(cmp.Compare(a.alloc.ID, b.alloc.ID), cmp.Compare(a.task, b.task))
	})
	for _, r := range requests {
		if len(r.data) > 0 {
			// A task's name is its author's choice, and must not add a folder to a path.
			name := fmt.Sprintf("alloc/%s/alloc/logs/%s.%s.0", url.PathEscape(r.alloc.ID), strings.NewReplacer("/", "_", `\`, "_").Replace(r.task), r.stream)
			origin := ingest.Origin{Name: name, Host: r.alloc.NodeID, Alloc: r.alloc.ID, Task: r.task, Stream: r.stream, Written: s.Time}
			s.Files = append(s.Files, File{origin, r.data})
		}
	}
}

// bootstrapInTrouble reports a sidecar or gateway that failed to get its configuration, or still waits for it.
func (t taskState) bootstrapInTrouble(name string) bool {
	for _, e := range t.Events {
		if strings.Contains(e.DisplayMessage, bootstrapTask) {
			return true
		}
	}
	return strings.HasPrefix(name, "connect-") && t.State == "pending"
}

// askClient makes a request that the allocation's node must answer, unless that node will not.
func (s *search) askClient(ctx context.Context, a *alloc, ask func(context.Context) error) error {
	what := "logs and checks on node " + a.NodeName
	if n := s.nodes[a.NodeID]; n != nil && n.unreachable() {
		s.note(what, "the node is "+n.Status)
		return nil
	}
	s.mu.Lock()
	silent := s.silent[a.NodeID]
	s.mu.Unlock()
	if silent {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	err := ask(limited)
	if err != nil && ctx.Err() == nil && (limited.Err() != nil || mentions(err, "No path to node", "Unknown node")) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.silent[a.NodeID] = true
		s.gap(what, "the node does not answer the servers")
		return nil
	}
	return err
}

func mentions(err error, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}

func (s *search) missedLog(r *logRequest, err error) {
	what := "logs of allocation " + short(r.alloc.ID)
	switch {
	case denied(err) && r.task == bootstrapTask:
		s.missed("envoy_bootstrap logs in namespace "+r.alloc.Namespace, "the read-fs capability", err)
	case denied(err):
		s.missed("task logs in namespace "+r.alloc.Namespace, "the read-logs capability", err)
	case mentions(err, "not started yet"), r.task == bootstrapTask && mentions(err, "no such file", "cannot find the file"):
	case mentions(err, "Unknown allocation", "state for allocation", "failed to list entries"):
		s.note(what, "its node has garbage collected them")
	case mentions(err, "log entry for task"):
		s.note(what, fmt.Sprintf("Nomad does not keep the output of task %q", r.task))
	case errors.Is(err, context.DeadlineExceeded):
		s.missed("task logs", "", err)
	default:
		s.missed(what, "", err)
	}
}

// tail returns the whole lines at the end of a log.
func (s *search) tail(ctx context.Context, r *logRequest) ([]byte, error) {
	q := s.in(r.alloc.Namespace)
	id, size := url.PathEscape(r.alloc.ID), strconv.Itoa(s.LogBytes)
	path := "/v1/client/fs/logs/" + id
	q.Params = map[string]string{"task": r.task, "type": r.stream, "origin": "end", "offset": size, "plain": "true"}
	if r.task == bootstrapTask { // it is no task, so it can be read only as a file
		const file = "alloc/logs/" + bootstrapTask + ".stderr.0"
		var info struct{ Size int }
		q.Params = map[string]string{"path": file}
		if _, err := get(ctx, s.Client, "/v1/client/fs/stat/"+id, q, &info); err != nil || info.Size == 0 {
			return nil, err
		}
		path = "/v1/client/fs/readat/" + id
		q.Params = map[string]string{"path": file, "offset": strconv.Itoa(max(0, info.Size-s.LogBytes)), "limit": size}
	}
	body, err := s.Client.Raw().Response(path, q.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, int64(s.LogBytes)))
	if len(data) == s.LogBytes {
		// Half a line could be a secret without the name that gives it away.
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return data, err
}
