package tokens_test

import (
	"fmt"

	"github.com/waymark/waymark/tokens"
)

func ExampleEstimate() {
	fmt.Println(tokens.Estimate("The build failed because the test database was not running."))
	// Output: 11
}

func ExampleEstimateO200k() {
	fmt.Println(tokens.EstimateO200k("请不要修改配置文件，先运行全部测试。"))
	// Output: 10
}

func ExampleCharsOver4() {
	fmt.Println(tokens.CharsOver4("hello"), tokens.CharsOver4("运行测试"))
	// Output: 2 1
}

func ExampleNamed() {
	if count, ok := tokens.Named("chars4"); ok {
		fmt.Println(count("go test ./..."))
	}
	// Output: 4
}
