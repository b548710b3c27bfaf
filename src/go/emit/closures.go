package emit

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// closure writes a function literal in a frame of its own.
func (f *function) closure(literal *ast.FuncLit) (attributes, parameters string, lines []string) {
	outer := f.frame
	lines, _ = f.scoped(func() {
		f.scope.lambda = true
		f.frame = &frame{signature: f.typeOf(literal).(*types.Signature), body: literal.Body}
		parameters = f.writeFrame(literal.Pos(), literal, f.info.TypeOf(literal).(*types.Signature))
	})
	f.frame = outer
	return f.attributes(f.closureNames[literal], literal, literal.Body), parameters, lines
}

func (f *function) lambda(literal *ast.FuncLit) *expression {
	signature := f.typeOf(literal).(*types.Signature)
	attributes, parameters, lines := f.closure(literal)
	body := "\n" + braces(lines, literal.Body.Rbrace)
	if len(lines) == 1 && f.lineOf(literal.Pos()) == f.lineOf(literal.End()) {
		if value, returns := strings.CutPrefix(unmarked(lines[0]), "return "); returns && strings.HasSuffix(value, ";") {
			body = " " + strings.TrimSuffix(value, ";")
		}
	}
	return f.lambdaValue(literal, signature, attributes, parameters, body)
}

func (f *function) lambdaValue(syntax ast.Node, signature *types.Signature, attributes, parameters, body string) *expression {
	result := ""
	if signature.Results().Len() > 0 {
		result = f.resultName(signature.Results()) + " "
	}
	return f.delegate(syntax, at(lambdaLevel, signature, "%s %s(%s) =>%s", attributes, result, parameters, body))
}

// functionValue is a delegate for a static method, which C# makes once.
func (f *function) functionValue(syntax ast.Node, method string, t types.Type) *expression {
	e := f.delegate(syntax, named(t, method))
	e.callable = method
	return e
}

func (f *function) delegate(syntax ast.Node, e *expression) *expression {
	signature := e.t.Underlying().(*types.Signature)
	switch count := signature.Params().Len(); {
	case count > maxDelegateParameters:
		if call, ok := f.parents[syntax].(*ast.CallExpr); ok && call.Fun == syntax && e.level == primaryLevel {
			return e
		}
		return f.unsupported(syntax, e.t, tooManyParameters)
	case count > maxFrameworkParameters:
		e.text, e.level = call("new "+f.delegateName(signature), e.text), primaryLevel
	}
	e.loose = "(" + f.typeName(e.t) + ")" + e.within(primaryLevel)
	return e
}

// declareFunction writes "name := func..." as a local function, if the variable is only ever called.
func (f *function) declareFunction(name, value ast.Expr) bool {
	variable := f.definedAt(name)
	literal, ok := value.(*ast.FuncLit)
	if !ok || variable == nil || !isFunction(f.substitute(variable.Type())) || slices.ContainsFunc(f.usageOf(variable).uses, func(use *ast.Ident) bool {
		call, ok := f.parents[use].(*ast.CallExpr)
		return !ok || call.Fun != use
	}) {
		return false
	}
	local := named(f.typeOf(literal), f.newName(variable.Name()))
	attributes, parameters, lines := f.closure(literal)
	f.lines = append(f.lines, attributes)
	f.write(literal.Pos(), "%s %s(%s)\n%s", f.resultName(local.t.(*types.Signature).Results()), local.text, parameters, braces(lines, literal.Body.Rbrace))
	local.callable, f.locals[variable] = local.text, local
	return true
}
