package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/textfile"
)

const (
	failNever = "never"
	// contextLines are shown on each side of evidence, in the format that can fold them away.
	contextLines = 3
)

// outputFlags are the flags of every command that ends with a report.
type outputFlags struct {
	format, output, failOn string
	anonymize, verbose     bool
}

func (f *outputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "", "`format` of the report: "+strings.Join(report.Formats(), ", ")+" (default text, or by the name of --output)")
	flags.StringVarP(&f.output, "output", "o", "", "write the report to this `file`")
	flags.StringVar(&f.failOn, "fail-on", string(patterns.Warning), "exit with 1 for trouble of this `severity` or worse: critical, warning, info or never")
	flags.BoolVar(&f.anonymize, "anonymize", false, "swap host names and addresses for stand-ins")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "unfold symptoms, allocations and whole records")
	completeWith(cmd, "format", report.Formats()...)
	completeWith(cmd, "fail-on", "critical", "warning", "info", failNever)
}

// check settles the format, and finds mistakes before the long work and not after it.
func (f *outputFlags) check() error {
	if f.output == "-" {
		f.output = ""
	}
	if f.format == "" {
		var known bool
		if f.format, known = report.FormatOf(f.output); !known {
			f.format = "text"
		}
	}
	if !slices.Contains(report.Formats(), f.format) {
		return fmt.Errorf("--format %q: use %s", f.format, strings.Join(report.Formats(), ", "))
	}
	if f.failOn != failNever && patterns.Severity(f.failOn).Rank() == 0 {
		return fmt.Errorf("--fail-on %q: use critical, warning, info or never", f.failOn)
	}
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return fmt.Errorf("--output %w", textfile.Explain(f.output, err))
	}
	return nil
}

// context is how many lines around evidence the format shows.
func (f *outputFlags) context() int {
	if f.format == "html" {
		return contextLines
	}
	return 0
}

// emit writes the report. It returns errFindings if the report calls for exit code 1.
func (f *outputFlags) emit(a *app, r *report.Report) error {
	if f.anonymize {
		report.Anonymize(r)
	}
	o := report.Options{Verbose: f.verbose}
	if f.output == "" {
		o.Width, o.Color = terminalWidth(a.stdout)
		o.Color = o.Color && wantsColor()
	}
	var out bytes.Buffer
	if err := report.Write(&out, f.format, r, o); err != nil {
		return err
	}
	if f.output == "" {
		if _, err := out.WriteTo(a.stdout); err != nil {
			return fmt.Errorf("write the report: %w", err)
		}
	} else if err := os.WriteFile(f.output, out.Bytes(), 0o600); err != nil {
		return fmt.Errorf("write the report: %w", textfile.Explain(f.output, err))
	}
	if err := unreadInput(r); err != nil {
		return err
	}
	if f.failOn != failNever && slices.ContainsFunc(r.Findings, func(found patterns.Finding) bool { return found.Alarm(patterns.Severity(f.failOn)) }) {
		return errFindings
	}
	return nil
}

// unreadInput makes sure that a script never takes input that was not read for a healthy cluster.
func unreadInput(r *report.Report) error {
	const maxNamed = 10
	var errs []error
	empty := r.Stats.Files == 0 && r.Cluster == nil // a healthy cluster gives nothing to read
	for _, s := range r.Skipped {
		if (s.Failed || empty) && len(errs) < maxNamed {
			errs = append(errs, fmt.Errorf("%s: %s", s.Source, s.Reason))
		}
	}
	if empty && len(errs) == 0 {
		return errors.New("there was no log to read")
	}
	return errors.Join(errs...)
}
