package report

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// How much the text report shows without Verbose.
const (
	shownInFull    = 3 // incidents; the rest get their title and fix
	shownIncidents = 15
	shownAllocs    = 3
	shownEvidence  = 2
	shownStderr    = 6
	shownSymptoms  = 6
	shownAnomalies = 6
	shownSummary   = 5
	shownSources   = 6
	shownItems     = 8 // of any other list
	recordRows     = 4
)

// textReport writes the report for a terminal, with the answer on the first screen.
type textReport struct {
	*terminal
	folder string // of all sources
	folded bool   // something was left out that Verbose would show
}

func writeText(out *bytes.Buffer, r *Report, o Options) {
	t := &textReport{terminal: newTerminal(out, o), folder: commonFolder(r)}
	s := summarize(r)
	if r.Story != nil {
		t.story(r) // first, because a terminal shows the end
	}
	t.hang("", map[tone]style{toneCritical: red, toneWarning: yellow, toneUnsure: bold, toneClear: green}[s.Tone], s.Headline)
	t.hang("", dim, s.Detail)
	cluster := r.cluster()
	section(t, "", cluster.Summary, shownSummary, func(sentence string) { t.rows("  ", t.advice(sentence, 2)) })

	families := familiesOf(s.open, t.Verbose)
	shown := t.limit(len(families), shownIncidents)
	for i, f := range families[:shown] {
		if i < shownInFull || t.Verbose {
			t.incident(f[0])
		} else {
			t.shortIncident(f[0])
		}
		if len(f) > 1 {
			t.folded = true
			t.field("Also", t.wrap(plain, f.others(), t.indent()))
		}
	}
	if shown < len(families) {
		t.row("")
		t.hang("", bold, "and "+plural(len(slices.Concat(families[shown:]...)), "more incident"))
	}
	t.brief("Recovered", s.recovered)
	// Beside an incident, what is not part of it gets less room.
	if len(s.open) > 0 {
		t.anomalies(r.Anomalies, shownAnomalies/2)
		t.noiseCount(s.noise)
	} else {
		t.anomalies(r.Anomalies, shownAnomalies)
		t.brief("Known noise", s.noise)
	}
	section(t, "Notes", r.Notes, len(r.Notes), func(note string) { t.rows("  - ", t.advice(note, 4)) })
	section(t, "Muted", r.Muted, shownItems, func(m Muted) {
		t.hang("  - ", plain, m.Reason+" ("+plural(m.Findings, "finding")+", "+plural(m.Records, "record")+")")
	})
	t.skipped(r)
	t.sources(r)
	if t.folded {
		t.row("")
		t.hang("", dim, "--verbose unfolds everything.")
	}
}

// limit returns how many of n things to show.
func (t *textReport) limit(n, most int) int {
	if t.Verbose || n <= most {
		return n
	}
	t.folded = true
	return most
}

func section[T any](t *textReport, title string, items []T, most int, write func(T)) {
	if len(items) == 0 {
		return
	}
	if t.row(""); title != "" {
		t.hang("", bold, title)
	}
	shown := t.limit(len(items), most)
	for _, item := range items[:shown] {
		write(item)
	}
	if shown < len(items) {
		t.hang("  ", dim, "and "+number(len(items)-shown)+" more")
	}
}

func colorOf(f *patterns.Finding) style {
	if f.Status == patterns.Recovered {
		return green
	}
	return map[patterns.Severity]style{patterns.Critical: red, patterns.Warning: yellow}[f.Severity]
}

func (t *textReport) heading(in incident, label string) {
	f := in[0]
	f.Severity = in.severity()
	t.row("")
	t.hang(t.paint(colorOf(&f), oneLine(label))+"  ", bold, f.Title)
	t.rows("  ", t.facts(dim, 2, f.Rule, string(f.Status), labelled("cluster", f.Cluster),
		plural(f.Count, "record"), in.timeSpan(), inferred(&f)))
	if f.Status == patterns.Unconfirmed {
		t.hang("  ", dim, unconfirmedHint)
	}
}

func inferred(f *patterns.Finding) string {
	if f.Inferred {
		return inferredHint
	}
	return ""
}

func (t *textReport) incident(in incident) {
	t.heading(in, strings.ToUpper(string(in.severity())))
	t.row("")
	t.body(in)
	if !t.Verbose {
		t.symptoms(in[1:])
		return
	}
	for i := 1; i < len(in); i++ {
		t.heading(in[i:i+1], "  SYMPTOM")
		t.body(in[i : i+1])
	}
}

func (t *textReport) shortIncident(in incident) {
	t.folded = true
	t.heading(in, strings.ToUpper(string(in.severity())))
	t.affected(in)
	t.field("Fix", t.advice(in[0].Fix, t.indent()))
	if len(in[0].Evidence) > 0 {
		t.field("Evidence", t.path(dim, location(in[0].Evidence[0]), t.indent()))
	}
}

