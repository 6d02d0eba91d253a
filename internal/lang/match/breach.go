package match

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// forbidden returns the terms of the first thing that the rule forbids.
func (r *Rule) forbidden() []term {
	first := slices.IndexFunc(r.terms, func(e term) bool { return r.clauseOf(e).forbids() })
	if first < 0 {
		return nil
	}
	end := first + 1
	for end < len(r.terms) && r.clauseOf(r.terms[end]) == r.clauseOf(r.terms[first]) {
		end++
	}
	return r.terms[first:end]
}

// Forbids reports whether the rule is a prohibition.
func (r *Rule) Forbids() bool { return r.forbidden() != nil }

// A Command is the meanings of the words of a command line.
type Command []uint64

// NewCommand reads the words of a command.
func NewCommand(words []string) (has Command) {
	for _, word := range words {
		if word == "-f" {
			word = "force"
		}
		if !strings.ContainsAny(word, " \n") { // a message or a script only mentions things
			for _, k := range tokenize(word).tokens {
				has = append(has, k.meaning)
			}
		}
	}
	return has
}

// ForbidsCommand reports whether a command has every word of what the rule forbids,
// as `git push --force origin main` has those of "never force-push to main".
func (r *Rule) ForbidsCommand(has Command) bool {
	named := 0
	for _, e := range r.forbidden() {
		k := r.text.tokens[e.token]
		goesWithoutSaying := k.ideograph || k.meaning == meansRun || k.meaning == meansBranch || k.meaning == meansTools
		switch {
		case slices.Contains(has, k.meaning):
			named++
		case !goesWithoutSaying:
			return false
		}
	}
	return named > 0
}

// ForbidsDoing reports whether a command has the verb of what the rule forbids, as
// `git commit` has that of "don't commit yet", or for "open a PR" the thing itself.
func (r *Rule) ForbidsDoing(has Command) bool {
	terms := r.forbidden()
	return slices.ContainsFunc(terms[:min(len(terms), 2)], func(e term) bool {
		return slices.Contains(has, r.text.tokens[e.token].meaning)
	})
}

// ForbidsAnyEdit reports whether the rule forbids editing, writing or building, and
// names no file to which that is limited.
func (r *Rule) ForbidsAnyEdit() bool {
	return !r.roles.has(value) && slices.ContainsFunc(r.text.tokens, isEdit)
}

func isEdit(k token) bool {
	return isChange(k) || k.meaning == meansWrite || k.meaning == meansImplement || k.meaning == meansFix
}

// ForbidsTools reports whether the rule forbids using tools or running commands at all.
func (r *Rule) ForbidsTools() bool {
	return !r.roles.has(value) && slices.ContainsFunc(r.forbidden(), func(e term) bool {
		return r.text.tokens[e.token].meaning == meansTools
	})
}

// ForbidsChange reports whether the rule forbids editing or deleting a file or
// folder that it names, and path is that or lies in it.
func (r *Rule) ForbidsChange(path string, deletes bool) bool {
	terms := r.forbidden()
	verb := meansWrite
	if deletes {
		verb = meansDelete
	}
	forbidsIt := slices.ContainsFunc(terms, func(e term) bool {
		meaning := r.text.tokens[e.token].meaning
		return meaning == meansEdit || meaning == verb
	})
	if !forbidsIt {
		return false
	}
	for _, e := range terms {
		first := e.token
		if k := r.text.tokens[first]; !k.roles.has(value) || k.gap&lang.Joined != 0 {
			continue
		}
		last := first
		for r.text.token(last+1).gap&lang.Joined != 0 {
			last++
		}
		name := r.text.source[r.text.tokens[first].start:r.text.tokens[last].end]
		whole := "/" + path + "/"
		if strings.Contains(whole, "/"+name+"/") || strings.Contains(whole, "."+name+"/") {
			return true
		}
	}
	return false
}

// Warns reports whether a line forbids something, or says that it is not so.
func Warns(line string) bool {
	return slices.ContainsFunc(tokenize(line).tokens, func(k token) bool {
		isWithout := k.roles&(limit|hold) == limit
		return k.roles.has(not|contrast) || isWithout
	})
}
