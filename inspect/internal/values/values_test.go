package values

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type place struct {
	Name string
	X, Y float64
}

type vec struct{ X, Y, Z float64 }

type route struct {
	Stops []vec
	Rest  time.Duration `json:"pause"`
	Costs map[string]int
	Next  *route
}

type ring struct{ next *ring }

func mustFormat(t *testing.T, value any) string {
	t.Helper()
	text, err := Format(value)
	require.NoError(t, err)
	return text
}

func TestFormatIsShortAndHasNoAddresses(t *testing.T) {
	loop, list := &ring{}, []any{nil}
	loop.next, list[0] = loop, list
	for want, value := range map[string]any{
		"0.1": 0.1, "+Inf": math.Inf(1), `"a\n"`: "a\n", "1.5s": 1500 * time.Millisecond, "broken": errors.New("broken"),
		`{Name: "inn", X: 1, Y: 0}`: &place{Name: "inn", X: 1}, "null": (*place)(nil), "<nil>": (*time.Time)(nil),
		`{"a": 1, "b": 2}`: map[string]int{"b": 2, "a": 1}, "func()": func() {}, "{next: {next: …}}": loop, "[[…]]": list,
	} {
		assert.Equal(t, want, mustFormat(t, value))
	}
	assert.Len(t, mustFormat(t, make([]int, 1<<20)), Longest+len("…"))
	assert.Less(t, len(mustFormat(t, strings.Repeat("é", 1<<20))), Longest+4)
}

func TestParseReadsWhatFormatWrites(t *testing.T) {
	for _, value := range []any{
		0.25, math.Inf(-1), -3, uint8(200), true, `say "a: b"`, time.Minute, place{"x: y", 1, -2}, []int{1, 2}, []string{`a, "b]`},
		route{Stops: []vec{}, Rest: time.Second, Costs: map[string]int{"a: b": 1}},
	} {
		parsed, err := Parse(mustFormat(t, value), reflect.TypeOf(value))
		require.NoError(t, err)
		assert.Equal(t, value, parsed.Interface())
	}
}

func TestParseReadsWhatBrainFilesWrite(t *testing.T) {
	for text, want := range map[string]any{
		"[50, 50]": vec{X: 50, Y: 50}, "[1,2,3]": vec{1, 2, 3}, `{x: 1, "Y": 2}`: vec{X: 1, Y: 2}, "[north, south]": []string{"north", "south"},
		"{stops: [[1, 2], [3, 4]], next: {rest: 2s}}": route{Stops: []vec{{X: 1, Y: 2}, {X: 3, Y: 4}}, Next: &route{Rest: 2 * time.Second}},
	} {
		parsed, err := Parse(text, reflect.TypeOf(want))
		require.NoError(t, err)
		assert.Equal(t, want, parsed.Interface())
	}
}

func TestARefusalShowsAFormThatFits(t *testing.T) {
	for text, value := range map[string]any{
		"1.5": 0, "300": uint8(0), "fast": 0.0, "5": time.Second, "{Z: 1}": place{}, "1 2": 0, "": false, "null": route{}, "noon": time.Time{},
		"[1]": vec{}, "[1, 2, 3, 4]": vec{}, "50, 50": vec{}, "[1, 2": vec{}, "[a], [b]": []string{}, "[a,,b]": []string{}, "{next: null}": ring{},
		strings.Repeat("{next: ", 1000) + "null" + strings.Repeat("}", 1000): route{},
	} {
		_, err := Parse(text, reflect.TypeOf(value))
		require.ErrorContains(t, err, "is not a valid", text)
		_, example, found := strings.Cut(err.Error(), "; write it like ")
		require.True(t, found, text)
		_, err = Parse(example, reflect.TypeOf(value))
		require.NoError(t, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{Stops: [[1, 2], {Z: 3}], Rest: 1s, Costs: {"a\"": 1, b: 2}, Next: null}`)
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text, reflect.TypeFor[route]())
		if err != nil {
			return
		}
		if shown := mustFormat(t, parsed.Interface()); !strings.Contains(shown, "…") && !strings.Contains(shown, " entries}") {
			again, err := Parse(shown, parsed.Type())
			require.NoError(t, err)
			assert.Equal(t, shown, mustFormat(t, again.Interface()))
		}
	})
}
