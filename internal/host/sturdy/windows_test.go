package sturdy

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

func windowsLog(user string) []byte {
	home := `C:\Users\` + user
	log := logOf(home+`\src\shop`, func(s *script) {
		powershell := func(command string, outcome waymark.Outcome, output string) {
			s.call("PowerShell", object("command", command), outcome, output)
		}
		s.say("Fix the build.\r\nNever edit " + `C:\Users\zelda\Documents\notes.txt.`)
		for _, path := range []string{home + `\src\shop\app\main.cs`, `app\main.cs`, "c:/Users/" + user + "/src/shop/app/main.cs"} {
			s.read(path, "class Main {\r\n}\r\n")
		}
		for range 3 {
			powershell(`Get-Content -Raw .\app\cart.cs`, waymark.Success, "class Cart {\r\n}\r\n")
		}
		s.say("Go on.") // the guard speaks of one loop a turn
		for range 3 {
			powershell(`& "`+home+`\tools\pack.exe" /out:bin`, waymark.Failure, "error: cannot open "+home+"\\AppData\\pack.ini\r\n")
		}
		powershell(`python3 .\build.py`, waymark.Failure, "python3 : The term 'python3' is not recognized as the name of a cmdlet, function, script file, or operable program. "+
			"Check the spelling of the name, or if a path was included, verify that the path is correct and try again.\r\nAt line:1 char:1\r\n+ python3 .\\build.py\r\n+ ~~~~~~~\r\n"+
			"    + CategoryInfo          : ObjectNotFound: (python3:String) [], CommandNotFoundException\r\n")
		powershell(`py .\build.py`, waymark.Success, "built\r\n")
		powershell(`Get-Content .\docs\setup.md`, waymark.Failure, "Get-Content : Cannot find path '"+home+"\\src\\shop\\docs\\setup.md' because it does not exist.\r\nAt line:1 char:1\r\n")
		s.compact("The user wants the build fixed.")
	})
	return bytes.ReplaceAll(log, []byte("\n"), []byte("\r\n"))
}

var windowsUsers = []string{"zelda", "Zelda Quill", "zelda.quill", "泽尔达"}

func checkNoHome(t *testing.T, pages map[string]string) {
	t.Helper()
	for format, page := range pages {
		for line := range strings.Lines(strings.ToLower(page)) {
			if strings.Contains(line, "zelda") || strings.Contains(line, "quill") || strings.Contains(line, "泽尔达") || strings.Contains(line, "\r") {
				t.Errorf("%s shows a home folder or a carriage return: %.300q", format, line)
				break
			}
		}
	}
}

func TestWindowsSession(t *testing.T) {
	for _, user := range windowsUsers {
		report, err := analyze(bytes.NewReader(windowsLog(user)), withTimeline())
		must(t, err)
		var got []string
		for _, f := range report.Findings {
			got = append(got, fmt.Sprint(f.Rule, " ", f.Subject))
		}
		slices.Sort(got)
		const pack = `& "~\tools\pack.exe" /out:bin`
		want := []string{"R1 " + pack, "R2 app/cart.cs", "R2 app/main.cs", `R6 Never edit ~\Documents\notes.txt`, `R7 python3 .\build.py`}
		if diff := cmp.Diff(want, got); diff != "" || len(report.Issues) > 0 {
			t.Errorf("%s has the issues %v and findings (-want +got):\n%s", user, report.Issues, diff)
		}
		checkNoHome(t, render(t, report))
		_, said := watch(t, windowsLog(user))
		if text := strings.Join(said, "\n"); strings.Contains(text, "pack.exe") {
			checkNoHome(t, map[string]string{"the guard": text})
		} else {
			t.Errorf("the guard misses the loop of %s: %q", user, said)
		}
	}
}

func TestWindowsProject(t *testing.T) {
	var logs [][]byte
	for _, user := range windowsUsers {
		logs = append(logs, windowsLog(user))
	}
	report := learn(t, "# Shop\r\n\r\nRead docs\\setup.md first.\r\n", logs...)
	checkNoHome(t, render(t, report))
	for _, want := range []retro.Lesson{
		{Kind: "error", Command: "python3", Cure: "py", Standing: retro.New},
		{Kind: "missing-path", Command: "docs/setup.md", Standing: retro.Caused},
	} {
		if !slices.ContainsFunc(report.Lessons, func(l retro.Lesson) bool {
			return l.Kind == want.Kind && strings.HasPrefix(l.Command, want.Command) && strings.Contains(l.Cure, want.Cure) && l.Standing == want.Standing && l.Sessions == len(logs)
		}) {
			t.Errorf("no %s lesson on %s that is %s in:\n%s", want.Kind, want.Command, want.Standing, render(t, report)["text"])
		}
	}
}
