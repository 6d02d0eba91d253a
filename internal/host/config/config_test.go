package config

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/i18n"
)

var withoutRules = cmpopts.IgnoreFields(Config{}, "Rules")

func TestAccepted(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("topN: 2\r\n")
	two := func(c *Config) { c.TopN = 2 }
	for text, change := range map[string]func(*Config){
		"": func(*Config) {}, "# nothing\n": func(*Config) {}, "---\n": func(*Config) {},
		"topN: 2": two, "topN: 2.0": two, "\ufefftopN: 2\r\n": two, "---\ntopN: 2\n---\n": two, wide: two,
		"bigOutputTokens: 0":                    func(c *Config) { c.BigOutputTokens = 0 },
		"live.maxChars: 200":                    func(c *Config) { c.Live.MaxChars = 200 },
		"prices.input: 3\nprices.output: 9":     func(c *Config) { c.Prices.Input, c.Prices.Output = 3, 9 },
		"correctionKeywords: []":                func(c *Config) { c.CorrectionKeywords = []string{} },
		"correctionKeywords: ['no', '404', 不对]": func(c *Config) { c.CorrectionKeywords = []string{"no", "404", "不对"} },
	} {
		want := Default()
		change(&want)
		got, err := FromYAML([]byte(text))
		if diff := cmp.Diff(want, got, withoutRules); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestRefused(t *testing.T) {
	for text, want := range map[string]string{
		"topn: 2":                         `unknown key "topn" (did you mean "topN"?)`,
		"fail_loop_min: 2":                `did you mean "failLoopMin"`,
		"maxChars: 200":                   `did you mean "live.maxChars"`,
		"live.maxChars: 2":                "live.maxChars must be from 150",
		"live.maxChars: 200\nlive: {}":    "move live.maxChars into the section live",
		"mode: warn":                      "guard mode VALUE --default",
		"delivery: user":                  "guard delivery VALUE --default",
		"Home: /x":                        `unknown key "Home"`,
		"'-': 1":                          `unknown key "-"`,
		"topN: 2\ntopN: 3":                `line 2: key "topN" already set`,
		"topN: '2'":                       "topN must be a whole number",
		"topN: 2.5":                       "topN must be a whole number",
		"topN: .inf":                      "topN must be a whole number",
		"topN:":                           "topN must be a whole number, not empty",
		"topN: 0":                         "topN must be at least 1",
		"bigOutputTokens: .nan":           "bigOutputTokens must be a finite number",
		"similarityThreshold: 80":         "similarityThreshold must be above 0",
		"tokenEstimator: gpt":             "tokenEstimator must be deepseek",
		"correctionKeywords: [wrong, no]": "item 2 of correctionKeywords must be a string, not the boolean false (put it in quotes)",
		"volatileArgumentKeys: [404]":     "item 1 of volatileArgumentKeys must be a string",
		"volatileArgumentKeys: id":        "volatileArgumentKeys must be a list",
		"temporaryPathPrefixes: ['']":     "temporaryPathPrefixes must not hold an empty string",
		"- topN":                          "expected key: value pairs",
		"topN: 2\n---\ntopN: 3":           "more than one",
		"topN: [":                         "line 1",
	} {
		if _, err := FromYAML([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestFromJSON(t *testing.T) {
	want := Default()
	want.TopN, want.CorrectionKeywords = 2, []string{"😀"}
	got, err := FromJSON([]byte(`{"topN":2,"correctionKeywords":["\ud83d\ude00"]}`))
	if diff := cmp.Diff(want, got, withoutRules); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, text := range []string{`{"topN":1,"topN":2}`, `{"live":{"topN":1,"topN":2}}`, `{"TopN":1}`, `{"topN":1.5}`, `{"topN":null}`} {
		if _, err := FromJSON([]byte(text)); err == nil || !strings.Contains(err.Error(), "topN") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestSectionsNameTheirKeys(t *testing.T) {
	var got struct {
		Live struct {
			MaxChars int `json:"maxChars"`
		} `json:"live"`
	}
	err := setSection(reflect.ValueOf(&got).Elem(), "", map[string]any{"live": map[string]any{"maxChars": 200, "maxChar": 1}})
	if got.Live.MaxChars != 200 || err == nil || !strings.Contains(err.Error(), `did you mean "live.maxChars"`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatIsAcceptedIsValid(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"topN: ", "correctionKeywords: ", "\n", "[", "]", "{", "}", "- ", "0", "7", "~", "&a ", "*a", "<<: ", "? "})
	rapid.Check(t, func(t *rapid.T) {
		cfg, err := FromYAML([]byte(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")))
		if err == nil && cfg.Validate() != nil {
			t.Fatal(cfg.Validate())
		}
	})
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct {
		flag, all, messages, lang string
		want                      i18n.Language
	}{
		{want: "en"}, {lang: "zh_CN.UTF-8", want: "zh"}, {lang: "fr_FR", want: "en"},
		{messages: "zh_TW", lang: "en_US", want: "zh"}, {all: "C", messages: "zh_CN", want: "en"},
		{flag: "en", all: "zh_CN", want: "en"}, {flag: "zh-CN", want: "zh"}, {flag: "fr"},
	} {
		vars := map[string]string{"LC_ALL": c.all, "LC_MESSAGES": c.messages, "LANG": c.lang}
		if got, err := Language(c.flag, func(k string) string { return vars[k] }); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestCharacterThatYAMLForbids(t *testing.T) {
	for text, want := range map[string]string{"live:\n\tmaxChars: 200\n": "not tabs", "```yaml\ntopN: 2\n```\n": "``` line", "pinned:\n- `make` first\n": "quote"} {
		if _, err := FromYAML([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
