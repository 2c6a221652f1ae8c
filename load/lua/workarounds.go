package lua

import (
	"strconv"

	vm "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// applyCompilerWorkarounds gives a node a form that means the same, and that gopher-lua v1.1.2
// compiles correctly.
func applyCompilerWorkarounds(node ast.PositionHolder, hasClosure bool) {
	switch s := node.(type) {
	case *ast.LogicalOpExpr:
		if isLiteral(s.Lhs) { // which would be a jump, and might begin a loop
			s.Lhs = through(spreadName, s, s.Lhs)
		}
	case *ast.AssignStmt:
		rewriteAssignment(s)
	case *ast.GenericForStmt:
		// The third value of "for key in next, t" would be whatever its register held.
		if len(s.Exprs) > 1 {
			s.Exprs = beforehand(s, s.Exprs)
		}
		s.Stmts = rewriteLoopBody(s, s.Stmts, hasClosure)
	case *ast.NumberForStmt:
		s.Stmts = rewriteLoopBody(s, s.Stmts, hasClosure)
	case *ast.WhileStmt:
		s.Stmts = rewriteLoopBody(s, s.Stmts, hasClosure)
	case *ast.RepeatStmt:
		s.Stmts = rewriteLoopBody(s, s.Stmts, hasClosure)
	}
}

// rewriteAssignment keeps values from being worked out in the locals that they are
// for. That breaks "a, b = b, a", "a = f() and b", and "a = (f(a))" for a last
// parameter. Only the results of a call without brackets are always moved afterwards.
func rewriteAssignment(s *ast.AssignStmt) {
	_, toName := s.Lhs[0].(*ast.IdentExpr)
	_, logical := s.Rhs[0].(*ast.LogicalOpExpr)
	if len(s.Lhs) > 1 || len(s.Rhs) > 1 || toName && logical {
		s.Rhs = beforehand(s, s.Rhs)
	} else if call, ok := s.Rhs[0].(*ast.FuncCallExpr); ok {
		call.AdjustRet = false
	}
}

// beforehand turns values into the results of one call.
func beforehand(at ast.PositionHolder, values []ast.Expr) []ast.Expr {
	all := through(spreadName, at, values...)
	all.AdjustRet = false
	return []ast.Expr{all}
}

// rewriteLoopBody may begin a loop's body with a local that a closure, which is never
// made, takes. A jump back to a jump would go astray. And a break saves the locals of
// closures from inner blocks only if the loop's own block has such a local too.
func rewriteLoopBody(loop ast.Stmt, body []ast.Stmt, hasClosure bool) []ast.Stmt {
	if !hasClosure && !mayBeginWithJump(body) {
		return body
	}
	return prependCapturedLocal(loop, body...)
}

// rewriteGotos wraps statements of a block in blocks with a captured local. A goto closes
// the upvalues of the whole function unless it leaves such a block, and the target of
// a backward goto must not be a jump.
func rewriteGotos(block []ast.Stmt) {
	followsLabel := false
	for i, s := range block {
		_, isGoto := s.(*ast.GotoStmt)
		_, isLabel := s.(*ast.LabelStmt)
		if isGoto || followsLabel && !isLabel && mayBeginWithJump(block[i:]) {
			block[i] = placed(&ast.DoBlockStmt{Stmts: prependCapturedLocal(s, s)}, s)
		}
		followsLabel = isLabel
	}
}

// prependCapturedLocal declares a local that is an upvalue of a closure which is never created.
func prependCapturedLocal(at ast.Stmt, body ...ast.Stmt) []ast.Stmt {
	const name = "(captured)"
	giveBack := func(value ast.Expr) []ast.Stmt {
		return []ast.Stmt{placed(&ast.ReturnStmt{Exprs: []ast.Expr{value}}, at)}
	}
	closure := placed(&ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: giveBack(named(name, at))}, at)
	return append([]ast.Stmt{
		placed(&ast.LocalAssignStmt{Names: []string{name}}, at),
		placed(&ast.IfStmt{Condition: placed(&ast.FalseExpr{}, at), Then: giveBack(closure)}, at),
	}, body...)
}

func mayBeginWithJump(block []ast.Stmt) bool {
	if len(block) == 0 {
		return false
	}
	switch s := block[0].(type) {
	case *ast.BreakStmt, *ast.DoBlockStmt, *ast.WhileStmt, *ast.RepeatStmt, *ast.LabelStmt:
		return true
	case *ast.IfStmt:
		return isLiteral(s.Condition)
	}
	return false
}

func isLiteral(e ast.Expr) bool {
	if not, ok := e.(*ast.UnaryNotOpExpr); ok {
		return isLiteral(not.Expr)
	}
	_, literal := e.(ast.ConstExpr)
	return literal
}

// rewriteConstructor works around two errors in how list items are stored. A call in
// the last keyed field is expanded into the list. And a field that follows a multiple
// of FieldsPerFlush items overwrites them, unless it is a single item.
func rewriteConstructor(e *ast.TableExpr) ast.Expr {
	var items []*ast.Field
	var expandedCall *ast.FuncCallExpr // Every "..." is a call by now.
	for i, field := range e.Fields {
		call, isCall := field.Value.(*ast.FuncCallExpr)
		switch {
		case field.Key != nil && isCall:
			call.AdjustRet = true
		case isCall && !call.AdjustRet && i == len(e.Fields)-1:
			expandedCall = call
		case field.Key == nil:
			items = append(items, field)
		}
	}
	if len(items) < vm.FieldsPerFlush || len(items) == len(e.Fields) {
		return e
	}
	newNumber := func(n int) ast.Expr { return placed(&ast.NumberExpr{Value: strconv.Itoa(n)}, e) }
	for i, item := range items {
		item.Key = newNumber(i + 1)
	}
	if expandedCall == nil {
		return e
	}
	e.Fields = e.Fields[:len(e.Fields)-1]
	return through(appendName, e, e, newNumber(len(items)), expandedCall)
}
