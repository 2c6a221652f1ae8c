package expression

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/wits-go/wits/internal/suggest"
)

// MaxLength is the number of bytes that the text of one expression may have.
const MaxLength = 8_000

// Names resolves the names in an expression. If it also has a method Locate(offset int),
// [Parse] calls that with the offset of a name, in characters, before it resolves the name.
type Names interface {
	// Has reports whether a name is known.
	Has(name string) bool
	// Value returns the term for a name. The type that its context expects is a
	// hint, for names that are stubbed.
	Value(name string, hint Type) (*Term, error)
	// Call returns the term for a call, or neither term nor error if there is no
	// such function.
	Call(name string, args []*Term) (*Term, error)
}

// Error is an error in an expression.
type Error struct {
	Offset int // in characters
	Err    error
}

// Parse checks an expression in the syntax of brain files, and converts it to the
// expected type unless that is the zero Type. It returns a term or errors.
func Parse(text string, expected Type, names Names) (*Term, []Error) {
	switch {
	case len(text) > MaxLength:
		return nil, []Error{{0, fmt.Errorf("the expression is longer than %d bytes", MaxLength)}}
	case strings.TrimSpace(text) == "":
		return nil, []Error{{0, errors.New("the expression is empty")}}
	}
	c := checker{names: names}
	t := c.parse(text, cmp.Or(expected, Number))
	if t == nil {
		return nil, c.errors
	}
	if t = t.Written(strings.TrimSpace(text)); expected != (Type{}) {
		t = c.accept(0)(t.As(expected))
	}
	return t, c.errors
}

// checker turns the parser's tree into terms. A nil term has been reported.
type checker struct {
	names  Names
	hidden map[int]string
	errors []Error
	visits int
}

func (c *checker) parse(text string, hint Type) *Term {
	if c.names.Has(text) {
		c.locate(0)
		return c.accept(0)(c.names.Value(text, hint))
	}
	text, c.hidden = mask(text, c.names.Has)
	tree, err := parser.Parse(text)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return c.accept(syntax.From)(nil, c.explain(syntax))
	} else if err != nil {
		return c.accept(0)(nil, err)
	}
	return c.check(tree.Node, hint)
}

func (c *checker) locate(offset int) {
	if locator, ok := c.names.(interface{ Locate(offset int) }); ok {
		locator.Locate(offset)
	}
}

func (c *checker) explain(syntax *file.Error) error {
	token, unexpected := strings.CutPrefix(syntax.Message, "unexpected token ")
	switch {
	case !unexpected:
		return errors.New(syntax.Message)
	case token == "EOF":
		return errors.New("the expression ends too soon")
	case token == `Operator("=")`:
		return errors.New(`unexpected "="; to compare, write "=="`)
	case c.hidden[syntax.From] != "":
		return fmt.Errorf("unexpected %q; is an operator missing before it?", c.hidden[syntax.From])
	}
	_, token, _ = strings.Cut(token, "(")
	return fmt.Errorf("unexpected %s", strings.TrimSuffix(token, ")"))
}

// accept returns a function that passes on a term, or reports why there is none.
func (c *checker) accept(offset int) func(*Term, error) *Term {
	return func(t *Term, err error) *Term {
		if err != nil {
			c.errors = append(c.errors, Error{offset, err})
			return nil
		}
		return t
	}
}

func (c *checker) check(node ast.Node, hint Type) *Term {
	at := node.Location().From
	// The parser shares the middle of a < b < c, so its tree can be far larger than the text.
	if c.visits++; c.visits > MaxSize {
		if c.visits == MaxSize+1 {
			c.accept(0)(nil, errTooLong)
		}
		return nil
	}
	switch node := node.(type) {
	case *ast.BoolNode:
		return Literal(node.Value)
	case *ast.IntegerNode:
		return Literal(node.Value)
	case *ast.FloatNode:
		return Literal(node.Value)
	case *ast.StringNode:
		return Literal(node.Value)
	case *ast.IdentifierNode:
		name := cmp.Or(c.hidden[at], node.Value)
		if strings.IndexAny(name, ".0123456789") == 0 {
			return c.accept(at)(Duration.Parse(name))
		}
		if truth, ok := yamlBooleans[name]; ok && !c.names.Has(name) {
			return Literal(truth)
		}
		c.locate(at)
		return c.accept(at)(c.names.Value(name, hint))
	case *ast.UnaryNode:
		if node.Operator == "not" || node.Operator == "!" {
			return c.apply(at, "!", c.check(node.Node, Boolean))
		}
		return c.apply(at, node.Operator, c.check(node.Node, hint))
	case *ast.BinaryNode:
		return c.binary(node, hint)
	case *ast.ConditionalNode:
		return c.apply(node.Cond.Location().From, "?:", c.check(node.Cond, Boolean), c.check(node.Exp1, hint), c.check(node.Exp2, hint))
	case *ast.ArrayNode:
		return c.apply(at, "vector", c.checkAll(node.Nodes, Number)...)
	case *ast.MemberNode:
		if field, ok := node.Property.(*ast.StringNode); ok {
			return c.apply(at, "."+cmp.Or(c.hidden[field.Location().From], field.Value), c.check(node.Node, Vector))
		}
	case *ast.CallNode:
		if name := c.hidden[node.Callee.Location().From]; name != "" && isName(node.Callee) {
			return c.call(at, name, c.checkAll(node.Arguments, Number), hint)
		}
	}
	return c.accept(at)(nil, errors.New("this is not supported in an expression"))
}

