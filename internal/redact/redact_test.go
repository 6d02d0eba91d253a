package redact

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestExcerpt(t *testing.T) {
	// Built in parts so that no scanner takes the test for a leak.
	key := "sk-" + "ant-api03-Zx81kQpLm2"
	project := Project{Root: "/home/kim/app", Home: "/data/kim"}
	for in, want := range map[string]string{
		"\x1b[31mred\x1b[0m \x1b]0;title\atext\r\n\tnext\u202e\u009b": "red text next",
		"bad \xff byte": "bad \uFFFD byte",
		"cd /home/kim/app && cat /home/kim/app/a.go":                             "cat a.go",
		"cd /home/kim/app\ngit diff":                                             "git diff",
		"cd /home/kim/app; git diff":                                             "git diff",
		"ls /home/kim/app /home/kim/app2 /data/kim/x":                            "ls . ~/app2 ~/x",
		`C:\Users\kim\x /Users/kim /root/x src/home/x`:                           `~\x ~ ~/x src/home/x`,
		`type C:\Users\Kim van Lee\x "c:\users\kim lee\y" 'D:/Users/Kim Lee'`:    `type ~\x "~\y" '~'`,
		`C:\Users\Kim Lee`:                                                       "~",
		`copy C:\Users\kim out\x; dir C:\Users\kim -Force; cp /Users/kim Docs/x`: `copy ~ out\x; dir ~ -Force; cp ~ Docs/x`,
		"ls /c/Users/kim/x /mnt/d/Users/kim src/c/Users/x":                       "ls ~/x ~ src/c/Users/x",
		"cat /home/kim/app/.env.example":                                         "cat .env.example",
		"mysql -u root -pS3cret app; mkdir -p x":                                 "mysql -u root -p[masked] app; mkdir -p x",
		"sshpass -p 'a b' ssh; redis-cli -a pw":                                  "sshpass -p '[masked]' ssh; redis-cli -a [masked]",
		`C:\Users\Ann Lee\.nuget /home/ann and/or`:                               `~\.nuget ~ and/or`,
		"run " + key + " now":                                                    "run [masked] now",
		"AKIA" + "IOSFODNN7EXAMPLE":                                              "[masked]",
		"eyJhbGciOiJIUzI1.eyJzdWIiOiIx.c2ln x":                                   "[masked] x",
		"id aB3xK9mQ2pL7vN4cR8tY1wZ5":                                            "id [masked]",
		"DB_PASSWORD=hunter2 STRIPE_KEY='a b c d' go":                            "DB_PASSWORD=[masked] STRIPE_KEY='[masked]' go",
		"login --password swordfish -v":                                          "login --password [masked] -v",
		`-H "Authorization: Bearer abc123def456"`:                                `-H "Authorization: Bearer [masked]"`,
		`{"accessToken":"abcdefgh"}`:                                             `{"accessToken":"[masked]"}`,
		"postgres://app:s3cret@db/x curl -u kim:pw1 x":                           "postgres://[masked]:[masked]@db/x curl -u kim:[masked] x",
		"-----BEGIN RSA PRIVATE KEY-----\nMIIE":                                  "-----BEGIN RSA PRIVATE KEY[masked]",
		strings.Repeat("x", 90) + " " + key + " tail":                            strings.Repeat("x", 90) + " [masked]…",
	} {
		if got := project.Excerpt(in, 100); got != want {
			t.Errorf("Excerpt(%q) = %q, want %q", in, got, want)
		}
	}
	for _, plain := range []string{
		"git show 4be19c2f0e6b1d7a9c3e5f7a1b2c3d4e5f6a7b8c", "go test -run TestParseHTTP2FrameWithPadding", "unexpected token: identifier",
		"the token has expired", "TOKEN=$TOKEN make", "pip install sk-learn-extra", "https://example.com:8080/a@b", "npm_config_yes", "docker run -u 1000:1000",
	} {
		if got := project.Text(plain); got != plain {
			t.Errorf("Text(%q) = %q", plain, got)
		}
	}
}

func TestTextIsOnePrintableLine(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\x1b", "[", "]", "\x1b[2J", "token=", "://", "@", ":", `"`, "/home/", "-u ", "\xff", "C:"}))
	rapid.Check(t, func(t *rapid.T) {
		got := Project{Root: "/p"}.Excerpt(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""), 40)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || utf8.RuneCountInString(got) > 40 {
			t.Errorf("got %q", got)
		}
	})
}

func TestMarkdown(t *testing.T) {
	for in, want := range map[string]string{
		"run `go test ./a_b 2>&1` *now*": "run `go test ./a_b 2>&1` \\*now\\*",
		"`<script>` ![x](http://a)":      "\\`&lt;script&gt;\\` !\\[x\\](http\\://a)",
		"`a | b`":                        "`a | b`",
		"`get <n> a[0]` <b>":             "`get <n> a[0]` &lt;b&gt;",
		"`` a`b `` `":                    "`` a`b `` \\`",
		"# 1. x":                         "\\# 1. x",
		"1. www.a.b":                     "1\\. www\\.a.b",
	} {
		if got := Markdown(in); got != want {
			t.Errorf("Markdown(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestCode(t *testing.T) {
	for in, want := range map[string]string{"a": "`a`", "a `b` ``c": "``` a `b` ``c ```"} {
		if got := Code(in); got != want {
			t.Errorf("Code(%q) = %q, want %q", in, got, want)
		}
	}
}
