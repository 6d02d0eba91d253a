package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/i18n"
)

// Language returns the language of a --lang flag or, if that is empty, of the
// locale. Any locale but a Chinese one gets English.
func Language(flag string, getenv func(string) string) (i18n.Language, error) {
	code := strings.ToLower(cmp.Or(flag, getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")))
	if end := strings.IndexAny(code, "_-.@"); end >= 0 {
		code = code[:end]
	}
	switch {
	case code == string(i18n.Chinese):
		return i18n.Chinese, nil
	case code == string(i18n.English) || flag == "":
		return i18n.English, nil
	}
	return "", fmt.Errorf("--lang must be en or zh, not %q", flag)
}

// Help prints a command's help in the language that [Language] gives.
func Help(env cli.Env, flag, english, chinese string) error {
	language, err := Language(flag, env.Getenv)
	if err == nil {
		_, err = fmt.Fprint(env.Stdout, language.Pick(english, chinese))
	}
	return err
}
