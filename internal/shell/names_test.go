package shell

import "testing"

func TestSpellingsOfAProgram(t *testing.T) {
	for _, c := range []struct{ word, name, plain string }{
		{"npm", "npm", "npm"},
		{`C:\node\npm.cmd`, "npm", "npm"},
		{"./gradlew.bat", "gradlew", "gradlew"},
		{`.venv\Scripts\python3.EXE`, "python3", "python"},
		{"/usr/bin/python3.12", "python3.12", "python"},
		{"scripts/check.sh", "check.sh", "check.sh"},
		{"", "", ""},
	} {
		name := ProgramName(c.word)
		if plain := PlainName(name); name != c.name || plain != c.plain {
			t.Errorf("%q is %q and %q, want %q and %q", c.word, name, plain, c.name, c.plain)
		}
	}
}
