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
	if err := checkLanguage("--lang", flag); err != nil {
		return "", err
	}
	if language, ok := languageOf(cmp.Or(flag, getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))); ok {
		return language, nil
	}
	return i18n.English, nil
}

// languageOf takes a code or a locale, such as "zh" or "zh_CN.UTF-8".
func languageOf(locale string) (language i18n.Language, known bool) {
	code := strings.ToLower(locale)
	if end := strings.IndexAny(code, "_-.@"); end >= 0 {
		code = code[:end]
	}
	return i18n.Language(code), slices.Contains(i18n.Languages(), i18n.Language(code))
}

func checkLanguage(setting, value string) error {
	if _, known := languageOf(value); !known && value != "" {
		return fmt.Errorf("%s must be %s, not %.40q", setting, i18n.Choices(), value)
	}
	return nil
}

// Spoken returns the language of a command that needs no other setting, and so works
// beside a config that is wrong.
func Spoken(env cli.Env, flag string) (i18n.Language, error) {
	cfg, _ := fromFile(env, "")
	return Language(cmp.Or(flag, cfg.Lang), env.Getenv)
}

// Help prints a command's help, with each command line as the user has to type it.
func Help(env cli.Env, flag string, help i18n.Page) error {
	language, err := Spoken(env, flag)
	if err != nil {
		return err
	}
	page := language.Page(help)
	for _, command := range [...]string{"retro ", "guard ", "compaction ", "doctor "} {
		page = strings.ReplaceAll(page, "\n  "+command, "\n  "+env.Prefix+command)
	}
	_, err = fmt.Fprint(env.Stdout, page)
	return err
}
