package shell

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// span is a range of lines, with the conventions of Read.
type span struct{ first, last int }

// view is what a command that prints lines as they are selects.
type view struct {
	files []string
	span  span
	more  []span // the further ranges of a sed script
	// joined is set when the range counts through all the files as one.
	joined bool
}

// read records the files that cmd prints. Input is its standard input.
func (a *analysis) read(cmd Command, input string) {
	v, ok := viewOf(cmd)
	if len(v.files) == 0 && input != "" {
		v.files = []string{input}
	}
	if !ok || v.joined && len(v.files) > 1 {
		a.nonRead = true
		return
	}
	for _, file := range v.files {
		if !isFile(file) || strings.ContainsAny(file, "*?") {
			a.nonRead = true
			continue
		}
		path := inDir(a.dir, file)
		a.addRead(path, v.span)
		for _, s := range v.more {
			a.addRead(path, s)
		}
	}
}

func (a *analysis) addRead(path string, s span) {
	if s == (span{1, 0}) {
		s = span{}
	}
	a.Reads = append(a.Reads, Read{path, s.first, s.last})
}

// dropReads forgets the reads from index i on, whose text is not printed.
func (a *analysis) dropReads(i int) {
	a.nonRead = true
	a.Reads = a.Reads[:i]
	if i == 0 {
		a.Reads = nil
	}
}

// narrowReads passes the reads from index i on through the pipeline stage cmd.
func (a *analysis) narrowReads(i int, cmd Command) {
	if len(a.Reads) == i {
		a.dropReads(i)
		return
	}
	v, ok := viewOf(cmd)
	ok = ok && len(v.files) == 0
	if ok && v.span == (span{}) {
		return
	}
	if !ok || len(a.Reads) > i+1 {
		a.dropReads(i)
		return
	}
	r := a.Reads[i]
	a.Reads = a.Reads[:i]
	for _, inner := range slices.Concat([]span{v.span}, v.more) {
		s, ok := span{r.First, r.Last}.narrow(inner)
		if !ok {
			a.dropReads(i)
			return
		}
		a.addRead(r.Path, s)
	}
}

// narrow returns the lines that inner selects from those of s, if there are any
// and a span can say which.
func (s span) narrow(inner span) (span, bool) {
	switch {
	case s == span{}:
		return inner, true
	case s.first < 0:
		return span{max(s.first, inner.first), 0}, inner.first < 0
	case inner.first < 0:
		return span{max(s.first, s.last+inner.first+1), s.last}, s.last > 0
	}
	out := span{s.first + inner.first - 1, s.last}
	if last := s.first + inner.last - 1; inner.last > 0 && (s.last == 0 || last < s.last) {
		out.last = last
	}
	return out, out.last == 0 || out.first <= out.last
}

func viewOf(cmd Command) (view, bool) {
	switch name := strings.ToLower(cmd.Name); name {
	case "cat", "nl", "less", "more", "bat", "batcat", "type", "gc", "get-content", "select", "select-object":
		return pagerView(name, cmd.Args)
	case "head", "tail":
		return endView(name == "tail", cmd.Args)
	case "sed", "gsed":
		return sedView(cmd.Args)
	case "awk", "gawk":
		return awkView(cmd.Args)
	}
	return view{}, false
}

