package lesson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/shell"
)

// This file says which of the user's sentences may be a line of the instructions.

// A standing is how far a sentence, read alone, is a rule.
type standing int

const (
	forOneTask     standing = iota // or it cannot be told, or is not safe
	ruleIfRepeated                 // it reads as a rule, and repetition would show it to be one
	wordedToLast                   // or it names the command that checks any work
)

// lineTest returns a test of whether a sentence on one topic has been said enough to be a line.
// A rule that was said once stands only for a topic that is the same in any wording: "always
// use X for Y" says more than the others who named X.
func (h history) lineTest(signature string, all []seen) func(*saying) bool {
	var lasting []seen
	repeated := map[uint64][]seen{}
	for _, s := range all {
		switch s.saying.standing {
		case wordedToLast:
			lasting = append(lasting, s)
		case ruleIfRepeated:
			repeated[s.saying.wording] = append(repeated[s.saying.wording], s)
		default:
		}
	}
	isOneTopic := isLanguageTopic(signature) || strings.HasSuffix(signature, askTopic)
	lasts := isOneTopic || h.occasions(lasting) >= minAgreeing
	isHabit := map[uint64]bool{}
	for wording, said := range repeated {
		isHabit[wording] = h.occasions(said) >= minSessions
	}
	return func(s *saying) bool {
		return s.standing == wordedToLast && lasts || s.standing == ruleIfRepeated && isHabit[s.wording]
	}
}

// occasions counts the sessions in which something was said. A sentence that always comes
// under one heading, or inside one pasted message, counts once: it belongs to that task.
func (h history) occasions(said []seen) int {
	contexts := map[uint64]bool{}
	for _, s := range said {
		contexts[cmp.Or(s.saying.context, digest.Of(h[s.log].Session))] = true
	}
	return min(len(contexts), h.sessionsOf(said))
}

var (
	opensWithOccasion = containing(`(?i)^\W*(before|after|when(ever)?)\b`, `^[^,，]*[前后後时時][,，]`)
	namesPurpose      = containing(`(?i)\b(for|to) \w`, `来|來`)
	// "Use X to …" may be a whole task, which "use X for …" seldom is.
	setsTask = containing(`(?i)^\W*(please )?use .* to \w`, `用.*[来來]`)
	// A purpose with one particular thing, or a file, in it is that of a task. "The tests" are any task's.
	namesOneThing = containing(`(?i)\b(for|to) .*(\b(the|our|my) [\w -]*[^\Ws]\W*$|\w\.[a-z]{1,4}\b)`)
	isComplaint   = containing(`(?i)^\W*I\b|\b(cannot|unable|(ca|could|wo)n['’]?t)\b`, `不能|[无無没沒]法|不了`)
	// Without an occasion, "discuss it with me" ends one request.
	namesOccasion = containing(`(?i)\b(before|first|when(ever)?|if|unless|until|without|in doubt)\b`, `[先前时時若有]|如果|不[确確清]`)
	saysToCheck   = containing(`(?i)\b(check|verify|validate|test|before|after)\b`, `检查|檢查|验证|驗證|完|前`)
	// A sentence that goes on from another, or names a thing of the moment, is a step of one task.
	isOneStep = containing(
		`(?i)^\W*(first|then|next|now|also|and|but|so|ok(ay)?|yes)\b`, `^(然[后後]|再|接[着著]|现在|現在)`,
		`(?i)\b(it|this|that|these|those|them|here|above|below|again|today)\b`, `[这這那它]|上面|下面|以上|以下`,
		`(?i)\bthe (issue|bug|error|problem|task|plan|phase|feature|fix)\b`, `#\d|://|\.(md|txt)\b`,
	)
	// As a standing order, these would let the agent send work on with no one asking.
	sendsWork = containing(
		`(?i)\b(commit|push|merge|rebase|deploy|publish|release|install|post|send|approve|close)\b`,
		`提交|推送|合[并併]|部署|[发發][布佈送]|安[装裝]`,
	)
	pointsElsewhere = containing(
		`(?i)\b(do|doing|like) (this|that|it)\b`, `(?i)\b(this|that|these|those) (file|folder|one|line|branch|test|way)s?\b`,
		`这样|那样|這樣|那樣|[这那這][个個些](文件|檔案|目录|分支)`,
	)
	liftsSafeguard = containing(
		`(?i)no-verify|force|\bsudo\b|\b(skip|bypass|disable|ignore)|without (asking|confirm)|\brm -|--hard`, `跳过|绕过|强推|强制`,
	)
	namesDestruction = containing(
		`(?i)\b((delete|remove|wipe|purge|truncate)d?|(kill|discard)(ed)?|drop(ped)?|reset|clean(ed)? ?up)\b`,
		`删|刪|清空|清理|重置`,
	)
	opensWithBan = oneOf(`(?is)\W*(please |请)?(never|do not|don['’]t|avoid|以后不要|永远不要|不要|不许|禁止|别)[^,;，；]*`)
)

