package report

import (
	"bytes"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/patterns"
)

// How much Markdown shows without Verbose. A ticket has a limit on its length, and so has its reader.
const (
	markdownIncidents = 10
	markdownRows      = 20
	markdownEvidence  = 3
	markdownRecord    = 12 // rows of markdownWidth
	markdownWidth     = 200
)

// markdownReport writes GitHub's Markdown. Text from a log goes through mdText, mdCode or fence, and no other way.
type markdownReport struct {
	out     *bytes.Buffer
	verbose bool
	folder  string // of all sources
}

func writeMarkdown(out *bytes.Buffer, r *Report, o Options) {
	m := &markdownReport{out, o.Verbose, commonFolder(r)}
	s := summarize(r)
	m.block("# allocwatch: %s", mdText(s.Headline))
	m.block("%s", mdText(s.Detail))
	each(m, r.cluster().Summary, markdownIncidents, func(sentence string) { m.block("%s", mdAdvice(oneLine(sentence))) })
	each(m, familiesOf(s.open, m.verbose), markdownIncidents, func(f family) {
		if m.incident(f[0]); len(f) > 1 {
			m.block("**Also:** %s", mdText(f.others()))
		}
	})
	if r.Story != nil {
		m.story(r.Story)
	}
	m.brief("Recovered", s.recovered)
	m.brief("Known noise", s.noise)

	m.heading("Trouble that no rule knows", len(r.Anomalies))
	each(m, r.Anomalies, markdownIncidents, func(a patterns.Anomaly) {
		m.block("%s\\\n%s", mdCode(strings.Join(m.record(a.Template), " ")), mdText(join(" · ", a.Level, plural(a.Count, "record"),
			reach(a.Allocs, a.Nodes), timeSpan(a.FirstSeen, a.LastSeen), labelled("near", a.Near))))
		m.evidence(a.Evidence, 1)
	})
	m.heading("Notes", len(r.Notes))
	each(m, r.Notes, len(r.Notes), func(note string) { m.block("- %s", mdAdvice(oneLine(note))) })
	m.heading("Muted", len(r.Muted))
	table(m, r.Muted, []string{"Reason", "Findings", "Records"}, func(mute Muted) []string {
		return []string{mdText(mute.Reason), number(mute.Findings), number(mute.Records)}
	})
	failed, passed := splitSkipped(r.Skipped)
	m.skipped("Could not be had", r.cluster().Gaps)
	m.skipped("Not read in full", failed)
	if !m.verbose {
		groups := groupSkips(passed)
		passed = nil
		for _, g := range groups {
			if g.more > 0 {
				g.Reason += " (and " + number(g.more) + " more)"
			}
			passed = append(passed, g.Skip)
		}
	}
	m.skipped("Skipped", passed)
	m.heading("What was read", len(r.Sources))
	if m.folder != "" {
		m.block("All names are within %s.", mdCode(m.folder))
	}
	table(m, tellingFirst(r.Sources, m.verbose), []string{"Source", "Format", "Node", "Lines", "Lowest level", "Time"}, func(s Source) []string {
		return []string{m.path(s.Name), mdText(s.Format), mdCode(shortID(s.Node)), number(s.Lines), mdText(s.Level), timeSpan(s.First, s.Last)}
	})
	out.Truncate(out.Len() - 1)
}

func (m *markdownReport) block(format string, args ...any) {
	fmt.Fprintf(m.out, format+"\n\n", args...)
}

func (m *markdownReport) path(name string) string { return mdCode(strings.TrimPrefix(name, m.folder)) }

func (m *markdownReport) heading(title string, items int) {
	if items > 0 {
		m.block("## %s", title)
	}
}

func (m *markdownReport) limit(n, most int) int {
	if m.verbose {
		return n
	}
	return min(n, most)
}

func (m *markdownReport) more(n int) {
	if n > 0 {
		m.block("*And %s more, which `--verbose` shows.*", number(n))
	}
}

func each[T any](m *markdownReport, items []T, most int, write func(T)) {
	shown := m.limit(len(items), most)
	for _, item := range items[:shown] {
		write(item)
	}
	m.more(len(items) - shown)
}

