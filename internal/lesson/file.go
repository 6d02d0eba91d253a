package lesson

import (
	"path"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// This file says whether the read that ended an episode served for the one that failed.

func (t *trouble) isAboutPath() bool { return t.kind == MissingPath || t.kind == RefusedRead }

func (c *Collector) pathCure(t *trouble, a *waymark.Attempt) []change {
	for _, read := range a.Reads {
		file := attempt.Relative(c.project.Root, read.Path)
		switch {
		case t.kind == RefusedRead && file == t.command:
			return []change{{inParts, ""}}
		case t.kind == MissingPath && file != read.Path && isMeantBy(file, t.command):
			return []change{{instead, c.project.Text(file)}}
		}
	}
	return nil
}

var (
	// One file may be written with any ending of a group, or with none.
	endingGroups = []func(string) bool{
		oneOf(`\.(ya?ml|json[c5]?|toml|ini|cfg|[cm]?[jt]sx?)`),
		oneOf(`\.(mdx?|rst|txt|adoc)`),
	}
	// Any folder may have a file of such a name, so one elsewhere is another file.
	isCommonName = oneOf(`(?i)(index|main|mod|lib|__init__|readme|agents|claude|package|tsconfig|cargo|go|pyproject)\.\w+`)
	isDependency = containing(`(^|/)(node_modules|vendor|\.?venv|dist|build|target)/`)
)

// isMeantBy reports whether a file differs from a missing one in just one way: by its
// spelling, or by lying deeper or less deep on the same path.
func isMeantBy(file, missing string) bool {
	if file == missing {
		return false // it has been made since
	}
	for _, isInGroup := range endingGroups {
		stem := func(p string) string {
			if ending := path.Ext(p); isInGroup(ending) {
				return strings.TrimSuffix(p, ending)
			}
			return p
		}
		if strings.EqualFold(stem(file), stem(missing)) {
			return true
		}
	}
	name := path.Base(file)
	if name != path.Base(missing) || isCommonName(name) || isDependency(file) {
		return false
	}
	a, b := strings.Split(file, "/"), strings.Split(missing, "/")
	return shared(a, b) == len(a) || shared(b, a) == len(b)
}
