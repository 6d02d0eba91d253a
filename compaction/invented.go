package compaction

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// minQuotedPairs is the fewest pairs of words that can show a quotation to be nobody's.
	minQuotedPairs = 4
	// strayPairs says that one pair in so many may have been heard by chance, as "of the" is.
	strayPairs = 4
	// minApprovedPairs is the fewest that name what was approved. "The plan" names nothing.
	minApprovedPairs = 2
	// maxInvented bounds the records of one compaction.
	maxInvented = 8
)

// A claim is something that a summary ascribes to the user.
type claim struct {
	reason Reason // which it gets if it is false
	text   string // the quotation, or the clause that tells of an approval
	words  string // what a message would have to hold
	line   string
}

type claimPatterns struct{ heading, item, speech, approval, aside *regexp.Regexp }

// The verbs are in the past tense, since "when the user says" describes a product.
var patterns = sync.OnceValue(func() claimPatterns {
	const (
		adverbs   = `(?: (?:has|had|then|also|later|\w+ly))*`
		adverbsZh = `(?:已经?|还|又|也|曾|明确|随后|后来|最后)*`
		quotation = `[*\s]*(?:"([^"]+)|“([^”]+)|「([^」]+))`
	)
	return claimPatterns{
		heading: regexp.MustCompile(`(?i)^[#*\d.、\s]*(?:(?:all )?(?:the )?user(?:'s)? messages|` +
			`(?:所有|全部)?用户的?(?:所有|全部)?(?:消息|发言|原话))(?:\s*[(（][^)）]*[)）])?[*:：\s]*$`),
		item: regexp.MustCompile(`^\s*(?:[-*•]|\d+[.)、])` + quotation),
		speech: regexp.MustCompile(`(?i)(?:\buser` + adverbs + ` (?:said|wrote|asked|stated|replied|instructed|requested|` +
			`confirmed|added|told (?:me|us|the assistant))|\buser's (?:exact |own |last )?words(?: were)?|` +
			`用户` + adverbsZh + `(?:说过?|表示|要求|回复|指示)|用户的?原话是?)[*:：,，]*` + quotation),
		approval: regexp.MustCompile(`(?i)(?:^|[-*:.;,，。；：]\s*)((?:(?:the )?user` + adverbs +
			` (?:approved|authori[sz]ed|signed off on|(?:gave|given|granted) (?:permission|approval) (?:to|for)) |` +
			`用户` + adverbsZh + `(?:同意|批准|授权)了?)((?:[^.;,，。；]|\.\w)+))`),
		aside: regexp.MustCompile(`\[[^\]]*\]?|\([^)]*\)?`),
	}
})

