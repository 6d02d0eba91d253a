package host_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/hosttest"
	"github.com/waymark/waymark/retro"
)

// A recording is a scenario, the logs of it, and the findings of R1 to R4 in
// each, in order. A log is named by a part of its last two path elements, after
// "FOLDER:" if that is not enough.
type recording struct{ scenario, logs, want string }

func TestRecordedDSH(t *testing.T) {
	seqs := func(f retro.Finding) string {
		var list []int
		for _, e := range f.Evidence {
			list = append(list, e.Seq)
		}
		return fmt.Sprint(f.Rule, list)
	}
	testRecordings(t, dsh.Format{}, "dsh", "deepseek", seqs, []recording{
		{"clean", "session-clean/", ""},
		{"fail-identical", "session-fail-identical/ torn/", "R1[26 41 55 72]"},
		{"fail-similar", "session-fail-similar/", "R1[27 44 59]"},
		{"fail-parallel", "session-fail-parallel/", ""},
		{"tool-errors", "session-tool-errors/", "R1[54 69 84]"},
		{"reread", "session-reread/", "R2[24 37 50]"},
		{"reread after a change", "session-reread-edit/ session-reread-sed/ session-minimal-preset/", ""},
		{"big-output", "session-big-output/", "R3[26] R3[39] R3[53] R3[67]"},
		{"correction", "session-correction/", "R4[54] R4[82] R4[140]"},
		{"interrupted", "session-interrupted/ session-crash-open/ session-crash-resumed/", ""},
		{"code-mode", "session-code-mode/", ""},
		{"archived", "session-archived/", "R1[26 41 55]"},
		{"fork", "session-fork-parent/ session-14cb4d0b", ""},
		{"subagent", "session-subagent/ 9b14dd20", ""},
		{"failing subagent", "a687ba33", "R1[24 38 52]"},
		{"headless", "session-3e6fd001", ""},
		{"compact", "session-compact-drop/ session-compact-twice/ session-ab79cb9f", ""},
		{"compact-auto", "session-compact-auto/", "R3[26]"},
		{"plugin-web", "session-plugin-web/", "R3[72]"},
		{"plugin-headless", "session-a8b330fd", "R3[69]"},
	})
}

func counted(f retro.Finding) string {
	if len(f.Evidence) == 1 {
		return f.Rule
	}
	return fmt.Sprintf("%s×%d", f.Rule, len(f.Evidence))
}

func TestRecordedClaudeCode(t *testing.T) {
	testRecordings(t, claudecode.Format{}, "claude-code", "chars4", counted, []recording{
		{"clean", "/93a49084", ""},
		{"fail_identical", "/fd39feea /c6cb5057", "R1×4"},
		{"fail_similar", "/812f206c", "R1×3"},
		{"fail_parallel", "/53e27256 /d1449825", ""},
		{"reread", "/93dc8d99", "R2×3 R2×3"},
		{"read_edit_read", "/9b364d94 /37fef0d6", ""},
		{"correction", "/355e63b4", "R4"},
		{"fail_other", "/7cb5dd54 /2ab8ed05", "R1×3 R1×3"},
		{"big_output", "/4659f2a5 /565f091e", "R3 R3"},
		{"compact", "/8a1e0ff9 /4e558d29 /4176d3db /ee0c0e53", ""},
		{"resume_fork", "/1839de02 /d8d80ba1 /ad868ba2 /3899fd4a", ""},
		{"denied_timeout_background", "/c720ab9e /6a75e9e3", ""},
		{"interrupt", "/111bcf20 /7642226a", "R4"},
		{"subagent", "/4318b607 /ad6b2963", ""},
		{"failing subagent", "agent-ac432961 agent-ab6b1347 agent-a213a1ea agent-a0feb175", "R1×3"},
		{"tui", "/b7a5ca00 /50e06e8d", ""},
		{"hook output", "/98f17c64 /4d9c1a9d /cc704027 /226b345c", ""},
		{"1.0.100", "/c91a985d", "R1×3 R2×3 R3"},
		{"1.0.100 resumed", "/c021f870", "R4"}, // the history that it copies counts for the first file
		{"2.0.50", "/1caab358", "R1×3 R2×3 R3 R4"},
		{"2.1.100", "/3a0a37bb", "R1×3 R2×3 R4"}, // the model saw 2,193 characters of the large output
		{"older subagent", "agent-edaed538 agent-a5741bbb", ""},
	})
}

