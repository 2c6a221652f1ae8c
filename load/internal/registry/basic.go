package registry

import (
	"fmt"
	"strings"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/load/expression"
)

// box holds an item of a list of any basic type, so that one instantiation of generic code
// iterates over them all. Snapshots store it.
type box struct {
	Kind  boxKind
	Whole int64
	X     float64
	Y, Z  float64
	Text  string
}

type boxKind uint8

const (
	booleanBox boxKind = iota
	integerBox
	numberBox
	textBox
	durationBox
	vectorBox
)

// String returns the item as it would print.
func (b box) String() string {
	return fmt.Sprint([...]any{b.Whole != 0, b.Whole, b.X, b.Text, time.Duration(b.Whole), b.vector()}[min(b.Kind, vectorBox)])
}

func (b box) vector() blackboard.Vec { return blackboard.Vec{X: b.X, Y: b.Y, Z: b.Z} }

// opaque is the proxy for a host application's type that has no base type.
type opaque struct{ Name string }

func (o opaque) String() string { return o.Name }

// ParseLiteral is [expression.Type.Parse] that takes any word as the name of an opaque value.
func ParseLiteral(t expression.Type, text string) (*expression.Term, error) {
	if t.Go() == opaqueType.item.Go() && !strings.ContainsAny(text, "[]") {
		return t.Literal(opaque{text}), nil
	}
	return t.Parse(text)
}

// basicType is a type that every catalog knows.
type basicType struct {
	item, list     expression.Type
	boxAll, unbox  func(*expression.Term) *expression.Term
	newPayload     func(event string) *Payload
	addPayloadType func(*Catalog, expression.Type)
}

var (
	boxType    = expression.TypeOf[box]()
	numberType = newBasicType(func(x float64) box { return box{Kind: numberBox, X: x} }, func(b box) float64 { return b.X })
	opaqueType = newBasicType(func(x opaque) box { return box{Kind: textBox, Text: x.Name} }, func(b box) opaque { return opaque{b.Text} })
	basicTypes = []*basicType{
		newBasicType(func(x bool) box {
			if x {
				return box{Whole: 1}
			}
			return box{}
		}, func(b box) bool { return b.Whole != 0 }),
		newBasicType(func(x int) box { return box{Kind: integerBox, Whole: int64(x)} }, func(b box) int { return int(b.Whole) }),
		numberType,
		newBasicType(func(x string) box { return box{Kind: textBox, Text: x} }, func(b box) string { return b.Text }),
		newBasicType(func(x time.Duration) box { return box{Kind: durationBox, Whole: int64(x)} }, func(b box) time.Duration { return time.Duration(b.Whole) }),
		newBasicType(func(v blackboard.Vec) box { return box{Kind: vectorBox, X: v.X, Y: v.Y, Z: v.Z} }, box.vector),
	}
)

// ParseOrZero is [ParseLiteral] that returns the zero value for invalid text. The term prints as text.
func ParseOrZero(t expression.Type, text string) *expression.Term {
	literal, err := ParseLiteral(t, text)
	if err != nil {
		literal = t.Zero()
	}
	return literal.Written(text)
}

// ListPrefix starts the name of a list type.
const ListPrefix = "list of "

// NumberList returns the type of a list of numbers.
func NumberList() expression.Type { return numberType.list }

// NewOpaqueType returns a proxy for an unknown type.
func NewOpaqueType(name string) expression.Type { return opaqueType.item.Named(name) }

// IsBasicType reports whether every catalog has a type of that name that is no list.
func IsBasicType(name string) bool { return findBasicType(name) != opaqueType }

// findBasicType returns opaqueType for an unknown name.
func findBasicType(name string) *basicType {
	for _, basic := range basicTypes {
		if basic.item.String() == name {
			return basic
		}
	}
	return opaqueType
}

func newBasicType[V any](wrap func(V) box, unwrap func(box) V) *basicType {
	return &basicType{
		item: expression.TypeOf[V](), list: expression.TypeOf[[]V](), newPayload: newPayload[V], addPayloadType: AddPayloadType[V],
		unbox: func(item *expression.Term) *expression.Term { return expression.Func(unwrap, item) },
		boxAll: func(list *expression.Term) *expression.Term {
			return expression.Define(list.String(), func(b *core.Builder) (func(*core.Context) []box, func(*core.Context) bool) {
				items, buffer := expression.AsKey[[]V](list).BindReadOnly(b), engine.NewSlotRef[[]box](bridge.Compiled(b), "items", engine.External)
				return func(c *core.Context) []box {
					boxes := buffer.Of(bridge.Frame(c))
					*boxes = (*boxes)[:0]
					for _, item := range items.Get(c) {
						*boxes = append(*boxes, wrap(item))
					}
					return *boxes
				}, nil
			})
		},
	}
}

// addBasicType registers a basic type and its list type under a name.
func (c *Catalog) addBasicType(basic *basicType, name string) {
	item := basic.item.Named(name)
	c.addType(item)
	getOperations(c)[item] = Operations{newPayload: basic.newPayload}
	addListType(c, basic.list.Named(ListPrefix+name), item, &listIterator[box]{basic})
}

// AddProxyType registers a proxy for a type of an exported catalog. It is opaque unless base
// names a basic type. Unlike a basic type, it is valid for the argument of an order.
func (c *Catalog) AddProxyType(name, base string) {
	basic := findBasicType(base)
	c.addBasicType(basic, name)
	basic.addPayloadType(c, c.Types[name])
}

// AddBasicProxyTypes is [Catalog.AddProxyType] for each basic type, which the exporter may have registered.
func (c *Catalog) AddBasicProxyTypes() {
	for _, basic := range basicTypes {
		basic.addPayloadType(c, basic.item)
	}
}
