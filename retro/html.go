package retro

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"io"
	"strings"

	"github.com/waymark/waymark/internal/redact"
)

var (
	//go:embed html.css
	htmlStyle string
	//go:embed html.js
	htmlScript string
)

// markup is HTML. Only a constant becomes markup without a conversion, so text
// from a log cannot do so by accident.
type markup string

// An htmlPage escapes all that is not markup.
type htmlPage struct {
	out *bufio.Writer
	l   Language
}

// put writes markup with the next text in place of each {text} or {prose}. Prose
// has its code spans marked up, so it must not stand in an attribute.
func (h htmlPage) put(m markup, texts ...string) {
	rest := string(m)
	for _, text := range texts {
		before, after, _ := strings.Cut(rest, "{")
		h.out.WriteString(before)
		var slot string
		slot, rest, _ = strings.Cut(after, "}")
		if slot == "prose" {
			h.prose(redact.Line(text))
		} else {
			h.out.WriteString(html.EscapeString(redact.Line(text)))
		}
	}
	h.out.WriteString(rest)
}

// prose undoes [redact.Code]: a run of backticks opens a span that the next such
// run closes.
func (h htmlPage) prose(text string) {
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			break
		}
		after := strings.TrimLeft(text[start:], "`")
		code, rest, closed := strings.Cut(after, text[start:len(text)-len(after)])
		if !closed {
			break
		}
		h.out.WriteString(html.EscapeString(text[:start]))
		h.put(`<code>{text}</code>`, code)
		text = rest
	}
	h.out.WriteString(html.EscapeString(text))
}

// beginHTML writes a page up to its headline. The policy allows the page's own
// style and script, and nothing else.
func beginHTML(w io.Writer, l Language, title, headline string) htmlPage {
	h := htmlPage{bufio.NewWriter(w), l}
	// A browser hashes the text after it has turned each CRLF into LF.
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	h.put(`<!doctype html>
<html lang="{text}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{text}'; `+
		`script-src 'sha256-{text}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text}</title>
`, l.Text("en"), hash(htmlStyle), hash(htmlScript), title)
	h.out.WriteString("<style>" + htmlStyle + "</style>\n<script type=\"module\">" + htmlScript + "</script>\n")
	h.put(`</head><body><main><header><p class="brand">{text}</p><h1>{text}</h1><p class="lead">{text}</p></header>`,
		l.Text("Waymark retrospective"), title, headline)
	return h
}

func (h htmlPage) end() error {
	h.put("</main></body></html>\n")
	return h.out.Flush()
}

// unfolded is how many items of a list show before the reader asks for the rest.
const unfolded = 10

// htmlSection writes a heading and a list, or nothing if there are no items.
func htmlSection[T any](h htmlPage, title, class string, items []T, item func(int, T)) {
	if len(items) == 0 {
		return
	}
	h.put("\n"+`<section><h2>{text}</h2>`, title)
	htmlList(h, class, items, item)
	h.put(`</section>`)
}

// htmlList writes the first items, and more of them behind a fold.
func htmlList[T any](h htmlPage, class string, items []T, item func(int, T)) {
	h.put(`<ul class="{text}">`, class)
	for i := range firstOf(items, pageItems) {
		if i == unfolded {
			more := h.l.Sprintf("%d more", len(items)-i)
			h.put(`</ul><details class="more"><summary>{text}</summary><ul class="{text}">`, more, class)
		}
		h.put("\n<li>")
		item(i, items[i])
		h.put(`</li>`)
	}
	h.put(`</ul>`)
	h.beyond(len(items) - pageItems)
	if len(items) > unfolded {
		h.put(`</details>`)
	}
}

// lines writes a section of plain sentences.
func (h htmlPage) lines(title string, lines []string) {
	htmlSection(h, title, "lines", lines, func(_ int, line string) { h.put(`{prose}`, line) })
}

// beyond says how many items the page has no room for, if any.
func (h htmlPage) beyond(n int) {
	if n > 0 {
		h.put(`<p class="note">{text}</p>`, h.l.Sprintf("… and %d more in the Markdown and JSON reports", n))
	}
}

// A figure is a number at the top of a page. Its link, if it has one, is an id on the page.
type figure struct{ label, value, link string }

func (h htmlPage) figures(figures ...figure) {
	h.put(`<dl class="figures">`)
	for _, f := range figures {
		if f.link == "" {
			h.put(`<div><dt>{text}</dt><dd>{text}</dd></div>`, f.label, f.value)
		} else {
			h.put(`<div><dt>{text}</dt><dd><a href="#{text}">{text}</a></dd></div>`, f.label, f.link, f.value)
		}
	}
	h.put(`</dl>`)
}

// measure writes the first cell of a row: a number above a bar that is filled to a ratio.
func (h htmlPage) measure(number, note string, ratio float64) {
	h.put(`<div><b>{text}</b> <span class="note">{text}</span>`, number, note)
	h.put(`<svg width="100%" height="4" aria-hidden="true"><rect class="track" width="100%" height="4" rx="2"/>`)
	h.put(`<rect class="success" width="{text}" height="4" rx="2"/></svg></div>`, across(ratio))
}

// copyable writes a line for AGENTS.md, with a button that copies it with its backticks.
func (h htmlPage) copyable(line string) {
	h.put(`<div class="copyable"><p>{prose}</p>`, line)
	h.copyButton(h.l.Text("Copy"), "- "+line)
	h.put(`</div>`)
}

// copyButton writes a button that the script shows. With no line of its own it copies those
// of its section that are marked as new.
func (h htmlPage) copyButton(label, line string) {
	h.put(`<button type="button" hidden aria-live="polite" data-line="{text}" data-done="{text}" data-failed="{text}">`,
		line, h.l.Text("Copied"), h.l.Text("Selected"))
	h.put(`{text}</button>`, label)
}
