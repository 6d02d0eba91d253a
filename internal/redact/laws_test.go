package redact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSecretsTakesAnyText(t *testing.T) {
	pieces := []string{"\x00", "\n", "\xff", "密码", "“", "PRIVATE KEY", "-----BEGIN ", "-----END "}
	for _, row := range rows(t, "shapes.txt") {
		pieces = append(pieces, strings.SplitAfter(row, " ")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		for end := range len(text) + 1 {
			if got := Secrets(text[:end]); got != text[:end] && !strings.Contains(got, Masked) {
				t.Fatalf("Secrets(%q) = %q", text[:end], got)
			}
		}
	})
}
