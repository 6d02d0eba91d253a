package retro

import "testing"

func TestCallName(t *testing.T) {
	for _, test := range []struct{ tool, subject, want string }{
		{"Bash", "go test ./...", "`go test ./...`"},
		{"write_stdin", "bun run test", "`bun run test`"},
		{"Read", "a.go", "Read `a.go`"},
		{"Grep", "func main", "Grep `func main`"},
		{"Task", "Task", "`Task`"},
	} {
		if got := callName(test.tool, test.subject); got != test.want {
			t.Errorf("callName(%q, %q) = %s, want %s", test.tool, test.subject, got, test.want)
		}
	}
}
