package report

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPage(t *testing.T) {
	browser := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(*tab)
	}{
		{"incident", pageAnswers}, {"healthy", pageWhenHealthy}, {"timeline", pageTimeline}, {"search", pageSearch},
		{"links", pageLinks}, {"keyboard", pageKeyboard}, {"large", pageWhenLarge}, {"phone", pageOnAPhone}, {"print", pageInPrint},
		{"log text", pageKeepsText}, {"no script", pageWithoutScript}, {"live", pageWhenLive},
		{"alike", pageFoldsAlike}, {"story", pageTellsAStory},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newTab(browser, t)) })
	}
}

func pageAnswers(b *tab) {
	b.open(brokenReport(), "")
	b.shows("h1", "2 incidents, affecting 3 allocations on 2 nodes")
	b.shows("#incidents .card:first-child", "Envoy speaks plaintext", "expects TLS", "grpc_ca_file", "consul.log:212",
		"nomad alloc logs -stderr 5f3c9a1e", "stream keeps closing", cartAlloc, "job web/search")
	b.is(textOf("#incidents .card:first-child .number"), "211\n212\n213")
	b.shows(".around", "Synced service", "Synced check")
	b.shows("#incidents", "SMTP_HOST is not set", "too soon to tell")
	b.shows("#quiet", "no leader", "cloud fingerprint")
	b.shows("#anomalies", "sweep of <*>")
	b.shows("#read", "12,004", "dropped 12 lines", "ends early", "binary", "being rebuilt")
	b.is(`document.querySelector(".fix").getBoundingClientRect().bottom < innerHeight`, "true")
	b.screenshot("incident")

	b.lacks("#incidents", "gRPC config stream closed")
	b.click(".branch.finding > summary")
	b.shows("#incidents", "gRPC config stream closed")

	b.is(`performance.getEntriesByType("resource").length`, "0")
}

func pageWhenHealthy(b *tab) {
	b.open(healthyReport(), "")
	b.shows(".verdict.clear", "No known failure found", "18,204 lines")
	b.shows("#read", "consul.log", "worker-1", "debug", "09:02:00 to 09:22:00")
	b.count(".card, .chart, select", 0)
	b.screenshot("healthy")
	b.open(&Report{}, "")
	b.shows(".verdict.unsure", "Nothing was read")
}

func pageTimeline(b *tab) {
	r := brokenReport()
	b.open(r, "")
	b.is(textOf(".lane .label > a"), strings.Join([]string{r.Findings[3].Title, r.Findings[0].Title, r.Findings[1].Title, r.Findings[2].Title}, "\n"))
	b.is(textOf(".lane.host .node, .lane.alloc .id"), "worker-2\n09ab64f2\nworker-1\n5f3c9a1e\nc81d27b0")
	b.count(".step", len(r.Activity))
	// A bar starts where the plot has that time: 09:20:20, for the first allocation.
	b.is(`Math.round(document.querySelector(".lane.alloc .bar").getBoundingClientRect().x -
		document.querySelector('.step[title^="2026-03-09 09:20:20"]').getBoundingClientRect().x) === 0`, "true")

	x, y := b.centre(".plot")
	b.run(chromedp.DragAndDropXY(x, y, x+100, y))
	b.shows("#timeline .heading", "2026-03-09 09:11:5")
	b.count(".bar.recovered", 0)
	b.click(`[data-name="zoom/all"]`)
	b.count(".bar.recovered", 2)
	b.click(".bar.symptom")
	b.shows(".target", "gRPC config stream closed")
}

