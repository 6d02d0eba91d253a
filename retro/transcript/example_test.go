package transcript_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro/transcript"
)

func ExampleRead() {
	log := strings.NewReader(`{"type":"user","sessionId":"s1","uuid":"u1","message":{"content":"Fix the build."}}
a damaged line
`)
	header, events, err := transcript.Read(log)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(header.Host, header.ID)
	for event, err := range events {
		if issue, ok := errors.AsType[waymark.Issue](err); ok && issue.Skipped {
			fmt.Println("could not read line", issue.Line)
		}
		if message, ok := event.(waymark.UserMessage); ok {
			fmt.Println("the user said:", message.Text)
		}
	}
	// Unordered output:
	// claude-code s1
	// the user said: Fix the build.
	// could not read line 2
}

func ExampleRead_zstd() {
	_, _, err := transcript.Read(strings.NewReader("\x28\xB5\x2F\xFD"))
	fmt.Println(err)
	// Output: transcript: the log is compressed with zstd: unpack it, or pass a zstd decoder as the reader
}
