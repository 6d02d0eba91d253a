package codex

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

// The tools whose calls inside a script are calls of their own.
const (
	execTool  = "exec_command"
	patchTool = "apply_patch"
	stdinTool = "write_stdin"
)

// A script is an open call of the tool that runs JavaScript.
type script struct {
	id        string
	step      int
	notBefore time.Time // a command that started earlier is another call's
	sites     []site
	showsExit bool // the source names the exit code, so it may print it
	refused   bool // an item accounts for the refusal that ends the script
}

func newScript(call waymark.ToolCall, notBefore time.Time) *script {
	return &script{
		id: call.ID, step: call.Step, notBefore: notBefore,
		sites: findSites(call.Args), showsExit: strings.Contains(call.Args, "exit_code"),
	}
}

// endsJob reports whether an item is that of a command which outlived its
// script. The command line decides only if the item has no start time.
func (r *reader) endsJob(process, command string, dated bool) bool {
	for i, j := range r.jobs {
		sameProcess := j.process == process && process != ""
		untold := j.process == "" && !dated
		if j.command == digest.Of(command) && (sameProcess || untold) {
			r.jobs[i].command = 0 // the handle stays, for the poll that follows
			return true
		}
	}
	return false
}

// claim returns the open script that made a call, or nil if an earlier script
// did. For a patch it also returns the text, if the source shows it.
func (r *reader) claim(tool, command string, started time.Time) (owner *script, patch string) {
	const elsewhere, unseen, computed, repeated, fresh = 0, 1, 2, 3, 4
	var claimed *site
	best := elsewhere
	yielded := slices.ContainsFunc(r.jobs, func(j job) bool { return j.cell != "" })
	for _, call := range r.open {
		s := call.script
		if s == nil || !started.IsZero() && started.Before(s.notBefore) {
			continue
		}
		// A script can reach a tool in ways that its source does not show, but
		// one that yielded and runs on is the likelier owner.
		if best < unseen && !yielded {
			owner, best = s, unseen
		}
		for i := range s.sites {
			at, fit := &s.sites[i], fresh
			switch {
			case tool == patchTool && at.patchesByShell() && !at.logged:
				fit = computed
			case at.tool != tool || at.literal && tool == execTool && at.text != command:
				continue
			case !at.literal:
				fit = computed
			case at.logged:
				fit = repeated
			}
			if fit > best {
				owner, claimed, best = s, at, fit
			}
		}
	}
	if claimed != nil {
		claimed.logged = true
		if best == fresh {
			patch = claimed.text
		}
	}
	return owner, patch
}

func (r *reader) emitInner(s *script, call waymark.ToolCall, result waymark.ToolResult) {
	call.Place, call.ID, call.Script = result.Place, result.ID, s.id
	call.Step = s.step
	r.emit(call)
	r.emit(result)
}

// recoverCalls emits the calls of a script that have no item, as far as its
// source and its output show them.
func (r *reader) recoverCalls(s *script, out output) {
	if slices.ContainsFunc(s.sites, func(at site) bool { return at.tool == execTool && !at.literal }) {
		r.warnOfExitCodes()
	}
	neverRan := strings.HasPrefix(out.thrown, "SyntaxError") && len(out.printed) == 0
	if neverRan || !slices.ContainsFunc(s.sites, site.unlogged) {
		return
	}
	sites, results := r.matchPrinted(s, out)
	culprit := -1
	if !s.refused {
		culprit = findCulprit(sites, results, out.thrown)
	}
	for i, at := range sites {
		result, shown := results[i], results[i].Outcome != ""
		afterCulprit := culprit >= 0 && i > culprit
		switch {
		case !at.unlogged():
			continue
		case i == culprit:
			result.Text = out.thrown
			readError(&result.ToolResult, out.thrown)
		case shown:
			r.noteSandbox(&result.ToolResult)
		case out.thrown != "" && (r.itemized || afterCulprit), at.conditional && r.itemized:
			continue // nothing says that it ran
		case out.Outcome == waymark.Interrupted:
			result.Outcome, result.ByUser = out.Outcome, out.ByUser
		case at.tool == patchTool && out.Outcome == waymark.Success && !at.conditional:
			result.Outcome = waymark.Success // a patch that fails throws
		default:
			result.Outcome = waymark.Unknown
			if len(sites) == 1 {
				result.Text = out.Text
			}
			if at.tool == execTool && out.cell == "" {
				r.warnOfExitCodes()
			}
		}
		result.Place, result.ID = r.place(), s.id+"."+strconv.Itoa(i+1)
		r.emitRecovered(s, at, result)
	}
}

