package retro_test

import (
	"fmt"
	"log"

	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

// An engine gives findings as they arise, with none of the guard's modes and budgets.
func ExampleEngine() {
	session := retrotest.Session(retrotest.Times(3, retrotest.Shell("make").Fails("no rule")))
	engine, err := retro.NewEngine(session.Header, retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range session.Events {
		placed, err := engine.Place(event)
		if err != nil {
			log.Fatal(err)
		}
		for _, f := range engine.Run(placed) {
			fmt.Println(f.Rule, "at seq", placed.Where().Seq)
		}
	}
	// Output: R1 at seq 6
}
