package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

const (
	plainLimit  = "limit := config.Limit\nreturn take(items, limit)"
	cachedLimit = "limit := cache.Get(limitKey)\nreturn takeCached(items, limit)"
)

func editsTakenBack() rt.Step {
	return seq(
		rt.Edit("api/list.go", plainLimit, cachedLimit), rt.Edit("api/feed.go", plainLimit, cachedLimit),
		rt.Edit("api/list.go", cachedLimit, plainLimit), rt.Edit("api/feed.go", cachedLimit, plainLimit),
	)
}

func TestWorkRedone(t *testing.T) {
	both := func(dir, before, after string) rt.Step {
		return seq(rt.Edit(dir+"/list.go", before, after), rt.Edit(dir+"/feed.go", before, after))
	}
	patch := func(remove, add string) rt.Step {
		change := "@@\n" + remove + "limit := config.Limit\n" + add + "limit := cache.Get(limitKey)\n"
		return rt.Tool("apply_patch", "*** Begin Patch\n*** Update File: a.go\n"+change+"*** Update File: b.go\n"+change+"*** End Patch")
	}
	note, format := rt.Shell("echo '- faster' >> NEWS"), rt.Shell("gofmt -w a.go")
	undo := rt.Edit("api/list.go", cachedLimit, plainLimit)
	testRule(t, retro.WorkRedone(), []ruleCase{
		{"taken back", editsTakenBack(), "[2 4 6 8] low", nil},
		{"by a patch", seq(patch("-", "+"), patch("+", "-")), "[2 4] low", nil},
		{"three files", seq(rt.Edit("api/tags.go", plainLimit, cachedLimit), editsTakenBack(), rt.Edit("api/tags.go", cachedLimit, plainLimit)), "[2 4 6 8 10 12] high", nil},
		{"by git", seq(both("api", plainLimit, cachedLimit), rt.Shell("git restore api/list.go api/feed.go")), "[2 4 6] low", nil},
		{"the same calls after a reset", seq(both("api", "a", "b"), rt.Shell("git stash"), both("api", "a", "b")), "[2 4 8 10] low", nil},
		{"revised", seq(both("api", plainLimit, cachedLimit), both("api", cachedLimit, "return page(items, request.Size)")), "", nil},
		{"one small edit", seq(rt.Edit("api/list.go", plainLimit, cachedLimit), undo), "", nil},
		{"an undo that failed", seq(both("api", plainLimit, cachedLimit), undo.Fails("no"), undo.Fails("no")), "", nil},
		{"again in another checkout", seq(both("/a/api", plainLimit, cachedLimit), both("/b/api", plainLimit, cachedLimit)), "[2 4 6 8] low", nil},
		{"scratch files", seq(both("/tmp", plainLimit, cachedLimit), both("/tmp", cachedLimit, plainLimit)), "", nil},
		{"written again after a compaction", seq(note, rt.Compaction("News."), note), "[2 5] high", nil},
		{"formatted again after a compaction", seq(format, rt.Compaction("Done."), format), "", nil},
	})
}

func ExampleWorkRedone() {
	tell(retro.WorkRedone(), editsTakenBack())
	// Output:
	// The agent took back 2 edits of its own in `api/list.go`, `api/feed.go`.
}
