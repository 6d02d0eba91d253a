package rawjson

import (
	"iter"
	"math"
	"strconv"
)

// A Kind is the JSON type of a value.
type Kind uint8

// The kinds. Missing is that of the zero Value.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// A Value is a place in a parsed text. The zero Value is missing. Strings that
// its methods return are copies; byte slices are not.
type Value struct {
	p *Parser
	i int32
}

// Bytes returns the JSON text of v.
func (v Value) Bytes() []byte {
	if v.p == nil {
		return nil
	}
	n := v.p.nodes[v.i]
	return v.p.text[n.start:n.end]
}

// Offset returns where v, which must exist, starts in the parsed text.
func (v Value) Offset() int { return int(v.p.nodes[v.i].start) }

// Raw returns a copy of the JSON text of v.
func (v Value) Raw() string { return string(v.Bytes()) }

// Kind returns the type of v.
func (v Value) Kind() Kind {
	if v.p == nil {
		return Missing
	}
	switch v.p.text[v.p.nodes[v.i].start] {
	case '"':
		return String
	case '{':
		return Object
	case '[':
		return Array
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	}
	return Number
}

// Exists reports whether v is neither missing nor null.
func (v Value) Exists() bool { return v.Kind() > Null }

// Get returns the first member of an object with the given key, which is
// compared as it is spelled in the text.
func (v Value) Get(key string) Value {
	if v.Kind() != Object {
		return Value{}
	}
	nodes, text := v.p.nodes, v.p.text
	for i, end := v.i+1, nodes[v.i].next; i < end; i = nodes[i+1].next {
		if k := nodes[i]; string(text[k.start+1:k.end-1]) == key {
			return Value{v.p, i + 1}
		}
	}
	return Value{}
}

// Items yields the elements of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		for i := v.i + 1; i < v.p.nodes[v.i].next && yield(Value{v.p, i}); {
			i = v.p.nodes[i].next
		}
	}
}

// Fields yields the keys and values of an object.
func (v Value) Fields() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		for i := v.i + 1; i < v.p.nodes[v.i].next && yield(Value{v.p, i}, Value{v.p, i + 1}); {
			i = v.p.nodes[i+1].next
		}
	}
}

// Without returns the JSON text of an object less the members that omit names.
func (v Value) Without(omit func(key, value Value) bool) []byte {
	text := append(make([]byte, 0, 128), '{')
	for key, value := range v.Fields() {
		if !omit(key, value) {
			if len(text) > 1 {
				text = append(text, ',')
			}
			text = append(append(append(text, key.Bytes()...), ':'), value.Bytes()...)
		}
	}
	return append(text, '}')
}

// Word returns what is between the quotes of a string, escapes and all. It
// serves to switch on a keyword without allocating: switch string(v.Word()).
func (v Value) Word() []byte {
	if v.Kind() != String {
		return nil
	}
	b := v.Bytes()
	return b[1 : len(b)-1]
}

// Is reports whether v is the string keyword, spelled without escapes.
func (v Value) Is(keyword string) bool { return v.Kind() == String && string(v.Word()) == keyword }

// Text returns the content of a string.
func (v Value) Text() string { return Unescape(v.Word()) }

// True reports whether v is true.
func (v Value) True() bool { return string(v.Bytes()) == "true" }

// Int64 returns a number without its fraction, or 0 if that is out of range.
func (v Value) Int64() int64 {
	if v.Kind() != Number {
		return 0
	}
	const safeDigits = 18 // so many always fit
	var n int64
	if text := v.Bytes(); len(text) <= safeDigits {
		if end, _ := digits(text, 0); end == len(text) {
			for _, c := range text {
				n = n*10 + int64(c-'0')
			}
			return n
		}
	}
	if f, err := strconv.ParseFloat(string(v.Bytes()), 64); err == nil && math.Abs(f) < math.MaxInt64 {
		return int64(f)
	}
	return 0
}

// Int is Int64 for counts.
func (v Value) Int() int { return int(v.Int64()) }
