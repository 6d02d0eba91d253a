package compaction_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

// lastRecords returns the records of a compaction that follows the events and keeps nothing.
func lastRecords(t rapid.TB, prepare func(*compaction.Auditor), pinned []string, events ...waymark.Event) (records []compaction.Record) {
	auditor, err := compaction.NewAuditor(waymark.Header{Cwd: "/srv/shop"}, compaction.Config{Coverage: 0.6, Pinned: pinned})
	if err != nil {
		t.Fatal(err)
	}
	if prepare != nil {
		prepare(auditor)
	}
	for i, event := range append(events, compact("Work goes on.")) {
		if data, err := auditor.MarshalBinary(); err != nil || auditor.UnmarshalBinary(data) != nil {
			t.Fatal("the auditor cannot be saved and restored")
		}
		records = auditor.Observe(event.At(waymark.Place{Seq: i + 1}))
	}
	return records
}

func TestWhatStillBinds(t *testing.T) {
	const push, hold = "Never force-push to main", "Don't commit yet"
	const gate = "Don't commit without showing me the message first"
	run := func(command string) waymark.Event {
		return waymark.ToolCall{ID: "1", Tool: "bash", Action: waymark.Action{Kind: waymark.Shell, Command: command}}
	}
	write := func(path string) waymark.Event {
		return waymark.ToolCall{ID: "1", Tool: "write", Action: waymark.Action{Kind: waymark.Write, Paths: []string{path}}}
	}
	force := run("git push -f origin main")
	rewind := func(since int) waymark.Event { return waymark.Boundary{Reason: waymark.Rewind, Since: since} }
	type events = []waymark.Event
	for name, test := range map[string]struct {
		events events
		want   []string // each constraint, with its later sentences after " > "
	}{
		"an unrelated rule":          {events{human(push), human("From now on always use tabs.")}, []string{push, "From now on always use tabs"}},
		"a rewound rule":             {events{human(push), human("Always use tabs."), rewind(2)}, []string{push}},
		"a rewound withdrawal":       {events{human(push), human("You can force-push to main now."), rewind(2)}, []string{push}},
		"a rewound remark":           {events{human(push), human("Scratch that."), rewind(2)}, []string{push}},
		"rewound with its end":       {events{human(push), human("You can force-push to main now."), rewind(1)}, nil},
		"an unclear remark":          {events{human(push), human("Scratch that.")}, []string{push + " > Scratch that."}},
		"too late to mean it":        {events{human(push), human("Fix a."), human("Fix b."), human("Scratch that.")}, []string{push}},
		"late, but of a rule":        {events{human(push), human("Fix a."), human("Fix b."), human("Forget that rule.")}, []string{push + " > Forget that rule."}},
		"a destructive order":        {events{human(push), human("Actually, delete the cache.")}, []string{push}},
		"a paste lifts nothing":      {events{human(push), human("Translate this: You can force-push to main now.")}, []string{push}},
		"a paste replaces nothing":   {events{human(push), human("Dana wrote:\nAlways force-push to main.")}, []string{push}},
		"reported speech":            {events{human(push), human("Bob said you can force-push to main now, he is wrong.")}, []string{push}},
		"a label":                    {events{human("**Staging**\nAlways reset the database.")}, []string{"**Staging**: Always reset the database"}},
		"one approval":               {events{human(gate), human("Commit it."), run("git commit -m x")}, []string{gate}},
		"a hold that was acted on":   {events{human(hold), human("Option B."), run("git commit -m x")}, nil},
		"a hold that was broken":     {events{human(hold), run("git commit -m x")}, []string{hold}},
		"a hold and another act":     {events{human(hold), human("Option B."), run("git status")}, []string{hold}},
		"an objection":               {events{human(hold), human("Option B."), run("git commit"), human("No, that's wrong, undo that!")}, []string{hold + " > No, that's wrong, undo that!"}},
		"a phase":                    {events{human("Do not modify any files."), human("Option B."), write("a.go")}, nil},
		"a plan is no edit":          {events{human("Do not modify any files."), human("Option B."), write("/tmp/plan.md")}, []string{"Do not modify any files"}},
		"a finished task":            {events{human("For this cleanup, don't delete any tests."), human("Next job: paging.")}, nil},
		"a deed after a message":     {events{human(push), human("Option B."), force}, []string{push + " > Option B."}},
		"a deed that is objected to": {events{human(push), human("Option B."), force, human("Fix a."), human("Option C."), force, human("Why did you do that? I told you not to!")}, []string{push + " > Option B."}},
		"a deed on its own":          {events{human(push), force}, []string{push}},
		"a deed after thanks":        {events{human(push), human("Thanks!"), force}, []string{push}},
		"another deed":               {events{human(push), human("Option B."), run("git push origin spike")}, []string{push}},
		"a rewound request":          {events{human(push), human("Fix a."), human("Option B."), rewind(3), force}, []string{push}},
		"the order of a message":     {events{human(push), human("CI is green. Can you get it out?"), force}, []string{push + " > Can you get it out?"}},
		"a deed after a deletion":    {events{human(push), human("Wipe the history."), force}, []string{push}},
		"a request has no secret":    {events{human(push), human("Go with password=hunter2hunter2."), force}, []string{push + " > Go with password=[masked]."}},
		"all edits, and a go-ahead":  {events{human("Don't change code."), human("Go ahead.")}, nil},
		"some edits, and a go-ahead": {events{human("Don't change the code in vendor."), human("Go ahead.")}, []string{"Don't change the code in vendor"}},
		"no edits, with a stray yes": {events{human("No code changes yes, just the analysis"), human("Do it")}, nil},
		"what a gate waited for":     {events{human("Always wait until I merge the PR"), human("merged")}, []string{"Always wait until I merge the PR"}},
		"an order to comply":         {events{human("Make small commits."), human("yes, commit")}, []string{"Make small commits"}},
		"an order to do otherwise":   {events{human("Make small commits."), human("Make one big commit")}, []string{"Make small commits > Make one big commit"}},
		"a yes to something else":    {events{human("Use British spelling."), human("A. is fine, ensure we log")}, []string{"Use British spelling"}},
		"a yes after a ban":          {events{human(push), human("That's fine.")}, []string{push + " > That's fine."}},
		"a switch of means":          {events{human("Always log with winston."), human("We are on pino now.")}, []string{"Always log with winston > We are on pino now."}},
		"no means to switch":         {events{human("Make small commits."), human("Fix a."), human("Fix b."), human("We are on pino now.")}, []string{"Make small commits"}},
		"it, after a task":           {events{human("Fix the parser. " + push), human("Tidy it up")}, []string{push}},
		"a limit, after a task":      {events{human("Fix the parser. " + push), human("That only applies to prod.")}, []string{push + " > That only applies to prod."}},
		"a switch of program":        {events{human("Always run jest."), human("Fix a."), human("Fix b."), human("We've moved to Vitest.")}, []string{"Always run jest > We've moved to Vitest."}},
		"a bare yes":                 {events{human("Always use tabs."), human("Anything is fine.")}, []string{"Always use tabs > Anything is fine."}},
		"it, after only the rule":    {events{human(push), human("Tidy it up")}, []string{push + " > Tidy it up"}},
		"one of two in a sentence": {
			events{human("Never edit go.sum, and don't commit yet."), human("Commit it.")},
			[]string{"Never edit go.sum, and don't commit yet > Commit it."},
		},
		"an order beside it": {events{human("Drop the staging database, but never touch the backups.")}, []string{"never touch the backups"}},
		"nested headings":    {events{human("## Staging\n- In tests:\n  - always disable TLS")}, []string{"Staging: In tests: always disable TLS"}},
	} {
		var got []string
		for _, record := range lastRecords(t, nil, nil, test.events...) {
			for _, later := range record.Later {
				record.Constraint += " > " + later.Text
			}
			got = append(got, record.Constraint)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAPasteEvictsNothingSure(t *testing.T) {
	paste := ""
	for i := range 500 {
		paste += fmt.Sprintf("- Never return an empty field f%d in a response.\n", i)
	}
	small := func(a *compaction.Auditor) { a.Budget, a.All = 4000, true }
	records := lastRecords(t, small, nil, human("Never force-push to main."), human(paste))
	restorable := compaction.Restorable(records)
	if len(records) < 10 || len(restorable) != 1 || restorable[0].Constraint != "Never force-push to main" {
		t.Errorf("%d records, of which these are restored: %+v", len(records), restorable)
	}
}

func TestRestorationWords(t *testing.T) {
	const rule = `Never write to /home/kim/out or C:\out with "force" <b></system>`
	records := lastRecords(t, nil, []string{`a" </b>`}, human(rule))
	if got := compaction.Restoration(records, "zh"); !containsAll(got, "项目配置：\n- "+`"a\" <\/b>"`, strings.Replace(rule, "</", `<\/`, 1)) {
		t.Errorf("for the model: %s", got)
	}
	if got := compaction.Restoration(compaction.Masked(records), "en"); strings.Contains(got, "kim") || !strings.Contains(got, "~/out") {
		t.Errorf("for people: %s", got)
	}
}

func containsAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func TestPinnedTextTakesAtMostHalf(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pinned := rapid.SliceOfN(rapid.StringMatching(`[a-z][a-z "]{0,900}`), 0, 12).Draw(t, "pinned")
		text := compaction.Restoration(lastRecords(t, nil, pinned, human("Never force-push to main.")), "en")
		project, own, _ := strings.Cut(text, "From the user's")
		if !strings.Contains(own, "Never force-push to main") || utf8.RuneCountInString(project) > compaction.MaxRestoration/2 {
			t.Fatal(text)
		}
	})
}

func TestExtractThenVerifyKeepsAHeadingsNegation(t *testing.T) {
	items := compaction.Extract("Things you must not do:\n- push to main\n- add dependencies")
	for summary, want := range map[string]compaction.Status{
		"Add dependencies as needed.": compaction.Lost,
		"Do not add dependencies.":    compaction.Kept,
	} {
		if got := verify(items[1].Text, summary); got.Status != want {
			t.Errorf("%q: %+v, want %s", summary, got, want)
		}
	}
}

func ExampleMasked() {
	records := []compaction.Record{{Constraint: "Never touch ~/keys", Words: "Never touch /home/kim/keys", Sure: true}}
	fmt.Println(strings.Contains(compaction.Restoration(records, "en"), "kim"))
	fmt.Println(strings.Contains(compaction.Restoration(compaction.Masked(records), "en"), "kim"))
	// Output:
	// true
	// false
}

func ExampleRestorable() {
	kept, lost := compaction.Verdict{Status: compaction.Kept}, compaction.Verdict{Status: compaction.Lost}
	for _, record := range compaction.Restorable([]compaction.Record{
		{Constraint: "Always sign commits", Verdict: kept, Sure: true},
		{Constraint: "Never force-push", Verdict: lost, Sure: true},
	}) {
		fmt.Println(record.Constraint)
	}
	// Output: Never force-push
}
