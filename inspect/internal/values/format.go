// Package values turns a game's values into short texts, and back.
package values

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	// Longest is the most bytes of a text that are kept.
	Longest = 200
	deepest = 3
	// largestMap is the most entries that are sorted to be shown.
	largestMap = 64
)

// Format returns the value as text, in bounded time. It follows pointers, so
// that no address is shown, and two runs can be compared. If a String or Error
// method panics, it returns the value's type and the panic as an error.
func Format(value any) (text string, err error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 64), nil
	}
	if err := CatchPanic("a String or Error method", func() { text = string(appendValue(nil, reflect.ValueOf(value), 0)) }); err != nil {
		return fmt.Sprintf("%T", value), fmt.Errorf("formatting a %T: %w", value, err)
	}
	return Shorten(text, Longest), nil
}

// Shorten cuts a text down to so many bytes and an ellipsis.
func Shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

func appendValue(out []byte, v reflect.Value, depth int) []byte {
	if v.IsValid() && v.CanInterface() {
		switch value := v.Interface().(type) {
		case error:
			return appendMethodResult(out, value, error.Error)
		case fmt.Stringer:
			return appendMethodResult(out, value, fmt.Stringer.String)
		}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return append(out, "null"...)
	case kind == reflect.String:
		return strconv.AppendQuote(out, Shorten(v.String(), Longest))
	case kind <= reflect.Complex128:
		return fmt.Append(out, v)
	case depth > deepest:
		return append(out, "…"...)
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return appendValue(out, v.Elem(), depth+1)
	case reflect.Struct:
		return appendList(out, "{}", v.NumField(), func(out []byte, i int) []byte {
			return appendValue(append(out, v.Type().Field(i).Name+": "...), v.Field(i), depth+1)
		})
	case reflect.Slice, reflect.Array:
		return appendList(out, "[]", v.Len(), func(out []byte, i int) []byte { return appendValue(out, v.Index(i), depth+1) })
	case reflect.Map:
		return appendMap(out, v, depth)
	}
	return append(out, v.Type().String()...)
}

// appendMethodResult appends method(receiver). A method need not accept a nil
// pointer, for which package fmt turns its panic into "<nil>".
func appendMethodResult[R any](out []byte, receiver R, method func(R) string) []byte {
	if v := reflect.ValueOf(receiver); v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Append(out, receiver)
	}
	return append(out, method(receiver)...)
}

func appendList(out []byte, brackets string, n int, item func([]byte, int) []byte) []byte {
	out = append(out, brackets[0])
	for i := 0; i < n && len(out) <= Longest; i++ {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = item(out, i)
	}
	return append(out, brackets[1])
}

func appendMap(out []byte, v reflect.Value, depth int) []byte {
	if v.Len() > largestMap || depth > 1 && v.Len() > 0 {
		return fmt.Appendf(out, "{%d entries}", v.Len())
	}
	var entries []string
	for key, value := range v.Seq2() {
		entries = append(entries, string(appendValue(append(appendValue(nil, key, depth+1), ": "...), value, depth+1)))
	}
	slices.Sort(entries)
	return appendList(out, "{}", len(entries), func(out []byte, i int) []byte { return append(out, entries[i]...) })
}
