//go:build browser

package browser

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a browser that notes every request and every message in its console.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu                 sync.Mutex
	requests, messages []string
}

func newTab(t *testing.T) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	// The driver adds --no-sandbox by itself, and only for root.
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Env("HOME="+t.TempDir()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(cancel)
	b := &tab{t: t}
	b.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(b.note))
	t.Cleanup(cancel)
	b.do(chromedp.Navigate("about:blank"))
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *log.EventEntryAdded:
		b.messages = append(b.messages, e.Entry.Text)
	case *runtime.EventExceptionThrown:
		b.messages = append(b.messages, e.ExceptionDetails.Text)
	case *runtime.EventConsoleAPICalled:
		b.messages = append(b.messages, "console."+string(e.Type))
	}
}

// noted returns what has been noted since the last call.
func (b *tab) noted() (requests, messages []string) {
	b.do(chromedp.Sleep(100 * time.Millisecond))
	b.mu.Lock()
	defer b.mu.Unlock()
	requests, messages, b.requests, b.messages = b.requests, b.messages, nil, nil
	return requests, messages
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

// open shows a page from a file, as a user does.
func (b *tab) open(write func(io.Writer) error, width int64, theme string) {
	b.t.Helper()
	var page bytes.Buffer
	b.check(write(&page))
	path := filepath.Join(b.t.TempDir(), "report.html")
	b.check(os.WriteFile(path, page.Bytes(), 0o600))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
	})
	b.check(err)
	var phone []chromedp.EmulateViewportOption
	if width < 500 {
		phone = append(phone, chromedp.EmulateTouch)
	}
	b.do(chromedp.EmulateViewport(width, 1100, phone...), chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
}

func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// want fails the test unless an expression is true in the page.
func (b *tab) want(expression string) {
	b.t.Helper()
	if !eval[bool](b, expression) {
		b.t.Errorf("not true: %s", expression)
	}
}

// tabTo presses Tab until the focus is on an element that matches, and visibly so.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for range 50 {
		b.do(chromedp.KeyEvent("\t"))
		if eval[bool](b, `document.activeElement.matches("`+selector+`")`) {
			b.want(`getComputedStyle(document.activeElement).outlineStyle == "solid"`)
			return
		}
	}
	b.t.Fatalf("Tab never reaches %s", selector)
}

// centre scrolls an element into view and returns its middle.
func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	point := eval[[]float64](b, `{
		const element = document.querySelector("`+selector+`");
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`)
	return point[0], point[1]
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

// tap touches the screen some pixels to the right of an element.
func (b *tab) tap(selector string, miss float64) {
	b.t.Helper()
	x, y := b.centre(selector)
	eval[bool](b, `window.tapped = new Promise(done => addEventListener("click", () => done(true), {once: true})), true`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x + miss, Y: y}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch)
		b.check(err)
	}
	b.want(`window.tapped`)
}

// wantText fails the test unless an element shows each of some texts.
func (b *tab) wantText(selector string, texts ...string) {
	b.t.Helper()
	got := eval[string](b, `document.querySelector("`+selector+`").innerText`)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			b.t.Errorf("%s shows %q, and not %q", selector, got, text)
		}
	}
}
