package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// A longer answer is content, whatever words it has.
const longestStatus = 1000

// pendingPhrases say that a job goes on, and are not single words.
var pendingPhrases = [...]string{"%", "not ready", "no new", "No new", "行中", "理中", "建中", "等待", "排队", "正在"}

// startsJob reports whether an attempt is a command that goes on after it has returned.
func startsJob(a *waymark.Attempt) bool {
	return a.Running && a.Call.Action.Kind == waymark.Shell && a.Call.Continues == "" && !a.Inspects
}

// leavesJob reports whether something goes on after an attempt.
func leavesJob(a *waymark.Attempt) bool {
	command := a.Subject
	detaches := strings.HasSuffix(command, " &") || strings.Contains(command, " & ") || strings.Contains(command, " &\n")
	return a.Running || detaches
}

// isPending reports whether an attempt says that a job goes on, even by failing.
func isPending(a *waymark.Attempt) bool {
	return isPoll(a) || len(a.Result.Text) <= longestStatus && hasClass(a.Result.Text, "pending")
}

// isPoll reports whether an attempt asks after a job that has not finished.
func isPoll(a *waymark.Attempt) bool {
	text := a.Result.Text
	switch {
	case a.Running:
		return !startsJob(a)
	case !attempt.Finished(a), a.Changes, a.Reads != nil && len(text) > briefBytes, len(text) > longestStatus:
		return false
	case strings.HasPrefix(a.Subject, "git "), strings.Contains(a.Subject, " git "):
		// Its status is the work tree's, and no job's. A live attempt has no Goal to go by.
		return false
	}
	asks := a.Call.Continues != "" || hasClass(a.Call.Tool, "poll") || hasClass(a.Subject, "poll")
	switch {
	case !asks && !a.Inspects:
		return false
	case len(text) > briefBytes:
		return asks && hasClass(text, "pending")
	case hasClass(text, "pending"):
		return true
	}
	for word := range words(text) {
		if asks && strings.HasSuffix(word, "ing") && wordClasses()[word] == "" {
			return true
		}
	}
	for _, phrase := range pendingPhrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return a.Call.Continues != "" && strings.TrimSpace(text) == ""
}
