// Package grammar lists the words of the waymark command. A shell completes them, and a
// hook tells a command from a sentence by them.
package grammar

import (
	"slices"
	"strings"
)

// A Word is a command, or one of the words that may follow one.
type Word struct {
	Name      string
	Next      []Word
	Flags     []string // for this word and all after it; one that ends in = takes a value
	TakesID   bool     // a session, a finding or a notice may be named after it
	ShellOnly bool     // it is not answered in a chat
}

func words(names ...string) []Word {
	list := make([]Word, len(names))
	for i, name := range names {
		list[i].Name = name
	}
	return list
}

var (
	modes = []string{"off", "observe", "warn", "block"}
	hosts = []string{"claude-code", "codex"}
)

// Root returns the whole command.
func Root() Word {
	last := Word{Name: "last", TakesID: true}
	common := []string{"--json", "--lang=", "--config=", "--help"}
	retro := Word{
		Name: "retro", TakesID: true, Flags: append([]string{"--markdown", "--html", "--export="}, common...),
		Next: []Word{
			last,
			{Name: "list", Flags: []string{"--all"}},
			{Name: "show", TakesID: true, Next: []Word{last}},
			{Name: "project", TakesID: true, Flags: []string{"--since=", "--rules", "--diff"}},
		},
	}
	guard := Word{
		Name: "guard", Flags: append([]string{"--session="}, common...),
		Next: []Word{
			{Name: "status"},
			{Name: "mode", Next: words(modes...), Flags: []string{"--default"}},
			{Name: "delivery", Next: words("model", "user"), Flags: []string{"--default"}},
			{Name: "feedback", TakesID: true, Next: words("helpful", "unnecessary", "uncertain", "missed")},
			{Name: "allow", TakesID: true},
			{
				Name: "install", ShellOnly: true, Next: words(hosts...),
				Flags: []string{"--mode=", "--print", "--plugin"},
			},
			{Name: "uninstall", ShellOnly: true, Next: words(hosts...), Flags: []string{"--print"}},
			{Name: "replay", ShellOnly: true, TakesID: true, Next: []Word{last}},
		},
	}
	compaction := Word{
		Name: "compaction", TakesID: true, Next: []Word{last, {Name: "project"}},
		Flags: append([]string{"--all", "--pin=", "--coverage=", "--ledger="}, common...),
	}
	return Word{Next: []Word{
		retro, guard, compaction,
		{Name: "doctor", Flags: []string{"--json", "--lang=", "--help"}},
		{Name: "completion", ShellOnly: true, Next: words("bash", "zsh", "fish", "powershell")},
		{Name: "help", Flags: []string{"--lang="}},
		{Name: "--help"},
		{Name: "--version"},
	}}
}

// A Reading is how far some words follow the grammar.
type Reading struct {
	Word          // the last that was found, with the flags of those before it
	Awaits string // the flag whose value comes next
	Strays []int  // the indexes of the words that have no place
}

// Read follows the words after "waymark".
func Read(typed []string) Reading {
	r := Reading{Word: Root()}
	for i, text := range typed {
		flag, _, hasValue := strings.Cut(text, "=")
		next := slices.IndexFunc(r.Next, func(w Word) bool { return w.Name == text })
		switch {
		case r.Awaits != "":
			r.Awaits = ""
		case next >= 0:
			word := r.Next[next]
			word.Flags, word.ShellOnly = slices.Concat(word.Flags, r.Flags), word.ShellOnly || r.ShellOnly
			r.Word = word
		case slices.Contains(r.Flags, flag+"="):
			if !hasValue {
				r.Awaits = flag
			}
		case slices.Contains(r.Flags, text), r.TakesID && looksLikeID(text):
		default:
			r.Strays = append(r.Strays, i)
		}
	}
	return r
}

// looksLikeID is true of an ID or a log's path, and of no word of a language.
func looksLikeID(text string) bool {
	isForeign := func(r rune) bool { return r > '~' || strings.ContainsRune(`?!,;()"'`, r) }
	isMarked := strings.ContainsAny(text, "0123456789") || strings.Contains(text, ".jsonl")
	return isMarked && !strings.ContainsFunc(text, isForeign) && !strings.HasSuffix(text, ".")
}

// Choices returns what may be typed next, apart from IDs and files.
func (r Reading) Choices() []string {
	if r.Awaits != "" {
		return map[string][]string{"--mode": modes, "--lang": {"en", "zh"}}[r.Awaits]
	}
	var choices []string
	for _, word := range r.Next {
		choices = append(choices, word.Name)
	}
	for _, flag := range r.Flags {
		choices = append(choices, strings.TrimSuffix(flag, "="))
	}
	return choices
}
