package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"
)

// Flags are those of one command, with the ones that every command has. They may
// come before or after the arguments.
type Flags struct {
	*pflag.FlagSet
	Lang, Config string
	JSON, Help   bool
}

// NewFlags returns a set that the command can add to. The help text is the
// command's own, so flags need no usage.
func NewFlags() *Flags {
	f := &Flags{FlagSet: pflag.NewFlagSet("", pflag.ContinueOnError)}
	f.SetOutput(io.Discard)
	f.StringVar(&f.Lang, "lang", "", "")
	f.StringVar(&f.Config, "config", "", "")
	f.BoolVar(&f.JSON, "json", false, "")
	f.BoolVarP(&f.Help, "help", "h", false, "")
	return f
}

// Parse reads args. An unset shell variable must not quietly select a default, so
// an empty value or argument is an error.
func (f *Flags) Parse(args []string) error {
	err := f.FlagSet.Parse(args)
	f.Help = f.Help || f.Arg(0) == "help"
	if err != nil || f.Help {
		return err
	}
	f.Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" {
			err = fmt.Errorf("--%s needs a value", flag.Name)
		}
	})
	if slices.Contains(f.Args(), "") {
		return errors.New("an argument is empty")
	}
	return err
}

// Usage marks err as a mistake on the command line.
func Usage(err error) error { return fmt.Errorf("%w (see --help)", err) }