func TestRecordedCodex(t *testing.T) {
	testRecordings(t, codex.Format{}, "codex", "chars4", counted, []recording{
		{"clean", "d86c40fefeaf cc00066af5cd", ""},
		{"archived", "6926b9187803", ""},
		{"fail_identical", "21dc2cc3f890 fbebd6fad9b0 787c64cb57f0 23e7bc121231", "R1×4"},
		{"fail_similar", "7847176562d7 f88a8e62b7eb", "R1×3"},
		{"fail_parallel", "99d496d1cad9 b66ce5b54e49 cd4136ba109f 9a74218898fd", ""},
		{"reread", "7d4d82ed529c f82560a1d9fd", "R2×3 R2×3"},
		{"read_edit_read", "70b39f278c57 64ec26fd9b96 d9038e2c33b1", ""},
		{"correction", "3d2cdd12bfc8 f3267f550214", "R4"},
		{"fail_other", "e5040ca8c031 d5a28009ff22 9ce0d2d1bdee", "R1×3 R1×3"},
		{"big_output", "dcd5ab3f08f7 51610471aadd 9024c55fb865", "R3 R3 R3"},
		{"compact", "6a38970f75f5 7f40291bb25e 9521b78a92b4 22ac0ca58315 5bc78781bf66 7d4112fd82a7 b73802b0fb37", ""},
		{"resume_fork", "7a739dd13a06 3c4e6dd958a0 cbb79c947737 ddc485988147", ""},
		{"denied_timeout_background", "39f6dddf6d26 60dceb37a05f bcdf0d0dd33c", ""},
		{"interrupt", "1cd5b3c5176d 992a7eed412f ffaafbe68730", "R4"},
		{"subagent", "cf5e08897040 85999cafdce2", ""},
		{"failing subagent", "e40bd4fe2547 f9095613e098", "R1×3"},
		{"script_shapes", "cb3f2bf18816", "R1×3"},
		{"rewind", "2184353a2547.jsonl d72efe5fedd2", ""},
		{"exec", "d4aae09682c5", "R4"},
		{"tui", "554dfbc89dbe fbc6a992108d", ""},
		{"hook output", "608522752d0f f890cec7d799 254f01b5d005 2066e4ec4cb9 11a3d6ba3572", ""},
		// These two releases cut the large output to about 10,500 characters.
		{"0.25.0", "cf3d5f3dd62f", "R1×3 R2×3"},
		{"0.50.0", "a2b15afa1e44", "R1×3 R2×3 R4"},
		{"0.128.0", "6aa0d369b11e 21d31f81fb14", "R1×3 R2×3 R3 R4"},
		{"0.145.0", "older:4bd4dc03be69", "R1×3 R2×3 R3 R4"},
		// Its three later failures have no exit code anywhere in the log.
		{"upgraded", "hooks:4bd4dc03be69", "R1×3 R2×3 R3 R4 R1×3"}, // only the text shows the last three
	})
}

func testRecordings(t *testing.T, as format.Format, folder, estimator string, show func(retro.Finding) string, recordings []recording) {
	root := corpus.Path(t, "corpus/recorded/"+folder)
	cfg := retro.DefaultConfig()
	cfg.TokenEstimator = estimator
	for _, r := range recordings {
		for name := range strings.FieldsSeq(r.logs) {
			t.Run(r.scenario+"/"+strings.Trim(name, "/"), func(t *testing.T) {
				path := findRecording(t, root, name)
				if r.scenario == "archived" {
					path = unarchived(t, as, path)
				}
				session, _ := hosttest.File(t, as, path)
				report, err := retro.Analyze(session, cfg)
				if err != nil {
					t.Fatal(err)
				}
				if len(session.Events) == 0 {
					t.Fatal("no events")
				}
				findings := slices.DeleteFunc(report.Findings, isUnjudged)
				slices.SortStableFunc(findings, func(a, b retro.Finding) int { return a.Evidence[0].Seq - b.Evidence[0].Seq })
				var shown []string
				for _, f := range findings {
					shown = append(shown, show(f))
				}
				if got := strings.Join(shown, " "); got != r.want {
					t.Errorf("got %q, want %q", got, r.want)
					for _, f := range findings {
						t.Log(f.Summary, f.Evidence)
					}
				}
			})
		}
	}
}

// isUnjudged reports whether the recordings have no answer for f: it is of a
// later rule, or about a message that they neither call a correction nor rule out.
func isUnjudged(f retro.Finding) bool {
	return !slices.Contains([]string{"R1", "R2", "R3", "R4"}, f.Rule) ||
		f.Rule == "R4" && slices.Contains([]string{"No, use the other directory.", "that is the wrong file"}, f.Excerpt)
}

func findRecording(t *testing.T, root, name string) string {
	t.Helper()
	if folder, rest, ok := strings.Cut(name, ":"); ok {
		root, name = filepath.Join(root, folder), rest
	}
	var found []string
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		isLog := slices.Contains([]string{".jsonl", ".zst", ".zstd"}, filepath.Ext(path))
		if isLog && strings.Contains(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), name) {
			found = append(found, path)
		}
		return err
	})
	if err != nil || len(found) != 1 {
		t.Fatalf("want one log named %s, found %v (%v)", name, found, err)
	}
	return found[0]
}

// unarchived checks that a recording is refused, and returns a copy of it outside
// the host's folder.
func unarchived(t *testing.T, as format.Format, path string) string {
	t.Helper()
	if _, err := host.Open(path, as); !errors.Is(err, host.ErrArchived) {
		t.Errorf("got %v, want %v", err, host.ErrArchived)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
