package correction

import (
	"slices"
	"strings"
	"unicode"
)

// Assents reports whether a message opens by saying yes to what the agent proposed, and does
// not go on to object, as "Yes, but" does.
func Assents(message string) bool {
	const opening = 40
	head := strings.ToLower(message[:min(len(message), opening)])
	words := strings.FieldsFunc(head, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || !slices.Contains(waysToSayYes, words[0]) {
		return false
	}
	return !slices.ContainsFunc(words[1:], objects)
}

func objects(word string) bool {
	// Chinese has no spaces, so its words are looked for at the start of a clause.
	opensWith := func(prefix string) bool { return strings.HasPrefix(word, prefix) }
	return slices.Contains([]string{"but", "still", "no", "not", "wrong"}, word) ||
		slices.ContainsFunc([]string{"但", "可是", "不", "还是", "還是"}, opensWith)
}

var waysToSayYes = []string{"yes", "yep", "yup", "sure", "agreed", "好的", "是的", "可以", "同意"}
