package extract_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
)

func TestRemarks(t *testing.T) {
	// Each field of a Remark has sentences that set it, and some that come close.
	for field, test := range map[string]struct{ set, unset []string }{
		"Asks":       {[]string{"Is it done?", "why is it slow"}, []string{"It is slow"}},
		"HasContent": {[]string{"Go on when I say so, Claude"}, []string{"Thanks!"}},
		"HasPronoun": {[]string{"Dana ported it to the new repo"}, []string{"Dana ported the service"}},
		"Lifts":      {[]string{"That no longer holds"}, []string{"That holds"}},
		"Narrows":    {[]string{"Only do that on Fridays"}, []string{"Do that"}},
		"NamesBound": {[]string{"Can you raise the cap?", "Raise the cap, please"}, []string{"The cap is red"}},
		"NamesRule":  {[]string{"Stop asking", "Forget that rule"}, []string{"Ask Dana"}},
		"Proceeds":   {[]string{"Go on", "Do it, delegate the work and commit when done"}, []string{"Go on when I say", "When I say so, go on"}},
		"Orders": {
			[]string{"Fix the build", "Can you raise the cap?"},
			[]string{"Can Dana raise the cap?", "Why you and not Dana?"},
		},
		"Destroys": {
			[]string{"Drop the table, please", "Good, can we drop the table"},
			[]string{"The reset button looks odd", "Fix the table"},
		},
		"Assents": {
			[]string{"That is fine, add logging", "B, fine"},
			[]string{"That is fine", "Spaces are fine", "Scratch that"},
		},
		"Opines": {
			[]string{"Tabs are ugly", "空格更整齐吧"},
			[]string{"It is", "The page is slow", "继续修吧"},
		},
		"Objects": {
			[]string{"too slow, stop"},
			[]string{"Run the linter too", "The page is too slow"},
		},
		"Points": {
			[]string{"make it 100", "The rule on old nightly release branch names is gone"},
			[]string{"The page crashes", "Dana ported the billing service to pino"},
		},
		"Turns": {
			[]string{"We are on Fly now", "no, spaces", "Enough, stop"},
			[]string{"Oh no", "Stop the server"},
		},
		"Switches": {
			[]string{"We are on Fly now", "We use pino now", "Now use pino", "Dana ported the service to pino", "Use pino instead"},
			[]string{
				"Fix the build now", "Run it on Fly now", "On Fly again", "Lunch now", "Actually, lunch", "Use pino",
				"Dana ported it to the new repo", "Dana ported it to Rust for the demo", "Dana ported it to them",
				"Dana ported pino", "The page jumped to top",
			},
		},
	} {
		check := func(sentences []string, want bool) {
			for _, sentence := range sentences {
				_, remarks := extract.Read(sentence, sentence, nil, 1)
				if got := reflect.ValueOf(remarks[0]).FieldByName(field).Bool(); got != want {
					t.Errorf("%q: %s is %t", sentence, field, got)
				}
			}
		}
		check(test.set, true)
		check(test.unset, false)
	}
}

func TestRemarksAreTheUsersOwnSentences(t *testing.T) {
	for message, want := range map[string]string{
		"One. Two! Three.":                  "One.|Two!",
		"Dana said mocks are fine. Fix it.": "Fix it.",
		"I once said mocks are fine.":       "I once said mocks are fine.",
		"Forget what Dana said.":            "Forget what Dana said.",
		"Translate this:\nMocks are fine.":  "Translate this",
	} {
		_, remarks := extract.Read(message, lang.Blank(message), nil, 2)
		var got []string
		for _, r := range remarks {
			got = append(got, r.In(message))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
