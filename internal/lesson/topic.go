package lesson

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/waymark/waymark/internal/lang"
)

// This file says what a sentence asks about the way of working, in a form that is the
// same across wordings and languages.

//go:embed requests.txt
var requestsFile string

var requestWords = sync.OnceValue(func() *lang.Lexicon { return lang.ParseLexicon(requestsFile) })

// A term is a word of a request.
type term struct {
	role    string // a heading of requests.txt, or "" for any other word
	meaning string
	isName  bool // it is code, or has a capital
}

func (t term) isFree() bool { return t.role == "" }

func clausesOf(message, blanked string, sentence *lang.Sentence) (clauses [][]term) {
	for _, clause := range sentence.Clauses {
		clauses = append(clauses, termsOf(message, blanked, clause.Span))
	}
	return clauses
}

// termsOf returns the words of a span that mean something. Code in backticks is one term.
func termsOf(message, blanked string, span lang.Span) []term {
	lexicon := requestWords()
	tokens := lexicon.AppendTokens(nil, blanked, span)
	terms := make([]term, 0, len(tokens))
	for i, token := range tokens {
		word := token.In(message)
		switch {
		case i > 1 && tokens[i-1].In(message) == "make" && runsNext(tokens[i-2].In(message)):
			terms[len(terms)-1] = term{meaning: "make " + word, isName: true}
		case token.Class > lang.Ly:
			terms = append(terms, listed(token.Class))
		case isInURL(message, token.Start):
		case word[0] == '`':
			terms = append(terms, term{meaning: strings.Trim(word, "`"), isName: true})
		default:
			for part := range strings.FieldsFuncSeq(word, isPunctuation) {
				terms = append(terms, wordTerm(part))
			}
		}
	}
	return slices.DeleteFunc(terms, func(t term) bool { return t.role == "empty" || len(t.meaning) < 2 })
}

// runsNext matches a word after which "make" is the program, and not the verb.
var runsNext = oneOf(`(?i)run|use|using|with|跑|一下|运行|执行|使?用`)

func isInURL(message string, at int) bool {
	const longestURL = 200
	before := message[max(at-longestURL, 0):at]
	return strings.Contains(before[strings.LastIndexAny(before, " \n")+1:], "://")
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func listed(class lang.Class) term {
	name := requestWords().Classes[class]
	role, _, _ := strings.Cut(name, ":")
	return term{role: role, meaning: name}
}

func wordTerm(word string) term {
	for _, token := range requestWords().AppendTokens(nil, word, lang.Span{End: len(word)}) {
		switch {
		case token.Class == lang.Number:
			return term{role: "empty"}
		case token.Class > lang.Ly:
			return listed(token.Class)
		}
	}
	return term{meaning: lang.Fold(strings.TrimSuffix(word, "s")), isName: unicode.IsUpper(rune(word[0]))}
}

func hasRole(terms []term, role string) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return t.role == role })
}

// Marks of the topics that are treated apart.
const (
	languageTopic = "language:"
	askTopic      = "ask first"
	meansTopic    = "use "
	workTopic     = "work:"
)

func isLanguageTopic(topic string) bool { return strings.Contains(topic, languageTopic) }

// topicsOf returns what the clauses of a sentence ask for:
//
//  1. that the user be asked first;
//  2. the language of replies, or of something that the agent writes;
//  3. a means, as in "use X", "with X" or "run `X`";
//  4. a word of its own beside a commit, a branch, a test or the like;
//  5. that such a thing not be done at all, as in "do not push".
//
// What a clause forbids is another topic than the same thing asked for.
func topicsOf(clauses [][]term) (topics []string) {
	all := slices.Concat(clauses...)
	saysFirst := len(clauses) > 1 || slices.ContainsFunc(all, func(t term) bool { return strings.HasSuffix(t.meaning, "first") })
	if hasRole(all, "ask") && !hasRole(all, "not") && saysFirst {
		topics = append(topics, askTopic)
	}
	for _, terms := range clauses {
		sign := ""
		for i, t := range terms {
			if t.role == "not" {
				sign = "not "
			}
			for _, topic := range topicsAt(terms, i) {
				topics = append(topics, sign+topic)
			}
		}
	}
	return topics
}

// topicsAt returns the topics that one term of a clause opens.
func topicsAt(terms []term, i int) (topics []string) {
	t, rest := terms[i], terms[i+1:]
	switch t.role {
	case "not":
		if banned := meaningsOf(rest, "work"); banned != "" && !slices.ContainsFunc(rest, term.isFree) {
			return []string{banned}
		}
	case "language":
		return languageTopics(terms, t)
	case "means", "with":
		if means, ok := meansIn(rest); ok && (t.role == "means" || means.isName) {
			return []string{meansTopic + means.meaning}
		}
	case "work":
		if hasRole(terms[:min(i+3, len(terms))], "state") {
			return nil
		}
		if t.meaning == "work:run" && len(rest) > 0 && rest[0].isName {
			topics = append(topics, meansTopic+rest[0].meaning)
		}
		for _, beside := range terms[max(i-1, 0):min(i+2, len(terms))] {
			if beside.isFree() {
				topics = append(topics, t.meaning+" "+beside.meaning)
			}
		}
	}
	return topics
}

func languageTopics(terms []term, language term) []string {
	written := meaningsOf(terms, "work") + meaningsOf(terms, "comment")
	switch {
	case hasRole(terms, "reply"):
	case slices.ContainsFunc(terms, term.isFree):
		return nil
	case written != "":
		return []string{written + " in " + strings.TrimPrefix(language.meaning, languageTopic)}
	}
	return []string{language.meaning}
}

// meaningsOf joins the meanings of the terms that have a role.
func meaningsOf(terms []term, role string) string {
	var meanings []string
	for _, t := range terms {
		if t.role == role {
			meanings = append(meanings, t.meaning)
		}
	}
	return strings.Join(meanings, "+")
}

// meansIn returns the word that names the means, passing over one as in "agent Explore".
func meansIn(terms []term) (term, bool) {
	if len(terms) > 1 && terms[0].role == "work" {
		terms = terms[1:]
	}
	if len(terms) == 0 {
		return term{}, false
	}
	return terms[0], terms[0].isFree()
}

// opening returns a topic that only the same first words share, if they are about the way of
// working and are more than a short order, or else "".
func opening(terms []term) string {
	const leastTerms = 4
	isAboutWork := hasRole(terms, "work") && !hasRole(terms, "state")
	if len(terms) < leastTerms || !isAboutWork || !slices.ContainsFunc(terms, term.isFree) {
		return ""
	}
	var words []string
	for _, t := range terms[:leastTerms] {
		words = append(words, t.meaning)
	}
	return "words " + strings.Join(words, " ")
}
