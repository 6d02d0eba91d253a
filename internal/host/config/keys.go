package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/similarity"
)

// setSection fills a struct from a decoded mapping. The decoders' own binding
// would ignore case, round 2.5 to 2, turn an unquoted no into "false" and fail on
// .nan without naming the key.
func setSection(section reflect.Value, prefix string, tree any) error {
	given, ok := tree.(map[string]any)
	if mapping, isYAML := tree.(map[any]any); isYAML {
		given = map[string]any{}
		for key, value := range mapping {
			given[fmt.Sprint(key)] = value
		}
	} else if !ok {
		return fmt.Errorf("expected %skey: value pairs, not %s", prefix, describe(tree))
	}
	fields := fieldsOf(section)
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(given)) {
		field, known := fields[key]
		outer, _, isDotted := strings.Cut(key, ".")
		_, hasSection := given[outer]
		switch {
		case !known:
			errs = append(errs, unknown(prefix, key, slices.Sorted(maps.Keys(fields))))
		case isDotted && hasSection:
			errs = append(errs, fmt.Errorf("move %s into the section %s", key, outer))
		default:
			errs = append(errs, set(field, prefix+key, given[key]))
		}
	}
	return errors.Join(errs...)
}

// fieldsOf returns the fields by their keys. Those of an inner section are there too, as the
// docs and the errors spell them: live.maxChars.
func fieldsOf(section reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(section.Type()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		fields[key] = section.FieldByIndex(field.Index)
		if field.Type.Kind() == reflect.Struct {
			for inner, value := range fieldsOf(fields[key]) {
				fields[key+"."+inner] = value
			}
		}
	}
	return fields
}

func set(field reflect.Value, key string, value any) error {
	wrong := func(want string) error { return fmt.Errorf("%s must be %s, not %s", key, want, describe(value)) }
	switch field.Kind() {
	case reflect.Struct:
		return setSection(field, key+".", value)
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		return set(field.Elem(), key, value)
	case reflect.Int:
		n, ok := number(value)
		if !ok || n != math.Trunc(n) {
			return wrong("a whole number")
		} else if math.Abs(n) > math.MaxInt32 {
			return wrong("a whole number that fits 32 bits")
		}
		field.SetInt(int64(n))
	case reflect.Float64:
		n, ok := number(value)
		if !ok || math.IsNaN(n) || math.IsInf(n, 0) {
			return wrong("a finite number")
		}
		field.SetFloat(n)
	case reflect.Bool:
		on, ok := value.(bool)
		if !ok {
			return wrong("true or false")
		}
		field.SetBool(on)
	case reflect.String:
		text, ok := value.(string)
		if !ok {
			return fmt.Errorf("%w (put it in quotes)", wrong("a string"))
		}
		field.SetString(text)
	case reflect.Slice:
		items, ok := value.([]any)
		if !ok {
			return wrong("a list such as [a, b] or []")
		}
		list := reflect.MakeSlice(field.Type(), len(items), len(items))
		for i, item := range items {
			if err := set(list.Index(i), fmt.Sprintf("item %d of %s", i+1, key), item); err != nil {
				return err
			}
		}
		field.Set(list)
	default:
		return fmt.Errorf("%s cannot be set from a file", key)
	}
	return nil
}

func number(value any) (float64, bool) {
	switch value.(type) {
	case int, int64, uint64, float64:
		return reflect.ValueOf(value).Convert(reflect.TypeFor[float64]()).Float(), true
	}
	return 0, false
}

func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return "empty"
	case string:
		return fmt.Sprintf("the text %.40q", value)
	case bool:
		return "the boolean " + strconv.FormatBool(value)
	case []any:
		return "a list"
	case map[any]any, map[string]any:
		return "a mapping"
	}
	return fmt.Sprint(value)
}

func unknown(prefix, key string, known []string) error {
	// A checkout must not turn the guard on, so these two are no keys of a config.
	if prefix == "" && (key == "mode" || key == "delivery") {
		return fmt.Errorf("unknown key %q (set it with: guard %[1]s VALUE --default)", key)
	}
	fold := strings.NewReplacer("_", "", "-", "").Replace
	best, bestScore := "", 0.4
	for _, candidate := range known {
		if score := similarity.Dice(fold(strings.ToLower(key)), strings.ToLower(candidate)); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	if best == "" {
		return fmt.Errorf("unknown key %.60q (the keys are %s)", prefix+key, strings.Join(known, ", "))
	}
	return fmt.Errorf("unknown key %.60q (did you mean %q?)", prefix+key, prefix+best)
}
