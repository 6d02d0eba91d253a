package attempt

import "testing"

func TestResolveKnowsOtherNamesOfTheDirectory(t *testing.T) {
	for _, test := range []struct{ dir, path, want string }{
		{"/var/f/p", "/private/var/f/p/a.go", "/var/f/p/a.go"},
		{"/private/tmp/p", "/tmp/p", "/private/tmp/p"},
		{"/private/tmp/p", "/tmp/p2/a.go", "/tmp/p2/a.go"},
		{"/srv/p", "/private/srv/p/a.go", "/private/srv/p/a.go"},
		{"C:/Src/Shop", `c:\src\shop\Main.cs`, "C:/Src/Shop/Main.cs"},
		{"C:/Src/Shop", `c:\src\shops\Main.cs`, "C:/src/shops/Main.cs"},
		{"/Src", "/src/a.go", "/src/a.go"},
	} {
		if got := Resolve(test.dir, test.path); got != test.want {
			t.Errorf("Resolve(%q, %q) = %q, want %q", test.dir, test.path, got, test.want)
		}
	}
}
