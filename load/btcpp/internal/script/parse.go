// Package script reads the script language of BehaviorTree.CPP and turns it into
// the terms of package expression, with that language's conversions.
package script

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wits-go/wits/load/expression"
)

// Script is a list of statements, of which the last gives the result.
type Script []*Expr

// Expr is a literal, a name, or an operator with its operands. The operator of a
// chain of comparisons is "chain", and its operands are the comparisons.
type Expr struct {
	offset  int
	literal *expression.Term
	name    string
	op      string
	args    []*Expr
}

// Error is an error in a script, at an offset in bytes.
type Error struct {
	Offset int
	Err    error
}

func (m *Error) Error() string { return m.Err.Error() }

// tokenAt returns what text begins with: a number and all that sticks to it, a
// name, a quoted text, an operator or any other character.
func tokenAt(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\'':
		size += strings.IndexByte(text[1:], '\'') + 1
	case isDigit(text):
		size = wordEnd(text, 0)
		if strings.HasPrefix(text[size:], ".") && isDigit(text[size+1:]) {
			size = wordEnd(text, size+1)
		}
		exponent := strings.ContainsAny(text[size-1:size], "eE") && !strings.ContainsAny(text[:size], "xX")
		if exponent && size < len(text) && (text[size] == '+' || text[size] == '-') {
			size = wordEnd(text, size+1)
		}
	case first == '@' || inWord(first):
		size = wordEnd(text, size)
	case len(text) > 1 && levels[text[:2]] != 0:
		size = 2
	}
	return text[:size]
}

func inWord(c rune) bool {
	return c == '_' || unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark)
}

func wordEnd(text string, from int) int {
	return len(text) - len(strings.TrimLeftFunc(text[from:], inWord))
}

func isDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

// The levels that need rules of their own.
const (
	assignment = 1
	choice     = 2
	comparison = 5
	prefix     = 10
)

// levels says how tightly each infix operator binds.
var levels = map[string]int{
	":=": assignment, "=": assignment, "+=": assignment, "-=": assignment, "*=": assignment, "/=": assignment,
	"?": choice, "||": 3, "&&": 4,
	"==": comparison, "!=": comparison, "<": comparison, "<=": comparison, ">": comparison, ">=": comparison,
	"|": 6, "^": 6, "&": 7, "+": 8, "-": 8, "..": 8, "*": 9, "/": 9,
}

type parser struct {
	text   string
	token  string // empty at the end
	offset int
}

// Parse returns a script, or its first error.
func Parse(text string) (s Script, scriptError *Error) {
	defer catch(func(m *Error) { s, scriptError = nil, m })
	p := &parser{text: text}
	switch p.next(); {
	case len(text) > expression.MaxLength:
		p.fail("the script is longer than %d bytes", expression.MaxLength)
	case p.token == "":
		p.fail("the script is empty")
	}
	for p.token != "" {
		for s = append(s, p.expr(0)); p.token == ";"; {
			p.next()
		}
	}
	return s, nil
}

// next moves on, and returns the token that it has left.
func (p *parser) next() string {
	left := p.token
	rest := strings.TrimLeft(p.text[p.offset+len(left):], " \t\r\n")
	p.offset, p.token = len(p.text)-len(rest), tokenAt(rest)
	return left
}

func (p *parser) fail(format string, args ...any) {
	panic(&Error{p.offset, fmt.Errorf(format, args...)})
}

var advice = map[string]string{
	`"`: "; text goes in single quotes", "'": "; the text has no closing quote",
	"{": "; a script names an entry without braces", ".": "; a number needs digits on both sides of its dot",
}

func (p *parser) unexpected(wanted string) {
	if p.token == "" {
		p.fail("the script ends where %s should follow", wanted)
	}
	p.fail("unexpected %q where %s should be%s", p.token, wanted, advice[p.token])
}

func (p *parser) expect(token string) {
	if p.token != token {
		p.unexpected(strconv.Quote(token))
	}
	p.next()
}

// expr reads operators that bind more tightly than the given level.
func (p *parser) expr(above int) *Expr {
	left := p.operand()
	for level := levels[p.token]; level > above; level = levels[p.token] {
		if level == comparison {
			left = p.chain(left)
			continue
		}
		if level == assignment && left.name == "" {
			p.fail("the left side of %q must be a name", p.token)
		}
		e := &Expr{offset: p.offset, args: []*Expr{left}}
		switch e.op = p.next(); level {
		case choice:
			e.args = append(e.args, p.expr(0))
			p.expect(":")
			fallthrough
		case assignment:
			level-- // these two group to the right
		}
		e.args = append(e.args, p.expr(level))
		left = e
	}
	return left
}

func (p *parser) chain(left *Expr) *Expr {
	chain := &Expr{offset: p.offset, op: "chain"}
	for levels[p.token] == comparison {
		if len(chain.args) > 0 && left.assigns() {
			p.fail("the middle of a chain of comparisons cannot assign")
		}
		e := &Expr{offset: p.offset}
		e.op = p.next()
		e.args = []*Expr{left, p.expr(comparison)}
		chain.args, left = append(chain.args, e), e.args[1]
	}
	return chain
}

func (p *parser) operand() *Expr {
	e := &Expr{offset: p.offset}
	switch token := p.token; {
	case token == "(":
		p.next()
		e = p.expr(0)
		p.expect(")")
		return e
	case token == "-" || token == "~" || token == "!":
		e.op = p.next()
		e.args = []*Expr{p.expr(prefix)}
		return e
	case token == "true" || token == "false":
		e.literal = expression.Literal(token == "true")
	case len(token) > 1 && token[0] == '\'':
		e.literal = expression.Literal(token[1 : len(token)-1])
	case isDigit(token):
		e.literal = p.number()
	case strings.IndexFunc(token, inWord) >= 0:
		e.name = token
	default:
		p.unexpected("a value")
	}
	p.next()
	return e
}

func (p *parser) number() *expression.Term {
	digits, base := p.token, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(digits), "0x"); ok {
		digits, base = hex, 16
	}
	whole, err := strconv.ParseInt(digits, base, strconv.IntSize)
	if err == nil {
		return expression.Literal(int(whole))
	}
	if base == 10 && !strings.Contains(digits, "_") {
		var number float64
		if number, err = strconv.ParseFloat(digits, 64); err == nil {
			return expression.Literal(number)
		}
	}
	if errors.Is(err, strconv.ErrRange) {
		p.fail("%s is too large", p.token)
	}
	p.fail("%q is not a number", p.token)
	return nil
}
