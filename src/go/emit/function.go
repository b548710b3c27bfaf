package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"heddle/source"
)

// A function writes one Go function as a C# method.
type function struct {
	*conversion
	*body
	fn    *ssa.Function
	class *types.Package // whose class the method is in; nil for a private class

	out           strings.Builder
	line          int // the Go line of the last statement
	lineFile      string
	taken         map[string]bool
	temporaries   int
	values        map[ssa.Value]*expression
	waiting       []ssa.Value // by their turns
	turns         int
	undeclared    map[*ssa.Store]*ssa.Alloc // variables that their first assignment declares
	wordAddresses map[ssa.Value]bool        // unsafe.Pointers that stand for typed ones
	openDefers    []*openDefer
	inOrder       spans // where Go reads variables strictly from left to right
	unevaluated   spans // arrays of which Go takes only the length
}

func (c *conversion) newFunction(fn *ssa.Function, class *types.Package) *function {
	return &function{
		conversion: c, fn: fn, class: class,
		taken:         map[string]bool{"defers": true, "caught": true, "recoverable": true, "_": true, "var": true},
		values:        map[ssa.Value]*expression{},
		wordAddresses: map[ssa.Value]bool{},
		undeclared:    map[*ssa.Store]*ssa.Alloc{},
	}
}

// writeFunction writes fn and the function literals in it.
func (c *conversion) writeFunction(out *strings.Builder, fn *ssa.Function, class *types.Package) {
	f := c.newFunction(fn, class)
	name, captured := c.definedName(fn, class), f.declareCaptures()
	parameters, _ := f.declareParameters()
	result, code := c.resultName(fn.Signature.Results()), f.code()
	if captured == "" {
		fmt.Fprintf(out, "\n    %s\n    public static %s %s(%s)\n    {\n%s    }\n", f.attributes(), result, name, parameters, code)
	} else {
		fmt.Fprintf(out, "\n    internal sealed class %s(%s)\n    {\n    %s\n    public %s Invoke(%s)\n    {\n%s    }\n    }\n",
			name, captured, f.attributes(), result, parameters, code)
	}
	if f.lineFile != "" {
		out.WriteString("#line default\n")
	}
	for _, literal := range fn.AnonFuncs {
		c.writeFunction(out, literal, class)
	}
}

func outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// local names a variable so that it hides no member of the class, as C# locals live for the whole method.
func (f *function) local(goName string) string {
	name := escapeLocal(sanitize(goName))
	if name == "" || name == "_" {
		return f.temporary()
	}
	for {
		if unique := uniqueName(f.taken, name); !f.hidesMember(strings.TrimPrefix(unique, "@")) {
			return unique
		}
	}
}

func (f *function) hidesMember(name string) bool {
	if f.class == nil {
		return false
	}
	scope, unescaped := f.class.Scope(), strings.TrimSuffix(name, "_")
	return scope.Lookup(name) != nil || scope.Lookup(unescaped) != nil || namesMethod(f.class, unescaped, len(unescaped))
}

func (f *function) temporary() string {
	f.temporaries++
	return f.local(fmt.Sprint("t", f.temporaries))
}

func (f *function) declareParameters() (parameters, arguments string) {
	var declarations, names []string
	for _, parameter := range f.fn.Params {
		name := f.local(parameter.Name())
		f.values[parameter] = named(name)
		declarations, names = append(declarations, f.typeName(parameter.Type())+" "+name), append(names, name)
	}
	return strings.Join(declarations, ", "), strings.Join(names, ", ")
}

// A closure captures the boxes of variables; a method value captures its receiver.
func (f *function) declareCaptures() string {
	var declarations []string
	for _, captured := range f.fn.FreeVars {
		name := f.local(captured.Name())
		if isBoundMethod(f.fn) {
			f.values[captured] = named(name)
			return f.typeName(captured.Type()) + " " + name
		}
		f.values[captured] = boxAddress(name)
		declarations = append(declarations, fmt.Sprintf("GoBox<%s> %s", f.typeName(elementOf(captured.Type())), name))
	}
	return strings.Join(declarations, ", ")
}

// code is the method's statements. A fault in writing them spoils only this function, and is never silent.
func (f *function) code() (text string) {
	abandon := func(reason string) string { return "        throw GoProgram.Abandon(" + reason + ");\n" }
	defer func() {
		if fault := recover(); fault != nil {
			text = abandon(f.refuse(source.ConverterFault, f.fn.Pos(), fmt.Sprint(fault)))
		}
	}()
	if f.fn.Blocks == nil {
		decl, _ := f.fn.Syntax().(*ast.FuncDecl)
		if dropped, ok := f.sources[f.fn.Object().Pkg()].Unsupported[decl]; ok {
			return abandon(quote(dropped.Message))
		}
		return abandon(f.refuse(source.UnsupportedLanguage, f.fn.Pos(), "a generic function with no body"))
	}
	f.body = newBody(f.fn)
	f.line = f.lineOf(f.fn.Pos())
	f.findEvaluationRules()
	f.writeBlocks()
	return f.out.String()
}

func (f *function) refuse(category source.Category, pos token.Pos, message string) string {
	return f.diagnose(category, pos, f.goFunctionName(outermost(f.fn)), message)
}

// unsupported stands in for a value that cannot be converted.
func (f *function) unsupported(value ssa.Value, message string) *expression {
	reason := f.refuse(source.UnsupportedLanguage, value.Pos(), message)
	if isVoid(value.Type()) {
		return primary("Go.Unsupported<bool>(%s)", reason).at(hasEffect)
	}
	result := ""
	if results, ok := value.Type().(*types.Tuple); ok {
		result = f.resultName(results)
	} else {
		result = f.typeName(value.Type())
	}
	return primary("Go.Unsupported<%s>(%s)", result, reason).at(hasEffect)
}

func (f *function) lineOf(pos token.Pos) int {
	if !pos.IsValid() || f.fn.Syntax() == nil {
		return 0
	}
	return f.position(pos).Line
}

// statement writes one statement. C# counts lines up from a directive, so each has its own.
func (f *function) statement(line int, format string, arguments ...any) {
	if line != 0 {
		f.line = line
	}
	if f.line != 0 && f.lineFile == "" {
		f.lineFile = f.position(f.fn.Pos()).Filename
		fmt.Fprintf(&f.out, "#line %d \"%s\"\n", f.line, f.lineFile)
	} else if f.line != 0 {
		fmt.Fprintf(&f.out, "#line %d\n", f.line)
	}
	f.plain(format, arguments...)
}

func (f *function) plain(format string, arguments ...any) {
	fmt.Fprintf(&f.out, "        "+format+"\n", arguments...)
}