func pageSearch(b *tab) {
	b.open(brokenReport(), "")
	b.search("C81D27")
	b.shows("#filters", "1 of 5")
	b.shows("#incidents mark", "c81d27")
	b.lacks("#incidents .leaf, #timeline", "5f3c9a1e")

	// A word that only a symptom holds opens that symptom.
	b.press(kb.Escape)
	b.search("termination")
	b.shows("#incidents mark", "termination")
	b.press(" (nowhere")
	b.shows("#incidents", "Nothing matches")
	b.click(`[data-name="filter/clear"]`)
	b.count(".card", 5)

	choose := func(name, value string) {
		b.Helper()
		b.eval(fmt.Sprintf(`Object.assign(document.querySelector("select[aria-label=%s]"), {value: %q}).dispatchEvent(new Event("change"))`, name, value))
	}
	choose("node", "worker-2")
	b.is(textOf(".card h3"), "Task send exits with code 1\nThe servers have no leader")
	choose("status", "recovered")
	b.is(textOf(".card h3"), "The servers have no leader")
	b.press(kb.Escape)
	choose("job", "web/search")
	b.is(textOf(".leaf .id"), searchAlloc)
	choose("severity", "warning")
	b.count(".card", 0)
}

func pageLinks(b *tab) {
	r := brokenReport()
	for i := range 60 {
		f := r.Findings[2]
		f.Key, f.Cause = fmt.Sprintf("exit/job %d%%", min(i, 58)), fmt.Sprint("Reason ", i)
		r.Findings = append(r.Findings, f)
	}
	b.open(r, "exit/job 58%")
	b.shows(".target", "Reason 58")
	b.is(`(top => top > 50 && top < 200)(document.querySelector(".target").getBoundingClientRect().top)`, "true")
	b.click(".target + .card > summary")
	b.shows(".target + .card", "Reason 59")
	b.click(".target + .card .foot a")
	b.shows(".target", "Reason 59")

	b.search("mailer")
	b.lacks("#incidents", "plaintext")
	b.eval(`location.hash = "stream/shop"`)
	b.shows(".target", "Envoy cannot hold its stream")
	b.eval(`location.hash = "gone"`)
	b.shows("#notices", "not in the report")
}

func pageKeyboard(b *tab) {
	b.open(brokenReport(), "")
	b.press("jjjk" + kb.Enter)
	b.shows(":focus", "stream keeps closing")
	b.shows("#incidents", "gRPC config stream closed")

	const background, light, dark = "getComputedStyle(document.body).backgroundColor", "rgb(246, 247, 249)", "rgb(15, 18, 23)"
	b.is(background, light)
	b.emulate("", "dark")
	b.is(background, dark)
	b.screenshot("dark")
	b.press("t")
	b.is(background, light)
	b.press("?")
	b.shows("dialog[open]", "Next and previous finding")
	b.press(kb.Escape)
	b.count("dialog[open]", 0)
}

// The page is quick because its document stays small, which can be checked without a clock.
func pageWhenLarge(b *tab) {
	r := largeReport(10_000)
	b.open(r, "")
	b.shows("h1", "10,003 allocations")
	b.is(`document.querySelectorAll("*").length < 2000`, "true")
	b.Log("drawn after", b.eval(`Math.round(performance.getEntriesByType("navigation")[0].domInteractive)`), "ms; a redraw takes",
		b.eval(`(start => (draw(), document.body.offsetHeight, Math.round(performance.now() - start)))(performance.now())`), "ms")
	b.screenshot("large")
	b.click(`[data-name="lanes/nodes/more"]`)
	b.count(".lane.host", 60)

	last := r.Findings[1].Allocs[10_001]
	b.search(last[:8])
	b.is(textOf(".leaf .id"), last)
	b.is(textOf(".lane.host .node, .lane.alloc .id"), "pool-199\n"+last[:8])
}

func pageFoldsAlike(b *tab) {
	r := manyJobsReport(30)
	b.open(r, "")
	b.count("#incidents .card", 1)
	b.shows(".alike", "29 more incidents of this kind", "shop-1, shop-2")
	b.count(".lane a[data-name]", 1)
	b.open(r, r.Findings[27].Key)
	b.shows(".card.target", "job shop-27", "own process ended")
}

func pageTellsAStory(b *tab) {
	b.open(storyReport(), "")
	b.shows(".state", "has the status failed")
	b.shows("#read", "the node is down")
	b.is(textOf(".moment .clock"), "09:12:00.000\n09:12:05.000\n09:12:09.000\nno time")
	b.is(textOf(".moment.marked a"), "Task send exits with code 1")
	b.screenshot("story")
	b.search("SMTP")
	b.is(textOf(".moment .where"), "send.stderr.0:4")
}

