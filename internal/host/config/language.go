package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/i18n"
)

// Language returns the language of a --lang flag or, if that is empty, of the
// locale. A locale that has no catalogue gets English.
func Language(flag string, getenv func(string) string) (i18n.Language, error) {
	code := strings.ToLower(cmp.Or(flag, getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")))
	if end := strings.IndexAny(code, "_-.@"); end >= 0 {
		code = code[:end]
	}
	switch {
	case slices.Contains(i18n.Languages(), i18n.Language(code)):
		return i18n.Language(code), nil
	case flag == "":
		return i18n.English, nil
	}
	return "", fmt.Errorf("--lang must be %s, not %q", i18n.Choices(), flag)
}

// Help prints a command's help in the language that [Language] gives.
func Help(env cli.Env, flag string, help i18n.Page) error {
	language, err := Language(flag, env.Getenv)
	if err == nil {
		_, err = fmt.Fprint(env.Stdout, language.Page(help))
	}
	return err
}
