package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
)

// List is the type of a loop's queue, with the operations that depend on its Go type.
type List struct {
	Type, ItemType expression.Type
	// BindItems compiles a function that evaluates write for the item of queue at an index.
	// That reports whether the item exists, and whether there was no runtime error.
	BindItems func(b *core.Builder, queue *expression.Term, write func(item *expression.Term) *expression.Term) func(*core.Context, int) (found, ok bool)
	parse     func(text string, item expression.Type) (*expression.Term, error)
}

// The list types.
var (
	IntegerList = newList[int](expression.Integer)
	NumberList  = newList[float64](expression.Number)
	BooleanList = newList[bool](expression.Boolean)
	TextList    = newList[string](expression.Text)
)

func newList[V any](item expression.Type) *List {
	return &List{expression.TypeOf[[]V](), item, bindItems[V], parseList[V]}
}

// Literal returns the value that a port's text spells. Lists are written as "1;2;3".
func Literal(text string, expected expression.Type) (*expression.Term, error) {
	for _, list := range []*List{IntegerList, NumberList, BooleanList, TextList} {
		if list.Type == expected {
			return list.parse(text, list.ItemType)
		}
	}
	return expected.Parse(text)
}

func parseList[V any](text string, itemType expression.Type) (*expression.Term, error) {
	var items []V
	for field := range strings.SplitSeq(strings.TrimSuffix(text, ";"), ";") {
		if text == "" {
			break
		}
		item, err := itemType.Parse(field)
		if err != nil {
			return nil, fmt.Errorf("in the list %q, %w", text, err)
		}
		value, _ := Fixed[V](item)
		items = append(items, value)
	}
	return expression.Literal(slices.Clip(items)).Written(text), nil
}

func bindItems[V any](b *core.Builder, queue *expression.Term, write func(*expression.Term) *expression.Term) func(*core.Context, int) (bool, bool) {
	slot := core.NewSlot[V](b, "item")
	item := expression.Define("item", func(*core.Builder) (func(*core.Context) V, func(*core.Context) bool) {
		return func(c *core.Context) V { return *slot.Of(c) }, nil
	})
	getItems, assignItem := Bind[[]V](b, queue), Bind[bool](b, write(item))
	return func(c *core.Context, i int) (bool, bool) {
		items, ok := getItems(c)
		if uint(i) >= uint(len(items)) {
			return false, ok
		}
		*slot.Of(c) = items[i]
		return assignItem(c)
	}
}
