package script

import (
	"math"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

// Entry is what a name stands for.
type Entry struct {
	Name string
	// Value is a key, or else something that can only be read.
	Value *expression.Term
	// Writes is an integer key that counts the writes, or nil.
	Writes *expression.Term
}

// Names is what the names in a script mean.
type Names interface {
	Entry(name string) Entry
	// Enum returns the named constant, or nil.
	Enum(name string) *expression.Term
}

type lowering struct {
	Names
	at int // the offset that an error is attributed to
	// left bounds the work, because the middle of a chain is lowered twice.
	left int
}

// Lower returns a boolean term that runs the script. For a condition it gives the
// truth of the result, and otherwise true. Use the term through [Bind].
func (s Script) Lower(names Names, condition bool) (t *expression.Term, scriptError *Error) {
	l := &lowering{Names: names, left: expression.MaxSize}
	defer catch(func(m *Error) { t, scriptError = nil, &Error{l.at, m.Err} })
	var effects []*expression.Term
	t = expression.Literal(true)
	for i, statement := range s {
		if condition && i == len(s)-1 {
			t = Convert(l.value(statement), expression.Boolean)
		} else {
			effects = append(effects, l.effect(statement))
		}
	}
	for _, effect := range slices.Backward(effects) {
		t = expression.Func2(func(_, rest bool) bool { return rest }, effect, t)
	}
	return t, nil
}

// effect returns a boolean term for an expression whose value is not needed.
func (l *lowering) effect(e *Expr) *expression.Term {
	switch {
	case e.op == "?":
		return l.choose(e, l.effect)
	case levels[e.op] == assignment:
		return l.assign(e)
	}
	t := l.value(e)
	if _, basic := basics[t.Type()]; !basic {
		return IsSet(t)
	}
	return nonzero(t)
}

func (l *lowering) spend(e *Expr) {
	if l.at, l.left = e.offset, l.left-1; l.left < 0 {
		throw("the script has more than %d values and operators", expression.MaxSize)
	}
}

func (l *lowering) value(e *Expr) *expression.Term {
	l.spend(e)
	switch {
	case e.literal != nil:
		return e.literal
	case e.name != "":
		return Read(e.name, l.Entry(e.name).Value)
	case e.op == "?":
		return l.choose(e, l.value)
	case levels[e.op] == assignment:
		write, result := l.assign(e), l.value(e.args[0])
		return Apply("?:", write, result, result)
	}
	args := make([]*expression.Term, len(e.args))
	for i, arg := range e.args {
		args[i] = l.value(arg)
	}
	l.at = e.offset
	switch {
	case e.op == "chain":
		for _, link := range args[1:] {
			args[0] = Apply("&&", args[0], link)
		}
		return args[0]
	case len(args) == 1:
		return unary(e.op, args[0])
	case levels[e.op] == comparison:
		return l.compare(e.op, args[0], args[1])
	}
	return binary(e.op, args[0], args[1])
}

// Apply is [expression.Apply] for use inside [Make].
func Apply(op string, args ...*expression.Term) *expression.Term {
	return must(expression.Apply(op, args...))
}

func (l *lowering) choose(e *Expr, branch func(*Expr) *expression.Term) *expression.Term {
	cond, yes, no := nonzero(l.value(e.args[0])), branch(e.args[1]), branch(e.args[2])
	if l.at = e.offset; Numeric(yes.Type()) && Numeric(no.Type()) {
		both := Join(yes.Type(), no.Type())
		yes, no = Convert(yes, both), Convert(no, both)
	}
	return Apply("?:", cond, yes, no)
}

func nonzero(t *expression.Term) *expression.Term {
	switch t.Type() {
	case expression.Boolean:
		return t
	case expression.Text:
		return expression.Func(func(text string) bool { return text != "" }, t)
	}
	return expression.Func(func(x float64) bool { return x != 0 }, Convert(t, expression.Number))
}

// number is an operand of arithmetic, for which text will not do.
func number(op string, t *expression.Term) *expression.Term {
	if !Numeric(t.Type()) {
		throw("%q does not work on a value of type %s", op, t.Type())
	}
	return Convert(t, expression.Number)
}

func unary(op string, t *expression.Term) *expression.Term {
	switch x := number(op, t); op {
	case "-":
		return Apply(op, x)
	case "~":
		return expression.Func(func(x float64) float64 { return float64(^bits(math.Trunc(x))) }, x)
	}
	return Apply(op, nonzero(t))
}

func bits(x float64) int64 { return whole(x, math.MaxInt64) }

// own are the operators that differ from those of brain files. Logic does not
// stop at its first operand, and a division by zero is infinite.
var own = map[string]func(a, b *expression.Term) *expression.Term{
	"/":  operator(func(a, b float64) float64 { return a / b }),
	"&":  operator(func(a, b float64) float64 { return float64(bits(a) & bits(b)) }),
	"|":  operator(func(a, b float64) float64 { return float64(bits(a) | bits(b)) }),
	"^":  operator(func(a, b float64) float64 { return float64(bits(a) ^ bits(b)) }),
	"&&": operator(func(a, b bool) bool { return a && b }),
	"||": operator(func(a, b bool) bool { return a || b }),
	"..": operator(func(a, b string) string { return a + b }),
}

func operator[V any](f func(a, b V) V) func(a, b *expression.Term) *expression.Term {
	return func(a, b *expression.Term) *expression.Term {
		return expression.Func2(f, Convert(a, expression.TypeOf[V]()), Convert(b, expression.TypeOf[V]()))
	}
}

func binary(op string, a, b *expression.Term) *expression.Term {
	aText, bText := a.Type() == expression.Text, b.Type() == expression.Text
	switch {
	case op == "+" && aText && bText, op == ".." && (aText || bText):
		return expression.Func(bounded, own[".."](a, b))
	case op == "..":
		throw(`".." joins text, but neither side is text`)
	}
	x, y := number(op, a), number(op, b)
	if f := own[op]; f != nil {
		return f(a, b)
	}
	return Apply(op, x, y)
}

// maxText is the number of bytes that a script may join into one text.
const maxText = 1 << 16

func bounded(text string) string {
	if len(text) > maxText {
		throw("the joined text is longer than %d bytes", maxText)
	}
	return text
}

func (l *lowering) compare(op string, a, b *expression.Term) *expression.Term {
	if !Numeric(a.Type()) && !Numeric(b.Type()) {
		return Apply(op, a, b)
	}
	a, b = l.convert(a, expression.Number), l.convert(b, expression.Number)
	if op != "==" && op != "!=" {
		return Apply(op, a, b)
	}
	equal := op == "=="
	return expression.Func2(func(a, b float64) bool { return near(a, b) == equal }, a, b)
}

// convert is [Convert], which also takes the name of an enum for its value.
func (l *lowering) convert(t *expression.Term, want expression.Type) *expression.Term {
	if text, fixed := Fixed[string](t); fixed && Numeric(want) && l.Enum(text) != nil {
		t = l.Enum(text)
	}
	return Convert(t, want)
}

func (l *lowering) assign(e *Expr) *expression.Term {
	l.spend(e)
	entry, value := l.Entry(e.args[0].name), l.value(e.args[1])
	if op := strings.TrimSuffix(e.op, "="); op != ":" && op != "" {
		current := l.value(e.args[0])
		l.at = e.offset
		value = binary(op, current, value)
	}
	l.at = e.offset
	return Write(entry, l.convert(value, entry.Value.Type()))
}

// Write returns a boolean term that gives an entry a value, or unsets it for nil.
func Write(entry Entry, value *expression.Term) *expression.Term {
	if _, isKey := entry.Value.KeyName(); !isKey {
		throw("%q is a constant or a sense of the game, so it cannot be written to", entry.Name)
	}
	if value != nil {
		value = Convert(value, entry.Value.Type())
		if value.Type() == expression.Number {
			value = expression.Func(oneNaN, value)
		}
	}
	return expression.Define(entry.Name, func(b *core.Builder) (func(*core.Context) bool, func(*core.Context) bool) {
		write, count := expression.Assign(b, entry.Value, value), func(*core.Context) bool { return true }
		if entry.Writes != nil {
			count = expression.Assign(b, entry.Writes, Apply("+", entry.Writes, expression.Literal(1)))
		}
		return func(c *core.Context) bool {
			if !write(c) {
				throw("what is assigned to %q has no value", entry.Name)
			}
			return count(c)
		}, nil
	})
}

// oneNaN keeps out of the blackboard the bits of a NaN, which differ by platform.
func oneNaN(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	return x
}
