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
	isName  bool // it is code, or has a capital inside the sentence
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
		case token.Class > lang.Ly:
			terms = append(terms, listed(token.Class))
		case token.Class == lang.Number || isInURL(message, token.Start):
		case word[0] == '`':
			terms = append(terms, term{meaning: strings.Trim(word, "`"), isName: true})
		case token.Class == lang.Word && !strings.ContainsFunc(word, isPunctuation): // it has been looked up already
			terms = append(terms, freeTerm(word, i > 0))
		case token.Class == lang.Han:
			terms = append(terms, term{meaning: lang.Fold(word)})
		default:
			for part := range strings.FieldsFuncSeq(word, isPunctuation) {
				terms = append(terms, wordTerm(part, i > 0))
			}
		}
	}
	return slices.DeleteFunc(terms, func(t term) bool { return t.role == "empty" || len(t.meaning) < 2 })
}

func isInURL(message string, at int) bool {
	const longestURL = 200
	before := message[max(at-longestURL, 0):at]
	return strings.HasPrefix(message[at:], "http") || strings.Contains(before[strings.LastIndexAny(before, " \n")+1:], "://")
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func listed(class lang.Class) term {
	name := requestWords().Classes[class]
	role, _, _ := strings.Cut(name, ":")
	return term{role: role, meaning: name}
}

func wordTerm(word string, isInside bool) term {
	singular := strings.TrimSuffix(word, "s")
	tokens := requestWords().AppendTokens(nil, word, lang.Span{End: len(word)})
	if len(tokens) == 1 && tokens[0].Class == lang.Plural {
		tokens = requestWords().AppendTokens(nil, singular, lang.Span{End: len(singular)})
	}
	switch {
	case len(tokens) == 0 || tokens[0].Class == lang.Number:
		return term{role: "empty"}
	case len(tokens) == 1 && tokens[0].Class > lang.Ly:
		return listed(tokens[0].Class)
	}
	return freeTerm(word, isInside)
}

func freeTerm(word string, isInside bool) term {
	return term{meaning: lang.Fold(strings.TrimSuffix(word, "s")), isName: isInside && unicode.IsUpper(rune(word[0]))}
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
//  1. the language of replies;
//  2. that the user be asked first;
//  3. a means, as in "use X" or "with X";
//  4. a word of its own beside a commit, a branch, a test or the like.
//
// What a clause forbids is another topic than the same thing asked for.
func topicsOf(clauses [][]term) (topics []string) {
	all := slices.Concat(clauses...)
	if hasRole(all, "ask") && !hasRole(all, "not") && (hasRole(all, "first") || len(clauses) > 1) {
		topics = append(topics, askTopic)
	}
	for _, terms := range clauses {
		sign := ""
		for i, t := range terms {
			switch rest := terms[i+1:]; t.role {
			case "not":
				sign = "not "
			case "language":
				if hasRole(terms, "reply") || !slices.ContainsFunc(terms, term.isFree) {
					topics = append(topics, sign+t.meaning)
				}
			case "means", "with":
				if means, ok := meansIn(rest); ok && (t.role == "means" || means.isName) {
					topics = append(topics, sign+meansTopic+means.meaning)
				}
			case "work":
				for _, k := range []int{i - 1, i + 1} {
					if k >= 0 && k < len(terms) && terms[k].isFree() && !hasRole(terms[:min(i+3, len(terms))], "state") {
						topics = append(topics, sign+t.meaning+" "+terms[k].meaning)
					}
				}
			}
		}
	}
	return topics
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
