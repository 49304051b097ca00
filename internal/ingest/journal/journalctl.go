package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var errNoReader = errors.New("reading the journal needs journalctl, which is not installed: install systemd, build allocwatch with " +
	"-tags sdjournal, or run `journalctl -o export` on the machine that wrote it and analyze the output")

func (q query) arguments() ([]string, error) {
	args := []string{"--no-pager"}
	switch {
	case q.file != "":
		path, err := filepath.Abs(q.file)
		if err != nil {
			return nil, err
		}
		// --file takes a pattern.
		args = append(args, "--file="+strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`).Replace(path))
	case q.dir != "":
		args = append(args, "--directory="+q.dir)
	}
	if q.cursor != "" {
		args = append(args, "--cursor="+q.cursor)
	}
	if q.last {
		args = append(args, "--lines=1")
	}
	if q.follow {
		// Without --merge, following leaves out all but the last boot.
		args = append(args, "--follow", "--no-tail", "--merge")
	}
	for i, match := range q.matches {
		if i > 0 {
			args = append(args, "+")
		}
		args = append(args, match)
	}
	return args, nil
}

func readByJournalctl(ctx context.Context, q query, emit func(Entry) error) error {
	return journalctl(ctx, q, []string{"--output=export", "--all"}, func(out io.Reader) error {
		for entries := NewExportReader(out); ; {
			e, err := entries.Next()
			if err != nil {
				return nil // The exit status says why the output ended.
			}
			if e.Cursor == "" {
				continue
			}
			if err := emit(e); err != nil {
				return err
			}
		}
	})
}

func valuesByJournalctl(ctx context.Context, dir, field string) (values []string, err error) {
	err = journalctl(ctx, query{dir: dir}, []string{"--field=" + field}, func(out io.Reader) error {
		text, err := io.ReadAll(out)
		values = strings.Fields(string(text))
		return err
	})
	return values, err
}

func journalctl(ctx context.Context, q query, options []string, consume func(io.Reader) error) error {
	args, err := q.arguments()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := exec.CommandContext(ctx, "journalctl", append(options, args...)...)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "SYSTEMD_COLORS=0", "SYSTEMD_LOG_TARGET=console", "SYSTEMD_LOG_LEVEL=info")
	var stderr firstBytes
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errNoReader
	} else if err != nil {
		return fmt.Errorf("starting journalctl: %w", err)
	}
	if err = consume(stdout); err != nil {
		cancel()
	}
	exit := cmd.Wait()
	said := strings.Join(strings.Fields(string(stderr)), " ")
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case exit != nil:
		return fmt.Errorf("journalctl: %s (%w)", said, exit)
	case q.file != "" && said != "":
		// It passes over a file that it cannot use, and still exits with 0.
		return fmt.Errorf("journalctl: %s", said)
	}
	return nil
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (f *firstBytes) Write(p []byte) (int, error) {
	*f = append(*f, p[:min(len(p), 1024-len(*f))]...)
	return len(p), nil
}
