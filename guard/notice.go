package guard

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/internal/loop"
)

const (
	// mark starts all that the guard says, so that nobody takes it for the user.
	mark           = "Waymark"
	hugeOutputRule = "R3"
	maxName        = 80
	maxSeqs        = 4
)

// A Notice is something to tell the model or the user.
type Notice struct {
	ID       string   `json:"id"`   // for [Guard.Feedback]
	Rule     string   `json:"rule"` // R1, R2, R3, R5 or R6
	Seq      int      `json:"seq"`  // of the event that raised it
	Delivery Delivery `json:"delivery"`
	// Text says what repeated, how often and what to try instead, on one masked
	// line. For R6 it is the [compaction.Restoration], which no budget counts. It
	// never holds the output of a tool.
	Text     string             `json:"text"`
	Evidence []waymark.Evidence `json:"evidence"`
	// Masked is the Text to show or log. It differs only for R6, whose Text gives the
	// model the user's words unmasked.
	Masked string `json:"-"`
}

func (g *Guard) noticeLoop(notices []Notice, a *waymark.Attempt, repeat loop.Repeat) []Notice {
	r, rule := &g.record, repeat.Pattern.Rule()
	r.count(rule)
	if !g.mode.speaks() || !g.cfg.Live.NoBudget && (r.loopTurn == a.Result.Turn || r.sent >= g.cfg.Live.MaxPerSession) {
		return notices
	}
	r.loopTurn = a.Result.Turn
	l, subject := g.cfg.Language, a.Name()
	if repeat.Pattern == loop.Reread || repeat.Pattern == loop.Overlap {
		subject = a.Reads[0].Path
	}
	text := g.fit(rule, subject, repeat.Evidence, repeat.Pattern.Advice(l, a.Call.Action.Kind), func(name string) string {
		return repeat.Pattern.Summary(l, name, repeat.Count)
	})
	return append(notices, g.send(rule, a.Result.Seq, text, repeat.Evidence))
}

// noticeOutput speaks of the first huge output that it can without using the
// turn's or the session's last chance to speak of a loop.
func (g *Guard) noticeOutput(notices []Notice, a *waymark.Attempt) []Notice {
	limit, size := g.cfg.BigOutputTokens, a.Result.Tokens
	if g.cfg.Live.BigOutputTokens != nil {
		limit = *g.cfg.Live.BigOutputTokens
	}
	// No built-in estimate exceeds the number of bytes.
	if seen := a.Result.Seen(); size == 0 && seen != "" && (float64(len(seen)) > limit || g.cfg.Counter != nil) {
		count, _ := g.cfg.Estimator()
		size = count(seen)
	}
	if a.Call.Script != "" || float64(size) <= limit {
		return notices
	}
	r := &g.record
	r.count(hugeOutputRule)
	if !g.mode.speaks() || r.saidOutput || !g.cfg.Live.NoBudget && (r.loopTurn == a.Result.Turn || r.sent+1 >= g.cfg.Live.MaxPerSession) {
		return notices
	}
	r.saidOutput = true
	l, evidence := g.cfg.Language, []waymark.Evidence{a.Evidence()}
	advice := l.Pick("Ask for less next time: filter, search or read one range.", "下次少取一些：先过滤、搜索或只读一段。")
	text := g.fit(hugeOutputRule, a.Name(), evidence, advice, func(name string) string {
		return l.Sprintf("%s returned about %s tokens", "%s 返回了约 %s 个 token", name, i18n.Number(size))
	})
	return append(notices, g.send(hugeOutputRule, a.Result.Seq, text, evidence))
}

// fit words a notice within MaxChars. The subject is shortened first, then the
// list of seqs, and the advice last.
func (g *Guard) fit(rule, subject string, evidence []waymark.Evidence, advice string, summary func(name string) string) string {
	subject = inert.Project{Root: g.header.Cwd, Home: g.cfg.Home}.Excerpt(subject, maxName)
	word := func(name, seqs int) string {
		var list []string
		if len(evidence) > seqs {
			list = append(list, "…")
		}
		for _, e := range evidence[max(len(evidence)-seqs, 0):] {
			list = append(list, strconv.Itoa(e.Seq))
		}
		return g.cfg.Language.Sprintf("%s %s: %s (seq %s). %s", "%s %s：%s（seq %s）。%s",
			mark, rule, summary(inert.Code(inert.Clip(subject, name))), strings.Join(list, " "), advice)
	}
	text := word(maxName, maxSeqs)
	if over := utf8.RuneCountInString(text) - g.cfg.Live.MaxChars; over > 0 {
		text = word(max(utf8.RuneCountInString(subject)-over, 16), 2)
	}
	return inert.Clip(text, g.cfg.Live.MaxChars)
}

func (g *Guard) send(rule string, seq int, text string, evidence []waymark.Evidence) Notice {
	g.record.sent++
	return g.log(Notice{Rule: rule, Seq: seq, Delivery: g.delivery, Text: text, Masked: text, Evidence: evidence})
}
