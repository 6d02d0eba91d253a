// Package codectest tests that saved state leaves out no field.
package codectest

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/codec"
)

// A State describes a type that is saved.
type State[T any] struct {
	// New returns a value to fill or to load into. By default that is new(T).
	New func() *T
	// Code saves or restores the value. By default it is a [codec.Saver].
	Code func(*T, *codec.Codec)
	// Unsaved gives the reason for each field that is left out on purpose, such as a
	// cache or a setting. A key is "Type.field".
	Unsaved map[string]string
	// Adjust, if set, corrects the filled value where loading takes only certain values.
	Adjust func(*T)
}

// RoundTrip gives every field at every depth a value of its own, saves the whole, loads
// it into a new value and compares the two. So a field that is added later fails the test
// until it is saved or listed as Unsaved.
func RoundTrip[T any](t *testing.T, s State[T]) {
	t.Helper()
	if err := s.roundTrip(); err != nil {
		t.Error(err)
	}
}

func (s State[T]) roundTrip() error {
	if s.New == nil {
		s.New = func() *T { return new(T) }
	}
	want, got := s.New(), s.New()
	f := filler{unsaved: s.Unsaved, met: map[string]bool{}}
	f.fill(reflect.ValueOf(want).Elem())
	if f.unfilled != nil {
		return fmt.Errorf("cannot fill %v: set them in New, or list them as Unsaved", f.unfilled)
	}
	for name := range s.Unsaved {
		if !f.met[name] {
			return fmt.Errorf("%s is listed as Unsaved, but there is no such field", name)
		}
	}
	if s.Adjust != nil {
		s.Adjust(want)
	}
	data := codec.Save("", func(c *codec.Codec) { s.code(want, c) })
	if err := codec.Load("", data, func(c *codec.Codec) { s.code(got, c) }); err != nil {
		return err
	}
	everyField := cmp.Exporter(func(reflect.Type) bool { return true })
	if diff := cmp.Diff(want, got, everyField, cmp.FilterPath(s.isUnsaved, cmp.Ignore())); diff != "" {
		return fmt.Errorf("save these fields, or list them as Unsaved (-filled +loaded):\n%s", diff)
	}
	return nil
}

func (s State[T]) code(value *T, c *codec.Codec) {
	if s.Code != nil {
		s.Code(value, c)
		return
	}
	_ = codec.Nested(c, any(value).(codec.Saver)) // an error makes loading fail
}

func (s State[T]) isUnsaved(path cmp.Path) bool {
	field, ok := path.Last().(cmp.StructField)
	return ok && s.Unsaved[path.Index(-2).Type().Name()+"."+field.Name()] != ""
}

type filler struct {
	unsaved  map[string]string
	met      map[string]bool // the fields seen so far
	inside   []string        // the fields that are being filled, outermost first
	unfilled []string
	count    int
}

// next returns a number that is never zero and fits any type.
func (f *filler) next() int {
	f.count++
	return f.count%120 + 1
}

func (f *filler) fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(int64(f.next()), 0)))
	case v.CanInt():
		v.SetInt(int64(f.next()))
	case v.CanUint():
		v.SetUint(uint64(f.next()))
	case v.CanFloat():
		v.SetFloat(float64(f.next()))
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString(fmt.Sprint("text", f.next()))
	case kind == reflect.Struct:
		f.fillStruct(v)
	case kind == reflect.Slice, kind == reflect.Array:
		f.fillList(v)
	case kind == reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key)
		f.fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case kind == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		f.fill(v.Elem())
	case kind == reflect.Interface && v.Elem().Kind() == reflect.Pointer:
		f.fill(v.Elem().Elem())
	default:
		f.unfilled = append(f.unfilled, f.inside[len(f.inside)-1])
	}
}

func (f *filler) fillList(v reflect.Value) {
	if v.Kind() == reflect.Slice && v.Len() == 0 {
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
	}
	for i := range v.Len() {
		f.fill(v.Index(i))
	}
}

func (f *filler) fillStruct(v reflect.Value) {
	for field, value := range v.Fields() {
		name := v.Type().Name() + "." + field.Name
		f.met[name] = true
		// A type that holds itself is filled to one level.
		if f.unsaved[name] != "" || slices.Contains(f.inside, name) {
			continue
		}
		f.inside = append(f.inside, name)
		f.fill(reflect.NewAt(field.Type, value.Addr().UnsafePointer()).Elem()) // writable even if unexported
		f.inside = f.inside[:len(f.inside)-1]
	}
}
