package nomad

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/hashicorp/nomad/api"
)

const maxConsulReply = 64 << 20

// Consul makes the few requests that Consul's own client would be needed for.
type Consul struct {
	getenv func(string) string
	named  bool // its address was given
}

// ConsulFromEnv uses the variables of the consul command. A mistake in them shows when Consul is asked.
func ConsulFromEnv(getenv func(string) string) *Consul {
	return &Consul{getenv: getenv, named: getenv("CONSUL_HTTP_ADDR") != ""}
}

type consulCheck struct{ CheckID, Name, Status, Output, ServiceID, ServiceName string }

var errNoConsul = errors.New("set CONSUL_HTTP_ADDR to a Consul agent")

const consulRights = "set CONSUL_HTTP_TOKEN to a token with node:read and service:read"

// critical returns the failing checks of the datacenter. It can return some along with an error.
func (c *Consul) critical(ctx context.Context) (checks []consulCheck, err error) {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	header, err := c.get(ctx, "/v1/health/state/critical", &checks)
	if err != nil {
		return nil, err
	}
	// A check starts out critical, and an output that changes no status takes minutes to reach the catalog.
	// Until then only the check's own agent has it, which may be the one that we talk to.
	var local map[string]consulCheck
	if len(checks) > 0 {
		_, _ = c.get(ctx, "/v1/agent/checks", &local) // what is still missing is noted later
	}
	for i := range checks {
		checks[i].Output = cmp.Or(local[checks[i].CheckID].Output, checks[i].Output)
	}
	if header.Get("X-Consul-Results-Filtered-By-ACLs") == "true" {
		return checks, errors.New("its ACLs hid some; " + consulRights)
	}
	// Consul does not tell an anonymous caller that it filtered.
	if c.getenv("CONSUL_HTTP_TOKEN")+c.getenv("CONSUL_HTTP_TOKEN_FILE") == "" && len(checks) == 0 && header.Get("X-Consul-Default-Acl-Policy") == "deny" {
		return nil, errors.New("its ACLs may hide them; " + consulRights)
	}
	return checks, nil
}

// lacks reports whether Consul shows no check at all of an allocation.
func (c *Consul) lacks(ctx context.Context, allocID string) bool {
	ctx, cancel := context.WithTimeout(ctx, clientTimeout)
	defer cancel()
	var checks []consulCheck
	_, err := c.get(ctx, "/v1/health/state/any?filter="+url.QueryEscape("ServiceID contains "+strconv.Quote(allocID)), &checks)
	return err == nil && len(checks) == 0
}

func (c *Consul) get(ctx context.Context, path string, out any) (http.Header, error) {
	client, request, err := c.prepare(ctx, path)
	if err != nil {
		return nil, err
	}
	defer client.CloseIdleConnections()
	reply, err := client.Do(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return nil, fmt.Errorf("%w; %w", dial, errNoConsul)
	} else if err != nil {
		return nil, fmt.Errorf("%w; check CONSUL_HTTP_ADDR, CONSUL_HTTP_SSL and CONSUL_CACERT", withoutURL(err))
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(reply.Body, 200)) // the status alone will do
		advice := "check CONSUL_HTTP_ADDR and CONSUL_HTTP_SSL"
		if reply.StatusCode == http.StatusForbidden {
			advice = consulRights
		}
		return nil, fmt.Errorf("the answer was %d (%s); %s", reply.StatusCode, strings.TrimSpace(string(body)), advice)
	}
	if err := json.NewDecoder(io.LimitReader(reply.Body, maxConsulReply)).Decode(out); err != nil {
		return nil, fmt.Errorf("the answer is no list of checks (%w); check CONSUL_HTTP_ADDR", err)
	}
	return reply.Header, nil
}

func (c *Consul) prepare(ctx context.Context, path string) (*http.Client, *http.Request, error) {
	env := c.getenv
	address := cmp.Or(env("CONSUL_HTTP_ADDR"), "127.0.0.1:8500")
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{MinVersion: tls.VersionTLS12}}
	if socket, ok := strings.CutPrefix(address, "unix://"); ok {
		address, transport.Proxy = "localhost", nil
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, nil, errors.New("CONSUL_HTTP_ADDR is no address; give it as https://host:8501")
	}
	if ssl, _ := strconv.ParseBool(env("CONSUL_HTTP_SSL")); ssl {
		u.Scheme = "https"
	}
	path, parameters, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery("stale&" + parameters) // they are our own
	for key, name := range map[string]string{"ns": "CONSUL_NAMESPACE", "partition": "CONSUL_PARTITION"} {
		if value := env(name); value != "" {
			query.Set(key, value)
		}
	}
	u.Path, u.RawQuery = strings.TrimSuffix(u.Path, "/")+path, query.Encode()

	// A redirect would carry the token to another host.
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	verify, err := strconv.ParseBool(env("CONSUL_HTTP_SSL_VERIFY"))
	err = api.ConfigureTLS(client, &api.TLSConfig{
		CACert: env("CONSUL_CACERT"), CAPath: env("CONSUL_CAPATH"), ClientCert: env("CONSUL_CLIENT_CERT"), ClientKey: env("CONSUL_CLIENT_KEY"),
		TLSServerName: env("CONSUL_TLS_SERVER_NAME"), Insecure: err == nil && !verify,
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%w; check CONSUL_CACERT, CONSUL_CLIENT_CERT and CONSUL_CLIENT_KEY", err)
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, nil, withoutURL(err)
	}
	token := env("CONSUL_HTTP_TOKEN")
	if file := env("CONSUL_HTTP_TOKEN_FILE"); file != "" {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, nil, fmt.Errorf("CONSUL_HTTP_TOKEN_FILE: %w", err)
		}
		token = cmp.Or(strings.TrimSpace(string(data)), token)
	}
	if token != "" {
		request.Header.Set("X-Consul-Token", token)
	}
	if auth := env("CONSUL_HTTP_AUTH"); auth != "" {
		user, password, _ := strings.Cut(auth, ":")
		request.SetBasicAuth(user, password)
	}
	return client, request, nil
}
