package emit

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"heddle/source"
)

// isExternal reports whether a function is one of this conversion's that Go declares with no body.
func (c *conversion) isExternal(function *types.Func) bool {
	if !c.isOwn(function.Pkg()) || typeParametersOf(function) != nil {
		return false
	}
	decl := c.declarationOf(function)
	_, dropped := c.sources[function.Pkg()].Unsupported[decl]
	return decl != nil && decl.Body == nil && !dropped
}

// external binds a function with no body to a companion, to the target of its //go:linkname,
// or to a stub that makes the test unsupported. Its own package calls it through a twin that a test build traces.
func (f *function) external(file *source.File, decl *ast.FuncDecl, object *types.Func) string {
	variables, name, pos := parametersOf(object.Signature()), f.declaredName(object), mark(decl.Pos())
	parameters, _ := f.parameters(decl.Pos(), variables, f.takesParams(object.Signature()))
	result, own := f.resultName(object.Signature().Results()), qualified(f.pkg.Types, name)
	header := fmt.Sprintf("%s %s(%s)", result, name, parameters)

	at, declared := f.position(object.Pos()), companionHeader(f.pkg.Companions, name)
	external := External{Name: f.goName, Class: className(f.pkg.Types), Signature: "public static partial " + (&vocabulary{own: className(f.pkg.Types)}).spell(header, nil),
		File: at.Filename, Line: at.Line, Implemented: declared != ""}
	if isOutdated(declared, external.Signature) {
		f.refuse(source.CSBuild, object.Pos(), fmt.Sprintf("the companion of %s has the untyped signature of an earlier heddle; write %s", f.goName, external.Signature))
	}
	arguments := make([]string, len(variables))
	for i, variable := range variables {
		if arguments[i] = f.locals[variable].text; external.Implemented && !f.pkg.Overlaid {
			arguments[i] = forCompanion(variable.Type(), arguments[i])
		}
	}
	var text, trace string
	if target := f.linknameTarget(file, object); external.Implemented {
		text, trace = fmt.Sprintf("%s\n%s%s;", f.attributes(f.goName, decl, nil), pos, external.Signature), fmt.Sprintf("TraceCompanion(%s); ", quote(f.goName))
		f.output.Externals = append(f.output.Externals, external)
	} else if target != nil {
		text = f.linked(pos+"public static "+header, object, target, arguments)
	} else {
		message := fmt.Sprintf("%s.%s has no Go body, and no *_impl.cs implements it", f.pkg.Types.Path(), f.goName)
		text = fmt.Sprintf("%spublic static %s => throw GoProgram.Abandon(%s);", pos, header, f.refuse(source.MissingImplementation, object.Pos(), message))
		f.output.Externals = append(f.output.Externals, external)
	}
	if result != "void" {
		trace += "return "
	}
	return fmt.Sprintf("%s\ninternal static %s %s_traced(%s) { %s%s; }", text, result, name, parameters, trace, call(own, arguments...))
}

// externalExtension lets a method with no body be called as the others are.
func (f *function) externalExtension(method *types.Func) string {
	parameters, arguments := f.passedOn(parametersOf(method.Signature()), method.Signature())
	return fmt.Sprintf("%spublic static %s %s(this %s) => %s;", mark(method.Pos()), f.resultName(method.Signature().Results()), methodName(method),
		parameters, call(f.functionName(method, nil), arguments...))
}

var csharpComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// companionHeader is a partial method up to its parameters' end, if a companion has it.
// A wrong guess either way is a C# compile error, never a wrong program.
func companionHeader(companions []string, name string) string {
	method := regexp.MustCompile(`\bpartial\s[^;{=]*?[\s@]` + regexp.QuoteMeta(strings.TrimPrefix(name, "@")) + `\s*\([^;{=]*`)
	for _, text := range companions {
		if header := method.FindString(csharpComment.ReplaceAllString(text, " ")); header != "" {
			return header
		}
	}
	return ""
}

var untypedName = regexp.MustCompile(`\b(GoPtr|GoSlice|GoMap|GoChan|GoAny|Delegate|GoStruct)\b<?`)

// isOutdated reports whether a companion's header has untyped names, and not those of the one that it needs.
func isOutdated(declared, needed string) bool {
	names := untypedName.FindAllString(declared, -1)
	return !slices.Equal(names, untypedName.FindAllString(needed, -1)) &&
		slices.ContainsFunc(names, func(name string) bool { return name == "GoStruct<" || !strings.HasSuffix(name, "<") })
}

func assigns(companions []string, variable string) bool {
	assignment := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.TrimPrefix(variable, "@")) + `\.V\s*=[^=]`)
	return slices.ContainsFunc(companions, func(text string) bool {
		return assignment.MatchString(csharpComment.ReplaceAllString(text, " "))
	})
}
