package retrocmd

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/instructions"
	"github.com/waymark/waymark/retro"
)

// loadInstructions starts to read the instruction files, and returns what waits for them.
func loadInstructions(env cli.Env, roots []string) (wait func() []retro.Instructions) {
	var files []retro.Instructions
	var problems []error
	done := make(chan struct{})
	go func() {
		defer close(done)
		root := ""
		if len(roots) > 0 {
			root = roots[0]
		}
		files, problems = instructions.Load(env, root)
	}()
	return func() []retro.Instructions {
		<-done
		for _, problem := range problems {
			env.Warn(name, problem)
		}
		return files
	}
}

// writePatch prints the patch, and on standard error what is not in it.
func (o *options) writePatch(env cli.Env, report *retro.ProjectReport, files []retro.Instructions) error {
	patch, left, err := report.Patch(files...)
	if err != nil {
		return err
	}
	if left != nil {
		fmt.Fprintln(env.Stderr, o.language.Text("These are about your own setup, so add them to your own instruction file:"))
	}
	for _, line := range left {
		fmt.Fprintln(env.Stderr, "- "+line)
	}
	if patch == "" {
		fmt.Fprintln(env.Stderr, o.language.Text("There is nothing to change in the project's files."))
	}
	_, err = io.WriteString(env.Stdout, patch)
	return err
}

// parseSince returns the start of a local date, a time, or the time that lies a duration
// back. It returns zero for "".
func parseSince(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if since, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return since, nil
		}
	}
	span, err := parseSpan(text)
	if err != nil || span <= 0 {
		return time.Time{}, fmt.Errorf("--since must be a date such as 2027-01-31, or a duration such as 36h, 7d or 4w, not %.40q", text)
	}
	return time.Now().Add(-span), nil
}

// parseSpan is [time.ParseDuration] with days and weeks.
func parseSpan(text string) (time.Duration, error) {
	const mostHours = 2e6 // a Duration holds little more
	hours, ok := map[byte]float64{'d': 24, 'w': 7 * 24}[text[len(text)-1]]
	if !ok {
		return time.ParseDuration(text)
	}
	n, err := strconv.ParseFloat(text[:len(text)-1], 64)
	if err != nil || !(n > 0) {
		return 0, errors.New("not a positive number")
	}
	return time.Duration(min(n*hours, mostHours) * float64(time.Hour)), nil
}