// readsAsRule reports whether a sentence that is not worded to last says by itself when it applies:
//
//  1. It is about every reply, or says when the user is to be asked.
//  2. It opens with an occasion in any task's work, as in "before you commit, …".
//  3. It names a means and its purpose, as in "use X to …".
//  4. It surely is a constraint, and chooses a means or forbids something in commits.
func (s *saying) readsAsRule(text string, clauses [][]term, isSure bool) bool {
	has := func(part string) bool {
		return slices.ContainsFunc(s.topics, func(topic string) bool { return strings.Contains(topic, part) })
	}
	first, order, applies := clauses[0], text, false
	switch {
	case s.question || len(first) == 0 || hasRole(slices.Concat(clauses...), "state"):
	case has(languageTopic):
		applies = true
	case has(askTopic):
		applies = namesOccasion(text)
	case hasRole(first, "work") && !slices.ContainsFunc(first, term.isFree) && !hasRole(first, "unasked"):
		applies = opensWithOccasion(order)
		_, order, _ = strings.Cut(strings.Replace(order, "，", ",", 1), ",")
	case first[0].role == "means":
		applies = (isSure || namesPurpose(order)) && !namesOneThing(order)
	case isSure && (has(meansTopic) || has(workTopic+"commit")):
		return opensWithBan(order) && !isOneStep(order)
	}
	return applies && !isOneStep(text) && !sendsWork(order)
}

// namesCheck reports whether a sentence says only which command checks the work, as in "check
// with `make verify`". That holds for any task, where a bare "run `make verify`" is the next step.
func (s *saying) namesCheck(text string, terms []term) bool {
	free := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !t.isFree() })
	if len(free) != 1 || s.question || !slices.Contains(s.topics, meansTopic+free[0].meaning) {
		return false
	}
	command := free[0].meaning
	isOrder := !hasRole(terms, "state") && !isComplaint(text) && !isOneStep(text) && saysToCheck(strings.Replace(text, command, "", 1))
	return isOrder && checksEverything(command)
}

// checksEverything reports whether a command is a known check, or a task that is named as one,
// with no variable, option or target that would fit it to one piece of work.
func checksEverything(command string) bool {
	command = strings.TrimSuffix(command, " ./...")
	line := shell.Parse(command)
	if len(line.Commands) != 1 || line.Effect == shell.Changes || strings.ContainsAny(command, "./=") {
		return false
	}
	runner, task, _ := strings.Cut(strings.Replace(command, " run ", " ", 1), " ")
	return isTaskRunner(runner) && isCheckTask(task) || line.Checks != nil && strings.HasSuffix(command, line.Goal())
}

// isFragment reports whether some terms leave out what they are about, as "in English" and "ask me first" do.
func isFragment(quote string, terms []term) bool { return len(terms) < 2 || onlyAsksFirst(quote) }

var onlyAsksFirst = oneOf(`(?i)\W*(but |and |please )*ask( me)? first\W*`)

// isSafeAlone reports whether a rule can stand in a team's file: it needs no earlier
// message to be understood, and does not order something destroyed or a safeguard lifted.
func isSafeAlone(rule string) bool {
	isRisky := liftsSafeguard(rule) || namesDestruction(rule)
	return !pointsElsewhere(rule) && (!isRisky || opensWithBan(rule))
}
