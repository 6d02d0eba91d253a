//go:build hosts

package e2e

import (
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

const checkout = "../../.."

// The versions of the two releases.
const (
	firstVersion  = "1.0.0-test"
	secondVersion = "2.0.0-test"
)

// releaseSteps are those of CONTRIBUTING.md, twice, with nothing published.
const releaseSteps = `
git init -q --bare -b main "$OUT/plugins.git"
for n in 1 2; do
  { cat "$OUT/config.yaml"; echo "dist: $OUT/$n"; } > "$OUT/$n.yaml"
  VERSION=$n.0.0-test "$GORELEASER" release --snapshot --config "$OUT/$n.yaml"
  cp examples/waymark/install/install.* "$OUT/$n"
  git clone -q --no-checkout "$OUT/plugins.git" "$OUT/$n/plugins"
  go run ./internal/release "$OUT/$n" "$OUT/$n/plugins"
  git -C "$OUT/$n/plugins" add -A
  git -C "$OUT/$n/plugins" -c user.name=test -c user.email=test@example.com commit -q -m "Release $n"
  git -C "$OUT/$n/plugins" push -q origin HEAD:main HEAD:refs/releases/$n
done
`

// buildReleases makes two releases for this platform alone, and returns their folder.
var buildReleases = sync.OnceValues(func() (string, error) {
	out := filepath.Join(builtDir, "releases")
	config, err := os.ReadFile(filepath.Join(checkout, ".goreleaser.yaml"))
	if err != nil {
		return "", err
	}
	for key, value := range map[string]string{
		"goos": "[" + runtime.GOOS + "]", "goarch": "[" + runtime.GOARCH + "]", "version_template": `"{{ .Env.VERSION }}"`,
	} {
		config = regexp.MustCompile(`(?m)^( +`+key+`): .*`).ReplaceAll(config, []byte("$1: "+value))
	}
	if err := os.Mkdir(out, 0o700); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(out, "config.yaml"), config, 0o600); err != nil {
		return "", err
	}
	steps := exec.Command("sh", "-ec", releaseSteps)
	steps.Dir = checkout
	steps.Env = append(os.Environ(), "OUT="+out, "GORELEASER="+filepath.Join(hostsDir, "goreleaser/bin/goreleaser"))
	if printed, err := steps.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, printed)
	}
	return out, nil
})

// A site stands in for GitHub. It serves the plugins' repository and the latest release's files.
type site struct {
	*world
	url, root, releases string
}

// openSite publishes the first release, to a user who has no Go.
func openSite(w *world) *site {
	releases, err := buildReleases()
	if err != nil {
		w.Fatal(err)
	}
	git, err := exec.LookPath("git")
	if err != nil {
		w.Fatal(err)
	}
	s := &site{world: w, root: w.TempDir(), releases: releases}
	mux := http.NewServeMux()
	mux.Handle("/download/", http.FileServer(http.Dir(s.root)))
	mux.Handle("/plugins.git/", &cgi.Handler{
		Path: git, Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + s.root, "GIT_HTTP_EXPORT_ALL=1"},
	})
	server := httptest.NewServer(mux)
	w.Cleanup(server.Close)
	s.url = server.URL
	w.run(git, "clone", "-q", "--mirror", filepath.Join(releases, "plugins.git"), filepath.Join(s.root, "plugins.git"))
	s.publish("1")

	w.env = append(w.env, "PATH="+pathWithoutGo(w), "WAYMARK_RELEASE="+s.url+"/download")
	w.env = append(w.env, claudeQuiet...)
	w.run("sh", "-c", "! command -v go")
	return s
}

// pathWithoutGo has the hosts, and a link to each program of the system but Go.
func pathWithoutGo(w *world) string {
	system := w.TempDir()
	w.run("sh", "-c", `ln -s /usr/bin/* "$0" && ln -sf /bin/sh "$0" && rm -f "$0/go"`, system)
	return strings.Join([]string{
		filepath.Dir(claudeProgram()), filepath.Dir(codexProgram()), filepath.Dir(dshProgram()),
		filepath.Join(hostsDir, "node", "bin"), system,
	}, ":")
}

func (s *site) publish(release string) {
	s.run("git", "-C", filepath.Join(s.root, "plugins.git"), "update-ref", "refs/heads/main", "refs/releases/"+release)
	s.run("ln", "-sfn", filepath.Join(s.releases, release), filepath.Join(s.root, "download"))
}

// program installs that of the latest release, and returns its path.
func (s *site) program() string {
	s.Helper()
	s.follow(installPage("The program alone", "sh")[0])
	return filepath.Join(s.home, ".local/bin/waymark")
}

// expectExamined checks that doctor understands the plugin as the host has installed it.
func (s *site) expectExamined(version string) {
	s.Helper()
	report, _ := s.command(s.program(), "doctor").CombinedOutput() // the other hosts have no Waymark
	if !strings.Contains(string(report), version) {
		s.Errorf("doctor does not find version %s: %s", version, report)
	}
}

// follow runs a block of the docs as it is written, but for the addresses.
func (s *site) follow(block string) string {
	s.Helper()
	local := strings.NewReplacer(
		"github:waymark/waymark-plugins", "git+"+s.url+"/plugins.git",
		"waymark/waymark-plugins", s.url+"/plugins.git",
		"https://github.com/waymark/waymark/releases/latest", s.url,
	).Replace(block)
	if strings.Contains(local, "github") {
		s.Fatalf("this would leave the machine: %s", local)
	}
	return s.run("sh", "-ec", local)
}

func installPage(heading, language string) []string {
	return documented("install.md", heading, language)
}

// documented returns the code blocks of one language under a heading of the docs.
func documented(page, heading, language string) (blocks []string) {
	text, err := os.ReadFile(filepath.Join(checkout, "docs", page))
	if err != nil {
		panic(err)
	}
	_, section, _ := strings.Cut(string(text), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)\n```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}
