package lua

import (
	"math"
	"reflect"
	"time"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/load/expression"
)

// mostExact is where Lua's numbers begin to skip integers.
const mostExact = 1 << 53

var (
	durationType = reflect.TypeFor[time.Duration]()
	vectorType   = reflect.TypeFor[blackboard.Vec]()
	axes         = [...]string{"x", "y", "z"}
)

// fromGo converts one of the game's values. What has no counterpart becomes a handle,
// which can be compared and given back.
func (m *machine) fromGo(value any) vm.LValue {
	switch value := value.(type) {
	case nil:
		return vm.LNil
	case time.Duration:
		return vm.LNumber(value.Seconds())
	case blackboard.Vec:
		t := m.CreateTable(0, len(axes))
		for i, x := range [...]float64{value.X, value.Y, value.Z} {
			t.RawSetString(axes[i], vm.LNumber(x))
		}
		return t
	}
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return vm.LNumber(v.Float())
	case v.Kind() == reflect.Bool:
		return vm.LBool(v.Bool())
	case v.Kind() == reflect.String:
		return vm.LString(v.String())
	case v.CanInt() && v.Int() >= -mostExact && v.Int() <= mostExact:
		return vm.LNumber(v.Int())
	case v.CanUint() && v.Uint() <= mostExact:
		return vm.LNumber(v.Uint())
	case v.Kind() == reflect.Pointer && v.IsNil():
		return vm.LNil
	case v.Kind() == reflect.Slice:
		m.charge(v.Len())
		t := m.CreateTable(v.Len(), 0)
		for i := range v.Len() {
			t.RawSetInt(i+1, m.fromGo(v.Index(i).Interface()))
		}
		return t
	case !v.Comparable():
		return &vm.LUserData{Value: value, Metatable: vm.LNil}
	}
	// Equal values get one handle, so that they are equal in Lua too.
	if m.handles == nil {
		m.handles = map[any]*vm.LUserData{}
	}
	handle := m.handles[value]
	if handle == nil {
		handle = &vm.LUserData{Value: value, Metatable: vm.LNil}
		m.handles[value] = handle
	}
	return handle
}

// toGo converts a value for the parameter or key with the given name.
func (m *machine) toGo(value vm.LValue, t expression.Type, name string) any {
	v := reflect.New(t.Go()).Elem()
	if !m.store(v, value) {
		m.RaiseError("%s must be of the type %q, and %s is not", name, t, describe(value))
	}
	return v.Interface()
}

// store sets v, and reports whether the value fits.
func (m *machine) store(v reflect.Value, value vm.LValue) bool {
	switch value := value.(type) {
	case vm.LBool:
		return convert(v, bool(value))
	case vm.LString:
		return convert(v, string(value))
	case vm.LNumber:
		return storeNumber(v, float64(value))
	case *vm.LUserData:
		given := reflect.ValueOf(value.Value)
		return given.Type().AssignableTo(v.Type()) && set(v, given)
	case *vm.LTable:
		return m.storeTable(v, value)
	}
	return false
}

func convert(v reflect.Value, value any) bool {
	given := reflect.ValueOf(value)
	return given.Kind() == v.Kind() && set(v, given.Convert(v.Type()))
}

func set(v, to reflect.Value) bool {
	v.Set(to)
	return true
}

func storeNumber(v reflect.Value, x float64) bool {
	const longest = 9e9 // seconds; about all that a Duration holds
	switch whole := x == math.Floor(x) && math.Abs(x) <= mostExact; {
	case v.CanFloat():
		v.SetFloat(x)
	case v.Type() == durationType && math.Abs(x) <= longest:
		v.SetInt(int64(math.Round(x * float64(time.Second))))
	case v.Type() != durationType && v.CanInt() && whole && !v.OverflowInt(int64(x)):
		v.SetInt(int64(x))
	case v.CanUint() && whole && x >= 0 && !v.OverflowUint(uint64(x)):
		v.SetUint(uint64(x))
	default:
		return false
	}
	return true
}

func (m *machine) storeTable(v reflect.Value, t *vm.LTable) bool {
	switch {
	case v.Type() == vectorType:
		for i, axis := range axes {
			x := t.RawGetString(axis)
			if x == vm.LNil {
				x = t.RawGetInt(i + 1)
			}
			if (x != vm.LNil || axis != "z") && !m.store(v.Field(i), x) {
				return false
			}
		}
		return true
	case v.Kind() == reflect.Slice:
		n := t.Len()
		m.charge(n)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			if !m.store(v.Index(i), t.RawGetInt(i+1)) {
				return false
			}
		}
		return true
	}
	return false
}
