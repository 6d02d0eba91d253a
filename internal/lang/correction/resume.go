package correction

import (
	"slices"
	"strings"
	"unicode"
)

// Resumes reports whether a message ends by telling the agent to go on, in a clause that
// says nothing else, as "Sorry, wrong key. Continue" does.
func Resumes(text string) bool {
	clauses := strings.FieldsFunc(strings.ToLower(text), unicode.IsPunct)
	clauses = slices.DeleteFunc(clauses, func(clause string) bool { return strings.TrimSpace(clause) == "" })
	if len(clauses) == 0 {
		return false
	}
	words := slices.DeleteFunc(strings.Fields(clauses[len(clauses)-1]), func(word string) bool { return word == "please" })
	return slices.Contains(waysToSayGoOn, strings.Join(words, " "))
}

var waysToSayGoOn = []string{
	"continue", "proceed", "resume", "go on", "go ahead", "carry on", "keep going", "继续", "继续吧", "请继续", "繼續",
}
