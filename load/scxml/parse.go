package scxml

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wits-go/wits/load/expression"
)

const (
	namePattern = `[\pL_$][\pL\pM\pN_$]*`
	// maxNesting is how deep brackets and operators may nest in an expression.
	maxNesting = 100
)

var (
	identifier = regexp.MustCompile(`^` + namePattern + `$`)
	// token also matches the operators that are not supported, so that errors can name them.
	token = regexp.MustCompile(`(?s)(?:Math\.)?` + namePattern + `|\.?\d(?:[eE][-+]\d|[\w.])*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` +
		`[=!]==?|&&|\|\||\*\*|\+\+|--|<<|>>>?|=>|\?\?|[-+*/%<>]=|\S`)

	precedences = map[string]int{
		"||": 1, "&&": 2, "==": 3, "!=": 3, "===": 3, "!==": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "**": 7,
	}
	// reserved has names of ECMAScript and SCXML that must not be taken for the catalog's.
	reserved = strings.Fields("_event _sessionid _name _ioprocessors _x undefined null NaN Infinity typeof new this function void delete")
)

// parser reads an expression of ECMAScript. After an error its terms mean nothing.
type parser struct {
	model    *dataModel
	outer    expression.Names
	text     string
	tokens   [][]int // the spans of those that are left
	depth    int
	parseErr *expression.Error // whose offset is in bytes
}

// parse returns a term or an error. The hint is the type for names that are stubbed.
func parse(model *dataModel, text string, outer expression.Names, hint expression.Type) (*expression.Term, *expression.Error) {
	if len(text) > expression.MaxLength {
		return nil, &expression.Error{Err: fmt.Errorf("the expression is longer than %d bytes", expression.MaxLength)}
	}
	p := &parser{model: model, outer: outer, text: text, tokens: token.FindAllStringIndex(text, -1)}
	t := p.conditional(hint)
	if p.take(";"); p.peek(0) != "" {
		p.unexpected()
	}
	if p.parseErr != nil {
		return nil, p.parseErr
	}
	return t, nil
}

func (p *parser) peek(ahead int) string {
	if ahead >= len(p.tokens) {
		return ""
	}
	return p.text[p.tokens[ahead][0]:p.tokens[ahead][1]]
}

func (p *parser) offset() int {
	if len(p.tokens) == 0 {
		return len(p.text)
	}
	return p.tokens[0][0]
}

func (p *parser) take(token string) bool {
	found := p.peek(0) == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.take(token) {
		p.unexpected()
	}
}

func (p *parser) fail(offset int, err error) *expression.Term {
	p.parseErr, p.tokens = cmp.Or(p.parseErr, &expression.Error{Offset: offset, Err: err}), nil
	return expression.Number.Literal(0.0)
}

func (p *parser) unexpected() *expression.Term {
	if p.peek(0) == "" {
		return p.fail(p.offset(), errors.New("the expression ends too soon"))
	}
	return p.fail(p.offset(), fmt.Errorf("%q is not supported here", p.peek(0)))
}

// at returns a function that passes on a term, or reports why there is none.
func (p *parser) at(offset int) func(*expression.Term, error) *expression.Term {
	return func(t *expression.Term, err error) *expression.Term {
		if err != nil {
			return p.fail(offset, err)
		}
		return t
	}
}

// nested reads what may contain itself.
func (p *parser) nested(read func() *expression.Term) *expression.Term {
	if p.depth >= maxNesting {
		return p.fail(p.offset(), fmt.Errorf("the expression is nested more than %d deep", maxNesting))
	}
	p.depth++
	t := read()
	p.depth--
	return t
}

func (p *parser) conditional(hint expression.Type) *expression.Term {
	return p.nested(func() *expression.Term {
		t := p.binary(1, hint)
		accept := p.at(p.offset())
		if !p.take("?") {
			return t
		}
		yes := p.conditional(hint)
		p.expect(":")
		return accept(expression.Apply("?:", accept(truth(t)), yes, p.conditional(yes.Type())))
	})
}

// binary reads operators that bind at least as tightly as the given precedence.
func (p *parser) binary(least int, hint expression.Type) *expression.Term {
	left := p.unary(hint)
	for op := p.peek(0); precedences[op] >= least; op = p.peek(0) {
		accept := p.at(p.offset())
		p.take(op)
		tighter, hint := precedences[op]+1, left.Type()
		switch op {
		case "**":
			tighter--
		case "&&", "||":
			hint = expression.Boolean
		}
		right := p.nested(func() *expression.Term { return p.binary(tighter, hint) })
		left = accept(operate(op, left, right))
	}
	return left
}

