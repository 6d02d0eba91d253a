package attempt

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
)

// maxErrorText is the longest output that is taken for a tool's own error message. In a
// longer one, an opening "Error" is likelier to be the content that was asked for.
const maxErrorText = 2048

// outcomeInText returns what the output of a call says of how it ended. In order:
//
//  1. An exit code in its first or last line decides.
//  2. A short output that opens with an error is a failure.
//  3. So is that of a command which says so in a runner's, the shell's or a language's words.
//  4. Anything else is a success.
func (o *open) outcomeInText() waymark.Outcome {
	text := strings.TrimSpace(o.Result.Text)
	first, _, _ := strings.Cut(text, "\n")
	last := text[strings.LastIndexByte(text, '\n')+1:]
	isShell := o.Call.Action.Kind == waymark.Shell
	if isShell {
		for _, line := range [...]string{first, last} {
			if code, ok := statedExitCode(line); ok {
				o.Result.ExitCode = &code
				return outcomeOfExit(code)
			}
		}
	}
	isShort := len(text) <= maxErrorText
	switch {
	case isShort && opensWithError(first):
		return waymark.Failure
	case !isShell:
		return waymark.Success
	case first == last && isComplaint(last), !o.Inspects && isComplaint(last):
		return waymark.Failure
	case o.Inspects && o.Checks == nil: // it only shows what a file or a log says
		return waymark.Success
	case shell.ReportsFailure(text), strings.Contains(text, "Traceback (most recent call last):"):
		return waymark.Failure
	}
	return waymark.Success
}

func outcomeOfExit(code int) waymark.Outcome {
	if code == 0 {
		return waymark.Success
	}
	return waymark.Failure
}

// statedExitCode reads a line such as "Exit code: 1" or "<returncode>0</returncode>".
func statedExitCode(line string) (code int, ok bool) {
	const longest = 80
	if len(line) > longest {
		return 0, false
	}
	line = strings.ToLower(line)
	for _, label := range [...]string{"exit code", "exit status", "exited with code", "exit_code", "returncode", "return code"} {
		if _, rest, found := strings.Cut(line, label); found {
			rest = strings.TrimLeft(rest, ` :=>"`)
			digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
			code, err := strconv.Atoi(rest[:digits])
			return code, err == nil
		}
	}
	return 0, false
}

// opensWithError reports whether a line starts like "Error: ...", "ValueError: ..." or {"error": "..."}.
func opensWithError(line string) bool {
	line = strings.TrimLeft(line, `{[<" `)
	end := strings.IndexAny(line, ` :">]`)
	if end < 0 {
		return strings.HasPrefix(line, "错误")
	}
	word, rest := strings.ToLower(line[:end]), strings.TrimLeft(line[end:], `": `)
	if strings.HasPrefix(rest, "null") || strings.HasPrefix(rest, "false") || strings.HasPrefix(line[end:], `": ""`) {
		return false
	}
	isLabel := line[end] != ' ' && (strings.HasSuffix(word, "error") || strings.HasSuffix(word, "exception") || word == "fatal")
	return isLabel || word == "error" || word == "failed" || strings.HasPrefix(word, "错误")
}

// isComplaint reports whether a line is the shell's or the system's own word for a failure.
func isComplaint(line string) bool {
	for _, ending := range [...]string{"command not found", ": not found", "No such file or directory", "Permission denied"} {
		if strings.HasSuffix(line, ending) {
			return true
		}
	}
	return false
}
