package emit

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/tools/go/ssa"
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var keywords = wordSet(`abstract as base bool break byte case catch char checked class const continue decimal default
	delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
	interface internal is lock long namespace new null object operator out override params private protected public
	readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
	ulong unchecked unsafe ushort using virtual void volatile while
	async await dynamic extension field file managed nameof nint not notnull nuint partial record required scoped
	unmanaged when with yield __arglist __makeref __reftype __refvalue`)

// reserved holds the names that converted code uses for the runtime and for its own members.
var reserved = wordSet(`Action Delegate Exception Func Math MethodImpl MethodImplOptions InitPackage InitStarted InitForTests
	TraceCompanion Invoke Main Finalize Go GoAddress GoAny GoBox GoCalls GoCase GoChan GoChanDirection GoComplex64
	GoComplex128 GoDefers GoErrors GoField GoFunc GoInitial GoJoin GoKind GoMap GoMapRange GoMethod GoProgram GoPtr GoRecovers
	GoSelector GoShared GoSlice GoString GoStringRange GoStruct GoTestCalls GoTestShared GoTestTypes GoType GoTypes Goroutine
	GoEmptySlice GoLineDirective GoUnsafe GoWords GoWideAction GoWideFunc`)

var generatedName = regexp.MustCompile(`^init_|_(package|type|lazy|traced|func\d+)$`)

func escapeLocal(name string) string {
	switch {
	case reserved[name] || strings.Contains(name, "_") && generatedName.MatchString(name):
		return name + "_"
	case keywords[name]:
		return "@" + name
	}
	return basicPlane(name)
}

// basicPlane respells the letters that Go allows in a name and C# does not.
func basicPlane(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return utf16.RuneLen(r) > 1 }) {
		return name
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%+q", name), `"`), `\`, "_")
}

func sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if utf16.RuneLen(r) == 1 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, text)
}

// hintFrom makes a short, readable name of any text.
func hintFrom(text string) string {
	words := strings.FieldsFunc(sanitize(text), func(r rune) bool { return r == '_' })
	return strings.Join(words[:min(len(words), 5)], "_")
}

func uniqueName(taken map[string]bool, hint string) string {
	name := hint
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s_%d", strings.TrimPrefix(hint, "@"), n)
	}
	taken[name] = true
	return name
}

func className(pkg *types.Package) string {
	name := sanitize(strings.ReplaceAll(pkg.Path(), "_", "__")) + "_package"
	if unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return name
}

// qualified names a member of pkg's class from inside that of from, which is nil in a private class.
func qualified(pkg, from *types.Package, member string) string {
	if pkg == from {
		return member
	}
	return className(pkg) + "." + member
}

// memberName names a package-level variable, type or function.
func memberName(object types.Object) string {
	if namesMethod(object.Pkg(), object.Name(), len(object.Name())) {
		return object.Name() + "_"
	}
	return escapeLocal(object.Name())
}

// namesMethod reports whether name is also T_M for some method, with T shorter than limit.
func namesMethod(pkg *types.Package, name string, limit int) bool {
	for i := 1; i < limit; i++ {
		if name[i] != '_' {
			continue
		}
		if receiver, ok := pkg.Scope().Lookup(name[:i]).(*types.TypeName); ok && !receiver.IsAlias() {
			for method := range receiver.Type().(*types.Named).Methods() {
				if method.Name() == name[i+1:] {
					return true
				}
			}
		}
	}
	return false
}

func descriptorName(named *types.Named) string {
	return basicPlane(named.Obj().Name()) + "_type"
}

func receiverOf(method *types.Func) (named *types.Named, pointer bool) {
	return namedReceiver(method.Signature().Recv().Type())
}

func namedReceiver(t types.Type) (named *types.Named, pointer bool) {
	t = types.Unalias(t)
	if p, ok := t.(*types.Pointer); ok {
		t, pointer = types.Unalias(p.Elem()), true
	}
	named, _ = t.(*types.Named)
	return named, pointer
}

// declaredName names a function or method in its package's class.
func (c *conversion) declaredName(function *types.Func) string {
	if name, ok := c.syntheticNames[function]; ok {
		return basicPlane(name)
	}
	if function.Signature().Recv() == nil {
		if function.Name() == "init" {
			return c.positionalInitName(function.Pos())
		}
		return memberName(function)
	}
	receiver, _ := receiverOf(function)
	name := receiver.Obj().Name() + "_" + function.Name()
	if namesMethod(function.Pkg(), name, len(receiver.Obj().Name())) {
		return name + "_method"
	}
	return escapeLocal(name)
}

// functionName names fn from inside from's class: a static method, or a class if fn captures variables.
// Instances and wrappers are written on first use.
func (c *conversion) functionName(fn *ssa.Function, from *types.Package) string {
	if parent := fn.Parent(); parent != nil {
		return fmt.Sprintf("%s_func%d", c.functionName(parent, from), slices.Index(parent.AnonFuncs, fn)+1)
	}
	if fn.Pkg != nil {
		name := qualified(fn.Pkg.Pkg, from, c.declaredName(fn.Object().(*types.Func)))
		if c.isExternal(fn) {
			return name + "_traced"
		}
		return name
	}
	name, fresh := c.shared.member(c.sharedKey(fn), hintFrom(c.goFunctionName(fn)))
	if fresh != "" {
		c.later(func() {
			c.instanceBeingWritten = fn
			c.writeFunction(&c.shared.text, fn, nil)
		})
	}
	return name
}

// definedName is functionName where fn is defined.
func (c *conversion) definedName(fn *ssa.Function, class *types.Package) string {
	return strings.TrimPrefix(c.functionName(fn, class), c.shared.name+".")
}

// sharedKey tells instances and wrappers apart; go/ssa makes some wrappers anew at each use.
func (c *conversion) sharedKey(fn *ssa.Function) string {
	object := fn.Object().(*types.Func)
	kind, _, _ := strings.Cut(fn.Synthetic, " ")
	key := []string{kind, object.Origin().FullName(), c.identity(fn.Signature), c.identityList(fn.TypeArgs())}
	for _, signature := range []*types.Signature{fn.Signature, object.Signature()} {
		if signature.Recv() != nil {
			key = append(key, c.identity(signature.Recv().Type()))
		}
	}
	return strings.Join(key, " ")
}

func isBoundMethod(fn *ssa.Function) bool {
	return fn.Parent() == nil && len(fn.FreeVars) > 0
}

// fieldName selects field i of a struct type. A carrier's fields are numbered, so Go's name goes in a comment.
func fieldName(t types.Type, i int) string {
	fields := structOf(t)
	name := fields.Field(i).Name()
	if !hasOwnStruct(t) {
		path := ""
		for count := fields.NumFields(); count > maxCarrierFields && i >= maxCarrierFields-1; count -= maxCarrierFields - 1 {
			path += fmt.Sprintf("F%d.", maxCarrierFields-1)
			i -= maxCarrierFields - 1
		}
		return fmt.Sprintf("%sF%d/*%s*/", path, i, name)
	}
	if name == "_" {
		return fmt.Sprintf("_%d_blank", i)
	}
	if keywords[name] {
		name = "@" + name
	}
	if name = basicPlane(name); name == memberName(types.Unalias(t).(*types.Named).Obj()) {
		return name + "_"
	}
	return name
}
