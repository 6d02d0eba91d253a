package codex

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/waymark/waymark/internal/rawjson"
)

// literalText returns the value of a string, or of a template with no substitutions.
func literalText(expr js.IExpr) (string, bool) {
	unquoted := func(data []byte) string { return string(data[1 : len(data)-1]) }
	switch e := expr.(type) {
	case *js.LiteralExpr:
		if e.TokenType == js.StringToken {
			return unescape(unquoted(e.Data)), true
		}
	case *js.TemplateExpr:
		if len(e.List) > 0 {
			return "", false
		}
		if e.Tag == nil {
			return unescape(unquoted(e.Tail)), true
		}
		if memberOf("String", e.Tag) == "raw" {
			return unquoted(e.Tail), true
		}
	}
	return "", false
}

// joinedText returns the value of literals that are joined by +. It takes no
// constants, since joining those could double the text with each line.
func joinedText(expr js.IExpr) (string, bool) {
	var pieces []string
	for expr != nil {
		last := expr
		expr = nil
		if sum, ok := last.(*js.BinaryExpr); ok && sum.Op == js.AddToken {
			expr, last = sum.X, sum.Y
		}
		piece, ok := literalText(last)
		if !ok {
			return "", false
		}
		pieces = append(pieces, piece)
	}
	slices.Reverse(pieces)
	return strings.Join(pieces, ""), len(pieces) > 0
}

// memberOf returns the name in an expression of the form object.name, or "".
func memberOf(object string, expr js.IExpr) string {
	dot, ok := expr.(*js.DotExpr)
	if !ok {
		return ""
	}
	if variable, ok := dot.X.(*js.Var); !ok || string(variable.Name()) != object {
		return ""
	}
	return dot.Y.String()
}

// unescape rewrites the escapes that JSON lacks, and leaves the rest to its decoder.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	text := make([]byte, 0, len(s))
	for {
		before, after, _ := strings.Cut(s, `\`)
		text = append(text, before...)
		if after == "" {
			return rawjson.Unescape(text)
		}
		c := after[0]
		s = after[1:]
		switch {
		case strings.IndexByte(`\bfnrt`, c) >= 0, c == 'u' && isHex(s, 4):
			text = append(text, '\\', c)
		case c == 'x' && isHex(s, 2):
			text = append(text, `\u00`...)
		case c == 'u' && strings.HasPrefix(s, "{"):
			var digits string
			digits, s, _ = strings.Cut(s[1:], "}")
			point, _ := strconv.ParseInt(digits, 16, 32)
			quoted := quote(string(rune(point)))
			text = append(text, quoted[1:len(quoted)-1]...)
		case c == '0':
			text = append(text, 0)
		case c == 'v':
			text = append(text, '\v')
		case c != '\n':
			text = append(text, c)
		}
	}
}

func isHex(s string, digits int) bool {
	return len(s) >= digits && strings.Trim(s[:digits], "0123456789abcdefABCDEF") == ""
}

// quote returns s as a JSON string, with no more escapes than JSON needs.
func quote(s string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(text.String(), "\n")
}
