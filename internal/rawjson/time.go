package rawjson

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	// A number is in seconds if that puts it from 2001 to 5138. As milliseconds it would be before 1974.
	minSeconds = 1_000_000_000
	maxSeconds = 100_000_000_000
	lastYear   = 9999 // that JSON can hold
)

// Time reads an ISO 8601 time, in UTC if it has no zone, or a number of seconds or
// milliseconds since 1970. It returns the zero time for anything else.
func (v Value) Time() time.Time {
	var t time.Time
	if v.Kind() == Number {
		t = v.sinceEpoch()
	} else if v.Kind() == String && t.UnmarshalText(v.Word()) != nil {
		t = looseTime(v.Text())
	}
	if year := t.UTC().Year(); year < 1 || year > lastYear {
		return time.Time{}
	}
	return t
}

func (v Value) sinceEpoch() time.Time {
	switch n := v.Int64(); {
	case n <= 0:
		return time.Time{}
	case n < minSeconds, n >= maxSeconds:
		return time.UnixMilli(n).UTC()
	}
	seconds, _ := strconv.ParseFloat(string(v.Bytes()), 64) // Int64 could read it
	return time.UnixMilli(int64(math.Round(seconds * 1000))).UTC()
}

// looseTime reads the forms that languages other than Go and JavaScript print.
func looseTime(text string) time.Time {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	return time.Time{}
}
