package messages

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/rawjson"
)

// fencedCalls follows mini-swe-agent, whose files look like any other array. Its model
// writes one command in a fenced block, and the next user message is the result.
type fencedCalls struct {
	certain bool          // the file says so, or a result has shown it
	command string        // in the model's latest message, if not answered yet
	at      waymark.Place // of that message
}

func (f *fencedCalls) note(said waymark.AssistantMessage, madeCalls bool) {
	f.command, f.at = "", said.Place
	if !madeCalls {
		f.command = fencedCommand(said.Text)
	}
}

// fencedCommand returns the only shell block of a text. With several, none is run.
func fencedCommand(text string) string {
	for _, opening := range [...]string{"```mswea_bash_command\n", "```bash\n"} {
		_, rest, _ := strings.Cut(text, opening)
		command, rest, closed := strings.Cut(rest, "\n```")
		if closed && !strings.Contains(rest, opening) {
			return strings.TrimSpace(command)
		}
	}
	return ""
}

// answersFence reads a user message that the harness wrote, and reports whether it is one.
func (r *reader) answersFence(message rawjson.Value, at waymark.Place, text string) bool {
	command := r.fenced.command
	r.fenced.command = ""
	code, output, hasCode := cutReturnCode(text)
	if hasCode && command != "" {
		r.fenced.certain = true
	}
	// Only the task, which comes before the first response, is the user's.
	if !r.fenced.certain || r.step == 0 {
		return false
	}
	if command == "" {
		r.inject(at, text)
		return true
	}
	const tool = "bash"
	call := waymark.ToolCall{Place: r.fenced.at, ID: r.calls.Add("", tool), Tool: tool, Args: command}
	call.Step, call.Action = r.step, waymark.Action{Kind: waymark.Shell, Command: command}
	r.emit(call)
	result := waymark.ToolResult{Place: at, ID: r.calls.Answer("", tool), Text: text}
	dialog.SetOutcome(&result, message.Get("extra"))
	if hasCode {
		result.Text, result.Shown = output, text
		dialog.SetExitCode(&result, code)
	}
	r.emit(result)
	return true
}

func cutReturnCode(text string) (code int, output string, ok bool) {
	rest, ok := strings.CutPrefix(text, "<returncode>")
	if !ok {
		return 0, "", false
	}
	number, output, _ := strings.Cut(rest, "</returncode>")
	code, err := strconv.Atoi(number)
	output = strings.TrimPrefix(strings.TrimSpace(output), "<output>\n")
	return code, strings.TrimSuffix(output, "</output>"), err == nil
}
