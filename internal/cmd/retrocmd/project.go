package retrocmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/retro"
)

// manyLogs is where what is kept of each session starts to dominate the memory.
const manyLogs = 2000

func (o *options) project(env cli.Env, cfg config.Config) error {
	since, err := parseSince(o.since)
	if err != nil {
		return cli.Usage(err)
	}
	project, err := retro.NewProject(cfg.Config)
	if err != nil {
		return err
	}
	if env.Cwd != "" {
		project.Roots = sessions.Roots(env.Cwd, env.Home)
	}
	skip := func(path string, err error) { project.Skip(shown(env, path), err) }
	var paths []string
	switch names := o.Args()[1:]; {
	case len(names) > 0:
		paths, err = sessions.Named(env, names, skip)
	case env.Cwd == "":
		err = errors.New("there is no working directory: name the logs")
	default:
		finder := sessions.Finder{Env: env, Skipped: func(err error) { env.Warn(name, err) }}
		paths, err = finder.Under(project.Roots, skip)
	}
	if err != nil {
		return err
	}
	if len(paths) > manyLogs {
		cli.FavorSpeed()
	}
	loaded := loadInstructions(env, project.Roots)
	readAll(env, project, cfg, paths, since)
	files := loaded()
	report := project.Report(files...)
	switch {
	case report.Sessions == 0 && len(report.Issues) > 0:
		return fmt.Errorf("no session could be read, such as %s: %w", report.Issues[0].Source, report.Issues[0].Issue)
	case len(paths) == 0 && o.NArg() == 1:
		return fmt.Errorf("no session ran in %s: name the logs or their folder", project.Roots[0])
	case len(paths) == 0:
		return errors.New("there is no log in the folders")
	case !o.rules && !o.diff:
		return o.write(env, report)
	}
	if report.Sessions == 0 {
		env.Warn(name, errors.New("no session began in that time"))
	}
	for _, issue := range report.Issues {
		env.Warn(name, fmt.Errorf("%s: %w", issue.Source, issue.Issue))
	}
	if o.diff {
		return o.writePatch(env, report, files)
	}
	return report.WriteRules(env.Stdout)
}

// shown names a log as the user would.
func shown(env cli.Env, path string) string {
	return filepath.Clean(strings.TrimPrefix(path, env.Cwd+string(filepath.Separator)))
}

// readAll adds the logs to the project on all cores, the largest first so that the
// cores finish together.
func readAll(env cli.Env, project *retro.Project, cfg config.Config, paths []string, since time.Time) {
	sizes, total := map[string]int64{}, int64(0)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			sizes[path], total = info.Size(), total+info.Size()
		}
	}
	share := total / int64(runtime.GOMAXPROCS(0)) // a larger log would leave cores idle
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	var next atomic.Int64
	var merging sync.Mutex
	var workers sync.WaitGroup
	defer showProgress(env.Stderr, cfg.Language, &next, len(paths))()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			part, _ := retro.NewProject(cfg.Config) // the whole was made from the same settings
			part.Roots = project.Roots
			for i := next.Add(1); i <= int64(len(paths)); i = next.Add(1) {
				if err := read(part, paths[i-1], shown(env, paths[i-1]), since, sizes[paths[i-1]] > share); err != nil && !errors.Is(err, host.ErrArchived) {
					part.Skip(shown(env, paths[i-1]), errors.New(strings.TrimPrefix(err.Error(), paths[i-1]+": ")))
				}
			}
			merging.Lock()
			defer merging.Unlock()
			project.Merge(part)
		})
	}
	workers.Wait()
}

func read(project *retro.Project, path, source string, since time.Time, large bool) error {
	log, err := host.Open(path, sessions.Formats()...)
	if err != nil {
		return err
	}
	defer log.Close()
	if began := log.Header.Created; !began.IsZero() && began.Before(since) {
		return nil
	}
	if large {
		return project.Add(source, log.Header, log.EventsAhead())
	}
	return project.Add(source, log.Header, log.Events())
}

// showProgress keeps a count on the last line of a terminal until it is stopped.
func showProgress(stderr io.Writer, l retro.Language, started *atomic.Int64, total int) (stop func()) {
	if !cli.IsTerminal(stderr) {
		return func() {}
	}
	done, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		for width := 0; ; {
			select {
			case <-done:
				fmt.Fprintf(stderr, "\r%*s\r", width, "")
				return
			case <-time.After(100 * time.Millisecond):
				width, _ = fmt.Fprint(stderr, l.Sprintf("\rReading %d of %d logs", min(started.Load(), int64(total)), total))
			}
		}
	}()
	return func() {
		close(done)
		<-cleared
	}
}
