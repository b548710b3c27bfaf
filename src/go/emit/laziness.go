package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"heddle/source"
)

// Most of a host's start is spent in the JIT, on tables and errors that no test reads. A variable whose
// initialiser only builds data is therefore made on first use, by the static constructor of a class of its own.

type lazyVariable struct {
	stretch     int  // counts the initialisers before it that could change a variable
	keepInitial bool // another's initialiser copies its value, perhaps after the program has changed it
}

// findLazyVariables looks at production files only, so that the test build agrees with them.
func (c *conversion) findLazyVariables(pkg *source.Package) {
	stretch := 0
	for _, initializer := range pkg.Info.InitOrder {
		variable := initializer.Lhs[0]
		if isInTestFile(pkg, variable.Pos()) {
			continue
		}
		b := &building{conversion: c, pkg: pkg, stretch: stretch}
		if !b.onlyBuilds(initializer.Rhs) || len(initializer.Lhs) > 1 {
			stretch++
		} else if variable.Name() != "_" && !sharesAddress(variable.Type()) {
			c.lazy[variable] = &lazyVariable{stretch: stretch}
			for _, name := range b.copied {
				c.lazy[pkg.Info.Uses[name]].keepInitial, c.initialReads[name] = true, true
			}
		}
	}
}

func isInTestFile(pkg *source.Package, pos token.Pos) bool {
	return slices.ContainsFunc(pkg.Files, func(file *source.File) bool {
		return file.IsTest && file.Syntax.FileStart <= pos && pos < file.Syntax.FileEnd
	})
}

// A building is the study of one initialiser.
type building struct {
	*conversion
	pkg     *source.Package
	stretch int
	copied  []*ast.Ident // the lazy variables that it reads
}

// onlyBuilds reports whether an expression can neither panic, nor tell when it is evaluated.
func (b *building) onlyBuilds(e ast.Expr) bool {
	info := b.pkg.Info
	if known := info.Types[e]; known.Value != nil || known.IsNil() || known.IsType() {
		return true
	}
	switch e := e.(type) {
	case *ast.FuncLit:
		return true
	case *ast.ParenExpr:
		return b.onlyBuilds(e.X)
	case *ast.Ident:
		if lazy := b.lazy[info.Uses[e]]; lazy != nil && lazy.stretch == b.stretch && info.Uses[e].Pkg() == b.pkg.Types {
			b.copied = append(b.copied, e)
			return true
		}
		_, isFunction := info.Uses[e].(*types.Func)
		return isFunction || isField(info.Uses[e])
	case *ast.SelectorExpr:
		return info.Selections[e] == nil && b.onlyBuilds(e.Sel)
	case *ast.UnaryExpr:
		return e.Op == token.AND && (is[*ast.Ident](e.X) || is[*ast.CompositeLit](e.X) && b.onlyBuilds(e.X))
	case *ast.KeyValueExpr:
		return b.onlyBuilds(e.Key) && b.onlyBuilds(e.Value)
	case *ast.CompositeLit:
		t := info.TypeOf(e)
		if isPointer(t) {
			t = elementOf(t)
		}
		return (mapOf(t) == nil || !contains(mapOf(t).Key(), types.IsInterface)) && b.allBuild(e.Elts)
	case *ast.CallExpr:
		callee, builtin := staticCallee(info, e), builtinCalled(info, e)
		converts := info.Types[e.Fun].IsType() && !isSlice(info.TypeOf(e.Args[0])) && !isUnsafePointer(info.TypeOf(e.Args[0]))
		return (converts || builtin == "new" || builtin == "make" && mapOf(info.TypeOf(e)) != nil || callee != nil && callee.FullName() == "errors.New") && b.allBuild(e.Args)
	}
	return false
}

func (b *building) allBuild(list []ast.Expr) bool {
	return !slices.ContainsFunc(list, func(e ast.Expr) bool { return !b.onlyBuilds(e) })
}

func lazyClass(variable types.Object) string {
	return basicPlane(variable.Name()) + "_lazy"
}

func (w *fileWriter) writeVariable(variable *types.Var) {
	pos, name, t, note := variable.Pos(), memberName(variable), w.typeName(variable.Type()), w.typeNote(variable.Type())
	lazy, access := w.lazy[variable], w.accessOf(variable)
	if lazy == nil {
		if late := w.lateBox(w.file, variable); late != "" {
			w.write(pos, "%s static GoBox<%s> %s => field ??= %s;", access, t, name, late)
		} else if box, lack := w.variableBox(w.file, variable); lack != "" {
			w.write(pos, "%s static GoBox<%s> %s => throw GoProgram.Abandon(%s);", access, t, name, lack)
		} else {
			w.write(pos, "%s static readonly GoBox<%s> %s = %s;%s", access, t, name, box, note)
		}
		return
	}
	w.write(pos, "%s static GoBox<%s> %s => %s.GoBox;%s", access, t, name, lazyClass(variable), note)
}

// lazyHolder is the class whose static constructor makes a variable.
func (c *conversion) lazyHolder(variable types.Object) string {
	t, initial, keep := c.typeName(variable.Type()), "", ""
	if c.lazy[variable].keepInitial {
		initial, keep = " internal static readonly "+t+" GoInitial;", " GoInitial = GoBox.V;"
	}
	return fmt.Sprintf("static class %s { internal static readonly GoBox<%s> GoBox = new();%s static %[1]s() { init_%[4]s();%s } }",
		lazyClass(variable), t, initial, basicPlane(variable.Name()), keep)
}
