package correction

import "testing"

func TestTrouble(t *testing.T) {
	type verdict struct{ fails, checkFails bool }
	for want, messages := range map[verdict][]string{
		{true, true}:  {"The build is broken.", "ci挂了看下", "Next error: `lint: unused import`"},
		{false, true}: {"fix the linter", "修复一下单测"},
		{true, false}: {"It crashes on save.", "It crashes. The tests can wait.", "点保存报错了"},
		{}: {
			"Now add a test for the error page.", "Please also log each failure.", "Write a failing test first.",
			"Retry if the build fails.", "Close the ticket `Fix failing tests`.", "Let's fix it. The test comes later.",
			"帮我加一个报错提示的测试", "如果构建失败就重试", "How does the build do its error handling?",
		},
	} {
		for _, message := range messages {
			if fails, checkFails := Trouble(message); (verdict{fails, checkFails}) != want {
				t.Errorf("Trouble(%q) = %t, %t", message, fails, checkFails)
			}
		}
	}
}
