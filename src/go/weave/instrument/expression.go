package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// operand is value for text that is moved or rebuilt.
func (r *rewriter) operand(e ast.Expr) string { return " " + r.at(e.Pos()) + r.value(e) }

func (r *rewriter) child(node ast.Node) string {
	if e, ok := node.(ast.Expr); ok {
		return r.value(e)
	}
	return r.original(node)
}

// value evaluates e.
func (r *rewriter) value(e ast.Expr) string {
	if name, ok := r.hoisted[ast.Unparen(e)]; ok {
		return name
	}
	if known := r.info.Types[e]; known.Value != nil || known.IsType() {
		return r.original(e)
	}
	if r.isSharedPlace(e) {
		return hook("Load", "&"+r.place(e), label(e))
	}
	switch e := e.(type) {
	case *ast.FuncLit:
		return r.between(e.Pos(), e.Body.Pos()) + r.body(e.Type, e.Body)
	case *ast.CallExpr:
		return r.call(e, true)
	case *ast.SelectorExpr:
		return r.selector(e, false)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return "&" + r.place(e.X)
		} else if e.Op == token.ARROW {
			return "<-" + r.channel(e.X)
		}
	case *ast.BinaryExpr:
		if isLogical(e) {
			return r.splice(e, func(side ast.Node) string { return r.condition(side.(ast.Expr)) })
		}
	case *ast.IndexExpr:
		if r.mapIndex(e) != nil && is[*types.Tuple](r.info.TypeOf(e)) {
			return r.entry(e) + ".Lookup()"
		} else if r.mapIndex(e) != nil {
			return r.entry(e) + ".Get()"
		}
		return r.within(e, e.X)
	case *ast.SliceExpr:
		return r.within(e, e.X)
	}
	return r.splice(e, r.child)
}

// within rewrites an index or a slice expression, which does not read an array that it is of.
func (r *rewriter) within(e, whole ast.Expr) string {
	return r.splice(e, func(part ast.Node) string {
		if form := r.shapeOf(whole); part == whole && (form == nil || is[*types.Array](form)) {
			return r.place(whole)
		}
		return r.child(part)
	})
}

// place denotes the same variable as e, without reading it. Anything else is evaluated.
func (r *rewriter) place(e ast.Expr) string {
	if _, isHoisted := r.hoisted[e]; isHoisted || !r.info.Types[e].Addressable() && r.root(e) == nil {
		return r.value(e)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return "(" + r.place(e.X) + ")"
	case *ast.SelectorExpr:
		return r.selector(e, false)
	case *ast.IndexExpr:
		return r.within(e, e.X)
	case *ast.StarExpr:
		return r.splice(e, r.child)
	}
	return r.original(e)
}

func (r *rewriter) entry(e *ast.IndexExpr) string {
	return hook("Map", r.operand(e.X), label(e)) + ".At(" + r.operand(e.Index) + ")"
}

func (r *rewriter) channel(e ast.Expr) string { return hook("Channel", r.operand(e), label(e)) }

// A receiver is what a selector's last name is looked up in.
type receiver struct {
	text, name string
	typ        types.Type
	isShared   bool
}

func (v receiver) loaded() string {
	if v.isShared {
		return hook("Load", "&"+v.text, quoted(v.name))
	}
	return v.text
}

func (v receiver) isPointer() bool { return is[*types.Pointer](shape(v.typ)) }

// embedded spells out the fields that e leaves implicit, as far as this package can name them.
func (r *rewriter) embedded(e *ast.SelectorExpr, path []int) (v receiver, isWhole bool) {
	v = receiver{r.place(e.X), types.ExprString(e.X), r.info.TypeOf(e.X), r.isSharedPlace(e.X) && r.hoisted[ast.Unparen(e.X)] == ""}
	for _, index := range path {
		holder := shape(v.typ)
		if v.isPointer() {
			holder = shape(holder.(*types.Pointer).Elem())
		}
		field := holder.(*types.Struct).Field(index)
		if !field.Exported() && field.Pkg() != r.pkg {
			return v, false
		}
		if v.isPointer() {
			v.text, v.isShared = v.loaded(), true
		}
		v.text, v.name, v.typ = v.text+"."+field.Name(), v.name+"."+field.Name(), field.Type()
	}
	return v, true
}

// selector gives a field as a place, and a method as a value.
func (r *rewriter) selector(e *ast.SelectorExpr, isCalledNow bool) string {
	selection := r.info.Selections[e]
	if selection == nil || selection.Kind() == types.MethodExpr {
		return r.original(e)
	}
	v, isWhole := r.embedded(e, selection.Index()[:len(selection.Index())-1])
	text := v.text
	switch {
	case !isWhole || selection.Kind() == types.FieldVal:
		if v.isPointer() {
			text = v.loaded()
		}
	case hasPointerReceiver(selection):
		text = r.pointerReceiver(v, selection.Obj().(*types.Func), isCalledNow)
	case v.isPointer() && !types.IsInterface(v.typ):
		text = hook("Load", v.loaded(), quoted("*"+v.name))
	case isSynchronising(selection.Obj().(*types.Func)):
		text = hook("Locker", v.loaded(), quoted(v.name))
	case types.IsInterface(v.typ) && isCalledNow:
		text = hook("Dispatch", v.loaded(), strconv.Quote(e.Sel.Name), quoted("*"+v.name))
	default:
		text = v.loaded()
	}
	if text == r.original(e.X) {
		return r.original(e)
	}
	return text + "." + r.at(e.Sel.Pos()) + e.Sel.Name
}

func (r *rewriter) pointerReceiver(v receiver, method *types.Func, isCalledNow bool) string {
	text, pointer := v.text, "&"+v.text
	if v.isPointer() {
		text = v.loaded()
		pointer = text
	}
	if isSynchronising(method) {
		return hook("Own", pointer, quoted(v.name))
	}
	if use := useOfReceiver(method); use != "" && isCalledNow {
		return hook(use, pointer, quoted(v.name))
	}
	return text
}
