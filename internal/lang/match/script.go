package match

import "github.com/waymark/waymark/internal/lang"

type script int

const (
	latin script = iota
	otherLatin
	han
	kana
	otherScript
	scriptCount
)

// scripts says how much of a text is written in each script. A word counts as two characters.
type scripts [scriptCount]int

func (s *scripts) count(p lang.Piece, text string) {
	const lastLatin, lastKana = 0x24f, 0x30ff
	r, _ := lang.RuneAt(text, p.Start)
	switch {
	case p.Kind == lang.Ideograph:
		s[han]++
		if r <= lastKana {
			s[kana] += 2
		}
	case p.Kind != lang.Letters:
	case r > lastLatin:
		s[otherScript] += 2
	default:
		s[latin] += 2
	}
}

// language returns the script that a text is mainly in. Names and code are Latin
// in every language, so a little of another script outweighs them.
func (s *scripts) language() script {
	switch {
	case s[kana]*4 > s[han] && s[han]*2 > s[latin]:
		return kana
	case s[han]*3 > s[latin]*2:
		return han
	case s[otherScript]*2 > s[latin]:
		return otherScript
	case s[otherLatin]*16 > s[latin]:
		return otherLatin
	}
	return latin
}

// InOtherLanguage reports whether the document could give the rule only in translation.
func (d *Document) InOtherLanguage(r *Rule) bool {
	own, wanted := d.scripts.language(), r.text.scripts.language()
	if wanted == latin && r.text.scripts[han] > 1 {
		wanted = han // a few characters round a long name
	}
	if own == wanted || d.scripts == (scripts{}) {
		return false
	}
	// English with much Chinese in it could have given a Chinese rule as it was.
	const minCharacters, minRatio = 100, 0.4
	hasMuchChinese := d.scripts[han] > minCharacters && float64(d.scripts[han]) > minRatio*float64(d.scripts[latin])
	return wanted != han || !hasMuchChinese
}
