package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"heddle/source"
)

// A struct's methods, and its fields behind a pointer, are C# extensions. They have a class of their own,
// since Go lets a method have the name of a type, a variable or a function.

// pointerMembers are the names that GoPtr<T> has itself, and that no extension of it can.
var pointerMembers = wordSet(`GoPtr V Untyped Cast NotNil Inner At AddressAt AsSlice ` + objectMembers)

const objectMembers = `Equals GetHashCode GetType MemberwiseClone ReferenceEquals ToString`

// Tests have another class, so that their methods hide nothing from the production files.
func (c *conversion) membersClass(pkg *types.Package) string {
	if c.purpose == tests {
		return strings.TrimSuffix(className(pkg), "package") + "test_members"
	}
	return strings.TrimSuffix(className(pkg), "package") + "members"
}

// isExtension reports whether C# calls a method on its receiver. Other named types are stored as their
// underlying ones, and a generic type's methods are copied, so C# could not tell which is meant.
func isExtension(method *types.Func) bool {
	if method.Signature().Recv() == nil || typeParametersOf(method) != nil {
		return false
	}
	receiver, _ := receiverOf(method)
	return receiver != nil && hasOwnStruct(receiver) && !isHuge(receiver)
}

// A method can hide a value, but not a type.
var onlyTypes = wordSet(`Action Delegate Exception Func GoString Invoke`)

// methodName names an extension, or a method of an interface's struct.
func methodName(method *types.Func) string {
	switch name := method.Name(); {
	case onlyTypes[name] || name == "At": // the pointer's needs a type argument
		return name
	case pointerMembers[name]:
		return name + "_"
	}
	return escapeLocal(method.Name())
}

// hiddenInMembers lists the names that do not mean a package's own members within its extensions' class.
func (c *conversion) hiddenInMembers(pkg *source.Package) map[string]bool {
	hidden := wordSet(objectMembers + " error")
	for _, name := range pkg.Types.Scope().Names() {
		if runtimeName.MatchString(name) {
			hidden[name] = true
		}
		object := pkg.Types.Scope().Lookup(name)
		if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
			for method := range named.Methods() {
				if isExtension(method) {
					hidden[methodName(method)] = true
				}
			}
			for _, method := range c.promotedMethods(named) {
				hidden[methodName(method)] = true
			}
		}
	}
	return hidden
}

// hasAccessor reports whether a pointer to a struct has a property for field i.
func (c *conversion) hasAccessor(t types.Type, i int) bool {
	declared, field := c.declaredStruct(t), structOf(t).Field(i)
	return declared != nil && field.Name() != "_" && !pointerMembers[field.Name()] && (field.Exported() || c.isOwn(declared.pkg))
}

// addressAccessor names the property that points at field i, if that is a struct, and so may have methods.
func (c *conversion) addressAccessor(t types.Type, i int) string {
	field := structOf(originOf(t)).Field(i)
	if !c.hasAccessor(t, i) || !hasOwnStruct(field.Type()) || isHuge(field.Type()) || hasField(t, field.Name()+"_ptr") {
		return ""
	}
	return basicPlane(field.Name()) + "_ptr"
}

func (c *conversion) accessors(t types.Type) (block []string) {
	var lines []string
	for i, field := range fieldTypes(t) {
		access, name := "internal", c.fieldName(t, i)
		if structOf(t).Field(i).Exported() {
			access = "public"
		}
		if c.hasAccessor(t, i) {
			lines = append(lines, fmt.Sprintf("%s ref %s %s => ref self.V.%[3]s;", access, c.typeName(field), name))
		}
		if address := c.addressAccessor(t, i); address != "" {
			lines = append(lines, fmt.Sprintf("%s GoPtr<%s> %s => self.Inner(ref self.V.%s);", access, c.typeName(field), address, name))
		}
	}
	if lines == nil {
		return nil
	}
	parameters := c.typeParameterNames(t)
	return []string{fmt.Sprintf("%s(GoPtr<%s> self)\n%s", generic("extension", parameters), generic(c.declaredStruct(t).qualified(), parameters), braces(lines, 0))}
}

// isPromoted reports whether a pointer to an exported struct has an extension for a method of a field that it embeds.
// The production files are converted once, so they have none for a method that tests add.
func (c *conversion) isPromoted(t types.Type, selected types.Object) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	if !ok || !describesItself(pointer.Elem()) || !selected.Exported() {
		return false
	}
	method, path := findMethod(t, selected)
	inTests := method.Pkg() != nil && isInTestFile(c.sources[method.Pkg()], method.Pos())
	return len(path) > 0 && types.Unalias(pointer.Elem()).(*types.Named).Obj().Exported() && method.Signature().TypeParams().Len() == 0 && !inTests
}

func (c *conversion) promotedMethods(t types.Type) (methods []*types.Func) {
	pointer := types.NewPointer(t)
	for selection := range c.methodSets.MethodSet(pointer).Methods() {
		if c.isPromoted(pointer, selection.Obj()) {
			methods = append(methods, selection.Obj().(*types.Func))
		}
	}
	return methods
}

// extensionFor lets C# call any method of the receiver's on it.
func (c *conversion) extensionFor(pkg *source.Package, receiver types.Type, method *types.Func) string {
	f, signature := c.newFunction(pkg, ""), method.Signature()
	self := named(receiver, f.claim("self"))
	parameters, arguments := f.passedOn(slices.Collect(signature.Params().Variables()), signature)
	return fmt.Sprintf("public static %s %s(%s) => %s;", c.namedResults(signature.Results()), methodName(method),
		strings.TrimSuffix("this "+c.typeName(self.t)+" self, "+parameters, ", "), c.forward(self, method, nil, arguments))
}
