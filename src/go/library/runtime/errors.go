//go:build heddle

package runtime

type Error interface {
	error
	RuntimeError()
}

type TypeAssertionError struct{ text string }

func (e *TypeAssertionError) Error() string { return e.text }
func (*TypeAssertionError) RuntimeError()   {}

type PanicNilError struct{ _ [0]*PanicNilError }

func (*PanicNilError) Error() string {
	return "panic called with nil argument"
}
func (*PanicNilError) RuntimeError() {}

func init() { setErrorMakers(assertionError, nilPanicError) }

func assertionError(text string) any { return &TypeAssertionError{text} }

func nilPanicError() any {
	if godebug("panicnil") == "1" {
		return nil
	}
	return new(PanicNilError)
}

func setErrorMakers(assertion func(string) any, nilPanic func() any)
