package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"heddle/source"
)

// A function writes one declaration of Go, with the function literals in it.
type function struct {
	*conversion
	*substitution
	*commentary
	*frame
	pkg    *source.Package
	info   *types.Info
	goName string // of the declaration, for diagnostics

	watchesCollector bool

	parents      map[ast.Node]ast.Node
	usages       map[*types.Var]*usage
	closureNames map[ast.Node]string

	lines        []string // of the block being written
	statement    ast.Node // the one at hand
	scope        *scope
	lender       lender
	conditional  int // how many conditions decide whether the expression at hand is evaluated
	locals       map[types.Object]*expression
	evaluated    map[ast.Expr]*expression
	wordPointers map[*types.Var]bool
	labels       map[types.Object]string
	labelNames   map[string]bool
	goNames      map[string]bool
	hidden       map[string]bool // every local's name, which hides any member or alias that has it
}

// A frame is one Go function: the declaration, or a literal.
type frame struct {
	signature     *types.Signature
	body          *ast.BlockStmt
	results       []*expression // nil unless they have variables
	sharesResults bool          // a deferred call could change one
	defers        string        // its GoDefers, if it needs one
	panic         string        // the panic that it may recover
	around        []*breakable  // the loops and switches around the statement at hand
}

func (c *conversion) newFunction(pkg *source.Package, goName string) *function {
	f := &function{
		conversion: c, pkg: pkg, info: pkg.Info, goName: goName, commentary: &commentary{},
		parents: map[ast.Node]ast.Node{}, usages: map[*types.Var]*usage{}, closureNames: map[ast.Node]string{},
		locals: map[types.Object]*expression{}, evaluated: map[ast.Expr]*expression{}, wordPointers: map[*types.Var]bool{},
		labels: map[types.Object]string{}, labelNames: map[string]bool{}, goNames: map[string]bool{}, hidden: map[string]bool{},
	}
	f.openScope()
	return f
}

// write adds a statement, or a line of one, that stands for the Go at pos.
func (f *function) write(pos token.Pos, format string, arguments ...any) {
	f.lines = append(f.lines, mark(pos)+fmt.Sprintf(format, arguments...))
}

// capture returns what write writes, instead of adding it to the block.
func (f *function) capture(write func()) (lines []string) {
	outer := f.lines
	f.lines = nil
	write()
	lines, f.lines = f.lines, outer
	return lines
}

// scoped is capture for a block of its own.
func (f *function) scoped(write func()) (lines []string, declares bool) {
	conditional := f.conditional
	f.conditional = 0
	f.openScope()
	lines = f.capture(write)
	declares = len(f.scope.names) > 0
	f.closeScope()
	f.conditional = conditional
	return lines, declares
}

func (f *function) writeBraced(end token.Pos, write func()) {
	lines, _ := f.scoped(write)
	f.lines = append(f.lines, braces(lines, end))
}

func braces(lines []string, end token.Pos) string {
	if len(lines) == 0 {
		return "{\n" + mark(end) + "}"
	}
	return "{" + indented("\n"+strings.Join(lines, "\n")) + "\n" + mark(end) + "}"
}

// method is a function's C#, from its attributes to its closing brace.
func (f *function) method(access, name string, decl *ast.FuncDecl, signature *types.Signature) string {
	f.watchesCollector = f.forcesCollection(f.info, decl.Body, map[*types.Func]bool{})
	var parameters string
	lines, _ := f.scoped(func() {
		f.frame = &frame{signature: f.substitute(signature).(*types.Signature), body: decl.Body}
		parameters = f.writeFrame(decl.Pos(), decl, signature)
	})
	attributes := f.attributes(f.goName, decl, decl.Body)
	if isExtension(f.info.Defs[decl.Name].(*types.Func)) {
		parameters = "this " + parameters
	}
	return fmt.Sprintf("%s\n%s%s static %s %s(%s)\n%s", attributes, mark(decl.Pos()), access, f.namedResults(f.signature.Results()), name, parameters, braces(lines, f.closing(decl)))
}

func (f *function) closing(decl *ast.FuncDecl) token.Pos {
	if decl.Body == nil {
		return decl.Pos()
	}
	return decl.Body.Rbrace
}

// writeFrame writes a function's body, and returns its parameters.
// A fault in writing it spoils only this declaration, and is never silent.
func (f *function) writeFrame(pos token.Pos, syntax ast.Node, declared *types.Signature) string {
	decl, isDecl := syntax.(*ast.FuncDecl)
	if isDecl && decl.Body != nil {
		f.study(decl)
		f.nameClosures(decl.Body, f.goName, false)
	}
	parameters, arrivals := f.parameters(pos, parametersOf(declared), isDecl && f.takesParams(f.signature))
	if f.body == nil {
		f.write(pos, "throw GoProgram.Abandon(%s);", f.reasonForNoBody(decl))
		return parameters
	}
	if isDecl {
		defer f.containFault(pos, f.frame, f.scope)
	}
	f.withLender(f.body, func() {
		for _, arrive := range arrivals {
			arrive()
		}
		if isDecl {
			f.holdAddresses(decl, declared)
		}
		f.declareResults(pos, declared.Results())
		if f.callsRecover(f.info, f.body) {
			f.panic = f.helperName("panicking")
			f.write(pos, "var %s = GoDefers.ClaimPanic();", f.panic)
		}
		f.writeBody()
	})
	return parameters
}

