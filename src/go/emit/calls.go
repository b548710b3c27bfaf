package emit

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"heddle/source"
)

var tooManyParameters = fmt.Sprintf("a function value with more than %d parameters", maxDelegateParameters)

// call is a call's expression. The result is nil under go and defer.
func (f *function) call(common *ssa.CallCommon, result *ssa.Call) *expression {
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return f.builtin(builtin.Name(), common.Args, result)
	}
	arguments := f.texts(common.Args)
	var callee string
	if static, ok := common.Value.(*ssa.Function); ok {
		callee = f.functionName(static, f.class)
	} else if common.IsInvoke() {
		callee, arguments = f.invoker(common.Method), append([]string{f.text(common.Value)}, arguments...)
	} else if closure := f.use(common.Value).closure; closure != "" {
		callee = closure
	} else if len(arguments) <= maxDelegateParameters {
		callee = fmt.Sprintf("Go.As<%s>(%s)", f.delegateName(common.Signature()), f.text(common.Value))
	} else if result != nil {
		return f.unsupported(result, tooManyParameters)
	} else {
		return primary("Go.Unsupported<bool>(%s)", f.refuse(source.UnsupportedLanguage, common.Pos(), tooManyParameters))
	}
	return primary("%s", call(callee, arguments...)).at(hasEffect)
}

// functionValue is a delegate for method, which is fn's code. C# caches the delegate of a static method.
func (f *function) functionValue(value ssa.Value, fn *ssa.Function, method string) *expression {
	signature := value.Type().Underlying().(*types.Signature)
	if signature.Params().Len() > maxDelegateParameters {
		return primary("%s", f.unsupported(value, tooManyParameters).text)
	}
	e := compound("(%s)%s", f.delegateName(signature), method)
	e.closure, e.repeatable = method, len(fn.FreeVars) == 0
	return e
}

func (f *function) closure(made *ssa.MakeClosure) *expression {
	fn := made.Fn.(*ssa.Function)
	captured := f.texts(made.Bindings)
	for i, binding := range made.Bindings {
		if box := f.use(binding).box; isBoundMethod(fn) {
			break
		} else if box != "" {
			captured[i] = box
		} else {
			captured[i] = fmt.Sprintf("Go.As<GoBox<%s>>(%s.Owner)", f.elementName(binding), f.operand(binding))
		}
	}
	return f.functionValue(made, fn, call("new "+f.functionName(fn, f.class), captured...)+".Invoke")
}
