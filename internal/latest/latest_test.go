package latest_test

import (
	"fmt"

	"github.com/waymark/waymark/internal/latest"
)

func ExampleAppend() {
	var list []int
	for i := range 3 {
		list = latest.Append(list, i, 2)
		fmt.Println(list)
	}
	// Output:
	// [0]
	// [0 1]
	// [1 2]
}