func (t *textReport) body(in incident) {
	root, indent := &in[0], t.indent()
	t.affected(in)
	t.field("Cause", t.advice(root.Cause, indent))
	t.field("Fix", t.advice(root.Fix, indent))

	records, _ := splitEvidence(root.Evidence)
	if !t.Verbose {
		t.folded = t.folded || len(records) > 1
		records = distinctRecords(records)
	}
	records = records[:t.limit(len(records), shownEvidence)]
	var rows []string
	for _, e := range records {
		rows = append(rows, t.evidence(e, indent, recordRows)...)
	}
	t.field("Evidence", rows)

	logs := in.stderr()
	if t.Verbose {
		logs = in[:1].stderr() // each symptom follows with its own
	}
	for _, log := range logs[:t.limit(len(logs), 1)] {
		t.lastWords(log, records)
	}

	commands := in.collects()
	if t.Verbose {
		commands = in[:1].collects()
	}
	if len(commands) > 0 {
		rows = t.wrap(dim, "The input lacks a log that would tell more. To get it:", indent)
		for _, command := range commands[:t.limit(len(commands), 2)] {
			rows = append(rows, t.paint(cyan, oneLine(command)))
		}
		t.field("Collect", rows)
	}

	rows = nil
	for _, url := range root.References[:t.limit(len(root.References), 2)] {
		rows = append(rows, t.wrap(dim, url, indent)...)
	}
	t.field("See", rows)
}

// lastWords shows the end of a task's standard error, unless the evidence has just shown all that it says.
func (t *textReport) lastWords(log, shown []patterns.Evidence) {
	indent := t.indent()
	if !t.Verbose {
		// A task that restarts says the same each time.
		log = distinctLines(log)
		if len(log) == 1 && slices.ContainsFunc(shown, func(e patterns.Evidence) bool { return e.Text == log[0].Text }) {
			return
		}
	}
	log = log[len(log)-t.limit(len(log), shownStderr):]
	rows := t.path(dim, location(log[0]), indent)
	for _, e := range log {
		rows = append(rows, t.quote(e.Text, indent, recordRows)...)
	}
	t.field("Stderr", append(t.wrap(dim, "The last lines that the task wrote:", indent), rows...))
}

func (t *textReport) evidence(e patterns.Evidence, indent, limit int) []string {
	return append(t.path(dim, location(e), indent), t.quote(e.Text, indent, limit)...)
}

func (t *textReport) affected(in incident) {
	allocs, indent := in.allocations(), t.indent()
	shown := t.limit(len(allocs), shownAllocs)
	var rows []string
	named := map[string]bool{}
	for _, a := range allocs[:shown] {
		named["job "+a.Job], named["node "+a.Node] = true, true
		if shown < len(allocs) {
			a.ID = shortID(a.ID) // they are only examples
		}
		rows = append(rows, t.allocation(a, indent)...)
	}
	if shown < len(allocs) {
		rows = append(rows, t.wrap(dim, "and "+number(len(allocs)-shown)+" more", indent)...)
	}
	t.field(pluralLabel("Alloc", len(allocs)), rows)

	// Jobs and nodes get a row only if it says something new.
	for _, names := range []struct {
		label string
		all   []string
	}{{"Job", in.jobs()}, {"Node", in.nodes()}} {
		for _, name := range names.all {
			if !named[strings.ToLower(names.label)+" "+name] {
				t.field(pluralLabel(names.label, len(names.all)), t.wrap(plain, some(names.all, t.limit(len(names.all), 5)), indent))
				break
			}
		}
	}
}

func (t *textReport) allocation(a patterns.Allocation, indent int) []string {
	id := oneLine(a.ID)
	if a.Group == a.Job && !t.Verbose {
		a.Group = ""
	}
	about := []string{labelled("job", jobName(a)), labelled("group", a.Group), labelled("task", a.Task),
		labelled("node", shortID(a.Node)), labelled("replaces", shortID(a.Previous))}
	if rest := oneLine(join(" · ", about...)); indent+columns(id)+2+columns(rest) <= t.Width {
		return []string{t.paint(bold, id) + "  " + rest}
	}
	rows := t.wrap(bold, id, indent)
	for _, row := range t.facts(plain, indent+2, about...) {
		rows = append(rows, "  "+row)
	}
	return rows
}

func pluralLabel(label string, n int) string {
	if n > 1 {
		return label + "s"
	}
	return label
}

func (t *textReport) symptoms(all []patterns.Finding) {
	indent, shown := t.indent(), t.limit(len(all), shownSymptoms)
	var rows []string
	for i := range all[:shown] {
		t.folded = true
		f := &all[i]
		branch, trunk := "├ ", "│ "
		if i == len(all)-1 {
			branch, trunk = "└ ", "  "
		}
		for _, row := range t.oneLiner(f, indent+2) {
			rows = append(rows, t.paint(dim, branch)+row)
			branch = trunk
		}
	}
	if shown < len(all) {
		rows = append(rows, t.paint(dim, "└ and "+number(len(all)-shown)+" more"))
	}
	t.field("Symptoms", rows)
}

