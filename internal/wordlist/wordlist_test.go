package wordlist_test

import (
	"fmt"
	"slices"

	"github.com/waymark/waymark/internal/wordlist"
)

const list = "# Negations.\n[not]\nnot  do+not\r\n\n# Firm ones.\n[not strong]\nnever\nnot"

func ExampleSections() {
	for heading, body := range wordlist.Sections(list) {
		fmt.Printf("%s: %q\n", heading, slices.Collect(wordlist.Words(body)))
	}
	// Output:
	// not: ["not" "do+not"]
	// not strong: ["never" "not"]
}

func ExampleLazy() {
	fmt.Println(wordlist.Lazy(list)())
	// Output: map[do+not:not never:not strong not:not strong]
}
