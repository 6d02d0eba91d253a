// This program calls every export of the public packages with zero and nil values, in
// every mix with sound ones, and then the methods of what comes back. It fails if a call
// panics. TestNoZeroValuePanics runs it, beside a file that defines exports: each
// function, and a pointer to each type.
package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

const (
	module = "github.com/waymark/waymark"
	// maxDepth is how far the results of results are followed.
	maxDepth = 2
)

var (
	calls  int
	panics = map[string]string{}
)

func main() {
	for name, export := range exports {
		v := reflect.ValueOf(export)
		if v.Kind() == reflect.Func {
			call(name, v, 0)
			continue
		}
		callMethods(v, 0)
		callMethods(reflect.Zero(v.Type()), 0)
	}
	for _, name := range slices.Sorted(maps.Keys(panics)) {
		fmt.Printf("%s panics: %s\n", name, panics[name])
	}
	fmt.Printf("%d calls of %d exports\n", calls, len(exports))
	if len(panics) > 0 || calls < len(exports) {
		os.Exit(1)
	}
}

// samples take a call past its first check, so that its other arguments are reached.
func samples() []any {
	session := retrotest.Session(retrotest.Human("Never push."), retrotest.Times(3, retrotest.Shell("make").Fails("no")))
	return []any{
		retro.DefaultConfig(), guard.DefaultConfig(), compaction.DefaultConfig(), guard.Block, retro.RepeatedFailure(),
		"text", 1, io.Discard, strings.NewReader(""), session, session.All(),
		waymark.Session{Events: []waymark.Event{nil, (*waymark.ToolCall)(nil)}},
		waymark.UserMessage{}, waymark.AssistantMessage{}, waymark.ToolCall{}, waymark.ToolResult{},
		waymark.Compaction{}, waymark.Boundary{}, waymark.ToolCall{ID: "1", Tool: "bash"},
		(*waymark.ToolCall)(nil), (*waymark.Compaction)(nil),
	}
}

func candidates(t reflect.Type) []reflect.Value {
	values := []reflect.Value{reflect.Zero(t)}
	switch t.Kind() {
	case reflect.Pointer:
		values = append(values, reflect.New(t.Elem()))
	case reflect.Slice:
		values = append(values, reflect.MakeSlice(t, 1, 1))
	}
	for _, sample := range samples() {
		if v := reflect.ValueOf(sample); v.Type().AssignableTo(t) {
			values = append(values, v)
		}
	}
	return values
}

func callMethods(v reflect.Value, depth int) {
	for method, bound := range v.Methods() {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			// Go itself dereferences the pointer to reach a method of the value.
			if _, ofValue := v.Type().Elem().MethodByName(method.Name); ofValue {
				continue
			}
		}
		call(fmt.Sprintf("(%s).%s", v.Type(), method.Name), bound, depth)
	}
}

func call(name string, function reflect.Value, depth int) {
	mixes := [][]reflect.Value{nil}
	for parameter := range function.Type().Ins() {
		if parameter == reflect.TypeFor[*testing.T]() {
			return // only package testing can make one; retrotest tests the other arguments
		}
		var longer [][]reflect.Value
		for _, value := range candidates(parameter) {
			for _, mix := range mixes {
				longer = append(longer, append(slices.Clip(mix), value))
			}
		}
		mixes = longer
	}
	for _, arguments := range mixes {
		for _, result := range try(name, function, arguments) {
			follow(name, result, depth+1)
		}
	}
}

func try(name string, function reflect.Value, arguments []reflect.Value) []reflect.Value {
	defer func() {
		if r := recover(); r != nil {
			panics[name] = fmt.Sprintf("%v, at%s", r, culprit())
		}
	}()
	calls++
	if function.Type().IsVariadic() {
		return function.CallSlice(arguments)
	}
	return function.Call(arguments)
}

// culprit returns the innermost place in the library on the stack.
func culprit() string {
	_, rest, _ := strings.Cut(string(debug.Stack()), "\n"+module)
	_, rest, _ = strings.Cut(rest, "\n")
	place, _, _ := strings.Cut(rest, "\n")
	return place
}

// follow uses a result as its caller would, even if it came with an error.
func follow(name string, result reflect.Value, depth int) {
	t := result.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case depth > maxDepth:
	case t.Kind() == reflect.Func && t.CanSeq2():
		drain := func() {
			for range result.Seq2() {
			}
		}
		try(name+"'s stream", reflect.ValueOf(drain), nil)
	case t == reflect.TypeFor[retrotest.Law]():
		call(name+"'s law", result, depth)
	case t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), module):
		callMethods(result, depth)
	}
}
