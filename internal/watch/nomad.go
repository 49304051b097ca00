package watch

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/nomad/api"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/nomadfeed"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/patterns/novelty"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

const feedKey, sinceKey = "feed", "since"

// nomadSource follows the event stream of one agent.
type nomadSource struct {
	config    config.Nomad
	feed      *nomadfeed.Feed
	host      string
	saved     string
	fromStart bool
	// since is when the stream was first followed. Of what is older, only jobs and nodes are taken, not trouble.
	since time.Time
}

func newNomadSource(p *Plan, saved map[string][]byte) *nomadSource {
	s := &nomadSource{config: p.Nomad, host: p.machine, saved: string(saved[feedKey]), fromStart: p.FromStart}
	s.feed = nomadfeed.New(s.saved)
	_ = s.since.UnmarshalText(saved[sinceKey]) // there is none at first
	return s
}

// nomadClient reads the token and the certificates anew.
func nomadClient(c config.Nomad) (*api.Client, *api.Config, error) {
	settings := api.DefaultConfig()
	token, err := c.Token.Reveal()
	if err != nil {
		return nil, nil, fmt.Errorf("sources.nomad.token: %w", err)
	}
	settings.Address, settings.SecretID = cmp.Or(c.Address, settings.Address), cmp.Or(token, settings.SecretID)
	if err := config.CheckURL(settings.Address); err != nil && !strings.HasPrefix(settings.Address, "unix://") {
		return nil, nil, fmt.Errorf("NOMAD_ADDR: %w", err)
	}
	t := settings.TLSConfig
	t.CACert, t.TLSServerName = cmp.Or(c.TLS.CAFile, t.CACert), cmp.Or(c.TLS.ServerName, t.TLSServerName)
	t.ClientCert, t.ClientKey = cmp.Or(c.TLS.CertFile, t.ClientCert), cmp.Or(c.TLS.KeyFile, t.ClientKey)
	t.Insecure = t.Insecure || c.TLS.InsecureSkipVerify
	client, err := api.NewClient(settings)
	if err != nil {
		return nil, nil, fmt.Errorf("sources.nomad, or the NOMAD_* variables: %w", err)
	}
	return client, settings, nil
}

func (s *nomadSource) follow(ctx context.Context, out *outlet) error {
	if s.since.IsZero() && s.saved == "" && !s.fromStart {
		s.since = time.Now()
		out.send(update{positions: map[string][]byte{sinceKey: []byte(s.since.UTC().Format(time.RFC3339Nano))}})
	}
	client, settings, err := nomadClient(s.config)
	if err != nil {
		return err
	}
	defer client.Close()
	stream := nomad.Stream{Client: client, Namespace: settings.Namespace}
	if s.config.NodeID == "" {
		asking, cancel := context.WithTimeout(ctx, 10*time.Second)
		stream.Scope, err = nomad.LocalScope(asking, client)
		if cancel(); err != nil {
			return err
		}
	} else if s.config.NodeID != "*" {
		stream.Scope.NodeID = s.config.NodeID
	}
	origin := ingest.Origin{Name: out.name}
	if id := stream.Scope.NodeID; id != "" && isLocal(settings.Address) {
		// The API knows this machine by its node's ID and name, and the logs know it by its host name.
		out.send(update{batch: &pipeline.Batch{Origin: origin, Facts: []parse.Fact{{Kind: parse.FactAgent, Host: s.host, NodeID: id}}}})
	}
	return s.feed.Run(ctx, stream, func(chunk nomadfeed.Chunk) error {
		u := update{batch: withoutLineNumbers(out.match(parse.Block{Origin: origin, Data: chunk.Lines, FirstLine: 1})), progress: &progress{}}
		if u.batch != nil && !s.since.IsZero() {
			dropBefore(u.batch, s.since.UnixNano())
		}
		if chunk.Position != s.saved {
			s.saved, u.positions = chunk.Position, map[string][]byte{feedKey: []byte(chunk.Position)}
		}
		out.send(u)
		return nil
	})
}

func dropBefore(b *pipeline.Batch, at int64) {
	b.Signals = slices.DeleteFunc(b.Signals, func(s patterns.Signal) bool { return s.Time < at })
	b.Templates = slices.DeleteFunc(b.Templates, func(s *novelty.Sample) bool { return s.Last < at })
	b.Activity = slices.DeleteFunc(b.Activity, func(t pipeline.Tick) bool { return t.Second < at/1e9 })
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // a name is not loopback
	return u.Scheme == "unix" || u.Hostname() == "localhost" || ip.IsLoopback()
}
