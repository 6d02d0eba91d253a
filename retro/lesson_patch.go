package retro

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// patchContext is how many unchanged lines stand round a change.
const patchContext = 3

const patchNeeds = "it must be a plain file in the checkout, in UTF-8 (not UTF-16), with LF or CRLF line ends (not CR)"

// Patch returns a patch for git apply, to be run in the project's top folder. It adds the
// new lines to the team's file, and corrects the lines that cause trouble. One person's
// lines go to that person's file in the checkout; with no such file they are returned as
// left. The files must be those of the report. The patch is "" if there is nothing to
// change, and it quotes the files unmasked, as it must.
func (r *ProjectReport) Patch(files ...Instructions) (patch string, left []string, err error) {
	if r == nil {
		return "", nil, errors.New("the report is nil")
	}
	var edits []*fileEdit
	for _, file := range files {
		edits = append(edits, newFileEdit(file))
	}
	team := r.teamFile(edits)
	if team.isNew {
		edits = append(edits, team)
	}
	own := editNamed(edits, "CLAUDE.local.md")
	for _, n := range r.Lessons {
		isTold := true // by the corrected lines alone
		for _, cause := range n.Causes {
			if !correct(edits, cause) || !cause.givesAdvice {
				isTold = false
			}
		}
		needsLine := n.Standing == New || n.Standing == Caused && !isTold
		switch {
		case !n.Proposed || !needsLine:
		case !n.Personal && team.ReadOnly:
			return "", nil, fmt.Errorf("no patch can change %s: %s", team.Name, patchNeeds)
		case !n.Personal:
			team.add(n.Text)
		case own != nil && !own.ReadOnly:
			own.add(n.Text)
		default:
			left = append(left, n.Text)
		}
	}
	var out strings.Builder
	for _, edit := range edits {
		edit.write(&out)
	}
	return out.String(), left, nil
}

// teamFile returns the file that the host of most sessions reads.
func (r *ProjectReport) teamFile(edits []*fileEdit) *fileEdit {
	agents := editNamed(edits, "AGENTS.md")
	claude := cmp.Or(editNamed(edits, "CLAUDE.md"), editNamed(edits, ".claude/CLAUDE.md"))
	isMostOn := func(host string) bool { return r.Hosts[host]*2 > r.Sessions }
	for _, edit := range []*fileEdit{agents, claude} {
		if edit != nil && !isMostOn(edit.IgnoredBy) {
			return edit
		}
	}
	switch {
	case agents != nil: // a new CLAUDE.md would hide it from the teammates who now load it
		return agents
	case isMostOn("claude-code"):
		return &fileEdit{Instructions: Instructions{Name: "CLAUDE.md"}, isNew: true}
	}
	return &fileEdit{Instructions: Instructions{Name: "AGENTS.md"}, isNew: true}
}

// correct changes a line that causes a lesson, and reports whether it could.
func correct(edits []*fileEdit, cause InstructionLine) bool {
	edit, i := editNamed(edits, cause.File), cause.Line-1
	if cause.Corrected == "" || edit == nil || edit.ReadOnly || i < 0 || i >= len(edit.old) {
		return false
	}
	old := edit.old[i]
	edit.changed[i] = cause.Corrected + old[len(strings.TrimRight(old, "\r\n")):]
	if i == 0 && strings.HasPrefix(old, byteOrderMark) {
		edit.changed[i] = byteOrderMark + edit.changed[i]
	}
	return true
}

// A fileEdit is the changes to one file. Its lines keep their ends.
type fileEdit struct {
	Instructions
	isNew   bool
	old     []string
	changed map[int]string // by index in old
	added   []string       // the items to append
}

func newFileEdit(file Instructions) *fileEdit {
	return &fileEdit{Instructions: file, old: slices.Collect(strings.Lines(file.Text)), changed: map[int]string{}}
}

func editNamed(edits []*fileEdit, name string) *fileEdit {
	if i := slices.IndexFunc(edits, func(e *fileEdit) bool { return e.Name == name }); i >= 0 {
		return edits[i]
	}
	return nil
}

// add leaves out a line that is there already, in a file that the host did not load.
func (e *fileEdit) add(line string) {
	if !strings.Contains(e.Text, line) {
		e.added = append(e.added, line)
	}
}

// appended returns the lines to append, and gives the file's last line its end if it lacks one.
func (e *fileEdit) appended() (lines []string) {
	end := "\n"
	if strings.Count(e.Text, "\r\n")*2 > strings.Count(e.Text, "\n") {
		end = "\r\n"
	}
	bullet := "- "
	if strings.Count("\n"+e.Text, "\n* ") > strings.Count("\n"+e.Text, "\n- ") {
		bullet = "* "
	}
	if last := len(e.old) - 1; last >= 0 && e.added != nil {
		if !strings.HasSuffix(e.old[last], "\n") {
			e.changed[last] = cmp.Or(e.changed[last], e.old[last]) + end
		}
		if strings.TrimSpace(e.old[last]) != "" && !strings.HasPrefix(e.old[last], bullet) {
			lines = append(lines, end)
		}
	}
	for _, item := range e.added {
		lines = append(lines, bullet+item+end)
	}
	return lines
}

// write writes the edit as a unified diff.
func (e *fileEdit) write(out *strings.Builder) {
	appended := e.appended()
	if appended == nil && len(e.changed) == 0 {
		return
	}
	from, to := quotedPath("a/"+e.Name), quotedPath("b/"+e.Name)
	fmt.Fprintf(out, "diff --git %s %s\n", from, to)
	if e.isNew {
		out.WriteString("new file mode 100644\n")
		from = "/dev/null"
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n", from, to)
	if len(e.old) == 0 {
		e.writeHunk(out, 0, 0, appended)
	}
	isShown := func(i int) bool {
		for k := i - patchContext; k <= i+patchContext; k++ {
			if e.changed[k] != "" || k == len(e.old) && appended != nil {
				return true
			}
		}
		return false
	}
	for start := 0; start < len(e.old); start++ {
		end := start
		for end < len(e.old) && isShown(end) {
			end++
		}
		if end == len(e.old) {
			e.writeHunk(out, start, end, appended)
		} else if end > start {
			e.writeHunk(out, start, end, nil)
		}
		start = end
	}
}

func (e *fileEdit) writeHunk(out *strings.Builder, start, end int, appended []string) {
	put := func(mark, line string) {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	fmt.Fprintf(out, "@@ -%d,%d +%d,%d @@\n", min(start+1, end), end-start, start+1, end-start+len(appended))
	for i := start; i < end; i++ {
		if e.changed[i] == "" {
			put(" ", e.old[i])
			continue
		}
		put("-", e.old[i])
		put("+", e.changed[i])
	}
	for _, line := range appended {
		put("+", line)
	}
}

func quotedPath(path string) string {
	if quoted := strconv.Quote(path); quoted != `"`+path+`"` || strings.Contains(path, " ") {
		return quoted
	}
	return path
}
