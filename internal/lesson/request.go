package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
)

// typedLength is the length up to which a message was surely typed, and is not a
// template that comes back by itself.
const typedLength = 300

// Event takes the agent's next event. What the user has to say in session after session
// belongs in the instructions: a standing rule, or a step that goes with each commit.
func (c *Collector) Event(event waymark.Event) {
	message, ok := event.(waymark.UserMessage)
	if !ok || message.Injected || len(message.Text) > typedLength {
		return
	}
	note := func(signature, occasion, words string) {
		c.add(&trouble{
			kind: Request, signature: "request " + signature, command: occasion, error: c.project.Excerpt(words, typedLength),
			at: message.Evidence(), time: message.Time, call: copyKey("", message.Time, digest.Of(message.Text)),
		})
	}
	text := strings.ToLower(message.Text)
	for _, r := range extract.Find(message.Text, lang.Blank(message.Text), nil) {
		isStanding := r.Term == extract.Lasting || r.Term == extract.Gate
		if quote := r.Quote.In(message.Text); r.Sure && isStanding && r.Headings == nil {
			note(match.NewRule(quote).Key(), "", quote)
		}
	}
	if strings.Contains(text, "commit") && len(text) < 100 {
		for _, step := range riders(text) {
			note(step, "commit", step)
		}
	}
}

// riders returns the other steps in a request to commit, as a verb and its object.
func riders(request string) (steps []string) {
	commits := false
	for part := range strings.SplitSeq(strings.NewReplacer(" and ", ",", " then ", ",", ". ", ",", "@", "").Replace(request), ",") {
		words := slices.DeleteFunc(strings.Fields(part), func(word string) bool {
			return slices.Contains([]string{"the", "a", "also", "then", "please", "first", "and", "ok", "yes"}, word)
		})
		if commits = commits || len(words) > 0 && words[0] == "commit"; len(words) == 2 && slices.Contains([]string{"update", "run", "bump", "regenerate", "format", "lint"}, words[0]) && words[1] != "pr" && words[1] != "it" {
			steps = append(steps, words[0]+" "+strings.TrimSuffix(strings.TrimRight(words[1], ".!"), ".md"))
		}
	}
	if !commits {
		return nil
	}
	return steps
}
