// Package waymarkcmd is the waymark command, which has the others as subcommands.
package waymarkcmd

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/cmd/compactioncmd"
	"github.com/waymark/waymark/internal/cmd/doctorcmd"
	"github.com/waymark/waymark/internal/cmd/grammar"
	"github.com/waymark/waymark/internal/cmd/guardcmd"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/cmd/sidecar"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/host/version"
	"github.com/waymark/waymark/similarity"
)

const name = "waymark"

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	env.Prefix = name + " "
	if len(env.Args) == 0 {
		return env.Exit(name, config.Help(env, "", help))
	}
	env.Args = commandFirst(env.Args)
	all, command := env.Args, env.Args[0]
	env.Args = env.Args[1:]
	switch command {
	case "guard":
		return guardcmd.Run(env)
	case "retro":
		cli.TuneMemory()
		return retrocmd.Run(env)
	case "compaction":
		cli.TuneMemory()
		return compactioncmd.Run(env)
	case "doctor":
		return doctorcmd.Run(env)
	case "chat":
		cli.TuneMemory()
		return env.Exit(name, chat(env))
	case "sidecar":
		signal.Ignore(os.Interrupt) // Ctrl-C is for dsh, which then closes the input
		lastrun.Note(env, dsh.Format{}.Name(), lastrun.Plugin)
		sidecar.Serve(env)
		return 0
	case "completion":
		return env.Exit(name, printScript(env))
	case "__complete":
		return env.Exit(name, printChoices(env))
	case "--version", "version":
		_, err := fmt.Fprintln(env.Stdout, name, version.String())
		return env.Exit(name, err)
	}
	env.Args = all
	return helpOrRefuse(env)
}

// commandFirst moves the flags that all commands have behind the command's name.
func commandFirst(args []string) []string {
	if !strings.HasPrefix(args[0], "-") {
		return args
	}
	flags := cli.NewFlags()
	flags.SetInterspersed(false)
	if err := flags.FlagSet.Parse(args); err != nil || flags.NArg() == 0 {
		return args
	}
	at := len(args) - flags.NArg()
	return slices.Concat(args[at:at+1], args[:at], args[at+1:])
}

// helpOrRefuse takes arguments that do not start with a command.
func helpOrRefuse(env cli.Env) int {
	flags := cli.NewFlags()
	err := flags.Parse(env.Args)
	hasHelp := slices.Contains([]string{"retro", "guard", "compaction", "doctor", "completion"}, flags.Arg(1))
	switch {
	case flags.Arg(0) == "help" && hasHelp:
		env.Args = []string{flags.Arg(1), "--help", "--lang=" + flags.Lang}
		return Run(env)
	case flags.Help, err == nil && flags.NArg() == 0:
		return env.Exit(name, config.Help(env, flags.Lang, help))
	case err == nil:
		err = unknown(env.Args[0])
	}
	return env.Exit(name, cli.Usage(err))
}

// unknown offers the command that a word is a slip for, or that it belongs under.
func unknown(typed string) error {
	const leastAlike = 0.4
	best, bestScore := "", leastAlike
	consider := func(word, command string) {
		if score := similarity.Dice(strings.ToLower(typed), word); score > bestScore {
			best, bestScore = command, score
		}
	}
	for _, command := range grammar.Root().Next {
		consider(command.Name, command.Name)
		for _, next := range command.Next {
			consider(next.Name, command.Name+" "+next.Name)
		}
	}
	if best == "" {
		return fmt.Errorf("unknown command %.40q", typed)
	}
	return fmt.Errorf("unknown command %.40q: did you mean %s %s?", typed, name, best)
}

// chat answers "/waymark WORDS" for a host's plugin. It fails only if the plugin is wrong.
func chat(env cli.Env) error {
	flags := cli.NewFlags()
	flags.SetInterspersed(false)
	host := flags.String("host", "", "")
	flags.StringVar(&env.Session, "session", "", "")
	if err := flags.FlagSet.Parse(env.Args); err != nil || flags.Help {
		return errors.New("expected chat --host HOST --session ID -- WORDS")
	}
	answer, err := guardcmd.Answer(env, *host, strings.Join(flags.Args(), " "))
	if err == nil {
		_, err = fmt.Fprintln(env.Stdout, answer)
	}
	return err
}
