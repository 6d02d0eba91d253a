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
		if slot, rest, _ = strings.Cut(after, "}"); slot == "prose" {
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
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-{text}'; script-src 'sha256-{text}'; base-uri 'none'; form-action 'none'">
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
	h.put("\n"+`<section><h2>{text}</h2><ul class="{text}">`, title, class)
	for i := range items {
		if i == unfolded {
			h.put(`</ul><details class="more"><summary>{text}</summary><ul class="{text}">`, h.l.Sprintf("%d more", len(items)-i), class)
		}
		h.put("\n<li>")
		item(i, items[i])
		h.put(`</li>`)
	}
	h.put(`</ul>`)
	if len(items) > unfolded {
		h.put(`</details>`)
	}
	h.put(`</section>`)
}

// lines writes a section of plain sentences.
func (h htmlPage) lines(title string, lines []string) {
	htmlSection(h, title, "lines", lines, func(_ int, line string) { h.put(`{prose}`, line) })
}

// figures writes pairs of a label and its number.
func (h htmlPage) figures(figures ...[2]string) {
	h.put(`<dl class="figures">`)
	for _, figure := range figures {
		h.put(`<div><dt>{text}</dt><dd>{text}</dd></div>`, figure[0], figure[1])
	}
	h.put(`</dl>`)
}

// copyable writes a line for AGENTS.md. The script shows the button, which copies
// the line with its backticks.
func (h htmlPage) copyable(line string) {
	h.put(`<div class="copyable"><p>{prose}</p><button type="button" hidden aria-live="polite" data-line="{text}" data-done="{text}" data-failed="{text}">{text}</button></div>`,
		line, "- "+line, h.l.Text("Copied"), h.l.Text("Selected"), h.l.Text("Copy"))
}
