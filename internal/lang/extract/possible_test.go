package extract_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
)

func TestWhatIsPossible(t *testing.T) {
	const (
		none     = ""
		sure     = "sure"
		possible = "possible"
		destroys = "destroys"
	)
	for message, want := range map[string]string{
		"The dialog should stay open.": possible,
		"Run all the migrations.":      possible,
		"Sorting must stay stable.":    possible,
		"The dialog must never close.": possible,
		"Can we not commit the notes?": possible,
		"Can you stick to one branch?": possible,
		"Use v2 where needed, the old table needs deleting, it must stay small.": destroys,
		"Can we commit the notes?": none,
		"Fix all the typos.":       none,
		"All tests are green.":     none,
		"I must fix the dialog.":   none,
		"Should work.":             none,
		"It should be.":            none,
		"The dialog should stay open. Unless it is empty.":                       possible,
		"The dialog should stay open, and delete the cache, please.":             destroys,
		"Delete the cache, the dialog should stay open.":                         destroys,
		"The reset dialog should stay open.":                                     possible,
		"Delete the cache, the dialog should stay open. But not long.":           destroys,
		"Never push. Unless CI passes, then drop the table.":                     destroys,
		"Never push. Unless CI passes, then fix the build.":                      possible,
		"Never push. Unless it is to delete a branch.":                           sure,
		"弹窗里的删除按钮不要变色":                                                           possible,
		"The dialog must " + strings.Repeat("open and close and ", 70) + "stay.": none,
	} {
		got := none
		for _, r := range extract.Find(message, lang.Blank(message), nil) {
			switch {
			case r.Destroys:
				got += destroys
			case r.Sure:
				got += sure
			default:
				got += possible
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestAGuessIsTheCoreOfItsRule(t *testing.T) {
	const guess = "The dialog should stay open"
	const message = guess + ", and the menu should close."
	rules := extract.Find(message, message, []lang.Span{{End: len(guess)}})
	if len(rules) != 1 || joined(rules[0].Core, message) != guess {
		t.Errorf("got %+v, want one rule with the core %q", rules, guess)
	}
}

func TestExceptionsWithoutEndTakeLinearSpace(t *testing.T) {
	message := "Never push, and fix the build. " + strings.Repeat("Unless I say so. ", 500)
	rules := extract.Find(message, message, nil)
	if len(rules) != 1 || rules[0].Sure || len(rules[0].Headings) > 50 {
		t.Errorf("got %+v, want one possible rule with at most 50 limits", rules)
	}
}
