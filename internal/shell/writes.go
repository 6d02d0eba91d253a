package shell

import (
	"slices"
	"strings"
)

func (a *analysis) write(path string) {
	if isFile(path) {
		a.Writes = append(a.Writes, inDir(a.dir, path))
	}
}

// distinct removes repeats, keeping the first of each.
func distinct(paths []string) []string {
	if len(paths) < 2 {
		return paths
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		repeat := seen[path]
		seen[path] = true
		return repeat
	})
}

// writeOperands records the files that a changing command names.
func (a *analysis) writeOperands(cmd Command, c class, stdin string) {
	args := cmd.Args[c.operands:]
	if c.traits&patches != 0 {
		for _, patch := range slices.Concat(args, []string{stdin}) {
			for _, path := range PatchPaths(patch) {
				a.write(path)
			}
		}
	}
	if c.traits&(writesAll|writesFirst|writesLast) == 0 {
		return
	}
	if i := slices.Index(args, "--"); c.traits&needsDashes != 0 {
		if i < 0 {
			return
		}
		args = args[i:]
	}
	files, named := operands(args, c)
	switch {
	case named != "":
		files = []string{named}
	case len(files) == 0:
	case c.traits&writesFirst != 0:
		files = files[:1]
	case c.traits&writesLast != 0:
		files = files[len(files)-1:]
	}
	for _, file := range files {
		a.write(file)
	}
}

// operands returns the arguments that are neither flags, their values nor an
// editing script, and the value of any flag that names the file to write.
func operands(args []string, c class) (files []string, named string) {
	script := c.traits&skipsScript != 0
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" && !script {
			return append(files, args[i+1:]...), named
		}
		if !isFlag(arg) {
			if arg != "" && !script {
				files = append(files, arg)
			}
			script = script && arg == ""
			continue
		}
		e, ok := c.flags.find(arg)
		if !ok {
			e, _ = c.flags.find(strings.ToLower(arg))
		}
		if e.traits&takesValue != 0 && i+1 < len(args) {
			i++
			script = script && e.traits&skipsScript == 0
			if e.traits&writesFirst != 0 {
				named = args[i]
			}
		}
	}
	return files, named
}
