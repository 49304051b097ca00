// Command allocwatch diagnoses Nomad, Consul, Vault and Envoy from their logs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/parse"
)

const (
	exitFindings = 1
	exitError    = 2
)

// errFindings ends a command that has said all there is to say with exit code 1.
var errFindings = errors.New("there are findings")

// app is what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	log            zerolog.Logger
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	ownsProcess = true
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand(&app{stdin: stdin, stdout: stdout, stderr: stderr})
	root.SetArgs(withLongFlags(root, args))
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, context.Canceled):
		_, _ = fmt.Fprintln(stderr, "allocwatch: interrupted")
	default:
		_, _ = fmt.Fprintln(stderr, "allocwatch:", report.Clean(strings.TrimSpace(err.Error())))
	}
	return exitError
}

func newRootCommand(a *app) *cobra.Command {
	var level string
	root := &cobra.Command{
		Use:   "allocwatch",
		Short: "Say what broke in a Nomad cluster, for which allocation, why, and what to do",
		Example: `  allocwatch analyze nomad-debug.tar.gz
  journalctl -u nomad -u consul --since -1h | allocwatch analyze -`,
		Version: version(), SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.startLog(level) },
	}
	root.PersistentFlags().StringVar(&level, "log-level", "info", "`level` of allocwatch's own log on standard error: debug, info, warn or error")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(
		newAnalyzeCommand(a),
		newWhyCommand(a),
		newCollectCommand(a),
		newTimelineCommand(a),
		newWatchCommand(a),
		newConsumeCommand(a),
		newNotifyCommand(a),
		newConfigCommand(a),
		newRulesCommand(a),
		newVersionCommand(a),
		newReferenceCommand(a),
	)
	explainMistakes(root)
	return root
}

// startLog writes JSON for a collector, with the marker that keeps us from reading our own lines, and text for a person.
func (a *app) startLog(name string) error {
	level, err := zerolog.ParseLevel(name)
	if err != nil || name == "" {
		return fmt.Errorf("--log-level %q: use debug, info, warn or error", name)
	}
	if _, isTerminal := terminalWidth(a.stderr); isTerminal {
		a.log = zerolog.New(zerolog.ConsoleWriter{Out: a.stderr, NoColor: !wantsColor(), TimeFormat: time.TimeOnly})
	} else {
		a.log = zerolog.New(zerolog.SyncWriter(a.stderr)).With().Bool(parse.Marker, true).Logger()
	}
	a.log = a.log.Level(level).With().Timestamp().Logger()
	return nil
}

// printf writes to standard output. Its text may come from a log or a rule file.
func (a *app) printf(format string, args ...any) {
	_, _ = io.WriteString(a.stdout, report.Clean(fmt.Sprintf(format, args...)))
}
