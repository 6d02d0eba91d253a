package claudecode

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

const askUser = "AskUserQuestion"

// actionKind returns the kind of a tool whose name would mislead the library,
// and nothing for the others.
func actionKind(tool string, input rawjson.Value) waymark.ActionKind {
	switch {
	case tool == "BashOutput", isPoll(tool) && string(input.Get("block").Bytes()) == "false":
		return waymark.Inspect
	case isSubagent(tool) && input.Get("run_in_background").True():
		return waymark.Other
	case isPoll(tool), isSubagent(tool):
		return waymark.Wait
	}
	switch tool {
	case askUser, "ExitPlanMode", "exit_plan_mode", "Monitor", "ScheduleWakeup":
		return waymark.Wait
	case "KillShell", "KillBash", "SlashCommand":
		return waymark.Other
	case "TaskCreate", "TaskUpdate":
		return waymark.Inspect
	}
	return ""
}

func isShell(tool string) bool { return tool == "Bash" || tool == "PowerShell" }

func isSubagent(tool string) bool { return tool == "Agent" || tool == "Task" }

// isPoll reports whether the tool fetches the output of a background job.
func isPoll(tool string) bool {
	return tool == "TaskOutput" || tool == "BashOutput" || tool == "AgentOutputTool"
}
