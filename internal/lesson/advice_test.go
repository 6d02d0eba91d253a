package lesson_test

import (
	"testing"

	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestWhatOnlyHappenedToWorkIsNoLine(t *testing.T) {
	const noModule = "go: cannot find main module"
	for _, test := range []struct{ command, output, then, want string }{
		{"cd web && go test", noModule, "cd /e/shop && go test", "Run `go test` from the project's root."},
		{"cd web && go test", noModule, "cd /e/copy && go test", ""},
		{"npm test", "Error: connect ECONNREFUSED 127.0.0.1:5432", "cd web && npm test", ""},
		{"npm test", "sh: vitest: command not found", "cd web && npm test", "Run `npm test` in `web`."},
		{"go test", "lookup example.com: no such host", "go generate, go test", ""},
		{"go test", "cannot find package shop/gen", "go generate, go test", "Run `go generate` before `go test`."},
		{"go test", "cannot find package shop/gen", "go fmt, go test", ""},
		{"cargo test", "error: PKG_CONFIG is not set", "cargo test --lib", ""},
		{"cargo test", "error: cannot build gtk", "cargo test --package core", ""},
		{"cargo test", "error: name a package", "cargo test --package core", "Run `cargo test` with `--package core`."},
		{"npm ls", "npm error code ELSPROBLEMS", "npm ls --json", ""},
	} {
		step := episode(test.command, test.output, test.then)
		if got := rules(t, step, step, step); got != test.want {
			t.Errorf("%s, then %s: got %q, want %q", test.output, test.then, got, test.want)
		}
	}
}

func TestWhichFileWasMeant(t *testing.T) {
	for _, test := range []struct {
		missing, read string
		want          bool
	}{
		{"vite.config.js", "vite.config.mts", true},
		{".eslintrc", ".eslintrc.json", true},
		{"README.md", "README.rst", true},
		{"docs/Setup.md", "docs/setup.md", true},
		{"schema.sql", "db/schema.sql", true},

		{".nvmrc", ".gitignore", false},
		{"src/cart.h", "src/cart.c", false},
		{"src/App.css", "src/App.tsx", false},
		{"Cargo.lock", "Cargo.toml", false},
		{"web/README.md", "README.md", false},
		{"src/index.ts", "src/cart/index.ts", false},
		{"types.d.ts", "node_modules/pg/types.d.ts", false},
	} {
		step := all(rt.Read(test.missing).Fails("File does not exist."), rt.Read(test.read).Prints("x"))
		if got := rules(t, step, step, step); (got != "") != test.want {
			t.Errorf("%s, then %s: got %q", test.missing, test.read, got)
		}
	}
}

func TestWaysOfWritingACure(t *testing.T) {
	const (
		own        = "On this machine: "
		noModule   = "No module named app"
		noPackage  = "npm error Could not read package.json"
		noScripts  = "npm : File npm.ps1 cannot be loaded because running scripts is disabled on this system."
		withSource = "Run `pytest` with `PYTHONPATH=src`."
	)
	for _, test := range []struct{ command, output, then, want string }{
		{"pytest", noModule, "export PYTHONPATH=src && pytest", withSource},
		{"pytest", noModule, "$env:PYTHONPATH = 'src'; pytest", withSource},
		{"pytest", noModule, "export PYTHONPATH=src SKIP_DB=1 && pytest", ""},
		{"pytest", noModule, "source .venv/bin/activate && pytest", "Run `source .venv/bin/activate` before `pytest`."},
		{"pytest", noModule, "source prod.env && pytest", ""},
		{"pytest", noModule, `.venv\Scripts\python.exe -m pytest`, "Use `.venv\\Scripts\\python.exe -m pytest` instead of `pytest`."},
		{"python a.py", noModule, `.\env\Scripts\python.exe a.py`, "Use `.\\env\\Scripts\\python.exe` instead of `python`."},
		{"python a.py", "Python was not found; run without arguments", "py a.py", own + "use `py` instead of `python`."},
		{"npm install", noScripts, "npm.cmd install", own + "use `npm.cmd` instead of `npm`."},
		{"mvn test", "bash: mvn: command not found", "./mvnw test", "Use `./mvnw` instead of `mvn`."},
		{"npm test", noPackage, "npm --prefix web test", "Run `npm test` in `web`."},
		{"make test", "make: *** 没有规则可制作目标“test”。 停止。", "make -C api test", "Run `make test` in `api`."},
		{"ls --icons", `ls: 未识别的选项 "--icons"`, "ls", "Run `ls` without `--icons`."},
		{"timeout 9 make", "zsh: command not found: timeout", "make", own + "there is no `timeout` command, so leave it out."},
	} {
		step := episode(test.command, test.output, test.then)
		if got := rules(t, step, step, step); got != test.want {
			t.Errorf("%s, then %s: got %q, want %q", test.command, test.then, got, test.want)
		}
	}
}
