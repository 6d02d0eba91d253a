package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/loop"
	"github.com/waymark/waymark/internal/redact"
)

// How many file names, and ranges under each name, R2 remembers.
const (
	rememberedNames  = 50_000
	rememberedRanges = 256
)

// RepeatedRead is R2: RereadMin successful reads of one file with the same range
// and content, by a read tool or through the shell.
//
// Reads that were issued together count once. The count starts again after a
// write to the file, a command that changes files it does not name, a wait, a
// compaction, or a human message that asks for the file.
func RepeatedRead() Rule {
	return Rule{ID: "R2", Title: "Repeated read", New: func(p *Pass) Observer {
		names, ranges := rememberedNames, rememberedRanges
		if p.Live {
			names, ranges = loop.LiveNames, loop.LiveRanges
		}
		return &stretches{
			pass:     p,
			Detector: loop.NewRereads(p.Config.RereadMin, names, ranges),
			begin: func(a *waymark.Attempt, _ loop.Repeat) Finding {
				return Finding{Tool: a.Call.Tool, Subject: p.excerpt(a.Reads[0].Path)}
			},
			finish: p.finishReread,
		}
	}}
}

func (p *Pass) finishReread(f *Finding, _ loop.Repeat) {
	l, file := p.Config.Language, redact.Code(f.Subject)
	f.Confidence = High
	f.Summary = loop.Reread.Summary(l, file, f.Count)
	f.Suggestion = loop.Reread.Advice(l, waymark.Read)
	f.Limitations = []string{l.Text("A host may drop old output from the context without logging that.")}
}
