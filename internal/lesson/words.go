package lesson

import (
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/inert"
)

// words returns the words of the cure that changed in the given way.
func (n *Lesson) words(how how) (words []string) {
	for _, c := range n.cure {
		if c.how == how {
			words = append(words, c.word)
		}
	}
	return words
}

func code(words ...string) string { return inert.Code(strings.Join(words, " ")) }

// Cure says what worked, in the imperative and without a full stop, or "".
func (n *Lesson) Cure(l i18n.Language) string {
	switch {
	case n.cure == nil:
		return ""
	case n.Kind == RefusedRead:
		return l.Pick("Search it, or read it in ranges", "先搜索，或分段读取")
	case n.Kind == MissingPath:
		return l.Sprintf("Use %s", "请用 %s", code(n.cure[0].word))
	}
	verb, first := code(n.example.failed.verb()), n.cure[0]
	switch first.how {
	case instead:
		return l.Sprintf("Use %s instead of %s", "用 %s，不要用 %s", code(first.word), code(n.replaced()))
	case after:
		return l.Sprintf("Run %s before %s", "先运行 %s，再运行 %s", code(first.word), verb)
	case retried:
		return l.Sprintf("Run the same %s again", "原样重新运行 %s", verb)
	default:
	}
	var parts []string
	switch gone, come := n.words(dropped), n.words(added); {
	case gone != nil && come != nil:
		parts = append(parts, l.Sprintf("with %s instead of %s", "用 %s 代替 %s", code(come...), code(gone...)))
	case gone != nil:
		parts = append(parts, l.Sprintf("without %s", "不要带 %s", code(gone...)))
	case come != nil:
		parts = append(parts, l.Sprintf("with %s", "加上 %s", code(come...)))
	}
	if options := n.words(option); options != nil {
		parts = append(parts, l.Sprintf("with the tool's option %s", "给工具加上选项 %s", code(options...)))
	}
	if dir := n.words(inDir); dir != nil && dir[0] == "" {
		parts = append(parts, l.Pick("from the project's root", "在项目根目录下执行"))
	} else if dir != nil {
		parts = append(parts, l.Sprintf("in %s", "在 %s 下执行", code(dir[0])))
	}
	return l.Sprintf("Run %s %s", "运行 %s 时%s", n.verbs(l), l.Join(parts))
}

// replaced returns the program, or the task, that another one served for.
func (n *Lesson) replaced() string {
	if strings.Contains(n.cure[0].word, " ") {
		return n.example.failed.verb()
	}
	return n.example.failed.name()
}

// verbs names the commands that failed, up to three of those that did so twice.
func (n *Lesson) verbs(l i18n.Language) string {
	failed := n.example.failed
	for _, word := range failed.words[failed.program+1:] {
		if place := strings.Trim(word, "./"); strings.Contains(place, "/") && strings.Contains(n.Error, place) {
			return code(failed.verb(), word) // the trouble is with that one place
		}
	}
	names, counts := []string{code(failed.verb())}, map[string]int{}
	for _, s := range n.seen {
		verb := code(s.failed.verb())
		if counts[verb]++; counts[verb] == 2 && len(names) < 3 && !slices.Contains(names, verb) && s.failed.name() == n.example.failed.name() {
			names = append(names, verb)
		}
	}
	return strings.Join(names, l.Pick(" and ", " 和 "))
}

// Text returns the line for AGENTS.md.
func (n *Lesson) Text(l i18n.Language) string {
	text := n.advice(l)
	if !n.Personal {
		return text
	}
	if text = lower(text); n.host != "" && n.isSandboxed() {
		return l.Sprintf("In the %s sandbox: %s", "在 %s 的沙箱中：%s", n.host, text)
	}
	return l.Pick("On this machine: ", "在这台机器上：") + text
}

// rejectsFlag reports whether the error is about one of the command's flags.
func (n *Lesson) rejectsFlag() bool {
	return n.class&telling != 0 && slices.ContainsFunc(n.example.failed.words, func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return len(flag) > 1 && flag[0] == '-' && (mentions(n.Error, flag) || strings.HasSuffix(n.Error, "-- "+flag[1:]))
	})
}

func (n *Lesson) isSandboxed() bool {
	return strings.Contains(n.Error, "peration not permitted") || strings.Contains(n.Error, "ead-only file") || strings.Contains(strings.Join(n.words(option), ""), "sandbox")
}