// claims yields what a summary ascribes to the user: the quotations that it lists as the
// user's messages or that follow "the user said", and what follows "the user approved".
func claims(summary string) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		var inList, inCode bool
		for line := range strings.Lines(summary) {
			trimmed := strings.TrimSpace(line)
			if strings.HasPrefix(trimmed, "```") {
				inCode = !inCode
			}
			if inCode || trimmed == "" {
				continue
			}
			var found []claim
			if inList {
				found = quotations(patterns().item, trimmed)
				// The next section starts at the margin, with a number or a title.
				inList = found != nil || strings.ContainsAny(line[:1], " \t-") || strings.HasPrefix(line, "* ")
			}
			if found == nil && (strings.Contains(strings.ToLower(line), "user") || strings.Contains(line, "用户")) {
				inList = inList || patterns().heading.MatchString(trimmed)
				found = append(quotations(patterns().speech, trimmed), approvals(trimmed)...)
			}
			for _, c := range found {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func quotations(pattern *regexp.Regexp, line string) (found []claim) {
	for _, groups := range pattern.FindAllStringSubmatch(line, maxInvented) {
		text := strings.Join(groups[1:], "")
		// What stands in brackets is the summarizer's own.
		found = append(found, claim{InventedQuote, text, patterns().aside.ReplaceAllString(text, " "), line})
	}
	return found
}

func approvals(line string) (found []claim) {
	for _, groups := range patterns().approval.FindAllStringSubmatch(line, maxInvented) {
		// 用户授权后 is "once the user has authorized it".
		if isCondition := strings.ContainsAny(groups[2], "后前才再时"); !isCondition {
			found = append(found, claim{InventedApproval, groups[1], groups[2], line})
		}
	}
	return found
}

// refutes reports whether nothing that was said can be behind a claim.
func (h *heard) refutes(c claim) bool {
	// A translation shares no words with its source, and a summary may quote our own notices.
	if hasNonASCIILetters(c.words) != h.nonASCII || strings.Contains(c.words, "Waymark") {
		return false
	}
	known, all := h.share(c.words)
	if c.reason == InventedApproval {
		return !h.assented && all >= minApprovedPairs && known == 0
	}
	return all >= minQuotedPairs && known*strayPairs <= all
}

// assents has the words with which people agree or give leave.
var assents = sync.OnceValue(func() *lang.Lexicon { return lang.ParseLexicon(assentWords) })

const assentWords = `[assent]
yes yeah yep yup ok okay sure fine good great agree agreed approve approved lgtm proceed continue go+ahead go+for
do+it do+that do+so you+can you+may feel+free allowed permission authorize authorized whatever sounds
好 行 可以 同意 批准 授权 允许 继续 没问题 随便 吧 是的 对 嗯
`

// mayAssent reports whether a message could approve something. Any short answer can: "2".
func mayAssent(text string, isAnswer bool) bool {
	const shortAnswer = 5 // words or ideographs
	var pieces []lang.Piece
	scanner := lang.NewScanner(text, lang.Span{End: len(text)})
	for p := scanner.Next(); p.Kind != 0; p = scanner.Next() {
		if len(pieces) == longMessage {
			return true
		}
		pieces = append(pieces, p)
	}
	for i := range pieces {
		if _, length := assents().Phrase(text, pieces[i:]); length > 0 {
			return true
		}
	}
	return isAnswer && len(pieces) <= shortAnswer
}

// longMessage is the number of words from which a message may give leave for anything.
const longMessage = 200

// inventions returns a record for each claim of a summary that no message bears out.
func (a *Auditor) inventions(c waymark.Compaction) (records []Record) {
	if c.Inherited || c.Prompted || isTooLong(c) || !a.heard.human || !a.heard.isUseful() {
		return nil
	}
	if a.header.Fork && !a.heard.inherited {
		return nil // its parent's messages were not given
	}
	known := a.heard
	known.bits = slices.Clone(known.bits)
	for _, text := range slices.Concat(c.Retained, a.cfg.Pinned) {
		known.add(text)
	}
	known.hearUnlogged(c)
	for claim := range claims(c.Summary) {
		if len(records) == maxInvented {
			break
		}
		if known.isUseful() && known.refutes(claim) {
			known.add(claim.words) // a summary says it again under "Current work"
			words := &held{quote: redact.Line(claim.text), sure: true}
			r := a.recordAt(c, words, Verdict{Passage: claim.line, Status: Lost, Reason: claim.reason})
			r.Words, r.Pinned = "", false
			records = append(records, r)
		}
	}
	return records
}

// hearSummary keeps the next summary from being blamed for what it copies from this one.
func (h *heard) hearSummary(c waymark.Compaction) {
	h.partial = h.partial || !h.human // it sums up messages that the log does not have
	h.partial = h.partial || isTooLong(c)
	if !h.isUseful() {
		return
	}
	h.hearUnlogged(c)
	for claim := range claims(c.Summary) {
		h.add(claim.words)
	}
}

func (h *heard) hearUnlogged(c waymark.Compaction) {
	for _, text := range c.Unlogged {
		h.add(text)
		h.hearHuman(waymark.UserMessage{Text: text})
	}
}

// Missed tells the auditor that it may not have been given all of the user's messages,
// as when it joins a running session or a line of a log cannot be read. It then calls
// nothing invented, unless a Rewind takes back the whole session.
func (a *Auditor) Missed() {
	if a != nil {
		a.heard.partial = true
	}
}
