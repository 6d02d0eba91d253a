package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// warmUp is the prompt of a subagent that the host starts only to fill the cache,
// and the error with which it answers all of that subagent's calls.
const warmUp = "Warmup"

func (r *reader) user(rec *record, at waymark.Place) {
	content := rec.message.Get("content")
	if !isContent(content) {
		r.skip(at, "a user record has no content")
		return
	}
	var feedback []string
	hasResult, hasHostText := false, false
	for block := range content.Items() {
		if block.Get("type").Is("tool_result") {
			hasResult = true
			hasHostText = hasHostText || loadsTools(block)
			if words := r.result(rec, block, at); words != "" {
				feedback = append(feedback, words)
			}
		}
	}
	// A person types at a subagent's permission prompts too, but what a
	// subagent is told binds only that subagent.
	for _, words := range feedback {
		if !rec.sidechain.True() {
			r.human(words, at)
		}
	}
	blocks := texts(content)
	switch {
	case hasResult && len(blocks) == 0:
	case rec.Get("isCompactSummary").True():
		r.finishCompaction(strings.Join(blocks, "\n"), at)
	default:
		if skill, ok := r.skill(rec, blocks); ok {
			r.instructAll(blocks, skill, at)
			return
		}
		r.noteCommand(rec, blocks)
		isHuman := !hasHostText && mayBeHuman(rec.Value) && !r.wasScheduled(blocks, rec.Value)
		if isHuman && !hasResult && startsTurn(blocks) {
			r.submit(rec, blocks, at)
			return
		}
		if rec.sidechain.True() && slices.Equal(blocks, []string{warmUp}) {
			r.warmUps.Put(at.Agent, true)
		}
		r.prompt(blocks, isHuman, at)
	}
}

// startsTurn tells what the user submits from what the host adds in the user's role.
func startsTurn(blocks []string) bool {
	return len(blocks) == 0 || !isRelayed(blocks[0]) && !strings.HasPrefix(blocks[0], interruptMark)
}

func (r *reader) isWarmUp(at waymark.Place) bool {
	warms, _ := r.warmUps.Get(at.Agent)
	return warms
}

// prompt emits the text blocks of one message, with the user's words as one event.
func (r *reader) prompt(blocks []string, mayBeHuman bool, at waymark.Place) {
	if len(blocks) == 0 && mayBeHuman {
		r.emit(waymark.Boundary{Place: at, Reason: userCommand}) // an image without words
	}
	var words []string
	for _, text := range blocks {
		if !mayBeHuman && !strings.HasPrefix(text, interruptMark) {
			r.inject(text, at)
			continue
		}
		p := parsePrompt(text)
		if p.boundary != "" {
			r.emit(waymark.Boundary{Place: at, Reason: p.boundary})
		}
		r.inject(p.injected, at)
		if p.words != "" {
			words = append(words, p.words)
		}
	}
	if len(words) > 0 {
		r.human(strings.Join(words, "\n"), at)
	}
}

func (r *reader) human(text string, at waymark.Place) {
	r.emit(waymark.UserMessage{Place: at, Text: text})
	r.prompts.add(at.Line, text)
	r.branch.spoken = r.seq
}

func (r *reader) inject(text string, at waymark.Place) {
	r.instruct(text, waymark.Instructions{}, at)
}

// result emits a tool result, and returns what the user typed in rejecting the call
// or in answering it.
func (r *reader) result(rec *record, block rawjson.Value, at waymark.Place) (feedback string) {
	id := block.Get("tool_use_id")
	if len(id.Word()) == 0 {
		r.skip(at, "a tool result has no tool_use_id")
		return ""
	}
	isError := block.Get("is_error").True()
	tool := r.tools.take(id.Word())
	if r.isWarmUp(at) || tool == "" && r.copies.calls.get(id.Word()) {
		return ""
	}
	shown := plain(block.Get("content"))
	result := parseResult(tool, shown, isError)
	if isError && shown == warmUp && rec.sidechain.True() {
		result.Outcome = waymark.Unknown // some releases do not log the prompt
	}
	result.Place, result.ID = at, id.Text()
	result.Images = format.Images(block.Get("content"))
	if isError {
		markRefusal(&result, rec)
	} else {
		markDetails(&result, rec.details)
	}
	if result.Outcome == waymark.Unknown {
		r.jobs.put(cmp.Or(rec.details.Get("backgroundTaskId"), rec.details.Get("agentId")).Word(), result.ID)
	}
	if strings.HasPrefix(shown, rejection) {
		r.noteTyped(rejectionReason(stripReminders(shown)), result.Line) // even if a tool could have written it
	}
	if !result.ByUser {
		r.answer(result, tool != "")
		if tool == askUser && !isError {
			return typedAnswers(rec.details, r.offered.take(id.Word()))
		}
		return ""
	}
	r.releaseEarly()
	r.emit(result)
	return rejectionWords(rec, tool, shown)
}

// maxEarly is how many results may wait for their calls.
const maxEarly = 16

// answer emits a result after its call. A quick tool can finish while the
// response is still streaming, and then its result is logged first.
func (r *reader) answer(result waymark.ToolResult, called bool) {
	if called {
		r.emit(result)
		return
	}
	r.early = append(r.early, result)
	if len(r.early) > maxEarly {
		r.releaseEarly()
	}
}

func (r *reader) releaseEarly() {
	for _, result := range r.early {
		r.emit(result)
	}
	r.early = nil
}

// markRefusal applies the fields with which newer releases explain an error.
func markRefusal(result *waymark.ToolResult, rec *record) {
	denial, decision := rec.Get("toolDenialKind"), rec.Get("permissionDecision")
	if rec.Get("toolCallEnded").Is("stopped_during_run") {
		result.Outcome = waymark.Interrupted
	} else if result.Outcome != waymark.Interrupted && (denial.Exists() || decision.Get("decision").Is("reject")) {
		result.Outcome = waymark.Denied
	}
	switch {
	case isRejected(rec):
		result.ByUser = true
	case result.Outcome == waymark.Denied && denial.Exists():
		result.ByUser = false
	case result.Outcome == waymark.Denied && result.ByUser && decision.Get("decision").Is("accept"):
		// The call ran, so the wording of a rejection is its output.
		result.Outcome, result.ByUser = waymark.Failure, false
	}
}

// markDetails applies the structured form of a result that is not an error.
func markDetails(result *waymark.ToolResult, details rawjson.Value) {
	switch {
	case details.Get("backgroundTaskId").Exists(), details.Get("isAsync").True():
		result.Outcome = waymark.Unknown
	case details.Get("interrupted").True():
		result.Outcome = waymark.Interrupted
	case len(details.Get("hiddenRunFailure").Word()) > 0:
		result.Outcome, result.FromText = waymark.Failure, true
	case details.Get("type").Is("file_unchanged"):
		result.Unchanged = true
	}
}