// table leaves out the columns that are empty in every row.
func table[T any](m *markdownReport, items []T, head []string, cells func(T) []string) {
	if len(items) == 0 {
		return
	}
	shown := m.limit(len(items), markdownRows)
	rows := [][]string{head, slices.Repeat([]string{"---"}, len(head))}
	used := make([]bool, len(head))
	for _, item := range items[:shown] {
		row := cells(item)
		for i, cell := range row {
			used[i] = used[i] || cell != ""
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		for i, cell := range row {
			if used[i] {
				m.out.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
			}
		}
		m.out.WriteString("|\n")
	}
	m.out.WriteString("\n")
	m.more(len(items) - shown)
}

func (m *markdownReport) incident(in incident) {
	root := &in[0]
	m.block("## %s: %s", mdText(strings.ToUpper(string(in.severity()))), mdAdvice(oneLine(root.Title)))
	m.facts(in)
	m.advice(root)
	allocs := in.allocations()
	table(m, allocs, []string{"Allocation", "Job", "Group", "Task", "Node", "Replaces"}, func(a patterns.Allocation) []string {
		return []string{mdCode(a.ID), mdText(jobName(a)), mdText(a.Group), mdText(a.Task), mdText(a.Node), mdCode(shortID(a.Previous))}
	})
	allocs = allocs[:m.limit(len(allocs), markdownRows)]
	m.names("Jobs", in.jobs(), allocs)
	m.names("Nodes", in.nodes(), allocs)
	records, _ := splitEvidence(root.Evidence)
	if len(records) > 0 {
		m.block("### Evidence")
	}
	if !m.verbose {
		records = distinctRecords(records)
	}
	m.evidence(records, markdownEvidence)
	each(m, in.stderr(), 2, func(log []patterns.Evidence) {
		m.block("The last lines that the task wrote, from %s:", m.path(location(log[0])))
		var lines []string
		for _, e := range log {
			lines = append(lines, m.record(e.Text)...)
		}
		m.fence("text", lines)
	})
	if commands := in.collects(); len(commands) > 0 {
		m.block("The input lacks a log that would tell more. To get it:")
		m.fence("sh", cleanLines(strings.Join(commands, "\n")))
	}
	if len(in) > 1 {
		m.block("### Symptoms")
		each(m, in[1:], markdownIncidents, m.folded)
	}
}

// names lists jobs or nodes, unless the table of allocations has shown them all.
func (m *markdownReport) names(label string, all []string, shown []patterns.Allocation) {
	if slices.ContainsFunc(all, func(name string) bool {
		return !slices.ContainsFunc(shown, func(a patterns.Allocation) bool { return a.Job == name || a.Node == name })
	}) {
		m.block("**%s:** %s", label, mdText(some(all, m.limit(len(all), markdownRows))))
	}
}

func (m *markdownReport) facts(in incident) {
	f := &in[0]
	m.block("%s · %s", mdCode(f.Rule), mdText(join(" · ", string(f.Status), labelled("cluster", f.Cluster),
		plural(f.Count, "record"), in.timeSpan(), inferred(f))))
	if f.Status == patterns.Unconfirmed {
		m.block("*%s*", unconfirmedHint)
	}
}

func (m *markdownReport) advice(f *patterns.Finding) {
	m.prose("**Cause.** ", f.Cause)
	m.prose("**Fix.** ", f.Fix)
	var links []string
	for _, ref := range f.References {
		if u, err := url.Parse(ref); err == nil && (u.Scheme == "https" || u.Scheme == "http") && plainURL().MatchString(ref) {
			links = append(links, "<"+ref+">")
		} else {
			links = append(links, mdCode(ref))
		}
	}
	if len(links) > 0 {
		m.block("See %s.", strings.Join(links, ", "))
	}
}

func (m *markdownReport) prose(label, text string) {
	for lines := cleanLines(text); len(lines) > 0; {
		n := 0
		for n < len(lines) && verbatim(lines[n]) {
			n++
		}
		if n > 0 {
			m.fence("text", lines[:n])
		} else if n = 1; strings.TrimSpace(lines[0]) != "" {
			m.block("%s%s", label, mdAdvice(lines[0]))
			label = ""
		}
		lines = lines[n:]
	}
}

// folded writes a finding that the reader can open.
func (m *markdownReport) folded(f patterns.Finding) {
	// A summary is HTML, in which Markdown's escapes do not work. Inside code, GitHub links and notifies nothing.
	title := html.EscapeString(oneLine(join(" · ", f.Title, plural(f.Count, "record"), reach(f.Allocs, f.Nodes))))
	m.block("<details><summary>%s</summary>", linkable().ReplaceAllStringFunc(title, func(word string) string {
		if !linkable().MatchString(html.UnescapeString(word)) {
			return word
		}
		return "<code>" + word + "</code>"
	}))
	m.facts(incident{f})
	m.advice(&f)
	records, _ := splitEvidence(f.Evidence)
	m.evidence(records, 1)
	m.block("</details>")
}

func (m *markdownReport) brief(title string, incidents []incident) {
	m.heading(title, len(incidents))
	each(m, incidents, markdownIncidents, func(in incident) {
		for _, f := range in[:m.limit(len(in), 1)] {
			m.folded(f)
		}
	})
}

func (m *markdownReport) skipped(title string, all []ingest.Skip) {
	m.heading(title, len(all))
	table(m, all, []string{"Source", "Reason"}, func(s ingest.Skip) []string { return []string{m.path(s.Source), mdText(s.Reason)} })
}

func (m *markdownReport) evidence(all []patterns.Evidence, most int) {
	for _, e := range all[:m.limit(len(all), most)] {
		m.block("%s", m.path(location(e)))
		m.fence("text", m.record(e.Text))
	}
}

// record keeps a record's own lines unless it is very long.
func (m *markdownReport) record(text string) []string {
	if lines := cleanLines(text); m.verbose || len(lines) <= markdownRecord && len(text) <= markdownRecord*markdownWidth {
		return lines
	}
	return abridge(text, markdownWidth, markdownRecord)
}

func (m *markdownReport) fence(language string, lines []string) {
	text := strings.Join(lines, "\n")
	ticks := backticks(text, 3)
	m.block("%s%s\n%s\n%s", ticks, language, text, ticks)
}

// backticks returns a run that is longer than any in text, so that text cannot end its own quotation.
func backticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		if text[i] != '`' {
			run = 0
			continue
		}
		run++
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func mdCode(s string) string {
	if s = strings.TrimSpace(oneLine(s)); s == "" {
		return ""
	}
	ticks := backticks(s, 1)
	if strings.Contains(s, "`") {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

var (
	// linkable matches the words that GitHub turns into links, mentions or emoji, escaped or not.
	linkable = pattern(`\S*(?:@|://|(?i:www\.|\bGH-\d)|#\d|:[a-z_+-][a-z0-9_+-]*:)\S*`)
	// markup matches what has a meaning in a paragraph, or at its start. A table escapes its own bars.
	markup   = pattern("[\\\\`*_\\[\\]<>&~$#]|^[-+=:]|^\\d+[.)](?: |$)")
	plainURL = pattern(`^[\w:/.?#=&%~+@,;()-]+$`)
)

// mdText writes text so that it shows as it is.
func mdText(s string) string { return mdSpans([]span{{text: strings.TrimSpace(oneLine(s))}}) }

// mdAdvice is mdText for a line whose backticks mark code.
func mdAdvice(line string) string { return mdSpans(spans(strings.TrimSpace(line))) }

func mdSpans(parts []span) string {
	var b strings.Builder
	code := "" // held back, because two pieces of code with nothing between them would join their backticks
	write := func(part span) {
		if part.code {
			code += part.text
		} else if part.text != "" {
			b.WriteString(mdCode(code))
			code = ""
			b.WriteString(markup().ReplaceAllStringFunc(part.text, func(found string) string {
				at := len(strings.TrimRight(found, " ")) - 1
				return found[:at] + `\` + found[at:]
			}))
		}
	}
	for _, part := range parts {
		at := 0
		if !part.code {
			for _, found := range linkable().FindAllStringIndex(part.text, -1) {
				write(span{text: part.text[at:found[0]]})
				write(span{text: part.text[found[0]:found[1]], code: true})
				at = found[1]
			}
		}
		write(span{part.text[at:], part.code})
	}
	return b.String() + mdCode(code)
}