// pagerView reads the arguments of the commands that print everything unless a
// named option says otherwise.
func pagerView(name string, args []string) (view, bool) {
	var v view
	skip, count := 0, 0
	for i := 0; i < len(args); i++ {
		if !isFlag(args[i]) {
			// To a POSIX shell, type describes a command.
			if name == "type" && !strings.ContainsAny(args[i], `.\`) {
				return v, false
			}
			v.files = appendOperand(v.files, args, i)
			continue
		}
		flag, value, attached := strings.Cut(strings.ToLower(args[i]), "=")
		if !attached && i+1 < len(args) {
			value = args[i+1]
		}
		n, ok := number(value)
		switch isBat := strings.HasPrefix(name, "bat"); {
		case flag == "-totalcount" || flag == "-head" || flag == "-first":
			count, ok = n, n > 0
		case flag == "-tail" || flag == "-last":
			v.span.first, ok = -n, n > 0
		case flag == "-skip":
			skip = n
		case isBat && (flag == "-r" || flag == "--line-range"):
			from, to, _ := strings.Cut(value, ":")
			if from == "" {
				from = "1"
			}
			v.span, ok = bounds(from, to)
			if !strings.Contains(value, ":") {
				v.span.last = v.span.first
			}
		case flag == "-encoding", isBat && (flag == "-l" || flag == "--style"),
			name == "nl" && slices.Contains([]string{"-b", "-w", "-s", "-v", "-n"}, flag):
			ok = true
		case strings.HasPrefix(name, "select"), flag == "-asbytestream", name == "cat" && showsInvisibles(flag):
			return v, false
		default:
			continue
		}
		if !ok {
			return v, false
		}
		if !attached {
			i++
		}
	}
	if count > 0 || skip > 0 {
		if v.span.first < 0 {
			return v, false
		}
		v.span = (span{skip + 1, 0})
		if count > 0 {
			v.span.last = skip + count
		}
	}
	return v, !strings.HasPrefix(name, "select") || len(v.files) == 0
}

// appendOperand appends args[i], without allocating for the first operand.
func appendOperand(files, args []string, i int) []string {
	if files == nil {
		return args[i : i+1 : i+1]
	}
	return append(files, args[i])
}

func endView(tail bool, args []string) (view, bool) {
	var v view
	count := "10"
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !isFlag(arg):
			v.files = appendOperand(v.files, args, i)
		case (arg == "-n" || arg == "--lines") && i+1 < len(args):
			i++
			count = args[i]
		case strings.HasPrefix(arg, "-n"), strings.HasPrefix(arg, "--lines="):
			count = strings.TrimPrefix(arg[2:], "lines=")
		case ascii.IsDigit(arg[1]):
			count = arg[1:]
		case arg != "-q" && arg != "-v" && arg != "--":
			return v, false
		}
	}
	n, _ := number(strings.TrimPrefix(count, "+"))
	switch {
	case !tail:
		v.span = span{1, n}
	case strings.HasPrefix(count, "+"):
		v.span = span{n, 0}
	default:
		v.span = span{-n, 0}
	}
	return v, n > 0
}

func sedView(args []string) (view, bool) {
	v := view{joined: true}
	quiet := false
	for i, arg := range args {
		switch {
		case arg == "-n" || arg == "-ne" || arg == "-nE" || arg == "--quiet":
			quiet = true
		case arg == "-e" || arg == "-E" || arg == "--":
		case isFlag(arg):
			return v, false
		case v.span != span{} && args[i-1] != "-e":
			v.files = appendOperand(v.files, args, i)
		case !v.addSedRanges(arg):
			return v, false
		}
	}
	return v, quiet && v.span != span{}
}

// addSedRanges adds the ranges of a script such as 1,5p;9p;10q.
func (v *view) addSedRanges(script string) bool {
	for part := range strings.SplitSeq(script, ";") {
		part = strings.TrimSpace(part)
		quitsAt, ok := number(strings.TrimSuffix(part, "q"))
		quitsAfterRange := ok && v.span.last > 0 && v.more == nil && quitsAt >= v.span.last
		if part == "" || quitsAfterRange {
			continue
		}
		address, ok := strings.CutSuffix(part, "p")
		from, to, isRange := strings.Cut(strings.TrimSpace(address), ",")
		if !isRange {
			to = from
		}
		s, valid := bounds(from, strings.TrimPrefix(to, "$"))
		switch {
		case !ok || !valid || len(to) > 1 && to[0] == '$':
			return false
		case v.span == span{}:
			v.span = s
		default:
			v.more = append(v.more, s)
		}
	}
	return true
}

// bounds parses the ends of a range. To is a line, +count, or empty for the end.
func bounds(from, to string) (span, bool) {
	first, _ := number(from)
	if to == "" {
		return span{first, 0}, first > 0
	}
	last, ok := number(strings.TrimPrefix(to, "+"))
	if to[0] == '+' {
		last += first
	}
	return span{first, last}, ok && first > 0 && last >= first
}

func awkView(args []string) (view, bool) {
	if len(args) == 0 || slices.ContainsFunc(args, isFlag) {
		return view{}, false
	}
	v := view{files: args[1:], span: span{1, 0}, joined: true}
	condition, action, _ := strings.Cut(strings.ReplaceAll(args[0], " ", ""), "{")
	switch action {
	case "", "print}", "print$0}", `printNR":"$0}`, `printNR,$0}`:
	default:
		return v, false
	}
	if from, to, ok := strings.Cut(condition, ",NR=="); ok {
		v.span, ok = bounds(strings.TrimPrefix(from, "NR=="), to)
		return v, ok
	}
	for term := range strings.SplitSeq(condition, "&&") {
		operator := strings.TrimRight(term, "0123456789")
		n, ok := number(term[len(operator):])
		switch operator {
		case "NR>=":
			v.span.first = max(n, 1)
		case "NR>":
			v.span.first = n + 1
		case "NR<=":
			v.span.last, ok = n, n > 0
		case "NR<":
			v.span.last, ok = n-1, n > 1
		case "NR==":
			v.span, ok = span{n, n}, n > 0
		default:
			ok = false
		}
		if !ok {
			return v, false
		}
	}
	return v, v.span.last == 0 || v.span.first <= v.span.last
}

// showsInvisibles reports whether a flag of cat, in lower case, changes what is printed.
func showsInvisibles(flag string) bool {
	return flag == "-a" || len(flag) <= len("-vet") && strings.ContainsAny(flag, "vet")
}
