// Package shell says what a command line does, without running it.
package shell

// Line is what one command line does.
type Line struct {
	// Commands holds every simple command in order, with wrappers peeled off.
	Commands []Command
	// Reads holds the files whose content the line prints as it is.
	Reads []Read
	// OnlyReads is set when the line does nothing but its Reads, apart from
	// changing directory and printing separators.
	OnlyReads bool
	// Writes holds the files that the line is known to change.
	Writes []string
	// Effect says whether the line changes anything.
	Effect Effect
	// Idle is set when the line does nothing but print literal text.
	Idle bool
	// Waits is set when the line sleeps, watches or polls.
	Waits bool
	// Checks holds the test, build, lint and typecheck commands.
	Checks []Check
	// NoIsAnswer is set when exit status 1 can only mean "no", as from grep.
	NoIsAnswer bool
	// Answers is set when exit status 1 may mean "no".
	Answers bool
	// Background is set when the line ends in & or runs under nohup.
	Background bool
}

// Command is one simple command.
type Command struct {
	// Name is the program's base name, without .exe.
	Name string
	// Args are unquoted where literal, and source text otherwise.
	Args []string
	// Env holds the NAME=value assignments made for this command.
	Env []string
	// Wrappers holds the names peeled off, outermost first.
	Wrappers []string
	// Launch holds the words up to the program's own, such as "uv run bin/pytest".
	Launch []string
	// Dir is where an earlier cd in the line went, or "".
	Dir string
	// Substituted is set inside $(…), and Piped in a later stage of a pipeline.
	Substituted, Piped bool
}

// Read is a range of a file that a line prints.
type Read struct {
	// Path is as typed, joined with any earlier cd.
	Path string
	// First and Last are 1-based and inclusive. Both are 0 for the whole file,
	// Last is 0 for "to the end", and First is -N for the last N lines.
	First, Last int
}

// Effect says whether a line changes files or other state.
type Effect uint8

// The effects of a line.
const (
	Unknown  Effect = iota // some command is not known
	Inspects               // every command is known to change nothing
	Changes                // some command is known to change something
)

// Check is a command that verifies the work.
type Check struct {
	Kind CheckKind
	// Text is the command's source without redirections.
	Text string
	// Hidden is set when the line's exit status does not show this command's.
	Hidden bool
}

// CheckKind is what a Check verifies.
type CheckKind string

// The kinds of check.
const (
	Test      CheckKind = "test"
	Build     CheckKind = "build"
	Lint      CheckKind = "lint"
	Typecheck CheckKind = "typecheck"
)
