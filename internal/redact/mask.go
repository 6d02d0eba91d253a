package redact

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/wordlist"
)

// Masked stands where a secret was.
const Masked = "[masked]"

//go:embed secrets.txt
var secretsFile string

var secretWords = wordlist.Lazy(secretsFile)

// reach is how many bytes any search goes from where it starts, which keeps the time linear.
const reach = 256

// A span is the bounds of a part of the text.
type span struct{ from, to int }

// A search collects the secrets in a text. Each kind is looked for in the original, so they may overlap.
type search struct {
	text  string
	found []span
}

// Secrets returns s with [Masked] in place of each:
//
//   - private key;
//   - token that has a vendor's prefix or looks random;
//   - credential in a URL or a connection string;
//   - value after a name or phrase that means a credential;
//   - password that is passed or piped to a program.
func Secrets(s string) string { return without(s, findSecrets(s)) }

func findSecrets(s string) []span {
	m := search{text: s}
	m.privateKeys()
	m.randomTokens()
	m.addresses()
	m.namedValues()
	m.chinesePhrases()
	m.commands()
	return m.found
}

// without returns s with [Masked] in place of the secrets, which may overlap.
func without(s string, secrets []span) string {
	if secrets == nil {
		return s
	}
	slices.SortFunc(secrets, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	kept := 0
	for i, secret := range secrets {
		if i == 0 || secret.from > kept {
			out.WriteString(s[kept:secret.from])
			out.WriteString(Masked)
		}
		kept = max(kept, secret.to)
	}
	return out.String() + s[kept:]
}

// mask records a secret, unless it only stands for one.
func (m *search) mask(v span) {
	if v.from >= v.to || m.isPlaceholder(v) {
		return
	}
	// A long value was read only so far.
	if v.to-v.from > reach/2 && !m.isInsideSecret(v.to) {
		for v.to < len(m.text) && !m.endsValue(v.to) {
			v.to++
		}
	}
	if !m.isInsideSecret(v.from) || !m.isInsideSecret(v.to-1) {
		m.found = append(m.found, v)
	}
}

func (m *search) of(v span) string { return m.text[v.from:v.to] }

// at returns a byte of the text, or 0 outside it.
func (m *search) at(i int) byte {
	if i < 0 || i >= len(m.text) {
		return 0
	}
	return m.text[i]
}

func (m *search) ahead(i int) string  { return m.text[i:min(i+reach, len(m.text))] }
func (m *search) behind(i int) string { return m.text[max(i-reach, 0):i] }

// skip returns the first offset from i whose byte is not in set.
func (m *search) skip(i int, set string) int {
	ahead := m.ahead(i)
	return i + len(ahead) - len(strings.TrimLeft(ahead, set))
}

func classOf(word string) string { return secretWords()[strings.ToLower(word)] }

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }
func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isNameByte(c byte) bool { return nameBytes[c] }

// nameBytes is a table because every byte of every text is looked up, more than once.
var nameBytes = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = ascii.IsLetter(c) || ascii.IsDigit(c) || c == '_' || c == '-'
	}
	return table
}()

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }
func hasUpper(s string) bool { return s != strings.ToLower(s) }
func isNumber(s string) bool { return strings.Trim(s, "0123456789") == "" }

// tokenEnd returns the end of the name or token that starts at i.
func tokenEnd(s string, i int) int {
	for i < len(s) && isNameByte(s[i]) {
		i++
	}
	return i
}
