package script

import (
	"cmp"
	"iter"

	"github.com/wits-go/wits/load/expression"
)

// Use is one mention of a name.
type Use struct {
	Name   string
	Offset int
	// Hint is the type that would suit the place, if any would.
	Hint expression.Type
	// Peer is a name that this one is compared with or copied to, if any.
	Peer string
	// Assigned is what "=" or ":=" gives the name, or nil. Creates tells the two apart.
	Assigned *Expr
	Creates  bool
}

// Uses returns the mentions of names in a script whose result should have the
// given type, which may be zero.
func (s Script) Uses(result expression.Type) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for i, statement := range s {
			var hint expression.Type
			if i == len(s)-1 {
				hint = result
			}
			if !statement.uses(Use{Hint: hint}, yield) {
				return
			}
		}
	}
}

// uses is told the Hint and the Peer of the place where e stands.
func (e *Expr) uses(place Use, yield func(Use) bool) bool {
	switch e.op {
	case "":
		place.Name, place.Offset = e.name, e.offset
		return e.name == "" || yield(place)
	case ":=", "=":
		to, value := e.args[0], e.args[1]
		return value.uses(Use{Peer: to.name}, yield) && yield(Use{Name: to.name, Offset: to.offset, Assigned: value, Creates: e.op == ":="})
	case "chain":
		for i, link := range e.args {
			left, right := link.args[0], link.args[1]
			if i == 0 && !left.uses(beside(right), yield) || !right.uses(beside(left), yield) {
				return false
			}
		}
		return true
	}
	for i, arg := range e.args {
		inner := Use{Hint: expression.Number}
		switch {
		case e.op == "!" || e.op == "&&" || e.op == "||" || e.op == "?" && i == 0:
			inner.Hint = expression.Boolean
		case e.op == "?":
			inner = place
		case e.op == "..":
			inner.Hint = expression.Text
		case e.op == "+" || e.op == "+=":
			inner = beside(e.args[1-i])
		}
		if !arg.uses(inner, yield) {
			return false
		}
	}
	return true
}

// beside returns the place of what is compared with, or added to, other.
func beside(other *Expr) Use {
	switch {
	case other.literal == nil:
		return Use{Peer: other.name}
	case other.literal.Type() == expression.Integer:
		return Use{Hint: expression.Number}
	}
	return Use{Hint: other.literal.Type()}
}

func (e *Expr) assigns() (found bool) {
	if e.op == "chain" { // whose middle has been checked
		return e.args[0].args[0].assigns() || e.args[len(e.args)-1].args[1].assigns()
	}
	for _, arg := range e.args {
		found = found || arg.assigns()
	}
	return found || levels[e.op] == assignment
}

// Type returns the type of the expression's values, given those of the names.
// The zero Type stands for one that is not known.
func (e *Expr) Type(of func(name string) expression.Type) expression.Type {
	switch e.op {
	case "":
		if e.literal != nil {
			return e.literal.Type()
		}
		return of(e.name)
	case "chain", "!", "&&", "||":
		return expression.Boolean
	case "..":
		return expression.Text
	case "?":
		return Join(e.args[1].Type(of), e.args[2].Type(of))
	case "+":
		if known := cmp.Or(e.args[0].Type(of), e.args[1].Type(of)); !Numeric(known) {
			return known
		}
	}
	if levels[e.op] == assignment {
		return of(e.args[0].name)
	}
	return expression.Number
}

// IsFraction reports whether the expression is a number written with a dot or an
// exponent, with or without a sign.
func (e *Expr) IsFraction() bool {
	if e.op == "-" && len(e.args) == 1 {
		return e.args[0].IsFraction()
	}
	return e.literal != nil && e.literal.Type() == expression.Number
}

// Join returns the type that holds the values of two: a number for different
// numeric types, and otherwise the first that is known.
func Join(a, b expression.Type) expression.Type {
	if a != b && Numeric(a) && Numeric(b) {
		return expression.Number
	}
	return cmp.Or(a, b)
}

// Numeric reports whether scripts take values of a type for numbers.
func Numeric(t expression.Type) bool {
	if t == (expression.Type{}) {
		return false
	}
	base := t.Base()
	return base == expression.Number || base == expression.Integer || base == expression.Boolean
}
