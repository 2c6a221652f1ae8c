package lua

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// The globals that rewriting adds have names that no script can spell.
const (
	concatName   = "(..)"
	powerName    = "(^)"
	moduloName   = "(%)"
	numberName   = "(number)"
	appendName   = "(append)"
	spreadName   = "(...)"
	writableName = "(table)"
	targetName   = "(target)"
	indexName    = "(index)"
	fieldName    = "(field)"
	// gamePrefix marks a name that is the game's, whatever the script defines.
	gamePrefix = "game."
)

const maxNesting = 1_000

// rewriter routes through the library all that the interpreter would do without a
// bound, or not alike on all platforms, and all writes to tables.
type rewriter struct {
	// called and tested have the names that are called, and those used as conditions.
	called, tested map[mention]bool
	faults         []fault
	depth          int
	functions      int // so far
}

// mention is a name on a line.
type mention struct {
	name string
	line int
}

var exprType = reflect.TypeFor[ast.Expr]()

// walk rewrites a piece of the syntax tree, children first.
func (r *rewriter) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i))
		}
		if block, ok := reflect.TypeAssert[[]ast.Stmt](v); ok {
			rewriteGotos(block)
		}
	case reflect.Pointer:
		r.walk(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				r.walk(field)
			}
		}
	case reflect.Interface:
		if !v.IsNil() {
			r.visit(v)
		}
	}
}

func (r *rewriter) visit(v reflect.Value) {
	node, functions := v.Interface().(ast.PositionHolder), r.functions
	if r.depth++; r.depth <= maxNesting {
		r.walk(v.Elem())
	} else if len(r.faults) == 0 {
		r.faults = append(r.faults, fault{node.Line(), fmt.Errorf("this is nested more than %d deep", maxNesting)})
	}
	if r.depth--; v.Type() == exprType {
		v.Set(reflect.ValueOf(r.expression(node.(ast.Expr))))
	} else {
		r.statement(node)
	}
	applyCompilerWorkarounds(node, r.functions > functions)
}

func (r *rewriter) expression(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.StringConcatOpExpr:
		return through(concatName, e, e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		if e.Operator == "^" {
			return through(powerName, e, e.Lhs, e.Rhs)
		}
		if e.Operator == "%" {
			return through(moduloName, e, e.Lhs, e.Rhs)
		}
	case *ast.NumberExpr:
		x, ok := parseNumber(e.Value)
		if !ok {
			r.faults = append(r.faults, fault{e.Line(), fmt.Errorf("malformed number %q", e.Value)})
		}
		e.Value = strconv.FormatFloat(x, 'e', -1, 64) // which has the same value in Go's syntax
	case *ast.Comma3Expr:
		all := through(spreadName, e, e)
		all.AdjustRet = e.AdjustRet
		return all
	case *ast.StringExpr:
		if len(e.Value) > MaxString {
			r.faults = append(r.faults, fault{e.Line(), errLongString})
		}
	case *ast.TableExpr:
		for _, field := range e.Fields {
			if field.Key != nil && !isString(field.Key) {
				field.Key = through(fieldName, field.Key, field.Key)
			}
		}
		return rewriteConstructor(e)
	case *ast.AttrGetExpr:
		if object, ok := e.Object.(*ast.IdentExpr); ok && object.Value+"." == gamePrefix && isString(e.Key) {
			return named(gamePrefix+e.Key.(*ast.StringExpr).Value, object)
		}
	case *ast.FunctionExpr:
		r.functions++
	case *ast.FuncCallExpr:
		note(r.called, e.Func)
	case *ast.UnaryNotOpExpr:
		note(r.tested, e.Expr)
	case *ast.LogicalOpExpr:
		if note(r.tested, e.Lhs); e.Operator == "and" {
			note(r.tested, e.Rhs)
		}
	}
	return e
}

func (r *rewriter) statement(s ast.PositionHolder) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			guard(target)
		}
	case *ast.FuncDefStmt:
		r.functions++
		if guard(s.Name.Func); s.Name.Receiver != nil {
			s.Name.Receiver = through(writableName, s, s.Name.Receiver)
		}
	case *ast.NumberForStmt:
		for _, bound := range []*ast.Expr{&s.Init, &s.Limit, &s.Step} {
			if _, isNumber := (*bound).(*ast.NumberExpr); !isNumber && *bound != nil {
				*bound = through(numberName, s, *bound)
			}
		}
	case *ast.IfStmt:
		note(r.tested, s.Condition)
	case *ast.WhileStmt:
		note(r.tested, s.Condition)
	}
}

// guard makes an assignment to a table check the table and the key.
func guard(target ast.Expr) {
	switch field, ok := target.(*ast.AttrGetExpr); {
	case !ok:
	case isString(field.Key):
		field.Object = through(writableName, field, field.Object)
	default:
		field.Object, field.Key = through(targetName, field, field.Object), through(indexName, field, field.Key)
	}
}

func isString(e ast.Expr) bool {
	_, ok := e.(*ast.StringExpr)
	return ok
}

func note(mentions map[mention]bool, e ast.Expr) {
	if name, ok := e.(*ast.IdentExpr); ok {
		mentions[mention{name.Value, name.Line()}] = true
	}
}

// placed gives a new node the lines of another.
func placed[N ast.PositionHolder](node N, at ast.PositionHolder) N {
	node.SetLine(at.Line())
	node.SetLastLine(at.LastLine())
	return node
}

func named(name string, at ast.PositionHolder) *ast.IdentExpr {
	return placed(&ast.IdentExpr{Value: name}, at)
}

// through returns a call of one of the library's functions, for its first result.
func through(name string, at ast.PositionHolder, args ...ast.Expr) *ast.FuncCallExpr {
	return placed(&ast.FuncCallExpr{Func: named(name, at), Args: args, AdjustRet: true}, at)
}
