package instructions

import (
	"context"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/waymark/waymark/retro"
)

const gitPatience = 5 * time.Second

// history returns when each line of a file was committed. Git is asked only once a line
// is wanted, which in most runs none is.
func history(path string, file retro.Instructions) func(int) time.Time {
	committed := sync.OnceValue(func() map[string]time.Time { return blame(path) })
	return func(line int) time.Time {
		lines := strings.Split(file.Text, "\n")
		if line < 1 || line > len(lines) {
			return time.Time{}
		}
		return committed()[strings.TrimSpace(lines[line-1])]
	}
}

// blame returns the date of each line at HEAD by its text. It does not blame the working
// copy, for which git would run the repository's filters.
func blame(path string) map[string]time.Time {
	dir, name := filepath.Split(path)
	isShallow := strings.TrimSpace(git(dir, "rev-parse", "--is-shallow-repository")) == "true"
	dates := map[string]time.Time{}
	var date time.Time
	blamed := git(dir, "blame", "--no-textconv", "--line-porcelain", "-w", "-M", "HEAD", "--", name)
	for line := range strings.Lines(blamed) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case line[0] == '\t':
			dates[strings.TrimSpace(line)] = date
		case key == "author-time":
			seconds, _ := strconv.ParseInt(value, 10, 64)
			date = time.Unix(seconds, 0).UTC()
		case key == "boundary" && isShallow:
			date = time.Time{} // the line is older than the clone shows
		}
	}
	return dates
}

// git returns what a command printed, or "" where there is no git or no repository.
func git(dir string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_NO_LAZY_FETCH=1") // a partial clone would go to the network
	out, err := cmd.Output()
	if err != nil {
		return ""
	}
	return string(out)
}
