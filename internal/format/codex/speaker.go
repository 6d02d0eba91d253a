package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// maxOffered bounds the options that are remembered for an answer that comes later.
	maxOffered = 128

	questionTool = "request_user_input"
	// lateAnswerTag wraps the answers to questions that the agent did not wait for.
	lateAnswerTag = "send_user_message_question_reply"
	// planApproval is followed by the plan, which the model wrote.
	planApproval = "PLEASE IMPLEMENT THIS PLAN:"
)

// split separates the user's words in a prompt from what Codex, a client or the model
// wrote. The reader and the hook both go by it.
func (p *prompts) split(prompt string) (context, typed string) {
	if isInjected(prompt) {
		return prompt, ""
	}
	editor, request := cutEditorContext(prompt)
	if body, ok := strings.CutPrefix(strings.TrimSpace(request), "<"+lateAnswerTag+">"); ok {
		return prompt, p.typedInLateAnswers(strings.TrimSuffix(body, "</"+lateAnswerTag+">"))
	}
	if plan, ok := strings.CutPrefix(request, planApproval); ok {
		return editor + plan, planApproval
	}
	wrappers, typed := format.SplitPrompt(request)
	return editor + strings.Join(wrappers, "\n"), typed
}

// cutEditorContext cuts at the last heading, since an open file may hold one too.
func cutEditorContext(text string) (context, request string) {
	if !strings.Contains(text, "## My request") { // much faster than a search from the end
		return "", text
	}
	end := 0
	for _, heading := range [...]string{"## My request for Codex:", "## My request:"} {
		if i := strings.LastIndex(text, "\n"+heading); i >= 0 {
			end = max(end, i+1+len(heading))
		} else if strings.HasPrefix(text, heading) {
			end = max(end, len(heading))
		}
	}
	if end == 0 {
		return "", text
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// isInjected reports whether all of text is Codex's own, or another agent's.
func isInjected(text string) bool {
	return isScheduled(text) || anyof.Starts(strings.TrimSpace(text),
		"# AGENTS.md instructions", "<environment_context", "<user_instructions", "<user_shell_command",
		"<turn_aborted", "<subagent_notification", "<skill>", "<user_action", "<recommended_plugins", "<hook_prompt",
		"<codex_", "<realtime_delegation", summaryPreface,
		"Generate a file named AGENTS.md that serves as a contributor guide") // what /init sends
}

// isScheduled reports whether an automation sent text. The model can write those.
func isScheduled(text string) bool {
	text = strings.TrimSpace(text)
	_, second, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(text, "<heartbeat") ||
		strings.HasPrefix(text, "Automation: ") && strings.HasPrefix(second, "Automation ID: ")
}

// offer notes the options of a question. One that the user picks is in the model's words.
func (p *prompts) offer(args rawjson.Value) {
	for question := range args.Get("questions").Items() {
		for option := range question.Get("options").Items() {
			label := cmp.Or(option.Text(), option.Get("label").Text())
			p.offered = append(p.offered, digest.Of(strings.TrimSpace(label)))
		}
	}
	p.offered = latest.Of(p.offered, maxOffered)
}

// typedIn returns what the user typed in one answer, or "".
func (p *prompts) typedIn(answer string) string {
	if answer == "None of the above" || slices.Contains(p.offered, digest.Of(strings.TrimSpace(answer))) {
		return ""
	}
	return strings.TrimPrefix(answer, "user_note: ")
}

func (p *prompts) typedInLateAnswers(body string) string {
	replies, _ := new(rawjson.Parser).Parse([]byte(body))
	var typed []string
	for _, reply := range append(slices.Collect(replies.Items()), replies) {
		typed = append(typed, p.typedIn(reply.Get("answer").Text()))
	}
	return paragraphs(typed)
}

// answer emits what the user typed into the output of the question tool.
func (r *reader) answer(output string) {
	reply, _ := r.inner.Parse([]byte(output))
	var typed []string
	for _, question := range reply.Get("answers").Fields() {
		for answer := range question.Get("answers").Items() {
			typed = append(typed, r.typedIn(answer.Text()))
		}
	}
	if text := paragraphs(typed); text != "" {
		r.emit(waymark.UserMessage{Place: r.place(), Text: text, Injected: r.header.Subagent && !r.copied.active})
	}
}

func paragraphs(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