func (p *parser) unary(hint expression.Type) *expression.Term {
	accept := p.at(p.offset())
	switch op := p.peek(0); {
	case p.take("!"):
		return accept(expression.Apply(op, accept(truth(p.nested(func() *expression.Term { return p.unary(expression.Boolean) })))))
	case p.take("-") || p.take("+"):
		return accept(expression.Apply(op, p.nested(func() *expression.Term { return p.unary(expression.Number) })))
	case p.take("("):
		defer p.expect(")")
		return p.conditional(hint)
	}
	return p.operand(hint)
}

func isString(token string) bool { return len(token) > 1 && (token[0] == '\'' || token[0] == '"') }

func (p *parser) operand(hint expression.Type) *expression.Term {
	token, accept := p.peek(0), p.at(p.offset())
	switch {
	case isString(token):
		p.take(token)
		return accept(unquote(token))
	case token != "." && strings.IndexAny(token, ".0123456789") == 0:
		p.take(token)
		return accept(number(token))
	case p.take("true") || p.take("false"):
		return expression.Boolean.Literal(token == "true")
	case !identifier.MatchString(strings.TrimPrefix(token, "Math.")) || slices.Contains(reserved, token) && p.model.variables[token] == nil:
		return p.unexpected()
	}
	p.take(token)
	if p.take("(") {
		args := p.arguments()
		return accept(p.call(token, args, p.hintBefore(hint)))
	}
	if strings.HasPrefix(token, "Math.") {
		return accept(mathConstant(token))
	}
	if next := p.peek(0); next == "." || next == "[" {
		return accept(nil, fmt.Errorf("%q is not supported: there are no objects or arrays", token+next+p.peek(1)))
	}
	return accept(p.model.lookUp(p.outer, token, p.hintBefore(hint)))
}

// hintBefore returns the type that suits an operand before the tokens that are left.
func (p *parser) hintBefore(otherwise expression.Type) expression.Type {
	switch op, other := p.peek(0), p.peek(1); {
	case precedences[op] <= precedences["&&"]:
		return otherwise
	case other == "true" || other == "false":
		return expression.Boolean
	case isString(other) && op != "+":
		return expression.Text
	}
	return expression.Number
}

func (p *parser) arguments() (args []*expression.Term) {
	for more := !p.take(")"); more; {
		args = append(args, p.conditional(expression.Number))
		if more = p.take(","); !more {
			p.expect(")")
		}
	}
	return args
}

func (p *parser) call(name string, args []*expression.Term, hint expression.Type) (*expression.Term, error) {
	switch {
	case p.parseErr != nil:
		return nil, p.parseErr.Err
	case name == "In" && (len(args) != 1 || args[0].Type() != expression.Text || literalOf(args[0]) == nil):
		return nil, errors.New("In takes the id of a state, in quotes") //nolint:staticcheck // it is a name
	case name == "In":
		return p.model.in(literalOf(args[0]).Spelling())
	case strings.HasPrefix(name, "Math."):
		return mathFunction(name, args)
	case len(args) == 0 && p.model.variables[name] == nil:
		return p.model.lookUp(p.outer, name, hint)
	}
	if t, err := p.outer.Call(p.model.outerName(p.outer, name), args); t != nil || err != nil {
		return t, err
	}
	return nil, fmt.Errorf("unknown function %q", name)
}

var decimal = regexp.MustCompile(`^(?:0|[1-9]\d*)?(?:\.\d*)?(?:[eE][-+]?\d+)?$`)

func number(token string) (*expression.Term, error) {
	if n, err := strconv.ParseFloat(token, 64); err == nil && decimal.MatchString(token) {
		return expression.Number.Literal(n), nil
	}
	if n, err := strconv.ParseUint(token, 0, 64); err == nil && strings.ContainsAny(token, "xXbBoO") {
		return expression.Number.Literal(float64(n)), nil
	}
	return nil, fmt.Errorf("%q is not a number", token)
}

func unquote(token string) (*expression.Term, error) {
	var text strings.Builder
	for rest := token[1 : len(token)-1]; rest != ""; {
		quote := token[0]
		if strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\'`) {
			quote = rest[1]
		}
		char, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return nil, fmt.Errorf("the string %s has an escape that is not supported", token)
		}
		text.WriteRune(char)
		rest = tail
	}
	return expression.Text.Literal(text.String()), nil
}
