// Package chat answers the commands that a user types into Claude Code or Codex.
package chat

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/cmd/compactioncmd"
	"github.com/waymark/waymark/internal/cmd/doctorcmd"
	"github.com/waymark/waymark/internal/cmd/grammar"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/version"
	"github.com/waymark/waymark/internal/i18n"
)

const help i18n.Page = `Waymark answers these itself. The model never sees the answer.

  retro [last | SESSION-ID] [--json | --markdown | --export NAME.md]
  retro show [SESSION] FINDING-ID | SEQ | CALL-ID [--json]
  retro list [--all] [--json]
  retro project [--since 30d] [--rules | --diff]
  compaction [last | project | SESSION-ID] [--all]
  guard status [--json]
  guard mode off|observe|warn|block [--default]
  guard delivery model|user [--default]
  guard feedback ID helpful|unnecessary|uncertain
  guard feedback missed
  guard allow ID
  doctor [--json]

With --default, a mode or a delivery also holds for your later sessions.
`

// A Chat is the place where commands are typed.
type Chat struct {
	// Guard runs those commands of the guard that control a session, and no others.
	Guard func(cli.Env) int
	// Config and Lang are the hook's flags, which hold unless the user gives others.
	Config, Lang string
}

// Command returns what answers a prompt, or nil if the prompt is for the model.
//
// Without a slash, every word must be one of a command that is answered here. A slash
// shows whom the user means, so then the last word may be wrong and gets an error.
func (c Chat) Command(env cli.Env, prompt string) (answer func() string) {
	prompt = strings.TrimSpace(prompt)
	name, line, _ := strings.Cut(prompt, " ")
	if name != "waymark" && name != "/waymark" || strings.Contains(prompt, "\n") {
		return nil
	}
	words := split(line)
	reading := grammar.Read(words)
	isCommand := len(words) > 0 && reading.Strays == nil && !reading.ShellOnly
	if name == "/waymark" {
		words = spelledOut(words)
		strays := grammar.Read(words).Strays
		isCommand = strays == nil || strays[0] == len(words)-1
	}
	if !isCommand {
		return nil
	}
	env.Prefix = name + " "
	return func() string { return c.Answer(env, line) }
}

// split takes words in quotes for one, as in --pin "Never push".
func split(line string) []string {
	words := regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(line, -1)
	for i, word := range words {
		last := len(word) - 1
		if last > 0 && word[0] == word[last] && strings.ContainsAny(word[:1], `"'`) {
			words[i] = word[1:last]
		}
	}
	return words
}

// spelledOut takes "list" for "retro list", and "guard" for "guard status".
func spelledOut(words []string) []string {
	switch {
	case len(words) == 0:
		return []string{"help"}
	case slices.Contains([]string{"list", "project", "show"}, words[0]):
		return append([]string{"retro"}, words...)
	case len(words) == 1 && words[0] == "guard":
		return []string{"guard", "status"}
	}
	return words
}

// Answer runs what follows "/waymark" in the session env.Session. An error is an answer too.
func (c Chat) Answer(env cli.Env, line string) string {
	var text strings.Builder
	env.Stdin, env.Stdout, env.Stderr = nil, &text, &text
	env.Exit("waymark", c.run(env, spelledOut(split(line))))
	return strings.TrimRight(text.String(), "\n")
}

func (c Chat) run(env cli.Env, words []string) error {
	commands := map[string]func(cli.Env) int{
		"retro": retrocmd.Run, "compaction": compactioncmd.Run, "guard": c.Guard, "doctor": doctorcmd.Run,
	}
	asksForHelp := func(word string) bool { return word == "help" || word == "--help" || word == "-h" }
	switch {
	case slices.ContainsFunc(words, asksForHelp):
		flags := cli.NewFlags()
		flags.Lang = c.Lang
		_ = flags.Parse(words) // of a request for help only the language matters
		return config.Help(env, flags.Lang, help)
	case words[0] == "--version":
		_, err := fmt.Fprintln(env.Stdout, "waymark", version.String())
		return err
	case commands[words[0]] == nil:
		return fmt.Errorf("%.40q is no command here (see %shelp)", words[0], env.Prefix)
	case slices.Contains(words, "--html"):
		return errors.New("--html needs a shell: run waymark retro there")
	}
	env.Args = nil
	if c.Config != "" {
		env.Args = append(env.Args, "--config", c.Config)
	}
	if c.Lang != "" {
		env.Args = append(env.Args, "--lang", c.Lang)
	}
	env.Args = append(env.Args, words[1:]...)
	commands[words[0]](env) // it prints its own errors
	return nil
}