func (r *reader) warnOfExitCodes() {
	if !r.itemized && !r.warned && !r.copied.active {
		r.warned = true
		r.out.Issue(r.line, "exit codes are not logged for commands inside scripts, so failures may be missed")
	}
}

func (r *reader) emitRecovered(s *script, at site, result output) {
	call := waymark.ToolCall{Tool: at.tool, Args: at.text}
	switch at.tool {
	case execTool:
		call = r.commandCall(at.text, at.dir)
		if result.Outcome == waymark.Unknown || result.Outcome == waymark.Interrupted && result.ExitCode == nil {
			r.addJob(job{call: result.ID, process: result.process, command: digest.Of(at.text)})
		}
	case stdinTool:
		r.classify(&call)
		result.excuseJob()
	}
	r.emitInner(s, call, result.ToolResult)
}

// findCulprit returns the index of the call that Codex answered with the error
// that ended the script, or -1 if that cannot be told.
func findCulprit(sites []site, results []output, thrown string) int {
	if !readError(new(waymark.ToolResult), thrown) {
		return -1
	}
	var suspects []int
	for i, at := range sites {
		named := !anyof.Starts(thrown, execTool, patchTool, stdinTool) || strings.HasPrefix(thrown, at.tool) ||
			strings.HasPrefix(thrown, patchTool) && at.patchesByShell()
		if named && !at.logged && results[i].Outcome == "" {
			suspects = append(suspects, i)
		}
	}
	if len(suspects) == 0 {
		return -1
	}
	for _, i := range suspects {
		if sites[i].literal && sites[i].isQuotedBy(thrown) {
			return i
		}
	}
	return suspects[0]
}

// matchPrinted pairs the calls of a script with the results that it printed,
// where their number leaves no doubt. Other results have no Outcome.
func (r *reader) matchPrinted(s *script, out output) ([]site, []output) {
	var printed []output
	for _, text := range out.printed {
		printed = append(printed, r.printedResults(text, s.showsExit)...)
	}
	sites := s.sites
	if len(sites) == 1 && sites[0].tool != patchTool {
		if len(printed) > 1 { // a loop
			sites = slices.Repeat(sites, len(printed))
		} else if result, ok := printedExit(out.Text); ok && len(printed) == 0 && s.showsExit {
			printed = append(printed, result)
		}
	}
	var commands []int
	for i, at := range sites {
		if at.tool == execTool || at.tool == stdinTool {
			commands = append(commands, i)
		}
	}
	results := make([]output, len(sites))
	if len(printed) == len(commands) || len(printed) < len(commands) && out.thrown != "" {
		for i, result := range printed {
			results[commands[i]] = result
		}
	}
	return sites, results
}

// printedResults reads the result of a command, or a list of them, printed as JSON.
func (r *reader) printedResults(text string, showsExit bool) (results []output) {
	if strings.HasPrefix(text, "Warning: truncated output") {
		_, text, _ = strings.Cut(text, "\n\n")
	}
	if !anyof.Starts(text, "{", "[") {
		return nil
	}
	root, _ := r.inner.Parse([]byte(text))
	for _, v := range append(slices.Collect(root.Items()), root) {
		if !showsExit && !v.Get("wall_time_seconds").Exists() {
			continue // some command's own JSON
		}
		result := output{ToolResult: waymark.ToolResult{Text: v.Get("output").Text(), Outcome: waymark.Unknown}}
		if code := v.Get("exit_code"); code.Kind() == rawjson.Number {
			setExit(&result.ToolResult, code.Int())
		} else {
			result.process = handle(v.Get("session_id"))
			if result.process == "" {
				continue
			}
		}
		results = append(results, result)
	}
	return results
}

// printedExit reads a first or last line such as "exit=1" or "exit code: 1".
func printedExit(text string) (result output, ok bool) {
	text = strings.TrimRight(text, "\n")
	first, rest, _ := strings.Cut(text, "\n")
	last := strings.LastIndexByte(text, '\n') + 1
	for _, split := range [...][2]string{{text[last:], text[:max(last-1, 0)]}, {first, rest}} {
		i := strings.LastIndexAny(split[0], "=: ")
		code, err := strconv.Atoi(split[0][i+1:])
		if err != nil {
			continue
		}
		switch strings.ToLower(strings.TrimRight(split[0][:i+1], "=: ")) {
		case "exit", "exit_code", "exit code", "exitcode":
			result.Text = split[1]
			setExit(&result.ToolResult, code)
			result.FromText = code != 0
			return result, true
		}
	}
	return result, false
}
