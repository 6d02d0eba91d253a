package main

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/tokens/internal/feature"
	"github.com/waymark/waymark/tokens/internal/sample"
)

func TestFitLearnsAKnownTokenizer(t *testing.T) {
	made := func(words, numbers int) sample.Sample {
		return sample.Sample{
			Text:     strings.Repeat("word ", words) + strings.Repeat("12345 ", numbers),
			DeepSeek: words + 3*numbers,
		}
	}
	var train []sample.Sample
	for i := range 400 {
		train = append(train, made(i/20, i%20))
	}
	table := tokenizer{count: func(s sample.Sample) int { return s.DeepSeek }}.fit(train)
	test := made(100, 50)
	if got := feature.Estimate(string(table), test.Text); max(got-test.DeepSeek, test.DeepSeek-got) > 2 {
		t.Errorf("Estimate = %d, want about %d", got, test.DeepSeek)
	}
}

func TestProject(t *testing.T) {
	for source, want := range map[string]string{
		"npm:zod@3.25.76:src/a.ts":       "zod",
		"gomod:gin-gonic/gin@v1.9:fs.go": "gin-gonic/gin",
		"go1.26:src/io/io.go":            "go1.26",
		"go1.26":                         "go1.26",
	} {
		if got := project(source); got != want {
			t.Errorf("project(%q) = %q, want %q", source, got, want)
		}
	}
}