func (n *Lesson) advice(l i18n.Language) string {
	cure, problem := n.Cure(l), code(n.Error)
	switch n.Kind {
	case MissingPath:
		return n.pathAdvice(l, cure)
	case RefusedRead:
		return l.Sprintf("%s is too large to read whole: search it, or read it in ranges.", "%s 太大，无法整个读取：先搜索，或分段读取。", code(n.Command))
	case StrayFiles:
		return l.Sprintf("%s also picks up tests under %s; failures there come from leftover files, not from your change.",
			"%s 也会收集 %s 下的测试；那里的失败来自残留文件，与你的改动无关。", code(n.example.failed.verb()), problem)
	case Timeout:
		return l.Sprintf("%s can outlast the timeout: allow it longer, narrow it, or run it in the background.", "%s 可能超时：放宽时限、缩小范围，或放到后台运行。", code(n.example.failed.verb()))
	case Request:
		if n.Command == "" {
			return capital(strings.TrimRight(n.Error, ".。")) + l.Pick(".", "。")
		}
		return l.Sprintf("When asked to commit, also %s.", "被要求提交时，同时 %s。", n.Error)
	case Hook:
		if n.details != nil {
			problem += l.Sprintf(", most often for %s", "，最常见的是 %s", code(strings.Join(n.details[:min(len(n.details), 3)], ", ")))
		}
		if cure == "" || n.cure[0].how == retried {
			return l.Sprintf("A hook or rule stops %s with %s. Satisfy it first; do not go round it.", "钩子或规则会拦下 %s：%s。先满足它的要求，不要绕过。", code(n.example.failed.verb()), problem)
		}
	default:
	}
	// These errors say by themselves what to do.
	failed := n.example.failed
	switch flag, glob := strings.CutPrefix(n.example.error, "no matches found: "); {
	case glob:
		return l.Sprintf("The shell expands patterns in arguments and stops if nothing matches (%s): quote them, as in %s.",
			"shell 会展开参数里的通配符，没有匹配就报错（%s）：请加引号，如 %s。", code("no matches found"), code(quoted(flag)))
	case cure != "" && n.cure[0].how == retried:
		return l.Sprintf("%s sometimes fails with %s and later works unchanged: tell the user if one retry does not help.",
			"%s 有时报错 %s，之后原样运行又能成功：重试一次仍不行就告诉用户。", code(failed.verb()), problem)
	case cure != "":
		return l.Sprintf("%s; otherwise it fails with %s.", "%s，否则会报错 %s。", cure, problem)
	case strings.Contains(n.Error, "command not found") || strings.Contains(n.Error, "not recognized as"):
		return l.Sprintf("%s is not installed; do not call it.", "没有安装 %s，不要调用它。", code(failed.words[min(failed.program, len(failed.words)-1)]))
	case n.rejectsFlag():
		return l.Sprintf("%s does not work (%s); do not use that option.", "%s 不可用（%s），不要使用该选项。", code(failed.withFlags()), problem)
	case n.isSandboxed():
		return l.Sprintf("%s can fail with %s. That is the environment and not a bug; ask the user how to run it.", "%s 可能报错 %s。这是环境限制，不是代码问题；请询问用户如何运行。", n.verbs(l), problem)
	case strings.Contains(strings.ToLower(n.Error), "format") && n.class&setup != 0:
		return l.Sprintf("%s fails on formatting alone (%s): run the formatter first.", "%s 仅因格式问题也会失败（%s）：先运行格式化工具。", n.verbs(l), problem)
	case strings.Contains(n.Error, "HTTP 4"):
		return l.Sprintf("%s fails with %s. No cure seen; look the endpoint up instead of guessing.", "%s 会报错 %s。未见到解决办法；请先查文档，不要猜测。", code(failed.verb(), failed.endpoint()), problem)
	case n.class&setup != 0 || strings.HasPrefix(n.Error, "Unknown "):
		return l.Sprintf("%s fails with %s. No cure seen; do not call it that way.", "%s 会报错 %s。未见到解决办法；不要再这样调用。", code(n.Command), problem)
	}
	return l.Sprintf("%s can fail with %s. No cure seen; tell the user instead of retrying.", "%s 可能报错 %s。未见到解决办法；请告诉用户，不要反复重试。", n.verbs(l), problem)
}

func (n *Lesson) pathAdvice(l i18n.Language, cure string) string {
	switch missing := code(n.Command); {
	case cure != "" && n.Command != n.example.command:
		return l.Sprintf("There is no %s; such files are in %s.", "没有 %s；这类文件在 %s 里。", missing, code(path.Dir(n.cure[0].word)+"/"))
	case cure != "":
		return l.Sprintf("There is no %s; the file is %s.", "没有 %s；正确的文件是 %s。", missing, code(n.cure[0].word))
	case path.Dir(n.Command) == ".":
		return l.Sprintf("There is no %s in this project; do not look for it.", "本项目中没有 %s，不必再找。", missing)
	default:
		return l.Sprintf("There is no %s; list %s instead of guessing.", "没有 %s；先列出 %s，不要猜测。", missing, code(path.Dir(n.Command)+"/"))
	}
}

// withFlags returns the verb with the flags that follow it.
func (v invocation) withFlags() string {
	words := []string{v.verb()}
	for _, word := range v.words[v.program+1:] {
		if strings.HasPrefix(word, "-") && len(words) < 4 {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func quoted(word string) string {
	if flag, value, ok := strings.Cut(word, "="); ok && word[0] == '-' {
		return flag + "='" + value + "'"
	}
	return "'" + word + "'"
}

func lower(s string) string {
	if s != "" && isLetter(s[0]) {
		return strings.ToLower(s[:1]) + s[1:]
	}
	return s
}

func capital(s string) string {
	if s != "" && isLetter(s[0]) {
		return strings.ToUpper(s[:1]) + s[1:]
	}
	return s
}
