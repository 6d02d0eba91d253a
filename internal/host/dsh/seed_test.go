package dsh

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

var marker = row("session/end-seed", `"inherited":true`)

func forkOfFork(more string) []string {
	return []string{
		head(4, more+`"isSeeded":true,"parentSession":"p",`), turn, said("user", "a"), marker, said("user", "b"), marker,
		said("user", "c"), row("session/end-seed", ""), said("user", "d"),
	}
}

func TestInherited(t *testing.T) {
	nested := forkOfFork(`"origin":"subagent",`)
	nested[3] = row("subagent/descriptor", "")
	for name, test := range map[string]logCase{
		"fork of a fork": {forkOfFork(""), []string{"1 human a inherited", "3 human b inherited", "5 human c", "7 human d"}},
		"subagent":       {forkOfFork(`"origin":"subagent",`), []string{"1 human a inherited", "3 human b inherited", "5 injected c", "7 injected d"}},
		"of a subagent":  {nested, []string{"1 human a inherited", "3 injected b inherited", "5 injected c", "7 injected d"}},
		"seedLength":     {forkOfFork(`"seedLength":3,`), []string{"1 human a inherited", "3 human b", "5 human c", "7 human d"}},
		"resumed":        {[]string{head(2, ""), turn, said("user", "a"), row("session/end-seed", "")}, []string{"1 human a"}},
		"no marker": {forkOfFork("")[:3], []string{
			"1 human a inherited", "the end of this fork's inherited events is not marked, so all count for its parent",
		}},
	} {
		check(t, name+", stream", test.want, outline(hosttest.Lines(t, Format{}, test.log...)))
		check(t, name+", file", test.want, outline(hosttest.File(t, Format{}, write(t, t.TempDir(), "log", test.log...))))
	}
}

func TestLongSeed(t *testing.T) {
	const moreThanIsHeld = 16 << 20
	log := slices.Concat(forkOfFork("")[:4], []string{said("user", strings.Repeat("x", moreThanIsHeld)), marker})
	session, issues := hosttest.File(t, Format{}, write(t, t.TempDir(), "log", log...))
	if !session.Events[1].Where().Inherited || issues != nil {
		t.Errorf("file: %+v, %v", session.Events[1].Where(), issues)
	}
	session, issues = hosttest.Lines(t, Format{}, log...)
	if session.Events[1].Where().Inherited || len(issues) != 1 || issues[0].Line != 6 {
		t.Errorf("stream: %+v, %v", session.Events[1].Where(), issues)
	}
}

func TestLiveEventsDoNotWait(t *testing.T) {
	rest := strings.Repeat(turn+"\n", 3)
	input := strings.NewReader(strings.Join(append(forkOfFork("")[:4], with(`"time":5001`, said("user", "live")), rest), "\n"))
	log, err := host.OpenStream(iotest.OneByteReader(input), Format{})
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	var unread []int
	for event, err := range log.Events() {
		if err == nil && !event.Where().Inherited {
			unread = append(unread, input.Len())
		}
	}
	check(t, "bytes unread at each own event", []int{len(rest)}, unread)
}
