package expression

import (
	"fmt"
	"math"
	"reflect"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/erasure"
)

// MaxSize is the number of values and operators that one expression may have.
const MaxSize = 1_000

var errTooLong = fmt.Errorf("the expression has more than %d values and operators", MaxSize)

// Term is a checked expression. It never changes, so it can be used many times.
type Term struct {
	typ  Type
	op   string // one of those below, or an operator
	args []*Term
	text string // the name of a key, or else how the term was written
	// value is that of a literal or a constant, or a sense's func(ext.Value) V. For a sense
	// with an argument it is a func(lowering) *operand[V].
	value any
	bind  func(*core.Builder) reading
	size  int
	// valueType is the T that its senses were erased from, or nil if it has none.
	valueType reflect.Type
	traits
}

const (
	opLiteral  = "literal"
	opConstant = "constant"
	opKey      = "key"
	opBound    = "bound"
	opToNumber = "to number"
)

// traits pass from a term to all that contain it.
type traits uint8

const (
	varies       traits = 1 << iota // it reads more than literals and constants
	tunable                         // it reads a constant
	needsContext                    // the user's value is not enough
	custom                          // it has a part from Define, which must be compiled only once
)

// Literal returns a term that always has the value.
func Literal[V any](value V) *Term { return TypeOf[V]().Literal(value) }

// Literal is [Literal] for a value of the type [Type.Go].
func (t Type) Literal(value any) *Term { return &Term{typ: t, op: opLiteral, value: value, size: 1} }

// Key returns a term that reads a blackboard key.
func Key(name string, t Type) *Term {
	return &Term{typ: t, op: opKey, text: name, size: 1, traits: varies | needsContext}
}

// Constant returns a term that reads a key which only the host application changes. Where a
// setting cannot change at runtime, the literal is used instead.
func Constant(name string, literal *Term) *Term {
	return &Term{typ: literal.typ, op: opConstant, text: name, value: literal.value, size: 1, traits: tunable | needsContext}
}

// Define returns a term that is compiled by build, which can bind keys and claim
// slots. It may return a nil isSet if there always is a value.
func Define[V any](text string, build func(*core.Builder) (get func(*core.Context) V, isSet func(*core.Context) bool)) *Term {
	return define(TypeOf[V](), text, func(b *core.Builder) reading {
		get, isSet := build(b)
		return reading{get, isSet}
	})
}

func define(t Type, text string, bind func(*core.Builder) reading) *Term {
	return &Term{typ: t, op: opBound, text: text, bind: bind, size: 1, traits: varies | needsContext | custom}
}

// Func returns the term f(a). The values of a must be of type A, and the result
// of f must depend on nothing else.
func Func[A, V any](f func(A) V, a *Term) *Term {
	return derive(TypeOf[V](), func(b *core.Builder) reading {
		x, isSet := Compile[A](b, a)
		return reading{func(c *core.Context) V { return f(x(c)) }, isSet}
	}, a)
}

// Func2 is [Func] for two arguments.
func Func2[A, B, V any](f func(A, B) V, first, second *Term) *Term {
	return derive(TypeOf[V](), func(b *core.Builder) reading {
		x, xIsSet := Compile[A](b, first)
		y, yIsSet := Compile[B](b, second)
		return reading{func(c *core.Context) V { return f(x(c), y(c)) }, both(xIsSet, yIsSet)}
	}, first, second)
}

// derive returns a term that reads nothing but its arguments.
func derive(typ Type, bind func(*core.Builder) reading, args ...*Term) *Term {
	t := combine(typ, opBound, args...)
	if t.bind = bind; t.traits != 0 {
		t.traits |= needsContext
	}
	return t.folded()
}

func combine(typ Type, op string, args ...*Term) *Term {
	t := &Term{typ: typ, op: op, args: args, size: 1}
	for _, arg := range args {
		t.size += arg.size
		t.traits |= arg.traits
		t.addValueType(arg.valueType)
	}
	return t
}

// mixedValueTypes is the valueType of a term whose senses are for different types. No brain has it.
type mixedValueTypes struct{}

func (t *Term) addValueType(valueType reflect.Type) {
	switch {
	case valueType == nil || valueType == t.valueType || erasure.IsErased(valueType):
	case t.valueType == nil:
		t.valueType = valueType
	default:
		t.valueType = reflect.TypeFor[mixedValueTypes]()
	}
}

// ValueType returns the T that the term's senses take, or nil if it fits a brain of any type.
func (t *Term) ValueType() reflect.Type { return t.valueType }

// folded returns a literal instead of a term that reads only literals.
func (t *Term) folded() *Term {
	if t.traits != 0 {
		return t
	}
	return t.typ.Literal(t.Value())
}

