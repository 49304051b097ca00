package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/ingest/bundle"
	"github.com/allocwatch/allocwatch/internal/parse"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

// inputFlags are the flags of every command that reads files.
type inputFlags struct {
	limits                  bundle.Limits
	maxLine, maxRecordLines int
	since, until            string
}

func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.limits, f.maxLine, f.maxRecordLines = bundle.DefaultLimits, pipeline.MaxLine, parse.DefaultMaxRecordLines
	flags.StringVar(&f.since, "since", "", "leave out records before this `time`: 2031-03-01, '2031-03-01 14:05', RFC 3339, or an age such as 2h")
	flags.StringVar(&f.until, "until", "", "leave out records after this `time`")
	flags.Var(limit{&f.limits.Depth, math.MaxInt32}, "max-depth", "most archives within each other")
	flags.Var(limit{&f.limits.Ratio, math.MaxInt32}, "max-ratio", "most times that an archive may grow when unpacked, once past 1 GiB")
	flags.Var(limit{&f.limits.Files, math.MaxInt32}, "max-files", "most files and folders, those in archives included")
	flags.Var(limit{&f.maxLine, longestLine}, "max-line", "cut a line at this many `bytes`, such as 64KiB or 4MiB")
	flags.Var(limit{&f.maxRecordLines, math.MaxInt32 / 4}, "max-record-lines", "cut a record at this many lines")
}

// longestLine keeps a block within the scanner's 32-bit offsets.
const longestLine = 256 << 20

// A limit is a flag's number from 1 to most, which may end in KiB or MiB.
type limit struct {
	value *int
	most  int
}

func (l limit) Type() string   { return "number" }
func (l limit) String() string { return strconv.Itoa(*l.value) }

func (l limit) Set(s string) error {
	digits := strings.TrimRight(s, "KMkmiBb ")
	unit := map[string]int{"": 1, "k": 1 << 10, "m": 1 << 20}[strings.TrimRight(strings.ToLower(strings.TrimSpace(s[len(digits):])), "ib")]
	n, err := strconv.Atoi(digits)
	if err != nil || unit == 0 || n < 1 || n > l.most/unit {
		return fmt.Errorf("write a whole number from 1 to %d", l.most)
	}
	*l.value = n * unit
	return nil
}

// walk returns the logs at the paths. With no path it reads standard input, unless that is a person's keyboard.
func (f *inputFlags) walk(a *app, paths []string) (pipeline.Walk, error) {
	if len(paths) == 0 {
		if _, isTerminal := terminalWidth(a.stdin); isTerminal {
			return nil, errors.New("name a file, a folder or an archive, or - for standard input")
		}
		paths = []string{"-"}
	}
	return pipeline.Files(bundle.Walker{Limits: f.limits, Stdin: a.stdin, Unwanted: skipReports}, paths...), nil
}

// apply gives the options the times, and the limits that the pipeline holds.
func (f *inputFlags) apply(o *pipeline.Options) (err error) {
	o.MaxLine, o.Parse.MaxRecordLines = f.maxLine, f.maxRecordLines
	now := time.Now()
	if o.Since, err = parseMoment(f.since, o.Parse.Zone, now); err != nil {
		return fmt.Errorf("--since: %w", err)
	}
	if o.Until, err = parseMoment(f.until, o.Parse.Zone, now); err != nil {
		return fmt.Errorf("--until: %w", err)
	}
	if !o.Until.IsZero() && o.Until.Before(o.Since) {
		return errors.New("--until is before --since")
	}
	return nil
}

// noteEmptyRange keeps a time range that misses the logs from passing for a healthy one.
func noteEmptyRange(r *report.Report, o pipeline.Options) {
	dated := slices.DeleteFunc(slices.Clone(r.Sources), func(s report.Source) bool { return s.First.IsZero() })
	if len(dated) > 0 && len(r.Findings) == 0 && !slices.ContainsFunc(dated, func(s report.Source) bool {
		return !s.Last.Before(o.Since) && (o.Until.IsZero() || s.First.Before(o.Until))
	}) {
		r.Notes = append(r.Notes, "No log reaches into the range of --since and --until, so this says nothing about that time. Check the range and --tz.")
	}
}

// parseMoment reads a time as a log or a person writes it, or an age. It returns the zero time for "".
func parseMoment(s string, zone *time.Location, now time.Time) (time.Time, error) {
	if s = strings.TrimSpace(s); s == "" {
		return time.Time{}, nil
	}
	age := strings.TrimSuffix(strings.TrimPrefix(s, "-"), " ago")
	if days, err := strconv.ParseUint(strings.TrimSuffix(age, "d"), 10, 15); err == nil && strings.HasSuffix(age, "d") {
		return now.AddDate(0, 0, -int(days)), nil
	}
	if d, err := time.ParseDuration(age); err == nil {
		return now.Add(-d), nil
	}
	plain := strings.NewReplacer("T", " ", "/", "-").Replace(s)
	for _, clock := range [...]string{"", " 15:04", " 15:04:05"} {
		for _, offset := range [...]string{"", "Z07:00", "Z0700"} {
			// Nanoseconds since 1970 fit these years only.
			if t, err := time.ParseInLocation(time.DateOnly+clock+offset, plain, zone); err == nil && t.Year() >= 1970 && t.Year() < 2262 {
				return t, nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("cannot read %q; write 2031-03-01, '2031-03-01 14:05', 2031-03-01T14:05:00Z, or an age such as 90m or 2d", s)
}