func (f *function) containFault(pos token.Pos, outermost *frame, s *scope) {
	if fault := recover(); fault != nil {
		f.frame, f.scope, f.lines = outermost, s, nil
		f.write(pos, "throw GoProgram.Abandon(%s);", f.refuse(source.ConverterFault, pos, fmt.Sprint(fault)))
	}
}

func (f *function) reasonForNoBody(decl *ast.FuncDecl) string {
	if dropped, ok := f.pkg.Unsupported[decl]; ok {
		return quote(dropped.Message)
	}
	return f.refuse(source.UnsupportedLanguage, decl.Name.Pos(), "a generic function with no body")
}

// parametersOf lists the receiver, if there is one, and the parameters.
func parametersOf(signature *types.Signature) []*types.Var {
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		return append([]*types.Var{signature.Recv()}, parameters...)
	}
	return parameters
}

func isUnnamed(variable *types.Var) bool { return variable.Name() == "" || variable.Name() == "_" }

// takesParams reports whether C# gathers the variadic arguments of a function that is called by its name.
func (c *conversion) takesParams(signature *types.Signature) bool {
	return signature.Variadic() && !c.isUntyped(signature.Params().At(signature.Params().Len()-1).Type())
}

func (f *function) parameters(pos token.Pos, variables []*types.Var, params bool) (text string, arrivals []func()) {
	declarations := make([]string, len(variables))
	for i, variable := range variables {
		name, arrive := "", func() {}
		if isUnnamed(variable) {
			if name = fmt.Sprint("arg", i); variable.Kind() == types.RecvVar {
				name = "self"
			}
			name = f.helperName(name)
			f.locals[variable] = inLocal(f.substitute(variable.Type()), name)
		} else {
			name, arrive = f.receive(pos, variable, f.isBoxed(variable))
		}
		declarations[i], arrivals = f.typeName(f.substitute(variable.Type()))+" "+name, append(arrivals, arrive)
	}
	if params {
		declarations[len(variables)-1] = "params " + declarations[len(variables)-1]
	}
	return strings.Join(declarations, ", "), arrivals
}

// passedOn gives the parameters of a method that only calls another, and their names.
func (f *function) passedOn(variables []*types.Var, signature *types.Signature) (parameters string, names []string) {
	parameters, _ = f.parameters(token.NoPos, variables, f.takesParams(signature))
	for _, variable := range variables {
		names = append(names, f.locals[variable].text)
	}
	return parameters, names
}

// Results need variables only if the body names one, or a return has to wait: for deferred calls, or for an iterator.
func (f *function) declareResults(pos token.Pos, results *types.Tuple) {
	all := f.needsDefers() || f.returnsFromIterator() || frameHas(f.body, func(node ast.Node) bool {
		s, ok := node.(*ast.ReturnStmt)
		return ok && s.Results == nil
	})
	for result := range results.Variables() {
		switch t := f.substitute(result.Type()); {
		case !isUnnamed(result) && (all || f.usageOf(result).uses != nil):
			f.declare(pos, result, nil)
		case all:
			f.locals[result] = inLocal(t, f.helperName("result"))
			f.write(pos, "%s %s = %s;", f.typeName(t), f.locals[result].text, f.zero(t).text)
		}
		if all {
			f.results = append(f.results, f.locals[result])
			f.sharesResults = f.sharesResults || f.isShared(result)
		}
	}
}

var tupleMember = regexp.MustCompile(`^(Item[0-9]+|Rest|CompareTo|Deconstruct|Equals|GetHashCode|ToString)$`)

// namedResults is a declaration's result, with Go's names for a tuple's elements.
func (c *conversion) namedResults(results *types.Tuple) string {
	if results.Len() < 2 {
		return c.resultName(results)
	}
	elements := c.tupleTypeNames(results)
	for i := range elements {
		if result := results.At(i); !isUnnamed(result) && !tupleMember.MatchString(result.Name()) {
			elements[i] += " " + localName(result.Name())
		}
	}
	return tuple(elements)
}

func (f *function) refuse(category source.Category, pos token.Pos, message string) string {
	return f.diagnose(category, pos, f.goName, message)
}

// unsupported stands in for a value that cannot be converted.
func (f *function) unsupported(syntax ast.Node, t types.Type, message string) *expression {
	result := "bool"
	if results, ok := t.(*types.Tuple); !ok {
		result = f.typeName(t)
	} else if results.Len() > 0 {
		result = f.resultName(results)
	}
	return primary(t, "Go.Unsupported<%s>(%s)", result, f.refuse(source.UnsupportedLanguage, syntax.Pos(), message))
}

func (c *conversion) lineOf(pos token.Pos) int { return c.position(pos).Line }
