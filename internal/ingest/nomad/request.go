// Package nomad reads a live cluster through Nomad's API: as a stream of changes, or as the evidence
// about one job. It only reads, and only from the agent that it is given, which forwards what
// concerns other nodes. Objects are passed on as Nomad's own JSON.
package nomad

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/nomad/api"
)

const (
	pageSize       = 500
	requestTimeout = 30 * time.Second
)

// get decodes one reply. The path holds its own parameters.
func get(ctx context.Context, c *api.Client, path string, q api.QueryOptions, out any) (*api.QueryMeta, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return c.Raw().Query(path, out, q.WithContext(ctx))
}

// agentTime reads the agent's clock, which dates the objects and can be far from ours.
// Only a reply's header tells it, so any reply will do, a refusal too.
func agentTime(ctx context.Context, c *api.Client) time.Time {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	if request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(c.Address(), "/")+"/v1/regions", nil); err == nil {
		if reply, err := c.Raw().Do(request); err == nil {
			defer reply.Body.Close()
			if at, err := http.ParseTime(reply.Header.Get("Date")); err == nil {
				return at.UTC()
			}
		}
	}
	return time.Now().UTC()
}

// errEnough ends a listing early.
var errEnough = errors.New("enough")

// list passes each page of a listing to use, and returns the Raft index of the first.
func list[T any](ctx context.Context, c *api.Client, path string, q api.QueryOptions, use func([]T) error) (index uint64, err error) {
	q.PerPage = pageSize
	for {
		var page []T
		meta, err := get(ctx, c, path, q, &page)
		if err != nil {
			return 0, err
		}
		if q.NextToken == "" {
			index = meta.LastIndex
		}
		if err := use(page); err != nil || meta.NextToken == "" {
			return index, err
		}
		if meta.NextToken == q.NextToken {
			return index, fmt.Errorf("%s gave the same page twice", path)
		}
		q.NextToken = meta.NextToken
	}
}

// object is a reply's JSON, with the few fields that decide what to do with it.
type object[T any] struct {
	fields T
	raw    json.RawMessage
}

func (o *object[T]) UnmarshalJSON(data []byte) error {
	o.raw = append(json.RawMessage(nil), data...)
	return json.Unmarshal(data, &o.fields)
}

func (o object[T]) MarshalJSON() ([]byte, error) { return o.raw, nil }

func statusOf(err error) int {
	if reply, ok := errors.AsType[api.UnexpectedResponseError](err); ok {
		return reply.StatusCode()
	}
	return 0
}

// denied reports a refusal by the ACL system. Forwarded ones arrive as status 500.
func denied(err error) bool {
	return err != nil && (statusOf(err) == http.StatusForbidden || mentions(err, api.PermissionDeniedErrorContent, "ACL token not found", "ACL token expired"))
}

// explain says what failed and what to change. The right is the ACL rule that the request needs.
func explain(c *api.Client, doing, right string, err error) error {
	err = withoutURL(err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	text, advice := err.Error(), ""
	switch {
	case errors.Is(err, context.Canceled):
	case denied(err):
		advice = "set NOMAD_TOKEN to a valid token with " + right
	case strings.Contains(text, "HTTP request to an HTTPS server"):
		advice = "the agent uses TLS, so start NOMAD_ADDR with https://"
	case strings.Contains(text, "HTTP response to HTTPS client"):
		advice = "the agent does not use TLS, so start NOMAD_ADDR with http://"
	case untrusted:
		advice = "set NOMAD_CACERT to the cluster's CA, and NOMAD_TLS_SERVER_NAME to a name in the agent's certificate"
	case strings.Contains(text, "certificate required"), strings.Contains(text, "bad certificate"):
		advice = "set NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY"
	case strings.Contains(text, "No path to region"):
		advice = "check NOMAD_REGION"
	case strings.Contains(text, "No cluster leader"), strings.Contains(text, "no servers"):
		advice = "run allocwatch analyze on the servers' logs"
	case statusOf(err) == 0:
		advice = "check that NOMAD_ADDR is the HTTP address of a running Nomad agent"
	}
	if advice != "" {
		advice = "; " + advice
	}
	return fmt.Errorf("%s at %s: %w%s", doing, withoutUser(c.Address()), err, advice)
}

// withoutURL drops the request's URL from an error's text.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func withoutUser(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "the given address"
	}
	u.User = nil
	return u.String()
}

// The ACL rules that requests need.
const (
	rightReadJob  = "the read-job capability"
	rightListJobs = "the list-jobs capability"
	rightReadNode = `node { policy = "read" }`
	rightAgent    = `agent { policy = "read" }`
)
