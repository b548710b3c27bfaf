package emit

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"net/url"
	"slices"
	"strings"

	"heddle/source"
)

// linknameTarget finds the function that fn is another name for, among the packages that are imported:
// the one that has its symbol as a name, or that a //go:linkname of its own gives that symbol.
func (c *conversion) linknameTarget(file *source.File, fn *types.Func) *types.Func {
	symbol := c.packagePath(fn.Pkg()) + "." + fn.Name()
	if linked, ok := linknames(file)[fn.Name()]; ok {
		symbol = linked
	}
	if method := c.ownMethodNamed(symbol, fn); method != nil {
		return method
	}
	var candidates []*types.Func
	for pkg, files := range c.sources {
		add := func(name string) {
			target, ok := pkg.Scope().Lookup(name).(*types.Func)
			if ok && target != fn && c.erasedSignature(target) == c.erasedSignature(fn) {
				candidates = append(candidates, target)
			}
		}
		if name, ok := strings.CutPrefix(symbol, c.packagePath(pkg)+"."); ok {
			add(name)
		}
		for _, other := range files.Files {
			for name, linked := range linknames(other) {
				// Two of this conversion's own that only ask for the symbol must not call each other.
				if target, ok := pkg.Scope().Lookup(name).(*types.Func); ok && linked == symbol && !c.isExternal(target) {
					add(name)
				}
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	// All lead to one function. The order only keeps the output the same.
	return slices.MinFunc(candidates, func(a, b *types.Func) int {
		return cmp.Or(cmp.Compare(rank(a, symbol), rank(b, symbol)), cmp.Compare(a.FullName(), b.FullName()))
	})
}

// ownMethodNamed finds the method of fn's package that has this symbol, and takes its receiver as fn's first parameter.
func (c *conversion) ownMethodNamed(symbol string, fn *types.Func) *types.Func {
	parameters := typesOf(fn.Signature().Params())
	if len(parameters) == 0 {
		return nil
	}
	found, _, _ := types.LookupFieldOrMethod(parameters[0], false, fn.Pkg(), symbol[strings.LastIndexByte(symbol, '.')+1:])
	method, ok := found.(*types.Func)
	if !ok || method.Pkg() != fn.Pkg() || types.IsInterface(receiverType(method)) || c.packagePath(fn.Pkg())+"."+c.goFunctionName(method) != symbol ||
		!slices.Equal(c.typeNames(parameters[1:]), c.tupleTypeNames(method.Signature().Params())) ||
		c.resultName(fn.Signature().Results()) != c.resultName(method.Signature().Results()) {
		return nil
	}
	return method
}

func (c *conversion) erasedSignature(function *types.Func) string {
	return fmt.Sprint(mapped(typesOf(function.Signature().Params()), c.erasedName), mapped(typesOf(function.Signature().Results()), c.erasedName))
}

// linked gives a function the body that calls its target, by its address if C# could not otherwise.
func (c *conversion) linked(header string, function, target *types.Func, arguments []string) string {
	signature := function.Signature()
	if target.Signature().Recv() != nil {
		return fmt.Sprintf("%s => %s;", header, c.forward(named(signature.Params().At(0).Type(), arguments[0]), target, nil, arguments[1:]))
	}
	if c.canName(target) && c.delegateName(target.Signature()) == c.delegateName(signature) {
		return fmt.Sprintf("%s => %s;", header, call(c.functionName(target, nil), arguments...))
	}
	_, name, _ := strings.Cut(c.functionName(target, nil), classEnd)
	code, pointer := basicPlane(function.Name())+"_linked", generic("delegate*", append(c.tupleTypeNames(signature.Params()), c.resultName(signature.Results())))
	return fmt.Sprintf("%s => %s;\nstatic nint %s => field != 0 ? field : field = Go.LinkedFunction(typeof(%s), %s);",
		header, call("(("+pointer+")"+code+")", arguments...), code, className(target.Pkg()), quote(strings.TrimPrefix(name, "@")))
}

// lateBox finds, at its first use, the variable that a //go:linkname names in a module's package that is not imported.
// As with Go's linker, the name is a variable of its own in a program that lacks that package.
func (c *conversion) lateBox(file *source.File, variable *types.Var) string {
	symbol := linknames(file)[variable.Name()]
	host, _, _ := strings.Cut(symbol, "/")
	dot := strings.LastIndexByte(symbol, '.')
	if host == symbol || !strings.Contains(host, ".") || dot < strings.LastIndexByte(symbol, '/') || c.isFilled(variable) {
		return ""
	}
	path, err := url.PathUnescape(symbol[:dot])
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Keys(c.sources)), func(pkg *types.Package) bool { return c.packagePath(pkg) == path }) {
		return ""
	}
	class := "go." + className(types.NewPackage(path, "")) + ", " + Assembly(path)
	return call("Go.LinkedVariable<"+c.typeName(variable.Type())+">", quote(class), quote(strings.TrimPrefix(escapeLocal(symbol[dot+1:]), "@")))
}

func (c *conversion) isFilled(variable *types.Var) bool {
	own := c.sources[variable.Pkg()]
	return assigns(own.Companions, memberName(variable)) ||
		slices.ContainsFunc(own.Info.InitOrder, func(initializer *types.Initializer) bool { return slices.Contains(initializer.Lhs, variable) })
}

// variableBox makes a package's variable, or finds the imported one that a //go:linkname says it is.
// If its value is out of reach, it gives the reason instead.
func (c *conversion) variableBox(file *source.File, variable *types.Var) (box, lack string) {
	if symbol, linked := linknames(file)[variable.Name()]; linked && symbol != c.packagePath(variable.Pkg())+"."+variable.Name() {
		for pkg := range c.sources {
			name, inPackage := strings.CutPrefix(symbol, c.packagePath(pkg)+".")
			target, ok := pkg.Scope().Lookup(name).(*types.Var)
			if inPackage && ok && pkg != variable.Pkg() && c.erasedName(target.Type()) == c.erasedName(variable.Type()) {
				return call("Go.LinkedVariable<"+c.typeName(variable.Type())+">", call("typeof", className(pkg)), quote(strings.TrimPrefix(memberName(target), "@"))), ""
			}
		}
		lack = c.diagnose(source.UnsupportedLanguage, variable.Pos(), variable.Name(),
			"//go:linkname names "+symbol+", which is no variable of an imported package")
	} else if assembly := c.sources[variable.Pkg()].AssemblyData[variable.Name()]; assembly != "" && !c.isFilled(variable) {
		lack = c.diagnose(source.UnsupportedLanguage, variable.Pos(), variable.Name(),
			"the value of "+variable.Name()+" is in "+assembly+", and no *_impl.cs assigns it")
	}
	switch {
	case lack != "" && !c.isFilled(variable):
		return "", lack
	case sharesAddress(variable.Type()):
		return fmt.Sprintf("Go.EmptyBox<%s>(default)", c.typeName(variable.Type())), ""
	}
	return "new()", ""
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
