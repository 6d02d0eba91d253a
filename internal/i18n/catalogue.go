package i18n

import (
	"embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed catalogues
var files embed.FS

// A catalogue holds the translation of each message.
type catalogue map[Message]string

// catalogues has a loader for each language, so that a process parses only the one it uses.
var catalogues = sync.OnceValue(func() map[Language]func() catalogue {
	loaders := map[Language]func() catalogue{}
	entries, _ := files.ReadDir("catalogues") // embedded, and so always there
	for _, entry := range entries {
		loaders[Language(strings.TrimSuffix(entry.Name(), ".txt"))] = sync.OnceValue(func() catalogue {
			data, _ := files.ReadFile("catalogues/" + entry.Name())
			return parse(string(data))
		})
	}
	return loaders
})

// parse passes over comments. A test makes sure that it passes over nothing else.
func parse(text string) catalogue {
	c := make(catalogue, strings.Count(text, "\n"))
	for line := range strings.Lines(text) {
		left, right, _ := strings.Cut(strings.TrimSpace(line), "\t")
		message, leftErr := strconv.Unquote(left)
		translation, rightErr := strconv.Unquote(right)
		if leftErr == nil && rightErr == nil {
			c[Message(message)] = translation
		}
	}
	return c
}

// Languages returns English and those that have a catalogue.
func Languages() []Language {
	return append([]Language{English}, slices.Sorted(maps.Keys(catalogues()))...)
}

// Choices names the languages for an error message, as in "en or zh".
func Choices() string {
	var codes []string
	for _, l := range Languages() {
		codes = append(codes, string(l))
	}
	return strings.Join(codes, " or ")
}
