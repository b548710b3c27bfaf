package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// Go makes the calls of a statement from left to right, and reads variables after them, as in
// "return result, group.Wait()". A rewritten read is a call, and would come too early. So where
// a read stands to the left of a call, the calls are first hoisted into temporaries.

func isLogical(e ast.Node) bool {
	binary, ok := e.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

func isReceive(e ast.Node) bool {
	unary, ok := e.(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

// isInOrder reports whether Go evaluates e in its turn among the calls.
func (u *unit) isInOrder(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		return !u.info.Types[call.Fun].IsType()
	}
	return isReceive(e) || isLogical(e) || is[*ast.SliceExpr](e)
}

// parts are the operands that are evaluated with e.
func (u *unit) parts(e ast.Expr) (list []ast.Expr) {
	if known := u.info.Types[e]; known.Value != nil || known.IsType() || is[*ast.FuncLit](e) {
		return nil
	}
	for _, child := range children(e) {
		if part, ok := child.(ast.Expr); ok && u.info.Types[part].Value == nil {
			list = append(list, part)
		}
	}
	return list
}

func (u *unit) builtinName(e ast.Node) string {
	if call, ok := e.(*ast.CallExpr); ok {
		if builtin, ok := typeutil.Callee(u.info, call).(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

// hasEffect reports whether evaluating e could change a variable, or wait.
func (u *unit) hasEffect(e ast.Expr) bool {
	name := u.builtinName(e)
	return isReceive(e) || name == "copy" || is[*ast.CallExpr](e) && name == "" && u.isInOrder(e) ||
		slices.ContainsFunc(u.parts(e), u.hasEffect)
}

// readsTooEarly walks operands in order. hasRead says that a read stands to their left.
func (u *unit) readsTooEarly(operands []ast.Expr, hasRead *bool) bool {
	for _, e := range operands {
		if !u.isInOrder(e) {
			if u.readsTooEarly(u.parts(e), hasRead) {
				return true
			}
			*hasRead = *hasRead || u.isRead(e)
			continue
		}
		if *hasRead && u.hasEffect(e) || !isLogical(e) && u.readsTooEarly(u.parts(e), new(u.usesFirstEarly(e))) {
			return true
		}
	}
	return false
}

func (u *unit) isRead(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok && is[*types.Signature](u.info.TypeOf(e)) && u.info.Selections[selector] != nil {
		return true // a receiver may be read, or stand for the library's use of it
	}
	return u.isSharedPlace(e) || u.mapIndex(e) != nil
}

func (u *unit) usesFirstEarly(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return false
	}
	function, ok := typeutil.Callee(u.info, call).(*types.Func)
	return ok && u.useOfArgument(function, call, call.Args[0]) != ""
}

// hoistIfNeeded returns the statements that have to come before those with these operands.
func (r *rewriter) hoistIfNeeded(hasRead bool, operands ...ast.Expr) string {
	if !r.readsTooEarly(operands, &hasRead) || !r.canHoist(operands) {
		return ""
	}
	var out strings.Builder
	r.hoist(operands, &out)
	return out.String()
}

// hoistWithin leaves the call itself in place.
func (r *rewriter) hoistWithin(call ast.Expr) string {
	call = ast.Unparen(call)
	return r.hoistIfNeeded(r.usesFirstEarly(call), r.parts(call)...)
}

// A temporary would lose a named boolean type that the context gives.
func (u *unit) canHoist(operands []ast.Expr) bool {
	for _, e := range operands {
		if isLogical(e) && !u.isPlainBool(e) || !u.canHoist(u.parts(e)) {
			return false
		}
	}
	return true
}

func (u *unit) isPlainBool(e ast.Expr) bool { return is[*types.Basic](u.info.TypeOf(e)) }

func (r *rewriter) hoist(operands []ast.Expr, out *strings.Builder) {
	for _, e := range operands {
		if name := r.builtinName(e); name == "Sizeof" || name == "Alignof" || name == "Offsetof" {
			continue
		}
		if !isLogical(e) {
			r.hoist(r.parts(e), out)
		}
		if r.isInOrder(e) {
			r.hoistOne(e, out)
		}
	}
}

func (r *rewriter) hoistOne(e ast.Expr, out *strings.Builder) {
	names := []string{r.temporary()}
	if results, ok := r.info.TypeOf(e).(*types.Tuple); ok {
		for len(names) < results.Len() {
			names = append(names, r.temporary())
		}
	}
	out.WriteString(strings.Join(names, ", ") + " :=" + r.operand(e) + "; ")
	r.hoisted[ast.Unparen(e)] = strings.Join(names, ", ")
}

// recovers reports whether moving node into a function literal would disarm a recover.
func (u *unit) recovers(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		if u.builtinName(inner) == "recover" {
			return true
		}
	}
	return false
}

// condition is value for a place that has no room for statements before it.
func (r *rewriter) condition(e ast.Expr) string {
	if isLogical(ast.Unparen(e)) || !r.isPlainBool(e) || r.recovers(e) {
		return r.value(e)
	}
	if before := r.hoistIfNeeded(false, e); before != "" {
		return "func() " + hooks + "Bool { " + before + "return" + r.operand(e) + " }()"
	}
	return r.value(e)
}
