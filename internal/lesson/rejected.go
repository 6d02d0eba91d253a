package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
)

// This file knows errors that reject one word of a command: an option, or a field in a
// list. Any later call without that word shows the cure.

// A rejection is the word that a program would not take.
type rejection struct {
	word string
	list string // the option in whose list it stood, if it is a field
}

var saysUnknown = containing(`(?i)unknown|unrecogni[sz]ed|illegal|invalid option|unexpected|not defined|no such|无效|识别的选项|未知`)

func rejectionOf(v invocation, line string) rejection {
	if !saysUnknown(line) {
		return rejection{}
	}
	for i := v.program + 1; i < len(v.words); i++ {
		if flag, _, _ := strings.Cut(v.words[i], "="); namesFlag(line, flag) {
			return rejection{word: flag}
		}
		for field := range strings.SplitSeq(v.words[i], ",") {
			if strings.Contains(line, `field: "`+field+`"`) {
				return rejection{word: field, list: v.words[i-1]}
			}
		}
	}
	return rejection{}
}

// namesFlag also knows the way of getopt, which writes -A as "-- A".
func namesFlag(line, flag string) bool {
	if len(flag) < 2 || flag[0] != '-' || flag == "--" {
		return false
	}
	return mentions(line, flag) || strings.HasSuffix(strings.ReplaceAll(line, "'", ""), "-- "+flag[1:])
}

// choices returns the fields of the rejected word's list, or else the options.
func (r rejection) choices(v invocation) (words []string) {
	for i := v.program + 1; i < len(v.words); i++ {
		switch flag, _, _ := strings.Cut(v.words[i], "="); {
		case r.list == "" && strings.HasPrefix(flag, "-"):
			words = append(words, flag)
		case v.words[i-1] == r.list:
			words = append(words, strings.Split(v.words[i], ",")...)
		}
	}
	return words
}

// cure returns how the calls of a later line did without the word, and which of them shows it.
// What took its place is given only for a line that just reads.
func (r rejection) cure(failed invocation, calls []invocation, a *waymark.Attempt) ([]change, *invocation) {
	i := slices.IndexFunc(calls, func(v invocation) bool { return v.verb == failed.verb })
	if i < 0 && r.list == "" && len(calls) > 0 {
		return []change{{dropped, r.word}}, &calls[0] // it did without the whole command
	}
	if i < 0 {
		return nil, nil
	}
	before, now := r.choices(failed), r.choices(calls[i])
	if slices.Contains(now, r.word) || r.list != "" && now == nil {
		return nil, nil
	}
	changes := []change{{dropped, r.word}}
	fresh := slices.DeleteFunc(now, func(word string) bool { return slices.Contains(before, word) })
	for _, word := range fresh {
		// A call may ask for any other field beside, so only a like name stands for this one.
		isAlike := strings.Contains(strings.ToLower(word), strings.ToLower(strings.TrimSuffix(r.word, "s")))
		if a.Inspects && len(fresh) == 1 && (r.list == "" || isAlike) {
			changes = append(changes, change{swapped, word})
		}
	}
	return changes, &calls[i]
}
