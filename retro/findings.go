package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/lesson"
)

const maxProposals = 3

// complete names the rule in its findings, and drops those that have no evidence.
func (p *Pass) complete(rule Rule, findings []Finding) []Finding {
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return len(f.Evidence) == 0 })
	if len(findings) == 0 {
		return nil
	}
	title := p.Config.Language.Text(i18n.Message(rule.Title))
	if p.Config.Language == Chinese && rule.ChineseTitle != "" {
		title = rule.ChineseTitle
	}
	id, title := p.project.Text(rule.ID), p.project.Text(title)
	for i := range findings {
		f := &findings[i]
		f.Rule, f.Title, f.Limitations = id, title, append([]string{}, f.Limitations...)
		if f.Confidence != High && f.Confidence != Medium {
			f.Confidence = Low
		}
		f.Repeated = min(max(f.Repeated, 0), len(f.Evidence))
	}
	return findings
}

// mask makes the text of findings safe to show.
func (p *Pass) mask(findings []Finding) {
	if len(findings) == 0 {
		return
	}
	// A long session says the same few sentences over and over.
	const maxRemembered = 1000
	masked := map[string]string{"": ""}
	mask := func(text *string) {
		if _, ok := masked[*text]; !ok {
			if len(masked) > maxRemembered {
				clear(masked)
			}
			masked[*text] = p.project.Text(*text)
		}
		*text = masked[*text]
	}
	for i := range findings {
		f := &findings[i]
		texts := [...]*string{
			&f.Summary, &f.Suggestion, &f.Tool, &f.Subject, &f.Excerpt, &f.Match, &f.Pattern, &f.Breach, &f.Proposal,
		}
		for _, text := range texts {
			mask(text)
		}
		if !lesson.Pasteable(f.Proposal, f.toolOutput()) {
			f.Proposal = ""
		}
		for i := range f.Limitations {
			mask(&f.Limitations[i])
		}
	}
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
