// Package sample reads texts with exact token counts and scores estimates
// against them, for the fit command and the accuracy test.
package sample

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
)

// Sample is a text with its exact token counts.
type Sample struct {
	Class  string
	Source string
	// Before is the end of what precedes Text, if that is cut from a longer text.
	Before   string
	Text     string
	DeepSeek int
	O200k    int
}

// ReadFile decodes a file of gzipped JSON lines.
func ReadFile(path string) ([]Sample, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("read samples: %w", err)
	}
	var samples []Sample
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var s Sample
		if err := decoder.Decode(&s); err != nil {
			return nil, fmt.Errorf("read sample %d: %w", len(samples)+1, err)
		}
		samples = append(samples, s)
	}
	return samples, nil
}

// All is the class of Errors that holds every sample.
const All = "all"

// Errors holds absolute errors by class, as percentages of the exact count.
type Errors map[string][]float64

// Add records one estimate.
func (e Errors) Add(class string, estimate, exact int) {
	percent := 100 * math.Abs(float64(estimate-exact)) / float64(exact)
	e[class] = append(e[class], percent)
	e[All] = append(e[All], percent)
}

// Summary returns the mean and the 95th percentile (nearest rank) of a class
// that has errors.
func (e Errors) Summary(class string) (mean, p95 float64) {
	sorted := slices.Sorted(slices.Values(e[class]))
	for _, percent := range sorted {
		mean += percent / float64(len(sorted))
	}
	return mean, sorted[(95*len(sorted)-1)/100]
}
