package rawjson

import (
	"testing"
	"time"
)

func TestTime(t *testing.T) {
	newYear := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]time.Time{
		`1767225600`: newYear, `1767225600.2`: newYear.Add(200 * time.Millisecond), `1767225600000`: newYear,
		`"2026-01-01T00:00:00Z"`: newYear, `"2026-01-01 00:00:00"`: newYear, `"2026-01-01T08:00:00+0800"`: newYear,
		`null`: {}, `-1`: {}, `1e18`: {}, `"soon"`: {}, `"9999-12-31 23:00:00-0800"`: {},
	} {
		v, err := new(Parser).Parse([]byte(text))
		if got := v.Time(); err != nil || !got.Equal(want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestWithIntegers(t *testing.T) {
	const text = `{"a":[1.0,-2e1,1.5],"b":"1.0","c":9007199254740993}`
	if got := string(WithIntegers([]byte(text))); got != `{"a":[1,-20,1.5],"b":"1.0","c":9007199254740993}` {
		t.Error(got)
	}
}
