package emit

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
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
	unmanaged var when with yield and or __arglist __makeref __reftype __refvalue`)

// reserved holds the names that converted code uses for the runtime and for its own members.
var reserved = wordSet(`Action Delegate Exception Func Math MethodImpl MethodImplOptions InitPackage InitStarted InitForTests
	TraceCompanion Invoke Main Finalize Go GoAddress GoAny GoBox GoCalls GoCase GoChan GoChanDirection GoComplex64
	GoComplex128 GoDefers GoErrors GoField GoFunc GoHeld GoInitial GoJoin GoKind GoMap GoMapRange GoMethod GoProgram GoPtr
	GoSelector GoShared GoSlice GoString GoStringRange GoStruct GoTestCalls GoTestShared GoTestTypes GoType GoTypes Goroutine
	nil System NoInlining AggressiveInlining AggressiveOptimization GoLines GoTestLines GoNil GoPackage GoRange
	GoEmptySlice GoLocals GoLineDirective GoUnsafe GoWords GoWideAction GoWideFunc GoUntyped GoHost IGoInterface`)

var generatedName = regexp.MustCompile(`^init_|_(package|members|instances|type|lazy|traced|linked)$`)

// runtimeName matches what could be one of the runtime's types.
var runtimeName = regexp.MustCompile(`^(I?Go|Test)[A-Z]`)

func escapeLocal(name string) string {
	switch {
	case reserved[name] || strings.Contains(name, "_") && generatedName.MatchString(name):
		return name + "_"
	case keywords[name]:
		return "@" + name
	}
	return basicPlane(name)
}

// These are keywords only where a member is declared, or within a property.
var freeForLocals = wordSet(`dynamic extension field file managed record required unmanaged`)

func localName(name string) string {
	if freeForLocals[name] {
		return name
	}
	return escapeLocal(name)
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

// Assembly names a package's production assembly, and its test executable too.
func Assembly(importPath string) string {
	return strings.ReplaceAll(importPath, "/", ".")
}

func className(pkg *types.Package) string {
	name := sanitize(strings.ReplaceAll(pkg.Path(), "_", "__")) + "_package"
	if unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return name
}

// memberName names a package-level variable, type or function.
func memberName(object types.Object) string {
	_, isType := object.(*types.TypeName)
	if isType && object.Name() == "error" || namesMethod(object.Pkg(), object.Name(), len(object.Name())) {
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
	return strings.TrimPrefix(memberName(named.Obj()), "@") + "_type"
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

// functionName names a function or method. A generic one is copied on first use.
func (c *conversion) functionName(function *types.Func, ownArguments []types.Type) string {
	origin := function.Origin()
	if typeParametersOf(origin) == nil {
		if c.isExternal(origin) {
			return qualified(origin.Pkg(), c.declaredName(origin)) + "_traced"
		}
		return qualified(origin.Pkg(), c.declaredName(origin))
	}
	var arguments []types.Type
	if function.Signature().Recv() != nil {
		receiver, _ := receiverOf(function)
		arguments = slices.Collect(receiver.TypeArgs().Types())
	}
	arguments = append(arguments, ownArguments...)
	name, fresh := c.shared.member(fmt.Sprint(origin.FullName(), " ", c.identityList(arguments), c.typeNames(arguments)), c.copyName(origin, arguments))
	if fresh != "" {
		c.later(func() { c.writeCopy(fresh, origin, arguments) })
	}
	return name
}

func (c *conversion) copyName(function *types.Func, arguments []types.Type) string {
	var hint string
	for _, argument := range arguments {
		hint += " " + typeWords(argument, c.own[0].Types)
	}
	return copyPrefix(function) + hintFrom(hint)
}

// copyPrefix starts the names of a generic function's copies.
func copyPrefix(function *types.Func) string {
	if function.Signature().Recv() == nil {
		return sanitize(function.Name()) + "_of_"
	}
	receiver, _ := receiverOf(function)
	return sanitize(receiver.Obj().Name()+"_"+function.Name()) + "_of_"
}

var typeSigns = strings.NewReplacer("*", "ptr ", "[]", "slice ", "[", " of ")

// typeWords describes a type for a name.
func typeWords(t types.Type, from *types.Package) string { return typeSigns.Replace(goText(t, from)) }
