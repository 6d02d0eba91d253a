package redact

import "strings"

// A Project is where a session ran.
type Project struct {
	Root string // paths inside it are shown relative to it
	Home string // masked, besides the homes that are known by their place
}

// Text returns s as one line without secrets or home folders.
func (p Project) Text(s string) string { return maskHomes(Secrets(Line(s)), p.Home) }

// Excerpt is [Project.Text] with relative paths, cut to n characters. It masks
// before it cuts, since the start of a key does not look like one.
func (p Project) Excerpt(s string, n int) string {
	s = HeadWords(s, 4*n+1024)
	if root := strings.TrimRight(p.Root, `/\`); len(root) > 1 {
		for _, root := range [...]string{root, strings.ReplaceAll(root, `\`, "/")} {
			s = withoutRoot(withoutMoveTo(s, root), root)
		}
	}
	return Clip(p.Text(s), n)
}

// withoutMoveTo drops an opening "cd root" from a command line.
func withoutMoveTo(line, root string) string {
	if rest, found := strings.CutPrefix(line, "cd "+root); found {
		for _, separator := range [...]string{" && ", "; ", "\n"} {
			if command, found := strings.CutPrefix(rest, separator); found {
				return command
			}
		}
	}
	return line
}

// withoutRoot makes each path that starts with root relative to it.
func withoutRoot(text, root string) string {
	const delimiters = " \t\n\"'`=:;,()"
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, root)
		if !found {
			return out.String() + text
		}
		out.WriteString(before)
		text = after
		switch {
		case before != "" && !strings.ContainsAny(before[len(before)-1:], delimiters):
			out.WriteString(root)
		case len(after) > 1 && strings.ContainsAny(after[:1], `/\`) && !strings.ContainsAny(after[1:2], delimiters):
			text = after[1:]
		case after == "" || strings.ContainsAny(after[:1], delimiters+`/\`):
			out.WriteString(".")
		default:
			out.WriteString(root)
		}
	}
}
