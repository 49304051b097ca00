package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/nomad/api"
	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/redact"
)

const maxLogBytes = 16 << 20

// gatherFlags are the flags of the commands that ask a live cluster.
type gatherFlags struct {
	address, region, namespace, token string
	tls                               api.TLSConfig
	maxAllocs, logBytes               int
	timeout                           time.Duration
	journal                           localJournal
}

func (f *gatherFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.address, "address", "", "`URL` of a Nomad agent (default $NOMAD_ADDR, or http://127.0.0.1:4646)")
	flags.StringVar(&f.region, "region", "", "`region` to ask (default $NOMAD_REGION, or the agent's)")
	flags.StringVar(&f.namespace, "namespace", "", "`namespace` to look in (default $NOMAD_NAMESPACE, or all with 'default' first)")
	flags.StringVar(&f.token, "token", "", "secret ID of an ACL `token` (default $NOMAD_TOKEN)")
	flags.StringVar(&f.tls.CACert, "ca-cert", "", "`file` of the CA that signed the agent's certificate (default $NOMAD_CACERT)")
	flags.StringVar(&f.tls.CAPath, "ca-path", "", "`folder` of such files (default $NOMAD_CAPATH)")
	flags.StringVar(&f.tls.ClientCert, "client-cert", "", "`file` of a client certificate (default $NOMAD_CLIENT_CERT)")
	flags.StringVar(&f.tls.ClientKey, "client-key", "", "`file` of its key (default $NOMAD_CLIENT_KEY)")
	flags.StringVar(&f.tls.TLSServerName, "tls-server-name", "", "`name` to expect in the agent's certificate (default $NOMAD_TLS_SERVER_NAME)")
	flags.BoolVar(&f.tls.Insecure, "tls-skip-verify", false, "do not verify the agent's certificate (default $NOMAD_SKIP_VERIFY)")
	flags.IntVar(&f.maxAllocs, "max-allocs", nomad.DefaultMaxAllocs, "most allocations to look into, the worst first")
	flags.IntVar(&f.logBytes, "log-bytes", nomad.DefaultLogBytes, "how much to read of the end of each task log")
	flags.DurationVar(&f.timeout, "timeout", 2*time.Minute, "stop asking after this long, and go on with what came")
	flags.DurationVar(&f.journal.age, "journal-since", time.Hour, "how far back to read this machine's journal, if it is one of the nodes; 0 for not at all")
	flags.StringVar(&f.journal.dir, "journal-dir", "", "read the journal in this `folder`, whichever machine this is")
}

func (f *gatherFlags) gather(ctx context.Context, args []string) (*nomad.Evidence, error) {
	subject := ""
	switch {
	case f.maxAllocs < 1:
		return nil, errors.New("--max-allocs must be at least 1")
	case f.logBytes < 1 || f.logBytes > maxLogBytes:
		return nil, fmt.Errorf("--log-bytes must be from 1 to %d", maxLogBytes)
	case f.timeout <= 0:
		return nil, errors.New("--timeout must be more than 0")
	case len(args) > 0:
		// An unset variable in a script must not widen the question to the whole cluster.
		if subject = strings.TrimSpace(args[0]); subject == "" {
			return nil, errors.New("the job or allocation is empty; name one, or give no argument for all that is unhealthy")
		}
	}
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	client, err := api.NewClient(config)
	if err != nil {
		return nil, fmt.Errorf("%w; check --ca-cert, --client-cert and --client-key, and their NOMAD_* variables", err)
	}
	defer client.Close()
	limited, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	g := nomad.Gatherer{Client: client, Consul: nomad.ConsulFromEnv(os.Getenv), Namespace: config.Namespace, MaxAllocs: f.maxAllocs, LogBytes: f.logBytes}
	evidence, err := g.Gather(limited, subject)
	if err != nil {
		return nil, err
	}
	return evidence, f.journal.addTo(ctx, evidence)
}

// config lets the flags overrule the nomad command's variables.
func (f *gatherFlags) config() (*api.Config, error) {
	c := api.DefaultConfig()
	t := c.TLSConfig
	for setting, flag := range map[*string]string{
		&c.Address: f.address, &c.Region: f.region, &c.Namespace: f.namespace, &c.SecretID: f.token,
		&t.CACert: f.tls.CACert, &t.CAPath: f.tls.CAPath, &t.ClientCert: f.tls.ClientCert, &t.ClientKey: f.tls.ClientKey, &t.TLSServerName: f.tls.TLSServerName,
	} {
		*setting = strings.TrimSpace(cmp.Or(flag, *setting))
	}
	t.Insecure = t.Insecure || f.tls.Insecure
	if u, err := url.Parse(c.Address); err != nil || !slices.Contains([]string{"http", "https", "unix"}, u.Scheme) || u.Host+u.Path == "" {
		return nil, errors.New("--address or NOMAD_ADDR is no URL; write it as http://host:4646, https://host:4646 or unix:///path")
	}
	return c, nil
}

// withLongFlags lets the commands that ask a cluster take -namespace for --namespace, as the nomad command does.
func withLongFlags(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...)
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Flags().Lookup("tls-server-name") == nil {
		return args
	}
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "-") && cmd.Flags().Lookup(name[1:]) != nil {
			args[i] = "-" + arg
		}
	}
	return args
}

// cleaner returns what makes text fit to be shown or saved.
func cleaner(noRedact bool) func(string) string {
	if noRedact {
		return func(s string) string { return s }
	}
	return redact.Text
}
