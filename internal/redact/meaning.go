package redact

import (
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/ascii"
)

// A meaning is how surely a name stands for a credential.
type meaning int

const (
	ordinary   meaning = iota
	weak               // key, auth: only a value that looks like a secret is one
	credential         // token, secret: any value that is assigned
	password           // also a plain word in a sentence
)

// meaningOf judges a name such as DB_PASSWORD, --api-key or accessToken by its words.
func meaningOf(name string) meaning {
	const maxName = 64
	if len(name) > maxName || !mayMeanCredential(name) {
		return ordinary
	}
	result, previous := ordinary, ""
	for i, count := 0, 0; i < len(name); i++ {
		if !ascii.IsLetter(name[i]) {
			continue
		}
		start := i
		for !endsNameWord(name, i) {
			i++
		}
		class := classOfNameWord(strings.ToLower(name[start : i+1]))
		endsVariable := class == "weak" && count > 0 && isShellVariable(name)
		isQualified := previous == "qualifier" || previous == "weak" || endsVariable
		switch {
		case class == "about", previous == "harmless":
			result = ordinary
		case class == "password":
			result = password
		case class == "credential", class == "weak" && isQualified:
			result = max(result, credential)
		case class == "weak":
			result = max(result, weak)
		case name[0] != '-' && start > 0 && name[start-1] == '-': // a phrase, such as fix-token-rotation
			result = min(result, weak)
		}
		if word := name[start : i+1]; result != ordinary && strings.EqualFold(word, "pass") {
			result = max(result, credential)
		}
		previous = class
		count++
	}
	return result
}

// endsNameWord reports whether the letter at i is the last of a word in a name.
func endsNameWord(name string, i int) bool {
	return i+1 == len(name) || !ascii.IsLower(name[i+1]) && (!ascii.IsUpper(name[i]) || !ascii.IsUpper(name[i+1]))
}

// letters is what a byte is divided by to number it. A letter has one remainder in either case.
const letters = 32

// endings has a bit for the last three letters of each word that can mean a credential.
var endings = sync.OnceValue(func() *[letters][letters]uint32 {
	var bits [letters][letters]uint32
	for word, class := range secretWords() {
		if class != "password" && class != "credential" && class != "weak" {
			continue
		}
		last := len(word) - 1
		for first := range byte(letters) {
			if last < 2 || first == word[last-2]%letters { // anything may precede a word of two letters
				bits[first][word[last-1]%letters] |= 1 << (word[last] % letters)
			}
		}
	}
	return &bits
})

// mayMeanCredential spares most names the lookup of their words.
func mayMeanCredential(name string) bool {
	bits := endings()
	var first, second byte
	for i := range len(name) {
		third := name[i] % letters
		if bits[first][second]&(1<<third) != 0 && endsNameWord(name, i) {
			return true
		}
		first, second = second, third
	}
	return false
}

var runTogether = [...]string{
	"password", "passwd", "pwd", "secret", "token", "sessionid", "sessid", "key", "pass", "pw",
}

// classOfNameWord also knows words that are run together, such as dbpassword and appkey.
func classOfNameWord(word string) string {
	words := secretWords()
	if class := words[word]; class != "" {
		return class
	}
	for _, end := range runTogether {
		if end[len(end)-1] != word[len(word)-1] {
			continue
		}
		start, found := strings.CutSuffix(word, end)
		switch {
		case !found:
		case words[end] != "weak":
			return words[end]
		case words[start] == "qualifier":
			return "credential"
		}
	}
	return ""
}
