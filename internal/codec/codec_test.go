package codec

import (
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

func write[V any](t *testing.T, value V) []byte {
	var w Writer
	w.WriteValue(DescriptorOf(reflect.TypeFor[V]()), engine.RefOf(reflect.ValueOf(&value).Elem()))
	require.NoError(t, w.Err)
	return w.Bytes
}

func read[V any](t *testing.T, shape string, data []byte) (value V, err error) {
	var r Reader
	r.Open(data)
	saved, target := r.ParseDescriptor(shape), DescriptorOf(reflect.TypeFor[V]())
	require.True(t, saved.IsCompatibleWith(target))
	r.ReadValue(saved, target, engine.RefOf(reflect.ValueOf(&value).Elem()))
	return value, r.Err
}

type tree struct {
	Label    map[int8]string
	children []tree
	Cache    *int `snapshot:"-"`
}

// stamped would lose Count if the methods of the embedded time were used.
type stamped struct {
	time.Time
	Count uint8
}

func TestShapesLeaveOutNamesOfTypesAndWidths(t *testing.T) {
	for typ, expected := range map[reflect.Type]string{
		reflect.TypeFor[tree]():          "{Label:map[int]string,children:[]^2}",
		reflect.TypeFor[stamped]():       "{Time:binary,Count:uint}",
		reflect.TypeFor[[3]complex64]():  "[3][2]float32",
		reflect.TypeFor[[]any]():         "[]ref",
		reflect.TypeFor[time.Duration](): "int",
	} {
		require.Equal(t, expected, DescriptorOf(typ).String())
		parsed, err := parseDescriptor(expected)
		require.NoError(t, err)
		require.Equal(t, expected, string(parsed.appendText(nil, nil)))
	}
	for _, text := range []string{"", "^1", "[]^2", "[-1]int", "{a:int", "{a:int,}", "map[int", "integer", strings.Repeat("[]", 300) + "int"} {
		_, err := parseDescriptor(text)
		require.ErrorIs(t, err, ErrCorrupt, text)
	}
}

func TestValuesComeBackButForSkippedFields(t *testing.T) {
	value := tree{map[int8]string{-1: "a", 1: ""}, []tree{{children: []tree{}}}, new(int)}
	got, err := read[tree](t, DescriptorOf(reflect.TypeFor[tree]()).String(), write(t, value))
	require.NoError(t, err)
	value.Cache = nil
	require.Equal(t, value, got)
}

func TestAllNaNsAreWrittenAlike(t *testing.T) {
	require.Equal(t, write(t, math.NaN()), write(t, math.Float64frombits(0xfff8000000000000)))
	require.NotEqual(t, write(t, 0.0), write(t, math.Copysign(0, -1)))
}

func TestForgedValuesAreRefusedCheaply(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	// A slice that claims 16,384 elements of 64 kB each.
	_, err := read[[][8192]float64](t, "[][8192]float64", append([]byte{1, 0x80, 0x80, 1}, make([]byte, 1<<14)...))
	require.ErrorIs(t, err, ErrCorrupt)
	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))

	_, err = read[core.Status](t, "uint", []byte{5})
	require.ErrorIs(t, err, ErrCorrupt)
	for _, endless := range []string{"{a:^1}", "[2000000000][2000000000]{}"} {
		_, err = read[struct{ Kept bool }](t, "{Kept:bool,Gone:"+endless+"}", make([]byte, 100))
		require.ErrorIs(t, err, ErrCorrupt)
	}
}
