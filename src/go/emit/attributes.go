package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// attributes give a method its Go name, and tell the JIT where inlining or quick code would change what Go code sees.
func (f *function) attributes(goName string, syntax ast.Node, body *ast.BlockStmt) string {
	names := []string{quote(goName)}
	if f.substitution != nil {
		names = []string{quote(f.packagePath(f.pkg.Types)), names[0]} // a copy is not in its package's class
	}
	attributes := append([]string{call("GoFunc", names...)}, f.lineDirectives(syntax)...)
	if f.watchesCollector {
		// The JIT's first, quick code keeps whatever a variable has held alive until the function returns.
		attributes = append(attributes, "MethodImpl(NoInlining | AggressiveOptimization)")
	} else if forbidsInlining(syntax) || body != nil && f.mayReadStack(f.info, body) {
		attributes = append(attributes, "MethodImpl(NoInlining)") // nor is its last call then made a jump
	}
	return "[" + strings.Join(attributes, ", ") + "]"
}

func forbidsInlining(syntax ast.Node) bool {
	decl, ok := syntax.(*ast.FuncDecl)
	return ok && decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(line *ast.Comment) bool { return line.Text == "//go:noinline" })
}

// wrapperAttribute names a wrapper for the type that it is called on, which may only embed the method's own.
func (c *conversion) wrapperAttribute(receiver types.Type, method types.Object, suffix string) string {
	named, pointer := namedReceiver(receiver)
	pkg, path := method.Pkg(), "go:builtin"
	if named != nil {
		pkg = named.Obj().Pkg()
	}
	if pkg != nil {
		path = c.packagePath(pkg)
	}
	return fmt.Sprintf("[GoFunc(%s, %s, Wraps = true)]", quote(path), quote(goReceiverName(named, pointer)+"."+method.Name()+suffix))
}
