package retro

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/redact"
)

const (
	maxCostliest = 10
	maxPrompt    = 100 // in characters
)

// add adds all but the Share.
func (c *Cost) add(more Cost) {
	c.Requests += more.Requests
	c.InputTokens += more.InputTokens
	c.OutputTokens += more.OutputTokens
	c.WeightedTokens += more.WeightedTokens
	c.Seconds += more.Seconds
	c.Estimated = c.Estimated || more.Estimated
	c.Money = math.Round((c.Money+more.Money)*1e4) / 1e4
}

// describeWaste fills in where the cost went. The sessions are in the order that they began.
func (p *Project) describeWaste(r *ProjectReport, sessions []*projectSession) {
	mask := redact.Project{Home: p.cfg.Home}
	r.Name = p.name(sessions, mask)
	r.Currency = mask.Excerpt(p.cfg.Prices.Currency, maxExcerpt)
	r.Titles = map[string]string{}
	for _, s := range sessions {
		maps.Copy(r.Titles, s.titles)
	}
	samples := samplesOf(sessions)
	r.Direction = directionOf(samples, func(s *sample) int { return s.waste })
	r.Kinds = kindsOf(sessions)
	for i := range r.Kinds {
		k := &r.Kinds[i]
		k.Title, k.Cost.Share = r.Titles[k.Rule], share(k.Cost.WeightedTokens, r.Cost.WeightedTokens)
		k.Direction = directionOf(samples, func(s *sample) int { return s.byRule[k.Rule] })
	}
	r.Costliest = p.costliest(sessions, r.Cost)
}

// name returns the last part of the folder in which most sessions ran. A worktree counts
// as the first of the roots.
func (p *Project) name(sessions []*projectSession, mask redact.Project) string {
	counts, commonest := map[string]int{}, ""
	for _, s := range sessions {
		root := s.root
		if slices.Contains(p.Roots, root) {
			root = p.Roots[0]
		}
		if root == "" {
			continue
		}
		counts[root]++
		if counts[root] > counts[commonest] {
			commonest = root
		}
	}
	if commonest == "" {
		return ""
	}
	return redact.Clip(path.Base(strings.ReplaceAll(mask.Text(commonest), `\`, "/")), maxExcerpt)
}

func kindsOf(sessions []*projectSession) []WasteKind {
	byRule, latest := map[string]WasteKind{}, map[string]*projectSession{}
	for _, s := range sessions {
		for _, f := range s.leading {
			k := byRule[f.rule]
			k.Rule = f.rule
			k.Findings++
			k.Cost.add(f.cost)
			if latest[f.rule] != s {
				k.Sessions++
			}
			byRule[f.rule], latest[f.rule] = k, s
		}
	}
	kinds := []WasteKind{}
	for _, k := range byRule {
		if k.Cost.WeightedTokens > 0 { // a correction or a lost constraint has no cost of its own
			kinds = append(kinds, k)
		}
	}
	slices.SortFunc(kinds, func(a, b WasteKind) int {
		return cmp.Or(b.Cost.WeightedTokens-a.Cost.WeightedTokens, cmp.Compare(a.Rule, b.Rule))
	})
	return kinds
}

func (p *Project) costliest(sessions []*projectSession, whole Cost) []SessionCost {
	ranked := slices.SortedStableFunc(slices.Values(sessions), func(a, b *projectSession) int {
		return b.totals.Cost.WeightedTokens - a.totals.Cost.WeightedTokens
	})
	list := []SessionCost{}
	for _, s := range firstOf(ranked, maxCostliest) {
		if s.totals.Cost.WeightedTokens == 0 {
			break
		}
		mask := redact.Project{Root: s.root, Home: p.cfg.Home}
		row := SessionCost{
			Session: mask.Excerpt(s.header.ID, maxExcerpt), Source: s.Source, Began: s.Began,
			Prompt: mask.Excerpt(s.prompt, maxPrompt), Cost: s.totals.Cost, Waste: s.totals.Waste,
		}
		row.Cost.Share = share(row.Cost.WeightedTokens, whole.WeightedTokens)
		if len(s.leading) > 0 {
			row.Finding, row.Rule = s.leading[0].id, s.leading[0].rule
		}
		list = append(list, row)
	}
	return list
}
