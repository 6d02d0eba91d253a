// Package retro reviews a saved session of a coding agent. It finds where the
// agent repeated itself, flooded its context or was corrected, points at the
// events that show it, and proposes lines for AGENTS.md.
//
// Give [Analyze] a session in memory, or [AnalyzeStream] one that is read as it
// goes, and write the [Report] as text, Markdown or JSON. The same events always
// give the same bytes. The package opens no file and calls no model, so it judges
// the shape of the work and not whether the work was right.
//
// Each kind of finding comes from a [Rule]. Add your own to [Config.Rules], and
// test it with package retrotest.
package retro
