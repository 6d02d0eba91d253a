package rawjson

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// tree converts v to what encoding/json decodes.
func tree(v Value) any {
	switch v.Kind() {
	case Object:
		object := map[string]any{}
		for key, member := range v.Fields() {
			object[key.Text()] = tree(member)
		}
		return object
	case Array:
		array := []any{}
		for item := range v.Items() {
			array = append(array, tree(item))
		}
		return array
	case String:
		return v.Text()
	case Number:
		return json.Number(v.Raw())
	case Bool:
		return v.True()
	default:
		return nil
	}
}

// agree checks text against encoding/json. Only the inside of strings is checked
// less strictly, so a text without backslashes or control characters must get
// the same verdict.
func agree(t interface{ Errorf(string, ...any) }, text string) {
	v, err := new(Parser).Parse([]byte(text))
	if !json.Valid([]byte(text)) {
		if err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r == '\\' || r < ' ' }) {
			t.Errorf("Parse(%q) accepted invalid JSON", text)
		}
		tree(v)
		return
	}
	var want any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := errors.Join(err, decoder.Decode(&want)); err != nil {
		t.Errorf("Parse(%q): %v", text, err)
	} else if diff := cmp.Diff(want, tree(v)); diff != "" && utf8.ValidString(text) {
		t.Errorf("Parse(%q) (-want +got):\n%s", text, diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		``, ` `, `{}`, `[]`, `[1,]`, `{"a":1,}`, `{"a" 1}`, `{"a":1}{"a":1}`, `01`, `-`, `1.`, `1e+`, `-0.5E-3`, `tru`, `nul1`,
		` { "a" : [ true , null , "x\\" , "\"" ] } `, `"\ud83d\ude00 \ud83d x \ude00 \u00e9 \/\b\f\n\r\t"`, `"\ud83d\u0041"`, `"\u12"`, `"a\`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, text) })
}

func TestAgreesWithEncodingJSON(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`{`, `}`, `[`, `]`, `,`, `:`, ` `, `"k":`, `"v"`, `"\\"`, `"\"é\n"`, `1`, `-2.5e3`, `true`, `null`})
	rapid.Check(t, func(t *rapid.T) {
		agree(t, strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), ""))
		valid, _ := json.Marshal(rapid.MapOf(rapid.String(), rapid.SliceOf(rapid.String())).Draw(t, "object"))
		agree(t, string(valid))
		if _, err := new(Parser).Parse(valid[:rapid.IntRange(0, len(valid)-1).Draw(t, "cut")]); !errors.Is(err, ErrTruncated) {
			t.Errorf("a cut text gave %v", err)
		}
	})
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	for text, want := range map[string]error{
		nested(MaxDepth):                             nil,
		nested(MaxDepth + 1):                         ErrTooDeep,
		"[" + strings.Repeat("0,", MaxValues) + "0]": ErrTooLarge,
	} {
		if _, err := new(Parser).Parse([]byte(text)); !errors.Is(err, want) {
			t.Errorf("Parse of %d bytes: %v, want %v", len(text), err, want)
		}
	}
}

func TestWrongTypesReadAsZero(t *testing.T) {
	v, err := new(Parser).Parse([]byte(`{"inner":{"n":9},"n":12.7,"s":"7","huge":1e400,"null":null}`))
	if err != nil {
		t.Fatal(err)
	}
	type reads struct {
		N, S, Huge int
		Text       string
		Null, Deep bool
	}
	got := reads{v.Get("n").Int(), v.Get("s").Int(), v.Get("huge").Int(), v.Get("n").Text(), v.Get("null").Exists(), v.Get("no").Get("such").Exists()}
	if diff := cmp.Diff(reads{N: 12}, got); diff != "" {
		t.Error(diff)
	}
}
