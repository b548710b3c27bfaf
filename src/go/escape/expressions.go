package escape

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

func (t *tracer) discard(list ...ast.Expr) {
	for _, e := range list {
		t.value(e, nowhere)
	}
}

// values hands each of a list to its sink, or each part of its one expression.
func (t *tracer) values(list []ast.Expr, sinks []sink) {
	if len(list) == 1 && len(sinks) > 1 {
		if call, ok := ast.Unparen(list[0]).(*ast.CallExpr); ok {
			t.call(call, sinks)
			return
		}
	}
	for i, e := range list {
		t.value(e, sinks[i])
	}
}

func (t *tracer) value(syntax ast.Expr, to sink) {
	if known := t.study.info.Types[syntax]; syntax == nil || known.Value != nil || known.IsType() {
		return
	}
	if to.depth >= 0 && !holdsPointers(t.typeOf(syntax)) {
		to = nowhere
	}
	switch e := syntax.(type) {
	case *ast.ParenExpr:
		t.value(e.X, to)
	case *ast.Ident:
		local := t.use(e)
		if local != nil && to.depth < 0 {
			local.storage = t.study.info.Uses[e]
		}
		to.take(local)
	case *ast.SelectorExpr:
		t.selector(e, to)
	case *ast.IndexExpr:
		if is[*types.Signature](t.typeOf(e.X)) {
			t.value(e.X, to)
			return
		}
		t.value(e.X, to.following(pointersToElements(t.typeOf(e.X))))
		t.value(e.Index, nowhere)
	case *ast.IndexListExpr:
		t.value(e.X, to)
	case *ast.SliceExpr:
		t.value(e.X, t.direct(to).following(pointersToElements(t.typeOf(e.X))-1))
		t.discard(e.Low, e.High, e.Max)
	case *ast.StarExpr:
		t.value(e.X, to.following(1))
	case *ast.TypeAssertExpr:
		t.value(e.X, to)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			t.value(e.X, t.direct(to).following(-1))
		} else {
			t.value(e.X, nowhere)
		}
	case *ast.BinaryExpr:
		// A sum of strings is one of them if the others are empty.
		if e.Op != token.ADD || t.hasConstantText(e) {
			to = nowhere
		}
		t.value(e.X, to)
		t.value(e.Y, to)
	case *ast.CallExpr:
		t.call(e, []sink{t.direct(to)})
	case *ast.CompositeLit:
		t.literal(e, to)
	case *ast.FuncLit:
		t.closure(e, to)
	default:
		panic(fmt.Sprintf("unknown expression %T", e))
	}
}

func (t *tracer) hasConstantText(e ast.Expr) bool {
	if text := t.study.info.Types[e].Value; text != nil {
		return text.Kind() == constant.String && constant.StringVal(text) != ""
	}
	sum, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && sum.Op == token.ADD && (t.hasConstantText(sum.Y) || t.hasConstantText(sum.X))
}

func (t *tracer) selector(e *ast.SelectorExpr, to sink) {
	switch selection := t.study.info.Selections[e]; {
	case selection == nil || selection.Kind() == types.MethodExpr:
	case selection.Kind() == types.FieldVal:
		t.value(e.X, to.following(pointersTo(selection)))
	default:
		t.receiver(e, t.forever())
	}
}

func (t *tracer) receiver(method *ast.SelectorExpr, to sink) {
	t.value(method.X, t.direct(to).following(pointersTo(t.study.info.Selections[method])))
}

func (t *tracer) literal(e *ast.CompositeLit, to sink) {
	literal := t.typeOf(e).Underlying()
	switch literal.(type) {
	case *types.Struct, *types.Array:
		if to.depth < 0 {
			to = t.allocate(e, to.following(1))
		}
	case *types.Slice:
		to = t.allocate(e, t.direct(to))
	default:
		to = t.forever()
	}
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if element = pair.Value; !is[*types.Struct](literal) {
				t.value(pair.Key, to)
			}
		}
		t.value(element, to)
	}
}

func (t *tracer) closure(e *ast.FuncLit, to sink) {
	isNew := t.named[e] == nil
	value := t.locationOf(e)
	t.direct(to).following(-1).take(value)
	if isNew {
		t.function(t.typeOf(e).(*types.Signature), e.Body, value)
	}
}
