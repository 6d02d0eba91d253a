package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// maxGoalWord keeps free text and tokens out of a goal.
const maxGoalWord = 32

// Goal names what a line is run for: the program and subcommand of its main command, such
// as "go test" or "bun run lint", without flags, variables, wrappers and pipes. It is ""
// for a line with no command.
//
// The main command is the first check; or else the first that neither prepares for
// another nor only looks; or else the first that looks. A command in $(…) only supplies an
// argument, unless it is a check or the rest of the line just prints and filters its output.
func (l Line) Goal() string {
	var main Command
	var mainClass class
	highest := -1
	isSubstituted := func(command Command) bool { return command.Substituted }
	onlySupplies := slices.ContainsFunc(l.Commands, isSubstituted) && slices.ContainsFunc(l.Commands, worksByItself)
	for _, command := range l.Commands {
		c := classify(command.Name, command.Args)
		if command.Substituted && onlySupplies && c.traits&checks == 0 {
			continue
		}
		if rank := importance(command, c); rank > highest {
			main, mainClass, highest = command, c, rank
		}
	}
	return strings.Join(goalWords(main, mainClass), " ")
}

// Goal names what a command is run for, as if it were a line by itself.
func (c Command) Goal() string { return Line{Commands: []Command{c}}.Goal() }

// worksByItself reports whether a command does more than print or filter what it is given.
func worksByItself(command Command) bool {
	return !command.Substituted && !command.Piped && importance(command, classify(command.Name, command.Args)) > printing
}

// printing is the importance of a command such as echo.
const printing = 1

func importance(command Command, c class) int {
	movesFiles := c.traits&(writesAll|writesLast|writesFirst) != 0 || command.Name == "mkdir" || command.Name == "chmod"
	stages := command.Name == "git" && c.operands > 0 && command.Args[c.operands-1] == "add"
	// Code on the command line mostly filters what another command printed.
	runsSnippet := len(command.Args) > 0 && (command.Args[0] == "-c" || command.Args[0] == "-e")
	switch {
	case c.traits&checks != 0:
		return 5
	case c.traits&movesDir != 0 || command.Name == "source" || command.Name == ".":
		return 0
	case c.traits&(safe|prints) != 0:
		return printing
	case c.traits&inspects != 0 && c.operands == 0 && c.traits&requests == 0:
		return 2
	case movesFiles || stages || runsSnippet || c.traits&inspects != 0:
		return 3
	}
	return 4
}

func goalWords(command Command, c class) []string {
	const maxWords = 3 // as in "npm run build"
	words := []string{command.Name}
	entry := program(command.Name)
	// The operands of a program that is known for one job are its files or patterns.
	if entry.traits&(inspects|changes|checks&^builds) != 0 && c.operands == 0 {
		return words
	}
	for i := 0; i < len(command.Args) && len(words) < maxWords; i++ {
		arg := command.Args[i]
		if isFlag(arg) || strings.HasPrefix(arg, "+") {
			if flag, _ := (&class{flags: entry.next}).flag(arg); flag&takesValue != 0 && !strings.Contains(arg, "=") {
				i++
			}
			continue
		}
		if len(words) == 1 && isScriptFile(arg) {
			return append(words, path.Base(arg))
		}
		if !isSubcommand(arg) {
			break
		}
		words = append(words, arg)
		if i+1 >= c.operands && !slices.Contains([]string{"run", "run-script", "exec"}, arg) {
			break
		}
	}
	return words
}

func isSubcommand(word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789:_-"
	return word != "" && len(word) <= maxGoalWord && ascii.IsLetter(word[0]) && strings.Trim(word, letters) == ""
}

func isScriptFile(word string) bool {
	scripts := []string{".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1"}
	return slices.Contains(scripts, path.Ext(word)) && !strings.ContainsAny(word, " \n")
}
