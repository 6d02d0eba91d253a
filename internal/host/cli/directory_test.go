package cli

import "testing"

func TestSameDirectory(t *testing.T) {
	for _, c := range []struct {
		recorded, cwd string
		want          bool
	}{
		{"/no/app", "/no/app", true}, {"/no/app/", "/no/app", true},
		{"/no/App", "/no/app", false}, {"/no/app/sub", "/no/app", false}, {"", "/", false}, {".", "/no/app", false},
		{`c:/no/APP/`, `C:\No\app`, true}, {`\\?\C:\no\app`, `C:\no\app`, true}, {`D:\no\app`, `C:\no\app`, false},
	} {
		if got := SameDirectory(c.recorded, c.cwd); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
