package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/lesson"
)

const maxProposals = 3

// complete names the rule in its findings and makes their text safe to show.
func (p *Pass) complete(rule Rule, findings []Finding) []Finding {
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return len(f.Evidence) == 0 })
	title := p.Config.Language.Text(i18n.Message(rule.Title))
	if p.Config.Language == Chinese && rule.ChineseTitle != "" {
		title = rule.ChineseTitle
	}
	// A long session says the same few sentences over and over.
	masked := map[string]string{}
	mask := func(text *string) {
		if _, ok := masked[*text]; !ok {
			if len(masked) > 1000 {
				clear(masked)
			}
			masked[*text] = *text
			if safe := p.project.Text(*text); safe != *text {
				masked[*text] = safe
			}
		}
		*text = masked[*text]
	}
	for i := range findings {
		f := &findings[i]
		f.Rule, f.Title, f.Limitations = rule.ID, title, append([]string{}, f.Limitations...)
		if f.Confidence != High && f.Confidence != Medium {
			f.Confidence = Low
		}
		f.Repeated = min(max(f.Repeated, 0), len(f.Evidence))
		for _, text := range [...]*string{&f.Rule, &f.Title, &f.Summary, &f.Suggestion, &f.Tool, &f.Subject, &f.Excerpt, &f.Match, &f.Pattern, &f.Breach, &f.Proposal} {
			mask(text)
		}
		if !lesson.Pasteable(f.Proposal, f.toolOutput()) {
			f.Proposal = ""
		}
		for i := range f.Limitations {
			mask(&f.Limitations[i])
		}
	}
	return findings
}

// toolOutput returns the excerpt if a tool printed it, and not if the user wrote it.
func (f *Finding) toolOutput() string {
	if f.Tool == "" {
		return ""
	}
	return f.Excerpt
}

// repeated returns the evidence of the attempts that were avoidable.
func (f *Finding) repeated() []waymark.Evidence { return f.Evidence[len(f.Evidence)-f.Repeated:] }

// propose returns the first few distinct proposals of ranked findings.
func propose(findings []Finding) []Proposal {
	proposals := []Proposal{}
	for _, f := range findings {
		if i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.Text == f.Proposal }); i >= 0 {
			proposals[i].Findings = append(proposals[i].Findings, f.ID)
		} else if f.Proposal != "" && len(proposals) < maxProposals {
			proposals = append(proposals, Proposal{f.Proposal, []string{f.ID}})
		}
	}
	return proposals
}
