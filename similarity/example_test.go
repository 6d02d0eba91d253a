package similarity_test

import (
	"fmt"

	"github.com/waymark/waymark/similarity"
)

func ExampleDice() {
	fmt.Printf("%.2f\n", similarity.Dice("night", "nacht"))
	fmt.Printf("%.2f\n", similarity.Dice("go test ./...", "go test -v ./..."))
	fmt.Printf("%.2f\n", similarity.Dice("运行全部测试", "运行全部构建"))
	// Output:
	// 0.25
	// 0.89
	// 0.60
}
