//go:build heddle

package access

import "internal/heddle/weave"

// A call through an interface can use what the interface points to, in code that is not
// instrumented: the compiler's copy for a value receiver, or a method of the library's.
var uses = map[string][]func(receiver any, expression string){}

func declare[T any](use func(*T, string) *T, methods []string) bool {
	for _, method := range methods {
		uses[method] = append(uses[method], func(receiver any, expression string) {
			if p, ok := receiver.(*T); ok {
				use(p, expression)
			}
		})
	}
	return true
}

// ReadBy and WrittenBy say what these methods do to a T. They are for package initialisers.
func ReadBy[T any](methods ...string) bool { return declare(Inspected[T], methods) }

func WrittenBy[T any](methods ...string) bool { return declare(Written[T], methods) }

// Dispatch stands for that use, by the call that follows at once.
func Dispatch[I any](receiver I, method, expression string) I {
	if weave.InModel() {
		for _, use := range uses[method] {
			use(receiver, expression)
		}
	}
	return receiver
}

// WrittenTo is Dispatch for a writer that the library is about to use.
func WrittenTo[W any](writer W, expression string) W { return Dispatch(writer, "Write", expression) }