func pageOnAPhone(b *tab) {
	b.run(chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	for _, r := range []*Report{reportOf(strings.Repeat("x", 300)), brokenReport()} {
		b.open(r, "")
		b.screenshot("phone")
		b.unfold()
		b.is("document.documentElement.scrollWidth", "375")
	}
}

// unfold opens everything, level by level.
func (b *tab) unfold() {
	b.Helper()
	b.is(`[...document.querySelectorAll("details")].filter(d => (d.open = true, d.childElementCount < 2)).length`, "0")
}

func pageInPrint(b *tab) {
	b.open(brokenReport(), "")
	b.eval(`addEventListener("beforeprint", () => window.printed = document.querySelector("main").innerText)`)
	b.save("print.pdf", get(b, chromedp.PrintToPDF()))
	contains(b.T, b.eval("window.printed"), "gRPC config stream closed")
	b.lacks("#incidents", "gRPC config stream closed")
	b.emulate("print", "dark")
	b.is(`[getComputedStyle(document.body).color, document.querySelector(".top").checkVisibility()]`, "rgb(26, 32, 43),false")
}

func pageKeepsText(b *tab) {
	for _, text := range awkward {
		b.open(reportOf(text), "")
		b.unfold()
		if got := b.eval(`document.querySelector(".hit pre").textContent`); got != Clean(text) {
			b.Errorf("%q is shown as %q", text, got)
		}
		b.is("window.ran", "undefined")
		b.count("img, marquee, #page script, a:not([href^='#'])", 0)
	}
	if problems := b.problems(); len(problems) > 0 {
		b.Fatal(problems)
	}
	// Were the script to slip, the policy would still refuse markup.
	b.is(`(() => { try { document.body.innerHTML = "<i>" } catch (error) { return error.name } })()`, "TypeError")
	b.until("0", "a report of the breach", func(string) bool { return len(b.problems()) > 0 })
}

func pageWithoutScript(b *tab) {
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		b.Fatal(err)
	}
	b.open(brokenReport(), "")
	b.shows("body", "CRITICAL  Envoy speaks plaintext", "sweep of 14")
	b.lacks("body", "Keyboard")
}

func pageWhenLive(b *tab) {
	var now atomic.Pointer[Live]
	sources := []SourceState{{Name: "journal", State: "reading"}, {Name: "/opt/nomad/alloc", State: "reading", Lag: 95 * time.Second}}
	now.Store(&Live{Report: *healthyReport(), Sources: sources, Sinks: []SinkState{{Name: "pagerduty", State: "ready"}}})
	handler := Handler(func() Live { return *now.Load() })
	var down atomic.Bool
	// Behind a proxy, the page is not at the root.
	server := httptest.NewServer(http.StripPrefix("/watch", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if down.Load() {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		handler.ServeHTTP(w, req)
	})))
	defer server.Close()

	b.run(chromedp.Navigate(server.URL + "/watch/"))
	b.shows(".verdict", "No known failure found", "Live")
	b.shows("#daemon", "journal", "1 min 35 s", "pagerduty")

	now.Store(&Live{Report: *brokenReport(), Sources: sources, Sinks: []SinkState{{Name: "pagerduty", State: "retrying", Queue: 7, LastError: "503 <b>Service Unavailable"}}})
	b.shows("h1", "2 incidents")
	b.shows("#notices", "pagerduty is retrying: 503 <b>Service Unavailable")
	b.screenshot("live")

	// What the reader has opened, and the focus, outlast a refresh.
	b.press("jj" + kb.Enter)
	b.shows("#incidents", "gRPC config stream closed")
	down.Store(true)
	b.shows("#notices", "does not answer")
	down.Store(false)
	b.lacks("#notices", "does not answer")
	b.shows("#incidents", "gRPC config stream closed")
	b.shows(":focus", "stream keeps closing")
}
