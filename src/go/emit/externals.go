package emit

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"heddle/source"
)

// isExternal reports whether fn is one of this conversion's functions that Go declares with no body.
func (c *conversion) isExternal(fn *ssa.Function) bool {
	decl, ok := fn.Syntax().(*ast.FuncDecl)
	if !ok || decl.Body != nil || fn.Pkg == nil {
		return false
	}
	pkg := c.sources[fn.Pkg.Pkg]
	_, dropped := pkg.Unsupported[decl]
	return !dropped && slices.Contains(c.own, pkg)
}

// writeExternal binds a function with no body to a companion, to the target of its //go:linkname,
// or to a stub that makes the test unsupported. Its own package calls it through a twin that a test build traces.
func (c *conversion) writeExternal(out *strings.Builder, pkg *source.Package, file *source.File, fn *ssa.Function) {
	name, goName := c.declaredName(fn.Object().(*types.Func)), goFunctionName(c, fn)
	f := c.newFunction(fn, pkg.Types)
	parameters, arguments := f.declareParameters()
	result := c.resultName(fn.Signature.Results())
	header := fmt.Sprintf("%s %s(%s)", result, name, parameters)

	at := c.position(fn.Pos())
	external := External{Name: goName, Class: className(pkg.Types), Signature: "public static partial " + header,
		File: at.Filename, Line: at.Line, Implemented: implements(pkg.Companions, name)}
	trace := ""
	if target := c.linknameTarget(file, fn); external.Implemented {
		fmt.Fprintf(out, "\n    %s\n    %s;\n", f.attributes(), external.Signature)
		trace = fmt.Sprintf("TraceCompanion(%s); ", quote(goName))
		c.output.Externals = append(c.output.Externals, external)
	} else if target != nil {
		fmt.Fprintf(out, "\n    public static %s => %s(%s);\n", header, c.functionName(target, pkg.Types), arguments)
	} else {
		message := fmt.Sprintf("%s.%s has no Go body, and no *_impl.cs implements it", pkg.Types.Path(), goName)
		reason := c.diagnose(source.MissingImplementation, fn.Pos(), goName, message)
		fmt.Fprintf(out, "\n    public static %s => throw GoProgram.Abandon(%s);\n", header, reason)
		c.output.Externals = append(c.output.Externals, external)
	}
	if result != "void" {
		trace += "return "
	}
	fmt.Fprintf(out, "    internal static %s %s_traced(%s) { %s%s(%s); }\n", result, name, parameters, trace, name, arguments)
}

var csharpComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// A wrong guess either way is a C# compile error, never a wrong program.
func implements(companions []string, name string) bool {
	method := regexp.MustCompile(`\bpartial\s[^;{=]*?[\s@]` + regexp.QuoteMeta(strings.TrimPrefix(name, "@")) + `\s*\(`)
	return slices.ContainsFunc(companions, func(text string) bool {
		return method.MatchString(csharpComment.ReplaceAllString(text, " "))
	})
}

// linknameTarget finds the function that fn is another name for, among the packages that are imported:
// the one that has its symbol as a name, or that a //go:linkname of its own gives that symbol.
func (c *conversion) linknameTarget(file *source.File, fn *ssa.Function) *ssa.Function {
	symbol := c.packagePath(fn.Pkg.Pkg) + "." + fn.Name()
	if linked, ok := linknames(file)[fn.Name()]; ok {
		symbol = linked
	}
	var candidates []*types.Func
	for pkg, files := range c.sources {
		add := func(name string) {
			target, ok := pkg.Scope().Lookup(name).(*types.Func)
			if ok && target != fn.Object() && c.delegateName(target.Signature()) == c.delegateName(fn.Signature) {
				candidates = append(candidates, target)
			}
		}
		if name, ok := strings.CutPrefix(symbol, c.packagePath(pkg)+"."); ok {
			add(name)
		}
		for _, other := range files.Files {
			for name, linked := range linknames(other) {
				// Two of this conversion's own that only ask for the symbol must not call each other.
				if target, ok := pkg.Scope().Lookup(name).(*types.Func); ok && linked == symbol && !c.isExternal(c.prog.FuncValue(target)) {
					add(name)
				}
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	// All lead to one function. The order only keeps the output the same.
	return c.prog.FuncValue(slices.MinFunc(candidates, func(a, b *types.Func) int {
		return cmp.Or(cmp.Compare(rank(a, symbol), rank(b, symbol)), cmp.Compare(a.FullName(), b.FullName()))
	}))
}

// variableBox makes a package's variable, or finds the imported one that a //go:linkname says it is.
func (c *conversion) variableBox(file *source.File, variable *types.Var) string {
	if symbol, linked := linknames(file)[variable.Name()]; linked {
		for pkg := range c.sources {
			name, inPackage := strings.CutPrefix(symbol, c.packagePath(pkg)+".")
			target, ok := pkg.Scope().Lookup(name).(*types.Var)
			if inPackage && ok && pkg != variable.Pkg() && c.typeName(target.Type()) == c.typeName(variable.Type()) {
				return className(pkg) + "." + memberName(target)
			}
		}
	}
	if sharesAddress(variable.Type()) {
		return fmt.Sprintf("Go.EmptyBox<%s>(default)", c.typeName(variable.Type()))
	}
	return "new()"
}

func rank(target *types.Func, symbol string) int {
	if target.FullName() == symbol {
		return 0
	}
	return 1
}

// linknames gives the symbol of each local name that a //go:linkname with a target mentions.
func linknames(file *source.File) map[string]string {
	var symbols map[string]string
	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(comment.Text, "//go:linkname") {
				continue
			}
			if words := strings.Fields(comment.Text); len(words) == 3 {
				if symbols == nil {
					symbols = map[string]string{}
				}
				symbols[words[1]] = words[2]
			}
		}
	}
	return symbols
}
