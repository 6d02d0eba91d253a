//go:build browser

package browser

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

var update = flag.Bool("update", false, "rewrite docs/report.png")

const tags = `"'></title></svg><script>console.log(1)</script><img src=x.png onerror=console.log(2)>`

func TestPagesAreQuietAndFitAPhone(t *testing.T) {
	b := newTab(t)
	for language, theme := range map[retro.Language]string{retro.English: "light", retro.Chinese: "dark"} {
		long := strings.Repeat("w", 300)
		for name, write := range map[string]func(io.Writer) error{
			"sample":       analyze(t, sampleSession(t), language).WriteHTML,
			"session tags": analyze(t, sessionOf(tags), language).WriteHTML,
			"session long": analyze(t, sessionOf(long), language).WriteHTML,
			"project tags": projectOf(tags, language).WriteHTML,
			"project long": projectOf(long, language).WriteHTML,
		} {
			t.Log(language, name)
			b.open(write, 360, theme)
			b.want(`[...document.querySelectorAll("details")].map(d => d.open = true).length > 0`)
			b.want(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
			b.want(`document.scripts.length == 1 && !document.querySelector("img, [onerror]")`)
			b.want(`document.documentElement.lang.startsWith("` + string(language) + `")`)
			b.want(`(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128) == ("` + theme + `" == "dark")`)
			if strings.HasSuffix(name, "tags") {
				b.want(`document.body.innerText.includes("<script>console.log(1)</script>")`)
			}
			if requests, messages := b.noted(); len(requests) != 1 || len(messages) > 0 {
				t.Errorf("want only the request for the page, got requests %q and messages %q", requests, messages)
			}
		}
	}
}

// This also shows that the tab notices what the other tests want it not to see.
func TestPolicyStopsAnyOtherScript(t *testing.T) {
	b := newTab(t)
	b.open(projectOf("x", retro.English).WriteHTML, 1000, "light")
	b.want(`document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})), !window.ran`)
	if _, messages := b.noted(); len(messages) != 1 || !strings.Contains(messages[0], "Content Security Policy") {
		t.Errorf("got messages %q, want one about the policy", messages)
	}
}

func TestKeyboardOpensAFinding(t *testing.T) {
	b := newTab(t)
	for _, control := range []string{".findings summary", "a.marker"} {
		b.open(analyze(t, sampleSession(t), retro.English).WriteHTML, 1000, "light")
		b.want(`!document.querySelector("#finding-1").checkVisibility()`)
		b.tabTo(control)
		b.do(chromedp.KeyEvent("\r"))
		b.want(`document.querySelector("#finding-1").checkVisibility()`)
	}
}

func TestMarkerOpensAFoldedFinding(t *testing.T) {
	var steps []rt.Step
	for i := range 12 {
		steps = append(steps, rt.Times(3, rt.Read(fmt.Sprintf("file%d.go", i)).Prints("x")))
	}
	b := newTab(t)
	b.open(analyze(t, rt.Session(steps...), retro.English).WriteHTML, 1000, "light")
	b.want(`!document.querySelector(".more .findings li").checkVisibility()`)
	b.tabTo("a.marker[href='#finding-12']")
	b.do(chromedp.KeyEvent("\r"))
	b.want(`document.querySelector("#finding-12").checkVisibility()`)
}

func TestKeyboardCopiesLessons(t *testing.T) {
	b := newTab(t)
	report := projectOf("Run `make db` first.", retro.English)
	report.Lessons = append(report.Lessons,
		retro.Lesson{Text: "Use `uv`.", Proposed: true, Standing: retro.New},
		retro.Lesson{Text: "The push was refused.", Standing: retro.New},
		retro.Lesson{Text: "Quote globs.", Proposed: true, Standing: retro.New})
	b.open(report.WriteHTML, 1000, "light")
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: cdpbrowser.PermissionSettingGranted,
	})
	b.check(err)
	for _, step := range [][2]string{
		{".heading button", "- Use `uv`.\n- Quote globs."}, {".copyable button", "- Run `make db` first."},
	} {
		b.tabTo(step[0])
		b.do(chromedp.KeyEvent("\r"))
		b.want(`new Promise(function wait(done) {
			document.activeElement.textContent == "Copied" ? done(true) : setTimeout(wait, 10, done);
		})`)
		if got := eval[string](b, `navigator.clipboard.readText()`); got != step[1] {
			t.Errorf("copied %q, want %q", got, step[1])
		}
	}
}

func TestScreenshot(t *testing.T) {
	if !*update {
		t.Skip("needs -update")
	}
	b := newTab(t)
	b.open(analyze(t, sampleSession(t), retro.English).WriteHTML, 1040, "light")
	b.want(`document.querySelector(".findings details:has(samp)").open = true`) // the first that has an error
	b.do(chromedp.EmulateViewport(1040, eval[int64](b,
		`Math.ceil(document.querySelector(".findings").getBoundingClientRect().bottom) + 24`)))
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.check(err)
	b.check(os.WriteFile("../../docs/report.png", image, 0o600))
}