// Type returns the type of the term's values.
func (t *Term) Type() Type { return t.typ }

// DescribeValue implements [core.BoundValue].
func (t *Term) DescribeValue() (reflect.Type, core.Binding) {
	switch t.op {
	case opLiteral:
		return t.typ.goType, core.BindingLiteral
	case opKey:
		return t.typ.goType, core.BindingKey
	case opConstant:
		return t.typ.goType, core.BindingConstant
	}
	return t.typ.goType, core.BindingExpression
}

// Size returns the number of its values and operators.
func (t *Term) Size() int { return t.size }

// KeyName returns the name of the key, if the term is nothing but a [Key].
func (t *Term) KeyName() (string, bool) { return t.text, t.op == opKey }

// Fixed returns the term's value as a literal, and false if it reads more than
// literals and constants.
func (t *Term) Fixed() (*Term, bool) {
	if t.traits&varies != 0 {
		return nil, false
	}
	return t.typ.Literal(t.Value()), true
}

// Value returns the value of a term that is [Term.Fixed], and otherwise nil.
func (t *Term) Value() any {
	switch {
	case t.op == opLiteral:
		return t.value
	case t.traits&varies != 0:
		return nil
	}
	return t.typ.ops.box(compile(nil, t).get)(nil)
}

// Constants returns the names of the constants that the term reads.
func (t *Term) Constants() (names []string) {
	if t.op == opConstant {
		return []string{t.text}
	}
	for _, arg := range t.args {
		names = append(names, arg.Constants()...)
	}
	return names
}

// Written returns the term with the text that diagrams show for it. A key keeps its name.
func (t *Term) Written(text string) *Term {
	if t.op == opKey || t.op == opConstant || t.text == text {
		return t
	}
	written := *t
	written.text = text
	return &written
}

// String returns how the term was written, or the value of a literal.
func (t *Term) String() string {
	switch {
	case t.text != "":
		return t.text
	case t.op == opLiteral:
		return fmt.Sprint(t.value)
	}
	return "(" + t.typ.name + ")"
}

// As converts the term to a type. An integer converts to a number, a fixed whole
// number to an integer, and a type to and from its [Type.Base].
func (t *Term) As(expected Type) (*Term, error) {
	base := expected.Base()
	switch {
	case t.typ == expected:
		return t, nil
	case expected == base && t.typ != t.typ.Base() && (t.typ.Base() == expected || t.typ.Base() == Integer && expected == Number):
		return t.based().As(expected)
	case t.typ == Integer && expected == Number && t.op == opLiteral:
		return &Term{typ: Number, op: opLiteral, text: t.String(), value: float64(t.value.(int)), size: 1}, nil
	case t.typ == Integer && expected == Number:
		return combine(Number, opToNumber, t).folded().Written(t.String()), nil
	case t.typ == Number && expected == Integer:
		if fixed, ok := t.Fixed(); ok && math.Mod(fixed.value.(float64), 1) == 0 {
			return Func(truncate, t).Written(t.String()), nil
		}
		return nil, fmt.Errorf("%s is a number, but an integer is needed; round it with int(...)", t)
	case expected != base && t.typ == t.typ.Base():
		if based, err := t.As(base); err == nil {
			return based.narrowed(expected)
		}
	case expected == Duration && (t.typ == Integer || t.typ == Number):
		if t.op == opLiteral && fmt.Sprint(t.value) == "0" {
			return Duration.Zero(), nil
		}
		return nil, fmt.Errorf("%s has no unit; write a duration as in 500ms, 2s or 1m30s, or multiply by 1s", t)
	}
	return nil, fmt.Errorf("%s is %s, but %s is needed", t, t.typ.phrase(), expected.phrase())
}

func (t *Term) based() *Term {
	if t.typ == t.typ.Base() {
		return t
	}
	return t.converted(t.typ.Base())
}

func (t *Term) narrowed(expected Type) (*Term, error) {
	narrow := t.converted(expected)
	if t.op == opLiteral && t.typ == Integer && narrow.based().value != t.value {
		return nil, fmt.Errorf("%s is out of range for %s", t, expected.phrase())
	}
	return narrow, nil
}

// Retyped returns the term as one of a type that [Type.Named] made of its own.
func (t *Term) Retyped(as Type) *Term {
	retyped := *t
	if as.ops == t.typ.ops {
		retyped.typ = as
	}
	return &retyped
}

// Spelling returns the value of a literal as [Type.Parse] reads it.
func (t *Term) Spelling() string {
	if v, ok := t.value.(blackboard.Vec); ok {
		return fmt.Sprintf("[%v, %v, %v]", v.X, v.Y, v.Z)
	}
	return fmt.Sprint(t.based().value)
}
