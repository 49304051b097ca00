package report

import (
	"context"
	"flag"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/allocwatch/allocwatch/internal/testtool"
)

var screenshots = flag.String("screenshots", "", "a folder to save the browser tests' screenshots in")

// startBrowser starts one Chromium for a test and its subtests.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	ctx, stop := chromedp.NewExecAllocator(context.Background(),
		chromedp.ExecPath(testtool.Need(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-dev-shm-usage", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is one page. Its test fails on any error of the script, and any breach of the page's policy.
type tab struct {
	*testing.T
	ctx     context.Context
	console func() (chromedp.ConsoleMessage, error, bool)
}

func newTab(browser context.Context, t *testing.T) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	console, stop := iter.Pull2(chromedp.Console(ctx))
	t.Cleanup(func() { stop(); closeTab(); cancel() })
	b := &tab{t, ctx, console}
	t.Cleanup(func() {
		if problems := b.problems(); len(problems) > 0 {
			t.Errorf("the browser reported: %q", problems)
		}
	})
	b.run(chromedp.EmulateViewport(1280, 900))
	return b
}

// problems returns what the browser has reported since the last call.
func (b *tab) problems() (all []string) {
	b.eval(`console.log("so far")`)
	for {
		message, err, ok := b.console()
		if err != nil || !ok {
			b.Fatal("the console ended: ", err)
		}
		if message.Text == "so far" {
			return all
		}
		if message.Source != "network" {
			all = append(all, message.Text)
		}
	}
}

func get[T any](b *tab, action chromedp.Action[T]) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.Fatal(err)
	}
	return result
}

func (b *tab) run(action chromedp.Action[chromedp.Void]) {
	b.Helper()
	get(b, action)
}

func (b *tab) emulate(media, colors string) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: colors}},
	}); err != nil {
		b.Fatal(err)
	}
}

// open shows a report from a file, as its reader would.
func (b *tab) open(r *Report, fragment string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(render(b, "html", r, Options{})), 0o644); err != nil {
		b.Fatal(err)
	}
	b.run(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: fragment}).String()))
}

func (b *tab) eval(script string) string {
	b.Helper()
	return get(b, chromedp.Evaluate[string]("String("+script+")"))
}

// until waits for a script's value to pass a check.
func (b *tab) until(script, want string, check func(got string) bool) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got := b.eval(script)
		if check(got) {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s\nwant %s\n got %.3000s", script, want, got)
		}
	}
}

func (b *tab) is(script, want string) {
	b.Helper()
	b.until(script, want, func(got string) bool { return got == want })
}

func textOf(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.innerText).join("\n")`, selector)
}

func (b *tab) shows(selector string, wants ...string) {
	b.Helper()
	for _, want := range wants {
		b.until(textOf(selector), want, func(got string) bool { return strings.Contains(got, want) })
	}
}

func (b *tab) lacks(selector, text string) {
	b.Helper()
	b.until(textOf(selector), "no "+text, func(got string) bool { return !strings.Contains(got, text) })
}

func (b *tab) count(selector string, want int) {
	b.Helper()
	b.is(fmt.Sprintf("document.querySelectorAll(%q).length", selector), fmt.Sprint(want))
}

// centre scrolls to an element and returns its middle.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	at := get(b, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)))
	return at[0], at[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.run(chromedp.MouseClickXY(b.centre(selector)))
}

func (b *tab) press(keys string) {
	b.Helper()
	b.run(chromedp.KeyEvent(keys))
}

func (b *tab) save(name string, content []byte) {
	b.Helper()
	if *screenshots == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*screenshots, name), content, 0o644); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) screenshot(name string) {
	b.Helper()
	if *screenshots != "" {
		b.eval("scrollTo(0, 0)")
		b.save(name+".png", get(b, chromedp.FullScreenshot(100)))
	}
}

func (b *tab) search(words string) {
	b.Helper()
	b.press("/")
	// chromedp types the slash even though the page has taken its key, so type over it.
	b.eval("document.activeElement.select()")
	b.press(words)
}
