package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
	"github.com/allocwatch/allocwatch/internal/ingest/nomad"
	"github.com/allocwatch/allocwatch/internal/parse"
)

const journalFile = "journal.json"

// maxJournalBytes is how much of the journal's end is kept, at least.
const maxJournalBytes = 16 << 20

// localJournal adds what the agents on this machine logged.
type localJournal struct {
	dir string
	age time.Duration
}

func (j localJournal) addTo(ctx context.Context, e *nomad.Evidence) error {
	if j.age <= 0 || j.dir == "" && !isOneOf(e.Hosts) && (len(e.Jobs) > 0 && !e.Leaderless || !runsNomad(ctx)) {
		return nil
	}
	gap := func(reason string) {
		e.Gaps = append(e.Gaps, ingest.Skip{Source: "this machine's journal", Reason: reason})
	}
	var lines []byte
	cut := false
	units := []string{"nomad", "nomad-client", "nomad-server", "consul", "vault", "docker", "containerd", "podman", journal.Kernel}
	err := journal.Follower{Dir: j.dir, Units: units}.Since(ctx, e.Time.Add(-j.age), func(entry journal.Entry) error {
		if lines = append(append(lines, entry.Line...), '\n'); len(lines) > 2*maxJournalBytes {
			_, end, _ := bytes.Cut(lines[maxJournalBytes:], []byte("\n"))
			lines, cut = append(lines[:0], end...), true
		}
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && j.dir != "":
		return err
	case err != nil && !errors.Is(err, journal.ErrNoJournal):
		gap(err.Error())
	case cut:
		gap(fmt.Sprintf("only its last %d MiB were read; run allocwatch analyze on it for the rest", len(lines)>>20))
	}
	if lines = withoutStrangers(lines, e); len(lines) > 0 {
		e.Files = append(e.Files, nomad.File{Origin: ingest.Origin{Name: journalFile, Written: e.Time}, Data: lines})
	}
	return nil
}

// runsNomad reports whether this machine is part of a cluster, though no allocation in question is on it.
func runsNomad(ctx context.Context) bool {
	units, _ := journal.Units(ctx, "") // a journal that cannot be read shows nothing
	return slices.ContainsFunc(units, func(unit string) bool { return strings.HasPrefix(unit, "nomad") })
}

// isOneOf reports whether this machine has one of the names, with or without a domain.
func isOneOf(hosts []string) bool {
	short := func(name string) string {
		name, _, _ = strings.Cut(name, ".")
		return name
	}
	own, err := os.Hostname()
	return err == nil && slices.ContainsFunc(hosts, func(host string) bool { return strings.EqualFold(short(host), short(own)) })
}

// withoutStrangers drops the records about other jobs and allocations than those that were asked about.
func withoutStrangers(lines []byte, e *nomad.Evidence) []byte {
	if len(e.Jobs) == 0 {
		return lines
	}
	var kept []byte
	from, parser := 0, parse.NewParser(parse.Options{})
	parser.Each(parse.Block{Data: lines}, func(record *parse.Event) {
		ours := record.Job == "" || slices.Contains(e.Jobs, record.Job)
		if record.Alloc != "" {
			ours = slices.ContainsFunc(e.Allocs, func(id string) bool { return strings.HasPrefix(id, record.Alloc) })
		}
		if start, end := parser.Span(record); !ours && start >= from {
			kept, from = append(kept, lines[from:start]...), end
		}
	})
	return append(kept, lines[from:]...)
}
