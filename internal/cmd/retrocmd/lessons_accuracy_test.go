package retrocmd

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/retro"
)

// A label is a model-labelled lesson, kind of noise or wrong piece of advice.
type label struct{ Project, Label, Match string }

func (l label) matches(n retro.Lesson) bool {
	text := n.Text
	if l.Label != "wrong" {
		text += "\n" + n.Command + "\n" + n.Error
	}
	return regexp.MustCompile(l.Match).MatchString(text)
}

func readLabels(t *testing.T) map[string][]label {
	labels := map[string][]label{}
	for _, name := range []string{"eval/lessons.jsonl", "eval/lessons-more.jsonl"} {
		data, err := os.ReadFile(corpus.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var row label
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			labels[row.Project] = append(labels[row.Project], row)
		}
	}
	return labels
}

type lessonScore struct{ labelled, found, listed, noise, wrong, lines, labelledLines int }

// scoreLessons gives a wrong proposal nothing, and any other one lesson at most.
func scoreLessons(lessons []retro.Lesson, labels []label) lessonScore {
	score := lessonScore{listed: len(lessons)}
	unfound := slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return l.Label != "lesson" })
	score.labelled = len(unfound)
	for _, n := range lessons {
		is := func(kind string) bool {
			return slices.ContainsFunc(labels, func(l label) bool { return l.Label == kind && l.matches(n) })
		}
		if n.Proposed {
			score.lines++
		}
		switch {
		case is("wrong"):
			score.wrong++
		case is("lesson"):
			if i := slices.IndexFunc(unfound, func(l label) bool { return l.matches(n) }); i >= 0 {
				unfound = slices.Delete(unfound, i, i+1)
			}
			if n.Proposed {
				score.labelledLines++
			}
		case is("noise"):
			score.noise++
		}
	}
	score.found = score.labelled - len(unfound)
	return score
}

// leastFound is how many labelled lessons each project must keep showing.
var leastFound = map[string]int{
	"agent-swarm": 1, "cee": 2, "cipher-box": 3, "context-evaluator": 5, "entire-cli": 4, "git-sync": 3,
	"lock-code-manager": 7, "monodreams": 4, "oh-my-posh": 6, "skill-forge": 7,
	"agent-tail": 2, "code-insights": 6, "mise": 7,
}

func TestLabelledLessons(t *testing.T) {
	labels := readLabels(t)
	for _, project := range slices.Sorted(maps.Keys(labels)) {
		t.Run(project, func(t *testing.T) {
			lessons := newScratch(t).project(corpus.Path(t, "corpus/projects/"+project)).Lessons
			score := scoreLessons(lessons, labels[project])
			t.Logf("%+v", score)
			if score.wrong > 0 || score.noise > 0 || score.found < leastFound[project] {
				t.Errorf("want no wrong advice, no noise and %d lessons", leastFound[project])
			}
			if score.labelledLines*10 < score.lines*7 {
				t.Error("want seven lines in ten to be labelled lessons")
			}
			if score.labelled == 0 && score.listed > 0 {
				t.Error("there is nothing to learn here")
			}
		})
	}
}
