package retro

import (
	"regexp"
	"strings"

	"github.com/waymark/waymark/internal/i18n"
)

// issueMessage translates what is said of a log. Readers know no language and word their
// issues in English, so those that real logs bring are recognised by their form.
func issueMessage(l Language, message string) string {
	if l == English || l == "" {
		return message
	}
	if cause, ok := strings.CutPrefix(message, "skipped: "); ok {
		return l.Sprintf("skipped: %s", issueMessage(l, cause))
	}
	for _, form := range [...]i18n.Message{
		"%s more issues are not listed",
		"exit codes are not logged for commands inside scripts, so failures may be missed",
		"invalid JSON at byte %s",
		"no message or call was found in this log",
		"not a JSON object",
		"not UTF-8 text",
		"seq %s is out of order",
		"the log is cut off",
		"the result at seq %s answers no open call",
		"the text is not UTF-8, so some words may be misread: save the log as UTF-8",
		"there are too many constraints: the oldest %s were not followed",
		"unexpected end of JSON",
		"usage is not a number of tokens, so the totals are too low",
		"whether compaction kept %s of the user's constraints cannot be known (%s)",
	} {
		if start, _, _ := strings.Cut(string(form), "%s"); !strings.HasPrefix(message, start) {
			continue
		}
		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(string(form)), "%s", "(.+)") + "$"
		if match := regexp.MustCompile(pattern).FindStringSubmatch(message); match != nil {
			var values []any
			for _, value := range match[1:] {
				values = append(values, value)
			}
			return l.Sprintf(form, values...)
		}
	}
	return message
}
