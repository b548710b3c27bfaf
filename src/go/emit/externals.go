package emit

import (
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
	name, goName := c.declaredName(fn.Object().(*types.Func)), c.goFunctionName(fn)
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
	passed := make([]string, len(fn.Params))
	for i, parameter := range fn.Params {
		if passed[i] = f.text(parameter); external.Implemented && !pkg.Overlaid {
			passed[i] = forCompanion(parameter.Type(), passed[i])
		}
	}
	fmt.Fprintf(out, "    internal static %s %s_traced(%s) { %s%s; }\n", result, name, parameters, trace, call(name, passed...))
}

var csharpComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// A wrong guess either way is a C# compile error, never a wrong program.
func implements(companions []string, name string) bool {
	method := regexp.MustCompile(`\bpartial\s[^;{=]*?[\s@]` + regexp.QuoteMeta(strings.TrimPrefix(name, "@")) + `\s*\(`)
	return slices.ContainsFunc(companions, func(text string) bool {
		return method.MatchString(csharpComment.ReplaceAllString(text, " "))
	})
}

func assigns(companions []string, variable string) bool {
	assignment := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.TrimPrefix(variable, "@")) + `\.V\s*=[^=]`)
	return slices.ContainsFunc(companions, func(text string) bool {
		return assignment.MatchString(csharpComment.ReplaceAllString(text, " "))
	})
}
