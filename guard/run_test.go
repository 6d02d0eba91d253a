package guard_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
)

func TestRunPassesOnANoticeThatTheCallRaises(t *testing.T) {
	const summary = "a deployment began"
	cfg := guard.DefaultConfig()
	cfg.Rules = []retro.Rule{{ID: "deploy", New: retro.EachEvent(func(p *retro.Pass, event waymark.Event) {
		if call, ok := event.(waymark.ToolCall); ok {
			p.Notify(retro.Finding{Summary: summary, Evidence: []waymark.Evidence{call.Evidence()}})
		}
	})}}
	for _, delivery := range []guard.Delivery{guard.ToModel, guard.ToUser} {
		g, err := guard.New(waymark.Header{}, guard.Warn, cfg)
		if err := errors.Join(err, g.SetDelivery(delivery)); err != nil {
			t.Fatal(err)
		}
		reply, err := g.Run(waymark.ToolCall{ID: "1", Tool: "deploy"}, func() (string, bool) { return "done", false })
		if err != nil || len(reply.Notices) != 1 {
			t.Fatalf("to the %s: got %+v, %v; want one notice", delivery, reply, err)
		}
		toModel, toUser := strings.Contains(reply.Text, summary), len(reply.ForUser) == 1
		if toModel != (delivery == guard.ToModel) || toUser == toModel {
			t.Errorf("to the %s: got %+v", delivery, reply)
		}
	}
}
