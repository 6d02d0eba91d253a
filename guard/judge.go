package guard

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

// judging stands in for the importer's Judge while the guard is locked, since a call to
// a model must not hold up the agent's tools. A first pass gathers the questions, and a
// second gives the answers.
type judging struct {
	questions []question
	answers   map[question]compaction.Verdict
}

type question struct {
	constraint, summary string
	verdict             compaction.Verdict
}

func (j *judging) judge(constraint, summary string, verdict compaction.Verdict) compaction.Verdict {
	q := question{constraint, summary, verdict}
	if answer, ok := j.answers[q]; ok {
		return answer
	}
	j.questions = append(j.questions, q)
	return verdict
}

// askJudge returns what the importer's Judge says of the verdicts of a compaction, or
// nil for any other event. The guard must not be locked.
func (g *Guard) askJudge(event waymark.Event) map[question]compaction.Verdict {
	c, ok := event.(waymark.Compaction)
	if pointer, isPointer := event.(*waymark.Compaction); isPointer && pointer != nil {
		c, ok = *pointer, true
	}
	if !ok || !g.lock() {
		return nil
	}
	judge := g.cfg.Judge
	g.judging = judging{}
	if judge != nil {
		g.auditor.Preview(c)
	}
	questions := g.judging.questions
	g.mu.Unlock()

	answers := map[question]compaction.Verdict{}
	for _, q := range questions {
		if _, asked := answers[q]; !asked {
			answers[q] = judge(q.constraint, q.summary, q.verdict)
		}
	}
	return answers
}
