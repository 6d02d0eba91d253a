package compaction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/compaction"
)

func ExampleExtract() {
	message := "Fix the login test. In CI, never skip the slow tests. Keep the dialog simple."
	for _, c := range compaction.Extract(message) {
		fmt.Println(c.Sure, c.Text)
	}
	// Output:
	// true In CI, never skip the slow tests
	// false Keep the dialog simple
}

func TestExtractSpans(t *testing.T) {
	for message, want := range map[string][]string{
		"": nil,
		"Never force-push to main. Always run the tests before committing.": {"Never force-push to main", "Always run the tests before committing"},
		"Two rules: never edit go.sum and always sign your commits.":        {"Two rules: never edit go.sum and always sign your commits"},
		"Never use `any`.":                                     {"Never use `any`"},
		"don't commit yet":                                     {"don't commit yet"},
		"Don't push, unless I say so.":                         {"Don't push, unless I say so"},
		"If a test fails, never delete it.":                    {"If a test fails, never delete it"},
		"Don't touch vendor/, dist/, or build/.":               {"Don't touch vendor/, dist/, or build/"},
		"Never run migrations (even small ones) on staging.":   {"Never run migrations (even small ones) on staging"},
		"Don't rename the package because others import it.":   {"Don't rename the package because others import it"},
		"Never log tokens, can you check the handler?":         {"Never log tokens"},
		"**Never** edit generated files":                       {"**Never** edit generated files"},
		"先修一下构建，不要升级依赖。提交前必须跑 lint。":                           {"不要升级依赖", "提交前必须跑 lint"},
		"Rename the flag and commit.":                          nil,
		"Should we always squash?":                             nil,
		"It never worked on my laptop.":                        nil,
		"I don't want that":                                    nil,
		"You don't need to ask before pushing any more.":       nil,
		`The README says "never run this script as root" btw.`: nil,
		"> Never commit to main.\nWho wrote that?":             nil,
		"为什么必须重启才生效？":                                          nil,
	} {
		var got []string
		for _, c := range compaction.Extract(message) {
			got = append(got, c.Text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("Extract(%q) (-want +got):\n%s", message, diff)
		}
	}
}

func TestExtractHeadings(t *testing.T) {
	const mustNot = "Things you must not do:"
	for message, want := range map[string][]compaction.Constraint{
		mustNot + "\n- Edit the lockfile\n- Never deploy\n\nThanks.\n- Fix the build": {
			{Text: mustNot + "\n- Edit the lockfile", Heading: mustNot, Negated: true, Sure: true},
			{Text: "Never deploy", Heading: mustNot, Sure: true},
		},
		"禁止：\n1、修改表结构":                                              {{Text: "禁止：\n1、修改表结构", Heading: "禁止：", Negated: true, Sure: true}},
		"Before every commit:\n- run the linter":                    {{Text: "run the linter", Heading: "Before every commit:", Sure: true}},
		"Ground rules:\n- no new dependencies":                      {{Text: "no new dependencies", Heading: "Ground rules:", Sure: true}},
		"Don't edit files, just answer these:\n- what calls parse?": {{Text: "Don't edit files, just answer these", Sure: true}},
	} {
		if diff := cmp.Diff(want, compaction.Extract(message)); diff != "" {
			t.Errorf("Extract(%q) (-want +got):\n%s", message, diff)
		}
	}
}

func instructionLike() *rapid.Generator[string] {
	pieces := []string{"never ", "Don't ", "push", " and ", "if ", "always ", ", ", ". ", ":\n", "\n- ", "\n", "?", "(", ")", "`", `"`, "不要", "提交", "，", "“", "”", "\xff", " "}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40), func(s []string) string { return strings.Join(s, "") })
}

func checkSubstrings(t rapid.TB, message string) {
	rest := message
	for _, c := range compaction.Extract(message) {
		_, after, ok := strings.Cut(rest, c.Text)
		if c.Negated { // it starts at the heading, which other items share
			after, ok = rest, strings.Contains(message, c.Text)
		}
		if !ok || c.Text == "" || !strings.Contains(message, c.Heading) || c.Negated && c.Heading == "" {
			t.Fatalf("Extract(%q) holds %+v, which is not its next part", message, c)
		}
		rest = after
	}
}

func TestExtractReturnsSubstringsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkSubstrings(t, instructionLike().Draw(t, "message")) })
}

func TestExtractIgnoresFencedText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if got := compaction.Extract("~~~\n" + instructionLike().Draw(t, "code") + "\n~~~"); got != nil {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestARequestIsNeverSureWhateverItsVerb(t *testing.T) {
	rules := []string{"never use mocks", "always sign commits", "from now on use tabs"}
	requests := []string{
		"%s the old cluster", "%s staging", "the old cluster must get %sed", "lodash needs %sing",
		"I want the old cluster %sed", "that cluster is junk so %s it", "can you %s the old cluster",
	}
	rapid.Check(t, func(t *rapid.T) {
		verb := rapid.StringMatching(`z[aeiou][bdgp][aeiou][kmnt]`).Draw(t, "verb")
		parts := []string{
			rapid.SampledFrom(rules).Draw(t, "rule"),
			fmt.Sprintf(rapid.SampledFrom(requests).Draw(t, "request"), verb),
		}
		joint := rapid.SampledFrom([]string{", ", "; ", ", and ", " - "}).Draw(t, "joint")
		message := strings.Join(rapid.Permutation(parts).Draw(t, "order"), joint)
		for _, c := range compaction.Extract(message) {
			if c.Sure && strings.Contains(c.Text, verb) {
				t.Fatalf("%q gives the sure %q", message, c.Text)
			}
		}
	})
}

func FuzzExtract(f *testing.F) {
	f.Add("Never:\n- use `any` (ever), and \"don't\" push...\n```\nx\n```\n1、不要提交。")
	f.Fuzz(func(t *testing.T, message string) { checkSubstrings(t, message) })
}

// BenchmarkExtract shows linear time as a like speed at both sizes.
func BenchmarkExtract(b *testing.B) {
	for _, unit := range []struct{ name, text string }{
		{"english", "The handler retries twice before it gives up, which hides the timeout. Never edit `gen/` by hand.\n"},
		{"chinese", "这个接口在高峰期经常超时，帮我看看原因。不要改动表结构。\n"},
		{"open-quotes", "“ ( 'a "},
		{"conditions", "if a, "},
		{"one-sentence", "Always test and "},
	} {
		for _, size := range []int{1 << 14, 1 << 20} {
			message := strings.Repeat(unit.text, size/len(unit.text))
			b.Run(fmt.Sprintf("%s/%d", unit.name, size), func(b *testing.B) {
				b.SetBytes(int64(len(message)))
				for b.Loop() {
					compaction.Extract(message)
				}
			})
		}
	}
}

func TestAProhibitionStaysWhole(t *testing.T) {
	for _, rule := range []string{
		"Don't commit, push or deploy without asking", "Never add, remove or upgrade dependencies", "Never rebase, amend, or squash commits",
		"Do not, under any circumstances, drop the users table", "Never, ever push to main",
	} {
		if got := compaction.Extract(rule + "."); len(got) != 1 || got[0].Text != rule {
			t.Errorf("%q gives %+v", rule, got)
		}
	}
}
