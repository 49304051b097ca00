package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
	"github.com/allocwatch/allocwatch/internal/redact"
	"github.com/allocwatch/allocwatch/internal/suggest"
)

// usualUnits are followed whether or not they have logged yet.
var usualUnits = []string{"nomad", "consul", "vault", "docker", "containerd", "podman", journal.Kernel}

// relatedUnit matches the other names that people give these services, such as nomad-client.service.
var relatedUnit = regexp.MustCompile(`^(nomad|consul|vault|envoy)[-_@a-z0-9]*\.service$`)

// Plan is what watch will read, with all that the config left open settled.
type Plan struct {
	config.Sources
	// Warnings are about sources that have nothing to read yet.
	Warnings []string

	machine                    string
	journal, journalHasEntries bool
	// nomadOptional is set if nobody asked for the API by name, so that its failure is no failure of ours.
	nomad, nomadOptional bool
	nomadAddress         string
}

// NewPlan looks at the machine, and connects to nothing. If the config names no log, it finds the usual ones.
func NewPlan(ctx context.Context, s config.Sources) (*Plan, error) {
	p := &Plan{Sources: s, machine: s.Host}
	if p.machine == "" {
		var err error
		if p.machine, err = os.Hostname(); err != nil {
			return nil, fmt.Errorf("%w; name this machine with --host", err)
		}
	}
	p.journal = valueOr(s.Journal.Enabled, s.Journal.Dir != "" || len(s.Journal.Units) > 0)
	p.nomad = valueOr(s.Nomad.Enabled, s.Nomad.Address != "")
	discover := !p.journal && len(s.Files) == 0 && s.AllocDir == ""
	if discover {
		p.AllocDir = findAllocDir("/")
	}
	if p.journal || discover && s.Journal.Enabled == nil && runtime.GOOS == "linux" {
		if err := p.planJournal(ctx); err != nil && (p.journal || !errors.Is(err, journal.ErrNoJournal)) {
			return nil, fmt.Errorf("%w, or do without the journal with --journal=false", err)
		}
	}
	if discover && !p.journal && !p.nomad && p.AllocDir == "" && os.Getenv("NOMAD_ADDR") == "" {
		return nil, errors.New("found no journal and no Nomad allocation folder; name what to watch with --file, --alloc-dir, --journal-dir or --nomad")
	}
	if s.Nomad.Enabled == nil && !p.nomad && (discover || os.Getenv("NOMAD_ADDR") != "") {
		p.nomad, p.nomadOptional = true, p.journal || p.AllocDir != "" || len(p.Files) > 0
	}
	if p.nomad {
		_, settings, err := nomadClient(s.Nomad)
		if err != nil {
			return nil, err
		}
		p.nomadAddress = redact.Text(settings.Address)
	}
	if !p.journal && !p.nomad && !p.hasFiles() {
		return nil, errors.New("every source is turned off; name one with --file, --alloc-dir, --journal or --nomad")
	}
	return p, p.checkFiles()
}

func valueOr(set *bool, otherwise bool) bool {
	if set != nil {
		return *set
	}
	return otherwise
}

func (p *Plan) hasFiles() bool { return len(p.Files) > 0 || p.AllocDir != "" }

func (p *Plan) planJournal(ctx context.Context) (err error) {
	if p.Journal.Dir != "" {
		if p.Journal.Dir, err = filepath.Abs(p.Journal.Dir); err != nil {
			return err
		}
	}
	present, err := journal.Units(ctx, p.Journal.Dir)
	if err != nil {
		return err
	}
	p.journal, p.journalHasEntries = true, len(present) > 0
	for i := range present {
		present[i] = strings.TrimSuffix(present[i], ".service")
	}
	for _, unit := range p.Journal.Units {
		if name := strings.TrimSuffix(unit, ".service"); name != journal.Kernel && !strings.ContainsAny(name, "*?[") && !slices.Contains(present, name) {
			p.Warnings = append(p.Warnings, fmt.Sprintf("the journal has nothing from the unit %q yet%s", unit, suggest.Hint(name, present)))
		}
	}
	if len(p.Journal.Units) == 0 {
		p.Journal.Units = slices.Clone(usualUnits)
		for _, name := range present {
			if relatedUnit.MatchString(name+".service") && !slices.Contains(usualUnits, name) {
				p.Journal.Units = append(p.Journal.Units, name)
			}
		}
	}
	return nil
}

// checkFiles only warns of what is missing, since it may come later.
func (p *Plan) checkFiles() error {
	for _, glob := range p.Files {
		info, err := os.Stat(glob)
		if err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("--file %s is not a regular file; for the logs in a folder write '%s'", glob, filepath.Join(glob, "*.log"))
		}
		if found, _ := filepath.Glob(glob); errors.Is(err, os.ErrNotExist) && len(found) == 0 {
			p.Warnings = append(p.Warnings, fmt.Sprintf("no file matches %s yet", glob))
		}
	}
	if p.AllocDir == "" {
		return nil
	}
	switch info, err := os.Stat(p.AllocDir); {
	case errors.Is(err, os.ErrNotExist):
		p.Warnings = append(p.Warnings, fmt.Sprintf("the allocation folder %s does not exist yet", p.AllocDir))
	case err == nil && !info.IsDir():
		return fmt.Errorf("--alloc-dir %s is not a folder; name the folder alloc in Nomad's data_dir", p.AllocDir)
	case isFolder(filepath.Join(p.AllocDir, "alloc")):
		return fmt.Errorf("--alloc-dir %s does not hold allocations itself; name the folder alloc in Nomad's data_dir", p.AllocDir)
	}
	return nil
}

// Describe says in a line for each source what it reads.
func (p *Plan) Describe() []string {
	var lines []string
	if p.journal {
		lines = append(lines, fmt.Sprintf("%s, units %s", cmp.Or(p.Journal.Dir, "the journal"), strings.Join(p.Journal.Units, ", ")))
	}
	if len(p.Files) > 0 {
		lines = append(lines, "the files "+strings.Join(p.Files, ", "))
	}
	if p.AllocDir != "" {
		lines = append(lines, "the task logs in "+p.AllocDir)
	}
	if p.nomad {
		lines = append(lines, "Nomad's events at "+p.nomadAddress)
	}
	return lines
}
