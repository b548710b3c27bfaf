package emit

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"heddle/source"
)

// The copies of generic code are private to an assembly. Those that the user names get public methods that call them.

type instance struct {
	text   string
	object types.Object
	types.Instance
}

// resolveInstance lets the type arguments name whatever one of the package's files imports.
func (c *conversion) resolveInstance(pkg *source.Package, text string) (found instance, err error) {
	syntax, err := parser.ParseExprFrom(c.fset, "", text, parser.SkipObjectResolution)
	if err != nil {
		return found, err
	}
	for _, file := range pkg.Files {
		info := &types.Info{Instances: map[*ast.Ident]types.Instance{}, Uses: map[*ast.Ident]types.Object{}}
		if err = types.CheckExpr(c.fset, pkg.Types, file.Syntax.Package, syntax, info); err != nil {
			continue
		}
		for name, made := range info.Instances {
			if name.Pos() == syntax.Pos() && name.IsExported() {
				return instance{text, info.Uses[name], made}, nil
			}
		}
		break
	}
	if problem, ok := err.(types.Error); ok {
		return found, fmt.Errorf("%s", problem.Msg)
	}
	return found, fmt.Errorf("it is no exported generic function or type")
}

// writeInstances gives the functions for the package's class, and a class with the types' methods.
func (c *conversion) writeInstances(pkg *source.Package) (functions []string, methodsClass string) {
	var all []instance
	var methods []string
	for _, text := range pkg.Instances {
		next, err := c.resolveInstance(pkg, text)
		isSame := func(other instance) bool {
			return other.object == next.object && c.identityList(other.arguments()) == c.identityList(next.arguments())
		}
		if err != nil {
			c.refuseInstance(text, err.Error())
		} else if !slices.ContainsFunc(all, isSame) {
			all = append(all, next)
		}
	}
	taken := map[string]bool{}
	for i, each := range all {
		twin := slices.IndexFunc(all, func(other instance) bool { return other.text != each.text && c.looksAlike(each, other) })
		switch function, isFunction := each.object.(*types.Func); {
		case isFunction && twin < 0:
			functions = append(functions, c.instanceFunction(pkg, each, memberName(function)))
		case isFunction:
			functions = append(functions, c.instanceFunction(pkg, each, uniqueName(taken, c.copyName(function, each.arguments()))))
		case twin < 0 || twin > i:
			methods = append(methods, c.instanceMethods(pkg, each.Type)...)
		default:
			c.refuseInstance(each.text, "it has the same C# type as "+all[twin].text+", so name only one")
		}
	}
	if methods != nil {
		methodsClass = classText("", strings.TrimSuffix(className(pkg.Types), "package")+"instances", methods)
	}
	return functions, methodsClass
}

func (i instance) arguments() []types.Type { return slices.Collect(i.TypeArgs.Types()) }

func (c *conversion) refuseInstance(text, cause string) {
	c.diagnose(source.GoError, token.NoPos, "", "--instantiate "+text+": "+cause)
}

// looksAlike reports whether C# could not tell two overloads apart.
func (c *conversion) looksAlike(a, b instance) bool {
	if isFunctionObject(a.object) {
		return a.object == b.object && slices.Equal(c.tupleTypeNames(a.Type.(*types.Signature).Params()), c.tupleTypeNames(b.Type.(*types.Signature).Params()))
	}
	return !isFunctionObject(b.object) && c.typeName(a.Type) == c.typeName(b.Type)
}

func isFunctionObject(object types.Object) bool {
	_, ok := object.(*types.Func)
	return ok
}

func (c *conversion) instanceFunction(pkg *source.Package, made instance, name string) string {
	f, function, signature := c.newFunction(pkg, ""), made.object.(*types.Func), made.Type.(*types.Signature)
	parameters, arguments := f.passedOn(slices.Collect(signature.Params().Variables()), signature)
	return fmt.Sprintf("%spublic static %s %s(%s) => %s;", c.summaryOf(function), c.namedResults(signature.Results()), name, parameters,
		call(c.functionName(function, made.arguments()), arguments...))
}

func (c *conversion) instanceMethods(pkg *source.Package, t types.Type) (lines []string) {
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for selection := range c.methodSets.MethodSet(receiver).Methods() {
			if method := selection.Obj().(*types.Func); method.Exported() && method.Signature().TypeParams().Len() == 0 {
				lines = append(lines, c.summaryOf(method)+c.extensionFor(pkg, receiver, method))
			}
		}
	}
	return lines
}

func (c *conversion) summaryOf(function *types.Func) string {
	decl := c.declarationOf(function)
	if decl == nil || decl.Doc.Text() == "" {
		return ""
	}
	return "/// <summary>" + xmlEscapes.Replace(printable(strings.Join(strings.Fields(decl.Doc.Text()), " "))) + "</summary>\n"
}