// oneLiner is a finding's title with how much, whom and where.
func (t *textReport) oneLiner(f *patterns.Finding, indent int) []string {
	about := []string{plural(f.Count, "record"), reach(f.Allocs, f.Nodes)}
	if f.CausedBy == "" {
		about = append(about, timeSpan(f.FirstSeen, f.LastSeen))
	} else if f.Status == patterns.Recovered {
		about = append(about, "recovered")
	}
	if f.Inferred {
		about = append(about, "inferred")
	}
	if len(f.Evidence) > 0 {
		about = append(about, baseLocation(f.Evidence[0]))
	}
	title, rest := oneLine(f.Title), oneLine(join(" · ", about...))
	if indent+columns(title)+2+columns(rest) <= t.Width {
		return []string{title + "  " + t.paint(dim, rest)}
	}
	return append(t.wrap(plain, title, indent), t.facts(dim, indent, about...)...)
}

func (t *textReport) brief(title string, incidents []incident) {
	section(t, title, incidents, shownItems, func(in incident) {
		if t.Verbose {
			t.incident(in)
			return
		}
		t.folded = true
		t.rows("  - ", t.oneLiner(&in[0], 4))
	})
}

func (t *textReport) noiseCount(noise []incident) {
	if t.Verbose || len(noise) == 0 {
		t.brief("Known noise", noise)
		return
	}
	t.folded = true
	t.row("")
	t.hang(t.paint(bold, "Known noise")+"  ", dim, plural(len(noise), "kind")+" of harmless warning")
}

// anomalies shows one record of each kind, which reads better than its template.
func (t *textReport) anomalies(all []patterns.Anomaly, most int) {
	section(t, "Trouble that no rule knows", all, most, func(a patterns.Anomaly) {
		about := t.facts(dim, 4, a.Level, plural(a.Count, "record"), reach(a.Allocs, a.Nodes), timeSpan(a.FirstSeen, a.LastSeen), labelled("near", a.Near))
		if t.Verbose || len(a.Evidence) == 0 {
			t.rows("  - ", t.quote(a.Template, 4, 2))
			t.rows("    ", about)
		} else {
			t.rows("  - ", about)
		}
		for _, e := range a.Evidence[:t.limit(len(a.Evidence), 1)] {
			t.rows("    ", t.evidence(e, 4, recordRows-1))
		}
	})
}

func (t *textReport) skipped(r *Report) {
	failed, passed := splitSkipped(r.Skipped)
	write := func(s ingest.Skip) { t.hang("  - ", plain, s.Source+": "+s.Reason) }
	section(t, "Could not be had", r.cluster().Gaps, shownItems, write)
	section(t, "Not read in full", failed, math.MaxInt, write)
	if t.Verbose {
		section(t, "Skipped", passed, math.MaxInt, write)
		return
	}
	section(t, "Skipped", groupSkips(passed), shownItems/2, func(g skipGroup) {
		if g.Source = shortenPath(strings.TrimPrefix(g.Source, t.folder), t.Width/2); g.more > 0 {
			g.Source, t.folded = g.Source+" and "+number(g.more)+" more", true
		}
		write(g.Skip)
	})
}

func (t *textReport) sources(r *Report) {
	if r.Cluster != nil && !t.Verbose {
		return // the names of an API's answers mean little
	}
	title := join(", ", "Read", timeSpan(readSpan(r.Sources)))
	if t.folder != "" {
		title += ", in " + shortenPath(t.folder, t.Width/2)
	}
	section(t, title, tellingFirst(r.Sources, t.Verbose), shownSources, func(s Source) {
		about := []string{s.Format, labelled("node", shortID(s.Node)), plural(s.Lines, "line"), levelAndUp(s.Level)}
		if t.Verbose && len(r.Sources) > 1 {
			about = append(about, timeSpan(s.First, s.Last))
		} else if len(r.Sources) > 1 {
			about = append(about, clockSpan(s, r.Sources))
		}
		name, rest := oneLine(strings.TrimPrefix(s.Name, t.folder)), oneLine(join(" · ", about...))
		if !t.Verbose {
			name = shortenPath(name, max(t.Width-6-columns(rest), t.Width*2/3))
		}
		if 4+columns(name)+2+columns(rest) <= t.Width {
			t.row("  - " + name + "  " + t.paint(dim, rest))
			return
		}
		t.rows("  - ", t.path(plain, name, 4))
		t.rows("    ", t.facts(dim, 4, about...))
	})
}

// clockSpan leaves out the date if all sources are of one day.
func clockSpan(s Source, all []Source) string {
	span := timeSpan(s.First, s.Last)
	if first, last := readSpan(all); span != "" && first.UTC().Format(time.DateOnly) == last.UTC().Format(time.DateOnly) {
		return strings.TrimSuffix(span[len(time.DateOnly)+1:], " UTC")
	}
	return span
}

// tellingFirst picks what to show of many sources: a bundle has a few long logs among many files of other kinds.
func tellingFirst(sources []Source, showAll bool) []Source {
	if showAll || len(sources) <= shownSources {
		return sources
	}
	return slices.SortedStableFunc(slices.Values(sources), func(a, b Source) int {
		return cmp.Or(cmp.Compare(min(len(b.Level), 1), min(len(a.Level), 1)), cmp.Compare(b.Lines, a.Lines))
	})
}
