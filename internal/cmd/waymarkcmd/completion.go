package waymarkcmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/waymark/waymark/internal/cmd/grammar"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
)

// Each script asks the program what may follow the finished words, so it stays right after
// an update. The shell picks those that fit, and falls back on the names of files.
const (
	bashScript = `# Add to ~/.bashrc: eval "$(waymark completion bash)"
_waymark() {
  local choices
  choices=$(waymark __complete "${COMP_WORDS[@]:1:COMP_CWORD-1}")
  COMPREPLY=($(compgen -W "$choices" -- "${COMP_WORDS[COMP_CWORD]#=}"))
}
complete -o default -F _waymark waymark
`
	zshScript = `#compdef waymark
# Add to ~/.zshrc, after compinit: eval "$(waymark completion zsh)"
_waymark() {
  compadd -- ${(f)"$(waymark __complete ${words[2,CURRENT-1]})"} || _files
}
if [[ $funcstack[1] == _waymark ]]; then _waymark; else compdef _waymark waymark; fi
`
	fishScript = `# Add to ~/.config/fish/config.fish: waymark completion fish | source
complete -c waymark -a '(waymark __complete (commandline -opc)[2..])'
`
	powerShellScript = `# Add to $PROFILE: waymark completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName waymark -ScriptBlock {
  param($word, $command, $cursor)
  $finished = @($command.CommandElements | Select-Object -Skip 1 |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  waymark __complete @finished | Where-Object { $_.StartsWith($word) }
}
`
)

func printScript(env cli.Env) error {
	scripts := map[string]string{
		"bash": bashScript, "zsh": zshScript, "fish": fishScript, "powershell": powerShellScript,
	}
	flags := cli.NewFlags()
	err := flags.Parse(env.Args)
	switch {
	case err != nil:
		return cli.Usage(err)
	case flags.Help:
		return config.Help(env, flags.Lang, completionHelp)
	case flags.NArg() != 1 || scripts[flags.Arg(0)] == "":
		return errors.New("name one shell: bash, zsh, fish or powershell")
	}
	_, err = fmt.Fprint(env.Stdout, scripts[flags.Arg(0)])
	return err
}

func printChoices(env cli.Env) error {
	// To bash, the = of --mode=warn is a word of its own.
	typed := slices.DeleteFunc(env.Args, func(word string) bool { return word == "=" })
	for _, choice := range grammar.Read(typed).Choices() {
		if _, err := fmt.Fprintln(env.Stdout, choice); err != nil {
			return err
		}
	}
	return nil
}
