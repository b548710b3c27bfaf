//go:build heddle

package reflect

import (
	"internal/abi"
	"runtime"
	"unsafe"
)

// A frame has a variable for each argument of a call, and then for each result.
type frame = []unsafe.Pointer

func (v Value) methodIndex() int { return int(v.flag >> flagMethodShift) }

func (v Value) MethodByName(name string) Value {
	if v.typ_ == nil {
		panic(&ValueError{"reflect.Value.MethodByName", Invalid})
	}
	if i := methodIndex(v.typ_, name); i >= 0 && v.flag&flagMethod == 0 {
		return v.Method(i)
	}
	return Value{}
}

// receiver returns a copy of what a method Value is bound to.
func (v Value) receiver(op string) any {
	if v.typ_.Methods()[v.methodIndex()].PkgPath != "" {
		panic("reflect: " + op + " of unexported method")
	}
	receiver := valueInterface(Value{v.typ_, v.ptr, v.flag&flagIndir | flagAddr | flag(v.typ_.Kind())}, false)
	if receiver == nil {
		panic("reflect: " + op + " of method on nil interface value")
	}
	return receiver
}

func (v Value) call(op string, in []Value) []Value {
	if v.flag&flagMethod != 0 {
		v.receiver(op)
	} else if v.IsNil() {
		panic("reflect.Value.Call: call of nil function")
	}
	signature := v.abiType().FuncType()
	fixed := checkArguments(op, signature, in)
	if fixed < len(signature.Ins) {
		in = append(in[:fixed:fixed], gather(op, signature.Ins[fixed], in[fixed:]))
	}
	for _, argument := range in {
		argument.mustBeExported()
	}
	return v.invoke(in)
}

// checkArguments returns how many arguments are passed as they are.
func checkArguments(op string, signature *abi.FuncType, in []Value) int {
	fixed, gathers := len(signature.Ins), signature.Variadic && op == "Call"
	if gathers {
		fixed--
	}
	switch {
	case op == "CallSlice" && !signature.Variadic:
		panic("reflect: CallSlice of non-variadic function")
	case len(in) < fixed:
		panic("reflect: " + op + " with too few input arguments")
	case len(in) > fixed && !gathers:
		panic("reflect: " + op + " with too many input arguments")
	}
	for _, argument := range in {
		if !argument.IsValid() {
			panic("reflect: " + op + " using zero Value argument")
		}
	}
	for i, wanted := range signature.Ins[:fixed] {
		if given := in[i].Type(); !given.AssignableTo(toType(wanted)) {
			panic("reflect: " + op + " using " + given.String() + " as type " + wanted.String())
		}
	}
	return fixed
}

func gather(op string, t *abi.Type, rest []Value) Value {
	gathered := MakeSlice(toType(t), len(rest), len(rest))
	for i, argument := range rest {
		if given := argument.Type(); !given.AssignableTo(toType(t.Elem())) {
			panic("reflect: cannot use " + given.String() + " as type " + t.Elem().String() + " in " + op)
		}
		gathered.Index(i).Set(argument)
	}
	return gathered
}

// invoke takes one assignable argument for each parameter.
func (v Value) invoke(in []Value) []Value {
	t := v.abiType()
	signature := t.FuncType()
	variables := make(frame, len(in)+len(signature.Outs))
	for i, argument := range in {
		variables[i] = argument.assignTo("reflect.Value.Call", signature.Ins[i], nil).variable()
	}
	if v.flag&flagMethod != 0 {
		callMethodOf(t.Descriptor, v.typ_.Descriptor, v.methodIndex(), v.receiver("Call"), variables)
	} else {
		callFunction(t.Descriptor, v.pointer(), variables)
	}
	return valuesIn(variables[len(in):], signature.Outs)
}

func valuesIn(variables frame, types []*abi.Type) (values []Value) {
	if len(types) > 0 {
		values = make([]Value, len(types))
	}
	for i, t := range types {
		values[i] = owning(t, variables[i], 0)
	}
	return values
}

func MakeFunc(typ Type, fn func(args []Value) (results []Value)) Value {
	if typ.common().Kind() != abi.Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	return makeFunc(typ.common(), "reflect", "makeFuncStub", fn)
}

// makeFunc gives the function the package and name that runtime.FuncForPC reports.
func makeFunc(t *abi.Type, pkg, name string, body func([]Value) []Value) Value {
	signature := t.FuncType()
	made := newFunction(t.Descriptor, pkg, name, func(variables frame) {
		results := body(valuesIn(variables, signature.Ins))
		if len(results) != len(signature.Outs) {
			panic("reflect: wrong return count from function created by MakeFunc")
		}
		for i, result := range results {
			if !result.IsValid() {
				panic("reflect: function created by MakeFunc using " + funcName(body) + " returned zero Value")
			}
			if result.flag&flagRO != 0 {
				panic("reflect: function created by MakeFunc using " + funcName(body) + " returned value obtained from unexported field")
			}
			variables[len(signature.Ins)+i] = result.assignTo("reflect.MakeFunc", signature.Outs[i], nil).variable()
		}
	})
	return Value{t, made, flag(Func)}
}

func makeMethodValue(op string, v Value) Value {
	v.receiver(op)
	made := makeFunc(v.abiType(), "reflect", "methodValueCall", v.invoke)
	made.flag |= v.flag & flagRO
	return made
}

func funcName(f func([]Value) []Value) string {
	if known := runtime.FuncForPC(ValueOf(f).Pointer()); known != nil {
		return known.Name()
	}
	return "closure"
}

// The calls read the arguments' variables and make the results'.

func callFunction(t abi.Descriptor, function unsafe.Pointer, variables frame)
func callMethodOf(t, declarer abi.Descriptor, index int, receiver any, variables frame)
func newFunction(t abi.Descriptor, pkg, name string, body func(frame)) unsafe.Pointer

// codeOf returns the same pointer for all closures of one function.
func codeOf(function unsafe.Pointer) unsafe.Pointer
