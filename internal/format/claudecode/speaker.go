package claudecode

import (
	"bytes"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
)

// mayBeHuman reports whether no mark rules out a human. The marks are on a user
// record, or on a queued command.
func mayBeHuman(marks rawjson.Value) bool {
	for key, value := range marks.Fields() {
		if value.Exists() && rulesOutHuman(key, value) {
			return false
		}
	}
	return true
}

func rulesOutHuman(key, value rawjson.Value) bool {
	switch string(key.Word()) {
	case "isMeta", "isSidechain", "isSynthetic", "isVisibleInTranscriptOnly":
		return value.True()
	case "origin":
		kind := value.Get("kind")
		return kind.Exists() && !kind.Is("human")
	case "turnOrigin":
		return !value.Is("human") && !value.Is("sdk")
	case "promptSource":
		return value.Is("system")
	case "rowSource":
		return value.Is("hook") || value.Is("harness")
	case "commandMode":
		return !value.Is("prompt")
	case "wakeupSource", "scheduledTaskId", "sourceToolUseID", "planContent":
		return true
	}
	return false
}

// ScheduledPrompt returns the prompt that a call has the host submit later, or "".
func ScheduledPrompt(tool string, input rawjson.Value) string {
	if tool != "CronCreate" && tool != "ScheduleWakeup" {
		return ""
	}
	return strings.TrimSpace(input.Get("prompt").Text())
}

// wasScheduled knows a scheduled prompt that has no mark, by its text.
func (r *reader) wasScheduled(blocks []string, marks rawjson.Value) bool {
	if len(blocks) != 1 || marks.Get("origin").Get("kind").Is("human") {
		return false
	}
	return r.scheduled.get([]byte(strings.TrimSpace(blocks[0])))
}

// loadsTools reports whether a result is one beside which the host puts a text of
// its own. Beside any other, a text is what the user typed in accepting the call.
func loadsTools(result rawjson.Value) bool {
	for block := range result.Get("content").Items() {
		if block.Get("type").Is("tool_reference") {
			return true
		}
	}
	return false
}

// rejectionWords returns what the user typed in rejecting a call, if anything.
// Newer releases mark a rejection. In older ones its wording counts only where
// the tool cannot have written it.
func rejectionWords(rec *record, tool, shown string) string {
	isMarked := rec.Get("toolDenialKind").Exists() || rec.Get("permissionDecision").Exists()
	if isMarked && !isRejected(rec) {
		return ""
	}
	if feedback := rec.Get("userFeedback"); feedback.Exists() {
		return feedback.Text()
	}
	if !strings.HasPrefix(shown, rejection) || !isMarked && !hostWordsErrors(tool, rec) {
		return ""
	}
	return rejectionReason(stripReminders(shown))
}

func isRejected(rec *record) bool {
	return rec.Get("toolDenialKind").Is("user-rejected") ||
		rec.Get("permissionDecision").Get("source").Is("user_reject")
}

// hostWordsErrors reports whether every error of a tool starts in the host's words.
func hostWordsErrors(tool string, rec *record) bool {
	switch tool {
	case "Read", "Edit", "MultiEdit", "Write", "NotebookEdit", "Glob", "Grep",
		"EnterPlanMode", "ExitPlanMode", "exit_plan_mode", askUser:
		return true
	}
	// The exit code has come before a command's output since release 2.
	version := rec.Get("version").Word()
	return isShell(tool) && !bytes.HasPrefix(version, []byte("0.")) && !bytes.HasPrefix(version, []byte("1."))
}

// rejectionReason returns the part of a rejection that quotes the user.
func rejectionReason(text string) string {
	_, reason, _ := strings.Cut(text, "the user said:\n")
	if strings.HasPrefix(reason, "The user wants to clarify these questions") {
		return "" // the host's wording for a menu choice
	}
	return strings.TrimSpace(cutAtAny(reason, "\n\nNote: The user's next message"))
}

// offeredAnswers returns the answers that the model wrote in asking its questions.
func offeredAnswers(input rawjson.Value) []string {
	var offered []string
	for question := range input.Get("questions").Items() {
		for option := range question.Get("options").Items() {
			offered = append(offered, option.Get("label").Text())
		}
	}
	for _, answer := range input.Get("answers").Fields() {
		offered = append(offered, answer.Text())
	}
	for _, annotation := range input.Get("annotations").Fields() {
		offered = append(offered, annotation.Get("notes").Text())
	}
	// One label may be the start of another.
	slices.SortFunc(offered, func(a, b string) int { return len(b) - len(a) })
	return offered
}

// typedAnswers returns what the user typed in answer to the agent's questions.
// An option that the user only picked is in the model's words.
func typedAnswers(details rawjson.Value, offered []string) string {
	var typed []string
	add := func(answer rawjson.Value) {
		for _, text := range texts(answer) {
			if own := withoutOffered(text, offered); own != "" && !slices.Contains(typed, own) {
				typed = append(typed, own)
			}
		}
	}
	for _, answer := range details.Get("answers").Fields() {
		add(answer)
	}
	for _, annotation := range details.Get("annotations").Fields() {
		add(annotation.Get("notes"))
	}
	return strings.Join(typed, "\n\n")
}

// withoutOffered removes the picked options, which the host joins with commas.
func withoutOffered(answer string, offered []string) string {
	const comma = ", "
	joined := comma + answer + comma
	for _, label := range offered {
		joined = strings.Replace(joined, comma+label+comma, comma, 1)
		joined = strings.Replace(joined, comma+`"`+label+`"`+comma, comma, 1)
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(joined, comma), comma))
}
