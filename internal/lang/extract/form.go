package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/redact"
)

// A form is a set of the constructions of a Chinese clause, which show its mood whatever its verb.
type form uint8

const (
	doubled   form = 1 << iota // it opens like 瞧瞧 or 比一比, and only has something tried
	brisk                      // it has 一下, or opens with 直接 or a verb and 掉
	addressed                  // it opens with 请你 or 先
	urged                      // it ends as a request for one act does
	pleads                     // it has 请 before its verb, or ends as a wish does
	settled                    // it says what there is, what is not so, or what has come about

	casual = doubled | brisk // as a passing request is
)

func (f form) has(g form) bool { return f&g != 0 }

func formOf(text string, span lang.Span, ws words) (f form) {
	clause := span.In(text)
	body := ws.skip(filler | also | and | you | lifts)
	if body.at(0).is(content) && !body.show(limits) { // 刚刚 and 仅仅 are no verbs
		f = formOfVerb(text[body[0].Start:span.End])
	}
	if strings.HasPrefix(clause, "直接") || strings.Contains(clause, "一下") {
		f |= brisk
	}
	isAsked := ws.at(0).is(filler) && ws.at(1).is(you) || ws.skip(filler|also|and|you).at(0).In(text) == "先"
	if isAsked && !ws.has(report|lifts) {
		f |= addressed
	}
	isPlease := func(w word) bool { return w.is(filler) && lang.Fold(w.In(text)) == "请" }
	if len(ws) > 1 && slices.ContainsFunc(ws[1:], isPlease) || strings.HasSuffix(clause, "好了") {
		f |= pleads
	}
	// 了 urges only after a thing to act on, unlike that of 又来了.
	namesThing := (ws.has(name|pointer|work|first|lifts|should|every) || coversAll(clause)) && !ws.has(past)
	switch {
	case strings.HasSuffix(clause, "吧"), strings.HasSuffix(clause, "掉"), strings.HasSuffix(clause, "了") && namesThing:
		f |= urged
	case strings.ContainsAny(clause, "不没沒有了"):
		f |= settled
	}
	return f
}

// formOfVerb returns what the first characters of a predicate show.
func formOfVerb(predicate string) form {
	r := []rune(redact.First(predicate, 3))
	switch {
	case len(r) < 3 || !unicode.Is(unicode.Han, r[0]):
		return 0
	case r[0] == r[1], r[0] == r[2] && r[1] == '一':
		return doubled
	case r[1] == '掉' && r[0] != '不':
		return brisk
	}
	return 0
}

// coversAll reports whether 全 stands before the last verb, and so sums up the things before it.
func coversAll(clause string) bool {
	const longest = 3 // a verb and 了
	_, end, isFound := strings.Cut(clause, "全")
	return isFound && utf8.RuneCountInString(end) <= longest
}
