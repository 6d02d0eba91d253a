package match

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
)

// A role is what a word does in an instruction. words.txt has the words of each.
type role uint64

const (
	filler      role = 1 << iota // says nothing about the topic
	pronoun                      // stands for something in the sentence before
	place                        // opens a scope, or in Chinese closes one
	conjunction                  // may join two clauses
	split                        // starts a clause
	relative                     // goes on with a clause after a comma
	rule                         // shows that something is required
	strong                       // "must", "never"
	universal                    // "every"
	everywhere                   // rules out any scope
	only                         // rules out anything else
	not                          // a negation
	mild                         // a negation short of a ban
	after                        // a negation that follows what it forbids
	past                         // marks an account of what happened
	dated                        // names a time that is over
	contrast                     // "instead of"
	condition                    // opens a subordinate clause
	exception                    // "unless"
	limit                        // "until", "without"
	hold                         // puts something off
	weak                         // a hedge
	preference                   // "prefer"
	permit                       // "may"
	revoke                       // withdraws a rule
	proceed                      // a go-ahead
	foreign                      // is common in another language with Latin letters
	value                        // must match exactly
	history                      // heads a list of what was done
	agenda                       // heads a list of what is to be done once
	once                         // for one time only
	change                       // turns to another choice
	plain                        // is listed only so that its characters are not read as other words
	article                      // stands between a preposition and its noun
	reason                       // opens a clause that says why
	adversative                  // "but"
	reports                      // says whose words follow
	means                        // stands before the tool that a rule chooses
	direction                    // gives the next word its part in an action
	list                         // joins the items of a list
	boundless                    // as a scope, leaves nothing out
	occasion                     // is a scope by itself
	undo                         // withdraws a rule, if its clause names nothing else
	grants                       // tells of an approval
	meta                         // speaks of a rule rather than of its subject
	idle                         // before a noun, leaves nothing out
	grade                        // an adjective of one ideograph
	thing                        // a noun too general to be content, which a modifier may still narrow
	prior                        // "before"
	lacking                      // opens the condition of a ban, as the 未 of 未经确认不得推送 does
	thereupon                    // opens the later of two steps
	consent                      // the user's word, or to ask for it
	definite                     // points to a known thing
	degree                       // "very"
	opinion                      // an adjective that judges a thing
	near                         // "this rule"
	far                          // "that line", which may be any earlier one
	void                         // of a clause: it says that some rule no longer holds
)

const roleNames = `filler pronoun place conjunction split relative rule strong universal everywhere only not mild
	after past dated contrast condition exception limit hold weak preference permit revoke proceed foreign value history
	agenda once change plain article reason adversative reports means direction list boundless occasion undo grants
	meta idle grade thing prior lacking thereupon consent definite degree opinion near far`

// has reports whether r includes one of the given roles.
func (r role) has(some role) bool { return r&some != 0 }

//go:embed words.txt
var wordsFile string

// A vocabulary gives the roles and the meaning of each set of its lexicon.
type vocabulary struct {
	*lang.Lexicon
	roles    []role
	meanings []uint64 // shared by synonyms, or 0
}

var words = sync.OnceValue(func() vocabulary {
	l := lang.ParseLexicon(wordsFile)
	v := vocabulary{l, lang.Masks[role](l, strings.Fields(roleNames)), make([]uint64, len(l.Sets))}
	for set, classes := range l.Sets {
		for _, class := range classes {
			if name, ok := strings.CutPrefix(l.Classes[class], "="); ok {
				v.meanings[set] = meaningOf(name)
			}
		}
	}
	return v
})

// meaningOf hashes a folded word without its inflection.
func meaningOf(word string) uint64 { return digest.Of(lang.Stem(word)) }

// The meanings that the code asks for by name.
var (
	meansBefore, meansAfter          = meaningOf("before"), meaningOf("after")
	meansEdit, meansDelete, meansAdd = meaningOf("edit"), meaningOf("delete"), meaningOf("add")
	meansRun, meansWrite             = meaningOf("run"), meaningOf("write")
	meansImplement, meansFix         = meaningOf("implement"), meaningOf("fix")
	meansEven, meansAs               = meaningOf("even"), meaningOf("as")
	meansFirst                       = meaningOf("first")
	meansBranch, meansTools          = meaningOf("branch"), meaningOf("tools")
)

// opposites is the meanings that reverse each other.
var opposites = [...][2]uint64{
	{meansBefore, meansAfter}, {meaningOf("most"), meaningOf("least")}, {meaningOf("enable"), meaningOf("disable")},
}