// yamlBooleans are YAML's other spellings of true and false.
var yamlBooleans = map[string]bool{"True": true, "TRUE": true, "False": false, "FALSE": false}

func isName(node ast.Node) bool {
	_, ok := node.(*ast.IdentifierNode)
	return ok
}

func (c *checker) checkAll(nodes []ast.Node, hint Type) []*Term {
	terms := make([]*Term, len(nodes))
	for i, node := range nodes {
		terms[i] = c.check(node, hint)
	}
	return terms
}

func (c *checker) apply(at int, op string, args ...*Term) *Term {
	if slices.Contains(args, nil) {
		return nil
	}
	return c.accept(at)(Apply(op, args...))
}

var synonyms = map[string]string{"and": "&&", "or": "||", "^": "**"}

func (c *checker) binary(node *ast.BinaryNode, hint Type) *Term {
	at, op := node.Location().From, cmp.Or(synonyms[node.Operator], node.Operator)
	switch op {
	case "&&", "||":
		return c.apply(at, op, c.check(node.Left, Boolean), c.check(node.Right, Boolean))
	case "in":
		return c.among(node)
	case "*", "/", "**":
		return c.apply(at, op, c.check(node.Left, Number), c.check(node.Right, Number))
	}
	if hint == Boolean && op != "??" {
		hint = Number
	}
	// A name is checked second, so that a stubbed one fits the other side.
	if name, ok := node.Left.(*ast.IdentifierNode); ok && !c.names.Has(c.hidden[name.Location().From]) {
		right := c.check(node.Right, hint)
		return c.apply(at, op, c.check(node.Left, hintOf(right, hint)), right)
	}
	left := c.check(node.Left, hint)
	return c.apply(at, op, left, c.check(node.Right, hintOf(left, hint)))
}

func hintOf(t *Term, otherwise Type) Type {
	if t == nil || t.typ == Integer {
		return otherwise
	}
	return t.typ
}

func (c *checker) among(node *ast.BinaryNode) *Term {
	at := node.Location().From
	list, ok := node.Right.(*ast.ArrayNode)
	if !ok || len(list.Nodes) == 0 {
		return c.accept(at)(nil, errors.New(`"in" needs values in brackets, as in: mood in ["calm", "bored"]`))
	}
	items := c.checkAll(list.Nodes, Number)
	sought := c.check(node.Left, hintOf(items[0], Number))
	found := c.apply(at, "==", sought, items[0])
	for _, item := range items[1:] {
		if found != nil {
			found = c.apply(at, "||", found, c.apply(at, "==", sought, item))
		}
	}
	return found
}

func (c *checker) call(at int, name string, args []*Term, hint Type) *Term {
	if slices.Contains(args, nil) {
		return nil
	}
	c.locate(at)
	if t, err := c.names.Call(name, args); t != nil || err != nil {
		return c.accept(at)(t, err)
	}
	if _, builtIn := functions[name]; builtIn {
		return c.apply(at, name, args...)
	}
	if c.names.Has(name) && len(args) > 0 {
		return c.accept(at)(nil, fmt.Errorf("%q takes no arguments", name))
	}
	t, err := c.names.Value(name, hint)
	if near := suggest.Hint(name, slices.Sorted(maps.Keys(functions))); err != nil && near != "" {
		err = fmt.Errorf("unknown function %q%s", name, near)
	}
	return c.accept(at)(t, err)
}
