package retro_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

func runRule(rule retro.Rule, steps ...retrotest.Step) {
	cfg := retro.DefaultConfig()
	cfg.Rules = append(cfg.Rules, rule)
	report, err := retro.Analyze(retrotest.Session(steps...), cfg)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Println(f.ID, f.Summary)
	}
}

func ExampleEachAttempt() {
	check := func(p *retro.Pass, a *waymark.Attempt) {
		if strings.HasPrefix(a.Call.Action.Command, "sudo ") {
			p.Notify(retro.Finding{Summary: p.Quote(a.Name()) + " ran as root", Evidence: []waymark.Evidence{a.Evidence()}})
		}
	}
	rule := retro.Rule{ID: "root", Title: "Ran as root", New: retro.EachAttempt(check)}
	runRule(rule, retrotest.Shell("make"), retrotest.Shell("sudo make install"))
	// Output: root-1 `sudo make install` ran as root
}

func ExampleEachEvent() {
	check := func(p *retro.Pass, event waymark.Event) {
		if c, ok := event.(waymark.Compaction); ok && c.Summary == "" && !c.Opaque {
			p.Notify(retro.Finding{Summary: "The summary was empty", Evidence: []waymark.Evidence{c.Evidence()}})
		}
	}
	rule := retro.Rule{ID: "empty", Title: "Empty summary", New: retro.EachEvent(check)}
	runRule(rule, retrotest.Compaction("All is well."), retrotest.Compaction(""))
	// Output: empty-1 The summary was empty
}
